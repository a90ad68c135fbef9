"""What the co-pilot may know of a fight, and of anyone's shields."""

from collections.abc import Callable
from typing import Any

from tacship.core.caching import by_identity
from tacship.core.state.effects import Effect
from tacship.core.state.fight import PARTY, C, Combatant, F, Fight
from tacship.core.state.stat_block import StatBlock
from tacship.core.views.wording import health_word
from tacship.kits.shields import ShieldedCombatant

#: The room in the shields of one who has no maximum on file.
_NO_MAXIMUM = 64
#: The Hit Points that stand in for each look of a foe's. They are too many for any blow to fell it.
_LOOKS = {
    "unharmed": 100_000,
    "scratched": 90_000,
    "damaged": 60_000,
    "crippled": 20_000,
    "down": 0,
}


def protection_room(unit: Combatant) -> int:
    most = unit.sheet.on_file("sp")
    if not most or not isinstance(unit, ShieldedCombatant):
        return _NO_MAXIMUM
    return max(most - unit.sp, 0)


def stand_in_hp(foe: Combatant) -> int:
    """Return Hit Points that say only how it looks."""
    return _LOOKS["down" if foe.hp == 0 else health_word(foe)]


def with_evident_effects(fight: Fight, side: str, unit: C) -> C:
    """Return it with only the effects that a side knows of. The GM's side knows of them all."""
    if side != PARTY or not any(effect.log_prefix for effect in unit.effects):
        return unit

    def is_known(effect: Effect) -> bool:
        maker = fight.combatants.get(effect.source or "")
        return not effect.log_prefix or (maker is not None and maker.side == side)

    return unit.but(effects=tuple(filter(is_known, unit.effects)))


def with_evident_effects_only(fight: F, side: str) -> F:
    """Return the fight with only the effects that a side knows of."""
    units = fight.combatants
    if side != PARTY or not any(e.log_prefix for unit in units.values() for e in unit.effects):
        return fight
    return fight.but(combatants={k: with_evident_effects(fight, side, u) for k, u in units.items()})


def as_side_knows(fight: F, side: str, outward: Callable[[Any], Combatant]) -> F:
    """Return the fight without what is secret from a side.

    Each foe is as `outward` gives it, with Hit Points that say only how it looks.
    """
    units = {}
    for key, unit in fight.combatants.items():
        known = unit
        if unit.side != side:
            known = _looking(outward(unit), stand_in_hp(unit))
        units[key] = with_evident_effects(fight, side, known) if known.effects else known
    is_gm = side != PARTY
    goals = {key: goal for key, goal in fight.goals.items() if is_gm or not goal.hidden}
    clocks = {key: clock for key, clock in fight.clocks.items() if is_gm or not clock.hidden}
    return fight.but(combatants=units, goals=goals, clocks=clocks, events=(), aimed={})


@by_identity
def _looking(foe: Combatant, hp: int) -> Combatant:
    return foe.but(sheet=_with_stand_in_hp(foe.sheet), hp=hp, taken=0, max_hp_lost=0)


@by_identity
def _with_stand_in_hp(sheet: StatBlock) -> StatBlock:
    return sheet.but(hp=_LOOKS["unharmed"])
