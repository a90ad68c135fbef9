"""Adding up the runs of a forecast into chances and distributions."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Any, NamedTuple

from tacship.copilot.forecast.playout import ROUND_LIMIT, Run
from tacship.core.copilot import Copilot
from tacship.core.state.fight import Fight

#: The standard deviations that hold 95% of a normal distribution.
_Z = 1.96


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


class Forecast(NamedTuple):
    title: str
    runs: int
    seed: int
    #: Victory, defeat, undecided, compromised and destroyed. The first three add up to 1.
    chances: dict[str, Chance]
    #: What this rule set calls compromised and destroyed.
    nearly_lost_label: str
    destroyed_label: str
    #: How many runs ended on each number.
    rounds: dict[int, int]
    hull: dict[int, int]
    full_hull: int
    assumptions: list[str]
    #: The abilities that were never used, by owner.
    left_out: dict[str, list[str]]

    def as_json(self) -> dict[str, Any]:
        data = self._asdict()
        chances = {name: each._asdict() for name, each in data.pop("chances").items()}
        return data | chances | {"round_limit": ROUND_LIMIT}


def tally(runs: Sequence[Run], fight: Fight, copilot: Copilot[Fight], seed: int) -> Forecast:
    times = {
        "victory": sum(run.won for run in runs),
        "defeat": sum(run.lost for run in runs),
        "undecided": sum(not (run.won or run.lost) for run in runs),
        "compromised": sum(run.nearly_lost for run in runs),
        "destroyed": sum(run.destroyed for run in runs),
    }
    left_out: dict[str, list[str]] = {}
    for owner, ability in dict.fromkeys(copilot.left_out(fight)):
        left_out.setdefault(owner, []).append(ability)
    return Forecast(
        title=fight.title,
        runs=len(runs),
        seed=seed,
        chances={name: chance_of(count, len(runs)) for name, count in times.items()},
        nearly_lost_label=copilot.nearly_lost_label,
        destroyed_label=copilot.destroyed_label,
        rounds=_counts(run.rounds for run in runs),
        hull=_counts(run.hull for run in runs),
        full_hull=fight[fight.us].sheet.on_file("hp") or 0,
        assumptions=_assumptions(fight, copilot),
        left_out=left_out,
    )


def _counts(values: Iterable[int]) -> dict[int, int]:
    return dict(sorted(Counter(values).items()))


def _assumptions(fight: Fight, copilot: Copilot[Fight]) -> list[str]:
    reserves = ", ".join(reserve.sheet.name for reserve in fight.reserves.values())
    assumptions = [
        f"This assumes simple tactics on both sides. {copilot.tactics}",
        "Hidden enemies are revealed as the fight begins, and reserves stay out"
        + (f" ({reserves})." if reserves else "."),
        f"A fight still going after {ROUND_LIMIT} rounds counts as undecided.",
    ]
    if fight.events:
        assumptions.append("Events fire as they would in play, and may bring reserves in.")
    if any(goal.when and not goal.from_rules for goal in fight.goals.values()):
        assumptions.append("A run ends when a victory or defeat goal is met.")
    return assumptions
