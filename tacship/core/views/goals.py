"""Clocks, goals and events as plain view data, and what the players know of them."""

from collections.abc import Mapping

from tacship.core.state.fight import Fight
from tacship.core.state.goals import Clock, Goal
from tacship.core.views.models import ClockRow, EventRow, GoalRow


def clock_rows(fight: Fight) -> tuple[ClockRow, ...]:
    return tuple(
        ClockRow(clock.name, clock.value, clock.size, clock.each_round, clock.hidden)
        for clock in fight.clocks.values()
    )


def goal_rows(fight: Fight) -> tuple[GoalRow, ...]:
    return tuple(
        GoalRow(goal.name, goal.result, goal.met, " and ".join(goal.when), goal.xp, goal.hidden)
        for goal in fight.goals.values()
    )


def event_rows(fight: Fight) -> tuple[EventRow, ...]:
    return tuple(
        EventRow(number, " and ".join(event.when), event.say, event.do, event.status)
        for number, event in enumerate(fight.events, 1)
    )


def public_clocks(clocks: Mapping[str, Clock]) -> dict[str, Clock]:
    return {
        key: Clock(name=clock.name, size=clock.size, value=clock.value)
        for key, clock in clocks.items()
        if not clock.hidden
    }


def public_goals(goals: Mapping[str, Goal]) -> dict[str, Goal]:
    return {
        key: Goal(name=goal.name, result=goal.result, met=goal.met)
        for key, goal in goals.items()
        if not goal.hidden
    }
