"""Each seat's proposals and open questions, as far as the server knows them."""

import secrets
from collections import defaultdict, deque

from tacship.core.names import slug
from tacship.web.messages import Outcome, PlayerQuestion, Status
from tacship.web.server.refusals import Refused

#: The real rules' refusal might betray a secret, so a player gets only these.
WORDS: dict[Status, str] = {
    "waiting": "Sent to the GM.",
    "done": "Done.",
    "declined": "The GM has declined that.",
    "stale": "The fight has moved on. Choose again.",
    "refused": "That did not go through. Ask your GM.",
    "withdrawn": "Taken back.",
}
_REQUESTS_REMEMBERED = 500
_ROLLS_KEPT = 4


class Moves:
    def __init__(self) -> None:
        self.latest: dict[str, Outcome] = {}
        self.questions: tuple[PlayerQuestion, ...] = ()
        #: Each seat's latest rolls. The ids tell a page which of them are new.
        self.rolls: dict[str, list[dict[str, str]]] = {}
        self._requests: dict[str, deque[str]] = defaultdict(
            lambda: deque(maxlen=_REQUESTS_REMEMBERED)
        )

    def has_seen(self, seat: str, request: str) -> bool:
        return request in self._requests[seat]

    def waiting(self, seat: str) -> str | None:
        """Return the request that waits for the GM, if the seat has one."""
        latest = self.latest.get(seat)
        return latest.request if latest and latest.status == "waiting" else None

    def record(self, outcome: Outcome) -> None:
        """Word of an earlier request does not take the place of a later one's."""
        if not self.has_seen(outcome.seat, outcome.request):
            self._requests[outcome.seat].append(outcome.request)
        if self._requests[outcome.seat][-1] == outcome.request:
            self.latest[outcome.seat] = outcome

    def add_roll(self, seat: str, words: str) -> None:
        roll = {"id": secrets.token_hex(4), "words": words}
        self.rolls[seat] = [*self.rolls.get(seat, ()), roll][-_ROLLS_KEPT:]

    def questions_for(self, seat: str | None) -> list[PlayerQuestion]:
        return [each for each in self.questions if seat and slug(each.seat) == slug(seat)]

    def answer(self, seat: str, question_id: str, reply: str) -> None:
        """Close one of the seat's own questions, or refuse."""
        question = next((each for each in self.questions_for(seat) if each.id == question_id), None)
        if question is None:
            raise Refused(409, "That has been answered already.")
        if not question.takes(reply):
            raise Refused(422, "That does not answer the question.")
        self.questions = tuple(each for each in self.questions if each is not question)
