"""The models of weapons and actions, as the library and a GM write them."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, model_validator

from tacship.core.commands.ticks import Ticks
from tacship.core.dice.damage_notation import OR_NUMBER, DiceText, readable
from tacship.core.loading.content import Described
from tacship.core.models import ANY_CASE, ONE_OR_MANY, Count, Keywords, Name, Number, Positive, Text
from tacship.rules.void.content.notation import read_damage


def _in_order(ranges: tuple[int, ...]) -> tuple[int, ...]:
    if len(ranges) > 2 or ranges != tuple(sorted(ranges)):
        raise ValueError("write one range in feet, or normal and long like [800, 3200]")
    return ranges


Ability = Annotated[Literal["str", "dex", "con", "int", "wis", "cha"], ANY_CASE]
Cost = Literal["action", "bonus", "reaction", "free"]
RuleName = Literal[
    "attack", "dash", "disengage", "extinguish", "fire", "load", "patch",
    "reactivate", "reinforce", "repair", "stabilize", "stand",
]  # fmt: skip


class _Entry(Described):
    based_on: Text | None = Field(None, alias="from")


class Weapon(_Entry):
    damage: Annotated[str, readable(read_damage), OR_NUMBER] | None = None
    #: In feet: normal, and long if it has one. With none, a ship's weapon reaches any distance.
    range: Annotated[tuple[Positive, ...], ONE_OR_MANY, AfterValidator(_in_order)] = ()
    #: A creature's weapon that has a range but strikes in melee too, such as a dagger.
    melee: bool = False
    #: In place of its owner's attack bonus.
    attack: Number | None = None
    recharge: Count = 0
    load: Count = 0
    focusing: bool = False
    #: The DC of the save that takes the place of an attack roll.
    targeting: Positive | None = None
    swarm: Annotated[Positive, Field(le=20)] = 1
    special: Annotated[Literal["pulsar", "spark"], ANY_CASE] | None = None

    @property
    def charges(self) -> int:
        """The loading successes or rounds of recharge that it needs between shots."""
        return self.load or self.recharge


class Action(_Entry):
    #: The kinds of station that grant it. With none, any creature can take it.
    station: Keywords = ()
    cost: Annotated[Cost, ANY_CASE] = "action"
    target: Annotated[Literal["self", "ally", "foe"], ANY_CASE] = "self"
    spellcaster: bool = False
    check: Ability | None = None
    dc: Count = 10
    #: The percentage of its speed that the ship may fly in the next Starship Phase.
    fly: Count = 0
    rams: bool = False
    #: The percentage that it adds to the ship's speed for that phase.
    boost: Count = 0
    shields: DiceText | None = None
    heal: DiceText | None = None
    temp_hp: DiceText | None = None
    tick: Ticks = ()
    #: A condition for the target, which may carry modifiers.
    apply: Name | None = None
    bonus: dict[Literal["ac", "attack", "saves", "checks"], Number] = {}
    rounds: Positive = 1
    rule: Annotated[RuleName, ANY_CASE] | None = None
    #: It takes the action of this name out of the game.
    removed: bool = False

    @model_validator(mode="after")
    def _suits_its_rule(self) -> "Action":
        wanted = {"fire": "foe", "attack": "foe", "stabilize": "ally"}.get(self.rule or "")
        if wanted and self.target != wanted:
            raise ValueError(f"the {self.rule} rule needs target = '{wanted}'")
        if self.rule in ("fire", "load") and not self.station:
            raise ValueError(f"the {self.rule} rule needs a station")
        return self
