"""The clocks and goals on the players' screen, as large as there is room for."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from tacship.core.views.models import ClockRow, Gauge, GoalRow, View
from tacship.ui.board.frame import Band, Box
from tacship.ui.board.large_text import can_enlarge, enlarged
from tacship.ui.board.panes.gauges import blocks_filled, gauge_row
from tacship.ui.board.panes.goals import CHANGED, RESULTS, clock_tone
from tacship.ui.board.rows import MARGIN, Row, fit, width_of
from tacship.ui.board.scrolling import Painted

_HEIGHT = 3
_SHORTEST_BAR, _WIDEST_SEGMENT, _NARROWEST_COLUMN = 10, 8, 36


class _Tile(NamedTuple):
    title: str
    style: str
    least_width: int
    #: Returns its rows, given its width.
    paint: Callable[[int], Sequence[Row]]


def _bar(clock: ClockRow, width: int, block: str) -> Row:
    """Paint one row of a bar: a segment for each step, if they fit."""
    segment = min(width // clock.size, _WIDEST_SEGMENT)
    if segment < 2:
        step, count, full = block, width, blocks_filled(clock.value, clock.size, width)
    else:
        step, count, full = block * (segment - 1) + " ", clock.size, clock.value
    empty = step.replace(block, "░" if block == "█" else " ")
    return (step * full, clock_tone(clock)), (empty * (count - full), "frame")


def _clock_tile(clock: ClockRow, changed: bool, lettered: bool) -> _Tile:
    tone = clock_tone(clock)
    name = enlarged(f"{clock.name} " if lettered and can_enlarge(clock.name) else "")
    figures = enlarged(f"{clock.value}/{clock.size}")
    used = len(name[0]) + len(figures[0]) + 2

    def paint(width: int) -> list[Row]:
        style = CHANGED if changed else f"{tone} bold"
        return [
            (MARGIN, (words, "strong"), (number, style), MARGIN, *_bar(clock, width - used, block))
            for words, number, block in zip(name, figures, "▄█▀", strict=True)
        ]

    title = f"{clock.name} {clock.value}/{clock.size}"
    least = max(used + _SHORTEST_BAR, width_of(((title, ""),)) + 5)
    return _Tile(title, CHANGED if changed else "strong", least, paint)


def _goal_style(goal: GoalRow, changed: Collection[str]) -> str:
    if goal.name in changed:
        return CHANGED
    return f"{RESULTS[goal.result][1]} bold" if goal.met else "strong"


def _goal_row(goal: GoalRow, changed: Collection[str]) -> Row:
    word, tone = RESULTS[goal.result]
    label = f" ✓ {word.upper()} " if goal.met else f" {word.upper()} "
    marked = (label, f"{tone} bold reverse" if goal.met else f"{tone} bold")
    return marked, MARGIN, (goal.name, _goal_style(goal, changed))


def _fixed(title: str, style: str, rows: Sequence[Row]) -> _Tile:
    return _Tile(title, style, max(map(width_of, rows)) + 1, lambda _: rows)


def _lettered_goal(goal: GoalRow, changed: Collection[str]) -> _Tile:
    word, tone = RESULTS[goal.result]
    if not can_enlarge(goal.name):
        return _fixed("Goal", "strong", [(), _goal_row(goal, changed)])
    rows = [(MARGIN, (row, _goal_style(goal, changed))) for row in enlarged(goal.name)]
    title = f"✓ {word}: {goal.name}" if goal.met else f"{word}: {goal.name}"
    tile = _fixed(title, f"{tone} bold reverse" if goal.met else f"{tone} bold", rows)
    return tile._replace(least_width=max(tile.least_width, len(title) + 5))


def _tiles(view: View, changed: Collection[str], *, lettered: bool) -> list[_Tile]:
    tiles = [_clock_tile(clock, clock.name in changed, lettered) for clock in view.clocks]
    if lettered:
        return [*tiles, *(_lettered_goal(goal, changed) for goal in view.goals)]
    rows = [_goal_row(goal, changed) for goal in view.goals]
    groups = (rows[at : at + _HEIGHT] for at in range(0, len(rows), _HEIGHT))
    return [*tiles, *(_fixed("Goals", "strong", group) for group in groups)]


def _band(tiles: Sequence[_Tile], width: int, height: int = _HEIGHT) -> Band:
    """Put tiles side by side, and share out the width that is left over."""
    spare = width - 1 - sum(tile.least_width + 1 for tile in tiles)
    boxes = []
    for index, (title, style, least, paint) in enumerate(tiles):
        across = least + (spare + index) // len(tiles)
        boxes.append(Box("", title, style, across, Painted(paint(across))))
    return Band(height, boxes)


def _grouped(tiles: Sequence[_Tile], width: int) -> list[list[_Tile]]:
    groups: list[list[_Tile]] = []
    for tile in tiles:
        if groups and sum(each.least_width + 1 for each in (*groups[-1], tile)) < width:
            groups[-1].append(tile)
        else:
            groups.append([tile])
    return groups


def _listed(view: View, changed: Collection[str], width: int, height: int) -> Band:
    """Give each a single row, in columns."""
    columns = max((width - 2) // _NARROWEST_COLUMN, 1)
    across = (width - 2) // columns
    gauges = (Gauge(c.name, c.value, c.size, "accent") for c in view.clocks)
    cells: list[Row] = [(MARGIN, *gauge_row(gauge, across - 2)) for gauge in gauges]
    cells += (_goal_row(goal, changed) for goal in view.goals)
    if len(cells) > (most := columns * height):
        cells[most - 1 :] = [((f" and {len(cells) - most + 1} more", "dim"),)]
    height = -(-len(cells) // columns)
    rows = [sum(map(partial(fit, width=across), cells[y::height]), ()) for y in range(height)]
    title = "Clocks and goals" if view.clocks else "Goals"
    return Band(height, [Box("", title, "strong", width - 2, Painted(rows))])


def _tiled(tiles: Sequence[_Tile], width: int, height: int) -> list[Band]:
    """Return no bands if the tiles do not fit."""
    groups = _grouped(tiles, width)
    is_too_wide = any(tile.least_width > width - 2 for tile in tiles)
    if is_too_wide or len(groups) * (_HEIGHT + 1) > height:
        return []
    return [_band(group, width) for group in groups]


def bands(view: View, changed: Collection[str], width: int, height: int) -> list[Band]:
    """Paint them across a frame, in at most `height` rows with the border above each band."""
    if not (view.clocks or view.goals):
        return []
    for lettered in (True, False):
        if tiled := _tiled(_tiles(view, changed, lettered=lettered), width, height):
            return tiled
    if view.goals:
        # The clocks change most, so they stay large if that leaves a row for every goal.
        goals = _listed(view._replace(clocks=()), changed, width, len(view.goals))
        clocks = _tiles(view._replace(goals=()), changed, lettered=False)
        if tiled := _tiled(clocks, width, height - goals.height - 1):
            return [*tiled, goals]
    return [_listed(view, changed, width, max(height - 1, 1))]
