"""What a fight holds under any rules. Each rule set adds its own fields."""

from collections.abc import Mapping
from typing import ClassVar

from tacship.core.effects import Effect
from tacship.core.model import Form, Frozen
from tacship.core.order import Order

PARTY, ENEMY = "party", "enemy"


class Table(Form):
    """The bookkeeping that a table can switch off."""

    actions: bool = True
    strides: bool = True
    reactions: bool = True


class Combatant(Frozen):
    id: str
    name: str
    side: str = ENEMY
    #: None when no maximum is known. Then `taken` counts the damage.
    hp: int | None = None
    taken: int = 0
    #: The other side does not know that it is there.
    hidden: bool = False
    #: Why it has left the fight: destroyed, fled and so on.
    out: str | None = None
    effects: tuple[Effect, ...] = ()

    @property
    def secret(self) -> bool:
        """The players must not learn of it."""
        return self.hidden and self.side != PARTY

    def has(self, name: str, part: str | None = None) -> bool:
        return any(effect.name == name and effect.part == part for effect in self.effects)

    def value(self, name: str) -> int:
        """The highest value that it has of a condition, or 0."""
        return max((effect.value or 0 for effect in self.effects if effect.name == name), default=0)


class Fight(Frozen):
    STORED_APART: ClassVar[tuple[str, ...]] = ("combatants", "order")

    title: str
    seed: int
    #: How many rolls the app has made. With the seed it fixes the next one, even after an undo.
    draws: int = 0
    table: Table = Table.model_construct()
    order: Order = Order.model_construct()
    combatants: Mapping[str, Combatant]
    #: How the fight ended, once it has.
    outcome: str | None = None

    @property
    def round(self) -> int:
        return self.order.round

    @property
    def underway(self) -> bool:
        return self.order.round > 0 and self.outcome is None
