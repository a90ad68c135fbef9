"""The payload of the persistent damage condition."""

from tacship.core.dice.damage_notation import DamagePart
from tacship.core.dice.expressions import Dice
from tacship.core.state.effects import Payload


class PersistentDamage(Payload):
    PUBLIC = ("dice", "type")

    dice: Dice
    type: str = ""

    def __str__(self) -> str:
        return f"persistent {DamagePart(self.dice, self.type)}"
