"""The log, with the latest line at the bottom."""

from collections.abc import Sequence
from functools import lru_cache

from tacship.core.views.models import LogLine
from tacship.ui.rows import Painted, Row, fit, scrolled, wrap


@lru_cache(maxsize=512)
def _rows(text: str, tone: str, width: int) -> tuple[Row, ...]:
    if tone == "round":
        return (fit(((f" ━━ {text} " + "━" * (width - len(text) - 6), tone),), width),)
    if tone == "turn":
        return (fit(((f" ▶ {text}", tone),), width),)
    return tuple(fit(((" ", ""), *row), width) for row in wrap(((text, tone),), width - 2, 2))


def paint(lines: Sequence[LogLine], size: tuple[int, int], scroll: tuple[int, int]) -> Painted:
    width, height = size
    rows = [row for line in lines for row in _rows(line.gm, line.tone, width)]
    return scrolled(rows, (), height, max(len(rows) - height, 0), scroll[1])
