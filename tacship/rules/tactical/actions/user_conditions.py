"""How its user's conditions get in the way of an action: barring it, or risking its loss."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tacship.core.state.effects import Effect, Modifier
from tacship.core.state.statistics import Stat
from tacship.kits.sf2e.breath import (
    VACUUM,
    is_holding_breath,
    spend_breath_on,
    takes_speech,
    use_breath,
)
from tacship.kits.sf2e.checks import FLAT, Degree, chances
from tacship.kits.sf2e.flat_checks import (
    GLITCHING,
    chance_of_flat_check,
    glitch_check,
    glitch_dc,
    glitch_value,
    passes_flat_check,
    with_glitch_penalty,
)
from tacship.kits.sf2e.restrictions import barred_by, flat_checks_for
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.mechanics import quantum_field
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: The stations whose actions take concentration.
_CONCENTRATING = ("pilot", "gunnery", "scanners", "conduit")


def _names(attempt: Attempt) -> set[str]:
    """Return the action's key and traits, with those that follow from how it is taken."""
    action, station = attempt.action, attempt.station
    names = {action.key, *action.traits}
    if attempt.is_attack:
        names.add("attack")
    if attempt.is_reaction:
        names.add("reaction")
    elif attempt.cost:
        names.add("action")
    if attempt.is_manipulate:
        names.add("manipulate")
    if station:
        # It is the ship that moves, and not its helmer.
        names.discard("move")
        if station.kind in _CONCENTRATING:
            names.add("concentrate")
    is_at_conduit = station is not None and station.kind == "conduit"
    if action.rank or (is_at_conduit and "rank" in action.options):
        names.add("spell")
    return names


def _equipment(fight: TacticalFight, attempt: Attempt) -> tuple[Unit, tuple[str, ...]]:
    """Return who holds the stations or the item that the action uses, and their names."""
    if "repair" in attempt.action.traits:
        return fight[attempt.actor], ()
    if attempt.station:
        return attempt.source(fight), (attempt.station.id,)
    return fight[attempt.actor], (*attempt.action.station, attempt.action.key)


def _glitching_part(fight: TacticalFight, attempt: Attempt) -> tuple[Unit, str] | None:
    holder, parts = _equipment(fight, attempt)
    if GLITCHING not in holder.effect_names:
        return None
    return next(((holder, part) for part in parts if glitch_value(holder, part)), None)


def why_barred(fight: TacticalFight, attempt: Attempt) -> str | None:
    actor = fight[attempt.actor]
    if not actor.effects:
        return None
    if actor.has("broken", attempt.action.key):
        return "it is broken"
    if not actor.condition_effects and actor.hp != 0:
        return None
    names = _names(attempt)
    if condition := barred_by(fight, actor, names):
        return f"{actor.name} is {'in ' if condition == VACUUM else ''}{condition}"
    if "concentrate" in names and not _attends_to_fascination(actor, attempt):
        return f"{actor.name} is fascinated"
    return None


def _attends_to_fascination(actor: Unit, attempt: Attempt) -> bool:
    """Say whether the action is, or may yet be, aimed at whatever fascinates the actor."""
    subjects = [effect.source for effect in actor.effects if effect.name == "fascinated"]
    if attempt.targets:
        return all(subject in attempt.targets for subject in subjects)
    return all(subject and attempt.action.aim != "self" for subject in subjects)


def _flat_checks(fight: TacticalFight, attempt: Attempt) -> dict[str, int]:
    actor = fight[attempt.actor]
    if not actor.effects:
        return {}
    names = _names(attempt)
    checks = flat_checks_for(fight, actor, names)
    return checks | quantum_field.distraction(fight, actor) if "concentrate" in names else checks


def risks(fight: TacticalFight, attempt: Attempt) -> str:
    """Word the flat checks before the action, as "grabbed DC 5", and any loss of breath."""
    worded = [f"{condition} DC {dc}" for condition, dc in _flat_checks(fight, attempt).items()]
    if glitching := _glitching_part(fight, attempt):
        worded.append(f"{GLITCHING} DC {glitch_dc(glitch_value(*glitching)).total}")
    actor = fight[attempt.actor]
    if actor.effects and is_holding_breath(actor) and takes_speech(_names(attempt)):
        worded.append("uses all its breath")
    return ", ".join(worded)


def despite_flat_checks(
    fight: TacticalFight,
    attempt: Attempt,
    contest: tuple[Stat, Stat] | None,
    usual: tuple[float, ...],
) -> tuple[float, ...]:
    """Adjust the `usual` chance of each degree. The rest is the chance to lose the action."""
    kept = 1.0
    for dc in _flat_checks(fight, attempt).values():
        kept *= chance_of_flat_check(dc)
    glitching = _glitching_part(fight, attempt)
    if glitching is None:
        return usual if kept == 1 else tuple(kept * chance for chance in usual)
    value = glitch_value(*glitching)
    worse = usual
    if contest:
        (modifier, against), penalty = contest, [Modifier(-value, GLITCHING, "item")]
        if attempt.action.save:
            worse = chances(modifier, against.plus(penalty)) or usual
        else:
            worse = chances(modifier.plus(penalty), against) or usual
    _, fails, *passes = chances(FLAT, glitch_dc(value)) or ()
    return tuple(kept * (sum(passes) * a + fails * b) for a, b in zip(usual, worse, strict=True))


def is_hindered(fight: TacticalFight, attempt: Attempt) -> bool:
    """Say whether `hindered` may have any flat check to make."""
    return bool(_flat_checks(fight, attempt) or _glitching_part(fight, attempt))


@contextmanager
def hindered(play: TacticalPlay, attempt: Attempt, label: Callable[[], str]) -> Iterator[bool]:
    """Make the flat checks that come before an action, and yield whether it goes ahead.

    The penalty from a glitching item or station lasts as long as the block.
    """
    fight, who = play.fight, attempt.actor
    # An action that is part of another has had its user's checks made for it.
    is_part = attempt.free and play.depth > 1
    for condition, dc in ({} if is_part else _flat_checks(fight, attempt)).items():
        if not passes_flat_check(play, f"{label()}, {condition}", who, dc, ("success", "lost")):
            if condition == quantum_field.FIELD:
                quantum_field.get_used_to_field(play, who)
            yield False
            return
    glitching = _glitching_part(fight, attempt)
    if glitching is None or (is_part and attempt.station):
        yield True
        return
    holder, part = glitching
    degree = glitch_check(play, f"{label()},", who, holder.id, part)
    if degree is Degree.CRITICAL_FAILURE:
        play.log(f"{label()} does nothing", "warning")
    if degree is not Degree.FAILURE:
        yield degree is not Degree.CRITICAL_FAILURE
        return
    # On a part, it lowers the rolls without making the user itself glitch.
    penalty = with_glitch_penalty(Effect(name=GLITCHING, part="in use"), glitch_value(holder, part))
    play.attach(who, penalty)
    yield True
    if who in play.fight.combatants:
        play.detach(who, penalty.__eq__)


def spend_breath(play: TacticalPlay, attempt: Attempt) -> None:
    """In vacuum an action costs its user breath, and a critical costs whoever suffers it."""
    for who in attempt.targets if attempt.action.aim == "foe" else ():
        if who in attempt.critical_for and who in play.fight.combatants:
            use_breath(play, who, 1)
    actor = play.fight.combatants.get(attempt.actor)
    if actor and actor.effects and is_holding_breath(actor):
        spend_breath_on(play, actor.id, _names(attempt))


def end_fascination(play: TacticalPlay, victims: list[str]) -> None:
    """A hostile action frees its victims from fascination, and their allies on the same deck."""
    for unit in play.everyone():
        if "fascinated" not in unit.effect_names or not unit.has("fascinated"):
            continue
        harmed = {(play[who].side, play.fight.vessel(play[who]).id) for who in victims}
        if (unit.side, play.fight.vessel(unit).id) in harmed:
            play.end_effects(unit.id, lambda effect: effect.name == "fascinated")
