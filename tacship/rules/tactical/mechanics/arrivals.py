"""Bringing combatants into a fight, from the encounter, its reserves or the library."""

from itertools import cycle, islice

from tacship.core import limits
from tacship.core.commands.stat_blocks import newcomers
from tacship.core.errors import Mistake, Refusal
from tacship.core.state.effects import Effect
from tacship.core.state.fight import ENEMY, PARTY
from tacship.kits.decks.editing import replace_sheet_with_deck
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.positions import free_square, starting_position
from tacship.kits.grid.geometry import Square
from tacship.kits.resources import remaining_with
from tacship.kits.sf2e.dying import fall, knock_down
from tacship.kits.sf2e.lasting_conditions import start_with_lasting
from tacship.rules.tactical.content import ACTIVITIES, reference_table
from tacship.rules.tactical.mechanics.environment import NO_AIR, ZERO_GRAVITY
from tacship.rules.tactical.mechanics.events import Boarded
from tacship.rules.tactical.mechanics.initiative import INITIATIVE
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import grade_benefit
from tacship.rules.tactical.mechanics.statistics import known_level
from tacship.rules.tactical.state.fight import Drone, Kind, TacticalFight, Unit
from tacship.rules.tactical.state.loadout import fit_out
from tacship.rules.tactical.state.sheet import Sheet

#: The kind and the side of the entries in each table of an encounter file.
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
_START_ZONE, _FOE_DISTANCE = 5, 3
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


def add(play: TacticalPlay, table: str, sheet: Sheet, count: int) -> None:
    """Add combatants during play: place them, log their arrival and give them initiative."""
    kind, side = TABLES[table]
    for who in enlist(play, kind, side, sheet, count):
        unit = play[who]
        where = f"at {square_name(unit.square)}" if unit.square else f"in zone {unit.zone}"
        play.log_arrival(who, f"arrives {where}")
        if unit.is_creature:
            announce_boarder(play, who, play.fight.vessel(unit).id)
        INITIATIVE.join(play, who)


def announce_boarder(play: TacticalPlay, who: str, ship: str) -> None:
    if play[ship].out == "destroyed" and len(play.fight.aboard(play[ship])) == 1:
        # A wreck with no one aboard has had no need of the effects until now.
        play.lose_life_support(ship)
    if play[who].side != play[ship].side:
        play.announce(Boarded(who, ship))


def enlist(play: TacticalPlay, kind: Kind, side: str, sheet: Sheet, count: int = 1) -> list[str]:
    """Put `count` copies of a sheet on the map, and return their ids."""
    sheet = fit_out(sheet, kind, play.library)
    on_deck = kind in ("crew", "creature") or (kind == "hazard" and (sheet.at or sheet.aboard))
    place = _placed_on_deck if on_deck else _placed_in_space
    # What the crew has learnt of one ship holds for every ship of its model.
    model = next((u for u in play.everyone() if u.scanned and is_same_model(u.sheet, sheet)), None)
    known = {*sheet.identified, *(model.identified if model else ())}
    identified = tuple(station.id for station in sheet.stations or () if station.id in known)
    enlisted = []
    for fields in newcomers(play, sheet, side, count):
        unit = Unit(
            **fields,
            kind=kind,
            sp=sheet.starting("sp") or 0,
            hero_points=sheet.hero_points if kind == "crew" else 0,
            drones=_drones(sheet) if kind == "ship" else (),
            scanned=model is not None or sheet.scanned or bool(identified),
            identified=identified,
            recalled=sheet.recalled,
        )
        play.put(place(play.fight, unit))
        _start_damaged(play, unit.id)
        enlisted.append(unit.id)
    return enlisted


def is_same_model(sheet: Sheet, other: Sheet) -> bool:
    return (sheet.name, sheet.level) == (other.name, other.level)


def _start_damaged(play: TacticalPlay, who: str) -> None:
    unit = play[who]
    play.set_value(who, unit.dying_track.wound, max(unit.sheet.wrecked, unit.sheet.wounded))
    start_with_lasting(play, who, known_level(play.fight, unit))
    if not unit.sheet.gravity:
        play.attach(who, Effect(name=ZERO_GRAVITY))
    if not unit.sheet.air:
        play.attach(who, Effect(name=NO_AIR))
    if unit.hp == 0:
        knock_down(play, who)
    broken = unit.sheet.broken_at_first()
    all_broken = unit.hp == 0 and "broken" not in unit.sheet.model_fields_set
    play.break_stations(who, [station.id for station in unit.stations] if all_broken else broken)


def _drones(sheet: Sheet) -> tuple[Drone, ...]:
    return tuple(
        Drone(station=console.id, kind=kind)
        for console in sheet.stations or ()
        if console.kind == "drones"
        for kind in console.drones
        or islice(cycle(_DRONE_KINDS), grade_benefit(sheet, console, "drones") or len(_DRONE_KINDS))
    )


def replace_sheet(play: TacticalPlay, who: str, sheet: Sheet) -> None:
    """Give a combatant a new sheet, and update its Hit Points, stations and drones to match."""
    before = play[who]
    play.change(who, remaining=remaining_with(before, sheet))
    replace_sheet_with_deck(play, who, sheet)
    stations = [station.id for station in play[who].stations]
    play.change(who, identified=tuple(key for key in before.identified if key in stations))
    if before.kind == "ship":
        play.change(who, drones=_refitted_drones(play[who]))
    if play[who].hp == 0 and before.hp != 0 and not before.out:
        fall(play, who, critical=False, nonlethal=False)


def _refitted_drones(ship: Unit) -> tuple[Drone, ...]:
    """Return the drones that its sheet now allows, keeping the state of those that it has."""
    drones: list[Drone] = []
    for console in ship.stations:
        owned = [drone for drone in ship.drones if drone.station == console.id]
        allowed = [drone for drone in _drones(ship.sheet) if drone.station == console.id]
        drones += owned[: len(allowed)] + allowed[len(owned) :]
    return tuple(drones)


def _placed_in_space(fight: TacticalFight, unit: Unit) -> Unit:
    sheet, us = unit.sheet, fight.combatants.get(fight.us)
    ours = (us.zone or 0) if us else _START_ZONE
    zone = sheet.zone
    if us is None or unit.side == PARTY:
        facing = us.heading if us else "up"
        return unit.but(zone=ours if zone is None else zone, heading=sheet.heading or facing)
    if zone is None:
        zone = min(max(ours + _FOE_DISTANCE * us.forward, -limits.DISTANCE), limits.DISTANCE)
    return unit.but(zone=zone, heading=sheet.heading or ("up" if zone < ours else "down"))


def _placed_on_deck(fight: TacticalFight, unit: Unit) -> Unit:
    aboard, square = starting_position(fight, unit.sheet)
    ship = fight[aboard]
    square = square or _activity_square(fight, ship, unit.sheet)
    if unit.kind != "hazard" or square is None:
        square = free_square(fight, ship, square, unit)
    return unit.but(aboard=ship.id, square=square)


def _activity_square(fight: TacticalFight, ship: Unit, sheet: Sheet) -> Square | None:
    """Return the square of a station for its exploration activity, a free one if possible."""
    if sheet.activity is None:
        return None
    activity = ACTIVITIES[sheet.activity]
    squares = [station.square for station in ship.stations if station.kind == activity.station]
    if not squares:
        raise Mistake(("activity",), f"{activity.name} needs a {activity.station} station")
    taken = {unit.square for unit in fight.aboard(ship)}
    return next((square for square in squares if square not in taken), squares[0])
