"""A forecast in words and small charts, the same for the command and for the app."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from textwrap import wrap

from tacship.copilot.forecast import findings
from tacship.copilot.forecast.playout import Run
from tacship.copilot.forecast.report import Damage, Forecast
from tacship.copilot.forecast.tally import Chance
from tacship.core.names import counted

#: Pieces of text, each with the name of its style.
Line = tuple[tuple[str, str], ...]

_MOST_BARS = 6
_CHART_WIDTH = 37
_WIDEST_COLUMN = 50
_BAR = 18
_LABEL = 15
_MOST_SOURCES = 4


def bar(share: float, width: int) -> str:
    """Draw a bar. Any share above 0 fills at least one cell."""
    filled = max(round(share * width), share > 0)
    return "█" * filled + "·" * (width - filled)


def progress(estimate: Forecast | None, share: float, runs: int | None, width: int) -> str:
    """One line for a terminal: the chance of victory so far, and a bar."""
    victory = estimate.chances["victory"] if estimate else None
    odds = f"Victory {victory.chance:4.0%} ±{victory.margin:<4.0%}" if victory else "Starting…"
    count = _runs_so_far(estimate.runs if estimate else 0, runs)
    return f"{odds:<18} {bar(share, max(min(width - 42, 30), 0))} {count}"[:width]


def _runs_so_far(done: int, runs: int | None) -> str:
    return f"{done:,}/{runs:,} runs" if runs else counted(done, "run")


def lines(forecast: Forecast, width: int, progress: float | None = None) -> Iterator[Line]:
    """With `progress` it is an estimate, which is too rough to advise on."""
    runs = counted(forecast.runs, "run")
    if progress is None:
        heading = f"{runs}, seed {forecast.seed}. Margins hold 19 times in 20."
        yield from _prose(heading, "dim", width)
    else:
        yield (f"{f'Refining: {runs}':<30}", "accent"), (bar(progress, _bar_width(width)), "accent")
    for caution in forecast.cautions:
        yield from _prose(caution, "warning", width)
    yield ()
    yield from _chances(forecast, width)
    yield ()
    yield from _labelled("Length", findings.length(forecast), width)
    goals = (f"{name} {odds.chance:.0%}" for name, odds in forecast.goals.items())
    yield from _labelled("Goals met", "; ".join(goals), width)
    yield from _labelled("Nothing to do", findings.idle(forecast), width)
    if progress is None:
        yield from _labelled("Advice", " ".join(findings.advice(forecast)), width)
    yield ()
    taken = _damage("Damage to the party", forecast.damage_to_party, width)
    dealt = _damage("Damage to the enemy", forecast.damage_to_enemies, width)
    yield from _side_by_side(taken, dealt, width)
    yield ()
    yield from _charts(forecast, width)
    yield ()
    for assumption in forecast.assumptions:
        yield from _prose(assumption, "dim", width)
    if forecast.left_out:
        yield ()
        yield (("Abilities left out", "strong"),)
    for owner, abilities in forecast.left_out.items():
        reasons = forecast.left_out_reasons[owner]
        for reason in dict.fromkeys(reasons.values()):
            names = ", ".join(name for name in abilities if reasons[name] == reason)
            yield from _prose(f"{owner}: {names} ({reason})", "dim", width, indent="  ")


def run_title(kind: str, run: Run) -> str:
    """Such as "A typical run: victory in round 5"."""
    return f"A {kind} run: {run.result} in round {run.rounds}"


def _bar_width(width: int) -> int:
    return max(min(width - 30, 30), 0)


def _labelled(label: str, text: str, width: int) -> Iterator[Line]:
    for index, line in enumerate(wrap(text, max(width - _LABEL, _LABEL))):
        yield (f"{'' if index else label:<{_LABEL}}", "strong"), (line, "")


def _damage(title: str, sources: list[Damage], width: int) -> list[Line]:
    room = max((_column(width) or width) - 7, _LABEL)
    total = sum(each.per_run for each in sources)
    rows: list[Line] = [((title, "strong"), (f" (mean {total:.0f})", "dim"))]
    for each in sources[:_MOST_SOURCES]:
        if round(each.share, 2) == 0:
            break
        name = f"{each.who}: {each.ability}" if each.who else "Ongoing damage and the like"
        clipped = name if len(name) <= room else f"{name[: room - 1]}…"
        rows.append(((f"{each.share:>4.0%} ", "dim"), (clipped, "")))
    return rows


def _column(width: int) -> int:
    """The width of each of two columns, or 0 if there is room for only one."""
    return min(width // 2, _WIDEST_COLUMN) if width >= 2 * _CHART_WIDTH else 0


def _side_by_side(first: list[Line], second: list[Line], width: int) -> Iterator[Line]:
    if not _column(width):
        yield from (*first, (), *second)
        return
    for left, right in zip_longest(first, second, fillvalue=()):
        used = sum(len(text) for text, _ in left)
        yield (*left, (" " * (_column(width) - used), ""), *right)


def _prose(text: str, style: str, width: int, indent: str = "") -> Iterator[Line]:
    return (((line, style),) for line in wrap(text, max(width, _LABEL), subsequent_indent=indent))


def _chances(forecast: Forecast, width: int) -> Iterator[Line]:
    def line(label: str, odds: Chance, style: str) -> Line:
        figures = (f"{odds.chance:>7.1%}", "strong"), (f" ±{odds.margin:<6.1%} ", "dim")
        return (f"{label:<14}", ""), *figures, (bar(odds.chance, _bar_width(width)), style)

    chances = forecast.chances
    yield line("Victory", chances["victory"], "good")
    yield line("Defeat", chances["defeat"], "enemy")
    if chances["undecided"].chance:
        yield line("Undecided", chances["undecided"], "dim")
    yield line(forecast.nearly_lost_label, chances["compromised"], "warning")
    yield line(forecast.destroyed_label, chances["destroyed"], "danger")
    if forecast.pc_dies.chance:
        yield line("A PC dies", forecast.pc_dies, "danger")


def _charts(forecast: Forecast, width: int) -> Iterator[Line]:
    lengths = _spans(min(forecast.rounds), max(forecast.rounds), _MOST_BARS)
    # A hull of 0 gets a bar of its own.
    hulls = [range(1), *_spans(1, max(forecast.full_hull, *forecast.hull, 1), _MOST_BARS - 1)]
    rounds = _chart("Rounds", forecast.rounds, lengths, "accent")
    hull = _chart(f"Hull left, of {forecast.full_hull}", forecast.hull, hulls, "party")
    return _side_by_side(rounds, hull, width)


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
