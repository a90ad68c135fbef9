"""`set`, and the FIELD VALUE pairs that it shares with `add`."""

from collections.abc import Callable

from tacship.core import limits
from tacship.core.deck import square_name
from tacship.core.errors import Refusal
from tacship.core.language.words import Words, unknown
from tacship.core.names import slug
from tacship.core.pencil import set_table
from tacship.core.secrets import GM_ONLY
from tacship.core.state import PARTY
from tacship.rules.tactical import effects
from tacship.rules.tactical.arrivals import find_place, free_square, refit_drones
from tacship.rules.tactical.content import WEAPONS
from tacship.rules.tactical.damage import revive
from tacship.rules.tactical.forms.notation import DAMAGE_TYPES
from tacship.rules.tactical.forms.sheet import SKILLS, Sheet
from tacship.rules.tactical.initiative import set_initiative
from tacship.rules.tactical.peril import bring_back, fall, in_peril, peril_of, set_peril
from tacship.rules.tactical.play import BattlePlay
from tacship.rules.tactical.state import Unit
from tacship.rules.tactical.stats import on_file, with_number
from tacship.rules.tactical.turns import has_turns
from tacship.rules.tactical.verbs.naming import who
from tacship.rules.tactical.vetting import mistakes_in

PERIL_FIELDS = ("compromised", "wrecked", "dying", "wounded")

_NO = dict.fromkeys(("off", "no", "false"), False)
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


def read_field(words: Words, fields: tuple[str, ...]) -> str:
    words.offer(fields)
    typed = words.take("the field").text
    field = typed.lower().replace("-", "_")
    if field not in fields and not field.endswith("lore"):
        raise unknown(typed, "field", fields)
    return field


def with_field(sheet: Sheet, field: str, words: Words) -> Sheet:
    """Read one field's value onto a sheet."""
    if field in _DEFENCES:
        kind = words.one_of("damage type", (*DAMAGE_TYPES, "all", "area", "physical"))
        table = _DEFENCES[field]
        return sheet.revised(**{table: {**getattr(sheet, table), kind: words.number(field, 0)}})
    if field not in Sheet.model_fields and field not in _RENAMED:
        return with_number(sheet, slug(field), words.number(field))
    value = words.take(f"a value for {field}").text
    listed = [part for part in value.split(",") if part not in ("", "none")]
    return sheet.revised(**{_RENAMED.get(field, field): listed if field in _LISTS else value})


def set_(play: BattlePlay, words: Words) -> None:
    if words.keyword("table"):
        set_table(play, words)
        return
    unit = play[who(play, words)]
    fields = (*_LIVE, *PERIL_FIELDS, *(f for f in SHEET_FIELDS if f not in _ENTRY_ONLY))
    field = read_field(words, fields)
    if field in PERIL_FIELDS:
        set_peril_field(play, unit.id, field, words.number(field, 0))
    elif field in _LIVE:
        _LIVE[field](play, words, unit)
    else:
        start = words.index
        _set_sheet(play, unit, with_field(unit.sheet, field, words), field)
        value = " ".join(word.text for word in words.words[start : words.index])
        play.log(f"{GM_ONLY}{unit.name}: {field.replace('_', ' ')} is {value}")


def _set_sheet(play: BattlePlay, unit: Unit, sheet: Sheet, field: str) -> None:
    name = _RENAMED.get(field, field)
    for mistake in mistakes_in(sheet, unit.kind):
        if mistake.location[0] in (name, field, "level"):
            raise mistake
    if sheet.frame and sheet.level is None:
        sheet = sheet.but(level=1)
    play.change(unit.id, sheet=sheet)
    if (most := on_file(sheet, "hp")) is not None:
        play.change(unit.id, hp=_hp_under(most, unit, field), taken=0)
    if (most := on_file(sheet, "sp")) is not None:
        play.change(unit.id, sp=_sp_under(most, unit, field))
    if unit.kind == "ship" and sheet.level != unit.sheet.level:
        play.change(unit.id, drones=refit_drones(play[unit.id]))
    if play[unit.id].hp == 0 and unit.hp != 0 and not unit.out:
        fall(play, unit.id, critical=False, nonlethal=False)


def _hp_under(most: int, unit: Unit, field: str) -> int:
    """A new level or frame keeps the damage taken. A new maximum keeps the current value."""
    if unit.hp is None:
        return max(most - unit.taken, 0)
    if field == "max_hp" or not unit.hp:
        return min(unit.hp, most)
    grown = most - (on_file(unit.sheet, "hp") or most)
    return min(max(unit.hp + grown, 1), most)


def _sp_under(most: int, unit: Unit, field: str) -> int:
    """Shields start full, and full ones stay full under a new level or frame."""
    before = on_file(unit.sheet, "sp")
    full = not unit.sp if before is None else field != "max_sp" and unit.sp == before
    return most if full else min(unit.sp, most)


def set_peril_field(play: BattlePlay, target: str, name: str, value: int) -> None:
    unit = play[target]
    peril = peril_of(unit)
    if name not in (peril.name, peril.scar) or not (unit.is_ship or unit.is_creature):
        raise Refusal(f"{unit.name} cannot be {name}")
    if name == peril.scar:
        effects.set_value(play, target, name, value)
        play.log(f"{play.called(target)}: {name} {value}")
        return
    if unit.out == peril.doom and value < peril.fatal:
        bring_back(play, target)
    newly = value and not in_peril(play[target])
    set_peril(play, target, value)
    if newly and unit.is_ship and not play[target].out:
        effects.break_stations(play, target, (station.id for station in unit.stations))


def _say(play: BattlePlay, unit: Unit, text: str, *, private: bool = False) -> None:
    hush = GM_ONLY if private and unit.side != PARTY else ""
    play.log(f"{hush}{play.called(unit.id)}: {text}")


def _pool(words: Words, unit: Unit, field: str) -> int:
    value, most = words.number(field, 0), on_file(unit.sheet, field)
    if most is not None and value > most:
        raise Refusal(f"{unit.name}'s maximum is {most}. Raise it with set {unit.id} max_{field} N")
    return value


def _hp(play: BattlePlay, words: Words, unit: Unit) -> None:
    value = _pool(words, unit, "hp")
    play.change(unit.id, hp=value, taken=0)
    _say(play, unit, f"{'Hull' if unit.is_ship else 'HP'} {value}", private=True)
    if value:
        revive(play, unit.id)
    elif unit.hp != 0:
        fall(play, unit.id, critical=False, nonlethal=False)


def _sp(play: BattlePlay, words: Words, unit: Unit) -> None:
    _require(unit.is_ship, unit, "shields")
    play.change(unit.id, sp=_pool(words, unit, "sp"))
    _say(play, unit, f"SP {play[unit.id].sp}", private=True)


def _require(has: object, unit: Unit, what: str) -> None:
    if not has:
        raise Refusal(f"{unit.name} has no {what}")


def _zone(play: BattlePlay, words: Words, unit: Unit) -> None:
    _require(unit.in_space, unit, "zone: it is on a deck")
    zone = words.number("zones", -limits.ZONES, limits.ZONES)
    play.change(unit.id, zone=zone)
    play.lit.add(zone)
    _say(play, unit, f"zone {zone}")


def _heading(play: BattlePlay, words: Words, unit: Unit) -> None:
    _require(unit.in_space, unit, "heading")
    play.change(unit.id, heading=words.one_of("heading", ("up", "down")))
    _say(play, unit, f"heading {play[unit.id].heading}")


def _at(play: BattlePlay, words: Words, unit: Unit) -> None:
    _require(unit.square, unit, "place on a deck")
    ship = play.fight.vessel(unit)
    words.offer([*(station.id for station in ship.stations), *ship.sheet.places])
    square = find_place(ship, words.take("the place").text)
    square = free_square(play.fight, ship, square, unit.id) if unit.is_creature else square
    play.change(unit.id, square=square, arrival=0)
    play.lit.add(square)
    _say(play, unit, f"at {square_name(square)}")


def _counter(field: str, most: int) -> Callable[[BattlePlay, Words, Unit], None]:
    def setter(play: BattlePlay, words: Words, unit: Unit) -> None:
        value = words.number(field, 0, most)
        play.change(unit.id, **{field: value})
        _say(play, unit, f"{field.replace('_', ' ')} {value}", private=True)

    return setter


def _switch(words: Words) -> bool:
    return words.name("setting", dict.fromkeys(("on", "yes", "true"), True) | _NO)


def _reaction(play: BattlePlay, words: Words, unit: Unit) -> None:
    play.change(unit.id, reaction=_switch(words))
    _say(play, unit, f"reaction {'ready' if play[unit.id].reaction else 'spent'}", private=True)


def _hidden(play: BattlePlay, words: Words, unit: Unit) -> None:
    if _switch(words):
        effects.give(play, unit.id, effects.UNDETECTED)
    else:
        effects.reveal(play, unit.id)


def _out(play: BattlePlay, words: Words, unit: Unit) -> None:
    if _switch(words):
        raise Refusal(f"Write out {unit.id}")
    bring_back(play, unit.id)
    peril = peril_of(unit)
    if in_peril(play[unit.id]) >= peril.fatal:
        effects.set_value(play, unit.id, peril.name, peril.fatal - 1)
    _say(play, unit, "back in the fight")


def _init(play: BattlePlay, words: Words, unit: Unit) -> None:
    _require(has_turns(unit), unit, "initiative")
    set_initiative(play, unit.id, words.number("initiative"))


def _name(play: BattlePlay, words: Words, unit: Unit) -> None:
    name = unit.sheet.revised(
        name=" ".join(w.text for w in [words.take("the name"), *words.rest()])
    ).name
    if play.names().get(slug(name), unit.id) != unit.id:
        raise Refusal(f"Someone is already called {name}")
    play.change(unit.id, name=name)
    play.log(f"{GM_ONLY}{unit.name} is now {name}")


def _side(play: BattlePlay, words: Words, unit: Unit) -> None:
    _require(unit.id != play.fight.us, unit, "other side to be on")
    play.change(unit.id, side=words.one_of("side", ("party", "enemy")))
    _say(play, unit, f"on the {play[unit.id].side}'s side")


def _weapon(play: BattlePlay, words: Words, unit: Unit) -> None:
    """set us weapon [GUNNERY] WEAPON"""
    gunneries = {each.id: each for each in unit.stations if each.kind == "gunnery"}
    _require(unit.kind == "ship" and gunneries, unit, "gunnery to arm")
    gunnery = words.whole_name(gunneries) or next(iter(gunneries.values()))
    armed = gunnery.but(weapon=words.one_of("weapon", WEAPONS))
    stations = tuple(armed if each is gunnery else each for each in unit.stations)
    play.change(unit.id, sheet=unit.sheet.but(stations=stations))
    _say(play, unit, f"{gunnery.id} is armed with the {armed.weapon}")


#: What changes in play, and so lives on the combatant and not on its sheet.
_LIVE: dict[str, Callable[[BattlePlay, Words, Unit], None]] = {
    "hp": _hp,
    "sp": _sp,
    "zone": _zone,
    "heading": _heading,
    "at": _at,
    "actions": _counter("actions", 9),
    "hero_points": _counter("hero_points", 3),
    "reaction": _reaction,
    "hidden": _hidden,
    "out": _out,
    "init": _init,
    "name": _name,
    "side": _side,
    "weapon": _weapon,
}
