"""The spell slots that a class has at each level."""

#: How many slots a rank has at the level at which it opens. From the next level it has one more.
_OPENING_SLOTS = {"mystic": 3, "witchwarper": 3, "technomancer": 2}


def class_slots(name: str | None, level: int) -> list[int]:
    """Return its slots of each rank, from rank 1. A class that does not cast has none."""
    if name not in _OPENING_SLOTS:
        return []
    first, level = _OPENING_SLOTS[name], max(level, 1)
    slots = [first + (level >= 2 * rank) for rank in range(1, 10) if level >= 2 * rank - 1]
    return [*slots, 1] if level >= 19 else slots
