"""What a GM writes: weapons, actions, stations, stat blocks and encounters."""

import builtins
from functools import lru_cache
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tacship.core.dice.damage_notation import (
    OR_NUMBER,
    DamagePart,
    DiceText,
    damage_parts,
    readable,
)
from tacship.core.loading.content import Described
from tacship.core.loading.setup import BaseEncounter
from tacship.core.models import (
    ANY_CASE,
    ONE_OR_MANY,
    Count,
    Form,
    Keyword,
    Keywords,
    Name,
    Number,
    Positive,
    Text,
)
from tacship.core.secrets import GM_ONLY
from tacship.core.state.fight import Table
from tacship.kits.decks.stations import BaseStation, DeckPlan, DeckStatBlock
from tacship.rules.void.mechanics.geometry import read_position

TypeName = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
]  # fmt: skip
DAMAGE_TYPES: tuple[str, ...] = get_args(TypeName)
#: The short name of an ability is its modifier, and the full name its score.
ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}


@lru_cache(maxsize=256)
def read_damage(text: str) -> tuple[DamagePart, ...]:
    return damage_parts(text, DAMAGE_TYPES)


def _in_order(ranges: tuple[int, ...]) -> tuple[int, ...]:
    if len(ranges) > 2 or ranges != tuple(sorted(ranges)):
        raise ValueError("write one range in feet, or normal and long like [800, 3200]")
    return ranges


def _chance(typed: object) -> object:
    return 100 * typed if isinstance(typed, bool) else typed


DamageType = Annotated[TypeName, ANY_CASE]
DamageTypes = Annotated[tuple[DamageType, ...], ONE_OR_MANY]
Ability = Annotated[Literal["str", "dex", "con", "int", "wis", "cha"], ANY_CASE]
Cost = Literal["action", "bonus", "reaction", "free"]
#: How a ship's crew rolls initiative.
Crewing = Literal["each", "ship", "weapon"]
Side = Annotated[Positive, Field(le=20)]
Rule = Literal[
    "attack", "dash", "extinguish", "fire", "load", "patch",
    "reactivate", "reinforce", "repair", "stabilize", "stand",
]  # fmt: skip


class Listing(Described):
    based_on: Text | None = Field(None, alias="from")


class Weapon(Listing):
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


class Action(Listing):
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
    #: A condition for the target, which may carry modifiers.
    apply: Name | None = None
    bonus: dict[Literal["ac", "attack", "saves", "checks"], Number] = {}
    rounds: Positive = 1
    rule: Annotated[Rule, ANY_CASE] | None = None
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


class Station(BaseStation):
    weapon: Keyword | None = None
    #: It works on a wreck.
    emergency: bool = False
    #: The weapon itself, found when the ship joins a fight.
    armament: Weapon | None = None


class Abilities(Form):
    """On its own, since two of its fields hide Python's names for types."""

    strength: Count | None = None
    dexterity: Count | None = None
    constitution: Count | None = None
    intelligence: Count | None = None
    wisdom: Count | None = None
    charisma: Count | None = None
    str: Number | None = None
    dex: Number | None = None
    con: Number | None = None
    int: Number | None = None
    wis: Number | None = None
    cha: Number | None = None


class Sheet(DeckStatBlock, Abilities):
    #: The modifier of a weapon that has none of its own.
    attack: Number | None = None
    #: Saving throws that differ from the ability's modifier.
    saves: dict[Ability, Number] = {}
    resistances: DamageTypes = ()
    vulnerabilities: DamageTypes = ()
    immunities: DamageTypes = ()
    surprised: bool = False

    # Ships.
    size: Keyword | None = None
    regen: Count | None = None
    shield_type: DamageType | None = None
    threshold: Count | None = None
    stations: tuple[Station, ...] | None = None
    crew: Annotated[Crewing, ANY_CASE] = "each"
    breaks_up: bool = False
    #: Its top left square in the void, and how many it covers across and down, or both ways.
    square: Annotated[str, readable(read_position)] | None = None
    span: Annotated[tuple[Side, ...], Field(min_length=1, max_length=2), ONE_OR_MANY] = (1,)
    fires: Keywords = ()
    breaches: Keywords = ()

    # Creatures.
    climb: Count = 0
    fly: Count = 0
    weapons: tuple[Weapon, ...] = ()
    spellcaster: bool = False
    #: At 0 HP it makes death saves, as the party does.
    important: bool = False

    @property
    def place_names(self) -> tuple[builtins.str, ...]:
        """A bay goes by its weapon too."""
        return (*super().place_names, *(bay.weapon for bay in self.stations or () if bay.weapon))

    def on_file(self, field: builtins.str) -> builtins.int | None:
        typed = super().on_file(field)
        if typed is None and field == "threshold":
            return self.constitution
        if typed is None and field in ABILITIES:
            score = super().on_file(ABILITIES[field])
            return None if score is None else (score - 10) // 2
        return typed


class VoidTable(Table):
    #: The percentage chance that a spell at another ship works. At 0 it is refused.
    spells: Annotated[Count, Field(le=100), BeforeValidator(_chance)] = 0

    def ruling(self, setting: str) -> str:
        if setting != "spells":
            return super().ruling(setting)
        outright = {0: "are refused", 100: "are allowed"}.get(self.spells)
        return f"{GM_ONLY}Spells at other ships {outright or f'work {self.spells}% of the time'}"


class LibraryFile(Form):
    """The tables that a library file and an encounter have in common."""

    crew: tuple[Sheet, ...] = ()
    enemies: tuple[Sheet, ...] = ()
    creatures: tuple[Sheet, ...] = ()
    objects: tuple[Sheet, ...] = ()
    decks: tuple[DeckPlan, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    #: The numbers that a ship of each size has unless it says otherwise.
    sizes: tuple[Sheet, ...] = ()
    actions: tuple[Action, ...] = ()

    def parts(self) -> dict[str, Any]:
        """What ships are built from, as a library holds it."""
        return self.model_dump(include={"decks", "weapons", "sizes", "actions"}, exclude_unset=True)


class Encounter(LibraryFile, BaseEncounter):
    table: VoidTable = VoidTable.model_construct()
    ship: Sheet | None = None
    #: More ships on the party's side.
    ships: tuple[Sheet, ...] = ()
