"""The log, with the latest line at the bottom and each roll led by its result."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from tacship.core.views.models import LogLine
from tacship.ui.board.rows import MARGIN, Piece, Row, fit, width_of, wrap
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
_WEIGHTS = {
    "danger": 4, "turn": 4, "strong": 3, "round": 3, "good": 1, "warning": 1, "accent": 1,
    # It has a box of its own.
    "aloud": -1,
}  # fmt: skip
_ROLL_WEIGHT = 2
#: A roll's numbers and its result, which its tag repeats.
_NUMBERS = re.compile(rf"(?: -?[0-9]+ vs [^:]*)?: (?:{'|'.join(_TAGS)})(?=$|\. )")
_BETWEEN, _GAP = (" · ", "frame"), (" … ", "dim")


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


def all_rows(lines: Sequence[LogLine], width: int) -> list[Row]:
    return [row for line in lines for row in _line_rows(line.gm, line.tone, width)]


def paint(lines: Sequence[LogLine], size: Size, scroll: Size = (0, 0)) -> Painted:
    width, height = size
    rows = all_rows(lines, width)
    return scrolled(rows, (), height, max(len(rows) - height, 0), scroll[1])


def glance(earlier: Sequence[LogLine], latest: Sequence[LogLine], size: Size) -> list[Row]:
    """Paint a few rows that hold the result of the last command, whose lines are `latest`."""
    width, height = size
    rows = all_rows(latest, width)
    if len(rows) > height:
        latest = _worth_a_glance(latest)
        rows = all_rows(latest, width)
    if len(rows) > height:
        return list(_run_together(tuple(latest), size))
    rows = all_rows([line for line in earlier if line.tone != "dim"], width) + rows
    return rows[max(len(rows) - height, 0) :]


def rows_wanted(latest: Sequence[LogLine], size: Size) -> int:
    """Return how many rows `glance` would fill with these lines, at most those of `size`."""
    return min(len(all_rows(_worth_a_glance(latest), size[0])), size[1])


def _worth_a_glance(lines: Sequence[LogLine]) -> Sequence[LogLine]:
    """Leave out asides, and each flat check that only let an action go ahead."""
    kept = (e for e in lines if e.tone != "dim" and _result(e.gm, e.tone) != "on target")
    return list(kept) or lines


def _is_action(line: LogLine) -> bool:
    """Whether it is one such as "Vex: Evade", which tells of an action with no roll."""
    return line.tone == "plain" and ": " in line.gm and not _result(line.gm, line.tone)


def _weight(line: LogLine) -> int:
    if _result(line.gm, line.tone) or _is_action(line):
        return _ROLL_WEIGHT
    return _WEIGHTS.get(line.tone, 0)


def _causes(lines: Sequence[LogLine]) -> list[int]:
    """For each line, return the index of the roll that it follows from, or else its own."""
    causes: list[int] = []
    roll = None
    for index, line in enumerate(lines):
        if _result(line.gm, line.tone):
            roll = index
        elif line.tone in ("turn", "round"):
            roll = None
        causes.append(index if roll is None or _is_action(line) else roll)
    return causes


def _brief(line: LogLine) -> Row:
    if result := _result(line.gm, line.tone):
        return _TAGS[result], (f" {_NUMBERS.sub('', line.gm, count=1)}", "plain")
    return _pieces(line.gm, line.tone)


def _joined(pieces: Sequence[Row], kept: Sequence[int]) -> Row:
    """Join the lines that are kept, with an ellipsis wherever any are left out."""
    row: list[Piece] = [("… ", "dim")] if kept[0] else []
    row += pieces[kept[0]]
    for before, index in pairwise(kept):
        row += (_BETWEEN if index == before + 1 else _GAP, *pieces[index])
    return (*row, (" …", "dim")) if kept[-1] < len(pieces) - 1 else tuple(row)


@lru_cache(maxsize=8)
def _run_together(lines: tuple[LogLine, ...], size: Size) -> tuple[Row, ...]:
    """Join the weightiest lines that fit into one paragraph, in their own order.

    A line is kept only with the roll that it follows from, or it would seem to be another's.
    """
    width, height = size
    whole = _joined([_pieces(line.gm, line.tone) for line in lines], range(len(lines)))
    if width_of(whole) <= width * height and len(rows := _wrapped(whole, width)) <= height:
        return tuple(rows)
    pieces, causes = [_brief(line) for line in lines], _causes(lines)
    kept: list[int] = []
    for index in sorted(range(len(lines)), key=lambda each: -_weight(lines[each])):
        tried = sorted({*kept, causes[index], index})
        joined = _joined(pieces, tried)
        if kept and width_of(joined) > width * height:
            continue
        wrapped = _wrapped(joined, width)
        if len(wrapped) <= height or not kept:
            kept, rows = tried, wrapped
    if len(rows) > height > 0:
        rows[height - 1] = fit((*rows[height - 1], *rows[height]), width)
    return tuple(rows[:height])
