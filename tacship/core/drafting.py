"""What a rule set gives the builder for drafting a fight, and for changing its odds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from tacship.core.errors import Location
from tacship.core.library import Document, Library
from tacship.core.state.fight import F

T = TypeVar("T")

#: A draft has no more foes than this, which keeps its rounds quick.
_MOST_FOES = 4
#: From a large library, each draft considers only this many entries.
_MOST_CONSIDERED = 20
DEFEAT_THE_ENEMY = {"name": "Defeat the enemy", "when": "enemies out"}

Tables = dict[str, list[dict[str, Any]]]


class Draft(NamedTuple):
    #: They take the place of the encounter's foes, terrain, clocks, goals and events.
    tables: Tables
    #: Any other values that it needs.
    changes: dict[Location, Any] = {}


class Strength(NamedTuple):
    """A foe made one step stronger or weaker."""

    #: Finishes "Make Raider …".
    words: str
    #: None removes a key.
    keys: Document


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Drafting(Generic[F]):
    #: The threats on offer, the least first, and the one to start on.
    threats: tuple[str, ...]
    usual_threat: str
    #: How they are reckoned, for the GM.
    measure: str
    #: The tables whose entries fight against the party, and those that are terrain.
    foe_tables: tuple[str, ...]
    terrain_tables: tuple[str, ...] = ()
    #: Draws a fight at a threat, for this fight's party. It raises Refusal if it cannot.
    draw: Callable[[F, Library, str, Random], Draft]
    #: A foe so many steps stronger, or weaker if negative, or None if it cannot be.
    #: It is given the fight, and the foe's keys with those of its `from` filled in.
    strength: Callable[[F, Document, int], Strength | None]
    #: The usual XP of a victory goal, given the ids of the foes that it leaves at large.
    goal_xp: Callable[[F, Sequence[str]], int] = lambda _fight, _at_large: 0


def entries_under(library: Library, table: str) -> list[Document]:
    """The library's entries for a table, but for friends, and foes kept from an earlier fight."""
    listed = (entry.fields for entry in library.entries.values() if entry.table == table)
    return [each for each in listed if not each.get("survived") and each.get("side") != "party"]


def squads(foes: Sequence[T], dice: Random) -> Iterator[tuple[tuple[T, int], ...]]:
    """Yield each way to field some of one foe, or one foe and some of another, with the counts."""
    considered = dice.sample(foes, min(len(foes), _MOST_CONSIDERED))
    for foe in considered:
        yield from (((foe, count),) for count in range(1, _MOST_FOES + 1))
    for pair in combinations(considered, 2):
        yield (pair[0], 1), (pair[1], 1)
        for one, many in (pair, pair[::-1]):
            yield from (((one, 1), (many, count)) for count in range(2, _MOST_FOES))


def entry_from(fields: Document, count: int = 1, **keys: object) -> dict[str, Any]:
    """An encounter's entry for one of the library's. Keys that are None are left out."""
    entry = {"from": fields["name"], "count": count, **keys}
    if count == fields.get("count", 1):
        del entry["count"]
    return {key: value for key, value in entry.items() if value is not None}


def hold_out(clock: str, rounds: int, xp: int = 0) -> Tables:
    """A clock that fills by itself, and the victory that it brings."""
    goal = {"name": f"Hold out for the {clock.lower()}", "when": f"{clock} full"}
    return {
        "clocks": [{"name": clock, "size": rounds, "each_round": 1}],
        "goals": [{**goal, "xp": xp} if xp else goal],
    }


def nearest(options: Iterable[T], miss: Callable[[T], float], near_enough: float = 0) -> list[T]:
    """Those that miss by no more than `near_enough`, or failing that, those that miss by least."""
    missed = [(miss(each), each) for each in options]
    limit = max(min((by for by, _ in missed), default=0), near_enough)
    return [each for by, each in missed if by <= limit]
