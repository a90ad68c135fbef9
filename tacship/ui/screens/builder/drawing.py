"""A deck plan while it is being drawn. Its squares keep their numbers as it grows up or left."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self

from tacship.core.names import listing
from tacship.kits.decks.compartments import compartments
from tacship.kits.decks.plan import FLOOR, OUTSIDE, WALL, deck_of
from tacship.kits.decks.stations import squares_for
from tacship.kits.grid.geometry import Block, Square


def line_between(start: Square, end: Square) -> list[Square]:
    """Return the squares of a straight line, with both its ends."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    return [
        (start[0] + round(dx * step / steps), start[1] + round(dy * step / steps))
        for step in range(steps + 1)
    ]


class Drawing(NamedTuple):
    rows: tuple[str, ...]
    places: Mapping[str, Square]
    #: The square at the start of the first row.
    corner: Square = (0, 0)

    @property
    def plan(self) -> str:
        return "\n".join(self.rows)

    def on_plan(self, square: Square) -> Square:
        return square[0] - self.corner[0], square[1] - self.corner[1]

    def mark_at(self, square: Square) -> str:
        x, y = self.on_plan(square)
        inside = 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y])
        return self.rows[y][x] if inside else OUTSIDE

    def holding(self, square: Square) -> Self:
        """Return the drawing, grown with empty squares as far as to include this one."""
        x, y = self.on_plan(square)
        left, up = max(-x, 0), max(-y, 0)
        rows = [""] * up + [OUTSIDE * left + row for row in self.rows]
        rows += [""] * (y + 1 - len(rows))
        rows[y + up] = rows[y + up].ljust(x + left + 1)
        return self._replace(rows=tuple(rows), corner=(self.corner[0] - left, self.corner[1] - up))

    def painted(self, block: Block, mark: str) -> Self:
        first, last = (block.left, block.top), (block.right, block.bottom)
        grown = self.holding(first).holding(last)
        (left, top), (right, bottom) = grown.on_plan(first), grown.on_plan(last)
        rows = list(grown.rows)
        for y in range(top, bottom + 1):
            rows[y] = rows[y][:left].ljust(left) + mark * (right + 1 - left) + rows[y][right + 1 :]
        return grown._replace(rows=tuple(rows))

    def without(self, mark: str) -> Self:
        return self._replace(rows=tuple(row.replace(mark, FLOOR) for row in self.rows))

    def trimmed(self) -> Self:
        """Return the drawing without blank rows at its ends or blank columns that it added."""
        drawn = [y for y, row in enumerate(self.rows) if row.strip()] or [0]
        rows = [row.rstrip() for row in self.rows[drawn[0] : drawn[-1] + 1]]
        left = min([-self.corner[0], *(len(row) - len(row.lstrip()) for row in rows if row)])
        corner = self.corner[0] + left, self.corner[1] + drawn[0]
        return self._replace(rows=tuple(row[left:] for row in rows), corner=corner)

    def squares(self, stations: Mapping[str, str]) -> dict[str, Square]:
        """Where the stations go on the plan, given their marks. Some may have no square."""
        squares = squares_for(stations.values(), deck_of(self.plan))
        return {name: at for name, at in zip(stations, squares, strict=True) if at}

    def missing(self, stations: Mapping[str, str], first: "Drawing") -> list[str]:
        """A line for each station with no square. `first` is the drawing before any change."""
        # Any station may take a spare mount, so those that were painted over choose last.
        lost = [
            name
            for name, at in first.squares(stations).items()
            if self.mark_at(at) != first.mark_at(at)
        ]
        in_turn = {name: stations[name] for name in sorted(stations, key=lambda name: name in lost)}
        placed = self.squares(in_turn)
        return [
            f"Place {stations[name]} for the {name}." for name in stations if name not in placed
        ]

    def problems(
        self, stations: Mapping[str, str], occupants: Mapping[Square, str]
    ) -> Iterator[str]:
        """Yield each problem other than a missing station. `stations` gives each one's letter."""
        deck, placed = deck_of(self.plan), self.squares(stations)
        # The part of the deck with the most stations is the ship, and the rest is cut off.
        parts = dict(zip(placed, compartments(deck, placed.values()), strict=True))
        main = [part for part, _ in Counter(parts.values()).most_common(1)]
        if cut_off := [name for name, part in parts.items() if part not in main]:
            yield f"The {listing(cut_off, 'and')} cannot be reached."
        standing = [*self.places.items(), *((name, at) for at, name in occupants.items())]
        if walled := [name for name, at in standing if self.mark_at(at) in (WALL, OUTSIDE)]:
            yield f"No floor is left under {listing(walled, 'and')}."
        ends = ((mark, len(squares)) for mark, squares in deck.marks.items() if mark.isdigit())
        yield from (f"Lift {mark} needs exactly two ends." for mark, count in ends if count != 2)
