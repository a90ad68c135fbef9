"""Changes to the line that are one key away: stepping through a choice, and stopping short."""

from collections.abc import Mapping
from typing import NamedTuple

from tacship.core.commands.options import AnyOption
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import Words
from tacship.core.names import begins, slug
from tacship.core.views.models import LineEdit

#: The choice that `+` steps. The others take the rest of the numeric keypad's keys, in order.
ACTIONS = "actions"
_OTHER_KEYS = "*/"
_STOP_KEY = "<"
_QUOTES = '"“”„'


class Chosen(NamedTuple):
    """A choice that a line makes, and where its words start and end."""

    value: int | str
    start: int
    end: int


def chosen_since(words: Words, index: int, value: int | str) -> Chosen:
    """Return the choice that was read from the words between `index` and the cursor."""
    following = words.peek()
    return Chosen(
        value, words.words[index].start, following.start if following else len(words.line)
    )


def offer_steps(
    play: AnyPlay, words: Words, option: AnyOption, chosen: Mapping[str, Chosen], target: str | None
) -> None:
    """Offer a key for each of an option's `steps`, which gives that choice its next value.

    Call it once the line's targets and choices have been read.
    """
    if not _takes_edits(play, words):
        return
    steps = dict(option.steps(target))
    counts = steps.pop(ACTIONS, None)
    keyed = list(zip(_OTHER_KEYS, steps.items(), strict=False))
    # After an answer, a plus may be part of a sum.
    if counts and not (play.answers.typed or words.ahead()):
        keyed.insert(0, ("+", (ACTIONS, counts)))
    for key, (name, values) in keyed:
        now = chosen.get(name)
        at = values.index(now.value) + 1 if now and now.value in values else 0
        value = values[at] if at < len(values) else None
        new = "" if value is None else option.choice_words(name, value)
        offer_choice(play, words, key, option.step_label(name, value), new, now)


def offer_choice(
    play: AnyPlay, words: Words, key: str, label: str, new: str, now: Chosen | None
) -> None:
    """Offer a key that puts `new` in place of the choice made `now`, or else before the answers."""
    if not _takes_edits(play, words) or _goes_on_a_name(play, words, key):
        return
    answers = [*play.answers.typed, *words.ahead()]
    before_answers = answers[0].start if answers else len(words.line)
    start, end = (now.start, now.end) if now else (before_answers, before_answers)
    head = f"{words.line[:start].rstrip()} {new}".rstrip()
    play.edits.append(LineEdit(key, label, f"{head} {words.line[end:]}"))


def _takes_edits(play: AnyPlay, words: Words) -> bool:
    in_quotes = sum(map(words.line.count, _QUOTES)) % 2
    return not (play.anyway or play.reactions or in_quotes)


def _goes_on_a_name(play: AnyPlay, words: Words, key: str) -> bool:
    """Say whether the key could be the next character of a name, such as the + of Mk+2."""
    last = words.typing.parts[-1] if words.typing.parts else words.typing
    typed = slug(last.text + key)
    names = (*words.completions, *(unit.name for unit in play.everyone()))
    return any(key in name and begins(typed, slug(name)) for name in names)


def forbid_too_far(play: AnyPlay, reason: str, who: str, place: str, command: str) -> None:
    """Forbid a move for its length, and offer `command`, with which `who` stops at `place`."""
    if not play.anyway:
        active = play.fight.active
        prefix = "" if active and active.id == who else f"{slug(play[who].name)}: "
        play.edits.append(LineEdit(_STOP_KEY, f"stop at {place}", prefix + command))
        reason = f"{reason}. It can get as far as {place}"
    play.forbid(reason)
