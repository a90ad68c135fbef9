"""An encounter's `absent` and `positions`: which party members sit it out, and where they start."""

from collections.abc import Iterator
from typing import Any

from tacship.core.errors import Location, Mistake
from tacship.core.library import Document
from tacship.core.names import slug, suggest
from tacship.files.text import FileProblem
from tacship.files.toml.reading import TomlFile

PARTY_TABLES = ("ship", "ships", "crew")
#: The party file's lists. Its first ship is not among them, since no fight can do without it.
MEMBER_TABLES = ("ships", "crew")
#: The encounter's keys that are read here.
MEMBER_KEYS = ("absent", "positions")
#: What a [[positions]] entry may give, beside the member's name.
POSITION_KEYS = ("at", "aboard", "zone", "heading", "square")


def name_of(fields: object) -> str:
    """Return an entry's name, or the name of the library entry that it is `from`."""
    if not isinstance(fields, dict):
        return ""
    return str(fields.get("name") or fields.get("from") or "")


class Members:
    """A party as one encounter has it. Unknown names are allowed, since the party may change."""

    def __init__(self, encounter: TomlFile, party: Document | None) -> None:
        """`party` is what the encounter takes from its party file, if it has one."""
        self._encounter = encounter
        self._party = party or {}
        absent = encounter.tables.get("absent", [])
        self.absent: list[str] = absent if isinstance(absent, list) else [absent]
        self.positions: list[dict[str, Any]] = encounter.tables.get("positions", [])
        if mistakes := list(self._mistakes(shared=party is not None)):
            raise FileProblem(*encounter.problems(mistakes))
        self._absent = {slug(name) for name in self.absent}
        self._positions = {slug(each["name"]): at for at, each in enumerate(self.positions)}

    def _mistakes(self, *, shared: bool) -> Iterator[Mistake]:
        for key in MEMBER_KEYS:
            if self._encounter.tables.get(key) and not shared:
                yield Mistake((key,), f"{key}: this is for a shared party, and there is no 'party'")
        if not all(isinstance(name, str) for name in self.absent):
            yield Mistake(("absent",), 'absent: it should be names in quotes, as in ["Nima"]')
        if not isinstance(self.positions, list):
            yield Mistake(("positions",), "positions: write each under its own [[positions]]")
            return
        for index, fields in enumerate(self.positions):
            if not isinstance(fields, dict) or not isinstance(fields.get("name"), str):
                yield Mistake(("positions", index), "positions: each needs a name in quotes")
                continue
            for key in fields.keys() - {"name", *POSITION_KEYS}:
                hint = suggest(key, POSITION_KEYS, always=True)
                yield Mistake(("positions", index, key), f"a position has no '{key:.80}'{hint}")

    def listed(self, table: str) -> list[Any]:
        """One of the party file's lists, as it is typed there."""
        entries = self._party.get(table)
        return entries if isinstance(entries, list) else []

    def is_absent(self, fields: object) -> bool:
        return slug(name_of(fields)) in self._absent

    def position_of(self, fields: object) -> int | None:
        """Return the index of this member's entry in the encounter's [[positions]], if any."""
        return self._positions.get(slug(name_of(fields))) if isinstance(fields, dict) else None

    def entries(self, table: str, *, with_absent: bool = False) -> list[Any]:
        """One of the party file's lists, as this encounter has it."""
        return [
            self._placed(fields)
            for fields in self.listed(table)
            if with_absent or not self.is_absent(fields)
        ]

    def _placed(self, fields: Any) -> Any:
        index = self.position_of(fields)
        if index is None:
            return fields
        return fields | {k: v for k, v in self.positions[index].items() if k != "name"}

    def locate(self, table: str, index: int, inner: Location) -> tuple[bool, Location]:
        """Return whether a key of a merged entry is typed in the party file, and where it is."""
        listed = self.listed(table)
        present = [at for at, fields in enumerate(listed) if not self.is_absent(fields)]
        if index >= len(present):
            return False, (table, index - len(present), *inner)
        position = self.position_of(listed[present[index]])
        key = inner[0] if inner else None
        if position is not None and key in POSITION_KEYS and key in self.positions[position]:
            return False, ("positions", position, *inner)
        return True, (table, present[index], *inner)

    def notes(self) -> list[str]:
        """A line for each name that matches no one in the party, with its file and line."""
        names = [name_of(fields) for table in MEMBER_TABLES for fields in self.listed(table)]
        known = {slug(name) for name in names}
        given: list[tuple[Location, str]] = [(("absent",), name) for name in self.absent]
        given += [(("positions", at), each["name"]) for at, each in enumerate(self.positions)]
        unknown = []
        for at, name in given:
            if slug(name) not in known:
                note = f"{at[0]}: '{name:.80}' is not in the party, and is passed over"
                unknown.append(Mistake(at, note + suggest(name, names)))
        return self._encounter.problems(unknown) if unknown else []
