"""The game's lists and tables: skills, sizes, damage types, conditions and DCs by level."""

from functools import lru_cache
from typing import Annotated

from tacship.core.dice.damage_notation import OR_NUMBER, DamagePart, damage_parts, readable
from tacship.core.dice.expressions import Dice
from tacship.core.loading.content import Catalogue, Described
from tacship.core.state.effects import Payload

SAVES = ("fortitude", "reflex", "will")
#: Lengths of time, in rounds.
MINUTE, TEN_MINUTES, HOUR = 10, 100, 600
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
SKILLS = (
    *("acrobatics", "arcana", "athletics", "computers", "crafting", "deception", "diplomacy"),
    *("intimidation", "medicine", "nature", "occultism", "performance", "piloting", "religion"),
    *("society", "stealth", "survival", "thievery"),
)
#: How a note starts that gives a requirement which only the GM can test.
REQUIRES = "Requires: "
PHYSICAL = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("acid", "cold", "electricity", "fire", "force", "sonic", "vitality", "void"),
    *("bleed", "mental", "poison", "precision", "spirit", "untyped"),
)
#: From level 0.
_LEVEL_DCS = (
    *(14, 15, 16, 18, 19, 20, 22, 23, 24, 26, 27, 28, 30),
    *(31, 32, 34, 35, 36, 38, 39, 40, 42, 44, 46, 48, 50),
)


class PersistentDamage(Payload):
    """What the persistent damage condition deals each turn."""

    PUBLIC = ("dice", "type")

    dice: Dice
    type: str = ""

    def __str__(self) -> str:
        return f"persistent {DamagePart(self.dice, self.type)}"


class Sickness(Payload):
    """The DC of what made a creature sickened, which Retch has to meet."""

    dc: int


class ExtraAction(Payload):
    """The keys of the actions that quickened's extra action can be."""

    PUBLIC = ("only",)

    only: tuple[str, ...]


class Condition(Described):
    valued: bool = False
    #: For each point of its value, if it has one.
    bonus: dict[str, int] = {}
    type: str = "status"
    #: A status bonus or penalty to Speed: in feet for a creature, and in zones for a ship.
    speed: int = 0
    ship_speed: int = 0
    implies: tuple[str, ...] = ()
    #: The conditions that do nothing while it lasts.
    overrides: tuple[str, ...] = ()
    #: The traits of the effects that it gives immunity to.
    immune: tuple[str, ...] = ()
    #: The traits and keys of the actions that it rules out, and of the exceptions. "action" is
    #: anything that costs actions, and "reaction" any reaction.
    bars: tuple[str, ...] = ()
    allows: tuple[str, ...] = ()
    #: By trait, the DC of a flat check not to lose an action. Its value, if any, is added.
    flat_checks: dict[str, int] = {}


CONDITIONS = Catalogue(Condition, __package__, "conditions", "conditions")


def level_dc(level: int) -> int:
    return _LEVEL_DCS[max(level, 0)]


@lru_cache(maxsize=1024)
def read_damage(text: str) -> tuple[DamagePart, ...]:
    return damage_parts(text, DAMAGE_TYPES)


DamageText = Annotated[str, readable(read_damage), OR_NUMBER]
