"""What is shown while an action is being typed: its skills with their odds, and its results."""

from tacship.core.names import listing
from tacship.core.state.statistics import title
from tacship.core.views.models import SheetView, Span, Spans
from tacship.kits.sf2e.outcomes import describe_outcome
from tacship.rules.cinematic.actions.attempt import Attempt, skill_for
from tacship.rules.cinematic.actions.options import ActionOption
from tacship.rules.cinematic.content.actions import Outcome
from tacship.rules.cinematic.mechanics.seats import role_name
from tacship.rules.cinematic.state.fight import SKIPPING, CinematicFight

_RESULTS = {
    "critical_success": "cs",
    "success": "s",
    "failure": "f",
    "critical_failure": "cf",
    "effect": "→",
}


def action_menu(option: ActionOption, target: str | None, skill: str) -> SheetView:
    action = option.action
    chosen = skill_for(option.fight, Attempt(option.who, action, target, skill))
    lines: list[Spans] = []
    # Of the skills that are not on file, only the chosen one is worth a line.
    for each in action.skills:
        if each == chosen:
            lines.append((Span(f"▶{option.odds(target, each)}", "strong"),))
        elif option.actor.sheet.on_file(each) is not None or len(action.skills) < 3:
            lines.append((Span(f" {option.odds(target, each)}"),))
    if action.is_attack or action.save:
        lines.append((Span(option.odds(target), "strong"),))
    for key, mark in _RESULTS.items():
        if outcomes := getattr(action, key):
            text = "; ".join(_worded(option.fight, each) for each in outcomes)
            lines.append((Span(f"{mark:3}", "accent"), Span(text)))
    if action.summary:
        lines.append((Span(action.summary, "dim"),))
    roles = f": {listing(map(role_name, action.role))}" if action.role else ""
    return SheetView(action.name + roles, "accent", (), tuple(lines), ())


def _worded(fight: CinematicFight, outcome: Outcome) -> str:
    skipping = outcome.skip and f"{title(outcome.skip)} {SKIPPING}"
    does = describe_outcome(outcome, fight.clocks)
    return ", ".join(filter(None, (outcome.complication, skipping, does)))
