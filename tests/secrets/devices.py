"""All that the players' devices and their printed sheet could be given."""

import json
from random import Random

from tacship.session.players.players_fight import PlayersFight
from tests.session.players.proposing import random_proposals


def every_byte(broadcast):
    """The snapshot of each seat and of the TV, and a preview of each action that is usable."""
    known = PlayersFight(broadcast)
    snapshots = [known.snapshot(seat) for seat in (None, *known.characters)]
    chance = Random(known.step)
    proposals = [each for snapshot in snapshots for each in random_proposals(snapshot, chance)]
    return json.dumps([snapshots, list(map(known.preview, proposals))], ensure_ascii=False)
