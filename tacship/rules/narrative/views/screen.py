"""The whole screen's view, the crew board and the status line."""

from tacship.core.caching import per_combatant
from tacship.core.names import slug
from tacship.core.state.statistics import title
from tacship.core.views.models import RosterRow, Span, Spans, View
from tacship.core.views.wording import OVER_HINT, health, hidden_notes, how_it_ended, side_tone
from tacship.rules.narrative.actions.legality import role_name
from tacship.rules.narrative.mechanics.effects import gists
from tacship.rules.narrative.mechanics.xp import rating, share
from tacship.rules.narrative.state.fight import NarrativeFight, Unit
from tacship.rules.narrative.views.cards import sheet_of, ship_card

_TACTICS = ("tactic", "role", "next", "undo", "damage", "heal", "add")
_ACTIONS = ("use", "next", "undo", "tactic", "damage", "heal", "score", "cond")
_AFTER = ("undo", "heal")


def screen(fight: NarrativeFight, selected: str | None) -> View:
    due = _due(fight)
    shown = fight.combatants.get(selected or "") or due or fight[fight.us]
    ships = [unit for unit in fight.combatants.values() if unit.is_ship]
    ships.sort(key=lambda ship: (bool(ship.out), ship.is_foe))
    actor = next(iter(fight.yet_to_act()), None) if shown.is_foe or not selected else shown
    cards = (ship_card(fight, ship, chosen=ship.id == shown.id) for ship in ships)
    fleet = len(fight.our_ships()) > 1
    return View(
        title=fight.title,
        threat=str(rating(fight) or ""),
        status=_status(fight, due),
        roster=tuple(_standing(fight, unit, fleet) for unit in (*fight.crew(), *ships)),
        roster_title="Crew",
        active=due.id if due else None,
        stage=tuple(cards),
        card=None,
        sheet=sheet_of(fight, shown),
        verbs=_AFTER if fight.outcome else _TACTICS if due and due.is_foe else _ACTIONS,
        hint=_hint(fight, due),
        briefing=fight.notes,
        mover=f"{slug(actor.name)}: " if actor else "",
    )


def _due(fight: NarrativeFight) -> Unit | None:
    """Who comes next: each enemy for its tactic, unless the crew has gone ahead, then each PC."""
    if fight.outcome or fight.paused or fight.decided:
        return None
    foes, crew = fight.undecided(), fight.yet_to_act()
    return next(iter(crew + foes if fight.crew_has_begun else foes + crew), None)


@per_combatant
def _standing(fight: NarrativeFight, unit: Unit, fleet: bool) -> RosterRow:
    """In a `fleet` of several ships, each PC's is named."""
    if unit.is_ship:
        role, figure, notes = unit.tactic or "", health(unit), []
        done = bool(unit.tactic) if unit.is_foe else not unit.has_action
    else:
        role, figure = role_name(unit.role).removesuffix(" officer"), _resolve(unit)
        done = not unit.has_action
        notes = [f"✕ {title(skill)}" for skill in unit.barred] + gists(unit.effects)
        if fleet:
            notes.append(f"on {fight.vessel(unit).name}")
    remarks = ", ".join(hidden_notes(unit) + notes)
    tone = "dim" if fight.helpless(unit) else side_tone(unit)
    return RosterRow(unit.id, unit.name, tone, "", role, figure, remarks, bool(unit.out), done)


def _resolve(unit: Unit) -> Span:
    if unit.out:
        return Span(unit.out, "dim")
    points = (unit.resolve or 0) + unit.bonus_resolve
    return Span("" if unit.resolve is None else f"{points} RP", "shield" if points else "dim")


def _status(fight: NarrativeFight, due: Unit | None) -> Spans:
    if fight.outcome:
        xp = f", {fight.xp:,} XP ({share(fight):,} each)" if fight.xp else ""
        return (Span(how_it_ended(fight) + xp, "accent"),)
    limit = f" of {fight.round_limit}" if fight.round_limit else ""
    if due is not None:
        step = Span(f"{due.name}'s {'tactic' if due.is_foe else 'action'}", side_tone(due))
    else:
        ending = "end of the fight" if fight.decided else "end of the round"
        step = Span("the boarding" if fight.paused else ending, "strong")
    rated = rating(fight)
    difficulty = Span(f"  {rated}" if rated else "", "dim")
    return (
        Span(f"Round {fight.round}{limit}", "accent"),
        Span("  next: ", "dim"),
        step,
        difficulty,
    )


def _hint(fight: NarrativeFight, due: Unit | None) -> str:
    if fight.outcome:
        return OVER_HINT
    if fight.paused:
        return "Fight the boarding on foot. Then n resumes, or :end closes the fight."
    if fight.decided:
        return "One side has no ship left. n ends the fight."
    return "" if due else "Everyone has acted. n ends the round."
