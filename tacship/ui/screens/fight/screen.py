"""The fight screen: it starts commands and follows them up."""

from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.command import Provider

from tacship.core.errors import Refusal
from tacship.core.runner import Result
from tacship.core.views.models import Due, Offer, Openings, View
from tacship.session.session import Session
from tacship.ui.errors import errors_shown
from tacship.ui.screens.base import FromTable, GoHome
from tacship.ui.screens.fight.after_fight import AfterFight
from tacship.ui.screens.fight.board import Board
from tacship.ui.screens.fight.command_bar import CommandBar
from tacship.ui.screens.fight.controls import CONTROLS, MOVES
from tacship.ui.screens.fight.display import FightDisplay
from tacship.ui.screens.fight.guide import Guide, can_guide

if TYPE_CHECKING:
    from tacship.ui.screens.watch import PlayersViewScreen


def _done(view: View) -> set[str]:
    return {unit.who for unit in view.roster if unit.done}


def _commands() -> type[Provider]:
    from tacship.ui.screens.fight.palette import FightCommands

    return FightCommands


class FightScreen(FightDisplay, inherit_bindings=False):
    BINDINGS = [*CONTROLS, *MOVES]
    COMMANDS = {_commands}

    def __init__(self, session: Session, *, guided: bool = False) -> None:
        super().__init__(session, guided=guided)
        session.show_to_players()
        self._after = AfterFight(session, self.line)
        #: While it is open, since a player's move can still change what it shows.
        self._players_view: PlayersViewScreen | None = None

    def on_mount(self) -> None:
        self._join_table()
        self._mention_closed_table()
        self._show()

    def on_unmount(self) -> None:
        if self._phones:
            self._phones.inbox.close()
        self.session.close()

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

    def on_board_clicked(self, message: Board.Clicked) -> None:
        with errors_shown(self.app):
            if message.spot.line is not None and self.line.pending is None:
                self.action_type_command(message.spot.line)
            elif message.spot.who is not None:
                self.select(message.spot.who)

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
        while result := result or (self._phones.advance() if self._phones else None):
            self._follow_up(result)
            result = self.line.play_on()
        self._show()

    def _follow_up(self, result: Result) -> None:
        """Refresh the view after a command, and start whatever the rules call for next."""
        if result.verb is None:
            return
        if self.table:
            self.table.follow(self.session.save.path)
        if self._players_view:
            self._players_view.show(self.session.broadcast())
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

                screen = self._phones.openings_screen if self._phones else OpeningsScreen
                self.app.push_screen(screen(owed), partial(self._play_openings, owed))
        elif (result := self.line.run(owed.line)).fight:
            self._follow_up(result)

    def _play_openings(self, openings: Openings, lines: list[str] | None) -> None:
        self._tell_guide("openings")
        if self._phones:
            self._phones.close_openings()
        with errors_shown(self.app):
            unsure = (each.line for each in openings.actions if each.lacks_target)
            self.line.offer("Free action", lines or (), accepted=True, if_possible=unsure)
            self._carry_on(self.line.play_on())

    def action_suggest(self) -> None:
        from tacship.copilot.suggestions import suggest

        self._board.cut_announcement()
        self._start_owed(self.session.suggest(suggest))
        self.line.outcome = ()
        self._tell_guide("suggest")
        self._show()

    # The players' devices

    def _join_table(self) -> None:
        if self.table is None:
            self._phones = None
        elif self._phones is None or self._phones.table is not self.table:
            from tacship.ui.screens.fight.phones import Phones

            self._phones = Phones(self.line, self.table)

    def on_from_table(self, message: FromTable) -> None:
        with errors_shown(self.app):
            self._join_table()
            result = None
            if self._phones:
                self._phones.receive(message.news)
                result = self._phones.advance()
            if result:
                # A notice lasts until the GM's next key, and a player's move takes none.
                self._notice = None
            self._carry_on(result)

    def on_screen_resume(self) -> None:
        if self._phones:
            self._phones.note_screen_closed()

    def action_proposal(self, action: str) -> None:
        if self._phones and self._phones.inbox.first:
            self._board.cut_announcement()
            self._carry_on(self._phones.act(action))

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

    def action_forecast(self) -> None:
        from tacship.ui.screens.forecast import ForecastScreen

        self.app.push_screen(ForecastScreen(self.session.fight, self.session.rules.name))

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
        self._players_view = PlayersViewScreen(self.session.broadcast())
        self.app.push_screen(self._players_view, self._leave_players_view)

    def _leave_players_view(self, _: None) -> None:
        self._players_view = None
        self._show()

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
