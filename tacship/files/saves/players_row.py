"""What the players' screen shows: one row of a save, with no secret in it."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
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
    return tuple(reversed(list(islice(_public_lines(steps), _LOG_LINES))))


def _public_lines(steps: Iterable[Step]) -> Iterator[LogLine]:
    """Only the last command's checks can be rerolled, or those of the one before `next`.

    A secret command is not counted, since that would betray it.
    """
    seen, can_reroll = 0, True
    for step in steps:
        lines = [line for line in reversed(step.lines) if line.players]
        for _, text, tone, rerollers in lines:
            yield LogLine(text, text, tone, rerollers if can_reroll else ())
        if lines:
            seen += 1
            is_next = step.command.partition(" ")[0].lower() == "next"
            can_reroll = seen == 1 and is_next and not any(line.rerollers for line in lines)


def step_of(fight_json: str, log_json: str) -> str:
    return blake2b(f"{fight_json}{log_json}".encode(), digest_size=8).hexdigest()


def _as_stored(known: Fight, log: Iterable[LogLine]) -> tuple[str, str]:
    lines = [(line.players, line.tone, *line.rerollers) for line in log]
    return known.model_dump_json(exclude_defaults=True), json.dumps(lines, ensure_ascii=False)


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
