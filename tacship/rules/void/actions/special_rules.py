"""The rules that content cannot declare. An action names one with `rule`."""

from tacship.core.state.effects import Effect, Ending
from tacship.kits.decks.plan import FEET
from tacship.rules.void.actions import repairs, weapons
from tacship.rules.void.actions.attempt import Attempt, SpecialRule
from tacship.rules.void.mechanics import damage
from tacship.rules.void.mechanics.conditions import creature_speed, feet_left
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.effects import DISENGAGED, DYING
from tacship.rules.void.state.fight import VoidFight


def _cannot_stabilize(fight: VoidFight, attempt: Attempt) -> str | None:
    if attempt.target is None:
        return None
    patient = fight[attempt.target]
    if not patient.has(DYING):
        return "No one there is dying"
    feet = fight.feet_apart(fight[attempt.actor], patient)
    return f"{patient.name} is {feet} ft away" if feet > FEET else None


def _stabilize(play: VoidPlay, attempt: Attempt) -> None:
    if attempt.target and play[attempt.target].has(DYING):
        damage.stabilize(play, attempt.target)


def _cannot_stand(fight: VoidFight, attempt: Attempt) -> str | None:
    unit = fight[attempt.actor]
    speed = creature_speed(fight, unit)
    if not unit.has("prone"):
        return f"{unit.name} is not prone"
    if not speed:
        return f"{unit.name} has no speed to stand with"
    short = fight.underway and fight.table.strides and feet_left(fight, unit) < speed // 2
    return f"Standing takes {speed // 2} ft" if short else None


def _stand(play: VoidPlay, attempt: Attempt) -> None:
    unit = play[attempt.actor]
    play.end_effects(unit.id, "prone")
    play.change(unit.id, walked=unit.walked + creature_speed(play.fight, unit) // 2)


def _has_no_speed(fight: VoidFight, attempt: Attempt) -> str | None:
    unit = fight[attempt.actor]
    return None if creature_speed(fight, unit) else f"{unit.name} has no speed"


def _dash(play: VoidPlay, attempt: Attempt) -> None:
    play.change(attempt.actor, dashes=play[attempt.actor].dashes + 1)


def _disengage(play: VoidPlay, attempt: Attempt) -> None:
    ends = Ending(who=play.fight.order.active, edge="end")
    play.attach(attempt.actor, Effect(name=DISENGAGED, ends=ends))


RULES = {
    **weapons.RULES,
    **repairs.RULES,
    "stabilize": SpecialRule(_stabilize, _cannot_stabilize),
    "stand": SpecialRule(_stand, _cannot_stand),
    "dash": SpecialRule(_dash, _has_no_speed),
    "disengage": SpecialRule(_disengage, _has_no_speed),
}
