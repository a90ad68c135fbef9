"""Checking and spending the three actions of a turn."""

from tacship.core.names import counted
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def short_of_actions(fight: TacticalFight, actor: Unit, cost: int) -> str | None:
    """Return why the actor cannot spend `cost` actions now, or None if it can."""
    if not (fight.underway and fight.table.actions and cost and actor.takes_turns):
        return None
    if actor.id != fight.order.active:
        return f"it is not {actor.name}'s turn"
    if actor.actions < cost:
        return f"it takes {counted(cost, 'action')}, and {actor.name} has {actor.actions} left"
    return None


def spend_actions(play: TacticalPlay, who: str, cost: int) -> None:
    if play.fight.underway and play.fight.table.actions and cost:
        play.change(who, actions=max(play[who].actions - cost, 0))
