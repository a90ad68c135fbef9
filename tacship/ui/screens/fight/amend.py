"""Picking an earlier command, editing it, and seeing what would change before it does."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from textual.app import App

from tacship.core.errors import Refusal
from tacship.core.names import counted
from tacship.core.runner import Result
from tacship.files.saves.steps import Step
from tacship.session import amending
from tacship.session.session import Session
from tacship.ui.screens.dialogs import ask, choose
from tacship.ui.widgets.item_list import Item

_MOST_LISTED = 500
_HINT = "Change the line. After each | is an answer that it was given; an empty one was rolled."


def amend(app: App[object], session: Session, done: Callable[[Result], None]) -> None:
    def back_to(step: Step) -> int:
        """A player's move may have gone straight through since the list was made."""
        for back, each in enumerate(session.save.history(), 1):
            if each.number == step.number:
                return back
        raise Refusal("A player has just rerolled that command. Pick it again")

    def review(step: Step, line: str) -> None:
        amendment = session.amendment(back_to(step), line)
        after = session.rules.report(amendment.steps[-1][0])
        changes = list(amending.differences(session.rules.report(session.fight), after))
        page = [(each.gm, each.tone) for each in amendment.steps[0][1].lines]
        page += [(change, "accent") for change in changes or ["Nothing stands differently now."]]
        if amendment.dropped:
            lost = counted(len(amendment.dropped), "command")
            stop = f"The replay stops at '{amendment.dropped[0]}': {amendment.refusal}."
            page.insert(0, (f"{stop} That drops {lost}.", "danger"))
        replayed = f"replays {len(amendment.steps) - 1}"
        options = [
            Item("Amend", replayed, tuple(page), partial(apply, step, line)),
            Item("Leave it as it was", "", tuple(page), lambda: None),
        ]
        choose(app, "What would change", options, searching=False)

    def apply(step: Step, line: str) -> None:
        result = session.run(f"amend {back_to(step)} {line}")
        if result.refusal:
            raise Refusal(result.refusal)
        done(result)

    def item(step: Step) -> Item:
        line = amending.editable(step)
        edit = partial(ask, app, "Amend", partial(review, step), line, _HINT, replace=False)
        page = tuple((each.gm, each.tone) for each in step.lines)
        said = " ".join(each.gm for each in step.lines)
        section = f"Round {step.round}" if step.round else "Before the fight"
        return Item(line, "", page, edit, section, said)

    steps = list(islice(session.save.history(), _MOST_LISTED))
    if not steps:
        raise Refusal("Nothing has happened yet")
    items = [item(step) for step in steps]
    choose(app, "Amend which command?", items)
