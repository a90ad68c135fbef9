"""Rounds of turns in initiative order."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple

from tacship.core.commands.play import P
from tacship.core.turns import Tick, advance, require_unended
from tacship.kits.d20.initiative import Initiative


class Rounds(NamedTuple, Generic[P]):
    """Passes the turn, calling a rule set's own steps at each edge of a turn and of a round."""

    initiative: Initiative[P, Any]
    tick: Tick[P]
    start_round: Callable[[P], None]
    start_turn: Callable[[P, str], None]
    end_turn: Callable[[P], None]
    end_round: Callable[[P], None]
    #: Runs whenever the turn passes on, even if it was skipped or put off.
    between_turns: Callable[[P], None] | None = None

    def next_turn(self, play: P) -> None:
        """Begin the fight, rolling for those who have no initiative, or else end this turn."""
        require_unended(play.fight)
        if not self.initiative.roll_the_rest(play):
            return
        if play.fight.underway:
            self.end_turn(play)
        else:
            self.start_round(play)
        self.pass_turn(play)

    def pass_turn(self, play: P) -> None:
        """Go on to whoever is next, in this round or the one after."""
        if self.between_turns:
            self.between_turns(play)
        who = advance(play, self.tick)
        if who is None:
            self.end_round(play)
            self.start_round(play)
            who = advance(play, self.tick)
        if who is not None:
            self.start_turn(play, who)

    def skip_turn(self, play: P) -> None:
        """End the turn of someone who has just been removed."""
        self.tick(play, play.fight.order.active, "end")
        self.pass_turn(play)
