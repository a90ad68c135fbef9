"""What the builder shows of an encounter: its list of entries, and one entry's maps and sheet."""

from collections.abc import Sequence
from typing import NamedTuple, Self, cast

from tacship.core.errors import Location
from tacship.core.names import listing, slug
from tacship.core.state.fight import Fight
from tacship.core.views.models import SheetView, View
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.goal_drafts import GOAL_TABLES, GoalDraft, goal_entries
from tacship.files.encounter_editor.goal_lines import GoalLines
from tacship.files.encounter_editor.previews import DraftPreview
from tacship.files.encounter_editor.seating import seat_name
from tacship.files.encounters.party_members import name_of
from tacship.kits.decks.positions import DeckCombatant, DeckFight
from tacship.kits.decks.views import DeckMap, draw_deck
from tacship.ui.board.panes import bars, cards
from tacship.ui.board.rows import Piece, Row, paragraph
from tacship.ui.screens.builder import goal_pages
from tacship.ui.screens.forms import as_text
from tacship.ui.widgets.item_list import Item

#: More rows than any sheet has, for a pane that does its own scrolling.
_WHOLE_SHEET = 1_000


def entries(preview: DraftPreview) -> list[Location]:
    """Where each entry of the list is: the combatants, and then the clocks, goals and events."""
    return [*preview.entries(), *goal_entries(preview)]


def listed(preview: DraftPreview) -> list[Item]:
    items = []
    for entry in preview.entries():
        fields = preview.typed(entry)
        count = f" ×{fields['count']}" if fields.get("count") else ""
        note = "reserve" if fields.get("reserve") else str(entry[0])
        if preview.is_absent(entry):
            note = "sits out"
        elif fields.get("out"):
            note = as_text(fields["out"]).lower()
        elif entry[0] == "crew" and note != "reserve":
            note = _post_of(preview, entry) or note
        items.append(Item(as_text(fields) + count, note))
    for entry in goal_entries(preview):
        table = str(entry[0])
        items.append(Item(goal_pages.title_of(table, preview.typed(entry)), table))
    return items


def _post_of(preview: DraftPreview, entry: Location) -> str:
    """The station that a PC starts at, or their role, or ""."""
    unit, fight = preview.combatant(entry), preview.fight
    if fight and isinstance(unit, DeckCombatant) and unit.aboard:
        station = cast("DeckFight", fight)[unit.aboard].station_at(unit.square)
        return station.id if station else ""
    return as_text(seat_name(preview.typed(entry)))


def _is_dead(preview: DraftPreview, entry: Location) -> bool:
    return entry[0] == "crew" and bool(preview.typed(entry).get("out"))


def _death_note(preview: DraftPreview, entry: Location) -> Piece:
    text = f"{as_text(preview.typed(entry))} is dead, and does not count as crew."
    crew = (each for each in preview.entries() if each[0] == "crew" and preview.combatant(each))
    taken = {_post_of(preview, each) for each in crew if not _is_dead(preview, each)}
    if (post := _post_of(preview, entry)) and post not in taken:
        text += f" Nobody is at {post}."
    return text, "warning"


def death_notes(preview: DraftPreview) -> list[Piece]:
    """Say who of the crew is dead, and which posts that leaves empty."""
    dead = (each for each in preview.entries() if _is_dead(preview, each))
    return [_death_note(preview, each) for each in dead if not preview.is_absent(each)]


def banner(title: str, status: Row, width: int) -> Row:
    """Paint the top line. Its own words give way to the encounter's title."""
    whole = bars.header(f"Building {title}", status, width)
    if any(title in text for text, _ in whole):
        return whole
    brief = tuple((text.removeprefix("threat "), style) for text, style in status)
    return bars.header(title, brief, width)


def view_of(editor: EncounterEditor, entry: Location) -> View | None:
    """Return the fight as it would start, with this entry selected, or None if it has mistakes."""
    unit, fight = editor.preview.combatant(entry), editor.preview.fight
    if fight is None:
        return None
    view = editor.rules.view(fight, unit.id if unit else None)
    return _with_deck_of(fight, unit, view) if isinstance(unit, DeckCombatant) else view


def _with_deck_of(fight: Fight, ship: DeckCombatant, view: View) -> View:
    """Return the view with this ship's deck, which a fight may hide until it is boarded."""
    if not (ship.is_ship and ship.sheet.deck and view.stage):
        return view
    shown, *others = view.stage
    if not isinstance(shown, DeckMap) or shown.plan == ship.plan:
        return view
    return view._replace(stage=(draw_deck(cast("DeckFight", fight), ship, (), (), ship), *others))


def _lacking(editor: EncounterEditor, entry: Location) -> tuple[Piece, ...]:
    """Say which keys would give a party's ship its numbers, unless it has numbers of its own."""
    fields = editor.preview.typed(entry)
    if entry[0] not in ("ship", "ships") or "hp" in fields or "from" in fields:
        return ()
    missing = [key for key in editor.editing.ship_questions if fields.get(key) is None]
    if not missing:
        return ()
    text = f"It lacks numbers, since it has no {listing(missing)} yet. Enter opens its form."
    return ((text, "warning"),)


class About(NamedTuple):
    """An entry's sheet, and the reasons that it has none or that its numbers are missing."""

    title: str
    sheet: SheetView | None = None
    reasons: tuple[Piece, ...] = ()

    @classmethod
    def entry(cls, editor: EncounterEditor, entry: Location, view: View | None) -> Self:
        preview = editor.preview
        if view is None or preview.fight is None:
            return cls("Mistakes", reasons=tuple((each, "danger") for each in preview.mistakes))
        if entry[0] in GOAL_TABLES:
            title = goal_pages.title_of(str(entry[0]), preview.typed(entry))
            return cls(title, reasons=goal_pages.about(GoalDraft(editor, entry)))
        name = as_text(preview.typed(entry))
        if preview.is_absent(entry):
            return cls(name, reasons=(("Sits out this encounter. x brings them back.", "dim"),))
        if preview.combatant(entry) is None:
            lines = GoalLines(editor.rules, preview.fight, editor.library)
            key = slug(name_of(preview.typed(entry)))
            adder = "an event adds" if lines.is_added_by_an_event(key) else "you add"
            waits = (f"In reserve, until {adder} it.", "accent")
            return cls(name, lines.sheet_of_reserve(key), (waits,))
        if _is_dead(preview, entry):
            return cls(name, view.sheet, (_death_note(preview, entry),))
        if entry[0] == "crew" and (post := _post_of(preview, entry)):
            name = f"{name}, {post}"
        return cls(name, view.sheet, _lacking(editor, entry))

    def whole(self, width: int, height: int) -> Sequence[Row]:
        if self.sheet is None:
            gap: tuple[Row, ...] = ((),) if len(self.reasons) * 3 <= height else ()
            return [row for each in self.reasons for row in (*paragraph(each, width), *gap)]
        above = [row for each in self.reasons for row in paragraph(each, width)]
        rows = cards.sheet(self.sheet._replace(actions=()), (width, _WHOLE_SHEET)).rows
        return [row for row in (*above, *rows) if row]

    def beside_form(self, width: int, height: int) -> Sequence[Row]:
        """Strikes and actions come first here, since they are what a form cannot show."""
        if self.sheet is None:
            return self.whole(width, height)
        return cards.sheet(self.sheet, (width, height), lines_first=False).rows
