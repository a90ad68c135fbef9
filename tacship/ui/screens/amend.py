"""Picking an earlier command, editing it, and seeing what would change before it does."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from tacship.core.errors import Refusal
from tacship.core.names import counted
from tacship.core.runner import Result
from tacship.files.saves.steps import Step
from tacship.session import amending
from tacship.session.session import Session
from tacship.ui.screens.base import Host
from tacship.ui.screens.dialogs import Ask, Option, choose
from tacship.ui.screens.picker import Item, Picker, text_page

_MOST_LISTED = 500
_HINT = "Change the line. After each | is an answer that it was given; an empty one was rolled."


def amend(host: Host, session: Session, done: Callable[[Result], None]) -> None:
    def review(back: int, line: str) -> None:
        amendment = session.amendment(back, line)
        after = session.rules.report(amendment.steps[-1][0])
        changes = list(amending.differences(session.rules.report(session.fight), after))
        page = [(each.gm, each.tone) for each in amendment.steps[0][1].lines]
        page += [(change, "accent") for change in changes or ["Nothing stands differently now."]]
        if amendment.dropped:
            lost = counted(len(amendment.dropped), "command")
            stop = f"The replay stops at '{amendment.dropped[0]}': {amendment.refusal}."
            page.insert(0, (f"{stop} That drops {lost}.", "danger"))
        replayed = f"replays {len(amendment.steps) - 1}"
        options: list[Option] = [
            ("Amend", replayed, text_page(*page), partial(apply, back, line)),
            ("Leave it as it was", "", text_page(*page), lambda: None),
        ]
        choose(host, "What would change", options, searching=False)

    def apply(back: int, line: str) -> None:
        result = session.run(f"amend {back} {line}")
        if result.refusal:
            raise Refusal(result.refusal)
        done(result)

    def item(back: int, step: Step) -> Item:
        line = amending.editable(step)

        def ask() -> None:
            host.back()
            host.show(Ask(host, "Amend", partial(review, back), line, _HINT, replace=False))

        page = text_page(*((each.gm, each.tone) for each in step.lines))
        said = " ".join(each.gm for each in step.lines)
        section = f"Round {step.round}" if step.round else "Before the fight"
        return Item(line, "", section, page, ask, said)

    steps = list(islice(session.save.history(), _MOST_LISTED))
    if not steps:
        raise Refusal("Nothing has happened yet")
    items = [item(back, step) for back, step in enumerate(steps, 1)]
    host.show(Picker(host, "Amend which command?", items))
