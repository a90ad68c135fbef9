"""A ship's card with its gauges, and a combatant's sheet with its numbered actions."""

import re
from collections.abc import Sequence

from rich.cells import cell_len

from tacship.core.views.models import ActionRow, Card, Gauge, Panel, SheetView, Spans
from tacship.ui.board.rows import MARGIN, Row, pad, width_of, wrap
from tacship.ui.board.scrolling import Painted, Size, Spot, scrolled

_LONGEST_BAR, _LONGEST_DETAIL = 32, 4
_ODDS = re.compile(r"\d+%|~")
_NEGATIONS = ("no", "not", "cannot", "nothing", "only")
#: Each digit from 0, three cells wide and three tall.
_DIGITS = (
    "┏━┓╺┓ ╺━┓╺━┓╻ ╻┏━╸┏━╸╺━┓┏━┓┏━┓",
    "┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫",
    "┗━┛╺┻╸┗━╸╺━┛  ╹╺━┛┗━┛  ╹┗━┛╺━┛",
)


def _blocks_filled(value: int, most: int, length: int) -> int:
    """In a bar, anything left shows as at least one block, and anything lost as one gap."""
    return length if value >= most else max(min(value * length // most, length - 1), value > 0)


def _gauge(gauge: Gauge, width: int) -> Row:
    label, value, most, tone, pips = gauge
    value = max(value, 0)
    if pips and most > width - len(label) - 4:
        label = label[:4]
    if pips and most <= width - len(label) - 4:
        dots = (("●" * min(value, most), tone), ("○" * (most - value), "frame"))
        return (f"{label} ", "dim"), *dots, (f" {value}", f"{tone} bold")
    label, figures = f"{label:4} ", f" {value:>3}/{most:<3}"
    length = max(min(width - len(label) - len(figures), _LONGEST_BAR), 1)
    full = _blocks_filled(value, most, length)
    bar = (("■" * full, tone), ("□" * (length - full), "frame"))
    return (label, "dim"), *bar, (figures, f"{tone} bold")


def _large_gauge(gauge: Gauge, width: int) -> list[Row]:
    digits = [int(digit) * 3 for digit in str(max(gauge.value, 0))]
    length = max(width - max(len(digits), 3) * 3 - 9, 1)
    full = _blocks_filled(gauge.value, gauge.maximum, length)
    rows: list[Row] = []
    for strokes, block in zip(_DIGITS, "▄█▀", strict=True):
        number = "".join(strokes[at : at + 3] for at in digits).rjust(9)
        label, empty = (f" {gauge.label}", "░" * (length - full)) if block == "█" else ("", "")
        bar = (block * full, gauge.tone), (empty, "frame")
        rows.append(((pad(label, 6), "strong"), (f"{number} ", f"{gauge.tone} bold"), *bar))
    return rows


def _rows(lines: Sequence[Gauge | Spans], width: int) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        parts = [_gauge(line, width - 2)] if isinstance(line, Gauge) else wrap(line, width - 2, 2)
        rows += ((MARGIN, *part) for part in parts)
    return rows


def height_of(panel: Panel, width: int) -> int:
    """Return the rows that a card needs, or 0 for a map, which adapts to any height."""
    return len(_rows(panel.lines, width)) if isinstance(panel, Card) else 0


def card(view: Card, size: Size, scroll: Size = (0, 0)) -> Painted:
    painted = scrolled(_rows(view.lines, size[0]), (), size[1], 0, scroll[1])
    return painted._replace(spots=[Spot(0, 0, *size, view.who)])


def large_card(view: Card, size: Size) -> Painted:
    """Paint a card to be read across a room, if large bars leave three rows for the rest."""
    bars = [line for line in view.lines if isinstance(line, Gauge) and not line.pips]
    if size[1] < len(bars) * 3 + 3:
        return card(view, size)._replace(more="")
    rows = [row for gauge in bars for row in _large_gauge(gauge, size[0])]
    rows += _rows([line for line in view.lines if line not in bars], size[0])
    return Painted(rows[: size[1]])


def _short_reason(reason: str, room: int) -> str:
    """Shorten a reason that starts with a name by dropping words, but never a negation."""
    words = reason.partition(", ")[0].split()
    for start in range(len(words) if reason[:1].isupper() else 0):
        short = ("…" if start else "") + " ".join(words[start:])
        if cell_len(short) <= room:
            return short
        if words[start].lower() in _NEGATIONS:
            break
    return reason


def _actions(actions: Sequence[ActionRow], width: int, spare: int) -> list[list[Row]]:
    """Return each action's rows. Long details wrap while there are `spare` rows left."""
    costs = max(len(action.cost) for action in actions)
    # Names line up, as far as that leaves room for the details.
    details = max((cell_len(action.detail) for action in actions if action.usable), default=width)
    widest = max(22 if width > 56 else 16, width - costs - details - 6)
    longest = max(cell_len(action.name) for action in actions)
    names = longest if longest <= widest + 1 else widest
    listed = []
    for key, cost, name, detail, _, usable in actions:
        head: Row = (
            (f" {key} ", "key" if usable else "dim"),
            (f"{cost:{costs}} ", "party" if usable else "dim"),
            (pad(name, max(names, cell_len(name))) + " ", "strong" if usable else "dim"),
        )
        # The chances stand out from the numbers that they come from.
        odds = _ODDS.search(detail) if usable else None
        at = odds.start() if odds else len(detail)
        tail: Row = ((detail[:at] if usable else f"✕ {detail}", "dim"), (detail[at:], "plain"))
        indent = width_of(head)
        first, *more = wrap(tail, width - indent - 1)
        if len(more) > min(spare, _LONGEST_DETAIL - 1):
            # On one row, the chances matter more than the numbers that they come from.
            first, more = tail[1:] if odds and "%" in detail else tail, []
            if not usable:
                first = ((f"✕ {_short_reason(detail, width - indent - 2)}", "dim"),)
        spare -= len(more)
        listed.append([head + first, *(((" " * indent, ""), *row) for row in more)])
    return listed


def sheet(
    view: SheetView, size: Size, scroll: Size = (0, 0), *, lines_first: bool = True
) -> Painted:
    """Paint the lines and the actions. If both do not fit, cut the lines unless `lines_first`."""
    width, height = size
    rows, room = _rows(view.lines, width), height - len(view.actions)
    if 0 < len(rows) < room:
        rows.append(())
    elif len(rows) > room and not lines_first:
        headline: list[Row] = [(MARGIN, *view.headline)] if view.headline else []
        rows = rows[:room] if room > 4 else headline
    spots = []
    listed = _actions(view.actions, width, room - len(rows)) if view.actions else []
    for action, its_rows in zip(view.actions, listed, strict=True):
        spots.append(Spot(0, len(rows), width, len(its_rows), line=action.line))
        rows += its_rows
    return scrolled(rows, spots, height, 0, scroll[1])
