"""The party at a glance: a row for each member, with its damage, conditions and supplies."""

from collections.abc import Sequence

from rich.cells import cell_len

from tacship.session.party_summary import Member
from tacship.ui.board.rows import Piece, Row, fit, pad, wrap

_WIDEST_NAME, _LEVEL_WIDTH, _HEALTH_WIDTH = 18, 9, 13


def paint(members: Sequence[Member], width: int, most: int) -> list[Row]:
    """Return at most `most` rows. A member's notes are wrapped if there is room for that."""
    name_width = min(max(cell_len(each.name) for each in members), _WIDEST_NAME) + 2
    level_width = _LEVEL_WIDTH if any(each.level for each in members) else 0
    indent = 1 + name_width + level_width + _HEALTH_WIDTH
    rows: list[Row] = []
    for index, member in enumerate(members):
        start = (
            (f" {pad(member.name, name_width - 2)}  ", "party bold"),
            (pad(member.level, level_width), "dim"),
            _health(member),
        )
        first, *more = wrap(_notes(member), max(width - indent - 1, 1))
        spare = most - len(rows) - (len(members) - index)
        if len(more) > spare:
            first, more = _notes(member), []
        rows.append(fit((*start, *first), width))
        rows += (((" " * indent, ""), *row) for row in more)
    if len(rows) > most:
        rows[most - 1 :] = [((f" and {len(rows) - most + 1} more, in the list below", "dim"),)]
    return rows


def _health(member: Member) -> Piece:
    if member.out:
        return pad(member.out.capitalize(), _HEALTH_WIDTH), "danger bold"
    if member.hp is None:
        return pad(f"{member.pool} ?", _HEALTH_WIDTH), "dim"
    most = member.max_hp or member.hp
    tone = "good" if member.hp >= most else "warning" if member.hp * 2 > most else "danger"
    return pad(f"{member.pool} {member.hp}/{member.max_hp or '?'}", _HEALTH_WIDTH), tone


def _notes(member: Member) -> Row:
    if member.out:
        return ()
    notes = [(text, "warning") for text in member.harm] + [(text, "") for text in member.supplies]
    pieces: list[Piece] = []
    for note in notes:
        pieces += [(" · ", "frame"), note] if pieces else [note]
    return tuple(pieces)
