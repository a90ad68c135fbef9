"""Ability text: any text gives keys that the rules accept, with work in step with its length."""

import sys

import pytest

from tacship.kits.sf2e.ability_text import (
    MOST_CHARACTERS,
    Context,
    plain_words,
    read_ability,
    read_riders,
)
from tacship.rules.tactical.setup.validation import mistakes_in
from tacship.rules.tactical.state.sheet import Sheet
from tests.fuzz.mutating import assert_fit_to_show, fuzz, spoilt_text

TEXTS = (
    "2-zone cone, 6d6 electricity, DC 25 basic Fortitude, failure: off-kilter for 1 round",
    "[two-actions] (fire) Frequency once per day; Effect The drake spits, dealing 4d6 fire damage "
    "to each creature in a 30-foot cone (DC 22 Reflex save). It can't use it again for 1d4 rounds. "
    "Success The creature takes half damage. Failure It takes full damage and is pushed 10 feet. "
    "Critical Failure As failure, but it takes double damage and is slowed 1 for 1 minute.",
    "Trigger A starship moves into the hazard's zone; Effect The drake makes a claw Strike. If it "
    "hits, it deals an extra 1d6 acid damage and creatures aboard are dazzled unless they succeed "
    "at a DC 17 Fortitude save.",
    "(aura) 10 feet. A creature that ends its turn in the aura must succeed at a DC 20 Will save "
    "or take a –1 status penalty to AC for 1 round (2 rounds on a critical failure).",
    "Saving Throw DC 20 Fortitude; Stage 1 1d6 poison damage (1 round); Stage 2 clumsy 1 (1 day)",
    "<p>When the drake dies, it deals @Damage[(2d6+4)[fire]] damage in a "
    "@Template[type:burst|distance:10] (@Check[reflex|dc:18|basic]). [[/gmr 1d4 #Again]]</p>",
    "It attempts a Computers check against the Will DC of a starship within 2 zones; on a success, "
    "a random battle station malfunctions (repair DC 20) and the drake regains 5 Shield Points.",
    "1d8+3 piercing plus Grab and venom; on a critical hit, DC 20 Fortitude or stunned 1",
    "Medium or smaller, claw, 2d6+4 bludgeoning, DC 24",
)
SCRAPS = (
    *("(", ")", ";", ". ", " or ", " and ", " then ", " if ", " unless ", " until ", " it "),
    *(" on a failure", " on a hit", " Failure ", " Success ", " As failure ", " As success "),
    *(" Critical Failure ", " DC 20 basic Reflex save", " 2d6 fire damage", " for 1 round"),
    *(" half damage", " each creature ", " the drake ", " within 30 feet", " within 0 zones"),
    *(
        " makes a Strike",
        " uses Venom",
        " 0 feet",
        " Trigger ",
        " Stage 1 ",
        " 999 weeks",
        "@Damage[",
    ),
)
NAMES = ("Trick", "Trick", "Trick", "Trample", "Engulf", "Stench", "Grab", "Regeneration 5")
CONTEXT = Context(owner="Ash Drake", strikes=("Claw",), abilities={"Venom": "passive"})


def make(chance):
    text = " ".join(chance.choices(TEXTS, k=chance.choice((1, 1, 1, 2))))
    context = CONTEXT._replace(
        scale=chance.choice(("ship", "creature")),
        level=chance.choice((None, -1, 5, 40)),
        hazard=chance.random() < 0.3,
        name=chance.choice(NAMES),
        cost=chance.choice((None, 1, 2, "passive", "reaction", "free")),
    )
    return spoilt_text(text, chance, SCRAPS), context


def check(case):
    text, context = case
    riders = (read_riders(text, context, area=area) for area in (False, True))
    for reading in (read_ability(text, context), *riders):
        actions = [{"name": "Trick"} | reading.keys, {"name": "Venom", "cost": "passive"}]
        sheet = Sheet(name="Ash Drake", strikes=[{"name": "Claw"}], actions=actions)
        assert not list(mistakes_in(sheet, "creature"))
        assert_fit_to_show(*plain_words(reading.keys), *plain_words(sheet.actions[0], "ship"))
        assert_fit_to_show("text", *reading.unread_text, *reading.doubts)
        ends = [end for span in reading.unread for end in span]
        assert ends == sorted(ends) and all(0 <= end <= len(reading.text) for end in ends)


def test_spoilt_text():
    fuzz("ability text", 400, make, check)


def test_text_past_the_limit_is_flagged_and_not_read():
    reading = read_ability("2d6 fire. " + "x" * MOST_CHARACTERS, CONTEXT)
    assert not reading.plays
    assert reading.doubts == ("it is not read, since the limit is 6,000 characters",)


def calls(text):
    """Count the calls that reading takes, which stands in for its time."""
    count = 0

    def note(*_):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        read_ability(text, CONTEXT)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("piece", [*TEXTS, *SCRAPS, "dazzled and ", "a creature or ", "the "])
def test_twice_the_text_is_about_twice_the_work(piece):
    half = "DC 20 Will save. " + (piece * MOST_CHARACTERS)[: MOST_CHARACTERS // 2 - 100] + " so. "
    calls(half)
    assert calls(half + half) < 2.5 * calls(half)
