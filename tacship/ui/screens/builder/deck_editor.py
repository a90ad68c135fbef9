"""The deck editor: painting walls, doors, lifts and stations on a ship's deck plan."""

from itertools import product

from textual.app import ComposeResult
from textual.binding import Binding

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.files.encounter_editor.deck_changes import DeckChange
from tacship.kits.decks.plan import DOOR, FLOOR, OUTSIDE, ROUGH, WALL, deck_of, square_name
from tacship.kits.decks.views import DeckMap, LitSquare, Token
from tacship.kits.grid.geometry import Block, Square
from tacship.ui.board.frame import Band, Box, framed
from tacship.ui.board.maps import deck
from tacship.ui.board.rows import Row, fit, paragraph
from tacship.ui.screens.base import AppScreen
from tacship.ui.screens.builder.drawing import Drawing
from tacship.ui.screens.dialogs import ask, confirm
from tacship.ui.widgets.canvas import Canvas, require_room
from tacship.ui.widgets.key_hints import KeyHints

_TERRAIN = {WALL: "wall", FLOOR: "floor", DOOR: "door", ROUGH: "rough", OUTSIDE: "outside"}


class DeckEditor(AppScreen[None]):
    BINDINGS = [
        Binding("left", "move(-1, 0)", show=False),
        Binding("right", "move(1, 0)", show=False),
        Binding("up", "move(0, -1)", show=False),
        Binding("down", "move(0, 1)", show=False),
        Binding("w,number_sign", f"paint({WALL!r})", "wall"),
        Binding("f,full_stop", f"paint({FLOOR!r})", "floor"),
        Binding("d,plus", f"paint({DOOR!r})", "door"),
        Binding("r,tilde", f"paint({ROUGH!r})", "rough"),
        Binding("e,space", f"paint({OUTSIDE!r})", "erase"),
        Binding("A", "paint('A')", "station", key_display="A-Z"),
        Binding("1", "paint('1')", "lift", key_display="1-9"),
        *(
            Binding(mark, f"paint({mark!r})", show=False)
            for mark in "023456789BCDEFGHIJKLMNOPQRSTUVWXYZ"
        ),
        Binding("b", "block", "block"),
        Binding("n", "name", "name"),
        Binding("u", "undo", "undo"),
        Binding("enter", "keep", "keep"),
        Binding("escape,ctrl+c", "back", "cancel", key_display="esc"),
    ]

    def __init__(self, work: DeckChange) -> None:
        super().__init__()
        self.work, self._canvas = work, Canvas(self._paint)
        self._ship, self.stations, self.occupants = work.title, work.marks, work.occupants
        self.history = [Drawing(tuple(work.plan.split("\n")), work.places)]
        self.cursor: Square = (0, 0)
        #: The other corner, while a block is being marked out.
        self.corner: Square | None = None

    @property
    def drawing(self) -> Drawing:
        return self.history[-1]

    @property
    def unsaved(self) -> bool:
        return len(self.history) > 1

    def compose(self) -> ComposeResult:
        yield self._canvas
        yield KeyHints("keep", rows=2)

    def action_move(self, dx: int, dy: int) -> None:
        x, y = self.cursor[0] + dx, self.cursor[1] + dy
        if max(abs(x), abs(y)) < limits.MAP_SIDE:
            self.cursor = (x, y)
        self._canvas.repaint()

    def action_block(self) -> None:
        self.corner = None if self.corner else self.cursor
        self._canvas.repaint()

    def action_name(self) -> None:
        here = next((name for name, at in self.drawing.places.items() if at == self.cursor), "")
        ask(self.app, "Name this place", self._name_place, here, "Empty unnames it.")

    def action_undo(self) -> None:
        if self.unsaved:
            self.history.pop()
        self._canvas.repaint()

    def action_keep(self) -> None:
        if self.unsaved:
            self._finish()
        else:
            self.dismiss()

    def action_back(self) -> None:
        if self.corner:
            self.action_block()
        elif self.unsaved:
            confirm(self.app, "Throw this drawing away?", self.dismiss)
        else:
            self.dismiss()

    def _block(self) -> Block:
        return Block.holding([Block.at(self.cursor), Block.at(self.corner or self.cursor)])

    def action_paint(self, mark: str) -> None:
        drawing = self.drawing
        # Placing a station moves it, unless the ship has more than one with that mark.
        if list(self.stations.values()).count(mark) == 1:
            drawing = drawing.without(mark)
        block = Block.at(self.cursor) if mark.isalnum() else self._block()
        self.history.append(drawing.painted(block, mark).trimmed())
        self.corner = None
        self._canvas.repaint()

    def _name_place(self, text: str) -> None:
        places = {name: at for name, at in self.drawing.places.items() if at != self.cursor}
        named = {slug(text): self.cursor} if text else {}
        self.history.append(self.drawing._replace(places=places | named))
        self._canvas.repaint()

    def _finish(self) -> None:
        drawing = self.drawing.trimmed()
        places = {name: square_name(drawing.on_plan(at)) for name, at in drawing.places.items()}
        drawn = drawing.plan, places, drawing.on_plan((0, 0))

        def keep() -> None:
            self.work.keep(*drawn)
            self.dismiss()

        missing = " ".join(drawing.missing(self.stations, self.history[0]))
        if not missing or not drawing.plan:
            keep()
            return
        try:
            self.work.check(*drawn)
        except Refusal:
            # The file's own refusal may name another station, which lost its spare mount.
            raise Refusal(missing) from None
        confirm(self.app, "Keep a deck that lacks stations?", keep)

    def _paint(self, width: int, height: int) -> list[Row]:
        require_room(*self.app.size)
        shown, block = self.drawing.holding((0, 0)).holding(self.cursor), self._block()
        seen = shown.on_plan
        fixtures = [Token(seen(at), "◦", name, "dim") for name, at in shown.places.items()]
        fixtures += [Token(seen(at), n[:2], n, "party") for at, n in self.occupants.items()]
        marks = deck_of(shown.plan).marks
        fixtures += [Token(at, m, m, "accent") for m in marks if m.isalpha() for at in marks[m]]
        across, down = range(block.left, block.right + 1), range(block.top, block.bottom + 1)
        lit = [LitSquare(seen(at)) for at in product(across, down)]
        view = DeckMap(self._ship, shown.plan, tuple(fixtures), (), seen(self.cursor))
        painted = deck.paint(view, None, lit, (width - 2, height - 5), (0, 0))
        box = Box("", f"Deck editor: {self._ship}", "plain bold", width - 2, painted)
        frame, _ = framed([Band(height - 5, [box])], 1)
        here = [name for name, at in self.drawing.places.items() if at == self.cursor]
        # The cursor hides its own square.
        under = _TERRAIN.get(shown.mark_at(self.cursor))
        where = " ".join(filter(None, [square_name(seen(self.cursor)), under, *here]))
        legend = "  ".join(f"{mark} {name}" for name, mark in self.stations.items())
        missing = shown.missing(self.stations, self.history[0])
        trouble = " ".join([*missing, *shown.problems(self.stations, self.occupants)])
        verdict = (trouble, "warning") if trouble else ("Every station can be reached.", "good")
        notes = [*paragraph(verdict, width), ()][:2]
        return [
            fit(((f" {where}", "accent"), (f"  {legend}", "dim")), width, "bar"),
            *frame,
            *(fit(row, width) for row in notes),
        ]
