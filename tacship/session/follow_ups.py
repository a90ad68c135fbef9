"""What is owed after a command: a check that is due, or lines to offer the GM."""

from tacship.core.ruleset import AnyRuleSet, Result
from tacship.core.state.fight import Fight
from tacship.core.turns import unplaced
from tacship.core.views.models import Due, Offer

SUGGESTED = "Suggested"


class Agenda:
    def __init__(self, rules: AnyRuleSet) -> None:
        self._rules = rules
        #: A side has gone out, but a check came before the offer to end.
        self._end_waits = False

    def after(self, before: Fight, line: str, result: Result) -> Due | Offer | None:
        """What a line leads to, given the fight before it. Undo and the like lead to nothing."""
        fight, verb = result.fight, result.verb
        if verb is None or verb.run is None or result.question:
            return None
        if line.strip() == "init" and (openings := self._openings(fight or before)):
            # It is refused once everyone has a place, and still brings these up.
            return Offer("Free action", openings)
        if fight is None:
            return None
        if fight.outcome:
            return None if before.outcome else Offer("For the next fight", ("carry",))
        self._end_waits = _is_decided(fight) and (
            self._end_waits
            or not _is_decided(before)
            # Under some rules there is no next round to go on to.
            or (verb.name == "next" and fight.order == before.order)
        )
        check = self._rules.check_due(fight)
        if check and (verb.name == "next" or not self._rules.check_due(before)):
            return Due(check)
        if self._end_waits:
            self._end_waits = False
            return Offer("One side is out", ("end",))
        return None

    def _openings(self, fight: Fight) -> tuple[str, ...]:
        return () if fight.round or unplaced(fight) else self._rules.openings(fight)


def _is_decided(fight: Fight) -> bool:
    return fight.underway and fight.decided
