"""The forecast of each bundled encounter, beside the odds that its threat promises."""

import re
import time
from contextlib import closing
from typing import NamedTuple

from tacship.copilot.forecast.pool import ForecastJob
from tacship.copilot.forecast.report import Forecast
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.folders import bundled_encounters

#: It is as the book prints it, so it is held to no odds and no length.
BOOK_EXAMPLE = "cinder-rock"
#: The least and the most chance of victory. A narrative fight that is hard counts as severe.
ODDS = {"moderate": (0.9, 1), "severe": (0.7, 0.9), "hard": (0.7, 0.9), "extreme": (0.4, 0.7)}
ROUNDS = (3, 8)
_SECONDS_A_LOOK = 0.02


class Timed(NamedTuple):
    name: str
    threat: str
    forecast: Forecast
    seconds_to_estimate: float
    seconds: float

    @property
    def mean_rounds(self):
        counts = self.forecast.rounds
        return sum(rounds * runs for rounds, runs in counts.items()) / self.forecast.runs


def threat_of(rules, fight):
    """The threat that the app states, or else the one in the notes, where the rules rate none."""
    stated = rules.view(fight, None).threat.partition(",")[0]
    return stated or re.search(rf"\b({'|'.join(ODDS)}) threat", fight.notes)[1]


def forecasts(seed):
    for path in sorted(bundled_encounters().glob("*.toml")):
        file = EncounterFile(path)
        fight, start = file.begin(0), time.perf_counter()
        with closing(ForecastJob(file.rules.name, fight, seed=seed)) as job:
            while job.estimate is None:
                job.wait(_SECONDS_A_LOOK)
            first = time.perf_counter() - start
            forecast = job.wait()
            seconds = time.perf_counter() - start
        yield Timed(path.stem, threat_of(file.rules, fight), forecast, first, seconds)
