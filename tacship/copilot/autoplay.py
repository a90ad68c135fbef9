"""Playing a rule set's simple tactics through the real engine, on a copy of a fight."""

from collections.abc import Callable

from tacship.core.commands.answers import Answers, Expected, Mode, Wording
from tacship.core.commands.options import Pick
from tacship.core.library import Library
from tacship.core.ruleset import AnyRuleSet
from tacship.core.runner import Result, apply, perform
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


class Autoplayer:
    def __init__(self, rules: AnyRuleSet, library: Library, replier: Replier) -> None:
        self.copilot = rules.copilot()
        self._rules, self._library, self._replier = rules, library, replier

    def attempt(self, fight: Fight, line: str) -> Result:
        return apply(self._rules, fight, line, _Unattended(self._replier), self._library)

    def move(self, fight: Fight) -> tuple[Pick, Fight] | None:
        """Return the best legal pick and the fight after it, or None if the turn is over."""
        for pick in self.copilot.moves(fight):
            answers = _Unattended(self._replier)
            after = perform(self._rules, fight, pick, answers, self._library).fight
            if after is not None:
                return pick, after
        return None
