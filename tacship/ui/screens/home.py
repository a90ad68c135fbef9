"""The home screen: fights in progress, then encounters, each with a preview."""

from dataclasses import replace
from pathlib import Path

from textual.binding import Binding

from tacship import rules
from tacship.core.errors import Refusal
from tacship.core.models import printable
from tacship.files.encounters import encounter_file
from tacship.session import manage_saves, opening
from tacship.ui.screens import home_items
from tacship.ui.screens.base import switch_to
from tacship.ui.screens.dialogs import ask, confirm
from tacship.ui.screens.fight import guide
from tacship.ui.screens.fight.screen import FightScreen
from tacship.ui.screens.opening import open_encounter
from tacship.ui.screens.picker import Picker
from tacship.ui.widgets.item_list import Item

#: The list's own keys work as anywhere else, but there is no room here for their hints.
_MOVING = [
    replace(each, show=False)
    for each in Binding.make_bindings(Picker.BINDINGS)
    if each.action.startswith(("move", "scroll_page"))
]


class HomeScreen(Picker[None]):
    BINDINGS = [
        *_MOVING,
        Binding("enter", "pick", "play", priority=True),
        Binding("b", "build", "build"),
        Binding("p", "party", "party"),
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
        # A key that does not suit the item has no hint, and says why.
        Binding("n,e", "explain"),
        Binding("r", "rename_encounter"),
        Binding("x", "delete_encounter"),
    ]
    read_ahead = True
    hint_rows = 2
    always_hinted = ("help", "app.quit")

    def __init__(self, at: Path | None = None) -> None:
        self._fights: dict[Item, Path] = {}
        self._encounters: dict[Item, Path] = {}
        items = self._listed()
        super().__init__("Choose a fight", items, searching=False, at=self._encounter_at(at))

    def _listed(self) -> list[Item]:
        self._fights = home_items.fights(self._resume)
        self._encounters = home_items.encounters(self._begin)
        items = [*self._fights, *self._encounters]
        return sorted(items, key=lambda item: item.section == home_items.FINISHED)

    def _encounter_at(self, path: Path | None) -> Item | None:
        return next((item for item, each in self._encounters.items() if each == path), None)

    def _list_again(self, at: Path | None = None) -> None:
        self.relist(self._listed())
        if item := self._encounter_at(at):
            self.listing.show(self.items, item)

    def _list_imported(self) -> None:
        """List everything again, with the cursor on a new encounter if there is one."""
        before = set(self._encounters.values())
        self._list_again()
        if new := [item for item, path in self._encounters.items() if path not in before]:
            self.listing.show(self.items, new[0])

    def _chosen(self) -> tuple[Item, Path]:
        item = self.current
        if item is None:
            raise Refusal("Nothing is selected")
        return item, self._fights.get(item) or self._encounters[item]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("afresh", "edit"):
            return self.current in self._encounters
        if action in ("rename", "delete"):
            return self.current is not None and self.current.section != home_items.BUNDLED
        if action == "back":
            return self.searching
        return super().check_action(action, parameters)

    def action_explain(self) -> None:
        item, _ = self._chosen()
        raise Refusal(f"{item.name} is a saved fight: Enter opens it. n and e are for encounters")

    def paste(self, text: str) -> None:
        """Import JSON, several lines or dropped files, and search for any other single line."""
        from tacship.ui.screens.importing.destinations import ToLibrary
        from tacship.ui.screens.importing.text_screen import existing_paths, import_text

        is_dropped = any(path.is_absolute() for path in existing_paths(text))
        is_json = text.lstrip().startswith(('{"', "[{"))
        if is_dropped or is_json or len(text.strip().splitlines()) > 1:
            import_text(self.app, text.strip(), ToLibrary(self._list_imported))
        else:
            super().paste(text)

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
        self._begin(self._chosen()[1], new=True)

    def action_guide(self) -> None:
        encounter = encounter_file.EncounterFile(guide.example())
        session = opening.start(encounter, opening.fresh_path(encounter))
        switch_to(self.app, FightScreen(session, guided=True))

    def action_rename(self) -> None:
        item, path = self._chosen()

        def rename(title: str) -> None:
            manage_saves.rename(path, title)
            self._list_again()

        if item in self._fights:
            ask(self.app, "Title", rename, item.name)
        else:
            self.action_rename_encounter()

    def action_copy(self) -> None:
        item, path = self._chosen()
        if item in self._fights:
            manage_saves.copy(path)
            self._list_again()
        else:
            self._copy_encounter(path)

    def action_delete(self) -> None:
        item, path = self._chosen()

        def delete() -> None:
            manage_saves.delete(path)
            self._list_again()

        if item in self._fights:
            confirm(self.app, f"Delete {item.name} for good?", delete)
        else:
            self.action_delete_encounter()

    # What follows is imported on use, to keep it out of the launch.

    def action_rename_encounter(self) -> None:
        from tacship.session import manage_encounters

        item, path = self._chosen()

        def rename(title: str) -> None:
            manage_encounters.rename(path, title)
            self._list_again()

        manage_encounters.check_rename(path)
        ask(self.app, "Title", rename, item.name, f"Its file is still {printable(path.name)}.")

    def _copy_encounter(self, path: Path) -> None:
        from tacship.session import manage_encounters

        copy = manage_encounters.copy(path)
        self._list_again(copy)
        self.notify(printable(f"Copied to {copy.name}"))

    def action_delete_encounter(self) -> None:
        from tacship.session import manage_encounters

        item, path = self._chosen()

        def delete() -> None:
            manage_encounters.delete(path)
            self._list_again()

        manage_encounters.check_delete(path)
        what = "only the link" if path.is_symlink() else "the file"
        why = printable(f"This deletes {what} {path}. Its party and its saved fights stay.")
        confirm(self.app, f"Delete {item.name} for good?", delete, why)

    def action_build(self) -> None:
        from tacship.ui.screens.builder.starting import new_encounter

        new_encounter(self.app)

    def action_party(self) -> None:
        from tacship.ui.screens.campaign.choosing import choose_party

        selected = self._chosen()[1] if self.current else None
        choose_party(self.app, selected, is_save=self.current in self._fights)

    def action_edit(self) -> None:
        from tacship.files.encounter_editor.editor import EncounterEditor
        from tacship.ui.screens.builder.encounter import Builder

        switch_to(self.app, Builder(EncounterEditor.open(self._chosen()[1])))

    def action_import(self) -> None:
        from tacship.ui.screens.importing.destinations import ToLibrary
        from tacship.ui.screens.importing.text_screen import ImportScreen

        self.app.push_screen(ImportScreen(ToLibrary(self._list_imported)))

    def action_help(self) -> None:
        from tacship.ui.screens.fight.help import help_screen

        self.app.push_screen(help_screen(rules.load(rules.NAMES[0])))
