"""The log, with the latest line at the bottom."""

from collections.abc import Sequence
from functools import lru_cache

from tacship.core.views.models import LogLine
from tacship.ui.board.rows import Row, fit, paragraph
from tacship.ui.board.scrolling import Painted, Size, scrolled


@lru_cache(maxsize=512)
def _rows(text: str, tone: str, width: int) -> tuple[Row, ...]:
    if tone == "round":
        return (fit(((f" ━━ {text} " + "━" * (width - len(text) - 6), tone),), width),)
    if tone == "turn":
        return (fit(((f" ▶ {text}", tone),), width),)
    return tuple(fit(row, width) for row in paragraph((text, tone), width, 2))


def paint(lines: Sequence[LogLine], size: Size, scroll: Size = (0, 0)) -> Painted:
    width, height = size
    rows = [row for line in lines for row in _rows(line.gm, line.tone, width)]
    return scrolled(rows, (), height, max(len(rows) - height, 0), scroll[1])
