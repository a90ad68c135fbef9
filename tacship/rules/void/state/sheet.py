"""The models of encounter and library files: stations, stat blocks and table settings."""

import builtins
from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from tacship.core.caching import by_identity
from tacship.core.dice.damage_notation import readable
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
)
from tacship.core.secrets import GM_ONLY
from tacship.core.state.fight import WhoRolls
from tacship.kits.decks.stations import BaseStation, DeckPlan, DeckStatBlock, DeckTable
from tacship.kits.spell_slots import Slots, as_resources
from tacship.rules.void.content.actions import Ability, Action, Weapon
from tacship.rules.void.content.notation import DamageType, DamageTypes, read_position

#: The short name of an ability is its modifier, and the full name its score.
ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}


def _chance(typed: object) -> object:
    return 100 * typed if isinstance(typed, bool) else typed


#: How a ship's crew rolls initiative.
Crewing = Literal["each", "ship", "weapon"]
_Span = Annotated[tuple[Annotated[Positive, Field(le=20)], ...], Field(min_length=1, max_length=2)]


class Station(BaseStation):
    weapon: Keyword | None = None
    #: It works on a wreck.
    emergency: bool = False
    #: The weapon itself, found when the ship joins a fight.
    armament: Weapon | None = None


class Abilities(Form):
    """Scores and modifiers. A class of their own, since `str` and `int` hide the builtins."""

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
    span: Annotated[_Span, ONE_OR_MANY] = (1,)
    fires: Keywords = ()
    breaches: Keywords = ()

    # Creatures.
    #: A PC's level. No rule here depends on it.
    level: Annotated[Count, Field(ge=1, le=20)] | None = None
    climb: Count = 0
    fly: Count = 0
    weapons: tuple[Weapon, ...] = ()
    spellcaster: bool = False
    #: The names that `cast` completes.
    spells: Annotated[tuple[Name, ...], ONE_OR_MANY] = ()
    slots: Slots = ()
    #: How many of each of its `resources` were spent before the fight.
    spent: dict[Keyword, Count] = {}
    #: The level that it starts with.
    exhaustion: Annotated[Count, Field(le=6)] = 0
    #: At 0 HP it makes death saves, as the party does.
    important: bool = False

    @property
    def resources(self) -> Mapping[builtins.str, builtins.int]:
        """How many it has of each thing that `kits.resources` counts, by slug."""
        return as_resources(self.slots)

    @property
    def place_names(self) -> tuple[builtins.str, ...]:
        """A bay can also be named by its weapon."""
        return (*super().place_names, *(bay.weapon for bay in self.stations or () if bay.weapon))

    @by_identity
    def on_file(self, field: builtins.str) -> builtins.int | None:
        typed = super().on_file(field)
        if typed is None and field == "threshold":
            return self.constitution
        if typed is None and field in ABILITIES:
            score = super().on_file(ABILITIES[field])
            return None if score is None else (score - 10) // 2
        return typed


class VoidTable(DeckTable):
    CARRIED: ClassVar[tuple[str, ...]] = (*DeckTable.CARRIED, "ship_initiative")

    #: With "ask", each Starship Phase starts by asking for its pilots' rolls.
    ship_initiative: WhoRolls = "app"
    #: The percentage chance that a spell at another ship works. At 0 it is refused.
    spells: Annotated[Count, Field(le=100), BeforeValidator(_chance)] = 0

    def ruling(self, setting: str) -> str:
        if setting == "ship_initiative":
            verb = "rolls" if self.ship_initiative == "app" else "asks for"
            return f"{GM_ONLY}The app {verb} ship initiative each round"
        if setting != "spells":
            return super().ruling(setting)
        outright = {0: "are refused", 100: "are allowed"}.get(self.spells)
        return f"{GM_ONLY}Spells at other ships {outright or f'work {self.spells}% of the time'}"


class LibraryFile(Form, defer_build=True):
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

    def parts(self) -> dict[str, object]:
        """The tables that ships are built from, as a library document."""
        return self.model_dump(include={"decks", "weapons", "sizes", "actions"}, exclude_unset=True)


class Encounter(LibraryFile, BaseEncounter, defer_build=True):
    table: VoidTable = VoidTable.model_construct()
    ship: Sheet | None = None
    #: More ships on the party's side.
    ships: tuple[Sheet, ...] = ()
