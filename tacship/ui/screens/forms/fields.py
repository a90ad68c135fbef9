"""The fields of a form. Each ties one key to the widget that it is typed in."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.widget import Widget
from textual.widgets import Button

from tacship.core.errors import Refusal
from tacship.files.encounter_editor.known_words import fitting
from tacship.ui.screens.forms import ability_text, entries
from tacship.ui.screens.forms.checklist import ChecklistScreen
from tacship.ui.screens.forms.entry_list import ListScreen
from tacship.ui.screens.forms.long_text import LongText, text_at, trimmed
from tacship.ui.screens.forms.one_value import choose_word
from tacship.ui.screens.forms.place import Place, label_of
from tacship.ui.screens.forms.typed_values import as_line, as_text, hint_for, read
from tacship.ui.widgets.canvas import Painter
from tacship.ui.widgets.item_list import Item, plain
from tacship.ui.widgets.word_input import WordInput

#: The columns of a form. A field takes one of them, or more.
COLUMNS = 3
#: The longest word that fits in one column.
_SHORT = 12
_WIDER = {"name": 2, "damage": 2, "title": COLUMNS, "public_title": COLUMNS, "note": COLUMNS}


class Field:
    widget: Widget
    columns = COLUMNS
    #: Whether Enter opens it, if nothing has been typed.
    is_opened_by_enter = False
    #: Opens its list, its own form or its editor, if it has one.
    open: Callable[[], object] | None = None
    #: Why the text `refused` was not taken. Both are empty if nothing is wrong.
    problem = refused = ""

    def __init__(self, place: Place, label: str = "") -> None:
        self.place, self.label = place, label or label_of(place.key)
        self._loaded = ""

    @property
    def text(self) -> str:
        return ""

    @property
    def is_changed(self) -> bool:
        return self.text != self._loaded

    def load(self) -> None:
        """Show the value as it is now, in place of anything typed."""

    def read(self) -> object:
        """Return the key's value as typed. Raises Refusal if it makes no sense."""

    def store(self) -> None:
        self.place.put(self.read())

    def on_found(self) -> None:
        """Called when the search has led to it."""
        if self.open:
            self.open()

    def hint(self) -> str:
        return hint_for(self.place)

    def words(self) -> Sequence[str]:
        """Return the known words that fit what is being typed."""
        return ()

    def preview(self) -> Painter:
        return self.place.preview


class LineField(Field):
    """A number, a word, yes or no, or several of them."""

    widget: WordInput

    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self.widget = WordInput(selected=True)
        self._previews: dict[str, Painter] = {}
        self.load()
        kind = place.shape.kind
        if kind not in ("array", "object"):
            is_long = any(len(word) > _SHORT for word in self.widget.words)
            self.columns = _WIDER.get(place.key, 2 if is_long else 1)
        elif place.shape.item.kind == "integer" and kind == "array":
            self.columns = 1
        self.widget.set_class(kind in ("integer", "boolean"), "short", update=False)
        if kind == "boolean":
            self.open = self._switch
        elif kind == "array" and self.widget.words:
            self.open = lambda: self.widget.app.push_screen(ChecklistScreen(place))
        elif kind != "object" and self.widget.words:
            self.open = lambda: choose_word(self.widget.app, place, self.widget.set_text)

    @property
    def text(self) -> str:
        return self.widget.value.strip()

    def load(self) -> None:
        self._loaded = as_line(self.place.value)
        self._previews.clear()
        self.widget.set_text(self._loaded)
        self.widget.words = self.place.known_words()
        unset = False if self.place.shape.kind == "boolean" else None
        self.widget.placeholder = as_text(self.place.shape.node.get("default", unset))

    def read(self) -> object:
        return read(self.place, self.text)

    def _switch(self) -> None:
        is_on = (self.text or self.widget.placeholder).lower().startswith("y")
        self.widget.set_text(as_text(not is_on))

    def on_found(self) -> None:
        if self.place.shape.kind in ("boolean", "array") and self.place.choices():
            super().on_found()

    def words(self) -> Sequence[str]:
        return self.widget.fitting() if self.is_changed else self.widget.words

    def preview(self) -> Painter:
        """A word is previewed as soon as it is the only one that fits."""
        found = fitting(self.text, self.widget.words)
        if not self.is_changed or self.place.shape.kind != "string" or len(found) != 1:
            return self.place.preview
        return self._previews.setdefault(found[0], self.place.about(found[0], found[0]))


class DrawingField(LineField):
    """A deck: a name is typed, and a drawing has an editor of its own."""

    is_opened_by_enter = True

    def __init__(self, place: Place, editor: Callable[[], None]) -> None:
        super().__init__(place)
        self.open = editor

    def load(self) -> None:
        super().load()
        if "\n" in str(self.place.value):
            self._loaded, self.widget.placeholder = "", "drawn"
            self.widget.set_text("")

    def on_found(self) -> None:
        Field.on_found(self)


class TextField(Field):
    widget: LongText

    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self._loaded = text_at(place)
        self.widget = LongText(self._loaded)

    @property
    def text(self) -> str:
        return trimmed(self.widget.text)

    def load(self) -> None:
        self._loaded = text_at(self.place)
        if self.is_changed:
            self.widget.text = self._loaded

    def read(self) -> object:
        return self.text or None

    def hint(self) -> str:
        return f"{super().hint()} Enter starts a new line, and tab goes on.".strip()


class TablesField(Field):
    """Shows a table or a list of them, such as Strikes. A typed line adds to it."""

    widget: WordInput

    def __init__(self, place: Place, open_form: Callable[[Place], object]) -> None:
        super().__init__(place)
        self.widget = WordInput()
        self.widget.add_class("tables", update=False)
        if place.holds_tables:
            self._entry = place.below(len(entries.entries_of(place)))
            self.open = lambda: self.widget.app.push_screen(ListScreen(place, open_form))
        else:
            self._entry, self.open = place, partial(open_form, place)
        self.load()

    @property
    def text(self) -> str:
        return self.widget.value.strip()

    def load(self) -> None:
        place = self.place
        self.widget.set_text("")
        self.widget.words = entries.line_words(self._entry)
        self.is_opened_by_enter = bool(place.value) or place.shape.kind != "array"
        if place.shape.kind == "array":
            listed = entries.entries_of(place).values()
            self.widget.placeholder = ", ".join(map(entries.described, listed))
        else:
            self.widget.placeholder = as_text(place.value or place.shape.keys)

    def read(self) -> object:
        fields = entries.read_line(self._entry, self.text)
        return [fields] if self.place.holds_tables else fields

    def store(self) -> None:
        if self.place.shape.kind == "array":
            entries.add_line(self.place, self.text)
        elif self.place.holds_tables:
            raise Refusal("These are added in their own list, which ctrl+o opens")
        elif self.place.value is None:
            super().store()
        else:
            for key, value in entries.read_line(self.place, self.text).items():
                self.place.below(key).put(value)

    def hint(self) -> str:
        return "" if self.place.shape.kind == "object" else entries.line_hint(self._entry)

    def words(self) -> Sequence[str]:
        return self.widget.fitting()

    def preview(self) -> Painter:
        if self.place.shape.kind == "array" and self.text:
            new = self.place.below(len(entries.entries_of(self.place)))
            if typed := entries.ability_in(new, self.text):
                return ability_text.rule_page(typed)
        return self.place.preview


class AbilityTextField(Field):
    """Words that give an action its whole rule. The other fields then show what was read."""

    widget: WordInput

    def __init__(self, form: Place) -> None:
        super().__init__(form, "Text")
        self.widget = WordInput(selected=True)
        self.widget.placeholder = "the whole ability, in words"
        self.load()

    @property
    def text(self) -> str:
        return self.widget.value.strip()

    def load(self) -> None:
        self._loaded = as_text((self.place.value or {}).get("text"))
        self.widget.set_text(self._loaded)

    def store(self) -> None:
        if self._loaded:
            # Its file has the `text` key, which is read each time that the file is.
            self.place.subject.put((*self.place.location, "text"), self.text or None)
        elif typed := ability_text.read_text(self.place, self.text):
            self.place.put(typed.keys)

    def hint(self) -> str:
        return f"It replaces the rule. Such as: {ability_text.EXAMPLE}"

    def preview(self) -> Painter:
        typed = ability_text.read_text(self.place, self.text) if self.text else None
        return ability_text.rule_page(typed) if typed else self.place.preview


class ButtonField(Field):
    """Something that a form does, beside setting keys. The item's note is on the button."""

    is_opened_by_enter = True

    def __init__(self, form: Place, item: Item) -> None:
        super().__init__(form, item.name)
        self.widget, self.open = Button(plain(item.note), compact=True), item.pick


def field_for(form: Place, key: str, open_form: Callable[[Place], object]) -> Field:
    if key == "text" and ability_text.takes_text(form):
        return AbilityTextField(form)
    place = form.below(key)
    if key in form.editors:
        return DrawingField(place, form.editors[key])
    if place.holds_tables or place.shape.kind == "form":
        return TablesField(place, open_form)
    return TextField(place) if place.is_long_text else LineField(place)
