"""The rows between a fight's frame and its command line: the preview, a notice or a short log."""

from collections.abc import Mapping, Sequence
from functools import partial

from tacship.core.commands.answers import Question
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.runner import Result
from tacship.core.views.models import Explained, LogLine, View
from tacship.session.session import Session
from tacship.ui.board.panes import log
from tacship.ui.board.rows import MARGIN, Piece, Row, fit, justify, paragraph, wrap
from tacship.ui.board.scrolling import Size
from tacship.ui.screens.fight.command_line import CommandLine

_PREVIEW_ROWS = 2
#: A refusal or a notice may hold a long path, with the remedy after it.
_MESSAGE_ROWS = 6
#: The longest itemized preview that fits an 80x24 terminal.
_ITEM_ROWS = 19
_OUTCOME_ROWS = 3
_TURN_ROWS = 5
_BETWEEN = (" · ", "frame")


def while_open(
    line: CommandLine, notice: Piece | None, size: Size, with_log: bool, players: list[Row]
) -> list[Row]:
    """Return at least `size` rows: those about the `players`, and last the preview."""
    width, height = size
    affected = wrap(tuple((span.text, span.tone) for span in line.preview.affected), width - 2)
    above = affected[:_MESSAGE_ROWS] if line.preview.affected else ()
    rows = players + [(MARGIN, *row) for row in (*above, *_preview_rows(line, width - 2))]
    if notice:
        rows = _message(notice, width, _MESSAGE_ROWS) + rows
    room = max(height - len(rows), 0)
    if line.offered and line.outcome:
        # Queued lines follow each other at once, so keep the last one's outcome in view.
        room = max(room, min(len(log.paint(line.outcome, (width, 9)).rows), _OUTCOME_ROWS))
    if with_log and room and line.session.save.step:
        rows = _short_log(line, width, room) + rows
    return _at_foot(rows, height)


def at_rest(
    line: CommandLine,
    view: View,
    notice: Piece | None,
    size: Size,
    with_log: bool,
    players: list[Row],
) -> list[Row]:
    """Return at least `size` rows. The last takes the place of the closed line."""
    width, height = size
    rows = _message(notice or (view.hint, "dim"), width, _MESSAGE_ROWS if notice else height)
    if players:
        rows = (rows if notice else []) + players
        # What has just happened stays in view beside the move that comes next.
        height = max(height, len(rows) + 1) if with_log else height
    if with_log and line.was_suggested and line.outcome and not players:
        # The turn is spent, so its account may cover the foot of the list of actions.
        height = max(height, len(rows) + log.rows_wanted(line.outcome, (width, _TURN_ROWS)))
    if with_log and (room := height - len(rows)) > 0:
        above = (
            _short_log(line, width, room)
            if line.session.save.step
            else _briefing(view, width, room)
        )
        rows = above + rows
    return _at_foot(rows, height)


def of_move(result: Result, width: int) -> Sequence[Row]:
    """Return the preview of a player's move."""
    if result.refusal:
        return _fitted([(f"✕ {result.refusal}", "warning")], width)
    return _fitted(_events(result, None), width)


def log_with_briefing(session: Session, view: View, count: int) -> list[LogLine]:
    lines = session.log(count)
    if view.briefing and len(lines) < count:
        return [LogLine(view.briefing, "", "accent"), *lines]
    return lines


def _at_foot(rows: list[Row], height: int) -> list[Row]:
    return [*[()] * (height - len(rows)), *rows]


def _message(message: Piece, width: int, most: int) -> list[Row]:
    return paragraph(message, width)[:most] if message[0] else []


def _briefing(view: View, width: int, height: int) -> list[Row]:
    rows = _message((view.briefing, "accent"), width, height + 1)
    if len(rows) > height:
        rows[height - 1 :] = [justify(rows[height - 1], ((" (? has the rest) ", "dim"),), width)]
    return rows


def _short_log(line: CommandLine, width: int, height: int) -> list[Row]:
    """Return the result of the last command, or of all those that were played together."""
    lines = line.session.log(len(line.outcome) + height * 4)
    latest = next(line.session.save.history()).lines
    if len(line.outcome) > len(latest) and tuple(lines[-len(line.outcome) :]) == line.outcome:
        latest = line.outcome
    earlier = lines[: max(len(lines) - len(latest), 0)]
    return log.glance(earlier, latest, (width, height))


def _preview_rows(line: CommandLine, width: int) -> Sequence[Row]:
    result = line.preview
    if line.refused:
        return wrap(((f"✕ {_refusal(result)}", "danger bold"),), width)[:_MESSAGE_ROWS]
    if line.pending and line.pending.asks_yes_or_no:
        # The roll that led up to it, and all of what the reaction does.
        roll = [(each.gm, each.tone) for each in result.lines[-1:]]
        hint = line.pending.question.hint
        rows = _joined([*roll, (hint, "plain")] if hint else roll, width)[:_MESSAGE_ROWS]
        occasion, _ = line.pending.prompt_parts(width + 2)
        return (*rows, *wrap(((occasion, "accent bold"),), width)) if occasion else rows
    if result.verb and result.verb.itemized and result.fight:
        return _itemized(result.lines, width)
    if rest := line.rest_of_offer:
        return _whole_offer(line, rest, width)
    pieces = _preview(line)
    if not line.pending and (reason := _reason(line.text)):
        pieces = [(reason, "dim"), *pieces]
    notes, pieces = _notes_apart(pieces, result, width)
    if line.pending:
        # What led straight to the question matters more than how the command began.
        while len(pieces) > 2 and len(_joined(pieces, width)) > _PREVIEW_ROWS:
            pieces = pieces[1:]
    return (*notes, *_fitted(pieces, width))


def _notes_apart(
    pieces: list[Piece], result: Result, width: int
) -> tuple[Sequence[Row], list[Piece]]:
    """Where a preview will be cut, give rows of their own to what is left to the GM to judge."""
    private = {each.gm for each in result.lines if each.tone == "accent" and not each.players}
    notes = [piece for piece in pieces if piece[0] in private]
    others = [piece for piece in pieces if piece[0] not in private]
    if not (notes and others) or len(_joined(pieces, width)) <= _PREVIEW_ROWS:
        return (), pieces
    return _fitted(notes, width), others


def _refusal(result: Result) -> str:
    """A move that lacks its end is told of the arrows, in place of the verb's usage."""
    verb = result.verb
    if result.unfinished and verb and verb.move and verb.steer:
        return (
            f"{result.refusal.removesuffix(f': {verb.usage}')}: type it, or pick it with the arrows"
        )
    return result.refusal


def _reason(text: str, before: str = "") -> str:
    """Why a line was suggested, for as long as the GM has not changed it."""
    return f"{before}({text.why})" if isinstance(text, Explained) else ""


def _whole_offer(line: CommandLine, rest: list[str], width: int) -> list[Row]:
    """List every line that Enter would play, with what the first of them would do."""
    rows: list[Row] = []
    for number, text in enumerate([line.text, *rest][:_MESSAGE_ROWS], 1):
        rows.append(((f"{number}. ", "key"), (text, "strong"), (_reason(text, "  "), "dim")))
    if (more := len(rest) + 1 - len(rows)) > 0:
        rows.append(((f"… and {more} more", "dim"),))
    notes, pieces = _notes_apart(_preview(line), line.preview, width - 3)
    rows[1:1] = ((("   ", ""), *row) for row in (*notes, *_fitted(pieces, width - 3)))
    return [fit(row, width) for row in rows]


def _preview(line: CommandLine) -> list[Piece]:
    result = line.preview
    if result.refusal and not line.pending:
        return _usage_or_refusal(result, line.session.rules.verbs, line.text)
    if result.refusal:
        return [(result.refusal, "warning")]
    return _events(result, line.pending.question if line.pending else None)


def _events(result: Result, being_asked: Question | None) -> list[Piece]:
    events: list[Piece] = [(each.gm, each.tone) for each in result.lines]
    if result.question is None:
        return events or [("Nothing to report", "dim")]
    asks = f"Asks: {result.question.prompt}" if result.question.key else result.question.prompt
    if result.question == being_asked:
        asks = ""
    return [*events, *((text, "accent") for text in (asks, result.question.hint) if text)]


def _usage_or_refusal(result: Result, verbs: Mapping[str, Verb[AnyPlay]], text: str) -> list[Piece]:
    """Return the verb's usage while the line could still become valid, or else the refusal."""
    if not text.strip():
        return [("Type a command. Tab completes, and up recalls.", "dim")]
    verb = result.verb or verbs.get(result.completions[0] if result.completions else "")
    word = text[result.completing :].lower()
    growing = word and result.completions and word not in result.completions
    midword = growing and "(end with !" not in result.refusal
    if verb and (result.unfinished or midword):
        return [(verb.usage, "plain"), (verb.summary, "dim")]
    return [(result.refusal, "warning")]


def _joined(pieces: Sequence[Piece], width: int) -> tuple[Row, ...]:
    return wrap(tuple(part for piece in pieces for part in (_BETWEEN, piece))[1:], width)


def _itemized(lines: Sequence[LogLine], width: int) -> tuple[Row, ...]:
    rows = [row for each in lines for row in wrap(((each.gm, each.tone),), width)]
    if len(rows) > _ITEM_ROWS:
        rows[_ITEM_ROWS - 1 :] = [((f"… and {len(rows) - _ITEM_ROWS + 1} more lines", "dim"),)]
    return tuple(rows)


def _fitted(pieces: list[Piece], width: int) -> tuple[Row, ...]:
    """Fit the preview in its rows, dropping dim pieces and then those after the first."""
    rows = partial(_joined, width=width)
    if len(pieces) > 2 and len(rows(pieces)) > _PREVIEW_ROWS:
        pieces = [piece for piece in pieces if piece[1] != "dim"] or pieces
        pieces = [pieces[0], *pieces[1:][-8:]]
    while len(pieces) > 2 and len(rows(pieces)) > _PREVIEW_ROWS:
        pieces = [(pieces[0][0].removesuffix(" …") + " …", pieces[0][1]), *pieces[2:]]
    whole = rows(pieces)
    if len(whole) <= _PREVIEW_ROWS:
        return whole
    last = sum(((*row, MARGIN) for row in whole[_PREVIEW_ROWS - 1 : _PREVIEW_ROWS + 1]), ())
    return (*whole[: _PREVIEW_ROWS - 1], fit(last, width))
