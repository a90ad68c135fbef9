"""The questions that start a new encounter: its rules, title and party, and the rules' own."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import App

from tacship import rules
from tacship.core.errors import Refusal
from tacship.files.campaign import parties
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.toml.drafts import TomlDraft
from tacship.ui.board.rows import Row
from tacship.ui.screens.base import switch_to
from tacship.ui.screens.builder.encounter import Builder
from tacship.ui.screens.builder.new_party import ask_for_numbers, ask_for_party
from tacship.ui.screens.dialogs import ask, choose
from tacship.ui.screens.forms import as_text
from tacship.ui.widgets.item_list import Item, paragraphs


def new_encounter(app: App[object]) -> None:
    def item(name: str) -> Item:
        def about(width: int, _: int) -> Sequence[Row]:
            return paragraphs(width, (rules.load(name).editing().summary, ""))

        return Item(name, "", about, partial(_ask_title, app, partial(_pick_party, app, name)))

    choose(app, "Which rules?", map(item, rules.NAMES))


def new_encounter_for(app: App[object], ruleset: str, party: TomlDraft) -> None:
    _ask_title(app, lambda title: _build(app, ruleset, title, party))


def _ask_title(app: App[object], go_on: Callable[[str], None]) -> None:
    def titled(title: str) -> None:
        if not title:
            raise Refusal("Give it a title")
        go_on(title)

    ask(app, "Title", titled, "Tonight's fight")


def _pick_party(app: App[object], ruleset: str, title: str) -> None:
    build = partial(_build, app, ruleset, title)

    new_party = partial(ask_for_party, app, ruleset, partial(build, is_new=True))
    options = []
    for file in parties.known_parties(ruleset):
        ship, crew = file.tables["ship"], file.tables.get("crew")
        about = (as_text(crew), "party"), (_damage(ship), "warning")
        draft = TomlDraft(file.path, file.text, file.text)
        options.append(Item(as_text(ship), as_text(file.path.name), about, partial(build, draft)))
    if options:
        new = Item("A new party", "", (("Name a ship and its crew.", ""),), new_party)
        choose(app, "Which party?", [*options, new])
    else:
        new_party()


def _damage(ship: dict[str, object]) -> str:
    labels = {"hp_now": "Hull", "wrecked": "wrecked", "broken": "broken:"}
    return as_text({label: ship[key] for key, label in labels.items() if key in ship})


def _build(
    app: App[object], ruleset: str, title: str, party: TomlDraft, *, is_new: bool = False
) -> None:
    """Ask the rules' own question if any, open the builder, and ask for a new party's numbers."""

    def show(editor: EncounterEditor) -> None:
        builder = Builder(editor)
        switch_to(app, builder)
        advice = "Press D to have a fight drafted for this party."
        advise = partial(builder.call_later, builder.notify, advice)
        if is_new:
            ask_for_numbers(app, editor, advise)
        else:
            advise()

    empty = EncounterEditor.new(ruleset, title, party)
    starter = empty.editing.starter
    if starter is None:
        show(empty)
        return

    def start(answer: str) -> None:
        show(EncounterEditor.new(ruleset, title, party, starter.document(answer)))

    ask(app, starter.prompt, start, hint=starter.hint, skip=partial(show, empty))
