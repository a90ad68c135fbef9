"""Gauges large enough to read across a room."""

from tacship.core.views.models import Card, Gauge
from tacship.ui.panes import cards
from tacship.ui.rows import Painted, Row, blocks_filled, pad

#: Each digit from 0, three cells wide and three tall.
_DIGITS = (
    "┏━┓╺┓ ╺━┓╺━┓╻ ╻┏━╸┏━╸╺━┓┏━┓┏━┓",
    "┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫",
    "┗━┛╺┻╸┗━╸╺━┛  ╹╺━┛┗━┛  ╹┗━┛╺━┛",
)


def _large(gauge: Gauge, width: int) -> list[Row]:
    digits = [int(digit) * 3 for digit in str(max(gauge.value, 0))]
    length = max(width - max(len(digits), 3) * 3 - 9, 1)
    full = blocks_filled(gauge.value, gauge.maximum, length)
    rows: list[Row] = []
    for line, strokes in enumerate(_DIGITS):
        number = "".join(strokes[at : at + 3] for at in digits).rjust(9)
        block = "▄█▀"[line]
        bar = (block * full, gauge.tone), ("░" * (length - full) * (line == 1), "frame")
        label = pad(f" {gauge.label}" * (line == 1), 6)
        rows.append(((label, "strong"), (f"{number} ", f"{gauge.tone} bold"), *bar))
    return rows


def paint(card: Card, size: tuple[int, int]) -> Painted:
    """Bars are drawn large while that leaves room for the lines that matter most after them."""
    bars = [line for line in card.lines if isinstance(line, Gauge) and not line.pips]
    if size[1] < len(bars) * 3 + 3:
        return cards.card(card, size, (0, 0))._replace(more="")
    rows = [row for gauge in bars for row in _large(gauge, size[0])]
    rest = card._replace(lines=tuple(line for line in card.lines if line not in bars))
    return Painted([*rows, *cards.card(rest, (size[0], size[1] - len(rows)), (0, 0)).rows])
