"""The changes that can be tried on an encounter's foes: one more or fewer, stronger or weaker."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tacship.core.drafting import Strength
from tacship.core.errors import Location
from tacship.core.library import Document
from tacship.core.state.fight import PARTY, Fight
from tacship.files.encounter_editor.editor import EncounterEditor


class Step(NamedTuple):
    """How far one entry is from what the GM wrote."""

    more: int = 0
    stronger: int = 0


#: A step for each of the foes' entries, in order.
Plan = tuple[Step, ...]


class _Foe(NamedTuple):
    entry: Location
    fields: Document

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
        # A reserve that only the GM can add is in no run.
        has_events = any(event.when and event.do for event in fight.events)
        self._foes = [
            foe
            for foe in foes
            if foe.fields.get("side") != PARTY and (has_events or not foe.fields.get("reserve"))
        ]
        self.unchanged: Plan = (Step(),) * len(self._foes)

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
        if not step.stronger:
            return None
        return self._drafting.strength(self._fight, foe.fields, step.stronger)

    def values(self, plan: Plan) -> dict[Location, Any]:
        """What to give `EncounterEditor.change`."""
        values: dict[Location, Any] = {}
        # The last first, since a removal moves those after it.
        for foe, step in reversed(list(zip(self._foes, plan, strict=True))):
            if foe.copies + step.more == 0:
                values[foe.entry] = None
                continue
            if step.more:
                values[*foe.entry, "count"] = foe.copies + step.more
            if strength := self._strength(foe, step):
                values |= {(*foe.entry, key): value for key, value in strength.keys.items()}
        return values

    def in_words(self, plan: Plan) -> Iterator[str]:
        for foe, step in zip(self._foes, plan, strict=True):
            name, copies = foe.fields.get("name"), foe.copies + step.more
            if copies == 0:
                yield f"Take out {name}"
            elif step.more:
                yield f"Have {copies} of {name}, not {foe.copies}"
            if strength := self._strength(foe, step):
                yield f"Make {'each ' if copies > 1 else ''}{name} {strength.words}"
