"""A forecast's worker process. It reads one pickled Share, and writes a JSON line for each run."""

import gc
import json
import pickle
import sys
from typing import NamedTuple

from tacship import rules
from tacship.copilot.forecast.playout import Playout
from tacship.core.errors import Refusal
from tacship.core.state.fight import Fight
from tacship.files.library.loading import open_library
from tacship.session.bug_reports import report_bug

#: States hold no cycles, so the collector's usual pace would find almost nothing.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Share(NamedTuple):
    """The runs that one worker plays."""

    rules_name: str
    fight: Fight
    seed: int
    numbers: range


def main() -> None:
    try:
        _play(pickle.load(sys.stdin.buffer))
    except BrokenPipeError:
        sys.exit("No one is waiting for the result any more")
    except Refusal as refusal:
        _send(str(refusal))
    except Exception as fault:
        _send(report_bug(fault, "a forecast"))


def _play(share: Share) -> None:
    ruleset = rules.load(share.rules_name)
    playout = Playout(ruleset, open_library(ruleset), share.fight)
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for number in share.numbers:
        _send(playout.run(share.seed, number))


def _send(message: object) -> None:
    """A run goes as a list, and the reason for stopping as a string."""
    print(json.dumps(message), flush=True)
