"""Gauges and lines of text: a ship's card, and a sheet with its numbered actions."""

from collections.abc import Sequence

from rich.cells import cell_len

from tacship.core.view import Card, Gauge, Listed, Sheet, Spans
from tacship.ui.rows import Painted, Row, Spot, pad, scrolled, wrap

_EIGHTHS = " ▏▎▍▌▋▊▉"
_LONGEST_BAR = 32
_MARGIN = (" ", "")


def _gauge(gauge: Gauge, width: int) -> Row:
    label, value, most, tone, pips = gauge
    value = max(value, 0)
    if pips and most <= width - len(label) - 4:
        marks = (("●" * min(value, most), tone), ("○" * (most - value), "frame"))
        return (f"{label} ", "dim"), *marks, (f" {value}", f"{tone} bold")
    label, figures = f"{label:4} ", f" {value:>3}/{most:<3}"
    length = max(min(width - len(label) - len(figures), _LONGEST_BAR), 1)
    # Anything left shows as at least a sliver, and anything lost as at least a gap.
    eighths = max(min(value, most) * length * 8 // max(most, 1), value > 0)
    bar = "█" * (eighths // 8) + _EIGHTHS[eighths % 8].strip()
    return (
        (label, "dim"),
        (bar, tone),
        ("░" * (length - len(bar)), "faint"),
        (figures, f"{tone} bold"),
    )


def _rows(lines: Sequence[Gauge | Spans], width: int) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        parts = [_gauge(line, width - 2)] if isinstance(line, Gauge) else wrap(line, width - 2, 2)
        rows += ((_MARGIN, *part) for part in parts)
    return rows


def card(view: Card, size: tuple[int, int], scroll: tuple[int, int]) -> Painted:
    painted = scrolled(_rows(view.lines, size[0]), (), size[1], 0, scroll[1])
    return painted._replace(spots=[Spot(0, 0, *size, view.who)])


def _actions(actions: Sequence[Listed], width: int) -> list[Row]:
    costs = max(len(action.cost) for action in actions)
    names = min(max(cell_len(action.name) for action in actions), max(width // 3, 16))
    rows: list[Row] = []
    for number, (cost, name, detail, _, usable) in enumerate(actions, 1):
        head = (f" {number if number < 10 else ' '} ", "key" if usable else "dim")
        rows.append(
            (
                head,
                (f"{cost:{costs}} ", "party" if usable else "dim"),
                (pad(name, max(names, cell_len(name))), "strong" if usable else "dim"),
                (" " if usable else " ✕ ", "dim"),
                (detail, "plain" if usable and "%" in detail else "dim"),
            )
        )
    return rows


def sheet(view: Sheet, studied: bool, size: tuple[int, int], scroll: tuple[int, int]) -> Painted:
    """When both do not fit the actions come first, unless the GM has asked to see the sheet."""
    width, height = size
    actions = _actions(view.actions, width) if view.actions else []
    facts, room = _rows(view.lines, width), height - len(actions)
    if len(facts) < room and actions:
        facts.append(())
    elif len(facts) > room and not studied:
        facts = facts[:room] if room > 4 else [(_MARGIN, *view.headline)]
    spots = (Spot(0, len(facts) + n, width, 1, line=a.line) for n, a in enumerate(view.actions))
    return scrolled(facts + actions, spots, height, 0, scroll[1])
