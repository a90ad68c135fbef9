"""Stat blocks of ships with decks, and placing their stations on the deck plan."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeVar

from pydantic import AfterValidator

from tacship.core import limits
from tacship.core.errors import Mistake, Refusal
from tacship.core.library import Library
from tacship.core.models import Count, Form, Keyword, Keywords, Name, Number, Text, plain_text
from tacship.core.names import slug, suggest
from tacship.core.state.fight import Table
from tacship.kits.decks.plan import DOOR, Deck, DoorState, deck_of, normalize_plan, read_square
from tacship.kits.grid.geometry import Square
from tacship.kits.shields import ShieldedStatBlock

#: A square on a deck that any station may take when its own letter is not there.
MOUNT = "X"
#: The keys of a stat block that list the doors which start in each state.
DOOR_KEYS: dict[DoorState, str] = {
    "open": "open_doors",
    "closed": "closed_doors",
    "locked": "locked_doors",
}


def _deck(typed: str) -> str:
    """Validate `deck`, which is either a plan or the name of one in the library."""
    number_duplicates = "\n" not in typed.strip() and not set(typed) & set("#.")
    return slug(plain_text(typed, limits.NAME)) if number_duplicates else normalize_plan(typed)


def _mark(typed: str) -> str:
    mark = typed.strip().upper()
    if not (len(mark) == 1 and "A" <= mark <= "Z"):
        raise ValueError("should be one letter")
    return mark


class BaseStation(Form, defer_build=True):
    """A station. Each rule set adds what its stations hold."""

    kind: Keyword = ""
    #: Tells two of a kind apart, or names a ship's own kind of station.
    name: Text = ""
    mark: Annotated[str, AfterValidator(_mark)] | None = None
    #: Found from its mark when the ship joins a fight.
    square: Square | None = None

    @classmethod
    def expand_shorthand(cls, typed: Any) -> Any:
        return {"kind": typed} if isinstance(typed, str) else typed

    @cached_property
    def id(self) -> str:
        return slug(self.name or self.kind)


class StationKind(Protocol):
    """A kind of station, with the letter that usually marks it on a deck plan."""

    @property
    def mark(self) -> str: ...


class DeckTable(Table, defer_build=True):
    strides: bool = True
    #: Whether the app works out flanking, cover and line of effect.
    grid: bool = True


class DeckPlan(Form):
    """A deck in the library."""

    name: Name
    notes: Text = ""
    deck: Annotated[str, AfterValidator(normalize_plan)]
    places: dict[Keyword, Keyword] = {}


class DeckStatBlock(ShieldedStatBlock, defer_build=True):
    """The stat block of a ship that may have a deck, or of someone who stands on one."""

    DERIVED: ClassVar = {"stations": {"__all__": {"square"}}}

    ac: Number | None = None
    speed: Count | None = None
    stations: tuple[BaseStation, ...] | None = None
    deck: Annotated[str, AfterValidator(_deck)] | None = None
    places: dict[Keyword, Keyword] = {}

    # How it joins the fight.
    init: Number | None = None
    aboard: Keyword | None = None
    at: Keyword | None = None
    broken: Keywords = ()
    open_doors: Keywords = ()
    closed_doors: Keywords = ()
    locked_doors: Keywords = ()

    @property
    def place_names(self) -> tuple[str, ...]:
        return (*(station.id for station in self.stations or ()), *self.places)

    def doors_at_first(self) -> Iterator[tuple[Square | None, DoorState, str]]:
        """Yield the square, the state and the typed name of each door that is listed."""
        for state, key in DOOR_KEYS.items():
            for name in getattr(self, key):
                yield read_square(self.places.get(name, name)), state, name

    def with_plan(self, plan: DeckPlan) -> Self:
        return self.but(deck=plan.deck, places=plan.places | self.places)

    def with_named_deck(self, library: Library) -> Self:
        """If `deck` is a name, replace it with that plan from the library."""
        if self.deck is None or set(self.deck) & set("#.\n"):
            return self
        try:
            return self.with_plan(DeckPlan.model_validate(library.fields(self.deck, "decks")))
        except Refusal as refusal:
            raise Mistake(("deck",), str(refusal)) from None

    def broken_at_first(self, other_names: Mapping[str, str] | None = None) -> tuple[str, ...]:
        """The ids of the stations that `broken` lists, by id or by one of their other names."""
        ids = [station.id for station in self.stations or ()]
        others = other_names or {}
        broken = tuple(key if key in ids else others.get(key, key) for key in self.broken)
        for key in broken:
            if key not in ids:
                hint = suggest(key, ids, always=True)
                raise Mistake(("broken",), f"broken: no station '{key}'{hint}")
        return broken


S = TypeVar("S", bound=BaseStation)


def number_duplicates(stations: tuple[S, ...], example: str) -> tuple[S, ...]:
    """Make the ids unique: the second gunnery becomes gunnery-2, and so on."""
    seen: Counter[str] = Counter()
    distinct = []
    for index, station in enumerate(stations):
        if not station.id:
            raise Mistake(("stations", index), f"a station needs a kind, such as {example}")
        seen[station.id] += 1
        number = seen[station.id]
        distinct.append(station if number == 1 else station.but(name=f"{station.id}-{number}"))
    return tuple(distinct)


def squares_for(marks: Iterable[str], plan: Deck) -> Iterator[Square | None]:
    """Yield a different square for each mark, or None when the plan has none left for it."""
    free = {mark: list(squares) for mark, squares in plan.marks.items()}
    for mark in marks:
        squares = free.get(mark) or free.get(MOUNT)
        yield squares.pop(0) if squares else None


def place_stations(
    stations: tuple[S, ...],
    sheet: DeckStatBlock,
    kinds: Mapping[str, StationKind],
    *,
    required: bool,
) -> tuple[S, ...]:
    """Give each station a square of the deck. If `required`, one without raises Mistake."""
    plan = deck_of(sheet.deck or "")
    marks = [s.mark or (kinds[s.kind].mark if s.kind in kinds else MOUNT) for s in stations]
    fitted = []
    for index, square in enumerate(squares_for(marks, plan)):
        station, mark = stations[index], marks[index]
        if not square and required:
            message = f"the deck has no free '{mark}' for the {station.id}: draw one on it"
            raise Mistake(("stations", index), message)
        fitted.append(station.but(mark=mark, square=square))
    for place, at in sheet.places.items():
        if read_square(at) not in plan.floor:
            raise Mistake(("places", place), f"{place}: '{at}' is not a floor square")
    for square, state, name in sheet.doors_at_first():
        if square is None or plan.floor.get(square) != DOOR:
            raise Mistake((DOOR_KEYS[state],), f"{DOOR_KEYS[state]}: there is no door at '{name}'")
    return tuple(fitted)
