"""A clock, a goal or an event in plain words, for the builder's list, its page and its form."""

from collections.abc import Iterator

from tacship.core.library import Document
from tacship.files.encounter_editor.goal_drafts import (
    CLOCKS,
    EVENTS,
    WHEN_FULL,
    GoalDraft,
    lines_in,
)
from tacship.files.encounter_editor.goal_lines import DO, WHEN, GoalLines
from tacship.ui.board.rows import Piece
from tacship.ui.screens.forms import as_text

_NAME_WITHHELD = (
    "The players read a goal's name, so this one leaves out what they may not know yet."
    " Type your own under Name."
)


def title_of(table: str, fields: Document) -> str:
    if table == EVENTS:
        return as_text(" and ".join(lines_in(fields.get(WHEN)))) or "By hand"
    return as_text(fields.get("name"))


def about(draft: GoalDraft) -> tuple[Piece, ...]:
    """Return paragraphs that say what it does, or else the encounter's mistakes."""
    if mistakes := draft.trial(draft.fields).mistakes:
        return tuple((each, "danger") for each in mistakes)
    table, fields, lines = draft.table, draft.completed(draft.fields), draft.lines()
    if table == CLOCKS:
        return (*_clock(fields), _secrecy(fields))
    if table == EVENTS:
        return tuple(_event(fields, lines))
    advice = [(_NAME_WITHHELD, "warning")] if draft.is_name_withheld else []
    if xp := draft.missing_xp(fields):
        advice.append((f"It gives no XP of its own. The usual would be {xp}.", "warning"))
    return (*_goal(fields, lines), *advice, _secrecy(fields))


def _secrecy(fields: Document) -> Piece:
    if fields.get("hidden"):
        return "It is hidden from the players.", "hazard"
    return "The players see it.", "dim"


def _clock(fields: Document) -> Iterator[Piece]:
    size, start, pace = fields["size"], fields.get("start", 0), fields.get("each_round", 0)
    yield f"{as_text(fields['name'])} starts at {start}, and is full at {size}.", "strong"
    if pace > 0 and start < size:
        last = -((start - size) // pace)
        yield f"It gains {pace} as each round ends, so it fills after round {last}.", ""
    elif pace < 0:
        yield f"It loses {-pace} as each round ends.", ""
    else:
        yield "You move it with tick, and so can checks, actions and events.", ""
    if result := fields.get(WHEN_FULL):
        yield _result("When it is full", result, 0)


def _result(when: str, result: str, xp: int) -> Piece:
    worth = f", for {xp} XP" if xp else ""
    if result.lower() == "bonus":
        return f"{when}, it is a bonus{worth}, and the fight goes on.", "resource"
    tone = "danger" if result.lower() == "defeat" else "good"
    return f"{when}, it is a {result.lower()}{worth}, and you are offered end.", tone


def _goal(fields: Document, lines: GoalLines) -> Iterator[Piece]:
    when = lines.when_in_words(lines_in(fields.get(WHEN))) or "you mark it with goal"
    yield as_text(fields["name"]), "strong"
    yield _result(f"When {when}", fields.get("result", "victory"), fields.get("xp", 0))


def _event(fields: Document, lines: GoalLines) -> Iterator[Piece]:
    when = lines.when_in_words(lines_in(fields.get(WHEN))) or "you fire it with event"
    yield f"When {when}:", "strong"
    if say := as_text(fields.get("say")):
        yield f"You read aloud: “{say}”", "accent"
    for line in lines_in(fields.get(DO)):
        results = " · ".join(lines.results_of(line))
        yield (f"{as_text(line)} → {results}" if results else as_text(line)), ""
        blank = (unit for unit in lines.newcomers(line) if unit.max_hp is None and unit.takes_turns)
        if unit := next(blank, None):
            yield f"{unit.sheet.name} is someone new, with no Hit Points on file.", "warning"
