"""The actions of the player whose turn it is, across the players' screen."""

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len

from tacship.session.players.snapshot import Action
from tacship.ui.board.frame import Band, Box
from tacship.ui.board.rows import Row, fit, pad, width_of
from tacship.ui.board.scrolling import Painted

_NARROWEST_COLUMN = 45


def band(name: str, actions: Sequence[Action], width: int, most_rows: int) -> Band:
    """With too few rows to describe each action, only their names and costs are given."""
    inner = width - 2
    listed = [action for action in actions if action["group"] in ("action", "move")]
    listed.sort(key=lambda action: bool(action["why_not"]))
    rows = _described(listed, inner, most_rows) or _named(listed, inner, most_rows)
    box = Box("actions", f"{name}'s actions", "party bold", inner, Painted(rows))
    return Band(len(rows), [box])


def _described(actions: Sequence[Action], width: int, most_rows: int) -> list[Row]:
    columns = ceil(len(actions) / most_rows)
    if not actions or width // columns < _NARROWEST_COLUMN:
        return []
    height = ceil(len(actions) / columns)
    cells: list[Row] = []
    for start in range(0, len(actions), height):
        cells += _column(actions[start : start + height], width // columns)
    return [sum(cells[y::height], ()) for y in range(height)]


def _column(actions: Sequence[Action], width: int) -> list[Row]:
    costs = max(cell_len(action["cost"]) for action in actions)
    names = min(max(cell_len(action["name"]) for action in actions), width // 2)
    rows = []
    for action in actions:
        facts = ", ".join(filter(None, (action["detail"], action["range"])))
        cost, name, rest = _styles(action)
        row = (
            (f" {pad(action['cost'], costs)} " if costs else " ", cost),
            (f"{pad(action['name'], names)}  ", name),
            (action["why_not"] or facts or action["summary"], rest),
        )
        rows.append(fit(row, width))
    return rows


def _styles(action: Action) -> tuple[str, str, str]:
    return ("dim", "dim", "dim") if action["why_not"] else ("accent", "strong", "plain")


def _named(actions: Sequence[Action], width: int, most_rows: int) -> list[Row]:
    rows: list[Row] = [()]
    for action in actions:
        cost, name, _ = _styles(action)
        cell: Row = ((f" {action['name']} ", name), (f"{action['cost']} ".lstrip(), cost))
        if width_of((*rows[-1], *cell)) > width and len(rows) < most_rows:
            rows.append(())
        rows[-1] += cell
    return rows
