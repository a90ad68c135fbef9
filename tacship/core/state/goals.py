"""Clocks, goals and events: as an encounter writes them, and as a fight holds them."""

from collections.abc import Iterable
from typing import Annotated, Literal

from tacship.core.models import (
    ANY_CASE,
    ONE_OR_MANY,
    Count,
    Form,
    Name,
    Number,
    Positive,
    Text,
)
from tacship.core.names import slug

VICTORY, DEFEAT, BONUS = "victory", "defeat", "bonus"
#: The tests of a `when`, or the commands of a `do`.
Lines = Annotated[tuple[Text, ...], ONE_OR_MANY]


class ClockEntry(Form, defer_build=True):
    name: Name
    size: Positive
    start: Count = 0
    #: How far it moves at the end of each round.
    each_round: Number = 0
    hidden: bool = False


class GoalEntry(Form, defer_build=True):
    name: Name
    #: All of these must hold at once. With none, the GM marks it.
    when: Lines = ()
    result: Annotated[Literal["victory", "defeat", "bonus"], ANY_CASE] = "victory"
    xp: Count = 0
    hidden: bool = False


class EventEntry(Form, defer_build=True):
    #: All of these must hold at once. With none, the GM sets it off.
    when: Lines = ()
    #: What is read aloud to the players.
    say: Text = ""
    do: Lines = ()


class Clock(ClockEntry):
    value: int = 0

    @property
    def is_full(self) -> bool:
        return self.value >= self.size


class Goal(GoalEntry):
    #: Once met it stays met, whatever becomes of its `when`.
    met: bool = False
    #: The GM unmarked it while its `when` held, so that must stop holding before it counts again.
    overruled: bool = False


class Event(EventEntry):
    status: Literal["waiting", "fired", "declined"] = "waiting"


def started_clocks(entries: Iterable[ClockEntry]) -> dict[str, Clock]:
    """Return clocks as they stand at the start, by the slugs of their names."""
    return {slug(entry.name): Clock(**dict(entry), value=entry.start) for entry in entries}


def unmet_goals(entries: Iterable[GoalEntry]) -> dict[str, Goal]:
    """Return goals as they stand at the start, by the slugs of their names."""
    return {slug(entry.name): Goal(**dict(entry)) for entry in entries}


def waiting_events(entries: Iterable[EventEntry]) -> tuple[Event, ...]:
    return tuple(Event(**dict(entry)) for entry in entries)
