"""Building the View of a fight. Each rule set's subclass supplies its wording, maps and cards."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar, Generic, cast

from tacship.core.names import slug
from tacship.core.state.fight import PARTY, C, Combatant, F
from tacship.core.state.goals import DEFEAT, VICTORY
from tacship.core.state.turn_order import Slot
from tacship.core.views.goals import clock_rows, event_rows, goal_rows
from tacship.core.views.models import Card, Harm, Panel, RosterRow, SheetView, Span, Tone, View
from tacship.core.views.wording import how_it_ended

#: Stands in the roster for the initiative of someone who is delaying.
DELAYING = "…"


class ViewBuilder(ABC, Generic[F, C]):
    """The defaults suit rules with an initiative order."""

    #: The verbs in the footer once the fight is over.
    VERBS_AFTER: ClassVar[tuple[str, ...]] = ("use", "heal", "undo")
    NO_FOES_HINT: ClassVar[str]
    SHIP_LOST_HINT: ClassVar[str] = "The ship is lost. :end closes the fight."

    def __init__(self, fight: F, selected: str | None) -> None:
        self.fight = fight
        self.us = cast(C, fight[fight.us])
        self.selected = cast("C | None", fight.combatants.get(selected or ""))
        self.active = self.whose_turn()
        #: Whose sheet is shown.
        self.shown = self.selected or self.active or self.first_shown()

    @classmethod
    def build(cls, fight: F, selected: str | None) -> View:
        self = cls(fight, selected)
        return View(
            title=fight.title,
            status=tuple(self.status()),
            roster=tuple(self.roster()),
            roster_title=self.roster_title(),
            active=self.active.id if self.active else None,
            stage=tuple(self.stage()),
            main_panel=self.main_panel(),
            card=self.card(),
            sheet=self.sheet(),
            verbs=self.VERBS_AFTER if fight.outcome else self.verbs(),
            hint=self.hint(),
            threat=self.threat(),
            briefing=fight.notes,
            mover=self.mover(),
            clocks=clock_rows(fight),
            goals=goal_rows(fight),
            events=event_rows(fight),
        )

    @abstractmethod
    def roster(self) -> Iterable[RosterRow]: ...

    @abstractmethod
    def stage(self) -> Iterable[Panel]: ...

    @abstractmethod
    def sheet(self) -> SheetView: ...

    @abstractmethod
    def verbs(self) -> tuple[str, ...]: ...

    @abstractmethod
    def progress(self) -> Iterable[Span]:
        """What follows the round's number in the status line."""

    def whose_turn(self) -> C | None:
        return cast("C | None", self.fight.active)

    def first_shown(self) -> C:
        """Whose sheet is shown when no one is selected or active."""
        ours = (unit for unit in self.fight.present() if unit.is_creature and unit.side == PARTY)
        return cast(C, next(ours, self.us))

    def roster_title(self) -> str:
        return "Initiative"

    def main_panel(self) -> int:
        """The index of the stage's main pane. It must not depend on whose turn it is."""
        return 0

    def card(self) -> Card | None:
        return None

    def threat(self) -> str:
        return ""

    def reward(self) -> str:
        return "" if self.fight.xp is None else f", {self.fight.xp} XP"

    def mover(self) -> str:
        return "" if self.active else f"{self.shown.id}: "

    def status(self) -> Iterator[Span]:
        if self.fight.outcome:
            yield Span(how_it_ended(self.fight, briefly=True) + self.reward(), "accent")
        elif self.fight.round:
            yield Span(f"Round {self.fight.round}", "accent")
            yield from self.progress()
        else:
            yield Span("Before the fight", "accent")

    def hint(self) -> str:
        """What the GM is likely to want next. This covers only the close of a fight."""
        if self.fight.outcome:
            alive = [slug(foe.name) for foe in self.fight.survivors()]
            keep = f" :keep {alive[0]} as-is saves a survivor." if alive else ""
            return f"It is over. B goes between fights, and o opens another.{keep}"
        if self.fight.has_met(DEFEAT) or self.fight.has_met(VICTORY):
            return "A goal has decided it. :end closes the fight."
        if not (self.fight.round and self.fight.decided):
            return ""
        if self.us.out:
            return self.SHIP_LOST_HINT
        if self.fight.party_is_out:
            return "No one of the party is left. :end closes the fight."
        return self.NO_FOES_HINT

    def lineup(
        self, slots: Iterable[Slot], is_placed: Callable[[C], bool], unrolled: str = "?"
    ) -> Iterator[tuple[C, str]]:
        """Yield everyone with their initiative as text: those in the order, and then the rest."""
        rest = cast("dict[str, C]", dict(self.fight.combatants))
        for slot in slots:
            if slot.who in rest and is_placed(rest[slot.who]):
                initiative = str(slot.initiative) if slot.delayed_in is None else DELAYING
                yield rest.pop(slot.who), initiative
        others = sorted(
            rest.values(), key=lambda u: (bool(u.out), not u.has_turns, u.side != PARTY)
        )
        yield from ((unit, unrolled if unit.has_turns else "") for unit in others)


def roster_row(
    unit: Combatant,
    tone: Tone,
    initiative: str,
    role: str,
    health: Span,
    notes: Iterable[str],
    harm: Harm,
) -> RosterRow:
    remarks = "" if unit.out else ", ".join(notes)
    out = bool(unit.out)
    return RosterRow(unit.id, unit.name, tone, initiative, role, health, remarks, out, harm=harm)
