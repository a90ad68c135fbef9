"""One value of whatever is being edited, and what its schema and the rules say about it."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

from tacship.core.commands.play import AnyPlay
from tacship.core.editing import Editing
from tacship.core.errors import Location, Refusal
from tacship.core.loading.json_schema import Shape
from tacship.core.names import slug
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import Fight
from tacship.files.encounter_editor.previews import split_at_entry
from tacship.ui.board.rows import Row
from tacship.ui.widgets.canvas import Painter
from tacship.ui.widgets.item_list import paragraphs

_CAPITALS = {"hp": "HP", "ac": "AC", "dc": "DC", "dcs": "DCs", "sp": "SP", "xp": "XP"}
_LONG_TEXT = ("notes", "summary", "deck")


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

    def library_names(self, table: str) -> list[str]:
        """Return the slugs that an entry of this table could be `from`."""


def label_of(key: str) -> str:
    """Return a key as a sheet prints it: class_dc is "Class DC"."""
    words = " ".join(_CAPITALS.get(word, word) for word in key.split("_"))
    return words[:1].upper() + words[1:]


class Place(NamedTuple):
    subject: Subject
    location: Location
    shape: Shape
    #: Shows what the whole entry comes to.
    preview: Painter
    #: Its keys that have an editor of their own.
    editors: Mapping[str, Callable[[], None]] = {}

    @property
    def value(self) -> Any:
        return self.subject.get(self.location)

    @property
    def path(self) -> list[str]:
        return [step for step in self.location if isinstance(step, str)]

    @property
    def key(self) -> str:
        """The key that holds it, or its list. The whole encounter has none."""
        return self.path[-1] if self.path else ""

    @property
    def holds_tables(self) -> bool:
        """Whether it is several tables, such as Strikes, in a list or each under a name."""
        return self.shape.item.kind == "form"

    @property
    def is_long_text(self) -> bool:
        return self.key in _LONG_TEXT

    def put(self, value: object) -> None:
        self.subject.put(self.location, value)

    def below(self, step: str | int) -> "Place":
        shape = self.shape.below(str(step)) if self.shape.kind == "form" else self.shape.item
        return Place(self.subject, (*self.location, step), shape, self.preview)

    def about(self, word: str, value: object) -> Painter:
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

    def choices(self) -> list[str]:
        """Return the words that it takes, if it takes no others."""
        if self.shape.kind == "boolean":
            return ["yes", "no"]
        choices = self.subject.editing.choices
        named = choices.get(".".join(self.path[-2:])) or choices.get(self.key)
        if named is not None:
            table = self.subject.get(self.location[:-1])
            return list(named(table if isinstance(table, dict) else {}))
        return self.shape.words or self.shape.item.words

    def known_words(self) -> list[str]:
        """Return the words to complete. It may take the GM's own as well."""
        if self.key == "from":
            return self.subject.library_names(self.path[-2])
        known = self.subject.editing.known_words
        named = known.get(".".join(self.path[-2:])) or known.get(self.key)
        if named is None or self.shape.kind in ("boolean", "integer"):
            return self.choices()
        sheet = self.subject.get(split_at_entry(self.location)[0])
        return list(dict.fromkeys(named(sheet if isinstance(sheet, dict) else {})))
