"""The fields that `set` and `add` take."""

from tacship.core import limits
from tacship.core.commands.words import Words, find
from tacship.core.errors import Refusal
from tacship.core.gm_commands.set_fields import (
    Fields,
    Setter,
    log_change,
    require,
)
from tacship.core.names import slug
from tacship.kits.decks.commands import set_place
from tacship.kits.decks.drifting import DRIFTING
from tacship.kits.decks.stations import DOOR_KEYS
from tacship.kits.pool_commands import POOLS
from tacship.kits.resources import set_left
from tacship.kits.sf2e.adjusting import set_adjustment
from tacship.kits.sf2e.class_slots import class_slots
from tacship.kits.sf2e.content import SKILLS
from tacship.kits.sf2e.creatures import FOCUS
from tacship.kits.sf2e.gear import LAUNCHER, grenade_names, grenades
from tacship.kits.sf2e.gm_commands import SF2E_SETTERS, dying_setter
from tacship.kits.sf2e.lasting_conditions import LASTING
from tacship.kits.spell_slots import SLOT_KEYS, set_slots, slots_worded
from tacship.rules.tactical.commands.environment import switch
from tacship.rules.tactical.content import WEAPONS
from tacship.rules.tactical.mechanics.class_counts import class_counts, refill
from tacship.rules.tactical.mechanics.environment import NO_AIR, ZERO_GRAVITY
from tacship.rules.tactical.mechanics.initiative import INITIATIVE
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import Unit
from tacship.rules.tactical.state.sheet import ADJUSTABLE, Sheet

DYING_FIELDS = ("compromised", "wrecked", "dying", "wounded")
DEFENCES = {"weakness": "weaknesses", "resistance": "resistances"}
#: Tables and lists of tables, which only a file can hold.
_FILE_ONLY = {"strikes", "actions", "stations", "skills", "places", "disable", "routine", "deck"}
_FILE_ONLY |= {"weaknesses", "resistances", "based_on", "character_class", "reserve", "count"}
_FILE_ONLY |= {"items", "spent"}
_FILE_ONLY.update(DOOR_KEYS.values())
_SHEET_FIELDS = (
    *(f for f in Sheet.model_fields if f not in _FILE_ONLY),
    *("max_hp", "max_sp", "class"),
    *DEFENCES,
    *SKILLS,
)
#: They say how a combatant joins a fight, and mean nothing afterwards.
_ENTRY_ONLY = ("hp_now", "sp_now", "broken", "aboard", *LASTING)
FIELDS = Fields(
    of_add=_SHEET_FIELDS,
    of_set=tuple(field for field in _SHEET_FIELDS if field not in _ENTRY_ONLY),
    usual=("hp", "ac", "zone", "init", "level"),
    lists=("traits", "immunities", "bays", "spells", "slots", "feats"),
    totals=(
        *("ac", "speed", "reach", "hardness", "broken_threshold", "fortify", "sensor_range"),
        *(field for field in _SHEET_FIELDS if field.endswith("_dc")),
    ),
    below_zero=("zone", "init", "level"),
    pools=POOLS,
    kinds={"ship": "enemies", "creature": "creatures", "hazard": "hazards", "feature": "features"},
    skill_endings=("lore",),
    stock_name="ship",
)


def _zone(play: TacticalPlay, words: Words, unit: Unit) -> None:
    require(unit.in_space, unit, "zone: it is on a deck")
    zone = words.number("zones", -limits.DISTANCE, limits.DISTANCE)
    play.change(unit.id, zone=zone)
    play.light(zone)
    log_change(play, unit, f"zone {zone}")


def _heading(play: TacticalPlay, words: Words, unit: Unit) -> None:
    require(unit.in_space, unit, "heading")
    play.change(unit.id, heading=words.one_of("heading", ("up", "down")))
    log_change(play, unit, f"heading {play[unit.id].heading}")


def _at(play: TacticalPlay, words: Words, unit: Unit) -> None:
    set_place(play, words, unit)
    play.detach(unit.id, lambda effect: effect.name == DRIFTING)
    play.change(unit.id, arrival=0)


def _adjustment(play: TacticalPlay, words: Words, unit: Unit) -> None:
    if unit.kind not in ADJUSTABLE:
        raise Refusal(f"{unit.name} cannot be elite or weak. That is for a foe's stat block")
    set_adjustment(play, words, unit)


def _weapon(play: TacticalPlay, words: Words, unit: Unit) -> None:
    """Carry out `set SHIP weapon [GUNNERY] WEAPON`."""
    gunneries = {each.id: each for each in unit.stations if each.kind == "gunnery"}
    require(unit.kind == "ship" and gunneries, unit, "gunnery to arm")
    gunnery = words.whole_name(gunneries) or next(iter(gunneries.values()))
    armed = gunnery.but(weapon=words.one_of("weapon", WEAPONS))
    stations = tuple(armed if each is gunnery else each for each in unit.stations)
    play.change(unit.id, sheet=unit.sheet.but(stations=stations))
    log_change(play, unit, f"{gunnery.id} is armed with the {armed.weapon}")


def _items(play: TacticalPlay, words: Words, unit: Unit) -> None:
    """Carry out `set WHO items NAME N`."""
    words.offer(dict.fromkeys([*unit.sheet.items, *grenades(), LAUNCHER]))
    name = [words.take("the item").text]
    while words.peek(1):
        name.append(words.take("the item").text)
    typed, number = slug(" ".join(name)), words.number("how many", 0)
    if typed in grenade_names() and typed not in unit.sheet.items:
        key = grenade_names()[typed]
    else:
        key = find(typed, unit.sheet.items) or typed
    if key not in unit.sheet.items:
        play.change(unit.id, sheet=unit.sheet.revised(items={**unit.sheet.items, key: number}))
    set_left(play, unit.id, key, number)
    log_change(play, unit, f"{key.replace('-', ' ')} {number}", private=True)


def _slots(play: TacticalPlay, words: Words, unit: Unit) -> None:
    require(unit.is_creature, unit, "spell slots")
    if words.keyword("class"):
        slots = class_slots(unit.sheet.character_class, play.level(unit.id))
        require(slots, unit, "class that casts from slots")
        play.change(unit.id, sheet=play[unit.id].sheet.revised(slots=slots))
        refill(play, unit.id, *SLOT_KEYS.values())
        log_change(play, unit, f"slots {slots_worded(play[unit.id])}", private=True)
        return
    set_slots(play, words, unit.id)


def _focus(play: TacticalPlay, words: Words, unit: Unit) -> None:
    """Set how many Focus Points are left, which may raise the maximum."""
    require(unit.is_creature, unit, "Focus Points")
    number = words.number("Focus Points", 0)
    if number > unit.sheet.resources.get(FOCUS, -1):
        play.change(unit.id, sheet=unit.sheet.revised(focus=number))
    set_left(play, unit.id, FOCUS, number)
    log_change(play, unit, f"Focus Points {number}", private=True)


def _class_count(name: str) -> Setter[TacticalPlay, Unit]:
    def set_count(play: TacticalPlay, words: Words, unit: Unit) -> None:
        counts = class_counts(play.fight, unit)
        require(name in counts, unit, f"count of {name}")
        number = words.number(name, 0, counts[name][1])
        set_left(play, unit.id, name, number)
        log_change(play, unit, f"{name} {number}", private=True)

    return set_count


#: How `set` changes each field that is kept on the combatant and not on its sheet.
LIVE_FIELDS: dict[str, Setter[TacticalPlay, Unit]] = {
    **SF2E_SETTERS,
    "zone": _zone,
    "heading": _heading,
    "at": _at,
    "adjustment": _adjustment,
    "init": INITIATIVE.set,
    "weapon": _weapon,
    "items": _items,
    "gravity": switch("gravity", ZERO_GRAVITY),
    "air": switch("air", NO_AIR),
    "slots": _slots,
    "focus": _focus,
    "vitality": _class_count("vitality"),
    "mines": _class_count("mines"),
    **{name: dying_setter(name) for name in DYING_FIELDS},
}
