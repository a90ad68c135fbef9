"""Running a forecast on a pool of worker processes, with an estimate to show meanwhile."""

from contextlib import closing
from random import SystemRandom

from tacship import rules
from tacship.copilot.forecast.job import Job
from tacship.copilot.forecast.processes import Workers
from tacship.copilot.forecast.report import Forecast, Reporter
from tacship.copilot.forecast.tally import MARGIN, Tally
from tacship.copilot.forecast.worker import Task, packed
from tacship.core.errors import Refusal
from tacship.core.state.fight import Fight
from tacship.files.library.loading import open_library

MOST_RUNS = 100_000
#: Fewer runs than this are not worth the launch of another process.
_SMALLEST_SHARE = 10


def new_seed() -> int:
    """It has nothing to do with the fight's own, whose dice are still to come."""
    return SystemRandom().randrange(1_000_000)


class ForecastJob(Job[Forecast]):
    def __init__(
        self,
        rules_name: str,
        fight: Fight,
        runs: int | None = None,
        seed: int | None = None,
        cores: int | None = None,
    ) -> None:
        """With no `runs` it goes on until the margin on the result is small enough."""
        if runs is not None and not 1 <= runs <= MOST_RUNS:
            raise Refusal(f"A forecast takes from 1 to {MOST_RUNS:,} runs")
        self.runs = runs
        self.seed = new_seed() if seed is None else seed
        #: The forecast from the runs so far, once there is one, and how near it is to done.
        self.estimate: Forecast | None = None
        self.progress = 0.0
        # They load while the fight is made ready.
        workers = Workers(rules_name, max((runs or MOST_RUNS) // _SMALLEST_SHARE, 1), cores)
        try:
            ruleset = rules.load(rules_name)
            self._reporter = Reporter(ruleset, open_library(ruleset), fight, self.seed)
        except BaseException:
            workers.close()
            raise
        super().__init__(workers)

    def _work(self) -> Forecast:
        fight, tally = packed(self._reporter.fight), Tally()
        tasks = (Task(fight, self.seed, number) for number in range(self.runs or MOST_RUNS))
        with closing(self._workers.play(tasks)) as runs:
            for run in runs:
                tally.add(run)
                self.estimate = self._reporter.report(tally)
                # A margin shrinks as the square root of the runs.
                share = tally.runs / self.runs if self.runs else (MARGIN / tally.margin) ** 2
                self.progress = min(max(self.progress, share), 1)
                if self.runs is None and tally.ends_batch and tally.margin <= MARGIN:
                    break
        numbers = (tally.typical_run(), tally.bad_run())
        typical, bad = self._workers.play(Task(fight, self.seed, n, with_log=True) for n in numbers)
        return self._reporter.report(tally)._replace(typical_run=typical, bad_run=bad)
