"""The home screen: fights in progress, then encounters, each with a preview."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from tacship import rules
from tacship.core.errors import Refusal
from tacship.core.model import printable
from tacship.core.view import View
from tacship.files import encounters
from tacship.files.saves import Save, read_heading, saved_fights
from tacship.session import opening
from tacship.session.session import Session
from tacship.ui.editor import Key
from tacship.ui.panes import bars, roster
from tacship.ui.rows import Row, wrap
from tacship.ui.screens import layout
from tacship.ui.screens.base import Host
from tacship.ui.screens.fight import FightScreen
from tacship.ui.screens.opening import open_encounter
from tacship.ui.screens.picker import Item, Page, Picker, prose

_FINISHED = "Finished fights"


class HomeScreen(Picker):
    def __init__(self, host: Host) -> None:
        #: The file behind each encounter on the list.
        self._encounters: dict[int, Path] = {}
        fights = list(self._fights(host))
        unfinished = [item for item in fights if item.section != _FINISHED]
        items = [*unfinished, *self._shelves(host), *(f for f in fights if f.section == _FINISHED)]
        super().__init__(host, "Choose a fight", items, searching=False)

    def _fights(self, host: Host) -> Iterator[Item]:
        for path in saved_fights():
            resume = partial(_resume, host, path)
            page = _page(partial(_saved_view, path), path)
            try:
                heading = read_heading(path)
            except Refusal:
                yield Item(printable(path.stem), "unreadable", _FINISHED, page, resume)
                continue
            if heading.played:
                section = _FINISHED if heading.ended else "In progress"
                note = f"round {heading.round}" if heading.round else "set-up"
                note = "ended" if heading.ended else note
                yield Item(heading.title, note, section, page, resume)

    def _shelves(self, host: Host) -> Iterator[Item]:
        for shelf, paths in encounters.shelves().items():
            for path in paths:
                if (named := encounters.skim(path)) is not None:
                    begin = partial(_begin, host, path)
                    page = _page(partial(_opening_view, path), None if shelf == "bundled" else path)
                    item = Item(*named, f"Encounters: {shelf}", page, begin, printable(path.stem))
                    self._encounters[id(item)] = path
                    yield item

    def press(self, key: Key) -> None:
        path = self._encounters.get(id(self.current))
        if key.name == "ctrl+c" or (key.text == "q" and not self.searching):
            self.host.leave()
        elif self.searching:
            super().press(key)
        elif key.text == "/":
            self.searching = True
        elif key.text == "n" and path:
            _begin(self.host, path, new=True)
        elif key.text == "?":
            from tacship.ui.screens.help import help_screen

            self.host.show(help_screen(self.host, rules.load(rules.NAMES[0])))
        else:
            super().press(key)

    def dismiss(self) -> None:
        self.searching = False
        self.search.set("")
        self.filter()

    def hints(self) -> tuple[bars.Hint, ...]:
        if self.searching:
            return super().hints()
        afresh = (("n", "start afresh"),) if id(self.current) in self._encounters else ()
        return (
            ("↑↓", "move"),
            ("enter", "play"),
            *afresh,
            ("/", "search"),
            ("?", "help"),
            ("q", "quit"),
        )


def _resume(host: Host, path: Path) -> None:
    host.switch_to(FightScreen(host, opening.resume(path)))


def _begin(host: Host, path: Path, *, new: bool = False) -> None:
    host.switch_to(open_encounter(host, path, new=new))


def _saved_view(path: Path) -> View:
    with closing(Session(Save.open(path))) as session:
        last = " · ".join(line.gm for line in session.log(3))
        when = time.strftime("%d %b %Y, %H:%M", time.localtime(path.stat().st_mtime))
        return session.view()._replace(briefing=f"Last played {when}. {last}")


def _opening_view(path: Path) -> View:
    encounter = encounters.EncounterFile(path)
    return encounter.rules.view(encounter.begin(seed=0), None)


def _page(read: Callable[[], View], path: Path | None) -> Page:
    @cache
    def page(width: int, height: int) -> list[Row]:
        try:
            view = read()
        except (Refusal, OSError) as problem:
            return list(
                prose(*((line, "danger") for line in str(problem).split("\n")))(width, height)
            )
        rows: list[Row] = [*wrap(view.status, width), ()]
        rows += [*wrap(((view.briefing, ""),), width), ()] * bool(view.briefing)
        plain = [standing._replace(notes="", initiative="") for standing in view.roster]
        listed = roster.column(plain, view.active, None, (min(width, 44), len(plain)), (0, 0))
        rows += listed.rows[:40]
        if (room := height - len(rows) - 3) >= 8:
            size = (width, min(room, 16))
            rows += [
                (),
                *layout.paint_panel(view.stage[0], None, frozenset(), size, (0, 0))[1].rows,
            ]
        return [*rows, (), *wrap(((printable(str(path)), "dim"),), width)] if path else rows

    return page
