"""Every clock, goal and event of a fight, with the command that changes each."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.app import App

from tacship.core.names import slug
from tacship.core.views.models import ClockRow, EventRow, GoalRow, View
from tacship.ui.board.panes.goals import RESULTS
from tacship.ui.board.rows import Piece
from tacship.ui.screens.dialogs import choose
from tacship.ui.widgets.item_list import Item

#: Opens the command line with some text.
Start = Callable[[str], None]

_EXAMPLES = {
    "clock": "Reactor 6 each_round 1 hidden",
    "goal": "Hold out when round 6",
    "event": 'when round 3 say "The hull groans." do damage us 5',
}


def _secrecy(hidden: bool) -> Piece:
    return ("Hidden from the players.", "hazard") if hidden else ("The players see it.", "dim")


def _note(text: str, hidden: bool) -> str:
    return f"hidden, {text}" if hidden else text


def _clock(clock: ClockRow, start: Start) -> Item:
    figures = f"{clock.value}/{clock.size}"
    page = (
        (f"At {clock.value} of {clock.size}.", "strong"),
        (
            f"It moves {clock.each_round:+} at the end of each round." if clock.each_round else "",
            "",
        ),
        _secrecy(clock.hidden),
        ("Enter moves it.", "dim"),
    )
    pick = partial(start, f"tick {slug(clock.name)} ")
    return Item(clock.name, _note(figures, clock.hidden), page, pick, "Clocks")


def _goal(goal: GoalRow, start: Start) -> Item:
    word, tone = RESULTS[goal.result]
    state = "Met" if goal.met else "Not met yet"
    reward = f", for {goal.xp} XP" if goal.xp else ""
    page = (
        (f"{state}: a {goal.result}{reward}.", f"{tone} bold"),
        (f"When: {goal.when}" if goal.when else "You mark it.", ""),
        _secrecy(goal.hidden),
        ("Enter takes that back." if goal.met else "Enter marks it as met.", "dim"),
    )
    note = _note("met" if goal.met else word.lower(), goal.hidden)
    pick = partial(start, f"goal {slug(goal.name)} {'unmet' if goal.met else 'met'}")
    return Item(goal.name, note, page, pick, "Goals", goal.when)


def _event(event: EventRow, start: Start) -> Item:
    is_waiting = event.status == "waiting"
    page = (
        (f"When: {event.when}" if event.when else "You fire it.", "strong"),
        *((f"Do: {line}", "") for line in event.do),
        *((line, "accent") for line in event.say.splitlines()),
        (f"Enter fires it now. :decline {event.number} stops it.", "dim"),
    )
    name = f"{event.number}. {event.when or 'by hand'}"
    pick = partial(start, f"event {event.number} fire")
    words = " ".join((event.say, *event.do))
    return Item(name, "" if is_waiting else event.status, page, pick, "Events", words)


def _items(view: View, start: Start) -> Iterator[Item]:
    yield from (_clock(clock, start) for clock in view.clocks)
    yield from (_goal(goal, start) for goal in view.goals)
    yield from (_event(event, start) for event in view.events)
    for verb, example in _EXAMPLES.items():
        page = (("Such as:", "dim"), (f"{verb} {example}", "strong"))
        yield Item(f"A new {verb}", "", page, partial(start, f"{verb} "), "Add")


def show_goals(app: App[object], view: View, start: Start) -> None:
    choose(app, "Clocks, goals and events", _items(view, start))
