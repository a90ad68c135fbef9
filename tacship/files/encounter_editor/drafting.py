"""Having a fight drafted for the party of an encounter that is being built."""

from random import Random
from typing import Any

from tacship.core.drafting import Draft
from tacship.core.errors import Location, Refusal
from tacship.core.state.fight import Fight
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.goal_drafts import GOAL_TABLES
from tacship.files.encounter_editor.previews import Edit
from tacship.files.encounters.typical_party import with_typical_numbers

#: How often to draw before giving up on one that is sound, and not the same as the last.
_TRIES = 10


def draft_fight(editor: EncounterEditor, threat: str, dice: Random) -> None:
    """Replace the foes, terrain, clocks, goals and events with a draft, as one undo step."""
    drafting, party = editor.editing.drafting(), _party_alone(editor)
    problem = Refusal(f"The library has no other {threat} fight for this party")
    for _ in range(_TRIES):
        edits = _edits(editor, drafting.draw(party, editor.library, threat, dice))
        try:
            preview = editor.trial(edits)
        except Refusal as refusal:
            problem = Refusal(f"No draft would open: {refusal}")
            continue
        if preview.fight and preview.document != editor.preview.document:
            editor.apply(edits)
            return
    raise problem


def replaced_entries(editor: EncounterEditor) -> list[Location]:
    """The entries that a draft takes the place of. Anyone on the party's side stays."""
    drafting, document = editor.editing.drafting(), editor.preview.document
    return [
        (table, at)
        for table in (*drafting.foe_tables, *drafting.terrain_tables, *GOAL_TABLES)
        if isinstance(listed := document.get(table), list)
        for at, entry in enumerate(listed)
        if not (isinstance(entry, dict) and entry.get("side") == "party")
    ]


def _party_alone(editor: EncounterEditor) -> Fight:
    """The party as a forecast would take it. A mistake in what is replaced does not matter."""
    preview = editor.preview
    if preview.fight is None:
        preview = editor.previews.of(editor.drafts.edited(*_edits(editor, Draft({}))))
    if preview.fight is None:
        raise Refusal(f"First mend this: {preview.mistakes[0]}")
    return with_typical_numbers(editor.rules, editor.library, preview.fight).fight


def _edits(editor: EncounterEditor, draft: Draft) -> list[Edit]:
    replaced = replaced_entries(editor)
    # The last first, since each removal moves those after it.
    edits = [Edit(False, entry, None) for entry in reversed(replaced)]
    for table, entries in draft.tables.items():
        listed: list[Any] = editor.preview.document.get(table, [])
        kept = len(listed) - sum(entry[0] == table for entry in replaced)
        edits += (Edit(False, (table, at), each) for at, each in enumerate(entries, kept))
    return edits + editor.edits_for(draft.changes, here=True)
