"""`clock` and `tick`."""

from collections.abc import Collection, Sequence

from tacship.core.commands.clocks import clock_called, move_clock, put_clock, read_clock
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import IncompleteLine, Word, Words, joined, whole_name_length
from tacship.core.errors import Refusal
from tacship.core.goals.reading import make_room, read_name
from tacship.core.names import matching, slug
from tacship.core.secrets import redact
from tacship.core.state.goals import Clock

_NUMBERED = ("start", "each_round")
_SWITCHES = ("hidden", "reveal", "remove")


def tick(play: AnyPlay, words: Words) -> None:
    clocks, word = play.fight.clocks, words.peek()
    is_unnamed = word is None or (word.is_number and words.peek(1) is None)
    if len(clocks) == 1 and is_unnamed:
        words.offer(clocks)
        key = next(iter(clocks))
    else:
        key = read_clock(play.fight, words)
    amount = words.maybe_number("how far it moves")
    move_clock(play, key, 1 if amount is None else amount)


def clock(play: AnyPlay, words: Words) -> None:
    clocks, ahead = play.fight.clocks, words.ahead()
    length = _name_length(ahead, clocks)
    has_size = length < len(ahead) and ahead[length].is_number
    name = read_name(words, length, clocks, whole=has_size)
    key, old = slug(name), clocks.get(name)
    words.offer((*_NUMBERED, *_SWITCHES) if old else ())
    if old and words.keyword("remove"):
        play.update(clocks={other: each for other, each in clocks.items() if other != key})
        play.log(f"The clock {clock_called(old)} is removed", "dim")
        return
    if not (has_size or (old and words)):
        raise IncompleteLine("Give the size")
    if old is None:
        make_room(len(clocks), "clocks")
    new = _read_options(words, old or Clock(name=name, size=1))
    put_clock(play, key, new)
    pace = redact(f", {new.each_round:+} each round") if new.each_round else ""
    hidden = ", hidden" if new.hidden else ""
    play.log(f"Clock: {clock_called(new)}, {new.value} of {new.size}{pace}{hidden}", "accent")


def _name_length(words: Sequence[Word], clocks: Collection[str]) -> int:
    """Count the words before the size or the options. A name may hold a number, as Bay 2 does."""
    options = (*_NUMBERED, *_SWITCHES)
    whole = whole_name_length(words, clocks)
    for at in range(max(whole, 1), len(words)):
        word, rest = words[at], words[at + 1 :]
        is_option = word.keyword in options or (not rest and _starts_option(word))
        if is_option and matching(slug(joined(words[:at]).text), clocks):
            return at
        if word.is_number and (not rest or _starts_option(rest[0])):
            return at
    return len(words)


def _starts_option(word: Word) -> bool:
    return not word.quoted and any(o.startswith(word.keyword) for o in (*_NUMBERED, *_SWITCHES))


def _read_options(words: Words, new: Clock) -> Clock:
    if size := words.maybe_number("a clock's size", 1):
        new = new.but(size=size, value=min(new.value, size))
    while option := words.keyword(*_NUMBERED, "hidden", "reveal"):
        if option == "start":
            new = new.but(value=words.number("where it starts", 0, new.size))
        elif option == "each_round":
            new = new.but(each_round=words.number("how far it moves each round"))
        else:
            new = new.but(hidden=option == "hidden")
    if words.keyword("remove"):
        raise Refusal("Write clock NAME remove, for a clock that there is")
    return new
