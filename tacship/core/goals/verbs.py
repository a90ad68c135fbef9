"""The commands for clocks, goals and events, which every rule set has."""

from functools import partial

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.goals.clock_commands import clock, tick
from tacship.core.goals.event_command import event
from tacship.core.goals.events import Verbs
from tacship.core.goals.goal_command import goal


def goal_verbs(verbs: Verbs) -> list[Verb[AnyPlay]]:
    """`verbs` is the rule set's whole table, from which an event's commands come."""
    return [
        Verb(
            "clock",
            "NAME SIZE [start N] [each_round N] [hidden] | NAME hidden|reveal|remove",
            "Start a clock, or change one.",
            clock,
        ),
        Verb(
            "tick", "CLOCK [N]", "Move a clock on by 1, or by N. A negative N turns it back.", tick
        ),
        Verb(
            "goal",
            "NAME [met|unmet|hidden|reveal|remove] [victory|defeat|bonus] [xp N] [when TEST]",
            "A name alone marks a goal as met, adding it if it is new. More sets one up.",
            partial(goal, verbs),
        ),
        Verb(
            "event",
            '[when TEST] [say "TEXT"] [do COMMAND]... | N fire|decline|reset|remove',
            "Set up an event, or overrule one by its number.",
            partial(event, verbs),
            verbatim=True,
            in_events=False,
        ),
    ]
