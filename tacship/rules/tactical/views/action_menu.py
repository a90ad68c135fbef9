"""The menu of all a creature's actions, shown while the name of one is being typed."""

from collections.abc import Iterable

from tacship.core.names import starting_with
from tacship.core.views.models import SheetView, Span, Spans
from tacship.core.views.wording import joined
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.legality import beyond_grade
from tacship.rules.tactical.actions.options import ActionOption
from tacship.rules.tactical.actions.requirements import unmet
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: So few matches get a line each, with their odds.
_FEW = 4


def action_menu(
    fight: TacticalFight, unit: Unit, attempts: dict[str, Attempt], typed: str
) -> SheetView | None:
    """Return the actions whose names `typed` begins. Those whose needs are not met are dim."""
    found = [attempts[key] for key in starting_with(typed, attempts)]
    found = [a for a in found if a.action.cost != "passive" and not beyond_grade(fight, a)]
    if not found:
        return None
    if len(found) <= _FEW:
        lines = [line for attempt in found for line in _in_full(fight, attempt, len(found) == 1)]
    else:
        basic = sorted((each for each in found if each.is_basic), key=lambda a: a.action.name)
        own = (
            a for a in found if not a.is_basic and not (a.action.situational and unmet(fight, a))
        )
        lines = [line for line in (_names(fight, basic), _names(fight, own)) if line]
    return SheetView(f"{unit.name}: every action", "accent", (), tuple(lines), ())


def _names(fight: TacticalFight, attempts: Iterable[Attempt]) -> Spans:
    # As they are typed, which also keeps a name from being split between rows.
    spans = ((Span(a.action.key, "dim" if unmet(fight, a) else "plain"),) for a in attempts)
    return joined(spans)


def _in_full(fight: TacticalFight, attempt: Attempt, with_summary: bool) -> list[Spans]:
    option = ActionOption(fight, attempt)
    reason = option.why_not_on_turn
    detail = reason or option.odds()
    name = Span(f"{option.name} {option.cost} ", "dim" if reason else "strong")
    if detail == option.summary:
        return [(name, Span(detail, "dim")) if with_summary else (name,)]
    line = (name, Span(detail, "dim" if reason else "plain"))
    return [line, (Span(option.summary, "dim"),)] if with_summary else [line]
