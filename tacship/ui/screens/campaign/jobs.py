"""Previewing one of the jobs between fights, and asking its questions."""

from collections.abc import Callable, Mapping, Sequence

from textual.app import App

from tacship.core.commands.answers import Mode, Question
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.errors import Refusal
from tacship.core.runner import Result
from tacship.core.views.models import LogLine
from tacship.session.between_fights import BetweenFights
from tacship.ui.board.rows import Piece, Row, wrap
from tacship.ui.screens.dialogs import ask, confirm
from tacship.ui.widgets.item_list import paragraphs

_OVERRIDE = " (end with ! to do it anyway)"


def preview(party: BetweenFights, verb: Verb[AnyPlay], width: int) -> list[Row]:
    """Paint what a job would change, or what it asks first, and then its rule."""
    result = party.run(verb.name, mode=Mode.PREVIEW)
    news: list[Piece] = [(line.gm, line.tone) for line in result.lines]
    if result.question:
        news = [(f"Enter starts by asking: {result.question.prompt}?", "accent")]
    elif result.refusal:
        anyway = ". Enter offers to do it anyway."
        news = [(result.refusal.replace(_OVERRIDE, anyway), "warning")]
    rows = [row for piece in news for row in wrap((piece,), width, 2)]
    return [*rows, (), *paragraphs(width, (verb.summary, "dim"))]


def start(
    app: App[object], party: BetweenFights, line: str, done: Callable[[Sequence[LogLine]], None]
) -> None:
    """Carry out a job. Nothing is kept until its last question is answered."""

    def step(replies: Mapping[str, str]) -> None:
        result = party.run(line, replies)
        if _OVERRIDE in result.refusal and not replies:
            why = result.refusal.replace(_OVERRIDE, ". Type y and Enter to go on.")
            confirm(app, "Do it anyway?", lambda: start(app, party, f"{line} !", done), why)
        elif result.refusal:
            raise Refusal(result.refusal)
        elif question := result.question:
            ask(
                app,
                question.prompt,
                lambda answer: step({**replies, question.key: answer}),
                hint=_hint(result, question),
                words=question.choices,
            )
        else:
            done(result.lines)

    step({})


def _hint(result: Result, question: Question) -> str:
    """Return the roll that led to a question, its own hint, and how to answer it."""
    roll = (
        [line.gm for line in result.lines[:1]] if result.verb and not result.verb.itemized else []
    )
    how = ""
    if question.choices:
        how = "Enter takes the first:"
    elif question.kind in ("roll", "amount"):
        how = "Type the table's total, or Enter alone has the app roll."
    sentences = (each.rstrip(".") for each in (*roll, question.hint) if each)
    return " ".join([*(f"{each[:1].upper()}{each[1:]}." for each in sentences), how]).strip()
