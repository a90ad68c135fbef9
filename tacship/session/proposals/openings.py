"""Asking the players which of the free actions before the first round they take."""

from collections.abc import Callable, Iterable, Sequence

from tacship.core.views.models import Opening
from tacship.session.proposals.question import PlayerQuestion
from tacship.session.session import Session


def _question(opening: Opening, id_: str) -> PlayerQuestion:
    proviso = ", if a target is found" if opening.lacks_target else ""
    prompt = f"Before round 1, take {opening.action} for free{proviso}?"
    return PlayerQuestion(
        id=id_, seat=opening.who, prompt=prompt, kind="offer", hint=opening.summary
    )


class OpeningChoices:
    def __init__(
        self,
        session: Session,
        openings: Sequence[Opening],
        seats: Iterable[str],
        new_id: Callable[[], str],
    ) -> None:
        # One that is offered only because of a secret stays with the GM.
        known = session.rules.openings(session.rules.as_players_know(session.fight))
        public = {(each.who, each.action): each for each in known if each.who in set(seats)}
        self._count = len(openings)
        #: Both are by the opening's place in the list.
        self.asked = {
            index: _question(public[who, action], new_id())
            for index, (who, action, *_) in enumerate(openings)
            if (who, action) in public
        }
        self.taken: dict[int, bool] = {}

    @property
    def open(self) -> list[PlayerQuestion]:
        return [each for index, each in self.asked.items() if index not in self.taken]

    @property
    def is_settled(self) -> bool:
        """The players have answered for every one, which leaves the GM nothing to choose."""
        return len(self.taken) == self._count

    @property
    def answered(self) -> dict[str, bool]:
        waiting = {each.seat for each in self.open}
        return {each.seat: each.seat not in waiting for each in self.asked.values()}

    def leave_to_gm(self, index: int) -> None:
        self.asked.pop(index, None)
        self.taken.pop(index, None)

    def gather(self, seat: str, question_id: str, reply: str) -> None:
        for index, each in self.asked.items():
            if (each.id, each.seat) == (question_id, seat) and each.takes(reply):
                self.taken.setdefault(index, reply == "y")
