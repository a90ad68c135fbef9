"""Smoke on a deck."""

from tacship.core.state.effects import Effect
from tacship.core.state.fight import PARTY
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import SMOKE, Smoke


def smoke(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Fill the action's area with smoke, for the outcome's `rounds`."""
    if attempt.template is None or not attempt.template.squares:
        return
    ship = play.fight.vessel(play[attempt.actor])
    cloud = Effect(
        name=SMOKE,
        ends=play.after_rounds(outcome.rounds, attempt.actor) if outcome.rounds else None,
        payload=Smoke(squares=tuple(sorted(attempt.template.squares))),
        # On another side's deck, the players know only of the squares that they can see.
        secret=ship.side != PARTY,
    )
    play.give(ship.id, cloud)
