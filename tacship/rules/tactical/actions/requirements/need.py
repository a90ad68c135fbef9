"""What a requirement is made of. The package has the tables of them."""

from collections.abc import Callable
from typing import NamedTuple

from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.state.fight import TacticalFight, Unit


class Context(NamedTuple):
    """What a requirement looks at."""

    fight: TacticalFight
    attempt: Attempt
    actor: Unit
    ship: Unit
    #: The actor itself, for the requirements that are not about a target.
    target: Unit


Test = Callable[[Context], object]


class Need(NamedTuple):
    reason: str
    met: Test
