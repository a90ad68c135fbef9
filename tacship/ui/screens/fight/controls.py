"""The fight screen's keys that are not commands. A command's key is declared with its verb."""

from textual.binding import Binding

#: Help and the palette list these.
CONTROLS = (
    Binding("colon", "type_command", "Type a command", key_display=":"),
    Binding("ctrl+p", "open_palette", "Palette: find anything"),
    Binding("j", "select_next(1)", "Select the next combatant"),
    Binding("k", "select_next(-1)", "Select the one before"),
    Binding("tab", "next_pane(1)", "Next pane; arrows scroll it"),
    Binding("z", "zoom", "Enlarge the pane"),
    Binding("escape", "back", "Back to the active turn"),
    Binding("g", "suggest", "Suggest this turn"),
    Binding("ctrl+f", "forecast", "Forecast the rest of the fight"),
    Binding("ctrl+g", "list_goals", "Clocks, goals and events"),
    Binding("A", "amend", "Amend an earlier command"),
    Binding("E", "edit_sheet", "Edit the selected sheet"),
    Binding("p", "show_players_view", "See what the players see"),
    Binding("P", "app.open_table", "Open the table to phones"),
    Binding("ctrl+y", "app.admit", "Admit a player who asks"),
    Binding("enter", "proposal('accept')", "Accept a player's move"),
    Binding("ctrl+e", "proposal('edit')", "Edit a player's move"),
    Binding("ctrl+x", "proposal('decline')", "Decline a player's move"),
    Binding("G", "switch_guide", "Guide to a first round"),
    Binding("ctrl+t", "app.toggle_dark", "Light or dark theme"),
    Binding("question_mark,f1", "open_help", "Help and rules", key_display="?"),
    Binding("B", "between_fights", "Between fights: repair, rest, level up"),
    Binding("o", "go_home", "Open another fight"),
    Binding("q", "app.quit", "Quit; all is saved"),
)

MOVES = (
    Binding("shift+tab", "next_pane(-1)"),
    Binding("left", "arrow(-1, 0)"),
    Binding("right", "arrow(1, 0)"),
    Binding("up", "arrow(0, -1)"),
    Binding("down", "arrow(0, 1)"),
    Binding("pageup", "page(-1)"),
    Binding("pagedown", "page(1)"),
)

#: The action for what people type on the command line when they have not found the key.
BY_WORD = {
    "forecast": "forecast",
    "help": "open_help",
    "quit": "app.quit",
    "exit": "app.quit",
    "q": "app.quit",
}


def key_of(control: Binding) -> str:
    return control.key_display or control.key
