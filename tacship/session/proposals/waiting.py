"""The players' moves that wait, in order, and what each player is told becomes of theirs."""

from collections.abc import Callable, Iterable

from tacship.core.state.fight import Fight
from tacship.core.views.models import Due, Offer
from tacship.session.players.players_fight import PlayersFight
from tacship.session.players.proposal import Proposal
from tacship.session.proposals.asking import Seats
from tacship.session.proposals.move import Move
from tacship.session.proposals.question import Status
from tacship.session.session import Session

#: Takes a seat, its request and what has become of it.
Tell = Callable[[str, str, Status], None]


class WaitingMoves:
    def __init__(self, session: Session, tell: Tell, new_id: Callable[[], str]) -> None:
        self._session, self._tell, self._new_id = session, tell, new_id
        self.moves: list[Move] = []
        #: The one that the GM has on the command line.
        self.in_hand: Move | None = None
        self._requests: set[tuple[str, str]] = set()
        #: The state that the moves were last checked against: real, as known, and its step.
        self._checked: tuple[Fight, PlayersFight, int] | None = None

    def add(self, seat: str, request: str, proposal: Proposal, seats: Seats) -> None:
        """Take a proposal, trusting nothing that the server has checked."""
        if (seat, request) in self._requests:
            return
        self._requests.add((seat, request))
        session, known = self._session, self._review()
        move = Move(session, seat, self._new_id)
        move.proposal, move.request = proposal, request
        move.who = next((who for who, name in seats.items() if name == seat), "")
        move.is_direct = session.fight.table.players == "direct"
        character = known.characters.get(proposal.seat)
        earlier = next((each for each in self.moves if each.who and each.name == seat), None)
        if proposal.step != known.step:
            self._tell(seat, request, "stale")
        elif (
            not (move.who and character and character["name"] == session.fight[move.who].name)
            or (earlier and self._has_begun(earlier))
            or not move.check(known)
        ):
            self._tell(seat, request, "refused")
        else:
            if earlier:
                self.settle(earlier, "withdrawn")
            self.moves.append(move)

    def add_owed(self, owed: Due | Offer) -> None:
        """Put first what the rules call for after a direct move. A check goes to its player."""
        self._review()
        label, lines = ("Due", (owed.line,)) if isinstance(owed, Due) else owed
        for line in reversed(lines):
            move = Move(self._session, label, self._new_id)
            move.line, move.is_direct = line, isinstance(owed, Due)
            self.moves.insert(0, move)

    def withdraw(self, seat: str, request: str) -> None:
        for move in self.moves:
            if (move.name, move.request) != (seat, request):
                continue
            if self._has_begun(move):
                self._tell(seat, request, "waiting")
            else:
                self.settle(move, "withdrawn")
            return

    def _has_begun(self, move: Move) -> bool:
        """A player cannot take back what the GM has taken up, or a roll that they have seen."""
        return move is self.in_hand or bool(move.replies)

    def settle(self, move: Move, status: Status) -> None:
        self.moves.remove(move)
        if move is self.in_hand:
            self.in_hand = None
        if move.proposal:
            self._tell(move.name, move.request, status)

    def review(self, seats: Iterable[str]) -> None:
        """Drop the moves of those who have lost their seats, and those that have gone stale."""
        for move in [each for each in self.moves if each.proposal and each.name not in seats]:
            if move is not self.in_hand:
                self.settle(move, "declined")
        if self.moves:
            self._review()

    def _review(self) -> PlayersFight:
        session, checked = self._session, self._checked
        if checked and checked[0] is session.fight and checked[2] == session.save.step:
            return checked[1]
        known = PlayersFight(session.broadcast())
        self._checked = session.fight, known, session.save.step
        for move in list(self.moves):
            if (checked and self._is_overtaken(move, *checked[1:], known)) or not move.check(known):
                self.settle(move, "stale")
        return known

    def _is_overtaken(self, move: Move, was: PlayersFight, step: int, now: PlayersFight) -> bool:
        """Say whether a move that may still be legal can no longer be what its player meant.

        It goes by what the players know, so that a secret command leaves no trace.
        """
        if move.proposal is None:
            return was.step != now.step or self._session.save.step < step
        if was.step == now.step:
            return False
        has_turn_passed = (was.fight.round, was.fight.order.active) != (
            now.fight.round,
            now.fight.order.active,
        )
        verb = self._session.rules.verbs.get(move.line.partition(" ")[0])
        is_about_last_roll = verb is not None and verb.rerolls
        return self._session.save.step < step or has_turn_passed or is_about_last_roll
