"""Asking at what threat to draft a fight."""

from collections.abc import Callable
from functools import partial

from textual.app import App

from tacship.files.encounter_editor.drafting import replaced_entries
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.ui.screens.builder.panes import death_notes
from tacship.ui.screens.dialogs import choose
from tacship.ui.widgets.item_list import Item

_ABOUT = "Foes from the library, terrain and a goal, for this party. r then draws again."
_REPLACES = "It replaces the foes, terrain, clocks, goals and events. u brings them back."


def pick_threat(
    app: App[object], editor: EncounterEditor, last: str, draft: Callable[[str], None]
) -> None:
    """The cursor starts on the `last` threat that was drafted, or else on the usual one."""
    drafting = editor.editing.drafting()
    page = [(_ABOUT, ""), (drafting.measure, "dim"), *death_notes(editor.preview)]
    if replaced_entries(editor):
        page.append((_REPLACES, "warning"))
    items = {
        threat: Item(threat.capitalize(), "", tuple(page), partial(draft, threat))
        for threat in drafting.threats
    }
    choose(app, "Draft a fight", items.values(), at=items[last or drafting.usual_threat])
