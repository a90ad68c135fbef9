"""The rows above a fight's frame that give the GM its clocks, its goals and the events to come."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from tacship.core.views.models import ClockRow, EventRow, GoalRow
from tacship.ui.board.rows import MARGIN, Row, clip, fit, justify, width_of

#: By a goal's result: the word before its name, and its tone.
RESULTS = {"victory": ("Win", "good"), "defeat": ("Lose", "danger"), "bonus": ("Bonus", "resource")}
#: A clock that has just moved, or a goal that has just been met.
CHANGED = "accent bold reverse"

_BETWEEN = (" │ ", "frame")
_HIDDEN = (" (hidden)", "hazard")
_MOST_PIPS = 12
_LONGEST_DETAIL = 34


class _Wording(NamedTuple):
    """How much is said of each one."""

    longest_name: int
    pips: bool
    details: bool


_FULL = _Wording(40, pips=True, details=True)
_BRIEF = _Wording(32, pips=True, details=False)
_TERSE = _Wording(18, pips=False, details=False)


def clock_tone(clock: ClockRow) -> str:
    return "warning" if clock.value >= clock.size else "accent"


def _clock(clock: ClockRow, changed: bool, wording: _Wording) -> Row:
    tone = clock_tone(clock)
    row: Row = ((clip(clock.name, wording.longest_name), CHANGED if changed else "plain"), MARGIN)
    if wording.pips and clock.size <= _MOST_PIPS:
        row += (("●" * clock.value, tone), ("○" * (clock.size - clock.value), "dim"), MARGIN)
    row += ((f"{clock.value}/{clock.size}", CHANGED if changed else f"{tone} bold"),)
    if wording.details and clock.each_round:
        row += ((f" {clock.each_round:+} a round", "dim"),)
    return (*row, _HIDDEN) if clock.hidden else row


def _goal(goal: GoalRow, changed: bool, wording: _Wording) -> Row:
    word, tone = RESULTS[goal.result]
    name = clip(goal.name, wording.longest_name)
    if goal.met:
        row: Row = ((f"✓ {word}: {name}", f"{tone} bold reverse" if changed else f"{tone} bold"),)
    else:
        row = ((f"{word}: ", tone), (name, "plain"))
        if wording.details and goal.when:
            row += ((f" ({clip(goal.when, _LONGEST_DETAIL)})", "dim"),)
    return (*row, _HIDDEN) if goal.hidden else row


def _event(event: EventRow, wording: _Wording) -> Row:
    when = clip(event.when or f"event {event.number}", wording.longest_name)
    row: Row = (("▸ ", "hazard"), (when, "plain"))
    if wording.details and (what := "; ".join(event.do) or " ".join(event.say.split())):
        row += ((f": {clip(what, _LONGEST_DETAIL)}", "dim"),)
    return row


def _flowed(cells: Sequence[Row], width: int) -> list[list[Row]]:
    """Deal cells out into rows, splitting none."""
    rows: list[list[Row]] = []
    for cell in cells:
        if rows and width_of(_joined([*rows[-1], cell])) <= width:
            rows[-1].append(cell)
        else:
            rows.append([cell])
    return rows


def _joined(cells: Sequence[Row]) -> Row:
    return (MARGIN, *[piece for cell in cells for piece in (_BETWEEN, *cell)][1:])


def _with_count_of_rest(rows: list[list[Row]], most: int, width: int) -> list[Row]:
    """Keep `most` rows, and end the last with how many cells did not fit."""
    *whole, last = rows[:most]
    rest = sum(map(len, rows[most:]))
    while True:
        more: Row = ((f" +{rest} more: ", "dim"), ("ctrl+g ", "key"))
        if len(last) == 1 or width_of(_joined(last) + more) <= width:
            return [*map(_joined, whole), justify(_joined(last), more, width)]
        last, rest = last[:-1], rest + 1


@lru_cache(maxsize=8)
def strip(
    clocks: tuple[ClockRow, ...],
    goals: tuple[GoalRow, ...],
    events: tuple[EventRow, ...],
    changed: Collection[str],
    size: tuple[int, int],
) -> tuple[Row, ...]:
    """Paint as few rows as will do, on a terminal of this size. `changed` names those to light.

    If they do not all fit, the details go first, then the pips, and then whatever comes last.
    """
    width, height = size
    most = 1 + (height >= 22) + (height >= 36)

    def cells(wording: _Wording) -> list[Row]:
        return [
            *(_clock(each, each.name in changed, wording) for each in clocks),
            *(_goal(each, each.name in changed, wording) for each in goals),
            *(_event(each, wording) for each in events if each.status == "waiting"),
        ]

    rows, full = _flowed(cells(_BRIEF), width), _flowed(cells(_FULL), width)
    if len(rows) > most:
        rows = _flowed(cells(_TERSE), width)
    elif len(full) <= max(len(rows), most - 1):
        rows = full
    if len(rows) > most:
        return tuple(fit(row, width) for row in _with_count_of_rest(rows, most, width))
    return tuple(fit(_joined(row), width) for row in rows)
