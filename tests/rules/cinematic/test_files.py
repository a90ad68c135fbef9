"""Scene files: mistakes, numbers from a level, names alone, and a crew from a tactical party."""

import tomllib

import pytest

from tacship import rules
from tacship.core.errors import Refusal
from tacship.files.text import FileProblem
from tacship.rules.cinematic.state.sheet import Sheet
from tacship.rules.tactical.setup.validation import mistakes_in
from tacship.rules.tactical.state.sheet import Sheet as TacticalSheet
from tests.scenario import Scenario
from tests.ui.driver import running

TOP = 'rules = "cinematic"\n'
PARTY = """\
[ship]
name = "Lark"
level = 3
frame = "explorer"
hp_now = 9

[[crew]]
name = "Vex"
class = "operative"
hp = 30
at = "scanners"
activity = "lock and load"
skills = { computers = 9 }
strikes = [{ name = "Pistol", attack = 9, damage = "1d6 fire", increment = 40 }]

[[crew]]
from = "Old Hand"
"""
OLD_HAND = '[[crew]]\nname = "Old Hand"\ngunnery = 8\nactions = [{ name = "Spit", cost = "free" }]'


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('[ship]\nname = "L"\nactions = [{ name = "A", role = "cook" }]', "'cook'"),
        ('[ship]\nname = "L"\nactions = [{ name = "A", dcs = { pilotng = 3 } }]', "'piloting'?"),
        ('[ship]\nname = "L"\nactions = [{ name = "A", success = { heal = 1 } }]', "needs a check"),
        ('[ship]\nname = "L"\nactions = [{ name = "A", effect = { skip = "Fog" } }]', "'fog'"),
        ('[ship]\nname = "L"\nactions = [{ name = "A", effect = { tick = "Fog" } }]', "no clock"),
        ('[ship]\nname = "L"\nactions = [{ name = "A", effect = { spawn = "Fog" } }]', "'Fog'"),
        ('[[enemies]]\nname = "E"\nroutine = ["zap"]', "'zap'"),
        ('[[enemies]]\nname = "E"\nai = 3', "does not apply to an enemy"),
        ('[[enemies]]\nname = "E"\nshields = 3', "did you mean 'sp'"),
        ('[[crew]]\nname = "C"\nrole = "piolt"', "did you mean 'pilot'"),
    ],
)
def test_a_mistake_is_named(play, keys, message):
    with pytest.raises(FileProblem, match=message.replace("?", r"\?")):
        play(TOP + keys)


def test_a_level_supplies_the_numbers_that_are_left_out(play):
    fight = play(f'{TOP}ship = {{ name = "Lark", level = 7, ac = 25 }}', "add Raider level 7")
    assert [fight["Lark"][key] for key in ("ac", "hp", "sp")] == [25, 119, 8]
    assert [fight["Raider"][key] for key in ("ac", "hp", "sp")] == [24, 111, 5]
    assert fight.actions("raider")["Guns"].detail == "Attack +18 AC 25 70% 2d8+8"


def test_names_alone_play_and_each_number_is_asked_for_once(play):
    fight = play(f'{TOP}crew = [{{ name = "Ana" }}]\nenemies = [{{ name = "Hulk" }}]')
    fight.do("init ana 20 hulk 10; next")
    assert "Hulk's AC" in fight.ask("use guns 19").question.prompt
    fight.ask("use guns 19", "17", "8")
    fight.do("next; routine s 5; next")
    assert (fight["Hulk"]["damage"], fight["Starship"]["damage"]) == (8, 5)
    assert "Starship's DC" in fight.ask("use patch 19").question.prompt


@pytest.fixture
def party(tmp_path, home):
    (home / "library").mkdir(parents=True)
    (home / "library" / "old-hand.toml").write_text(OLD_HAND, encoding="utf-8")
    path = tmp_path / "party.toml"
    path.write_text(PARTY, encoding="utf-8")
    return path


def test_the_crew_comes_from_a_tactical_party_and_only_theirs_is_carried(play, party):
    fight = play(f'{TOP}party = "party.toml"\n[ship]\nhp = 26\n[[enemies]]\nname = "Hulk"')
    assert (fight["Lark"]["hp"], fight["Vex"]["role"]) == (26, "science-officer")
    assert "Gunnery +8" in fight.actions("old-hand")["Guns"].detail
    fight.do("damage us 20; damage vex 4; vex: use patch f hero f; end fled; carry")
    saved, before = tomllib.loads(party.read_text(encoding="utf-8")), tomllib.loads(PARTY)
    assert saved["ship"] == before["ship"]
    assert saved["crew"][0] == before["crew"][0] | {"hp_now": 26, "hero_points": 0}


def test_every_key_of_a_tactical_pc_is_either_read_or_dropped():
    borrow = rules.load("cinematic").borrow_member
    for name, field in TacticalSheet.model_fields.items():
        sheet = TacticalSheet(name="Vex").model_copy(update={name: field.default})
        if not any("does not apply" in str(each) for each in mistakes_in(sheet, "crew")):
            assert name in Sheet.model_fields or not borrow({name: 1}), name


@pytest.mark.parametrize("level", ["0", "21", "high"])
def test_a_scene_needs_a_level_from_the_table(level):
    with pytest.raises(Refusal):
        rules.load("cinematic").editing().starter.document(level)


async def test_the_builder_makes_a_scene_from_a_level_that_plays_in_few_keys():
    async with running() as gm:
        shown = await gm.type("bcine⏎Escape⏎Lark⏎Ana, Bo⏎4⏎")
        assert all(name in shown for name in ("Raider", "Debris"))
        await gm.type("p")
        await gm.type(":init ana 30 raider 20 bo 10 debris 5⏎:set table rolls app⏎n")
        assert "1/6" in await gm.type("219⏎")
        await gm.type("nt")
        assert "no actions left" in await gm.type("t")


@pytest.mark.parametrize("table", ["enemies", "hazards"])
def test_every_library_threat_runs_its_routine_at_any_level(play, table):
    (library,) = rules.load("cinematic").bundled_library()
    for entry in library[table]:
        fight = play(f'{TOP}ship = {{ name = "Lark", level = 9 }}', f"add {entry['name']} level 9")
        assert "Lark" in fight.do("next !; routine")


def test_a_kept_threat_plays_in_a_scene_that_lacks_its_prey(play):
    Scenario("ferry-in-the-fire").do("add sky eel; keep sky eel")
    fight = play(f'{TOP}ship = {{ name = "Lark", level = 4 }}\nenemies = [{{ from = "Sky Eel" }}]')
    assert "Bite at Lark" in fight.do("next !; routine")
