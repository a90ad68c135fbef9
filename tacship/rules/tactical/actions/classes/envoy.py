"""Whom an envoy's Into Position can move."""

from tacship.rules.tactical.mechanics.grid import on_one_deck
from tacship.rules.tactical.mechanics.movement import stuck
from tacship.rules.tactical.mechanics.position import distance
from tacship.rules.tactical.state.fight import TacticalFight, Unit

_INTO_POSITION_FEET = 30


def allies_free_to_move(fight: TacticalFight, envoy: Unit) -> list[Unit]:
    return [
        ally
        for ally in fight.aboard(fight.vessel(envoy))
        if ally.is_creature and ally.side == envoy.side and ally.id != envoy.id
        if on_one_deck(envoy, ally) and ally.reaction and not (ally.readied or stuck(fight, ally))
        if (distance(fight, envoy, ally) or 0) <= _INTO_POSITION_FEET
    ]
