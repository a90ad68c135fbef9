"""What a player can do from their own device: an option of the rules, or a command such as `next`.

Each is made twice. On the players' copy of a fight it says what is offered, and on the real fight
it gives the line. So its key must not hold an id, which differs between the two.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Generic, NamedTuple

from tacship.core.commands.options import NO_TARGET, OptionT, Pick
from tacship.core.commands.summaries import without_commands
from tacship.core.names import slug
from tacship.core.state.fight import Fight
from tacship.core.views.models import LogLine

Choices = Mapping[str, int | str]


class PlayerChoice(NamedTuple):
    """Something besides its target that a player picks for an option."""

    name: str
    label: str
    required: bool
    #: The label of each value that gets a button.
    values: Mapping[int | str, str]
    #: The kind of map on which a place can be picked, and the places' names by what they cost.
    map: str = ""
    bands: Mapping[str, Sequence[str]] = {}
    #: Its values are the ids of combatants.
    takes_ids: bool = False
    #: The label of what comes of picking none, if that is not among the values.
    usual: str = ""

    def takes(self, value: int | str) -> bool:
        return value in self.values or any(value in band for band in self.bands.values())


class PlayerOption(ABC):
    key: str
    name: str
    #: Where a player's list has it: "action", "move", "other" or "end".
    group = "other"
    cost = ""
    summary = ""
    #: False if its line cannot be tried out on the players' copy. Its summary is shown instead.
    can_be_tried = False
    #: For one that cannot be tried out, the die that it starts with.
    die = ""

    def __init__(self, fight: Fight, who: str) -> None:
        self.fight = fight
        self.who = who

    @property
    def is_listed(self) -> bool:
        return True

    @property
    def why_not(self) -> str | None:
        """Why it cannot be taken now, or None."""
        return None

    @property
    def range(self) -> str:
        return ""

    @property
    def terms(self) -> str:
        """What the printed sheet says of its roll, whoever makes it."""
        return ""

    def detail(self, target: str | None = None) -> str:
        """Its numbers in a few words. The default is the likeliest target."""
        return ""

    @property
    def needs_target(self) -> bool:
        return False

    def targets(self) -> Mapping[str, str | None]:
        """The id of each that it could be aimed at, with why it cannot be now."""
        return {}

    def where(self, target: str) -> str:
        """How far off a target is, under rules that have a map."""
        return ""

    @cached_property
    def choices(self) -> Sequence[PlayerChoice]:
        return self.find_choices()

    def find_choices(self) -> Sequence[PlayerChoice]:
        return ()

    def usual_choices(self, target: str | None) -> Choices:
        """The defaults that the real rules might settle otherwise, since they know more."""
        return {}

    def caught(self, target: str | None, choices: Choices) -> Sequence[str]:
        """The ids of those in its area, if it has one."""
        return ()

    def read_log(self, log: Sequence[LogLine]) -> None:  # noqa: B027
        """Take in the players' log, for an option that is about what has just happened."""

    @abstractmethod
    def line(self, target: str | None, choices: Choices) -> str: ...

    @property
    def typed_name(self) -> str:
        return slug(self.fight.combatants[self.who].name)


class RulesOption(PlayerOption, Generic[OptionT]):
    """One of the rules' own options. A rule set's subclass adds its range and its places."""

    group = "action"
    can_be_tried = True

    def __init__(self, option: OptionT) -> None:
        super().__init__(option.fight, option.who)
        self.option = option
        self.key, self.name = option.key, option.name
        self.cost, self.summary = option.cost, without_commands(option.summary)

    @property
    def is_listed(self) -> bool:
        return self.option.is_listed

    @property
    def why_not(self) -> str | None:
        reason = self.option.why_not if self.needs_target else self.option.why_unavailable
        if reason:
            return reason
        is_stuck = any(c.required and not (c.values or c.bands) for c in self.choices)
        return NO_TARGET if is_stuck else None

    def detail(self, target: str | None = None) -> str:
        if target is None and self.option.why_not_on_turn:
            return ""
        odds = self.option.odds(target)
        if (summary := self.option.summary.removesuffix(".")) and summary in odds:
            # The summary is shown beside this, so keep only what was added, such as a rank.
            before, _, after = odds.partition(summary)
            odds = ", ".join(filter(None, (before.strip(": "), after.strip("., ()"))))
        return without_commands(odds)

    @property
    def needs_target(self) -> bool:
        return self.option.needs_target

    def targets(self) -> Mapping[str, str | None]:
        candidates = self.option.candidates if self.needs_target else ()
        return {who: self.option.out_of_reach(who) for who in candidates}

    def find_choices(self) -> Sequence[PlayerChoice]:
        option, found = self.option, []
        steps = option.steps(None)
        for name, choice in option.choices.items():
            values = choice.values if choice.required else steps.get(name)
            if not values:
                continue
            usual = ""
            if not choice.required:
                usual = self.label_of(name, None).removesuffix(f" {name}")
                if all(isinstance(value, int) for value in values):
                    values = sorted(values)
            labels = {v: self.label_of(name, v) for v in values if self.can_afford(name, v)}
            found.append(
                PlayerChoice(name, name.capitalize(), choice.required, labels, usual=usual)
            )
        return found

    def can_afford(self, name: str, value: int | str) -> bool:
        """Say whether the character has what one value of a choice costs."""
        return True

    def label_of(self, name: str, value: int | str | None) -> str:
        label = self.option.step_label(name, value).removeprefix(f"{name} ").replace("-", " ")
        return label[:1].upper() + label[1:]

    def line(self, target: str | None, choices: Choices) -> str:
        return self.option.line(Pick(self.who, self.option.key, target, choices))


class EndTurn(PlayerOption):
    key, name, group = "end-turn", "End turn", "end"
    summary = "Pass the turn on."

    @property
    def why_not(self) -> str | None:
        active = self.fight.active
        if active and active.id == self.who:
            return None
        return f"it is not {self.fight.combatants[self.who].name}'s turn"

    def line(self, target: str | None, choices: Choices) -> str:
        return "next"
