"""An encounter and its party file while they are being built. Nothing is written until `save`."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from tacship import rules
from tacship.core.documents import as_typed, value_at, with_value_at
from tacship.core.errors import Location, Refusal
from tacship.core.library import Document, Library
from tacship.core.memo import latest
from tacship.core.names import slug
from tacship.core.state import Combatant, Fight
from tacship.files.drafts import Draft, unused_path
from tacship.files.encounters import PARTY_TABLES, PLACING, EncounterFile
from tacship.files.folders import bundled_encounters, data_folder
from tacship.files.library import LiveLibrary, with_entries
from tacship.files.text import FileProblem

_WHERE = re.compile(r"^.*?:\d+: ")


class Bench(NamedTuple):
    """One state of the work, and what it comes to."""

    own: Draft
    party: Draft | None
    file: EncounterFile
    #: Both files as one, with each `from` filled in.
    document: Document
    #: None while there are mistakes.
    fight: Fight | None
    mistakes: tuple[str, ...]


def _as_one(own: Draft, party: Draft | None) -> EncounterFile:
    return EncounterFile(
        own.path, {each.path.resolve(): each.text for each in (own, party) if each}
    )


def _bench(own: Draft, party: Draft | None, library: Library) -> Bench:
    file = _as_one(own, party)
    try:
        fight = file.begin(0, library)
    except FileProblem as problem:
        mistakes = tuple(_WHERE.sub("", each) for each in problem.problems)
        return Bench(own, party, file, file.document(), None, mistakes)
    document = with_entries(file.document(), library)
    return Bench(own, party, file, document, fight, ())


def party_link(encounter: Path, party: Path) -> str:
    try:
        return Path(os.path.relpath(party.resolve(), encounter.parent.resolve())).as_posix()
    except ValueError:  # On Windows, another drive has no relative path.
        return party.resolve().as_posix()


class Workshop:
    def __init__(self, own: Draft, party: Draft | None) -> None:
        self.rules = _as_one(own, party).rules
        self._library = LiveLibrary(self.rules)
        # Undo keeps every text. Only the latest few are kept worked out, since those are large.
        self._history = [(own, party)]
        self._bench = lru_cache(16)(lambda own, party: _bench(own, party, self.library))
        self.blueprint = rules.blueprint(self.rules.name)

    @classmethod
    def new(cls, ruleset: str, title: str, party: Draft) -> Self:
        own = Draft(unused_path(data_folder("encounters"), title), "")
        for key, value in (("title", title), ("rules", ruleset)):
            own = own.put((key,), value)
        return cls(own.put(("party",), party_link(own.path, party.path)), party)

    @classmethod
    def open(cls, path: Path) -> Self:
        """A bundled encounter is edited as a copy among the user's own."""
        file, own = EncounterFile(path), Draft.read(path)
        if path.resolve().parent == bundled_encounters().resolve():
            own = Draft(unused_path(data_folder("encounters"), f"my-{path.stem}"), own.text)
        return cls(own, Draft.read(file.party.path) if file.party else None)

    @property
    def bench(self) -> Bench:
        return self._bench(*self._history[-1])

    @property
    def library(self) -> Library:
        return self._library.current()

    @property
    def unsaved(self) -> bool:
        return any(draft.text != draft.saved for draft in self.bench[:2] if draft)

    def entries(self) -> list[Location]:
        """Where each combatant's table is."""
        return _entries(self.bench.document)

    def combatant(self, entry: Location) -> Combatant | None:
        """The first one that an entry puts on the map. A reserve puts none."""
        fight = self.bench.fight
        if fight is None:
            return None
        if entry == ("ship",):
            return fight[fight.us]
        name = slug(str(value_at(self.bench.document, (*entry, "name"))))
        copies = [unit for unit in fight.combatants.values() if slug(unit.sheet.name) == name]
        for other in self.entries():
            fields = self.typed(other)
            if slug(str(fields.get("name"))) != name or fields.get("reserve"):
                continue
            if other == entry:
                return copies[0] if copies else None
            del copies[: int(fields.get("count", 1))]
        return None

    def typed(self, entry: Location) -> Document:
        """An entry's keys, with none filled in but those of its `from`."""
        return value_at(self.bench.document, entry) or {}

    def get(self, location: Location) -> Any:
        """A ship that lists no stations is shown with those that it is given."""
        entry, inner = _split(location)
        fields = value_at(self.bench.document, entry)
        wanted = inner[:1] in ((), ("stations",)) and "stations" not in (fields or {})
        unit = self.combatant(entry) if wanted and entry in self.entries() else None
        if unit is not None:
            offered = self.blueprint.keys.get("stations", ())
            given = as_typed(unit.sheet).get("stations", ())
            stations = [{key: each[key] for key in offered if key in each} for each in given]
            fields = {**(fields or {}), "stations": stations or None}
        return value_at(fields, inner)

    def put(self, location: Location, value: Any) -> None:
        """A damaged ship that gains a level keeps the damage, and gains the new Hull."""
        changes, ship = {location: value}, self.combatant(("ship",))
        if location == ("ship", "level") and ship and ship.hp and ship.sheet.hp_now is not None:
            whole = self.trial({("ship", "hp_now"): None, location: value}).fight
            most = (whole[whole.us].hp if whole else None) or 1
            lost = (ship.sheet.on_file("hp") or most) - ship.hp
            changes["ship", "hp_now"] = max(most - lost, 1)
        self.change(changes)

    def change(self, values: dict[Location, Any]) -> None:
        """Make several changes as one step, unless they would bring a new mistake."""
        self._history.append(self.trial(values)[:2])

    @contextmanager
    def supposing(self, location: Location, value: Any) -> Iterator[None]:
        """Make a change for a moment, to see what it would come to."""
        self.put(location, value)
        try:
            yield
        finally:
            self.undo()

    def trial(self, values: dict[Location, Any]) -> Bench:
        """What some changes would come to."""
        drafts = {False: self.bench.own, True: self.bench.party or self.bench.own}
        for location, value in values.items():
            shared, at, value = self._route(location, value)
            drafts[shared] = drafts[shared].put(at, value)
        try:
            bench = self._bench(drafts[False], self.bench.party and drafts[True])
        except FileProblem as problem:
            raise Refusal(_WHERE.sub("", problem.problems[0])) from None
        for mistake in bench.mistakes:
            if mistake not in self.bench.mistakes:
                raise Refusal(mistake)
        return bench

    def _route(self, location: Location, value: Any) -> tuple[bool, Location, Any]:
        """Say whether a change goes in the party file, where, and what is written there."""
        entry, inner = _split(location)
        file, table = self.bench.file, str(entry[0])
        theirs = file.party.tables.get(table) if file.party and table in PARTY_TABLES else None
        own = file.file.tables.get(table)
        at, shared = entry, file.party is not None and table in PARTY_TABLES
        if shared and isinstance(index := entry[-1], int):
            before = len(theirs or ())
            shared = index < before or not own
            at = entry if shared else (table, index - before)
        elif shared and inner:
            shared = inner[0] not in (*PLACING, *(own or ()))
        typed = value_at(file.party.tables if shared and file.party else file.file.tables, at)
        if len(inner) > 1 and value_at(typed, inner[:-1]) is None:
            # It came from the library or by default, so the whole key has to be written out.
            whole = with_value_at(self.get((*entry, inner[0])), inner[1:], value)
            return shared, (*at, inner[0]), whole
        return shared, (*at, *inner), value

    def undo(self) -> None:
        if len(self._history) == 1:
            raise Refusal("There is nothing to undo")
        self._history.pop()

    def part_from_file(self) -> None:
        """Go on under a new name in the same folder, where its party file is still found."""
        path = unused_path(self.bench.own.path.parent, self.bench.own.path.stem)
        self._history = [(Draft(path, own.text), party) for own, party in self._history]

    def save(self) -> Path:
        for draft in (self.bench.party, self.bench.own):
            if draft and draft.text != draft.saved:
                written = draft.write()
                self._history = [
                    (own.knowing(written), party and party.knowing(written))
                    for own, party in self._history
                ]
        return self.bench.own.path


@latest
def _entries(document: Document) -> list[Location]:
    found: list[Location] = []
    for table, value in document.items():
        if isinstance(value, list) and table != "decks":
            found += ((table, at) for at, each in enumerate(value) if isinstance(each, dict))
    return [("ship",), *sorted(found, key=lambda at: at[0] not in PARTY_TABLES)]


def _split(location: Location) -> tuple[Location, Location]:
    """A combatant's table, and the rest."""
    depth = 2 if len(location) > 1 and isinstance(location[1], int) else 1
    return location[:depth], location[depth:]
