"""The deck editor: painting walls, doors, lifts and stations on a ship's deck plan."""

from itertools import product

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.files.encounter_editor.deck_changes import DeckChange
from tacship.kits.decks.plan import DOOR, FLOOR, OUTSIDE, ROUGH, WALL, deck_of, square_name
from tacship.kits.decks.views import DeckMap, LitSquare, Token
from tacship.kits.grid.geometry import Block, Square
from tacship.ui.board.frame import Band, Box, framed
from tacship.ui.board.maps import deck
from tacship.ui.board.panes import bars
from tacship.ui.board.rows import Row, fit, paragraph
from tacship.ui.keyboard import ARROWS, Key
from tacship.ui.screens.base import Host, Screen
from tacship.ui.screens.builder.drawing import Drawing
from tacship.ui.screens.dialogs import Ask, confirm

#: A lower-case key paints; a capital places a station; a digit places one end of a lift.
_BRUSHES = {"w": WALL, "f": FLOOR, "d": DOOR, "r": ROUGH, "e": OUTSIDE, " ": OUTSIDE}
_BRUSHES |= {mark: mark for mark in "#.+~0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"}
_TERRAIN = {WALL: "wall", FLOOR: "floor", DOOR: "door", ROUGH: "rough", OUTSIDE: "outside"}
_HINTS = (("w", "wall"), ("f", "floor"), ("d", "door"), ("r", "rough"), ("e", "erase"))
_MORE_HINTS = (("1-9", "lift"), ("b", "block"), ("n", "name"), ("u", "undo"))


class DeckEditor(Screen):
    def __init__(self, host: Host, work: DeckChange) -> None:
        self.host, self.work = host, work
        self.title, self.stations, self.occupants = work.title, work.marks, work.occupants
        self.history = [Drawing(tuple(work.plan.split("\n")), work.places)]
        self.cursor: Square = (0, 0)
        #: The other corner, while a block is being marked out.
        self.anchor: Square | None = None

    @property
    def drawing(self) -> Drawing:
        return self.history[-1]

    @property
    def unsaved(self) -> bool:
        return len(self.history) > 1

    def press(self, key: Key) -> None:
        if key.name in ARROWS:
            x, y = (at + step for at, step in zip(self.cursor, ARROWS[key.name], strict=True))
            if max(abs(x), abs(y)) < limits.MAP_SIDE:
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
        elif key.name == "enter" and self.unsaved:
            self._finish()
        elif key.name == "escape" and self.anchor:
            self.anchor = None
        elif key.name in ("escape", "ctrl+c") and self.unsaved:
            confirm(self.host, "Throw this drawing away?", self.host.back)
        elif key.name in ("enter", "escape", "ctrl+c"):
            self.host.back()

    def _block(self) -> Block:
        return Block.holding([Block.at(self.cursor), Block.at(self.anchor or self.cursor)])

    def _paint_with(self, mark: str) -> None:
        drawing = self.drawing
        # Placing a station moves it, unless the ship has more than one with that mark.
        if list(self.stations.values()).count(mark) == 1:
            drawing = drawing.without(mark)
        block = Block.at(self.cursor) if mark.isalnum() else self._block()
        self.history.append(drawing.painted(block, mark).trimmed())
        self.anchor = None

    def _name(self, text: str) -> None:
        places = {name: at for name, at in self.drawing.places.items() if at != self.cursor}
        named = {slug(text): self.cursor} if text else {}
        self.history.append(self.drawing._replace(places=places | named))

    def _finish(self) -> None:
        drawing = self.drawing.trimmed()
        places = {name: square_name(drawing.on_plan(at)) for name, at in drawing.places.items()}
        drawn = drawing.plan, places, drawing.on_plan((0, 0))

        def keep() -> None:
            self.work.keep(*drawn)
            self.host.back()

        missing = " ".join(drawing.missing(self.stations, self.history[0]))
        if not missing or not drawing.plan:
            keep()
            return
        try:
            self.work.check(*drawn)
        except Refusal:
            # The file's own refusal may name another station, which lost its spare mount.
            raise Refusal(missing) from None
        confirm(self.host, "Keep a deck that lacks stations?", keep)

    def paint(self, width: int, height: int) -> list[Row]:
        shown, block = self.drawing.holding((0, 0)).holding(self.cursor), self._block()
        seen = shown.on_plan
        fixtures = [Token(seen(at), "◦", name, "dim") for name, at in shown.places.items()]
        fixtures += [Token(seen(at), n[:2], n[:3], "party") for at, n in self.occupants.items()]
        marks = deck_of(shown.plan).marks
        fixtures += [Token(at, m, m, "accent") for m in marks if m.isalpha() for at in marks[m]]
        across, down = range(block.left, block.right + 1), range(block.top, block.bottom + 1)
        lit = [LitSquare(seen(at)) for at in product(across, down)]
        view = DeckMap(self.title, shown.plan, tuple(fixtures), (), seen(self.cursor))
        painted = deck.paint(view, None, lit, (width - 2, height - 7), (0, 0))
        box = Box("", f"Deck editor: {self.title}", "plain bold", width - 2, painted)
        frame, _ = framed([Band(height - 7, [box])], 1)
        here = [name for name, at in self.drawing.places.items() if at == self.cursor]
        # The cursor hides its own square.
        under = _TERRAIN.get(shown.mark_at(self.cursor))
        where = " ".join(filter(None, [square_name(seen(self.cursor)), under, *here]))
        legend = "  ".join(f"{mark} {name}" for name, mark in self.stations.items())
        missing = shown.missing(self.stations, self.history[0])
        trouble = " ".join([*missing, *shown.problems(self.stations, self.occupants)])
        verdict = (trouble, "warning") if trouble else ("Every station can be reached.", "good")
        notes = [*paragraph(self.notice or verdict, width), ()][:2]
        return [
            fit(((f" {where}", "accent"), (f"  {legend}", "dim")), width, "bar"),
            *frame,
            *(fit(row, width) for row in notes),
            bars.footer((*_HINTS, ("A-Z", "station")), (), width),
            bars.footer(_MORE_HINTS, (("enter", "keep"), ("esc", "cancel")), width),
        ]
