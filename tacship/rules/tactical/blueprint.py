"""Building, editing and carrying tactical encounters."""

from collections.abc import Iterable

from tacship.core.aboard import free_square
from tacship.core.blueprint import Blueprint, damage_carried, resheet
from tacship.core.deck import square_name
from tacship.core.errors import Refusal
from tacship.core.library import Document
from tacship.core.names import slug
from tacship.rules.tactical import content
from tacship.rules.tactical.arrivals import TABLES, refit_drones
from tacship.rules.tactical.fitting import fit_out
from tacship.rules.tactical.forms.sheet import Encounter, Sheet
from tacship.rules.tactical.peril import peril_of
from tacship.rules.tactical.play import BattlePlay
from tacship.rules.tactical.state import Battle, Unit
from tacship.rules.tactical.stations import broken
from tacship.rules.tactical.vetting import mistakes_in

_DEFENCES = ("hp", "ac", "fortitude", "reflex", "will")
_BODY = ("traits", "immunities", "weaknesses", "resistances", "size", "notes")
_JOINING = ("count", "hidden", "reserve")
_PARTY_SHIP = (
    *("name", "level", "frame", "stations", "deck", "bays", "zone", "heading"),
    *("hp_now", "wrecked", "broken", *_DEFENCES, "sp", "speed", "sensor_range", "homebrew"),
)
_STAT_BLOCK_SHIP = (
    *("name", "level", *_DEFENCES, "sp", "fortify", "perception", "speed", "sensor_range"),
    *("strikes", "actions", "stations", "skills", "zone", "heading", *_JOINING, "important"),
    *("deck", *_BODY),
)
_CREATURE = ("name", "level", *_DEFENCES, "perception", "skills", "speed", "strikes", "actions")
_KEYS = {
    "ship": _PARTY_SHIP,
    "ships": _PARTY_SHIP,
    "enemies": _STAT_BLOCK_SHIP,
    "allies": _STAT_BLOCK_SHIP,
    "crew": (
        *("name", "at", "activity", "class", *_CREATURE),
        *("gunnery", "class_dc", "spell_attack", "hero_points", "hp_now", "notes"),
    ),
    "creatures": (*_CREATURE, "at", "aboard", *_JOINING, "important", *_BODY),
    "hazards": (
        *("name", "level", "zone", "at", "complex", "stealth_dc", "disable", "successes"),
        *("strikes", "actions", "routine", *_DEFENCES, "hardness", *_JOINING, *_BODY),
    ),
    "features": ("name", "zone", "cover", "conceals", "size", "notes"),
    "stations": ("kind", "weapon", "upgrades", "drones", "name", "second_weapon", "actions"),
}


def _upgrades(station: Document) -> Iterable[str]:
    kind = slug(str(station.get("kind", "")))
    return (key for key, upgrade in content.UPGRADES.items() if upgrade.station == kind)


def _nudge(fight: Battle, who: str, dx: int, dy: int) -> Document:
    """Up and down change the zone, and left and right the heading. On a deck, the square."""
    unit = fight[who]
    if unit.zone is not None:
        turned = {"heading": "down" if unit.heading == "up" else "up"} if unit.is_ship else {}
        return turned if dx else {"zone": unit.zone - dy}
    ship, (x, y) = fight.vessel(unit), unit.square or (0, 0)
    plan = ship.deck
    taken = {other.square for other in fight.aboard(ship) if other.is_creature}
    ahead = ((x + dx * n, y + dy * n) for n in range(1, max(plan.width, len(plan.rows))))
    square = next((at for at in ahead if at in plan.floor and at not in taken), (x, y))
    station = next((each.id for each in ship.stations if each.square == square), None)
    return {"at": station or square_name(square)}


def _carried(fight: Battle, who: str) -> Document:
    unit = fight[who]
    if not unit.is_ship:
        return damage_carried(unit)
    # A ship that is still compromised gains wrecked 1 as it stops being so.
    wrecked = unit.value(peril_of(unit).scar) + unit.has("compromised")
    return {**damage_carried(unit), "wrecked": wrecked or None, "broken": broken(unit) or None}


def _table_of(fight: Battle, who: str) -> str:
    kinds = (table for table, (kind, _) in reversed(TABLES.items()) if kind == fight[who].kind)
    return next(kinds, "features")


def _refit(play: BattlePlay, who: str, sheet: Sheet) -> None:
    before = play[who]
    for mistake in mistakes_in(sheet, before.kind):
        raise mistake
    sheet = fit_out(sheet, before.kind, play.library)
    resheet(play, who, sheet)
    if not before.is_ship:
        return
    if shields := sheet.on_file("sp"):
        lost = (before.sheet.on_file("sp") or before.sp) - before.sp
        play.change(who, sp=min(max(shields - lost, 0), shields))
    stations = [station.id for station in play[who].stations]
    play.detach(who, lambda effect: effect.part is not None and effect.part not in stations)
    play.change(who, identified=tuple(key for key in before.identified if key in stations))
    if before.kind == "ship":
        play.change(who, drones=refit_drones(play[who]))
    _reseat(play, before)


def _reseat(play: BattlePlay, before: Unit) -> None:
    """On a redrawn deck, helmers follow their stations and no one is left in a wall."""
    ship = play[before.id]
    for unit in (each for each in play.everyone() if each.aboard == ship.id and each.square):
        if ship.sheet.deck is None:
            raise Refusal(f"{ship.name} needs its deck while {unit.name} is aboard")
        helmed = next((s.id for s in before.stations if s.square == unit.square), None)
        station = ship.station(helmed)
        if station is not None and station.square:
            play.change(unit.id, square=station.square)
        elif unit.square not in ship.deck.floor:
            play.change(unit.id, square=free_square(play.fight, ship, None, unit.id))


BLUEPRINT = Blueprint(
    summary="Starfinder 2e tactical starship combat: a deck, a sensor map and battle stations.",
    encounter=Encounter,
    new_ship={
        "stations": [
            {"kind": "pilot"},
            {"kind": "generator"},
            {"kind": "gunnery", "weapon": "light-laser-cannon"},
            {"kind": "scanners"},
            {"kind": "conduit"},
            {"kind": "drones"},
        ]
    },
    ship_questions=("frame", "level"),
    seats=tuple(
        {"at": kind} for kind in ("pilot", "gunnery", "scanners", "generator", "conduit", "drones")
    ),
    keys=_KEYS,
    choices={
        "frame": lambda _: content.FRAMES,
        "activity": lambda _: content.ACTIVITIES,
        "bays": lambda _: content.BAYS,
        "stations.kind": lambda _: content.STATIONS,
        "stations.actions": lambda _: content.ENEMY_ACTIONS,
        "weapon": lambda _: content.WEAPONS,
        "second_weapon": lambda _: content.WEAPONS,
        "upgrades": _upgrades,
    },
    slots={"ship.stations": 6, "ships.stations": 6},
    nudge=_nudge,
    carried=_carried,
    table_of=_table_of,
    refit=_refit,
)
