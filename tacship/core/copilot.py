"""What a rule set gives suggested turns and the forecast."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from tacship.core.commands.options import Pick
from tacship.core.state.fight import Combatant, F


class FightStatus(NamedTuple):
    """How a fight stands for the party."""

    won: bool
    lost: bool
    #: The party's ship is in the state that `Copilot.nearly_lost_label` names.
    nearly_lost: bool


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Copilot(Generic[F]):
    """Simple tactics for either side, and how a fight stands."""

    #: Picks for whoever acts now, the best first. The first that the rules accept is played, and
    #: then it is asked again. Each must spend something, so that every turn runs out of them.
    moves: Callable[[F], Iterable[Pick]]
    #: Why no enemy can act now, in a fight that is under way. None if one can.
    no_enemy_up: Callable[[F], str | None]
    standing: Callable[[F], FightStatus]
    #: Those whom the party has to overcome.
    opponents: Callable[[F], Iterable[Combatant]]
    #: What a forecast needs that is not on file, and that the rules would not stop to ask for.
    gaps: Callable[[F], Iterable[str]]
    #: Each ability that `moves` never uses: its owner's name, and its own.
    left_out: Callable[[F], Iterable[tuple[str, str]]]
    #: The rules' words for the brink of destruction, such as "Compromised", and for what follows.
    nearly_lost_label: str
    destroyed_label: str
    #: What `moves` does, in a few sentences for the GM.
    tactics: str
    #: Why the enemy that is up has no move, if there is more to say than that.
    why_idle: Callable[[F], str | None] = lambda _: None
