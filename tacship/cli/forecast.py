"""`tacship forecast`: play an encounter, or the rest of a saved fight, and print the odds."""

import gc
import json
import shutil
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from tacship.copilot.forecast import wording
from tacship.copilot.forecast.pool import ForecastJob
from tacship.copilot.forecast.report import Forecast
from tacship.core.state.fight import Fight
from tacship.files.encounters import encounter_file
from tacship.files.saves.finding import is_save, saved_fights
from tacship.files.text import FileProblem

_WIDEST = 100
_NARROWEST = 40
_SECONDS_A_FRAME = 0.1


def main(arguments: Namespace) -> int:
    rules_name, fight = _fight_in(_find(arguments.file))
    width = min(max(shutil.get_terminal_size().columns - 1, _NARROWEST), _WIDEST)
    with closing(ForecastJob(rules_name, fight, arguments.runs, arguments.seed)) as job:
        gc.enable()
        forecast = _wait_showing_estimate(job, width)
    if arguments.json:
        print(json.dumps({"rules": rules_name, **forecast.as_json()}, indent=2))
        return 0
    print(forecast.title)
    for line in wording.lines(forecast, width):
        print("".join(text for text, _ in line).rstrip())
    if not arguments.logs:
        print(f"\nFor a typical run's log and a bad one's, add --logs --seed {forecast.seed}")
        return 0
    for kind, run in (("typical", forecast.typical_run), ("bad", forecast.bad_run)):
        if run:
            print("", wording.run_title(kind, run), *(each.gm for each in run.log), sep="\n")
    return 0


def _find(name: str) -> Path:
    """An encounter's name means the encounter, though its saves are named after it."""
    try:
        return encounter_file.find(name)
    except FileProblem:
        for path in saved_fights():
            if name in (path.name, path.stem):
                return path
        raise


def _fight_in(path: Path) -> tuple[str, Fight]:
    """Return the name of the rules, and the fight as it stands."""
    if not is_save(path):
        encounter = encounter_file.EncounterFile(path)
        return encounter.rules.name, encounter.begin(0)
    from tacship.files.saves.save import Save

    with closing(Save.open(path)) as save:
        return save.rules.name, save.fight


def _wait_showing_estimate(job: ForecastJob, width: int) -> Forecast:
    try:
        while (forecast := job.wait(_SECONDS_A_FRAME)) is None:
            _overwrite(wording.progress(job.estimate, job.progress, job.runs, width))
    finally:
        _overwrite(" " * width + "\r")
    return forecast


def _overwrite(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text}", end="", file=sys.stderr, flush=True)
