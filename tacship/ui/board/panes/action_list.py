"""A sheet's actions with their keys: one to a row, or side by side when rows are short."""

import re
from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len

from tacship.core.views.models import ActionRow
from tacship.ui.board.rows import Row, fit, pad, width_of, wrap
from tacship.ui.board.scrolling import Spot

_LONGEST_DETAIL = 4
#: The narrowest column that still shows a key and enough of a name, and one that adds the cost.
_NARROWEST_COLUMN, _COLUMN_WITH_COST = 14, 20
_ODDS = re.compile(r"\d+%|~")
_CHANCE = re.compile(r"\d+%")
_NEGATIONS = ("no", "not", "cannot", "nothing", "only")


def _short_reason(reason: str, room: int) -> str:
    """Keep a reason's first clause. If that starts with a name, drop words up to any negation."""
    words = reason.partition(", ")[0].split()
    for start in range(len(words) if reason[:1].isupper() else min(len(words), 1)):
        short = ("…" if start else "") + " ".join(words[start:])
        if cell_len(short) <= room:
            return short
        if words[start].lower() in _NEGATIONS:
            break
    return reason


def _described(actions: Sequence[ActionRow], width: int, spare: int) -> list[list[Row]]:
    """Return each action's rows. Long details wrap while there are `spare` rows left."""
    costs = max(len(action.cost) for action in actions)
    # Names line up, as far as that leaves room for the details.
    details = max((cell_len(action.detail) for action in actions if action.usable), default=width)
    widest = max(22 if width > 56 else 16, width - costs - details - 6)
    longest = max(cell_len(action.name) for action in actions)
    names = longest if longest <= widest + 1 else widest
    listed = []
    for key, cost, name, detail, _, usable in actions:
        head: Row = (
            (f" {key} ", "key" if usable else "dim"),
            (f"{cost:{costs}} ", "party" if usable else "dim"),
            (pad(name, max(names, cell_len(name))) + " ", "strong" if usable else "dim"),
        )
        # The chances stand out from the numbers that they come from.
        odds = _ODDS.search(detail) if usable else None
        at = odds.start() if odds else len(detail)
        tail: Row = ((detail[:at] if usable else f"✕ {detail}", "dim"), (detail[at:], "plain"))
        indent = width_of(head)
        first, *more = wrap(tail, width - indent - 1)
        if len(more) > min(spare, _LONGEST_DETAIL - 1):
            # On one row, the chances matter more than the numbers that they come from.
            first, more = tail[1:] if odds and "%" in detail else tail, []
            if not usable:
                first = ((f"✕ {_short_reason(detail, width - indent - 2)}", "dim"),)
        spare -= len(more)
        listed.append([head + first, *(((" " * indent, ""), *row) for row in more)])
    return listed


def _cell(action: ActionRow, width: int) -> Row:
    """Paint an action that shares its row: its key and name, then what else fits."""
    if not action.usable:
        return fit(((f" {action.key} ✕ {action.name}", "dim"),), width)
    cost = f"{action.cost} " if width >= _COLUMN_WITH_COST else ""
    cell: Row = ((f" {action.key} ", "key"), (cost, "party"), (action.name, "strong"))
    chance = _CHANCE.search(action.detail)
    if chance and width_of(cell) + len(chance[0]) < width:
        cell += ((f" {chance[0]}", "plain"),)
    return fit(cell, width)


def _actions_per_row(count: int, width: int, height: int) -> list[int]:
    """Share out more actions than there are rows. The first rows are the least crowded."""
    height = max(height, ceil(count / max(width // _NARROWEST_COLUMN, 1)))
    fewest, crowded = divmod(count, height)
    return [fewest] * (height - crowded) + [fewest + 1] * crowded


def paint(
    actions: Sequence[ActionRow], width: int, height: int, top: int
) -> tuple[list[Row], list[Spot]]:
    """Return the rows, `height` at most if that can be done, and their spots from row `top`."""
    counts = [1] * len(actions)
    if len(actions) > max(height, 0):
        counts = _actions_per_row(len(actions), width, height)
    alone = counts.count(1)
    rows: list[Row] = []
    spots = []
    described = _described(actions[:alone], width, max(height - len(actions), 0)) if alone else []
    for action, its_rows in zip(actions, described, strict=False):
        spots.append(Spot(0, top + len(rows), width, len(its_rows), line=action.line))
        rows += its_rows
    rest = iter(actions[alone:])
    for count in counts[alone:]:
        column = width // count
        row: Row = ()
        for place in range(count):
            action = next(rest)
            spots.append(Spot(place * column, top + len(rows), column, 1, line=action.line))
            row += _cell(action, column)
        rows.append(row)
    return rows, spots
