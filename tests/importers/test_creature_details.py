"""A creature's other Speeds, its regeneration, and the abilities that it has as another does."""

import pytest

from tacship.importers import read_pasted
from tests.importers.playing import fight_with
from tests.importers.reading import flags_of, named, only, picked

BREATH = (
    "Breath [two-actions] The newt breathes a 30-foot cone that deals 7d6 fire damage "
    "(DC 24 basic Reflex save)."
)


def block(abilities="", *, name="Ash Newt", speed="30 feet", hp=""):
    return (
        f"{name} Creature 6\nPerception +14\nAC 24; Fort +15, Ref +14, Will +11\nHP 95{hp}\n"
        f"Speed {speed}\nMelee [one-action] jaws +17, Damage 2d8+7 piercing\n{abilities}\n"
    )


@pytest.mark.parametrize(
    ("printed", "speed"),
    [("10 feet, fly 40 feet", 40), ("30 feet, fly 90 feet", 30), ("10 feet, swim 40 feet", 10)],
)
def test_a_flier_that_barely_walks_moves_by_its_fly_speed(printed, speed):
    assert only(block(speed=printed)).fields["speed"] == speed


@pytest.mark.parametrize(
    ("words", "move"),
    [("Flies up to its Speed", 80), ("Swims up to twice its Speed", 40), ("Strides", "speed")],
)
def test_a_move_goes_by_the_speed_that_it_names(words, move):
    text = block(f"Dash [one-action] The newt {words}.", speed="30 feet, fly 80 feet, swim 20 feet")
    assert only(text).fields["actions"][0]["effect"][0]["move"] == move


@pytest.mark.parametrize(("answer", "hp"), [("", 85), ("y", 75)])
def test_regeneration_heals_unless_it_was_deactivated(answer, hp):
    fight = fight_with(only(block(hp=", regeneration 10 (deactivated by fire)")), at="pilot")
    fight.do("damage ash-newt 20; init ash-newt 99")
    fight.ask("next", "", answer)
    assert fight["Ash Newt"]["hp"] == hp


def test_healing_that_has_a_condition_is_asked_about():
    (healing,) = only(block(hp=", fast healing 3 (while in mud)")).fields["actions"]
    assert healing["effect"] == [{"heal": "3", "if": "while in mud"}]


@pytest.mark.parametrize(
    ("change", "keys"),
    [
        ("DC 26", [26, "7d6 fire", "cone 30"]),
        ("it deals 4d6 cold damage", [24, "4d6 cold", "cone 30"]),
        ("a 60-foot line, 9d6 damage, and DC 26", [26, "9d6 fire", "line 60"]),
    ],
)
def test_as_another_but_with_a_change(change, keys):
    elder = block(f"Breath [two-actions] As ash newt, but {change}.", name="Elder Newt")
    _, entry = read_pasted(f"{block(BREATH)}\n{elder}")
    assert picked(entry.fields["actions"][0], "dc damage area") == keys
    assert "change" not in flags_of(entry)


def test_a_change_that_is_not_understood_is_flagged():
    entry = only(block(f"{BREATH}\nPuff [two-actions] As Breath, but DC 25 and it lingers."))
    assert named(entry.fields["actions"])["Puff"]["dc"] == 25
    assert "without this change: it lingers" in flags_of(entry)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Gland Failure", "When the newt dies, it bursts."),
        ("Hair Trigger", "[reaction] Trigger A creature nears; Effect The newt hisses."),
        ("Trigger Rockfall", "[one-action] The newt stamps."),
    ],
)
def test_a_name_may_have_the_word_of_a_label(name, text):
    assert list(named(only(block(f"{BREATH}\n{name} {text}")).fields["actions"]))[1:] == [name]


def test_the_last_spell_is_no_part_of_the_next_heading():
    entry = only(block("Divine Innate Spells DC 24 - 2nd Calm, Silence Rituals DC 24 - 1st Pact"))
    assert "Silence. Rituals: DC 24" in entry.fields["notes"]
