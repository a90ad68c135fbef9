"""The two data folders that are timed: a usual one, and one ten times the size."""

import os
import shutil
from contextlib import closing
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from tacship.core.commands.answers import Mode
from tacship.files.encounters import encounter_file
from tacship.session import opening
from tests.benchmarks import large

EXAMPLES = {"tactical": "cinder-rock", "narrative": "toll-at-vesper-gate", "void": "ember-wake"}


class Size(NamedTuple):
    name: str
    steps: int
    #: For each rule set, and each in a file of its own, as `keep` leaves them.
    entries: int
    fights: int


USUAL = Size("usual", steps=50, entries=10, fights=6)
TEN_TIMES = Size("ten times", steps=5_000, entries=1_000, fights=200)


class Folder(NamedTuple):
    size: Size
    path: Path

    @property
    def env(self):
        return {"TACSHIP_HOME": str(self.path)}

    def encounter(self, rules):
        """What to open. Its unfinished fight has the folder's length of history."""
        return EXAMPLES[rules] if self.size is USUAL else f"large-{rules}"


def filled(path, size):
    folder = Folder(size, path)
    os.environ.update(folder.env)
    for name in ("library", "encounters"):
        (path / name).mkdir(parents=True)
    for rules, foe in large.FOES.items():
        for number in range(size.entries):
            entry = f"rules = '{rules}'\n[[enemies]]\nname = 'Rover Mk{number}'\n{foe}"
            (path / "library" / f"{rules}-{number}.toml").write_text(entry, encoding="utf-8")
        if size is TEN_TIMES:
            file = path / "encounters" / f"{folder.encounter(rules)}.toml"
            file.write_text(large.ENCOUNTERS[rules](), encoding="utf-8")
    old = _played("shard-run", 50)
    for number in range(2, size.fights - len(EXAMPLES) + 1):
        shutil.copy(old, old.with_stem(f"shard-run-{number}"))
    for rules in EXAMPLES:
        _played(folder.encounter(rules), size.steps)
    return folder


def script(session):
    """Endless commands that change the fight and never end it."""
    everyone = [each.id for each in session.fight.combatants.values() if each.hp]
    for number in count():
        who = everyone[number % len(everyone)]
        yield from (f"damage {who} 1", f"heal {who} 1 !", f"note step {number}", "next", "next")


def _played(name, steps):
    encounter = encounter_file.EncounterFile(encounter_file.find(name))
    path = opening.fresh_path(encounter)
    with closing(opening.start(encounter, None, seed=1)) as session:
        for line in [*islice(script(session), steps), f"save {path}", "note ready"]:
            if refusal := session.run(line, mode=Mode.SCRIPT).refusal:
                raise RuntimeError(f"{name}: {line}: {refusal}")
    return path
