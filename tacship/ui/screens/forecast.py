"""A forecast: an estimate that is refined while other processes play it out, and two runs' logs."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from tacship.copilot.forecast import wording
from tacship.copilot.forecast.playout import Run
from tacship.copilot.forecast.pool import ForecastJob
from tacship.copilot.forecast.report import Forecast
from tacship.core.errors import Refusal
from tacship.core.state.fight import Fight
from tacship.ui.board.panes import log
from tacship.ui.board.panes.bars import header
from tacship.ui.board.rows import Row, wrap
from tacship.ui.screens.base import AppScreen
from tacship.ui.widgets.canvas import PaintedRows
from tacship.ui.widgets.key_hints import KeyHints

SECONDS_A_FRAME = 0.2


class PageScreen(AppScreen[None]):
    """A banner over a page that scrolls."""

    BINDINGS = [
        Binding("down,j", "scroll_by(1)", "scroll", key_display="↑↓", priority=True),
        Binding("up,k", "scroll_by(-1)", show=False, priority=True),
        Binding("q", "back", show=False),
    ]

    def __init__(self, title: str, subject: str) -> None:
        super().__init__()
        self._heading = title, ((subject, "accent"),)
        self._page = Static()

    def rows(self, width: int) -> Sequence[Row]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        banner = PaintedRows(self.app, lambda width: [header(*self._heading, width)], 1)
        yield Static(banner, classes="banner")
        with VerticalScroll(id="forecast"):
            yield self._page
        yield KeyHints()

    def on_mount(self) -> None:
        self.show_page()

    def show_page(self) -> None:
        self._page.update(PaintedRows(self.app, self.rows))

    def action_scroll_by(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False, immediate=True)


class RunScreen(PageScreen):
    """The log of one of a forecast's runs."""

    def __init__(self, title: str, kind: str, run: Run) -> None:
        super().__init__(title, wording.run_title(kind, run))
        self._lines = run.log

    def rows(self, width: int) -> Sequence[Row]:
        return log.all_rows(self._lines, width)


class ForecastScreen(PageScreen):
    BINDINGS = [
        Binding("t", "show_run('typical')", "a typical run"),
        Binding("b", "show_run('bad')", "a bad run"),
    ]

    def __init__(self, fight: Fight, rules_name: str) -> None:
        """Raises Refusal for a fight that plainly cannot be forecast."""
        subject = f"Forecast from round {fight.round}" if fight.round > 1 else "Forecast"
        super().__init__(fight.title, subject)
        self._job = ForecastJob(rules_name, fight)
        self._forecast: Forecast | None = None
        #: None once it is done.
        self._progress: float | None = 0
        self._problem = ""

    def on_mount(self) -> None:
        self._timer = self.set_interval(SECONDS_A_FRAME, self._look)
        self._look()

    def on_unmount(self) -> None:
        self._job.close()

    def rows(self, width: int) -> Sequence[Row]:
        if self._problem:
            return [(), *wrap(((self._problem, "warning"),), width)]
        if self._forecast is None:
            return wrap((("Playing both sides…", "accent"),), width)
        return list(wording.lines(self._forecast, width, self._progress))

    def _look(self) -> None:
        try:
            finished = self._job.wait(0)
        except Refusal as refusal:
            finished, self._problem = None, str(refusal)
        self._forecast = finished or self._job.estimate
        self._progress = None if finished else self._job.progress
        self.show_page()
        if finished or self._problem:
            self._timer.stop()
            self._job.close()
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "show_run" or self._progress is None

    def action_show_run(self, kind: str) -> None:
        forecast = self._forecast
        if forecast and (run := forecast.bad_run if kind == "bad" else forecast.typical_run):
            self.app.push_screen(RunScreen(forecast.title, kind, run))
