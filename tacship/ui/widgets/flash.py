"""Drawing the eye, for a moment, to what a command has changed for the worse, or moved on."""

from textual.timer import Timer

from tacship.core.views.harm import Worsened, worsened
from tacship.core.views.models import View
from tacship.ui.widgets.canvas import Canvas

SECONDS = 1.2


def moved_on(before: View, after: View) -> frozenset[str]:
    """Return the names of the clocks that have moved or started, and of the goals just met."""
    met = (goal for goal in after.goals if goal.met and goal not in before.goals)
    moved = (clock for clock in after.clocks if clock not in before.clocks)
    return frozenset([*(goal.name for goal in met), *(clock.name for clock in moved)])


class Flash:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._timer: Timer | None = None
        #: What the canvas's painter should highlight.
        self.showing: Worsened = {}
        #: And the names of the clocks and goals that it should.
        self.moved: frozenset[str] = frozenset()

    def start(self, before: View, after: View) -> None:
        """The caller repaints the canvas now, and a timer does so again when the moment is over."""
        worse, moved = worsened(before, after), moved_on(before, after)
        if not (worse or moved):
            return
        # Several commands that are played at once flash together.
        earlier, moved = self.showing, moved | self.moved
        self.stop()
        self.moved = moved
        self.showing = {**earlier, **{who: worse[who] | earlier.get(who, set()) for who in worse}}
        self._timer = self._canvas.set_timer(SECONDS, self._end)

    def stop(self) -> None:
        self.showing, self.moved = {}, frozenset()
        if self._timer:
            self._timer.stop()

    def _end(self) -> None:
        self.stop()
        self._canvas.repaint()
