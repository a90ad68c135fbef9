"""Damage and repair: defences, then shields, then Hull or Hit Points."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tacship.core.pools import changes, lose, restore_hp
from tacship.rules.tactical.conditions import immunities
from tacship.rules.tactical.effects import end
from tacship.rules.tactical.forms.notation import PHYSICAL
from tacship.rules.tactical.peril import fall, in_peril, set_peril
from tacship.rules.tactical.play import BattlePlay
from tacship.rules.tactical.state import Unit

_LAST_STAND = "last-stand"


class Blow(NamedTuple):
    """How some damage arrives."""

    critical: bool = False
    #: Traits that matter here: nonlethal, bypassing, concussive and area.
    traits: tuple[str, ...] = ()
    #: A reaction's resistance to this one blow, and what it cancels after all defences.
    resisted: int = 0
    cancelled: int = 0


def after_defences(unit: Unit, kind: str, amount: float, blow: Blow) -> float:
    """Apply immunity, then the highest weakness, then the highest resistance, to one type."""
    if "concussive" in blow.traits and kind in ("piercing", "bludgeoning"):
        plain = blow._replace(traits=tuple(t for t in blow.traits if t != "concussive"))
        return max(after_defences(unit, each, amount, plain) for each in PHYSICAL[:2])
    names = [kind, "all", *["physical"] * (kind in PHYSICAL), *["area"] * ("area" in blow.traits)]
    if amount <= 0 or not immunities(unit).isdisjoint(names):
        return 0
    weakness = max(unit.sheet.weaknesses.get(name, 0) for name in names)
    granted = [e.value or 0 for e in unit.effects if e.name == f"resists {kind}"]
    resistance = max(blow.resisted, *granted, *(unit.sheet.resistances.get(n, 0) for n in names))
    return max(amount + weakness - resistance, 0)


def harm(play: BattlePlay, who: str, parts: Iterable[tuple[int, str]], blow: Blow) -> int:
    """Deal damage of one or more types. Return how much got past the shields."""
    unit = play[who]
    by_type: Counter[str] = Counter()
    for amount, kind in parts:
        by_type[kind] += amount
    total = sum(int(after_defences(unit, kind, amount, blow)) for kind, amount in by_type.items())
    total = max(total - unit.sheet.hardness - blow.cancelled, 0)
    absorbed = 0 if "bypassing" in blow.traits else min(unit.sp, total)
    through = total - absorbed
    holds_on = _has_last_stand(unit) and 0 < (unit.hp or 0) <= through
    if holds_on:
        play.change(who, uses={**unit.uses, _LAST_STAND: (1, 0)})

    dealt = " + ".join(f"{amount} {kind or 'damage'}" for kind, amount in by_type.items())
    defended = "" if total == by_type.total() else f", {total} after defences"
    lose(play, who, absorbed, (unit.hp or 0) - 1 if holds_on else through, dealt + defended)
    if holds_on:
        play.log(f"{play.called(who)} holds on, this once", "warning")
    if through and not unit.out and (play[who].hp == 0 or in_peril(unit)):
        fall(play, who, critical=blow.critical, nonlethal="nonlethal" in blow.traits)
    elif through and not unit.out and 0 < (play[who].hp or 0) <= unit.sheet.broken_threshold:
        play.take_out(who, "broken")
    return through


def _has_last_stand(unit: Unit) -> bool:
    return unit.sheet.last_stand and _LAST_STAND not in unit.uses


def heal(play: BattlePlay, who: str, amount: int) -> None:
    restore_hp(play, who, amount)
    if amount:
        revive(play, who)


def revive(play: BattlePlay, who: str) -> None:
    """Apply what follows from having at least 1 Hull or Hit Point."""
    if play[who].out in ("destroyed", "dead", "inoperable", "unconscious"):
        play.bring_back(who)
    end(play, who, lambda effect: effect.name in ("inoperable", "unconscious"))
    set_peril(play, who, 0)


def drain_shields(play: BattlePlay, who: str, amount: int) -> None:
    unit = play[who]
    play.change(who, sp=max(unit.sp - amount, 0))
    numbers = f"loses {amount} SP{changes(unit, play[who]) or '. No change'}"
    play.log(f"{play.called(who)} {play.if_ours(who, numbers, 'loses shields')}", "warning")
