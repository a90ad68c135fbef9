"""One run of a forecast: the co-pilot on both sides, from where the fight stands to its end."""

from collections.abc import Iterator
from operator import attrgetter
from random import Random
from typing import NamedTuple

from tacship.copilot.autoplay import Autoplayer, with_bookkeeping
from tacship.copilot.forecast.events import foresee
from tacship.copilot.forecast.ledger import DamageSource, Ledger
from tacship.core.commands.answers import Answers, Expected, Mode
from tacship.core.copilot import FightStatus
from tacship.core.errors import Refusal
from tacship.core.goals.waiting import line_for_opening
from tacship.core.library import Library
from tacship.core.names import listing, slug
from tacship.core.ruleset import AnyRuleSet
from tacship.core.runner import Result
from tacship.core.state.fight import DEATHS, Combatant, Fight
from tacship.core.state.goals import DEFEAT, VICTORY
from tacship.core.views.models import LogLine

#: A fight that is still going after this many more rounds is counted as undecided.
ROUND_LIMIT = 30
_GOT_AWAY = ("fled", "escaped")
_is_hidden = attrgetter("hidden")


class Run(NamedTuple):
    won: bool
    lost: bool
    #: At any moment of the fight.
    nearly_lost: bool
    destroyed: bool
    rounds: int
    hull: int
    #: The share of its Hull that the party's ship has left, less the share that its foes have.
    lead: float
    goals_met: list[str]
    #: These four are the `Ledger`'s.
    damage: dict[DamageSource, int]
    stations: list[str]
    rounds_up: dict[str, int]
    rounds_idle: dict[str, int]
    #: Empty unless it was asked for.
    log: list[LogLine]
    pc_died: bool = False

    @property
    def result(self) -> str:
        if self.won or self.lost:
            return "victory" if self.won else "defeat"
        return "undecided"


def _carried_out(line: str, result: Result) -> tuple[Fight, Result]:
    if result.fight is None:
        raise Refusal(f"The forecast stopped at '{line}': {result.refusal}")
    return result.fight, result


def _share_left(units: list[Combatant]) -> float:
    left = sum(unit.hp or 0 for unit in units if not unit.out)
    return left / (sum(unit.max_hp or 0 for unit in units) or 1)


class Playout:
    def __init__(self, rules: AnyRuleSet, library: Library, fight: Fight) -> None:
        """Raises Refusal for a fight that cannot be forecast."""
        self._missing: dict[str, None] = {}
        self._player = Autoplayer(rules, library, self._note_missing)
        self.copilot = self._player.copilot
        self.last_round = max(fight.round - 1, 0) + ROUND_LIMIT
        self._start = with_bookkeeping(fight)
        self._living_pcs = [pc.id for pc in rules.players().characters(fight) if not pc.out]
        self.foreseen = list(foresee(self._start, self._player.attempt))
        self._waves = [event.place for event in self.foreseen if event.is_timed_wave]
        #: Those that stay hidden until an event reveals them.
        self._cued = {who for event in self.foreseen for who in event.reveals}
        self._refuse_if_pointless(fight)
        if gaps := list(self.copilot.gaps(fight)):
            raise self._missing_numbers(gaps)
        #: The ids of the foes that are hidden at the start, and that no event reveals.
        self.lurking = self._lurking(fight)
        play = rules.play(self._start, Answers(Mode.SCRIPT, {}), library)
        self._opening_line = line_for_opening(play)

    def _missing_numbers(self, numbers: list[str]) -> Refusal:
        told = [f"A forecast needs what is not on file: {listing(numbers, 'and')}"]
        for event in self.foreseen:
            lacking = [name for name in sorted(event.adds) if any(name in n for n in numbers)]
            if lacking:
                told.append(f"Event {event.place + 1} adds {listing(lacking, 'and')}")
        return Refusal(". ".join([*told, "In a fight, add it with: set WHO FIELD VALUE"]))

    def _refuse_if_pointless(self, fight: Fight) -> None:
        has_aim = any(goal.when and goal.result == VICTORY for goal in fight.goals.values())
        if not (list(self.copilot.opponents(fight)) or self._waves or has_aim):
            raise Refusal("There is nothing to forecast: no enemy starts in this fight")
        standing = self._standing(fight)
        if fight.outcome or standing.won or standing.lost:
            raise Refusal("There is nothing to forecast: this fight is already decided")

    def run(self, seed: int, number: int, *, with_log: bool = False) -> Run:
        """Play one run. Its dice depend only on `seed` and `number`, and never on the fight's."""
        self._missing.clear()
        self._player.keeps_log = with_log
        fight = self._start.but(seed=Random(f"{seed}/{number}").getrandbits(48), draws=0)
        ledger, log = Ledger(fight), list[LogLine]()
        standing = self._standing(fight)
        nearly_lost = standing.nearly_lost
        for after, result in self._commands(fight):
            if after.round > self.last_round:
                break
            fight, standing = after, self._standing(after)
            nearly_lost = nearly_lost or standing.nearly_lost
            ledger.enter(result)
            if with_log:
                log += result.lines
            if standing.won or standing.lost or fight.outcome:
                break
        if self._missing:
            raise self._missing_numbers(list(self._missing))
        ship = fight[fight.us]
        return Run(
            won=standing.won,
            lost=standing.lost,
            nearly_lost=nearly_lost,
            destroyed=bool(ship.out) and not ship.hp,
            rounds=fight.round,
            hull=ship.hp or 0,
            lead=_share_left([ship]) - _share_left(list(self.copilot.opponents(fight))),
            goals_met=[goal.name for goal in fight.goals.values() if goal.met],
            damage=dict(ledger.damage),
            stations=sorted(ledger.stations),
            rounds_up=dict(ledger.rounds_up),
            rounds_idle=dict(ledger.rounds_idle),
            log=log,
            pc_died=any(fight[who].out in DEATHS for who in self._living_pcs),
        )

    def _note_missing(self, expected: Expected, prompt: str) -> str | None:
        """Record a number that is not on file, and answer 1 so that the run finds any others."""
        if expected.kind != "number":
            return None
        self._missing[prompt] = None
        return "1"

    def _commands(self, fight: Fight) -> Iterator[tuple[Fight, Result]]:
        """Play on without end. Yield the fight after each command, and that command's result."""
        if self._opening_line:
            fight, result = self._do(fight, self._opening_line)
            yield fight, result
        revealed: set[str] = set()
        # A foe that takes no turns could never give itself away.
        due = [who for who in self.lurking if not fight[who].takes_turns]
        while True:
            if due:
                revealed.add(who := due.pop())
                fight, result = self._do(fight, f'reveal "{slug(fight[who].name)}"')
            elif fight.underway and (move := self._player.move(fight)):
                fight, result = move.fight, move.result
            elif due := self._due_to_be_revealed(fight, revealed):
                continue
            else:
                fight, result = _carried_out("next", self._player.next_turn(fight))
            yield fight, result

    def _due_to_be_revealed(self, fight: Fight, revealed: set[str]) -> list[str]:
        """As a turn ends: the foes that the GM would now show. One that hides again is left."""
        if not any(map(_is_hidden, fight.combatants.values())):
            return []
        hidden = (fight[who] for who in self._lurking(fight) if who not in revealed)
        hidden = (unit for unit in hidden if unit.sheet.hidden or unit.id in self.lurking)
        return [unit.id for unit in hidden if unit is fight.active or not unit.takes_turns]

    def _lurking(self, fight: Fight) -> list[str]:
        foes = self.copilot.opponents(fight)
        return [u.id for u in foes if u.hidden and not u.out and u.id not in self._cued]

    def _standing(self, fight: Fight) -> FightStatus:
        """How the rules say that it stands, unless a goal has decided it or more foes are due."""
        standing = self.copilot.standing(fight)
        if fight.has_met(DEFEAT):
            return standing._replace(won=False, lost=True)
        # A ship that has left the fight whole may have done so by winning.
        if fight.has_met(VICTORY) and (not standing.lost or fight[fight.us].out in _GOT_AWAY):
            return standing._replace(won=True, lost=False)
        if standing.won and not fight.outcome:
            is_wave_due = any(fight.events[place].status == "waiting" for place in self._waves)
            if is_wave_due or not list(self.copilot.opponents(fight)):
                return standing._replace(won=False)
        return standing

    def _do(self, fight: Fight, line: str) -> tuple[Fight, Result]:
        return _carried_out(line, self._player.attempt(fight, line))
