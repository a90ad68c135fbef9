"""Importing a stat block that is pasted into a fight."""

from collections.abc import Callable

from textual.app import App

from tacship.ui.screens.fight.command_line import CommandLine
from tacship.ui.screens.fight.controls import BY_WORD
from tacship.ui.screens.importing.recognizing import is_import


def import_pasted(
    app: App[object], line: CommandLine, text: str, play: Callable[[list[str]], None]
) -> bool:
    """Start importing a text and return True, unless it is meant for a command or an answer."""
    is_free = not line.pending and (line.offered or line.text.strip() in ("", "add"))
    if not (is_free and is_import(text, {*line.session.rules.verbs, *BY_WORD})):
        return False
    from tacship.ui.screens.importing.destinations import ToFight
    from tacship.ui.screens.importing.text_screen import import_text

    import_text(app, text.strip(), ToFight(line.session, play))
    return True
