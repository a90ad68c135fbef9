"""Duels that the first hit decides, so that the chance of victory can be worked out exactly."""

from math import prod

# At wrecked 9, becoming compromised destroys Lark at once.
TACTICAL = """
[ship]
name = "Lark"
level = 1
hp = 1
ac = 20
speed = 1
zone = 1
wrecked = 9
stations = [{ kind = "gunnery", weapon = "light laser cannon" }]
[[crew]]
name = "Ana"
gunnery = 5
at = "gunnery"
init = 20
[[enemies]]
name = "Hook"
level = 1
hp = 1
ac = 20
speed = 1
zone = 1
init = 10
strikes = [{ name = "Gun", attack = 10, damage = "1d6 fire", increment = 1 }]
"""
NARRATIVE = """
rules = "narrative"
ship = { name = "Lark", tier = 2, hp = 1 }
crew = [{ name = "Ana", role = "captain", skills = { bluff = 2, intimidate = 2 } }]
enemies = [{ name = "Hook", tier = 2, hp = 1, threshold = 1, skill_bonus = 0 }]
"""
_VOID_SHIP = """
hp = 1
ac = 15
speed = 100
crew = "ship"
stations = ["plasma-1"]
"""
VOID = f"""
rules = "void"
[ship]
name = "Lark"
square = "A1"
attack = 2
init = 20
{_VOID_SHIP}
[[enemies]]
name = "Hook"
square = "C1"
attack = 4
init = 10
{_VOID_SHIP}
"""


def any_hits(*faces):
    """The chance that some attack hits, given how many faces of the d20 do for each."""
    return 1 - prod(1 - each / 20 for each in faces)


def hits_first(first, second):
    """The chance that the side which goes first is the first to hit."""
    return first / (1 - (1 - first) * (1 - second))


#: Each duel with its chance of victory.
DUELS = {
    # Three Strikes a turn at AC 20. +5, +0 and -5 hit on 15, on 20, and on a natural 20 alone.
    # +10, +5 and +0 hit on 10, 15 and 20.
    "tactical": (TACTICAL, hits_first(any_hits(6, 1, 1), any_hits(11, 6, 1))),
    # The Average DC at tier 2 is 13. The enemy goes first and needs 13, and Ana 11.
    "narrative": (NARRATIVE, 1 - hits_first(any_hits(8), any_hits(10))),
    # One shot a round at AC 15, on 13 and on 11.
    "void": (VOID, hits_first(any_hits(8), any_hits(10))),
}
