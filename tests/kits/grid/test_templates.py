"""Area templates in the open. Sizes are in squares of 5 feet."""

import pytest

from tacship.kits.grid import templates
from tacship.kits.grid.geometry import Block

MEDIUM, LARGE = Block.at((0, 0)), Block.at((0, 0), 2, 2)


def drawn(squares):
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*squares, strict=True))
    return ["".join("#" if (x, y) in squares else "." for x in xs) for y in ys]


@pytest.mark.parametrize(("feet", "count"), [(5, 4), (10, 12), (15, 24), (20, 44)])
def test_a_burst_has_the_books_number_of_squares(feet, count):
    squares = templates.burst((7, 7), feet // 5)
    assert len(squares) == count
    around = Block(0, 0, 14, 14).squares()
    near = {at for at in around if templates.steps_from_corner((7, 7), Block.at(at)) <= feet // 5}
    assert near == squares


def test_a_burst_surrounds_the_top_left_corner_of_its_square():
    assert templates.burst((3, 3), 1) == {(2, 2), (3, 2), (2, 3), (3, 3)}


def test_a_straight_cone_starts_at_an_edge():
    cone = templates.cone(MEDIUM, (5, 1), 3)
    assert drawn(cone) == [".##", "###", ".##"]
    assert (1, 0) in cone


def test_a_diagonal_cone_is_a_quarter_of_a_burst_at_the_creatures_corner():
    cone = templates.cone(LARGE, (5, 4), 3)
    assert drawn(cone) == ["###", "##.", "#.."]
    assert min(cone) == (2, 2)
    assert len(templates.cone(MEDIUM, (-1, -1), 4)) == 44 // 4


def test_a_line_counts_diagonals_as_movement_does():
    assert templates.line(MEDIUM, (2, 0), 6) == {(x, 0) for x in range(1, 7)}
    assert templates.line(MEDIUM, (1, 1), 6) == {(n, n) for n in range(1, 5)}
    assert templates.line(LARGE, (9, 1), 2) == {(2, 1), (3, 1)}


def test_an_emanation_is_measured_from_the_edges_of_any_creature():
    assert drawn(templates.emanation(MEDIUM, 2)) == [".###.", *["#####"] * 3, ".###."]
    assert drawn(templates.emanation(LARGE, 1)) == ["####"] * 4
