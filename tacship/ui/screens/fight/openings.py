"""The free actions before the first round, as one list to tick."""

from collections.abc import Callable

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import SelectionList, Static

from tacship.core.commands.options import ACTION_KEYS
from tacship.core.views.models import Openings
from tacship.ui.board.rows import Row, pad
from tacship.ui.screens.base import AppScreen
from tacship.ui.themes import as_content
from tacship.ui.widgets.key_hints import KeyHints


class OpeningsScreen(AppScreen[list[str] | None], ModalScreen[list[str] | None]):
    """Its result is the commands to play, or None for none."""

    BINDINGS = [
        Binding("enter", "play", "play those ticked", priority=True),
        Binding("space", "tick", "tick", key_display="1-9 space", priority=True),
        Binding("n", "begin", "begin without"),
        Binding("escape,ctrl+c", "back", "none", key_display="esc"),
    ]

    def __init__(self, openings: Openings, on_tick: Callable[[int], object] = bool) -> None:
        """`on_tick` is given the place of each that the GM ticks or unticks."""
        super().__init__(classes="dialog")
        self._openings, self._on_tick = openings.actions, on_tick
        self._list = SelectionList[int](compact=True)
        self._note = Static(markup=False)
        self._note.display = False

    def compose(self) -> ComposeResult:
        longest = max(cell_len(opening.who) for opening in self._openings)
        for index, (who, action, *_, lacks_target) in enumerate(self._openings):
            key = ACTION_KEYS[index : index + 1].ljust(1)
            row = (f"{key} ", "key"), (pad(who, longest), "party"), (f"  {action}", "strong")
            proviso = ", if a target is found" if lacks_target else ""
            self._list.add_option((as_content((*row, (proviso, "dim"))), index, True))
        with Vertical() as box:
            box.border_title = "Free actions, from what the crew were doing"
            yield self._list
            yield self._note
            yield KeyHints()

    def show_answer(self, index: int, *, is_taken: bool) -> None:
        if is_taken:
            self._list.select(index)
        else:
            self._list.deselect(index)

    def show_note(self, row: Row) -> None:
        self._note.display = bool(row)
        self._note.update(as_content(row))

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in ACTION_KEYS[: len(self._openings)]:
            self._list.highlighted = ACTION_KEYS.index(event.character)
            self.action_tick()

    def action_tick(self) -> None:
        self._list.toggle(self._list.highlighted or 0)
        self._on_tick(self._list.highlighted or 0)

    def action_play(self) -> None:
        self.dismiss([self._openings[index].line for index in sorted(self._list.selected)])

    def action_begin(self) -> None:
        self.dismiss(["next"])
