"""Taking what the players may not know out of a fight."""

from collections.abc import Container, Mapping
from typing import Any, TypeVar

from tacship.core.order import Order
from tacship.core.state import Combatant, Fight
from tacship.core.wording import health_word

F = TypeVar("F", bound=Fight)
C = TypeVar("C", bound=Combatant)


def public_fight(fight: F, known: Mapping[str, Combatant]) -> F:
    """A fight of these combatants alone. Every field that is not named here is left behind."""
    return type(fight)(
        title=fight.public_title or fight[fight.us].name,
        seed=0,
        table=fight.table,
        outcome=fight.outcome,
        xp=fight.xp,
        us=fight.us,
        combatants=known,
        order=public_order(fight.order, known),
    )


def public_order(order: Order, known: Container[str | None]) -> Order:
    # During a hidden turn the marker stays on the last one that they saw.
    seen = [who for who in (*order.acted, order.active) if who in known]
    return Order(
        slots=tuple(slot for slot in order.slots if slot.who in known),
        round=order.round,
        active=seen[-1] if seen else None,
        acted=tuple(who for who in seen[:-1] if who),
        missed=tuple(who for who in order.missed if who in known),
    )


def without_notes(friend: C) -> C:
    """One of the party's own, as they may see it."""
    return friend.but(sheet=friend.sheet.but(notes=""))


def outward(foe: Combatant) -> dict[str, Any]:
    """The fields of a foe that anyone can see. Scenery shows no health until it is hit."""
    looks = health_word(foe)
    if looks == "unharmed" and not (foe.is_ship or foe.is_creature):
        looks = "detected"
    return {"id": foe.id, "name": foe.contact_name, "out": foe.out, "looks": looks}
