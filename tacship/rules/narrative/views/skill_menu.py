"""The menu of skills that is shown while a crew action is being typed."""

from tacship.core.state.statistics import shown, signed, title
from tacship.core.views.models import SheetView, Span, Spans, Tone
from tacship.rules.narrative.actions.attempt import Attempt, check_for, default_skill, ranked_skills
from tacship.rules.narrative.actions.legality import why_cannot_use
from tacship.rules.narrative.mechanics.checks import percent
from tacship.rules.narrative.mechanics.statistics import dc_of
from tacship.rules.narrative.state.fight import NarrativeFight
from tacship.rules.narrative.state.sheet import SKILLS


def skill_menu(fight: NarrativeFight, attempt: Attempt, chosen: str | None) -> SheetView:
    """Each skill with its DC and its chance, and a marker on the one that will be used."""
    actor, action = fight[attempt.actor], attempt.action
    chosen = chosen or default_skill(fight, attempt)
    skills = ranked_skills(fight, attempt)
    if chosen and chosen not in skills:
        skills.append(chosen)
    lines = [_skill_line(fight, attempt, skill, skill == chosen) for skill in skills]
    other = next((skill for skill in SKILLS if skill not in skills), None)
    if other and not action.only:
        ship = fight[attempt.foe] if attempt.foe else fight.vessel(actor)
        dc = dc_of(fight, ship, hard=action.hard or bool(action.skills))
        lines.append((Span(f" {'Any other skill':21}DC {shown(dc.total)}", "dim"),))
    lines.append((Span(action.summary, "dim"),))
    if action.option:
        lines.append((Span("For 1 RP, ", "accent"), Span(f"{action.option}.", "dim")))
    aimed = f" vs {fight[attempt.foe].name}" if attempt.foe else ""
    return SheetView(f"{action.name}{aimed}", "accent", (), tuple(lines), ())


def _skill_line(fight: NarrativeFight, attempt: Attempt, skill: str, chosen: bool) -> Spans:
    name = f"{'▶' if chosen else ' '}{title(skill):16} "
    if why_cannot_use(fight[attempt.actor], attempt.action, skill):
        why = "used last round" if skill in fight[attempt.actor].barred else "not allowed"
        return (Span(f"{name}✕ {why}", "dim"),)
    check = check_for(fight, attempt, skill)
    tone: Tone = "strong" if chosen else "plain"
    dc = f"DC {shown(check.dc.total):2} {'Hard' if check.hard else 'Avg ':4}"
    return (
        Span(f"{name}{signed(check.modifier.total):>3} ", tone),
        Span(dc, "warning" if check.hard else "good"),
        Span(f" {percent(check.chance()):>4}", tone),
    )
