"""What a GM writes: stat blocks, tactics, crew actions and the encounter that holds them."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PlainValidator

from tacship.core.loading.content import Described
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
    Text,
)
from tacship.core.names import slug
from tacship.core.state.stat_block import StatBlock

ROLES = (
    *("captain", "pilot", "gunner", "engineer"),
    *("science-officer", "magic-officer", "chief-mate"),
)
#: The roles that only one of a ship's crew can hold.
SEATS = ("captain", "pilot")
RANGED = "ranged-attack"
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


def _role(typed: object) -> object:
    """A role's first word will do."""
    word = slug(typed) if isinstance(typed, str) else typed
    return next((role for role in ROLES if role.partition("-")[0] == word), word)


Tier = Annotated[int | str, PlainValidator(_tier)]
Role = Annotated[Keyword, BeforeValidator(_role)]
DcTable = Annotated[Literal["standard", "alternative"], ANY_CASE]
#: "self" is the ship that the tactic or action comes from.
Recipient = Annotated[Literal["target", "self", "ally", "crew"], ANY_CASE]
#: The states that the rules look for.
Mark = Literal[
    "better", "boarded", "cover", "double", "drawn", "exposed", "fleeing", "foreseen",
    "guarded", "hard", "held", "mantled", "mined", "worse",
]  # fmt: skip


class Outcome(Form):
    """One thing that a tactic or action does."""

    to: Recipient = "target"
    #: It happens only if the check beat the DC by this much, or only if that DC was the Hard one.
    margin: Count = 0
    if_hard: bool = False

    hits: Count = 0
    heal: Count = 0
    successes: Count = 0
    resolve: Count = 0
    note: Text = ""
    rule: Keyword | None = None

    bonus: dict[Keyword, Number] = {}
    #: The skills that must roll against the Hard DC.
    hard: Keywords = ()
    mark: Annotated[Mark, ANY_CASE] | None = None
    #: The only ship that the bonus or mark counts against.
    versus: Annotated[Literal["target", "self"], ANY_CASE] | None = None
    next_round: bool = False
    #: How many rounds it lasts. At 0 it lasts until it is cleared.
    rounds: Count = 1
    #: How many checks use it up.
    uses: Positive | None = None


Outcomes = Annotated[tuple[Outcome, ...], ONE_OR_MANY]


class Move(Described):
    success: Outcomes = ()
    #: How often a ship can take it in one fight.
    per_fight: Positive | None = None


class Tactic(Move):
    #: The PC ship's DC that it rolls against. With "either" the GM declares one.
    check: Annotated[Literal["average", "hard", "either"], ANY_CASE] | None = None
    #: How many checks must all succeed.
    checks: Annotated[Positive, Field(le=9)] = 1
    #: After a success, it is barred to every enemy for this many more rounds.
    lockout: Count = 0

    @property
    def targeted(self) -> bool:
        return self.check is not None or any(each.to != "self" for each in self.success)


class Ally(Form):
    """Whom a crew action can help."""

    acted: bool | None = None
    roles: Annotated[tuple[Role, ...], ONE_OR_MANY] = ()


class Action(Move):
    role: Role = "any"
    #: The preferred skills. With none listed, every skill is.
    skills: Keywords = ()
    #: No other skill can do it, so it is exempt from the rule against repeating one.
    only: bool = False
    against: Annotated[Literal["target", "self"], ANY_CASE] = "target"
    #: It rolls against the Hard DC whatever the skill.
    hard: bool = False
    ally: Ally | None = None
    #: Its target is an action that grants successes.
    names_action: bool = False
    #: It undoes this mark, and can be taken only while there is one to undo.
    ends: Annotated[Literal["cover", "held"], ANY_CASE] | None = None
    #: What a Resolve Point adds after a success, in words and in effect.
    option: Text = ""
    resolve: Outcomes = ()

    @property
    def scores(self) -> bool:
        return any(outcome.successes for outcome in self.success)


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


class LibraryFile(Form):
    """The tables that a library file and an encounter have in common."""

    enemies: tuple[Sheet, ...] = ()


class Encounter(LibraryFile, BaseEncounter):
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
