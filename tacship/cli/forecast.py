"""`tacship forecast`: play an encounter many times and print the odds."""

import gc
import json
import shutil
import sys
from argparse import Namespace
from contextlib import closing

from tacship.copilot.forecast import wording
from tacship.copilot.forecast.pool import ForecastJob
from tacship.copilot.forecast.tally import Forecast
from tacship.core.errors import Refusal
from tacship.files.encounters import encounter_file
from tacship.files.saves.finding import is_save

_WIDEST = 100
_NARROWEST = 40
_SECONDS_A_FRAME = 0.1


def main(arguments: Namespace) -> int:
    path = encounter_file.find(arguments.file)
    if is_save(path):
        raise Refusal(f"{path}: a forecast takes an encounter, and this is a saved fight")
    encounter = encounter_file.EncounterFile(path)
    fight = encounter.begin(0)
    gc.enable()
    width = min(max(shutil.get_terminal_size().columns - 1, _NARROWEST), _WIDEST)
    with closing(ForecastJob(encounter.rules.name, fight, arguments.runs, arguments.seed)) as job:
        forecast = _wait_showing_progress(job, width)
    if arguments.json:
        print(json.dumps({"rules": encounter.rules.name, **forecast.as_json()}, indent=2))
        return 0
    print(forecast.title)
    for line in wording.lines(forecast, width):
        print("".join(text for text, _ in line).rstrip())
    return 0


def _wait_showing_progress(job: ForecastJob, width: int) -> Forecast:
    try:
        while (forecast := job.wait(_SECONDS_A_FRAME)) is None:
            _overwrite(wording.progress(job.done, job.runs, width))
    finally:
        _overwrite(" " * width + "\r")
    return forecast


def _overwrite(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text}", end="", file=sys.stderr, flush=True)
