"""`tacship --serve` in a real terminal, on loopback."""

import re
import sys
from contextlib import contextmanager

from tests.terminal import Terminal


@contextmanager
def serving(*arguments, size=(80, 24), env=None):
    """Yield the terminal, which shows the table's panel, and the phones' link."""
    command = [sys.executable, "-m", "tacship", *arguments, "--serve", "--host", "127.0.0.1"]
    with Terminal(command, columns=size[0], rows=size[1], env=env) as terminal:
        terminal.wait_for("/tv", timeout=60)
        yield terminal, re.search(r"(http://\S+/)tv", terminal.text)[1]
