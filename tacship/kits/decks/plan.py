"""Deck plans of 5-foot squares: reading one, naming its squares, and line of effect."""

import re
from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Literal

from tacship.core import limits
from tacship.kits.grid.geometry import Square

WALL, FLOOR, DOOR, ROUGH, OUTSIDE = "#", ".", "+", "~", " "
FEET = 5
#: An automatic door slides open for whoever comes, and so hinders only the view.
DoorState = Literal["automatic", "open", "closed", "locked"]
#: How each is marked on the plan of a deck in play. A typed plan has only the first.
DOOR_MARKS: dict[DoorState, str] = {"automatic": DOOR, "open": "/", "closed": "=", "locked": "!"}
SHUT = ("closed", "locked")

_SQUARE = re.compile(r"([a-z]{1,2})(\d{1,3})", re.ASCII)
_INVALID = re.compile(r"[^#.+~ A-Z0-9]")
_MARK = re.compile("[A-Z0-9]")
_DOOR_STATES = {mark: state for state, mark in DOOR_MARKS.items() if mark != DOOR}
_MARKED_DOOR = re.compile(f"[{''.join(_DOOR_STATES)}]")


def column_name(x: int) -> str:
    return ("" if x < 26 else chr(64 + x // 26)) + chr(65 + x % 26)


def square_name(square: Square) -> str:
    return f"{column_name(square[0])}{square[1] + 1}"


def read_square(text: str) -> Square | None:
    """Read a name such as F7, where A1 is the top left."""
    match = _SQUARE.fullmatch(text.lower())
    if match is None:
        return None
    x = 0
    for letter in match[1]:
        x = x * 26 + ord(letter) - 96
    return x - 1, int(match[2]) - 1


def feet_between(a: Square, b: Square) -> int:
    """Straight-line distance, with diagonals at 5, 10, 5 feet."""
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return (across + down // 2 if across > down else down + across // 2) * FEET


def normalize_plan(text: str) -> str:
    """Return a typed plan in its stored form, or raise ValueError."""
    lines = text.replace("\N{NO-BREAK SPACE}", " ").upper().split("\n")
    # A plan may be indented as far as its closing quotes are.
    indent = "" if lines[-1].strip() else lines[-1]
    plan = "\n".join(line.removeprefix(indent).rstrip() for line in lines).strip("\n")
    rows = plan.split("\n")
    if max(len(rows), *map(len, rows)) > limits.MAP_SIDE:
        raise ValueError(f"the limit is {limits.MAP_SIDE}x{limits.MAP_SIDE} squares")
    for y, row in enumerate(rows):
        if invalid := _INVALID.search(row):
            raise ValueError(
                f"{invalid[0]!r} at {square_name((invalid.start(), y))} is not a deck square: "
                "use # wall, . floor, + door, ~ difficult, a digit for a lift or a station's letter"
            )
    for digit in "0123456789":
        if plan.count(digit) not in (0, 2):
            raise ValueError(f"lift {digit} needs exactly two ends, and has {plan.count(digit)}")
    if not plan.strip("# \n"):
        raise ValueError("there is no floor to stand on")
    return plan


class Deck:
    def __init__(self, plan: str) -> None:
        self.rows = plan.split("\n")
        self.width = max(map(len, self.rows))
        self.marks: dict[str, list[Square]] = {}
        #: The doors that are not automatic.
        self.doors: dict[Square, DoorState] = {}
        for y, row in enumerate(self.rows):
            for mark in _MARK.finditer(row):
                self.marks.setdefault(mark[0], []).append((mark.start(), y))
            for mark in _MARKED_DOOR.finditer(row):
                self.doors[mark.start(), y] = _DOOR_STATES[mark[0]]
        self.shut = frozenset(at for at, state in self.doors.items() if state in SHUT)
        self.locked = frozenset(at for at, state in self.doors.items() if state == "locked")

    @cached_property
    def floor(self) -> dict[Square, str]:
        """The mark of each square that is no wall. Every door's is `DOOR`."""
        marks = {
            (x, y): mark
            for y, row in enumerate(self.rows)
            for x, mark in enumerate(row)
            if mark not in (WALL, OUTSIDE)
        }
        marks.update(dict.fromkeys(self.doors, DOOR))
        return marks

    @cached_property
    def clear(self) -> Collection[Square]:
        """The squares that do not block a line of effect."""
        return self.floor.keys() - self.shut if self.shut else self.floor

    @cached_property
    def middle(self) -> Square:
        """The plain floor square nearest to the centre."""
        centre = (self.width // 2, len(self.rows) // 2)
        return min(self.floor, key=lambda at: (self.floor[at] != FLOOR, feet_between(at, centre)))

    def has_line_of_effect(self, a: Square, b: Square) -> bool:
        """Say whether a line between two squares' centres misses every wall and shut door."""
        steps = max(abs(a[0] - b[0]), abs(a[1] - b[1]))

        def is_open(step: int, nudge: float) -> bool:
            x, y = (round(p + (q - p) * step / steps + nudge) for p, q in zip(a, b, strict=True))
            return (x, y) in self.clear

        # A line that runs between two squares needs only one of them to be open.
        return all(is_open(step, 0.01) or is_open(step, -0.01) for step in range(1, steps))


@lru_cache(maxsize=32)
def with_doors(plan: str, states: tuple[tuple[Square | None, DoorState], ...]) -> str:
    """Mark doors on a plan. The last state for a square counts, and only if a door is there."""
    rows, floor = plan.split("\n"), deck_of(plan).floor
    for square, state in states:
        if square and floor.get(square) == DOOR:
            x, y = square
            rows[y] = rows[y][:x] + DOOR_MARKS[state] + rows[y][x + 1 :]
    return "\n".join(rows)


@lru_cache(maxsize=32)
def deck_of(plan: str) -> Deck:
    return Deck(plan)
