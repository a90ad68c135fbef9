"""The requirements that the classes' actions name in `needs`."""

from tacship.kits.decks.plan import read_square
from tacship.kits.resources import left
from tacship.kits.sf2e.creatures import FOCUS
from tacship.rules.tactical.actions.classes.envoy import allies_free_to_move
from tacship.rules.tactical.actions.classes.tinkering import CAN_OVERCLOCK, overclocked_item
from tacship.rules.tactical.actions.gear import as_wielded
from tacship.rules.tactical.actions.requirements.need import Context, Need
from tacship.rules.tactical.content import WEAPONS
from tacship.rules.tactical.mechanics.attunement import attunement
from tacship.rules.tactical.mechanics.devices import deployed, mines_left
from tacship.rules.tactical.mechanics.position import distance
from tacship.rules.tactical.mechanics.quantum_field import FREE_LOOK
from tacship.rules.tactical.mechanics.stations import helmed_by
from tacship.rules.tactical.mechanics.vitality import missing, pool
from tacship.rules.tactical.state.fight import MINE, TURRET

_DIRECTIVE_FEET = 60


def _is_directable(context: Context) -> bool:
    fight, actor, target = context.fight, context.actor, context.target
    if target.in_space:
        return helmed_by(fight, actor) is not None
    return (distance(fight, actor, target) or 0) <= _DIRECTIVE_FEET


def _is_markable(context: Context) -> bool:
    """With no weapon on file, anything is."""
    fight, actor, target = context.fight, context.actor, context.target
    if target.in_space:
        station = helmed_by(fight, actor)
        weapon = WEAPONS.get(station.weapon or "") if station else None
        return weapon is None or not weapon.area
    increments = [
        strike.increment or strike.range
        for strike in actor.sheet.strikes
        if not (strike.area or strike.trait("area") or "melee" in strike.traits)
    ]
    away = distance(fight, actor, target) or 0
    in_reach = (feet == "any" or (isinstance(feet, int) and away <= feet) for feet in increments)
    return not actor.sheet.strikes or any(in_reach)


def _has_some(count: tuple[int, int] | None) -> bool:
    return count is None or count[0] > 0


def _has_spent_focus(context: Context) -> bool:
    actor = context.actor
    held = pool(context.fight, actor)
    return left(actor, FOCUS) != actor.sheet.focus or (held is not None and held[0] < held[1])


def _may_be_hurt(context: Context) -> bool:
    """With no maximum on file, it cannot be told."""
    target = context.target
    return missing(target) > 0 or target.max_hp is None


def _has_mine_there(context: Context) -> bool:
    mines = deployed(context.fight, context.actor, MINE)
    named = context.attempt.words.get("at")
    return read_square(named) in mines if named else bool(mines)


def _is_on_a_mine(context: Context) -> bool:
    fight, mover = context.fight, context.attempt.provoker
    if mover is None or fight[mover].aboard != context.actor.aboard:
        return False
    mines = deployed(fight, context.actor, MINE)
    return any(at in mines for at in fight.space(fight[mover]).squares())


def _has_overclocked_weapon(context: Context) -> bool:
    item, station = overclocked_item(context.actor), context.attempt.station
    if station:
        return item == station.id
    weapons = map(as_wielded, context.actor.sheet.strikes) if item else ()
    return any(weapon.key == item and weapon.attack is not None for weapon in weapons)


NEEDS: dict[str, Need] = {
    "attuned": Need("it must Attune first", lambda c: attunement(c.actor)),
    "mobile-ally": Need(
        "no ally within 30 feet can move", lambda c: allies_free_to_move(c.fight, c.actor)
    ),
    "vitality": Need("the vitality network is empty", lambda c: _has_some(pool(c.fight, c.actor))),
    "spent-focus": Need("no Focus Points or vitality are spent", _has_spent_focus),
    "insight": Need("it follows a Sustain of the field", lambda c: c.actor.has(FREE_LOOK)),
    "slot-cast": Need("it follows a spell from a slot", lambda c: c.actor.has(CAN_OVERCLOCK)),
    "overclock": Need("nothing is overclocked", lambda c: overclocked_item(c.actor)),
    "overclocked-weapon": Need("that weapon is not overclocked", _has_overclocked_weapon),
    "spare-mine": Need("no mines are left", lambda c: _has_some(mines_left(c.actor))),
    "deck-mine": Need("there is no mine of yours there", _has_mine_there),
    "mine-underfoot": Need("no foe has stepped on a mine", _is_on_a_mine),
    "turret": Need("no turret is deployed here", lambda c: deployed(c.fight, c.actor, TURRET)),
}

#: Each reason follows the target's name.
TARGET_NEEDS: dict[str, Need] = {
    "hurt": Need("is not hurt", _may_be_hurt),
    "directable": Need("is not within 60 feet, or seen from a station", _is_directable),
    "markable": Need("is not in the first increment of a ranged weapon with no area", _is_markable),
}
