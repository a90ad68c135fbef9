"""Letters and figures three rows tall, for the players' screen."""

_CHARACTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ/-'!"
#: Each of those, three cells wide.
_STROKES = (
    "┏━┓╺┓ ╺━┓╺━┓╻ ╻┏━╸┏━╸╺━┓┏━┓┏━┓┏━┓┏┓ ┏━╸╺┳┓┏━╸┏━╸┏━╸╻ ╻╺┳╸ ┏┓"
    "╻┏ ╻  ┏┳┓┏┓╻┏━┓┏━┓┏━┓┏━┓┏━┓╺┳╸╻ ╻╻ ╻╻ ╻╻ ╻╻ ╻╺━┓  ╱    ╹  ╻ ",
    "┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫┣━┫┣┻┓┃   ┃┃┣╸ ┣╸ ┃╺┓┣━┫ ┃   ┃"
    "┣┻┓┃  ┃┃┃┃┗┫┃ ┃┣━┛┃┓┃┣┳┛┗━┓ ┃ ┃ ┃┃┏┛┃╻┃┏╋┛┗┳┛┏━┛ ╱ ╺━╸    ╹ ",
    "┗━┛╺┻╸┗━╸╺━┛  ╹╺━┛┗━┛  ╹┗━┛╺━┛╹ ╹┗━┛┗━╸╺┻┛┗━╸╹  ┗━┛╹ ╹╺┻╸┗━┛"
    "╹ ╹┗━╸╹ ╹╹ ╹┗━┛╹  ┗┻┛╹┗╸┗━┛ ╹ ┗━┛┗┛ ┗┻┛╹ ╹ ╹ ┗━╸╱         ╹ ",
)


def can_enlarge(text: str) -> bool:
    return set(text.upper()) <= {*_CHARACTERS, " "}


def enlarged(text: str) -> list[str]:
    """Return the three rows of a text. A character that cannot be drawn is a space."""
    starts = [_CHARACTERS.find(character) * 3 for character in text.upper()]
    return ["".join(row[at : at + 3] if at >= 0 else "  " for at in starts) for row in _STROKES]
