"""The players' screen. It is given only what the players may know, and writes nothing."""

import asyncio
from collections.abc import Collection, Sequence
from pathlib import Path

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from tacship.core.views.harm import Worsened
from tacship.core.views.models import LogLine, Span
from tacship.files.saves.finding import fight_in_progress
from tacship.files.saves.players_reader import PlayersReader
from tacship.files.saves.players_row import Broadcast
from tacship.session.players.players_fight import PlayersFight
from tacship.ui.board import layout
from tacship.ui.board.frame import Band, Box, framed
from tacship.ui.board.panes import announcement, cards, large_goals, players_actions, roster
from tacship.ui.board.rows import Row, fit, width_of
from tacship.ui.errors import describe
from tacship.ui.screens.base import AppScreen
from tacship.ui.themes import as_content
from tacship.ui.widgets.canvas import Canvas, require_room
from tacship.ui.widgets.flash import Flash

_ROSTER_WIDTH, _WIDEST_ROSTER = 30, 38
#: With fewer rows left than this, the maps are left out.
_LEAST_FOR_STAGE = 11
#: The rows, with their borders, that the actions leave for the roster and the log.
_LEAST_BELOW = 6
#: Text that was read aloud is fresh for this many lines of the log.
_FRESH_LINES = 12
_SECONDS_A_TICK = 0.05
#: The save is read at every tick, but a newer fight is looked for less often.
_TICKS_PER_SEARCH = 10


class WatchScreen(AppScreen[None], inherit_bindings=False):
    BINDINGS = [Binding("q", "app.quit")]

    def __init__(self, path: Path | None = None) -> None:
        """With no path it follows whichever fight the GM has opened last."""
        super().__init__()
        self._pinned, self._ticks = path, 0
        self._follower = PlayersReader(path) if path else None
        self._canvas = Canvas(self._paint)
        self._flash = Flash(self._canvas)

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self._keep_looking()

    def on_unmount(self) -> None:
        self._timer.cancel()

    def _keep_looking(self) -> None:
        # A tick of Textual's own timers costs more than all that this screen does in one.
        self._timer = asyncio.get_running_loop().call_later(_SECONDS_A_TICK, self._keep_looking)
        try:
            self.look()
        except Exception as fault:
            self.app.exit(return_code=1, message=Text(describe(fault, "a tick")))

    def look(self) -> None:
        if self._pinned is None and self._ticks % _TICKS_PER_SEARCH == 0:
            path = fight_in_progress()
            if path and (self._follower is None or self._follower.path != path):
                self._follower = PlayersReader(path)
        self._ticks += 1
        before = self._follower.latest if self._follower else None
        if self._follower and self._follower.look():
            if before and self._follower.latest:
                self._flash.start(before.view, self._follower.latest.view)
            self._canvas.repaint()

    def _paint(self, width: int, height: int) -> list[Row]:
        if self._follower is None or self._follower.latest is None:
            waiting = _centred((("Waiting for a fight. q quits.", "accent"),), width)
            return [waiting if y == height // 2 else () for y in range(height)]
        require_room(width, height)
        return paint(self._follower.latest, width, height, self._flash.showing, self._flash.moved)


class PlayersViewScreen(AppScreen[None]):
    """The players' view on the GM's own screen, until the next key."""

    def __init__(self, broadcast: Broadcast) -> None:
        super().__init__()
        self._broadcast = broadcast
        self._canvas = Canvas(self._paint)

    def show(self, broadcast: Broadcast) -> None:
        self._broadcast = broadcast
        self._canvas.repaint()

    def compose(self) -> ComposeResult:
        yield self._canvas
        note = (" This is what the players see.", "key"), (" Any key goes back.", "dim")
        yield Static(as_content(note), classes="banner")

    def _paint(self, width: int, height: int) -> list[Row]:
        require_room(*self.app.size)
        return paint(self._broadcast, width, height)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.dismiss()


def _centred(row: Row, width: int) -> Row:
    return ((" " * max((width - width_of(row)) // 2, 0), ""), *row)


def _banner(title: str, status: tuple[Span, ...], width: int, *, tall: bool) -> list[Row]:
    """Paint the status in capitals, spaced out if that fits, under the title if `tall`."""
    capitals: Row = tuple((span.text.upper(), f"{span.tone} bold") for span in status)
    spaced = tuple((" ".join(text) + " ", style) for text, style in capitals if text)
    line = _centred(spaced if width_of(spaced) <= width else capitals, width)
    rows = [_centred(((title, "dim"),), width), (), line, ()] if tall else [line]
    return [fit(row, width, "bar") for row in rows]


def paint(
    broadcast: Broadcast,
    width: int,
    height: int,
    flash: Worsened | None = None,
    moved: Collection[str] = (),
) -> list[Row]:
    """`flash` and `moved` are what to highlight, as a Flash has them."""
    view, log = broadcast.view, broadcast.log
    banner = _banner(view.title, view.status, width, tall=height >= 32)
    room = height - len(banner)
    bands = large_goals.bands(view, moved, width, room // 3)
    room -= sum(band.height + 1 for band in bands)
    if said := _said(log, width, room):
        bands.append(said)
        room -= said.height + 1
    state = layout.PaneState(view, flash=flash or {}, read_log=lambda count: log[-count:])
    if room >= _LEAST_FOR_STAGE:
        bands.append(layout.bands(state, width, room, wide=False)[0])
        room -= bands[-1].height + 1
    if actions := _actions(broadcast, width, room):
        bands.append(actions)
        room -= actions.height + 1
    if room > 2:
        bands.append(_lower_band(state, width, room - 2))
    return banner + framed(bands, len(banner))[0]


def _actions(broadcast: Broadcast, width: int, room: int) -> Band | None:
    """Paint the active player's actions. Their rows come from below, so the maps stay put."""
    known = PlayersFight(broadcast)
    who, most = known.player_on_turn, min(max(room // 3 - 1, 2), room - _LEAST_BELOW)
    if who is None or most < 1 or not known.actions(who):
        return None
    return players_actions.band(known.fight[who].name, known.actions(who), width, most)


def _said(log: Sequence[LogLine], width: int, room: int) -> Band | None:
    """Paint what was last read aloud: whole while it is fresh, and later only its first rows."""
    fresh = [line.gm for line in log[-_FRESH_LINES:] if line.tone == "aloud"]
    texts = fresh or [line.gm for line in log if line.tone == "aloud"][-1:]
    most = room - 2 if fresh else room // 8
    if not texts or most < 1:
        return None
    told = announcement.read_aloud(*texts)
    if len(announcement.rows_of(told, width)) > max(room - _LEAST_FOR_STAGE - 1, 0):
        told = announcement.read_aloud(texts[-1])
    rows = min(len(announcement.rows_of(told, width)), most)
    return announcement.band(told._replace(title="Just now" if fresh else "Earlier"), (width, rows))


def _lower_band(state: layout.PaneState, width: int, lower: int) -> Band:
    """Paint the roster, the ship's card if there is one, and the log."""
    view = state.view

    def box(name: str, across: int) -> Box:
        if name == layout.CARD and view.card:
            painted = cards.large_card(
                view.card, (across, lower), state.flash.get(view.card.who or "", ())
            )
            return Box(name, view.card.title, f"{view.card.tone} bold", across, painted)
        usual = layout.box(state, name, (across, lower))
        if name == layout.LOG:
            return usual._replace(painted=usual.painted._replace(more=""))
        return usual

    widths = {layout.ROSTER: min(_ROSTER_WIDTH, width // 4 + 4) if view.card else width * 2 // 5}
    if view.card:
        widths[layout.CARD] = (width - widths[layout.ROSTER] - 4) // 2 + 2
        # The roster takes a little of the log's room if that keeps its names whole.
        wanted = min(roster.whole_width(view.roster), width // 3, _WIDEST_ROSTER)
        widths[layout.ROSTER] = max(widths[layout.ROSTER], wanted)
    widths[layout.LOG] = width - 2 - len(widths) - sum(widths.values())
    return Band(lower, [box(name, across) for name, across in widths.items()])
