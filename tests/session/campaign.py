"""A folder with a party file, an encounter and the encounter's save."""

import shutil
import tomllib

from tacship.files.encounters.encounter_file import EncounterFile
from tacship.session import opening
from tests.scenario import Scenario

#: A level 3 explorer has 48 Hull, one of level 4 has 60, and one of level 8 has 116.
CREW = """# Our party.
[ship]
name = "Kite"
frame = "explorer"
level = 3

[[crew]]
name = "Vex"
hp = 40

[[crew]]
name = "Nima"
hp = 30
"""
HULK = """
[[enemies]]
name = "Hulk"
hp = 40
"""


class Campaign(Scenario):
    def __init__(self, folder, overrides="", party=CREW, rules="tactical"):
        self.folder = folder
        folder.mkdir()
        self.party_file.write_text(party)
        self.encounter_file.write_text(f"rules = '{rules}'\nparty = 'crew.toml'\n{overrides}{HULK}")
        self.start()

    def start(self):
        self.save_name = f"z-{len(list(self.folder.glob('*.tacship')))}.tacship"
        encounter = EncounterFile(self.encounter_file)
        self.session = opening.start(encounter, self.folder / self.save_name, seed=1)

    @property
    def party_file(self):
        return self.folder / "crew.toml"

    @property
    def encounter_file(self):
        return self.folder / "z.toml"

    @property
    def party(self):
        """The party file's entries, by name."""
        tables = tomllib.loads(self.party_file.read_text())
        return {each["name"]: each for each in (tables["ship"], *tables.get("crew", ()))}

    def edit(self, file, old, new):
        text = file.read_text()
        assert old in text
        file.write_text(text.replace(old, new, 1))

    def next_fight(self, overrides=""):
        """Another encounter with this party, as it starts."""
        path = self.folder / "next.toml"
        path.write_text(f"rules = '{self.session.rules.name}'\nparty = 'crew.toml'\n{overrides}")
        return Scenario(path)

    def relocate(self, folder, how=shutil.move):
        self.session.close()
        how(self.folder, folder)
        self.folder = folder
        self.session = opening.resume(folder / self.save_name)
