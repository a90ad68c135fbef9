"""Evening out the keys that different terminals send."""

from textual import constants, events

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
#: Chords that do the same as another key. Textual's Input would delete to the right on either
#: backspace chord, which no shell does.
_SAME_AS = {
    "alt+left": "ctrl+left",
    "alt+b": "ctrl+left",
    "alt+right": "ctrl+right",
    "alt+f": "ctrl+right",
    "alt+backspace": "ctrl+w",
    "ctrl+backspace": "ctrl+w",
    "shift+backspace": "backspace",
    "shift+enter": "enter",
    # What Enter becomes if it is typed before the app has taken over the terminal.
    "ctrl+j": "enter",
}
#: The kitty protocol gives the keypad's signs names of their own, which no binding has.
_KEYPAD = {
    "add": "plus",
    "subtract": "minus",
    "multiply": "asterisk",
    "divide": "slash",
    "decimal": "full_stop",
}


class Keyboard:
    def __init__(self) -> None:
        self._alt_is_down = False

    def read(self, event: events.Key) -> events.Key | None:
        """Return the key that the screens should see, or None for one that does nothing."""
        name = f"alt+{event.key}" if self._alt_is_down else event.key
        # With the kitty protocol off, Alt+Left comes as an Escape with no character, then Left.
        self._alt_is_down = constants.DISABLE_KITTY_KEY and name == "escape" and not event.character
        if self._alt_is_down or name.rpartition("+")[2] in _MODIFIER_KEYS:
            return None
        if name in _KEYPAD:
            return events.Key(_KEYPAD[name], event.character)
        if name in _SAME_AS:
            return events.Key(_SAME_AS[name], None)
        if any(modifier in name for modifier in _UNUSED_MODIFIERS):
            return None
        return event
