"""The fields that `set` and `add` take."""

from tacship.core.commands.words import Words
from tacship.core.gm_commands.set_fields import (
    SETTERS,
    Fields,
    Setter,
    counter,
    log_change,
    read_switch,
    require,
)
from tacship.kits.decks.commands import read_station, set_place
from tacship.kits.decks.drifting import DRIFTING
from tacship.kits.decks.hull import is_outside
from tacship.kits.decks.plan import read_square, square_name
from tacship.kits.decks.positions import DeckCombatant, find_place
from tacship.kits.grid.geometry import Square
from tacship.kits.pool_commands import POOLS, set_sp
from tacship.kits.spell_slots import set_slots
from tacship.rules.void.content.actions import Cost
from tacship.rules.void.content.notation import read_position
from tacship.rules.void.mechanics.damage import check_hp
from tacship.rules.void.mechanics.initiative import CREATURES
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit, is_tangible
from tacship.rules.void.state.sheet import Abilities

_LISTS = ("resistances", "vulnerabilities", "immunities", "stations", "broken")
_SHEET_FIELDS = (
    *("max_hp", "max_sp", "ac", "speed", "attack", "regen", "shield_type", "threshold", "crew"),
    *("span", "breaks_up", "climb", "fly", "spellcaster", "important", "notes", *_LISTS[:3]),
    *("spells", "slots", "temperament", *Abilities.model_fields),
)
#: The fields that only `add` takes.
_ENTRY_FIELDS = (
    *("name", "hp", "sp", "hp_now", "sp_now", "size", "square", "at", "aboard", "side"),
    *("hidden", "surprised", "exhaustion", "init", *_LISTS[3:]),
)
FIELDS = Fields(
    of_add=(*_SHEET_FIELDS, *_ENTRY_FIELDS),
    of_set=_SHEET_FIELDS,
    usual=("hp", "ac", "init"),
    lists=(*_LISTS, "spells", "slots"),
    totals=("ac", "speed", "threshold", "regen", "climb", "fly", *Abilities.model_fields),
    below_zero=("init",),
    pools=POOLS,
    kinds={"ship": "enemies", "creature": "creatures", "object": "objects"},
)


def _hp(play: VoidPlay, words: Words, unit: Unit) -> None:
    require(is_tangible(unit), unit, "HP")
    SETTERS["hp"](play, words, unit)
    if play[unit.id].hp and unit.out in ("dead", "destroyed"):
        play.bring_back(unit.id)
    check_hp(play, unit.id)


def _square(play: VoidPlay, words: Words, unit: Unit) -> None:
    require(unit.position, unit, "square in the void")
    position = read_position(words.take("the square").text)
    play.change(unit.id, position=position, toward=(0, 0), run=0)
    log_change(play, unit, f"at {square_name(position)}")


def _at(play: VoidPlay, words: Words, unit: Unit) -> None:
    def inside_or_out(ship: DeckCombatant, word: str) -> Square:
        square = read_square(word)
        free = all(other.square != square for other in play.fight.aboard(ship))
        outside = square is not None and free and is_outside(ship.deck, square)
        return square if square and outside else find_place(ship, word)

    require(unit.is_creature, unit, "place on a deck")
    set_place(play, words, unit, inside_or_out)
    play.end_effects(unit.id, DRIFTING)


def _ready(cost: Cost) -> Setter[VoidPlay, Unit]:
    def setter(play: VoidPlay, words: Words, unit: Unit) -> None:
        ready, others = read_switch(words), [each for each in unit.spent if each != cost]
        play.change(unit.id, spent=tuple(others if ready else [*others, cost]))
        log_change(play, unit, f"{cost} {'ready' if ready else 'spent'}", private=True)

    return setter


def _charge(play: VoidPlay, words: Words, unit: Unit) -> None:
    """`set us charge BAY N` sets a bay's charges or loading successes."""
    require(unit.bays, unit, "weapons")
    if (word := words.peek()) and word.stem and words.peek(1) is None:
        words.cut_number()
    bay = read_station(words, unit, unit.bays, "bay")
    weapon, needed = unit.bays[bay], unit.bays[bay].charges
    left = needed - words.number("charges", 0, needed)
    wanting = {key: n for key, n in (unit.wanting | {bay: left}).items() if n}
    play.change(unit.id, wanting=wanting)
    log_change(play, unit, f"{weapon.name} has {needed - left} of {needed}", private=True)


def _slots(play: VoidPlay, words: Words, unit: Unit) -> None:
    require(unit.is_creature, unit, "spell slots")
    set_slots(play, words, unit.id)


#: What changes in play, and so lives on the combatant and not on its sheet.
LIVE_FIELDS: dict[str, Setter[VoidPlay, Unit]] = {
    **SETTERS,
    "hp": _hp,
    "sp": set_sp,
    "square": _square,
    "at": _at,
    "action": _ready("action"),
    "bonus": _ready("bonus"),
    "reaction": _ready("reaction"),
    "charge": _charge,
    "slots": _slots,
    "successes": counter("successes", 2),
    "failures": counter("failures", 2),
    "init": CREATURES.set,
}
