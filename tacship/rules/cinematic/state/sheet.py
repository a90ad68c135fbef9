"""The keys of a stat block and an encounter file. A number left out is unknown, not zero."""

from typing import Annotated

from pydantic import Field

from tacship.core.loading.setup import BaseEncounter
from tacship.core.models import Count, Form, Keyword, Keywords, Number, Positive
from tacship.kits.sf2e.creatures import Sf2eStatBlock
from tacship.rules.cinematic.content import ROLES
from tacship.rules.cinematic.content.actions import Action


class Sheet(Sf2eStatBlock):
    # Ships and hazards. The `skills` of the party's ship are item bonuses for its crew.
    sp_per_round: Count | None = None
    #: The DC of an action that has none of its own.
    dc: Count | None = None
    strikes: tuple[Action, ...] = ()
    actions: tuple[Action, ...] = ()

    # The party's ship.
    #: How many seats it has for each role.
    roles: dict[Keyword, Annotated[Positive, Field(le=20)]] = {}
    #: The modifier of its AI, if it has one.
    ai: Number | None = None

    # Threats.
    #: The modifier of a Strike that has none of its own.
    attack: Number | None = None
    initiative: Number | None = None
    routine: Keywords = ()
    #: The ship that its routine goes for, in place of the party's.
    aims_at: Keyword | None = None

    # Crew.
    gunnery: Number | None = None
    role: Keyword | None = None
    #: A role or a tactical station, which a party file can hold. It stands in for `role`.
    at: Keyword | None = None
    #: These two mean the same.
    wounded: Count = 0
    wrecked: Count = 0

    # How it joins the fight.
    init: Number | None = None

    @property
    def opening_role(self) -> str | None:
        at_station = (key for key, role in ROLES.items() if self.at in (key, role.station))
        return self.role or next(at_station, None)

    @property
    def own_actions(self) -> dict[str, Action]:
        return {action.key: action for action in (*self.strikes, *self.actions)}

    @property
    def routine_steps(self) -> list[Action]:
        """With no `routine`, a threat takes each of its actions and then each of its Strikes."""
        return [self.own_actions[key] for key in self.routine] or [*self.actions, *self.strikes]


class LibraryFile(Form, defer_build=True):
    """The tables that a library file and an encounter have in common."""

    crew: tuple[Sheet, ...] = ()
    enemies: tuple[Sheet, ...] = ()
    hazards: tuple[Sheet, ...] = ()


class Encounter(LibraryFile, BaseEncounter, defer_build=True):
    ship: Sheet | None = None
