"""Gauges: a bar, a row of pips, or a large bar for the players' screen."""

from tacship.core.views.models import Gauge
from tacship.ui.board.large_text import enlarged
from tacship.ui.board.rows import Row, pad

_LONGEST_BAR = 32


def blocks_filled(value: int, most: int, length: int) -> int:
    """In a bar, anything left shows as at least one block, and anything lost as one gap."""
    return length if value >= most else max(min(value * length // most, length - 1), value > 0)


def gauge_row(gauge: Gauge, width: int) -> Row:
    label, value, most, tone, pips = gauge
    value = max(value, 0)
    if pips and most > width - len(label) - 4:
        label = label[:4]
    if pips and most <= width - len(label) - 4:
        dots = (("●" * min(value, most), tone), ("○" * (most - value), "frame"))
        return (f"{label} ", "dim"), *dots, (f" {value}", f"{tone} bold")
    label, figures = f"{label:4} ", f" {value:>3}/{most:<3}"
    length = max(min(width - len(label) - len(figures), _LONGEST_BAR), 1)
    full = blocks_filled(value, most, length)
    bar = (("■" * full, tone), ("□" * (length - full), "frame"))
    return (label, "dim"), *bar, (figures, f"{tone} bold")


def large_gauge_rows(gauge: Gauge, width: int, *, flashing: bool) -> list[Row]:
    figures = [row.rjust(9) for row in enlarged(str(max(gauge.value, 0)))]
    length = max(width - len(figures[0]) - 9, 1)
    full = blocks_filled(gauge.value, gauge.maximum, length)
    style = "flash" if flashing else f"{gauge.tone} bold"
    rows: list[Row] = []
    for number, block in zip(figures, "▄█▀", strict=True):
        label, empty = (f" {gauge.label}", "░" * (length - full)) if block == "█" else ("", "")
        bar = (block * full, gauge.tone), (empty, "frame")
        rows.append(((pad(label, 6), "strong"), (f"{number} ", style), *bar))
    return rows
