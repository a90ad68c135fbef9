"""The whole screen's view, the initiative tracker and the status line."""

from collections.abc import Iterator

from tacship.core.caching import per_combatant
from tacship.core.names import slug
from tacship.core.state.fight import PARTY
from tacship.core.turns import unplaced
from tacship.core.views.models import Card, Opening, Panel, RosterRow, SheetView, Span
from tacship.core.views.screen import DELAYING, ViewBuilder, roster_row
from tacship.kits.decks.views import has_boarders
from tacship.kits.sf2e.attacks import multiple_attack_penalty
from tacship.kits.sf2e.status_line import actions_left, next_up
from tacship.rules.tactical.actions import available
from tacship.rules.tactical.actions.classes import free_at_initiative
from tacship.rules.tactical.actions.legality import beyond_grade, why_not
from tacship.rules.tactical.actions.options import ActionOption
from tacship.rules.tactical.content import ACTIVITIES
from tacship.rules.tactical.mechanics.stations import helmers
from tacship.rules.tactical.mechanics.xp import lacking_levels, threat
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.views.cards import sheet_of, ship_card
from tacship.rules.tactical.views.maps import deck_map, zone_map
from tacship.rules.tactical.views.wording import contact_label, harm_of, health_of, notes, tone_of

_BEFORE = ("init", "next", "reveal", "use", "move", "add", "undo")
_DURING = (
    *("next", "use", "move", "damage", "undo", "cond"),
    *("heal", "shields", "break", "fix", "add"),
)


class TacticalView(ViewBuilder[TacticalFight, Unit]):
    NO_FOES_HINT = "No foes are left. :end closes the fight and gives XP."

    @property
    def _ours(self) -> Unit:
        """The party's ship that is in view."""
        ship = self.fight.vessel(self.shown)
        return ship if ship.kind == "ship" else self.us

    def stage(self) -> Iterator[Panel]:
        fight, shown, ship = self.fight, self.shown, self.fight.vessel(self.shown)
        # An enemy's deck comes up only while someone is on it, so that ours stays in view.
        boarded = any(unit.side == PARTY for unit in fight.aboard(ship)) or not shown.in_space
        yield deck_map(fight, ship if ship.plan and boarded else self._ours, shown)
        yield zone_map(fight, self._ours, shown)

    def main_panel(self) -> int:
        return 0 if has_boarders(self.fight) else 1

    def card(self) -> Card:
        return ship_card(self.fight, self._ours)

    def sheet(self) -> SheetView:
        return sheet_of(self.fight, self.shown)

    def verbs(self) -> tuple[str, ...]:
        verbs = _DURING if self.fight.round else _BEFORE
        if any(unit.effects and unit.readied for unit in self.fight.present()):
            return (verbs[0], "release", *verbs[1:])
        return verbs

    def threat(self) -> str:
        return "" if self.fight.round else threat(self.fight) or lacking_levels(self.fight)

    def roster(self) -> Iterator[RosterRow]:
        fight, active = self.fight, self.fight.order.active
        ships = (ship for ship in fight.combatants.values() if ship.kind == "ship")
        roles = {
            unit.id: station for ship in ships for station, unit in helmers(fight, ship).items()
        }
        everyone = self.lineup(fight.order.slots, lambda u: u.has_turns or u.id == active)
        for unit, initiative in everyone:
            if unit.kind != "mine":
                yield _row(fight, unit, initiative, roles.get(unit.id))

    def status(self) -> Iterator[Span]:
        yield from super().status()
        if not (self.fight.round or self.fight.outcome) and (danger := threat(self.fight)):
            yield Span(f"  threat {danger}", "warning")

    def progress(self) -> Iterator[Span]:
        fight, active = self.fight, self.active
        if active:
            yield Span(f"  {active.name}", tone_of(active))
            if active.kind != "ship" and not active.looks:
                yield from _turn_so_far(fight, active)
        yield from next_up(fight)

    def hint(self) -> str:
        if self.active and check_due(self.fight):
            return f"{self.active.name} still owes its {self.active.dying_track.check}."
        if self.fight.round or self.fight.outcome:
            return super().hint()
        if unplaced(self.fight):
            return "i asks for initiative. n begins, and rolls for anyone who has none."
        return "n begins the fight."


@per_combatant
def _row(fight: TacticalFight, unit: Unit, initiative: str, station: str | None) -> RosterRow:
    remarks = notes(fight, unit, brief=True)
    if initiative == DELAYING:
        remarks.insert(0, "delaying")
    elsewhere = unit.square and unit.aboard != fight.us
    role = station or (f"on {fight.vessel(unit).name}" if elsewhere else contact_label(unit))
    return roster_row(
        unit, tone_of(unit), initiative, role, health_of(unit), remarks, harm_of(unit)
    )


def _turn_so_far(fight: TacticalFight, unit: Unit) -> Iterator[Span]:
    yield from actions_left(fight, unit)
    if fight.table.reactions:
        yield Span(" reaction" if unit.reaction else " no reaction", "dim")
    if fight.turn.attacks:
        yield Span(f" MAP {multiple_attack_penalty(fight.turn.attacks)}", "warning")


def check_due(fight: TacticalFight) -> str:
    """Return the command for the active combatant's recovery or hull integrity check, if owed."""
    active = fight.active
    if active and fight.turn.check_owed and active.dying_value:
        return f"use {slug(active.dying_track.check)}"
    return ""


def openings(fight: TacticalFight) -> tuple[Opening, ...]:
    """Return the free actions that exploration activities and classes give at initiative."""
    found, someone_seeks = [], False
    for unit in fight.present():
        exploring = ACTIVITIES[unit.sheet.activity].free_actions if unit.sheet.activity else ()
        for key in (*exploring, *free_at_initiative(fight, unit)):
            attempt = available.named(fight, unit, key)
            if attempt is None or beyond_grade(fight, attempt) or why_not(fight, attempt):
                continue
            # An area on the deck is of no use with no foe there.
            option = ActionOption(fight, attempt)
            if not attempt.action.area or option.is_listed:
                line, lacks_target = f"{unit.id}: use {key}", option.why_not is not None
                found.append(Opening(unit.name, option.name, line, option.summary, lacks_target))
                someone_seeks = someone_seeks or key == "seek-starships"
    # This goes by who seeks and not by what is hidden, which the list would otherwise betray.
    possible = (each for each in found if someone_seeks or not each.lacks_target)
    return tuple(sorted(possible, key=lambda each: each.lacks_target))
