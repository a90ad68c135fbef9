"""A command that is waiting for answers. Nothing of it is kept until it has them all."""

from collections.abc import Mapping
from typing import NamedTuple

from tacship.core.commands.answers import Question
from tacship.core.runner import Result


class PendingCommand(NamedTuple):
    line: str
    question: Question
    #: The run that stopped at the question.
    result: Result
    replies: Mapping[str, str] = {}
    #: The same command at the question before.
    previous: "PendingCommand | None" = None

    @property
    def asks_yes_or_no(self) -> bool:
        return self.question.kind == "offer"

    @property
    def can_stop(self) -> bool:
        """Whether leaving now keeps the answers given so far, as it does during initiative."""
        return self.question.expected.can_stop and bool(self.replies)

    def replies_with(self, answer: str) -> dict[str, str]:
        return {**self.replies, self.question.key: answer.strip()}

    def answer_in(self, earlier: Mapping[str, str]) -> str:
        """Return the answer that this question was given before, to start the line with."""
        answer = earlier.get(self.question.key, "")
        # An answer of one key needs the line empty.
        if self.asks_yes_or_no or answer in dict(self.question.expected.shortcuts).values():
            return ""
        return answer
