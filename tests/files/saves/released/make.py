"""Writes the saves of a release. Run it once, with that release's code:

    python -m tests.files.saves.released.make tests/files/saves/released/format-N

Each bundled encounter is played at random into mid-fight, amended, and left with a step to redo.
Beside each save go all its states, with every default written out.
"""

import json
import lzma
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from tacship.core.commands.answers import Mode
from tacship.files.encounters import encounter_file
from tacship.session import opening
from tests.test_random_play import random_line, run_with_random_replies

STEPS = 40


def played(encounter, path):
    session = opening.start(encounter_file.EncounterFile(encounter), path, seed=1)
    chance = Random(encounter.stem)
    while session.save.step < STEPS:
        line = random_line(session, chance)
        if line.split()[0] in ("end", "out", "carry", "keep", "remove"):
            continue
        if run_with_random_replies(session, line, chance).fight and session.fight.outcome:
            session.run("undo")
    for line in ("note first", "roll 3d6", "amend 2 note second", "note undone", "undo"):
        assert not session.run(line, mode=Mode.SCRIPT).refusal
    return session


def main(folder):
    os.environ["TACSHIP_HOME"] = tempfile.mkdtemp()
    for encounter in encounter_file.available_encounters()["bundled"]:
        path = folder / f"{encounter.stem}.tacship"
        with closing(played(encounter, path)) as session:
            save = session.save
            numbers = range(save.step + 2)
            stored = {
                "step": save.step,
                "log": [list(line[:3]) for line in session.log()],
                "states": [save.fight_at(n).model_dump(mode="json") for n in numbers],
            }
        path.with_suffix(".json.xz").write_bytes(lzma.compress(json.dumps(stored).encode()))
        Path(f"{path}.lock").unlink()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
