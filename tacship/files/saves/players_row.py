"""What the players' screen shows: one row of a save, with no secret in it."""

import json
import sqlite3
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import Fight
from tacship.core.views.models import LogLine, View
from tacship.files.saves.steps import Step

SCHEMA = "CREATE TABLE players (rules, fight, log)"
_LOG_LINES = 40


class Broadcast(NamedTuple):
    view: View
    log: tuple[LogLine, ...]


def public_log(steps: Iterable[Step]) -> tuple[LogLine, ...]:
    """The last lines that the players may see, given the steps from the latest back."""
    lines = (line for step in steps for line in reversed(step.lines) if line.players)
    latest = [LogLine(line.players, line.players, line.tone) for line in islice(lines, _LOG_LINES)]
    return tuple(reversed(latest))


def broadcast_of(ruleset: AnyRuleSet, fight: Fight, steps: Iterable[Step]) -> Broadcast:
    return Broadcast(ruleset.view(ruleset.as_players_know(fight), None), public_log(steps))


def publish(
    database: sqlite3.Connection, ruleset: AnyRuleSet, fight: Fight, steps: Iterable[Step]
) -> None:
    known = ruleset.as_players_know(fight).model_dump_json(exclude_defaults=True)
    log = json.dumps([line[1:] for line in public_log(steps)], ensure_ascii=False)
    query = "REPLACE INTO players (rowid, rules, fight, log) VALUES (1, ?, ?, ?)"
    database.execute(query, (ruleset.name, known, log))
