"""Options (what a combatant can do now), and picks among them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from tacship.core.commands.play import P
from tacship.core.commands.words import Word
from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.core.state.fight import F

NO_TARGET = "nothing to aim at"
#: The keys that take listed actions. No command or control may use one of them.
ACTION_KEYS = "1234567890CDFIJKLMNOQRSTVWXYZ@#$%&=()"


@dataclass(frozen=True)
class Pick:
    """An option as someone chose it. It is plain data, and combatants are given by id."""

    who: str
    key: str
    target: str | None = None
    choices: Mapping[str, int | str] = field(default_factory=dict)


class Choice(NamedTuple):
    """A parameter of an option other than its target, such as a skill or a number of actions."""

    #: None takes the name of any place on the map.
    values: Sequence[int | str] | None
    required: bool = False


class Option(ABC, Generic[F, P]):
    """One thing that a combatant might do in one state of a fight.

    Making one is cheap. Targets, reasons and odds are worked out only when they are asked for.
    """

    #: The same for this combatant in this place, whatever other options come and go.
    key: str
    name: str
    summary = ""
    #: As it is shown, in the rule set's own symbols.
    cost = "·"

    def __init__(self, fight: F, who: str) -> None:
        self.fight = fight
        self.who = who

    @property
    @abstractmethod
    def why_unavailable(self) -> str | None:
        """Why it cannot be taken now on any target, or None."""

    @property
    def why_not(self) -> str | None:
        """Why it cannot be taken now. None if it can, on any of its `targets`."""
        if reason := self.why_unavailable:
            return reason
        if not self.needs_target or self.targets:
            return None
        return next((self.out_of_reach(who) for who in self.candidates), NO_TARGET)

    @property
    def needs_target(self) -> bool:
        return False

    @property
    def candidates(self) -> Sequence[str]:
        """The ids of everyone that it could sensibly be aimed at, in reach or not."""
        return ()

    def is_candidate(self, target: str) -> bool:
        return target in self.candidates

    def out_of_reach(self, target: str) -> str | None:
        """Why it cannot be aimed at one of the `candidates`."""
        return None

    @cached_property
    def targets(self) -> list[str]:
        return [who for who in self.candidates if not self.out_of_reach(who)]

    @property
    def default_target(self) -> str | None:
        """Whom it is aimed at when no one is named, if the rules can tell."""
        return None

    @property
    def choices(self) -> Mapping[str, Choice]:
        return {}

    @property
    def needed_choices(self) -> Mapping[str, Choice]:
        """Its `choices`, or any part of them that holds all the required ones."""
        return self.choices

    def steps(self, target: str | None) -> Mapping[str, Sequence[int | str]]:
        """For the choices that a key steps through, the values that follow the default, in order.

        Unless a rule set says otherwise, a choice's first value is its default.
        """
        optional = ((name, each.values) for name, each in self.choices.items() if not each.required)
        return {name: values[1:] for name, values in optional if values and len(values) > 1}

    def step_label(self, name: str, value: int | str | None) -> str:
        """What a step gives, in a word or two. None is the step back to the default."""
        return f"usual {name}" if value is None else self.choice_words(name, value)

    def odds(self, target: str | None = None) -> str:
        """Its chances in a few words, or else what it does. The default is the likeliest target."""
        return self.summary

    @property
    def is_listed(self) -> bool:
        """False for what would only crowd the action list."""
        return True

    @property
    def why_not_on_turn(self) -> str | None:
        """Why it could not be taken on the combatant's own turn, at its likeliest target."""
        return self.why_not

    @property
    def prefix(self) -> str:
        """The `WHO: ` that its lines need."""
        return "" if self.fight.active is self.fight.combatants[self.who] else f"{self.who}: "

    @property
    @abstractmethod
    def opening(self) -> str:
        """The start of its command line, up to the target."""

    @property
    def listed_as(self) -> tuple[str, str]:
        """Its name and its opening in a list, where two options may need telling apart."""
        return self.name, self.opening

    def line(self, pick: Pick) -> str:
        """The command that does the same as a pick."""
        target = [self.typed_name(pick.target)] if pick.target else []
        choices = (self.choice_words(name, value) for name, value in pick.choices.items())
        return " ".join([self.opening, *target, *choices])

    def typed_name(self, who: str) -> str:
        """A combatant's name for a line, in quotes if it would pass for a roll."""
        word = Word(slug(self.fight.combatants[who].name))
        return f'"{word.text}"' if self.is_answer(word) else word.text

    def is_answer(self, word: Word) -> bool:
        """Say whether a word on its line would be read as an answer to a question."""
        return word.is_amount

    def choice_words(self, name: str, value: int | str) -> str:
        return str(value)

    def pick(self, target: str | None = None, **choices: int | str) -> Pick:
        return Pick(self.who, self.key, target, choices)

    def validate(self, pick: Pick) -> None:
        """Refuse a pick with a target or a choice that this option does not offer."""
        if pick.target is not None and not self.is_candidate(pick.target):
            raise Refusal(f"{self.name} cannot be aimed at '{pick.target:.40}'")
        offered = self.choices if pick.choices else self.needed_choices
        for name, value in pick.choices.items():
            choice = offered.get(name)
            if choice is None or (choice.values is not None and value not in choice.values):
                raise Refusal(f"{self.name} does not take {name:.40} {value!s:.40}")
        for name, choice in offered.items():
            if choice.required and name not in pick.choices:
                raise Refusal(f"{self.name} needs its {name}")

    @abstractmethod
    def perform(self, play: P, pick: Pick) -> None:
        """Carry out a validated pick, by the same rules as its line."""


#: For code that works under any rule set.
AnyOption = Option[Any, Any]
OptionT = TypeVar("OptionT", bound=AnyOption)


def by_key(options: Iterable[OptionT]) -> dict[str, OptionT]:
    """Index options by key. Of two with one key the first is kept, as a typed line means it."""
    found: dict[str, OptionT] = {}
    for option in options:
        found.setdefault(option.key, option)
    return found
