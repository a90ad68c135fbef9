"""A forecast's worker process. It reads pickled Tasks, and answers each with a pickled Run."""

import gc
import json
import pickle
import sys
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from tacship import rules
from tacship.copilot.forecast.playout import Playout, Run
from tacship.core.errors import Refusal
from tacship.core.state.fight import Fight
from tacship.files.library.loading import open_library
from tacship.session.bug_reports import report_bug

#: States hold no cycles, so the collector would spend its time walking the co-pilot's caches and
#: find almost nothing. This is more objects than those caches hold.
_COLLECTOR_THRESHOLD = 3_000_000


class Task(NamedTuple):
    #: It is read only when it is not the last task's.
    fight: str
    seed: int
    number: int
    with_log: bool = False


def packed(fight: Fight) -> str:
    """A fight for a Task. It goes as a save holds it, since generic models cannot be pickled."""
    return fight.model_dump_json(exclude_defaults=True)


def main(rules_name: str) -> None:
    ruleset = rules.load(rules_name)
    library = open_library(ruleset)

    @lru_cache(maxsize=1)
    def playout(fight: str) -> Playout:
        return Playout(ruleset, library, ruleset.state.model_validate(json.loads(fight)))

    def answer(task: Task) -> Run | str:
        """The run, or the reason why it could not be played."""
        try:
            return playout(task.fight).run(task.seed, task.number, with_log=task.with_log)
        except Refusal as refusal:
            return str(refusal)
        except Exception as fault:
            return report_bug(fault, "a forecast")

    gc.freeze()
    gc.set_threshold(_COLLECTOR_THRESHOLD)
    gc.enable()
    # Either means that no one is waiting for the result any more.
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(answer(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()
