"""The keys of a stat block and an encounter file. A number left out is unknown, not zero."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from tacship.core import limits
from tacship.core.caching import by_identity
from tacship.core.library import Document
from tacship.core.loading.setup import BaseEncounter
from tacship.core.models import (
    ANY_CASE,
    ONE_OR_MANY,
    Count,
    Form,
    Keyword,
    Keywords,
    Number,
    Positive,
)
from tacship.kits.decks.stations import BaseStation, DeckPlan, DeckStatBlock, DeckTable
from tacship.kits.sf2e.creatures import Sf2eStatBlock
from tacship.rules.tactical.content import FRAME_COLUMNS, FRAMES
from tacship.rules.tactical.content.actions import Action

STATION_WORDS = {
    "pilots-console": "pilot",
    "pilot-console": "pilot",
    "magic-conduit": "conduit",
    "drone-console": "drones",
    "scanner": "scanners",
}
#: The kinds of combatant that can be elite or weak.
ADJUSTABLE = ("npc", "creature", "hazard")


def station_word(word: str) -> str:
    """Return our short word for a station that was typed as the book names it."""
    return STATION_WORDS.get(word, word)


Zone = Annotated[Number, Field(ge=-limits.DISTANCE, le=limits.DISTANCE)]
StationWord = Annotated[Keyword, AfterValidator(station_word)]
DroneKind = Annotated[Literal["pyrotechnics", "repair", "scramble"], ANY_CASE]


class Station(BaseStation):
    kind: StationWord = ""
    weapon: Keyword | None = None
    second_weapon: Keyword | None = None
    upgrades: Keywords = ()
    drones: Annotated[tuple[DroneKind, ...], ONE_OR_MANY] = ()
    #: The standard actions that an enemy's station supplies, in place of its usual ones.
    actions: Keywords | None = None


class Disabling(Form):
    """One way to disable a hazard."""

    skill: Keyword
    dc: Count
    #: The stations that it can be tried from. None listed means any.
    station: Annotated[tuple[StationWord, ...], ONE_OR_MANY] = ()
    #: It only keeps the ship safe for a round.
    avoids: bool = False
    #: How many successes it takes this way, if that is not the hazard's usual number.
    successes: Positive | None = None


def _strikes(typed: object) -> object:
    return [_as_attack(each) for each in typed] if isinstance(typed, list) else typed


def _as_attack(strike: object) -> object:
    """Mark a typed Strike as an attack: by a default modifier, or by a trait if it has a save."""
    if not isinstance(strike, dict):
        return strike
    if "save" not in strike:
        return {"attack": "attack", **strike}
    traits = strike.get("traits", [])
    traits = traits if isinstance(traits, list) else [traits]
    return strike if "attack" in traits else {**strike, "traits": [*traits, "attack"]}


class Sheet(DeckStatBlock, Sf2eStatBlock):
    #: The modifier of a Strike that has none of its own.
    attack: Number | None = None
    strikes: Annotated[tuple[Action, ...], BeforeValidator(_strikes)] = ()
    actions: tuple[Action, ...] = ()

    # Ships.
    frame: Keyword | None = None
    fortify: Count | None = None
    sensor_range: Count | None = None
    stations: tuple[Station, ...] | None = None
    #: The starship immunities that it does not have.
    not_immune: Keywords = ()
    bays: Keywords = ()
    escape_pods: Keyword = "standard"
    #: Whether it starts the fight with them.
    gravity: bool = True
    air: bool = True
    #: Turns off the limits on slots and upgrade levels.
    homebrew: bool = False

    # Crew and creatures.
    activity: Keyword | None = None
    gunnery: Number | None = None
    gunnery_damage: Number = 0

    # Hazards and zone features.
    #: A complex hazard that joins the order only once it is set off.
    dormant: bool = False
    disable: Annotated[tuple[Disabling, ...], ONE_OR_MANY] = ()
    successes: Positive = 1
    routine: Keywords = ()
    cover: Annotated[Literal["lesser", "standard", "greater"], ANY_CASE] | None = None
    conceals: bool = False

    # How it joins the fight.
    zone: Zone | None = None
    heading: Annotated[Literal["up", "down"], ANY_CASE] | None = None
    at: StationWord | None = None
    wrecked: Count = 0
    #: A creature's `wrecked` means the same.
    wounded: Count = 0
    #: What the party knows of it already. A `Unit` has fields of the same names.
    scanned: bool = False
    identified: Keywords = ()
    recalled: Count = 0
    broken: Annotated[tuple[StationWord, ...], ONE_OR_MANY] = ()

    @cached_property
    def triggers(self) -> frozenset[str | None]:
        """Those of its own actions."""
        return frozenset(action.trigger for action in self.actions)

    @cached_property
    def auras(self) -> tuple[Action, ...]:
        """Its actions that give something to all who are near, with no roll."""
        return tuple(action for action in self.actions if action.in_aura)

    @cached_property
    def follows_up_hits(self) -> bool:
        """Whether one of its actions needs the action before to have been a hit."""
        return any("after-a-hit" in action.needs for action in self.actions)

    @by_identity
    def on_file(self, field: str) -> int | None:
        """Return a number as it was typed, or else from the ship's frame."""
        typed = super().on_file(field)
        if typed is None and self.frame and field in FRAME_COLUMNS:
            level = min(max(self.level or 1, 1), 20)
            return FRAMES[self.frame].levels[level - 1][FRAME_COLUMNS.index(field)]
        if typed is None and field == "unarmed":
            attacks = (strike.attack for strike in self.strikes if "unarmed" in strike.traits)
            return max((each for each in attacks if isinstance(each, int)), default=self.attack)
        return typed


class LibraryFile(Form, defer_build=True):
    """The tables that a library file and an encounter have in common."""

    crew: tuple[Sheet, ...] = ()
    enemies: tuple[Sheet, ...] = ()
    hazards: tuple[Sheet, ...] = ()
    creatures: tuple[Sheet, ...] = ()
    features: tuple[Sheet, ...] = ()
    decks: tuple[DeckPlan, ...] = ()


class TacticalTable(DeckTable):
    CARRIED = (*DeckTable.CARRIED, "defences")

    #: Whose rule for weakness and resistance is used.
    defences: Annotated[Literal["starfinder", "pathfinder"], ANY_CASE] = "starfinder"

    def ruling(self, setting: str) -> str:
        if setting == "defences":
            return f"Weakness and resistance follow {self.defences.capitalize()}'s rule"
        return super().ruling(setting)


class Encounter(LibraryFile, BaseEncounter, defer_build=True):
    table: TacticalTable = TacticalTable.model_construct()
    ship: Sheet | None = None
    #: More ships that the party crews.
    ships: tuple[Sheet, ...] = ()
    #: Ships on the party's side that the GM runs from a stat block.
    allies: tuple[Sheet, ...] = ()

    def parts(self) -> Document:
        return {"decks": [plan.model_dump() for plan in self.decks]}
