"""What a fight's screen shows, and looking around it. Nothing here runs a command."""

from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.lazy import Lazy
from textual.notifications import SeverityLevel

from tacship.core.views.models import View
from tacship.files import settings
from tacship.files.text import FileProblem
from tacship.session.session import Session
from tacship.ui.board import layout
from tacship.ui.board.rows import Piece, Row, width_of
from tacship.ui.board.scrolling import Size
from tacship.ui.screens.base import AppScreen
from tacship.ui.screens.fight import footer, preview
from tacship.ui.screens.fight.board import Board
from tacship.ui.screens.fight.command_bar import CommandBar
from tacship.ui.screens.fight.command_line import CommandLine
from tacship.ui.screens.fight.guide import Guide, can_guide
from tacship.ui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from tacship.ui.screens.fight.phones import Phones

_NOTICE_TONES = {"information": "accent", "warning": "warning", "error": "danger bold"}
_TABLE_WAS_OPEN = "The table closed when you quit. P opens it again, and the phones reconnect"


class FightDisplay(AppScreen[None]):
    has_lists = False
    # Its widgets cover it, so Textual need not style each of its own rows.
    BLANK = True

    def __init__(self, session: Session, *, guided: bool = False) -> None:
        super().__init__()
        self.session = self.played = session
        self.line = CommandLine(session)
        self.selected: str | None = None
        self.view: View = session.view()
        self._shown_step = session.save.step
        #: Each verb's key, by its name. The first frame does not wait for the commands to load.
        self._verb_keys: dict[str, str] = {}
        self._guide = Guide(self.line) if guided else None
        self._notice: Piece | None = None
        self._is_stale = False
        self._phones: Phones | None = None
        if can_guide(session) and not guided:
            self._notice = ("New to tacship? Press G for a guided first round.", "good")

    def compose(self) -> ComposeResult:
        self._board = Board(self._pane_state, self._rows_below)
        self._bar = CommandBar(self.line)
        self._footer = Canvas(self._paint_footer, id="footer")
        # The first frame does not wait for the command line.
        yield from (self._board, Lazy(self._bar), self._footer)
        if self._guide:
            yield self._guide

    def on_resize(self) -> None:
        self._show()

    def prefetch(self) -> None:
        if self._is_stale or not self._verb_keys:
            self._load_verbs()
            self._show()
        _ = self.session.library.entries
        try:
            self.session.rehearse()
        except FileProblem as problem:
            self.notify(f"Mend this, then reload: {problem.problems[0]}", severity="error")

    def _mention_closed_table(self) -> None:
        """No port opens unasked, so phones that were at the table last time wait for the GM."""
        if self.table is None and settings.read(settings.TABLE_IS_OPEN):
            settings.write(settings.TABLE_IS_OPEN, "")
            self._notice = (_TABLE_WAS_OPEN, "accent")

    def _load_verbs(self) -> None:
        if not self._verb_keys:
            verbs = self.session.rules.verbs.values()
            self._verb_keys = {verb.name: verb.key for verb in verbs if verb.key}

    # Showing

    def _show(self) -> None:
        """Bring every widget up to date."""
        self._is_stale = False
        if self._guide:
            self._guide.follow()
        if self._phones:
            self._phones.update()
        board = self._board
        board.is_line_open = self.line.is_open
        resting = (
            () if self.line.is_open else self._rows_at_rest(board.rows_below, not board.is_wide)[-1]
        )
        if self._bar.is_mounted:
            self._bar.show(resting)
        board.repaint()
        self._footer.repaint()

    def _pane_state(self) -> layout.PaneState:
        view = self.view._replace(sheet=self.line.preview.menu or self.view.sheet)
        lit = self.line.preview.lit
        read_log = partial(preview.log_with_briefing, self.session, self.view)
        return layout.PaneState(view, self.selected, lit=lit, read_log=read_log)

    def _rows_at_rest(self, above: int, with_log: bool) -> list[Row]:
        size = (self.app.size.width, above + 1)
        return preview.at_rest(self.line, self.view, self._notice, size, with_log, self._moves())

    def _rows_below(self, size: Size, with_log: bool) -> list[Row]:
        if not self.line.is_open:
            return self._rows_at_rest(size[1], with_log)[:-1]
        return preview.while_open(self.line, self._notice, size, with_log, self._moves())

    def _moves(self) -> list[Row]:
        return self._phones.rows(self.app.size.width) if self._phones else []

    def _paint_footer(self, width: int, _: int) -> list[Row]:
        badge = footer.table_badge(self.table, self.view, is_line_open=self.line.is_open)
        width -= width_of(badge)
        if self.line.is_open:
            return [footer.while_open(self.line, width) + badge]
        in_pane = self._board.pane != layout.ROSTER or self._board.zoomed
        first = self._phones.hints if self._phones else ()
        return [footer.at_rest(self._verb_keys, self.view, first, in_pane, width) + badge]

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """Show a notice under the frame, where a toast would hide part of the fight."""
        self._notice = (message, _NOTICE_TONES[severity])
        self._show()

    def clear_notice(self) -> None:
        super().clear_notice()
        if self._notice:
            # The key will most likely repaint. If it does not, the pause after it does.
            self._notice, self._is_stale = None, True

    # Looking around

    def _select(self, who: str | None) -> None:
        try:
            self.view = self.session.view(who)
        except Exception:
            # A step that cannot be shown would keep the fight from being opened again.
            self.session.save.go_to(self._shown_step)
            raise
        self.selected, self._shown_step = who, self.session.save.step
        self._board.scrolls = {}

    def select(self, who: str | None) -> None:
        self._select(who)
        self._show()

    def action_select_next(self, step: int) -> None:
        ids = [unit.who for unit in self.view.roster]
        current = self.selected or self.view.active
        index = ids.index(current) + step if current in ids else min(step, 0)
        self.select(ids[index % len(ids)] if ids else None)

    def action_next_pane(self, step: int) -> None:
        self._board.next_pane(step)
        self._show()

    def action_zoom(self) -> None:
        self._board.zoomed = not self._board.zoomed
        self._show()

    def action_arrow(self, dx: int, dy: int) -> None:
        if self._board.pane == layout.ROSTER:
            self.action_select_next(dx + dy)
        else:
            self._board.scroll_pane(self._board.pane, dx, dy)

    def action_page(self, step: int) -> None:
        self._board.turn_page(step)

    def action_back(self) -> None:
        self._board.pane, self._board.zoomed = layout.ROSTER, False
        self._board.close_announcement()
        self._tell_guide("back")
        self.select(None)

    def _tell_guide(self, action: str) -> None:
        if self._guide:
            self._guide.used.add(action)
