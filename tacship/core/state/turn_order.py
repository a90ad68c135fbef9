"""The initiative order. It refers to combatants by id, never by position."""

from functools import cached_property
from typing import Self

from tacship.core.models import Frozen, reads


class Slot(Frozen):
    """A place in the order. It outlives its combatant, whose timed effects still end there."""

    who: str
    initiative: int
    #: Of two equal initiatives, the lower rank goes first.
    rank: int = 0
    #: The round in which its combatant began to Delay.
    delayed_in: int | None = None


class Order(Frozen):
    slots: tuple[Slot, ...] = ()
    #: 0 until the fight begins.
    round: int = 0
    active: str | None = None
    #: Who has had their turn this round, in order. Moving them gives no second one.
    acted: tuple[str, ...] = ()
    #: Who was put in at a place that this round had already gone by.
    missed: tuple[str, ...] = ()

    def slot(self, who: str) -> Slot | None:
        return self.slots_by_id.get(who)

    @cached_property
    @reads("slots")
    def slots_by_id(self) -> dict[str, Slot]:
        return {slot.who: slot for slot in self.slots}

    def waiting(self) -> list[Slot]:
        """The slots still to come this round."""
        done = {*self.acted, *self.missed, self.active}
        return [slot for who, slot in self.slots_by_id.items() if who not in done]

    def place(self, slot: Slot) -> Self:
        """Put someone in by initiative, after those they tie with. No one else moves."""
        old = self.slot(slot.who)
        if old and (old.initiative, old.rank) == (slot.initiative, slot.rank):
            return self
        others = self._without(slot.who)
        key = (-slot.initiative, slot.rank)
        later = (at for at, other in enumerate(others) if (-other.initiative, other.rank) > key)
        return self._insert(slot, others, next(later, len(others)))

    def place_before_active(self, who: str, rank: int, *, wins_ties: bool = False) -> Self:
        """Put someone directly before the current turn, so that they next come up in a round."""
        others = self._without(who)
        current = self.slot(self.active) if self.active else None
        if current is None:
            top = max((slot.initiative for slot in self.slots), default=0)
            return self._insert(Slot(who=who, initiative=top, rank=rank), others, 0)
        if current.who == who:
            return self
        index = others.index(current)
        while wins_ties and index and others[index - 1].initiative == current.initiative:
            index -= 1
        return self._insert(Slot(who=who, initiative=current.initiative, rank=rank), others, index)

    def delay(self, who: str) -> Self:
        slots = (s.but(delayed_in=self.round) if s.who == who else s for s in self.slots)
        return self.but(slots=tuple(slots))

    def resume(self, who: str) -> Self:
        """Return from a Delay, for good, directly after the current turn."""
        others = self._without(who)
        index = next(at for at, slot in enumerate(others) if slot.who == self.active)
        slot = others[index].but(who=who, delayed_in=None)
        unplayed = self.but(acted=tuple(other for other in self.acted if other != who))
        return unplayed._insert(slot, others, index + 1)

    def advance(self) -> Self:
        """Move to the next slot. After the round's last one no one is active."""
        acted = (*self.acted, self.active) if self.active else self.acted
        following = next(iter(self.waiting()), None)
        if following is None:
            return self.but(acted=acted, active=None)
        if following.delayed_in is None:
            return self.but(acted=acted, active=following.who)
        slots = tuple(s.but(delayed_in=None) if s is following else s for s in self.slots)
        return self.but(acted=acted, active=following.who, slots=slots)

    def new_round(self) -> Self:
        return self.but(round=self.round + 1, active=None, acted=(), missed=())

    def _without(self, who: str) -> list[Slot]:
        return [slot for slot in self.slots if slot.who != who]

    def _insert(self, slot: Slot, others: list[Slot], index: int) -> Self:
        missed = [who for who in self.missed if who != slot.who]
        done = {*self.acted, *missed}
        gone_by = all(other.who in done for other in others[:index])
        if gone_by and self.active not in (None, slot.who):
            missed.append(slot.who)
        return self.but(slots=(*others[:index], slot, *others[index:]), missed=tuple(missed))
