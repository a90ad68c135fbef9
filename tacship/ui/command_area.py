"""The rows under a fight's frame: a short log, the command line and its preview, and the footer."""

from collections.abc import Mapping, Sequence
from functools import partial

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.runner import Result
from tacship.core.views.models import LogLine, View
from tacship.session.session import Session
from tacship.ui.board.panes import bars, log
from tacship.ui.board.rows import MARGIN, Piece, Row, clip, fit, justify, paragraph, width_of, wrap
from tacship.ui.board.scrolling import Size
from tacship.ui.command_line import CommandLine

_PREVIEW_ROWS = 2
#: A refusal or a notice may hold a long path, with the remedy after it.
_MESSAGE_ROWS = 6
#: The longest itemized preview that fits an 80x24 terminal.
_ITEM_ROWS = 19
_BETWEEN = (" · ", "frame")
#: The usual number of rows above the footer. A long message takes more.
ROWS = 1 + _PREVIEW_ROWS

_OUTCOME_ROWS = 3
_FIXED_HINTS = ((":", "command"), ("?", "help"))
_PANE_HINTS = (("↑↓", "scroll"), ("tab", "pane"), ("z", "size"), ("esc", "back"))


def paint(
    line: CommandLine, view: View, notice: Piece | None, size: Size, in_pane: bool, with_log: bool
) -> list[Row]:
    width, height = size
    if line.is_open:
        rows = _prompt(line, width)
    else:
        most = _MESSAGE_ROWS if notice else height
        rows = _message(notice or (view.hint, "dim"), width, most)
        rows.append(bars.footer(_hints(line.session, view, in_pane), _FIXED_HINTS, width))
    room = max(height + 1 - len(rows), 0)
    if with_log and line.offered and line.outcome:
        # Queued lines follow each other at once, so keep the last one's outcome in view.
        room = min(len(log.paint(line.outcome, (width, _OUTCOME_ROWS)).rows), _OUTCOME_ROWS)
    above = _short_log(line.session, view, width, room) if with_log and room else []
    blank: list[Row] = [()] * (room - len(above))
    ordered = [*above, *blank, *rows] if with_log else [*rows[:-1], *blank, rows[-1]]
    return [fit(row, width) for row in ordered]


def _message(message: Piece, width: int, most: int) -> list[Row]:
    return paragraph(message, width)[:most] if message[0] else []


def _hints(session: Session, view: View, in_pane: bool) -> tuple[bars.Hint, ...]:
    keyed = ((session.rules.verbs[name].key, name) for name in view.verbs)
    verbs = [hint for hint in keyed if hint[0]]
    if in_pane:
        return *_PANE_HINTS, *verbs
    foes_turn = any(each.who == view.active and each.tone == "enemy" for each in view.roster)
    acting = [("1-9", "actions"), ("g", "suggest")] if foes_turn else [("1-9", "actions")]
    return *verbs[:2], *acting, *verbs[2:], ("j k", "select"), ("tab", "pane")


def _short_log(session: Session, view: View, width: int, height: int) -> list[Row]:
    """Return the end of the log without its dim lines, or the briefing before any command."""
    if not session.save.step:
        rows = _message((view.briefing, "accent"), width, height + 1)
        if len(rows) > height:
            pointer: Row = ((" (? has the rest) ", "dim"),)
            rows[height - 1 :] = [justify(rows[height - 1], pointer, width)]
        return rows
    lines = session.log(height * 4)
    lines = [line for line in lines if line.tone != "dim" or line is lines[-1]]
    return list(log.paint(lines, (width, height)).rows)


def _prompt(line: CommandLine, width: int) -> list[Row]:
    """Paint the open command line, its preview and its footer."""
    question = line.question
    label = f"{line.offered} (esc skips) " if line.offered else ""
    if question:
        label = f"{clip(question.prompt, width - 8)} "
    lead: Row = ((f" {label}› ", "key"),)
    typed = line.editor.row(width - width_of(lead), _completion(line))
    if question and question.kind == "offer" and not line.refused:
        # The roll that led up to it, and all of what the reaction does.
        roll = [(each.gm, each.tone) for each in line.preview.lines[-1:]]
        preview = _joined([*roll, (question.hint, "plain")], width - 2)[:_MESSAGE_ROWS]
    elif line.refused:
        preview = wrap(((f"✕ {line.preview.refusal}", "danger bold"),), width - 2)[:_MESSAGE_ROWS]
    elif line.preview.verb and line.preview.verb.itemized and line.preview.fight:
        preview = _itemized(line.preview.lines, width - 2)
    else:
        preview = _fitted(_preview(line), width - 2)
    rows = [(MARGIN, *row) for row in preview] + [()] * (_PREVIEW_ROWS - len(preview))
    return [fit(lead + typed, width, "selected"), *rows, _prompt_footer(line, width)]


def _completion(line: CommandLine) -> str:
    options, typed = line.preview.completions, line.editor.text[line.preview.completing :].lower()
    return options[0][len(typed) :] if typed and options and options[0].startswith(typed) else ""


def _preview(line: CommandLine) -> list[Piece]:
    result = line.preview
    if result.refusal and not line.pending:
        return _usage_or_refusal(result, line.session.rules.verbs, line.editor.text)
    if result.refusal:
        return [(result.refusal, "warning")]
    events: list[Piece] = [(each.gm, each.tone) for each in result.lines]
    if result.question is None:
        return events or [("Nothing to report", "dim")]
    asks = f"Asks: {result.question.prompt}" if result.question.key else result.question.prompt
    if result.question == line.question:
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


def _prompt_footer(line: CommandLine, width: int) -> Row:
    start, options = line.cycle or (line.preview.completing, line.preview.completions)
    question = line.question
    verb = line.preview.verb
    steering = verb is not None and verb.steer is not None and not line.pending
    listing = question is not None or not line.offered
    if options and listing and not (steering and not line.editor.text[start:]):
        current = line.editor.text[start:].strip() if line.cycle else ""
        first = max(options.index(current) - 2, 0) if current in options else 0
        return bars.completions(options[first:], current, width)
    hints: tuple[bars.Hint, ...]
    if question is None:
        hints = (("enter", "do it"), ("←↑↓→", "pick on the map") if steering else ("↑", "recall"))
        hints += (("tab", "complete"), ("!", "at the end overrides a rule"))
    else:
        hints = (*question.expected.hints, ("backspace", "back"))
    leaving = ("esc", "cancel")
    if line.asks_yes_or_no:
        leaving = ("ctrl+c", "cancel")
    elif line.can_stop:
        leaving = ("esc", "keep these")
    elif line.offered:
        leaving = ("esc", "skip")
    if line.queue and not question:
        queued = clip("; ".join(each.line.strip() for each in line.queue), width - 52)
        hints = ("enter", "do it"), ("ctrl+c", "drop the rest"), ("then", queued)
    return bars.footer(hints, (leaving,), width)
