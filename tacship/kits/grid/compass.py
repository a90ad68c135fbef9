"""The eight directions, and the words for them."""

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
