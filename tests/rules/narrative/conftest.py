import pytest

CREW = {
    "Cap": "captain",
    "Pia": "pilot",
    "Gus": "gunner",
    "Gwen": "gunner",
    "Eng": "engineer",
    "Sci": "science officer",
    "Mag": "magic officer",
    "Mate": "chief mate",
}
SKILLS = "piloting = 10, engineering = 10, computers = 10, mysticism = 10, ranged-attack = 7"


@pytest.fixture
def skirmish(play):
    """Start the standard fight, and play a script.

    Our tier 4 ship has DCs 16 and 21. Hulk, at tier 6, has DCs 19 and 24, threshold 3 and +14.
    Every PC has 3 RP, and +10 in the skills above.
    """

    def start(script="", *, top="", ship="", hulk="", more="", upgrade=None):
        if upgrade:
            ship += f'\nupgrades = ["{upgrade}"]'
        crew = "".join(
            f'[[crew]]\nname = "{name}"\nrole = "{role}"\nresolve = 3\nskills = {{ {SKILLS} }}\n'
            for name, role in CREW.items()
        )
        return play(
            f'rules = "narrative"\n{top}\n[ship]\nname = "Lark"\ntier = 4\n{ship}\n{crew}'
            f'[[enemies]]\nname = "Hulk"\ntier = 6\n{hulk}\n{more}',
            script,
        )

    return start
