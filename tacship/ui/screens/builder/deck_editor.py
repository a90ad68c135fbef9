"""The deck editor: painting walls, doors, lifts and stations on a ship's deck plan."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.files.encounter_editor.deck_changes import DeckChange
from tacship.kits.decks.plan import DOOR, FLOOR, OUTSIDE, ROUGH, WALL, square_name
from tacship.kits.grid.geometry import Block, Square
from tacship.ui.errors import errors_shown
from tacship.ui.screens.base import AppScreen
from tacship.ui.screens.builder.deck_canvas import DeckCanvas, Sketch
from tacship.ui.screens.builder.drawing import Drawing, line_between
from tacship.ui.screens.dialogs import ask, confirm
from tacship.ui.themes import as_content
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
        self.work, self._canvas = work, DeckCanvas(self._sketch)
        self._banner, self._verdict = Static(classes="banner"), Static(id="verdict")
        self.stations, self.occupants = work.marks, work.occupants
        self.history = [Drawing(tuple(work.plan.split("\n")), work.places)]
        self.cursor: Square = (0, 0)
        #: The other corner, while a block is being marked out.
        self.corner: Square | None = None
        #: The terrain that was last painted, which dragging paints too.
        self._brush: str | None = None
        #: Where the last drag began, whether it marks a block, and how long the history was then.
        self._drag_start, self._drag_marks, self._steps_before_drag = self.cursor, False, 1

    @property
    def drawing(self) -> Drawing:
        return self.history[-1]

    @property
    def unsaved(self) -> bool:
        return len(self.history) > 1

    def compose(self) -> ComposeResult:
        yield self._banner
        yield self._canvas
        yield self._verdict
        yield KeyHints("keep", rows=2)

    def on_mount(self) -> None:
        self._show()

    def _sketch(self) -> Sketch:
        occupants = list(self.occupants.items())
        return Sketch(self.work.title, self.drawing, self.cursor, self._block(), occupants)

    def _show(self) -> None:
        """Bring every widget up to date with the drawing and the cursor."""
        self._canvas.repaint()
        shown = self.drawing.holding((0, 0)).holding(self.cursor)
        here = [name for name, at in shown.places.items() if at == self.cursor]
        # The cursor hides its own square.
        under = _TERRAIN.get(shown.mark_at(self.cursor))
        where = " ".join(filter(None, [square_name(shown.on_plan(self.cursor)), under, *here]))
        legend = "  ".join(f"{mark} {name}" for name, mark in self.stations.items())
        banner = ((f" {where}", "accent"), (f"  {legend}", "dim"))
        self._banner.update(as_content(banner), layout=False)
        missing = shown.missing(self.stations, self.history[0])
        trouble = " ".join([*missing, *shown.problems(self.stations, self.occupants)])
        verdict = (trouble, "warning") if trouble else ("Every station can be reached.", "good")
        drag = f"paints {_TERRAIN[self._brush]}" if self._brush else ""
        if self.corner or not drag:
            drag = "marks a block"
        self._verdict.update(as_content((verdict, (f"  Dragging {drag}.", "dim"))), layout=False)

    def on_deck_canvas_pressed(self, message: DeckCanvas.Pressed) -> None:
        with errors_shown(self.app):
            self.cursor = self._drag_start = message.square
            self._drag_marks = message.button != 1 or self.corner is not None
            self._steps_before_drag = len(self.history)
            self._show()

    def on_deck_canvas_dragged(self, message: DeckCanvas.Dragged) -> None:
        with errors_shown(self.app):
            if self._drag_marks or self._brush is None:
                self.corner = self._drag_start
            else:
                drawing = self.drawing
                for square in line_between(self.cursor, message.square):
                    drawing = drawing.painted(Block.at(square), self._brush)
                # The whole drag is one step to undo.
                self.history[self._steps_before_drag :] = [drawing.trimmed()]
            self.cursor = message.square
            self._show()

    def action_move(self, dx: int, dy: int) -> None:
        x, y = self.cursor[0] + dx, self.cursor[1] + dy
        if max(abs(x), abs(y)) < limits.MAP_SIDE:
            self.cursor = (x, y)
        self._canvas.follow_cursor()
        self._show()

    def action_block(self) -> None:
        self.corner = None if self.corner else self.cursor
        self._show()

    def action_name(self) -> None:
        here = next((name for name, at in self.drawing.places.items() if at == self.cursor), "")
        ask(self.app, "Name this place", self._name_place, here, "Empty unnames it.")

    def action_undo(self) -> None:
        if self.unsaved:
            self.history.pop()
        self._show()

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
        if mark in _TERRAIN:
            self._brush = mark
        self._show()

    def _name_place(self, text: str) -> None:
        places = {name: at for name, at in self.drawing.places.items() if at != self.cursor}
        named = {slug(text): self.cursor} if text else {}
        self.history.append(self.drawing._replace(places=places | named))
        self._show()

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
