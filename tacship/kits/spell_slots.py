"""Spell slots, which `kits.resources` counts by rank. With none on file, nothing is counted."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.gm_commands.set_fields import log_change
from tacship.core.models import ONE_OR_MANY, Count
from tacship.kits.resources import Counting, CountingPlay, left, set_left

HIGHEST_RANK = 10
#: How many it has of each rank, from rank 1.
Slots = Annotated[tuple[Count, ...], Field(max_length=HIGHEST_RANK), ONE_OR_MANY]
SLOT_KEYS = {rank: f"rank-{rank}-slots" for rank in range(1, HIGHEST_RANK + 1)}


def as_resources(slots: Sequence[int]) -> dict[str, int]:
    return dict(zip(SLOT_KEYS.values(), slots, strict=False))


def slots_left(unit: Counting) -> list[int]:
    """Return how many it has left of each rank, from rank 1, or nothing if they are not counted."""
    counted = unit.sheet.resources
    return [left(unit, key) or 0 for key in SLOT_KEYS.values() if key in counted]


def ranks_left(unit: Counting, least: int = 1) -> list[int]:
    """Return the ranks from `least` up in which it has a slot left."""
    return [rank for rank, number in enumerate(slots_left(unit), 1) if number and rank >= least]


def lacks_slot(unit: Counting, rank: int) -> str | None:
    """Return why it cannot spend a slot of this rank, or None if it can or none are counted."""
    if slots_left(unit) and not left(unit, SLOT_KEYS[rank]):
        return f"{unit.name} has no rank {rank} slot left"
    return None


def slots_worded(unit: Counting) -> str:
    """Word what is left of each rank, as "3/4 2/3"."""
    most = unit.sheet.resources
    return " ".join(f"{n}/{most[SLOT_KEYS[rank]]}" for rank, n in enumerate(slots_left(unit), 1))


def set_slots(play: CountingPlay, words: Words, who: str) -> None:
    """Carry out `set WHO slots 3,1`, which gives how many are left. It may raise the maximums."""
    unit, typed = play[who], words.take("the slots left of each rank, as in 3,1").text
    while typed.endswith(",") and words:
        typed += words.take("the slots").text
    parts = typed.split(",")
    if not all(part.isdecimal() for part in parts):
        raise Refusal("Give the slots left of each rank, with commas: slots 3,1")
    numbers = unit.sheet.revised(slots=parts).slots
    most = {key: n for key, n in unit.sheet.resources.items() if key in SLOT_KEYS.values()}
    raised = dict(most)
    for key, number in as_resources(numbers).items():
        raised[key] = max(most.get(key, 0), number)
        set_left(play, who, key, number)
    if raised != most:
        play.change(who, sheet=unit.sheet.revised(slots=list(raised.values())))
    log_change(play, unit, f"slots {slots_worded(play[who])}", private=True)
