"""An encounter may leave out a shared party's members, or start them somewhere else."""

from argparse import Namespace

import pytest

from tacship.cli import check
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.text import FileProblem

CREW = """\
[ship]
name = "Kestrel"

[[crew]]
name = "Nima"

[[crew]]
name = "Vex"
"""


@pytest.fixture
def encounter(tmp_path):
    def write(text, party=CREW):
        (tmp_path / "crew.toml").write_text(party, encoding="utf-8")
        (tmp_path / "z.toml").write_text(f'party = "crew.toml"\n{text}', encoding="utf-8")
        return EncounterFile(tmp_path / "z.toml")

    return write


@pytest.mark.parametrize("rules", ["tactical", "narrative", "void"])
@pytest.mark.parametrize("absent", ['["Nima"]', '"nima"'])
def test_an_absent_pc_is_not_in_the_fight(encounter, rules, absent):
    fight = encounter(f'rules = "{rules}"\nabsent = {absent}').begin(0)
    assert set(fight.combatants) == {"kestrel", "vex"}


def test_a_name_that_is_not_in_the_party_is_noted_and_the_encounter_opens(encounter):
    file = encounter('absent = ["Nimah"]\n[[positions]]\nname = "Gone"\nat = "pilot"')
    assert set(file.begin(0).combatants) == {"kestrel", "nima", "vex"}
    absent, position = file.members.notes()
    assert "z.toml:2: absent: 'Nimah' is not in the party" in absent
    assert "did you mean 'Nima'" in absent
    assert "z.toml:3: positions: 'Gone'" in position


def test_a_position_replaces_the_partys_own(encounter):
    party = CREW + 'at = "pilot"\n[[ships]]\nname = "Skiff"\nzone = 4'
    text = '[[positions]]\nname = "vex"\nat = "gunnery"\n[[positions]]\nname = "Skiff"\nzone = 9'
    fight = encounter(text, party).begin(0)
    assert (fight["vex"].name, fight["vex"].sheet.at, fight["skiff"].zone) == ("Vex", "gunnery", 9)


@pytest.mark.parametrize(
    ("text", "party", "problem"),
    [
        ('absent = ["Nima"]', CREW + 'hp = "lots"', "crew.toml:9: hp"),
        ('absent = ["Nima"]\n[[crew]]\nname = "Guest"\nhp = "lots"', CREW, "z.toml:5: hp"),
        ('[[positions]]\nname = "Vex"\nzone = "far"', CREW, "z.toml:4: zone"),
        ('[[positions]]\nname = "Vex"\nhp = 3', CREW, "z.toml:4: a position has no 'hp'"),
        ('[[positions]]\nat = "pilot"', CREW, "z.toml:2: positions: each needs a name"),
        ("positions = 3", CREW, "z.toml:2: positions"),
        ("absent = [3]", CREW, "z.toml:2: absent"),
    ],
)
def test_a_mistake_is_reported_where_it_was_typed(encounter, text, party, problem):
    with pytest.raises(FileProblem, match=problem):
        encounter(text, party).begin(0)


def test_check_passes_the_file_and_names_whoever_is_not_in_the_party(encounter, capsys):
    path = encounter('absent = ["Gone"]').file.path
    assert check.main(Namespace(files=[str(path)])) == 0
    assert "'Gone' is not in the party" in capsys.readouterr().out
