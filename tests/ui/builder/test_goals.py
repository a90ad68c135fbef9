"""Making, changing and removing clocks, goals and events in the builder."""

import pytest

from tacship import rules
from tacship.copilot.forecast.playout import Playout
from tacship.core.errors import Refusal
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.goal_lines import GoalLines
from tacship.files.encounters.typical_party import with_typical_numbers
from tacship.ui.screens.builder.encounter import Builder
from tests.ui.driver import keystrokes, showing

BASE = """\
ship = { name = "Lark", level = 3, frame = "explorer", zone = 5 }
crew = [{ name = "Ash" }]
enemies = [{ name = "Hulk", hp = 40, zone = 9 }, { name = "Raider", hp = 20, reserve = true }]
"""
COUNTDOWN = "CReactor⏎5⏎1⏎d<escape>"


@pytest.fixture
def editor(tmp_path):
    def opened(text=BASE):
        path = tmp_path / "run.toml"
        path.write_text(text, encoding="utf-8")
        return EncounterEditor.open(path)

    return opened


def written(gm):
    tables = gm.screen.editor.drafts.own.tables
    return {key: tables[key] for key in ("clocks", "goals", "events") if tables.get(key)}


REACTOR = {
    "clocks": [{"name": "Reactor", "size": 5, "each_round": 1}],
    "goals": [{"name": "Reactor is full", "when": "Reactor full", "result": "defeat"}],
}


@pytest.mark.parametrize(
    ("keys", "count", "wanted"),
    [
        (
            "gus z 20<escape>",
            9,
            {"goals": [{"name": "Lark reaches zone 20", "when": "us zone 20"}]},
        ),
        ("vro 3⏎add raider<escape>", 17, {"events": [{"when": "round 3", "do": "add raider"}]}),
        (COUNTDOWN, 15, REACTOR),
    ],
)
async def test_the_usual_ones_take_few_keys_and_one_undo(editor, keys, count, wanted):
    assert len(keystrokes(keys)) == count
    async with showing(Builder(editor())) as gm:
        await gm.type(keys)
        assert written(gm) == wanted
        await gm.type("u")
        assert written(gm) == {}


async def test_what_is_built_plays(editor):
    async with showing(Builder(editor())) as gm:
        await gm.type("CFuse⏎1⏎1⏎d<escape>vround 2⏎add raider⏎Company.⏎p")
        await gm.type(":init ash 20 hulk 10⏎")
        while gm.report["round"] < 2:
            await gm.type("<escape>n")
        assert gm.report["goals"] == {"Fuse is full": True}
        assert "Raider" in gm.report["combatants"]
        assert "│ Company." in gm.text


@pytest.mark.parametrize("name", rules.NAMES)
async def test_they_are_added_beside_ships_under_every_rule_set(editor, name):
    async with showing(Builder(editor(f'rules = "{name}"\nship = {{ name = "Lark" }}'))) as gm:
        await gm.type("aclock⏎Alarm⏎6<escape>agoal⏎al f⏎Hold out⏎b⏎30⏎y⏎")
        goal = {
            "name": "Hold out",
            "when": "alarm full",
            "result": "bonus",
            "xp": 30,
            "hidden": True,
        }
        assert written(gm)["clocks"] == [{"name": "Alarm", "size": 6}]
        assert written(gm)["goals"] == [goal]
        assert "When Alarm is full, it is a bonus, for 30" in gm.text


async def test_a_mistake_shows_as_it_is_typed_and_is_not_kept(editor):
    async with showing(Builder(editor())) as gm:
        assert "No combatant called 'ghost'" in await gm.type("vghost out")
        assert "When Hulk is down to half" in await gm.type("<ctrl+u>hulk hp half")
        assert "An event cannot do 'save'" in await gm.type("⏎save x")
        assert "Escape again" in await gm.type("<escape>")
        assert "needs something to do or to say" in await gm.type("<escape>")
        assert written(gm) == {}


async def test_an_event_is_previewed_by_what_its_commands_would_do(editor):
    async with showing(Builder(editor())) as gm:
        shown = await gm.type("vround 3, hulk out⏎add raider zone 12; damage hulk 5")
        assert "When round 3 begins and Hulk is out:" in shown
        assert "Raider arrives in zone 12" in shown
        await gm.type("<escape>")
        assert written(gm)["events"] == [
            {"when": ["round 3", "hulk out"], "do": ["add raider zone 12", "damage hulk 5"]}
        ]


async def test_a_goal_is_not_named_after_a_foe_unless_the_gm_does_it(editor):
    async with showing(Builder(editor())) as gm:
        assert "Type your own under Name" in " ".join((await gm.type("ghulk out")).split())
        await gm.type("<escape>graider out<escape>")
        names = [goal["name"] for goal in written(gm)["goals"]]
        assert names == ["Take out the target", "Objective"]


@pytest.mark.parametrize("name", ["void cut", "cutthroat"])
def test_a_shortened_name_in_an_event_is_the_library_s(editor, name):
    opened = editor()
    lines = GoalLines(opened.rules, opened.preview.fight, opened.library)
    assert "Void Cutthroat" in " ".join(lines.results_of(f"add 2 {name} at hold"))


async def test_an_event_that_adds_a_blank_foe_says_so_and_the_forecast_names_it(editor):
    opened = editor(BASE.partition("enemies")[0])
    async with showing(Builder(opened)) as gm:
        assert "Zorb is someone new" in await gm.type("vround 2⏎add Zorb zone 9")
        await gm.type("<escape>")
    with pytest.raises(Refusal, match="Event 1 adds Zorb"):
        fight = with_typical_numbers(opened.rules, opened.library, opened.preview.fight).fight
        Playout(opened.rules, opened.library, fight).run(1, 0)


async def test_the_title_outlasts_the_top_line_s_own_words(editor):
    foes = "enemies = [{ from = 'raider' }]\nevents = [{ when = 'round 2', do = 'add raider' }]"
    text = f"title = 'Toll at Marrow Gap'\n{BASE.partition('enemies')[0]}{foes}"
    async with showing(Builder(editor(text))) as gm:
        assert "Toll at Marrow Gap" in gm.lines[0] and "with events" in gm.lines[0]


async def test_a_clocks_goal_is_renamed_hidden_and_removed_with_it(editor):
    async with showing(Builder(editor())) as gm:
        await gm.type(COUNTDOWN + "⏎Core⏎⏎⏎⏎⏎y⏎")
        goal = {"name": "Core is full", "when": "Core full", "result": "defeat", "hidden": True}
        assert written(gm)["goals"] == [goal]
        await gm.type("x")
        assert written(gm) == {}


async def test_a_typed_mistake_is_mended_and_the_comments_stay(editor):
    typed = BASE + '[[goals]]\nname = "Sink it"  # ours\nwhen = "hluk out"\n'
    async with showing(Builder(editor(typed))) as gm:
        assert "hluk" in await gm.type("k")
        assert "When Hulk is out" in await gm.type("⏎hulk out<escape>")
        assert gm.screen.editor.drafts.own.text == typed.replace("hluk", "hulk")


@pytest.mark.parametrize(
    ("key", "text", "wanted"),
    [
        ("when", "r", ["round", "raider"]),
        ("when", "us z", ["zone"]),
        ("when", "hulk hp ", ["half"]),
        ("when", "round ", []),
        ("when", "round 2 and alarm ", ["full", "empty", "reaches"]),
        ("when", "ash at gen", ["generator"]),
        ("when", "us pil", ["pilot"]),
        ("do", "add raider; dam", ["damage"]),
        ("do", "tick al", ["alarm"]),
        ("do", "sav", []),
    ],
)
def test_only_the_words_that_fit_are_completed(editor, key, text, wanted):
    made = editor(BASE + 'clocks = [{ name = "Alarm", size = 4 }]')
    lines = GoalLines(made.rules, made.preview.fight, made.library)
    assert list(lines.complete(key, text).words) == wanted


# For a party of level 3, a foe of level 3 is worth 40 XP and one of level 1 is worth 20.
RATED = """\
ship = { name = "Lark", level = 3, frame = "explorer", zone = 5 }
enemies = [{ name = "Hulk", level = 3, zone = 9 }, { name = "Gnat", level = 1, count = 2 }]
"""


@pytest.mark.parametrize(
    ("keys", "xp"),
    [
        ("gus zone 20", 40),
        ("ghulk out", 20),
        ("gany gnat out", 30),
        ("genemies out", None),
        ("gus zone 20⏎⏎b", None),
        ("gus zone 20⏎⏎⏎0", 0),
        ("gus zone 20⏎⏎⏎75", 75),
        ("CDrive⏎5⏎1⏎v", 40),
        ("vround 2⏎add gnat<escape>gus zone 20", 50),
    ],
)
async def test_a_new_victory_gives_half_the_xp_of_the_foes_left_at_large(editor, keys, xp):
    async with showing(Builder(editor(RATED))) as gm:
        await gm.type(f"{keys}<escape>")
        assert written(gm)["goals"][0].get("xp") == xp


async def test_a_written_victory_with_no_xp_is_pointed_out_and_left_alone(editor):
    text = RATED + 'goals = [{ name = "Run", when = "us zone 20" }]'
    async with showing(Builder(editor(text))) as gm:
        assert "It gives no XP" in await gm.type("k")
        await gm.type("⏎⏎<ctrl+u>Flee<escape>")
        assert written(gm)["goals"] == [{"name": "Flee", "when": "us zone 20"}]


async def test_a_new_victory_in_a_cinematic_scene_gives_what_a_drafted_one_does(editor):
    async with showing(Builder(editor('rules = "cinematic"\nship = { name = "Lark" }'))) as gm:
        await gm.type("ground 5<escape>")
        assert written(gm)["goals"][0]["xp"] == 80


@pytest.mark.parametrize("name", rules.NAMES)
async def test_x_puts_a_foe_that_an_event_adds_in_reserve(editor, name):
    opened = editor(f"""\
rules = "{name}"
ship = {{ name = "Lark" }}
enemies = [{{ name = "Zyx Hulk", hp = 7, count = 2 }}]
events = [{{ when = "round 2", do = "add zyx hulk" }}]
""")
    async with showing(Builder(opened)) as gm:
        assert "now waits in reserve" in await gm.type("jx")
        assert opened.get(("enemies", 0)) == {"name": "Zyx Hulk", "hp": 7, "reserve": True}
        assert "until an event adds it" in gm.text
        assert "Delete its stat block?" in await gm.type("x")
        await gm.type("y⏎")
        assert not opened.get(("enemies",))


async def test_a_reserve_shows_its_numbers_and_goes_at_once_if_no_event_adds_it(editor):
    async with showing(Builder(editor())) as gm:
        screen = await gm.type("k")
        assert "until you add it" in screen and "20/20" in screen
        assert "Raider" not in await gm.type("x")
