"""Rolling initiative, and taking a place in the turn order by it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple

from tacship.core.commands.answers import ROLL, STOP, Expected, ForPlayers
from tacship.core.commands.play import AnyPlay, P
from tacship.core.commands.rolling import ROLL_ALL, ask_for_roll
from tacship.core.commands.targets import Fits, give_back_number, join_name, who
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import Word, Words
from tacship.core.errors import Refusal
from tacship.core.state.fight import PARTY, C, Combatant
from tacship.core.state.statistics import Stat, signed
from tacship.core.state.turn_order import Slot
from tacship.core.turns import unplaced
from tacship.kits.d20.rolls import (
    D20_HINTS,
    DEGREE_WORDS,
    for_d20,
    is_d20_result,
    read_d20,
    roll_d20,
)


class InitiativeEntry(NamedTuple):
    """What the GM typed for one combatant's initiative. With no answer the app rolls."""

    who: str
    answer: Word | None = None
    option: str | None = None

    @property
    def stops(self) -> bool:
        return self.answer is not None and self.answer.keyword == STOP


def _plain_d20(play: AnyPlay, _unit: Combatant, label: str, _option: str | None) -> int:
    return roll_d20(play, label)


class Initiative(NamedTuple, Generic[P, C]):
    """How a rule set rolls initiative."""

    #: The words that may go with a roll, such as a skill. The callables are given the one typed.
    options: tuple[str, ...]
    modifier: Callable[[P, C, str | None], Stat]
    #: Of two equal totals, the lower rank goes first.
    rank: Callable[[C], int]
    die: Callable[[P, C, str, str | None], int] = _plain_d20
    #: The id of whoever makes a combatant's roll, and whether they make it twice.
    roller: Callable[[P, C], tuple[str, str | None]] = lambda _, unit: (unit.id, None)

    def read(self, play: P, words: Words, fits: Fits[C] = bool) -> Iterator[InitiativeEntry]:
        """Read NAME TOTAL, any number of times."""
        while words:
            join_name(play, words, fits)
            if not self._starts_roll(words.peek(1)):
                give_back_number(play, words, fits)
            roller = who(play, words, fits=fits)
            option, word = words.keyword(*self.options), words.peek()
            answer = words.take("the total") if word and is_d20_result(word) else None
            option = option or words.keyword(*self.options)
            if answer is None and option is None:
                words.number("the total")
            yield InitiativeEntry(roller, answer, option)

    def _starts_roll(self, word: Word | None) -> bool:
        if word is None or word.keyword in DEGREE_WORDS:
            return False
        return is_d20_result(word) or word.keyword in self.options

    def ask(self, play: P, units: Iterable[C]) -> Iterator[InitiativeEntry]:
        with play.answers.at_once():
            for given, unit in enumerate(units):
                entry = self.ask_one(play, unit)
                if entry.stops and given:
                    return
                yield entry

    def ask_one(self, play: P, unit: C, *, can_stop: bool = True) -> InitiativeEntry:
        stat = self.modifier(play, unit, None)
        prompt = f"{unit.name}'s initiative, {stat.label} {signed(stat.total)}"
        is_asked = not play.fight.table.app_rolls_for(unit.side)
        hint = "type the total, or Enter rolls a bare d20" if stat.base is None and is_asked else ""
        expected = Expected("roll", D20_HINTS, can_stop=can_stop)

        def players() -> list[ForPlayers]:
            roller, roll_mode = self.roller(play, unit)
            return for_d20(play.fight, roller, prompt, stat.total, roll_mode)

        answer = ask_for_roll(
            play.fight, play.answers, unit.side, expected, prompt, lambda: hint, players
        )
        if answer and answer.keyword in self.options:
            return InitiativeEntry(unit.id, None, answer.keyword)
        return InitiativeEntry(unit.id, answer)

    def total(self, play: P, entry: InitiativeEntry) -> tuple[int, str]:
        """Return the total and, if the app rolled it, a note such as " (12+5 Perception)"."""
        stat = self.modifier(play, play[entry.who], entry.option)
        if entry.answer is not None and entry.answer.keyword not in (ROLL, ROLL_ALL):
            return read_d20(entry.answer).total_with(play, stat), ""
        bonus = (stat.base or 0) + stat.bonus
        face = self.die(play, play[entry.who], f"{play[entry.who].name}'s initiative", entry.option)
        unknown = " unknown" if stat.base is None else ""
        return face + bonus, f" ({face}{bonus:+} {stat.label}{unknown})"

    def place(self, play: P, unit: str, total: int, how: str = "") -> None:
        slot = Slot(who=unit, initiative=total, rank=self.rank(play[unit]))
        play.update(order=play.fight.order.place(slot))
        play.log(f"{play.called(unit)}: initiative {total}{play.if_ours(unit, how)}", "dim")

    def roll(self, play: P, unit: str) -> bool:
        """Roll, but ask first if the modifier is not on file. Return False if the GM stops."""
        entry = InitiativeEntry(unit)
        if self.modifier(play, play[unit], None).base is None:
            # The line's own answers are for other rolls.
            with play.answers.given():
                entry = self.ask_one(play, play[unit])
        if not entry.stops:
            self.place(play, unit, *self.total(play, entry))
        return not entry.stops

    def roll_the_rest(self, play: P) -> bool:
        """Place everyone who has no place yet. Return False if the GM stops short of that."""
        return all(self.roll(play, unit.id) for unit in unplaced(play.fight))

    def join(self, play: P, newcomer: str) -> None:
        """Place a newcomer by its `init`, or by a roll if the fight is under way."""
        unit = play[newcomer]
        if unit.sheet.init is not None and unit.takes_turns:
            self.place(play, newcomer, unit.sheet.init)
        elif play.fight.underway and unit.takes_turns:
            self.roll(play, newcomer)

    def verb(self, arguments: str = "[NAME [SKILL] TOTAL ...]") -> Verb[P]:
        summary = "Set initiative. Alone, it asks for everyone who has none."
        return Verb("init", arguments, summary, self.init, "i", instant=True)

    def init(self, play: P, words: Words) -> None:
        """Run the `init` command. Alone, it asks for everyone not yet placed, the party first."""
        entries = self.read(play, words)
        if not words:
            words.offer(play.names(lambda unit: unit.has_turns))
            waiting = sorted(unplaced(play.fight), key=lambda u: u.side != PARTY or u.is_ship)
            if not waiting:
                raise Refusal("Everyone has an initiative. To change one: init NAME TOTAL")
            entries = self.ask(play, (play[unit.id] for unit in waiting))
        for entry in entries:
            unit = play[entry.who]
            if not unit.has_turns:
                raise Refusal(f"{unit.name} {'is out' if unit.out else 'does not roll initiative'}")
            self.place(play, unit.id, *self.total(play, entry))

    def set(self, play: P, words: Words, unit: Combatant) -> None:
        """Run `set WHO init N`."""
        if not unit.has_turns:
            raise Refusal(f"{unit.name} has no initiative")
        self.place(play, unit.id, words.number("initiative"))
