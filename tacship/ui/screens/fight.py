"""The screen on which a fight is played."""

from collections.abc import Callable
from functools import partial

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.errors import Refusal
from tacship.core.runner import Result
from tacship.core.views.models import Due, LogLine, Offer, View
from tacship.session.session import Session
from tacship.ui import command_area, controls
from tacship.ui.board import layout
from tacship.ui.board.frame import Box, Placed, framed
from tacship.ui.board.panes import bars, roster
from tacship.ui.board.rows import Row
from tacship.ui.board.scrolling import Size, Spot
from tacship.ui.command_line import CommandLine
from tacship.ui.guide import Guide, can_guide
from tacship.ui.keyboard import ARROWS, Key
from tacship.ui.screens.base import Host, Screen

_SCROLLS = ARROWS | {"pageup": (0, -8), "pagedown": (0, 8)}


def _done(view: View) -> set[str]:
    return {unit.who for unit in view.roster if unit.done}


class FightScreen(Screen):
    def __init__(self, host: Host, session: Session) -> None:
        self.host = host
        self.session = session
        session.show_to_players()
        self.line = CommandLine(session)
        self.selected: str | None = None
        self.view: View = session.view()
        self._shown_step = session.save.step
        self._verbs = {verb.key: verb for verb in session.rules.verbs.values() if verb.key}
        self._focus, self._zoomed = layout.ROSTER, False
        self._scrolls: dict[str, Size] = {}
        self._placed: list[Placed] = []
        self._guide: Guide | None = None
        if can_guide(session):
            self.notice = ("New to tacship? Press G for a guided first round.", "good")

    def close(self) -> None:
        self.session.close()

    def prefetch(self) -> None:
        _ = self.session.library.entries

    def press(self, key: Key) -> None:
        self._press(key)
        if self._guide:
            self._guide.follow()

    def run_control(self, action: str) -> None:
        """Do the action of one of `controls.CONTROLS`."""
        actions: dict[str, Callable[[], None]] = {
            "type_command": self.line.open,
            "open_palette": self.open_palette,
            "select_next": self.select_next,
            "select_previous": partial(self.select_next, -1),
            "focus_next": self.focus_next,
            "zoom": self.zoom,
            "reset": self.reset,
            "suggest": self.suggest,
            "amend": self.amend,
            "edit_sheet": self.edit_sheet,
            "show_players_view": self.show_players_view,
            "switch_guide": self.switch_guide,
            "switch_theme": self.host.switch_theme,
            "open_help": self.open_help,
            "go_home": self.host.go_home,
            "leave": self.host.leave,
        }
        actions[action]()

    def _tell_guide(self, action: str) -> None:
        if self._guide:
            self._guide.used.add(action)

    def _press(self, key: Key) -> None:
        if self.line.is_open and key.name not in ("ctrl+t", "f1"):
            self._type(key)
        elif key.text in self._verbs:
            self.start(self._verbs[key.text])
        elif control := controls.BY_KEY.get(key.text or key.name):
            self.run_control(control.action)
            self._tell_guide(control.action)
        elif key.text and key.text in "123456789":
            self._open_action(int(key.text))
        elif key.name == "ctrl+c":
            self.notice = (controls.NOTHING_TO_CANCEL, "accent")
        elif key.name == "shift+tab":
            self.focus_next(-1)
        elif key.name.startswith("page") and self._focus == layout.ROSTER:
            self._scroll(layout.LOG, *_SCROLLS[key.name])
        elif key.name in _SCROLLS and self._focus == layout.ROSTER:
            self.select_next(sum(_SCROLLS[key.name]))
        elif key.name in _SCROLLS:
            self._scroll(self._focus, *_SCROLLS[key.name])

    def _open_action(self, number: int) -> None:
        if number > len(self.view.sheet.actions):
            raise Refusal(f"No action is listed as {number}. e takes any action by its name")
        self.line.open(self.view.sheet.actions[number - 1].line)

    def _type(self, key: Key) -> None:
        line, pending = self.line, self.line.pending
        word = line.editor.text.strip().lower()
        if key.name == "enter" and not pending and word in controls.BY_WORD:
            line.press(Key("escape"))
            self.run_control(controls.BY_WORD[word].action)
        elif result := line.press(key):
            self._show_result(result)
        elif pending and not line.is_open:
            news = f"Cancelled, so none of it happened: {pending.line.strip()}"
            if pending.replies:
                news += ". To go on with your answers, press : and ↑"
            self.notice = (news, "warning")

    def paste(self, text: str) -> None:
        self.line.paste(text)

    def start(self, verb: Verb[AnyPlay]) -> None:
        """Run a verb at once if it is instant, or else open the command line with it."""
        text = self.view.mover + verb.name if verb.move else verb.name
        if not verb.instant:
            self.line.open(f"{text} ")
            return
        result = self.line.run(text)
        if result.refusal and result.owed:
            self._start_owed(result.owed)
        elif result.refusal and (verb.move or verb.name == "init"):
            self.line.show_refusal(f"{text} ", result)
        elif result.refusal:
            self.notice = (result.refusal, "danger bold")
        elif not result.question:
            self._show_result(result)

    def _show_result(self, result: Result) -> None:
        """Refresh the view after a command, and start whatever the rules call for next."""
        if result.verb is None:
            return
        self._tell_guide(result.verb.name)
        before = self.view
        self.select(self.selected)
        gone = all(unit.who != self.selected for unit in self.view.roster)
        finished = self.selected in _done(self.view) - _done(before)
        if self.selected and (gone or finished or self.view.active != before.active):
            self.select(None)
        if result.verb.run is None:
            self.notice = (result.lines[0].gm, "accent")
        if result.owed:
            self._start_owed(result.owed)
        elif self.line.preview.refusal and (other := self.session.instead_of(self.line.offered)):
            self._start_owed(other)

    def _start_owed(self, owed: Due | Offer) -> None:
        if isinstance(owed, Offer):
            self.line.offer(owed.label, owed.lines)
        elif (result := self.line.run(owed.line)).fight:
            self._show_result(result)

    def select(self, who: str | None) -> None:
        try:
            self.view = self.session.view(who)
        except Exception:
            # A step that cannot be shown would keep the fight from being opened again.
            self.session.save.go_to(self._shown_step)
            raise
        self.selected, self._scrolls, self._shown_step = who, {}, self.session.save.step

    def select_next(self, step: int = 1) -> None:
        ids = [unit.who for unit in self.view.roster]
        current = self.selected or self.view.active
        index = ids.index(current) + step if current in ids else min(step, 0)
        self.select(ids[index % len(ids)] if ids else None)

    def focus_next(self, step: int = 1) -> None:
        names = layout.pane_names(self.view)
        index = names.index(self._focus) if self._focus in names else 0
        self._focus = names[(index + step) % len(names)]

    def zoom(self) -> None:
        self._zoomed = not self._zoomed

    def reset(self) -> None:
        self._focus, self._zoomed = layout.ROSTER, False
        self.select(None)

    # What these methods import is left out of the launch, to keep it fast.

    def open_palette(self) -> None:
        from tacship.ui.screens.palette import palette

        self.host.show(palette(self.host, self.line, self.view.sheet, self.start, self.run_control))

    def open_help(self) -> None:
        from tacship.ui.screens.help import help_screen

        self.host.show(help_screen(self.host, self.session.rules, self.session.fight))

    def suggest(self) -> None:
        from tacship.copilot.suggestions import suggest

        self._start_owed(self.session.suggest(suggest))

    def amend(self) -> None:
        from tacship.ui.screens.amend import amend

        amend(self.host, self.session, self._show_result)

    def edit_sheet(self) -> None:
        from tacship.ui.screens.sheet_editor import sheet_editor

        who = self.selected or self.view.active
        if who is None or who not in self.session.fight.combatants:
            raise Refusal("First select someone, with j or k")
        self.host.show(sheet_editor(self.host, self.session, who, lambda: self.select(who)))

    def show_players_view(self) -> None:
        from tacship.ui.screens.watch import PlayersViewScreen

        self.host.show(PlayersViewScreen(self.host, self.session.broadcast()))

    def switch_guide(self) -> None:
        if not (self._guide or can_guide(self.session)):
            raise Refusal("The guide starts a fight of its own: press o, and then g")
        self._guide = None if self._guide else Guide(self.line)

    def _scroll(self, pane: str, dx: int, dy: int) -> None:
        x, y = self._scrolls.get(pane, (0, 0))
        self._scrolls[pane] = (x + dx, y + dy)

    def _box_at(self, x: int, y: int) -> Placed | None:
        return next((each for each in self._placed if each.area.holds(x, y)), None)

    def scroll(self, x: int, y: int, rows: int) -> None:
        placed = self._box_at(x, y)
        self._scroll(placed.box.name if placed else layout.LOG, 0, rows)

    def click(self, x: int, y: int) -> None:
        if (placed := self._box_at(x, y)) is None:
            return
        for spot in placed.box.painted.spots:
            if spot.holds(x - placed.area.x, y - placed.area.y):
                if spot.line is not None and self.line.pending is None:
                    self.line.open(spot.line)
                elif spot.who is not None:
                    self.select(spot.who)

    def _read_log(self, count: int) -> list[LogLine]:
        lines = self.session.log(count)
        if self.view.briefing and len(lines) < count:
            return [LogLine(self.view.briefing, "", "accent"), *lines]
        return lines

    def paint(self, width: int, height: int) -> list[Row]:
        lesson = self._guide.paint(width) if self._guide else []
        view, wide = self.view, layout.is_wide(width, height)
        height -= len(lesson)
        view = view._replace(sheet=self.line.preview.menu or view.sheet)
        state = layout.PaneState(view, self.selected, self._focus, self._zoomed, self._scrolls)
        state = state._replace(lit=self.line.preview.lit, read_log=self._read_log)
        rows, self._placed = [bars.header(view.title, view.status, width)], []
        if not wide and view.card:
            strip = roster.strip(view.roster, view.active, self.selected, width)
            box = Box(layout.ROSTER, "", "", width, strip)
            self._placed.append(Placed(box, Spot(0, 1, width, 1)))
            rows += strip.rows
        # A tall but narrow terminal gives its extra rows to the log.
        below = command_area.ROWS if wide else command_area.ROWS + max(height - 24, 0) // 3
        room = height - len(rows) - below - 1
        bands = layout.bands(state, width, room, wide=wide)
        frame, placed = framed(bands, len(rows), "" if wide else "Log")
        self._placed += placed
        for each in placed:
            self._scrolls[each.box.name] = each.box.painted.scrolled
        in_pane = self._focus != layout.ROSTER or self._zoomed
        under = command_area.paint(self.line, view, self.notice, (width, below), in_pane, not wide)
        # A long message covers the foot of the frame, until the next key.
        above = (rows + frame)[: max(height - len(under) - 1, 0)] + frame[-1:]
        return (above + under)[-height:] + lesson
