"""`reload` and `amend` change nothing that the GM did not change."""

import os

import pytest

from tacship.files.encounters import encounter_file
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.session import opening

FIGHT = """
[ship]
name = "Kite"
hp = 50

[[enemies]]
name = "Hulk"
hp = 40
ac = 15
strikes = [{ name = "Gun", attack = 9, damage = "1d6" }]
"""


@pytest.fixture
def rewrite(tmp_path):
    def replace(old, new):
        path = tmp_path / "encounter.toml"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    return replace


@pytest.mark.parametrize("rules", ["tactical", "narrative", "void"])
def test_an_unchanged_file_changes_nothing(play, rules):
    encounter = f"rules = '{rules}'\nship.name = 'Kite'\nenemies = [{{ name = 'Hulk', hp = 40 }}]"
    fight = play(encounter, "set hulk max_hp 90; title Mine; set table actions off; add Wasp")
    before = fight.session.fight
    assert fight.do("reload") == "Reloaded: nothing to change"
    assert fight.session.fight == before


@pytest.mark.parametrize(
    "path", encounter_file.available_encounters()["bundled"], ids=lambda path: path.stem
)
def test_reloading_a_bundled_fight_changes_nothing(path):
    session = opening.start(EncounterFile(path), None, 1)
    before = session.fight
    assert session.run("reload").fight == before


def test_only_what_changed_in_the_file_changes_and_the_log_says_what(play, rewrite):
    fight = play(FIGHT, "set hulk max_hp 90; set hulk will 7; edit hulk strikes.1.attack 12")
    rewrite("ac = 15", "ac = 17")
    rewrite('strikes = [{ name = "Gun"', 'strikes = [{ name = "Ram" }, { name = "Gun"')
    rewrite("1d6", "2d6")
    assert fight.do("reload") == "Reloaded\nHulk: ac 15 → 17; new strikes"
    hulk = fight.session.fight["hulk"]
    assert (hulk.hp, hulk.sheet.hp, hulk.sheet.will, hulk.sheet.ac) == (40, 90, 7, 17)
    strikes = {each.name: each for each in hulk.sheet.strikes}
    assert (strikes["Gun"].attack, strikes["Gun"].damage, len(strikes)) == (12, "2d6", 2)


def test_a_change_is_taken_once(play, rewrite):
    fight = play(FIGHT)
    rewrite("ac = 15", "ac = 17")
    fight.do("reload; set hulk ac 20; reload")
    assert fight["Hulk"]["ac"] == 20
    fight.do("undo; undo; undo; reload")
    assert fight["Hulk"]["ac"] == 17


def test_a_maximum_changed_in_both_places_hurts_no_one(play, rewrite):
    fight = play(FIGHT, "set hulk max_hp 90")
    rewrite("hp = 40", "hp = 60")
    fight.do("reload")
    assert (fight["Hulk"]["hp"], fight["Hulk"]["max_hp"]) == (40, 60)


def test_reload_takes_the_titles_and_a_higher_count(play, rewrite):
    fight = play(FIGHT)
    rewrite("[ship]", "title = 'Trap'\npublic_title = 'Calm'\n[ship]")
    rewrite("ac = 15", "ac = 15\ncount = 2")
    fight.do("reload; reload; add hulk")
    assert (fight.report["title"], fight.players["title"]) == ("Trap", "Calm")
    assert fight["Hulk 2"]["hp"] == 40


def test_a_replay_reads_no_encounter_file(play, rewrite, tmp_path):
    fight = play(FIGHT, "damage us 5")
    rewrite("hp = 40", "hp = 60")
    fight.do("reload; damage hulk 30")
    (tmp_path / "encounter.toml").unlink()
    fight.do("amend 3 damage us 6; amend 3 damage us 7")
    assert (fight["Hulk"]["hp"], fight["Hulk"]["max_hp"], fight["Kite"]["hp"]) == (30, 60, 43)


def stock(home, hp):
    """Write a library file as a text editor does, with both it and its folder long settled."""
    path = home / "library" / "mine.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"[[enemies]]\nname = 'Nightjar'\nhp = {hp}")
    os.utime(path, (hp, hp))
    os.utime(path.parent, (1, 1))


def test_a_library_file_edited_in_place_gives_its_new_numbers(play, home):
    stock(home, 20)
    fight = play(FIGHT, "add nightjar")
    stock(home, 30)
    fight.do("add nightjar")
    assert (fight["Nightjar"]["hp"], fight["Nightjar 2"]["hp"]) == (20, 30)


def test_a_replay_takes_a_library_entry_as_it_was(play, home):
    stock(home, 20)
    fight = play(FIGHT, "damage us 5; add nightjar zone 3")
    stock(home, 30)
    fight.do("amend 2 damage us 6; amend 1 add nightjar zone 4")
    assert (fight["Nightjar"]["hp"], fight["Nightjar"]["zone"]) == (20, 4)


def test_a_replay_makes_the_same_choice_among_library_entries(play, home):
    (home / "library").mkdir(parents=True)
    entries = "enemies = [{ name = 'Nightjar', hp = 20 }, { name = 'Nightowl', hp = 30 }]"
    (home / "library" / "birds.toml").write_text(entries)
    fight = play(FIGHT, "damage us 5")
    fight.ask("add night", "nightowl")
    fight.do("amend 2 damage us 6")
    assert fight["Nightowl"]["hp"] == 30
