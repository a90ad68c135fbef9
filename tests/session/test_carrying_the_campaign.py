"""`carry` keeps XP, the list of fights, what was spent and what was asked for."""

import tomllib
from datetime import date

import pytest

from tacship.files.text import FileProblem
from tests.session.campaign import CREW, Campaign

#: A foe of the party's level is worth 40 XP, and one that is two levels above it 80.
RAIDER = "[[enemies]]\nname = 'Raider'\nlevel = 3\nhp = 20\n"


@pytest.fixture
def fight(tmp_path):
    campaign = Campaign(tmp_path / "campaign", "title = 'The Toll'\n" + RAIDER)
    campaign.do("remove hulk")
    yield campaign
    campaign.session.close()


def record(fight):
    tables = tomllib.loads(fight.party_file.read_text())
    return tables.get("xp", 0), tables.get("fights", [])


def again(fight, party):
    fight.session.close()
    fight.party_file.write_text(party)
    fight.start()


def test_an_ended_fight_is_listed_with_its_xp(fight):
    assert "XP 0 → 40" in fight.do("end fled; carry")
    xp, (listed,) = record(fight)
    assert xp == listed["xp"] == 40
    assert (listed["title"], listed["outcome"]) == ("The Toll", "the enemy has fled")
    assert (listed["date"], listed["save"]) == (date.today().isoformat(), "z-0.tacship")


def test_a_fight_is_not_listed_until_it_ends(fight):
    fight.do("damage vex 3; carry")
    assert record(fight) == (0, [])


def test_carrying_twice_counts_nothing_twice_and_undo_puts_it_back(fight):
    assert "Nothing new" in fight.do("end fled; carry; carry")
    assert record(fight)[0] == 40 and len(record(fight)[1]) == 1
    fight.do("undo; undo")
    assert fight.party_file.read_text() == CREW
    fight.do("carry")
    assert record(fight)[0] == 40 and len(record(fight)[1]) == 1


def test_an_amended_ending_corrects_the_list_and_keeps_the_gms_own_changes(fight):
    fight.do("set raider level 3; end fled; carry")
    fight.edit(fight.party_file, "xp = 40", "xp = 540  # with the rescue")
    fight.edit(fight.party_file, '"The Toll"', '"Toll, part one"  # a good night')
    fight.do("amend 3 set raider level 5; carry")
    xp, (listed,) = record(fight)
    assert (xp, listed["xp"], listed["title"]) == (580, 80, "Toll, part one")
    text = fight.party_file.read_text()
    assert all(each in text for each in ("# Our party.", "# with the rescue", "# a good night"))


def test_a_fight_that_goes_on_after_all_gives_its_xp_back(fight):
    fight.do("end fled; carry")
    fight.edit(fight.party_file, "hp = 30", "hp = 31")
    fight.do("undo; undo; carry")
    assert record(fight) == (0, [])
    fight.do("end surrendered; carry")
    assert [each["outcome"] for each in record(fight)[1]] == ["the enemy has surrendered"]


def test_a_second_fight_with_the_same_dice_is_another_fight(fight):
    fight.do("end fled; carry")
    again(fight, fight.party_file.read_text())
    fight.do("remove hulk; end destroyed; carry; carry")
    xp, fights = record(fight)
    assert (xp, [each["save"] for each in fights]) == (80, ["z-0.tacship", "z-1.tacship"])


def test_what_was_spent_and_what_was_asked_for_is_kept(fight):
    kit = "hp = 40\nlevel = 3\nhero_points = 2\nitems = { medpatch = 2 }"
    again(fight, CREW.replace("hp = 40", kit))
    fight.do("set vex slots 3,2; set vex hero_points 1; set vex items medpatch 1")
    fight.do("damage nima 9; vex: cast heal vex 5 !")
    fight.ask("check nima crafting dc 15 n10", "7")
    fight.do("carry; carry")
    vex = fight.party["Vex"]
    assert (vex.get("hero_points", 1), vex["items"], vex["slots"]) == (1, {"medpatch": 1}, [3, 2])
    assert sum(vex["spent"].values()) == 1
    assert fight.party["Nima"]["skills"] == {"crafting": 7}


def test_a_wounded_pc_is_written_so_and_the_older_key_still_works(fight):
    again(fight, CREW.replace("hp = 40", "hp = 40\nwrecked = 1"))
    assert "Vex" not in fight.do("damage nima 1; carry")
    assert "wounded 1 → 2" in fight.do("set vex wounded 2; carry")
    assert fight.party["Vex"] == {"name": "Vex", "hp": 40, "wounded": 2}
    assert fight.next_fight().session.fight["vex"].value("wounded") == 2


def test_drifting_is_not_reported_as_a_condition(fight):
    fight.do("set us gravity off; init vex 20 nima 10 raider 5; next; use push-off to east")
    assert fight.session.fight["vex"].has("drifting")
    assert "drifting" not in fight.do("carry")


@pytest.mark.parametrize("line", ["xp = 'lots'", "xp = -1", "fights = 3", "fights = [{ xp = 1 }]"])
def test_a_mistake_in_the_record_is_found_at_its_line(fight, line):
    fight.party_file.write_text(f"{line}\n{CREW}")
    with pytest.raises(FileProblem, match=r"crew.toml:1: "):
        fight.next_fight()
