"""Drawing the eye, for a moment, to what a command has changed for the worse."""

from textual.timer import Timer

from tacship.core.views.harm import Worsened, worsened
from tacship.core.views.models import View
from tacship.ui.widgets.canvas import Canvas

SECONDS = 1.2


class Flash:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._timer: Timer | None = None
        #: What the canvas's painter should highlight.
        self.showing: Worsened = {}

    def start(self, before: View, after: View) -> None:
        """The caller repaints the canvas now, and a timer does so again when the moment is over."""
        if not (worse := worsened(before, after)):
            return
        # Several commands that are played at once flash together.
        earlier = self.showing
        self.stop()
        self.showing = {**earlier, **{who: worse[who] | earlier.get(who, set()) for who in worse}}
        self._timer = self._canvas.set_timer(SECONDS, self._end)

    def stop(self) -> None:
        self.showing = {}
        if self._timer:
            self._timer.stop()

    def _end(self) -> None:
        self.showing = {}
        self._canvas.repaint()
