"""The requirements that the basic actions name in `needs`."""

from tacship.kits.sf2e.breath import can_seal
from tacship.kits.sf2e.conditions import conditions
from tacship.rules.tactical.actions.requirements.need import Context, Need
from tacship.rules.tactical.mechanics import first_aid, hiding, holds
from tacship.rules.tactical.mechanics.grid import deck_cover, is_within_reach, on_one_deck
from tacship.rules.tactical.mechanics.short_moves import nearest_way_through
from tacship.rules.tactical.mechanics.statistics import speed


def _can_take_cover(context: Context) -> bool:
    fight, actor = context.fight, context.actor
    if actor.has("prone") or hiding.has_shelter(fight, actor):
        return True
    return any(deck_cover(fight, actor, foe) for foe in hiding.watchers(fight, actor))


def _has_escape_dc(context: Context) -> bool:
    fight, attempt = context.fight, context.attempt
    if attempt.targets or "dc" in attempt.numbers or holds.holder_of(fight, context.actor):
        return True
    return any(
        _could_hold(context._replace(target=u)) for u in hiding.watchers(fight, context.actor)
    )


def _could_hold(context: Context) -> bool:
    fight, actor, target = context.fight, context.actor, context.target
    if not (target.is_creature and on_one_deck(actor, target)) or target is actor:
        return False
    on_record = any(effect.source == target.id for effect in holds.holds_on(actor))
    return on_record or is_within_reach(fight, target, actor, holds.melee_reach(target))


def _has_reaction(context: Context) -> bool:
    """Anyone who is not active gets it back before they could Ready."""
    fight, actor = context.fight, context.actor
    is_counted = fight.underway and fight.table.reactions and fight.order.active == actor.id
    return actor.reaction or not is_counted


def _has_room_beyond(context: Context) -> bool:
    """A named square is judged as the action is taken, and a foe too far off by the range."""
    fight, actor, target = context.fight, context.actor, context.target
    most = speed(fight, actor) or 0
    if "to" in context.attempt.words or not is_within_reach(fight, actor, target, most):
        return True
    way = nearest_way_through(fight, actor, target)
    if way is None or way.feet > most:
        return False
    return fight.vessel(actor).deck.shut.isdisjoint(way.squares)


_NO_HAND = "it takes a free hand"

NEEDS: dict[str, Need] = {
    "sealable": Need("it is safe already, or its armor is exposed", lambda c: can_seal(c.actor)),
    "reaction-left": Need("its reaction is spent", _has_reaction),
    "standing": Need("it is prone", lambda c: not c.actor.has("prone")),
    "free-hand": Need(_NO_HAND, lambda c: c.actor.sheet.hands),
    "hand-to-grapple": Need(
        _NO_HAND, lambda c: c.actor.sheet.hands or c.actor.has(holds.GRAPPLING)
    ),
    "shelter": Need("there is nothing to get behind", _can_take_cover),
    "held": Need("nothing holds it", lambda c: "immobilized" in conditions(c.fight, c.actor)),
    "may-escape": Need("no more tries this turn", lambda c: not c.actor.has("held fast")),
    "escape-dc": Need("no creature holds it, so give the DC: dc N", _has_escape_dc),
    "watchers": Need("no foe is on this deck", lambda c: hiding.watchers(c.fight, c.actor)),
    "out-of-sight": Need(
        "it takes standard cover or concealment from every foe",
        lambda c: not hiding.seen_by(c.fight, c.actor),
    ),
    "unseen": Need("it must Hide first", lambda c: hiding.is_unseen(c.actor)),
}

#: Each reason follows the target's name.
TARGET_NEEDS: dict[str, Need] = {
    "creature-target": Need(
        "is not another creature", lambda c: c.target.is_creature and c.target is not c.actor
    ),
    "room-beyond": Need("has no free square beyond it within one Stride", _has_room_beyond),
    "one-size-larger": Need("is too large", lambda c: c.target.size <= c.actor.size + 1),
    "sealable-target": Need("is safe already, or has exposed armor", lambda c: can_seal(c.target)),
    "armed": Need("holds no weapon", lambda c: holds.weapons(c.target)),
    "could-hold": Need("cannot be what holds it", _could_hold),
    "dying-or-bleeding": Need(
        "is not dying or bleeding", lambda c: first_aid.needs_first_aid(c.target)
    ),
    "untreated": Need(
        "cannot have it from this healer again today",
        lambda c: first_aid.is_treatable(c.target, c.actor),
    ),
}
