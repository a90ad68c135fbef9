"""Opening, leaving and coming back to fights."""

import shutil

from tacship.files.encounters import encounter_file
from tests.ui.driver import running


async def test_reopening_gives_the_same_turn_with_its_log_and_its_undo():
    async with running("cinder-rock") as gm:
        await gm.type("ndus 25⏎hus 2⏎u")
        before = gm.report
    async with running("cinder-rock") as gm:
        assert gm.report == before
        assert "Wayfarer takes 25" in gm.text
        await gm.type("U")
        assert gm["Wayfarer"]["hp"] == 74
        await gm.type("uuu")
        assert (gm.report["round"], gm["Wayfarer"]["sp"]) == (0, 20)


async def test_opening_another_encounter_mid_fight_keeps_both():
    async with running("cinder-rock") as gm:
        await gm.type("dus 5⏎")
        assert "IN PROGRESS" in await gm.type("o")
        await gm.type("/mite⏎:note second fight⏎o/cinder⏎")
        assert gm["Wayfarer"]["sp"] == 15
        assert "Note: second fight" in await gm.type("o/mite⏎")


async def test_starting_afresh_keeps_the_unfinished_fight(home):
    async with running("cinder-rock") as gm:
        await gm.type("dus 5⏎ojn")
        assert gm["Wayfarer"]["sp"] == 20
    assert len(list(home.glob("fights/*.tacship"))) == 2


async def test_the_gm_is_asked_when_the_file_has_changed(tmp_path):
    path = shutil.copy(encounter_file.find("cinder-rock"), tmp_path / "mine.toml")
    async with running(path) as gm:
        await gm.type("dus 5⏎")
    path.write_text(path.read_text().replace("sp = 20", "sp = 30"))
    async with running(path) as gm:
        assert "has changed" in gm.text
        await gm.type("⏎")
        assert gm["Wayfarer"]["sp"] == 15
    async with running(path) as gm:
        await gm.type("j⏎")
        assert gm["Wayfarer"]["sp"] == 30


async def test_bad_files_are_listed_with_their_reasons(home, tmp_path, monkeypatch):
    (home / "fights").mkdir(parents=True)
    (home / "fights" / "torn.tacship").write_bytes(b"not a save")
    (tmp_path / "typo.toml").write_text('[[enemies]]\nname = "Hulk"\nhull = 5\n')
    monkeypatch.chdir(tmp_path)
    async with running(size=(200, 40)) as gm:
        assert "typo.toml:3: unknown key 'hull'" in await gm.type("/typo⏎")
        assert "damaged" in await gm.type("<escape>/torn⏎")


async def test_an_encounters_preview_says_that_enter_resumes_its_fight():
    async with running("cinder-rock", size=(200, 42)) as gm:
        shown = await gm.type("noj")
        assert "Enter resumes your fight “Ambush at Cinder Rock”, in round 1. n starts" in shown
        assert "Before the fight" not in shown
        assert "Before the fight" in await gm.type("j")


async def test_a_fight_in_which_nothing_happened_is_not_said_to_resume():
    async with running("cinder-rock") as gm:
        assert "Before the fight" in await gm.type("o")
