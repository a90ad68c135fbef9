"""Conditions and other timed effects, and the numbers that they modify."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import ClassVar, Generic, Literal, NamedTuple, Self

from typing_extensions import TypeVar

from tacship.core.models import Frozen
from tacship.core.secrets import GM_ONLY, redact

Edge = Literal["start", "end"]
_sameness = attrgetter("source", "vs", "part", "payload", "once", "aura")


class Ending(Frozen):
    """An effect ends when `who`'s turn has reached that edge `left` more times.

    With no `who` it counts the edges of the round.
    """

    who: str | None = None
    edge: Edge = "start"
    left: int = 1


class Payload(Frozen, defer_build=True):
    """Whatever else an effect's rule needs. Rule sets and kits declare their own kinds.

    A save tells the kinds apart by their required fields, so no two may have the same ones.
    """

    #: The fields that go into the players' copy of a fight. Never list one that holds an id.
    PUBLIC: ClassVar[tuple[str, ...]] = ()

    def as_players_know(self) -> Self | None:
        public = {field: getattr(self, field) for field in self.PUBLIC}
        return type(self)(**public) if public else None


P_co = TypeVar("P_co", bound=Payload, default=Payload, covariant=True)


class Effect(Frozen, Generic[P_co], defer_build=True):
    """A condition or a timed effect. A rule set holds `Effect[A | B]`, naming its payloads."""

    name: str
    value: int | None = None
    source: str | None = None
    ends: Ending | None = None
    #: The only combatant or side that it counts against.
    vs: str | None = None
    #: The part of its holder that it is on.
    part: str | None = None
    #: What it adds to each statistic, and the type by which that stacks.
    bonus: dict[str, int] = {}
    bonus_type: str = "untyped"
    payload: P_co | None = None
    #: It is used up by the first roll that it applies to, or by as many as its value.
    once: bool = False
    #: The name of the action that made it, if its source can spend actions to keep it going.
    sustained: str | None = None
    #: The name of its source's aura, if it lasts only while its holder is in that.
    aura: str | None = None
    #: The players are not told of it.
    secret: bool = False
    #: The foe whose ability it comes from, for as long as the players do not know its abilities.
    secret_of: str | None = None

    @property
    def log_prefix(self) -> str:
        """GM_ONLY if the players must not see log lines about it, and otherwise empty.

        They see an effect of an ability that they do not know only if it changes a number.
        """
        return GM_ONLY if self.secret or (self.secret_of and not self.bonus) else ""

    @property
    def as_players_know(self) -> Self:
        return self.but(name="unknown effect", payload=None) if self.secret_of else self

    def for_log(self, worded: Callable[["Effect"], str]) -> str:
        """Return log text for it from `worded`, in which the players see only what they know."""
        return self.log_prefix + redact(worded(self), worded(self.as_players_know))

    def replaces(self, other: "Effect") -> bool:
        """Say whether this is the same effect given again, not a second one beside it."""
        return self.name == other.name and bool(_sameness(self) == _sameness(other))

    def outdoes(self, other: "Effect") -> bool:
        """Say whether this is stronger than the other in any way, or lasts longer."""
        longer = other.ends is not None and (self.ends is None or self.ends.left > other.ends.left)
        larger = any(abs(n) > abs(other.bonus.get(name, 0)) for name, n in self.bonus.items())
        return longer or larger or (self.value or 0) > (other.value or 0)


def with_effect(effects: tuple[Effect, ...], new: Effect) -> tuple[Effect, ...]:
    """Add an effect. It replaces the same effect given earlier, unless that one is stronger."""
    return *[old for old in effects if not new.replaces(old) or old.outdoes(new)], new


def tick(
    effects: tuple[Effect, ...], who: str | None, edge: Edge
) -> tuple[tuple[Effect, ...], list[Effect]]:
    """Count down at one edge of a turn. Return the effects that last, and those that ended."""
    lasting, ended = [], []
    for effect in effects:
        ends = effect.ends
        if ends is None or (ends.who, ends.edge) != (who, edge):
            lasting.append(effect)
        elif ends.left > 1:
            lasting.append(effect.but(ends=ends.but(left=ends.left - 1)))
        else:
            ended.append(effect)
    return tuple(lasting), ended


class Modifier(NamedTuple):
    amount: int
    label: str
    type: str = "untyped"

    def __str__(self) -> str:
        return f"{self.amount:+} {self.label}"


def stack(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Keep the best bonus and worst penalty of each type. Untyped ones from two causes add."""
    kept: dict[tuple[str, str, bool], Modifier] = {}
    for modifier in modifiers:
        amount, label, kind = modifier
        if not amount:
            continue
        key = (kind, label if kind == "untyped" else "", amount > 0)
        if key not in kept or abs(amount) > abs(kept[key].amount):
            kept[key] = modifier
    return tuple(kept.values())
