"""A progress bar for a long import, which runs in a thread so that it can be cancelled."""

from collections.abc import Callable
from threading import Thread
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Label, ProgressBar

from tacship.importers.formats import Progress
from tacship.ui.errors import errors_shown
from tacship.ui.screens.base import AppScreen
from tacship.ui.widgets.key_hints import KeyHints

#: This many entries are read or stored at once. More get a progress bar.
FEW = 20
_SECONDS_A_FRAME = 0.1
#: It nearly always stops at once, and then the next key finds the screen below.
_SECONDS_TO_STOP = 0.5

Outcome = TypeVar("Outcome")


class _Cancelled(Exception):
    pass


class ProgressScreen(AppScreen[None], ModalScreen[None], Generic[Outcome]):
    BINDINGS = [Binding("escape,ctrl+c", "back", "cancel", key_display="esc")]

    def __init__(
        self, doing: str, work: Callable[[Progress], Outcome], done: Callable[[Outcome], object]
    ) -> None:
        """`done` gets what `work` returns, once this screen has closed."""
        super().__init__(classes="dialog")
        self._doing, self._work, self._done = doing, work, done
        self._label, self._bar = Label(f" {doing}…"), ProgressBar(1, show_eta=False)
        # Not one of Textual's workers, since keys wait for those and Escape must not.
        self._thread = Thread(target=self._run, daemon=True)
        #: How many are done, and of how many. That is 0 until it is known.
        self._count = (0, 0)
        self._is_cancelled = False
        self._outcome: list[Outcome] = []
        self._error: Exception | None = None

    def compose(self) -> ComposeResult:
        yield Vertical(self._label, self._bar, KeyHints())

    def on_mount(self) -> None:
        self._bar.styles.margin = (0, 1)
        self._thread.start()
        self._timer = self.set_interval(_SECONDS_A_FRAME, self._look)

    def on_unmount(self) -> None:
        self._is_cancelled = True

    def _run(self) -> None:
        try:
            self._outcome.append(self._work(self._told))
        except Exception as error:
            self._error = error

    def _told(self, done: int, total: int) -> None:
        if self._is_cancelled:
            raise _Cancelled
        self._count = done, total

    def _look(self) -> None:
        done, total = self._count
        if total and not self._is_cancelled:
            self._label.update(f" {self._doing} {done:,} of {total:,}")
            self._bar.update(total=total, progress=done)
        if self._thread.is_alive() or self.app.screen is not self:
            return
        self._timer.stop()
        self.dismiss()
        with errors_shown(self.app):
            if self._error is None:
                self._done(self._outcome[0])
            elif not isinstance(self._error, _Cancelled):
                raise self._error

    def action_back(self) -> None:
        """It stays until the work has stopped, which may turn out to have finished."""
        self._is_cancelled = True
        self._label.update(" Cancelling…")
        self._thread.join(_SECONDS_TO_STOP)
        self._look()
