"""Gauges and lines of text: a ship's card, and a sheet with its numbered actions."""

import re
from collections.abc import Sequence

from rich.cells import cell_len

from tacship.core.views.models import ActionRow, Card, Gauge, Panel, SheetView, Spans
from tacship.ui.rows import Painted, Row, Spot, blocks_filled, pad, scrolled, width_of, wrap

_LONGEST_BAR, _LONGEST_DETAIL = 32, 4
_ODDS = re.compile(r"\d+%|~")
_NEGATIONS = ("no", "not", "cannot", "nothing", "only")
_MARGIN = (" ", "")


def _gauge(gauge: Gauge, width: int) -> Row:
    label, value, most, tone, pips = gauge
    value = max(value, 0)
    if pips and most > width - len(label) - 4:
        label = label[:4]
    if pips and most <= width - len(label) - 4:
        marks = (("●" * min(value, most), tone), ("○" * (most - value), "frame"))
        return (f"{label} ", "dim"), *marks, (f" {value}", f"{tone} bold")
    label, figures = f"{label:4} ", f" {value:>3}/{most:<3}"
    length = max(min(width - len(label) - len(figures), _LONGEST_BAR), 1)
    full = blocks_filled(value, most, length)
    bar = (("■" * full, tone), ("□" * (length - full), "frame"))
    return (label, "dim"), *bar, (figures, f"{tone} bold")


def _rows(lines: Sequence[Gauge | Spans], width: int) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        parts = [_gauge(line, width - 2)] if isinstance(line, Gauge) else wrap(line, width - 2, 2)
        rows += ((_MARGIN, *part) for part in parts)
    return rows


def height_of(panel: Panel, width: int) -> int:
    """The rows that a card needs. Any other panel makes do with what it is given."""
    return len(_rows(panel.lines, width)) if isinstance(panel, Card) else 0


def card(view: Card, size: tuple[int, int], scroll: tuple[int, int]) -> Painted:
    painted = scrolled(_rows(view.lines, size[0]), (), size[1], 0, scroll[1])
    return painted._replace(spots=[Spot(0, 0, *size, view.who)])


def _gist(reason: str, room: int) -> str:
    """A reason that opens with a name gives that up first, and keeps what is wrong."""
    words = reason.partition(", ")[0].split()
    for start in range(len(words) if reason[:1].isupper() else 0):
        if cell_len(gist := "…" * bool(start) + " ".join(words[start:])) <= room:
            return gist
        if words[start].lower() in _NEGATIONS:
            break
    return reason


def _actions(actions: Sequence[ActionRow], width: int, spare: int) -> list[list[Row]]:
    """Each action's rows. Long details run on to more rows, while there are some to spare."""
    costs = max(len(action.cost) for action in actions)
    # Names line up, as far as that leaves room for the details.
    details = max((cell_len(action.detail) for action in actions if action.usable), default=width)
    widest = max(22 if width > 56 else 16, width - costs - details - 6)
    longest = max(cell_len(action.name) for action in actions)
    names = longest if longest <= widest + 1 else widest
    listed = []
    for number, (cost, name, detail, _, usable) in enumerate(actions, 1):
        head: Row = (
            (f" {number if number < 10 else ' '} ", "key" if usable else "dim"),
            (f"{cost:{costs}} ", "party" if usable else "dim"),
            (pad(name, max(names, cell_len(name))) + " ", "strong" if usable else "dim"),
        )
        # The chances stand out from the numbers that they come from.
        odds = _ODDS.search(detail) if usable else None
        at = odds.start() if odds else len(detail)
        tail: Row = (("✕ " * (not usable) + detail[:at], "dim"), (detail[at:], "plain"))
        indent = width_of(head)
        first, *more = wrap(tail, width - indent - 1)
        if len(more) > min(spare, _LONGEST_DETAIL - 1):
            # On one row, the chances matter more than the numbers that they come from.
            first, more = tail[1:] if odds and "%" in detail else tail, []
            if not usable:
                first = ((f"✕ {_gist(detail, width - indent - 2)}", "dim"),)
        spare -= len(more)
        listed.append([head + first, *(((" " * indent, ""), *row) for row in more)])
    return listed


def sheet(
    view: SheetView, studied: bool, size: tuple[int, int], scroll: tuple[int, int]
) -> Painted:
    """When both do not fit the actions come first, unless the GM has asked to see the sheet."""
    width, height = size
    rows, room = _rows(view.lines, width), height - len(view.actions)
    if 0 < len(rows) < room:
        rows.append(())
    elif len(rows) > room and not studied:
        rows = rows[:room] if room > 4 else [(_MARGIN, *view.headline)] * bool(view.headline)
    spots = []
    listed = _actions(view.actions, width, room - len(rows)) if view.actions else []
    for action, its_rows in zip(view.actions, listed, strict=True):
        spots.append(Spot(0, len(rows), width, len(its_rows), line=action.line))
        rows += its_rows
    return scrolled(rows, spots, height, 0, scroll[1])
