"""A Hero Point or an undo can still avert the ending that is on offer."""

from tests.ui.driver import running

SCENE = """rules = "cinematic"
ship = { name = "Lark", hp = 10, reflex = 5 }
crew = [{ name = "Vex", init = 2 }, { name = "Bo", init = 1 }]
goals = [{ name = "Wrecked", when = "us out", result = "defeat" }]
[[hazards]]
name = "Gravel"
init = 20
actions = [{ name = "Pelt", target = "all", save = "reflex", dc = 15, damage = "6" }]
"""
OFFER = "Defeat › end"


def scene(tmp_path, damage="6"):
    path = tmp_path / "scene.toml"
    path.write_text(SCENE.replace('"6"', f'"{damage}"'))
    return running(path)


async def test_a_reroll_asks_who_pays_and_lifts_the_defeat(tmp_path):
    async with scene(tmp_path) as gm:
        assert OFFER in await gm.type("nt5⏎")
        assert "Who pays" in await gm.type("H")
        assert OFFER not in await gm.type("216⏎")
        assert (gm["Lark"]["hp"], gm["Vex"]["hero_points"], gm["Bo"]["hero_points"]) == (7, 1, 0)


async def test_the_offer_comes_back_after_a_reroll_that_fails_or_is_cancelled(tmp_path):
    async with scene(tmp_path) as gm:
        assert OFFER in await gm.type("nt5⏎H<escape>")
        assert OFFER in await gm.type("H⏎4⏎")
        screen = await gm.type("H")
        assert OFFER in screen and "only once" in screen


async def test_undo_takes_back_the_blow(tmp_path):
    async with scene(tmp_path) as gm:
        assert OFFER not in await gm.type("nt5⏎u")
        assert gm["Lark"]["hp"] == 10


async def test_a_reroll_at_the_damage_question_asks_who_pays_too(tmp_path):
    async with scene(tmp_path, "2d6") as gm:
        assert "Who pays" in await gm.type("nt5⏎H")
        await gm.type("216⏎8⏎")
        assert (gm["Lark"]["hp"], gm["Vex"]["hero_points"], gm["Bo"]["hero_points"]) == (6, 1, 0)
