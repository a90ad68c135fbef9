"""Giving a combatant an ability by typing it in words: as a command, and in the forms."""

import tomllib

import pytest

from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.ui.screens.builder.encounter import Builder
from tests.ui.driver import running, showing

WORDS = "2-zone cone, 6d6 electricity, DC 25 basic Fortitude, failure: off-kilter for 1 round"
RULE = {"area": "cone 2", "damage": "6d6 electricity", "save": "fortitude", "dc": 25}
ENCOUNTER = """
[ship]
name = "Lark"
hp = 100
init = 1

[[enemies]]
name = "Hulk"
zone = 6
heading = "down"
init = 20

[[enemies.actions]]
name = "Roar"
cost = 2
save = "will"
dc = 10
success = { note = "Old" }

# Scenery.
[[features]]
name = "Rock"
zone = 30
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "raid.toml").write_text(ENCOUNTER, encoding="utf-8")
    return tmp_path / "raid.toml"


def rule_of(action):
    return {key: dict(action).get(key) for key in RULE}


@pytest.mark.parametrize(
    ("typed", "name"),
    [("", "Electricity Cone"), ("Arc Wave: ", "Arc Wave"), ('"Roar" ', "Roar")],
)
def test_the_command_gives_an_ability_that_plays(play, typed, name):
    fight = play(ENCOUNTER, f"ability hulk {typed}{WORDS}; next")
    assert {action.name for action in fight.session.fight["hulk"].sheet.actions} == {"Roar", name}
    assert "6d6" not in str(fight.players)
    fight.do(f'use "{name}" us f 20')
    assert fight["Lark"]["hp"] == 80
    assert "off-kilter" in fight["Lark"]["conditions"]


def test_words_that_are_not_understood_are_kept_and_named(play):
    fight = play(ENCOUNTER)
    assert "Left to you: «" in fight.do("ability hulk Sulk: It broods on old wrongs.")
    assert fight.session.fight["hulk"].sheet.actions[-1].summary == "It broods on old wrongs."
    assert "Give the ability" in fight.refusal("ability hulk")


async def test_the_command_shows_the_rule_as_it_is_typed(path):
    async with running(path) as gm:
        assert "Hulk gains Electricity Cone" in await gm.type(f":ability hulk {WORDS}")
        assert len(gm.session.fight["hulk"].sheet.actions) == 1


async def test_a_sheet_in_a_fight_takes_words_among_its_actions(path):
    async with running(path) as gm:
        gm.screen.select("hulk")
        assert "▸" in await gm.type(f"Eactions⏎Arc Wave: {WORDS}")
        await gm.type("⏎")
        assert rule_of(gm.session.fight["hulk"].sheet.actions[1]) == RULE


async def test_the_form_of_an_action_takes_words_in_place_of_its_rule(path):
    async with showing(Builder(EncounterEditor.open(path))) as gm:
        assert "Roar: " in await gm.type(f"j⏎actions⏎⏎text⏎{WORDS}")
        await gm.type("⏎<escape><escape><escape>s")
    text = path.read_text(encoding="utf-8")
    (roar,) = tomllib.loads(text)["enemies"][0]["actions"]
    assert (roar["name"], roar["cost"], rule_of(roar)) == ("Roar", 2, RULE)
    assert "success" not in roar
    assert "# Scenery." in text


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("Ram +9 2d6 fire", {"name": "Ram", "attack": 9, "damage": "2d6 fire"}),
        ("Call of the Deep", {"name": "Call of the Deep"}),
        ("Protocol: Omega", {"name": "Protocol: Omega"}),
    ],
)
async def test_a_name_or_an_attack_is_not_taken_for_words(path, line, keys):
    async with showing(Builder(EncounterEditor.open(path))) as gm:
        editor = gm.screen.editor
        await gm.type(f"j⏎actions⏎{line}⏎")
        assert editor.get(("enemies", 0, "actions", 1)) == keys


def test_a_creature_measures_in_feet(play):
    fight = play(
        ENCOUNTER, "add Rat kind creature; ability rat 15-foot cone, 2d6 acid, DC 17 Reflex"
    )
    (action,) = fight.session.fight["rat"].sheet.actions
    assert (action.name, action.area, action.dc) == ("Acid Cone", "cone 15", 17)


async def test_add_one_shows_the_rule_as_it_is_typed_and_afterwards(path):
    async with showing(Builder(EncounterEditor.open(path)), (80, 24)) as gm:
        assert "New action ›" in await gm.type("j⏎actions⏎<down>⏎")
        assert "Slag Spray: 2 actions; 3-zone cone" in await gm.type(
            "Slag Spray: 2 actions, 3-zone cone, 4d6 fire, DC 20 basic Reflex"
        )
        assert "2 actions; 3-zone cone; 4d6 fire" in await gm.type("⏎")
        assert gm.screen.current.name == "Slag Spray"


async def test_a_name_alone_is_said_to_have_no_rule(path):
    async with showing(Builder(EncounterEditor.open(path))) as gm:
        assert "Added zork, with no rule" in await gm.type("j⏎actions⏎zork⏎")
