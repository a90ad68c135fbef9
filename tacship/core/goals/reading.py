"""Reading the names and the tests in `clock`, `goal` and `event`."""

from collections.abc import Mapping, Sequence

from tacship.core import limits
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import IncompleteLine, Word, Words, find, joined
from tacship.core.errors import Refusal
from tacship.core.goals.completing import next_words
from tacship.core.goals.events import Verbs
from tacship.core.goals.validation import Rehearsal
from tacship.core.goals.waiting import tests_of
from tacship.core.models import plain_text
from tacship.core.names import slug, spelled
from tacship.core.state.when import readings


def read_name(words: Words, length: int, known: Mapping[str, object], *, whole: bool) -> str:
    """Take so many words as a name. Return the key in `known` that it means, or else the name.

    Part of a name will do, unless it is quoted or must be `whole`.
    """
    words.offer(known)
    if not (words and length):
        raise IncompleteLine("Give the name")
    typed = joined(words.ahead()[:length])
    words.index += length
    name = plain_text(typed.text)
    if not slug(name) or slug(name).isdecimal():
        raise Refusal(f"'{name:.40}' cannot be a name")
    if len(name) > limits.NAME:
        raise Refusal(f"The limit for a name is {limits.NAME} characters")
    if same := spelled(slug(name), known):
        return same[0]
    return name if whole or typed.quoted else find(name, known) or name


def make_room(count: int, what: str) -> None:
    if count >= limits.GOALS:
        raise Refusal(f"The limit is {limits.GOALS} {what}")


def read_when(
    play: AnyPlay, words: Words, verbs: Verbs, followers: Sequence[str] = ()
) -> tuple[str, ...]:
    """Read `TEST [and TEST...]`, up to the end of the line or to one of the `followers`."""
    tests = tests_of(play)
    when: list[str] = []
    current: list[Word] = []
    while True:
        text = " ".join(word.text for word in current)
        is_whole = bool(readings(text, tests))
        if is_whole:
            words.offer(("and", *followers))
        words.offer(next_words(play, text))
        word = words.peek()
        if word and not (is_whole and word.keyword in ("and", *followers)):
            current.append(words.take("the test"))
            continue
        if not current:
            raise IncompleteLine("Give what to wait for, such as round 3")
        when.append(plain_text(text))
        current = []
        if not (is_whole and words.keyword("and")):
            break
    for _, reason in Rehearsal(play, verbs).faults_in_when(when):
        raise Refusal(reason)
    return tuple(when)
