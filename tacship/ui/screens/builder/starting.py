"""The questions that start a new encounter: its rules, its title and its party."""

from collections.abc import Sequence
from functools import partial

from tacship import rules
from tacship.core.errors import Refusal
from tacship.files.campaign import parties
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.library.loading import open_library
from tacship.files.toml.drafts import TomlDraft
from tacship.ui.board.rows import Row
from tacship.ui.screens.base import Host
from tacship.ui.screens.builder.adding import CREW_HINT, crew_named
from tacship.ui.screens.builder.encounter import Builder
from tacship.ui.screens.dialogs import Ask, choose
from tacship.ui.screens.forms import as_text, edit
from tacship.ui.screens.picker import text_page


def new_encounter(host: Host) -> None:
    def about(name: str, width: int, height: int) -> Sequence[Row]:
        return text_page((rules.load(name).editing().summary, ""))(width, height)

    options = ((n, "", partial(about, n), partial(_ask_title, host, n)) for n in rules.NAMES)
    choose(host, "Which rules?", options)


def _ask_title(host: Host, ruleset: str) -> None:
    host.show(Ask(host, "Title", partial(_pick_party, host, ruleset), "Tonight's fight"))


def _pick_party(host: Host, ruleset: str, title: str) -> None:
    if not title:
        raise Refusal("Give it a title")

    def build(party: TomlDraft) -> None:
        host.switch_to(Builder(host, EncounterEditor.new(ruleset, title, party)))

    def new_party() -> None:
        ask_crew = partial(_ask_crew, host, ruleset, title)
        host.show(Ask(host, "The party's ship", ask_crew, "Starship"))

    options = []
    for file in parties.known_parties(ruleset):
        ship, crew = file.tables["ship"], file.tables.get("crew")
        about = text_page((as_text(crew), "party"), (_damage(ship), "warning"))
        draft = TomlDraft(file.path, file.text, file.text)
        options.append((as_text(ship), as_text(file.path.name), about, partial(build, draft)))
    if options:
        about = text_page(("Name a ship and its crew.", ""))
        choose(host, "Which party?", [*options, ("A new party", "", about, new_party)])
    else:
        new_party()


def _damage(ship: dict[str, object]) -> str:
    labels = {"hp_now": "Hull", "wrecked": "wrecked", "broken": "broken:"}
    return as_text({label: ship[key] for key, label in labels.items() if key in ship})


def _ask_crew(host: Host, ruleset: str, title: str, ship: str) -> None:
    editing = rules.load(ruleset).editing()

    def editor(names: str) -> EncounterEditor:
        crew = crew_named(names, editing.seats, open_library(rules.load(ruleset)).entries)
        tables: dict[str, object] = {
            "ship": {"name": ship, **editing.new_ship},
            "crew": crew or None,
        }
        return EncounterEditor.new(ruleset, title, parties.new_party(ruleset, ship, tables))

    def build(names: str) -> None:
        builder = Builder(host, editor(names))
        host.switch_to(builder)
        _ask_ship(builder, editing.ship_questions)

    editor("")  # A bad name is refused while it is still on the line.
    host.show(Ask(host, "Crew", build, hint=CREW_HINT))


def _ask_ship(builder: Builder, keys: tuple[str, ...]) -> None:
    if keys:
        edit(builder.host, builder.place(("ship", keys[0])), partial(_ask_ship, builder, keys[1:]))
