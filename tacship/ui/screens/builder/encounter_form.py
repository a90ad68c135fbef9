"""The form for an encounter's own keys: its titles, its table's settings, its party and rules."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import App

from tacship import rules
from tacship.core.errors import Refusal
from tacship.core.loading.json_schema import shape_of
from tacship.core.models import printable
from tacship.files.campaign import parties
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.goal_drafts import GOAL_TABLES
from tacship.ui.board.rows import Row, style_if
from tacship.ui.screens.dialogs import ask, choose
from tacship.ui.screens.forms import FormScreen, Place, as_text
from tacship.ui.widgets.item_list import Item

#: Opens the builder afresh, on an encounter that has other rules or another party.
Rebuild = Callable[[EncounterEditor], object]


def encounter_form(app: App[object], editor: EncounterEditor, rebuild: Rebuild) -> FormScreen:
    def file_text(width: int, height: int) -> list[Row]:
        lines = editor.drafts.own.text.expandtabs().splitlines()[:height]
        return [((printable(line), style_if(line.startswith("["), "accent")),) for line in lines]

    party = editor.party_name or "in this file"
    buttons = [
        Item("Party", party, pick=partial(_choose_party, app, editor, rebuild)),
        Item("Rules", editor.rules.name, pick=partial(_choose_rules, app, editor, rebuild)),
    ]
    shape = shape_of(editor.editing.encounter).without(("rules", *GOAL_TABLES))
    return FormScreen(Place(editor, (), shape, file_text), buttons)


def _choose_party(app: App[object], editor: EncounterEditor, rebuild: Rebuild) -> None:
    def use(path: Path | None) -> None:
        rebuild(editor.with_party(path))

    def use_typed(text: str) -> None:
        if not text:
            raise Refusal("Give the party file's name")
        # Path's own method raises on an unknown user.
        use(editor.drafts.own.path.parent / os.path.expanduser(text))  # noqa: PTH111

    options = [
        Item(
            as_text(file.tables["ship"]),
            as_text(file.path.name),
            ((as_text(file.tables.get("crew")), "party"),),
            partial(use, file.path),
        )
        for file in parties.known_parties(editor.rules.name)
        if file.path.resolve() != editor.drafts.own.path.resolve()
    ]
    hint = "Its path, from the encounter's folder."
    other = Item("Another file", "", ((hint, ""),), partial(ask, app, "File", use_typed, hint=hint))
    about = (("Only the ship and crew that this encounter's own file holds.", ""),)
    choose(app, "Which party?", [*options, other, Item("(none)", "", about, partial(use, None))])


def _choose_rules(app: App[object], editor: EncounterEditor, rebuild: Rebuild) -> None:
    def use(name: str) -> None:
        rebuild(editor.with_rules(name))

    about = (("Every key in the encounter and its party has to suit the new rules.", ""),)
    choose(app, "Which rules?", [Item(name, "", about, partial(use, name)) for name in rules.NAMES])
