"""The conditions that outlast a fight go with the party to the next."""

from contextlib import closing

import pytest

from tests.session.campaign import CREW, Campaign

VOID_CREW = """
[ship]
name = "Kite"
hp = 100

[[crew]]
name = "Vex"
hp = 40
"""


@pytest.mark.parametrize(
    ("script", "conditions", "hp"),
    [
        ("cond vex exhaustion 2", {"exhaustion": 2}, 40),
        ("cond vex exhaustion 4", {"exhaustion": 4}, 20),
        ("cond vex exhaustion 2 rounds 3", {}, 40),
        ("cond vex exhaustion 2; carry; clear vex exhaustion", {}, 40),
    ],
)
def test_exhaustion_is_carried(tmp_path, script, conditions, hp):
    fight = Campaign(tmp_path / "campaign", party=VOID_CREW, rules="void")
    with closing(fight.session):
        fight.do(f"{script}; carry")
    vex = fight.next_fight()["Vex"]
    assert (vex["conditions"], vex["hp"], vex["max_hp"]) == (conditions, hp, hp)


def test_drained_costs_its_hit_points_once(tmp_path):
    fight = Campaign(tmp_path / "campaign", party=CREW)
    with closing(fight.session):
        fight.do("cond vex drained 2; damage vex 4; temp vex 5; carry")
    vex = fight.next_fight()["Vex"]
    assert (vex["conditions"], vex["hp"], vex["max_hp"]) == ({"drained": 2}, 30, 34)
