"""Who is provoked by a step."""

import pytest

from tacship.kits.decks.plan import feet_between, read_square
from tacship.kits.decks.provoking import provoked_by_step
from tests.rules.tactical.fights import BRUTE, Fight, encounter


def is_beside(foe, unit):
    return feet_between(foe.square, unit.square) <= 5


@pytest.mark.parametrize(
    ("to", "only_on_leaving", "names"),
    [("C2", False, ["Brute"]), ("C2", True, []), ("D2", True, ["Brute"])],
)
def test_a_step_provokes_the_foes_in_reach(tmp_path, to, only_on_leaving, names):
    path = tmp_path / "fight.toml"
    path.write_text(encounter(creatures=[BRUTE, BRUTE | {"name": "Far", "at": "K4"}]))
    fight = Fight(path).session.fight
    foes = provoked_by_step(
        fight, fight["pia"], read_square(to), is_beside, only_on_leaving=only_on_leaving
    )
    assert [foe.name for foe in foes] == names
