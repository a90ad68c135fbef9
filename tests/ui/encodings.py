"""What a terminal writes for keys, clicks and pastes, with and without the kitty protocol."""

from textual import events

from tests.terminal import encode_key

FOCUS_IN, FOCUS_OUT = "\x1b[I", "\x1b[O"

_SHIFT, _CTRL, _NUM_LOCK = 1, 4, 128
#: The key codes of left shift and left control.
_MODIFIER_KEYS = {_SHIFT: 57441, _CTRL: 57442}
_UNSHIFTED = dict(zip('~!@#$%^&*()_+{}|:"<>?', "`1234567890-=[]\\;',./", strict=True))
_NAMED = {
    "escape": (27, "u"),
    "enter": (13, "u"),
    "tab": (9, "u"),
    "backspace": (127, "u"),
    "delete": (3, "~"),
    "pageup": (5, "~"),
    "pagedown": (6, "~"),
    "up": (1, "A"),
    "down": (1, "B"),
    "right": (1, "C"),
    "left": (1, "D"),
    "home": (1, "H"),
    "end": (1, "F"),
    "f1": (1, "P"),
}
_KEYPAD = {
    **{str(digit): 57399 + digit for digit in range(10)},
    **{key: 57409 + index for index, key in enumerate([*"./*-+", "enter"])},
}


def legacy(key):
    if key.key == "escape":
        # A letter right after it would make an Alt chord.
        return f"\x1b{FOCUS_IN}"
    return key.character or encode_key(key.key)


def kitty(key, held=0):
    """With the flags that Textual asks for: each key as a code with its text, modifiers too."""
    text = key.character or ""
    modifier, _, name = key.key.rpartition("+")
    if text:
        name = _UNSHIFTED.get(text, text.lower())
        modifier = "" if name == text else "shift"
    bit = {"": 0, "shift": _SHIFT, "ctrl": _CTRL}[modifier]
    pressed = _sequence(_MODIFIER_KEYS[bit], held | bit) if bit else ""
    code, final = _NAMED.get(name) or (ord(name), "u")
    return pressed + _sequence(code, held | bit, text, final)


def kitty_keypad(key):
    """With Num Lock on, which every key then reports, and the keypad used where it can be."""
    if code := _KEYPAD.get(key.character or key.key):
        return _sequence(code, _NUM_LOCK, key.character or "")
    return kitty(key, _NUM_LOCK)


def _sequence(code, modifiers, text="", final="u"):
    fields = f"{code};{modifiers + 1 if modifiers else ''};{ord(text) if text else ''}".rstrip(";")
    return f"\x1b[{'' if fields == '1' else fields}{final}"


def encode(messages, keyboard):
    """Return what the terminal writes for the events that the in-process driver takes."""

    def written(message):
        match message:
            case events.Key():
                return keyboard(message)
            case events.Paste():
                return f"\x1b[200~{message.text}\x1b[201~".replace("\n", "\r")
            case events.AppBlur():
                return FOCUS_OUT
            case events.AppFocus():
                return FOCUS_IN
        kinds = {events.MouseScrollUp: 64, events.MouseScrollDown: 65}
        final = "m" if isinstance(message, events.MouseUp) else "M"
        return f"\x1b[<{kinds.get(type(message), 0)};{message.x + 1};{message.y + 1}{final}"

    return "".join(map(written, messages))
