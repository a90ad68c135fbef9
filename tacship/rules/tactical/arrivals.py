"""Bringing combatants into a fight, from the encounter, its reserves or the library."""

from itertools import cycle, islice

from tacship.core import limits
from tacship.core.deck import Square, read_square, square_name
from tacship.core.errors import Mistake, Refusal
from tacship.core.language.words import find, unknown
from tacship.core.names import slug, suggest
from tacship.core.setup import newcomers
from tacship.core.state import ENEMY, PARTY
from tacship.rules.tactical.actions.reactions import defenders, offer
from tacship.rules.tactical.content import ACTIVITIES, reference_table
from tacship.rules.tactical.effects import break_stations, set_value
from tacship.rules.tactical.fitting import fit_out
from tacship.rules.tactical.forms.sheet import Sheet, station_word
from tacship.rules.tactical.initiative import join_order
from tacship.rules.tactical.peril import peril_of
from tacship.rules.tactical.play import BattlePlay
from tacship.rules.tactical.position import deck
from tacship.rules.tactical.state import Battle, Drone, Kind, Unit
from tacship.rules.tactical.stations import benefit

#: What the entries of each table of an encounter file are, and whose side they are on.
TABLES: dict[str, tuple[Kind, str]] = {
    "ship": ("ship", PARTY),
    "ships": ("ship", PARTY),
    "allies": ("npc", PARTY),
    "enemies": ("npc", ENEMY),
    "crew": ("crew", PARTY),
    "creatures": ("creature", ENEMY),
    "hazards": ("hazard", ENEMY),
    "features": ("feature", ENEMY),
}
#: Where the party's ship starts, and how far ahead of it anything else does.
_START, _STANDOFF = 5, 3
_DRONE_KINDS = ("repair", "scramble", "pyrotechnics")


def typical_ship(level: int) -> Sheet:
    rows = {row[0]: row[1:] for row in reference_table("typical_ships")}
    if level not in rows:
        raise Refusal(f"A typical ship's level is from {min(rows)} to {max(rows)}")
    ac, high, middle, low, hp, sp, perception, attack, dice, sides, bonus, dc = rows[level]
    cannon = {"name": "Cannon", "station": "gunnery", "attack": attack, "increment": 3}
    return Sheet.model_validate(
        {"name": "Ship", "level": level, "ac": ac, "hp": hp, "sp": sp, "perception": perception}
        | {"fortitude": high, "reflex": middle, "will": low, "class_dc": dc}
        | {"speed": 4, "sensor_range": 4}
        | {"strikes": [cannon | {"damage": f"{dice}d{sides}+{bonus} piercing"}]}
    )


def add(play: BattlePlay, table: str, sheet: Sheet, count: int) -> None:
    """Bring in newcomers during play."""
    kind, side = TABLES[table]
    for who in enlist(play, kind, side, sheet, count):
        unit = play[who]
        ship = play.fight.vessel(unit)
        where = f"at {square_name(unit.square)}" if unit.square else f"in zone {unit.zone}"
        play.log(f"{play.called(who)} arrives {where}", "accent")
        if unit.is_creature:
            announce_boarder(play, who, ship.id)
        join_order(play, who)


def announce_boarder(play: BattlePlay, who: str, ship: str) -> None:
    if play[who].side != play[ship].side:
        offer(play, defenders(play.fight, ship, "boards"), who, f"{play[who].name} has boarded")


def enlist(play: BattlePlay, kind: Kind, side: str, sheet: Sheet, count: int = 1) -> list[str]:
    """Put copies of a sheet on the map. Mistakes are located from the sheet's own table."""
    sheet = fit_out(sheet, kind, play.library)
    on_deck = kind in ("crew", "creature") or (kind == "hazard" and (sheet.at or sheet.aboard))
    # What the crew has learnt of one ship holds for every ship of its model.
    model = next((u for u in play.everyone() if u.scanned and is_same_model(u.sheet, sheet)), None)
    enlisted = []
    for fields in newcomers(play, sheet, side, count):
        unit = Unit(
            **fields,
            kind=kind,
            sp=sheet.starting("sp") or 0,
            hero_points=sheet.hero_points if kind == "crew" else 0,
            drones=_drones(sheet) if kind == "ship" else (),
            scanned=model is not None,
            identified=model.identified if model else (),
        )
        play.put(_on_deck(play.fight, unit) if on_deck else _in_space(play.fight, unit))
        _start_damaged(play, unit.id)
        enlisted.append(unit.id)
    return enlisted


def is_same_model(sheet: Sheet, other: Sheet) -> bool:
    return (sheet.name, sheet.level) == (other.name, other.level)


def _start_damaged(play: BattlePlay, who: str) -> None:
    unit = play[who]
    set_value(play, who, peril_of(unit).scar, unit.sheet.wrecked)
    ids = [station.id for station in unit.stations]
    for key in unit.sheet.broken:
        if key not in ids:
            raise Mistake(
                ("broken",), f"broken: no station '{key}'{suggest(key, ids, always=True)}"
            )
    break_stations(play, who, ids if unit.hp == 0 else unit.sheet.broken)


def _drones(sheet: Sheet) -> tuple[Drone, ...]:
    return tuple(
        Drone(station=console.id, kind=kind)
        for console in sheet.stations or ()
        if console.kind == "drones"
        for kind in console.drones
        or islice(cycle(_DRONE_KINDS), benefit(sheet, console, "drones") or len(_DRONE_KINDS))
    )


def refit_drones(ship: Unit) -> tuple[Drone, ...]:
    """The drones that its sheet now allows. Those that it already has stay as they are."""
    fleet: list[Drone] = []
    for console in ship.stations:
        owned = [drone for drone in ship.drones if drone.station == console.id]
        allowed = [drone for drone in _drones(ship.sheet) if drone.station == console.id]
        fleet += owned[: len(allowed)] + allowed[len(owned) :]
    return tuple(fleet)


def _in_space(fight: Battle, unit: Unit) -> Unit:
    sheet, us = unit.sheet, fight.combatants.get(fight.us)
    ours = us.zone or 0 if us else _START
    zone = sheet.zone
    if us is None or unit.side == PARTY:
        facing = us.heading if us else "up"
        return unit.but(zone=ours if zone is None else zone, heading=sheet.heading or facing)
    if zone is None:
        zone = min(max(ours + _STANDOFF * us.forward, -limits.ZONES), limits.ZONES)
    return unit.but(zone=zone, heading=sheet.heading or ("up" if zone < ours else "down"))


def places(ship: Unit) -> dict[str, Square]:
    """The stations and named places of a ship's deck."""
    named = {place: read_square(square) for place, square in ship.sheet.places.items()}
    named |= {station.id: station.square for station in ship.stations}
    return {place: square for place, square in named.items() if square}


def find_place(ship: Unit, word: str) -> Square:
    known, square = places(ship), read_square(word)
    if square is None or slug(word) in known:
        key = find(station_word(slug(word)), known)
        if key is None:
            raise unknown(word, "station, place or square", known)
        return known[key]
    if square not in deck(ship).floor:
        raise Refusal(f"{square_name(square)} is a wall, or outside {ship.name}")
    return square


def free_square(fight: Battle, ship: Unit, near: Square | None, who: str) -> Square:
    """That square, or the nearest one that is free and is no station's."""
    taken = {unit.square for unit in fight.aboard(ship) if unit.is_creature and unit.id != who}
    if near is not None and near not in taken:
        return near
    origin = near or places(ship).get("airlock") or deck(ship).middle
    taken |= {station.square for station in ship.stations}
    return deck(ship).nearest(origin, set(filter(None, taken)))


def _on_deck(fight: Battle, unit: Unit) -> Unit:
    sheet = unit.sheet
    ships = [ship for ship in fight.combatants.values() if ship.sheet.deck]
    decked = {key: ship for ship in ships for key in (ship.id, slug(ship.name))}
    decked["us"] = fight[fight.us]
    key = sheet.aboard or "us"
    if key not in decked:
        raise Mistake(
            ("aboard",), f"aboard: no ship with a deck is called '{key}'{suggest(key, decked)}"
        )
    ship = decked[key]
    try:
        square = find_place(ship, sheet.at) if sheet.at else _activity_square(fight, ship, sheet)
    except Refusal as refusal:
        raise Mistake(("at" if sheet.at else "activity",), str(refusal)) from None
    if unit.kind != "hazard" or square is None:
        square = free_square(fight, ship, square, unit.id)
    return unit.but(aboard=ship.id, square=square)


def _activity_square(fight: Battle, ship: Unit, sheet: Sheet) -> Square | None:
    """The first free station of the kind that its exploration activity is done at."""
    if sheet.activity is None:
        return None
    activity = ACTIVITIES[sheet.activity]
    squares = [station.square for station in ship.stations if station.kind == activity.station]
    if not squares:
        raise Refusal(f"{activity.name} needs a {activity.station} station")
    taken = {unit.square for unit in fight.aboard(ship)}
    return next((square for square in squares if square not in taken), squares[0])
