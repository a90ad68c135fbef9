"""The initiative tracker: a column, a one-row strip, or a board for rules with no turn order."""

from collections.abc import Container, Sequence
from functools import lru_cache

from rich.cells import cell_len

from tacship.core.views.models import RosterRow
from tacship.ui.board.names import name_set, shortened
from tacship.ui.board.rows import MARGIN, Row, fit, justify, pad, style_if, width_of, wrap
from tacship.ui.board.scrolling import Painted, Size, Spot, scrolled, window_start

_LONGEST_IN_STRIP = 14
#: The cells of a column's row that go to the marker, the initiative and the margins.
_AROUND_NAME = 7


def _names(roster: Sequence[RosterRow]) -> frozenset[str]:
    return name_set(tuple([unit.name for unit in roster]))


def _flashed(row: Row) -> Row:
    return tuple((text, "flash") for text, _ in row)


def _marker(unit: RosterRow, active: str | None, selected: str | None) -> str:
    return "▶" if unit.who == active else "›" if unit.who == selected else " "


@lru_cache(maxsize=1024)
def _entry(
    unit: RosterRow, marker: str, chosen: bool, width: int, roomy: bool, among: frozenset[str]
) -> tuple[Row, ...]:
    style = f"{unit.tone} struck" if unit.out else unit.tone + style_if(marker == "▶", " bold")
    name = shortened(unit.name, width - _AROUND_NAME - len(unit.health.text), among)
    left: Row = ((marker, "accent"), (f"{unit.initiative:>3} ", "dim"), (name, style))
    right: Row = (MARGIN, unit.health, MARGIN)
    if unit.role and width_of(left + right) + len(unit.role) < width:
        left += ((f" {unit.role}", "dim"),)
    rows = [justify(left, right, width)]
    if unit.notes:
        notes: Row = (("     └ ", "frame"), (unit.notes, "warning"))
        rows += wrap(notes, width - 1, 7)[:3] if roomy else [notes]
    return tuple(fit(row, width, style_if(chosen, "selected")) for row in rows)


def whole_width(roster: Sequence[RosterRow]) -> int:
    """Return the width at which a column shortens no name."""
    widths = (cell_len(unit.name) + len(unit.health.text) + _AROUND_NAME for unit in roster)
    return max(widths, default=0)


def column(
    roster: Sequence[RosterRow],
    active: str | None,
    selected: str | None,
    size: Size,
    scroll: Size,
    flash: Container[str] = (),
) -> Painted:
    width, height = size
    chosen = selected or active
    roomy, among = len(roster) * 2 <= height, _names(roster)
    rows: list[Row] = []
    spots, focus, in_order = [], 0, True
    for unit in roster:
        if in_order and not unit.initiative and rows:
            rows.append(((" " + "┄" * (width - 2), "faint"),))
        in_order = bool(unit.initiative)
        focus = len(rows) if unit.who == chosen else focus
        marker = _marker(unit, active, selected)
        entry = _entry(unit, marker, unit.who == chosen, width, roomy, among)
        if unit.who in flash:
            entry = (_flashed(entry[0]), *entry[1:])
        spots.append(Spot(0, len(rows), width, len(entry), unit.who))
        rows += entry
    return scrolled(rows, spots, height, window_start(len(rows), height, focus), scroll[1])


def board(
    roster: Sequence[RosterRow],
    active: str | None,
    selected: str | None,
    size: Size,
    scroll: Size,
    flash: Container[str] = (),
) -> Painted:
    """Paint a table of names and roles, with a tick for those who have acted."""
    width, height = size
    chosen = selected or active
    among = _names(roster)
    names = min(max(map(cell_len, among), default=0), width // 3)
    roomy = len(roster) + sum(bool(each.notes) for each in roster) <= height
    rows: list[Row] = []
    spots, focus = [], 0
    for unit in roster:
        left: Row = (
            (_marker(unit, chosen, None), "accent"),
            ("✓ " if unit.done else "  ", "good"),
            (pad(shortened(unit.name, names, among), names), "dim" if unit.done else unit.tone),
            (f" {unit.role}", "dim" if unit.done else "plain"),
        )
        notes: Row = ((f" {unit.notes}", "warning"),)
        entry = [justify(left if roomy else left + notes, (MARGIN, unit.health, MARGIN), width)]
        if unit.who in flash:
            entry = [_flashed(entry[0])]
        if roomy and unit.notes:
            lines = 3 if len(roster) * 4 <= height else 1
            entry += wrap((("   └", "frame"), *notes), width - 1 if lines > 1 else 0, 5)[:lines]
        focus = len(rows) if unit.who == chosen else focus
        spots.append(Spot(0, len(rows), width, len(entry), unit.who))
        rows += (fit(row, width, style_if(unit.who == chosen, "selected")) for row in entry)
    return scrolled(rows, spots, height, window_start(len(rows), height, focus), scroll[1])


@lru_cache(maxsize=1024)
def _cell(unit: RosterRow, marker: str, chosen: bool, roomy: bool, among: frozenset[str]) -> Row:
    health, tone = unit.health
    left = health.partition("/")[0]
    # A bare figure would run into a copy's number and the next initiative.
    left = f"♥{left}" if left.isdecimal() else left
    pieces = (
        (marker, "accent"),
        (f"{unit.initiative} " if unit.initiative and roomy else "", "dim"),
        (shortened(unit.name, _LONGEST_IN_STRIP, among), unit.tone),
        ("*" if unit.notes else "", "warning"),
        (f" {left}" if health not in "?" else "", tone),
        MARGIN,
    )
    return tuple((text, f"selected bold {style}" if chosen else style) for text, style in pieces)


def strip(
    roster: Sequence[RosterRow],
    active: str | None,
    selected: str | None,
    width: int,
    flash: Container[str] = (),
) -> Painted:
    """Paint one row. A star marks conditions, and initiatives show if the whole order fits."""
    chosen = selected or active
    shown = [each for each in roster if each.initiative or each.who == chosen]
    among = _names(roster)
    for roomy in (True, False):
        cells = [
            _cell(s, _marker(s, active, selected), s.who == chosen, roomy, among) for s in shown
        ]
        widths = list(map(width_of, cells))
        if sum(widths) <= width:
            break
    # Start as early as leaves the chosen one, and the two after it, in view.
    first = next((index for index, each in enumerate(shown) if each.who == chosen), 0)
    used = sum(widths[first : first + 3])
    while first and (used := used + widths[first - 1]) <= width - (first > 1):
        first -= 1
    row: Row = (("‹", "dim"),) if first else ()
    spots: list[Spot] = []
    x = width_of(row)
    for index in range(first, len(shown)):
        # Half a name, or half its Hit Points, would mislead.
        if spots and x + widths[index] > width:
            row = (*fit(row[:-1], width - 1), ("…", "dim"))
            break
        spots.append(Spot(x, 0, widths[index], 1, shown[index].who))
        row += _flashed(cells[index]) if shown[index].who in flash else cells[index]
        x += widths[index]
    return Painted([fit(row, width)], spots)
