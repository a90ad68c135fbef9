from random import Random

import pytest

from tacship.kits.decks.compartments import compartments
from tacship.kits.decks.plan import Deck
from tacship.kits.decks.walking import cheapest_walk


@pytest.mark.parametrize("seed", range(20))
def test_squares_share_a_compartment_when_there_is_a_walk_between_them(seed):
    chance = Random(seed)
    marks = [*chance.choices("##  ...+~", k=78), "1", "1"]
    chance.shuffle(marks)
    deck = Deck("\n".join("".join(marks[at : at + 10]).rstrip() for at in range(0, 80, 10)))
    start, *others = chance.sample(list(deck.floor), 20)
    first, *labels = compartments(deck, [start, *others])
    for square, label in zip(others, labels, strict=True):
        assert (label == first) == (cheapest_walk(deck, start, square.__eq__) is not None)
