"""The questions that make a party: its ship, its crew, and the numbers that they still lack."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from textual.app import App

from tacship import rules
from tacship.core import limits
from tacship.core.commands.words import read_number
from tacship.core.errors import Location
from tacship.core.library import Library
from tacship.core.loading.json_schema import shape_of
from tacship.core.names import slug
from tacship.core.state.statistics import title
from tacship.files.campaign import parties
from tacship.files.encounter_editor import seating
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounters.party_members import name_of
from tacship.files.library.loading import open_library
from tacship.files.toml.drafts import TomlDraft
from tacship.ui.board.rows import Row
from tacship.ui.screens.builder import panes
from tacship.ui.screens.builder.adding import ask_for_crew
from tacship.ui.screens.dialogs import ask
from tacship.ui.screens.forms import Place, as_text, edit

#: More PCs than this in no party are hardly one new crew, so they are not filled in.
_LARGEST_CREW = 8


def without_a_party(library: Library) -> list[str]:
    """The names of the library's PCs who are in none of the user's parties."""
    taken = set()
    for file in parties.known_parties():
        crew = file.tables.get("crew")
        for fields in crew if isinstance(crew, list) else ():
            if isinstance(fields, dict):
                taken |= {slug(name_of(fields)), slug(str(fields.get("from", "")))}
    known = seating.library_crew(library)
    return [as_text(fields["name"]) for key, fields in known.items() if key not in taken]


def ask_for_party(app: App[object], ruleset: str, done: Callable[[TomlDraft], None]) -> None:
    """Ask for a ship's name and its crew. `done` gets the party, which is not yet written."""
    party_rules = parties.party_rules(rules.load(ruleset))
    editing, library = party_rules.editing(), open_library(party_rules)

    def crew_of(names: str) -> list[seating.Member]:
        return list(seating.seated(seating.crew_named(names, library), editing))

    def party(name: str, crew: Sequence[seating.Member]) -> TomlDraft:
        ship = {"name": name, **editing.new_ship}
        levels = [each.sheet["level"] for each in crew if "level" in each.sheet]
        if levels and "level" in editing.ship_questions:
            ship["level"] = max(round(sum(levels) / len(levels)), 1)
        tables = {"ship": ship, "crew": [each.entry for each in crew] or None}
        return parties.new_party(party_rules.name, name, tables)

    def ask_crew(ship: str) -> None:
        # A bad name is refused while it is still on the line.
        EncounterEditor.new(ruleset, "Check", party(ship, ()))
        free = without_a_party(library)
        names = ", ".join(free) if len(free) <= _LARGEST_CREW else ""
        ask_for_crew(app, library, crew_of, lambda crew: done(party(ship, crew)), names=names)

    ask(app, "The party's ship", ask_crew, "Starship")


def ask_for_numbers(app: App[object], editor: EncounterEditor, then: Callable[[], object]) -> None:
    """Ask the rules' questions about the ship, and for what each PC lacks at their station."""

    def page(width: int, height: int) -> Sequence[Row]:
        view = panes.view_of(editor, ("ship",))
        return panes.About.entry(editor, ("ship",), view).beside_form(width, height)

    ship = Place(editor, (), shape_of(editor.editing.encounter), page).below("ship")
    questions = [partial(edit, app, ship.below(key)) for key in editor.editing.ship_questions]
    questions += (partial(_ask_number, app, editor, *each) for each in _lacking(editor))
    _in_turn(questions, then)


def _in_turn(questions: Sequence[Callable[..., None]], then: Callable[[], object]) -> None:
    if questions:
        questions[0](partial(_in_turn, questions[1:], then))
    else:
        then()


def _lacking(editor: EncounterEditor) -> Iterator[tuple[Location, str]]:
    """A PC who is only a name lacks everything, and is asked in play."""
    for entry in editor.preview.entries():
        fields = editor.preview.typed(entry)
        key = editor.editing.seat_numbers.get(seating.seat_name(fields))
        if key and "from" in fields and seating.number_in(fields, key) is None:
            yield entry, key


def _ask_number(
    app: App[object], editor: EncounterEditor, entry: Location, key: str, then: Callable[[], object]
) -> None:
    fields, label = editor.preview.typed(entry), title(key.replace("_", " "))

    def put(typed: str) -> None:
        if typed:
            number = read_number(typed.removeprefix("+"), label, -limits.NUMBER, limits.NUMBER)
            if key in editor.editing.keys["crew"]:
                editor.put((*entry, key), number)
            else:
                # Their other skills still come from the library, and so follow a new export.
                editor.put((*entry, "skills"), {key: number})
        then()

    station = seating.seat_name(fields)
    hint = f"The modifier for the {station} station. Leave it empty to be asked in play."
    ask(app, f"{as_text(fields)}'s {label}", put, hint=hint, skip=then)
