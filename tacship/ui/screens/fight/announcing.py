"""What the box above a fight's panes shows after a command: text to read aloud, or the outcome."""

from tacship.core.runner import Result
from tacship.core.views.models import View
from tacship.ui.board.panes.announcement import Announcement, read_aloud


def _newly_said(before: View, after: View) -> list[str]:
    fired = (event for event in after.events if event.status == "fired")
    return [event.say for event in fired if event.say and event not in before.events]


def announced(result: Result, before: View, after: View) -> Announcement | None:
    """Return what a command has brought, given the views from before and after it."""
    if result.verb and result.verb.name == "end":
        lines = tuple(((line.gm, line.tone),) for line in result.lines)
        return Announcement("Outcome", lines)
    said = _newly_said(before, after)
    return read_aloud(*said) if said else None
