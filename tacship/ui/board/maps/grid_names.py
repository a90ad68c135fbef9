"""Naming the markers on a grid of open space, so that no two labels touch."""

from rich.cells import cell_len

from tacship.kits.grid.geometry import Square
from tacship.kits.grid.views import Marker
from tacship.ui.board.characters import write
from tacship.ui.board.maps.tokens import token_labels
from tacship.ui.board.names import shared_forms, shortened
from tacship.ui.board.rows import Piece, style_if
from tacship.ui.board.scrolling import Size, Spot

_LONGEST_NAME = 16


def draw_names(
    canvas: list[list[Piece]],
    cell_size: Size,
    heads: dict[Marker, Square],
    chosen: str | None,
    free_cells: set[Square],
) -> list[Spot]:
    """Write each marker's glyph and as much of its name as fits, with a gap before the next."""
    wide, tall = cell_size
    free = free_cells | set(heads.values())
    # The columns that a label may not touch: each glyph, and then each label once it is written.
    taken = {(x * wide, y) for x, y in heads.values()}
    names = tuple(marker.name for marker in heads)
    among, labels = frozenset(names), token_labels(names, 2)

    def room(x: int, y: int, step: int) -> int:
        length = 0
        while length < _LONGEST_NAME:
            x += step
            if (x // wide, y) not in free or (x, y) in taken or (x + step, y) in taken:
                break
            length += 1
        return length

    spots = []
    for marker, (cell, y) in heads.items():
        x = cell * wide
        after, before = room(x, y, 1), room(x, y, -1)
        name = _name(marker, max(after, before), among, labels)
        start, label = x, marker.glyph + name
        if cell_len(name) > after:
            start, label = x - cell_len(name), name + marker.glyph
        elif not name and cell_len(labels[marker.name] + marker.sign) <= after + 1:
            # In a crowd, who it is matters more than its glyph.
            label = labels[marker.name] + marker.sign
        style = f"{marker.tone} bold" + style_if(marker.who == chosen, " reverse")
        write(canvas[y * tall], start, label, style)
        end = start + cell_len(label)
        taken |= {(column, y) for column in range(start, end)}
        if (end // wide, y) in free and canvas[y * tall][end][0] not in (marker.fill, "·"):
            # No sign of a highlight may seem part of the name.
            write(canvas[y * tall], end, " ", canvas[y * tall][end][1])
        spots.append(Spot(start, y * tall, max(end - start, wide), tall, marker.who))
    return spots


def _name(marker: Marker, room: int, among: frozenset[str], labels: dict[str, str]) -> str:
    """Return a short form of a marker's name, or else its token's letters, or else nothing."""
    room -= len(marker.sign)
    name = shortened(marker.name, room, among)
    if not name or (name != marker.name and name in shared_forms(among)):
        name = labels[marker.name]
    return name + marker.sign if cell_len(name) <= room else marker.sign[: room + 1]
