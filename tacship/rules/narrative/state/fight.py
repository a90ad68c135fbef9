"""A narrative fight as it is saved."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from tacship.core.caching import latest
from tacship.core.models import reads
from tacship.core.state.effects import Effect, Ending, Payload
from tacship.core.state.fight import PARTY, Combatant, Fight, Reserve
from tacship.rules.narrative.content.actions import Mark, Tactic
from tacship.rules.narrative.state.sheet import NarrativeTable, Sheet

#: The conditions under which a PC cannot act.
HELPLESS = ("incapacitated", "paralyzed", "stunned", "unconscious")


class Marked(Payload):
    """The payload of an effect that has a `mark`."""

    PUBLIC = ("mark",)

    mark: Mark


def mark_of(effect: Effect) -> Mark | None:
    return effect.payload.mark if isinstance(effect.payload, Marked) else None


def for_one_round(name: str, mark: Mark) -> Effect:
    return Effect(name=name, payload=Marked(mark=mark), ends=Ending())


class Unit(Combatant):
    sheet: Sheet
    effects: tuple[Effect[Marked], ...] = ()
    #: Effects that begin with the next round.
    pending: tuple[Effect[Marked], ...] = ()
    #: How many actions it has taken this round, and how many it may.
    acted: int = 0
    allowed: int = 1

    # Ships.
    hits_this_round: int = 0
    #: One key for each use of something that is limited by the fight.
    spent: tuple[str, ...] = ()
    successes: int = 0
    #: The name of this round's tactic or special ability.
    tactic: str | None = None

    # Crew. Only they are aboard anything.
    role: str | None = None
    #: None when it is not on file, and so not counted.
    resolve: int | None = None
    bonus_resolve: int = 0
    skills_used: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()

    @cached_property
    @reads("aboard")
    def is_ship(self) -> bool:
        return self.aboard is None

    @cached_property
    @reads("aboard", "side")
    def is_foe(self) -> bool:
        return self.aboard is None and self.side != PARTY

    @cached_property
    @reads("aboard", "side")
    def is_ours(self) -> bool:
        return self.aboard is None and self.side == PARTY

    @property
    def table(self) -> str:
        """The table of an encounter file that it belongs under."""
        return "enemies" if self.is_foe else "ships" if self.is_ship else "crew"

    @property
    def has_action(self) -> bool:
        return self.acted < self.allowed

    def marked(self, mark: Mark) -> list[Effect]:
        return [effect for effect in self.effects if mark_of(effect) == mark]

    def has_ready(self, upgrade: str) -> bool:
        return upgrade in self.sheet.upgrades and upgrade not in self.spent


class NarrativeReserve(Reserve):
    sheet: Sheet


class NarrativeFight(Fight):
    STORED_APART: ClassVar[tuple[str, ...]] = (*Fight.STORED_APART, "tactics")

    combatants: Mapping[str, Unit]
    reserves: Mapping[str, NarrativeReserve] = {}
    table: NarrativeTable = NarrativeTable.model_construct()
    #: The GM's own tactics, by key.
    tactics: Mapping[str, Tactic] = {}
    #: The last round in which each locked-out tactic is barred.
    lockouts: dict[str, int] = {}
    alternative_dcs: bool = False
    round_limit: int | None = None
    limit_is_defeat: bool = False
    #: The ship fight waits for a boarding action to be fought out.
    paused: bool = False
    last_to_act: str | None = None

    def foes(self) -> list[Unit]:
        return [unit for unit in self.combatants.values() if unit.is_foe and not unit.out]

    def all_foes(self) -> list[Unit]:
        """Every enemy, including those that are out."""
        return [unit for unit in self.combatants.values() if unit.is_foe]

    def targetable(self) -> list[str]:
        """The ids of the enemies that are neither hidden nor in cover."""
        return [foe.id for foe in self.foes() if not foe.hidden and not foe.marked("cover")]

    def our_ships(self) -> list[Unit]:
        return [unit for unit in self.combatants.values() if unit.is_ours and not unit.out]

    def crew(self) -> list[Unit]:
        return [unit for unit in self.combatants.values() if not unit.is_ship]

    def vessel(self, unit: Unit) -> Unit:
        """The ship that a PC is aboard. Given a ship, return that ship."""
        return self.combatants[unit.aboard] if unit.aboard else unit

    def helpless(self, unit: Unit) -> str | None:
        """Why it cannot act at all, if it cannot."""
        if not unit.out and unit.aboard and self[unit.aboard].out:
            return "out with the ship"
        if unit.out or not unit.effects:
            return unit.out
        return next((name for name in HELPLESS if unit.has(name)), None)

    def awaiting_tactic(self) -> list[Unit]:
        """The enemies that have yet to take a tactic this round. A hidden one need not."""
        owing = [foe for foe in self.foes() if foe.tactic is None]
        return [foe for foe in owing if not foe.hidden and not self.helpless(foe)]

    @latest
    def yet_to_act(self) -> list[Unit]:
        """The PCs with an action left, starting after the last one who took one."""
        ids = [unit.id for unit in self.crew()]
        start = ids.index(self.last_to_act) + 1 if self.last_to_act in ids else 0
        crew = (self[who] for who in ids[start:] + ids[:start])
        return [unit for unit in crew if unit.has_action and not self.helpless(unit)]

    @property
    def last_round(self) -> int | None:
        return self.round_limit

    @property
    def halted(self) -> str | None:
        """Why no one can act, if no one can."""
        if self.outcome:
            return "The fight is over"
        return "The ship fight is paused for the boarding, until next" if self.paused else None

    @property
    def crew_has_begun(self) -> bool:
        return any(unit.acted for unit in self.crew())

    @property
    def has_begun(self) -> bool:
        """Whether anyone has acted. The round is no guide, since it is 1 from the start."""
        acted = any(unit.acted or unit.tactic for unit in self.combatants.values())
        return self.round > 1 or acted

    @property
    def decided(self) -> bool:
        """Whether one side has no ship left."""
        return not self.our_ships() or (not self.foes() and bool(self.all_foes()))
