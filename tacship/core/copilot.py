"""What a rule set gives suggested turns and the forecast."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from tacship.core.commands.prospects import Situation
from tacship.core.state.fight import Combatant, F, Fight

#: The usual reasons that a forecast leaves an ability out.
BY_HAND = "you apply what it does yourself"
NOT_WEIGHED = "the co-pilot cannot tell what it is worth"


class FightStatus(NamedTuple):
    """How a fight stands for the party."""

    won: bool
    lost: bool
    #: The party's ship is in the state that `Copilot.nearly_lost_label` names.
    nearly_lost: bool


def _whoever_is_active(fight: Fight) -> list[str]:
    return [fight.active.id] if fight.active else []


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Copilot(Generic[F]):
    """A rule set's account of what can be done, for the chooser, and of how a fight stands."""

    #: The ids of those who could act now, in the order that they should.
    acting: Callable[[F], Iterable[str]] = _whoever_is_active
    #: What one of them could do with the rest of its turn, if anything. Each prospect must spend
    #: something, so that every turn runs out of them.
    situation: Callable[[F, str], Situation | None]
    #: What would come of someone's taking one of the `subjects` of a `Play.offer`.
    offer: Callable[[F, str, object], Situation]
    #: The fight without what is secret from one combatant's side, to rehearse its turn on.
    as_known: Callable[[F, str], F]
    #: How many more points of protection it could hold.
    protection_room: Callable[[Combatant], int] = lambda _: 0
    #: The ids of those whom a hit has just left open to a follow-up, such as a Grab.
    open_to_follow_up: Callable[[F], Iterable[str]] = lambda _: ()
    standing: Callable[[F], FightStatus]
    #: Those whom the party has to overcome.
    opponents: Callable[[F], Iterable[Combatant]]
    #: What a forecast needs that is not on file, and that the rules would not stop to ask for.
    gaps: Callable[[F], Iterable[str]]
    #: Each ability that the chooser cannot weigh: its owner's name, its own, and the reason.
    left_out: Callable[[F], Iterable[tuple[str, str, str]]]
    #: The rules' words for the brink of destruction, such as "Compromised", and for what follows.
    nearly_lost_label: str
    destroyed_label: str
    #: What the chooser does not do under these rules, in a sentence or two for the GM.
    tactics: str
    #: Why whoever is up has no move, if there is more to say than that.
    why_idle: Callable[[F], str | None] = lambda _: None
