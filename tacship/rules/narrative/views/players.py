"""The fight as the players know it. Their view and their JSON are built from this alone."""

from tacship.core.caching import by_identity
from tacship.core.views.players import (
    PublicIds,
    players_copy,
    public_effects,
    public_friend,
    visible_fields,
)
from tacship.rules.narrative.state.fight import NarrativeFight, Unit
from tacship.rules.narrative.state.sheet import Sheet


def as_players_know(fight: NarrativeFight) -> NarrativeFight:
    """Copy the fight without its secrets. Of an enemy, the tactic and successes are kept."""
    copy, ids = players_copy(fight, _is_known, lambda _, unit, ids: _public(unit, ids))
    last = ids.of.get(fight.last_to_act)
    return copy.but(round_limit=fight.round_limit, paused=fight.paused, last_to_act=last)


def _is_known(_fight: NarrativeFight, unit: Unit) -> bool:
    return not unit.secret


@by_identity
def _public(unit: Unit, ids: PublicIds) -> Unit:
    pending = public_effects(unit.pending, ids)
    if not unit.is_foe:
        friend = public_friend(unit, ids, "aboard")
        return friend.but(aboard=ids.of.get(unit.aboard), pending=pending)
    return Unit(
        **visible_fields(unit, ids),
        sheet=Sheet(name=unit.name),
        successes=unit.successes,
        tactic=unit.tactic,
        effects=public_effects(unit.effects, ids),
        pending=pending,
    )
