"""The home screen: fights in progress, then encounters, each with a preview."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from textual.binding import Binding

from tacship import rules
from tacship.core.errors import Refusal
from tacship.core.models import printable
from tacship.core.views.models import View
from tacship.files.encounters import encounter_file
from tacship.files.saves.finding import saved_fights
from tacship.files.saves.save import Save, continuation, read_heading
from tacship.session import manage_saves, opening
from tacship.session.session import Session
from tacship.ui.board import layout
from tacship.ui.board.panes import roster
from tacship.ui.board.rows import Row, wrap
from tacship.ui.screens.base import switch_to
from tacship.ui.screens.dialogs import ask, confirm
from tacship.ui.screens.fight import guide
from tacship.ui.screens.fight.screen import FightScreen
from tacship.ui.screens.opening import open_encounter
from tacship.ui.screens.picker import Picker
from tacship.ui.widgets.item_list import Item, Page, paragraphs

_FINISHED = "Finished fights"


class HomeScreen(Picker[None], inherit_bindings=False):
    BINDINGS = [
        Binding("down,tab,j", "move(1)", show=False),
        Binding("up,shift+tab,k", "move(-1)", show=False),
        Binding("pagedown", "scroll_page(1)", show=False),
        Binding("pageup", "scroll_page(-1)", show=False),
        Binding("enter", "pick", "play", priority=True),
        Binding("b", "build", "build"),
        Binding("n", "afresh", "afresh"),
        Binding("e", "edit", "edit"),
        Binding("r", "rename", "rename"),
        Binding("c", "copy", "copy"),
        Binding("x", "delete", "delete"),
        Binding("g", "guide", "guide"),
        Binding("i", "import", "import"),
        Binding("slash", "search", "search", key_display="/"),
        Binding("question_mark", "help", "help", key_display="?"),
        Binding("q", "app.quit", "quit"),
        Binding("escape,ctrl+c", "back", "back", key_display="esc"),
    ]
    read_ahead = True
    always_hinted = ("help", "app.quit")

    def __init__(self, at: Path | None = None) -> None:
        #: The file of each item, by the item's id.
        self._saves: dict[int, Path] = {}
        self._encounters: dict[int, Path] = {}
        items = self._listed()
        start = next((item for item in items if at and self._encounters.get(id(item)) == at), None)
        super().__init__("Choose a fight", items, searching=False, at=start)

    def _listed(self) -> list[Item]:
        self._saves, self._encounters = {}, {}
        fights = list(self._fight_items())
        unfinished = [item for item in fights if item.section != _FINISHED]
        finished = [item for item in fights if item.section == _FINISHED]
        return [*unfinished, *self._encounter_items(), *finished]

    def _fight_items(self) -> Iterator[Item]:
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
            item = Item(title, note, page, partial(self._resume, path), section)
            self._saves[id(item)] = path
            yield item

    def _encounter_items(self) -> Iterator[Item]:
        for name, paths in encounter_file.available_encounters().items():
            for path in paths:
                if (named := encounter_file.title_and_note(path)) is not None:
                    page = _page(partial(_opening_view, path), None if name == "bundled" else path)
                    begin = partial(self._begin, path)
                    item = Item(*named, page, begin, f"Encounters: {name}", printable(path.stem))
                    self._encounters[id(item)] = path
                    yield item

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("afresh", "edit"):
            return id(self.current) in self._encounters
        if action in ("rename", "copy", "delete"):
            return id(self.current) in self._saves
        if action == "back":
            return self.searching
        return super().check_action(action, parameters)

    def paste(self, text: str) -> None:
        """Import several pasted lines as a stat block, and search for a single one."""
        if len(text.strip().splitlines()) < 2:
            super().paste(text)
        else:
            from tacship.ui.screens.importing import review_pasted

            review_pasted(self.app, text.strip())

    def action_search(self) -> None:
        self.searching = True

    def action_back(self) -> None:
        self.searching = False
        self.relist(self.items)

    def _resume(self, path: Path) -> None:
        switch_to(self.app, FightScreen(opening.resume(path)))

    def _begin(self, path: Path, *, new: bool = False) -> None:
        switch_to(self.app, open_encounter(path, new=new))

    def action_afresh(self) -> None:
        self._begin(self._encounters[id(self.current)], new=True)

    def action_guide(self) -> None:
        encounter = encounter_file.EncounterFile(guide.example())
        session = opening.start(encounter, opening.fresh_path(encounter))
        switch_to(self.app, FightScreen(session, guided=True))

    def _change_save(self, change: Callable[..., None], *given: str) -> None:
        change(self._saves[id(self.current)], *given)
        self.relist(self._listed())

    def action_rename(self) -> None:
        title = self.current.name if self.current else ""
        ask(self.app, "Title", partial(self._change_save, manage_saves.rename), title)

    def action_copy(self) -> None:
        self._change_save(manage_saves.copy)

    def action_delete(self) -> None:
        title = self.current.name if self.current else ""
        delete = partial(self._change_save, manage_saves.delete)
        confirm(self.app, f"Delete {title} for good?", delete)

    # These screens are imported on use, to keep them out of the launch.

    def action_build(self) -> None:
        from tacship.ui.screens.builder.starting import new_encounter

        new_encounter(self.app)

    def action_edit(self) -> None:
        from tacship.files.encounter_editor.editor import EncounterEditor
        from tacship.ui.screens.builder.encounter import Builder

        switch_to(self.app, Builder(EncounterEditor.open(self._encounters[id(self.current)])))

    def action_import(self) -> None:
        from tacship.ui.screens.importing import start_import

        start_import(self.app)

    def action_help(self) -> None:
        from tacship.ui.screens.fight.help import help_screen

        self.app.push_screen(help_screen(rules.load(rules.NAMES[0])))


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
            return paragraphs(width, *lines)
        rows: list[Row] = [*wrap(view.status, width), ()]
        rows += paragraphs(width, (view.briefing, ""))
        plain = [unit._replace(notes="", initiative="") for unit in view.roster]
        listed = roster.column(plain, view.active, None, (min(width, 44), len(plain)), (0, 0))
        rows += listed.rows[:40]
        if (room := height - len(rows) - 3) >= 8:
            size = (width, min(room, 16))
            rows += [(), *layout.paint_panel(view.stage[0], None, (), size, (0, 0)).rows]
        return [*rows, (), *wrap(((printable(str(path)), "dim"),), width)] if path else rows

    return page
