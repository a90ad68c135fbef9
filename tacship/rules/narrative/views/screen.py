"""The whole screen's view, the crew board and the status line."""

from collections.abc import Iterator
from functools import cached_property

from tacship.core.caching import per_combatant
from tacship.core.names import slug
from tacship.core.state.statistics import title
from tacship.core.views.harm import health_harm
from tacship.core.views.models import Panel, RosterRow, SheetView, Span
from tacship.core.views.screen import ViewBuilder
from tacship.core.views.wording import health, hidden_notes, side_tone
from tacship.rules.narrative.actions.legality import role_name
from tacship.rules.narrative.mechanics.effect_wording import describe_effects
from tacship.rules.narrative.mechanics.xp import rating, share
from tacship.rules.narrative.state.fight import NarrativeFight, Unit
from tacship.rules.narrative.views.cards import sheet_of, ship_card

_TACTICS = ("tactic", "role", "next", "undo", "damage", "heal", "add")
_ACTIONS = ("use", "next", "undo", "tactic", "damage", "heal", "score", "cond")


class NarrativeView(ViewBuilder[NarrativeFight, Unit]):
    VERBS_AFTER = ("undo", "heal")
    NO_FOES_HINT = SHIP_LOST_HINT = "One side has no ship left. :end closes the fight."

    def whose_turn(self) -> Unit | None:
        """Each enemy for its tactic, unless the crew has gone ahead, and then each PC."""
        fight = self.fight
        if fight.outcome or fight.paused or fight.decided:
            return None
        foes, crew = fight.awaiting_tactic(), fight.yet_to_act()
        return next(iter(crew + foes if fight.crew_has_begun else foes + crew), None)

    def first_shown(self) -> Unit:
        return self.us

    @cached_property
    def _ships(self) -> list[Unit]:
        ships = (unit for unit in self.fight.combatants.values() if unit.is_ship)
        return sorted(ships, key=lambda ship: (bool(ship.out), ship.is_foe))

    def stage(self) -> Iterator[Panel]:
        return (ship_card(self.fight, s, chosen=s.id == self.shown.id) for s in self._ships)

    def sheet(self) -> SheetView:
        return sheet_of(self.fight, self.shown)

    def verbs(self) -> tuple[str, ...]:
        return _TACTICS if self.active and self.active.is_foe else _ACTIONS

    def threat(self) -> str:
        return str(rating(self.fight) or "")

    def reward(self) -> str:
        return f", {self.fight.xp:,} XP ({share(self.fight):,} each)" if self.fight.xp else ""

    def mover(self) -> str:
        chosen = self.selected and not self.selected.is_foe
        actor = self.selected if chosen else next(iter(self.fight.yet_to_act()), None)
        return f"{slug(actor.name)}: " if actor else ""

    def roster_title(self) -> str:
        return "Crew"

    def roster(self) -> Iterator[RosterRow]:
        fleet = len(self.fight.our_ships()) > 1
        return (_row(self.fight, unit, fleet) for unit in (*self.fight.crew(), *self._ships))

    def progress(self) -> Iterator[Span]:
        fight, due = self.fight, self.active
        if fight.round_limit:
            yield Span(f" of {fight.round_limit}", "accent")
        yield Span("  next: ", "dim")
        if due:
            yield Span(f"{due.name}'s {'tactic' if due.is_foe else 'action'}", side_tone(due))
        else:
            ending = "end of the fight" if fight.decided else "end of the round"
            yield Span("the boarding" if fight.paused else ending, "strong")
        if difficulty := self.threat():
            yield Span(f"  {difficulty}", "dim")

    def hint(self) -> str:
        if self.fight.paused:
            return "Fight the boarding on foot. Then n resumes, or :end closes the fight."
        return super().hint() or ("" if self.active else "Everyone has acted. n ends the round.")


@per_combatant
def _row(fight: NarrativeFight, unit: Unit, fleet: bool) -> RosterRow:
    """A row of the roster. With `fleet`, a PC's row names the ship that they are aboard."""
    if unit.is_ship:
        role, figure, notes = unit.tactic or "", health(unit), []
        done = bool(unit.tactic) if unit.is_foe else not unit.has_action
    else:
        role, figure = role_name(unit.role).removesuffix(" officer"), _resolve(unit)
        done = not unit.has_action
        notes = [f"✕ {title(skill)}" for skill in unit.barred] + describe_effects(unit.effects)
        if fleet:
            notes.append(f"on {fight.vessel(unit).name}")
    remarks = ", ".join(hidden_notes(unit) + notes)
    tone = "dim" if fight.helpless(unit) else side_tone(unit)
    out, harm = bool(unit.out), health_harm(unit)
    return RosterRow(unit.id, unit.name, tone, "", role, figure, remarks, out, done, harm)


def _resolve(unit: Unit) -> Span:
    if unit.out:
        return Span(unit.out, "dim")
    points = (unit.resolve or 0) + unit.bonus_resolve
    return Span("" if unit.resolve is None else f"{points} RP", "resource" if points else "dim")
