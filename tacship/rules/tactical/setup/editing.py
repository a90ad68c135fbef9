"""What the encounter builder offers for each key, and what is carried to the next fight."""

from collections.abc import Iterable

from tacship.core.drafting import Drafting
from tacship.core.editing import Editing, TypedAbility
from tacship.core.library import Document
from tacship.core.names import slug
from tacship.core.state.carry_over import Lasting
from tacship.kits.decks.editing import lasting_faults, place_on_deck, step_on_deck
from tacship.kits.grid.geometry import Square
from tacship.kits.sf2e.carrying import creature_carries, harm_carried, pc_carries
from tacship.kits.sf2e.classes import CLASSES, Feature, features, sheet_keys, subclasses
from tacship.kits.sf2e.content import DAMAGE_TYPES, SAVES, SKILLS
from tacship.kits.sf2e.gear import LAUNCHER, grenades
from tacship.kits.sf2e.outcomes import DEGREE_KEYS
from tacship.rules.tactical import content
from tacship.rules.tactical.content import CONDITIONS, STATIONS, TRAITS
from tacship.rules.tactical.mechanics.arrivals import TABLES
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.setup.begin import STAT_BLOCKS
from tacship.rules.tactical.setup.typical import STATION_SKILLS, typical_numbers
from tacship.rules.tactical.setup.validation import DEFENCE_TYPES, STATISTICS
from tacship.rules.tactical.state.fight import MALFUNCTIONING, STARSHIP_IMMUNITIES, TacticalFight
from tacship.rules.tactical.state.sheet import Encounter

# A form has three short fields to a row, and a name takes two of them.
_JOINING = ("count", "hidden", "reserve", "adjustment")
_PARTY_SHIP = (
    *("name", "level", "frame", "zone", "heading", "stations", "bays"),
    *("hp", "ac", "sp", *SAVES, "speed", "sensor_range", "deck"),
    *("hp_now", "wrecked", "homebrew", "broken"),
)
_STAT_BLOCK_SHIP = (
    *("name", "level", "hp", "ac", "sp", *SAVES, "perception", "speed", "sensor_range"),
    *("skills", "strikes", "actions", "stations", "zone", "heading", "deck", *_JOINING),
    *("temperament", "notes"),
)
_SEATS = ("pilot", "gunnery", "scanners", "generator", "conduit", "drones")
_STATION_NUMBERS = STATION_SKILLS | {"gunnery": "gunnery", "conduit": "spell_attack"}
#: The all-rounder comes first, as the one to take if in doubt.
_USUAL_FRAME = "explorer"
_OUTCOME = (
    *("on", "when", "damage", "heal", "temp_hp", "shields", "drain", "heighten"),
    *("condition", "value", "only", "bonus", "type", "vs", "once", "station"),
    *("rounds", "until", "sustained", "clear", "break", "tick"),
)
_KEYS = {
    "ship": _PARTY_SHIP,
    "ships": _PARTY_SHIP,
    "enemies": _STAT_BLOCK_SHIP,
    "allies": _STAT_BLOCK_SHIP,
    "crew": (
        *("name", "class", "level", "hp", "ac", *SAVES, "perception", "gunnery", "class_dc"),
        *("skills", "strikes", "actions", "items", "speed", "spell_attack", "hero_points"),
        *("spells", "slots", "focus", "at", "activity", "notes"),
    ),
    "creatures": (
        *("name", "level", "hp", "ac", "perception", *SAVES, "skills", "strikes", "actions"),
        *(
            "items",
            "spells",
            "slots",
            "spell_attack",
            "speed",
            "at",
            "aboard",
            *_JOINING,
            "traits",
            "temperament",
            "notes",
        ),
    ),
    "hazards": (
        *("name", "level", "stealth_dc", "complex", "successes", "disable"),
        *("strikes", "actions", "routine", "hp", "ac", "hardness", *SAVES),
        *("zone", "at", "count", "adjustment", "notes"),
    ),
    "features": ("name", "zone", "cover", "conceals", "size", "notes"),
    "strikes": ("name", "attack", "damage", "increment", "area", "save", "dc", "station", "traits"),
    "actions": (
        *("name", "cost", "range", "area", "attack", "damage", "save", "dc", "limit", "recharge"),
        *("rank", "heighten"),
        *("trigger", "target", "station", "traits", "effect"),
        *("critical_success", "success", "failure", "critical_failure", "summary"),
    ),
    **dict.fromkeys(("first", *DEGREE_KEYS, "effect", "on_sustain", "at_turn_end"), _OUTCOME),
    "stations": ("kind", "name", "weapon", "second_weapon", "upgrades", "drones", "actions"),
}
_ESCAPE_PODS = ("standard", "executive", "explorer-survival", "magnepod", "telepod", "interplanar")
#: The rules act on these too, though the glossary has no page for them.
_MORE_TRAITS = ("cantrip", "focus", "magical", "multiple", "repair")
#: The ways in which an outcome picks a station, other than by its name.
_PICKS = ("chosen", "random", "all", "unhelmed", "in-area", "broken", "this", "firing")


def _read_ability(line: str, sheet: Document, table: str, old: Document) -> TypedAbility:
    # The reader is large, and most work in the builder does without it.
    from tacship.rules.tactical.setup.typed_abilities import typed_ability

    return typed_ability(line, sheet, table, old)


def _word_ability(action: Document, sheet: Document, table: str) -> list[str]:
    from tacship.rules.tactical.setup.worded_abilities import worded_ability

    return worded_ability(action, sheet, table)


def _traits(_: Document) -> Iterable[str]:
    return *TRAITS, *_MORE_TRAITS


def _features(sheet: Document) -> Iterable[Feature]:
    return features(slug(str(sheet.get("class", ""))))


def _immunities(sheet: Document) -> Iterable[str]:
    conditions = (*CONDITIONS, *sorted(STARSHIP_IMMUNITIES))
    return *DAMAGE_TYPES, *conditions, "critical-hits", *_traits(sheet)


def _stations(sheet: Document) -> Iterable[str]:
    yield from STATIONS
    stations = sheet.get("stations")
    for each in stations if isinstance(stations, list) else ():
        names = (each.get("name"), each.get("kind")) if isinstance(each, dict) else (each,)
        yield from (slug(name) for name in names if isinstance(name, str))


def _stations_or_picks(sheet: Document) -> Iterable[str]:
    return *_stations(sheet), *_PICKS


def _upgrades(station: Document) -> Iterable[str]:
    kind = slug(str(station.get("kind", "")))
    return (key for key, upgrade in content.UPGRADES.items() if upgrade.station == kind)


def _aptitude(sheet: Document, station: str) -> int:
    """Return the modifier that a PC rolls there. Exports give none for gunnery, so Strikes tell."""
    key = _STATION_NUMBERS[station]
    numbers = [sheet.get(key), sheet.get("skills", {}).get(key)]
    if station == "gunnery" and key not in sheet:
        numbers += (each.get("attack") for each in sheet.get("strikes", ()))
    return max((each for each in numbers if isinstance(each, int)), default=0)


def _nudge(fight: TacticalFight, who: str, dx: int, dy: int) -> Document:
    """Return the keys that an arrow changes: the zone or heading in space, or else the square."""
    unit = fight[who]
    if unit.zone is not None:
        turned = {"heading": "down" if unit.heading == "up" else "up"} if unit.is_ship else {}
        return turned if dx else {"zone": unit.zone - dy}
    return step_on_deck(fight, unit, dx, dy)


def _place(fight: TacticalFight, who: str, map_kind: str, square: Square) -> Document:
    if map_kind == "zones" and fight[who].zone is not None:
        return {"zone": square[1]}
    return place_on_deck(fight, fight[who], map_kind, square)


def _carried(fight: TacticalFight, who: str) -> dict[str, Lasting]:
    unit = fight[who]
    if unit.is_creature:
        return pc_carries(unit) if unit.kind == "crew" else creature_carries(unit)
    faults = {"broken": lasting_faults(unit, MALFUNCTIONING)} if unit.is_ship else {}
    return harm_carried(unit) | faults


def _learnt(fight: TacticalFight, who: str) -> Document:
    unit = fight[who]
    if unit.kind != "npc":
        return {"recalled": unit.recalled}
    return {"scanned": unit.scanned, "identified": list(unit.identified), "recalled": unit.recalled}


def _table_of(fight: TacticalFight, who: str) -> str:
    kinds = (table for table, (kind, _) in reversed(TABLES.items()) if kind == fight[who].kind)
    return next(kinds, "features")


def _drafting() -> Drafting[TacticalFight]:
    from tacship.rules.tactical.setup.drafting import DRAFTING

    return DRAFTING


EDITING = Editing[TacticalFight, TacticalPlay](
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
    ship_questions=("level", "frame"),
    seats=tuple({"at": kind} for kind in _SEATS),
    seat_numbers=_STATION_NUMBERS,
    aptitude=_aptitude,
    keys=_KEYS,
    more_keys=lambda sheet: sheet_keys(slug(str(sheet.get("class", "")))),
    search_words={"creatures": "boarders"},
    choices={
        "frame": lambda _: dict.fromkeys((_USUAL_FRAME, *content.FRAMES)),
        "activity": lambda _: content.ACTIVITIES,
        "bays": lambda _: content.BAYS,
        "stations.kind": lambda _: STATIONS,
        "stations.actions": lambda _: content.ENEMY_ACTIONS,
        "weapon": lambda _: content.WEAPONS,
        "second_weapon": lambda _: content.WEAPONS,
        "upgrades": _upgrades,
    },
    known_words={
        "class": lambda _: CLASSES,
        "subclass": lambda sheet: subclasses(slug(str(sheet.get("class", "")))),
        "feats": lambda sheet: filter(None, (each.feat for each in _features(sheet))),
        "escape_pods": lambda _: (*_ESCAPE_PODS, "none"),
        "items": lambda _: (*grenades(), LAUNCHER),
        "spells": lambda _: content.SPELLS,
        "traits": _traits,
        "immunities": _immunities,
        "weaknesses": lambda _: DEFENCE_TYPES,
        "resistances": lambda _: DEFENCE_TYPES,
        "skills": lambda _: (*SKILLS, "perception"),
        "skill": lambda _: (*SKILLS, "perception"),
        "bonus": lambda _: STATISTICS,
        "at": lambda _: STATIONS,
        "cost": lambda _: ("reaction", "free", "passive"),
        "strikes.station": _stations,
        "actions.station": _stations,
        "disable.station": lambda _: STATIONS,
        "broken": _stations,
        "station": _stations_or_picks,
        "break": _stations_or_picks,
        "fix": _stations_or_picks,
        "condition": lambda _: CONDITIONS,
        "clear": lambda _: CONDITIONS,
        "requires": lambda _: CONDITIONS,
    },
    read_ability=_read_ability,
    word_ability=_word_ability,
    damage_types=tuple(DAMAGE_TYPES),
    slots={"ship.stations": 6, "ships.stations": 6},
    advancement="level",
    tables_in_feet=("crew", "creatures"),
    tables_with_plans=("ship", "ships", "enemies", "allies"),
    nudge=_nudge,
    place=_place,
    carried=_carried,
    learnt=_learnt,
    table_of=_table_of,
    refit=STAT_BLOCKS.refit,
    typical_numbers=typical_numbers,
    drafting=_drafting,
)
