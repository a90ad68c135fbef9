"""A forecast in words and small charts, the same for the command and for the app."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from textwrap import wrap

from tacship.copilot.forecast.tally import Chance, Forecast
from tacship.core.names import counted

#: Pieces of text, each with the name of its style.
Line = tuple[tuple[str, str], ...]

_MOST_BARS = 6
_CHART_WIDTH = 37
_BAR = 18


def bar(share: float, width: int) -> str:
    """Draw a bar. Any share above 0 fills at least one cell."""
    filled = max(round(share * width), share > 0)
    return "█" * filled + "·" * (width - filled)


def progress(done: int, runs: int, width: int) -> str:
    count = f" {done:,}/{runs:,} runs"
    return bar(done / runs, min(width - len(f" {runs:,}/{runs:,} runs"), 40)) + count


def lines(forecast: Forecast, width: int) -> Iterator[Line]:
    runs = counted(forecast.runs, "run")
    yield from _prose(f"{runs}, seed {forecast.seed}. Margins hold 19 times in 20.", "dim", width)
    yield ()
    yield from _chances(forecast, width)
    yield ()
    yield from _charts(forecast, width)
    yield ()
    for assumption in forecast.assumptions:
        yield from _prose(assumption, "", width)
    yield ()
    yield (("Abilities left out" + ("" if forecast.left_out else ": none"), "strong"),)
    for owner, abilities in forecast.left_out.items():
        yield from _prose(f"{owner}: {', '.join(abilities)}", "dim", width, indent="  ")


def _prose(text: str, style: str, width: int, indent: str = "") -> Iterator[Line]:
    return (((line, style),) for line in wrap(text, width, subsequent_indent=indent))


def _chances(forecast: Forecast, width: int) -> Iterator[Line]:
    def line(label: str, odds: Chance, style: str) -> Line:
        figures = (f"{odds.chance:>7.1%}", "strong"), (f" ±{odds.margin:<6.1%} ", "dim")
        return (f"{label:<14}", ""), *figures, (bar(odds.chance, min(width - 30, 30)), style)

    chances = forecast.chances
    yield line("Victory", chances["victory"], "good")
    yield line("Defeat", chances["defeat"], "enemy")
    if chances["undecided"].chance:
        yield line("Undecided", chances["undecided"], "dim")
    yield line(forecast.nearly_lost_label, chances["compromised"], "warning")
    yield line(forecast.destroyed_label, chances["destroyed"], "danger")


def _charts(forecast: Forecast, width: int) -> Iterator[Line]:
    lengths = _spans(min(forecast.rounds), max(forecast.rounds), _MOST_BARS)
    # A hull of 0 gets a bar of its own.
    hulls = [range(1), *_spans(1, max(forecast.full_hull, *forecast.hull, 1), _MOST_BARS - 1)]
    rounds = _chart("Rounds", forecast.rounds, lengths, "accent")
    hull = _chart(f"Hull left, of {forecast.full_hull}", forecast.hull, hulls, "party")
    if width < 2 * _CHART_WIDTH:
        yield from (*rounds, (), *hull)
        return
    for left, right in zip_longest(rounds, hull, fillvalue=()):
        used = sum(len(text) for text, _ in left)
        yield (*left, (" " * (_CHART_WIDTH - used), ""), *right)


def _spans(lowest: int, highest: int, most: int) -> list[range]:
    step = (highest - lowest) // most + 1
    starts = range(lowest, highest + 1, step)
    return [range(start, min(start + step, highest + 1)) for start in starts]


def _chart(title: str, counts: Mapping[int, int], spans: list[range], style: str) -> list[Line]:
    runs = sum(counts.values())
    mean = sum(value * count for value, count in counts.items()) / runs
    chart: list[Line] = [((title, "strong"), (f" (mean {mean:.1f})", "dim"))]
    for span in spans:
        share = sum(count for value, count in counts.items() if value in span) / runs
        label = f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0])
        chart.append(((f"{label:>7} ", ""), (bar(share, _BAR), style), (f"{share:>5.0%}", "dim")))
    return chart
