"""The whole screen's view, the order of play and the status line."""

from collections.abc import Iterator

from tacship.core.caching import per_combatant
from tacship.core.state.fight import PARTY
from tacship.core.turns import in_order, unplaced
from tacship.core.views.models import Card, Panel, RosterRow, SheetView, Span
from tacship.core.views.screen import ViewBuilder, roster_row
from tacship.core.views.wording import health, side_tone
from tacship.kits.decks.views import has_boarders
from tacship.rules.void.actions.options import COST_GLYPHS
from tacship.rules.void.mechanics.action_costs import COST_NAMES, is_counted
from tacship.rules.void.mechanics.conditions import feet_left, station_under
from tacship.rules.void.mechanics.flight import grounded, squares_left
from tacship.rules.void.mechanics.play import deck_in_view
from tacship.rules.void.state.fight import VOID_FEET, Unit, VoidFight
from tacship.rules.void.views.cards import sheet_of, ship_card
from tacship.rules.void.views.maps import deck_map, void_map
from tacship.rules.void.views.wording import harm_of, notes

_GM_VERBS = ("damage", "undo", "cond", "ignite", "douse", "heal", "shields", "break", "fix", "add")


class VoidView(ViewBuilder[VoidFight, Unit]):
    NO_FOES_HINT = "No foes are left in the fight. :end closes it."

    def stage(self) -> Iterator[Panel]:
        fight, chosen, shown = self.fight, self.selected, self.shown
        decked = chosen if chosen and chosen.plan else deck_in_view(fight, shown)
        yield deck_map(fight, decked if decked.plan else self.us, shown)
        yield void_map(fight, shown)

    def main_panel(self) -> int:
        return 0 if has_boarders(self.fight) else 1

    def card(self) -> Card:
        ship = self.fight.vessel(self.shown)
        return ship_card(self.fight, ship if ship.side == PARTY and ship.is_ship else self.us)

    def sheet(self) -> SheetView:
        return sheet_of(self.fight, self.shown)

    def verbs(self) -> tuple[str, ...]:
        if not self.fight.round:
            return ("init", "next", "ships", "move", "add", "undo")
        if self.fight.in_phase:
            return ("next", "move", "ships", *_GM_VERBS)
        weightless = self.fight.vessel(self.shown).has_lost("life-support")
        return ("next", "use", "push" if weightless else "move", *_GM_VERBS)

    def roster_title(self) -> str:
        return "Starship Phase" if self.fight.in_phase else "Initiative"

    def roster(self) -> Iterator[RosterRow]:
        """The ships' order during their phase, and otherwise the creatures'."""
        fight, active = self.fight, self.active
        if fight.in_phase:
            everyone = self.lineup(fight.ships.slots, lambda u: u is active or not u.out, "")
        else:
            everyone = self.lineup(fight.order.slots, lambda u: u is active or u.has_turns)
        for unit, initiative in everyone:
            if initiative or unit.kind != "gunner" or unit.has_turns:
                yield _row(fight, unit, initiative)

    def progress(self) -> Iterator[Span]:
        fight, active = self.fight, self.active
        if fight.in_phase:
            yield Span(" Starship Phase", "accent")
        if active:
            yield Span(f"  {active.name}", side_tone(active))
            yield Span("" if active.looks else _left_to_spend(fight, active), "strong")
        ships = fight.ships.waiting() if fight.in_phase else ()
        movers = in_order(fight, ships, lambda ship: not grounded(fight, ship))
        following = next(movers, None) or next(in_order(fight, fight.order.waiting()), None)
        yield Span(f"  next: {following.name if following else 'the ships'}", "dim")

    def hint(self) -> str:
        if closing := super().hint():
            return closing
        if not self.fight.round:
            begin = "n begins, and rolls the rest."
            return f"i asks for initiative. {begin}" if unplaced(self.fight) else begin
        if not self.fight.in_phase:
            return ""
        if self.active and squares_left(self.fight, self.active) == 0:
            return f"{self.active.name} can fly no further. n goes on."
        return "m flies the ship. t types in the ships' initiative."


@per_combatant
def _row(fight: VoidFight, unit: Unit, initiative: str) -> RosterRow:
    ship, station = fight.vessel(unit), station_under(fight, unit)
    role = ship.name if unit.aboard not in (None, fight.us) else station.id if station else ""
    tone = "dim" if unit.kind == "object" else side_tone(unit)
    figure = health(unit, "" if unit.kind in ("object", "gunner") else "?")
    remarks = notes(fight, unit, brief=True)
    return roster_row(unit, tone, initiative, role, figure, remarks, harm_of(unit))


def _left_to_spend(fight: VoidFight, unit: Unit) -> str:
    if fight.in_phase:
        left = squares_left(fight, unit)
        return "" if left is None else f" {left * VOID_FEET:,} ft"
    if not unit.is_creature:
        return ""
    costs = (cost for cost in COST_NAMES if is_counted(fight, cost))
    glyphs = "".join("·" if cost in unit.spent else COST_GLYPHS[cost] for cost in costs)
    return f" {glyphs} {feet_left(fight, unit)} ft" if fight.table.strides else f" {glyphs}"
