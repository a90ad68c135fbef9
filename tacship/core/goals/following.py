"""What follows a command: clocks move with the rounds, goals are met and events fire."""

from collections.abc import Callable

from tacship.core.caching import by_identity
from tacship.core.commands.clocks import move_clock
from tacship.core.commands.play import AnyPlay
from tacship.core.goals.events import Verbs, fire, gone_already, lapse, put_event
from tacship.core.goals.waiting import due_event, holds, newly_latched, tests_of
from tacship.core.secrets import GM_ONLY, redact
from tacship.core.state.fight import Fight
from tacship.core.state.goals import BONUS, DEFEAT, Goal
from tacship.core.state.when import Moment
from tacship.core.views.models import Tone


def follow(play: AnyPlay, before: Fight, verbs: Verbs) -> None:
    """Bring clocks, goals and events up to date with all that has happened since `before`.

    It comes to an end, since each event fires once and none can make or reset another.
    """
    if play.fight.outcome:
        return
    for _ in range(max(before.round, 1), play.fight.round):
        _end_round(play)
    while True:
        _latch(play, before)
        before = play.fight
        # One that waits for someone to be out comes after the events, which may bring a new wave.
        has_met = meet_goals(play, lambda goal: not _waits_for_out(goal))
        index = due_event(play)
        if index is not None and (gone := gone_already(play, play.fight.events[index])):
            lapse(play, index, gone)
        elif index is not None:
            fire(play, index, verbs)
        elif not (meet_goals(play, _waits_for_out) or has_met):
            return


def _end_round(play: AnyPlay) -> None:
    for key, clock in play.fight.clocks.items():
        has_room = clock.value > 0 if clock.each_round < 0 else not clock.is_full
        if clock.each_round and has_room:
            move_clock(play, key, clock.each_round)


def _latch(play: AnyPlay, before: Fight) -> None:
    moment, tests = Moment(play.fight, before), tests_of(play)
    for key, goal in moment.fight.goals.items():
        if not goal.met and (more := tuple(newly_latched(goal, moment, tests))):
            put_goal(play, key, goal.but(latched=goal.latched + more))
    for index, event in enumerate(moment.fight.events):
        if event.status == "waiting" and (more := tuple(newly_latched(event, moment, tests))):
            put_event(play, index, event.but(latched=event.latched + more))


def meet_goals(play: AnyPlay, among: Callable[[Goal], bool] = lambda _: True) -> bool:
    """Mark each goal whose `when` holds, and say whether there was any."""
    tests, has_met = tests_of(play), False
    for key, goal in play.fight.goals.items():
        if goal.met or not among(goal):
            continue
        is_due = holds(goal, play.fight, tests)
        if is_due and not goal.overruled:
            meet(play, key)
            has_met = True
        elif goal.overruled and not is_due:
            put_goal(play, key, goal.but(overruled=False))
        elif goal.overruled and goal.latched:
            put_goal(play, key, goal.but(latched=()))
    return has_met


@by_identity
def _waits_for_out(goal: Goal) -> bool:
    return any(text.lower().endswith(" out") for text in goal.when)


def put_goal(play: AnyPlay, key: str, goal: Goal) -> None:
    play.update(goals={**play.fight.goals, key: goal})


def goal_called(goal: Goal) -> str:
    """Return a goal's name for the log. A line that names a hidden one is GM-only."""
    return goal.name + GM_ONLY if goal.hidden else goal.name


def meet(play: AnyPlay, key: str) -> None:
    goal = play.fight.goals[key]
    put_goal(play, key, goal.but(met=True, overruled=False, latched=()))
    label = "Bonus goal met" if goal.result == BONUS else goal.result.title()
    worth = redact(f" ({goal.xp:,} XP)") if goal.xp else ""
    tone: Tone = "danger" if goal.result == DEFEAT else "good"
    play.log(f"{label}: {goal_called(goal)}{worth}", tone)
