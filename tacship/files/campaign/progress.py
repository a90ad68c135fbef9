"""What a `carry` measures its changes from, and what it has to tell the GM."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tacship.core.state.carry_over import Lasting
from tacship.core.state.fight import Combatant, Fight
from tacship.files.saves.carries import Carry


class Progress(NamedTuple):
    """A fight as it stands, and the earlier states that its changes are measured from."""

    fight: Fight
    opening: Fight
    #: The fight as the encounter file gave it, at the start or at the last `reload`.
    from_file: Fight
    #: What lasts for a combatant of any of these.
    lasting: Callable[[Fight, str], Mapping[str, Lasting]]
    #: The earlier carries that are in the party file, the latest first, each with its fight.
    applied: Sequence[tuple[Carry, Callable[[], Fight]]] = ()

    def last_carried(self, who: str, key: str) -> Fight | None:
        """Return the fight as it stood when this key was last carried, if it ever was."""
        return next((read() for each, read in self.applied if (who, key) not in each.skipped), None)

    def baseline(self, unit: Combatant, key: str, default: Fight) -> Fight | None:
        """Return the fight to measure a key's change from, or None if the unit joined later."""
        fights = (self.last_carried(unit.id, key), default)
        return next((each for each in fights if each and unit.id in each.combatants), None)


class Report:
    def __init__(self) -> None:
        #: The changes that were written, by the name of whom they are about.
        self.carried: defaultdict[str, list[str]] = defaultdict(list)
        self.left_out: list[str] = []
        #: What is left out that could be carried later, as a combatant's id and a key.
        self.skipped: set[tuple[str, str]] = set()
