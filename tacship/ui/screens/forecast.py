"""An encounter's forecast: a progress bar while other processes play it out, then the result."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import ProgressBar, Static

from tacship.copilot.forecast import wording
from tacship.copilot.forecast.pool import ForecastJob
from tacship.core.errors import Refusal
from tacship.core.state.fight import Fight
from tacship.ui.board.panes.bars import header
from tacship.ui.screens.base import AppScreen
from tacship.ui.themes import as_content
from tacship.ui.widgets.canvas import PaintedRows
from tacship.ui.widgets.key_hints import KeyHints

_SECONDS_A_FRAME = 0.1


class ForecastScreen(AppScreen[None]):
    BINDINGS = [
        Binding("down,j", "scroll_by(1)", "scroll", key_display="↑↓", priority=True),
        Binding("up,k", "scroll_by(-1)", show=False, priority=True),
        Binding("q", "back", show=False),
    ]

    def __init__(self, fight: Fight, rules_name: str) -> None:
        """Raises Refusal for a fight that plainly cannot be forecast."""
        super().__init__()
        self._fight_title = fight.title
        self._job = ForecastJob(rules_name, fight)

    def compose(self) -> ComposeResult:
        heading = header(self._fight_title, (("Forecast", "accent"),), self.app.size.width)
        yield Static(as_content(heading), classes="banner")
        with VerticalScroll(id="forecast"):
            yield Static(
                f"\nPlaying both sides with simple tactics, {self._job.runs} times…\n", id="result"
            )
            yield ProgressBar(self._job.runs, show_eta=False)
        yield KeyHints()

    def on_mount(self) -> None:
        self._timer = self.set_interval(_SECONDS_A_FRAME, self._look)

    def on_unmount(self) -> None:
        self._job.close()

    def _look(self) -> None:
        result, progress = self.query_one("#result", Static), self.query_one(ProgressBar)
        try:
            forecast = self._job.wait(0)
        except Refusal as refusal:
            result.update(as_content(((f"\n{refusal}", "warning"),)))
        else:
            if forecast is None:
                progress.progress = self._job.done
                return
            result.update(PaintedRows(self.app, lambda width: list(wording.lines(forecast, width))))
        progress.display = False
        self._timer.stop()
        self._job.close()

    def action_scroll_by(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False, immediate=True)
