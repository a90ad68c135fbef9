"""Who rolls goes with the party from one fight to the next."""

from contextlib import closing

import pytest

from tests.session.campaign import CREW, Campaign

SET = CREW + "[table]\nrolls = 'app'\n"


@pytest.mark.parametrize(
    ("party", "encounter", "script", "now", "next_fight"),
    [
        (CREW, "", "set table rolls app", "app", "app"),
        (CREW, "table = { rolls = 'app' }\n", "", "app", "app"),
        (SET, "", "", "app", "app"),
        (SET, "", "set table rolls ask", "ask", "ask"),
        (SET, "table = { rolls = 'ask' }\n", "", "ask", "app"),
        (SET, "table = { actions = false }\n", "", "app", "app"),
        (CREW, "", "set table rolls app; carry; set table rolls ask", "ask", "ask"),
    ],
)
def test_carry_writes_who_rolls(tmp_path, party, encounter, script, now, next_fight):
    fight = Campaign(tmp_path / "campaign", encounter, party)
    with closing(fight.session):
        fight.do(f"{script}; carry")
        assert fight.session.fight.table.rolls == now
    fight.encounter_file.write_text("party = 'crew.toml'")
    fight.start()
    with closing(fight.session):
        assert fight.session.fight.table.rolls == next_fight
