"""Reading the amounts of `damage`, `heal` and their like."""

from tacship.core.dice import is_dice, read_dice
from tacship.core.errors import Refusal
from tacship.core.language.words import Words
from tacship.core.naming import Fits, who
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
