"""The fight screen's keys that are not commands. A command's key is declared with its verb."""

from typing import NamedTuple


class Control(NamedTuple):
    #: Its name in `FightScreen.run_control`.
    action: str
    keys: tuple[str, ...]
    summary: str


CONTROLS = (
    Control("type_command", (":",), "Type a command"),
    Control("open_palette", ("ctrl+p",), "Palette: find anything"),
    Control("select_next", ("j",), "Select the next combatant"),
    Control("select_previous", ("k",), "Select the one before"),
    Control("focus_next", ("tab",), "Next pane; arrows scroll it"),
    Control("zoom", ("z",), "Enlarge the pane"),
    Control("reset", ("escape",), "Back to the active turn"),
    Control("suggest", ("g",), "Suggest the enemy's turn"),
    Control("amend", ("A",), "Amend an earlier command"),
    Control("edit_sheet", ("E",), "Edit the selected sheet"),
    Control("show_players_view", ("p",), "See what the players see"),
    Control("switch_guide", ("G",), "Guide to a first round"),
    Control("switch_theme", ("ctrl+t",), "Light or dark theme"),
    Control("open_help", ("?", "f1"), "Help and rules"),
    Control("go_home", ("o",), "Open another fight"),
    Control("leave", ("q", "ctrl+q"), "Quit; all is saved"),
)

#: ctrl+c only cancels, so that pressing it once too often does not quit.
NOTHING_TO_CANCEL = "There is nothing to cancel. To quit, press q"

BY_KEY = {key: control for control in CONTROLS for key in control.keys}
#: What people type on the command line when they have not found the key.
BY_WORD = {"help": BY_KEY["?"], "quit": BY_KEY["q"], "exit": BY_KEY["q"], "q": BY_KEY["q"]}
