"""Timing the real program in a pseudo-terminal, in turn with the floor."""

import os
import random
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path

from tests.terminal import Terminal

FLOOR = [sys.executable, str(Path(__file__).with_name("floor_app.py"))]
TACSHIP = [sys.executable, "-m", "tacship"]
#: Text that is on screen only once keys are taken.
FLOOR_READY, READY = "count 0", "? help"
#: Longer than a terminal waits to tell the escape key from a sequence.
_SETTLED = 0.25


def launch(command, ready, **options):
    with Terminal(command, **options) as terminal:
        return terminal.wait_for(ready)


def press(terminal, key, quiet=0.025):
    # Jitter keeps the presses from locking to the frame timer.
    time.sleep(random.uniform(0, 0.01))
    return terminal.time_input(key, quiet=quiet).last_byte_ms


def type_untimed(terminal, text):
    terminal.send(text)
    terminal.settle(_SETTLED if text else 0)


def drilled(terminal, drill, presses):
    """Yield the time of each press."""
    type_untimed(terminal, drill.before)
    for lead, key in islice(cycle(drill.presses), presses):
        if lead:
            # Nothing is painted in the middle of a burst, so a whole line needs a longer wait.
            terminal.time_input(lead, quiet=0.08 if len(lead) < 10 else _SETTLED)
        # A screen may take a few frames to open, with gaps between them.
        yield press(terminal, key, _SETTLED if drill.goal > 8 else 0.025)
    if drill.sign not in terminal.text:
        # On a slow machine a garbage collection can outlast the wait.
        terminal.settle(2)
    if drill.sign not in terminal.text:
        raise RuntimeError(f"{drill.kind} went astray:\n{terminal.text}")
    type_untimed(terminal, drill.after)


def peak_megabytes(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def idle_share(terminal, seconds=5, pid=None):
    """Of one core, by the terminal's program or else by the process `pid`."""

    def used():
        threads = Path(f"/proc/{pid or terminal.process.pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e9

    terminal.settle(_SETTLED)
    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


def seconds_to_run(arguments, env, script=""):
    start = time.perf_counter()
    subprocess.run(
        [*TACSHIP, *map(str, arguments)],
        input=script.encode(),
        stdout=subprocess.DEVNULL,
        env=os.environ | env,
        check=True,
    )
    return time.perf_counter() - start
