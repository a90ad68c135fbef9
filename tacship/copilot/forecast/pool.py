"""Running a forecast on a pool of worker processes, one for each core.

The workers are fresh interpreters on pipes of their own, alike on every system. Those of
`multiprocessing` would share the app's terminal, and cannot start while Textual holds `sys.stderr`.
"""

import json
import os
import pickle
import sys
from contextlib import suppress
from random import SystemRandom
from subprocess import DEVNULL, PIPE, Popen
from threading import Event, Thread

from tacship import rules
from tacship.copilot.forecast import worker
from tacship.copilot.forecast.playout import Playout, Run
from tacship.copilot.forecast.tally import Forecast, tally
from tacship.core.errors import Refusal
from tacship.core.state.fight import Fight
from tacship.files.library.loading import open_library

USUAL_RUNS = 500
MOST_RUNS = 100_000
#: Fewer runs than this are not worth the launch of another process.
_SMALLEST_SHARE = 10


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _launch() -> Popen[bytes]:
    # -P keeps the GM's current folder off the path, which is then exactly this process's.
    command = [sys.executable, "-P", "-c", f"from {worker.__name__} import main; main()"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)
    except OSError as error:
        raise Refusal(f"The forecast could not start a process: {error.strerror}") from None


class ForecastJob:
    """A running forecast. It starts when created, and must be closed. Only `wait` blocks."""

    def __init__(
        self,
        rules_name: str,
        fight: Fight,
        runs: int = USUAL_RUNS,
        seed: int | None = None,
        cores: int | None = None,
    ) -> None:
        if not 1 <= runs <= MOST_RUNS:
            raise Refusal(f"A forecast takes from 1 to {MOST_RUNS:,} runs")
        ruleset = rules.load(rules_name)
        self._copilot = Playout(ruleset, open_library(ruleset), fight).copilot
        self._fight = fight
        self.runs = runs
        self.seed = SystemRandom().randrange(1_000_000) if seed is None else seed
        self._played: list[Run] = []
        self._problem = ""
        self._over = Event()
        self._workers: list[tuple[Popen[bytes], Thread]] = []

        count = min(cores or _cores(), max(runs // _SMALLEST_SHARE, 1))
        try:
            for first in range(count):
                self._start(worker.Share(rules_name, fight, self.seed, range(first, runs, count)))
        except BaseException:
            self.close()
            raise

    @property
    def done(self) -> int:
        """How many runs have been played."""
        return len(self._played)

    def wait(self, seconds: float | None = None) -> Forecast | None:
        """The forecast, or None if it is not ready in time. Raises Refusal if it has failed."""
        if not self._over.wait(seconds):
            return None
        if self._problem:
            raise Refusal(self._problem)
        return tally(self._played, self._fight, self._copilot, self.seed)

    def close(self) -> None:
        for process, _ in self._workers:
            process.kill()
        for _, listener in self._workers:
            listener.join()

    def _start(self, share: worker.Share) -> None:
        process = _launch()
        listener = Thread(target=self._listen, args=(process, share), daemon=True)
        listener.start()
        self._workers.append((process, listener))

    def _listen(self, process: Popen[bytes], share: worker.Share) -> None:
        remaining = len(share.numbers)
        # A worker that is killed leaves a broken pipe, or half a line.
        with suppress(OSError, ValueError), process:
            assert process.stdin and process.stdout
            pickle.dump(share, process.stdin)
            process.stdin.close()
            for message in map(json.loads, process.stdout):
                if isinstance(message, str):
                    self._fail(message)
                    return
                self._played.append(Run(*message))
                remaining -= 1
        if remaining:
            self._fail("The forecast was cut short: one of its processes has stopped")
        elif self.done == self.runs:
            self._over.set()

    def _fail(self, problem: str) -> None:
        self._problem = self._problem or problem
        self._over.set()
