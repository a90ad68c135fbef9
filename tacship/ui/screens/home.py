"""The home screen: fights in progress, then encounters, each with a preview."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from tacship import rules
from tacship.core.errors import Refusal
from tacship.core.models import printable
from tacship.core.views.models import View
from tacship.files.encounters import encounter_file
from tacship.files.saves.finding import saved_fights
from tacship.files.saves.save import Save, continuation, read_heading
from tacship.session import manage_saves, opening
from tacship.session.session import Session
from tacship.ui import guide
from tacship.ui.board import layout
from tacship.ui.board.panes import bars, roster
from tacship.ui.board.rows import Row, wrap
from tacship.ui.controls import NOTHING_TO_CANCEL
from tacship.ui.keyboard import Key
from tacship.ui.screens.base import Host
from tacship.ui.screens.dialogs import Ask, confirm
from tacship.ui.screens.fight import FightScreen
from tacship.ui.screens.opening import open_encounter
from tacship.ui.screens.picker import Item, Page, Picker, text_page

_FINISHED = "Finished fights"


class Shortcut(NamedTuple):
    key: str
    hint: str
    act: Callable[[], object]


class HomeScreen(Picker):
    read_ahead = True

    def __init__(self, host: Host, at: Path | None = None) -> None:
        self._encounters: dict[Path, Item] = {}
        #: The keys that work on each item of the list.
        self._shortcuts: dict[int, list[Shortcut]] = {}
        fights = list(self._fight_items(host))
        unfinished = [item for item in fights if item.section != _FINISHED]
        finished = [item for item in fights if item.section == _FINISHED]
        items = [*unfinished, *self._encounter_items(host), *finished]
        super().__init__(host, "Choose a fight", items, searching=False)
        if at in self._encounters:
            self.index = items.index(self._encounters[at])

    def _fight_items(self, host: Host) -> Iterator[Item]:
        for path in dict.fromkeys(map(continuation, saved_fights())):
            try:
                heading = read_heading(path)
            except Refusal:
                title, note, section = printable(path.stem), "unreadable", _FINISHED
            else:
                if not heading.played:
                    continue
                title, section = heading.title, _FINISHED if heading.ended else "In progress"
                note = f"round {heading.round}" if heading.round else "set-up"
                note = "ended" if heading.ended else note
            page = _page(partial(_saved_view, path), path)
            item = Item(title, note, section, page, partial(_resume, host, path))
            self._shortcuts[id(item)] = _fight_shortcuts(host, path, title)
            yield item

    def _encounter_items(self, host: Host) -> Iterator[Item]:
        for name, paths in encounter_file.available_encounters().items():
            for path in paths:
                if (named := encounter_file.title_and_note(path)) is not None:
                    begin = partial(_begin, host, path)
                    page = _page(partial(_opening_view, path), None if name == "bundled" else path)
                    item = Item(*named, f"Encounters: {name}", page, begin, printable(path.stem))
                    self._shortcuts[id(item)] = [
                        Shortcut("n", "afresh", partial(begin, new=True)),
                        Shortcut("e", "edit", partial(_edit, host, path)),
                    ]
                    self._encounters[path] = item
                    yield item

    def _keys(self) -> list[Shortcut]:
        return [
            Shortcut("b", "build", partial(_build, self.host)),
            *self._shortcuts.get(id(self.current), ()),
            Shortcut("g", "guide", partial(_guide, self.host)),
            Shortcut("i", "import", partial(_import, self.host)),
            Shortcut("/", "search", partial(setattr, self, "searching", True)),
            Shortcut("?", "help", partial(_help, self.host)),
            Shortcut("q", "quit", self.host.leave),
        ]

    def press(self, key: Key) -> None:
        shortcut = next((each for each in self._keys() if each.key == key.text), None)
        if key.name == "ctrl+c" and not self.searching:
            self.notice = (NOTHING_TO_CANCEL, "accent")
        elif shortcut and not self.searching:
            shortcut.act()
        elif key.text in ("r", "c", "x", "e", "n") and not self.searching:
            raise Refusal("r, c and x are for a fight on the list; e and n are for an encounter")
        else:
            super().press(key)

    def paste(self, text: str) -> None:
        """Import several pasted lines as a stat block, and search for a single one."""
        if len(text.strip().splitlines()) < 2:
            super().paste(text)
        else:
            _import(self.host)
            self.host.top.paste(text)

    def dismiss(self) -> None:
        self.searching = False
        self.forget_search()

    def footer(self, width: int) -> Row:
        if self.searching:
            return super().footer(width)
        hints = ("enter", "play"), *((key, hint) for key, hint, _ in self._keys())
        return bars.footer(hints[:-2], hints[-2:], width)


def _fight_shortcuts(host: Host, path: Path, title: str) -> list[Shortcut]:
    def then_relist(change: Callable[..., None], *given: str) -> None:
        change(path, *given)
        host.go_home()

    def rename() -> None:
        host.show(Ask(host, "Title", partial(then_relist, manage_saves.rename), title))

    question, delete = f"Delete {title} for good?", partial(then_relist, manage_saves.delete)
    return [
        Shortcut("r", "rename", rename),
        Shortcut("c", "copy", partial(then_relist, manage_saves.copy)),
        Shortcut("x", "delete", partial(confirm, host, question, delete)),
    ]


# These screens are imported on use, to keep them out of the launch.


def _build(host: Host) -> None:
    from tacship.ui.screens.builder.starting import new_encounter

    new_encounter(host)


def _edit(host: Host, path: Path) -> None:
    from tacship.files.encounter_editor.editor import EncounterEditor
    from tacship.ui.screens.builder.encounter import Builder

    host.switch_to(Builder(host, EncounterEditor.open(path)))


def _import(host: Host) -> None:
    from tacship.ui.screens.importing import AskImport

    host.show(AskImport(host))


def _help(host: Host) -> None:
    from tacship.ui.screens.help import help_screen

    host.show(help_screen(host, rules.load(rules.NAMES[0])))


def _resume(host: Host, path: Path) -> None:
    host.switch_to(FightScreen(host, opening.resume(path)))


def _begin(host: Host, path: Path, *, new: bool = False) -> None:
    host.switch_to(open_encounter(host, path, new=new))


def _guide(host: Host) -> None:
    encounter = encounter_file.EncounterFile(guide.example())
    screen = FightScreen(host, opening.start(encounter, opening.fresh_path(encounter)))
    screen.notice = None
    screen.switch_guide()
    host.switch_to(screen)


def _saved_view(path: Path) -> View:
    with closing(Session(Save.open(path, glance=True))) as session:
        last = " · ".join(line.gm for line in session.log(3))
        when = time.strftime("%d %b %Y, %H:%M", time.localtime(path.stat().st_mtime))
        return session.view()._replace(briefing=f"Last played {when}. {last}")


def _opening_view(path: Path) -> View:
    encounter = encounter_file.EncounterFile(path)
    return encounter.rules.view(encounter.begin(seed=0), None)


def _page(read: Callable[[], View], path: Path | None) -> Page:
    @cache
    def page(width: int, height: int) -> Sequence[Row]:
        try:
            view = read()
        except (Refusal, OSError) as problem:
            lines = ((line, "danger") for line in str(problem).split("\n"))
            return text_page(*lines)(width, height)
        rows: list[Row] = [*wrap(view.status, width), ()]
        rows += text_page((view.briefing, ""))(width, height)
        plain = [unit._replace(notes="", initiative="") for unit in view.roster]
        listed = roster.column(plain, view.active, None, (min(width, 44), len(plain)), (0, 0))
        rows += listed.rows[:40]
        if (room := height - len(rows) - 3) >= 8:
            size = (width, min(room, 16))
            rows += [(), *layout.paint_panel(view.stage[0], None, (), size, (0, 0)).rows]
        return [*rows, (), *wrap(((printable(str(path)), "dim"),), width)] if path else rows

    return page
