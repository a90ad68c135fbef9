"""The table's panel, where the GM shows the code and admits and removes devices."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from tacship.core.errors import Refusal
from tacship.ui.board.rows import Row
from tacship.ui.screens.base import AppScreen
from tacship.ui.screens.dialogs import confirm
from tacship.ui.screens.table import panel
from tacship.ui.screens.table.players import Player, players_of
from tacship.ui.widgets.canvas import Canvas, require_room
from tacship.ui.widgets.key_hints import KeyHints
from tacship.web.table import Table

#: When no device has come in this long, the panel says what may be in the way.
_PATIENCE_SECONDS = 30


class TableScreen(AppScreen[None]):
    BINDINGS = [
        Binding("enter,ctrl+y", "admit", "admit", key_display="enter"),
        Binding("x", "remove", "remove"),
        Binding("down,j", "move(1)", "select", key_display="↑↓"),
        Binding("up,k", "move(-1)", show=False),
        Binding("r", "retry", "try again"),
        Binding("f", "free_port", "free port"),
        Binding("a", "next_address", show=False),
        Binding("N", "new_link", "new link"),
        Binding("C", "app.close_table", "close table"),
        Binding("P,q", "back", show=False),
    ]

    def __init__(self, table: Table, characters: Sequence[str]) -> None:
        super().__init__()
        self._table, self._characters = table, characters
        self._canvas = Canvas(self._paint)
        #: The key of the row that the GM has moved to. Until then the cursor is on the first.
        self._cursor: tuple[str, str | None] | None = None
        self._has_waited = False

    def compose(self) -> ComposeResult:
        yield self._canvas
        yield KeyHints()

    def on_mount(self) -> None:
        self.set_timer(_PATIENCE_SECONDS, self._lose_patience)

    def on_from_table(self) -> None:
        self._show()

    def _lose_patience(self) -> None:
        self._has_waited = True
        self._show()

    def _show(self) -> None:
        self._canvas.repaint()
        self.refresh_bindings()

    @property
    def _players(self) -> list[Player]:
        return players_of(self._table, self._characters)

    @property
    def _selected(self) -> Player | None:
        listed = [each for each in self._players if each.device]
        return next((each for each in listed if each.key == self._cursor), next(iter(listed), None))

    def _paint(self, width: int, height: int) -> list[Row]:
        require_room(*self.app.size)
        has_waited = self._has_waited and not self._table.presence.devices
        size = (width, height)
        return panel.paint(self._table, self._players, self._selected, size, has_waited=has_waited)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        stopped = self._table.stopped
        match action:
            case "admit":
                return bool(self._table.asking)
            case "remove" | "move":
                return not stopped and self._selected is not None
            case "retry":
                return stopped is not None
            case "free_port":
                return stopped is not None and stopped.is_port_busy
            case "new_link":
                return not stopped
        return True

    def action_move(self, step: int) -> None:
        keys = [each.key for each in self._players if each.device]
        if self._selected:
            self._cursor = keys[(keys.index(self._selected.key) + step) % len(keys)]
        self._show()

    def action_admit(self) -> None:
        """Admit the selected request, or else the first."""
        request = self._selected.request if self._selected else None
        self._table.admit(request or self._table.asking[0])
        self._cursor = None
        self._show()

    def action_remove(self) -> None:
        player = self._selected
        if player and player.request:
            self._table.turn_away(player.request)
        elif player and player.device:
            self._table.remove(player.device)
        self._show()

    def action_retry(self) -> None:
        self._table.restart()
        self._show()

    def action_free_port(self) -> None:
        self._table.use_free_port()
        self._show()

    def action_next_address(self) -> None:
        if len(self._table.addresses) < 2:
            raise Refusal("There is no other address to try")
        self._table.use_next_address()
        self._show()

    def action_new_link(self) -> None:
        def make() -> None:
            self._table.make_new_link()
            self._show()

        why = "The old link stops working, and everyone must scan and be admitted again."
        confirm(self.app, "Make a new link?", make, why)
