"""Playing the chooser's picks through the real engine, on a copy of a fight."""

from collections.abc import Callable
from typing import NamedTuple

from tacship.copilot.chooser import GIVE_UP, Chooser
from tacship.core.commands.answers import Answers, Expected, Mode, Wording
from tacship.core.commands.options import Pick
from tacship.core.library import Library
from tacship.core.names import slug
from tacship.core.ruleset import AnyRuleSet
from tacship.core.runner import Result, apply, next_turn, perform
from tacship.core.state.fight import Fight

#: Takes a question that dice cannot settle. Returns the reply, or None for the rules' default.
Replier = Callable[[Expected, str], str | None]

_BY_CHANCE = "random"


def with_bookkeeping(fight: Fight) -> Fight:
    """Switch on the tracking of actions and the like, without which a turn would never end."""
    costs = {name: True for name in fight.table.switches if name != "reactions"}
    return fight.but(table=fight.table.but(**costs))


class _Unattended(Answers):
    """Answers as a script does, but takes `random` or else the first of any choices."""

    def __init__(self, replier: Replier) -> None:
        super().__init__(Mode.SCRIPT, {})
        self._replier = replier

    def reply(
        self,
        expected: Expected,
        prompt: str,
        hint: Callable[[], str] = str,
        choices: tuple[str, ...] = (),
        players: Wording = tuple,
    ) -> str | None:
        if choices:
            return _BY_CHANCE if _BY_CHANCE in choices else choices[0]
        return self._replier(expected, prompt)


class Move(NamedTuple):
    """A pick that was played, the fight after it, and a few words on why it was the best."""

    pick: Pick
    fight: Fight
    why: str
    result: Result


class Autoplayer:
    def __init__(
        self, rules: AnyRuleSet, library: Library, replier: Replier, *, reacts: bool = True
    ) -> None:
        """Unless it `reacts`, it declines every optional reaction and reroll."""
        self.copilot = rules.copilot()
        self._chooser = Chooser(self.copilot)
        self._rules, self._library, self._replier = rules, library, replier
        self._decide = self._chooser.answer if reacts else None
        #: As `Answers.keeps_log`. With no log, a move has no `why` either.
        self.keeps_log = True

    def _without_numbers(self, expected: Expected, prompt: str) -> str | None:
        return None if expected.kind == "number" else self._replier(expected, prompt)

    def _answers(self, *, gives_numbers: bool = True) -> Answers:
        answers = _Unattended(self._replier if gives_numbers else self._without_numbers)
        answers.decide, answers.keeps_log = self._decide, self.keeps_log
        return answers

    def attempt(self, fight: Fight, line: str) -> Result:
        return apply(self._rules, fight, line, self._answers(), self._library)

    def next_turn(self, fight: Fight) -> Result:
        return next_turn(self._rules, fight, self._answers(), self._library)

    def line(self, fight: Fight, pick: Pick) -> str:
        """Return the command that does the same as a pick."""
        if pick.key == GIVE_UP:
            return f"out {slug(fight[pick.who].name)} {pick.choices['fate']}"
        return self._rules.options(fight, pick.who)[pick.key].line(pick)

    def move(self, fight: Fight) -> Move | None:
        """Play the best legal pick of whoever acts now. Return None if the turn is over."""
        self._chooser.explains = self.keeps_log
        for pick, why, _, is_optional in self._chooser.advice(fight):
            if pick.key == GIVE_UP:
                result = self.attempt(fight, self.line(fight, pick))
            else:
                answers = self._answers(gives_numbers=not is_optional)
                result = perform(self._rules, fight, pick, answers, self._library)
            if (after := result.fight) is not None:
                self._chooser.played(after)
                return Move(pick, after, why, result)
        return None
