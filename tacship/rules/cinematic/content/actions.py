"""The keys of an action or Strike in a TOML file, and of its outcomes."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from tacship.core.loading.content import Described
from tacship.core.loading.documents import as_typed
from tacship.core.models import ANY_CASE, ONE_OR_MANY, Count, Keyword, Keywords, Name, Number
from tacship.kits.sf2e.content import DamageText
from tacship.kits.sf2e.outcomes import DEGREE_KEYS, Sf2eOutcome, with_criticals


class Outcome(Sf2eOutcome):
    on: Annotated[Literal["target", "self", "ship", "crew", "ally", "foes"], ANY_CASE] = "target"
    #: Names a hindrance, made of `bonus` and `flat_check`, that lasts until it is cleared.
    complication: Name | None = None
    #: The DC of a flat check that each Strike has to pass.
    flat_check: Annotated[Count, Field(le=20)] = 0
    #: The threat that loses its next routine.
    skip: Keyword | None = None


Outcomes = Annotated[tuple[Outcome, ...], ONE_OR_MANY]


class Action(Described):
    cost: Annotated[Count, Field(le=3)] = 2
    #: It takes a seat in any one of these. With none, it takes no seat.
    role: Keywords = ()
    traits: Keywords = ()
    #: An "ally" is a PC, a "friend" a ship on its side, and "all" every ship but its user.
    target: Annotated[Literal["foe", "ally", "friend", "self", "all"], ANY_CASE] | None = None
    attack: Number | None = None
    check: Keywords = ()
    dc: Count | None = None
    #: More skills that can make the check, each with a DC of its own.
    dcs: dict[Keyword, Count] = {}
    #: The target's statistic whose DC the check has to meet.
    against: Keyword | None = None
    save: Annotated[Literal["fortitude", "reflex", "will"], ANY_CASE] | None = None
    damage: DamageText | None = None
    critical_success: Outcomes = ()
    success: Outcomes = ()
    failure: Outcomes = ()
    critical_failure: Outcomes = ()
    effect: Outcomes = ()

    @cached_property
    def skills(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.check, *self.dcs)))

    @cached_property
    def is_attack(self) -> bool:
        return not self.save and (self.attack is not None or "attack" in self.traits)

    @cached_property
    def aim(self) -> str:
        hostile = self.is_attack or self.save or self.against or self.damage
        return self.target or ("foe" if hostile else "self")

    @cached_property
    def by_degree(self) -> tuple[tuple[Outcome, ...], ...]:
        return with_criticals([getattr(self, key) for key in DEGREE_KEYS], is_save=bool(self.save))

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        return sum(self.by_degree, self.effect)

    @cached_property
    def success_keys(self) -> set[str]:
        return {key for each in self.success for key in as_typed(each)}

    def success_is_only(self, key: str) -> bool:
        """Say whether one outcome key is all that its success has."""
        return self.success_keys == {key}

    @cached_property
    def only_clears(self) -> bool:
        return self.aim == "self" and self.success_is_only("clear")
