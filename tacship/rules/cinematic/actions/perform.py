"""Taking an action: paying for it, rolling it, and what comes of the roll."""

from collections.abc import Iterator
from functools import partial

from tacship.core.dice.damage_notation import DamagePart
from tacship.core.dice.expressions import Dice
from tacship.core.state.effects import Effect
from tacship.core.state.statistics import Stat
from tacship.kits.sf2e.action_costs import spend_actions
from tacship.kits.sf2e.aid import Helper, with_aid
from tacship.kits.sf2e.attacks import TARGETING_DCS
from tacship.kits.sf2e.checks import BASIC_SAVE, STRIKE, STRIKE_RESULTS, Degree, check
from tacship.kits.sf2e.conditions import conditions, helpless
from tacship.kits.sf2e.content import read_damage
from tacship.kits.sf2e.dealing import deal_damage
from tacship.kits.sf2e.flat_checks import passes_flat_check
from tacship.kits.sf2e.outcomes import preview_stakes
from tacship.rules.cinematic.actions import attempt as attempts
from tacship.rules.cinematic.actions.attempt import Attempt
from tacship.rules.cinematic.actions.outcomes import apply_outcomes
from tacship.rules.cinematic.content import AID, COMMON_ACTIONS, SHIPS_AI
from tacship.rules.cinematic.mechanics.play import CinematicPlay
from tacship.rules.cinematic.mechanics.seats import role_name
from tacship.rules.cinematic.mechanics.statistics import check_modifier
from tacship.rules.cinematic.state.fight import Aiding, Complication


def pay(play: CinematicPlay, attempt: Attempt) -> None:
    """Spend a PC's actions or the AI's turn, and take the action's seat."""
    fight, actor, action = play.fight, play[attempt.actor], attempt.action
    if actor.is_threat or not fight.underway:
        return
    if actor.is_ship or action.key == SHIPS_AI:
        play.update(ai_used=True)
    if actor.is_creature:
        spend_actions(play, actor.id, action.cost, action.key)
    if action.role:
        role = attempts.role_for(fight, attempt)
        play.update(roles_used=(*fight.roles_used, role))
        play.change(actor.id, role=role)


def prepare_aid(play: CinematicPlay, helper: str, aiding: Aiding) -> None:
    play.attach(helper, Effect(name="aiding", payload=aiding, ends=play.after_rounds(1, helper)))
    play.log(f"{play.called(helper)} prepares to Aid {play.called(aiding.ally)}")


def resolve(play: CinematicPlay, attempt: Attempt) -> None:
    """Roll an action that has been paid for, and apply its results."""
    actor, action = play[attempt.actor], attempt.action
    play.credit((actor.id, action.name, ""))
    seat = f" ({role_name(actor.role)})" if action.role and actor.role else ""
    label = f"{play.called(actor.id)}{seat}: {action.name}"
    targets = [attempt.target or play.fight.vessel(actor).id]
    if action.aim == "all":
        targets = [each.id for each in play.fight.present() if each.is_ship and each is not actor]
    elif attempt.target:
        label += f" {'at' if action.aim == 'foe' else 'for'} {play.called(attempt.target)}"
        if action.aim == "foe":
            play.aim(actor.side, attempt.target)
    if action.save or action.is_attack or action.skills:
        preview_stakes(play, action.by_degree, action.effect)
    if action.save:
        play.log(label, "strong")
        with play.answers.at_once():
            degrees = {who: _save(play, attempt._replace(target=who)) for who in targets}
        _deal(play, attempt, {who: BASIC_SAVE[degree] for who, degree in degrees.items()})
        for who, degree in degrees.items():
            apply_outcomes(play, attempt, action.by_degree[degree], [who])
    elif action.is_attack or action.skills:
        for who in targets:
            named = f"{label} at {play.called(who)}" if action.aim == "all" else label
            _roll(play, attempt._replace(target=who), named)
    else:
        play.log(label, "strong")
        _deal(play, attempt, dict.fromkeys(targets, 1))
    apply_outcomes(play, attempt, action.effect, targets)


def _deal(
    play: CinematicPlay, attempt: Attempt, shares: dict[str, float], *, doubled: bool = False
) -> None:
    if (damage := attempts.damage_of(play.fight, attempt)) is not None:
        parts = read_damage(damage) if damage else (DamagePart(Dice()),)
        deal_damage(play, attempt.actor, attempt.action.name, parts, shares, doubled=doubled)


def _save(play: CinematicPlay, attempt: Attempt) -> Degree:
    who, name = str(attempt.target), play.called(str(attempt.target))
    modifier = check_modifier(play.fight, play[who], str(attempt.action.save), play[attempt.actor])
    roll = check(
        play, name, who, modifier, attempts.dc_for(play.fight, attempt), offers_reroll=True
    )
    numbers = roll.worded(play, who, attempt.actor, secret_dc=True)
    play.log(f"{name}: {modifier.label}{numbers}: {roll.degree}")
    use_up(play, who, modifier)
    return roll.degree


def _roll(play: CinematicPlay, attempt: Attempt, label: str) -> None:
    """Make the user's attack or skill check against one target."""
    actor, action, target = attempt.actor, attempt.action, str(attempt.target)
    modifier, dc = attempts.modifier_for(play.fight, attempt), attempts.dc_for(play.fight, attempt)
    if action.is_attack:
        play.change(actor, attacks=play[actor].attacks + 1)
        if not _gets_through(play, attempt, label):
            return
    modifier = with_aid(play, actor, action.name, modifier, helpers(play, actor, modifier.field))
    roll = check(play, label, actor, modifier, dc, decides_amounts=True)
    result = STRIKE_RESULTS[roll.degree] if action.is_attack else roll.degree
    skill = "" if action.is_attack else f", {modifier.label}"
    # An action's own DC is the GM's, even when the action is the party's.
    is_own_dc = not (action.is_attack or action.against)
    play.log(f"{label}{skill}{roll.worded(play, actor, dc.owner, secret_dc=is_own_dc)}: {result}")
    use_up(play, actor, modifier)
    if roll.passed:
        _deal(play, attempt, {target: 1}, doubled=STRIKE[roll.degree] > 1)
    apply_outcomes(play, attempt, action.by_degree[roll.degree], [target])


def flat_check_dc(play: CinematicPlay, attempt: Attempt) -> int:
    """The hardest flat check that a complication or concealment puts on a Strike, or 0."""
    fight, actor = play.fight, play[attempt.actor]
    payloads = (effect.payload for effect in fight.vessel(actor).effects)
    dcs = [each.flat_check for each in payloads if isinstance(each, Complication)]
    held = conditions(fight, fight[str(attempt.target)])
    dcs += [TARGETING_DCS[name] for name in ("concealed", "hidden") if name in held]
    return max(dcs, default=0)


def _gets_through(play: CinematicPlay, attempt: Attempt, label: str) -> bool:
    dc = flat_check_dc(play, attempt)
    return not dc or passes_flat_check(play, label, attempt.actor, dc, ("success", "miss"))


def use_up(play: CinematicPlay, who: str, modifier: Stat) -> None:
    """End the effects that last for one roll, and that counted for this one."""
    counted = {each.label for each in modifier.modifiers}
    for holder in dict.fromkeys((who, play.fight.vessel(play[who]).id)):
        play.detach(holder, lambda effect: effect.once and effect.name in counted)


def helpers(play: CinematicPlay, ally: str, field: str) -> Iterator[Helper]:
    fight, aid = play.fight, COMMON_ACTIONS[AID]
    for unit in fight.crew():
        for effect in unit.effects:
            aiding = effect.payload
            can_react = (unit.reaction or not fight.table.reactions) and not helpless(fight, unit)
            if isinstance(aiding, Aiding) and aiding.ally == ally and can_react:
                modifier = check_modifier(fight, unit, aiding.skill or field)
                spend = partial(_spend_aid, play, unit.id, effect)
                yield Helper(unit.id, aid, modifier, aid.dc or 0, aiding.extra, spend)


def _spend_aid(play: CinematicPlay, helper: str, prepared: Effect) -> None:
    play.detach(helper, prepared.__eq__)
    play.change(helper, reaction=False)
