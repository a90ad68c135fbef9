"""A ship's card with its gauges, and a combatant's sheet with its actions.

`flash` holds the names of the measures of harm to highlight: see `core.views.harm`.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from tacship.core.views.models import Card, Foldable, Gauge, Line, SheetView, Spans
from tacship.ui.board.panes import action_list
from tacship.ui.board.panes.gauges import gauge_row, large_gauge_rows
from tacship.ui.board.rows import MARGIN, Row, wrap
from tacship.ui.board.scrolling import Painted, Size, Spot, scrolled


@lru_cache(maxsize=512)
def _line_rows(line: Line, width: int) -> tuple[Row, ...]:
    parts = [gauge_row(line, width - 2)] if isinstance(line, Gauge) else wrap(line, width - 2, 2)
    return tuple((MARGIN, *part) for part in parts)


def _flashed_gauge(row: Row) -> Row:
    """Highlight a gauge's label and figure. Its bar would read as the opposite if reversed."""
    label, *bar, figure = row
    return (label[0], "flash"), *bar, (figure[0], "flash")


def _flashed_spans(line: Spans, flash: Collection[str]) -> Row:
    """Highlight each span that names one of `flash`, in the singular or the plural."""
    named = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, flash))})s?(?![\w-])", re.IGNORECASE)
    return tuple(
        (text, "flash" if tone not in ("plain", "dim") and named.search(text) else tone)
        for text, tone in line
    )


def _rows(lines: Iterable[Line], width: int, flash: Collection[str] = ()) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        if flash and not isinstance(line, Gauge):
            rows += ((MARGIN, *part) for part in wrap(_flashed_spans(line, flash), width - 2, 2))
        elif isinstance(line, Gauge) and line.label in flash:
            rows.append((MARGIN, *_flashed_gauge(gauge_row(line, width - 2))))
        else:
            rows += _line_rows(line, width)
    return rows


def _leading(lines: Sequence[Line], width: int, height: int) -> Sequence[Line]:
    """Return as many of the first lines as fit whole."""
    for count, line in enumerate(lines):
        height -= len(_line_rows(line, width))
        if height < 0:
            return lines[:count]
    return lines


def _unfolded(lines: Sequence[Line | Foldable], width: int, height: int) -> list[Line]:
    """Unfold each foldable line in turn, if the whole card then still fits."""
    folded = [line.folded if isinstance(line, Foldable) else line for line in lines]
    spare = height - len(_rows(folded, width))
    shown: list[Line] = []
    for line, brief in zip(lines, folded, strict=True):
        if isinstance(line, Foldable):
            more = len(_rows(line.lines, width)) - len(_line_rows(brief, width))
            if more <= max(spare, 0):
                spare -= more
                shown += line.lines
                continue
        shown.append(brief)
    return shown


def card(view: Card, size: Size, scroll: Size = (0, 0), flash: Collection[str] = ()) -> Painted:
    rows = _rows(_unfolded(view.lines, *size), size[0], flash)
    return scrolled(rows, (), size[1], 0, scroll[1])._replace(spots=[Spot(0, 0, *size, view.who)])


def large_card(view: Card, size: Size, flash: Collection[str] = ()) -> Painted:
    """Paint a card to be read across a room, if large bars leave three rows for the rest."""
    width, height = size
    bars = [line for line in view.lines if isinstance(line, Gauge) and not line.pips]
    if height < len(bars) * 3 + 3:
        return card(view, size, flash=flash)._replace(more="")
    rows: list[Row] = []
    for gauge in bars:
        rows += large_gauge_rows(gauge, width, flashing=gauge.label in flash)
    rest = [line for line in view.lines if line not in bars]
    rows += _rows(_unfolded(rest, width, height - len(rows)), width, flash)
    return Painted(rows[:height])


def beside(view: SheetView, its_card: Card, card_size: Size) -> SheetView:
    """Return a sheet without the lines that the same combatant's card already shows."""
    seen = _leading(_unfolded(its_card.lines, *card_size), *card_size)
    return view._replace(
        headline=(),
        lines=tuple(line for line in view.lines if line not in seen),
        details=tuple(line for line in view.details if line not in seen),
    )


def sheet(
    view: SheetView,
    size: Size,
    scroll: Size = (0, 0),
    *,
    lines_first: bool = True,
    flash: Collection[str] = (),
) -> Painted:
    """Paint the lines, the details and the actions.

    With `lines_first`, all of it is there to scroll through. Without, it is made to fit: first the
    details go, then the headline replaces the lines, and then actions share rows.
    """
    width, height = size
    room = height - len(view.actions)
    rows = _rows(view.lines, width, flash)
    if lines_first:
        rows += _rows(view.details, width)
    else:
        if len(rows) > room and view.headline:
            rows = min(rows, _rows([view.headline], width, flash), key=len)
        rows += _rows(_leading(view.details, width, room - len(rows)), width)
    if 0 < len(rows) < room:
        rows.append(())
    left = height - len(rows)
    if lines_first:
        left = max(left, len(view.actions))
    actions, spots = action_list.paint(view.actions, width, left, len(rows))
    return scrolled(rows + actions, spots, height, 0, scroll[1])
