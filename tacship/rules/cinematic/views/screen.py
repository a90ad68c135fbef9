"""The whole screen's view, the initiative tracker and the status line."""

from collections.abc import Iterator

from tacship.core.caching import per_combatant
from tacship.core.turns import unplaced
from tacship.core.views.harm import health_harm
from tacship.core.views.models import Card, Panel, RosterRow, SheetView, Span
from tacship.core.views.screen import ViewBuilder, roster_row
from tacship.kits.sf2e.status_line import actions_left, next_up
from tacship.kits.shields import shield_harm
from tacship.rules.cinematic.mechanics.seats import role_name
from tacship.rules.cinematic.state.fight import CinematicFight, Unit
from tacship.rules.cinematic.views import cards

_BEFORE = ("init", "next", "role", "add", "undo")
_DURING = ("next", "use", "check", "undo", "damage", "cond", "heal", "shields", "add")


class CinematicView(ViewBuilder[CinematicFight, Unit]):
    NO_FOES_HINT = "No enemies are left. :end closes the scene."
    SHIP_LOST_HINT = "The ship is disabled. A repair gets it going, and :end closes the scene."

    def stage(self) -> Iterator[Panel]:
        yield cards.threats_card(self.fight)
        yield cards.seats_card(self.fight)

    def card(self) -> Card:
        return cards.ship_card(self.fight)

    def sheet(self) -> SheetView:
        return cards.sheet_of(self.fight, self.shown)

    def verbs(self) -> tuple[str, ...]:
        if self.active and self.active.is_threat:
            return ("routine", *_DURING)
        return _DURING if self.fight.round else _BEFORE

    def roster(self) -> Iterator[RosterRow]:
        order = self.fight.order
        for unit, place in self.lineup(order.slots, lambda u: u.has_turns or u.id == order.active):
            yield _row(self.fight, unit, place)

    def progress(self) -> Iterator[Span]:
        fight, active = self.fight, self.active
        if active:
            yield Span(f"  {active.name}", cards.tone_of(active))
            if active.is_creature:
                yield from actions_left(fight, active)
        yield from next_up(fight)

    def hint(self) -> str:
        if self.fight.round or self.fight.outcome:
            return super().hint()
        if unplaced(self.fight):
            return "m picks opening roles, i asks for initiative, and n begins and rolls the rest."
        return "n begins the scene."


@per_combatant
def _row(fight: CinematicFight, unit: Unit, place: str) -> RosterRow:
    role = role_name(unit.role).removesuffix(" officer")
    notes = cards.notes(fight, unit, brief=True)
    harm = (*health_harm(unit), *shield_harm(unit))
    return roster_row(unit, cards.tone_of(unit), place, role, cards.health_of(unit), notes, harm)
