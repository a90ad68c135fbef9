"""Finding the fewest changes to an encounter's foes that give the party a chance of victory.

More changes the same way move the chance further. So a plan that falls short rules out those
within it, and one that goes too far rules out those beyond it. If that leaves none, it tries
single changes either way from the nearest. Every plan is played on the same dice, and only until
it is plainly wide of the mark.
"""

from contextlib import closing
from itertools import count
from math import fsum
from typing import Any, NamedTuple

from tacship.copilot.forecast.assumptions import cautions
from tacship.copilot.forecast.foe_changes import FoeChanges, Plan, size
from tacship.copilot.forecast.job import Job
from tacship.copilot.forecast.playout import Playout
from tacship.copilot.forecast.pool import new_seed
from tacship.copilot.forecast.processes import Workers
from tacship.copilot.forecast.tally import BATCH, MARGIN, Chance, Tally
from tacship.copilot.forecast.worker import Task, packed
from tacship.core.errors import Location, Refusal
from tacship.core.state.fight import Fight
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounters.typical_party import with_typical_numbers

_MOST_PLANS = 40
#: It plays a plan for about this many turns at most, and starts on no new one after this many in
#: all. Turns tell how long it takes, and unlike the clock they let a seed repeat.
_TURNS_A_PLAN, _TURNS_IN_ALL = 6_000, 20_000
#: A plan is dropped if it misses by this share of its margin.
_UNLIKELY = 0.75
#: It chooses among this many of the smallest plans, of up to this many changes.
_MOST_CONSIDERED, _MOST_CHANGES = 300, 8
#: From further off than this, it starts with several changes at once.
_FAR = 0.25
#: It also goes on to those once this many plans have fallen short.
_MOST_SHORT = 2
_WEIGHT_PER_CHANGE = 0.5
#: A hopeless plan may be dropped after this many runs.
_FEWEST_RUNS = 6
#: It gives up after following this many plans in a row that led no nearer.
_PATIENCE = 3
#: Plans that are all won, or all lost, are told apart by how close their runs were.
_WEIGHT_OF_LEAD = 0.1


class Trial(NamedTuple):
    """One plan, and how the party fared in it."""

    #: In words. It is empty for the encounter as it stands.
    changes: list[str]
    victory: Chance


class Proposal(NamedTuple):
    before: Chance
    best: Trial
    #: It is within the forecast's margin of what was wanted.
    is_near: bool
    #: What to give `EncounterEditor.change`.
    values: dict[Location, Any]


class BalancingJob(Job[Proposal]):
    """The editor must be left alone until this is closed. It is never changed."""

    def __init__(
        self, editor: EncounterEditor, fight: Fight, wanted: float, seed: int | None = None
    ) -> None:
        """Raises Refusal for an encounter that plainly cannot be forecast."""
        self._editor, self._wanted = editor, wanted
        self._seed = new_seed() if seed is None else seed
        self._changes = FoeChanges(editor, fight)
        if not self._changes.unchanged:
            raise Refusal("There is no foe to change. a adds one, and D drafts a fight")
        self._fights = {self._changes.unchanged: self._ready(fight)}
        self._turns_a_round = sum(unit.takes_turns for unit in fight.present())
        self._tallies: dict[Plan, Tally] = {}
        #: What has been tried so far. The last is still being played.
        self.trials: list[Trial] = []
        #: The share that it has played of the most that it would. It often ends well before that.
        self.progress = 0.0
        assumed = with_typical_numbers(editor.rules, editor.library, fight)
        self.cautions = list(cautions(fight, assumed))
        super().__init__(Workers(editor.rules.name))

    def _ready(self, fight: Fight) -> str:
        rules, library = self._editor.rules, self._editor.library
        fight = with_typical_numbers(rules, library, fight).fight
        Playout(rules, library, fight)
        return packed(fight)

    def _work(self) -> Proposal:
        best = self._search()
        self._play(best, to_the_end=True)
        # The proposal shows this chance too, and it should agree with a forecast's.
        self._play(self._changes.unchanged, to_the_end=True)
        before = self._victory(self._changes.unchanged)
        return Proposal(before, self._trial(best), self._is_near(best), self._changes.values(best))

    def _search(self) -> Plan:
        start = self._changes.unchanged
        self._play(start)
        if not self._is_near(start):
            self._narrow_down(start)
        best = min(self._tallies, key=self._distance)
        followed: set[Plan] = set()
        fruitless = 0
        while not self._is_near(best) and fruitless < _PATIENCE:
            open_plans = [plan for plan in self._tallies if plan not in followed]
            if not open_plans or self._is_spent:
                break
            followed.add(plan := min(open_plans, key=self._distance))
            self._try_next_to(plan)
            nearest = min(self._tallies, key=self._distance)
            fruitless = fruitless + 1 if nearest == best else 0
            best = nearest
        if self._is_near(best):
            return min(filter(self._is_near, self._tallies), key=lambda p: (size(p), self._miss(p)))
        # A change that moves the chance by no more than the dice might is not worth making.
        good_enough = self._miss(best) + MARGIN
        fair = (plan for plan in self._tallies if self._miss(plan) <= good_enough)
        return min(fair, key=lambda plan: (size(plan), self._distance(plan)))

    @property
    def _is_spent(self) -> bool:
        # The runs of the plan that would be proposed have to be played in any case.
        best = min(self._tallies, key=self._distance)
        turns = sum(self._turns(plan) for plan in self._tallies if plan != best)
        return len(self._tallies) >= _MOST_PLANS or turns >= _TURNS_IN_ALL

    def _turns(self, plan: Plan) -> int:
        rounds = self._tallies[plan].rounds
        return self._turns_a_round * sum(length * runs for length, runs in rounds.items())

    def _is_known(self, plan: Plan) -> bool:
        return self._victory(plan).margin <= MARGIN or self._turns(plan) >= _TURNS_A_PLAN

    def _one_way(self, start: Plan, by: int) -> list[Plan]:
        """Return the plans that only make it harder, or only easier, the smallest first."""
        plans, latest = dict[Plan, None](), [start]
        for _ in range(_MOST_CHANGES):
            further = (each for plan in latest for each in self._changes.next_to(plan, by))
            latest = [each for each in dict.fromkeys(further) if each not in plans]
            plans |= dict.fromkeys(latest)
            if len(plans) >= _MOST_CONSIDERED:
                break
        return sorted(plans, key=size)[:_MOST_CONSIDERED]

    def _narrow_down(self, start: Plan) -> None:
        """Try plans until each is ruled out, or is no smaller than one that is near enough."""
        is_too_easy = self._victory(start).chance > self._wanted
        plans = self._one_way(start, 1 if is_too_easy else -1)
        within = {a: {b for b in plans if self._changes.goes_as_far(a, b)} for a in plans}
        beyond = {a: {b for b in plans if a in within[b]} for a in plans}
        left, is_far = set(plans), self._miss(start) > _FAR
        short = 0

        # There are far more large plans than small, and it is the small that are wanted.
        weights = {plan: _WEIGHT_PER_CHANGE ** size(plan) for plan in plans}

        def surely_ruled_out(plan: Plan) -> float:
            sides = (within[plan] & left, beyond[plan] & left)
            return min(fsum(weights[each] for each in side) for side in sides)

        while left and not self._is_spent:
            smallest_first = [plan for plan in plans if plan in left]
            plan = max(smallest_first, key=surely_ruled_out) if is_far else smallest_first[0]
            left.remove(plan)
            if not self._can_be_made(plan):
                continue
            self._play(plan)
            if self._is_near(plan):
                left = {each for each in left if size(each) < size(plan)}
            elif (self._victory(plan).chance > self._wanted) == is_too_easy:
                left -= within[plan]
                short += 1
                is_far = is_far or short >= _MOST_SHORT
            else:
                left -= beyond[plan]

    def _try_next_to(self, plan: Plan) -> None:
        harder = self._victory(plan).chance > self._wanted
        for other in self._changes.next_to(plan, 1 if harder else -1):
            if self._is_spent:
                return
            if other not in self._tallies and self._can_be_made(other):
                self._play(other)
                if self._is_near(other):
                    return

    def _can_be_made(self, plan: Plan) -> bool:
        """It cannot if it takes out the last foe, or one that a goal or an event needs."""
        editor = self._editor
        try:
            fight = editor.trial(editor.edits_for(self._changes.values(plan), here=True)).fight
            if fight is None or not fight.opposition():
                return False
            self._fights[plan] = self._ready(fight)
        except Refusal:
            return False
        return True

    def _play(self, plan: Plan, *, to_the_end: bool = False) -> None:
        """Play more of a plan's runs, until its chance is known well or is plainly not wanted."""
        tally = self._tallies.setdefault(plan, Tally())
        if tally.runs and self._is_known(plan):
            return
        # Which way to search depends on the chance as it stands, so it is worth a few more runs.
        fewest = _FEWEST_RUNS if size(plan) else BATCH
        earlier = [each for each in self.trials if each.changes != self._words(plan)]
        tasks = (Task(self._fights[plan], self._seed, number) for number in count(tally.runs))
        with closing(self._workers.play(tasks)) as runs:
            for run in runs:
                tally.add(run)
                self.trials = [*earlier, self._trial(plan)]
                played = sum(map(self._turns, self._tallies))
                self.progress = min(played / (_TURNS_IN_ALL + 2 * _TURNS_A_PLAN), 1)
                margin = self._victory(plan).margin
                is_wide = self._miss(plan) > max(margin * _UNLIKELY, MARGIN) and not to_the_end
                if tally.ends_batch and (self._is_known(plan) or is_wide):
                    return
                # Judging after every run gives the dice more chances to mislead, so it takes more.
                if is_wide and tally.runs >= fewest and self._miss(plan) > margin + MARGIN:
                    return

    def _words(self, plan: Plan) -> list[str]:
        return list(self._changes.in_words(plan))

    def _trial(self, plan: Plan) -> Trial:
        return Trial(self._words(plan), self._victory(plan))

    def _victory(self, plan: Plan) -> Chance:
        return self._tallies[plan].chances["victory"]

    def _miss(self, plan: Plan) -> float:
        """In whole points, as the GM is shown it."""
        return round(abs(self._victory(plan).chance - self._wanted), 2)

    def _is_near(self, plan: Plan) -> bool:
        return self._miss(plan) <= MARGIN

    def _distance(self, plan: Plan) -> tuple[bool, float, int]:
        chance, lead = self._victory(plan).chance, self._tallies[plan].mean_lead
        beyond = (1 + lead if chance > self._wanted else 1 - lead) * _WEIGHT_OF_LEAD
        return not self._is_near(plan), self._miss(plan) + beyond, size(plan)
