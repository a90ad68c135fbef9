"""Damage and healing: immunities, weaknesses, resistances, Hardness, shields and Hit Points."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from tacship.core.dice.damage_notation import Amounts, totals_by_type
from tacship.core.state.fight import F
from tacship.kits.sf2e.content import PHYSICAL
from tacship.kits.sf2e.creatures import Sf2eCombatant
from tacship.kits.sf2e.dying import fall, instant_death, revive, set_dying
from tacship.kits.sf2e.play import C, Sf2ePlay
from tacship.kits.shields import damage_words, lose, restore_hp

_LAST_STAND = "last-stand"


@dataclass
class DamageEvent:
    """All the damage that one effect deals to one victim.

    Extra damage may be rolled after the hit itself, so `harm` can add to an event several times.
    Defences, massive damage and dropping to 0 each count once, for the running total.
    """

    victim: str
    #: Those that matter here: area, bypassing, concussive, death and nonlethal.
    traits: tuple[str, ...] = ()
    critical: bool = False
    #: A reaction's resistance to it, and what a reaction cancels after all defences.
    resisted: int = 0
    cancelled: int = 0

    #: So far: the damage by type, what the defences left of it, and what got past the shields.
    by_type: Counter[str] = field(default_factory=Counter)
    taken: int = 0
    through: int = 0
    #: The victim has used its last stand against it.
    survived: bool = False
    #: The steps of dying that it has caused.
    steps: int = 0


def share_of(amount: float, share: float) -> int:
    """Double or halve an amount. Halving rounds down, but leaves at least 1."""
    return max(int(amount * share), 1) if amount > 0 and share else 0


def scaled(amounts: Amounts, share: float) -> Amounts:
    """Double or halve the total of each type."""
    return [(share_of(amount, share), kind) for kind, amount in totals_by_type(amounts).items()]


def harm(play: Sf2ePlay[F, C], event: DamageEvent, amounts: Amounts) -> None:
    """Add damage to an event, and apply as much as that changes the event's total."""
    who, unit, added = event.victim, play[event.victim], totals_by_type(amounts)
    event.by_type.update(added)
    total = after_defences(unit, event.by_type, event.traits, event.resisted)
    taken = max(total - unit.sheet.hardness - event.cancelled - event.taken, 0)
    absorbed = 0 if "bypassing" in event.traits else min(unit.sp, taken)
    through = lost = taken - absorbed
    wakes = unit.is_creature and not event.through
    event.taken += taken
    event.through += through

    holds_on = _has_last_stand(unit) and 0 < (unit.hp or 0) <= through - unit.temp_hp
    if holds_on:
        event.survived = True
        play.change(who, uses={**unit.uses, _LAST_STAND: (1, 0)})
    if event.survived:
        lost = min(through, unit.temp_hp + (unit.hp or 1) - 1)

    lose(play, who, absorbed, lost, damage_words(added, taken))
    if holds_on:
        play.log(f"{play.called(who)} holds on, this once", "warning")
    if not through:
        return
    if through <= unit.temp_hp:
        if wakes and unit.hp != 0:
            play.end_effects(who, lambda effect: effect.name == "unconscious")
        return
    if cause := instant_death(play[who], event.through, event.traits):
        play.log(f"{play.called(who)} suffers {cause}", "danger")
        play.take_out(who, "dead")
    elif unit.out:
        return
    elif play[who].hp == 0 or unit.dying_value:
        _fall_once(play, event)
    elif 0 < (play[who].hp or 0) <= unit.sheet.broken_threshold:
        play.take_out(who, "broken")
    elif wakes:
        play.end_effects(who, lambda effect: effect.name == "unconscious")


def _fall_once(play: Sf2ePlay[F, C], event: DamageEvent) -> None:
    """Apply the dying rules, at most once for an event."""
    who, steps = event.victim, 2 if event.critical else 1
    if not event.steps:
        fall(play, who, critical=event.critical, nonlethal="nonlethal" in event.traits)
    elif steps > event.steps and play[who].dying_value:
        # Damage that came before the roll felled it, and the roll was then critical.
        set_dying(play, who, play[who].dying_value + 1)
    event.steps = steps


def _has_last_stand(unit: Sf2eCombatant) -> bool:
    return unit.sheet.last_stand and _LAST_STAND not in unit.uses


def heal(play: Sf2ePlay[F, C], who: str, amount: int) -> None:
    restore_hp(play, who, amount)
    if amount:
        revive(play, who)


_CONCUSSIVE = ("bludgeoning", "piercing")


def _defence_names(kind: str) -> tuple[str, ...]:
    """What an immunity, weakness or resistance to this type of damage may be called."""
    return (kind, "all", "physical") if kind in PHYSICAL else (kind, "all")


def _resistance(unit: Sf2eCombatant, kind: str, traits: Collection[str]) -> int | None:
    """The highest resistance to one type, or None if it is immune.

    Concussive damage meets the weaker of the defences against bludgeoning and piercing.
    """
    kinds = _CONCUSSIVE if "concussive" in traits and kind in _CONCUSSIVE else (kind,)
    immune, found = unit.immunities, []
    for each in kinds:
        if immune.isdisjoint(_defence_names(each)):
            own = [unit.sheet.resistances.get(name, 0) for name in _defence_names(each)]
            granted = [e.value or 0 for e in unit.effects if e.name == f"resists {each}"]
            found.append(max(own + granted))
    return min(found, default=None)


def is_immune_to_damage(unit: Sf2eCombatant, kind: str, traits: Collection[str]) -> bool:
    if "area" in traits and "area" in unit.immunities:
        return True
    return _resistance(unit, kind, traits) is None


def after_defences(
    unit: Sf2eCombatant, by_type: Mapping[str, int], traits: Collection[str], resisted: int = 0
) -> int:
    """Apply immunity, then the highest weakness, then the highest resistance, to each type.

    A weakness or resistance to area damage counts once, with the type that it changes most.
    """
    sheet, is_area = unit.sheet, "area" in traits
    area_weakness = sheet.weaknesses.get("area", 0) if is_area else 0
    area_resistance = sheet.resistances.get("area", 0) if is_area else 0
    total = added = removed = 0
    for kind, amount in by_type.items():
        if amount <= 0 or is_immune_to_damage(unit, kind, traits):
            continue
        resistance = max(_resistance(unit, kind, traits) or 0, resisted)
        weakness = max(sheet.weaknesses.get(name, 0) for name in _defence_names(kind))
        left = max(amount + weakness - resistance, 0)
        total += left
        added = max(added, amount + area_weakness - resistance - left)
        removed = max(removed, area_resistance - resistance)
    return max(total + added - removed, 0)
