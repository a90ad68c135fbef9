"""What a rule set tells the players' devices, beyond its options and its views."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple

from tacship.core.commands.player_options import PlayerOption
from tacship.core.state.fight import PARTY, Combatant, F
from tacship.core.turns import in_order
from tacship.core.views.models import Card, Panel, SheetView


class PrintedCard(NamedTuple):
    """A post that a character can take, for the printed sheet."""

    name: str
    #: Such as its letter on the map, its grade and its weapon.
    notes: Sequence[str]
    options: Sequence[PlayerOption]


class PlayerRules(ABC, Generic[F]):
    """The defaults suit rules with an initiative order.

    `known` takes the real fight, and `options` either kind. The rest take the players' copy.
    """

    #: What the printed sheet calls its cards.
    CARDS_TITLE = "Roles"
    #: What each sign of a cost stands for.
    COSTS: ClassVar[Mapping[str, str]] = {}

    def known(self, fight: F) -> list[Combatant]:
        """Those who are in the players' copy."""
        return [unit for unit in fight.combatants.values() if not unit.secret]

    def characters(self, fight: F) -> list[Combatant]:
        """Those whom a player can pick."""
        return [u for u in fight.combatants.values() if u.side == PARTY and u.is_creature]

    @abstractmethod
    def options(self, fight: F, who: str) -> Iterator[PlayerOption]:
        """All that a character's player could be offered, listed or not."""

    @abstractmethod
    def sheet(self, fight: F, who: str) -> SheetView:
        """A character's sheet without the GM's list of actions, which takes long to work out."""

    def ship_card(self, fight: F, card: Card) -> Card:
        """The view's card of the party's ship, for a page, where there is more room."""
        return card

    def maps(self, fight: F, who: str) -> Iterable[Panel]:
        """The maps, as they are when that character is selected."""
        return ()

    def player_on_turn(self, fight: F) -> str | None:
        """The id of the character whose player the table is waiting for."""
        active = fight.active
        return active.id if active and active in self.characters(fight) else None

    def may_act(self, fight: F, who: str) -> bool:
        return self.player_on_turn(fight) == who

    def when(self, fight: F, who: str) -> str:
        """When a character's turn comes, in a few words."""
        if self.may_act(fight, who):
            return "Your turn"
        if not fight.underway:
            return ""
        coming = [unit.id for unit in self.turns_to_come(fight)]
        if who not in coming:
            return ""
        ahead = coming.index(who)
        if ahead == 0:
            return "You are next"
        return "1 turn before yours" if ahead == 1 else f"{ahead} turns before yours"

    def turns_to_come(self, fight: F) -> Iterable[Combatant]:
        return in_order(fight, (*fight.order.waiting(), *fight.order.slots))

    @abstractmethod
    def left(self, fight: F, who: str) -> Iterable[str]:
        """What a character has left to spend, each in a few words."""

    @abstractmethod
    def printed_cards(self, fight: F) -> Iterable[PrintedCard]: ...
