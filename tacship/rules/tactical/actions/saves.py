"""An action that its targets save against: their rolls, its damage and its outcomes."""

from tacship.core.commands.player_questions import all_unseen
from tacship.core.dice.damage_notation import Amounts
from tacship.kits.sf2e.checks import Degree
from tacship.kits.sf2e.damage import scaled
from tacship.rules.tactical.actions import afflictions, damage
from tacship.rules.tactical.actions.attempt import Attempt, Shot, Targeted
from tacship.rules.tactical.actions.classes import soldier
from tacship.rules.tactical.actions.multipliers import multiplier
from tacship.rules.tactical.actions.outcomes import apply_outcomes
from tacship.rules.tactical.actions.save_rolls import roll_save
from tacship.rules.tactical.mechanics.play import TacticalPlay


def roll_saves(play: TacticalPlay, attempt: Attempt, targets: list[str]) -> None:
    """Roll each target's save, then the damage once for all, and apply each target's outcome."""
    action = attempt.action
    if action.onset and action.stages:
        targets = afflictions.end_onsets(play, attempt, targets)
    degrees: dict[str, Degree] = {}
    with play.answers.at_once():
        for who in targets:
            if (action.area or "").startswith("burst"):
                play.announce(Targeted(Shot(attempt, who), by_burst=True))
            degrees[who] = roll_save(play, attempt, who)
    shares = action.save_shares
    hurt = [who for who in targets if damage.deals_damage(attempt) and shares[degrees[who]]]
    amounts = _roll_damage(play, attempt, hurt)
    for who, degree in degrees.items():
        critical = degree is Degree.CRITICAL_FAILURE
        if critical:
            attempt.critical_for.add(who)
        if who in hurt:
            share = damage.share_for(attempt, who, shares[degree])
            damage.deal(play, attempt, who, scaled(amounts[who], share))
        if action.damage and degree <= Degree.FAILURE:
            damage.give_weapon_persistent(play, attempt, who, doubled=critical)
        apply_outcomes(play, attempt, action.by_degree[degree], [who])
        if action.stages:
            afflictions.expose(play, attempt, who, degree)
        soldier.suppress(play, attempt, who, degree)


def _roll_damage(play: TacticalPlay, attempt: Attempt, hurt: list[str]) -> dict[str, Amounts]:
    """Roll once for all who take the same dice."""
    if not attempt.damage_changes:
        return _one_roll_for_all(play, attempt, hurt)
    by_dice: dict[str | None, list[str]] = {}
    for who in hurt:
        by_dice.setdefault(damage.as_dealt_to(attempt, who).action.damage, []).append(who)
    amounts: dict[str, Amounts] = {}
    for group in by_dice.values():
        amounts |= _one_roll_for_all(play, damage.as_dealt_to(attempt, group[0]), group)
    return amounts


def _one_roll_for_all(play: TacticalPlay, attempt: Attempt, hurt: list[str]) -> dict[str, Amounts]:
    """Each target's damage before its save. Razing counts only for those that it applies to."""
    if not hurt:
        return {}
    times = multiplier(play.fight, attempt) or 1
    razed = {who: damage.razing(attempt, play[who], times) for who in hurt}
    least = min(hurt, key=razed.__getitem__)
    with play.answers.in_secret(all_unseen(play, hurt)):
        rolled = damage.weapon_damage(play, attempt, least)
    return {
        who: [(n + razed[who] - razed[least], kind) for n, kind in rolled[:1]] + rolled[1:]
        for who in hurt
    }
