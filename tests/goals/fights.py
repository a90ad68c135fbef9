"""Small encounters under each rule set, for clocks, goals and events to be added to."""

import json

EVERY = ["tactical", "void", "narrative", "cinematic"]
_FLEET = """
[[enemies]]
name = "Grey Cutter"
hp = 40
{foe}

[[enemies]]
name = "Raider"
hp = 10
reserve = true
{foe}
"""
_SHIPS = {
    "tactical": """
[ship]
name = "Heron"
level = 3
frame = "explorer"
zone = 3

[[crew]]
name = "Vex"
at = "pilot"
init = 20
hp = 30
""",
    "void": """
[ship]
name = "Heron"
size = "medium"
hp = 60
square = "C3"

[[crew]]
name = "Vex"
at = "helm"
init = 20
hp = 30
""",
    "narrative": """
[ship]
name = "Heron"
tier = 3

[[crew]]
name = "Vex"
role = "pilot"
level = 3
""",
    "cinematic": """
[ship]
name = "Heron"
hp = 30

[[crew]]
name = "Vex"
init = 20
""",
}
_FOES = {
    "tactical": 'level = 3\nperception = 5\nzone = 6\nstations = ["pilot", "gunnery"]',
    "void": 'size = "medium"\nsp = 0',
    "narrative": "tier = 3",
    "cinematic": "initiative = 5",
}


def encounter(rules, *tables, top=""):
    return f'rules = "{rules}"\n{top}\n{_SHIPS[rules]}{_FLEET.format(foe=_FOES[rules])}' + "".join(
        tables
    )


def _table(heading, keys):
    lines = (f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
    return f"\n[[{heading}]]\n{''.join(lines)}"


def clock(name, size, **keys):
    return _table("clocks", {"name": name, "size": size, **keys})


def goal(name, when=(), **keys):
    return _table("goals", {"name": name, "when": when, **keys})


def event(when, say="", do=()):
    return _table("events", {"when": when, "say": say, "do": do})


def to_round(fight, number):
    """Pass turns until that round begins, and return the log of the last of them."""
    log = ""
    while fight.report["round"] < number:
        log = fight.do("next")
    return log
