"""The XP that a foe is worth, and the budget of each threat level."""

#: From 4 levels below the party to 4 above. A simple hazard is worth a fifth as much.
_XP = (10, 15, 20, 30, 40, 60, 80, 120, 160)
#: The budget for four, what each further PC adds, and the cut for three or fewer.
THREATS = {
    "trivial": (40, 10, 10),
    "low": (60, 20, 10),
    "moderate": (80, 20, 20),
    "severe": (120, 30, 20),
    "extreme": (160, 40, 20),
}


def xp_award(level: int, party_level: int, *, simple_hazard: bool = False) -> int:
    above = level - party_level
    worth = 0 if above < -4 else _XP[min(above, 4) + 4]
    return worth // 5 if simple_hazard else worth


def budget(threat: str, party_size: int) -> int:
    for_four, each, cut = THREATS[threat]
    return for_four - cut if party_size <= 3 else for_four + each * (party_size - 4)


def threat_level(xp: int, party_size: int) -> str:
    """The lowest threat whose budget covers this much XP."""
    return next((name for name in THREATS if xp <= budget(name, party_size)), "beyond extreme")
