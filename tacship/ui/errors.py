"""Showing a refusal or a bug to the GM. Left to itself, Textual would quit on either."""

from collections.abc import Iterator
from contextlib import contextmanager

from textual.app import App

from tacship.core.errors import Refusal
from tacship.session.bug_reports import report_bug


def describe(error: Exception, during: str) -> str:
    """Return what to tell the GM. A bug is written to a report, which the words name."""
    if isinstance(error, Refusal):
        return str(error).partition("\n")[0]
    return report_bug(error, during)


@contextmanager
def errors_shown(app: App[object]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        told = describe(error, "a key")
        try:
            app.screen.notify(told, severity="error", markup=False)
        except Exception:
            # A screen that paints its own notices may have the same bug there.
            app.notify(told, severity="error", markup=False)
