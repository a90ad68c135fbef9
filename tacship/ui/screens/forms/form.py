"""A table as a form: its fields, a line that finds any key, and a preview of the sheet."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import Button, Label

from tacship.ui.board.rows import Row
from tacship.ui.errors import errors_shown
from tacship.ui.screens.base import AppScreen
from tacship.ui.screens.dialogs import choose
from tacship.ui.screens.forms import note
from tacship.ui.screens.forms.fields import ButtonField, Field, TablesField, TextField, field_for
from tacship.ui.screens.forms.grid import FieldGrid
from tacship.ui.screens.forms.keys import key_index, spaced, usual_keys
from tacship.ui.screens.forms.place import Place, label_of
from tacship.ui.screens.forms.storing import store_changes
from tacship.ui.screens.forms.typed_values import as_text
from tacship.ui.search import Index
from tacship.ui.widgets.canvas import Canvas
from tacship.ui.widgets.item_list import Item, plain
from tacship.ui.widgets.key_hints import KeyHints
from tacship.ui.widgets.line_input import LineInput

#: From this width the preview is beside the fields, and from this height their rows are spaced.
_WIDE, _TALL = 120, 34
#: The rows of the border, the note, the search and the hints.
_AROUND_FIELDS = 7
#: Kept for the preview and its border, when it is under the fields.
_PREVIEW_ROWS = 4


class FormScreen(AppScreen[None]):
    """A value is stored on leaving its field. The focus starts in the search."""

    AUTO_FOCUS = "#find"
    # Screen would repaint all of itself at each move of the focus.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)
    BINDINGS = [
        Binding("tab", "step(1)", "next", key_display="tab ↑↓"),
        Binding("shift+tab,left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("down", "row(1)", show=False),
        Binding("up", "row(-1)", show=False),
        Binding("enter", "enter_opens", "open", priority=True),
        Binding("enter", "enter", "done", priority=True),
        Binding("ctrl+o", "open", "list", priority=True),
        Binding("ctrl+f", "find", "find a key", priority=True),
    ]

    def __init__(self, place: Place, buttons: Sequence[Item] = ()) -> None:
        """`buttons` are what else the form does. They come after its keys."""
        super().__init__()
        self.place = place
        self._fields = {key: self.field_for(key) for key in usual_keys(place)}
        self._fields |= {item.name: ButtonField(place, item) for item in buttons}
        self._grid = FieldGrid(list(self._fields.values()))
        self._search = LineInput(id="find")
        self._note, self._preview = Canvas(self._paint_note, id="note"), Canvas(self._paint_preview)
        self._scroller = Container(self._grid, id="fields")
        self._box = Vertical(self._scroller, self._note, id="form")
        #: The field that is being typed in. It is None in the search.
        self.field: Field | None = None
        #: Whether the search led to that field, so that Enter goes back to the search.
        self._was_found = False
        #: The keys that the search has found, and which of them Enter leads to.
        self._found: list[str] = []
        self._found_at = 0
        #: Whether Escape has just been refused, because of a bad value.
        self._is_leaving = False
        #: Whether a field's list or form is open over this one.
        self._was_opened = False
        self._previewing, self._title = place.preview, ""

    def compose(self) -> ComposeResult:
        self.on_resize()
        self._set_title()
        sheet = Container(self._preview, id="preview")
        sheet.border_title = "Preview"
        yield Container(self._box, sheet, classes="panes")
        yield Horizontal(Label(" Find a key › "), self._search, classes="prompt")
        yield KeyHints()

    def on_resize(self) -> None:
        width, height = self.app.size
        self.set_class(width >= _WIDE, "wide")
        self.set_class(width >= _WIDE and height >= _TALL, "roomy")
        room = height - _AROUND_FIELDS
        if width < _WIDE:
            room -= min(_PREVIEW_ROWS, room // 4)
        self._scroller.styles.max_height = max(room, 1)

    def on_screen_resume(self) -> None:
        """The screens over it change its values, or the text in a field."""
        if self._was_opened:
            self._was_opened = False
            self._store()
            self._reload()
            self._go_to(None if self._was_found else self.field)

    @property
    def unsaved(self) -> bool:
        return any(field.is_changed for field in self._fields.values())

    def field_for(self, key: str) -> Field:
        return field_for(self.place, key, self._open_form)

    def _open_form(self, place: Place) -> None:
        self.app.push_screen(FormScreen(place))

    def heading(self) -> object:
        table = self.place.value or {}
        return table.get("name") or table.get("kind") or label_of(self.place.key) or "The encounter"

    def _set_title(self) -> None:
        if (name := as_text(self.heading())) != self._title:
            self._title, self._box.border_title = name, plain(name)

    # Storing.

    def _store(self) -> None:
        if store_changes(self.place, self._grid.fields):
            self._reload()

    def _reload(self) -> None:
        """One change can bring others: a new maximum moves the HP that are left."""
        for field in self._grid.fields:
            if not field.is_changed:
                field.load()
        self._add_keys_now_needed()
        self._set_title()
        self._previewing = self.place.preview
        self._preview.repaint()

    def _add_keys_now_needed(self) -> None:
        """Choosing a class brings the numbers that it uses, ahead of the notes."""
        last = (each for each in self._grid.fields if isinstance(each, TextField | ButtonField))
        before = next(last, None)
        for key in self.place.subject.editing.more_keys(self.place.value or {}):
            if key not in self._fields and key in self.place.shape.keys:
                self._fields[key] = self.field_for(key)
                self._grid.add(self._fields[key], before)

    def action_back(self) -> None:
        self._store()
        refused = [field for field in self._grid.fields if field.problem]
        if not refused or self._is_leaving:
            self.dismiss()
            return
        self._go_to(self.field if self.field in refused else refused[0])
        self._is_leaving = True
        self._note.repaint()

    # Moving.

    def _go_to(self, field: Field | None) -> None:
        self.field, self._was_found, self._is_leaving = field, False, False
        self._search.set_text("")
        self._found = []
        # In this order the labels and the note are repainted in the same frame as the fields.
        self._show()
        self.set_focus(field.widget if field else self._search)

    def _field_of(self, widget: Widget | None) -> Field | None:
        return next((field for field in self._grid.fields if field.widget is widget), None)

    def on_descendant_focus(self) -> None:
        """Follow the mouse, which moves the focus by itself."""
        if self.focused and (field := self._field_of(self.focused)) is not self.field:
            with errors_shown(self.app):
                self._store()
                self._go_to(field)
            # The keys were listed as the focus moved, for the field that it was leaving.
            self.refresh_bindings()

    async def action_step(self, by: int) -> None:
        if self._found:
            self._go_to(await self._shown(self._found[self._found_at]))
            return
        self._store()
        ring = [None, *self._grid.fields]
        self._go_to(ring[(ring.index(self.field) + by) % len(ring)])

    async def action_row(self, by: int) -> None:
        if self._found:
            self._found_at = (self._found_at + by) % len(self._found)
            self._show()
        elif self.field is None:
            await self.action_step(by)
        else:
            self._store()
            self._go_to(self._grid.beside(self.field, by))

    async def action_enter(self) -> None:
        field = self.field
        if field is None:
            if self._found:
                await self._find(self._found[self._found_at])
            elif not self._search.value.strip():
                await self.action_step(1)
            return
        is_adding = isinstance(field, TablesField) and field.is_changed
        self._store()
        if field.problem or is_adding:
            self._show()
        elif self._was_found:
            self._go_to(None)
        else:
            ring = [*self._grid.fields, None]
            self._go_to(ring[ring.index(field) + 1])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        field = self.field
        opens = field is not None and field.is_opened_by_enter and not field.is_changed
        if action == "enter_opens":
            return opens
        if action == "enter":
            return not opens and not (isinstance(field, TextField) and field.text)
        if action == "open":
            return field is None or field.open is not None
        return action != "find" or field is not None

    # Opening a field's list or form.

    def action_enter_opens(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if self.field is None:
            self._list_keys()
        elif self.field.open:
            self._store()
            self._opening(self.field.open)

    def _opening(self, act: Callable[[], object]) -> None:
        act()
        self._was_opened = self.app.screen is not self
        if not self._was_opened:
            is_switched = self.field is not None and self.field.is_changed
            self._store()
            if is_switched and self._was_found:
                self._go_to(None)
            self._show()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        with errors_shown(self.app):
            self.action_open()

    def on_click(self, event: events.Click) -> None:
        if event.chain == 2 and self.field and self.field.widget is event.widget:
            self.action_open()

    # Finding a key.

    @cached_property
    def _index(self) -> Index[str]:
        return key_index(self.place, list(self._fields))

    def action_find(self) -> None:
        self._store()
        self._go_to(None)

    def _list_keys(self) -> None:
        table = self.place.value or {}
        items = [
            Item(
                label_of(key),
                as_text(table.get(key)),
                self.place.preview,
                partial(self.call_later, self._find, key),
                "In the form" if key in self._fields else "Less usual",
            )
            for key in sorted(self._index.find(""), key=lambda key: key in self._fields)
        ]
        choose(self.app, "Every key", items)

    async def _shown(self, key: str) -> Field:
        """Return a key's field, adding it to the form if it is not there yet."""
        if key not in self._fields:
            self._fields[key] = self.field_for(key)
            await self._grid.add(self._fields[key])
        return self._fields[key]

    async def _find(self, key: str) -> None:
        field = await self._shown(key)
        self._go_to(field)
        self._was_found = True
        self._opening(field.on_found)

    # Showing.

    def on_input_changed(self) -> None:
        if self.field is None:
            typed = spaced(self._search.value).strip()
            self._found, self._found_at = self._index.find(typed) if typed else [], 0
        self._on_typing()

    def on_text_area_changed(self) -> None:
        self._on_typing()

    def _on_typing(self) -> None:
        self._is_leaving = False
        self._show()

    def _show(self) -> None:
        found = self._fields.get(self._found[self._found_at]) if self._found else None
        self._grid.mark(self.field or found)
        self._note.repaint()
        painter = self.field.preview() if self.field else self.place.preview
        if painter != self._previewing:
            self._previewing = painter
            self._preview.repaint()
        if isinstance(self.field, TablesField | TextField):
            self.refresh_bindings()

    def _paint_preview(self, width: int, height: int) -> Sequence[Row]:
        return self._previewing(width, height)

    def _paint_note(self, width: int, height: int) -> list[Row]:
        key = ""
        if self.field:
            about = note.about_field(self.field)
            key = "" if isinstance(self.field, ButtonField) else self.field.place.key
        elif self._search.value.strip():
            about = note.about_search(self._found, self._found_at)
            key = self._found[self._found_at] if self._found else ""
        else:
            about = note.about_form(len(set(self.place.shape.keys) - self._fields.keys()))
        refused = [field for field in self._grid.fields if field.problem]
        if self._is_leaving:
            last = note.about_leaving(refused)
        elif others := [field for field in refused if field is not self.field]:
            last = note.about_refused(others)
        else:
            scope = self.place.subject.scope((*self.place.location, key)) if key else ""
            last = ((scope, "dim"),) if scope and not note.problem_of(self.field) else ()
        return note.paint(note.problem_of(self.field), about, last, (width, height))
