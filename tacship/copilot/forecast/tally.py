"""Adding up the runs of a forecast into chances and distributions."""

from collections import Counter
from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

from tacship.copilot.forecast.ledger import DamageSource
from tacship.copilot.forecast.playout import Run

#: The standard deviations that hold 95% of a normal distribution.
_Z = 1.96
#: A forecast stops when the margin on each way that the fight can end is this small.
MARGIN = 0.05
#: It is judged only after each batch of runs, taken in their order, so that a seed repeats.
BATCH = 25
#: The bad run that is shown is the worst of about this many.
_ONE_BAD_IN = 20
_RESULTS = ("victory", "defeat", "undecided")
_CHANCES = (*_RESULTS, "compromised", "destroyed")


class Chance(NamedTuple):
    chance: float
    #: The true chance is within this much of it, 19 times in 20.
    margin: float


def chance_of(times: int, runs: int) -> Chance:
    """The margin is the longer arm of Wilson's interval, which is valid even at 0% and 100%."""
    share, weight = times / runs, _Z**2 / runs
    middle = (share + weight / 2) / (1 + weight)
    arm = _Z * sqrt(share * (1 - share) / runs + weight / (4 * runs)) / (1 + weight)
    return Chance(share, abs(middle - share) + arm)


def quantile(counts: Mapping[int, int], share: float) -> int:
    """The lowest value that at least this share of the runs did not exceed."""
    left = share * sum(counts.values())
    for value in sorted(counts):
        left -= counts[value]
        if left <= 0:
            return value
    return max(counts)


class _Ending(NamedTuple):
    """Enough of a run to rank it, the worst for the party first."""

    #: -1 for a defeat, 0 if undecided, and 1 for a victory.
    result: int
    lead: float
    rounds: int
    number: int


class Tally:
    def __init__(self) -> None:
        self.rounds: Counter[int] = Counter()
        self.hull: Counter[int] = Counter()
        self.goals: Counter[str] = Counter()
        self.damage: Counter[DamageSource] = Counter()
        self.stations: Counter[str] = Counter()
        self.rounds_up: Counter[str] = Counter()
        self.rounds_idle: Counter[str] = Counter()
        self.runs_with_a_death = 0
        self._times: Counter[str] = Counter()
        self._endings: list[_Ending] = []

    def add(self, run: Run) -> None:
        """Add the next run, in the order of their numbers."""
        undecided = not (run.won or run.lost)
        happened = (run.won, run.lost, undecided, run.nearly_lost, run.destroyed)
        self._times.update(name for name, did in zip(_CHANCES, happened, strict=True) if did)
        self._endings.append(_Ending(run.won - run.lost, run.lead, run.rounds, self.runs))
        self.runs_with_a_death += run.pc_died
        self.rounds[run.rounds] += 1
        self.hull[run.hull] += 1
        self.goals.update(run.goals_met)
        self.damage.update(run.damage)
        self.stations.update(run.stations)
        self.rounds_up.update(run.rounds_up)
        self.rounds_idle.update(run.rounds_idle)

    @property
    def runs(self) -> int:
        return len(self._endings)

    @property
    def chances(self) -> dict[str, Chance]:
        return {name: chance_of(self._times[name], self.runs) for name in _CHANCES}

    @property
    def margin(self) -> float:
        return max(chance_of(self._times[name], self.runs).margin for name in _RESULTS)

    @property
    def ends_batch(self) -> bool:
        return self.runs % BATCH == 0

    @property
    def mean_lead(self) -> float:
        return sum(ending.lead for ending in self._endings) / self.runs

    def typical_run(self) -> int:
        """The number of a run with the commonest result, of middling length and closeness."""
        result, _ = Counter(ending.result for ending in self._endings).most_common(1)[0]
        alike = [ending for ending in self._endings if ending.result == result]
        rounds = quantile(Counter(ending.rounds for ending in alike), 0.5)
        ranked = sorted(ending for ending in alike if ending.rounds == rounds)
        return ranked[len(ranked) // 2].number

    def bad_run(self) -> int:
        """The number of a run that went worse than 19 in 20 do."""
        # Of two that ended alike, the slower victory or the quicker defeat is the worse.
        ranked = sorted(self._endings, key=lambda e: (e.result, e.lead, -e.result * e.rounds))
        return ranked[self.runs // _ONE_BAD_IN].number
