"""Painting one row of a deck's squares: the terrain, then signs and tokens, then names."""

from collections.abc import Container
from functools import lru_cache
from itertools import accumulate
from string import digits
from typing import NamedTuple

from rich.cells import cell_len

from tacship.kits.decks.plan import DOOR_MARKS, OUTSIDE, ROUGH, WALL
from tacship.kits.decks.views import PLACE, Token
from tacship.ui.board.characters import joined, write
from tacship.ui.board.names import shortened
from tacship.ui.board.rows import Piece, Row


class Content(NamedTuple):
    """What is in a square."""

    fixture: Token | None = None
    #: The label of whoever is there, and its style.
    token: Piece | None = None
    lit: bool = False
    smoke: bool = False
    marked: bool = False
    #: The tone of a large creature that fills it.
    body: str = ""
    #: A cone or line points at it.
    aimed_at: bool = False

    @property
    def label(self) -> str:
        if self.token:
            return self.token[0]
        return self.fixture.sign if self.fixture else ""


#: The squares of a row that hold anything, by their place in it.
Contents = tuple[tuple[int, Content], ...]
_EMPTY = Content()
#: Marks for the floor that the first, second and later moves of a walk reach.
BANDS = "abcd"
#: They are raised, so that one cannot be read as the end of a label such as h1.
_BAND_SIGNS = "¹²³⁴"
_BODY = "▓"
_DOORS = "".join(DOOR_MARKS.values())
#: What fills a square of each kind, and in what style.
_FILLS = {
    ROUGH: ("≈", "floor frame"),
    DOOR_MARKS["automatic"]: ("░", "floor frame"),
    DOOR_MARKS["closed"]: ("╬", "floor warning"),
    DOOR_MARKS["locked"]: ("╳", "floor danger"),
}
#: Terrain that matters more than the name of a place. Digits are lifts.
_FEATURES = WALL + OUTSIDE + _DOORS + ROUGH + digits


@lru_cache(maxsize=512)
def squares(
    number: str, terrain: str, contents: Contents, widths: tuple[int, ...], tall: int
) -> list[Row]:
    """Paint a row of the plan as `tall` rows of text, after its number."""
    found, middle = dict(contents), (tall - 1) // 2
    starts = tuple(accumulate(widths, initial=0))
    rows: list[Row] = []
    for line in range(tall):
        cells: list[Piece] = []
        for x, symbol in enumerate(terrain):
            content = found.get(x, _EMPTY)
            if content.body:
                cells += [(_BODY, f"{_background(content)} {content.body}")] * widths[x]
            else:
                cells += _ground(symbol, content, widths[x], line == middle)
        if line == middle:
            _write_labels(cells, terrain, found, starts)
        if tall == 1:
            _write_names_beside(cells, terrain, found, starts)
        elif line == middle + 1:
            _write_names_below(cells, terrain, found, starts)
        rows.append(((number if line == middle else " " * len(number), "dim"), *joined(cells)))
    return rows


@lru_cache(maxsize=256)
def _ground(symbol: str, content: Content, wide: int, is_middle: bool) -> list[Piece]:
    fill, sign, style, lit = " ", "·", "floor frame", content.lit
    if content.aimed_at:
        sign, style = "+", f"{_background(content)} accent bold"
    elif lit and symbol in (WALL, OUTSIDE):
        sign, style = "✕", "lit danger"
    elif lit:
        sign, style = "•", "lit accent"
    elif symbol == WALL:
        fill, sign, style = "█", "", "wall"
    elif symbol == OUTSIDE:
        sign, style = "", ""
    elif content.smoke and symbol not in _DOORS:
        fill, sign, style = "▒", "", "floor dim"
    elif symbol in _FILLS:
        (fill, style), sign = _FILLS[symbol], ""
    elif symbol == DOOR_MARKS["open"]:
        sign, style = "/", "floor warning"
    elif symbol in BANDS:
        # Neighbouring bands differ in tone too, so that their edges stand out.
        sign = _BAND_SIGNS[BANDS.index(symbol)]
        style = "floor dim" if BANDS.index(symbol) % 2 else "floor good"
    elif symbol.isdigit():
        sign, style = f"↕{symbol}", "floor accent"
    elif content.marked:
        sign, style = "∴", "floor accent"
    text = sign if is_middle else ""
    return [(char, style) for char in (fill * ((wide - len(text)) // 2) + text).ljust(wide, fill)]


def _background(content: Content) -> str:
    return "lit" if content.lit else "floor"


def _write_labels(
    cells: list[Piece], terrain: str, found: dict[int, Content], starts: tuple[int, ...]
) -> None:
    for x, content in found.items():
        label, wide = content.label, starts[x + 1] - starts[x]
        if content.token:
            style = content.token[1]
        elif content.fixture and terrain[x] not in (WALL, OUTSIDE):
            style = content.fixture.tone
        else:
            continue
        if label == PLACE and (content.body or terrain[x] in _FEATURES):
            continue
        write(cells, starts[x], " " * wide, _background(content))
        at = starts[x] + (wide - cell_len(label)) // 2
        write(cells, at, label, f"{_background(content)} {style}")


def _floor_beside(x: int, terrain: str, barriers: str, taken: Container[int]) -> tuple[int, int]:
    """Return the first and last square of the clear stretch of a row that `x` is in."""
    first = last = x
    while first > 0 and terrain[first - 1] not in barriers and first - 1 not in taken:
        first -= 1
    while last + 1 < len(terrain) and terrain[last + 1] not in barriers and last + 1 not in taken:
        last += 1
    return first, last


def _caption(fixture: Token, room: int) -> str:
    """Return whole words of a fixture's name, or nothing. Its sign says more than a stub would."""
    text = "" if fixture.name == fixture.sign else shortened(fixture.name, room)
    return text if set(text.split()) <= set(fixture.name.split()) else ""


def _write_names_below(
    cells: list[Piece], terrain: str, found: dict[int, Content], starts: tuple[int, ...]
) -> None:
    """Name each station and place on the line below its sign, running over the floor beside it."""
    fixtures = {x: each.fixture for x, each in found.items() if each.fixture}
    free_from = 0
    for x, fixture in fixtures.items():
        # A door is set in a wall, so its name has nowhere else to go.
        barriers = OUTSIDE if terrain[x] in _DOORS else OUTSIDE + WALL + _DOORS
        first, last = _floor_beside(x, terrain, barriers, fixtures)
        left, right = max(starts[first], free_from), starts[last + 1] - (last + 1 in fixtures)
        text = _caption(fixture, right - left)
        if not text and found[x].token and fixture.sign != PLACE:
            text = fixture.sign
        length = cell_len(text)
        at = max(min((starts[x] + starts[x + 1] - length + 1) // 2, right - length), left)
        if text and at + length <= len(cells):
            write(cells, at, text, f"{_background(found[x])} {fixture.tone}")
            free_from = at + length + 1


def _write_names_beside(
    cells: list[Piece], terrain: str, found: dict[int, Content], starts: tuple[int, ...]
) -> None:
    """With one line to a square, name only the places that have bare floor beside them."""
    free_from = 0
    for x, (fixture, token, *_) in found.items():
        if not fixture or fixture.sign != PLACE or token or terrain[x] in _FEATURES:
            continue
        first, last = _floor_beside(x, terrain, _FEATURES, found)
        sign = (starts[x] + starts[x + 1] - 1) // 2
        before = sign - max(starts[first] + (first - 1 in found), free_from)
        after = starts[last + 1] - (last + 1 in found) - sign - 1
        text = _caption(fixture, max(before, after))
        at = sign + 1 if cell_len(text) <= after else sign - cell_len(text)
        write(cells, at, text, f"floor {fixture.tone}")
        free_from = max(at + cell_len(text), sign + 1) + 1
