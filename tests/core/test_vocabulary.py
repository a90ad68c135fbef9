"""Core is shared by every rule set, so it must not use the words of any one game."""

import re
from pathlib import Path

import pytest

from tacship import core

FOLDER = Path(core.__file__).parent
GAME_WORDS = re.compile(
    "(deck|station|square|zone|sensor|shield|hull|stride|strike|hero|lore|level|tier|crew"
    "|ally|allies|d20|degree|ac|dc|sp)(s|es|d|ed|ing)?"
)
#: Splits snake_case and CamelCase names as well as prose.
WORD = re.compile(r"[A-Z]?[a-z]+\d*|[A-Z]{2,}s\b|[A-Z]+\d*(?![a-z])")


def game_words(text):
    words = (word.lower() for word in WORD.findall(text))
    return [word for word in words if GAME_WORDS.fullmatch(word)]


@pytest.mark.parametrize(
    "text",
    ["limits.DECK_SIDE", "stations_down", 'tone="shield"', "# max SP", "BaseDC", "1d20", "two DCs"],
)
def test_a_game_word_is_found_in_any_spelling(text):
    assert game_words(text)


def test_part_of_a_longer_word_is_not_a_game_word():
    assert not game_words("Span split action explore frontier really")


def test_core_holds_no_game_words():
    found = [
        f"{path.relative_to(FOLDER)}:{number}: {word}"
        for path in sorted(FOLDER.rglob("*.py"))
        for number, line in enumerate([path.stem, *path.read_text(encoding="utf-8").splitlines()])
        for word in game_words(line)
    ]
    assert not found
