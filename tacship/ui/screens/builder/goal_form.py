"""The form for a clock, a goal or an event."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import App

from tacship.core.errors import Location, Refusal
from tacship.core.loading.documents import value_at
from tacship.core.loading.json_schema import Shape, shape_of
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.goal_drafts import (
    CLOCKS,
    EVENTS,
    GOALS,
    USUAL_SIZE,
    WHEN_FULL,
    GoalDraft,
    lines_in,
)
from tacship.files.encounter_editor.goal_lines import DO, SEPARATORS, WHEN
from tacship.ui.board.rows import Piece, Row, paragraph
from tacship.ui.errors import errors_shown
from tacship.ui.screens.builder.goal_pages import about
from tacship.ui.screens.forms import FormScreen, Place, as_text
from tacship.ui.screens.forms.fields import COLUMNS, Field, LineField
from tacship.ui.widgets.canvas import Painter
from tacship.ui.widgets.word_input import ParsedInput

#: Each form's keys, with those that matter most first.
_KEYS = {
    CLOCKS: ("name", "size", "each_round", WHEN_FULL, "start", "hidden"),
    GOALS: (WHEN, "name", "result", "xp", "hidden"),
    EVENTS: (WHEN, DO, "say"),
}
_HINTS = {
    WHEN: "Such as round 3. Join several with and.",
    DO: "Commands, with ; between them.",
    "say": "What you read aloud. The players' screen shows it too.",
    "size": "How many steps fill it.",
    "each_round": "How far it moves by itself as each round ends. 1 makes a countdown.",
    WHEN_FULL: "A victory or a defeat ends the fight. This makes a goal for it.",
    "start": "How many steps are filled at the start.",
    "xp": "The XP for meeting it, on top of any for the foes who are beaten.",
    "hidden": "y keeps it from the players.",
}


class _Subject:
    """A draft as a form's subject."""

    def __init__(self, draft: GoalDraft) -> None:
        self.draft, self.rules = draft, draft.editor.rules
        # A rule set's words for a key such as `size` are for its stat blocks.
        self.editing = replace(draft.editor.editing, keys={}, choices={}, known_words={})

    def get(self, location: Location) -> Any:
        return value_at(self.draft.fields, location[2:])

    def put(self, location: Location, value: object) -> None:
        self.draft.fields = self.draft.with_value(str(location[2]), value)

    @contextmanager
    def supposing(self, location: Location, value: object) -> Iterator[None]:
        before = self.draft.fields
        self.put(location, value)
        try:
            yield
        finally:
            self.draft.fields = before

    def scope(self, location: Location) -> str:
        return ""

    def library_names(self, table: str) -> list[str]:
        return []


class _ValueField(LineField):
    """Its preview follows each letter."""

    def __init__(self, place: Place, draft: GoalDraft) -> None:
        self.draft = draft
        super().__init__(place)
        if place.key == "say":
            self.columns = COLUMNS

    def load(self) -> None:
        super().load()
        # A goal is named after its `when`, so until then there is no name to promise.
        if self.place.key == "name" and (self.draft.table != GOALS or WHEN in self.draft.fields):
            self.widget.placeholder = as_text(self.draft.completed(self.draft.fields)["name"])
        if self.place.key == "xp" and WHEN in self.draft.fields:
            self.widget.placeholder = as_text(self.draft.completed(self.draft.fields).get("xp"))

    def hint(self) -> str:
        return _HINTS.get(self.place.key, "")

    def preview(self) -> Painter:
        return _typed_preview(self, self.draft)


class _LinesField(Field):
    """A `when` or a `do`."""

    widget: ParsedInput

    def __init__(self, place: Place, draft: GoalDraft) -> None:
        super().__init__(place)
        self.draft = draft
        self.widget = ParsedInput(lambda text: draft.lines().complete(place.key, text))
        self.load()

    @property
    def text(self) -> str:
        return self.widget.value.strip()

    def load(self) -> None:
        self._loaded = as_text(SEPARATORS[self.place.key].join(lines_in(self.place.value)))
        self.widget.set_text(self._loaded)

    def read(self) -> object:
        return self.draft.lines().read(self.place.key, self.text)

    def hint(self) -> str:
        return "" if self.text else _HINTS[self.place.key]

    def words(self) -> Sequence[str]:
        words = self.widget.fitting()
        # The word that has just been typed is no news.
        return () if words == self.text.split()[-1:] else words

    def preview(self) -> Painter:
        if self.place.key == WHEN and not self.text:
            usages = ", ".join(self.draft.lines().usages())
            return partial(_paint, ((f"It can wait for: {usages}", ""), (_BY_HAND, "dim")))
        return _typed_preview(self, self.draft)


_BY_HAND = "Leave it empty to say when yourself, in play."


def _typed_preview(field: Field, draft: GoalDraft) -> Painter:
    """Return a page of what the entry would be with this field's text, or of what is wrong."""
    if not field.is_changed:
        return field.place.preview

    def page(width: int, height: int) -> Sequence[Row]:
        try:
            with field.place.subject.supposing(field.place.location, field.read()):
                return field.place.preview(width, height)
        except Refusal as refusal:
            return _paint(((f"✕ {refusal}", "warning"),), width, height)

    return page


def _paint(paragraphs: Sequence[Piece], width: int, _: int) -> list[Row]:
    return [row for each in paragraphs for row in paragraph(each, width)]


def _shape(encounter: Shape, table: str) -> Shape:
    entry = encounter.below(table).item
    known = dict(entry.node["properties"])
    if table == CLOCKS:
        known["size"] = {**known["size"], "default": USUAL_SIZE}
        results = encounter.below(GOALS).item.below("result").words
        known[WHEN_FULL] = {"type": "string", "enum": results}
    keys = dict.fromkeys((*_KEYS[table], *known))
    return Shape(entry.root, {"properties": {key: known[key] for key in keys}})


class GoalForm(FormScreen):
    """It starts in its first field, and Enter on its last leaves it."""

    AUTO_FOCUS = ""

    def __init__(self, draft: GoalDraft, encounter: Shape) -> None:
        self.draft = draft
        shape = _shape(encounter, draft.table)
        super().__init__(Place(_Subject(draft), draft.entry, shape, self._page))

    def field_for(self, key: str) -> Field:
        kind = _LinesField if key in SEPARATORS else _ValueField
        return kind(self.place.below(key), self.draft)

    def heading(self) -> object:
        return self.draft.fields.get("name") or self.draft.table.removesuffix("s").capitalize()

    def on_mount(self) -> None:
        self._go_to(self._grid.fields[0])

    @property
    def unsaved(self) -> bool:
        return super().unsaved or self.draft.is_changed

    async def action_enter(self) -> None:
        was_last = self.field is self._grid.fields[-1]
        await super().action_enter()
        if was_last and self.field is None:
            self.action_back()

    def _page(self, width: int, height: int) -> list[Row]:
        return _paint(about(self.draft), width, height)


def open_form(
    app: App[object], editor: EncounterEditor, entry: Location, select: Callable[[Location], None]
) -> None:
    """Fill in an entry, which may be just past the end of its list. Then `select` it."""
    draft = GoalDraft(editor, entry)
    # The form cannot complete or check a `when` without a fight to try it on.
    draft.lines()

    def closed(_: None) -> None:
        with errors_shown(app):
            if draft.finish():
                select(entry)

    app.push_screen(GoalForm(draft, shape_of(editor.editing.encounter)), closed)
