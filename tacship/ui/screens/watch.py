"""The players' screen. It is given only what the players may know, and writes nothing."""

from pathlib import Path

from tacship.core.views.models import Span
from tacship.files.saves.finding import fight_in_progress
from tacship.files.saves.players_reader import PlayersReader
from tacship.files.saves.players_row import Broadcast
from tacship.ui.board import layout
from tacship.ui.board.frame import Band, Box, framed
from tacship.ui.board.panes import bars, cards
from tacship.ui.board.rows import Row, fit, width_of
from tacship.ui.keyboard import Key
from tacship.ui.screens.base import Host, Screen

_ROSTER_WIDTH = 30
#: The save is read at every tick, but a newer fight is looked for less often.
_TICKS_PER_SEARCH = 10


class WatchScreen(Screen):
    interval = 0.05

    def __init__(self, host: Host, path: Path | None = None) -> None:
        """With no path it follows whichever fight the GM has opened last."""
        self.host, self._pinned, self._ticks = host, path, 0
        self._follower = PlayersReader(path) if path else None
        self.tick()

    def tick(self) -> bool:
        if self._pinned is None and self._ticks % _TICKS_PER_SEARCH == 0:
            path = fight_in_progress()
            if path and (self._follower is None or self._follower.path != path):
                self._follower = PlayersReader(path)
        self._ticks += 1
        return self._follower is not None and self._follower.look()

    def press(self, key: Key) -> None:
        if key.text == "q" or key.name == "ctrl+c":
            self.host.leave()
        elif key.name == "ctrl+t":
            self.host.switch_theme()

    def paint(self, width: int, height: int) -> list[Row]:
        if self._follower is None or self._follower.latest is None:
            waiting = _centred((("Waiting for a fight. q quits.", "accent"),), width)
            return [fit(waiting if y == height // 2 else (), width) for y in range(height)]
        return paint(self._follower.latest, width, height)


class PlayersViewScreen(Screen):
    """The players' view on the GM's own screen, until the next key."""

    def __init__(self, host: Host, broadcast: Broadcast) -> None:
        self.host, self.broadcast = host, broadcast

    def press(self, key: Key) -> None:
        self.host.back()

    def paint(self, width: int, height: int) -> list[Row]:
        note = bars.footer((("This is what the players see.", "Any key goes back."),), (), width)
        return [*paint(self.broadcast, width, height - 1), note]


def _centred(row: Row, width: int) -> Row:
    return ((" " * max((width - width_of(row)) // 2, 0), ""), *row)


def _banner(title: str, status: tuple[Span, ...], width: int, *, tall: bool) -> list[Row]:
    """Paint the status in capitals, spaced out if that fits, under the title if `tall`."""
    capitals: Row = tuple((span.text.upper(), f"{span.tone} bold") for span in status)
    spaced = tuple((" ".join(text) + " ", style) for text, style in capitals if text)
    line = _centred(spaced if width_of(spaced) <= width else capitals, width)
    rows = [_centred(((title, "dim"),), width), (), line, ()] if tall else [line]
    return [fit(row, width, "bar") for row in rows]


def paint(broadcast: Broadcast, width: int, height: int) -> list[Row]:
    view, log = broadcast
    banner = _banner(view.title, view.status, width, tall=height >= 32)
    room = height - len(banner)
    state = layout.PaneState(view, read_log=lambda count: log[-count:])
    stage = layout.bands(state, width, room, wide=False)[0]
    lower = room - 3 - stage.height

    def box(name: str, across: int) -> Box:
        if name == layout.CARD and view.card:
            painted = cards.large_card(view.card, (across, lower))
            return Box(name, view.card.title, f"{view.card.tone} bold", across, painted)
        usual = layout.box(state, name, (across, lower))
        if name == layout.LOG:
            return usual._replace(painted=usual.painted._replace(more=""))
        return usual

    widths = {layout.ROSTER: min(_ROSTER_WIDTH, width // 4 + 4) if view.card else width * 2 // 5}
    if view.card:
        widths[layout.CARD] = (width - widths[layout.ROSTER] - 4) // 2 + 2
    widths[layout.LOG] = width - 2 - len(widths) - sum(widths.values())
    boxes = [box(name, across) for name, across in widths.items()]
    return banner + framed([stage, Band(lower, boxes)], len(banner))[0]
