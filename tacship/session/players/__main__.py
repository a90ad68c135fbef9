"""Print a sample snapshot: `python -m tacship.session.players ENCOUNTER [SEAT|tv] [LINE...]`."""

import json
import sys

from tacship.core.commands.answers import Mode
from tacship.files.encounters import encounter_file
from tacship.session import opening
from tacship.session.players.players_fight import PlayersFight


def print_sample(encounter: str = "ember-wake", seat: str = "tv", *lines: str) -> None:
    session = opening.start(encounter_file.EncounterFile(encounter_file.find(encounter)), None, 1)
    for line in lines or ("next",):
        if refusal := session.run(line, mode=Mode.SCRIPT).refusal:
            sys.exit(f"{line}: {refusal}")
    snapshot = PlayersFight(session.broadcast()).snapshot(seat)
    print(json.dumps(snapshot, indent=1, ensure_ascii=False))


if __name__ == "__main__":
    print_sample(*sys.argv[1:])
