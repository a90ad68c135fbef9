"""The rows under a fight's frame: a short log, the command line or a hint, and the footer."""

from tacship.core.views.models import View
from tacship.session.session import Session
from tacship.ui.command_line import CommandLine
from tacship.ui.panes import bars, log, prompt
from tacship.ui.rows import Piece, Row, Size, fit, justify, paragraph

#: The usual number of rows above the footer. A long message takes more.
ROWS = 1 + prompt.PREVIEW_ROWS

_OUTCOME_ROWS = 3
_FIXED_HINTS = ((":", "command"), ("?", "help"))
_PANE_HINTS = (("↑↓", "scroll"), ("tab", "pane"), ("z", "size"), ("esc", "back"))


def paint(
    line: CommandLine, view: View, notice: Piece | None, size: Size, in_pane: bool, with_log: bool
) -> list[Row]:
    width, height = size
    if line.is_open:
        rows = prompt.paint(line, width)
    else:
        most = prompt.MESSAGE_ROWS if notice else height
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
            rows[height - 1 :] = [
                justify(rows[height - 1], ((" (? has the rest) ", "dim"),), width)
            ]
        return rows
    lines = session.log(height * 4)
    lines = [line for line in lines if line.tone != "dim" or line is lines[-1]]
    return list(log.paint(lines, (width, height)).rows)
