"""Roles, and the seats that the ship has for each."""

from collections.abc import Sequence

from tacship.core.names import listing
from tacship.rules.cinematic.content import ROLES
from tacship.rules.cinematic.state.fight import CinematicFight, Unit


def role_name(role: str | None) -> str:
    return (role or "").replace("-", " ")


def holders(fight: CinematicFight, role: str) -> list[Unit]:
    return [unit for unit in fight.combatants.values() if unit.role == role]


def why_no_seat(fight: CinematicFight, unit: Unit, role: str) -> str | None:
    """Why someone cannot take an action of this role. Until round 1, seats are not counted.

    Each reason's first clause is short, since the action list may have room for no more.
    """
    if not (fight.underway and fight.table.actions):
        return None
    seats, name = fight.ship.sheet.roles.get(role, 0), role_name(role)
    if unit.role not in (None, role):
        return f"{unit.name} has another seat, and is the {role_name(unit.role)} this round"
    others = [each.name for each in holders(fight, role) if each.id != unit.id]
    if len(others) >= seats:
        return f"no seat is free, as the {name}'s seat is taken by {listing(others, 'and')}"
    is_used = fight.roles_used.count(role) >= seats
    return f"no seat is free, as the {name} has acted this round" if is_used else None


def best_role(fight: CinematicFight, unit: Unit, roles: Sequence[str], skill: str) -> str:
    """Of an action's roles, a free one. That which the skill belongs to comes first."""

    def rank(role: str) -> tuple[bool, bool, bool]:
        suits = role in ROLES and skill in ROLES[role].skills
        return not why_no_seat(fight, unit, role), suits, role == unit.sheet.opening_role

    return max(roles, key=rank)
