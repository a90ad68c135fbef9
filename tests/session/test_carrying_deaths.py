"""A death lasts into the next fight, and the ship of a cinematic scene is its own."""

import pytest

from tests.session.campaign import Campaign

NAMES = (
    "rules = '{}'\nship = {{ name = 'Kite' }}\ncrew = [{{ name = 'Pim' }}, {{ name = 'Sel' }}]\n"
)


@pytest.mark.parametrize("rules", ["tactical", "cinematic", "narrative", "void"])
def test_the_dead_stay_dead(tmp_path, rules):
    party = NAMES.format("tactical" if rules == "cinematic" else rules)
    fight = Campaign(tmp_path / "c", party=party, rules=rules)
    log = fight.do("out sel dead; out pim fled; carry")
    assert "Sel: dead" in log and "Not carried: Pim being out" in log
    after = fight.next_fight().session.fight
    assert (after["sel"].out, after["pim"].out) == ("dead", None)


def test_massive_damage_is_carried_and_so_is_coming_back(tmp_path):
    fight = Campaign(tmp_path / "c")
    fight.do("damage nima 70; carry")
    assert fight.party["Nima"]["out"] == "dead"
    assert "no longer dead" in fight.do("heal nima 4 !; carry")
    assert (fight.next_fight()["Nima"]["hp"], fight.party["Nima"].get("out")) == (4, None)


def test_a_destroyed_ship_stays_so(tmp_path):
    fight = Campaign(tmp_path / "c")
    fight.do("out us destroyed; carry")
    assert fight.next_fight().session.fight["kite"].out == "destroyed"


def test_carry_says_that_a_scenes_ship_is_not_the_partys(tmp_path):
    fight = Campaign(tmp_path / "c", "[ship]\nhp = 30\n", rules="cinematic")
    assert "Not carried" not in fight.do("carry")
    assert "Not carried: Kite's damage" in fight.do("damage us 9; carry")
    assert "hp_now" not in fight.party["Kite"]
