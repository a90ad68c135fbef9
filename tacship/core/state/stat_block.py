"""What a stat block holds under any rules. A number left out is unknown, not zero."""

from typing import Annotated, Literal, Self

from pydantic import Field

from tacship.core.errors import Mistake
from tacship.core.models import (
    ANY_CASE,
    Count,
    Form,
    Keyword,
    Name,
    Number,
    Positive,
    Text,
    field_names,
)
from tacship.core.names import slug

Temperament = Literal["cautious", "steady", "reckless", "fanatical"]


class StatBlock(Form, defer_build=True):
    name: Name
    notes: Text = ""
    hp: Positive | None = None
    skills: dict[Keyword, Number] = {}
    #: When the co-pilot has it flee or surrender, if it is a foe.
    temperament: Annotated[Temperament, ANY_CASE] | None = None

    # How it joins the fight.
    based_on: Text | None = Field(None, alias="from")
    count: Positive = 1
    reserve: bool = False
    side: Annotated[Literal["party", "enemy"], ANY_CASE] | None = None
    hidden: bool = False
    hp_now: Count | None = None
    #: In place of `hp_now`, for one whose maximum is not known.
    damage_taken: Count = 0
    #: For one of the party who did not live through an earlier fight.
    out: Annotated[Literal["dead", "destroyed"], ANY_CASE] | None = None
    #: For a foe that was kept as it was: the title of the last fight that it survived.
    survived: Text = ""

    @property
    def place_names(self) -> tuple[str, ...]:
        """The slugs of its parts and of the places inside it."""
        return ()

    def on_file(self, field: str) -> int | None:
        """Return a number by its slug, or None if unknown. A slug that is no field is a skill."""
        key = field.replace("-", "_")
        typed = getattr(self, key) if key in field_names(type(self)) else None
        return typed if isinstance(typed, int) else self.skills.get(field)

    def with_number(self, field: str, value: int) -> Self:
        key = field.replace("-", "_")
        if key in field_names(type(self)):
            return self.revised(**{key: value})
        return self.revised(skills={**self.skills, slug(field): value})

    def starting(self, pool: str) -> int | None:
        """What a pool such as hp holds at first: its maximum, unless `hp_now` says less."""
        most, now = self.on_file(pool), self.on_file(f"{pool}-now")
        if now is not None and most is not None and now > most:
            raise Mistake((f"{pool}_now",), f"{pool}_now: {now} is above the maximum, {most}")
        if pool == "hp" and now is None and most is not None:
            return max(most - self.damage_taken, 1)
        return most if now is None else now
