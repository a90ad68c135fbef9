"""A forecast as the GM is given it: the chances, and what was found out along the way."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tacship.copilot.forecast import assumptions
from tacship.copilot.forecast.playout import Playout, Run
from tacship.copilot.forecast.tally import Chance, Tally, chance_of, quantile
from tacship.core.library import Library
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import Fight
from tacship.files.encounters.typical_party import with_typical_numbers
from tacship.kits.decks.positions import DeckCombatant

#: A PC has too little to do if they take no action in this share of their rounds.
_IDLE_ROUNDS = 0.5
#: A station is as good as unused if it is used in fewer than this share of the runs.
_RARELY = 0.2


class Damage(NamedTuple):
    #: Both are "" for what no action dealt, such as a fire or an event.
    who: str
    ability: str
    per_run: float
    #: Of all that this side took.
    share: float


class Forecast(NamedTuple):
    title: str
    runs: int
    seed: int
    #: Victory, defeat, undecided, compromised and destroyed. The first three add up to 1.
    chances: dict[str, Chance]
    #: The chance that at least one PC dies.
    pc_dies: Chance
    #: What this rule set calls compromised and destroyed.
    nearly_lost_label: str
    destroyed_label: str
    #: How many runs ended on each number.
    rounds: dict[int, int]
    hull: dict[int, int]
    full_hull: int
    #: The round that the fight was in, or 0 if it had not begun, and the last that was played.
    from_round: int
    round_limit: int
    #: The chance that each goal is met, and the goals that only the GM can mark.
    goals: dict[str, Chance]
    unjudged_goals: list[str]
    #: The largest first.
    damage_to_party: list[Damage]
    damage_to_enemies: list[Damage]
    #: Each with the share of their rounds in which they took no action.
    idle_crew: dict[str, float]
    idle_stations: list[str]
    #: The assumptions that matter most, and all the others.
    cautions: list[str]
    assumptions: list[str]
    #: The abilities that were never used, by owner.
    left_out: dict[str, list[str]]
    #: Why each of those was not, by owner and ability.
    left_out_reasons: dict[str, dict[str, str]]
    #: With their logs. They come last, so an estimate has neither.
    typical_run: Run | None = None
    bad_run: Run | None = None

    @property
    def likely_rounds(self) -> tuple[int, int, int]:
        """The round in which it ends: early, usually and late. 8 runs in 10 are in that span."""
        return quantile(self.rounds, 0.1), quantile(self.rounds, 0.5), quantile(self.rounds, 0.9)

    def as_json(self) -> dict[str, Any]:
        data = self._asdict()
        data |= {name: each._asdict() for name, each in data.pop("chances").items()}
        data["pc_dies"] = self.pc_dies._asdict()
        data["goals"] = {name: each._asdict() for name, each in self.goals.items()}
        data["assumptions"] = [*data.pop("cautions"), *self.assumptions]
        data["likely_rounds"] = dict(
            zip(("low", "median", "high"), self.likely_rounds, strict=True)
        )
        for key in ("damage_to_party", "damage_to_enemies"):
            data[key] = [each._asdict() for each in data[key]]
        for key, run in (("typical_run", self.typical_run), ("bad_run", self.bad_run)):
            if run:
                log = [line.gm for line in run.log]
                data[key] = {"result": run.result, "rounds": run.rounds, "log": log}
        return data


class Reporter:
    """Readies a fight for a forecast, and reports on its runs."""

    def __init__(self, rules: AnyRuleSet, library: Library, fight: Fight, seed: int) -> None:
        """Raises Refusal for a fight that plainly cannot be forecast."""
        assumed = with_typical_numbers(rules, library, fight)
        #: The fight to play, which has any numbers that are assumed.
        self.fight = assumed.fight
        self._seed = seed
        self._playout = Playout(rules, library, self.fight)
        self._cautions = list(assumptions.cautions(fight, assumed))
        self._assumptions = list(assumptions.assumptions(fight, assumed, self._playout))
        self._left_out: dict[str, dict[str, str]] = {}
        for owner, ability, reason in self._playout.copilot.left_out(self.fight):
            self._left_out.setdefault(owner, {})[ability] = reason
        ship, passive = self.fight[fight.us], rules.editing().unattended_parts
        stations = ship.stations if isinstance(ship, DeckCombatant) else ()
        self._stations = [each.id for each in stations if each.kind not in passive]

    def report(self, tally: Tally) -> Forecast:
        fight, copilot, runs = self.fight, self._playout.copilot, tally.runs
        idle = {name: tally.rounds_idle[name] / up for name, up in tally.rounds_up.items()}
        judged = (goal.name for goal in fight.goals.values() if goal.when and not goal.met)
        return Forecast(
            title=fight.title,
            runs=runs,
            seed=self._seed,
            chances=tally.chances,
            pc_dies=chance_of(tally.runs_with_a_death, runs),
            nearly_lost_label=copilot.nearly_lost_label,
            destroyed_label=copilot.destroyed_label,
            rounds=dict(sorted(tally.rounds.items())),
            hull=dict(sorted(tally.hull.items())),
            full_hull=fight[fight.us].sheet.on_file("hp") or 0,
            from_round=fight.round,
            round_limit=self._playout.last_round,
            goals={name: chance_of(tally.goals[name], runs) for name in judged},
            unjudged_goals=assumptions.unjudged_goals(fight),
            damage_to_party=list(_damage(tally, to_party=True)),
            damage_to_enemies=list(_damage(tally, to_party=False)),
            idle_crew={name: share for name, share in idle.items() if share >= _IDLE_ROUNDS},
            idle_stations=[key for key in self._stations if tally.stations[key] < _RARELY * runs],
            cautions=self._cautions,
            assumptions=self._assumptions,
            left_out={owner: list(reasons) for owner, reasons in self._left_out.items()},
            left_out_reasons=self._left_out,
        )


def _damage(tally: Tally, *, to_party: bool) -> Iterator[Damage]:
    dealt = [(source, sum_) for source, sum_ in tally.damage.most_common() if source[0] == to_party]
    total = sum(amount for _, amount in dealt)
    for (_, who, ability), amount in dealt:
        yield Damage(who, ability, amount / tally.runs, amount / total)
