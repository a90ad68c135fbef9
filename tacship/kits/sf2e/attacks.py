"""What hampers an attack: the attacks before it, and a target that is hard to see."""

from collections.abc import Container

#: The DC of the flat check to target someone, by what makes it hard.
TARGETING_DCS = {"concealed": 5, "hidden": 11, "undetected": 11, "blinded": 11}


def multiple_attack_penalty(earlier: int, traits: Container[str] = ()) -> int:
    """Return the penalty, which is negative, after so many attacks in one turn."""
    return -min(earlier, 2) * (4 if "agile" in traits else 5)
