"""The fight screen: it starts commands, follows them up, and keeps its widgets up to date."""

from textual import events
from textual.app import ComposeResult
from textual.command import Provider
from textual.lazy import Lazy
from textual.notifications import SeverityLevel

from tacship.core.errors import Refusal
from tacship.core.runner import Result
from tacship.core.views.models import Due, LogLine, Offer, Openings, View
from tacship.session.session import Session
from tacship.ui.board import layout
from tacship.ui.board.rows import Piece, Row, width_of
from tacship.ui.board.scrolling import Size
from tacship.ui.errors import errors_shown
from tacship.ui.screens.base import AppScreen, GoHome
from tacship.ui.screens.fight import footer, preview
from tacship.ui.screens.fight.after_fight import AfterFight
from tacship.ui.screens.fight.board import Board
from tacship.ui.screens.fight.command_bar import CommandBar
from tacship.ui.screens.fight.command_line import CommandLine
from tacship.ui.screens.fight.controls import CONTROLS, MOVES
from tacship.ui.screens.fight.guide import Guide, can_guide
from tacship.ui.widgets.canvas import Canvas

_NOTICE_TONES = {"information": "accent", "warning": "warning", "error": "danger bold"}


def _done(view: View) -> set[str]:
    return {unit.who for unit in view.roster if unit.done}


def _commands() -> type[Provider]:
    from tacship.ui.screens.fight.palette import FightCommands

    return FightCommands


class FightScreen(AppScreen[None], inherit_bindings=False):
    BINDINGS = [*CONTROLS, *MOVES]
    COMMANDS = {_commands}
    has_lists = False

    def __init__(self, session: Session, *, guided: bool = False) -> None:
        super().__init__()
        self.session = self.played = session
        session.show_to_players()
        self.line = CommandLine(session)
        self.selected: str | None = None
        self.view: View = session.view()
        self._shown_step = session.save.step
        #: Each verb's key, by its name. The first frame does not wait for the commands to load.
        self._verb_keys: dict[str, str] = {}
        self._guide = Guide(self.line) if guided else None
        self._notice: Piece | None = None
        self._is_stale = False
        self._after = AfterFight(session, self.line)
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

    def on_mount(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self._show()

    def on_unmount(self) -> None:
        self.session.close()

    def prefetch(self) -> None:
        if self._is_stale or not self._verb_keys:
            self._load_verbs()
            self._show()
        _ = self.session.library.entries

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
        return layout.PaneState(view, self.selected, lit=lit, read_log=self._read_log)

    def _read_log(self, count: int) -> list[LogLine]:
        lines = self.session.log(count)
        if self.view.briefing and len(lines) < count:
            return [LogLine(self.view.briefing, "", "accent"), *lines]
        return lines

    def _rows_at_rest(self, above: int, with_log: bool) -> list[Row]:
        size = (self.app.size.width, above + 1)
        return preview.at_rest(self.line, self.view, self._notice, size, with_log)

    def _rows_below(self, size: Size, with_log: bool) -> list[Row]:
        if not self.line.is_open:
            return self._rows_at_rest(size[1], with_log)[:-1]
        return preview.while_open(self.line, self._notice, size, with_log)

    def _paint_footer(self, width: int, _: int) -> list[Row]:
        badge = footer.table_badge(self.table, is_line_open=self.line.is_open)
        width -= width_of(badge)
        if self.line.is_open:
            return [footer.while_open(self.line, width) + badge]
        in_pane = self._board.pane != layout.ROSTER or self._board.zoomed
        return [footer.at_rest(self._verb_keys, self.view, in_pane, width) + badge]

    def on_from_table(self) -> None:
        self._footer.repaint()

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

    # Commands

    def on_key(self, event: events.Key) -> None:
        """The keys of verbs and actions depend on the rules and the turn, so are not bindings."""
        actions = {action.key: action.line for action in self.view.sheet.actions}
        self._load_verbs()
        verbs = {key: name for name, key in self._verb_keys.items()}
        if event.character in verbs:
            self.action_start(verbs[event.character])
        elif event.character in actions:
            self.action_type_command(actions[event.character])
        elif event.character and event.character.isdecimal():
            raise Refusal(
                f"No action is listed as {event.character}. e takes any action by its name"
            )
        else:
            return
        event.stop()

    def paste(self, text: str) -> None:
        from tacship.ui.screens.fight.pasted_imports import import_pasted

        if not import_pasted(self.app, self.line, text, self._play_imported):
            self._bar.paste(text)

    def _play_imported(self, lines: list[str]) -> None:
        self.line.offer("Import", lines, accepted=True)
        self._carry_on(self.line.play_on())

    def action_type_command(self, text: str = "") -> None:
        self._board.cut_announcement()
        self.line.open(text)
        self._show()

    def action_start(self, name: str) -> None:
        """Run a verb at once if it is instant, or else open the command line with it."""
        verb = self.session.rules.verbs[name]
        text = self.view.mover + name if verb.move else name
        if not verb.instant:
            self.action_type_command(f"{text} ")
            return
        self._board.cut_announcement()
        result = self.line.run(text)
        if result.refusal and result.owed:
            self._start_owed(result.owed)
        elif result.refusal and (verb.move or name == "init"):
            self.line.show_refusal(f"{text} ", result)
        elif result.refusal:
            self._notice = (result.refusal, "danger bold")
        self._carry_on(result if result.fight else None)

    def on_command_bar_changed(self, message: CommandBar.Changed) -> None:
        with errors_shown(self.app):
            self._carry_on(message.result)

    def _carry_on(self, result: Result | None) -> None:
        """Follow up a command if there was one, play on through an accepted offer, and show it."""
        while result:
            self._follow_up(result)
            result = self.line.play_on()
        self._show()

    def _follow_up(self, result: Result) -> None:
        """Refresh the view after a command, and start whatever the rules call for next."""
        if result.verb is None:
            return
        if self.table:
            self.table.follow(self.session.save.path)
        self._tell_guide(result.verb.name)
        before = self.view
        self._select(self.selected)
        gone = all(unit.who != self.selected for unit in self.view.roster)
        finished = self.selected in _done(self.view) - _done(before)
        if self.selected and (gone or finished or self.view.active != before.active):
            self._select(None)
        self._board.draw_the_eye(result, before, self.view)
        if result.verb.run is None or result.verb.only_reports:
            self._notice = (result.lines[0].gm, "accent")
        if result.verb.name == "carry":
            self._notice = (f"{result.lines[0].gm}. {self._after.hint()}", "accent")
            if self._after.was_waiting:
                self.action_between_fights()
        is_refused = bool(self.line.preview.refusal)
        if owed := result.owed or self.session.instead_of(self.line.offered, is_refused=is_refused):
            self._start_owed(owed)

    def _start_owed(self, owed: Due | Offer | Openings) -> None:
        if isinstance(owed, Offer):
            self.line.offer(owed.label, owed.lines)
        elif isinstance(owed, Openings):
            # A pasted script has its own lines for them.
            if not self.line.has_pasted_lines:
                from tacship.ui.screens.fight.openings import OpeningsScreen

                self.app.push_screen(OpeningsScreen(owed), self._play_openings)
        elif (result := self.line.run(owed.line)).fight:
            self._follow_up(result)

    def _play_openings(self, lines: list[str] | None) -> None:
        self._tell_guide("openings")
        with errors_shown(self.app):
            self.line.offer("Free action", lines or (), accepted=True)
            self._carry_on(self.line.play_on())

    def action_suggest(self) -> None:
        from tacship.copilot.suggestions import suggest

        self._board.cut_announcement()
        self._start_owed(self.session.suggest(suggest))
        self.line.outcome = ()
        self._tell_guide("suggest")
        self._show()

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

    def on_board_clicked(self, message: Board.Clicked) -> None:
        with errors_shown(self.app):
            if message.spot.line is not None and self.line.pending is None:
                self.action_type_command(message.spot.line)
            elif message.spot.who is not None:
                self.select(message.spot.who)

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

    # Other screens. What they import is left out of the launch, to keep it fast.

    def action_open_palette(self) -> None:
        # What is picked there takes the place of the line, and would lose its answers.
        if self.line.pending or self.line.queue:
            raise Refusal("First finish this, or cancel it with ctrl+c")
        self.line.cancel()
        self._show()
        self.app.action_command_palette()

    def action_open_help(self) -> None:
        from tacship.ui.screens.fight.help import help_screen

        self.app.push_screen(help_screen(self.session.rules, self.session.fight))

    def action_list_goals(self) -> None:
        from tacship.ui.screens.fight.goal_list import show_goals

        if not self.line.is_open:
            show_goals(self.app, self.view, self.action_type_command)

    def on_board_goals_clicked(self) -> None:
        self.action_list_goals()

    def action_amend(self) -> None:
        from tacship.ui.screens.fight.amend import amend

        amend(self.app, self.session, self._carry_on)

    def action_edit_sheet(self) -> None:
        from tacship.ui.screens.sheet_editor import sheet_editor

        who = self.selected or self.view.active
        if who is None or who not in self.session.fight.combatants:
            raise Refusal("First select someone, with j or k")
        self.app.push_screen(sheet_editor(self.session, who, lambda: self.select(who)))

    def action_show_players_view(self) -> None:
        from tacship.ui.screens.watch import PlayersViewScreen

        self._tell_guide("show_players_view")
        self.app.push_screen(PlayersViewScreen(self.session.broadcast()), lambda _: self._show())

    def action_between_fights(self) -> None:
        if message := self._after.go():
            self.post_message(message)
        self._show()
        # A foe may be kept there, which adds to this fight's log.
        self._is_stale = True

    def action_go_home(self) -> None:
        self.post_message(GoHome())

    # The guide

    def action_switch_guide(self) -> None:
        if self._guide:
            self._guide.remove()
            self._guide = None
        elif can_guide(self.session):
            self._guide = Guide(self.line)
            self.mount(self._guide)
        else:
            raise Refusal("The guide starts a fight of its own: press o, and then g")

    def _tell_guide(self, action: str) -> None:
        if self._guide:
            self._guide.used.add(action)
