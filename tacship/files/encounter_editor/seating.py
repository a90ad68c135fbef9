"""A new party's crew: who is meant by each name, and which station suits each."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from tacship.core.editing import Editing
from tacship.core.library import Document, Library
from tacship.core.names import slug

#: The first seats are always filled, since a ship has to be flown and fired.
_ESSENTIAL_SEATS = 2


class Member(NamedTuple):
    #: The keys to write in the party file.
    entry: Document
    #: Their keys in the library, if they are from there.
    sheet: Document

    @property
    def name(self) -> str:
        return str(self.entry.get("from") or self.entry["name"])


def library_crew(library: Library) -> dict[str, Document]:
    return {key: entry.fields for key, entry in library.entries.items() if entry.table == "crew"}


def crew_named(names: str, library: Library) -> list[Member]:
    """Read names with commas between them. A library PC is known by the first words of a name."""
    known, crew = library_crew(library), []
    for name in filter(None, map(str.strip, names.split(","))):
        keys = [key for key in known if f"{key}-".startswith(f"{slug(name)}-")]
        if slug(name) in known:
            keys = [slug(name)]
        if len(keys) == 1:
            crew.append(Member({"from": known[keys[0]]["name"]}, known[keys[0]]))
        else:
            crew.append(Member({"name": name}, {}))
    return crew


def seat_name(fields: Document) -> str:
    """The station or the role that an entry or a seat gives, or ""."""
    return str(fields.get("role") or fields.get("at") or "")


def number_in(sheet: Document, key: str) -> int | None:
    """Return a number that is a key of the sheet's own, or one of its skills."""
    number = sheet.get(key, sheet.get("skills", {}).get(key))
    return number if isinstance(number, int) else None


def seated(crew: Sequence[Member], editing: Editing[Any, Any]) -> Iterator[Member]:
    """Seat them where their numbers add up to the most, or else in the order given."""
    seats, sitting = editing.seats, crew[: len(editing.seats)]
    fits = [[editing.aptitude(each.sheet, seat_name(seat)) for seat in seats] for each in sitting]
    essential = set(range(min(len(sitting), _ESSENTIAL_SEATS)))
    ways = (way for way in permutations(range(len(seats)), len(sitting)) if essential <= set(way))
    best = max(ways, key=lambda way: sum(fit[at] for fit, at in zip(fits, way, strict=True)))
    for member, at in zip(sitting, best, strict=True):
        yield member._replace(entry={**member.entry, **seats[at]})
    yield from crew[len(sitting) :]
