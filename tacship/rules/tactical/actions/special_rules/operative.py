"""The operative's Aim and Mobile Aim."""

from tacship.core.errors import Refusal
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.hiding import stop_hiding
from tacship.rules.tactical.mechanics.movement import stuck
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.routes import pace
from tacship.rules.tactical.mechanics.short_moves import stride, way_to


def drop_mark(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """End its earlier Aim, since it has one mark at a time."""
    for unit in list(play.everyone()):
        play.detach(unit.id, lambda e: e.name == "aimed at" and e.source == attempt.actor)


def stride_first(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if "to" not in attempt.words:
        raise Refusal(f"{attempt.action.name}: pick a square with the arrows, or add 'to C4'")
    if cause := stuck(play.fight, play[who]):
        play.forbid(f"{play[who].name} is {cause}")
    way = way_to(play, who, attempt.words["to"], pace(play.fight, play[who]))
    stop_hiding(play, who)
    stride(play, who, way)
