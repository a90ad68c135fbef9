"""Putting combatants into an encounter that is being built."""

from collections.abc import Callable
from functools import cache, partial

from textual.app import App

from tacship.core.caching import by_identity
from tacship.core.commands.answers import Answers, Mode
from tacship.core.errors import Location, Refusal
from tacship.core.goals.validation import Rehearsal
from tacship.core.library import Document, Entry, Library
from tacship.core.names import listing, slug
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import Fight
from tacship.core.views.models import View
from tacship.files.encounter_editor import seating
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.goal_drafts import CLOCKS, EVENTS, GOALS, new_entry
from tacship.files.encounters.party_members import MEMBER_TABLES
from tacship.ui.board.panes import cards
from tacship.ui.board.rows import Piece, Row, wrap
from tacship.ui.screens.builder.goal_form import open_form
from tacship.ui.screens.dialogs import ask, choose
from tacship.ui.screens.forms import as_text
from tacship.ui.widgets.item_list import Item, paragraphs

Select = Callable[[Location], None]

_CREW_HINT = "Names are enough, with commas between them."
#: By table: its name in the list of what can be added, the builder's key for it, and what it is.
_GOAL_ENTRIES = {
    GOALS: ("Goal", "g", "A way to win or lose, or a bonus, such as reaching a zone."),
    EVENTS: ("Event", "v", "Something that happens on cue, such as a reinforcement in round 3."),
    CLOCKS: ("Clock", "C", "Progress in steps, or a countdown, which can end the fight."),
}


def threat_of(editor: EncounterEditor, fight: Fight, view: View) -> Row:
    """Word the threat at the start and, if events add to it, once they all have."""
    later = _threat_with_events(fight, editor.rules, editor.library) if fight.events else ""
    figures = [view.threat, f"with events {later}" if later not in ("", view.threat) else ""]
    return ((f"threat {'; '.join(filter(None, figures))}", "warning"),) if any(figures) else ()


@by_identity
def _threat_with_events(fight: Fight, rules: AnyRuleSet, library: Library) -> str:
    play = rules.play(fight, Answers(Mode.PREVIEW, {}), library)
    return rules.view(Rehearsal(play, rules.verbs).with_reinforcements(), None).threat


def _addition(editor: EncounterEditor, entry: Entry) -> dict[Location, object]:
    """Return the changes that add an entry. One that is already there has its count raised."""
    name, preview = entry.fields["name"], editor.preview
    for other in preview.entries():
        fields = preview.typed(other)
        same = fields.get("from") == fields.get("name") == name
        if same and not fields.get("reserve") and not preview.is_member(other):
            return {(*other, "count"): int(fields.get("count", 1)) + 1}
    return {(entry.table, len(preview.document.get(entry.table, ()))): {"from": name}}


def _add_entries(
    app: App[object], editor: EncounterEditor, select: Select, table: str, entries: list[Document]
) -> None:
    """Add entries, first asking whether crew and ships should join the shared party."""

    def add(to_party: bool) -> None:
        select(editor.add(table, entries, to_party=to_party))

    if table not in MEMBER_TABLES or not editor.party_name:
        add(to_party=False)
        return
    # A bad name is refused while it is still on the line.
    editor.add(table, entries)
    editor.undo()
    joins = ((f"Written in {editor.party_name}, for every encounter with this party.", ""),)
    visits = ((f"{editor.party_name} is left as it is.", ""),)
    options = [
        Item("Join the party", "", joins, partial(add, to_party=True)),
        Item("This encounter only", "", visits, partial(add, to_party=False)),
    ]
    choose(app, as_text(entries), options)


def from_library(app: App[object], editor: EncounterEditor, select: Select) -> None:
    def take(entry: Entry) -> None:
        if entry.table in MEMBER_TABLES and editor.party_name:
            _add_entries(app, editor, select, entry.table, [{"from": entry.fields["name"]}])
            return
        changes = _addition(editor, entry)
        editor.change(changes)
        select(next(iter(changes))[:2])

    def new(table: str) -> None:
        def named(name: str) -> None:
            _add_entries(app, editor, select, table, [{"name": name}])

        ask(app, "Name", named)

    @cache
    def page(key: str, width: int, height: int) -> list[Row]:
        return _page(editor, entries[key], width, height)

    entries, search_words = editor.library.entries, editor.editing.search_words
    tables = [key for key in editor.editing.keys if key in editor.rules.tables]
    items = [
        Item(
            as_text(entry.fields["name"]),
            editor.rules.rating(entry.fields),
            partial(page, key),
            partial(take, entry),
            entry.table,
            f"{as_text(entry.fields.get('notes'))} {search_words.get(entry.table, '')}",
        )
        for key, entry in entries.items()
        if entry.table in tables
    ]
    about = (("Start from a name, and fill in as much as you like.", ""),)
    items += (
        Item(f"A new one for the {t}", "", about, partial(new, t), "Your own")
        for t in tables
        if t != "ship"
    )
    items += (
        Item(name, key, ((text, ""),), partial(new_goal_entry, app, editor, select, t), "Your own")
        for t, (name, key, text) in _GOAL_ENTRIES.items()
    )
    choose(app, "Add", items, read_ahead=True)


def new_goal_entry(app: App[object], editor: EncounterEditor, select: Select, table: str) -> None:
    """Open the form for a new clock, goal or event."""
    open_form(app, editor, new_entry(editor.preview, table), select)


def _page(editor: EncounterEditor, entry: Entry, width: int, height: int) -> list[Row]:
    """Paint an entry's sheet, and the encounter's threat if it were added."""
    try:
        fight = editor.trial(editor.edits_for(_addition(editor, entry))).fight
    except Refusal as refusal:
        return paragraphs(width, (str(refusal), "danger"))
    if fight is None:
        return []
    name = slug(entry.fields["name"])
    who = next((u.id for u in fight.combatants.values() if slug(u.sheet.name) == name), None)
    view = editor.rules.view(fight, who)
    rated = threat_of(editor, fight, view)
    threat = [*wrap((("With it: ", "dim"), *rated), width), ()] if rated else []
    return [*threat, *cards.sheet(view.sheet, (width, height * 2)).rows]


def ask_for_crew(
    app: App[object],
    library: Library,
    read: Callable[[str], list[seating.Member]],
    answer: Callable[[list[seating.Member]], object],
    prompt: str = "Crew",
    names: str = "",
) -> None:
    """Ask for names, completing the library's, and showing who each is and where they sit."""
    known = seating.library_crew(library)

    def preview(typed: str) -> Row:
        crew = read(typed)
        pieces: list[Piece] = []
        for each in crew:
            words = f"{as_text(each.name)} ✓" if each.sheet else as_text(each.name)
            pieces.append((f"{words} ", "good" if each.sheet else "plain"))
            pieces.append((f"{seating.seat_name(each.entry)}  ".lstrip(), "dim"))
        sheets = [each.sheet for each in crew]
        others = [as_text(each["name"]) for each in known.values() if each not in sheets]
        told = "✓ brings its numbers." if any(sheets) else _CREW_HINT
        if others:
            told += f" Imported: {listing(others, 'and', most=6)}."
        return (*pieces, (f"\n{told}" if crew else told, "dim"))

    # Bo may be someone new, and not the start of Boris.
    ask(
        app,
        prompt,
        lambda typed: answer(read(typed)),
        names,
        words=list(known),
        preview=preview,
        enter_completes=False,
    )


def crew(app: App[object], editor: EncounterEditor, select: Select) -> None:
    def add(newcomers: list[seating.Member]) -> None:
        if newcomers:
            _add_entries(app, editor, select, "crew", [each.entry for each in newcomers])

    library = editor.library
    ask_for_crew(app, library, partial(seating.crew_named, library=library), add)
