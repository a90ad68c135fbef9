"""Time the real app beside the smallest Textual app: python -m tests.benchmarks

It prints a Markdown table. docs/measurements.md explains the method.
"""

import argparse
import compileall
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import tacship
from tests.benchmarks.large import large_encounter
from tests.terminal import Terminal

FLOOR = [sys.executable, str(Path(__file__).with_name("floor_app.py"))]
TACSHIP = [sys.executable, "-m", "tacship"]
#: Text that is on screen only once a fight can be played.
PLAYABLE = "? help"

#: For each kind of key: what to type first, and the keys to time.
KEYS = {
    "`n`": ("n", ["n"]),
    "undo and redo": ("nnn", ["u", "U"]),
    "select": ("n", ["j"]),
    "typing, with preview": ("n:damage us 1", ["2", "backspace"]),
    "arrows on the map": ("jm", ["left", "right"]),
}


def launch(command, ready, size):
    with Terminal(command, columns=size[0], rows=size[1]) as terminal:
        return terminal.wait_for(ready)


def press(command, ready, size, first, keys, presses):
    """Return each key's time to its last byte, and the peak memory in MB."""
    with Terminal(command, columns=size[0], rows=size[1]) as terminal:
        terminal.wait_for(ready)
        terminal.send(first)
        terminal.settle(0.3)
        times = []
        for key in islice(cycle(keys), presses):
            # Jitter keeps the presses from locking to the frame timer.
            time.sleep(random.uniform(0, 0.02))
            times.append(terminal.press(key, quiet=0.04).last_byte_ms)
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
        return times, int(status.partition("VmHWM:")[2].split()[0]) / 1024


def row(what, times, floor):
    median, slow = statistics.median(times), sorted(times)[len(times) * 95 // 100]
    print(f"| {what} | {median:.1f} | {slow:.1f} | {median / statistics.median(floor):.2f} |")


def time_launches(encounters, size, count):
    commands = {"floor": (FLOOR, "count 0")}
    for name, encounter in encounters.items():
        commands[f"{name}, new"] = ([*TACSHIP, encounter, "--new"], PLAYABLE)
        commands[f"{name}, resumed"] = ([*TACSHIP, encounter], PLAYABLE)
    commands["home screen"] = (TACSHIP, "q quit")
    times = {name: [] for name in commands}
    for _ in range(count + 1):
        for name, (command, ready) in commands.items():
            times[name].append(launch(command, ready, size))
    for name, taken in times.items():
        row(f"Launch: {name}", taken[1:], times["floor"][1:])


def time_keys(encounters, size, presses, kinds):
    floor, _ = press(FLOOR, "count 0", size, "", ["j"], presses)
    row("Key: floor", floor, floor)
    memory = 0
    for name, encounter in encounters.items():
        for kind in kinds:
            command = [*TACSHIP, encounter, "--new", "--seed", "1"]
            times, peak = press(command, PLAYABLE, size, *KEYS[kind], presses)
            row(f"Key: {name}, {kind}", times, floor)
            memory = max(memory, peak)
    return memory


def time_watcher(size, presses):
    """How long after the GM's key the players' screen has finished, and what it costs when idle."""
    options = {"columns": size[0], "rows": size[1]}
    with Terminal([*TACSHIP, "cinder-rock", "--new"], **options) as gm:
        gm.wait_for(PLAYABLE)
        gm.send("vdread\r")
        with Terminal([*TACSHIP, "watch"], **options) as tv:
            tv.wait_for("Contact 1")
            lags = []
            for _ in range(presses):
                gm.settle(random.uniform(0.02, 0.06))
                gm.send("n")
                lags.append(tv.time_input("", quiet=0.06).last_byte_ms)
            lags.sort()
            print(
                f"Watcher: {statistics.median(lags):.0f} ms after the key, {lags[-1]:.0f} at worst"
            )
            print(f"Idle: watcher {idle_share(tv):.1%} of a core, GM {idle_share(gm):.1%}")


def idle_share(terminal, seconds=5):
    def used():
        fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


def time_forecast():
    start = time.perf_counter()
    subprocess.run(
        [*TACSHIP, "forecast", "cinder-rock", "--runs", "500"], capture_output=True, check=True
    )
    print(f"Forecast, 500 runs of the example: {time.perf_counter() - start:.1f} s")


def time_scripts(encounters, folder, lines=2000):
    for name, encounter in encounters.items():
        for saving in (False, True):
            save = ["--save", str(Path(tempfile.mkdtemp(dir=folder)) / "run.tacship")] * saving
            start = time.perf_counter()
            command = [*TACSHIP, "run", encounter, "-", *save]
            subprocess.run(command, input=b"next\n" * lines, stdout=subprocess.DEVNULL, check=True)
            each = (time.perf_counter() - start) * 1000 / lines
            size = f", {Path(save[1]).stat().st_size / lines:.0f} bytes a step" if saving else ""
            print(f"`tacship run`, {name}{', saving' * saving}: {each:.2f} ms a `next`{size}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encounters", nargs="*", help="instead of the example and a large fight")
    parser.add_argument("--size", default="120x40")
    parser.add_argument("--launches", type=int, default=15)
    parser.add_argument("--presses", type=int, default=60)
    parser.add_argument("--quick", action="store_true", help="time only launch and `n`")
    arguments = parser.parse_args()
    size = tuple(map(int, arguments.size.split("x")))
    # An installed package has its bytecode already.
    compileall.compile_dir(Path(tacship.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TACSHIP_HOME"] = folder
        large = Path(folder) / "large.toml"
        large.write_text(large_encounter(), encoding="utf-8")
        encounters = {name: name for name in arguments.encounters}
        encounters = encounters or {"example": "cinder-rock", "large": str(large)}
        print("| | Median, ms | 95th percentile | Times the floor |\n|---|---|---|---|")
        time_launches(encounters, size, arguments.launches)
        kinds = list(KEYS)[: 1 if arguments.quick else None]
        print(f"\nPeak memory: {time_keys(encounters, size, arguments.presses, kinds):.0f} MB")
        if not arguments.quick:
            time_scripts(encounters, folder)
            time_watcher(size, arguments.presses)
            time_forecast()


if __name__ == "__main__":
    main()
