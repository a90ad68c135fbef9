"""One run of a forecast: both sides on simple tactics, from the first turn to the last."""

from random import Random
from typing import NamedTuple

from tacship.copilot.autoplay import Autoplayer, with_bookkeeping
from tacship.core.commands.answers import Answers, Expected, Mode
from tacship.core.copilot import FightStatus
from tacship.core.errors import Refusal
from tacship.core.goals.waiting import line_for_opening
from tacship.core.library import Library
from tacship.core.names import listing, slug
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import Fight
from tacship.core.state.goals import DEFEAT, VICTORY

#: A fight that is still going after this many rounds is counted as undecided.
ROUND_LIMIT = 30
_GOT_AWAY = ("fled", "escaped")


class Run(NamedTuple):
    won: bool
    lost: bool
    #: At any moment of the fight.
    nearly_lost: bool
    destroyed: bool
    rounds: int
    hull: int


def _missing_numbers(numbers: list[str]) -> Refusal:
    return Refusal(f"A forecast needs what is not on file: {listing(numbers, 'and')}")


class Playout:
    def __init__(self, rules: AnyRuleSet, library: Library, fight: Fight) -> None:
        """Raises Refusal for a fight that cannot be forecast."""
        self._missing: dict[str, None] = {}
        self._player = Autoplayer(rules, library, self._note_missing)
        self.copilot = self._player.copilot
        opponents = [unit for unit in self.copilot.opponents(fight) if not unit.out]
        if not opponents:
            raise Refusal("There is nothing to forecast: no enemy starts in this fight")
        if gaps := list(self.copilot.gaps(fight)):
            raise _missing_numbers(gaps)
        self._start = with_bookkeeping(fight)
        for unit in opponents:
            if unit.hidden:
                self._start = self._do(self._start, f'reveal "{slug(unit.name)}"')
        play = rules.play(self._start, Answers(Mode.SCRIPT, {}), library)
        self._opening_line = line_for_opening(play)

    def run(self, seed: int, number: int) -> Run:
        """Play one run. Its dice depend only on the arguments, not on which process plays it."""
        dice = Random(f"{seed}/{number}").getrandbits(48)
        run = self._play(self._start.but(seed=dice, draws=0))
        if self._missing:
            raise _missing_numbers(list(self._missing))
        return run

    def _note_missing(self, expected: Expected, prompt: str) -> str | None:
        """Record a number that is not on file, and answer 1 so that the run finds any others."""
        if expected.kind != "number":
            return None
        self._missing[prompt] = None
        return "1"

    def _play(self, fight: Fight) -> Run:
        if self._opening_line:
            fight = self._do(fight, self._opening_line)
        standing = self._standing(fight)
        nearly_lost = standing.nearly_lost
        while not (standing.won or standing.lost or fight.outcome):
            move = self._player.move(fight) if fight.underway else None
            after = move.fight if move else self._do(fight, "next")
            if after.round > ROUND_LIMIT:
                break
            fight = after
            standing = self._standing(fight)
            nearly_lost = nearly_lost or standing.nearly_lost
        ship = fight[fight.us]
        destroyed = bool(ship.out) and not ship.hp
        return Run(standing.won, standing.lost, nearly_lost, destroyed, fight.round, ship.hp or 0)

    def _standing(self, fight: Fight) -> FightStatus:
        """How the rules say that it stands, unless a goal has decided it."""
        standing = self.copilot.standing(fight)
        if fight.has_met(DEFEAT):
            return standing._replace(won=False, lost=True)
        # A ship that has left the fight whole may have done so by winning.
        if fight.has_met(VICTORY) and (not standing.lost or fight[fight.us].out in _GOT_AWAY):
            return standing._replace(won=True, lost=False)
        return standing

    def _do(self, fight: Fight, line: str) -> Fight:
        result = self._player.attempt(fight, line)
        if result.fight is None:
            raise Refusal(f"The forecast stopped at '{line}': {result.refusal}")
        return result.fight
