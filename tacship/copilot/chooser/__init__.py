"""Choosing what a combatant does, under any rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tacship.core.commands.options import Pick
from tacship.core.copilot import Copilot
from tacship.core.state.fight import Fight

#: The key of the pick that takes a foe out of the fight. Its choice "fate" says how.
GIVE_UP = "give up"


class Advice(NamedTuple):
    pick: Pick
    why: str


class Chooser:
    def __init__(self, copilot: Copilot[Fight]) -> None:
        self._copilot = copilot

    def advice(self, fight: Fight) -> Iterator[Advice]:
        """Yield what is best for whoever acts now, then what is best if the rules refuse that."""
        return (Advice(pick, "") for pick in self._copilot.moves(fight))

    def played(self, after: Fight) -> None:
        """Note what came of the latest advice, so that its plan can go on from that fight."""

    def answer(self, fight: Fight, takers: Sequence[str], offered: Sequence[object]) -> int | None:
        """Return the index of the best reaction or reroll on offer, or None to take none."""
        return None
