"""The events that trigger reactions. Those of an attack are in `actions.attempt`."""

from dataclasses import dataclass
from typing import NamedTuple

from tacship.core.state.effects import Edge
from tacship.rules.tactical.state.fight import Unit

#: What `play.announce` takes: any of the events here, or of those in `actions.attempt`.
Event = object


class TurnReached(NamedTuple):
    who: str
    edge: Edge


class Boarded(NamedTuple):
    who: str
    ship: str


class Grabbed(NamedTuple):
    who: str
    by: str


class Boosted(NamedTuple):
    ship: str


@dataclass(eq=False)
class Journey:
    """One move, over any number of zones or squares."""

    who: str
    forced: bool


class Leaving(NamedTuple):
    """The mover is about to take one step. `after` is the mover as it would then stand."""

    journey: Journey
    after: Unit


class Entered(NamedTuple):
    """The mover has taken one step, and reached the zone or square that `place` names."""

    journey: Journey
    place: str
