"""An unfinished fight is found again after its folders have moved."""

import shutil
from contextlib import closing

import pytest

from tacship.cli import main
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.saves.finding import fight_in_progress
from tacship.session import manage_saves, opening


def begun(path):
    path.parent.mkdir(parents=True)
    path.write_text("enemies = [{ name = 'Hulk', hp = 40 }]")
    encounter = EncounterFile(path)
    with closing(opening.start(encounter, opening.fresh_path(encounter))) as session:
        session.run("damage hulk 5")
        session.show_to_players()
        return session.save.path


def assert_resumes(path):
    encounter = EncounterFile(path)
    waiting = opening.unfinished(encounter)
    assert not waiting.changed
    with closing(opening.resume_from(waiting.path, encounter)) as session:
        assert session.fight["hulk"].hp == 35
        assert not session.run("reload").refusal
    return waiting.path


@pytest.mark.parametrize("how", [shutil.move, shutil.copytree])
@pytest.mark.parametrize("inside", [True, False])
def test_the_data_folder_can_be_moved(home, tmp_path, monkeypatch, how, inside):
    moved = tmp_path / "deeper" / "moved"
    begun((home if inside else tmp_path) / "encounters" / "z.toml")
    how(home, moved)
    monkeypatch.setenv("TACSHIP_HOME", str(moved))
    save = assert_resumes((moved if inside else tmp_path) / "encounters" / "z.toml")
    assert fight_in_progress() == save.resolve()


def test_a_campaign_folder_can_be_moved_away_from_its_saves(tmp_path):
    begun(tmp_path / "campaign" / "z.toml")
    shutil.move(tmp_path / "campaign", tmp_path / "moved")
    assert_resumes(tmp_path / "moved" / "z.toml")


def test_a_save_beside_its_encounter_is_resumed(tmp_path):
    save = begun(tmp_path / "campaign" / "z.toml")
    opening.resume(save, tmp_path / "campaign" / "tonight.tacship").close()
    save.unlink()
    (tmp_path / "campaign" / "other.tacship").write_text("damaged")
    shutil.copytree(tmp_path / "campaign", tmp_path / "copy")
    assert assert_resumes(tmp_path / "copy" / "z.toml").parent.name == "copy"


def test_a_save_beside_its_encounter_is_followed_to_where_it_went_on(tmp_path):
    first, later = begun(tmp_path / "campaign" / "z.toml"), tmp_path / "later.tacship"
    with closing(opening.resume(first, tmp_path / "campaign" / "tonight.tacship")) as session:
        session.run(f"save {later}")
    first.unlink()
    assert assert_resumes(tmp_path / "campaign" / "z.toml") == later.resolve()


def test_a_fight_that_went_on_in_another_file_resumes_there(tmp_path, capsys):
    first, later = begun(tmp_path / "campaign" / "z.toml"), tmp_path / "later.tacship"
    with closing(opening.resume(first)) as session:
        session.run(f"save {later}")
        session.run("note Only in the later one")
    assert assert_resumes(tmp_path / "campaign" / "z.toml") == later.resolve()
    assert main(["log", "z.toml"]) == 0 and "Only in the later" in capsys.readouterr().out
    later.unlink()
    assert assert_resumes(tmp_path / "campaign" / "z.toml") == first


def test_a_copy_of_an_encounter_has_fights_of_its_own(tmp_path):
    begun(tmp_path / "campaign" / "z.toml")
    shutil.copytree(tmp_path / "campaign", tmp_path / "copy")
    assert opening.unfinished(EncounterFile(tmp_path / "copy" / "z.toml")) is None


def test_the_players_stay_with_the_fight_on_the_gms_screen(tmp_path):
    other = begun(tmp_path / "one" / "y.toml")
    shown = begun(tmp_path / "two" / "z.toml")
    manage_saves.rename(other, "Renamed")
    manage_saves.copy(other)
    encounter = EncounterFile(tmp_path / "one" / "y.toml")
    with closing(opening.start(encounter, tmp_path / "script.tacship")) as script:
        script.run(f"save {tmp_path / 'again'}")
    assert fight_in_progress() == shown.resolve()
    with closing(opening.resume(shown)) as session:
        session.run(f"save {tmp_path / 'elsewhere'}")
    assert fight_in_progress() == (tmp_path / "elsewhere.tacship").resolve()
