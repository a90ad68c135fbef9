"""Taking what the players may not know out of a fight.

Their copy is built from what they may know, so a new field stays secret until it is named here.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from tacship.core.names import slug
from tacship.core.state.effects import Effect, Ending, P_co
from tacship.core.state.fight import Combatant, Fight, Table
from tacship.core.state.turn_order import Order
from tacship.core.views.wording import health_word
from tacship.kits.decks.plan import deck_of, read_square
from tacship.kits.decks.positions import DeckCombatant
from tacship.kits.decks.stations import BaseStation

F = TypeVar("F", bound=Fight)
C = TypeVar("C", bound=Combatant)

#: Stands for all the stations that they do not know, lest those they do seem to be all there are.
OTHER_STATIONS = "other stations"


@dataclass(frozen=True, eq=False)
class PublicIds:
    """The id that each known combatant has in the players' copy. A real id spells a real name."""

    of: Mapping[str | None, str]


def public_ids(known: Iterable[Combatant]) -> PublicIds:
    """The same object for as long as the names stay the same, so that it can key a memo."""
    return _public_ids(tuple((unit.id, unit.contact_name) for unit in known))


@lru_cache(maxsize=4)
def _public_ids(names: tuple[tuple[str, str], ...]) -> PublicIds:
    real_ids: dict[str, str] = {}
    for who, name in names:
        public = slug(name)
        # The GM may have called something "Contact 1".
        while public in real_ids:
            public += "+"
        real_ids[public] = who
    return PublicIds({who: public for public, who in real_ids.items()})


def public_fight(fight: F, known: Iterable[Combatant], ids: PublicIds) -> F:
    """A fight of these public combatants alone."""
    switches = {name: getattr(fight.table, name) for name in Table.model_fields}
    return type(fight)(
        title=fight.public_title or fight[fight.us].name,
        seed=0,
        table=type(fight.table).model_construct(**switches),
        outcome=fight.outcome,
        xp=fight.xp,
        us=ids.of[fight.us],
        combatants={unit.id: unit for unit in known},
        order=public_order(fight.order, ids.of),
    )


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
    """Those that the players know of, with only what they know of each."""
    public: list[Effect[P_co]] = []
    unknown: dict[str, int] = {}
    for effect in effects:
        against_a_side = (effect.vs or "").startswith("side:")
        if effect.hush or not (effect.vs is None or against_a_side or effect.vs in ids.of):
            continue
        shown = effect.as_players_know
        # Modifiers of one name do not add up, so different names must stay different.
        number = unknown.setdefault(effect.name, len(unknown) + 1) if effect.secret_of else 1
        public.append(
            Effect(
                name=shown.name if number == 1 else f"{shown.name} {number}",
                value=shown.value,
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
    """Whose turn counts the rounds is left out, or a gap there would betray a hidden one."""
    if ends is None:
        return None
    return ends.but(who=ids.of.get(ends.who) if ends.edge == "end" else None)


def public_friend(friend: C, ids: PublicIds, effects: tuple[Effect, ...]) -> C:
    """One of the party's own, without the GM's notes or the place where the file put it."""
    sheet = friend.sheet
    placing = {"aboard", "at"}.intersection(type(sheet).model_fields)
    sheet = sheet.but(name=friend.name, notes="", based_on=None, **dict.fromkeys(placing))
    return friend.but(id=ids.of[friend.id], sheet=sheet, effects=effects)


def outward(foe: Combatant, ids: PublicIds) -> dict[str, Any]:
    """The fields of a foe that anyone can see. Scenery shows no health until it is hit."""
    looks = health_word(foe)
    if looks == "unharmed" and not (foe.is_ship or foe.is_creature):
        looks = "detected"
    return {"id": ids.of[foe.id], "name": foe.contact_name, "out": foe.out, "looks": looks}


def seen_position(station: BaseStation, known_plan: str) -> dict[str, Any]:
    """A station's mark and square, if the party has seen them."""
    if station.square in deck_of(known_plan).floor:
        return {"mark": station.mark, "square": station.square}
    return {}


def seen_places(ship: DeckCombatant, known_plan: str) -> dict[str, str]:
    floor = deck_of(known_plan).floor
    return {place: at for place, at in ship.sheet.places.items() if read_square(at) in floor}
