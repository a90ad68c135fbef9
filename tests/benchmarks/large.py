"""Encounters ten times the usual size: 60 combatants, and a 100x60 deck where there are decks."""

from tacship.kits.decks.plan import column_name

TACTICAL_FOE = """level = 8
hp = 90
sp = 20
ac = 25
fortitude = 16
reflex = 19
will = 13
perception = 17
speed = 4
strikes = [{ name = "Sting", attack = 18, damage = "2d8+9", increment = 3 }]
"""
BOARDER = """hp = 60
ac = 24
strikes = [
  { name = "Claw", attack = 15, damage = "2d6+4" },
  { name = "Gun", attack = 15, damage = "2d6", increment = 60 },
]
"""
NARRATIVE_FOE = "tier = 3\nhp = 5\nthreshold = 3\n"
VOID_FOE = """size = "medium"
stations = ["helm", "engines", "shields", "life-support", "spark", "artillery"]
"""
#: An enemy ship's stat block, less its name.
FOES = {"tactical": TACTICAL_FOE, "narrative": NARRATIVE_FOE, "void": VOID_FOE}


def _deck(marks):
    rows = [["#" if x % 11 == 0 or y % 10 == 0 else "." for x in range(100)] for y in range(60)]
    for y in range(5, 60, 10):
        for x in range(11, 99, 11):
            rows[y][x] = "+"
    for y in range(10, 60, 10):
        for x in range(5, 99, 11):
            rows[y][x] = "+"
    for index, mark in enumerate(marks):
        rows[3 + index * 10][3 + index * 16] = mark
    deck = "\n".join(["".join(row) for row in rows[:-1]] + ["#" * 100])
    return f"deck = '''\n{deck}\n'''\n"


def tactical():
    text = "title = 'Leviathan'\n[ship]\nname = 'Leviathan'\nlevel = 10\nframe = 'bulwark'\n"
    text += _deck("PEGSMD")
    for station in ("pilot", "generator", "gunnery", "scanners", "conduit", "drones"):
        text += f"[[crew]]\nname = 'The {station}'\nhp = 120\nac = 29\nat = '{station}'\n"
        text += "gunnery = 19\nspell_attack = 19\nskills = { piloting = 20, computers = 20 }\n"
    for index in range(39):
        text += f"[[enemies]]\nname = 'Wasp'\nzone = {index % 16}\n{TACTICAL_FOE}"
    # The boarders crowd the pilot's room, so that their turns work out cover and flanking.
    text += f"[[creatures]]\nname = 'Drone'\ncount = 13\nat = 'H7'\n{BOARDER}"
    return text + f"[[creatures]]\nname = 'Loader'\nsize = 'large'\nat = 'N4'\n{BOARDER}"


def narrative():
    text = "title = 'Armada'\nrules = 'narrative'\n[ship]\nname = 'Leviathan'\ntier = 3\n"
    for index in range(19):
        role = ("engineer", "gunner", "science-officer")[index % 3]
        text += f"[[crew]]\nname = 'Hand'\nrole = '{role}'\nlevel = 3\nresolve = 4\n"
        text += "skills = { engineering = 11, computers = 9, ranged-attack = 6 }\n"
    return text + f"[[enemies]]\nname = 'Wasp'\n{NARRATIVE_FOE}" * 40


def void():
    text = "title = 'Swarm'\nrules = 'void'\n[ship]\nname = 'Leviathan'\nsize = 'huge'\n"
    text += "square = 'R20'\nstations = ['helm', 'engines', 'shields', 'life-support', "
    text += f"'plasma-2', 'heat-seeker']\n{_deck('HESLWM')}"
    for index in range(13):
        at = f"{column_name(index % 7 + 1)}{12 + index // 7}" if index else "helm"
        text += f"[[crew]]\nname = 'Hand'\nat = '{at}'\n"
        text += "hp = 31\nac = 14\ndex = 3\n"
        text += "weapons = [{ name = 'Rapier', attack = 5, damage = '1d8+3 piercing' }]\n"
    for index in range(30):
        square = f"A{'BEHKNQ'[index % 6]}{10 + index // 6 * 4}"
        text += f"[[enemies]]\nname = 'Wasp'\nsquare = '{square}'\n{VOID_FOE}"
    return text + "[[creatures]]\nfrom = 'hull-rat'\ncount = 16\nat = 'AX25'\n"


ENCOUNTERS = {"tactical": tactical, "narrative": narrative, "void": void}
