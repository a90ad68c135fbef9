"""A deck plan, drawn as large as fits and scrolled to follow the action."""

from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len, set_cell_size

from tacship.kits.decks.plan import DOOR, OUTSIDE, ROUGH, WALL, column_name, deck_of
from tacship.kits.decks.views import DeckMap, LitSquare, Token
from tacship.kits.grid.geometry import Square
from tacship.ui.board.rows import Piece, Row, simplify_emoji
from tacship.ui.board.scrolling import Painted, Size, Spot, scroll_arrows, window_start

#: Columns and rows to a square, largest first.
_SCALES = ((6, 3), (4, 2), (3, 2), (2, 1))

#: What is in a square: its fixture, its token, whether that is the chosen one, and whether lit.
Content = tuple[Token | None, Token | None, bool, bool]
_EMPTY: Content = (None, None, False, False)


def _gutter(rows: int) -> int:
    return len(str(rows)) + 1


def _scale(deck: DeckMap, width: int, height: int) -> Size:
    plan = deck_of(deck.plan)
    across, down = width - _gutter(len(plan.rows)), height - 1
    fitting = (s for s in _SCALES if s[0] * plan.width <= across and s[1] * len(plan.rows) <= down)
    return next(fitting, _SCALES[-1])


def wanted_size(deck: DeckMap, width: int, height: int) -> Size:
    plan, (wide, tall) = deck_of(deck.plan), _scale(deck, width, height)
    return _gutter(len(plan.rows)) + wide * plan.width + 1, tall * len(plan.rows) + 1


def paint(
    deck: DeckMap, chosen: str | None, lit: Sequence[LitSquare], size: Size, scroll: Size
) -> Painted:
    width, height = size
    plan, scale = deck_of(deck.plan), _scale(deck, width, height)
    wide, tall = scale
    gutter = _gutter(len(plan.rows))
    across = max(min((width - gutter) // wide, plan.width), 0)
    down = max(min((height - 1) // tall, len(plan.rows)), 0)
    path = {each.square for each in lit}
    fixtures = {fixture.square: fixture for fixture in deck.fixtures}
    tokens = {token.square: token for token in deck.tokens}
    # Keep the far end of a lit path in view.
    focus = max(path, key=lambda at: _distance(at, deck.focus), default=deck.focus)
    home_x = window_start(plan.width, across, focus[0])
    home_y = window_start(len(plan.rows), down, focus[1])
    left = max(min(home_x + scroll[0], plan.width - across), 0)
    top = max(min(home_y + scroll[1], len(plan.rows) - down), 0)
    margin = max((width - gutter - across * wide) // 2, 0)
    above = max((height - 1 - down * tall) // 2, 0)

    contents: dict[int, list[tuple[int, Content]]] = {}
    spots = []
    for x, y in sorted({*fixtures, *tokens, *path}):
        if left <= x < left + across and top <= y < top + down:
            token = tokens.get((x, y))
            is_chosen = token is not None and token.who == chosen
            content = (fixtures.get((x, y)), token, is_chosen, (x, y) in path)
            contents.setdefault(y, []).append((x - left, content))
            if token:
                corner = margin + gutter + (x - left) * wide, above + 1 + (y - top) * tall
                spots.append(Spot(*corner, wide, tall, token.who))

    rows: list[Row] = [()] * above
    rows.append(((" " * (margin + gutter) + _letters(left, across, wide), "dim"),))
    for y in range(top, top + down):
        terrain = plan.rows[y].ljust(plan.width)[left : left + across]
        number = " " * margin + f"{y + 1:>{gutter - 1}} "
        rows += _squares(number, terrain, tuple(contents.get(y, ())), scale)
    sideways = scroll_arrows(left, across, plan.width, "←→")
    more = "".join(sorted(sideways + scroll_arrows(top, down, len(plan.rows)), key="←↑↓→".index))
    return Painted(rows, spots, more, (left - home_x, top - home_y))


def _distance(a: Square, b: Square) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


@lru_cache(maxsize=16)
def _letters(left: int, across: int, wide: int) -> str:
    """Return the column headings. Past Z, narrow squares show only every other one."""
    names = (
        column_name(x) if x < 26 or wide > 2 or x % 2 == 0 else ""
        for x in range(left, left + across)
    )
    return "".join(_centred(name, wide) for name in names)


def _centred(text: str, wide: int) -> str:
    text = simplify_emoji(text)
    if cell_len(text) > wide >= len(text) and cell_len(text[-1]) == 1:
        # Cut wide characters rather than the number or sign that ends the name.
        text = set_cell_size(text[:-1], wide - 1) + text[-1]
    return set_cell_size(" " * max((wide - cell_len(text)) // 2, 0) + text, wide)


@lru_cache(maxsize=512)
def _squares(
    number: str, terrain: str, contents: tuple[tuple[int, Content], ...], scale: Size
) -> list[Row]:
    """Paint one row of the plan, which takes several rows of text at a large scale."""
    found, (wide, tall) = dict(contents), scale
    rows = []
    for line in range(tall):
        pieces = [(number if line == (tall - 1) // 2 else " " * len(number), "dim")]
        for x, symbol in enumerate(terrain):
            text, style = _square(symbol, found.get(x, _EMPTY), wide, line - (tall - 1) // 2, tall)
            if pieces[-1][1] == style:
                text = pieces.pop()[0] + text
            pieces.append((text, style))
        rows.append(tuple(pieces))
    return rows


def _name(token: Token, wide: int) -> str:
    return token.long if wide > 2 else token.short


def _square(symbol: str, content: Content, wide: int, line: int, tall: int) -> Piece:
    """Paint one line of a square. Line 0 is its middle; a fixture goes below any token."""
    fixture, token, chosen, lit = content
    background = "lit" if lit else "floor"
    if symbol in (WALL, OUTSIDE) and not token:
        if lit:
            return _centred("✕", wide), "lit danger"
        return ("█" * wide, "wall") if symbol == WALL else (" " * wide, "")
    if token and line == 0:
        emphasis = "bold reverse" if chosen else "bold"
        # With one line to a square, a broken station shows in the colour of its helmer.
        tone = "danger" if tall == 1 and fixture and fixture.tone == "danger" else token.tone
        return _centred(_name(token, wide), wide), f"{background} {tone} {emphasis}"
    if fixture and line == (1 if token else 0) and (fixture.short or wide > 2):
        return _centred(_name(fixture, wide), wide), f"{background} {fixture.tone}"
    if lit:
        return _centred("" if line else "•", wide), "lit accent"
    if symbol == DOOR:
        return "░" * wide, "floor frame"
    if symbol == ROUGH:
        return "≈" * wide, "floor frame"
    if symbol.isdigit():
        return _centred("" if line else f"↕{symbol}", wide), "floor accent"
    return _centred("" if line else "·", wide), "floor frame"
