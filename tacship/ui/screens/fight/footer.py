"""The last row of a fight: the keys that matter now, or the words that tab would give."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from tacship.core.names import slug
from tacship.core.views.models import View
from tacship.ui.board.panes import bars
from tacship.ui.board.rows import Row, clip, fit, width_of
from tacship.ui.screens.fight.command_line import CommandLine

if TYPE_CHECKING:
    from tacship.web.table import Table

_MOST_INITIALS = 6
_ALWAYS = ((":", "command"), ("?", "help"))
_IN_A_PANE = (("↑↓", "scroll"), ("tab", "pane"), ("z", "size"), ("esc", "back"))


def at_rest(
    verb_keys: Mapping[str, str],
    view: View,
    first: tuple[bars.Hint, ...],
    in_pane: bool,
    width: int,
) -> Row:
    """`first` goes ahead of the usual keys."""
    verbs = [(verb_keys[name], name) for name in view.verbs if name in verb_keys]
    if in_pane:
        return bars.footer((*first, *_IN_A_PANE, *verbs), _ALWAYS, width)
    acting = [("1-9", "actions"), ("g", "suggest")] if view.active else [("1-9", "actions")]
    goals = [("^g", "goals")] if view.clocks or view.goals or view.events else []
    hints = *verbs[:2], *acting, *verbs[2:5], *goals, *verbs[5:], ("j k", "select"), ("tab", "pane")
    return bars.footer((*first, *hints), _ALWAYS, width)


def while_open(line: CommandLine, width: int) -> Row:
    start, options = line.cycle or (line.preview.completing, line.preview.completions)
    verb, word = line.preview.verb, line.text[start:]
    has_arrows = bool(line.preview.arrows) or (verb is not None and verb.steer is not None)
    steering = has_arrows and not line.pending
    edits = () if line.pending else tuple((edit.key, edit.label) for edit in line.preview.edits)
    listing = line.pending or not line.offered
    if options and listing and not (steering and not word):
        current = word.strip() if line.cycle else ""
        first = max(options.index(current) - 2, 0) if current in options else 0
        return bars.completions(edits, options[first:], current, width)
    if line.pending:
        hints = (*line.pending.question.expected.hints, ("backspace", "back"))
    elif line.rest_of_offer:
        hints = ("enter", "play it all"), ("tab", "one line"), ("ctrl+c", "drop it all"), *edits
    elif line.queue:
        queued = clip("; ".join(each.line.strip() for each in line.queue), width - 52)
        hints = ("enter", "do it"), ("ctrl+c", "drop the rest"), ("then", queued)
    else:
        arrows = ("←↑↓→", "pick on the map") if steering else ("↑", "recall")
        override = ("!", "at the end overrides a rule")
        hints = ("enter", "do it"), *edits, arrows, ("tab", "complete"), override
    return bars.footer(hints, (_leaving(line),), width)


def table_badge(table: "Table | None", view: View, *, is_line_open: bool) -> Row:
    """Paint who asks for a seat or, at rest, each seat's initial: struck out if it is away.

    Seats outlast a fight, so those of characters who are not in this one are left out.
    """
    row: Row
    if table is None:
        return ()
    present = {slug(each.name) for each in view.roster}
    seats = sorted(name for name in table.seats.values() if slug(name) in present)
    here = [name for name in table.connected if name in seats]
    if asking := table.asking:
        name = clip(asking[0].asks_for or "", 10)
        more = f" +{len(asking) - 1}" if len(asking) > 1 else ""
        row = ((f" ^y admit {name}{more} ", "key reverse"),)
    elif is_line_open:
        return ()
    elif table.stopped:
        row = (" P", "key"), (" table is down ", "danger bold")
    elif len(seats) > _MOST_INITIALS:
        row = (" P", "key"), (f" table {len(here)}/{len(seats)} ", "dim")
    else:
        initials = [
            (name[0].upper(), "good bold") if name in here else (name[0].lower(), "dim struck")
            for name in seats
        ]
        row = (" P", "key"), (" table ", "dim"), *(initials or [("open", "dim")]), (" ", "")
    return fit(row, width_of(row), "bar")


def _leaving(line: CommandLine) -> bars.Hint:
    if line.pending and line.pending.asks_yes_or_no:
        return "ctrl+c", "cancel"
    if line.pending and line.pending.question.expected.can_skip:
        return "esc", "skip this part"
    if line.pending and line.pending.can_stop:
        return "esc", "keep these"
    return "esc", "skip this line" if line.offered else "cancel"
