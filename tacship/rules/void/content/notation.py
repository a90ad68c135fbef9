"""Stat-block notation for damage and for squares of the void."""

from functools import lru_cache
from typing import Annotated, Literal, get_args

from tacship.core.dice.damage_notation import DamagePart, damage_parts
from tacship.core.errors import Refusal
from tacship.core.models import ANY_CASE, ONE_OR_MANY
from tacship.kits.decks.plan import read_square, square_name
from tacship.kits.grid.geometry import Block, Square

TypeName = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
]  # fmt: skip
DAMAGE_TYPES: tuple[str, ...] = get_args(TypeName)


@lru_cache(maxsize=256)
def read_damage(text: str) -> tuple[DamagePart, ...]:
    return damage_parts(text, DAMAGE_TYPES)


DamageType = Annotated[TypeName, ANY_CASE]
DamageTypes = Annotated[tuple[DamageType, ...], ONE_OR_MANY]

#: Every square of the void that has a name, from A1.
VOID = Block.at((0, 0), 500, 500)


def read_position(text: str) -> Square:
    square = read_square(text)
    if square is None or VOID.gap(Block.at(square)):
        last = square_name((VOID.right, VOID.bottom))
        raise Refusal(f"'{text:.40}' is not a square of the void, which runs from A1 to {last}")
    return square
