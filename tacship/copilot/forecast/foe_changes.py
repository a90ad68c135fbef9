"""The changes that can be tried on an encounter's foes: one more or fewer, stronger or weaker."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tacship.core.drafting import Strength
from tacship.core.errors import Location
from tacship.core.library import Document
from tacship.core.loading.documents import as_typed
from tacship.core.names import slug
from tacship.core.state.fight import PARTY, Fight
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.goal_drafts import EVENTS, goal_entries, lines_in
from tacship.files.encounter_editor.goal_lines import DO, WHEN, GoalLines

_ADD_AND_COUNT = re.compile(r"\s*(\S+)\s+(?:\d+\s+)?")


class Step(NamedTuple):
    """How far one entry is from what the GM wrote."""

    more: int = 0
    stronger: int = 0


#: A step for each of the foes' entries, in order.
Plan = tuple[Step, ...]


class _Foe(NamedTuple):
    #: Its own entry, or that of the event which adds it.
    entry: Location
    fields: Document
    #: Which of that event's commands adds it.
    line: int | None = None

    @property
    def copies(self) -> int:
        return int(self.fields.get("count", 1))


def size(plan: Plan) -> int:
    """How many single changes it comes to."""
    return sum(abs(step.more) + abs(step.stronger) for step in plan)


class FoeChanges:
    def __init__(self, editor: EncounterEditor, fight: Fight) -> None:
        self._fight, self._drafting = fight, editor.editing.drafting()
        preview = editor.preview
        entries = (each for each in preview.entries() if each[0] in self._drafting.foe_tables)
        foes = (_Foe(entry, preview.typed(entry)) for entry in entries)
        added = list(self._added_by_events(editor))
        # A reserve that only the GM can add is in no run.
        cued = {foe.fields["name"] for foe in added}
        own = [
            foe
            for foe in foes
            if foe.fields.get("side") != PARTY
            and (not foe.fields.get("reserve") or foe.fields.get("name") in cued)
        ]
        self._foes = own + added
        self._commands = {foe.entry: lines_in(preview.typed(foe.entry)[DO]) for foe in added}
        self.unchanged: Plan = (Step(),) * len(self._foes)

    def _added_by_events(self, editor: EncounterEditor) -> Iterator[_Foe]:
        lines = GoalLines(editor.rules, self._fight, editor.library)
        for entry in goal_entries(editor.preview):
            event = editor.preview.typed(entry)
            if entry[0] != EVENTS or not event.get(WHEN):
                continue
            for index, line in enumerate(lines_in(event.get(DO))):
                units = lines.newcomers(line)
                if units and units[0].side != PARTY and units[0].takes_turns:
                    yield _Foe(entry, {**as_typed(units[0].sheet), "count": len(units)}, index)

    def goes_as_far(self, plan: Plan, other: Plan) -> bool:
        """Say whether a plan makes every change of another that goes the same way."""
        return all(
            foe.copies + step.more == 0
            or (abs(step.more) >= abs(less.more) and abs(step.stronger) >= abs(less.stronger))
            for foe, step, less in zip(self._foes, plan, other, strict=True)
        )

    def next_to(self, plan: Plan, by: int) -> Iterator[Plan]:
        """Yield each plan that is one change harder, for a `by` of 1, or easier, for -1."""
        for at, (foe, step) in enumerate(zip(self._foes, plan, strict=True)):
            stronger = step._replace(stronger=step.stronger + by)
            if foe.copies + step.more and (not stronger.stronger or self._strength(foe, stronger)):
                yield (*plan[:at], stronger, *plan[at + 1 :])
        for at, (foe, step) in enumerate(zip(self._foes, plan, strict=True)):
            # How many of a reserve come is for its event to say.
            if foe.copies + step.more + by >= 0 and not foe.fields.get("reserve"):
                is_gone = foe.copies + step.more + by == 0
                more = Step(step.more + by, 0 if is_gone else step.stronger)
                yield (*plan[:at], more, *plan[at + 1 :])

    def _strength(self, foe: _Foe, step: Step) -> Strength | None:
        # A reserve's own entry says how strong it is.
        is_reserve = foe.line is not None and slug(foe.fields["name"]) in self._fight.reserves
        if not step.stronger or is_reserve:
            return None
        return self._drafting.strength(self._fight, foe.fields, step.stronger)

    def values(self, plan: Plan) -> dict[Location, Any]:
        """What to give `EncounterEditor.change`."""
        values: dict[Location, Any] = {}
        commands = {event: list(lines) for event, lines in self._commands.items()}
        # The last first, since a removal moves those after it.
        for foe, step in reversed(list(zip(self._foes, plan, strict=True))):
            if foe.line is not None:
                if step != Step():
                    commands[foe.entry][foe.line] = self._command(foe, foe.line, step)
                continue
            if foe.copies + step.more == 0:
                values[foe.entry] = None
                continue
            if step.more:
                values[*foe.entry, "count"] = foe.copies + step.more
            if strength := self._strength(foe, step):
                values |= {(*foe.entry, key): value for key, value in strength.keys.items()}
        changed: dict[Location, Any] = {}
        for event, lines in reversed(commands.items()):
            if not any(lines):
                changed[event] = None
            elif lines != self._commands[event]:
                changed[*event, DO] = list(filter(None, lines))
        return changed | values

    def _command(self, foe: _Foe, line: int, step: Step) -> str:
        """Return an event's `add` with a step made in it, or "" if it then adds no one."""
        copies = foe.copies + step.more
        if copies == 0:
            return ""
        command = _ADD_AND_COUNT.sub(rf"\1 {copies} ", self._commands[foe.entry][line], count=1)
        strength = self._strength(foe, step)
        for key, value in strength.keys.items() if strength else ():
            command = re.sub(rf"(?i) {key} \S+", "", command)
            if value is not None:
                command += f" {key} {value}"
        return command

    def in_words(self, plan: Plan) -> Iterator[str]:
        for foe, step in zip(self._foes, plan, strict=True):
            name, copies = foe.fields.get("name"), foe.copies + step.more
            where = "" if foe.line is None else f" in event {int(foe.entry[1]) + 1}"
            if copies == 0:
                yield f"Take out {'every ' if foe.copies > 1 else ''}{name}{where}"
            elif step.more:
                yield f"Have {copies} of {name}{where}, not {foe.copies}"
            if strength := self._strength(foe, step):
                yield f"Make {'each ' if copies > 1 else ''}{name}{where} {strength.words}"
