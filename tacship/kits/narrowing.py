"""Cutting a fight down to what bears on one turn, so that its description can be kept and reused.

A cut-down fight is built from nothing but what its key holds, so equal keys mean equal fights.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter
from typing import Any, Generic

from tacship.core.caching import blank, keyed_by
from tacship.core.commands.prospects import Situation
from tacship.core.models import field_names
from tacship.core.state.effects import Effect
from tacship.core.state.fight import PARTY, C, Combatant, F
from tacship.core.state.goals import Clock
from tacship.core.state.stat_block import StatBlock
from tacship.core.state.turn_order import Order

#: A forecast meets the same situations again and again, so this many are kept.
_MOST_KEPT = 4000
_effect_fields = attrgetter(*sorted(field_names(Effect) - {"ends", "bonus"}))


def _unit_key(
    unit: Combatant, sheet: StatBlock, effects: Iterable[Effect[Any]], fields: dict[str, Any]
) -> Hashable:
    marks = [(_effect_fields(effect), *effect.bonus.items()) for effect in effects]
    return unit.id, unit.name, unit.side, unit.aboard, id(sheet), repr(fields), *marks


@keyed_by(_unit_key, _MOST_KEPT)
def with_only(
    unit: C, sheet: StatBlock, effects: Sequence[Effect[Any]], fields: dict[str, Any]
) -> C:
    """Return it with only who it is and these fields, which must be plain data. No effect ends.

    Combatants that come out alike are the very same object.
    """
    who = {"id": unit.id, "name": unit.name, "side": unit.side, "aboard": unit.aboard}
    lasting = tuple(effect.but(ends=None) for effect in effects)
    return blank(type(unit)).but(**who, sheet=sheet, effects=lasting, **fields)


class Narrowed(Generic[F]):
    """What is left of a fight for one combatant's turn. Of the clocks it has only the keys."""

    def __init__(
        self,
        fight: F,
        unit: Combatant,
        units: Sequence[Combatant],
        shared: dict[str, object],
        fields: dict[str, object],
        turn: tuple[int, str | None],
    ) -> None:
        """`units` come from `with_only`. `turn` is the round, and whose turn it is.

        `shared` and `fields` are more of the fight's fields: frozen parts of it, and plain data.
        """
        self.who, self._model, self._units, self._turn = unit.id, type(fight), units, turn
        self._shared = shared | {"table": fight.table, "goals": fight.goals}
        self._shared["reserves"] = fight.reserves
        self._fields = fields | {"us": fight.us, "retired": fight.retired}
        is_gm = unit.side != PARTY
        self._clocks = [key for key, clock in fight.clocks.items() if is_gm or not clock.hidden]

    @property
    def key(self) -> Hashable:
        parts = map(id, (*self._shared.values(), *self._units))
        return self.who, self._turn, repr(self._fields), *self._clocks, *parts

    def fight(self) -> F:
        return blank(self._model).but(
            combatants={unit.id: unit for unit in self._units},
            order=Order(round=self._turn[0], active=self._turn[1]),
            clocks=dict.fromkeys(self._clocks, blank(Clock)),
            **self._shared,
            **self._fields,
        )


def keeping(describe: Callable[[F, str], Situation]) -> Callable[[Narrowed[F]], Situation]:
    """Return a function that describes each cut-down fight only once."""

    @keyed_by(attrgetter("key"), _MOST_KEPT)
    def described(narrowed: Narrowed[F]) -> Situation:
        return describe(narrowed.fight(), narrowed.who)

    return described
