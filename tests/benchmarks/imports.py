"""The processor time of `tacship import`, for 500 stat blocks, beside an earlier commit."""

import json
import os
import resource
import subprocess
import tempfile
from itertools import product
from pathlib import Path

from tests.benchmarks.baseline import BASELINE, ROOT, unpack_baseline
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
_CREATURE = """{0} Skulker Creature 5
Medium Humanoid
Perception +12; darkvision
Skills Athletics +12, Stealth +13
Str +4, Dex +3, Con +1, Int -1, Wis +1, Cha +0
AC 21; Fort +12, Ref +14, Will +9
HP 75; Weaknesses fire 5
Slip Away [reaction] Trigger A Strike misses the {0}; Effect The {0} Steps.
Speed 25 feet, climb 15 feet
Melee [one-action] shiv +15 (agile), Damage 2d6+6 piercing plus Grab
Ranged [one-action] bolt thrower +13 (range increment 30 feet), Damage 2d6+4 piercing
Acid Spray [two-actions] (acid) The {0} sprays a 30-foot cone, dealing 6d6 acid damage (DC 22
basic Reflex save). The {0} can't use Acid Spray again for 1d4 rounds.
Howl [one-action] (auditory, fear) Each creature within 30 feet of the {0} must succeed at a
DC 21 Will save or become frightened 1 (frightened 2 on a critical failure).
"""
#: The two take turns, so that a busy spell on the machine slows both.
_TURNS = 4


def ships(*, alike):
    """With `alike` they share their abilities' texts, as the ships of one family do."""
    ship = json.loads((SAMPLES / "module-ships.json").read_text(encoding="utf-8"))["ships"][0]
    for name in _NAMES:
        texts = (text.format("Cutter" if alike else name) for text in _TEXTS)
        actions = [
            {"name": f"Deed {n}", "cost": "2", "text": t} for n, t in zip("ABC", texts, strict=True)
        ]
        yield ship | {"name": f"{name} Cutter", "actions": actions}


def creatures():
    return "\n".join(_CREATURE.format(name) for name in _NAMES)


def processor_seconds(source, path, options):
    """Time the `tacship` package that is in `source`, with an empty library."""
    with tempfile.TemporaryDirectory() as home:
        # Both are timed with their bytecode at hand, as they are once installed.
        env = os.environ | {
            "TACSHIP_HOME": home,
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(path.with_name("bytecode")),
        }
        command = [*TACSHIP, "import", path, *options]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, cwd=source, env=env, capture_output=True, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compared(baseline, path, options):
    """Return the baseline's best time, and that of today's code."""
    turns = [
        [processor_seconds(source, path, options) for source in (baseline, ROOT)]
        for _ in range(_TURNS)
    ]
    return [min(times) for times in zip(*turns, strict=True)]


def main():
    inputs = {
        "ships whose texts repeat": json.dumps({"ships": list(ships(alike=True))}),
        "ships whose texts all differ": json.dumps({"ships": list(ships(alike=False))}),
        "pasted creatures whose texts all differ": creatures(),
    }
    print(f"| Import of 500 | At {BASELINE}, s | Now, s | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        unpack_baseline(folder)
        path = Path(folder, "input.txt")
        for (label, text), options in product(inputs.items(), ((), ("--json",))):
            path.write_text(text, encoding="utf-8")
            then, now = compared(folder, path, options)
            row = f"{label}, with `--json`" if options else label
            print(f"| {row} | {then:.2f} | {now:.2f} | {now / then:.2f} |", flush=True)


if __name__ == "__main__":
    main()
