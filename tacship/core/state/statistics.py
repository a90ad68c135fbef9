"""Statistics with their parts. A modified number is always computed, never stored."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tacship.core.state.effects import Modifier, stack
from tacship.core.state.fight import Combatant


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
        return sum(modifier.amount for modifier in self.modifiers) if self.modifiers else 0

    @property
    def total(self) -> int | None:
        return None if self.base is None else self.base + self.bonus

    def plus(self, extra: Iterable[Modifier]) -> "Stat":
        added = tuple(extra)
        return self._replace(modifiers=stack(self.modifiers + added)) if added else self

    def as_dc(self) -> "Stat":
        return self._replace(label=f"{self.label} DC").plus([Modifier(10, "DC")])

    def parts(self) -> str:
        """Such as "23 piloting +2 Evade -2 off-guard"."""
        base = f"{'?' if self.base is None else self.base} {self.source}".strip()
        return " ".join([base, *map(str, self.modifiers)])


@lru_cache(maxsize=256)
def title(field: str) -> str:
    words = field.replace("-", " ").split()
    return " ".join(word.upper() if word in ("ac", "dc") else word.capitalize() for word in words)


def plain(unit: Combatant, field: str) -> Stat:
    return Stat(unit.sheet.on_file(field), (), title(field), unit.id, field)


def highest(stats: Iterable[Stat]) -> Stat:
    """The best that is on file, or else the first."""
    return max(stats, key=lambda stat: (stat.total is not None, stat.total or 0))


def chance(modifier: Stat, dc: Stat, keep: str = "", *, naturals: bool = False) -> float | None:
    """The chance that a d20 meets the DC. `keep` is "better" or "worse" when it is rolled twice.

    With `naturals`, a 1 always fails and a 20 always succeeds.
    """
    if modifier.total is None or dc.total is None:
        return None
    once = min(max(21 - dc.total + modifier.total, naturals), 20 - naturals) / 20
    return {"better": 1 - (1 - once) ** 2, "worse": once**2}.get(keep, once)


def signed(number: int | None) -> str:
    return "?" if number is None else f"{number:+}"


def shown(number: int | None) -> str:
    return "?" if number is None else str(number)
