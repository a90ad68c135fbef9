"""Clocks, goals and events: as an encounter writes them, and as a fight holds them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal

from tacship.core import limits
from tacship.core.errors import Mistake
from tacship.core.models import (
    ANY_CASE,
    ONE_OR_MANY,
    After,
    Count,
    Form,
    Name,
    Number,
    Positive,
    Text,
)
from tacship.core.names import slug

VICTORY, DEFEAT, BONUS = "victory", "defeat", "bonus"


def _not_too_many(lines: tuple[str, ...]) -> tuple[str, ...]:
    if len(lines) > limits.GOALS:
        raise ValueError(f"the limit is {limits.GOALS} in one list")
    return lines


#: The tests of a `when`, or the commands of a `do`.
Lines = Annotated[tuple[Text, ...], After(_not_too_many), ONE_OR_MANY]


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
    #: Each test that goes on holding once it has held, with whom it has held for.
    latched: tuple[str, ...] = ()
    #: The rule set made it from another key of the encounter, so it cannot be changed in play.
    from_rules: bool = False
    #: Only in the players' copy, which has no `when`: where it sends the party. Each is the id of
    #: whoever the map belongs to, or "" for the main one, and a place on that map.
    marks: tuple[tuple[str, str], ...] = ()


class Event(EventEntry):
    status: Literal["waiting", "fired", "declined"] = "waiting"
    latched: tuple[str, ...] = ()


def mistakes_in_entries(
    clocks: Sequence[ClockEntry], goals: Sequence[GoalEntry], events: Sequence[EventEntry]
) -> Iterator[Mistake]:
    """Yield the mistakes that show without a fight to try things on."""
    for table, entries in (("clocks", clocks), ("goals", goals), ("events", events)):
        if len(entries) > limits.GOALS:
            yield Mistake((table,), f"the limit is {limits.GOALS} {table}")
    for table, named in (("clocks", clocks), ("goals", goals)):
        keys = [slug(entry.name) for entry in named[: limits.GOALS]]
        for index, key in enumerate(keys):
            if key in keys[:index]:
                yield Mistake((table, index, "name"), f"name: two {table} are called '{key}'")
    for index, clock in enumerate(clocks):
        if clock.start > clock.size:
            message = f"start: {clock.start} is above its size, {clock.size}"
            yield Mistake(("clocks", index, "start"), message)


def started_clocks(entries: Iterable[ClockEntry]) -> dict[str, Clock]:
    """Return clocks as they stand at the start, by the slugs of their names."""
    return {slug(entry.name): Clock(**dict(entry), value=entry.start) for entry in entries}


def unmet_goals(entries: Iterable[GoalEntry]) -> dict[str, Goal]:
    """Return goals as they stand at the start, by the slugs of their names."""
    return {slug(entry.name): Goal(**dict(entry)) for entry in entries}


def waiting_events(entries: Iterable[EventEntry]) -> tuple[Event, ...]:
    return tuple(Event(**dict(entry)) for entry in entries)
