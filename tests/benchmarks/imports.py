"""The processor time of `tacship import`, for 500 ships that have several abilities each."""

import json
import os
import resource
import subprocess
import tempfile
from itertools import product
from pathlib import Path

from tests.benchmarks.timing import TACSHIP
from tests.importers.reading import SAMPLES

_NAMES = ["".join(each).title() for each in product("bcdfghklmn", "aeiou", "prstvwxyzq")]
_TEXTS = (
    "The {} vents slag in a 2-zone cone, dealing 5d6 fire damage (DC 22 basic Reflex save). A "
    "starship that critically fails also takes 1d6 persistent fire damage.",
    "The {} floods the sensors of a starship within sensor range. The target must succeed at a DC "
    "19 Will save or its scanners become malfunctioning until the end of its next turn.",
    "Frequency once per round; Effect The {} knits its breaches, regaining 2d8+6 Hull Points.",
)


def ships(*, alike):
    """With `alike` they share their abilities' texts, as the ships of one family do."""
    ship = json.loads((SAMPLES / "module-ships.json").read_text(encoding="utf-8"))["ships"][0]
    for name in _NAMES:
        texts = (text.format("Cutter" if alike else name) for text in _TEXTS)
        actions = [
            {"name": f"Deed {n}", "cost": "2", "text": t} for n, t in zip("ABC", texts, strict=True)
        ]
        yield ship | {"name": f"{name} Cutter", "actions": actions}


def processor_seconds(*options, alike):
    with tempfile.TemporaryDirectory() as home:
        path = Path(home) / "ships.json"
        path.write_text(json.dumps({"ships": list(ships(alike=alike))}), encoding="utf-8")
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command, env = (
            [*TACSHIP, "import", str(path), *options],
            os.environ | {"TACSHIP_HOME": home},
        )
        subprocess.run(command, env=env, capture_output=True, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    print("| Import of 500 ships | Stored, s | With `--json`, s |\n|---|---|---|")
    for label, alike in (("texts shared", True), ("every text different", False)):
        times = (
            min(processor_seconds(*options, alike=alike) for _ in range(3))
            for options in ((), ("--json",))
        )
        print(f"| {label} | {' | '.join(f'{each:.2f}' for each in times)} |")


if __name__ == "__main__":
    main()
