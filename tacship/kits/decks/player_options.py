"""Walking, and picking a square on a deck, as a player is offered them."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import Any

from tacship.core.commands.player_options import PlayerChoice, RulesOption
from tacship.kits.decks.destinations import WalkOption
from tacship.kits.decks.drifting import glide
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.positions import DeckCombatant, places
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
