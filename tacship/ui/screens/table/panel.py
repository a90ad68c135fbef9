"""Painting the table's panel: the code and the links, and beside the code the players."""

from collections.abc import Sequence
from itertools import zip_longest

from tacship.core.models import printable
from tacship.ui.board.panes.bars import header
from tacship.ui.board.rows import Row, clip, fit, pad, paragraph, width_of, wrap
from tacship.ui.screens.table.players import Player
from tacship.ui.screens.table.qr_code import qr_rows
from tacship.web.table import Table

_LONGEST_NAME, _WIDEST_LIST = 12, 60
_NOBODY_YET = (
    "Nobody getting through? Phones must be on this computer's network, and not a guest "
    "network, which keeps devices apart. A firewall here must let in port {port}."
)


def paint(
    table: Table,
    players: Sequence[Player],
    selected: Player | None,
    size: tuple[int, int],
    *,
    has_waited: bool,
) -> list[Row]:
    width, height = size
    if table.stopped:
        return _stopped(table, width)
    if not table.is_listening:
        return [header("The table", (("Opening…", "accent"),), width)]
    links = [
        *wrap(((" Phones ", "dim"), (table.link, "strong")), width),
        *wrap(((" TV     ", "dim"), (table.tv_link, "plain")), width),
    ]
    room = max(height - 1 - len(links), 0)
    code: Sequence[Row] = qr_rows(table.link, width - 1, room)
    code = code or paragraph(("Make this window larger to show the code.", "warning"), width // 2)
    left = width_of(code[0]) + 1
    across = min(width - left - 1, _WIDEST_LIST)
    notes = _notes(table, across, has_waited=has_waited)
    beside = [*_list(players, selected, across, room - len(notes)), *notes][:room]
    pairs = zip_longest(code, beside, fillvalue=())
    rows = [(*fit(((" ", ""), *one), left), (" ", ""), *other) for one, other in pairs]
    return [header("The table", (("Open: scan to join", "good"),), width), *rows, *links]


def _stopped(table: Table, width: int) -> list[Row]:
    assert table.stopped is not None
    remedy = "Press r to try again."
    if table.stopped.is_port_busy:
        remedy = "Press r to try it again, or f for a free port. Players then scan the new code."
    return [
        header("The table", (("Not open", "danger bold"),), width),
        (),
        *paragraph((f"{printable(table.stopped.problem)}.", "danger bold"), width),
        *paragraph((remedy, "plain"), width),
    ]


def _list(players: Sequence[Player], selected: Player | None, width: int, room: int) -> list[Row]:
    names = min(max((width_of([(each.name, "")]) for each in players), default=0), _LONGEST_NAME)
    rows: list[Row] = []
    for player in players:
        mark, background = ("▸", "selected") if player == selected else (" ", "")
        text, tone = player.state
        # The code ends the state, and matters more than the end of a long name.
        name = pad(player.name, min(names, width - len(text) - 3))
        row = (mark, "key"), (f"{name}  ", "strong" if player.device else "plain"), (text, tone)
        rows.append(fit(row, width, background))
    shown = max(room - 1, 1)
    first = max(players.index(selected) + 1 - shown, 0) if selected else 0
    more = len(rows) - first - shown
    title = f" Players ({more} more below)" if more > 0 else " Players"
    return [((title, "accent bold"),), *rows[first : first + shown]]


def _notes(table: Table, width: int, *, has_waited: bool) -> list[Row]:
    rows: list[Row] = []
    if tvs := table.presence.tvs:
        rows.append(((" 1 TV is watching" if tvs == 1 else f" {tvs} TVs are watching", "good"),))
    rows.append(())
    if table.address.adapter:
        rows.append(((" Network ", "dim"), (clip(printable(table.address.adapter), width - 9), "")))
    if len(table.addresses) > 1:
        host, adapter = table.next_address
        offer = clip(f" tries {printable(adapter)}, {host}", width - 2)
        rows.append(((" a", "key"), (offer, "dim")))
    if table.address.is_loopback:
        rows += paragraph(("Only this computer can reach this address.", "warning"), width)
    elif has_waited:
        rows += paragraph((_NOBODY_YET.format(port=table.port), "warning"), width)
    if not table.is_stored:
        rows += paragraph(("The link and the seats could not be saved.", "warning"), width)
    return rows
