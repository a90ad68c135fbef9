"""Questions that a rule asks, and their answers: from the line, from replies, or by a roll."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from typing import Literal, NamedTuple

from tacship.core.commands.words import (
    Word,
    checked_line,
    first_amount,
    joined,
    name_length,
    split,
    with_names_joined,
)
from tacship.core.dice.expressions import Dice
from tacship.core.errors import Refusal
from tacship.core.names import listing

#: The answer that has the app make that one roll.
ROLL = "roll"
#: After ROLL, it brings in the id of the PC who called for a roll that any of several could make.
BY = "by"
#: The answer that keeps those given so far and ends the questions, where `Expected.can_stop`.
STOP = "stop"
#: Starts the key of a reply that no question asks for, and that has a roll made again.
REROLL = "Reroll of "
_DIGITS = "123456789"


class Mode(Enum):
    """What happens at a question that has no answer yet."""

    #: Stop there, and also at any die that the app would roll unasked.
    PREVIEW = auto()
    #: Stop there, so that the GM can be asked.
    ASK = auto()
    #: Roll and go on.
    SCRIPT = auto()
    #: Roll and go on, while replaying a command that was first run with a GM to ask.
    REPLAY = auto()


class Expected(NamedTuple):
    """The sort of answer that a question takes."""

    #: A "roll" is one result that the rule reads for itself. An "offer" takes y or n alone.
    kind: Literal["roll", "amount", "number", "choice", "offer"]
    #: For the footer: pairs of what may be typed and what that does.
    hints: tuple[tuple[str, str], ...] = ()
    #: The reply to use when a line is only being tried out. None has the app roll.
    stand_in: str | None = None
    #: Each such answer stands on its own, so leaving midway keeps those already given.
    can_stop: bool = False
    #: Pairs of a key and a reply. While nothing is typed, the key answers with no Enter.
    shortcuts: tuple[tuple[str, str], ...] = ()
    #: An event asks it, so leaving skips only that line of the event and keeps the command.
    can_skip: bool = False


AMOUNT = Expected("amount", (("enter", "alone rolls"), ("12", "total"), ("2d6", "other dice")), "1")
NUMBER = Expected("number", (("enter", "after the number"),), "10")
CHOICE = Expected("choice", (("tab", "list the choices"),))


def by_digit(choices: Sequence[str]) -> tuple[str, Expected]:
    """Return a numbered menu of the choices, and an answer that a digit gives with no Enter.

    A letter cannot do that, since the rest of a name typed from habit would be taken for keys.
    """
    if len(choices) > len(_DIGITS):
        return "", CHOICE
    shortcuts = tuple(zip(_DIGITS, choices, strict=False))
    hints = ((f"1-{len(choices)}", "choose"), *CHOICE.hints)
    menu = "  ".join(f"{digit} {choice}" for digit, choice in shortcuts)
    return menu, CHOICE._replace(hints=hints, shortcuts=shortcuts)


class ForPlayers(NamedTuple):
    """A question as it may be put to a player. `player_questions` makes these."""

    kind: Literal["roll", "amount", "choice", "offer"]
    #: It holds no secret. If it is empty, the question stays with the GM.
    wording: str
    hint: str = ""
    dice: str = ""
    modifier: int | None = None
    #: The lowest and the highest total, if the dice fix them.
    bounds: tuple[int, int] | None = None
    #: Pairs of a label and its reply. Of an offer, these are the player's own options.
    choices: tuple[tuple[str, str], ...] = ()
    #: What each of the choices does, in their order, if anything is said of them.
    notes: tuple[str, ...] = ()
    #: Of a die that is rolled twice, which face counts: "higher" or "lower".
    keeps: str = ""
    #: An amount counts double.
    is_doubled: bool = False
    #: How many options an offer has in all.
    among: int = 0
    #: The ids of the PCs, any of whom may answer.
    who: tuple[str, ...] = ()
    #: The rules want to be told which of them left the roll to the app, with BY.
    names_roller: bool = False


def leaves_to_app(reply: str) -> bool:
    return reply.partition(" ")[0] == ROLL


#: Words a question for the players. It is called only if the question has to be asked.
Wording = Callable[[], Iterable[ForPlayers]]


class Question(NamedTuple):
    #: Running the command again with a reply under this key gets past the question.
    key: str
    prompt: str
    hint: str = ""
    choices: tuple[str, ...] = ()
    expected: Expected = Expected("roll")
    players: tuple[ForPlayers, ...] = ()
    #: Rolls with the same number, other than 0, are all made whatever any of them shows.
    batch: int = 0

    @property
    def kind(self) -> str:
        return self.expected.kind


class Asked(Exception):
    """Raised at an unanswered question. The command is run again from the start with the reply."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Throw(NamedTuple):
    """A roll that the app made."""

    label: str
    faces: tuple[int, ...]


class Rerollable(NamedTuple):
    """A roll that a command has made for the party, which the GM may want made again."""

    #: Running the command with a reply under this key rerolls it. The reply starts with the verb.
    key: str
    roller: str
    #: The others who could be named for it, since they could pay for the reroll.
    payers: tuple[str, ...]
    passed: bool
    why_not: str | None
    #: The place of the log line that tells of it, among the command's. None if it is secret.
    line: int | None = None


def _first_answer(typed: list[Word], kind: str, choices: Collection[str]) -> tuple[Word, int]:
    """Return the first answer in `typed`, and how many words it takes up."""
    if kind == "choice":
        length = name_length(typed, choices)
        return joined(typed[:length]), length
    # `15 +7` is kept together to be refused as a roll, or the +7 would pass for the damage.
    adds = len(typed) > 1 and typed[1].keyword.startswith("+")
    if not typed[0].keyword.isalpha() and (kind == "amount" or adds):
        return first_amount(typed)
    return typed[0], 1


class Answers:
    """Supplies the answers to one command's questions, or raises Asked."""

    def __init__(
        self, mode: Mode, replies: Mapping[str, str], thrown: Iterable[Throw] = ()
    ) -> None:
        """`thrown` holds the recorded rolls of a command that is being replayed."""
        self.mode = mode
        #: Words from the line that the current action has not used yet.
        self.typed: deque[Word] = deque()
        #: Gives the names, as slugs, that a reply may spell in several words.
        self.names: Callable[[], Collection[str]] = tuple
        #: False in a run that no one will read. The app then makes every roll without putting a
        #: question, and the rules may leave out any wording. Nothing else may depend on it.
        self.keeps_log = True
        #: The GM has left the command's remaining rolls for their own side to the app.
        self.app_rolls_the_rest = False
        #: The party's rolls so far, under rules that can reroll them afterwards.
        self.rerollable: list[Rerollable] = []
        #: A reroll has changed a result, so any amounts given for the old one no longer apply.
        self.amounts_are_stale = False
        #: That has happened in this command, though another check may have been made since.
        self.has_changed_result = False
        #: How the latest roll is worded for the players, if it is no secret.
        self.last_roll: Wording = tuple
        #: The replies that questions have taken so far.
        self.taken: list[str] = []
        #: The co-pilot's answer to an offer, given the fight and its `by` and `subjects`.
        self.decide: Callable[..., int | None] | None = None
        self._replies = replies
        self._thrown = list(thrown)
        self._asked: dict[str, int] = {}
        self._batch = self._batches = 0
        self._in_secret = False

    @property
    def is_secret(self) -> bool:
        return self._in_secret

    @property
    def rolls_unasked(self) -> bool:
        """The app makes the next roll, and its question need not be worded."""
        return not (self.keeps_log or self.typed)

    def next(
        self,
        expected: Expected,
        prompt: str,
        hint: Callable[[], str] = str,
        choices: tuple[str, ...] = (),
        players: Wording = tuple,
    ) -> Word | None:
        """Return the next typed word, or else ask for one. None means that the app should roll."""
        if expected.kind == "roll":
            self.last_roll = tuple if self._in_secret else players
        if not self.typed and (reply := self.reply(expected, prompt, hint, choices, players)):
            # A reply may hold several words, which go on to the questions that follow.
            self.typed.extend(with_names_joined(split(reply), self.names()))
        if not self.typed:
            return None
        word, length = _first_answer(list(self.typed), expected.kind, choices)
        for _ in range(length):
            self.typed.popleft()
        return None if word.keyword == ROLL else word

    def reply(
        self,
        expected: Expected,
        prompt: str,
        hint: Callable[[], str] = str,
        choices: tuple[str, ...] = (),
        players: Wording = tuple,
    ) -> str | None:
        """Return the reply to a question, ignoring the line's words. A script gets None."""
        key = self.new_key(prompt)
        if (given := self.reply_to(key, expected)) is not None:
            self.taken.append(given)
            return given
        if self.mode in (Mode.SCRIPT, Mode.REPLAY):
            return None
        worded = tuple(each._replace(wording="") if self._in_secret else each for each in players())
        return self.ask(Question(key, prompt, hint(), choices, expected, worded, self._batch))

    def ask(self, question: Question) -> str:
        """Stop at a question that has no reply. A subclass may make one up instead."""
        raise Asked(question)

    def offer(
        self, prompt: str, options: Sequence[str], about: str, players: Wording, *, expected: bool
    ) -> int | None:
        """Ask for yes, no or an option's number. Return the option's index, or None for no."""
        numbers = [str(number) for number in range(1, len(options) + 1)]
        menu = "  ".join(f"{number} {option}" for number, option in enumerate(options, 1))
        prompt += " Y/n" if expected else " y/N"
        keys = (("y", "yes"), ("n esc", "no"), ("enter", "yes" if expected else "no"))
        yes_or_no = Expected("offer", keys, shortcuts=(("y", "y"), ("n", "n")))
        hint = menu if len(options) > 1 else about
        reply = self.reply(yes_or_no, prompt, lambda: hint, (), players)
        default = "y" if expected else "n"
        answer = (reply or default).lower().replace("y", "1")
        if answer not in ("n", *numbers):
            raise Refusal(f"First answer this: {listing(['y', 'n', *numbers[1:]])}")
        return None if answer == "n" else numbers.index(answer)

    def new_key(self, prompt: str) -> str:
        """Return the key of the next question that has this prompt."""
        self._asked[prompt] = self._asked.get(prompt, 0) + 1
        return f"{prompt} #{self._asked[prompt]}"

    def reply_to(self, key: str, expected: Expected | None = None) -> str | None:
        """Return the reply under a key, if there is one. `expected` is None if nothing asks."""
        return checked_line(self._replies[key]) if key in self._replies else None

    @property
    def has_throws_left(self) -> bool:
        """Some of the recorded rolls have yet to be made again."""
        return bool(self._thrown)

    def thrown_before(self, label: str, dice: Dice) -> Throw | None:
        """Take the recorded roll of that name, if it could be a roll of these dice."""
        for throw in self._thrown:
            if throw.label == label and dice.can_show(throw.faces):
                self._thrown.remove(throw)
                return throw
        return None

    def skip(self, keyword: str) -> bool:
        """Drop the next typed word if it is this keyword."""
        found = bool(self.typed) and self.typed[0].keyword == keyword
        if found:
            self.typed.popleft()
        return found

    @contextmanager
    def given(self, words: Iterable[Word] = ()) -> Iterator[None]:
        """Within the block, answer only from `words`. Any that are left over are refused."""
        outer, self.typed = self.typed, deque(words)
        # What is done here, such as a reaction, is no part of a batch that it interrupts.
        batch, self._batch = self._batch, 0
        are_stale = self.amounts_are_stale
        yield
        self.amounts_are_stale = self.amounts_are_stale or are_stale
        self.refuse_leftovers()
        self.typed, self._batch = outer, batch

    def refuse_leftovers(self) -> None:
        if self.typed:
            raise Refusal(f"Nothing asks for '{self.typed[0].text:.40}'")

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """No roll in the block decides whether another is made, so players can roll together."""
        self._batches += 1
        outer, self._batch = self._batch, self._batches
        yield
        self._batch = outer

    @contextmanager
    def in_secret(self, is_secret: bool = True) -> Iterator[None]:
        """Within the block, no question is put to a player."""
        outer, self._in_secret = self._in_secret, self._in_secret or is_secret
        yield
        self._in_secret = outer
