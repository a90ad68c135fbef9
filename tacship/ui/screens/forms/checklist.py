"""A list of known words to tick, such as upgrades."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input, Label, SelectionList

from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.files.encounter_editor.known_words import words_in
from tacship.ui.errors import errors_shown
from tacship.ui.screens.base import AppScreen
from tacship.ui.screens.forms.place import Place, label_of
from tacship.ui.search import Index
from tacship.ui.widgets.item_list import PagePane, plain
from tacship.ui.widgets.key_hints import KeyHints
from tacship.ui.widgets.line_input import LineInput


class _Ticks(SelectionList[str], can_focus=False):
    """Its screen moves its cursor, so that the focus can stay in the search."""


class ChecklistScreen(AppScreen[None]):
    """Each tick is made at once, or refused with the reason."""

    BINDINGS = [
        Binding("down,tab", "move(1)", "move", key_display="↑↓"),
        Binding("up,shift+tab", "move(-1)", show=False),
        Binding("enter,space", "tick", "tick", key_display="enter space", priority=True),
    ]

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place
        words = dict.fromkeys((*place.known_words(), *self._ticked()))
        self._index = Index((word, word, "") for word in words)

    def compose(self) -> ComposeResult:
        self._list, self._page = _Ticks(), PagePane()
        self._list.border_title = plain(label_of(self.place.key))
        self._search = LineInput(leaves=lambda character: character == " " and not self._typed)
        yield Horizontal(self._list, self._page, classes="panes")
        yield Horizontal(Label(" Search › "), self._search, classes="prompt")
        yield KeyHints()

    def on_mount(self) -> None:
        self._relist()

    @property
    def _typed(self) -> str:
        return self._search.value

    @property
    def _current(self) -> str | None:
        at = self._list.highlighted
        return None if at is None else self._list.get_option_at_index(at).value

    def _ticked(self) -> list[str]:
        return [slug(word) for word in words_in(self.place.value)]

    def _relist(self, at: str | None = None) -> None:
        words, ticked = self._index.find(self._typed), self._ticked()
        self._list.clear_options()
        self._list.add_options([(plain(word), word, word in ticked) for word in words])
        if words:
            self._list.highlighted = words.index(at) if at is not None and at in words else 0
        self._show_page()

    def _show_page(self) -> None:
        word, ticked = self._current, self._ticked()
        if word is None:
            self._page.show("Nothing found", ())
        else:
            self._page.show(
                word, self.place.about(word, ticked if word in ticked else [*ticked, word])
            )

    def on_input_changed(self, event: Input.Changed) -> None:
        self._relist()

    def on_selection_list_selection_highlighted(self) -> None:
        self._show_page()

    def on_selection_list_selection_toggled(
        self, event: SelectionList.SelectionToggled[str]
    ) -> None:
        with errors_shown(self.app):
            self._toggle(event.selection.value)

    def action_move(self, step: int) -> None:
        if step > 0:
            self._list.action_cursor_down()
        else:
            self._list.action_cursor_up()

    def action_tick(self) -> None:
        if self._current is None:
            raise Refusal("Nothing in this list has that name")
        self._toggle(self._current)

    def _toggle(self, word: str) -> None:
        ticked = self._ticked()
        words = [each for each in ticked if each != word] if word in ticked else [*ticked, word]
        try:
            self.place.put(words or None)
        finally:
            self._search.set_text("")
            self._relist(word)
