"""Dice, damage and deck plans: what is accepted must be usable, and read the same again."""

from random import Random

from tacship.core.dice.damage_notation import damage_parts
from tacship.core.dice.expressions import is_dice, read_dice, spread
from tacship.core.errors import Refusal
from tacship.kits.decks.compartments import compartments
from tacship.kits.decks.plan import Deck, normalize_plan, read_square, square_name
from tacship.kits.decks.walking import cheapest_walk
from tests.fuzz.mutating import fuzz, spoilt_text

DICE = ("2d6+3", "d20", "12", "1d8 + 2d4 - 1", "-1d4+10", "1000d1000", "3D6−2")
DAMAGE = ("2d6+4 fire plus 1d6 persistent cold", "5", "1d4 fire, 2 cold and 1d4 fire damage")
PLANS = (
    "#######\n#E~#G.####\n#..+...+P#\n####+#####\n",
    "  #####  ####\n  #1.x#  #.1#\n  #####  ####\n  ",
    ".",
)


def check_dice(text):
    try:
        dice = read_dice(text)
    except Refusal as refusal:
        assert str(refusal)
        return
    assert is_dice(str(dice))
    assert read_dice(str(dice)).mean == dice.mean
    faces = dice.roll(Random(0))
    assert len(faces) <= 1000 and dice.can_show(faces)
    assert abs(dice.total(faces)) <= 2_000_000
    assert abs(sum(chance for _, chance in spread(dice)) - 1) < 1e-9


def check_damage(text):
    try:
        parts = damage_parts(text, ("fire", "cold"))
    except Refusal as refusal:
        assert str(refusal)
        return
    again = damage_parts(" plus ".join(map(str, parts)), ("fire", "cold"))
    assert list(map(str, again)) == list(map(str, parts))


def check_plan(text):
    try:
        plan = normalize_plan(text)
    except ValueError as error:
        assert type(error) is ValueError and str(error)
        return
    assert normalize_plan(plan) == plan
    deck = Deck(plan)
    assert max(deck.width, len(deck.rows)) <= 200
    middle, *parts = compartments(deck, [deck.middle, *deck.floor])
    farthest = max(at for at, part in zip(deck.floor, parts, strict=True) if part == middle)
    assert cheapest_walk(deck, deck.middle, farthest.__eq__) is not None
    assert read_square(square_name(farthest)) == farthest


def test_dice():
    scraps = ("d", "+", "-", "d6", "+1d6")
    fuzz("dice", 500, lambda chance: spoilt_text(chance.choice(DICE), chance, scraps), check_dice)


def test_damage():
    scraps = (" plus ", " and ", ", ", " persistent", " damage", "fire", "600d6")

    def make(chance):
        return spoilt_text(chance.choice(DAMAGE), chance, scraps)

    fuzz("damage", 500, make, check_damage)


def test_deck_plans():
    scraps = (*"#.+~ \n12PX", "\n.", "\n#")
    fuzz("deck", 300, lambda chance: spoilt_text(chance.choice(PLANS), chance, scraps), check_plan)
