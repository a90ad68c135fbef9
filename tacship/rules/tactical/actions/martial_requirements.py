"""The requirements that the envoy's, operative's and solarian's actions name in `needs`."""

from tacship.rules.tactical.actions.needs import Context, Need
from tacship.rules.tactical.content import WEAPONS
from tacship.rules.tactical.mechanics.attunement import attunement
from tacship.rules.tactical.mechanics.position import distance
from tacship.rules.tactical.mechanics.stations import helmed_by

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


NEEDS: dict[str, Need] = {
    "attuned": Need("it must Attune first", lambda c: attunement(c.actor)),
}

#: Each reason follows the target's name.
TARGET_NEEDS: dict[str, Need] = {
    "directable": Need("is not within 60 feet, or seen from a station", _is_directable),
    "markable": Need("is not in the first increment of a ranged weapon with no area", _is_markable),
}
