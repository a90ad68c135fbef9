"""The log, with the latest line at the bottom and each roll led by its result."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tacship.core.views.models import LogLine
from tacship.ui.board.rows import MARGIN, Row, fit, width_of, wrap
from tacship.ui.board.scrolling import Painted, Size, scrolled

#: How a roll's line ends under every rule set, with the tag that goes in front and its style.
_TAGS = {
    "critical hit": ("CRIT", "accent bold reverse"),
    "hit": ("HIT", "accent bold"),
    "miss": ("MISS", "dim bold"),
    "critical miss": ("MISS!", "dim bold"),
    "critical success": ("PASS!", "good bold reverse"),
    "success": ("PASS", "good bold"),
    "failure": ("FAIL", "warning bold"),
    "critical failure": ("FAIL!", "warning bold reverse"),
    "on target": ("PASS", "good bold"),
    "lost": ("FAIL", "warning bold"),
}
_RESULT = re.compile(rf": ({'|'.join(_TAGS)})(?:$|\. )")
#: What to keep of a command's lines when they do not all fit: the highest first.
_WEIGHTS = {"danger": 4, "turn": 4, "strong": 3, "round": 3, "good": 1, "warning": 1, "accent": 1}
_ROLL_WEIGHT = 2
_BETWEEN, _MORE = (" · ", "frame"), (" …", "dim")


def _result(text: str, tone: str) -> str | None:
    """The result of the roll that a line tells of. Notes and news have other tones."""
    found = _RESULT.search(text) if tone in ("plain", "strong") else None
    return found[1] if found else None


def _pieces(text: str, tone: str) -> Row:
    if result := _result(text, tone):
        return _TAGS[result], (f" {text}", "plain")
    if tone == "turn":
        return ((f"▶ {text}", tone),)
    return ((text, "danger bold" if tone == "danger" else tone),)


def _wrapped(pieces: Row, width: int) -> list[Row]:
    return [fit((MARGIN, *row), width) for row in wrap(pieces, width - 2, 2)]


@lru_cache(maxsize=512)
def _line_rows(text: str, tone: str, width: int) -> tuple[Row, ...]:
    if tone == "round":
        return (fit(((f" ━━ {text} " + "━" * (width - len(text) - 6), tone),), width),)
    return tuple(_wrapped(_pieces(text, tone), width))


def _rows(lines: Sequence[LogLine], width: int) -> list[Row]:
    return [row for line in lines for row in _line_rows(line.gm, line.tone, width)]


def paint(lines: Sequence[LogLine], size: Size, scroll: Size = (0, 0)) -> Painted:
    width, height = size
    rows = _rows(lines, width)
    return scrolled(rows, (), height, max(len(rows) - height, 0), scroll[1])


def glance(earlier: Sequence[LogLine], latest: Sequence[LogLine], size: Size) -> list[Row]:
    """Paint a few rows that hold the result of the last command, whose lines are `latest`."""
    width, height = size
    rows = _rows(latest, width)
    if len(rows) > height:
        latest = [line for line in latest if line.tone != "dim"] or latest
        rows = _rows(latest, width)
    if len(rows) > height:
        return list(_run_together(tuple(latest), size))
    rows = _rows([line for line in earlier if line.tone != "dim"], width) + rows
    return rows[max(len(rows) - height, 0) :]


def _weight(line: LogLine) -> int:
    return _ROLL_WEIGHT if _result(line.gm, line.tone) else _WEIGHTS.get(line.tone, 0)


@lru_cache(maxsize=8)
def _run_together(lines: tuple[LogLine, ...], size: Size) -> tuple[Row, ...]:
    """Join the weightiest lines that fit into one paragraph, in their own order."""
    width, height = size
    pieces = [_pieces(line.gm, line.tone) for line in lines]
    kept: list[int] = []
    rows: list[Row] = []
    for index in sorted(range(len(lines)), key=lambda each: -_weight(lines[each])):
        tried = sorted([*kept, index])
        joined = tuple(piece for each in tried for piece in (_BETWEEN, *pieces[each]))[1:]
        if kept and width_of(joined) > width * height:
            continue
        wrapped = _wrapped(joined if len(tried) == len(lines) else (*joined, _MORE), width)
        if len(wrapped) <= height or not kept:
            kept, rows = tried, wrapped
    return tuple(rows[:height])
