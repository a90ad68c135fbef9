"""The parts of the status line that say whose turn it is."""

from collections.abc import Iterator

from tacship.core.state.fight import Fight
from tacship.core.turns import in_order
from tacship.core.views.models import Span
from tacship.kits.sf2e.creatures import Sf2eCombatant
from tacship.kits.sf2e.turns import ACTIONS


def actions_left(fight: Fight, unit: Sf2eCombatant) -> Iterator[Span]:
    if fight.table.actions:
        yield Span(f" {'◆' * unit.actions}{'◇' * (ACTIONS - unit.actions)}", "strong")


def next_up(fight: Fight) -> Iterator[Span]:
    if following := next(in_order(fight, (*fight.order.waiting(), *fight.order.slots)), None):
        yield Span(f"  next: {following.name}", "dim")
