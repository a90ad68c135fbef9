"""An attack roll, the reactions that meet it, and what a hit does."""

from functools import partial

from tacship.core.names import slug
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect, Modifier
from tacship.core.state.statistics import Stat
from tacship.kits.d20.checks import Roll
from tacship.kits.d20.rolls import DEGREE_WORDS, D20Result
from tacship.kits.sf2e.checks import STRIKE_RESULTS, Degree, check
from tacship.rules.tactical.actions import damage, modifiers
from tacship.rules.tactical.actions.aid import aided
from tacship.rules.tactical.actions.attempt import (
    Attempt,
    Hit,
    Missed,
    Shot,
    Targeted,
    is_melee,
    is_strike,
)
from tacship.rules.tactical.actions.cover import is_off_guard, log_note, target_ac
from tacship.rules.tactical.actions.marks import spend_marks
from tacship.rules.tactical.actions.multipliers import multiplier
from tacship.rules.tactical.actions.odds import odds
from tacship.rules.tactical.actions.outcomes import apply_outcomes
from tacship.rules.tactical.actions.special_rules.compound import take_step
from tacship.rules.tactical.content import CONDITIONS
from tacship.rules.tactical.mechanics.environment import note_recoil
from tacship.rules.tactical.mechanics.holds import FEINTED
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.position import armor_class_against, zones_to
from tacship.rules.tactical.state.fight import Unit


def strike(play: TacticalPlay, attempt: Attempt, who: str, label: str) -> None:
    """Roll a Strike against `who` and apply its result. `label` is how the log names it."""
    shot = Shot(attempt, who)
    play.announce(Targeted(shot))
    _show_range(play, attempt, play[who])

    unaided = modifiers.attack_modifier(play.fight, attempt, play[who])
    modifier = aided(play, attempt, unaided)
    ac = target_ac(play.fight, attempt, play[who])
    if is_off_guard(play.fight, play[who], ac):
        attempt.caught_off_guard.add(who)
    hint = (
        str
        if shot.deflected or modifier != unaided
        else partial(odds, play.fight, attempt, play[who])
    )
    rolled = check(play, label, attempt.actor, modifier, ac, odds=hint, decides_amounts=True)
    first = _adjusted(play, attempt, who, rolled)
    if play.answers.keeps_log:
        worded = rolled.worded(play, attempt.actor, who) + log_note(ac)
        play.log(f"{label}{worded}: {STRIKE_RESULTS[first.degree]}")
    used_up = _end_one_strike_effects(play, attempt, who)

    roll = _after_reactions(play, shot, rolled) if first.passed else first
    if roll.degree is Degree.CRITICAL_SUCCESS:
        attempt.critical_for.add(shot.target)
    elif roll.degree is Degree.CRITICAL_FAILURE:
        attempt.critical_for.add(attempt.actor)
    if not roll.passed:
        _follow_miss(play, shot)
        play.announce(Missed(shot, who))
    elif roll.degree == first.degree:
        _hit(play, shot, roll, used_up)
    else:
        # The damage on the line was for the old degree.
        with play.answers.given(shot.spare):
            _hit(play, shot, roll, used_up)
    if roll.passed and is_melee(attempt):
        note_recoil(play, attempt.actor)
    apply_outcomes(play, attempt, attempt.action.by_degree[roll.degree], [shot.target])
    if roll.passed:
        _follow_hit(play, attempt, shot.target, roll.degree, used_up)


def _show_range(play: TacticalPlay, attempt: Attempt, target: Unit) -> None:
    """The co-pilot judges by this how near a ship has to come in a duel."""
    attacker = play[attempt.actor]
    if attacker.kind == target.kind == "npc":
        away = abs(zones_to(play.fight, attacker, target))
        # One that has a melee Strike would rather close than use its guns.
        if away > attacker.fired_from or (attacker.fired_from and is_melee(attempt)):
            play.change(attacker.id, fired_from=away)


def _follow_miss(play: TacticalPlay, shot: Shot) -> None:
    """Apply what the target's reactions do if the Strike misses."""
    for reaction in shot.awaiting_miss:
        waiting = [each for each in reaction.action.outcomes if each.when == "missed"]
        attacker = shot.attempt.source(play.fight).id
        with play.answers.given():
            apply_outcomes(play, reaction, [o.but(when="always") for o in waiting], [attacker])


def _follow_hit(
    play: TacticalPlay, attempt: Attempt, who: str, degree: Degree, used_up: list[Effect]
) -> None:
    """Record a hit, and set off the passives that follow it."""
    critical = degree is Degree.CRITICAL_SUCCESS
    attempt.hits[who] = critical
    if not is_strike(attempt):
        return
    extras = spend_marks(play, attempt.actor, who, used_up, critical=critical)
    apply_outcomes(play, attempt, extras, [who])
    for passive in play[attempt.actor].sheet.actions:
        if not passive.follows(attempt.action, critical=critical) or play[who].out:
            continue
        if "past-shields" in passive.traits and not attempt.got_past_shields(who):
            continue
        if passive.marks_its_user and not play[attempt.actor].has(passive.name):
            continue
        if passive.by_degree[degree] and not passive.is_rolled:
            # Such as Sneak Attack, whose damage is part of the Strike's.
            apply_outcomes(play, attempt, passive.by_degree[degree], [who])
        else:
            take_step(play, attempt, Attempt(attempt.actor, passive), who)


def _adjusted(play: TacticalPlay, attempt: Attempt, who: str, roll: Roll[Degree]) -> Roll[Degree]:
    """Return the roll with its degree adjusted for the incapacitation trait."""
    degree = modifiers.incapacitation(play.fight, attempt, play[who], roll.degree)
    return roll if degree is roll.degree else roll._replace(degree=degree)


def _end_one_strike_effects(play: TacticalPlay, attempt: Attempt, who: str) -> list[Effect]:
    """End the effects that last for one Strike. Return those that ended on the target."""

    def is_used_up(effect: Effect) -> bool:
        if effect.name == FEINTED and not is_melee(attempt):
            return False
        defensive = effect.once and "attack" not in effect.bonus
        return defensive and play.fight.counts_against(effect, play[attempt.actor])

    for holder in {attempt.actor, attempt.source(play.fight).id}:
        play.detach(holder, lambda effect: effect.once and "attack" in effect.bonus)
    return play.detach(who, is_used_up)


def _after_reactions(play: TacticalPlay, shot: Shot, rolled: Roll[Degree]) -> Roll[Degree]:
    """Offer the reactions to a hit, and return the roll less any deflection."""
    attempt, who, modifier = shot.attempt, shot.target, rolled.check.modifier

    def change() -> int:
        """A deflection is a circumstance penalty, so it adds only what it has over the others."""
        if not shot.deflected:
            return 0
        deflection = Modifier(-shot.deflected, "deflected", "circumstance")
        return modifier.plus([deflection]).bonus - modifier.bonus

    def still_hits() -> bool:
        return not shot.misses and _adjusted(play, attempt, who, rolled.shifted(change())).passed

    is_critical = _adjusted(play, attempt, who, rolled).degree is Degree.CRITICAL_SUCCESS
    play.announce(Hit(shot, still_hits, is_critical))
    if shot.misses:
        play.log(f"The Strike is deflected: {STRIKE_RESULTS[Degree.FAILURE]}")
        return rolled._replace(degree=Degree.FAILURE)
    if change() != -shot.deflected:
        _note_no_stacking(play, modifier, shot.deflected, -change())
    if not change():
        return _adjusted(play, attempt, who, rolled)
    roll = rolled.shifted(change())
    if roll.total is None:
        # Only the degree was typed, so only the GM knows what the penalty makes of it.
        with play.answers.given(shot.spare[:1]):
            prompt = f"{attempt.action.name} at {change()} is now"
            word = play.choose(prompt, "degree", {word: word for word in DEGREE_WORDS})
        roll, shot.spare = roll.check.grade(play, D20Result(degree=word)), shot.spare[1:]
    roll = _adjusted(play, attempt, who, roll)
    text = roll.worded(play, attempt.actor, who, " to ")
    play.log(f"The Strike is deflected{text}: {STRIKE_RESULTS[roll.degree]}")
    return roll


def _note_no_stacking(play: TacticalPlay, modifier: Stat, deflected: int, taken: int) -> None:
    """Say why a deflection takes off less. Only the rulebook's conditions are named to players."""
    penalties = (each for each in modifier.modifiers if each.type == "circumstance")
    worst = min(penalties, key=lambda each: each.amount).label
    secrecy = "" if slug(worst) in CONDITIONS else GM_ONLY
    effect = f"takes off only {taken} more" if taken else "changes nothing"
    play.log(f"{secrecy}The -{deflected} does not stack with {worst}, so it {effect}", "dim")


def _hit(play: TacticalPlay, shot: Shot, roll: Roll[Degree], used_up: list[Effect]) -> None:
    attempt, who = shot.attempt, shot.target
    if not damage.deals_damage(attempt):
        return
    critical = roll.degree is Degree.CRITICAL_SUCCESS
    doubled = critical and "critical-hits" not in play[who].immunities
    amounts = damage.weapon_damage(play, attempt, who, doubled=doubled, critical=critical)
    damage.deal(play, attempt, who, amounts, shot)
    damage.give_weapon_persistent(play, attempt, who, doubled)
    stations = [effect.part for effect in used_up if effect.name == "targeted" and effect.part]
    if attempt.got_past_shields(who) and stations and who in attempt.targets and not play[who].out:
        play.break_stations(who, stations)
        if critical:
            play.give(who, Effect(name="stunned", value=1))
    if "arc" in attempt.action.traits and roll.total is not None:
        _arc(play, attempt, who, roll.total)


def _arc(play: TacticalPlay, attempt: Attempt, who: str, total: int) -> None:
    """Deal an arc weapon's damage to another foe in the target's zone, if the roll hits it too."""
    actor = play[attempt.actor]
    dice = damage.weapon_dice(attempt, multiplier(play.fight, attempt) or 1)
    near = (u for u in play.fight.present() if u.is_ship and u.zone == play[who].zone)
    other = next((unit for unit in near if unit.id != who and unit.side != actor.side), None)
    if other is not None and total >= play.known(armor_class_against(play.fight, other, actor)):
        damage.deal(play, attempt, other.id, [(dice, "electricity")])
