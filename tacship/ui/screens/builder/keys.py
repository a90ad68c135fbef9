"""The builder's keys, and the help and the palette that list them."""

from collections.abc import Iterator

from textual.binding import Binding

from tacship.ui.screens.palette import Entry, ScreenCommands
from tacship.ui.screens.picker import Picker
from tacship.ui.widgets.item_list import Item

_ARROWS = "←↑↓→"


def _key(key: str, action: str, name: str, about: str, shown_as: str | None = None) -> Binding:
    return Binding(key, action, name, key_display=shown_as, tooltip=about)


#: Where several share a key, the first that suits the selected entry is used.
KEYS = [
    _key("a", "add", "add", "Add an enemy, a hazard or anything else from the library."),
    _key(
        "D", "draft", "draft", "Have a fight drafted for this party, at a threat that you choose."
    ),
    _key("r", "draw_again", "redraw", "Have another drafted, at the same threat."),
    _key("c", "crew", "crew", "Add crew, to the party or to this encounter only."),
    _key("enter", "edit", "edit", "Change any key of the selected entry."),
    _key("left", "nudge(-1, 0)", "place", "Move it on its map, or turn a ship round.", _ARROWS),
    Binding("right", "nudge(1, 0)"),
    Binding("up", "nudge(0, -1)"),
    Binding("down", "nudge(0, 1)"),
    _key("j", "step(1)", "select", "Select the next entry, or the one before.", "j k"),
    Binding("tab", "step(1)"),
    Binding("k,shift+tab", "step(-1)"),
    _key("s", "save", "save", "Write the encounter, and its party if that has changed."),
    _key("p", "play", "play", "Save, and start the fight."),
    _key("plus", "count(1)", "count", "Have one more of it, or one fewer.", "+ -"),
    Binding("minus", "count(-1)"),
    _key("plus", "level(1)", "level", "Raise or lower a party ship's level or tier.", "+ -"),
    Binding("minus", "level(-1)"),
    _key("x", "remove", "remove", "Take it out, or put it in reserve if an event adds it."),
    _key("x", "sit_out", "sit out", "Leave a member of the party out of this encounter only."),
    _key("x", "bring_back", "bring back", "Put a member who sits out back in."),
    _key("X", "leave_party", "leave party", "Take a member out of the party, in every encounter."),
    _key("u", "undo", "undo", "Take back the last change."),
    _key("f", "forecast", "forecast", "See how the fight is likely to go."),
    _key(
        "o", "odds", "odds", "Find the smallest changes that give the chance of victory you want."
    ),
    _key("d", "edit_deck", "deck", "Draw the selected ship's deck, or else the party's."),
    _key("i", "import", "import", "Add a stat block from a file, or type one. Or just paste it."),
    _key("e", "edit_encounter", "encounter", "Change its table's settings, party and other keys."),
    _key("g", "add_to('goals')", "goal", "Add a way to win or lose, or a bonus."),
    _key("v", "add_to('events')", "event", "Add something that happens on cue."),
    _key("C", "add_to('clocks')", "clock", "Add a clock: progress in steps, or a countdown."),
    _key("t", "edit_key('title')", "title", "Change the title that you see."),
    _key("n", "edit_key('notes')", "notes", "Write your notes on this encounter."),
    _key("T", "edit_key('public_title')", "players' title", "Change the title that they see."),
    Binding("pagedown", "scroll_sheet(1)"),
    Binding("pageup", "scroll_sheet(-1)"),
    _key("question_mark", "help", "help", "List these keys. ctrl+p finds them by name.", "?"),
    _key("escape,ctrl+c,q", "back", "leave", "Go home, asking first if there are changes.", "esc"),
    # A key that suits nothing here says why.
    Binding("left,right,up,down", "explain('nudge')"),
    Binding("plus,minus", "explain('level')"),
    Binding("r", "explain('draw_again')"),
    Binding("x", "explain('remove')"),
    Binding("X", "explain('leave_party')"),
    Binding("d", "explain('edit_deck')"),
]

_MOUSE = (
    "Click an entry or a token to select it, and again to edit it.",
    "Click a square or a zone to put the selected one there, or drag a token to it.",
    "The wheel scrolls whatever is under it. Page Up and Page Down scroll the sheet.",
)
_DECK_MOUSE = (
    "In the deck editor, a click moves the cursor. Dragging paints with the last wall, floor, "
    "door, rough or erase. After b, or with the right button, it marks a block to paint."
)


def _entries() -> Iterator[Entry]:
    for each in KEYS:
        if each.tooltip:
            yield Entry(each.description, each.key_display or each.key, each.tooltip, each.action)


def help_screen() -> Picker[None]:
    items = [
        Item(name, key, ((key, "key"), (about, "")), words=about)
        for name, key, about, _ in _entries()
    ]
    texts = (*_MOUSE, _DECK_MOUSE)
    mouse = Item("the mouse", "", tuple((text, "") for text in texts), words=" ".join(texts))
    return Picker("The builder's keys", [mouse, *items])


class BuilderCommands(ScreenCommands):
    def entries(self) -> Iterator[Entry]:
        for entry in _entries():
            name = entry.action.partition("(")[0]
            # Moving about makes sense only from the keys.
            if name not in ("nudge", "step") and self.screen.check_action(name, ()):
                yield entry
