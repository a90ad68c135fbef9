"""The events that trigger reactions. Those of an attack are in `actions.attempt`."""

from dataclasses import dataclass

from tacship.core.state.effects import Edge
from tacship.rules.tactical.state.fight import Unit


class Event:
    """What `play.announce` takes."""


@dataclass
class TurnReached(Event):
    who: str
    edge: Edge


@dataclass
class Boarded(Event):
    who: str
    ship: str


@dataclass
class Boosted(Event):
    ship: str


@dataclass(eq=False)
class Journey:
    """One move, over any number of zones or squares."""

    who: str
    forced: bool


@dataclass
class Leaving(Event):
    """The mover is about to take one step. `after` is the mover as it would then stand."""

    journey: Journey
    after: Unit


@dataclass
class Entered(Event):
    """The mover has taken one step, and reached the zone or square that `place` names."""

    journey: Journey
    place: str
