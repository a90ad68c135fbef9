"""Play forecast runs, given the folder that holds a `tacship` package, and an encounter's path.

For each number of seconds on its input, it plays whole runs for at least that much CPU time, and
prints the rounds played and the time taken. It is a script, since it also runs the baseline.
"""

import gc
import json
import sys
import time
from importlib import import_module
from itertools import count
from pathlib import Path

SEED = 1
#: As in a forecast's worker.
COLLECTOR_THRESHOLD = 3_000_000
#: The modules that hold `EncounterFile`, `open_library` and `Playout`.
TODAY = ("files.encounters.encounter_file", "files.library.loading", "copilot.forecast.playout")
AT_THE_BASELINE = ("files.encounters", "files.library", "session.forecast.playout")


def playout_of(source, path):
    sys.path.insert(0, str(source))
    names = TODAY if (source / "tacship" / "copilot").exists() else AT_THE_BASELINE
    encounters, library, playout = (import_module(f"tacship.{name}") for name in names)
    assert Path(playout.__file__).is_relative_to(source)
    encounter = encounters.EncounterFile(path)
    rules = encounter.rules
    return playout.Playout(rules, library.open_library(rules), encounter.begin(0))


def main():
    playout, numbers = playout_of(*map(Path, sys.argv[1:])), count()
    # The first run imports what is loaded on first use, so it is not timed.
    playout.run(SEED, next(numbers))
    gc.freeze()
    gc.set_threshold(COLLECTOR_THRESHOLD)
    for line in sys.stdin:
        start, rounds = time.process_time(), 0
        while (taken := time.process_time() - start) < float(line):
            rounds += playout.run(SEED, next(numbers)).rounds
        print(json.dumps([rounds, taken]), flush=True)


if __name__ == "__main__":
    main()
