"""All that is under a fight's frame: the command line or a hint, the footer, and a short log."""

from tacship.core.views.models import View
from tacship.session.session import Session
from tacship.ui.command_line import CommandLine
from tacship.ui.panes import bars, log, prompt
from tacship.ui.rows import Piece, Row, apart, fit, wrap

#: Above the footer. A long message takes more.
ROWS = 1 + prompt.PREVIEW_ROWS

_OUTCOME_ROWS = 3
_ALWAYS = ((":", "command"), ("?", "help"))
_IN_A_PANE = (("↑↓", "scroll"), ("tab", "pane"), ("z", "size"), ("esc", "back"))


def paint(
    line: CommandLine,
    view: View,
    notice: Piece | None,
    size: tuple[int, int],
    *,
    in_a_pane: bool,
    with_log: bool,
) -> list[Row]:
    width, height = size
    if line.is_open:
        rows = prompt.paint(line, width)
    else:
        rows = _message(
            notice or (view.hint, "dim"), width, prompt.MESSAGE_ROWS if notice else height
        )
        rows.append(bars.footer(_hints(line.session, view, in_a_pane), _ALWAYS, width))
    room = max(height + 1 - len(rows), 0)
    if with_log and line.offered and line.outcome:
        # One line follows another here, so what the last one did is kept in view.
        room = min(len(log.paint(line.outcome, (width, _OUTCOME_ROWS), (0, 0)).rows), _OUTCOME_ROWS)
    above = _latest(line.session, view, width, room) if with_log and room else []
    blank: list[Row] = [()] * (room - len(above))
    ordered = [*above, *blank, *rows] if with_log else [*rows[:-1], *blank, rows[-1]]
    return [fit(row, width) for row in ordered]


def _message(message: Piece, width: int, most: int) -> list[Row]:
    return [((" ", ""), *row) for row in wrap((message,), width - 2)[:most] if message[0]]


def _hints(session: Session, view: View, in_a_pane: bool) -> tuple[bars.Hint, ...]:
    keyed = ((session.rules.verbs[name].key, name) for name in view.verbs)
    verbs = [hint for hint in keyed if hint[0]]
    if in_a_pane:
        return *_IN_A_PANE, *verbs
    foes_turn = any(each.who == view.active and each.tone == "enemy" for each in view.roster)
    acting = [("1-9", "actions"), *[("g", "suggest")] * foes_turn]
    return *verbs[:2], *acting, *verbs[2:], ("j k", "select"), ("tab", "pane")


def _latest(session: Session, view: View, width: int, height: int) -> list[Row]:
    """With only a few rows, the log leaves out its lesser lines."""
    if not session.save.step:
        rows = _message((view.briefing, "accent"), width, height + 1)
        if len(rows) > height:
            rows[height - 1 :] = [apart(rows[height - 1], ((" (? has the rest) ", "dim"),), width)]
        return rows
    lines = session.log(height * 4)
    lines = [line for line in lines if line.tone != "dim" or line is lines[-1]]
    return list(log.paint(lines, (width, height), (0, 0)).rows)
