"""Key presses, and reading them from Textual's events, which differ between terminals."""

from typing import NamedTuple

from textual import constants, events

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

#: The kitty protocol reports a press of one of these as a key in its own right.
_MODIFIER_KEYS = {
    *(
        f"{side}_{modifier}"
        for side in ("left", "right")
        for modifier in ("shift", "control", "alt", "super", "hyper", "meta")
    ),
    *("iso_level3_shift", "iso_level5_shift", "caps_lock", "num_lock", "scroll_lock"),
}
_UNUSED_MODIFIERS = ("alt+", "super+", "hyper+", "meta+")
#: Chords that do the same as another key.
_SAME_AS = {
    "alt+left": "ctrl+left",
    "alt+b": "ctrl+left",
    "alt+right": "ctrl+right",
    "alt+f": "ctrl+right",
    "alt+backspace": "ctrl+w",
    "ctrl+backspace": "ctrl+w",
    "shift+backspace": "backspace",
    "shift+enter": "enter",
}


class Key(NamedTuple):
    #: Textual's name for it, such as "enter" or "ctrl+p".
    name: str
    #: What it types, if anything.
    text: str = ""


class Keyboard:
    def __init__(self) -> None:
        self._alt_is_down = False

    def read(self, event: events.Key) -> Key | None:
        """Return None for a press that no screen should see."""
        name = f"alt+{event.key}" if self._alt_is_down else event.key
        # With the kitty protocol off, Alt+Left comes as an Escape with no character, then Left.
        self._alt_is_down = constants.DISABLE_KITTY_KEY and name == "escape" and not event.character
        if self._alt_is_down or name.rpartition("+")[2] in _MODIFIER_KEYS:
            return None
        if name in _SAME_AS:
            return Key(_SAME_AS[name])
        if any(modifier in name for modifier in _UNUSED_MODIFIERS):
            return None
        return Key(name, event.character or "" if event.is_printable else "")
