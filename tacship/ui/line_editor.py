"""One line of text being edited.

Textual's Input is not used because keys that arrive in one burst reach it out of order.
"""

from rich.cells import cell_len

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.models import CONTROL
from tacship.ui.board.rows import Row
from tacship.ui.keyboard import Key


def lines_of(pasted: str) -> list[str]:
    """Return the lines that are not blank, stripped."""
    return [line.strip() for line in pasted.splitlines() if line.strip()]


class LineEditor:
    def __init__(self) -> None:
        self.text, self.cursor = "", 0

    def set(self, text: str) -> None:
        self.text, self.cursor = text, len(text)

    def insert(self, text: str) -> None:
        # One character over the limit is kept, so that the line is refused and not cut short.
        text = CONTROL.sub(" ", text)[: limits.LINE + 1 - len(self.text)]
        self._replace(self.cursor, self.cursor, text)

    def paste(self, text: str) -> None:
        """Insert the text as one line. Raises Refusal if it would not fit."""
        text = " ".join(lines_of(text))
        if len(self.text) + len(text) > limits.LINE:
            raise Refusal(f"That is too long to paste: the limit is {limits.LINE:,} characters")
        self.insert(text)

    def _replace(self, start: int, end: int, text: str = "") -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.cursor = start + len(text)

    def press(self, key: Key) -> None:
        at, end = self.cursor, len(self.text)
        previous_word = self.text[:at].rstrip().rfind(" ") + 1
        next_word = (self.text + " ").find(" ", min(at + 1, end))
        moves = {"left": max(at - 1, 0), "right": min(at + 1, end), "home": 0, "end": end}
        moves |= {"ctrl+a": 0, "ctrl+e": end, "ctrl+left": previous_word, "ctrl+right": next_word}
        cuts = {"backspace": (max(at - 1, 0), at), "delete": (at, at + 1)}
        cuts |= {"ctrl+w": (previous_word, at), "ctrl+u": (0, at), "ctrl+k": (at, end)}
        if key.text:
            self.insert(key.text)
        elif key.name in moves:
            self.cursor = moves[key.name]
        elif key.name in cuts:
            self._replace(*cuts[key.name])

    def row(self, width: int, completion: str = "") -> Row:
        """Paint the text with its cursor in view, and a dim `completion` after it."""
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        if cell_len(before) >= width > 2:
            before = before[-width:]
            while cell_len(before) > width - 2:
                before = before[1:]
            before = "…" + before
        rest, style = (after, "strong") if after else (completion, "dim")
        return (before, "strong"), (rest[:1] or " ", f"{style} reverse"), (rest[1:], style)
