"""The initiative tracker: a column where there is room, and a strip where there is not."""

from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len

from tacship.core.views.models import RosterRow
from tacship.ui.rows import (
    Painted,
    Row,
    Spot,
    apart,
    fit,
    pad,
    scrolled,
    shortened,
    width_of,
    window,
    wrap,
)


def _marker(standing: RosterRow, active: str | None, selected: str | None) -> str:
    return "▶" if standing.who == active else "›" if standing.who == selected else " "


@lru_cache(maxsize=1024)
def _entry(
    standing: RosterRow, marker: str, chosen: bool, width: int, roomy: bool
) -> tuple[Row, ...]:
    emphasis = " struck" if standing.out else " bold" if marker == "▶" else ""
    name = (
        shortened(standing.name, width - 7 - len(standing.health.text)),
        standing.tone + emphasis,
    )
    left: Row = ((marker, "accent"), (f"{standing.initiative:>3} ", "dim"), name)
    right: Row = ((" ", ""), standing.health, (" ", ""))
    if standing.role and width_of(left + right) + len(standing.role) < width:
        left += ((f" {standing.role}", "dim"),)
    rows = [apart(left, right, width)]
    if standing.notes:
        notes: Row = (("     └ ", "frame"), (standing.notes, "warning"))
        rows += wrap(notes, width - 1, 7)[:3] if roomy else [notes]
    return tuple(fit(row, width, "selected" if chosen else "") for row in rows)


def column(
    roster: Sequence[RosterRow],
    active: str | None,
    selected: str | None,
    size: tuple[int, int],
    scroll: tuple[int, int],
) -> Painted:
    width, height = size
    chosen = selected or active
    roomy = len(roster) * 2 <= height
    rows: list[Row] = []
    spots, focus, in_order = [], 0, True
    for standing in roster:
        if in_order and not standing.initiative and rows:
            rows.append(((" " + "┄" * (width - 2), "faint"),))
        in_order = bool(standing.initiative)
        focus = len(rows) if standing.who == chosen else focus
        marker = _marker(standing, active, selected)
        entry = _entry(standing, marker, standing.who == chosen, width, roomy)
        spots.append(Spot(0, len(rows), width, len(entry), standing.who))
        rows += entry
    return scrolled(rows, spots, height, window(len(rows), height, focus), scroll[1])


def board(
    roster: Sequence[RosterRow],
    active: str | None,
    selected: str | None,
    size: tuple[int, int],
    scroll: tuple[int, int],
) -> Painted:
    """For rules with no turn order: a table of names and roles, with a tick for who is done."""
    width, height = size
    chosen = selected or active
    names = min(max((cell_len(each.name) for each in roster), default=0), width // 3)
    roomy = len(roster) + sum(bool(each.notes) for each in roster) <= height
    rows: list[Row] = []
    spots, focus = [], 0
    for standing in roster:
        left: Row = (
            (_marker(standing, chosen, None), "accent"),
            ("✓ " if standing.done else "  ", "good"),
            (
                pad(shortened(standing.name, names), names),
                "dim" if standing.done else standing.tone,
            ),
            (f" {standing.role}", "dim" if standing.done else "plain"),
        )
        notes: Row = ((f" {standing.notes}", "warning"),)
        entry = [
            apart(left if roomy else left + notes, ((" ", ""), standing.health, (" ", "")), width)
        ]
        if roomy and standing.notes:
            lines = 3 if len(roster) * 4 <= height else 1
            entry += wrap((("   └", "frame"), *notes), width - 1 if lines > 1 else 0, 5)[:lines]
        focus = len(rows) if standing.who == chosen else focus
        spots.append(Spot(0, len(rows), width, len(entry), standing.who))
        rows += (fit(row, width, "selected" if standing.who == chosen else "") for row in entry)
    return scrolled(rows, spots, height, window(len(rows), height, focus), scroll[1])


@lru_cache(maxsize=1024)
def _cell(standing: RosterRow, marker: str, chosen: bool, roomy: bool) -> Row:
    health, tone = standing.health
    pieces = (
        (marker, "accent"),
        (f"{standing.initiative} " if standing.initiative and roomy else "", "dim"),
        (shortened(standing.name, 14), standing.tone),
        ("*" * bool(standing.notes), "warning"),
        (f" {health.partition('/')[0]}" if health not in "?" else "", tone),
        (" ", ""),
    )
    return tuple((text, f"{'selected bold' * chosen} {style}") for text, style in pieces)


def strip(
    roster: Sequence[RosterRow], active: str | None, selected: str | None, width: int
) -> Painted:
    """A star marks someone with conditions. Initiatives are shown while the whole order fits."""
    chosen = selected or active
    shown = [each for each in roster if each.initiative or each.who == chosen]
    for roomy in (True, False):
        cells = [_cell(s, _marker(s, active, selected), s.who == chosen, roomy) for s in shown]
        widths = list(map(width_of, cells))
        if sum(widths) <= width:
            break
    # Start as early as leaves the chosen one, and the two after it, in view.
    first = next((index for index, each in enumerate(shown) if each.who == chosen), 0)
    used = sum(widths[first : first + 3])
    while first and (used := used + widths[first - 1]) <= width - (first > 1):
        first -= 1
    row: Row = (("‹", "dim"),) if first else ()
    spots = []
    for index in range(first, min(len(shown), first + width // 4)):
        spots.append(Spot(width_of(row), 0, widths[index], 1, shown[index].who))
        row += cells[index]
    return Painted([fit(row, width)], spots)
