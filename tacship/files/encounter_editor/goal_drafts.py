"""A clock, goal or event while it is being filled in. It joins the encounter as one undo step."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from tacship.core import limits
from tacship.core.errors import Location, Refusal
from tacship.core.library import Document
from tacship.core.names import slug
from tacship.core.state.goals import VICTORY
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.goal_lines import DO, WHEN, GoalLines
from tacship.files.encounter_editor.previews import DraftPreview, Edit

GOAL_TABLES = CLOCKS, GOALS, EVENTS = ("clocks", "goals", "events")
#: No key of a clock's: it stands for the result of the goal that is met when the clock is full.
WHEN_FULL = "when_full"
USUAL_SIZE = 4

Changes = dict[Location, Any]


def goal_entries(preview: DraftPreview) -> list[Location]:
    """Where each clock, goal and event is."""
    return [
        (table, at)
        for table in GOAL_TABLES
        if isinstance(listed := preview.document.get(table), list)
        for at, each in enumerate(listed)
        if isinstance(each, dict)
    ]


def new_entry(preview: DraftPreview, table: str) -> Location:
    return table, sum(entry[0] == table for entry in goal_entries(preview))


def lines_in(value: object) -> list[str]:
    """Return a `when` or a `do` as a list, though a file may give it as one text."""
    listed = value if isinstance(value, list) else [value]
    return [str(each) for each in listed if each]


def _as_written(lines: list[str]) -> str | list[str] | None:
    return lines[0] if len(lines) == 1 else lines or None


def _is_full_test(test: str, clock: object) -> bool:
    return slug(test) == slug(f"{clock} full")


def _goal_name(clock: Document) -> str:
    return f"{clock.get('name')} is full"[: limits.NAME]


def _goal_of_clock(preview: DraftPreview, clock: Location) -> Location | None:
    """Return the goal that waits for nothing but this clock to fill, if there is one."""
    name = preview.typed(clock).get("name")
    for entry in goal_entries(preview):
        tests = lines_in(preview.typed(entry).get(WHEN))
        if entry[0] == GOALS and name and len(tests) == 1 and _is_full_test(tests[0], name):
            return entry
    return None


def remove_clock(editor: EncounterEditor, entry: Location) -> None:
    """Take a clock out, with the goal that waits only for it."""
    goal = _goal_of_clock(editor.preview, entry)
    editor.change({goal: None, entry: None} if goal else {entry: None})


class GoalDraft:
    def __init__(self, editor: EncounterEditor, entry: Location) -> None:
        self.editor, self.entry, self.table = editor, entry, str(entry[0])
        self._before = dict(editor.preview.typed(entry))
        self._goal = _goal_of_clock(editor.preview, entry) if self.table == CLOCKS else None
        if self._goal:
            self._before[WHEN_FULL] = editor.get((*self._goal, "result")) or "victory"
        self.fields: dict[str, Any] = dict(self._before)

    @property
    def is_changed(self) -> bool:
        return self.fields != self._before

    def with_value(self, key: str, value: object) -> dict[str, Any]:
        """Return its keys with one set or removed. Raise Refusal if that would be a mistake."""
        if key in (WHEN, DO):
            value = _as_written(lines_in(value))
        fields = {k: v for k, v in {**self.fields, key: value}.items() if v is not None}
        self.trial(fields)
        return fields

    def trial(self, fields: Document) -> DraftPreview:
        """Preview the encounter with these keys, and stand-ins for those yet to be typed."""
        if self.table == EVENTS and not fields.get(DO):
            fields = {"say": "…", **fields}
        return self.editor.trial(self.editor.edits_for(self._changes(fields)))

    def finish(self) -> bool:
        """Make the change, and return whether there was any."""
        if not self.is_changed:
            return False
        if self.table == EVENTS and not (self.fields.get("say") or self.fields.get(DO)):
            raise Refusal("An event needs something to do or to say, so this was not kept")
        self.editor.change(self._changes(self.fields))
        return True

    def completed(self, fields: Document) -> dict[str, Any]:
        """Return these keys with the name, size and XP that they have if none is typed."""
        if self.table == CLOCKS:
            return {"name": self._unused("Clock"), "size": USUAL_SIZE, **fields}
        if self.table == GOALS:
            name = fields.get("name") or self._unused(self._name_from(fields))
            # A goal that is already written keeps the XP that it has, even if that is none.
            return {"name": name, **(fields if self._before else self._with_xp(fields))}
        return dict(fields)

    def _with_xp(self, goal: Document) -> Document:
        xp = self.missing_xp(goal)
        return {**goal, "xp": xp} if xp else goal

    def missing_xp(self, goal: Document) -> int:
        """Return the usual XP of a victory goal that gives no figure, and 0 for any other."""
        if "xp" in goal or goal.get("result", VICTORY).lower() != VICTORY:
            return 0
        return self.lines().usual_xp(lines_in(goal.get(WHEN)))

    def lines(self) -> GoalLines:
        """Raises Refusal if the encounter has a mistake that is in no goal or event."""
        preview = self.editor.preview
        if preview.fight is None:
            without = (Edit(False, (table,), None) for table in (GOALS, EVENTS))
            preview = self.editor.previews.of(preview.drafts.edited(*without))
        if preview.fight is None:
            raise Refusal(f"First mend this: {preview.mistakes[0]}")
        return GoalLines(self.editor.rules, preview.fight, self.editor.library)

    def _name_from(self, fields: Document) -> str:
        """Name a goal by its `when`, unless that would tell the players a secret."""
        lines, when = self.lines(), lines_in(fields.get(WHEN))
        words = lines.when_in_words(when)
        is_secret = lines.names_a_secret(words)
        if is_secret and (targets := lines.seen_target(when)):
            if any(unit.unidentified for unit in targets):
                return "Take out the target" if len(targets) == 1 else "Take out the targets"
            is_secret = False
        if not words or len(words) > limits.NAME - 4 or is_secret:
            return "Objective"
        return words[0].upper() + words[1:]

    @property
    def is_name_withheld(self) -> bool:
        """Whether it is a goal with no name typed, which cannot be called after its `when`."""
        if self.table != GOALS or self.fields.get("name"):
            return False
        lines = self.lines()
        words = lines.when_in_words(lines_in(self.fields.get(WHEN)))
        return lines.names_a_secret(words) and slug(self._name_from(self.fields)) != slug(words)

    def _unused(self, name: str) -> str:
        preview = self.editor.preview
        others = (each for each in goal_entries(preview) if each != self.entry)
        taken = {slug(str(preview.typed(e).get("name"))) for e in others if e[0] == self.table}
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        return next(each for each in names if slug(each) not in taken)

    def _changes(self, fields: Document) -> Changes:
        fields, before = self.completed(fields), self.editor.preview.typed(self.entry)
        result = fields.pop(WHEN_FULL, None)
        changes: Changes = {self.entry: fields}
        if before:
            # Key by key, to keep the file's comments.
            keys = (key for key in {**before, **fields} if fields.get(key) != before.get(key))
            changes = {(*self.entry, key): fields.get(key) for key in keys}
        if self.table == CLOCKS:
            changes |= dict(self._renamings(str(before.get("name", "")), str(fields["name"])))
            changes |= self._goal_changes(fields, result)
        return changes

    def _renamings(self, old: str, new: str) -> Iterator[tuple[Location, object]]:
        """Yield the changes that keep each `when` that waits for the clock waiting for it."""
        preview = self.editor.preview
        for entry in goal_entries(preview) if old and old != new else ():
            tests = lines_in(preview.typed(entry).get(WHEN))
            renamed = [f"{new} full" if _is_full_test(test, old) else test for test in tests]
            if renamed != tests:
                yield (*entry, WHEN), _as_written(renamed)

    def _goal_changes(self, clock: Document, result: str | None) -> Changes:
        """Keep the clock's goal in step with it, since the goal's name gives the clock's away."""
        name, hidden = _goal_name(clock), clock.get("hidden") or None
        if self._goal is None:
            goal = {"name": name, WHEN: f"{clock['name']} full", "result": result, "hidden": hidden}
            given = {key: value for key, value in goal.items() if value}
            return {new_entry(self.editor.preview, GOALS): self._with_xp(given)} if result else {}
        if result is None:
            return {self._goal: None}
        changes: Changes = {}
        if result != self._before[WHEN_FULL]:
            changes[*self._goal, "result"] = result
        if hidden != (self._before.get("hidden") or None):
            changes[*self._goal, "hidden"] = hidden
        if name != self.editor.get((*self._goal, "name")) == _goal_name(self._before):
            changes[*self._goal, "name"] = name
        return changes
