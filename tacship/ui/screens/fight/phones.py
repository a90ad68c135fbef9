"""The fight screen's side of the players' devices. It is made when the table opens."""

import time
from collections.abc import Callable

from tacship.core.errors import Refusal
from tacship.core.runner import Result
from tacship.core.views.models import Openings
from tacship.session.proposals.inbox import Inbox
from tacship.session.proposals.move import Move
from tacship.ui.board.panes.bars import Hint
from tacship.ui.board.rows import Row
from tacship.ui.screens.fight import proposal_rows
from tacship.ui.screens.fight.command_line import CommandLine
from tacship.ui.screens.fight.openings import OpeningsScreen
from tacship.web.messages import Answered, FromServer, Proposed, Withdrawn
from tacship.web.table import Table

#: In seconds: too short a time in which to see that Enter now means something else.
_A_MOMENT = 0.5
_TOO_SOON = "That has only just come up. Enter again accepts it"


class Phones:
    def __init__(self, line: CommandLine, table: Table) -> None:
        self.table, self._line = table, line
        self.inbox = Inbox(line.session, line, table)
        self.clock: Callable[[], float] = time.monotonic
        #: What Enter would have acted on when the screen was last brought up to date.
        self._first: Move | None = None
        self._openings: OpeningsScreen | None = None
        self._was_busy = False
        self._is_devices_doing = False
        self._arrived_at = self._freed_at = self._shifted_at = float("-inf")

    def receive(self, news: FromServer | None) -> None:
        self._is_devices_doing = True
        match news:
            case Proposed():
                self.inbox.propose(news.seat, news.request, news.proposal)
            case Withdrawn():
                self.inbox.withdraw(news.seat, news.request)
            case Answered():
                self.inbox.answer(news.seat, news.question, news.reply)
                self._show_openings()

    def openings_screen(self, openings: Openings) -> OpeningsScreen:
        """Ask the players too. Their answers tick the list, and the last of them plays it."""
        choices = self.inbox.ask_openings(openings.actions)

        def leave_to_gm(index: int) -> None:
            choices.leave_to_gm(index)
            self.inbox.update()
            self._show_openings()

        self._openings = OpeningsScreen(openings, leave_to_gm)
        self._openings.show_note(proposal_rows.asked_row(choices.answered))
        return self._openings

    def _show_openings(self) -> None:
        screen, choices = self._openings, self.inbox.openings
        if screen is None or choices is None or not screen.is_mounted:
            return
        for index, is_taken in choices.taken.items():
            screen.show_answer(index, is_taken=is_taken)
        screen.show_note(proposal_rows.asked_row(choices.answered))
        if choices.is_settled and screen.is_active:
            screen.action_play()

    def close_openings(self) -> None:
        self._openings = self.inbox.openings = None

    def advance(self) -> Result | None:
        step, line = self._line.session.save.step, self._line
        was_typing = line.is_open and not line.pending
        result = self.inbox.advance()
        if was_typing and line.session.save.step != step:
            line.preview_again()
        return result

    def note_screen_closed(self) -> None:
        self._freed_at = self.clock()

    def update(self) -> None:
        self.inbox.update()
        first, is_busy, now = self.inbox.first, self._line.is_open, self.clock()
        is_freed = self._was_busy and not is_busy
        if self._is_devices_doing and self._first and (is_freed or first is not self._first):
            self._shifted_at = now
        elif is_freed and not self._is_devices_doing:
            self._freed_at = now
        if first and not self._first:
            self._arrived_at = now
        self._first, self._was_busy, self._is_devices_doing = first, is_busy, False

    def act(self, action: str) -> Result | None:
        """Accept, edit or decline the first move. The GM's own line comes first."""
        if self._line.is_open:
            return None
        if action == "accept":
            return self._accept()
        if action == "edit":
            self.inbox.edit()
        else:
            self.inbox.decline()
        return None

    def _accept(self) -> Result | None:
        """Accept the first move, unless the Enter was most likely meant for something else.

        That is the line or the move that a device has just taken away, or one Enter too many for
        a line that the GM was finishing as the move came.
        """
        now = self.clock()
        is_stray = now - self._freed_at < _A_MOMENT and now - self._arrived_at < 3 * _A_MOMENT
        if self.inbox.first and (is_stray or now - self._shifted_at < _A_MOMENT):
            raise Refusal(_TOO_SOON)
        return self.inbox.accept()

    def rows(self, width: int) -> list[Row]:
        """What goes above the command line."""
        if self._line.is_open:
            return proposal_rows.while_open(self.inbox, width)
        return proposal_rows.at_rest(self.inbox, width)

    @property
    def hints(self) -> tuple[Hint, ...]:
        move = self.inbox.first
        if move is None:
            return ()
        if move.is_direct:
            return ("enter", "answer for them"), ("^x", "decline")
        return ("enter", "accept"), ("^e", "edit"), ("^x", "decline")
