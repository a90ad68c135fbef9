import pytest

from tacship.kits.decks.plan import Deck, normalize_plan, read_square, square_name
from tacship.kits.decks.walking import cheapest_walk, nearest_free


@pytest.mark.parametrize(
    ("plan", "feet"),
    [
        ("A.+.B", 20),
        ("A~~B", 25),
        ("A...\n....\n....\n...B", 20),
        ("A#B\n...", 20),
        ("A1#1B", 15),
        ("A#\n#B", None),
        ("A B", None),
    ],
    ids=["door", "difficult", "diagonals", "corner", "lift", "no gap", "outside"],
)
def test_the_shortest_walk(plan, feet):
    deck = Deck(plan)
    walk = cheapest_walk(deck, deck.marks["A"][0], deck.marks["B"][0].__eq__)
    assert (walk and walk.feet) == feet


def test_walls_block_sight():
    deck = Deck("..#..\n.....")
    assert not deck.has_line_of_effect((0, 0), (4, 0))
    assert deck.has_line_of_effect((0, 1), (4, 1))


@pytest.mark.parametrize(("name", "square"), [("A1", (0, 0)), ("F7", (5, 6)), ("AB12", (27, 11))])
def test_square_names(name, square):
    assert (read_square(name), square_name(square)) == (square, name)


@pytest.mark.parametrize(
    ("plan", "problem"), [(".?", "B1"), (".1.", "two ends"), ("##", "no floor")]
)
def test_a_bad_plan_is_refused(plan, problem):
    with pytest.raises(ValueError, match=problem):
        normalize_plan(plan)


def test_the_nearest_free_square_does_not_depend_on_earlier_searches():
    deck = Deck("....#.")
    assert nearest_free(deck, (0, 0), {(0, 0), (1, 0), (2, 0)}) == (3, 0)
    assert nearest_free(deck, (0, 0), {(0, 0), (2, 0)}) == (1, 0)
    assert nearest_free(deck, (0, 0), {(x, 0) for x in range(4)}) == (0, 0)
