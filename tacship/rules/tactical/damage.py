"""Damage and repair: defences, then shields, then Hull or Hit Points."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tacship.core.state import PARTY
from tacship.core.view import Tone
from tacship.core.wording import health_word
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
    if unit.hp is None:
        play.change(who, sp=unit.sp - absorbed, taken=unit.taken + through)
    elif holds_on:
        play.change(who, sp=unit.sp - absorbed, hp=1, uses={**unit.uses, _LAST_STAND: (1, 0)})
    else:
        play.change(who, sp=unit.sp - absorbed, hp=max(unit.hp - through, 0))

    dealt = " + ".join(f"{amount} {kind or 'damage'}" for kind, amount in by_type.items())
    defended = "" if total == by_type.total() else f", {total} after defences"
    numbers = f"takes {dealt}{defended}{_changes(unit, play[who])}"
    vague = f"is hit, and looks {health_word(play[who])}" if through else "is hit, to no effect"
    vague = "is hit on its shields" if absorbed and not through else vague
    tone: Tone = "danger" if unit.side == PARTY else "strong"
    play.log(f"{play.called(who)} {play.if_ours(who, numbers, vague)}", tone)
    if holds_on:
        play.log(f"{play.called(who)} holds on, this once", "warning")
    if through and not unit.out and (play[who].hp == 0 or in_peril(unit)):
        fall(play, who, critical=blow.critical, nonlethal="nonlethal" in blow.traits)
    elif through and not unit.out and 0 < (play[who].hp or 0) <= unit.sheet.broken_threshold:
        play.take_out(who, "broken")
    return through


def _has_last_stand(unit: Unit) -> bool:
    return unit.sheet.last_stand and _LAST_STAND not in unit.uses


def _changes(before: Unit, after: Unit) -> str:
    changes = [
        f"{name} {old} → {new}"
        for name, old, new in (
            ("SP", before.sp, after.sp),
            (before.pool_name, before.hp, after.hp),
            ("Lost so far", before.taken, after.taken),
        )
        if old != new
    ]
    return f". {', '.join(changes)}" if changes else ""


def heal(play: BattlePlay, who: str, amount: int) -> None:
    unit = play[who]
    if unit.out in ("destroyed", "dead"):
        play.forbid(f"{unit.name} is {unit.out}, and past repair here")
    if unit.hp is None:
        play.change(who, taken=max(unit.taken - amount, 0))
    else:
        most = unit.sheet.on_file("hp") or unit.hp + amount
        play.change(who, hp=min(unit.hp + amount, most))
    _log_gain(play, unit, f"{amount} {unit.pool_name}", "is repaired")
    if amount:
        revive(play, who)


def revive(play: BattlePlay, who: str) -> None:
    """Apply what follows from having at least 1 Hull or Hit Point."""
    if play[who].out in ("destroyed", "dead", "inoperable", "unconscious"):
        play.bring_back(who)
    end(play, who, lambda effect: effect.name in ("inoperable", "unconscious"))
    set_peril(play, who, 0)


def restore_shields(play: BattlePlay, who: str, amount: int) -> None:
    unit = play[who]
    # A ship with no shields of its own keeps all that it is given.
    most = unit.sheet.on_file("sp") or unit.sp + amount
    play.change(who, sp=min(unit.sp + amount, most))
    _log_gain(play, unit, f"{amount} SP", "raises its shields")


def drain_shields(play: BattlePlay, who: str, amount: int) -> None:
    unit = play[who]
    play.change(who, sp=max(unit.sp - amount, 0))
    numbers = f"loses {amount} SP{_changes(unit, play[who]) or '. No change'}"
    play.log(f"{play.called(who)} {play.if_ours(who, numbers, 'loses shields')}", "warning")


def _log_gain(play: BattlePlay, before: Unit, gained: str, vague: str) -> None:
    who = before.id
    numbers = f"gains {gained}{_changes(before, play[who]) or '. No change'}"
    play.log(f"{play.called(who)} {play.if_ours(who, numbers, vague)}", "good")
