"""Forecast rounds a second of CPU time, beside an earlier commit and on its encounters."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from tests.benchmarks.baseline import ROOT, unpack_baseline

PLAYER = Path(__file__).with_name("forecast_player.py")
#: The two take turns, so that a busy spell on the machine slows both. Each plays for about as long
#: in all as a worker does in a short forecast, since the caches fill as it goes.
TURNS = 10
SECONDS_A_TURN = 0.5


class Player:
    """A process that plays one encounter with the `tacship` package that is in `source`."""

    def __init__(self, source, encounter, home):
        self.rounds = self.seconds = 0
        self.process = subprocess.Popen(
            [sys.executable, "-P", PLAYER, source, encounter],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"TACSHIP_HOME": str(home)},
        )

    def play(self, seconds):
        print(seconds, file=self.process.stdin, flush=True)
        rounds, taken = json.loads(self.process.stdout.readline())
        self.rounds += rounds
        self.seconds += taken


def rates(encounter, baseline, seconds_a_turn):
    """Return the rounds a second of the baseline, and of today's code."""
    players = [Player(source, encounter, baseline / "home") for source in (baseline, ROOT)]
    with players[0].process, players[1].process:
        for _ in range(TURNS):
            for player in players:
                player.play(seconds_a_turn)
    return [player.rounds / player.seconds for player in players]


def compared(seconds_a_turn=SECONDS_A_TURN):
    """Yield each encounter's name and its two rates, and last their geometric means."""
    with tempfile.TemporaryDirectory() as folder:
        unpack_baseline(folder)
        found = []
        for encounter in sorted(Path(folder, "encounters").glob("*.toml")):
            found.append(rates(encounter, Path(folder), seconds_a_turn))
            yield f"`{encounter.stem}`", *found[-1]
    yield "Geometric mean", *map(geometric_mean, zip(*found, strict=True))
