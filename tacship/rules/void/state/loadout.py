"""Completing a typed ship: its size's numbers, its deck, its stations and their weapons."""

from collections.abc import Iterator
from typing import TypeVar

from tacship.core.errors import Location, Mistake, Refusal
from tacship.core.library import Library
from tacship.core.models import Form
from tacship.kits.decks.plan import deck_of
from tacship.kits.decks.stations import DOOR_KEYS, MOUNT, number_duplicates, place_stations
from tacship.rules.void.content import STATIONS
from tacship.rules.void.content.actions import Weapon
from tacship.rules.void.state.sheet import Sheet, Station

M = TypeVar("M", bound=Form)

_USUAL_STATIONS = ("helm", "engines", "command", "shields", "life-support", "energy-bay")
_SHIPS_ONLY = (
    *("sp", "sp_now", "regen", "shield_type", "threshold", "stations", "deck", "places", "size"),
    *("crew", "breaks_up", "fires", "breaches", "broken", *DOOR_KEYS.values()),
)
_CREATURES_ONLY = (
    *("at", "aboard", "climb", "fly", "weapons", "important", "exhaustion"),
    *("spells", "slots", "spent"),
)
#: The keys that would mean nothing on each kind of combatant.
MISPLACED = {
    "ship": _CREATURES_ONLY,
    "creature": (*_SHIPS_ONLY, "square", "span"),
    "object": (*_SHIPS_ONLY, *_CREATURES_ONLY),
}


def misplaced_keys(sheet: Sheet, kind: str) -> Iterator[Mistake]:
    for key in MISPLACED.get(kind, ()):
        if getattr(sheet, key) != Sheet.model_fields[key].default:
            hint = ". A ship's weapons go in its stations" if key == "weapons" else ""
            yield Mistake((key,), f"{key}: this means nothing for this {kind}{hint}")


def _part(library: Library, form: type[M], table: str, name: str, at: Location) -> M:
    try:
        return form.model_validate(library.fields(name, table))
    except Refusal as refusal:
        raise Mistake(at, str(refusal)) from None


def fit_out(sheet: Sheet, library: Library) -> Sheet:
    """Fill in what a ship's sheet leaves out. A Mistake's location is relative to the sheet."""
    if sheet.size:
        usual = _part(library, Sheet, "sizes", sheet.size, ("size",))
        missing = usual.model_fields_set - sheet.model_fields_set
        numbers = {key: getattr(usual, key) for key in missing if sheet.on_file(key) is None}
        sheet = sheet.but(**numbers)
    sheet = sheet.but(deck=sheet.deck or "stock").with_named_deck(library)
    typed = _usual_stations(sheet) if sheet.stations is None else sheet.stations
    stations = tuple(_with_weapon(station, library, index) for index, station in enumerate(typed))
    return sheet.but(
        stations=place_stations(number_duplicates(stations, "helm"), sheet, STATIONS, required=True)
    )


def _usual_stations(sheet: Sheet) -> tuple[Station, ...]:
    """The stations drawn on a ship's deck, and the other usual ones on its free mounts."""
    marks = deck_of(sheet.deck or "").marks
    drawn = [kind for kind in STATIONS for _ in marks.get(STATIONS[kind].mark, ())]
    wanted = [kind for kind in _USUAL_STATIONS if kind not in drawn]
    kinds = sorted(drawn + wanted[: len(marks.get(MOUNT, ()))], key=list(STATIONS).index)
    return tuple(Station(kind=kind) for kind in kinds)


def _with_weapon(station: Station, library: Library, index: int) -> Station:
    """Look up a station's weapon. A weapon's name as the kind stands for its bay."""
    kind, key = station.kind, station.weapon
    entry = library.entries.get(kind)
    if kind not in STATIONS and entry and entry.table == "weapons":
        kind, key = "", kind
    key = key or (STATIONS[kind].weapon if kind in STATIONS else None)
    if key is None or station.armament:
        return station
    weapon = _part(library, Weapon, "weapons", key, ("stations", index, "weapon"))
    bay = "missile-bay" if weapon.load else "energy-bay"
    if kind in STATIONS and kind != bay:
        raise Mistake(("stations", index), f"{weapon.name} goes in the {bay}, not the {kind}")
    return station.but(kind=kind or bay, weapon=key, armament=weapon)
