"""A command that is waiting for answers. Nothing of it is kept until it has them all."""

from collections.abc import Mapping
from typing import NamedTuple

from rich.cells import cell_len

from tacship.core.commands.answers import Question
from tacship.core.runner import Result
from tacship.ui.board.rows import clip_middle

_ROOM_TO_ANSWER = 12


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

    def prompt_parts(self, width: int) -> tuple[str, str]:
        """Return the sentences that go above a command line of this width, and its label."""
        prompt, room = self.question.prompt, width - _ROOM_TO_ANSWER
        if cell_len(prompt) <= room:
            return "", prompt
        occasion, stop, question = prompt.rpartition(". ")
        if self.asks_yes_or_no and stop and cell_len(question) <= room:
            return f"{occasion}.", question
        return prompt if self.asks_yes_or_no else "", clip_middle(prompt, room)

    def replies_with(self, answer: str) -> dict[str, str]:
        return {**self.replies, self.question.key: answer.strip()}

    def answer_in(self, earlier: Mapping[str, str]) -> str:
        """Return the answer that this question was given before, to start the line with."""
        answer = earlier.get(self.question.key, "")
        # An answer of one key needs the line empty.
        if self.asks_yes_or_no or answer in dict(self.question.expected.shortcuts).values():
            return ""
        return answer
