"""Taking a place in the initiative order, and passing the turn down it."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

from tacship.core.commands.answers import DEGREE_WORDS, ROLL, STOP, Expected, is_called, read_called
from tacship.core.commands.play import AnyPlay, C
from tacship.core.commands.targets import Fits, give_back_number, join_name, who
from tacship.core.commands.words import Word, Words
from tacship.core.dice.expressions import D20
from tacship.core.errors import Refusal
from tacship.core.state.effects import Edge
from tacship.core.state.fight import PARTY, Combatant, Fight, HasCombatants
from tacship.core.state.statistics import Stat, signed
from tacship.core.state.turn_order import Slot

#: Counts effects down at an edge of someone's turn. It takes the rule set's own kind of Play.
Tick = Callable[[Any, str | None, Edge], None]
_has_turns: Fits = attrgetter("has_turns")


class Call(NamedTuple):
    """Someone's initiative as it was given. With no answer the app rolls."""

    who: str
    answer: Word | None = None
    option: str | None = None

    @property
    def stops(self) -> bool:
        return self.answer is not None and self.answer.keyword == STOP


def _plain_d20(play: AnyPlay, _unit: Combatant, label: str, _option: str | None) -> int:
    return play.roll(D20, label)


class Initiative(NamedTuple):
    """How a rule set rolls initiative. The callables take its own Play and combatants."""

    #: The words that may go with a roll, such as a skill. The callables are given the one typed.
    options: tuple[str, ...]
    modifier: Callable[[Any, Any, str | None], Stat]
    #: Of two equal totals, the lower rank goes first.
    rank: Callable[[Any], int]
    die: Callable[[Any, Any, str, str | None], int] = _plain_d20

    def read(self, play: AnyPlay, words: Words, fits: Fits = bool) -> Iterator[Call]:
        """NAME TOTAL, any number of times."""
        while words:
            join_name(play, words, fits)
            if not self._starts_roll(words.peek(1)):
                give_back_number(play, words, fits)
            roller = who(play, words, fits=fits)
            option, word = words.keyword(*self.options), words.peek()
            answer = words.take("the total") if word and is_called(word) else None
            option = option or words.keyword(*self.options)
            if answer is None and option is None:
                words.number("the total")
            yield Call(roller, answer, option)

    def _starts_roll(self, word: Word | None) -> bool:
        if word is None or word.keyword in DEGREE_WORDS:
            return False
        return is_called(word) or word.keyword in self.options

    def ask(self, play: AnyPlay, units: Iterable[Combatant]) -> Iterator[Call]:
        for given, unit in enumerate(units):
            call = self._ask_one(play, unit)
            if call.stops and given:
                return
            yield call

    def _ask_one(self, play: AnyPlay, unit: Combatant) -> Call:
        stat = self.modifier(play, unit, None)
        prompt = f"{unit.name}'s initiative, {stat.label} {signed(stat.total)}"
        hint = "type the total, or Enter rolls a bare d20" if stat.base is None else ""
        answer = play.answers.next(
            Expected(
                "roll", (("enter", "alone rolls"), ("28", "total"), ("n9", "die")), can_stop=True
            ),
            prompt,
            lambda: hint,
        )
        if answer and answer.keyword in self.options:
            return Call(unit.id, None, answer.keyword)
        return Call(unit.id, answer)

    def total(self, play: AnyPlay, call: Call) -> tuple[int, str]:
        """The result, and how the app came by it."""
        stat = self.modifier(play, play[call.who], call.option)
        if call.answer is not None and call.answer.keyword != ROLL:
            return play.total_of(read_called(call.answer), stat), ""
        bonus = (stat.base or 0) + stat.bonus
        face = self.die(play, play[call.who], f"{play[call.who].name}'s initiative", call.option)
        unknown = " unknown" if stat.base is None else ""
        return face + bonus, f" ({face}{bonus:+} {stat.label}{unknown})"

    def place(self, play: AnyPlay, unit: str, total: int, how: str = "") -> None:
        slot = Slot(who=unit, initiative=total, rank=self.rank(play[unit]))
        play.update(order=play.fight.order.place(slot))
        play.log(f"{play.called(unit)}: initiative {total}{play.if_ours(unit, how)}", "dim")

    def roll(self, play: AnyPlay, unit: str) -> bool:
        """Roll, but ask first if the modifier is not on file. Return False if the GM stops."""
        call = Call(unit)
        if self.modifier(play, play[unit], None).base is None:
            # The line's own answers are for other rolls.
            with play.answers.given():
                call = self._ask_one(play, play[unit])
        if not call.stops:
            self.place(play, unit, *self.total(play, call))
        return not call.stops

    def roll_the_rest(self, play: AnyPlay) -> bool:
        """Place everyone who has no place yet. Return False if the GM stops short of that."""
        return all(self.roll(play, unit.id) for unit in unplaced(play.fight))

    def join(self, play: AnyPlay, newcomer: str) -> None:
        """Place a newcomer by its `init`, or by a roll if the fight is under way."""
        unit = play[newcomer]
        if unit.sheet.init is not None and unit.takes_turns:
            self.place(play, newcomer, unit.sheet.init)
        elif play.fight.underway and unit.takes_turns:
            self.roll(play, newcomer)

    def init(self, play: AnyPlay, words: Words) -> None:
        """All of the verb. Alone, it asks for everyone who has no place, the party first."""
        calls = self.read(play, words)
        if not words:
            words.offer(play.names(_has_turns))
            waiting = sorted(unplaced(play.fight), key=lambda u: u.side != PARTY or u.is_ship)
            if not waiting:
                raise Refusal("Everyone has an initiative. To change one: init NAME TOTAL")
            calls = self.ask(play, waiting)
        for call in calls:
            unit = play[call.who]
            if not unit.has_turns:
                raise Refusal(f"{unit.name} {'is out' if unit.out else 'does not roll initiative'}")
            self.place(play, unit.id, *self.total(play, call))

    def set(self, play: AnyPlay, words: Words, unit: Combatant) -> None:
        """The `init` field of `set`."""
        if not unit.has_turns:
            raise Refusal(f"{unit.name} has no initiative")
        self.place(play, unit.id, words.number("initiative"))


def unplaced(fight: Fight) -> list[Combatant]:
    """Those who should be in the order and are not yet."""
    placed = {slot.who for slot in fight.order.slots}
    return [unit for unit in fight.present() if unit.takes_turns and unit.id not in placed]


def in_order(
    fight: HasCombatants[C], slots: Iterable[Slot], fits: Fits = _has_turns
) -> Iterator[C]:
    units = (fight.combatants.get(slot.who) for slot in slots)
    return (unit for unit in units if unit and fits(unit))


def lineup(
    fight: HasCombatants[C], slots: Iterable[Slot], is_placed: Fits
) -> list[tuple[C, Slot | None]]:
    """Everyone, for the roster: those with a live place in the order, and then the rest."""
    rest = dict(fight.combatants)
    placed = [(rest.pop(s.who), s) for s in slots if s.who in rest and is_placed(rest[s.who])]
    others = sorted(rest.values(), key=lambda u: (bool(u.out), not u.has_turns, u.side != PARTY))
    return [*placed, *((unit, None) for unit in others)]


def require_unended(fight: Fight) -> None:
    if fight.outcome:
        raise Refusal("The fight has ended. Undo takes that back")


def open_round(play: AnyPlay, tick: Tick) -> None:
    """Whoever left before they had an initiative has their timed effects counted down here."""
    play.update(order=play.fight.order.new_round())
    play.log(f"Round {play.fight.round}", "round")
    clocks = {e.ends.who for unit in play.everyone() for e in unit.effects if e.ends and e.ends.who}
    for clock in sorted(clocks - {slot.who for slot in play.fight.order.slots}):
        tick(play, clock, "start")
        tick(play, clock, "end")


def advance(play: AnyPlay, tick: Tick) -> str | None:
    """Go on to whoever is next this round. Effects still end at the places of those gone."""
    while True:
        play.update(order=play.fight.order.advance())
        active: str | None = play.fight.order.active
        if active is None or (active in play.fight.combatants and play[active].has_turns):
            return active
        tick(play, active, "start")
        tick(play, active, "end")
