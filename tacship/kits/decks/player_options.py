"""Walking, working a door and picking a square on a deck, as a player is offered them."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import Any

from tacship.core.commands.player_options import Choices, PlayerChoice, PlayerOption, RulesOption
from tacship.core.names import slug
from tacship.core.state.fight import PARTY
from tacship.kits.decks.destinations import WalkOption
from tacship.kits.decks.doors import why_it_cannot_shut
from tacship.kits.decks.drifting import glide
from tacship.kits.decks.plan import DOOR, SHUT, square_name
from tacship.kits.decks.positions import DeckCombatant, DeckFight, places
from tacship.kits.grid.compass import COMPASS
from tacship.kits.grid.geometry import Square


def square_choice(
    name: str,
    label: str,
    costs: Mapping[Square, str],
    buttons: Mapping[Square, str] | None = None,
    *,
    kind: str = "deck",
    required: bool = True,
) -> PlayerChoice:
    """`costs` has each square that can be picked, the cheapest first. `buttons` labels a few."""
    bands: dict[str, list[str]] = defaultdict(list)
    for square, cost in costs.items():
        bands[cost].append(square_name(square))
    values: dict[int | str, str] = {square_name(at): text for at, text in (buttons or {}).items()}
    return PlayerChoice(name, label, required, values, kind, dict(bands))


def direction_choice(
    name: str, ship: DeckCombatant, unit: DeckCombatant, bodies: Container[Square]
) -> PlayerChoice:
    """The directions in which someone who is weightless would move at all."""
    start = unit.square or (0, 0)
    free = (
        names[0] for step, names in COMPASS.items() if glide(ship.deck, start, step, 1, bodies)[0]
    )
    return PlayerChoice(name, "Direction", True, {each: each.capitalize() for each in free})


class PlayerWalk(RulesOption[WalkOption[Any, Any]]):
    """A rule set says which squares are in reach, and what each costs."""

    group = "move"

    @property
    def is_listed(self) -> bool:
        return True

    @property
    def why_not(self) -> str | None:
        if reason := self.option.why_unavailable:
            return reason
        return None if self.choices[0].bands else "there is nowhere to go"

    def detail(self, target: str | None = None) -> str:
        return ""

    @abstractmethod
    def costs(self) -> Mapping[Square, str]: ...

    def find_choices(self) -> Sequence[PlayerChoice]:
        fight, costs = self.option.fight, self.costs()
        named = places(fight.vessel(fight[self.who])).items()
        buttons = {
            at: f"{name.replace('-', ' ').capitalize()} ({costs[at]})"
            for name, at in named
            if at in costs
        }
        return [square_choice("place", "Where to", costs, buttons)]


class PlayerDoor(PlayerOption):
    """Opening a shut door, or closing any other."""

    group = "move"

    def __init__(
        self, fight: DeckFight, who: str, at: Square, cost: str, why_not: Callable[[], str | None]
    ) -> None:
        super().__init__(fight, who)
        self._fight, self._ship, self._at = fight, fight.vessel(fight[who]), at
        # The players' copy has only what they have seen of another side's deck.
        self.can_be_tried = self._ship.side == PARTY
        self.cost, self._why_not = cost, why_not
        self._is_shut = self._ship.deck.doors.get(at) in SHUT
        verb = "Open" if self._is_shut else "Close"
        self.name = f"{verb} door {square_name(at)}"
        self.key, self.summary = slug(self.name), f"{verb} the door beside you, without moving."

    @property
    def is_listed(self) -> bool:
        return self._is_shut or not why_it_cannot_shut(self._fight, self._ship, self._at)

    @property
    def why_not(self) -> str | None:
        return self._why_not()

    def line(self, target: str | None, choices: Choices) -> str:
        is_active = self._fight.order.active == self.who
        ship = "" if is_active else f"{slug(self._ship.name)} "
        state = "open" if self._is_shut else "closed"
        return f"door {ship}{square_name(self._at)} {state} by {self.typed_name}"


def doors_beside(
    fight: DeckFight, who: str, cost: str, why_not: Callable[[], str | None]
) -> Iterator[PlayerDoor]:
    """`cost` and `why_not` are the rule set's, for working any door."""
    unit = fight[who]
    if unit.square is None:
        return
    floor = fight.vessel(unit).deck.floor
    for at in sorted(fight.space(unit).grown(1).squares()):
        if floor.get(at) == DOOR:
            yield PlayerDoor(fight, who, at, cost, why_not)
