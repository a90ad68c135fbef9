"""Taking an entry out of an encounter that is being built."""

from collections.abc import Callable

from textual.app import App

from tacship.core.errors import Location
from tacship.core.names import slug
from tacship.files.encounter_editor import goal_drafts
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.goal_lines import GoalLines
from tacship.files.encounters.party_members import name_of
from tacship.ui.screens.dialogs import confirm
from tacship.ui.screens.forms import as_text


def remove(
    app: App[object], editor: EncounterEditor, entry: Location, done: Callable[[], None]
) -> None:
    """One whose stat block an event needs goes into reserve, and from there only if confirmed."""

    def delete() -> None:
        editor.put(entry, None)
        done()

    fields = editor.preview.typed(entry)
    name = as_text(fields)
    if entry[0] == goal_drafts.CLOCKS:
        goal_drafts.remove_clock(editor, entry)
        done()
    elif not _is_needed_by_an_event(editor, entry):
        delete()
    elif fields.get("reserve"):
        # The notice from the last x would cover the question.
        app.clear_notifications()
        confirm(app, f"An event adds {name}. Delete its stat block?", delete)
    else:
        # A reserve's count would become the number that a bare `add` brings.
        editor.change({(*entry, "reserve"): True, (*entry, "count"): None})
        done()
        app.notify(f"{name} now waits in reserve, since an event adds it.")


def _is_needed_by_an_event(editor: EncounterEditor, entry: Location) -> bool:
    preview = editor.preview
    if preview.fight is None or entry not in preview.entries() or preview.is_member(entry):
        return False
    fields = preview.typed(entry)
    key = slug(name_of(fields))
    is_the_librarys = slug(str(fields.get("from", ""))) == key
    others = [preview.typed(each) for each in preview.entries() if each != entry]
    if is_the_librarys or any(slug(name_of(each)) == key for each in others):
        return False
    return GoalLines(editor.rules, preview.fight, editor.library).is_added_by_an_event(key)
