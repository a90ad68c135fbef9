"""What to prompt the GM with after a command: a check that is due, or lines to offer."""

from tacship.core.ruleset import AnyRuleSet
from tacship.core.runner import Result
from tacship.core.state.fight import Fight
from tacship.core.state.goals import BONUS, DEFEAT, VICTORY, Goal
from tacship.core.turns import unplaced
from tacship.core.views.models import Due, Offer, Opening, Openings

SUGGESTED = "Suggested"


class FollowUps:
    def __init__(self, rules: AnyRuleSet) -> None:
        self._rules = rules
        #: A side has gone out, but a check came before the offer to end.
        self._end_pending = False
        #: Likewise, the keys of the goals that have been met.
        self._goals_pending: list[str] = []

    def after(self, before: Fight, line: str, result: Result) -> Due | Offer | Openings | None:
        """Return the prompt that follows a line, if any. Undo and the like have none."""
        fight, verb = result.fight, result.verb
        if verb is None or result.question or (verb.run is None and verb.name != "redo"):
            return None
        # `init` alone is refused once everyone has a place, but should still offer these.
        is_initiative = line.strip().lower() == "init" or (not before.round and unplaced(before))
        if is_initiative and verb.run and (openings := self._openings(fight or before)):
            return Openings(openings)
        if fight is None:
            return None
        if verb.name == "redo":
            # Only what would otherwise be lost. A check that is due would break the chain of redos.
            self._goals_pending = _newly_met(before, fight)
            return None if fight.outcome else self._offer_for_goals(fight)
        if fight.outcome:
            return None if before.outcome else Offer("For the next fight", ("carry",))
        self._end_pending = _is_decided(fight) and (
            self._end_pending
            or not _is_decided(before)
            # Under some rules there is no next round to go on to.
            or (verb.name == "next" and fight.order == before.order)
        )
        self._goals_pending = [*self._goals_pending, *_newly_met(before, fight)]
        check = self._rules.check_due(fight)
        if check and (verb.name == "next" or not self._rules.check_due(before)):
            return Due(check)
        if offer := self._offer_for_goals(fight):
            self._end_pending = False
            return offer
        if self._end_pending:
            self._end_pending = False
            return Offer("One side is out", ("end",))
        return None

    def _offer_for_goals(self, fight: Fight) -> Offer | None:
        pending, self._goals_pending = self._goals_pending, []
        goals = (fight.goals[key] for key in pending if key in fight.goals)
        results = {goal.result for goal in goals if goal.met}
        if DEFEAT in results:
            return Offer("Defeat", ("end",))
        if VICTORY in results:
            # Alone, `end` would go by the defeat that the GM has already played on from.
            return Offer("Victory", (f"end {VICTORY}" if fight.has_met(DEFEAT) else "end",))
        return None

    def _openings(self, fight: Fight) -> tuple[Opening, ...]:
        return () if fight.round or unplaced(fight) else self._rules.openings(fight)


def _newly_met(before: Fight, fight: Fight) -> list[str]:
    return [
        key
        for key, goal in fight.goals.items()
        if goal.met and goal.result != BONUS and _is_news(goal, before.goals.get(key))
    ]


def _is_news(goal: Goal, was: Goal | None) -> bool:
    return was is None or not was.met or was.result != goal.result


def _is_decided(fight: Fight) -> bool:
    return fight.underway and fight.decided
