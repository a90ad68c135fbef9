"""Editing any table of an encounter, key by key. Its schema says what each key takes."""

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, NamedTuple, Protocol

from textual.app import App
from textual.binding import Binding

from tacship.core.commands.play import AnyPlay
from tacship.core.errors import Location, Refusal
from tacship.core.loading.json_schema import Shape
from tacship.core.models import printable
from tacship.core.names import listing, slug
from tacship.core.ruleset import AnyRuleSet, Editing
from tacship.core.state.fight import Fight
from tacship.files.encounter_editor.known_words import meanings, unknown_words, with_word, words_in
from tacship.files.encounter_editor.previews import split_at_entry
from tacship.ui.board.rows import Row
from tacship.ui.screens.dialogs import ask, choose
from tacship.ui.screens.picker import Picker
from tacship.ui.widgets.canvas import Painter
from tacship.ui.widgets.item_list import Item, Page, paragraphs

_PAIR = re.compile(r"(.*\S)\s+(\S+)")
_UNKNOWN_WORD = "The rules do not know this word, and will do nothing by it."
#: By key, or else by kind of value.
_HINTS = {
    "attack": "Its modifier, such as 12.",
    "damage": "Such as 2d6+4 fire, or 1d8 piercing plus 1d6 acid.",
    "area": "Such as burst 1, cone 2, line 3 or emanation 0.",
    "cost": "A number of actions, or reaction, free or passive.",
    "limit": "Such as 1/round or 3/day.",
    "increment": "The range increment, in zones or on a deck in feet.",
    "public_title": "The title that the players see. Empty shows them their ship's name.",
    "integer": "A whole number. Empty leaves it unknown.",
    "array": "Words with commas between them.",
    "object": "Pairs with commas between them, as in: piloting 13, computers 10",
}


class Subject(Protocol):
    """What is being edited: an encounter's files, or a sheet in a fight."""

    editing: Editing[Fight, AnyPlay]
    rules: AnyRuleSet

    def get(self, location: Location) -> Any:
        """The value there, or None."""

    def put(self, location: Location, value: object) -> None:
        """Set or, with None, remove a value. Raises Refusal if that would be a mistake."""

    def scope(self, location: Location) -> str:
        """Return a note on what else a change there would affect, or an empty string."""

    def supposing(self, location: Location, value: object) -> AbstractContextManager[object]:
        """Set a value for the length of a `with` block, if the subject can undo it."""


class Place(NamedTuple):
    """One value of the subject that is being edited, with its schema."""

    subject: Subject
    location: Location
    shape: Shape
    #: Shows what the whole entry comes to.
    preview: Painter
    #: Keys that have an editor of their own.
    editors: Mapping[str, Callable[[], None]] = {}

    @property
    def value(self) -> Any:
        return self.subject.get(self.location)

    @property
    def path(self) -> list[str]:
        return [step for step in self.location if isinstance(step, str)]

    def put(self, value: object) -> None:
        self.subject.put(self.location, value)

    def below(self, step: str | int) -> "Place":
        shape = self.shape.item if isinstance(step, int) else self.shape.below(step)
        return Place(self.subject, (*self.location, step), shape, self.preview)

    def about(self, word: str, value: object) -> Page:
        """Return a page with the help on `word`, over a preview of the entry with `value` set."""

        def page(width: int, height: int) -> list[Row]:
            topics = (topic for topic in self.subject.rules.glossary() if slug(topic.name) == word)
            told = paragraphs(width, *((topic.text, "accent") for topic in topics))
            try:
                with self.subject.supposing(self.location, value):
                    return [*told, *self.preview(width, height - len(told))]
            except Refusal as refusal:
                return [*told, *paragraphs(width, (str(refusal), "warning"))]

        return page

    def words(self) -> list[str]:
        choices = self.subject.editing.choices
        named = choices.get(".".join(self.path[-2:])) or choices.get(self.path[-1])
        table = self.subject.get(self.location[:-1])
        if named is not None:
            return list(named(table if isinstance(table, dict) else {}))
        return self.shape.words or self.shape.item.words

    def known_words(self) -> list[str]:
        """Return the words to suggest for a typed value, which may also take others."""
        known = self.subject.editing.known_words
        named = known.get(".".join(self.path[-2:])) or known.get(self.path[-1])
        if named is None:
            return self.words()
        sheet = self.subject.get(split_at_entry(self.location)[0])
        return list(dict.fromkeys(named(sheet if isinstance(sheet, dict) else {})))


def as_text(value: object) -> str:
    """Return a value as the text that a form shows and accepts."""
    if isinstance(value, dict):
        named = value.get("name") or value.get("kind") or value.get("from")
        return as_text(named or [f"{key} {as_text(each)}" for key, each in value.items()])
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else printable("drawn" if "\n" in str(value) else str(value))


def _read(text: str, shape: Shape) -> object:
    parts = [part.strip() for part in text.split(",") if part.strip()]
    if not parts:
        return None
    if shape.kind == "array":
        return [_read(part, shape.item) for part in parts]
    if shape.kind == "object":
        pairs = [_PAIR.fullmatch(part) for part in parts]
        if not all(pairs):
            raise Refusal(_HINTS["object"])
        return {pair[1]: _read(pair[2], shape.item) for pair in pairs if pair}
    return int(text) if shape.kind != "string" and re.fullmatch(r"[+-]?[0-9]+", text) else text


def edit(app: App[object], place: Place, then: Callable[[], object] = lambda: None) -> None:
    """Open the editor that suits this value. `then` is called after a plain value is set."""
    key, kind, value = place.path[-1], place.shape.kind, place.value

    def put(new: object) -> None:
        place.put(new)
        then()

    if kind == "boolean":
        put(not (place.shape.node.get("default") if value is None else value))
    elif kind == "form":
        app.push_screen(FormScreen(place))
    elif kind == "array" and place.shape.item.kind == "form":
        app.push_screen(ListScreen(place))
    elif kind == "array" and place.words():
        app.push_screen(ChecklistScreen(place))
    elif words := place.words():
        options = [Item(word, "", place.about(word, word), partial(put, word)) for word in words]
        choose(app, key.capitalize(), [*options, Item("(none)", pick=partial(put, None))])
    else:
        if isinstance(value, dict):
            value = [f"{name} {each}" for name, each in value.items()]
        hint = _HINTS.get(key) or _HINTS.get(kind, "")
        _ask(app, place, put, as_text(value), hint or listing(place.known_words(), most=20))


def _ask(
    app: App[object], place: Place, put: Callable[[object], None], typed: str, hint: str
) -> None:
    """Ask for a typed value, and then what is meant by each new word that the rules lack."""
    known = place.known_words()

    def resolve(value: object, kept: list[str]) -> None:
        unknown = [word for word in unknown_words(value, known) if slug(word) not in kept]
        if not known or not unknown:
            put(value)
            return
        word = unknown[0]
        options = [
            Item(each, pick=partial(resolve, with_word(value, word, each), kept))
            for each in meanings(word, known)
        ]
        about = ((_UNKNOWN_WORD, "warning"),)
        keep = partial(resolve, value, [*kept, slug(word)])
        options.append(Item(printable(word), "as your own", about, keep))
        choose(app, f"What is '{printable(word):.30}'?", options)

    def answer(text: str) -> None:
        resolve(_read(text, place.shape), [slug(word) for word in words_in(place.value)])

    ask(app, place.path[-1], answer, typed, hint)


class _ValueList(Picker[None]):
    """A list that is read again whenever it is used, since the screens over it change it."""

    def __init__(self, place: Place) -> None:
        self.place = place
        named = as_text(place.value) if place.shape.kind == "form" else ""
        super().__init__(named[:30] or " ".join(place.path).capitalize(), self.listed())

    def listed(self) -> list[Item]:
        raise NotImplementedError

    def on_screen_resume(self) -> None:
        self.relist(self.listed())

    def pick(self, item: Item) -> None:
        try:
            super().pick(item)
        finally:
            self.relist(self.listed())

    def item(self, name: str, note: str, act: Callable[[], object], *, key: str = "") -> Item:
        """`key` is given for an item that stands for one key of a table."""

        def page(width: int, height: int) -> list[Row]:
            location = (*self.place.location, key) if key else self.place.location
            scope = self.place.subject.scope(location)
            above = paragraphs(width, (note, "strong"), (scope, "dim"))
            return [*above, *self.place.preview(width, height - max(len(above), 2))]

        return Item(name, note, page, act)


class FormScreen(_ValueList):
    BINDINGS = [Binding("enter", "pick", "change it", priority=True)]

    def listed(self) -> list[Item]:
        place, table = self.place, self.place.value or {}
        known = place.shape.keys
        offered = place.subject.editing.keys.get(place.path[-1], known)
        keys = [key for key in dict.fromkeys((*offered, *table)) if key in known]
        items = [
            self.item(key, as_text(table.get(key)), partial(self._edit, key), key=key)
            for key in keys
        ]
        # Looking for "weapon" finds the stations that hold one.
        inside = place.subject.editing.keys
        items = [item._replace(words=" ".join(inside.get(item.name, ()))) for item in items]
        extras = (name for name in place.editors if name not in known)
        return items + [self.item(name, "", place.editors[name]) for name in extras]

    def _edit(self, key: str) -> None:
        if key in self.place.editors:
            self.place.editors[key]()
        else:
            edit(self.app, self.place.below(key))


class ListScreen(_ValueList):
    """Edits a list of tables, such as stations, Strikes, actions or outcomes."""

    BINDINGS = [
        Binding("enter", "pick", "change it", priority=True),
        Binding("delete,ctrl+x", "remove", "remove it", priority=True),
    ]

    def _entries(self) -> list[object]:
        value = self.place.value
        if value is None:
            return []
        return value if isinstance(value, list) else [value]

    def listed(self) -> list[Item]:
        items = [
            self.item(as_text(entry) or "(empty)", _details(entry), partial(self._open, index))
            for index, entry in enumerate(self._entries())
        ]
        most = self.place.subject.editing.slots.get(".".join(self.place.path))
        used = f"{len(items)} of {most}" if most else ""
        return [*items, self.item("(add one)", used, self._add)]

    def _expand_shorthand(self) -> None:
        """Turn shorthand, a lone table or a bare word, into the list of tables that it means."""
        entries = [{"kind": each} if isinstance(each, str) else each for each in self._entries()]
        if entries and entries != self.place.value:
            self.place.put(entries)

    def _open(self, index: int) -> None:
        self._expand_shorthand()
        self.app.push_screen(FormScreen(self.place.below(index)))

    def _add(self) -> None:
        count = len(self._entries())
        if count >= self.place.subject.editing.slots.get(".".join(self.place.path), count + 1):
            raise Refusal(f"All {count} slots are taken. Change one, or remove one with delete")
        self._expand_shorthand()
        entry = self.place.below(count)
        first = entry.shape.required or (["kind"] if "kind" in entry.shape.keys else [])
        self._ask_required(entry, first, {})

    def _ask_required(self, entry: Place, keys: list[str], fields: dict[str, object]) -> None:
        """Ask for what an entry cannot be without, then add it and open it."""
        if not keys:
            entry.put(fields)
            self.app.push_screen(FormScreen(entry))
            return
        field = entry.below(keys[0])

        def answer(value: object) -> None:
            self._ask_required(entry, keys[1:], fields | {keys[0]: value or ""})

        _ask(self.app, field, answer, "", listing(field.words() or field.known_words(), most=20))

    def action_remove(self) -> None:
        index = self.items.index(self.current) if self.current else len(self.items)
        if index < len(self._entries()):
            self._expand_shorthand()
            self.place.below(index).put(None)
            self.relist(self.listed())


def _details(entry: object) -> str:
    others = entry.items() if isinstance(entry, dict) else ()
    return as_text([value for key, value in others if key not in ("name", "kind", "summary")])


class ChecklistScreen(_ValueList):
    """Edits a list of known words, such as upgrades, by ticking them."""

    BINDINGS = [Binding("enter", "pick", "fit or remove", priority=True)]

    def _ticked(self) -> list[str]:
        value = self.place.value
        return [slug(str(word)) for word in (value if isinstance(value, list) else [value]) if word]

    def listed(self) -> list[Item]:
        ticked = self._ticked()
        words = dict.fromkeys((*self.place.words(), *ticked))
        items = []
        for word in words:
            note = "● fitted" if word in ticked else ""
            item = self.item(word, note, partial(self._toggle, word))
            page = self.place.about(word, [*dict.fromkeys([*ticked, word])])
            items.append(item._replace(page=page))
        return items

    def _toggle(self, word: str) -> None:
        ticked = self._ticked()
        words = [each for each in ticked if each != word] if word in ticked else [*ticked, word]
        self.place.put(words or None)
