"""`decline`: taking back an event that has fired, and keeping the command that set it off."""

from collections.abc import Callable

from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.goals.event_command import described, read_event
from tacship.core.library import Library
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import Fight
from tacship.files.saves.save import Save
from tacship.files.saves.steps import Step
from tacship.session.amending import replay


def decline(
    save: Save, rules: AnyRuleSet, library: Callable[[], Library], typed: str, *, previewing: bool
) -> str:
    """Decline an event ahead of the command that fired it, and play on from there again.

    With no number it is the last to have fired. Return what to tell the GM.
    """
    words = Words(typed)
    index = read_event(save.fight, words) if words else None
    words.finish()
    later: list[Step] = []
    if index is None or save.fight.events[index].status == "fired":
        index, later = _firing(save, index)
    parent = (later[0].parent or 0) if later else save.step
    first = Step(f"event {index + 1} decline")
    _, steps, refusal, dropped = replay(save, rules, library, parent, [first, *later])
    if dropped:
        raise Refusal(f"Without that event, {dropped[0]} could not be done ({refusal}). Use undo")
    event = steps[-1][0].events[index]
    if event.status == "fired":
        raise Refusal("That event was fired by a command of its own. Use undo")
    if not previewing:
        save.append(steps, after=parent)
    return f"{'Declines' if previewing else 'Declined'}: {described(index + 1, event)}"


def _firing(save: Save, wanted: int | None) -> tuple[int, list[Step]]:
    """Return an event's index, and the steps from the one that fired it on."""
    after, later = save.fight, []
    for step in save.history():
        if not any(event.status == "fired" for event in after.events):
            break
        later.append(step)
        before = save.fight_at(step.parent or 0)
        if len(before.events) != len(after.events):
            raise Refusal("The events have been changed since one last fired. Use undo")
        for index in _newly_fired(before, after):
            if wanted in (None, index):
                return index, later[::-1]
        after = before
    raise Refusal("No event has fired. To stop one that is waiting, give its number")


def _newly_fired(before: Fight, after: Fight) -> list[int]:
    pairs = enumerate(zip(before.events, after.events, strict=True))
    return [at for at, (was, now) in pairs if now.status == "fired" and was.status != "fired"]
