"""The models of what a GM writes: stat blocks, library files and encounters."""

from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from tacship.core.loading.setup import BaseEncounter
from tacship.core.models import ANY_CASE, Count, Form, Keyword, Keywords, Number, Positive
from tacship.core.state.fight import Table
from tacship.core.state.stat_block import StatBlock
from tacship.rules.narrative.content.actions import Action, Role, Tactic

#: The roles that only one of a ship's crew can hold.
SEATS = ("captain", "pilot")
RANGED = "ranged-attack"
SAVES = ("fortitude", "reflex", "will")
SKILLS = (
    *("acrobatics", "athletics", "bluff", "computers", "culture", "diplomacy", "disguise"),
    *("engineering", "intimidate", "life-science", "medicine", "mysticism", "perception"),
    *("physical-science", "piloting", "profession", "sense-motive", "sleight-of-hand"),
    *("stealth", "survival", RANGED),
)
#: What a bonus or penalty can be to.
STATISTICS = ("checks", "scoring", "targeted", "threshold", "dcs", *SKILLS)
_FRACTIONS = ("1/4", "1/3", "1/2")
_HIGHEST_TIER = 30


def _tier(typed: object) -> int | str:
    text = str(typed).strip()
    if text in _FRACTIONS:
        return text
    if text not in map(str, range(_HIGHEST_TIER + 1)):
        raise ValueError(f'should be a whole number up to {_HIGHEST_TIER}, "1/2", "1/3" or "1/4"')
    return int(text)


Tier = Annotated[int | str, PlainValidator(_tier)]
DcTable = Annotated[Literal["standard", "alternative"], ANY_CASE]


class Sheet(StatBlock):
    # Ships.
    tier: Tier | None = None
    average_dc: Number | None = None
    hard_dc: Number | None = None
    dcs: DcTable | None = None

    # Enemies.
    threshold: Positive = 3
    skill_bonus: Number | None = None
    abilities: tuple[Tactic, ...] = ()

    # The party's ships.
    upgrades: Keywords = ()
    actions: tuple[Action, ...] = ()
    #: Lifts the limit on upgrades.
    homebrew: bool = False

    # Crew.
    role: Role | None = None
    level: Annotated[Positive, Field(le=20)] | None = None
    resolve: Count | None = None
    resolve_now: Count | None = None
    aboard: Keyword | None = None
    fortitude: Number | None = None
    reflex: Number | None = None
    will: Number | None = None


class LibraryFile(Form, defer_build=True):
    """The tables that a library file and an encounter have in common."""

    enemies: tuple[Sheet, ...] = ()


class NarrativeTable(Table):
    @classmethod
    def expand_shorthand(cls, typed: object) -> object:
        """Drop `strides`, which means nothing here but is in earlier releases' files and saves."""
        if not isinstance(typed, dict):
            return typed
        return {key: value for key, value in typed.items() if key != "strides"}


class Encounter(LibraryFile, BaseEncounter, defer_build=True):
    table: NarrativeTable = NarrativeTable.model_construct()
    ship: Sheet | None = None
    #: More ships on the party's side.
    ships: tuple[Sheet, ...] = ()
    crew: tuple[Sheet, ...] = ()
    tactics: tuple[Tactic, ...] = ()
    #: The table of DCs for enemies that name none of their own.
    dcs: DcTable = "standard"
    #: The fight ends after this round, in a victory or a defeat.
    round_limit: Positive | None = None
    at_limit: Annotated[Literal["victory", "defeat"], ANY_CASE] = "victory"
