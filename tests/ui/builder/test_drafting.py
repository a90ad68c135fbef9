"""Having a fight drafted, and its odds changed."""

from contextlib import closing
from random import Random

import pytest

from tacship import rules
from tacship.copilot.forecast.balancing import BalancingJob
from tacship.copilot.forecast.foe_changes import FoeChanges
from tacship.copilot.forecast.playout import Playout
from tacship.core.errors import Refusal
from tacship.files.encounter_editor.drafting import draft_fight
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounters.typical_party import with_typical_numbers
from tacship.files.folders import bundled_encounters
from tacship.ui.screens.builder.encounter import Builder
from tacship.ui.screens.builder.panes import death_notes
from tests.copilot.duels import NARRATIVE
from tests.copilot.test_forecast_screen import until
from tests.ui.driver import running, showing

NEW = {
    "tactical": "btactical⏎Toll⏎Kite⏎Ana, Bo, Cy, Di⏎5⏎exp⏎",
    "narrative": "bnarr⏎Toll⏎Kite⏎Ana, Bo, Cy, Di⏎5⏎",
    "void": "bvoid⏎Toll⏎Kite⏎Ana, Bo, Cy, Di⏎med⏎",
    "cinematic": "bcine⏎Toll⏎Kite⏎Ana, Bo, Cy, Di⏎5⏎",
}
#: Ana never misses and each Hook hits twice first, so she wins if and only if there is one Hook.
TWO_HOOKS = (
    NARRATIVE.replace("tier = 2, hp = 1 }", "tier = 2, hp = 3 }")
    .replace("skill_bonus = 0", "skill_bonus = 50, count = 2")
    .replace("bluff = 2, intimidate = 2", "bluff = 50, intimidate = 50")
)


@pytest.fixture
def editing(tmp_path):
    def write(text):
        path = tmp_path / "fight.toml"
        path.write_text(text, encoding="utf-8")
        return EncounterEditor.open(path)

    return write


def party(ship, size=4):
    return f"ship = {{ name = 'Kite', {ship} }}\n" + "".join(
        f"[[crew]]\nname = '{name}'\n" for name in ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")[:size]
    )


@pytest.mark.parametrize("name", rules.NAMES)
async def test_a_new_encounter_offers_a_draft_and_each_draft_is_one_undo_step(name):
    async with running() as gm:
        assert "Press D to have a fight drafted" in await gm.type(NEW[name]) + await gm.send()
        editor = gm.screen.editor
        texts = [editor.drafts]
        for keys in ("D⏎", "r"):
            await gm.type(keys)
            fight = editor.preview.fight
            assert fight.opposition() and fight.goals and editor.drafts not in texts[-1:]
            assert {"features", "objects", "hazards", "events"} & editor.preview.document.keys()
            texts.append(editor.drafts)
        await gm.type("u")
        assert editor.drafts == texts[1]
        await gm.type("u")
        assert editor.drafts == texts[0]
        await gm.type("rp")
        assert gm.session.fight.opposition()


@pytest.mark.parametrize("threat", ["low", "extreme"])
def test_a_void_draft_for_a_ship_with_one_gun_has_no_paper_foes(editing, threat):
    printed = {"Gnat Skiff": 30, "Toll Cutter": 70, "Siege Barge": 140, "Crown Bastion": 280}
    editor = editing("rules = 'void'\n" + party("size = 'medium'"))
    for seed in range(4):
        draft_fight(editor, threat, Random(seed))
        for foe in editor.preview.fight.opposition():
            assert foe.hp >= printed[foe.sheet.name] / 2


async def test_the_threat_is_chosen_by_name_and_r_says_when_there_is_none():
    async with running() as gm:
        assert "D drafts a fight for this party" in await gm.type(NEW["tactical"])
        await gm.type("r")
        assert not gm.screen.editor.preview.fight.opposition()
        assert "threat severe" in await gm.type("Dsev⏎")
        assert "threat severe" in await gm.type("r")


@pytest.mark.parametrize(("level", "size"), [(1, 2), (4, 4), (11, 6), (20, 5)])
def test_a_tactical_draft_has_the_threat_that_was_asked_for(editing, level, size):
    editor = editing(party(f"level = {level}", size))
    for threat in ("trivial", "low", "moderate", "severe", "extreme"):
        draft_fight(editor, threat, Random(level))
        assert editor.rules.view(editor.preview.fight, None).threat.startswith(threat)


@pytest.mark.parametrize("tier", [4, 12, 20])
def test_a_narrative_draft_has_the_difficulty_that_was_asked_for(editing, tier):
    editor = editing("rules = 'narrative'\n" + party(f"tier = {tier}"))
    for threat in ("easy", "average", "challenging", "hard", "epic"):
        draft_fight(editor, threat, Random(tier))
        assert editor.rules.view(editor.preview.fight, None).threat.startswith(threat)


@pytest.mark.parametrize("path", sorted(bundled_encounters().glob("*.toml")), ids=lambda p: p.stem)
def test_a_draft_for_any_bundled_party_can_be_forecast(path):
    editor = EncounterEditor.open(path)
    crew = editor.get(("crew",))
    draft_fight(editor, editor.editing.drafting().usual_threat, Random(1))
    assert editor.get(("crew",)) == crew
    fight = with_typical_numbers(editor.rules, editor.library, editor.preview.fight).fight
    assert Playout(editor.rules, editor.library, fight).run(1, 0).rounds


def test_a_draft_needs_a_level(editing):
    with pytest.raises(Refusal, match="give the party's ship a level"):
        draft_fight(editing(party("hp = 9")), "low", Random(1))


@pytest.mark.parametrize(
    ("top", "foe", "easier"),
    [
        ("", "raider", ["Make each Raider weak", "Have 1 of Raider, not 2"]),
        ("rules = 'cinematic'\n", "patrol boat", ["Make each Patrol Boat weak"]),
        ("rules = 'narrative'\n", "corsair", ["Make each Corsair tier 3"]),
        ("rules = 'void'\n", "gnat skiff", ["Make each Gnat Skiff frailer, at 24 HP"]),
    ],
)
def test_each_rule_set_has_its_own_way_to_weaken_a_foe(editing, top, foe, easier):
    editor = editing(f"{top}{party('hp = 9')}[[enemies]]\nfrom = '{foe}'\ncount = 2")
    changes = FoeChanges(editor, editor.preview.fight)
    plans = list(changes.next_to(changes.unchanged, -1))
    assert [words for plan in plans for words in changes.in_words(plan)][: len(easier)] == easier
    before = editor.preview.fight
    editor.change(changes.values(plans[0]), here=True)
    assert editor.preview.fight != before


async def test_the_changes_are_shown_before_they_are_made_and_are_one_undo_step(editing):
    editor = editing(TWO_HOOKS)
    written = editor.drafts
    async with showing(Builder(editor)) as gm:
        assert "is 1 to 100" in await gm.type("o101⏎")
        await gm.type("<escape>o100%⏎")
        shown = await until(gm, "Proposed")
        assert "• Have 1 of Hook, not 2" in shown and editor.drafts == written
        await gm.type("⏎")
        assert len(editor.preview.fight.opposition()) == 1
        await gm.type("u")
        assert editor.drafts == written


async def test_escape_cancels_the_search_and_enter_waits_for_it():
    editor = EncounterEditor.open(bundled_encounters() / "last-light.toml")
    written = editor.drafts
    async with showing(Builder(editor)) as gm:
        assert "Searching" in await gm.type("o⏎⏎")
        assert "Building" in await gm.type("<escape>")
        assert editor.drafts == written


def test_odds_that_are_already_right_or_cannot_be_reached_change_nothing(editing):
    editor = editing(TWO_HOOKS)
    for wanted, is_near in ((0.01, True), (0.5, False)):
        with closing(BalancingJob(editor, editor.preview.fight, wanted, seed=1)) as job:
            proposal = job.wait()
        assert (proposal.values, proposal.is_near) == ({}, is_near)


def test_the_foes_that_an_event_adds_can_be_changed(editing):
    event = "[[events]]\nwhen = 'round 2'\ndo = 'add 2 void cutthroat at hold'"
    editor = editing(party("level = 3, frame = 'explorer'") + event)
    changes = FoeChanges(editor, editor.preview.fight)
    weak, fewer = changes.next_to(changes.unchanged, -1)
    assert list(changes.in_words(fewer)) == ["Have 1 of Void Cutthroat in event 1, not 2"]
    assert changes.values(fewer) == {("events", 0, "do"): ["add 1 void cutthroat at hold"]}
    editor.change(changes.values(weak), here=True)
    assert editor.get(("events", 0, "do")) == ["add 2 void cutthroat at hold adjustment weak"]
    *_, none = changes.next_to(fewer, -1)
    assert changes.values(none) == {("events", 0): None}


def test_a_lopsided_fight_takes_big_steps_and_ends_on_the_smallest_change(editing):
    editor = editing(TWO_HOOKS.replace("count = 2", "count = 8"))
    with closing(BalancingJob(editor, editor.preview.fight, 1, seed=1)) as job:
        proposal = job.wait()
    assert proposal.best.changes == ["Have 1 of Hook, not 8"]
    assert job.trials[1].changes not in (["Have 7 of Hook, not 8"], ["Make each Hook tier 1"])


def test_a_drafted_goal_that_leaves_foes_at_large_gives_xp(editing):
    editor = editing(party("level = 5, frame = 'explorer'"))
    worth = []
    for seed in range(8):
        draft_fight(editor, "moderate", Random(seed))
        goals = editor.preview.fight.goals.values()
        worth += (goal.xp for goal in goals if not goal.when[0].endswith(" out"))
    # Half of the moderate budget of 80, of which up to 9 may go unspent.
    assert worth and all(35 <= xp <= 40 for xp in worth)


def test_an_elite_or_weak_entry_is_listed_at_the_level_that_it_fights_at():
    kept = {"level": 4, "adjustment": "weak", "survived": "Toll"}
    assert rules.load("tactical").rating(kept) == "weak level 3 survivor"


@pytest.mark.parametrize("name", rules.NAMES)
async def test_a_dead_pc_is_marked_so(editing, name):
    crew = 'crew = [{ name = "Ana", out = "dead" }, { name = "Bo" }]'
    editor = editing(f'rules = "{name}"\nship = {{ name = "Kite" }}\n{crew}')
    async with showing(Builder(editor)) as gm:
        assert "Ana is dead" in await gm.type("j")
        assert any("▶ Ana" in line and " dead " in line[:33] for line in gm.lines)
    sheet = editor.rules.view(editor.preview.fight, "ana").sheet
    assert "dead" in str(sheet.lines).lower()


async def test_the_dead_leave_their_station_empty_and_are_not_in_the_budget(editing):
    # 80 XP is moderate for four PCs, and severe for three.
    editor = editing("""\
ship = { name = "Kite", level = 3, frame = "explorer", stations = [{ kind = "pilot" }] }
crew = [{ name = "A", at = "pilot", out = "dead" }, { name = "B" }, { name = "C" }, { name = "D" }]
enemies = [{ name = "Hulk", level = 5 }]
""")
    async with showing(Builder(editor)) as gm:
        assert "severe, 80 XP" in await gm.type("j")
        assert "Nobody is at pilot" in death_notes(editor.preview)[0][0]
        assert "A is dead" in await gm.type("D")
