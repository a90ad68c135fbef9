"""Suggestions that turn on a hit just made, or on how little a foe could have left."""

import asyncio

from tacship.copilot.suggestions import suggest
from tests.rules.tactical.fights import BRUTE, encounter, foe
from tests.ui.driver import running

CLAW = BRUTE["strikes"][0] | {"traits": ["melee"], "success": [{"allows": "grab"}]}
SIPHON = {"name": "Siphon", "requires": "grabbed", "save": "fortitude", "dc": 17, "damage": "1d6"}
GRABBER = BRUTE | {"skills": {"athletics": 9}, "strikes": [CLAW], "actions": [SIPHON], "speed": 25}


def test_a_foe_grabs_after_a_hit_and_then_uses_what_needs_the_hold(play):
    fight = play(encounter(creatures=[GRABBER]), "init brute 99; next; use claw pia s 5")
    assert suggest(fight.session)[0] == "use grab pia"
    fight.do("use grab pia s")
    assert suggest(fight.session) == ["use siphon pia"]


def test_a_hit_that_allows_a_grab_has_the_rest_of_the_turn_suggested_afresh(tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(encounter(creatures=[GRABBER]), encoding="utf-8")

    async def flow():
        async with running(path) as gm:
            assert "use claw" in await gm.type(":init brute 99⏎ng")
            await gm.type(" 25 5⏎")
            return gm.screen.line.text

    assert asyncio.run(flow()).startswith("use grab")


def test_a_whole_turns_spell_is_not_spent_on_a_tiny_ship(play):
    mite = foe("Mite", size="tiny", hp=8)
    caster = {"Mo": {"level": 7, "slots": [3, 3, 3, 2]}}
    fight = play(encounter(ship={"level": 3}, crew=caster, enemies=[mite]), "init mo 99; next")
    lines = suggest(fight.session)
    assert any("cosmic-bombardment" in line for line in lines)
    assert "use cosmic-bombardment mite actions 3 rank 4" not in lines


def test_a_foe_that_has_lost_heart_says_so_of_every_step(play):
    fight = play(encounter(), "init hulk 99; next; set hulk hp 5")
    assert {line.why.partition(":")[0] for line in suggest(fight.session)} == {"it has lost heart"}
