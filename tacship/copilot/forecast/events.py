"""What an encounter's waiting events will do, found by firing each on a copy of the fight."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tacship.core.names import slug
from tacship.core.runner import Result
from tacship.core.state.fight import PARTY, Fight
from tacship.core.state.goals import Event
from tacship.core.state.when import EVERY_RULE_SET, readings


class Foreseen(NamedTuple):
    """One event that will fire by itself if its `when` comes true."""

    #: Its place among the fight's events, from 0.
    place: int
    #: The ids of the hidden combatants that it reveals.
    reveals: frozenset[str]
    #: The names on the sheets of those that it adds.
    adds: frozenset[str]
    #: It adds a foe, and waits for nothing but time.
    is_timed_wave: bool


def foresee(fight: Fight, attempt: Callable[[Fight, str], Result]) -> Iterator[Foreseen]:
    for place, event in enumerate(fight.events):
        if event.status != "waiting" or not event.when or not event.do:
            continue
        after = attempt(fight, f"event {place + 1} fire").fight or fight
        hidden = (who for who, unit in fight.combatants.items() if unit.hidden)
        reveals = (who for who in hidden if who in after.combatants and not after[who].hidden)
        added = [unit for who, unit in after.combatants.items() if who not in fight.combatants]
        is_wave = any(foe.id not in fight.combatants for foe in after.opposition())
        is_wave = is_wave and any(unit.side != PARTY for unit in added)
        names = frozenset(unit.sheet.name for unit in added)
        yield Foreseen(place, frozenset(reveals), names, is_wave and _is_timed(event, fight))


def _is_timed(event: Event, fight: Fight) -> bool:
    return all(_comes_with_time(text, fight) for text in event.when)


def _comes_with_time(text: str, fight: Fight) -> bool:
    for test, _, values in readings(text, EVERY_RULE_SET):
        clock = fight.clocks.get(slug(str(values[0]))) if test.usage.startswith("CLOCK") else None
        if test.usage == "round N" or (clock and clock.each_round):
            return True
    return False
