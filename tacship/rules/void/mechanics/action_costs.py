"""Whose turn it is, and the action, bonus action and reaction that a creature has."""

from tacship.rules.void.content.actions import Cost
from tacship.rules.void.mechanics.conditions import incapacity
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit, VoidFight

COST_NAMES: dict[Cost, str] = {"action": "action", "bonus": "bonus action", "reaction": "reaction"}


def out_of_turn(fight: VoidFight, unit: Unit) -> str | None:
    """Why it cannot act now. A crew that rolls as one acts on its ship's or gunners' turns."""
    active = None if fight.in_phase else fight.active
    if not (fight.underway and fight.table.actions) or (active and active.id == unit.id):
        return None
    shared = unit.idle and active and not active.is_creature
    if shared and active and fight.vessel(active).id == fight.vessel(unit).id:
        return None
    return f"It is not {unit.name}'s turn"


def is_counted(fight: VoidFight, cost: Cost) -> bool:
    tracked = fight.table.reactions if cost == "reaction" else fight.table.actions
    return fight.underway and tracked and cost != "free"


def unaffordable(fight: VoidFight, unit: Unit, cost: Cost) -> str | None:
    """Why it cannot pay, leaving aside whose turn it is."""
    if state := incapacity(fight, unit):
        return f"{unit.name} is {state}"
    if is_counted(fight, cost) and cost in unit.spent:
        return f"{unit.name}'s {COST_NAMES[cost]} is spent"
    return None


def pay(play: VoidPlay, who: str, cost: Cost) -> None:
    fight, unit = play.fight, play[who]
    untimely = None if cost == "reaction" else out_of_turn(fight, unit)
    play.forbid(untimely or unaffordable(fight, unit, cost))
    if is_counted(fight, cost) and cost not in unit.spent:
        play.change(who, spent=(*unit.spent, cost))
