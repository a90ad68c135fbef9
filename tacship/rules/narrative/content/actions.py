"""The models of tactics, crew actions and their outcomes, as they are written in TOML."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from tacship.core.commands.ticks import Ticks
from tacship.core.loading.content import Described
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

ROLES = ("captain", "pilot", "gunner", "engineer", "science-officer", "magic-officer", "chief-mate")


def _role(typed: object) -> object:
    """Expand a role's first word, such as "science", to the whole role."""
    word = slug(typed) if isinstance(typed, str) else typed
    return next((role for role in ROLES if role.partition("-")[0] == word), word)


Role = Annotated[Keyword, BeforeValidator(_role)]
#: "self" is the ship that the tactic or action comes from.
Recipient = Annotated[Literal["target", "self", "ally", "crew"], ANY_CASE]
#: The values of an outcome's `mark` key: each tags an effect for a rule that looks for it.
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
    tick: Ticks = ()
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
    """What a tactic and a crew action have in common."""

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

    @cached_property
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
    #: What a Resolve Point adds after a success: its description, and its outcomes.
    option: Text = ""
    resolve: Outcomes = ()

    @cached_property
    def scores(self) -> bool:
        return any(outcome.successes for outcome in self.success)
