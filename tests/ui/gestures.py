"""Random things for a GM to do: keys, clicks, pastes, and looking at another window."""

import os

from textual import events

from tests.ui.driver import clicks, keystrokes
from tests.ui.routes import STAT_BLOCK

#: Change this in the environment to hunt with other keys.
SEED = os.environ.get("RANDOM_KEYS_SEED", "")

_NAMED = "escape tab shift+tab backspace pageup pagedown home end delete f1"
KEYS = [
    *'abcdefghijklmnopqrstuvwxyzAEGHPU0123456789123+-*#!:?.|"[;,  船é🚀',
    *"⏎" * 7,
    *(f"<{name}>" for name in _NAMED.split()),
    *(f"<{name}>" for name in ("up", "down", "down", "left", "right") * 2),
    *(f"<ctrl+{letter}>" for letter in "acdekptuuvwx"),
]
_PASTES = [
    *("us 5", "2d6+4 fire", "[/]", "[bold]👩‍🚀 e\u0301", "note a\nnext\n", "\u202e\x07\x9b"),
    *("9" * 2100, STAT_BLOCK),
]


def gesture(chance, size, keys=KEYS):
    """Return the events of one key, click, paste or the like."""
    x, y = (chance.randrange(max(side, 1)) for side in size)
    match chance.choices(["key", "paste", "click", "wheel", "focus"], [85, 2, 7, 3, 3])[0]:
        case "paste":
            return [events.Paste(chance.choice(_PASTES))]
        case "click":
            return clicks(x, y)
        case "wheel":
            turn = chance.choice([events.MouseScrollUp, events.MouseScrollDown])
            return [turn(None, x, y, 0, 0, 0, False, False, False, x, y)]
        case "focus":
            return [chance.choice([events.AppBlur, events.AppFocus])()]
    return keystrokes(chance.choice(keys))
