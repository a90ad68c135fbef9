"""The scene as the players know it. Their view and their JSON are built from this alone."""

from tacship.core.state.fight import PARTY
from tacship.core.views.players import (
    PublicIds,
    players_copy,
    public_effects,
    public_friend,
    visible_fields,
)
from tacship.rules.cinematic.actions.attempt import useful_actions
from tacship.rules.cinematic.content.actions import Action
from tacship.rules.cinematic.state.fight import CinematicFight, Unit
from tacship.rules.cinematic.state.sheet import Sheet


def as_players_know(fight: CinematicFight) -> CinematicFight:
    copy, _ = players_copy(fight, lambda _, unit: not unit.secret, _public)
    return copy.but(roles_used=fight.roles_used, ai_used=fight.ai_used)


def _public(fight: CinematicFight, unit: Unit, ids: PublicIds) -> Unit:
    if unit.side != PARTY:
        effects, sheet = public_effects(unit.effects, ids), Sheet(name=unit.name)
        return Unit(**visible_fields(unit, ids), kind=unit.kind, sheet=sheet, effects=effects)
    friend = public_friend(unit, ids, "aims_at")
    # Outcomes can name hidden clocks and threats, so the players get only what is on offer.
    offered = useful_actions(fight) if unit.id == fight.us else unit.sheet.own_actions.values()
    actions = tuple(Action(name=each.name, role=each.role, cost=each.cost) for each in offered)
    sheet = friend.sheet.but(strikes=(), actions=actions, routine=())
    return friend.but(sheet=sheet, aboard=ids.of.get(unit.aboard))
