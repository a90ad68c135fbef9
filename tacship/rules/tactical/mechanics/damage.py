"""Damage and repair: defences, then shields, then Hull or Hit Points."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from tacship.kits.shields import changes, lose, restore_hp
from tacship.rules.tactical.content.notation import PHYSICAL
from tacship.rules.tactical.mechanics.conditions import immunities
from tacship.rules.tactical.mechanics.effects import end, set_value
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.zero_hp import fall, in_peril, knock_down, set_peril
from tacship.rules.tactical.state.fight import Unit

_LAST_STAND = "last-stand"
_CONCUSSIVE = ("bludgeoning", "piercing")

#: Amounts of damage, each with its type.
Amounts = list[tuple[int, str]]


@dataclass
class DamageEvent:
    """All the damage that one effect deals to one victim.

    A rider is rolled after the hit that it rides on, so `harm` may add to an event several
    times. Defences, massive damage and the fall to 0 each count once, for the running total.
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
    #: The steps of dying or compromised that it has caused.
    steps: int = 0


def share_of(amount: float, share: float) -> int:
    """Double or halve an amount. Halving rounds down, but leaves at least 1."""
    return max(int(amount * share), 1) if amount > 0 and share else 0


def scaled(amounts: Amounts, share: float) -> Amounts:
    """Double or halve the total of each type."""
    return [(share_of(amount, share), kind) for kind, amount in _by_type(amounts).items()]


def _by_type(amounts: Iterable[tuple[int, str]]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for amount, kind in amounts:
        totals[kind] += amount
    return totals


def _names(kind: str) -> tuple[str, ...]:
    """What an immunity, weakness or resistance to this type of damage may be called."""
    return (kind, "all", "physical") if kind in PHYSICAL else (kind, "all")


def _resistance(unit: Unit, kind: str, traits: Collection[str]) -> int | None:
    """The highest resistance to one type, or None if it is immune.

    Concussive damage meets the weaker of the defences against bludgeoning and piercing.
    """
    kinds = _CONCUSSIVE if "concussive" in traits and kind in _CONCUSSIVE else (kind,)
    immune, found = immunities(unit), []
    for each in kinds:
        if immune.isdisjoint(_names(each)):
            own = [unit.sheet.resistances.get(name, 0) for name in _names(each)]
            granted = [e.value or 0 for e in unit.effects if e.name == f"resists {each}"]
            found.append(max(own + granted))
    return min(found, default=None)


def is_immune_to_damage(unit: Unit, kind: str, traits: Collection[str]) -> bool:
    if "area" in traits and "area" in immunities(unit):
        return True
    return _resistance(unit, kind, traits) is None


def after_defences(
    unit: Unit, by_type: Mapping[str, int], traits: Collection[str], resisted: int = 0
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
        weakness = max(sheet.weaknesses.get(name, 0) for name in _names(kind))
        left = max(amount + weakness - resistance, 0)
        total += left
        added = max(added, amount + area_weakness - resistance - left)
        removed = max(removed, area_resistance - resistance)
    return max(total + added - removed, 0)


def harm(play: TacticalPlay, event: DamageEvent, amounts: Amounts) -> None:
    """Add damage to an event, and apply as much as that changes the event's total."""
    who, unit, added = event.victim, play[event.victim], _by_type(amounts)
    event.by_type.update(added)
    total = after_defences(unit, event.by_type, event.traits, event.resisted)
    taken = max(total - unit.sheet.hardness - event.cancelled - event.taken, 0)
    absorbed = 0 if "bypassing" in event.traits else min(unit.sp, taken)
    through = lost = taken - absorbed
    wakes = unit.is_creature and not event.through
    event.taken += taken
    event.through += through

    holds_on = _has_last_stand(unit) and 0 < (unit.hp or 0) <= through
    if holds_on:
        event.survived = True
        play.change(who, uses={**unit.uses, _LAST_STAND: (1, 0)})
    if event.survived:
        lost = min(through, (unit.hp or 1) - 1)

    dealt = " + ".join(f"{amount} {kind or 'damage'}" for kind, amount in added.items())
    defended = "" if taken == added.total() else f", {taken} after defences"
    lose(play, who, absorbed, lost, dealt + defended)
    if holds_on:
        play.log(f"{play.called(who)} holds on, this once", "warning")
    if not through:
        return
    if cause := _instant_death(play[who], event):
        play.log(f"{play.called(who)} suffers {cause}", "danger")
        play.take_out(who, "dead")
    elif unit.out:
        return
    elif play[who].hp == 0 or in_peril(unit):
        _fall_once(play, event)
    elif 0 < (play[who].hp or 0) <= unit.sheet.broken_threshold:
        play.take_out(who, "broken")
    elif wakes:
        end(play, who, lambda effect: effect.name == "unconscious")


def _instant_death(unit: Unit, event: DamageEvent) -> str | None:
    """What kills a creature at 0 Hit Points without its dying first, if anything."""
    if not unit.is_creature or unit.hp != 0 or unit.out not in (None, "unconscious"):
        return None
    if "death" in event.traits and "death" not in immunities(unit):
        return "a death effect"
    most = unit.sheet.on_file("hp")
    return "massive damage" if most and event.through >= 2 * most else None


def _fall_once(play: TacticalPlay, event: DamageEvent) -> None:
    who, steps = event.victim, 2 if event.critical else 1
    if not event.steps:
        fall(play, who, critical=event.critical, nonlethal="nonlethal" in event.traits)
    elif steps > event.steps and in_peril(play[who]):
        # Damage that came before the roll felled it, and the roll was then critical.
        set_peril(play, who, in_peril(play[who]) + 1)
    event.steps = steps


def _has_last_stand(unit: Unit) -> bool:
    return unit.sheet.last_stand and _LAST_STAND not in unit.uses


def heal(play: TacticalPlay, who: str, amount: int) -> None:
    restore_hp(play, who, amount)
    if amount:
        revive(play, who)


def revive(play: TacticalPlay, who: str) -> None:
    """Apply what follows from having at least 1 Hull or Hit Point."""
    if play[who].out == "dead":
        set_value(play, who, "doomed", 0)
    if play[who].out in ("destroyed", "dead", "inoperable", "unconscious"):
        play.bring_back(who)
        knock_down(play, who)
    end(play, who, lambda effect: effect.name in ("inoperable", "unconscious"))
    set_peril(play, who, 0)


def drain_shields(play: TacticalPlay, who: str, amount: int) -> None:
    unit = play[who]
    play.change(who, sp=max(unit.sp - amount, 0))
    numbers = f"loses {amount} SP{changes(unit, play[who]) or '. No change'}"
    play.log(f"{play.called(who)} {play.if_ours(who, numbers, 'loses shields')}", "warning")
