"""`set`, and the FIELD VALUE pairs that it shares with `add`."""

from tacship.core import limits
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.gm_commands.set_fields import (
    SETTERS,
    Setter,
    counter,
    read_switch,
    require,
    say,
    set_field,
    with_value,
)
from tacship.kits.decks.commands import set_place, set_sp
from tacship.rules.tactical.content import WEAPONS
from tacship.rules.tactical.content.notation import DAMAGE_TYPES
from tacship.rules.tactical.mechanics import effects
from tacship.rules.tactical.mechanics.arrivals import refit
from tacship.rules.tactical.mechanics.damage import revive
from tacship.rules.tactical.mechanics.initiative import INITIATIVE
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.zero_hp import fall, in_peril, peril_of, set_peril
from tacship.rules.tactical.setup.validation import mistakes_in
from tacship.rules.tactical.state.fight import Unit
from tacship.rules.tactical.state.sheet import SKILLS, Sheet

PERIL_FIELDS = ("compromised", "wrecked", "dying", "wounded")

_LISTS = ("traits", "immunities", "bays")
_DEFENCES = {"weakness": "weaknesses", "resistance": "resistances"}
_RENAMED = {"max_hp": "hp", "max_sp": "sp", "class": "character_class"}
#: Tables and lists of tables, which only a file can hold.
_FILE_ONLY = {"strikes", "actions", "stations", "skills", "places", "disable", "routine", "deck"}
_FILE_ONLY |= {"weaknesses", "resistances", "based_on", "character_class", "reserve", "count"}
SHEET_FIELDS = (
    *(f for f in Sheet.model_fields if f not in _FILE_ONLY),
    *_RENAMED,
    *_DEFENCES,
    *SKILLS,
)
#: They say how a combatant joins a fight, and mean nothing afterwards.
_ENTRY_ONLY = ("hp_now", "sp_now", "broken", "aboard")


def with_field(sheet: Sheet, field: str, words: Words) -> Sheet:
    """Read one field's value onto a sheet."""
    if field in _DEFENCES:
        kind = words.one_of("damage type", (*DAMAGE_TYPES, "all", "area", "physical"))
        if (word := words.peek()) and word.is_signed:
            raise Refusal(f"Give the whole {field}, with no sign")
        table = _DEFENCES[field]
        return sheet.revised(**{table: {**getattr(sheet, table), kind: words.number(field, 0)}})
    return with_value(sheet, _RENAMED.get(field, field), words, _LISTS)


def set_(play: TacticalPlay, words: Words) -> None:
    fields = tuple(field for field in SHEET_FIELDS if field not in _ENTRY_ONLY)
    set_field(play, words, _LIVE, fields, _set_sheet)


def _set_sheet(play: TacticalPlay, words: Words, unit: Unit, field: str) -> None:
    sheet = with_field(unit.sheet, field, words)
    name = _RENAMED.get(field, field)
    for mistake in mistakes_in(sheet, unit.kind):
        if mistake.location[0] in (name, field, "level"):
            raise mistake
    if sheet.frame and sheet.level is None:
        sheet = sheet.but(level=1)
    refit(play, unit.id, sheet)


def set_peril_field(play: TacticalPlay, target: str, name: str, value: int) -> None:
    unit = play[target]
    peril = peril_of(unit)
    if name not in (peril.name, peril.scar) or not (unit.is_ship or unit.is_creature):
        raise Refusal(f"{unit.name} cannot be {name}")
    if name == peril.scar:
        effects.set_value(play, target, name, value)
        play.log(f"{play.called(target)}: {name} {value}")
        return
    if unit.out == peril.doom and value < peril.fatal:
        play.bring_back(target)
    newly = value and not in_peril(play[target])
    set_peril(play, target, value)
    if newly and unit.is_ship and not play[target].out:
        effects.break_stations(play, target, (station.id for station in unit.stations))


def _peril(name: str) -> Setter:
    return lambda play, words, unit: set_peril_field(play, unit.id, name, words.number(name, 0))


def _hp(play: TacticalPlay, words: Words, unit: Unit) -> None:
    SETTERS["hp"](play, words, unit)
    if play[unit.id].hp:
        revive(play, unit.id)
    elif unit.hp != 0:
        fall(play, unit.id, critical=False, nonlethal=False)


def _out(play: TacticalPlay, words: Words, unit: Unit) -> None:
    SETTERS["out"](play, words, unit)
    peril = peril_of(unit)
    if in_peril(play[unit.id]) >= peril.fatal:
        effects.set_value(play, unit.id, peril.name, peril.fatal - 1)


def _zone(play: TacticalPlay, words: Words, unit: Unit) -> None:
    require(unit.in_space, unit, "zone: it is on a deck")
    zone = words.number("zones", -limits.ZONES, limits.ZONES)
    play.change(unit.id, zone=zone)
    play.light(zone)
    say(play, unit, f"zone {zone}")


def _heading(play: TacticalPlay, words: Words, unit: Unit) -> None:
    require(unit.in_space, unit, "heading")
    play.change(unit.id, heading=words.one_of("heading", ("up", "down")))
    say(play, unit, f"heading {play[unit.id].heading}")


def _at(play: TacticalPlay, words: Words, unit: Unit) -> None:
    set_place(play, words, unit)
    play.change(unit.id, arrival=0)


def _reaction(play: TacticalPlay, words: Words, unit: Unit) -> None:
    play.change(unit.id, reaction=read_switch(words))
    say(play, unit, f"reaction {'ready' if play[unit.id].reaction else 'spent'}", private=True)


def _weapon(play: TacticalPlay, words: Words, unit: Unit) -> None:
    """set us weapon [GUNNERY] WEAPON"""
    gunneries = {each.id: each for each in unit.stations if each.kind == "gunnery"}
    require(unit.kind == "ship" and gunneries, unit, "gunnery to arm")
    gunnery = words.whole_name(gunneries) or next(iter(gunneries.values()))
    armed = gunnery.but(weapon=words.one_of("weapon", WEAPONS))
    stations = tuple(armed if each is gunnery else each for each in unit.stations)
    play.change(unit.id, sheet=unit.sheet.but(stations=stations))
    say(play, unit, f"{gunnery.id} is armed with the {armed.weapon}")


#: What changes in play, and so lives on the combatant and not on its sheet.
_LIVE: dict[str, Setter] = {
    **SETTERS,
    "hp": _hp,
    "sp": set_sp,
    "zone": _zone,
    "heading": _heading,
    "at": _at,
    "actions": counter("actions", 9),
    "hero_points": counter("hero_points", 3),
    "reaction": _reaction,
    "out": _out,
    "init": INITIATIVE.set,
    "weapon": _weapon,
    **{name: _peril(name) for name in PERIL_FIELDS},
}
