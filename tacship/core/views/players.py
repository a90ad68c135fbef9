"""Taking what the players may not know out of a fight.

Their copy is built from what they may know, so a new field stays secret until it is named here.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import is_not
from typing import Any, TypeVar, cast

from tacship.core.caching import by_identity
from tacship.core.models import Frozen
from tacship.core.names import slug
from tacship.core.state.effects import Effect, Ending, P_co
from tacship.core.state.fight import PARTY, C, Combatant, F
from tacship.core.state.stat_block import StatBlock
from tacship.core.state.turn_order import Order
from tacship.core.views.goals import public_clocks, public_goals
from tacship.core.views.wording import health_word

M = TypeVar("M", bound=Frozen)


@dataclass(frozen=True, eq=False)
class PublicIds:
    """The id that each known combatant has in the players' copy. A real id spells a real name."""

    of: Mapping[str | None, str]
    #: The real ids of the party's own.
    party: frozenset[str]


@lru_cache(maxsize=4)
def _public_ids(names: tuple[tuple[str, str], ...], party: frozenset[str]) -> PublicIds:
    """The same object for as long as the names stay the same, so that it can key a cache."""
    real_ids: dict[str, str] = {}
    for who, name in names:
        public = slug(name)
        # The GM may have called something "Contact 1".
        while public in real_ids:
            public += "+"
        real_ids[public] = who
    return PublicIds({who: public for public, who in real_ids.items()}, party)


def public_ids(known: Sequence[Combatant]) -> PublicIds:
    party = frozenset(unit.id for unit in known if unit.side == PARTY)
    return _public_ids(tuple((unit.id, unit.contact_name) for unit in known), party)


def players_copy(
    fight: F, is_known: Callable[[F, C], bool], public: Callable[[F, C, PublicIds], C]
) -> tuple[F, PublicIds]:
    """Return the players' copy of the fields that every fight has, and the ids used in it.

    It holds the combatants for which `is_known` is true, each as `public` returns it.
    """
    everyone = cast("Iterable[C]", fight.combatants.values())
    known = [unit for unit in everyone if is_known(fight, unit)]
    ids = public_ids(known)
    copy = type(fight)(
        title=fight.public_title or fight[fight.us].name,
        seed=0,
        table=type(fight.table).model_construct().but(**fight.table.switches),
        outcome=fight.outcome,
        xp=fight.xp,
        us=ids.of[fight.us],
        combatants={ids.of[unit.id]: public(fight, unit, ids) for unit in known},
        order=public_order(fight.order, ids.of),
        clocks=public_clocks(fight.clocks),
        goals=public_goals(fight.goals),
    )
    return copy, ids


def public_order(order: Order, ids: Mapping[str | None, str]) -> Order:
    # During a hidden turn the marker stays on the last one that they saw.
    seen = [ids[who] for who in (*order.acted, order.active) if who in ids]
    slots = (slot for slot in order.slots if slot.who in ids)
    return Order(
        slots=tuple(s if ids[s.who] == s.who else s.but(who=ids[s.who]) for s in slots),
        round=order.round,
        active=seen[-1] if seen else None,
        acted=tuple(seen[:-1]),
        missed=tuple(ids[who] for who in order.missed if who in ids),
    )


def public_effects(effects: Iterable[Effect[P_co]], ids: PublicIds) -> tuple[Effect[P_co], ...]:
    """Return the effects that the players know of, with only what they know of each."""
    public: list[Effect[P_co]] = []
    unknown: dict[str, int] = {}
    for effect in effects:
        against_a_side = (effect.vs or "").startswith("side:")
        if effect.log_prefix or not (effect.vs is None or against_a_side or effect.vs in ids.of):
            continue
        shown = effect.as_players_know
        # Modifiers of one name do not add up, so different names must stay different.
        number = unknown.setdefault(effect.name, len(unknown) + 1) if effect.secret_of else 1
        public.append(
            Effect(
                name=shown.name if number == 1 else f"{shown.name} {number}",
                value=shown.value,
                source=None if effect.secret_of else ids.of.get(effect.source),
                sustained=effect.sustained if effect.source in ids.party else None,
                ends=_public_ending(shown.ends, ids),
                vs=shown.vs if against_a_side else ids.of.get(shown.vs),
                part=shown.part,
                bonus=shown.bonus,
                bonus_type=shown.bonus_type,
                payload=shown.payload.as_players_know() if shown.payload else None,
                once=shown.once,
            )
        )
    return tuple(public)


def _public_ending(ends: Ending | None, ids: PublicIds) -> Ending | None:
    """Drop whose turn counts the rounds, since a gap there would reveal a hidden combatant."""
    if ends is None:
        return None
    return ends.but(who=ids.of.get(ends.who) if ends.edge == "end" else None)


def without_ticks(model: M) -> M:
    """Drop every `tick` from an action or a sheet, at any depth. One may name a hidden clock."""
    changes: dict[str, object] = {}
    for name, value in model:
        if name == "tick" and value:
            changes[name] = ()
        elif isinstance(value, tuple) and value and isinstance(value[0], Frozen):
            stripped = tuple(map(without_ticks, value))
            if any(map(is_not, stripped, value)):
                changes[name] = stripped
    return model.but(**changes) if changes else model


@by_identity
def _public_sheet(sheet: StatBlock, name: str, placing: tuple[str, ...]) -> StatBlock:
    return without_ticks(sheet).but(name=name, notes="", based_on=None, **dict.fromkeys(placing))


def public_friend(friend: C, ids: PublicIds, *placing: str) -> C:
    """Return a party member without the GM's notes, or the sheet keys named in `placing`."""
    sheet = _public_sheet(friend.sheet, friend.name, placing)
    return friend.but(
        id=ids.of[friend.id], sheet=sheet, effects=public_effects(friend.effects, ids)
    )


def visible_fields(foe: Combatant, ids: PublicIds) -> dict[str, Any]:
    """The fields of a foe that anyone can see. Scenery shows no health until it is hit."""
    looks = health_word(foe)
    if looks == "unharmed" and not (foe.is_ship or foe.is_creature):
        looks = "detected"
    return {"id": ids.of[foe.id], "name": foe.contact_name, "out": foe.out, "looks": looks}
