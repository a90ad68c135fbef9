"""Filling in a ship's defaults: its stations, its deck and its standard actions."""

from tacship.core.caching import by_identity
from tacship.core.errors import Mistake
from tacship.core.library import Library
from tacship.core.names import suggest
from tacship.kits.decks.plan import deck_of
from tacship.kits.decks.stations import MOUNT, DeckPlan, number_duplicates, place_stations
from tacship.rules.tactical.content import ENEMY_ACTIONS, STATIONS, stock_deck
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.state.fight import Kind
from tacship.rules.tactical.state.sheet import Sheet, Station, station_word

_ENEMY_STATIONS = tuple(Station(kind=k) for k in ("generator", "gunnery", "pilot", "scanners"))


def fit_out(sheet: Sheet, kind: Kind, library: Library) -> Sheet:
    """Return the sheet with its defaults filled in. A Mistake's path is relative to the sheet."""
    if any(action.text for action in sheet.strikes + sheet.actions):
        # Imported here, since the launch must not load the reader.
        from tacship.rules.tactical.state.written_abilities import with_text_read

        sheet = with_text_read(sheet, kind)
    if kind not in ("ship", "npc"):
        return sheet
    if sheet.deck is None and kind == "ship":
        sheet = sheet.with_plan(DeckPlan.model_validate(stock_deck()))
    return _with_stations(sheet.with_named_deck(library), kind)


# The builder sets the whole fight up again at each change.
@by_identity
def _with_stations(sheet: Sheet, kind: Kind) -> Sheet:
    typed = _usual_stations(sheet, kind) if sheet.stations is None else sheet.stations
    stations = number_duplicates(typed, "gunnery")
    if sheet.deck:
        stations = place_stations(stations, sheet, STATIONS, required=kind == "ship")
    if kind == "ship":
        level = 1 if sheet.frame and sheet.level is None else sheet.level
        return sheet.but(stations=stations, level=level)
    return sheet.but(
        stations=stations,
        fortify=_fortify(sheet),
        strikes=_with_station_ids(sheet.strikes, stations, "strikes"),
        actions=_with_station_ids(tuple(map(_with_defaults, sheet.actions)), stations, "actions"),
    )


def _fortify(sheet: Sheet) -> int | None:
    """Fortify defaults to half the Shield Points and at least 5, as on every published ship."""
    if sheet.fortify is not None or not sheet.sp:
        return sheet.fortify
    return max(sheet.sp // 2, 5)


def _usual_stations(sheet: Sheet, kind: Kind) -> tuple[Station, ...]:
    if kind == "npc":
        return _ENEMY_STATIONS
    marks = deck_of(sheet.deck or "").marks
    counts = {name: len(marks.get(STATIONS[name].mark, ())) for name in STATIONS}
    if MOUNT in marks:
        counts = {name: max(count, 1) for name, count in counts.items()}
    return tuple(Station(kind=name) for name, count in counts.items() for _ in range(count))


def _with_defaults(action: Action) -> Action:
    """An action named after a standard one starts from it, so Tractor Beam needs only its DC."""
    if action.key not in ENEMY_ACTIONS:
        return action
    typed = {field: getattr(action, field) for field in action.model_fields_set - {"name"}}
    return ENEMY_ACTIONS[action.key].but(**typed)


def _with_station_ids(
    actions: tuple[Action, ...], stations: tuple[Station, ...], table: str
) -> tuple[Action, ...]:
    """Return the actions, each with the ids of the stations that it needs."""
    ids = {station.kind: station.id for station in reversed(stations)}
    ids |= {station.id: station.id for station in stations}
    supplied = []
    for index, action in enumerate(actions):
        wanted = [key if key in ids else station_word(key) for key in action.station]
        for key in wanted:
            if key not in ids:
                message = f"station: this ship has no '{key}'{suggest(key, ids, always=True)}"
                raise Mistake((table, index, "station"), message)
        granting = [station.id for station in stations if action.key in (station.actions or ())]
        needed = dict.fromkeys([*(ids[key] for key in wanted), *granting])
        supplied.append(action.but(station=tuple(needed)))
    return tuple(supplied)
