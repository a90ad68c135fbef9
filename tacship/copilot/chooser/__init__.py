"""Choosing what a combatant does, under any rules.

A rule set describes a Situation. `weighing` prices each consequence in it, `planning` finds the
turn that is worth the most, and `morale` says when a foe has had enough.
"""

from collections.abc import Iterator, Sequence

from tacship.copilot.chooser.morale import has_lost_heart
from tacship.copilot.chooser.planning import Advice, best_turn
from tacship.copilot.chooser.weighing import Prices, terms_of, worth
from tacship.core.commands.options import Pick
from tacship.core.commands.prospects import RUNS, Situation
from tacship.core.copilot import Copilot
from tacship.core.state.fight import Fight

#: The key of the pick that takes a foe out of the fight. Its choice "fate" says how.
GIVE_UP = "give up"
#: After so many refusals in a row, something that it cannot know of is stopping it.
_MOST_REFUSALS = 12


def _standing(fight: Fight) -> int:
    return len([unit for unit in fight.combatants.values() if not unit.out and unit.hp != 0])


class Chooser:
    def __init__(self, copilot: Copilot[Fight]) -> None:
        self._copilot = copilot
        #: A forecast has no use for the reasons.
        self.explains = True
        #: The latest advice with the rest of its turn, and the fights before and after it.
        self._plan: Sequence[Advice] = ()
        self._before: Fight | None = None
        self._after: Fight | None = None

    def advice(self, fight: Fight) -> Iterator[Advice]:
        """Yield the best pick for whoever acts now, and why. Ask again if the rules refuse it."""
        plan = self._plan if self._goes_to_plan(fight) else ()
        self._before, self._after = fight, None
        for who in self._copilot.acting(fight):
            refused: list[Pick] = []
            if plan and plan[0].pick.who == who:
                self._plan = plan[1:]
                if not self._plan:
                    continue
                yield self._plan[0]
                refused.append(self._plan[0].pick)
            situation = self._copilot.situation(fight, who)
            while situation and len(refused) < _MOST_REFUSALS:
                self._plan = self._turn(fight, situation, refused)
                if not self._plan:
                    break
                yield self._plan[0]
                refused.append(self._plan[0].pick)

    def played(self, after: Fight) -> None:
        """Note what came of the latest advice, so that its plan can go on from that fight."""
        self._after = after

    def _goes_to_plan(self, fight: Fight) -> bool:
        if fight is not self._after or self._before is None or self._plan[0].is_uncertain:
            return False
        return _standing(fight) == _standing(self._before)

    def _turn(self, fight: Fight, situation: Situation, refused: list[Pick]) -> Sequence[Advice]:
        runs = has_lost_heart(fight, situation)
        if runs and situation.retreat != RUNS:
            pick = Pick(situation.who, GIVE_UP, choices={"fate": situation.retreat})
            return () if pick in refused else (Advice(pick, "it has had enough"),)
        prices = Prices(fight, situation, self._copilot.protection_room, runs=runs)
        priced = prices.of(terms_of(situation))
        if refused:
            plan = best_turn(fight, situation, priced, refused, explains=self.explains)
        else:
            # A forecast meets the same situation at the same prices again and again.
            key = self.explains, *priced.values()
            if key not in situation.plans:
                situation.plans[key] = best_turn(
                    fight, situation, priced, (), explains=self.explains
                )
            plan = situation.plans[key]
        if runs and self.explains:
            return [step._replace(why=f"it has lost heart: {step.why}") for step in plan]
        return plan

    def answer(self, fight: Fight, takers: Sequence[str], offered: Sequence[object]) -> int | None:
        """Return the index of the best reaction or reroll on offer, or None to take none."""
        best, most = None, 0.0
        for index, (who, subject) in enumerate(zip(takers, offered, strict=True)):
            situation = self._copilot.offer(fight, who, subject)
            prices = Prices(fight, situation, self._copilot.protection_room).of(terms_of(situation))
            value = worth(situation.places[0].outlook, prices)
            if value > most:
                best, most = index, value
        return best
