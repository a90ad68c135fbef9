"""What the players' screen shows: one row of a save, with no secret in it."""

import json
import sqlite3
from collections.abc import Iterable
from hashlib import blake2b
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
    rules: AnyRuleSet
    #: The players' copy.
    fight: Fight
    #: Names this state of the row. It is no count, which would betray the GM's secret steps.
    step: str


def public_log(steps: Iterable[Step]) -> tuple[LogLine, ...]:
    """The last lines that the players may see, given the steps from the latest back."""
    lines = (line for step in steps for line in reversed(step.lines) if line.players)
    latest = [LogLine(line.players, line.players, line.tone) for line in islice(lines, _LOG_LINES)]
    return tuple(reversed(latest))


def step_of(fight_json: str, log_json: str) -> str:
    return blake2b(f"{fight_json}{log_json}".encode(), digest_size=8).hexdigest()


def _as_stored(known: Fight, log: Iterable[LogLine]) -> tuple[str, str]:
    lines = json.dumps([line[1:] for line in log], ensure_ascii=False)
    return known.model_dump_json(exclude_defaults=True), lines


def broadcast_of(ruleset: AnyRuleSet, fight: Fight, steps: Iterable[Step]) -> Broadcast:
    known, log = ruleset.as_players_know(fight), public_log(steps)
    step = step_of(*_as_stored(known, log))
    return Broadcast(ruleset.view(known, None), log, ruleset, known, step)


def publish(
    database: sqlite3.Connection, ruleset: AnyRuleSet, fight: Fight, steps: Iterable[Step]
) -> None:
    stored = _as_stored(ruleset.as_players_know(fight), public_log(steps))
    query = "REPLACE INTO players (rowid, rules, fight, log) VALUES (1, ?, ?, ?)"
    database.execute(query, (ruleset.name, *stored))
