"""What a forecast takes for granted, and what it cannot judge."""

from collections.abc import Iterator

from tacship.copilot.forecast.playout import Playout
from tacship.core.names import counted, listing
from tacship.core.state.fight import Fight
from tacship.files.encounters.typical_party import Assumed


def unjudged_goals(fight: Fight) -> list[str]:
    """The names of the goals that only the GM can mark."""
    return [goal.name for goal in fight.goals.values() if not (goal.when or goal.met)]


def cautions(fight: Fight, assumed: Assumed) -> Iterator[str]:
    """What the GM must know before trusting the figures."""
    if assumed.is_wholesale:
        yield assumed.words
    if goals := unjudged_goals(fight):
        yield f"It cannot judge a goal that you mark yourself: {listing(goals, 'and')}."


def assumptions(fight: Fight, assumed: Assumed, playout: Playout) -> Iterator[str]:
    yield f"The co-pilot plays both sides. {playout.copilot.tactics}"
    if assumed.words and not assumed.is_wholesale:
        yield assumed.words
    if playout.lurking:
        yield "A hidden enemy is revealed after its first turn, or at once if it takes none."
    if any(event.status == "waiting" and event.when for event in fight.events):
        yield "Events fire as they would in play."
    if by_hand := sum(event.status == "waiting" and not event.when for event in fight.events):
        yield f"It leaves out {counted(by_hand, 'event')} that only you can fire."
    added = {name for event in playout.foreseen for name in event.adds}
    reserves = [reserve.sheet.name for reserve in fight.reserves.values()]
    if unused := [name for name in reserves if name not in added]:
        yield f"With no event to add them, reserves stay out ({', '.join(unused)})."
    if any(goal.when and not goal.from_rules for goal in fight.goals.values()):
        yield "A run ends when a victory or defeat goal is met."
    yield f"A fight still going after round {playout.last_round} counts as undecided."
