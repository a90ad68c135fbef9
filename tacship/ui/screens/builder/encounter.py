"""The encounter builder: who is in the fight, where they start, and how hard it is."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from tacship.core.errors import Location, Refusal
from tacship.core.loading.json_schema import shape_of
from tacship.core.state.fight import PARTY, Fight
from tacship.core.views.models import View
from tacship.files.encounter_editor import goal_drafts
from tacship.files.encounter_editor.deck_changes import DeckChange
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.text import without_line
from tacship.ui.board.rows import Row
from tacship.ui.errors import errors_shown
from tacship.ui.screens.base import AppScreen, GoHome, switch_to
from tacship.ui.screens.builder import adding, goal_form, keys, panes, removing, saving
from tacship.ui.screens.builder.deck_editor import DeckEditor
from tacship.ui.screens.builder.encounter_form import encounter_form
from tacship.ui.screens.builder.maps import Maps
from tacship.ui.screens.dialogs import confirm
from tacship.ui.screens.forms import FormScreen, Place, as_text, edit
from tacship.ui.screens.opening import open_encounter
from tacship.ui.widgets.canvas import PaintedRows
from tacship.ui.widgets.item_list import Item, ItemList, PagePane
from tacship.ui.widgets.key_hints import KeyHints


class Builder(AppScreen[None]):
    BINDINGS = [*keys.KEYS]
    COMMANDS = {keys.BuilderCommands}

    def __init__(self, editor: EncounterEditor) -> None:
        super().__init__()
        self.editor = editor
        self.shape = shape_of(editor.editing.encounter)
        self._index = 0
        self._banner, self._maps = Static(classes="banner"), Maps()
        self._list, self._sheet = ItemList(), PagePane()
        # What the widgets were last given. One whose part has not changed is left alone.
        self._header: tuple[str, Row] | None = None
        self._items: list[Item] = []
        self._about: panes.About | None = None
        #: Why each action that does not suit the selected entry does not.
        self._refusals: dict[str, str] = {}
        #: The threat of the last draft, if there has been one.
        self._threat = ""

    def compose(self) -> ComposeResult:
        self._list.border_title = "In this encounter"
        yield self._banner
        yield self._maps
        yield Horizontal(self._list, self._sheet, classes="panes")
        yield KeyHints("help", rows=2)

    def on_mount(self) -> None:
        self._show()
        if notes := self.editor.preview.file.members.notes():
            self.notify(without_line(notes[0]), severity="warning")

    def on_screen_resume(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self._show()

    def _show(self) -> None:
        """Bring every widget up to date with the editor and the selection."""
        preview, entry = self.editor.preview, self.entry
        view, unit = panes.view_of(self.editor, entry), preview.combatant(entry)
        self._maps.show(view, unit.id if unit else None)

        title = as_text(self.editor.get(("title",))) + (" *" if self.unsaved else "")
        if (header := (title, self._status(view))) != self._header:
            self._header = header
            painted = PaintedRows(self.app, lambda width: [panes.banner(*header, width)], 1)
            self._banner.update(painted, layout=False)

        items = panes.listed(preview)
        self._index = min(self._index, len(items) - 1)
        with self.prevent(ItemList.OptionHighlighted):
            if items != self._items:
                self._items = items
                self._list.show(items, items[self._index])
            self._list.highlighted = self._index

        if (about := panes.About.entry(self.editor, entry, view)) != self._about:
            self._about = about
            self._sheet.show(about.title, about.whole)

        if (refusals := self._refusals_for(entry)) != self._refusals:
            self._refusals = refusals
            self.refresh_bindings()

    def _status(self, view: View | None) -> Row:
        fight = self.editor.preview.fight
        if fight is None or view is None:
            return ()
        threat = adding.threat_of(self.editor, fight, view)
        is_empty = all(unit.side == PARTY for unit in fight.combatants.values())
        if is_empty and not (threat and fight.events):
            return (("D drafts a fight for this party", "good"),)
        drafted = ((f"last draft: {self._threat}", "dim"),) if self._threat else ()
        return threat or drafted

    def _refusals_for(self, entry: Location) -> dict[str, str]:
        preview, editing = self.editor.preview, self.editor.editing
        is_member, is_absent = preview.is_member(entry), preview.is_absent(entry)
        is_partys = is_member or entry == ("ship",)
        refusals = {}
        if not self._threat:
            refusals["draw_again"] = "Nothing has been drafted yet. D drafts a fight"
        if editing.nudge is None:
            refusals["nudge"] = "These rules have no map. j and k select"
        if not editing.tables_with_plans:
            refusals["edit_deck"] = "There is no deck to draw: these rules have none"
        if is_partys:
            refusals["count"] = "The party has one of each"
            refusals["remove"] = "The party needs its ship. Enter changes it"
        if entry[0] == "crew":
            refusals["level"] = "A PC of the party has no count. Press c to add crew"
        elif not is_partys or is_absent or editing.advancement is None:
            refusals["level"] = "This ship has no level to change"
        if not is_member:
            refusals["leave_party"] = "X is for the crew and further ships of a shared party"
        if not is_member or is_absent:
            refusals["sit_out"] = "Only a member of the party who is here can sit out"
        if not is_absent:
            refusals["bring_back"] = "It does not sit out"
        if entry[0] in goal_drafts.GOAL_TABLES:
            refusals["nudge"] = "It has no place on the map. j and k select"
            refusals["count"] = refusals["level"] = "It has no count. Enter changes it"
        return refusals

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in self._refusals

    def action_explain(self, action: str) -> None:
        raise Refusal(self._refusals[action])

    @property
    def entry(self) -> Location:
        entries = panes.entries(self.editor.preview)
        return entries[min(self._index, len(entries) - 1)]

    @property
    def unsaved(self) -> bool:
        return self.editor.unsaved

    def prefetch(self) -> None:
        _ = self.editor.library.entries

    # Selecting

    def select(self, entry: Location) -> None:
        self._index = panes.entries(self.editor.preview).index(entry)
        self._show()

    def action_step(self, by: int) -> None:
        self._index = (self._index + by) % len(self._items)
        self._show()

    def action_scroll_sheet(self, by: int) -> None:
        rows = by * max(self._sheet.size.height - 1, 1)
        self._sheet.scroll_relative(y=rows, animate=False, immediate=True)

    def on_option_list_option_highlighted(self, message: ItemList.OptionHighlighted) -> None:
        with errors_shown(self.app):
            self._index = message.option_index
            self._show()

    def on_option_list_option_selected(self) -> None:
        with errors_shown(self.app):
            self.action_edit()

    def on_maps_clicked(self, message: Maps.Clicked) -> None:
        with errors_shown(self.app):
            entry = self.editor.preview.entry_of(message.who)
            if entry == self.entry:
                self.action_edit()
            elif entry:
                self.select(entry)

    # Placing

    def _on_map(self) -> tuple[Fight, str]:
        unit, fight = self.editor.preview.combatant(self.entry), self.editor.preview.fight
        if unit is None or fight is None:
            raise Refusal("It is not on the map: it is absent or in reserve, or there are mistakes")
        return fight, unit.id

    def _change(self, fields: Mapping[str, object]) -> None:
        """Change the selected entry, for this encounter only."""
        changes = {(*self.entry, key): value for key, value in fields.items()}
        self.editor.change(changes, here=True)
        self._show()

    def action_nudge(self, dx: int, dy: int) -> None:
        nudge = self.editor.editing.nudge
        if nudge and (fields := nudge(*self._on_map(), dx, dy)):
            self._change(fields)

    def on_maps_dropped(self, message: Maps.Dropped) -> None:
        with errors_shown(self.app):
            entry = self.editor.preview.entry_of(message.who) if message.who else self.entry
            place = self.editor.editing.place
            if entry and place:
                self.select(entry)
                self._change(place(*self._on_map(), message.map_kind, message.square))

    # Editing

    def place(self, location: Location) -> Place:
        place = Place(self.editor, (), self.shape, self._page)
        for step in location:
            place = place.below(step)
        return place

    def _page(self, width: int, height: int) -> Sequence[Row]:
        view = panes.view_of(self.editor, self.entry)
        return panes.About.entry(self.editor, self.entry, view).beside_form(width, height)

    def action_add(self) -> None:
        adding.from_library(self.app, self.editor, self.select)

    def action_import(self) -> None:
        from tacship.ui.screens.importing.destinations import ToEncounter
        from tacship.ui.screens.importing.text_screen import ImportScreen

        self.app.push_screen(ImportScreen(ToEncounter(self.editor, self.select)))

    def paste(self, text: str) -> None:
        """Import a stat block, or a file that is dropped on the window."""
        from tacship.ui.screens.importing.destinations import ToEncounter
        from tacship.ui.screens.importing.text_screen import import_text

        if text.strip():
            import_text(self.app, text.strip(), ToEncounter(self.editor, self.select))

    def action_crew(self) -> None:
        adding.crew(self.app, self.editor, self.select)

    def action_add_to(self, table: str) -> None:
        adding.new_goal_entry(self.app, self.editor, self.select, table)

    def action_edit(self) -> None:
        if self.entry[0] in goal_drafts.GOAL_TABLES:
            goal_form.open_form(self.app, self.editor, self.entry, self.select)
            return
        place = self.place(self.entry)
        self.app.push_screen(FormScreen(place._replace(editors={"deck": self.action_edit_deck})))

    def action_edit_encounter(self) -> None:
        def rebuild(editor: EncounterEditor) -> None:
            switch_to(self.app, Builder(editor))

        self.app.push_screen(encounter_form(self.app, self.editor, rebuild))

    def action_edit_key(self, key: str) -> None:
        edit(self.app, self.place((key,)))

    def action_edit_deck(self) -> None:
        """Draw the selected ship's deck, or else the party's."""
        entry = self.entry if self.entry[0] in self.editor.editing.tables_with_plans else ("ship",)
        self.app.push_screen(DeckEditor(DeckChange(self.editor, entry)))

    def action_count(self, by: int) -> None:
        count = int(self.editor.get((*self.entry, "count")) or 1) + by
        self._change({"count": count if count > 1 else None})

    def action_level(self, by: int) -> None:
        fight, who = self._on_map()
        key = str(self.editor.editing.advancement)
        location = (*self.entry, key)
        self.editor.put(location, (fight[who].sheet.on_file(key) or 0) + by)
        self._show()
        if scope := self.editor.scope(location):
            self.notify(f"{key.capitalize()} {self.editor.get(location)}. {scope}")

    def action_remove(self) -> None:
        removing.remove(self.app, self.editor, self.entry, self._show)

    def action_sit_out(self) -> None:
        self.editor.set_absent(self.entry, absent=True)
        self._show()

    def action_bring_back(self) -> None:
        self.editor.set_absent(self.entry, absent=False)
        self._show()

    def action_leave_party(self) -> None:
        name = as_text(self.editor.preview.typed(self.entry))
        confirm(self.app, f"Take {name} out of the party, in every encounter?", self.action_remove)

    def action_undo(self) -> None:
        self.editor.undo()
        self._show()

    # The encounter as a whole

    def action_save(self) -> None:
        def saved(paths: list[Path]) -> None:
            self.notify(saving.saved_where(paths))
            self._show()

        saving.save(self.app, self.editor, saved)

    def _valid_fight(self) -> Fight:
        fight, mistakes = self.editor.preview.fight, self.editor.preview.mistakes
        if fight is None:
            raise Refusal(f"First mend this: {mistakes[0]}")
        return fight

    def action_forecast(self) -> None:
        from tacship.ui.screens.forecast import ForecastScreen

        self.app.push_screen(ForecastScreen(self._valid_fight(), self.editor.rules.name))

    def action_draft(self) -> None:
        from tacship.ui.screens.builder.drafting import pick_threat

        pick_threat(self.app, self.editor, self._threat, self._draft)

    def action_draw_again(self) -> None:
        self._draft(self._threat)

    def _draft(self, threat: str) -> None:
        from tacship.files.encounter_editor.drafting import draft_fight

        draft_fight(self.editor, threat, Random())
        self._threat = threat
        self.select(next(each for each in self.editor.preview.entries() if each[0] == "enemies"))

    def action_odds(self) -> None:
        from tacship.ui.screens.builder.balancing import ask_for_odds

        ask_for_odds(self.app, self.editor, self._valid_fight(), self.notify)

    def action_play(self) -> None:
        def begin(paths: list[Path]) -> None:
            fight = open_encounter(self.editor.drafts.own.path, new=True)
            switch_to(self.app, fight)
            if paths:
                # Only the names, since folders would take the rows of the encounter's notes.
                fight.call_later(fight.notify, saving.saved_names(paths))

        self._valid_fight()
        saving.save(self.app, self.editor, begin)

    def action_help(self) -> None:
        self.app.push_screen(keys.help_screen())

    def action_back(self) -> None:
        leave = partial(self.post_message, GoHome(self.editor.drafts.own.path))
        if self.unsaved:
            confirm(self.app, "Leave without saving?", leave)
        else:
            leave()
