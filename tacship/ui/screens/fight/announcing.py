"""What the box above a fight's panes shows after a command: text to read aloud, or the outcome."""

from collections.abc import Iterator

from tacship.core.runner import Result
from tacship.core.state.fight import Fight
from tacship.ui.board.panes.announcement import Announcement, read_aloud
from tacship.ui.board.rows import Row

OUTCOME = "Outcome"


def announced(result: Result) -> Announcement | None:
    if result.fight and result.verb and result.verb.name == "end":
        return Announcement(OUTCOME, tuple(_outcome(result, result.fight)))
    said = [line.gm for line in result.lines if line.tone == "aloud"]
    return read_aloud(*said) if said else None


def _outcome(result: Result, fight: Fight) -> Iterator[Row]:
    for line in result.lines:
        yield ((line.gm, "strong" if line.tone == "round" else line.tone),)
