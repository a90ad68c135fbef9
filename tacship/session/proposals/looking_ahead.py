"""Finding the rolls that are sure to follow the one that a command has stopped at."""

from collections.abc import Mapping

from tacship.core.commands.answers import Answers, Asked, Mode, Question
from tacship.core.runner import apply
from tacship.session.session import Session

_ANY_TOTAL = "10"


class _StandIns(Answers):
    """From one question on, makes up a reply to each roll of the same batch."""

    def __init__(self, replies: Mapping[str, str], first: Question) -> None:
        super().__init__(Mode.ASK, replies)
        self._first = first
        self.passed: list[Question] = []

    def ask(self, question: Question) -> str:
        # Before that one, only the rolls that the app makes by itself have no reply.
        is_reached = bool(self.passed) or question.key == self._first.key
        if not is_reached or question.batch != self._first.batch or question.kind != "roll":
            raise Asked(question)
        self.passed.append(question)
        return question.expected.stand_in or _ANY_TOTAL


def rolls_after(
    session: Session, line: str, replies: Mapping[str, str], question: Question
) -> list[Question] | None:
    """Return the later rolls of a question's batch, or None if there is no looking past it.

    An offer ends the list, since what is taken there may change the rolls after it.
    """
    if not question.batch or question.kind != "roll":
        return None
    answers = _StandIns(replies, question)
    # The rule set's own verbs only, since the session's may write files.
    apply(session.save.rules, session.fight, line, answers, session.library)
    return answers.passed[1:] if answers.passed else None
