"""Where goals are marked on a fight's maps, for the GM and for the players."""

from collections.abc import Callable, Iterable, Iterator

from tacship.core.state.fight import PARTY, F, Fight
from tacship.core.state.goals import DEFEAT, Goal
from tacship.core.state.subjects import subject_of
from tacship.core.state.when import Reading, WhenTest, readings
from tacship.core.views.models import Tone
from tacship.core.views.players import PublicIds

GOAL_SIGN = "◎"
#: As in `Goal.marks`: whose map it is on, and where.
Mark = tuple[str, str]
#: Returns the marks for one of a goal's tests.
MarksOf = Callable[[F, Reading], Iterable[Mark]]


def _readings(goal: Goal, tests: tuple[WhenTest, ...]) -> Iterator[Reading]:
    return (reading for text in goal.when for reading in readings(text, tests))


def marked_goals(
    fight: F, whose: str, tests: tuple[WhenTest, ...], marks_of: MarksOf[F]
) -> Iterator[tuple[Goal, str]]:
    """Yield each goal that is still to be met, with each of its places on one map."""
    for goal in fight.goals.values():
        marks = [mark for each in _readings(goal, tests) for mark in marks_of(fight, each)]
        for owner, place in dict.fromkeys((*marks, *goal.marks)):
            if owner == whose and not goal.met:
                yield goal, place


def mark_tone(goal: Goal) -> Tone:
    return "dim" if goal.hidden else "danger" if goal.result == DEFEAT else "good"


def with_marks(
    copy: F, fight: F, ids: PublicIds, tests: tuple[WhenTest, ...], marks_of: MarksOf[F]
) -> F:
    """Mark the public goals in the players' copy. Where a foe is bound for stays a secret."""
    goals = dict(copy.goals)
    for key, public in copy.goals.items():
        ours = (each for each in _readings(fight.goals[key], tests) if _is_party(fight, each.who))
        marks = tuple(
            (ids.of[whose] if whose else "", place)
            for each in ours
            for whose, place in marks_of(fight, each)
            if not whose or whose in ids.of
        )
        if marks:
            goals[key] = public.but(marks=(*public.marks, *marks))
    return copy if goals == copy.goals else copy.but(goals=goals)


def _is_party(fight: Fight, who: str) -> bool:
    units = subject_of(fight, who).units
    return bool(units) and all(unit.side == PARTY for unit in units)
