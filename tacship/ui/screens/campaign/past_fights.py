"""The party's fights as items of a list, and the screen that shows one's log."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from textual.app import App, ComposeResult
from textual.binding import Binding

from tacship.core.errors import Refusal
from tacship.core.models import printable
from tacship.core.views.models import LogLine
from tacship.files.encounters.party_record import PastFight
from tacship.files.saves.finding import is_save
from tacship.files.saves.save import Save, continuation
from tacship.session.session import Session
from tacship.ui.board.panes import log
from tacship.ui.board.rows import Row
from tacship.ui.screens.base import AppScreen
from tacship.ui.widgets.item_list import Item, PagePane
from tacship.ui.widgets.key_hints import KeyHints


def items(app: App[object], fights: Sequence[PastFight], party: Path) -> list[Item]:
    """List the fights, the latest first."""
    listed = []
    for fight in reversed(fights):
        xp = "" if fight.xp is None else f"{fight.xp:,} XP"
        facts = " · ".join(filter(None, (xp, fight.date)))
        outcome = fight.outcome[:1].upper() + fight.outcome[1:]
        page = ((facts, ""), (outcome, "strong"), ("Enter opens its log.", "dim"))
        show = partial(_show_log, app, fight, party)
        listed.append(Item(fight.title, xp, page, show, "Past fights"))
    return listed


def _show_log(app: App[object], fight: PastFight, party: Path) -> None:
    path = fight.save_path(party)
    if path is None:
        raise Refusal("That fight was not saved, so it has no log")
    if not is_save(path):
        raise Refusal(printable(f"Its save is no longer at {path}"))
    with closing(Session(Save.open(continuation(path), glance=True))) as session:
        app.push_screen(LogScreen(fight.title, session.log()))


class LogScreen(AppScreen[None]):
    BINDINGS = [
        Binding("down,j", "scroll(1)", "scroll", key_display="↑↓"),
        Binding("up,k", "scroll(-1)", show=False),
        Binding("pagedown,space", "page(1)", "page", key_display="pgup pgdn"),
        Binding("pageup", "page(-1)", show=False),
    ]

    def __init__(self, title: str, lines: Sequence[LogLine]) -> None:
        super().__init__()
        self._heading, self._lines, self._pane = title, lines, PagePane()

    def compose(self) -> ComposeResult:
        yield self._pane
        yield KeyHints()

    def on_mount(self) -> None:
        self._pane.show(self._heading, self._paint)

    def _paint(self, width: int, _: int) -> Sequence[Row]:
        return log.all_rows(self._lines, width)

    def action_scroll(self, rows: int) -> None:
        self._pane.scroll_relative(y=rows, animate=False, immediate=True)

    def action_page(self, step: int) -> None:
        self.action_scroll(step * max(self._pane.size.height - 1, 1))
