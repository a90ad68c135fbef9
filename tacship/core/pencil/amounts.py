"""Reading the amounts of `damage`, `heal` and their like."""

from collections.abc import Collection

from tacship.core.dice import is_dice, read_dice
from tacship.core.errors import Refusal
from tacship.core.language.words import Unfinished, Words
from tacship.core.names import matching, slug
from tacship.core.naming import Fits, maybe_who, usual_victim, who
from tacship.core.play import AnyPlay


def at_amount(words: Words) -> bool:
    word = words.peek()
    return word is not None and not word.quoted and is_dice(word.text)


def read_amount(play: AnyPlay, words: Words, label: str) -> int:
    dice = read_dice(words.take("the amount").text)
    if not dice.groups and dice.bonus < 0:
        raise Refusal("An amount cannot be negative")
    return max(play.roll(dice, label), 0)


def helped(play: AnyPlay, words: Words, fits: Fits) -> str:
    return play.fight.us if at_amount(words) else who(play, words, "target", fits)


def read_victims(play: AnyPlay, words: Words, fits: Fits) -> dict[str, float]:
    """The targets of `damage`, each with the share of it that it takes."""
    shares: dict[str, float] = {}
    while not at_amount(words):
        if shares and not words:
            words.offer(play.names(lambda unit: unit.id not in shares))
            raise Unfinished("Give the amount")
        target = who(play, words, "target", fits)
        shares[target] = {"half": 0.5, "double": 2, None: 1}[words.keyword("half", "double")]
    return shares or {usual_victim(play.fight): 1}


def read_harm(
    play: AnyPlay,
    words: Words,
    types: Collection[str],
    flags: Collection[str],
    later: Collection[str] = (),
) -> tuple[list[tuple[int, str]], list[str]]:
    """The amounts of `damage` with their types, and its flags. A `later` word is left unread."""
    parts, raised = [], []
    while at_amount(words):
        amount, kind = read_amount(play, words, "Damage"), ""
        word = words.peek()
        words.offer((*types, *flags))
        if word is not None and not at_amount(words) and word.keyword not in (*flags, *later):
            if not matching(slug(word.text), types) and maybe_who(play, words):
                raise Refusal(f"The target goes first: damage {word.text} {amount}")
            kind = words.one_of("damage type", types)
        parts.append((amount, kind))
        while flag := words.keyword(*flags):
            raised.append(flag)
    return parts, raised
