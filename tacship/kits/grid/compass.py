"""The eight directions, and the words for them."""

from tacship.kits.grid.geometry import Square, ray

COMPASS = {
    (0, -1): ("north", "n", "up"),
    (1, -1): ("northeast", "ne"),
    (1, 0): ("east", "e", "right"),
    (1, 1): ("southeast", "se"),
    (0, 1): ("south", "s", "down"),
    (-1, 1): ("southwest", "sw"),
    (-1, 0): ("west", "w", "left"),
    (-1, -1): ("northwest", "nw"),
}
DIRECTIONS = {word: step for step, words in COMPASS.items() for word in words}


def direction_name(toward: Square) -> str:
    """Name the direction of the first step along a heading."""
    return COMPASS[next(ray((0, 0), toward))][0]
