"""Making, moving and Sustaining a witchwarper's quantum field."""

from tacship.core.state.effects import Effect, Ending
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics import quantum_field
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.quantum_field import FIELD, FREE_LOOK
from tacship.rules.tactical.state.fight import QuantumField

_PARADOXES = {
    "speed": "allies +5 feet, foes -5",
    "distraction": "foes check to concentrate",
    "concealment": "from foes in it",
    "insight": "a free Seek or Recall Knowledge",
}


def _ask_paradox(play: TacticalPlay, who: str) -> None:
    if play[who].sheet.subclass not in _PARADOXES:
        hint = "; ".join(f"{name}: {does}" for name, does in _PARADOXES.items())
        names = {name: name for name in _PARADOXES}
        paradox = play.choose(f"{play[who].name}'s paradox gives", "paradox", names, hint, by=who)
        play.change(who, sheet=play[who].sheet.revised(subclass=paradox))


def warp(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Put the field in the action's area. One that is up already is Sustained and moved there."""
    corner, old = attempt.origin, play[who].quantum_field
    if corner is not None:
        _ask_paradox(play, who)
    is_moved = old is not None and (old.corner is None) == (corner is None)
    since = old.since if old and is_moved else play.fight.round
    field = QuantumField(
        corner=corner, zones=tuple(attempt.zones), ship=play[who].aboard, since=since
    )
    ends = Ending(who=who, edge="end", left=2 if play.fight.order.active == who else 1)
    effect = Effect(name=FIELD, source=who, ends=ends, payload=field, sustained=attempt.action.name)
    play.detach(who, lambda each: isinstance(each.payload, QuantumField))
    play.give(who, play.caused_by(who, effect))
    if is_moved:
        quantum_field.sustain_field(play, who)


def sustain_field(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    quantum_field.sustain_field(play, who)


def spend_insight(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    play.detach(who, lambda effect: effect.name == FREE_LOOK)
