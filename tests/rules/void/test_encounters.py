from random import Random

from tests.scenario import Scenario
from tests.test_random_play import LINES, play_one_line
from tests.ui.driver import running


async def test_the_duel_is_played_to_its_end_by_keys():
    async with running("lantern-duel") as gm:
        await gm.type("i20⏎18⏎16⏎14⏎5⏎t15⏎9⏎n")
        assert "•reach" in await gm.type("m<right><right><up>")
        await gm.type("⏎n2⏎n1⏎n1n20 40 hinder⏎n115 14⏎nn1⏎")
        assert (gm["Reaver"]["sp"], gm["Reaver"]["hp"]) == (0, 60 - 30 - 14)
        await gm.type("<escape>:ships mari 12 reaver 3⏎nnn118 50⏎")
        assert "wrecked" in gm["Reaver"]["conditions"]
        assert "Victory › end" in gm.text
        assert "Over in round 2: the enemy is wrecked" in await gm.type("⏎")


async def test_the_void_zooms_to_keep_every_ship_in_view():
    async with running("lantern-duel") as gm:
        text = await gm.type(":set reaver square cz90⏎")
        assert "◆" in text
        assert "◇" in text


def test_the_fire_aboard_is_played_to_its_end():
    fight = Scenario("ember-wake")
    fight.do("""
        init fenn 20 sabeth 18 garrick 16 odile 14 hull-rat-1 9 hull-rat-2 8 spark 5 artillery 4
        ships patient 12 cinderjack 6; next; next; move patient; next
        use extinguish; next
        move d4; use dash; move life-support; next
        use fire 17 28 disrupt 1 shields; next
        use evade; next
        damage hull-rat-1 hull-rat-2 11; next
        use fire 9; next; use fire 9; ships patient 12 cinderjack 6; next; next; next; next
        use reactivate 15; next
        use fire 19 52; douse all; end
    """)
    assert fight["Patient Heron"]["broken"] == []
    assert fight["Cinderjack"]["hp"] == 0
    assert fight.report["outcome"] == "destroyed"


def test_names_alone_are_enough(play):
    fight = play('rules = "void"\nship = { name = "Lark" }\nenemies = [{ name = "Hulk" }]')
    fight.do("init lark 9 hulk 3; ships lark 9 hulk 3; next; move hulk; next; next")
    fight.ask("use fire 15", "13", "7")
    assert (fight["Hulk"]["damage"], fight["Hulk"]["ac"]) == (7, 13)


def test_the_players_see_no_enemy_numbers_or_hidden_ships(turn):
    fight = turn(
        "add Ghost hidden true; damage ghost 3; damage reaver 13 piercing; ignite reaver c3"
    )
    seen = fight.players
    assert "Ghost" not in str(seen)
    assert "57" not in str(seen)
    assert seen["combatants"]["Reaver"]["fires"] == []


def test_random_play_with_names_alone(play):
    names = 'crew = [{ name = "Ana", at = "helm" }, { name = "Bo" }]\nenemies = [{ name = "Hulk" }]'
    session, chance = play(f'rules = "void"\n{names}').session, Random(1)
    for _ in range(LINES):
        play_one_line(session, chance)
