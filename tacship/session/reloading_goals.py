"""For `reload`: a file's changes to its clocks, goals and events, which keep their progress."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from tacship.core.commands.play import AnyPlay
from tacship.core.state.fight import Fight
from tacship.core.state.goals import Clock, ClockEntry, Event, Goal, GoalEntry

T = TypeVar("T", Clock, Goal)


def update_goals(old: Fight, new: Fight, play: AnyPlay) -> Iterator[str]:
    """Apply what differs between two openings of the encounter, and describe each change."""
    clocks, goals = dict(play.fight.clocks), dict(play.fight.goals)
    yield from _update_named("clock", old.clocks, new.clocks, clocks)
    yield from _update_named("goal", old.goals, new.goals, goals)
    events = list(play.fight.events)
    yield from _update_events(list(old.events), list(new.events), events)
    play.update(clocks=clocks, goals=goals, events=tuple(events))


def _update_named(
    what: str, old: Mapping[str, T], new: Mapping[str, T], mine: dict[str, T]
) -> Iterator[str]:
    for key in (key for key in old if key not in new and key in mine):
        yield f"The {what} {mine.pop(key).name} is no longer in the file"
    for key, now in new.items():
        if key not in old and key not in mine:
            mine[key] = now
            yield f"New {what}: {now.name}"
        elif key in mine and now != old.get(key):
            # One that was made in play, and has since been written down, keeps its progress.
            mine[key] = _changed(old.get(key, mine[key]), now, mine[key])
            yield f"The {what} {now.name} has changed"


def _changed(was: T, now: T, mine: T) -> T:
    keys = (ClockEntry if isinstance(now, Clock) else GoalEntry).model_fields
    changes: dict[str, Any] = {
        k: getattr(now, k) for k in keys if getattr(was, k) != getattr(now, k)
    }
    if isinstance(mine, Clock):
        value = changes.get("start", mine.value) if mine.value == mine.start else mine.value
        changes["value"] = min(value, changes.get("size", mine.size))
    return mine.but(**changes)


def _likeness(one: Event, other: Event) -> int:
    """An event has no name, so it is known by how many of its three parts are the same."""
    pairs = ((one.when, other.when), (one.say, other.say), (one.do, other.do))
    if all(first == second for first, second in pairs):
        return len(pairs)
    return sum(1 for first, second in pairs if first and first == second)


def _update_events(old: list[Event], new: list[Event], mine: list[Event]) -> Iterator[str]:
    """One that has been edited keeps its status, so that it does not fire a second time."""
    for likeness in (3, 2, 1):
        for was in list(old):
            now = next((each for each in new if _likeness(was, each) == likeness), None)
            if now is None:
                continue
            old.remove(was)
            new.remove(now)
            if now != was and (at := _index_of(was, mine)) is not None:
                mine[at] = mine[at].but(when=now.when, say=now.say, do=now.do)
                yield f"Event {at + 1} has changed"
    for was in old:
        if (at := _index_of(was, mine)) is not None:
            del mine[at]
            yield f"An event is no longer in the file: {was.say or '; '.join(was.do)}"
    made_in_play = list(mine)
    for now in new:
        if _index_of(now, made_in_play) is None:
            mine.append(now)
            yield f"New event {len(mine)}: {now.say or '; '.join(now.do)}"


def _index_of(event: Event, among: list[Event]) -> int | None:
    return next((at for at, each in enumerate(among) if _likeness(event, each) == 3), None)
