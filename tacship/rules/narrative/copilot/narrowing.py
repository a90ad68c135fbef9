"""Cutting a fight down to what bears on one combatant's turn, and a key for what is left.

The cut-down fight is built from its key's parts alone, so equal keys mean equal fights.
"""

from collections.abc import Hashable
from operator import attrgetter
from typing import Any

from tacship.core.caching import by_identity, keyed_by
from tacship.core.models import field_names
from tacship.core.state.effects import Effect
from tacship.core.state.fight import PARTY
from tacship.core.state.goals import Clock
from tacship.core.state.turn_order import Order
from tacship.kits.knowledge import stand_in_hp, with_evident_effects
from tacship.rules.narrative.state.fight import HELPLESS, NarrativeFight, Unit
from tacship.rules.narrative.state.sheet import Sheet

UNKNOWN_SHEET = Sheet(name="foe")
_OF_ANYONE = ("id", "name", "side", "aboard", "hidden", "out")
_OF_A_FRIEND = (*_OF_ANYONE, "role", "acted", "allowed", "spent", "tactic")
_OF_ITSELF = (*_OF_A_FRIEND, "barred")
_BLANK_UNIT, _BLANK_FIGHT = Unit.model_construct(), NarrativeFight.model_construct()
#: The fields of the fight that are kept whole: those compared by identity, and by value.
_SHARED, _PLAIN = ("table", "tactics", "goals", "reserves"), ("us", "retired", "alternative_dcs")
_shared_fields, _plain_fields = attrgetter(*_SHARED), attrgetter(*_PLAIN)
_effect_fields = attrgetter(*sorted(field_names(Effect) - {"ends", "bonus"}))
_Effects = tuple[Effect[Any], ...]


class Narrowed:
    def __init__(self, fight: NarrativeFight, unit: Unit) -> None:
        side = unit.side
        self._units = []
        for other in fight.combatants.values():
            evident = with_evident_effects(fight, side, other) if other.effects else other
            self._units.append(_narrowed(evident, side, other is unit))
        self._shared, self._plain = _shared_fields(fight), _plain_fields(fight)
        self._clocks = [key for key, c in fight.clocks.items() if side != PARTY or not c.hidden]
        self._round, self._barred, self._last_to_act = 1, [], fight.last_to_act
        if unit.is_foe:
            # A tactic is weighed differently only in the first round.
            self._round, self._last_to_act = min(fight.round, 2), None
            self._barred = [key for key, last in fight.lockouts.items() if last >= fight.round]

    @property
    def key(self) -> Hashable:
        timing = self._round, self._last_to_act, *self._barred
        return timing, self._plain, tuple(self._clocks), *map(id, (*self._shared, *self._units))

    def fight(self) -> NarrativeFight:
        return _BLANK_FIGHT.but(
            combatants={unit.id: unit for unit in self._units},
            order=Order(round=self._round),
            last_to_act=self._last_to_act,
            lockouts=dict.fromkeys(self._barred, self._round),
            clocks=dict.fromkeys(self._clocks, Clock.model_construct()),
            **dict(zip((*_SHARED, *_PLAIN), (*self._shared, *self._plain), strict=True)),
        )


@by_identity
def _narrowed(unit: Unit, side: str, is_acting: bool) -> Unit:
    effects = unit.effects
    if effects and not (unit.is_ship or is_acting):
        effects = tuple(effect for effect in effects if effect.name in HELPLESS)
    if unit.side == side:
        names = _OF_ITSELF if is_acting else _OF_A_FRIEND
        return _unit(unit.sheet, effects, None, names, attrgetter(*names)(unit))
    # Only the crew pick their target by how it looks.
    hp = stand_in_hp(unit) if unit.is_foe else None
    return _unit(UNKNOWN_SHEET, effects, hp, _OF_ANYONE, attrgetter(*_OF_ANYONE)(unit))


def _unit_key(sheet: Sheet, effects: _Effects, *others: Hashable) -> Hashable:
    return id(sheet), others, *[(_effect_fields(e), *e.bonus.items()) for e in effects]


@keyed_by(_unit_key)
def _unit(
    sheet: Sheet, effects: _Effects, hp: int | None, names: tuple[str, ...], values: tuple[Any, ...]
) -> Unit:
    """Combatants that are alike in all of this get the very same object."""
    lasting = tuple(effect.but(ends=None) for effect in effects)
    fields = dict(zip(names, values, strict=True))
    return _BLANK_UNIT.but(sheet=sheet, effects=lasting, hp=hp, **fields)
