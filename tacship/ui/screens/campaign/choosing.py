"""Finding the party to show between fights, or making one from an encounter's ship and crew."""

from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from textual.app import App

from tacship import rules
from tacship.core.errors import Refusal
from tacship.core.models import printable
from tacship.files.campaign import parties
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.library.loading import open_library
from tacship.files.saves.save import Save
from tacship.files.toml.drafts import TomlDraft
from tacship.session.carrying import party_path
from tacship.ui.screens.builder.new_party import ask_for_numbers, ask_for_party, without_a_party
from tacship.ui.screens.campaign.screen import BetweenFightsScreen
from tacship.ui.screens.dialogs import choose
from tacship.ui.screens.forms import as_text
from tacship.ui.widgets.item_list import Item

_HOW = "Its ship and crew become a party of your own, as they are before the fight."
_OF_IMPORTED = "Name their ship, and each is given the station that suits them."
_NONE_YET = "There is no party yet. Open this fight and press B, and it is made with its damage"


def show(app: App[object], path: Path) -> None:
    app.push_screen(BetweenFightsScreen(path))


def choose_party(app: App[object], selected: Path | None, *, is_save: bool) -> None:
    """Show the party of the selected fight or encounter if it has one, and else ask which."""
    own, encounter = None, None
    with suppress(Refusal):
        if selected and is_save:
            with closing(Save.open(selected, glance=True)) as save:
                own = party_path(save)
        elif selected:
            encounter = EncounterFile(selected)
            own = encounter.party.path if encounter.party else None
    if own:
        show(app, own)
        return
    options = [
        Item(
            as_text(file.tables["ship"]),
            as_text(file.path.name),
            ((as_text(file.tables.get("crew")), "party"),),
            partial(show, app, file.path),
        )
        for file in parties.known_parties()
    ]
    # Characters are imported for the first rule set.
    if imported := without_a_party(open_library(rules.load(rules.NAMES[0]))):
        about = (", ".join(imported), "party"), (_OF_IMPORTED, "")
        make = partial(ask_for_party, app, rules.NAMES[0], partial(_finish, app))
        options.append(Item("A new party", "Your imported PCs", about, make))
    start = options[-1] if imported else None
    if encounter:
        source = f"From {printable(encounter.file.path.name)}"
        page = ((source, "accent"), (_HOW, ""))
        options.append(Item("A new party", source, page, partial(_make, app, encounter)))
    if not options:
        raise Refusal(_NONE_YET if is_save else "There is no party yet. b builds one")
    choose(app, "Which party?", options, at=start)


def _finish(app: App[object], party: TomlDraft) -> None:
    editor = EncounterEditor(parties.empty_encounter(party), party)
    if editor.preview.mistakes:
        raise Refusal(editor.preview.mistakes[0])

    def done() -> None:
        path = (editor.drafts.party or party).write().path
        app.push_screen(BetweenFightsScreen(path, is_new=True))

    ask_for_numbers(app, editor, done)


def _make(app: App[object], encounter: EncounterFile) -> None:
    show(app, parties.party_of(encounter, open_library(encounter.rules)).write().path)
