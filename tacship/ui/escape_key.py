"""Keeping Escape apart from the key typed just after it.

Within 100 ms Textual reads the two as one alt chord, and for many keys (digits, colon, Enter) the
Escape cannot be recovered from the event. It has no public hook before that, so its parser is
replaced here, with one that reads no alt chords. tests/ui/test_terminal.py guards this.
"""

import re
from collections.abc import Iterable
from time import monotonic

from textual import _xterm_parser
from textual.message import Message

_ESCAPE = "\x1b"
#: The kitty protocol's Escape, which nothing after it can change.
_PLAIN_ESCAPE = "\x1b[27u"
#: An escape that does not start a control sequence, a function key or a terminal's reply.
_LONE = re.compile(r"\x1b(?![\[\]OP_\\]|\Z)")
#: How long the rest of a sequence may take to arrive, in seconds.
_PATIENCE = 0.05


class _Parser(_xterm_parser.XTermParser):
    _held_since: float | None = None

    def feed(self, data: str) -> Iterable[Message]:
        if not data:
            return super().feed(data)
        text = _LONE.sub(_PLAIN_ESCAPE, data if self._held_since is None else _ESCAPE + data)
        self._held_since = monotonic() if text.endswith(_ESCAPE) else None
        text = text.removesuffix(_ESCAPE)
        return super().feed(text) if text else ()

    def tick(self) -> Iterable[Message]:
        if self._held_since is not None and monotonic() - self._held_since > _PATIENCE:
            self._held_since = None
            yield from super().feed(_PLAIN_ESCAPE)
        yield from super().tick()


def install() -> None:
    """Call this before an App is made, since that imports the driver."""
    _xterm_parser.XTermParser = _Parser  # type: ignore[misc]
