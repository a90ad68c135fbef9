"""The fight that most scenarios start from, in round numbers.

Kestrel is a level 5 explorer in zone 5, heading up: Hull 77, SP 36, AC 21 with its pilot,
Fortitude and Reflex +13, Will +14, Speed 3, sensor range 8. Its gunner attacks at +11 with two
dice, and his area DC is 21. Every other crew modifier is +10. Hulk faces it from zone 6.
"""

import json

from tacship.kits.decks.views import LitReach
from tacship.rules.tactical.actions.weapon_reach import WeaponReach
from tests.scenario import Scenario

DEGREES = ("cs", "s", "f", "cf")
STATIONS = ["pilot", "generator", "gunnery", "scanners", "conduit", "drones"]
CREW = dict(zip(("Pia", "Eno", "Gus", "Sam", "Mo", "Dee"), STATIONS, strict=True))
DECK = """
################
#PEGSMDX.......#
#..............#
#..............#
################
"""
SKILLS = ("piloting", "crafting", "computers", "arcana", "intimidation", "perception")
HAND = {
    **{"hp": 40, "ac": 20, "reflex": 10, "will": 10, "skills": dict.fromkeys(SKILLS, 10)},
    **{"gunnery": 10, "class_dc": 20, "spell_attack": 10},
}
CANNON = {
    **{"name": "Cannon", "station": "gunnery", "attack": 12},
    **{"damage": "2d6+3 piercing", "increment": 3},
}
HULK = {
    **{"name": "Hulk", "level": 5, "hp": 100, "ac": 20, "zone": 6, "heading": "down"},
    **{"fortitude": 10, "reflex": 10, "will": 10, "perception": 10, "class_dc": 20},
    **{"speed": 3, "sensor_range": 6, "strikes": [CANNON]},
}
BRUTE = {
    **{"name": "Brute", "level": 3, "hp": 30, "ac": 18, "will": 5, "at": "B3", "init": 1},
    "strikes": [{"name": "Claw", "attack": 10, "damage": "1d8+4 slashing"}],
}


def foe(name, **changes):
    """Another ship like Hulk, last in the order."""
    return HULK | {"name": name, "init": 1} | changes


def toml(value):
    if isinstance(value, dict):
        pairs = (f'"{key}" = {toml(each)}' for key, each in value.items() if each is not None)
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value)


def encounter(*, ship=None, hulk=None, crew=None, fit=None, weapon="light laser cannon", **tables):
    """`ship`, `hulk` and `crew` change fields, `fit` changes stations, and `tables` add entries."""
    fit = {"gunnery": {}} | (fit or {})
    fit["gunnery"] = {"weapon": weapon} | fit["gunnery"]
    kestrel = {"name": "Kestrel", "frame": "explorer", "level": 5, "zone": 5, "deck": DECK}
    kestrel["stations"] = [{"kind": kind} | fit.get(kind, {}) for kind in STATIONS]
    tables["ship"] = kestrel | (ship or {})
    tables["crew"] = [
        HAND | {"name": name, "at": at} | (crew or {}).get(name, {}) for name, at in CREW.items()
    ]
    tables["enemies"] = [HULK | (hulk or {}), *tables.get("enemies", ())]
    return "\n".join(f"{table} = {toml(value)}" for table, value in tables.items())


class Fight(Scenario):
    @property
    def us(self):
        return self["Kestrel"]

    @property
    def hulk(self):
        return self["Hulk"]

    @property
    def active(self):
        return self.report["active"]

    def until(self, name):
        """End turns until this one's next turn has begun."""
        for _ in range(20):
            self.do("next")
            if self.active == name:
                return self
        raise AssertionError(f"{name} gets no turn")

    def prompt(self, line, *replies):
        """The question that a line comes to, with its modifier and DC."""
        return self.ask(line, *replies).question.prompt

    def dice(self, line, *replies):
        """The dice that the app would roll at the question that a line comes to."""
        return self.ask(line, *replies).question.hint.partition(" · ")[0]

    def lit(self, line):
        lit = self.session.preview(line).lit
        return {each[0] for each in lit if not isinstance(each, WeaponReach | LitReach)}
