import pytest

from tacship.core.commands.answers import AMOUNT, Answers, Mode
from tacship.core.commands.words import Word, Words, split
from tacship.core.errors import Refusal
from tacship.kits.d20.rolls import D20Result, read_d20

NAMES = {name: name for name in ("red", "red-dart", "raider-2")}


def test_quotes_and_colons_split_words():
    assert [word.text for word in split("Vex:use “Get Them” 2")] == [
        "Vex",
        ":",
        "use",
        "Get Them",
        "2",
    ]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("RED", "red"),
        ("red dart", "red-dart"),
        ("da", "red-dart"),
        ('"Raider 2"', "raider-2"),
        ("2", None),
    ],
)
def test_names(typed, name):
    assert Words(typed).maybe_name(NAMES) == name


def test_an_ambiguous_word_lists_and_completes_to_its_candidates():
    words = Words("re")
    with pytest.raises(Refusal, match="red or red-dart"):
        words.name("ship", NAMES)
    assert words.completions == ["red", "red-dart"]


def test_called_rolls():
    called = [read_d20(Word(text)) for text in ("28", "n9", "31N20", "cf")]
    assert called == [D20Result(28), D20Result(face=9), D20Result(31, 20), D20Result(degree="cf")]
    with pytest.raises(Refusal, match="1 to 20"):
        read_d20(Word("n21"))


@pytest.mark.parametrize(
    ("reply", "why"), [("\x1b[2J", "control"), ("9" * 2001, "2,000")], ids="ab"
)
def test_a_reply_is_held_to_the_limits_of_a_command(reply, why):
    with pytest.raises(Refusal, match=why):
        Answers(Mode.ASK, {"Damage #1": reply}).next(AMOUNT, "Damage")
