"""The whole screen's view, the initiative tracker and the status line."""

from tacship.core.caching import per_combatant
from tacship.core.state.fight import PARTY
from tacship.core.state.turn_order import Slot
from tacship.core.turns import in_order, lineup, unplaced
from tacship.core.views.models import RosterRow, Span, Spans, View
from tacship.core.views.wording import OVER_HINT, how_it_ended
from tacship.rules.tactical.actions import available
from tacship.rules.tactical.actions.legality import barrier, beyond_grade
from tacship.rules.tactical.content import ACTIVITIES
from tacship.rules.tactical.mechanics.stations import helmers
from tacship.rules.tactical.mechanics.turns import ACTIONS
from tacship.rules.tactical.mechanics.xp import foes, lacking_levels, threat
from tacship.rules.tactical.mechanics.zero_hp import in_peril, peril_of
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.views.cards import sheet_of, ship_card
from tacship.rules.tactical.views.maps import deck_map, zone_map
from tacship.rules.tactical.views.wording import contact_label, health_of, notes, tone_of

_BEFORE = ("init", "next", "reveal", "use", "move", "add", "undo")
_DURING = (
    *("next", "use", "move", "damage", "undo", "cond"),
    *("heal", "shields", "break", "fix", "add"),
)
_AFTER = ("use", "heal", "undo")
_DELAYING = "…"


def screen(fight: TacticalFight, selected: str | None) -> View:
    crew = (unit for unit in fight.present() if unit.kind == "crew")
    shown = fight.combatants.get(selected or "") or fight.active or next(crew, fight[fight.us])
    ship = fight.vessel(shown)
    ours = ship if ship.kind == "ship" else fight[fight.us]
    active = fight.active
    owed = active is not None and fight.turn.check_owed and in_peril(active)
    return View(
        title=fight.title,
        status=_status(fight),
        roster=_roster(fight),
        active=active.id if active else None,
        stage=(
            deck_map(fight, _deck_to_show(fight, shown, ours), shown),
            zone_map(fight, ours, shown),
        ),
        card=ship_card(fight, ours),
        sheet=sheet_of(fight, shown),
        verbs=_DURING if fight.underway else _AFTER if fight.outcome else _BEFORE,
        hint=_hint(fight),
        threat="" if fight.round else threat(fight) or lacking_levels(fight),
        briefing=fight.notes,
        mover="" if active else f"{shown.id}: ",
        owed=f"use {peril_of(active).check.lower().replace(' ', '-')}" if owed and active else "",
        openings=() if fight.round else _openings(fight),
    )


def _deck_to_show(fight: TacticalFight, shown: Unit, ours: Unit) -> Unit:
    """An enemy's deck comes up only while someone is on it, so that ours stays in view."""
    ship = fight.vessel(shown)
    boarded = any(unit.side == PARTY for unit in fight.aboard(ship)) or not shown.in_space
    return ship if ship.plan and boarded else ours


def _roster(fight: TacticalFight) -> tuple[RosterRow, ...]:
    roles = {
        helmer.id: station
        for ship in fight.combatants.values()
        if ship.kind == "ship"
        for station, helmer in helmers(fight, ship).items()
    }
    active = fight.order.active
    everyone = lineup(fight, fight.order.slots, lambda u: u.has_turns or u.id == active)
    return tuple(
        _standing(fight, unit, _initiative(unit, slot), roles.get(unit.id))
        for unit, slot in everyone
        if unit.kind != "mine"
    )


def _initiative(unit: Unit, slot: Slot | None) -> str:
    if slot is None:
        return "?" * unit.has_turns
    return str(slot.initiative) if slot.delayed_in is None else _DELAYING


@per_combatant
def _standing(fight: TacticalFight, unit: Unit, initiative: str, station: str | None) -> RosterRow:
    remarks = ["delaying"] * (initiative == _DELAYING) + notes(fight, unit, brief=True)
    elsewhere = unit.square and unit.aboard != fight.us
    return RosterRow(
        unit.id,
        unit.name,
        tone_of(unit),
        initiative,
        station or (f"on {fight.vessel(unit).name}" if elsewhere else contact_label(unit)),
        health_of(unit),
        "" if unit.out else ", ".join(remarks),
        bool(unit.out),
    )


def _status(fight: TacticalFight) -> Spans:
    if fight.outcome:
        xp = "" if fight.xp is None else f", {fight.xp} XP"
        return (Span(how_it_ended(fight) + xp, "accent"),)
    if not fight.round:
        danger = threat(fight)
        return (
            Span("Before the fight", "accent"),
            Span(f"  threat {danger}" * bool(danger), "warning"),
        )
    spans = [Span(f"Round {fight.round}", "accent")]
    active = fight.active
    if active is not None:
        spans.append(Span(f"  {active.name}", tone_of(active)))
        if active.kind != "ship" and not active.looks:
            spans += _economy(fight, active)
    later = (*fight.order.waiting(), *fight.order.slots)
    following = next(in_order(fight, later), None)
    return (*spans, Span(f"  next: {following.name}" if following else "", "dim"))


def _economy(fight: TacticalFight, unit: Unit) -> list[Span]:
    spans = []
    if fight.table.actions:
        spans.append(Span(f" {'◆' * unit.actions}{'◇' * (ACTIONS - unit.actions)}", "strong"))
    if fight.table.reactions:
        spans.append(Span(" reaction" if unit.reaction else " no reaction", "dim"))
    if fight.turn.attacks:
        spans.append(Span(f" MAP -{5 * min(fight.turn.attacks, 2)}", "warning"))
    return spans


def _hint(fight: TacticalFight) -> str:
    if fight.outcome:
        return OVER_HINT
    if not fight.round:
        if unplaced(fight):
            return "i asks for initiative. n begins, and rolls for anyone who has none."
        return "n begins the fight."
    active = fight.active
    if active is not None and fight.turn.check_owed and in_peril(active):
        return f"{active.name} still owes its {peril_of(active).check}."
    enemies = foes(fight)
    enemies = [unit for unit in enemies if unit.kind != "hazard"] or enemies
    if enemies and all(unit.out for unit in enemies):
        return "No foes are left. :end closes the fight and gives XP."
    return "The ship is lost. :end closes the fight." if fight[fight.us].out else ""


def _openings(fight: TacticalFight) -> tuple[str, ...]:
    """The free actions that exploration activities give at initiative."""
    lines = []
    for unit in fight.present():
        for key in ACTIVITIES[unit.sheet.activity].free_actions if unit.sheet.activity else ():
            attempt = available.named(fight, unit, key)
            if attempt and not beyond_grade(fight, attempt) and not barrier(fight, attempt):
                lines.append(f"{unit.id}: use {key} ")
    return tuple(lines)
