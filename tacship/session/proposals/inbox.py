"""Inbox: all that the players' devices send to one fight, and all that they are asked.

It has no screen and no socket. After each change, call `advance` until it returns None, and then
`update`.
"""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

from tacship.core.commands.answers import Question, leaves_to_app
from tacship.core.names import slug
from tacship.core.runner import Result
from tacship.core.views.models import Due, Offer, Opening
from tacship.session.players.proposal import Proposal
from tacship.session.proposals.asking import Asking, Seats
from tacship.session.proposals.move import Move
from tacship.session.proposals.openings import OpeningChoices
from tacship.session.proposals.own_rolls import rolled_by_app
from tacship.session.proposals.question import PlayerQuestion, Status
from tacship.session.proposals.waiting import WaitingMoves
from tacship.session.session import Session


class Devices(Protocol):
    @property
    def seats(self) -> Mapping[str, str]:
        """Each admitted device's seat."""

    def ask(self, questions: Iterable[PlayerQuestion]) -> None: ...

    def settle(self, seat: str, request: str, status: Status) -> None: ...

    def tell_roll(self, seat: str, words: str) -> None: ...


class Pending(Protocol):
    """A command that has stopped at a question."""

    @property
    def line(self) -> str: ...
    @property
    def question(self) -> Question: ...
    @property
    def result(self) -> Result: ...
    @property
    def replies(self) -> Mapping[str, str]: ...


class Line(Protocol):
    """The GM's command line."""

    is_open: bool
    text: str

    @property
    def pending(self) -> Pending | None: ...
    def open(self, text: str) -> None: ...
    def run(self, line: str) -> Result: ...
    def answer(self, answer: str) -> Result | None: ...
    def show_refusal(self, line: str, result: Result) -> None: ...


def _random_id() -> str:
    return secrets.token_hex(6)


class Inbox:
    def __init__(
        self, session: Session, line: Line, devices: Devices, new_id: Callable[[], str] = _random_id
    ) -> None:
        self._session, self._line, self._devices, self._new_id = session, line, devices, new_id
        self._waiting = WaitingMoves(session, devices.settle, new_id)
        #: For the command that is on the GM's line.
        self.asking = Asking(session, new_id)
        self._asking_for: tuple[str, int] | None = None
        self.openings: OpeningChoices | None = None
        self._taken_at, self._is_edited = 0, False
        #: The questions that the move in hand has answered by itself. The GM may go back to one.
        self._self_answered: set[str] = set()

    @property
    def moves(self) -> list[Move]:
        """Those that wait, in order, but for one that is on the GM's line."""
        return [move for move in self._waiting.moves if move is not self._waiting.in_hand]

    @property
    def first(self) -> Move | None:
        """The move that the GM's keys act on: the first that waits for the GM, if any does."""
        moves = self.moves
        return next((move for move in moves if not move.is_direct), next(iter(moves), None))

    def _seats(self) -> Seats:
        seats = {slug(seat): seat for seat in self._devices.seats.values()}
        characters = self._session.rules.players().characters(self._session.fight) if seats else ()
        return {pc.id: seats[slug(pc.name)] for pc in characters if slug(pc.name) in seats}

    # From the devices

    def propose(self, seat: str, request: str, proposal: Proposal) -> None:
        self._waiting.add(seat, request, proposal, self._seats())

    def withdraw(self, seat: str, request: str) -> None:
        self._waiting.withdraw(seat, request)

    def answer(self, seat: str, question_id: str, reply: str) -> None:
        for asked in self._everything_asked():
            if words := asked.gather(seat, question_id, reply):
                self._devices.tell_roll(seat, words)

    def _tell_rolls(self, rolls: Iterable[tuple[str, str]]) -> None:
        for who, words in rolls:
            if seat := self._seats().get(who):
                self._devices.tell_roll(seat, words)

    def _everything_asked(self) -> list[Asking | OpeningChoices]:
        running = [move.asking for move in self.moves if move.is_direct]
        return [self.asking, *running, *([self.openings] if self.openings else [])]

    # From the GM

    def accept(self) -> Result | None:
        """Run the first move on the GM's line. Return the result if that is all that it takes."""
        move = self._take_up(to_edit=False)
        if move is None:
            return None
        result = move.result if move.objection else self._line.run(move.line)
        if result.refusal:
            self._line.show_refusal(f"{move.line} ".lstrip(), result)
        return result if result.fight else None

    def edit(self) -> None:
        if move := self._take_up(to_edit=True):
            self._line.open(f"{move.line} ".lstrip())

    def decline(self) -> None:
        if move := self.first:
            self._waiting.settle(move, "declined")

    def _take_up(self, *, to_edit: bool) -> Move | None:
        move = self._waiting.in_hand = self.first
        if move:
            self._taken_at, self._self_answered = self._session.save.step, set()
            self._is_edited = to_edit
            self.asking, self._asking_for = move.hand_over(), (move.line, self._taken_at)
        return move

    def ask_openings(self, openings: Sequence[Opening]) -> OpeningChoices:
        """Ask until `openings` is set to None."""
        seats = list(self._seats().values())
        self.openings = OpeningChoices(self._session, openings, seats, self._new_id)
        return self.openings

    def close(self) -> None:
        for move in list(self._waiting.moves):
            self._waiting.settle(move, "stale")
        self._devices.ask(())

    # Carrying on

    def advance(self) -> Result | None:
        """Do what needs no key of the GM's. Return the result of a command that this finishes."""
        self._catch_up()
        # A half-typed answer is the GM's to finish, and the player's then comes too late.
        while (pending := self._line.pending) and not self._line.text:
            reply = self._reply_to(pending)
            if reply is None:
                break
            move = self._waiting.in_hand
            is_repeated = move and pending.question.key in move.replies
            is_new_roll = leaves_to_app(reply) and not is_repeated
            result = self._line.answer(reply)
            after = self._line.pending.result if self._line.pending else result
            if is_new_roll and after:
                self._tell_rolls(rolled_by_app(pending.result, after))
            if result:
                return result
            if move and self._line.pending is not pending:
                move.replies[pending.question.key] = reply
            self._catch_up()
        # A move would change the fight under a command that is half done.
        return None if self._line.pending or self._waiting.in_hand else self._run_direct()

    def _reply_to(self, pending: Pending) -> str | None:
        move, question = self._waiting.in_hand, pending.question
        if move and question.key not in self._self_answered:
            self._self_answered.add(question.key)
            if reply := move.own_reply(question):
                return reply
            # A GM who has edited the line, or answered anything, makes their own rolls.
            is_hands_off = not self._is_edited and pending.replies.keys() <= move.replies.keys()
            if is_hands_off and (reply := move.apps_reply(question, pending.replies)):
                return reply
        return self.asking.take(question)

    def _run_direct(self) -> Result | None:
        """One at a time, since the app's dice for a move depend on those before it."""
        for move in self.moves:
            result = move.run(self._seats()) if move.is_direct else None
            self._tell_rolls(move.untold)
            move.untold.clear()
            if result:
                self._waiting.settle(move, "done")
                if isinstance(result.owed, Due | Offer):
                    self._waiting.add_owed(result.owed)
                return result._replace(owed=None)
            if move.is_direct:
                break
        return None

    def update(self) -> None:
        """Bring the moves and the devices' questions up to date with the fight and the line."""
        self._catch_up()
        self._devices.ask(each for asked in self._everything_asked() for each in asked.open)

    def _catch_up(self) -> None:
        waiting, step = self._waiting, self._session.save.step
        if waiting.in_hand and step > self._taken_at:
            waiting.settle(waiting.in_hand, "done")
        elif step < self._taken_at or not self._line.is_open:
            waiting.in_hand = None
        waiting.review(self._devices.seats.values())
        pending = self._line.pending
        command = (pending.line, step) if pending else None
        if command != self._asking_for:
            self.asking, self._asking_for = Asking(self._session, self._new_id), command
        if pending and not self._is_catching_up(pending.question):
            self.asking.follow(pending.line, pending.replies, pending.result, self._seats())

    def _is_catching_up(self, question: Question) -> bool:
        """The move in hand had got past this question before the GM took it up."""
        move = self._waiting.in_hand
        return move is not None and question.key in move.replies.keys() - self._self_answered
