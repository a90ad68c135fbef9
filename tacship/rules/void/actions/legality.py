"""Whether an action may be taken: each function says why not, or gives None."""

from tacship.core.names import slug
from tacship.rules.void.actions.attempt import Attempt, stations_of
from tacship.rules.void.actions.special_rules import RULES
from tacship.rules.void.content import CONDITIONS
from tacship.rules.void.content.actions import Cost
from tacship.rules.void.mechanics.action_costs import unaffordable
from tacship.rules.void.mechanics.conditions import can_dodge, incapacity
from tacship.rules.void.state.fight import VoidFight


def cost_of(fight: VoidFight, attempt: Attempt) -> Cost:
    """Station actions are free for an untracked crew, which has someone at every station."""
    manned = attempt.station and not fight[attempt.actor].is_creature
    return "free" if manned and attempt.action.cost != "reaction" else attempt.action.cost


def _station_fault(fight: VoidFight, attempt: Attempt) -> str | None:
    actor, ship, station = fight[attempt.actor], fight[attempt.ship], attempt.station
    sheet = actor.sheet
    if attempt.action.spellcaster and not (sheet.spellcaster or sheet.spells or sheet.slots):
        return f"{attempt.name} needs a spellcaster"
    if station is None:
        return None
    if station.id not in [each.id for each in stations_of(fight, actor)]:
        return f"{actor.name} is not at the {station.id}"
    if ship.is_down(station):
        return f"The {station.id} station is disabled"
    if station.id in ship.used and fight.underway and fight.table.actions:
        return f"The {station.id} station has acted this round"
    return None


def _cannot_dodge(fight: VoidFight, attempt: Attempt) -> str | None:
    """Evade and Dodge do nothing for someone who cannot move."""
    if not attempt.action.apply:
        return None
    given, source = slug(attempt.action.apply), fight[attempt.source]
    dodges = (
        attempt.action.target == "self" and given in CONDITIONS and CONDITIONS[given].needs_speed
    )
    # An incapacitated creature is refused when it comes to pay, with the better reason.
    if dodges and not incapacity(fight, fight[attempt.actor]) and not can_dodge(fight, source):
        return f"{source.name} cannot move, so it cannot {attempt.name}"
    return None


def unmet_requirement(fight: VoidFight, attempt: Attempt) -> str | None:
    """Why the action cannot be taken, leaving aside its cost and whose turn it is."""
    rule = RULES.get(attempt.action.rule or "")
    unmet = rule.why_not(fight, attempt) if rule else None
    return _station_fault(fight, attempt) or _cannot_dodge(fight, attempt) or unmet


def why_not(fight: VoidFight, attempt: Attempt) -> str | None:
    """Why the action could not be taken on the actor's own turn."""
    unpaid = unaffordable(fight, fight[attempt.actor], cost_of(fight, attempt))
    return unmet_requirement(fight, attempt) or unpaid
