"""Finding and reading encounter files."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from tacship import rules
from tacship.core import limits
from tacship.core.errors import Location, Mistake, Mistakes
from tacship.core.library import Document, Library
from tacship.core.loading.documents import value_at
from tacship.core.models import printable
from tacship.core.names import slug, suggest
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import Fight
from tacship.files.encounters.party_members import MEMBER_KEYS, MEMBER_TABLES, PARTY_TABLES, Members
from tacship.files.encounters.party_overrides import damage_under, with_parts_of
from tacship.files.folders import (
    bundled_encounters,
    data_folder,
    files_in,
    path_as_text,
    path_from_text,
)
from tacship.files.library.loading import checked_rules, open_library, overlaid, with_entries
from tacship.files.links import BUNDLED
from tacship.files.text import FileProblem
from tacship.files.toml.reading import TomlFile

#: What an encounter takes from its party file.
_SHARED_TABLES = (*PARTY_TABLES, "table")
#: What a party file says of the campaign so far. No encounter takes these.
_RECORD_KEYS = ("xp", "fights")
PARTY_KEYS = {*_SHARED_TABLES, *_RECORD_KEYS, "rules", "title"}
#: Where the party's ship starts belongs to an encounter, even when the ship is shared.
PLACING = ("zone", "heading", "square")
#: The keys that give a combatant's damage as it joins a fight.
DAMAGE_KEYS = (
    *("hp_now", "sp_now", "resolve_now", "wrecked", "broken", "fires", "breaches"),
    *("wounded", "doomed", "drained", "fatigued", "damage_taken", "out"),
)
#: The keys that say how one copy joined one fight, and so are no part of a stat block.
JOINING = (
    *("from", "count", "reserve", "side", "init", "at", "aboard", "surprised"),
    *("survived", "scanned", "identified", "recalled"),
    *PLACING,
    *DAMAGE_KEYS,
)
#: Attempts at setting up, one for each stage: library entries, keys, names and places.
_PASSES = 4
#: Other keys are checked against these, so going on without one would report false mistakes.
_ESSENTIAL_KEYS = ("deck", "stations", "kind", "ship", "places", "strikes", "actions")


class Origin(NamedTuple):
    """Which encounter a fight came from, and what it said at the time."""

    source: str
    digest: str


def available_encounters() -> dict[str, list[Path]]:
    """The encounters on offer, by where they are."""
    return {
        "bundled": files_in(bundled_encounters(), ".toml"),
        "yours": files_in(data_folder("encounters"), ".toml"),
        "this folder": [p for p in files_in(Path.cwd(), ".toml") if p.name != "pyproject.toml"],
    }


def find(name: str) -> Path:
    """Return the file for a path, or for the name of one of the available encounters."""
    path = Path(name)
    try:
        if path.exists():
            return path
    except OSError as error:
        raise FileProblem(f"{name:.200}: {error.strerror}") from None
    named = {slug(each.stem): each for paths in available_encounters().values() for each in paths}
    key = slug(name.removesuffix(".toml"))
    if key not in named:
        raise FileProblem(f"{name}: no such file or bundled encounter{suggest(key, named)}")
    return named[key]


def is_file(path: Path) -> bool:
    """As Path.is_file, which would raise on a name that is too long."""
    return os.path.isfile(path)  # noqa: PTH113


def path_of(source: str) -> Path:
    """The file that an Origin's source stands for."""
    if source.startswith(BUNDLED):
        return bundled_encounters() / f"{source.removeprefix(BUNDLED)}.toml"
    return path_from_text(source)


def _default_title(path: Path) -> str:
    return " ".join(printable(path.stem).replace("-", " ").split()).title()


def title_and_note(path: Path) -> tuple[str, str] | None:
    """Return an encounter's title and a short note for a list, or None if it is no encounter."""
    try:
        tables = TomlFile(path).tables
    except FileProblem:
        return _default_title(path), "unreadable"
    if tables.keys().isdisjoint({"title", "party", "enemies", "hazards", "creatures", "goals"}):
        return None
    note, level = str(tables.get("rules", rules.NAMES[0])), value_at(tables, ("ship", "level"))
    if note == rules.NAMES[0] and level is not None:
        note = f"level {level}"
    return printable(str(tables.get("title", _default_title(path))).strip()), printable(note)


def _remove_mistaken_key(document: Document, location: Location) -> bool:
    """Remove a key in place, and return whether the rest can be checked without it."""
    table = value_at(document, location[:-1])
    key = location[-1] if location else None
    if not isinstance(table, dict) or key in _ESSENTIAL_KEYS:
        return False
    found = table.pop(key, None) is not None
    if key in ("name", "from"):
        table.setdefault("name", "Unnamed")
    return found or key == "name"


class EncounterFile:
    def __init__(self, path: Path, unsaved: Mapping[Path, str] = {}) -> None:
        """`unsaved` gives the text of files that are still being edited."""
        self._unsaved = unsaved
        self.file = self._read(path)
        self.rules: AnyRuleSet = rules.load(checked_rules(self.file))
        self.party = self._read_party()
        #: What it takes from the party file.
        self.shared = self._shared_tables()
        self.members = Members(self.file, self.shared if self.party else None)

    @property
    def origin(self) -> Origin:
        path = self.file.path.resolve()
        # A bundled encounter is the same one wherever the program is installed.
        bundled = path.parent == bundled_encounters().resolve()
        content = repr([self.file.tables, self.party and self.party.tables])
        digest = hashlib.blake2b(content.encode(), digest_size=16).hexdigest()
        return Origin(BUNDLED + path.stem if bundled else path_as_text(path), digest)

    def begin(self, seed: int, library: Library | None = None, *, rehearse: bool = True) -> Fight:
        """Set the fight up. Past a mistake it tries again without that key, to find them all.

        `rehearse` tries out each `when` and `do` too, which loads every command.
        """
        library = library or open_library(self.rules)
        document = self._with_party_damage(self.document(), library)
        mistakes: dict[tuple[Location, str], Mistake] = {}
        for _ in range(_PASSES):
            try:
                fight = self.rules.begin(with_entries(document, library), seed, library)
            except Mistakes as found:
                mistakes |= {(each.location, str(each)): each for each in found.mistakes}
                document = deepcopy(document)
                if all(_remove_mistaken_key(document, each.location) for each in found.mistakes):
                    continue
            # With a key taken out, a sound `when` might seem to name nothing.
            if (
                not mistakes
                and rehearse
                and (unworkable := self._mistakes_in_goals(fight, library))
            ):
                raise self._problem(unworkable)
            if not mistakes:
                return fight
            break
        raise self._problem(list(mistakes.values()))

    def _mistakes_in_goals(self, fight: Fight, library: Library) -> list[Mistake]:
        """Find each `when` and `do` that could never work."""
        if not (fight.goals or fight.events):
            return []
        from tacship.core.goals.validation import mistakes_in

        found = mistakes_in(self.rules.play, self.rules.verbs, fight, library)
        if found and self.party:
            # It is no mistake to name someone who is only absent today.
            with suppress(Mistakes):
                everyone = self._with_party_damage(self.document(with_absent=True), library)
                whole = self.rules.begin(with_entries(everyone, library), 0, library)
                return mistakes_in(self.rules.play, self.rules.verbs, whole, library)
        return found

    def _with_party_damage(self, document: Document, library: Library) -> Document:
        ship = self.shared.get("ship")
        overrides = self.file.tables.get("ship")
        if not (isinstance(ship, dict) and isinstance(overrides, dict)):
            return document
        if overrides.keys() <= set(PLACING) or ship.keys().isdisjoint(DAMAGE_KEYS):
            return document
        parts = with_parts_of(self.file.tables, self.rules, library)
        return overlaid(document, {"ship": damage_under(overrides, ship, self.rules, parts)})

    def _read(self, path: Path) -> TomlFile:
        file = TomlFile(path, self._unsaved.get(path.resolve()))
        if not file.tables:
            raise FileProblem(f"{path}:1: the file is empty")
        return file

    def _read_party(self) -> TomlFile | None:
        name = self.file.tables.get("party")
        if name is None:
            return None
        try:
            party = self._read(self._party_path(name))
        except FileProblem as problem:
            mistake = Mistake(("party",), f"party: {problem}")
            raise FileProblem(*self.file.problems([mistake])) from None
        if unknown := party.tables.keys() - PARTY_KEYS:
            mistakes = []
            for key in unknown:
                hint = suggest(key, _SHARED_TABLES, always=True)
                mistakes.append(Mistake((key,), f"a party file has no '{key:.80}'{hint}"))
            raise FileProblem(*party.problems(mistakes))
        if not party.tables.keys().isdisjoint(_RECORD_KEYS):
            from tacship.files.encounters.party_record import read_record

            read_record(party)
        return party

    def _shared_tables(self) -> Document:
        theirs = self.party.tables if self.party else {}
        shared = {key: theirs[key] for key in _SHARED_TABLES if key in theirs}
        if not self.rules.party_rules:
            return shared
        settings: Any = self.rules.state.model_fields["table"].annotation
        wanted = {"ship": ("name",), "table": settings.model_fields}
        shared.pop("ships", None)
        if isinstance(crew := shared.get("crew"), list):
            borrow = self.rules.borrow_member
            shared["crew"] = [borrow(each) if isinstance(each, dict) else each for each in crew]
        for table, keys in wanted.items():
            if isinstance(shared.get(table), dict):
                shared[table] = {key: each for key, each in shared[table].items() if key in keys}
        return shared

    def _party_path(self, name: object) -> Path:
        if not isinstance(name, str) or "\0" in name or len(name) > limits.LINE:
            raise FileProblem("it should be a file's name in quotes")
        # Path's own methods raise on a loop of links, or on a name that is too long.
        path = Path(os.path.realpath(self.file.path.parent / name.strip()))
        if path not in self._unsaved and not is_file(path):
            raise FileProblem(f"{path}: no such file")
        return path

    def document(self, *, with_absent: bool = False) -> Document:
        """Merge the two files: the encounter overrides the party's tables, and adds to lists."""
        own = {k: v for k, v in self.file.tables.items() if k not in ("party", *MEMBER_KEYS)}
        shared = dict(self.shared)
        for table in MEMBER_TABLES:
            if isinstance(shared.get(table), list):
                shared[table] = self.members.entries(table, with_absent=with_absent)
        document = overlaid({"title": _default_title(self.file.path), **shared}, own)
        for key, value in shared.items():
            if isinstance(value, list) and isinstance(own.get(key), list):
                document[key] = value + own[key]
        return document

    def _problem(self, mistakes: list[Mistake]) -> FileProblem:
        """Report each mistake in the file that it was made in."""
        party = self.party
        ours: list[Mistake] = []
        theirs: list[Mistake] = []
        for mistake in mistakes:
            table, step, *rest = (*mistake.location, "", "")[: max(len(mistake.location), 2)]
            shared = self.shared.get(str(table))
            own = self.file.tables.get(str(table))
            if isinstance(shared, list) and isinstance(step, int) and table in MEMBER_TABLES:
                in_party, location = self.members.locate(str(table), step, tuple(rest))
                (theirs if in_party else ours).append(Mistake(location, str(mistake)))
            elif shared is None or (isinstance(own, dict) and step in own):
                ours.append(mistake)
            else:
                theirs.append(mistake)
        return FileProblem(*self.file.problems(ours), *(party.problems(theirs) if party else ()))
