"""Which of the bundled abilities the chooser uses: the libraries', and the example encounters'."""

import tempfile
from pathlib import Path

from tacship.copilot.forecast.playout import Playout
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.folders import bundled_encounters
from tacship.files.library.loading import open_library
from tacship.rules import cinematic, narrative, tactical

#: Each is tried against a party of its level.
PARTY = """
[ship]
name = "Mark"
level = {level}
frame = "explorer"
zone = 5
stations = ["pilot", "generator", {{ kind = "gunnery", weapon = "light laser cannon" }}, "scanners"]
"""
CREW = """
[[crew]]
name = "{at} hand"
at = "{at}"
hp = {hp}
ac = {ac}
gunnery = {good}
fortitude = {fair}
reflex = {fair}
will = {fair}
perception = {fair}
class_dc = {ac}
skills = {{ piloting = {fair}, computers = {fair}, crafting = {fair}, athletics = {fair} }}
strikes = [{{ name = "Sidearm", attack = {good}, damage = "{dice}d6 piercing", increment = 30 }}]
"""
NARRATIVE = """
rules = "narrative"
ship = {{ name = "Mark", tier = {level} }}
crew = [{{ name = "Ana", role = "gunner", skills = {{ piloting = {good}, acrobatics = {good} }} }}]
enemies = [{{ from = "{name}" }}]
"""
CINEMATIC = """
rules = "cinematic"
ship = {{ name = "Mark", level = {level} }}
crew = [{{ name = "Ana", gunnery = {good}, skills = {{ piloting = {good} }} }}]
{table} = [{{ from = "{name}" }}]
clocks = [{{ name = "Time", size = 3, each_round = 1 }}]
goals = [{{ name = "Last", when = "time full" }}]
"""


def trial(rules, table, entry):
    """Return an encounter in which one of a library's entries can show what it does."""
    level = max(int(entry.get("level") or str(entry.get("tier", 1))[:2].rstrip("/")), 1)
    numbers = {"level": level, "good": 6 + level * 3 // 2, "fair": 3 + level * 3 // 2}
    numbers |= {"hp": 10 + 10 * level, "ac": 14 + level * 3 // 2, "dice": 1 + level // 4}
    if rules is not tactical:
        template = NARRATIVE if rules is narrative else CINEMATIC
        return template.format(name=entry["name"], table=table, **numbers)
    stations = ("pilot", "generator", "gunnery", "scanners")
    party = PARTY.format(**numbers) + "".join(CREW.format(at=at, **numbers) for at in stations)
    foes = f'[[{table}]]\nfrom = "{entry["name"]}"\ncount = 2\n'
    return party + foes + ("zone = 7\nheading = 'down'" if table == "enemies" else "")


def encounters(folder):
    yield from sorted(bundled_encounters().glob("*.toml"))
    for rules in (tactical, narrative, cinematic):
        for document in rules.RULES.bundled_library():
            for table in ("enemies", "creatures"):
                for entry in document.get(table, ()):
                    path = folder / "trial.toml"
                    path.write_text(trial(rules, table, entry), encoding="utf-8")
                    yield path


def abilities(fight):
    """Yield each ability on the sheet of a ship or a creature, as its owner's name and its own."""
    for unit in fight.combatants.values():
        if (unit.is_ship or unit.is_creature) and unit.name != "Mark":
            for key in ("strikes", "actions", "abilities"):
                yield from ((unit.sheet.name, each.name) for each in getattr(unit.sheet, key, ()))


def unused(runs):
    """Return how many abilities there are, and those that are in the log of no run."""
    every, used = {}, set()
    with tempfile.TemporaryDirectory() as folder:
        for path in encounters(Path(folder)):
            file = EncounterFile(path)
            fight = file.begin(0)
            playout = Playout(file.rules, open_library(file.rules), fight)
            own = dict.fromkeys(abilities(fight))
            every |= own
            for number in range(runs):
                if used.issuperset(own):
                    break
                log = "\n".join(line.gm for line in playout.run(1, number, with_log=True).log)
                used.update(each for each in own if f": {each[1]}" in log or f" {each[1]} " in log)
    return len(every), [each for each in every if each not in used]
