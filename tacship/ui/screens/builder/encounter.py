"""The encounter builder: who is in the fight, where they start, and how hard it is."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding

from tacship.core.errors import Location, Refusal
from tacship.core.loading.json_schema import shape_of
from tacship.core.models import printable
from tacship.core.names import listing
from tacship.core.state.fight import Fight
from tacship.core.views.models import View
from tacship.files.encounter_editor.deck_changes import DeckChange
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.merging import Conflict
from tacship.files.text import FileProblem, without_line
from tacship.kits.decks.positions import DeckCombatant
from tacship.kits.decks.views import DeckMap, draw_deck
from tacship.ui.board import layout
from tacship.ui.board.frame import Band, Box, framed
from tacship.ui.board.panes import bars, cards
from tacship.ui.board.rows import Row, fit, justify, style_if
from tacship.ui.board.scrolling import Painted, Size, scroll_arrows, window_start
from tacship.ui.screens.base import AppScreen, GoHome, switch_to
from tacship.ui.screens.builder import adding
from tacship.ui.screens.builder.deck_editor import DeckEditor
from tacship.ui.screens.dialogs import confirm
from tacship.ui.screens.forms import FormScreen, Place, as_text, edit
from tacship.ui.screens.opening import open_encounter
from tacship.ui.widgets.canvas import Canvas, require_room
from tacship.ui.widgets.item_list import paragraphs
from tacship.ui.widgets.key_hints import KeyHints


def _saved_message(paths: list[Path]) -> str:
    """List the file names and then their folders, since two whole paths may not fit."""
    if not paths:
        return "Nothing has changed since it was saved"
    names = listing((path.name for path in paths), "and")
    folders = listing(dict.fromkeys(str(path.parent.absolute()) for path in paths), "and")
    return printable(f"Saved {names}, in {folders}")


def _with_deck_of(ship: DeckCombatant, view: View) -> View:
    """Return the view with this ship's deck, which a fight may hide until it is boarded."""
    if not (ship.is_ship and ship.sheet.deck and view.stage):
        return view
    shown, *others = view.stage
    if not isinstance(shown, DeckMap) or shown.plan == ship.sheet.deck:
        return view
    return view._replace(stage=(draw_deck(ship, (), (), ship), *others))


class Builder(AppScreen[None]):
    BINDINGS = [
        Binding("a", "add", "add"),
        Binding("c", "crew", "crew"),
        Binding("enter", "edit", "edit"),
        Binding("left", "nudge(-1, 0)", "place", key_display="←↑↓→"),
        Binding("right", "nudge(1, 0)", show=False),
        Binding("up", "nudge(0, -1)", show=False),
        Binding("down", "nudge(0, 1)", show=False),
        Binding("j,tab", "step(1)", "select", key_display="j k"),
        Binding("k,shift+tab", "step(-1)", show=False),
        Binding("s", "save", "save"),
        Binding("p", "play", "play"),
        Binding("plus", "count(1)", "count, level", key_display="+ -"),
        Binding("minus", "count(-1)", show=False),
        Binding("x", "remove", "remove"),
        Binding("X", "leave_party", show=False),
        Binding("d", "edit_deck", "deck"),
        Binding("t", "edit_key('title')", "titles", key_display="t T"),
        Binding("T", "edit_key('public_title')", show=False),
        Binding("u", "undo", "undo"),
        Binding("f", "forecast", "forecast"),
        Binding("n", "edit_key('notes')", "notes"),
        Binding("escape,ctrl+c,q", "back", "leave", key_display="esc"),
    ]

    def __init__(self, editor: EncounterEditor) -> None:
        super().__init__()
        self.editor = editor
        self.shape = shape_of(editor.editing.encounter)
        self._index = 0
        self._canvas = Canvas(self._paint)

    def compose(self) -> ComposeResult:
        yield self._canvas
        yield KeyHints(rows=2)

    def on_mount(self) -> None:
        if notes := self.editor.preview.file.members.notes():
            self.notify(without_line(notes[0]), severity="warning")

    def on_screen_resume(self) -> None:
        self._canvas.repaint()

    @property
    def entry(self) -> Location:
        entries = self.editor.preview.entries()
        return entries[min(self._index, len(entries) - 1)]

    @property
    def unsaved(self) -> bool:
        return self.editor.unsaved

    def prefetch(self) -> None:
        _ = self.editor.library.entries

    def select(self, entry: Location) -> None:
        self._index = self.editor.preview.entries().index(entry)

    def action_add(self) -> None:
        adding.from_library(self.app, self.editor, self.select)

    def action_crew(self) -> None:
        adding.crew(self.app, self.editor, self.select)

    def action_edit_key(self, key: str) -> None:
        edit(self.app, self.place((key,)))

    def action_undo(self) -> None:
        self.editor.undo()
        self._canvas.repaint()

    def action_back(self) -> None:
        leave = partial(self.post_message, GoHome(self.editor.drafts.own.path))
        if self.unsaved:
            confirm(self.app, "Leave without saving?", leave)
        else:
            leave()

    def place(self, location: Location) -> Place:
        place = Place(self.editor, (), self.shape, self._page)
        for step in location:
            place = place.below(step)
        return place

    def action_step(self, by: int) -> None:
        entries = self.editor.preview.entries()
        self._index = (entries.index(self.entry) + by) % len(entries)
        self._canvas.repaint()

    def _change(self, fields: dict[str, object]) -> None:
        changes = {(*self.entry, key): value for key, value in fields.items()}
        self.editor.change(changes, here=True)
        self._canvas.repaint()

    def action_edit(self) -> None:
        place = self.place(self.entry)
        self.app.push_screen(FormScreen(place._replace(editors={"deck": self.action_edit_deck})))

    def action_nudge(self, dx: int, dy: int) -> None:
        unit, fight = self.editor.preview.combatant(self.entry), self.editor.preview.fight
        if unit is None or fight is None:
            raise Refusal("It is not on the map: it is absent or in reserve, or there are mistakes")
        nudge = self.editor.editing.nudge
        if nudge and (fields := nudge(fight, unit.id, dx, dy)):
            self._change(dict(fields))

    def action_count(self, by: int) -> None:
        """Change how many there are of the entry, or the level of one of the party's ships."""
        entry, preview = self.entry, self.editor.preview
        if entry != ("ship",) and not preview.is_member(entry):
            count = int(self.editor.get((*entry, "count")) or 1) + by
            self._change({"count": count if count > 1 else None})
            return
        if entry[0] == "crew":
            raise Refusal("A PC of the party has no count. Press c to add crew")
        key = self.editor.editing.advancement
        ship = preview.combatant(entry)
        if ship is None or key is None:
            raise Refusal("This ship has no level to change")
        self.editor.put((*entry, key), (ship.sheet.on_file(key) or 0) + by)
        self._canvas.repaint()
        if scope := self.editor.scope((*entry, key)):
            self.notify(f"{key.capitalize()} {self.editor.get((*entry, key))}. {scope}")

    def action_remove(self) -> None:
        """Remove the entry. A member of a shared party instead sits out, or comes back."""
        entry, preview = self.entry, self.editor.preview
        if entry == ("ship",):
            raise Refusal("The party needs its ship. Enter changes it")
        if not preview.is_member(entry):
            self.editor.put(entry, None)
        else:
            self.editor.set_absent(entry, absent=not preview.is_absent(entry))
        self._canvas.repaint()

    def action_leave_party(self) -> None:
        entry, preview = self.entry, self.editor.preview
        if not preview.is_member(entry):
            raise Refusal("X is for the crew and further ships of a shared party")
        question = f"Take {as_text(preview.typed(entry))} out of the party, in every encounter?"
        confirm(self.app, question, partial(self.editor.put, entry, None))

    def action_edit_deck(self) -> None:
        """Draw the selected ship's deck, or else the party's."""
        tables = self.editor.editing.tables_with_plans
        if not tables:
            raise Refusal("There is no deck to draw: these rules have none")
        entry = self.entry if self.entry[0] in tables else ("ship",)
        self.app.push_screen(DeckEditor(DeckChange(self.editor, entry)))

    def action_save(self, then: Callable[[Path], None] | None = None) -> None:
        def saved(paths: list[Path]) -> None:
            self.notify(_saved_message(paths))
            self._canvas.repaint()
            if then:
                then(self.editor.drafts.own.path)

        try:
            paths = self.editor.save()
        except Conflict as conflict:
            why = f"{conflict}. A copy keeps both versions."
            confirm(self.app, "Save a copy?", lambda: saved(self.editor.save_copies()), why)
        except FileProblem as problem:
            question = "Save a copy in your data folder?"
            confirm(
                self.app, question, lambda: saved(self.editor.save_in_data_folder()), str(problem)
            )
        else:
            saved(paths)

    def _valid_fight(self) -> Fight:
        fight, mistakes = self.editor.preview.fight, self.editor.preview.mistakes
        if fight is None:
            raise Refusal(f"First mend this: {mistakes[0]}")
        return fight

    def action_forecast(self) -> None:
        from tacship.ui.screens.forecast import ForecastScreen

        self.app.push_screen(ForecastScreen(self._valid_fight(), self.editor.rules.name))

    def action_play(self) -> None:
        self._valid_fight()
        self.action_save(lambda path: switch_to(self.app, open_encounter(path, new=True)))

    def _view(self) -> View | None:
        unit, fight = self.editor.preview.combatant(self.entry), self.editor.preview.fight
        if fight is None:
            return None
        view = self.editor.rules.view(fight, unit.id if unit else None)
        return _with_deck_of(unit, view) if isinstance(unit, DeckCombatant) else view

    def _page(self, width: int, height: int) -> Sequence[Row]:
        """Strikes and actions come first here, since they are what a form cannot show."""
        view = self._view()
        if view is None or self.editor.preview.combatant(self.entry) is None:
            return self._sheet(view, (width, height)).rows
        return cards.sheet(view.sheet, (width, height), lines_first=False).rows

    def _sheet(self, view: View | None, size: Size) -> Painted:
        if view is None:
            return Painted(
                paragraphs(size[0], *((m, "danger") for m in self.editor.preview.mistakes))
            )
        if self.editor.preview.is_absent(self.entry):
            why = " Sits out this encounter. x brings them back."
        elif self.editor.preview.combatant(self.entry) is None:
            why = " It waits in reserve, until you add it."
        else:
            return cards.sheet(view.sheet._replace(actions=()), size)
        return Painted(paragraphs(size[0], (why, "dim")))

    def _list(self, size: Size) -> Painted:
        rows: list[Row] = []
        entries, chosen = self.editor.preview.entries(), self.entry
        top = window_start(len(entries), size[1], entries.index(chosen))
        for entry in entries[top : top + size[1]]:
            fields = self.editor.preview.typed(entry)
            count = f" ×{fields['count']}" if fields.get("count") else ""
            name = (" ▶ " if entry == chosen else "   ", "accent"), (as_text(fields) + count, "")
            note = "reserve" if fields.get("reserve") else str(entry[0])
            if self.editor.preview.is_absent(entry):
                note = "sits out"
            row = justify(name, ((f" {note} ", "dim"),), size[0])
            rows.append(fit(row, size[0], style_if(entry == chosen, "selected bold")))
        return Painted(rows, more=scroll_arrows(top, size[1], len(entries)))

    def _paint(self, width: int, height: int) -> list[Row]:
        require_room(*self.app.size)
        view, unit = self._view(), self.editor.preview.combatant(self.entry)
        inner, left = height - 4, min(width * 2 // 5, 40)
        bands = []
        if view is not None:
            state = layout.PaneState(view, unit.id if unit else None)
            bands = layout.bands(state, width, inner + 3, wide=False)[:1]
        lower = inner - sum(band.height for band in bands) + (not bands)
        about = self._sheet(view, (width - 3 - left, lower))
        name = as_text(self.editor.preview.typed(self.entry))
        boxes = [
            Box("", "In this encounter", "plain bold", left, self._list((left, lower))),
            Box("", name if view else "Mistakes", "accent bold", width - 3 - left, about),
        ]
        title = as_text(self.editor.get(("title",))) + (" *" if self.unsaved else "")
        return [
            bars.header(f"Building {title}", adding.threat_of(view), width),
            *framed([*bands, Band(lower, boxes)], 1)[0],
        ]
