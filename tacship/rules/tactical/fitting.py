"""Completing a typed sheet: its stations, its deck and the standard actions that it names."""

from collections import Counter

from tacship.core.deck import Deck, Square, deck_of, read_square
from tacship.core.errors import Mistake, Refusal
from tacship.core.library import Library
from tacship.core.names import suggest
from tacship.rules.tactical.content import ENEMY_ACTIONS, STATIONS, stock_deck
from tacship.rules.tactical.forms.action import Action
from tacship.rules.tactical.forms.sheet import DeckPlan, Sheet, Station, station_word
from tacship.rules.tactical.state import Kind

#: A square on a deck that any station may take when its own letter is not there.
MOUNT = "X"
_ENEMY_STATIONS = ("generator", "gunnery", "pilot", "scanners")


def fit_out(sheet: Sheet, kind: Kind, library: Library) -> Sheet:
    """Mistakes are located from the sheet's own table."""
    if kind not in ("ship", "npc"):
        return sheet
    sheet = _with_deck(sheet, kind, library)
    stations = _named(_usual_stations(sheet, kind) if sheet.stations is None else sheet.stations)
    if sheet.deck:
        plan = deck_of(sheet.deck)
        stations = _placed(stations, plan, required=kind == "ship")
        for place, square in sheet.places.items():
            if read_square(square) not in plan.floor:
                raise Mistake(("places", place), f"{place}: '{square}' is not a floor square")
    if kind == "ship":
        return sheet.but(
            stations=stations, level=1 if sheet.frame and sheet.level is None else sheet.level
        )
    return sheet.but(
        stations=stations,
        fortify=_fortify(sheet),
        strikes=_supplied(sheet.strikes, stations, "strikes"),
        actions=_supplied(tuple(map(_on_standard, sheet.actions)), stations, "actions"),
    )


def _fortify(sheet: Sheet) -> int | None:
    """Half the shields, or 5 for small ones, as every published ship has it."""
    if sheet.fortify is not None or not sheet.sp:
        return sheet.fortify
    return max(sheet.sp // 2, 5)


def _with_deck(sheet: Sheet, kind: Kind, library: Library) -> Sheet:
    if sheet.deck is None and kind == "ship":
        plan = DeckPlan.model_validate({"name": "stock", **stock_deck()})
    elif sheet.deck is not None and not set(sheet.deck) & set("#.\n"):
        try:
            plan = DeckPlan.model_validate(library.fields(sheet.deck, "decks"))
        except Refusal as refusal:
            raise Mistake(("deck",), str(refusal)) from None
    else:
        return sheet
    return sheet.but(deck=plan.deck, places=plan.places | sheet.places)


def _usual_stations(sheet: Sheet, kind: Kind) -> tuple[Station, ...]:
    if kind == "npc":
        return tuple(Station(kind=name) for name in _ENEMY_STATIONS)
    marks = deck_of(sheet.deck or "").marks
    counts = {name: len(marks.get(STATIONS[name].mark, ())) for name in STATIONS}
    if MOUNT in marks:
        counts = {name: max(count, 1) for name, count in counts.items()}
    return tuple(Station(kind=name) for name, count in counts.items() for _ in range(count))


def _named(stations: tuple[Station, ...]) -> tuple[Station, ...]:
    """The second of a kind is gunnery-2, and so on."""
    seen: Counter[str] = Counter()
    named = []
    for index, station in enumerate(stations):
        if not station.id:
            raise Mistake(("stations", index), "a station needs a kind, such as gunnery")
        seen[station.id] += 1
        number = seen[station.id]
        named.append(station if number == 1 else station.but(name=f"{station.id}-{number}"))
    return tuple(named)


def _placed(stations: tuple[Station, ...], plan: Deck, *, required: bool) -> tuple[Station, ...]:
    free: dict[str, list[Square]] = {mark: list(squares) for mark, squares in plan.marks.items()}
    placed = []
    for index, station in enumerate(stations):
        mark = station.mark or (STATIONS[station.kind].mark if station.kind in STATIONS else MOUNT)
        squares = free.get(mark) or free.get(MOUNT)
        if not squares and required:
            message = f"the deck has no free '{mark}' for the {station.id}: draw one on it"
            raise Mistake(("stations", index), message)
        placed.append(station.but(mark=mark, square=squares.pop(0) if squares else None))
    return tuple(placed)


def _on_standard(action: Action) -> Action:
    """An action named after a standard one starts from it, so Tractor Beam needs only its DC."""
    if action.key not in ENEMY_ACTIONS:
        return action
    typed = {field: getattr(action, field) for field in action.model_fields_set - {"name"}}
    return ENEMY_ACTIONS[action.key].but(**typed)


def _supplied(
    actions: tuple[Action, ...], stations: tuple[Station, ...], table: str
) -> tuple[Action, ...]:
    """Give each action the ids of the stations that it needs."""
    ids = {station.kind: station.id for station in reversed(stations)}
    ids |= {station.id: station.id for station in stations}
    supplied = []
    for index, action in enumerate(actions):
        wanted = [key if key in ids else station_word(key) for key in action.station]
        for key in wanted:
            if key not in ids:
                message = f"station: this ship has no '{key}'{suggest(key, ids, always=True)}"
                raise Mistake((table, index, "station"), message)
        listing = [station.id for station in stations if action.key in (station.actions or ())]
        needed = dict.fromkeys([*(ids[key] for key in wanted), *listing])
        supplied.append(action.but(station=tuple(needed)))
    return tuple(supplied)
