"""An encounter ten times the usual size: 60 combatants and a 100x60 deck."""


def large_encounter():
    rows = [["#" if x % 11 == 0 or y % 10 == 0 else "." for x in range(100)] for y in range(60)]
    for y in range(5, 60, 10):
        for x in range(11, 99, 11):
            rows[y][x] = "+"
    for y in range(10, 60, 10):
        for x in range(5, 99, 11):
            rows[y][x] = "+"
    for index, mark in enumerate("PEGSMD"):
        rows[3 + index * 10][3 + index * 16] = mark
    deck = "\n".join(["".join(row) for row in rows[:-1]] + ["#" * 100])
    text = f"[ship]\nname = 'Leviathan'\nlevel = 10\nframe = 'bulwark'\ndeck = '''\n{deck}\n'''\n"
    stations = ("pilot", "generator", "gunnery", "scanners", "conduit", "drones")
    for station in stations:
        text += f"[[crew]]\nname = 'The {station}'\nhp = 120\nac = 29\nat = '{station}'\n"
        text += "gunnery = 19\nspell_attack = 19\nskills = { piloting = 20, computers = 20 }\n"
    for index in range(40):
        text += f"[[enemies]]\nname = 'Wasp'\nlevel = 8\nzone = {index % 16}\nhp = 90\nsp = 20\n"
        text += "ac = 25\nfortitude = 16\nreflex = 19\nwill = 13\nperception = 17\nspeed = 4\n"
        text += "strikes = [{ name = 'Sting', attack = 18, damage = '2d8+9', increment = 3 }]\n"
    text += "[[creatures]]\nname = 'Drone'\ncount = 13\nhp = 60\nac = 24\nat = 'AX25'\n"
    return text
