"""Random play beyond the bundled fights: with every role and upgrade, and with no numbers."""

from random import Random

import pytest

from tacship.rules.narrative.content import UPGRADES
from tests.test_random_play import LINES, SEEDS, play_one_line, run_with_random_replies

NAMES_ONLY = """
rules = "narrative"
crew = [{ name = "Ana", role = "pilot" }, { name = "Bo", role = "gunner" }, { name = "Cy" }]
enemies = [{ name = "Hulk" }]
"""
FLEETS = """
[[ships]]
name = "Wren"
[[crew]]
name = "Solo"
role = "pilot"
aboard = "wren"
[[enemies]]
from = "gulper"
[[enemies]]
from = "toll cutter"
"""


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("crowded", [True, False])
def test_random_rounds_keep_the_fight_sound(skirmish, play, crowded, seed):
    fitted = f"hp = 30\nhomebrew = true\nupgrades = {list(UPGRADES)}"
    fight = skirmish(ship=fitted, hulk="hp = 30", more=FLEETS) if crowded else play(NAMES_ONLY)
    session, chance = fight.session, Random(seed)
    for _ in range(LINES):
        # Most rounds would end before the crew had a turn, so each line follows a listed move.
        who = chance.choice(list(session.fight.combatants))
        if listed := session.view(who).sheet.actions:
            ending = chance.choice(
                ("", "s", "cs resolve", "hulk s resolve", "hulk with mine-layer")
            )
            run_with_random_replies(session, chance.choice(listed).line + ending, chance)
        play_one_line(session, chance)
        assert session.rules.view(session.rules.as_players_know(session.fight), None)
