"""The screen on which a fight is played."""

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.errors import Refusal
from tacship.core.ruleset import Result
from tacship.core.views.models import Due, LogLine, Offer, View
from tacship.session.session import Session
from tacship.ui import keys
from tacship.ui.command_line import CommandLine
from tacship.ui.editor import ARROWS, Key
from tacship.ui.frame import Box, Placed, framed
from tacship.ui.guide import Guide, can_guide
from tacship.ui.maps import Size
from tacship.ui.panes import bars, command_area, roster
from tacship.ui.rows import Row, Spot
from tacship.ui.screens import layout
from tacship.ui.screens.base import Host, Screen

_SCROLLS = ARROWS | {"pageup": (0, -8), "pagedown": (0, 8)}


def _done(view: View) -> set[str]:
    return {standing.who for standing in view.roster if standing.done}


class FightScreen(Screen):
    def __init__(self, host: Host, session: Session) -> None:
        self.host = host
        self.session = session
        session.show_to_players()
        self.line = CommandLine(session)
        self.selected: str | None = None
        self.view: View = session.view()
        self._shown = session.save.step
        self._verbs = {verb.key: verb for verb in session.rules.verbs.values() if verb.key}
        self._focus, self._zoomed = layout.ROSTER, False
        self._scrolls: dict[str, Size] = {}
        self._placed: list[Placed] = []
        self._guide: Guide | None = None
        if can_guide(session):
            self.notice = ("New to tacship? Press G for a guided first round.", "good")

    def close(self) -> None:
        self.session.close()

    def get_ready(self) -> None:
        _ = self.session.library.entries

    def press(self, key: Key) -> None:
        self._press(key)
        if self._guide:
            self._guide.follow()

    def _do(self, action: str) -> None:
        getattr(self, action)()

    def _did(self, deed: str) -> None:
        if self._guide:
            self._guide.deeds.add(deed)

    def _press(self, key: Key) -> None:
        if self.line.is_open and key.name not in ("ctrl+t", "f1"):
            self._type(key)
        elif key.text in self._verbs:
            self.start(self._verbs[key.text])
        elif control := keys.BY_KEY.get(key.text or key.name):
            self._do(control.action)
            self._did(control.action)
        elif key.text and key.text in "123456789":
            self._start_listed(int(key.text))
        elif key.name == "ctrl+c":
            self.notice = (keys.NOTHING_TO_CANCEL, "accent")
        elif key.name == "shift+tab":
            self.focus_next(-1)
        elif key.name.startswith("page") and self._focus == layout.ROSTER:
            self._scroll(layout.LOG, *_SCROLLS[key.name])
        elif key.name in _SCROLLS and self._focus == layout.ROSTER:
            self.select_next(sum(_SCROLLS[key.name]))
        elif key.name in _SCROLLS:
            self._scroll(self._focus, *_SCROLLS[key.name])

    def _start_listed(self, number: int) -> None:
        if number > len(self.view.sheet.actions):
            raise Refusal(f"No action is listed as {number}. e takes any action by its name")
        self.line.open(self.view.sheet.actions[number - 1].line)

    def _type(self, key: Key) -> None:
        line, interview = self.line, self.line.interview
        word = line.editor.text.strip().lower()
        if key.name == "enter" and not interview and word in keys.BY_WORD:
            line.press(Key("escape"))
            self._do(keys.BY_WORD[word].action)
        elif result := line.press(key):
            self._after(result)
        elif interview and not line.is_open:
            news = f"Cancelled, so none of it happened: {interview.line.strip()}"
            if interview.replies:
                news += ". To go on with your answers, press : and ↑"
            self.notice = (news, "warning")

    def paste(self, text: str) -> None:
        self.line.paste(text)

    def start(self, verb: Verb[AnyPlay]) -> None:
        """Do what a verb's key does."""
        text = self.view.mover + verb.name if verb.move else verb.name
        if not verb.instant:
            self.line.open(f"{text} ")
            return
        result = self.line.run(text)
        if result.refusal and result.owed:
            self._bring_up(result.owed)
        elif result.refusal and (verb.move or verb.name == "init"):
            self.line.show_refusal(f"{text} ", result)
        elif result.refusal:
            self.notice = (result.refusal, "danger bold")
        elif not result.question:
            self._after(result)

    def _after(self, result: Result) -> None:
        """Show the fight as a command has left it."""
        if result.verb is None:
            return
        self._did(result.verb.name)
        before = self.view
        self.select(self.selected)
        gone = all(standing.who != self.selected for standing in self.view.roster)
        finished = self.selected in _done(self.view) - _done(before)
        if self.selected and (gone or finished or self.view.active != before.active):
            self.select(None)
        if result.verb.run is None:
            self.notice = (result.lines[0].gm, "accent")
        if result.owed:
            self._bring_up(result.owed)
        elif self.line.preview.refusal and (other := self.session.instead_of(self.line.offered)):
            self._bring_up(other)

    def _bring_up(self, owed: Due | Offer) -> None:
        if isinstance(owed, Offer):
            self.line.open_each(owed.label, owed.lines)
        elif (result := self.line.run(owed.line)).fight:
            self._after(result)

    def select(self, who: str | None) -> None:
        try:
            self.view = self.session.view(who)
        except Exception:
            # A step that cannot be shown would keep the fight from being opened again.
            self.session.save.go_to(self._shown)
            raise
        self.selected, self._scrolls, self._shown = who, {}, self.session.save.step

    def select_next(self, step: int = 1) -> None:
        ids = [standing.who for standing in self.view.roster]
        current = self.selected or self.view.active
        index = ids.index(current) + step if current in ids else min(step, 0)
        self.select(ids[index % len(ids)] if ids else None)

    def select_previous(self) -> None:
        self.select_next(-1)

    def focus_next(self, step: int = 1) -> None:
        names = layout.pane_names(self.view)
        index = names.index(self._focus) if self._focus in names else 0
        self._focus = names[(index + step) % len(names)]

    def zoom(self) -> None:
        self._zoomed = not self._zoomed

    def reset(self) -> None:
        self._focus, self._zoomed = layout.ROSTER, False
        self.select(None)

    def type_command(self) -> None:
        self.line.open()

    def open_palette(self) -> None:
        from tacship.ui.screens.palette import palette

        self.host.show(palette(self.host, self.line, self.view.sheet, self.start, self._do))

    def open_help(self) -> None:
        from tacship.ui.screens.help import help_screen

        self.host.show(help_screen(self.host, self.session.rules, self.session.fight))

    def suggest(self) -> None:
        from tacship.copilot.suggestions import suggest

        self._bring_up(self.session.suggest(suggest))

    def amend(self) -> None:
        from tacship.ui.screens.amend import amend

        amend(self.host, self.session, self._after)

    def edit_sheet(self) -> None:
        from tacship.ui.screens.sheet_editor import sheet_editor

        who = self.selected or self.view.active
        if who is None or who not in self.session.fight.combatants:
            raise Refusal("First select someone, with j or k")
        self.host.show(sheet_editor(self.host, self.session, who, lambda: self.select(who)))

    def peek(self) -> None:
        from tacship.ui.screens.watch import Peek

        self.host.show(Peek(self.host, self.session.broadcast()))

    def switch_guide(self) -> None:
        if not (self._guide or can_guide(self.session)):
            raise Refusal("The guide starts a fight of its own: press o, and then g")
        self._guide = None if self._guide else Guide(self.line)

    def switch_theme(self) -> None:
        self.host.switch_theme()

    def go_home(self) -> None:
        self.host.go_home()

    def leave(self) -> None:
        self.host.leave()

    def _scroll(self, pane: str, dx: int, dy: int) -> None:
        x, y = self._scrolls.get(pane, (0, 0))
        self._scrolls[pane] = (x + dx, y + dy)

    def _under(self, x: int, y: int) -> Placed | None:
        return next((each for each in self._placed if each.area.holds(x, y)), None)

    def scroll(self, x: int, y: int, rows: int) -> None:
        placed = self._under(x, y)
        self._scroll(placed.box.name if placed else layout.LOG, 0, rows)

    def click(self, x: int, y: int) -> None:
        if (placed := self._under(x, y)) is None:
            return
        for spot in placed.box.painted.spots:
            if spot.holds(x - placed.area.x, y - placed.area.y):
                if spot.line is not None and self.line.interview is None:
                    self.line.open(spot.line)
                elif spot.who is not None:
                    self.select(spot.who)

    def _read_log(self, count: int) -> list[LogLine]:
        briefing = [LogLine(self.view.briefing, "", "accent")] * bool(self.view.briefing)
        lines = self.session.log(count)
        return briefing + lines if len(lines) < count else lines

    def paint(self, width: int, height: int) -> list[Row]:
        lesson = self._guide.paint(width) if self._guide else []
        view, wide = self.view, layout.is_wide(width, height)
        height -= len(lesson)
        view = view._replace(sheet=self.line.preview.menu or view.sheet)
        outlook = layout.Outlook(
            view,
            self.selected,
            self._focus,
            self._zoomed,
            self._scrolls,
            self.line.preview.lit,
            self._read_log,
        )
        rows, self._placed = [bars.header(view.title, view.status, width)], []
        if not wide and view.card:
            strip = roster.strip(view.roster, view.active, self.selected, width)
            self._placed.append(
                Placed(Box(layout.ROSTER, "", "", width, strip), Spot(0, 1, width, 1))
            )
            rows += strip.rows
        # A tall but narrow terminal gives its extra rows to the log.
        below = command_area.ROWS if wide else command_area.ROWS + max(height - 24, 0) // 3
        room = height - len(rows) - below - 1
        frame, placed = framed(
            layout.bands(outlook, width, room, wide=wide), len(rows), "" if wide else "Log"
        )
        self._placed += placed
        for each in placed:
            self._scrolls[each.box.name] = each.box.painted.scrolled
        in_a_pane = self._focus != layout.ROSTER or self._zoomed
        under = command_area.paint(
            self.line,
            self.view,
            self.notice,
            (width, below),
            in_a_pane=in_a_pane,
            with_log=not wide,
        )
        # A long message covers the foot of the frame, until the next key.
        above = (rows + frame)[: max(height - len(under) - 1, 0)] + frame[-1:]
        return (above + under)[-height:] + lesson
