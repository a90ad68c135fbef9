"""A burst, cone, line or emanation on a deck, cut by line of effect from where it starts."""

from functools import lru_cache
from typing import NamedTuple

from tacship.kits.decks.plan import FEET, Deck, square_name
from tacship.kits.decks.spaces import has_line_from_corner, has_line_of_effect
from tacship.kits.grid import templates
from tacship.kits.grid.geometry import Block, Square, around
from tacship.kits.grid.templates import Corner


class Template(NamedTuple):
    deck: Deck
    shape: str
    feet: int
    #: The space of whoever makes it.
    user: Block
    #: A burst is centred on its top left corner, and a cone or line points at it.
    aim: Square
    #: Whether walls and shut doors stop it.
    blocked: bool = True

    def __str__(self) -> str:
        name = f"{self.feet}-foot {self.shape}"
        if self.shape == "emanation":
            return name
        return f"{name} {'at' if self.shape == 'burst' else 'toward'} {square_name(self.aim)}"

    @property
    def size(self) -> int:
        """In squares, and no more than it takes to cross the deck."""
        return min(self.feet // FEET, self.deck.width + len(self.deck.rows))

    @property
    def squares(self) -> frozenset[Square]:
        return _squares(self)

    def catches(self, space: Block) -> bool:
        """Say whether any square of a creature's space is in it."""
        if self.shape == "burst" and templates.steps_from_corner(self.aim, space) > self.size:
            return False
        return any(at in _in_the_open(self) and _is_reached(self, at) for at in space.squares())


@lru_cache(maxsize=256)
def _in_the_open(template: Template) -> frozenset[Square]:
    user, aim, size = template.user, template.aim, template.size
    if template.shape == "burst":
        return templates.burst(aim, size)
    if template.shape == "emanation":
        return templates.emanation(user, size)
    if user.nearest(aim) == aim:
        return frozenset()
    if template.shape == "cone":
        return templates.cone(user, aim, size)
    return templates.line(user, aim, size)


@lru_cache(maxsize=32)
def _squares(template: Template) -> frozenset[Square]:
    floor = template.deck.floor
    return frozenset(
        at for at in _in_the_open(template) if at in floor and _is_reached(template, at)
    )


def _is_reached(template: Template, square: Square) -> bool:
    if not template.blocked:
        return True
    if template.shape == "burst":
        return has_line_from_corner(template.deck, template.aim, square)
    return has_line_of_effect(template.deck, template.user, Block.at(square))


def feet_to_corner(space: Block, corner: Corner) -> int:
    across = max(space.left - corner[0], corner[0] - space.right - 1, 0)
    down = max(space.top - corner[1], corner[1] - space.bottom - 1, 0)
    return templates.steps(across, down) * FEET


def has_line_to_corner(deck: Deck, space: Block, corner: Corner) -> bool:
    return any(has_line_from_corner(deck, corner, at) for at in space.squares())


@lru_cache(maxsize=64)
def can_bounce_to(deck: Deck, space: Block, corner: Corner, feet: int) -> bool:
    """Say whether something thrown can get to a corner off one wall, in so many feet in all."""

    def is_near(at: Square) -> bool:
        nearest = space.nearest(at)
        out = templates.steps(at[0] - nearest[0], at[1] - nearest[1]) * FEET
        return out + feet_to_corner(Block.at(at), corner) <= feet

    beside_walls = (
        at for at in deck.clear if is_near(at) and any(by not in deck.clear for by in around(at))
    )
    return any(
        has_line_from_corner(deck, corner, at) and has_line_of_effect(deck, space, Block.at(at))
        for at in beside_walls
    )
