"""A deck plan, drawn as large as fits and scrolled to follow the action."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import accumulate

from tacship.kits.decks.plan import FLOOR, Deck, column_name, deck_of
from tacship.kits.decks.views import (
    FALLEN,
    HAZARD,
    UNDETECTED,
    DeckMap,
    LitAim,
    LitReach,
    LitSquare,
    Token,
)
from tacship.kits.grid.geometry import Square
from tacship.ui.board.maps.deck_columns import column_widths, columns_that_fit
from tacship.ui.board.maps.deck_squares import BANDS, Content, squares
from tacship.ui.board.maps.tokens import token_labels, with_sign
from tacship.ui.board.rows import Row
from tacship.ui.board.scrolling import Painted, Ruler, Size, Spot, scroll_arrows, window_start

#: Columns and rows to a square, largest first.
_SCALES = ((6, 3), (4, 2), (3, 2), (2, 1))
#: Columns to ask for beyond the plan's own, for those that are drawn wider.
_SLACK = 4
#: Follows the label of a creature that is drawn over another.
_SHARED = "+"
#: The squares that each move of a walker reaches.
_Bands = tuple[frozenset[Square], ...]


def _gutter(plan: Deck) -> int:
    return len(str(len(plan.rows))) + 1


def _scale(plan: Deck, width: int, height: int) -> Size:
    across, down = width - _gutter(plan), height - 1
    fitting = (s for s in _SCALES if s[0] * plan.width <= across and s[1] * len(plan.rows) <= down)
    return next(fitting, _SCALES[-1])


def wanted_size(deck: DeckMap, width: int, height: int) -> Size:
    """Ask for enough for any deck in play, so that the panes stay put when another comes up."""
    sizes = []
    for plan in map(deck_of, deck.plans_in_play or (deck.plan,)):
        wide, tall = _scale(plan, width, height)
        sizes.append((_gutter(plan) + wide * plan.width + _SLACK, tall * len(plan.rows) + 1))
    return max(size[0] for size in sizes), max(size[1] for size in sizes)


def paint(
    deck: DeckMap,
    chosen: str | None,
    lit: Sequence[LitSquare | LitAim | LitReach],
    size: Size,
    scroll: Size,
) -> Painted:
    path = frozenset([each.square for each in lit if isinstance(each, LitSquare)])
    aims = tuple(each.square for each in lit if isinstance(each, LitAim))
    bands = next((each.bands for each in lit if isinstance(each, LitReach)), ())
    return _painted(deck, chosen, path, aims, bands, size, scroll)


@lru_cache(maxsize=16)
def _painted(
    deck: DeckMap,
    chosen: str | None,
    path: frozenset[Square],
    aims: tuple[Square, ...],
    bands: _Bands,
    size: Size,
    scroll: Size,
) -> Painted:
    width, height = size
    plan = deck_of(deck.plan)
    (wide, tall), gutter = _scale(plan, width, height), _gutter(plan)
    contents, every_width = _arranged(
        deck.plan, deck.fixtures, deck.tokens, (wide, tall), width - gutter
    )
    contents = contents.copy()
    for square in deck.smoke:
        contents[square] = contents.get(square, Content())._replace(smoke=True)
    for square in deck.marked:
        contents[square] = contents.get(square, Content())._replace(marked=True)
    for square in aims:
        contents[square] = contents.get(square, Content())._replace(aimed_at=True)
    for square in path:
        contents[square] = contents.get(square, Content())._replace(lit=True)
    standing = {
        square: token.who
        for token in _lowest_first(deck.tokens)
        for square in (*token.body, token.square)
    }
    for square, who in standing.items():
        if who == chosen and (token := contents[square].token):
            contents[square] = contents[square]._replace(token=(token[0], f"{token[1]} reverse"))

    # Keep the far end of a lit path in view.
    focus = max(path, key=lambda at: _distance(at, deck.focus), default=deck.focus)
    across = columns_that_fit(every_width, width - gutter)
    down = max(min((height - 1) // tall, len(plan.rows)), 0)
    home_x = _first_shown(plan.width, across, 0, [focus], path, aims, standing, contents)
    home_y = _first_shown(len(plan.rows), down, 1, [focus], path, aims, standing, contents)
    left = max(min(home_x + scroll[0], plan.width - across), 0)
    top = max(min(home_y + scroll[1], len(plan.rows) - down), 0)
    widths = every_width[left : left + across]
    spare = width - gutter - sum(widths)
    # Wider columns use up the right margin first, so that the rest of the plan stays put.
    margin = max(min((width - gutter - across * wide) // 2, spare), 0)
    starts = list(accumulate(widths, initial=margin + gutter))
    above = max((height - 1 - down * tall) // 2, 0)

    by_row: dict[int, list[tuple[int, Content]]] = {}
    spots = []
    for x, y in sorted(contents):
        if left <= x < left + across and top <= y < top + down:
            by_row.setdefault(y, []).append((x - left, contents[x, y]))
            if who := standing.get((x, y)):
                corner = starts[x - left], above + 1 + (y - top) * tall
                spots.append(Spot(*corner, widths[x - left], tall, who))

    marked = _with_bands(deck.plan, bands)
    rows: list[Row] = [()] * above
    rows.append(((" " * starts[0] + _letters(left, widths, wide), "dim"),))
    for y in range(top, top + down):
        terrain = marked[y].ljust(plan.width)[left : left + across]
        number = " " * margin + f"{y + 1:>{gutter - 1}} "
        rows += squares(number, terrain, tuple(by_row.get(y, ())), widths, tall)
    sideways = scroll_arrows(left, across, plan.width, "←→")
    more = "".join(sorted(sideways + scroll_arrows(top, down, len(plan.rows)), key="←↑↓→".index))
    rulers = (
        Ruler(starts[0], [x for x, each in enumerate(widths, left) for _ in range(each)]),
        Ruler(above + 1, [top + y // tall for y in range(down * tall)]),
    )
    return Painted(rows, spots, more, (left - home_x, top - home_y), rulers=rulers)


@lru_cache(maxsize=4)
def _with_bands(plan: str, bands: _Bands) -> list[str]:
    """Return a plan's rows, with the plain floor in each band marked."""
    rows = deck_of(plan).rows.copy()
    for mark, band in zip(BANDS, bands, strict=False):
        for x, y in band:
            if y < len(rows) and rows[y][x : x + 1] == FLOOR:
                rows[y] = rows[y][:x] + mark + rows[y][x + 1 :]
    return rows


@lru_cache(maxsize=16)
def _arranged(
    plan: str, fixtures: tuple[Token, ...], tokens: tuple[Token, ...], scale: Size, room: int
) -> tuple[dict[Square, Content], tuple[int, ...]]:
    """Return what is in each square, and the width of each column."""
    wide, tall = scale
    contents = {fixture.square: Content(fixture) for fixture in fixtures}
    labels = token_labels(tuple(token.name for token in tokens), max(wide - 1, min(wide, 3)))
    upright: set[Square] = set()
    for token in _lowest_first(tokens):
        fixture = contents.get(token.square, Content()).fixture
        # With one line to a square, a broken station shows in the colour of its helmer.
        tone = "danger" if tall == 1 and fixture and fixture.tone == "danger" else token.tone
        shared = token.square in upright and not token.sign
        label = with_sign(labels[token.name], _SHARED if shared else token.sign, labels)
        contents[token.square] = Content(fixture, (label, f"{tone} bold"))
        for square in (token.square, *token.body) if token.body else ():
            contents[square] = contents.get(square, Content())._replace(body=token.tone)
        if token.sign not in (HAZARD, FALLEN):
            upright.add(token.square)
    return contents, column_widths(plan, contents, wide, room)


def _lowest_first(tokens: tuple[Token, ...]) -> list[Token]:
    """Those who stand are drawn over what lies or lurks in their square, and small over large."""
    layers = {HAZARD: 0, FALLEN: 1, UNDETECTED: 2}
    return sorted(tokens, key=lambda each: (layers.get(each.sign, len(layers)), -len(each.body)))


def _first_shown(total: int, room: int, axis: int, *groups: Collection[Square]) -> int:
    """Return the first column (axis 0) or row to show, so as to hold as many groups as fit."""
    held: list[int] = []
    for group in groups:
        more = held + [square[axis] for square in group]
        if held and max(more) - min(more) >= room:
            break
        held = more
    return window_start(total, room, (min(held) + max(held) + 1) // 2)


def _distance(a: Square, b: Square) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


@lru_cache(maxsize=16)
def _letters(left: int, widths: tuple[int, ...], wide: int) -> str:
    """Return the column headings. Past Z, narrow squares show only every other one."""
    headings = ""
    for x, width in enumerate(widths, left):
        name = column_name(x)
        if x >= 26 and (width < 2 or (wide == 2 and x % 2)):
            name = ""
        headings += (" " * ((width - len(name)) // 2) + name).ljust(width)
    return headings
