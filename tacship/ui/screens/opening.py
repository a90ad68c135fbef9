"""Opening an encounter: resume its unfinished fight, start afresh, or ask which."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tacship.core.models import printable
from tacship.files.encounters import encounter_file
from tacship.session import opening
from tacship.session.session import Session
from tacship.ui.screens.base import Host, Screen
from tacship.ui.screens.fight import FightScreen
from tacship.ui.screens.picker import Item, Picker, text_page


def open_encounter(
    host: Host, path: Path, *, new: bool = False, save: Path | None = None, seed: int | None = None
) -> Screen:
    """Resume its unfinished fight if it has one, asking first if the file has changed."""
    encounter = encounter_file.EncounterFile(path)
    waiting = None if new else opening.unfinished(encounter, save)

    def afresh() -> Session:
        return opening.start(encounter, save or opening.fresh_path(encounter), seed)

    if waiting is None:
        return FightScreen(host, afresh())
    if not waiting.changed:
        return FightScreen(host, opening.resume_from(waiting.path, encounter))

    def choice(name: str, text: str, session: Callable[[], Session]) -> Item:
        def pick() -> None:
            host.switch_to(FightScreen(host, session()))

        files = printable(path.name) + (" or its party" if encounter.party else "")
        changed = f"{files} has changed since its unfinished fight began."
        return Item(name, "", "Which fight?", text_page((changed, "warning"), (text, "")), pick)

    resume = partial(opening.resume_from, waiting.path, encounter)
    about = "Go on with the numbers that it has. :reload takes the new ones."
    items = [
        choice("Resume the fight", about, resume),
        choice("Start afresh", "Begin again from the file. The old fight is kept.", afresh),
    ]
    return Picker(host, "The file has changed", items, searching=False)
