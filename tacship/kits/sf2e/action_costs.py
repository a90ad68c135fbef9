"""Checking and spending the three actions of a turn."""

from tacship.core.names import counted, listing
from tacship.core.state.fight import F, Fight
from tacship.kits.sf2e.creatures import Sf2eCombatant
from tacship.kits.sf2e.play import C, Sf2ePlay
from tacship.kits.sf2e.restrictions import usable_actions


def short_of_actions(fight: Fight, actor: Sf2eCombatant, cost: int, key: str = "") -> str | None:
    """Return why the actor cannot spend `cost` actions now on the action `key`, or None."""
    if not (cost and fight.table.actions and actor.takes_turns and fight.underway):
        return None
    if actor.id != fight.order.active:
        return f"it is not {actor.name}'s turn"
    if actor.actions < cost:
        return f"it takes {counted(cost, 'action')}, and {actor.name} has {actor.actions} left"
    if usable_actions(actor, key) < cost:
        return f"{actor.name}'s extra action is only for {listing(actor.quickened_for)}"
    return None


def spend_actions(play: Sf2ePlay[F, C], who: str, cost: int, key: str = "") -> None:
    if play.fight.underway and play.fight.table.actions and cost:
        unit = play[who]
        left = max(unit.actions - cost, 0)
        # Quickened's limited action is spent as soon as it can be.
        limit = unit.quickened_for if left and key not in unit.quickened_for else ()
        play.change(who, actions=left, quickened_for=limit)


def action_glyphs(cost: int) -> str:
    """A mark for each action, or a dot for a free one."""
    return "◆" * cost or "·"
