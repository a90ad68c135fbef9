"""The numbered tactics and actions with their odds, and the skills that an action could use."""

from tacship.core.commands.targets import usual_target
from tacship.core.names import slug
from tacship.core.state.fight import ENEMY, PARTY
from tacship.core.state.statistics import shown, signed, title
from tacship.core.views.models import ActionRow, SheetView, Span, Spans, Tone
from tacship.core.views.wording import hidden_notes, side_tone
from tacship.rules.narrative.actions import legality
from tacship.rules.narrative.actions.attempt import (
    Attempt,
    actions_aboard,
    allowed_skills,
    check_for,
    default_skill,
    ranked_skills,
    skill_barrier,
)
from tacship.rules.narrative.actions.tactics import drawn_to, tactic_check
from tacship.rules.narrative.mechanics.checks import Check, percent
from tacship.rules.narrative.mechanics.statistics import dc_of
from tacship.rules.narrative.state.fight import NarrativeFight, Unit
from tacship.rules.narrative.state.sheet import SKILLS, Action, Tactic
from tacship.rules.narrative.views.wording import outcome_gist

#: Beside an action: it grants successes, or it does something else.
_SCORES, _HELPS = "●", "+"


def _odds(fight: NarrativeFight, check: Check, rolls: int = 1) -> str:
    odds = check.chance(fight)
    return f"DC {shown(check.dc(fight).total)} {percent(odds and odds**rolls)}".strip()


def hidden_lines(unit: Unit) -> tuple[Spans, ...]:
    return tuple((Span(note, "warning"),) for note in hidden_notes(unit))


def tactic_sheet(fight: NarrativeFight, foe: Unit) -> SheetView:
    known = legality.tactics_of(fight, foe)
    listed = (_tactic(fight, foe, each) for key, each in known.items() if key != legality.SPECIAL)
    notes = ((Span(foe.sheet.notes, "dim"),),) if foe.sheet.notes else ()
    hidden = hidden_lines(foe)
    headline = hidden[0] if hidden else ()
    return SheetView(
        f"{foe.name}: tactics", side_tone(foe), headline, hidden + notes, tuple(listed)
    )


def _tactic(fight: NarrativeFight, foe: Unit, tactic: Tactic) -> ActionRow:
    line, ships = f"tactic {slug(foe.name)} {tactic.key} ", [s.id for s in fight.our_ships()]
    mark = "★" if tactic in foe.sheet.abilities else ""
    if barrier := legality.tactic_barrier(fight, foe, tactic):
        return ActionRow(mark, tactic.name, barrier, line, usable=False)
    detail = outcome_gist(tactic.success)
    if tactic.check and ships:
        ship = fight[drawn_to(fight, foe) or usual_target(fight, ENEMY, ships) or ships[0]]
        check = tactic_check(fight, foe, ship, hard=tactic.check == "hard")
        detail = f"{_odds(fight, check, tactic.checks)} {detail}"
    return ActionRow(mark, tactic.name, detail, line)


def listed_actions(fight: NarrativeFight, actor: Unit) -> tuple[ActionRow, ...]:
    """Its role's actions. One that undoes a mark is listed only while there is one to undo."""
    known = actions_aboard(fight.vessel(actor)).values()
    if actor.is_ship:
        own = [each for each in known if not legality.actor_barrier(fight, actor, each)]
    else:
        own = [each for each in known if each.role in ("any", actor.role)]
    due = (each for each in own if not each.ends or legality.targets(fight, actor, each))
    return tuple(_action(fight, actor, action) for action in due)


def _action(fight: NarrativeFight, actor: Unit, action: Action) -> ActionRow:
    attempt, line = Attempt(actor.id, action), f"{slug(actor.name)}: use {action.key} "
    barrier = legality.actor_barrier(fight, actor, action)
    if action.against == "target":
        legal = legality.targets(fight, actor, action)
        attempt.foe = usual_target(fight, PARTY, legal) or next(iter(legal), None)
        barrier = barrier or (None if legal else "no enemy can be targeted")
    if action.ally and not legality.allies(fight, actor, action.ally):
        barrier = barrier or legality.no_ally(action.ally)
    mark = _SCORES if action.scores else _HELPS
    if barrier:
        return ActionRow(mark, action.name, barrier, line, usable=False)
    check = check_for(fight, attempt, allowed_skills(fight, attempt)[0])
    return ActionRow(mark, action.name, percent(check.chance(fight)) or _odds(fight, check), line)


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
    if skill_barrier(fight[attempt.actor], attempt.action, skill):
        why = "used last round" if skill in fight[attempt.actor].barred else "not allowed"
        return (Span(f"{name}✕ {why}", "dim"),)
    check = check_for(fight, attempt, skill)
    tone: Tone = "strong" if chosen else "plain"
    dc = f"DC {shown(check.dc(fight).total):2} {'Hard' if check.hard else 'Avg ':4}"
    return (
        Span(f"{name}{signed(check.modifier.total):>3} ", tone),
        Span(dc, "warning" if check.hard else "good"),
        Span(f" {percent(check.chance(fight)):>4}", tone),
    )
