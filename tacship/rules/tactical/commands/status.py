"""The GM's pencil on a combatant: damage, repair, conditions and malfunctions."""

from tacship.core.commands.targets import who
from tacship.core.commands.words import Words
from tacship.core.dice.expressions import read_dice
from tacship.core.errors import Refusal
from tacship.core.gm_commands.amounts import helped, read_amount, read_harm, read_victims
from tacship.core.gm_commands.conditions import read_effect, read_held, read_terms
from tacship.kits.decks.commands import read_stations
from tacship.kits.sf2e.persistent_damage import PersistentDamage
from tacship.kits.shields import restore_shields
from tacship.rules.tactical.commands.set_fields import PERIL_FIELDS, set_peril_field
from tacship.rules.tactical.content import CONDITIONS
from tacship.rules.tactical.content.notation import DAMAGE_TYPES
from tacship.rules.tactical.mechanics import damage as harming
from tacship.rules.tactical.mechanics import effects
from tacship.rules.tactical.mechanics.conditions import MALFUNCTIONING
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import broken
from tacship.rules.tactical.mechanics.zero_hp import afflict
from tacship.rules.tactical.setup.validation import STATISTICS
from tacship.rules.tactical.state.fight import Unit

_FLAGS = ("crit", "nonlethal", "bypassing", "area")
_BONUS_TYPES = ("circumstance", "item", "status", "untyped")


def _can_be_hurt(unit: Unit) -> bool:
    return unit.kind not in ("feature", "mine")


def damage(play: TacticalPlay, words: Words) -> None:
    shares = read_victims(play, words, _can_be_hurt, (*DAMAGE_TYPES, *_FLAGS))
    parts, flags = read_harm(play, words, DAMAGE_TYPES, _FLAGS)
    for target, share in shares.items():
        event = harming.DamageEvent(target, tuple(flags), critical="crit" in flags)
        harming.harm(play, event, harming.scaled(parts, share))


def heal(play: TacticalPlay, words: Words) -> None:
    target = helped(play, words, _can_be_hurt)
    harming.heal(play, target, read_amount(play, words, "Healing"))


def shields(play: TacticalPlay, words: Words) -> None:
    target = helped(play, words, lambda unit: unit.is_ship)
    restore_shields(play, target, read_amount(play, words, "Shields"))


def cond(play: TacticalPlay, words: Words) -> None:
    target = who(play, words, "target")
    effect = read_effect(play, words, target, CONDITIONS).but(bonus_type="circumstance")
    name = effect.name
    if name == MALFUNCTIONING:
        raise Refusal("A malfunction is on a station: use break")
    if name == effects.PERSISTENT:
        dice = read_dice(words.amount("the damage").text)
        kind = words.maybe_name({kind: kind for kind in DAMAGE_TYPES}) or ""
        effect = effect.but(payload=PersistentDamage(dice=dice, type=kind))
    if (word := words.peek()) and word.is_number and word.is_signed:
        raise Refusal(f"Give the new value of {name}, with no sign, or a statistic before the sign")
    effect = effect.but(value=words.maybe_number("a value", 1))
    effect = read_terms(play, words, effect, STATISTICS, _BONUS_TYPES)
    valued = name in CONDITIONS and CONDITIONS[name].valued
    if name in CONDITIONS and not valued and effect.value is not None:
        raise Refusal(f"{name} takes no value. For a duration, write rounds {effect.value}")
    # Stunned for a time has no value.
    if valued and effect.value is None and not (name == "stunned" and effect.ends):
        effect = effect.but(value=1)
    if name in PERIL_FIELDS:
        set_peril_field(play, target, name, effect.value or 1)
        return
    # The GM's word replaces an earlier one, even with something weaker.
    play.detach(target, effect.replaces)
    if valued and effect.ends is None:
        play.detach(target, lambda other: other.name == name)
    afflict(play, target, effect)


def clear(play: TacticalPlay, words: Words) -> None:
    unit = play[who(play, words, "target")]
    held = [effect.name for effect in unit.effects if effect.name not in effects.QUIET]
    name = read_held(words, unit, held + ["undetected"] * unit.hidden)
    if name in PERIL_FIELDS:
        set_peril_field(play, unit.id, name, 0)
    elif name == "undetected":
        play.reveal(unit.id)
    else:
        # An action's bookkeeping effects are named after it, and end with it.
        effects.end(play, unit.id, lambda e: e.name == name or e.name.startswith(f"{name} ("))


def break_(play: TacticalPlay, words: Words) -> None:
    ship, stations = read_stations(play, words)
    dc = ends = None
    while term := words.option("dc", "rounds"):
        if term == "dc":
            dc = words.number("the repair DC", 0)
        else:
            ends = play.after_rounds(words.number("rounds", 1))
    effects.break_stations(play, ship, stations, dc, ends, regardless=True)


def fix(play: TacticalPlay, words: Words) -> None:
    named, stations = read_stations(play, words)
    ship = play[named]
    if ship.out == "destroyed":
        play.forbid(f"{ship.name} is destroyed, and past repair here")
    if set(stations).isdisjoint(broken(ship)):
        play.log(f"{play.called(ship.id)}: nothing there needs fixing", "dim")
    effects.fix_stations(play, ship.id, stations)
