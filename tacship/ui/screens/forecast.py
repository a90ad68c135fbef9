"""An encounter's forecast: a progress bar while other processes play it out, then the result."""

from tacship.copilot.forecast import wording
from tacship.copilot.forecast.pool import ForecastJob
from tacship.copilot.forecast.tally import Forecast
from tacship.core.errors import Refusal
from tacship.core.state.fight import Fight
from tacship.ui.board.panes.bars import footer, header
from tacship.ui.board.rows import MARGIN, Row, fit, wrap
from tacship.ui.board.scrolling import scrolled
from tacship.ui.keyboard import Key
from tacship.ui.screens.base import Host, Screen

_SECONDS_A_FRAME = 0.1
_SCROLLING = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -10, "pagedown": 10}


class ForecastScreen(Screen):
    def __init__(self, host: Host, fight: Fight, rules_name: str) -> None:
        """Raises Refusal for a fight that plainly cannot be forecast."""
        self._host, self._title = host, fight.title
        self._job = ForecastJob(rules_name, fight)
        self._forecast: Forecast | None = None
        self._problem = ""
        self._top = 0
        self.interval = _SECONDS_A_FRAME

    def tick(self) -> bool:
        if self.interval is None:
            return False
        try:
            self._forecast = self._job.wait(0)
        except Refusal as refusal:
            self._problem = str(refusal)
        if self._forecast or self._problem:
            self.close()
        return True

    def close(self) -> None:
        self.interval = None
        self._job.close()

    def press(self, key: Key) -> None:
        if key.name in ("escape", "q", "ctrl+c"):
            self._host.back()
        else:
            self._top += _SCROLLING.get(key.name, 0)

    def scroll(self, x: int, y: int, rows: int) -> None:
        self._top += rows

    def paint(self, width: int, height: int) -> list[Row]:
        room = height - 2
        page = scrolled(self._body(width - 2), (), room, 0, self._top)
        self._top = page.scrolled[1]
        rows = [*page.rows, *[()] * room][:room]
        hints = ((page.more, "scroll"),) if page.more else ()
        leaving = (("esc", "cancel" if self.interval else "back"),)
        return [
            header(self._title, (("Forecast", "accent"),), width),
            *(fit((MARGIN, *row), width) for row in rows),
            footer(hints, leaving, width),
        ]

    def _body(self, width: int) -> list[Row]:
        if self._forecast:
            return list(wording.lines(self._forecast, width))
        if self._problem:
            return [(), *wrap(((self._problem, "warning"),), width)]
        heading = wrap((("Playing both sides with simple tactics…", ""),), width)
        progress = wording.progress(self._job.done, self._job.runs, width)
        return [(), *heading, (), ((progress, "accent"),)]
