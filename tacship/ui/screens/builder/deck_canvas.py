"""The widget that shows a deck as it is being drawn, and says which squares the mouse touches."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from textual import events
from textual.message import Message

from tacship.core import limits
from tacship.kits.decks.plan import deck_of
from tacship.kits.decks.views import PLACE, DeckMap, LitSquare, Token
from tacship.kits.grid.geometry import Block, Square
from tacship.ui.board.frame import Band, Box, Placed, framed
from tacship.ui.board.maps import deck
from tacship.ui.board.rows import Row
from tacship.ui.board.scrolling import Painted, Size
from tacship.ui.screens.builder.drawing import Drawing
from tacship.ui.widgets.canvas import ScrollingCanvas, require_room

#: However small the deck is, the mouse has the squares up to this one to draw on.
_LEAST_ROOM = (15, 6)


class Sketch(NamedTuple):
    """All that the canvas is painted from."""

    title: str
    drawing: Drawing
    cursor: Square
    block: Block
    occupants: Sequence[tuple[Square, str]]


class DeckCanvas(ScrollingCanvas):
    @dataclass
    class Pressed(Message):
        square: Square
        button: int

    @dataclass
    class Dragged(Message):
        square: Square

    def __init__(self, sketch: Callable[[], Sketch]) -> None:
        super().__init__(self._paint_deck)
        self._sketch = sketch
        self._placed: Placed | None = None
        #: The squares that were last shown, including any that were scrolled out of view.
        self._extent = Block.at((0, 0))
        #: The square that the mouse keeps at the top left. With None, the view follows the cursor.
        self._pinned: Square | None = None
        #: The square under the mouse, while its button is down.
        self._held: Square | None = None

    def follow_cursor(self) -> None:
        self._pinned = None

    def _paint_deck(self, width: int, height: int) -> list[Row]:
        self._placed = None
        require_room(*self.app.size)
        sketch = self._sketch()
        # The plan must not change its size, and so shift under the mouse, during a drag.
        if self._held is None:
            self._extent = _extent(sketch)
        painted = self._painted(sketch, (width - 2, height - 2))
        box = Box("", f"Deck editor: {sketch.title}", "plain bold", width - 2, painted)
        rows, (self._placed,) = framed([Band(height - 2, [box])], 0)
        return rows

    def _painted(self, sketch: Sketch, size: Size) -> Painted:
        extent, block = self._extent, sketch.block
        shown = sketch.drawing.holding((extent.left, extent.top))
        shown = shown.holding((extent.right, extent.bottom))
        seen, marks = shown.on_plan, deck_of(shown.plan).marks
        fixtures = [Token(seen(at), PLACE, name, "dim") for name, at in shown.places.items()]
        fixtures += [Token(seen(at), name[:2], name, "party") for at, name in sketch.occupants]
        fixtures += [Token(at, m, m, "accent") for m in marks if m.isalpha() for at in marks[m]]
        across, down = range(block.left, block.right + 1), range(block.top, block.bottom + 1)
        lit = [LitSquare(seen(at)) for at in product(across, down)]
        view = DeckMap(sketch.title, shown.plan, tuple(fixtures), (), seen(sketch.cursor))
        painted = deck.paint(view, None, lit, size, (0, 0))
        if self._pinned is None or not painted.more:
            return painted
        (left, top), (x, y) = self._top_left(painted), self._pinned
        return deck.paint(view, None, lit, size, (x - left, y - top))

    def _top_left(self, painted: Painted) -> Square:
        x, y = (ruler.read(ruler.start) or 0 for ruler in painted.rulers)
        return x + self._extent.left, y + self._extent.top

    def _square_at(self, event: events.MouseEvent) -> Square | None:
        seen = self._placed.square_at(event.x, event.y) if self._placed else None
        return (seen[0] + self._extent.left, seen[1] + self._extent.top) if seen else None

    def _pin(self, dx: int = 0, dy: int = 0) -> None:
        if self._placed:
            left, top = self._top_left(self._placed.box.painted)
            self._pinned = left + dx, top + dy

    def turn_wheel(self, event: events.MouseEvent, by: int) -> None:
        self._pin(*((by, 0) if event.shift else (0, by)))
        self.repaint()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._held = self._square_at(event)
        if self._held:
            self._pin()
            # The release is wanted even if it comes outside this widget.
            self.capture_mouse()
            self.post_message(self.Pressed(self._held, event.button))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._drag(event)

    def _drag(self, event: events.MouseEvent) -> None:
        square = self._square_at(event)
        if self._held and square and square != self._held:
            self._held = square
            self.post_message(self.Dragged(square))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._drag(event)
        self._held = None
        self.release_mouse()
        self.call_later(self.repaint)


def _extent(sketch: Sketch) -> Block:
    """Return the squares to show: the plan, the cursor, and room to add a row and a column."""
    (left, top), rows = sketch.drawing.corner, sketch.drawing.rows
    most = limits.MAP_SIDE - 1
    beyond = left + min(max(map(len, rows)), most), top + min(len(rows), most)
    corners = ((0, 0), (left, top), beyond, _LEAST_ROOM, sketch.cursor)
    return Block.holding([Block.at(each) for each in corners])
