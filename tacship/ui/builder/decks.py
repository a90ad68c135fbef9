"""The deck editor."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from tacship.core import limits
from tacship.core.deck import OUTSIDE, WALL, Square, deck_of, square_name
from tacship.core.fittings import MOUNT
from tacship.core.names import listing, slug
from tacship.core.view import DeckMap, Token
from tacship.ui.editor import ARROWS, Key
from tacship.ui.frame import Band, Box, framed
from tacship.ui.panes import bars, deck
from tacship.ui.rows import Row, fit, wrap
from tacship.ui.screens.asking import Ask, confirm
from tacship.ui.screens.base import Host, Screen

#: A lower-case key paints; a capital places a station; a digit places one end of a lift.
_BRUSHES = {"w": "#", "f": ".", "d": "+", "r": "~", "e": OUTSIDE, " ": OUTSIDE}
_BRUSHES |= {mark: mark for mark in "#.+~0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"}
_HINTS = (("w", "wall"), ("f", "floor"), ("d", "door"), ("r", "rough"), ("e", "erase"))
_MORE_HINTS = (("1-9", "lift"), ("b", "block"), ("n", "name"), ("u", "undo"))


class Drawing(NamedTuple):
    marks: Mapping[Square, str]
    places: Mapping[str, Square]

    @property
    def corner(self) -> Square:
        """Its top left. Painting above or left of A1 shifts the whole plan."""
        xs, ys = zip((0, 0), *self.marks, strict=True)
        return min(xs), min(ys)

    def plan(self, also: Square | None = None) -> str:
        squares = [*self.marks, also or (0, 0), (0, 0)]
        (left, *_, right), (top, *_, bottom) = (sorted(axis) for axis in zip(*squares, strict=True))
        rows = (
            "".join(self.marks.get((x, y), OUTSIDE) for x in range(left, right + 1))
            for y in range(top, bottom + 1)
        )
        return "\n".join(rows)


class DeckEditor(Screen):
    def __init__(
        self,
        host: Host,
        title: str,
        plan: str,
        places: Mapping[str, Square],
        stations: Mapping[str, str],
        keep: Callable[[str, dict[str, str], Square], None],
    ) -> None:
        """`stations` gives each one's mark. `keep` gets the plan, its places and its shift."""
        self.host, self.title, self.stations, self.keep = host, title, stations, keep
        rows = enumerate(plan.split("\n"))
        marks = {(x, y): mark for y, row in rows for x, mark in enumerate(row) if mark != OUTSIDE}
        self.history = [Drawing(marks, places)]
        self.cursor: Square = (0, 0)
        #: Who starts where, so that they are not walled in unawares.
        self.occupants: dict[Square, str] = {}
        #: The other corner, while a block is being marked out.
        self.anchor: Square | None = None

    @property
    def drawing(self) -> Drawing:
        return self.history[-1]

    def press(self, key: Key) -> None:
        if key.name in ARROWS:
            x, y = (at + step for at, step in zip(self.cursor, ARROWS[key.name], strict=True))
            if max(abs(x), abs(y)) < limits.DECK_SIDE:
                self.cursor = (x, y)
        elif key.text in _BRUSHES:
            self._paint_with(_BRUSHES[key.text])
        elif key.text == "b":
            self.anchor = None if self.anchor else self.cursor
        elif key.text == "n":
            here = next((name for name, at in self.drawing.places.items() if at == self.cursor), "")
            self.host.show(Ask(self.host, "Name this place", self._name, here, "Empty unnames it."))
        elif key.text == "u" and len(self.history) > 1:
            self.history.pop()
        elif key.name == "enter":
            self.host.instead_of(self, self._finish)
        elif key.name == "escape" and self.anchor:
            self.anchor = None
        elif key.name in ("escape", "ctrl+c") and len(self.history) > 1:
            confirm(self.host, "Throw this drawing away?", self.host.back)
        elif key.name in ("escape", "ctrl+c"):
            self.host.back()

    def _block(self) -> list[Square]:
        (left, right), (top, bottom) = map(
            sorted, zip(self.cursor, self.anchor or self.cursor, strict=True)
        )
        return [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]

    def _paint_with(self, mark: str) -> None:
        marks, places = dict(self.drawing.marks), self.drawing.places
        # Placing a station moves it, unless the ship has more than one with that mark.
        if list(self.stations.values()).count(mark) == 1:
            marks |= {square: "." for square, old in marks.items() if old == mark}
        marks |= dict.fromkeys([self.cursor] if mark.isalnum() else self._block(), mark)
        marks = {square: each for square, each in marks.items() if each != OUTSIDE}
        self.history.append(Drawing(marks, places))
        self.anchor = None

    def _name(self, text: str) -> None:
        places = {name: at for name, at in self.drawing.places.items() if at != self.cursor}
        named = {slug(text): self.cursor} if text else {}
        self.history.append(self.drawing._replace(places=places | named))

    def _finish(self) -> None:
        # Blank rows at the top are dropped when a plan is read.
        left, top = self.drawing.corner[0], min((y for _, y in self.drawing.marks), default=0)
        places = {
            name: square_name((x - left, y - top)) for name, (x, y) in self.drawing.places.items()
        }
        plan = "\n".join(row.rstrip() for row in self.drawing.plan().split("\n")).strip("\n")
        self.keep(plan, places, (-left, -top))

    def problems(self) -> Iterator[str]:
        plan = deck_of(self.drawing.plan())
        free = {mark: list(squares) for mark, squares in plan.marks.items()}
        placed = {}
        for name, mark in self.stations.items():
            if squares := free.get(mark) or free.get(MOUNT):
                placed[name] = squares.pop(0)
            else:
                yield f"The {name} needs a {mark}."
        # The part of the deck with the most stations is the ship, and the rest is cut off.
        parts = (plan.reachable_from(square) for square in placed.values())
        main = max(parts, key=lambda part: sum(at in part for at in placed.values()), default=set())
        if cut_off := [name for name, square in placed.items() if square not in main]:
            yield f"The {listing(cut_off, 'and')} cannot be reached."
        standing = [*self.drawing.places.items(), *((n, at) for at, n in self.occupants.items())]
        if walled := [name for name, at in standing if self.drawing.marks.get(at, WALL) == WALL]:
            yield f"No floor is left under {listing(walled, 'and')}."
        ends = ((mark, len(squares)) for mark, squares in plan.marks.items() if mark.isdigit())
        yield from (f"Lift {mark} needs exactly two ends." for mark, count in ends if count != 2)

    def paint(self, width: int, height: int) -> list[Row]:
        left, top = map(min, self.drawing.corner, self.cursor)

        def seen(square: Square) -> Square:
            return square[0] - left, square[1] - top

        marks = self.drawing.marks
        fixtures = {seen(at): Token("◦", name, "dim") for name, at in self.drawing.places.items()}
        fixtures |= {seen(at): Token(n[:2], n[:3], "party") for at, n in self.occupants.items()}
        fixtures |= {seen(at): Token(m, m, "accent") for at, m in marks.items() if m.isalpha()}
        lit = frozenset(map(seen, self._block()))
        view = DeckMap(self.title, self.drawing.plan(self.cursor), fixtures, {}, seen(self.cursor))
        painted = deck.paint(view, None, lit, (width - 2, height - 7), (0, 0))
        frame, _ = framed(
            [
                Band(
                    height - 7,
                    [Box("", f"Deck editor: {self.title}", "plain bold", width - 2, painted)],
                )
            ],
            1,
        )
        here = [name for name, at in self.drawing.places.items() if at == self.cursor]
        where = " ".join([square_name(seen(self.cursor)), *here])
        legend = "  ".join(f"{mark} {name}" for name, mark in self.stations.items())
        trouble = " ".join(self.problems())
        verdict = (trouble, "warning") if trouble else ("Every station can be reached.", "good")
        note = self.notice or verdict
        notes = [*wrap((note,), width - 2), ()][:2]
        return [
            fit(((f" {where}", "accent"), (f"  {legend}", "dim")), width, "bar"),
            *frame,
            *(fit(((" ", ""), *row), width) for row in notes),
            bars.footer((*_HINTS, ("A-Z", "station")), (), width),
            bars.footer(_MORE_HINTS, (("enter", "keep"), ("esc", "cancel")), width),
        ]
