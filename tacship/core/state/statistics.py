"""Statistics with their parts. A modified number is always computed, never stored."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from tacship.core.state.effects import Modifier, stack
from tacship.core.state.fight import Combatant

_amount = attrgetter("amount")


class Stat(NamedTuple):
    #: None when it is not on file. Then `owner` and `field` say what to ask for.
    base: int | None
    modifiers: tuple[Modifier, ...] = ()
    #: What the log calls it.
    label: str = ""
    owner: str = ""
    field: str = ""
    #: Where the base comes from, when that is worth saying.
    source: str = ""

    @property
    def bonus(self) -> int:
        return sum(map(_amount, self.modifiers))

    @property
    def total(self) -> int | None:
        if self.base is None or not self.modifiers:
            return self.base
        return self.base + self.bonus

    def plus(self, extra: Iterable[Modifier]) -> "Stat":
        added = tuple(extra)
        if not added:
            return self
        # Made afresh, since `_replace` takes three times as long.
        modifiers = stack(self.modifiers + added)
        return Stat(self.base, modifiers, self.label, self.owner, self.field, self.source)

    def parts(self) -> str:
        """Such as "23 piloting +2 Evade -2 off-guard"."""
        base = f"{'?' if self.base is None else self.base} {self.source}".strip()
        return " ".join([base, *map(str, self.modifiers)])

    def explained(self) -> str:
        """Its parts for a hint, where an unknown base is named: "Gunnery with +1 tracking"."""
        if self.base is not None:
            return self.parts()
        return " ".join([self.label, "with", *map(str, self.modifiers)]).strip()


@lru_cache(maxsize=256)
def title(field: str) -> str:
    """A field's name for the screen. A last word of two letters is an abbreviation."""
    words = [word.capitalize() for word in field.replace("-", " ").split()]
    if words and len(words[-1]) == 2:
        words[-1] = words[-1].upper()
    return " ".join(words)


def plain(unit: Combatant, field: str) -> Stat:
    """Return a statistic as it is on the sheet, with no modifiers."""
    return Stat(unit.sheet.on_file(field), (), title(field), unit.id, field)


def highest(stats: Iterable[Stat]) -> Stat:
    """Return the highest statistic that is on file, or the first if none is."""
    return max(stats, key=lambda stat: (stat.total is not None, stat.total or 0))


def signed(number: int | None) -> str:
    return "?" if number is None else f"{number:+}"


def shown(number: int | None) -> str:
    return "?" if number is None else str(number)
