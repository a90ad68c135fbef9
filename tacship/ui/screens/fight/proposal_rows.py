"""Painting the players' moves that wait, and who has yet to answer."""

from collections.abc import Mapping

from tacship.core.commands.answers import ROLL
from tacship.session.proposals.inbox import Inbox
from tacship.session.proposals.move import Move
from tacship.ui.board.rows import MARGIN, Row, clip, fit, justify
from tacship.ui.screens.fight import preview

_LONGEST_NAME = 16


def at_rest(inbox: Inbox, width: int) -> list[Row]:
    """Paint the first move, with its preview."""
    first = inbox.first
    if first is None:
        return []
    others = [move for move in inbox.moves if move is not first]
    then: Row = ((f" then {_names(others)} ", "accent"),) if others else ()
    heading = fit(justify(_heading(first), then, width), width, "selected")
    return [heading, *((MARGIN, *row) for row in preview.of_move(first.result, width - 2))]


def while_open(inbox: Inbox, width: int) -> list[Row]:
    """Paint one row at most, since the line's own preview matters more."""
    asked, moves = asked_row(inbox.asking.answered), inbox.moves
    if not moves:
        return [fit(asked, width)] if asked else []
    if asked or len(moves) > 1:
        return [justify(asked, ((f" Waiting: {_names(moves)} ", "accent"),), width)]
    return [fit(_heading(moves[0]), width)]


def _names(moves: list[Move]) -> str:
    if len(moves) > 3:
        return f"{len(moves)} moves"
    return ", ".join(clip(move.name, _LONGEST_NAME // len(moves) + 4) for move in moves)


def _heading(move: Move) -> Row:
    name = clip(move.name, _LONGEST_NAME)
    if move.proposal:
        name += " plays" if move.is_direct else " proposes"
    row: Row = (f" {name} ", "accent bold"), ("› ", "dim"), (move.line, "strong")
    if move.die:
        row += ((" · the app rolls" if move.die == ROLL else f" · die {move.die[1:]}", "plain"),)
    if move.is_direct and move.asking.answered:
        row += ((" ·", "dim"), *asked_row(move.asking.answered))
    return row


def asked_row(answered: Mapping[str, bool]) -> Row:
    """Paint the seats that have been asked, with a tick for each that has answered."""
    row: Row = ((" Phones:", "dim"),) if answered else ()
    longest = _LONGEST_NAME if len(answered) < 4 else _LONGEST_NAME // 2
    for seat, has_answered in answered.items():
        name = clip(seat, longest)
        row += ((f" {name} ✓ ", "good") if has_answered else (f" {name} … ", "accent"),)
    return row
