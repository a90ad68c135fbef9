"""What the reader is told about an ability, and what it gives back."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

#: Text past this length is not read, and is flagged.
MOST_CHARACTERS = 6_000

#: A `pull` or `drain` that has no limit.
ALL_THE_WAY = 999

#: An action's keys, or an outcome's, as a homebrew file has them.
Keys = dict[str, Any]

_RULE_KEYS = ("attack", "save", "check", "damage", "adjust", "in_aura")
OUTCOME_KEYS = ("first", "critical_success", "success", "failure", "critical_failure", "effect")


class Context(NamedTuple):
    """What the rest of the stat block says. Whatever is not known can be left out."""

    #: A ship, or a hazard on the sensor map, measures in zones. Anything else measures in feet.
    scale: Literal["ship", "creature"] = "creature"
    level: int | None = None
    #: The name of the ship, hazard or creature.
    owner: str = ""
    #: The owner's traits, by one of which its text may call it: "the robot".
    kinds: tuple[str, ...] = ()
    hazard: bool = False
    #: The names of the owner's Strikes, and of those among them that are melee.
    strikes: tuple[str, ...] = ()
    melee_strikes: tuple[str, ...] = ()
    #: The owner's abilities by name, each with its cost.
    abilities: Mapping[str, int | str] = MappingProxyType({})
    #: The name and size of each of the owner's auras.
    auras: tuple[tuple[str, int], ...] = ()
    #: The ability's own name, cost and traits. A cost is 1 to 3, "reaction", "free" or "passive".
    name: str = ""
    cost: int | str | None = None
    traits: tuple[str, ...] = ()


class Span(NamedTuple):
    start: int
    end: int


class Reading(NamedTuple):
    #: The action's keys, without `name` and `summary`. `traits` includes those of the context.
    keys: Keys
    #: The text without markup, to show and to keep as the summary.
    text: str
    #: The parts of `text` that were not understood, in order. The GM is shown them in play.
    unread: tuple[Span, ...] = ()
    #: What the GM should check, a short sentence for each.
    doubts: tuple[str, ...] = ()

    @property
    def unread_text(self) -> tuple[str, ...]:
        return tuple(self.text[start:end] for start, end in self.unread)

    @property
    def plays(self) -> bool:
        """Whether the rules roll or apply anything, as opposed to only showing text."""
        outcomes = (outcome for key in OUTCOME_KEYS for outcome in self.keys.get(key, ()))
        applied = any(outcome.keys() - {"note", "on", "when"} for outcome in outcomes)
        applied = applied or self.keys.get("trigger") == "drops-to-zero"
        return applied or any(key in self.keys for key in _RULE_KEYS)
