"""Where the panes of a fight go at each size of terminal."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tacship.core.views.harm import Worsened
from tacship.core.views.models import Card, Highlight, LogLine, Panel, View
from tacship.ui.board.frame import Band, Box, title_room
from tacship.ui.board.maps import painter
from tacship.ui.board.names import shortened
from tacship.ui.board.panes import cards, log, roster
from tacship.ui.board.rows import style_if
from tacship.ui.board.scrolling import Painted, Size, window_start

ROSTER, CARD, SHEET, LOG = "roster", "card", "sheet", "log"

#: From this size on, initiative and the log have columns of their own.
_WIDE = (116, 30)
_ROSTER_WIDTH, _CARD_WIDTH, _NARROWEST_PANEL = 30, 30, 27
_LOWER_HEIGHT = 7
_BOARD_WIDTH, _NARROWEST_CARD, _TALLEST_CARD = 44, 14, 12


class PaneState(NamedTuple):
    """A view with its selection, focus and scrolling: all that the panes are painted from."""

    view: View
    selected: str | None = None
    focus: str = ROSTER
    zoomed: bool = False
    scrolls: Mapping[str, Size] = {}
    lit: Sequence[Highlight] = ()
    #: Returns the last so many lines of the log.
    read_log: Callable[[int], Sequence[LogLine]] = lambda _count: ()
    #: What the last command made worse, for as long as it should be highlighted.
    flash: Worsened = {}


def is_wide(width: int, height: int) -> bool:
    return width >= _WIDE[0] and height >= _WIDE[1]


def pane_names(view: View) -> list[str]:
    """Return the panes in the order that tab visits them. A stage panel's name is its index."""
    stage = [str(index) for index in range(len(view.stage))]
    return [ROSTER, *stage, CARD, SHEET, LOG] if view.card else [ROSTER, *stage, SHEET, LOG]


def bands(state: PaneState, width: int, height: int, *, wide: bool) -> list[Band]:
    """Lay out and paint every pane, for a frame of this size with its borders."""
    if state.zoomed:
        return [_band(state, {state.focus: width - 2}, height - 2)]
    if state.view.card is None:
        return _board_bands(state, width, height - 3, wide=wide)
    inner = height - 3
    across = width - 3 - _ROSTER_WIDTH if wide else width - 2
    upper = _maps_height(state.view, across, inner)
    top = {ROSTER: _ROSTER_WIDTH} if wide else {}
    widths = _stage_widths(state.view, across, upper)
    top |= {str(index): each for index, each in enumerate(widths)}
    if wide:
        rest = width - 4 - _ROSTER_WIDTH
        sheet = min(rest * 14 // 25, 80)
        bottom = {CARD: _ROSTER_WIDTH, SHEET: sheet, LOG: rest - sheet}
    else:
        # The log has no box of its own here, so it borrows the sheet's while it has the focus.
        card = min(_CARD_WIDTH, (width - 3) // 2)
        bottom = {CARD: card, LOG if state.focus == LOG else SHEET: width - 3 - card}
    view = _beside(state.view, state.view.card, (bottom[CARD], inner - upper))
    return [_band(state, top, upper), _band(state._replace(view=view), bottom, inner - upper)]


def _beside(view: View, panel: Panel, size: Size) -> View:
    """Keep the sheet from repeating a panel of this size, if that is the same one's card."""
    if isinstance(panel, Card) and panel.who == view.sheet.who:
        return view._replace(sheet=cards.beside(view.sheet, panel, size))
    return view


def stage_height(view: View, width: int, inner: int) -> int:
    """Return how many of `inner` rows go to the stage, when it has a frame's whole width."""
    if view.card is None:
        return min(inner * 2 // 5, _TALLEST_CARD)
    return _maps_height(view, width - 2, inner)


def stage_band(state: PaneState, width: int, height: int) -> Band:
    """Lay out and paint the stage alone, across a frame of this width."""
    if state.view.card is None:
        return _band(state, _card_widths(state, width), height)
    widths = _stage_widths(state.view, width - 2, height)
    return _band(state, {str(index): each for index, each in enumerate(widths)}, height)


def _card_widths(state: PaneState, width: int) -> dict[str, int]:
    """Share a frame's width among as many of the cards near the chosen one as fit."""
    view = state.view
    count = max(min(len(view.stage), (width - 1) // (_NARROWEST_CARD + 1)), 1)
    holders = [panel.who if isinstance(panel, Card) else None for panel in view.stage]
    chosen = state.selected or view.active
    focus = holders.index(chosen) if chosen in holders else 0
    if state.focus.isdecimal():
        focus = int(state.focus)
    first = window_start(len(holders), count, focus)
    return {str(first + at): each for at, each in enumerate(_shares(width - 1 - count, count))}


def _board_bands(state: PaneState, width: int, inner: int, *, wide: bool) -> list[Band]:
    """Lay out a fight with no card: the cards near the chosen one, over the board and sheet."""
    view = state.view
    top, upper = _card_widths(state, width), stage_height(view, width, inner)
    panels = (view.stage[int(name)] for name in top)
    staged = [panel.who for panel in panels if isinstance(panel, Card)]
    others = tuple(standing for standing in view.roster if standing.who not in staged)
    board = min(_BOARD_WIDTH, (width - 3) * 9 // 20)
    if wide:
        sheet = (width - 4 - board) // 2
        bottom = {ROSTER: board, SHEET: sheet, LOG: width - 4 - board - sheet}
    else:
        bottom = {ROSTER: board, LOG if state.focus == LOG else SHEET: width - 3 - board}
    for name, across in top.items():
        view = _beside(view, view.stage[int(name)], (across, upper))
    below = state._replace(view=view._replace(roster=others))
    return [_band(state, top, upper), _band(below, bottom, inner - upper)]


def _wanted(panel: Panel, width: int, height: int) -> Size:
    if isinstance(panel, Card):
        return 0, 0
    return painter(panel.kind).wanted_size(panel, width, height)


def _narrowest(across: int) -> int:
    """Return the least width of a pane beside the main one."""
    return max(_NARROWEST_PANEL, across // 3)


def _maps_height(view: View, across: int, inner: int) -> int:
    """Give the maps half the height, or more if the main one can use it."""
    most = max(min(inner - _LOWER_HEIGHT, inner * 3 // 5), inner // 2)
    room = across - (_narrowest(across) + 1) * (len(view.stage) - 1)
    return min(max(inner // 2, _wanted(view.stage[view.main_panel], room, most)[1]), most)


def _stage_widths(view: View, across: int, height: int) -> list[int]:
    """Give the main panel the larger part, and more if it wants it and the others stay usable."""
    main, others = view.stage[view.main_panel], len(view.stage) - 1
    room = across - others
    if not others:
        return [room]
    half = room // 2 + 1
    most = max(room - _narrowest(across) * others, half)
    wanted = _wanted(main, most, height)[0]
    if not wanted:
        # It suits any width, so it takes all that the others can spare.
        rest = (each for index, each in enumerate(view.stage) if index != view.main_panel)
        share = (room - half) // others
        wanted = room - sum(_wanted(each, share, height)[0] or share for each in rest)
    taken = min(max(wanted, half), most)
    widths = _shares(room - taken, others)
    widths.insert(view.main_panel, taken)
    return widths


def _shares(total: int, count: int) -> list[int]:
    return [(total + index) // count for index in range(count)]


def _band(state: PaneState, widths: dict[str, int], height: int) -> Band:
    return Band(height, [box(state, name, (width, height)) for name, width in widths.items()])


def box(state: PaneState, name: str, size: Size) -> Box:
    title, tone, painted = _pane(state, name, size)
    focused = name == state.focus and name != ROSTER
    return Box(name, title, f"{tone} bold" + style_if(focused, " reverse"), size[0], painted)


def _pane(state: PaneState, name: str, size: Size) -> tuple[str, str, Painted]:
    """Return a pane's title, the title's tone, and its rows."""
    view, scroll = state.view, state.scrolls.get(name, (0, 0))
    if name == ROSTER:
        paint = roster.column if view.card else roster.board
        painted = paint(view.roster, view.active, state.selected, size, scroll, state.flash)
        return view.roster_title, "plain", painted
    if name == LOG:
        # While the log has no box of its own, nothing stops it being scrolled past its end.
        lines = state.read_log(size[1] + max(-scroll[1], 0) + 1)
        return "Log", "plain", log.paint(lines, size, scroll)
    if name == SHEET:
        reading = state.focus == SHEET or state.selected not in (None, view.active)
        flash = state.flash.get(view.sheet.who or "", ())
        painted = cards.sheet(view.sheet, size, scroll, lines_first=reading, flash=flash)
        return view.sheet.title, view.sheet.tone, painted
    staged = view.stage[min(int(name) if name.isdecimal() else 0, len(view.stage) - 1)]
    panel = view.card if name == CARD and view.card else staged
    if isinstance(panel, Card):
        flash = state.flash.get(panel.who or "", ())
        painted = cards.card(panel, size, scroll, flash)
        title = _card_title(panel, view, title_room(size[0], painted.more))
        return title, "flash" if flash else panel.tone, painted
    painted = paint_panel(panel, state.selected or view.active, state.lit, size, scroll)
    return painted.title or panel.title, "plain", painted


def _card_title(card: Card, view: View, room: int) -> str:
    """Shorten the name in a card's title, and keep any pointer before it."""
    pointer = "▶" if card.title.startswith("▶") else ""
    names = frozenset(each.name for each in view.roster)
    return pointer + shortened(card.title.removeprefix(pointer), room - len(pointer), names)


def paint_panel(
    panel: Panel, chosen: str | None, lit: Sequence[Highlight], size: Size, scroll: Size
) -> Painted:
    if isinstance(panel, Card):
        return cards.card(panel, size, scroll)
    its_own = [each for each in lit if each.map_kind == panel.kind]
    return painter(panel.kind).paint(panel, chosen, its_own, size, scroll)
