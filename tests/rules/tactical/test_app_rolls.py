"""`set table rolls app`: the app rolls for the GM's side, and asks for the rest."""

from tests.rules.tactical.fights import BRUTE, CREW, foe

APP = {"table": {"rolls": "app", "reactions": False}}
ASK = {"table": {"reactions": False}}
BLAST = {"name": "Blast", "cost": 2, "save": "reflex", "dc": 20, "damage": "2d6 fire", "range": 3}


def test_by_default_an_enemys_roll_is_asked_for_with_a_tip_in_the_first_round(battle):
    fight = battle("Hulk")
    assert "set table rolls app" in fight.ask("use cannon").question.hint
    assert "set table" not in fight.until("Gus").ask("use strike").question.hint
    assert "set table" not in fight.until("Hulk").ask("use cannon").question.hint


def test_the_setting_completes_and_refuses_other_words(battle):
    fight = battle()
    assert fight.session.preview("set table ro").completions == ("rolls",)
    assert fight.session.preview("set table rolls ").completions == ("app", "ask")
    assert "set table rolls app, or ask" in fight.refusal("set table rolls on")


def test_an_enemy_attack_asks_nothing_and_rolls_as_enter_would(battle):
    asked, rolled = battle("Hulk", 'cond hulk "Aim" attack +30', **ASK), battle("Hulk", **APP)
    rolled.do('cond hulk "Aim" attack +30')
    assert rolled.ask("use cannon").lines == asked.ask("use cannon", "", "").lines
    assert rolled.us["sp"] < 36


def test_typed_totals_still_count_in_their_order(battle):
    fight = battle("Hulk", **APP)
    assert [throw.label for throw in fight.ask("use cannon 22").throws] == [
        "Cannon: piercing damage"
    ]
    fight.do("undo")
    assert not fight.ask("use cannon 22 7").throws
    assert fight.us["sp"] == 29


def test_the_partys_rolls_are_asked_for_and_only_those(battle):
    fight = battle("Hulk", hulk={"actions": [BLAST]}, **APP)
    assert "Kestrel, Reflex" in fight.prompt("use blast")
    assert fight.ask("use blast", "15").fight
    assert "damage" in fight.until("Gus").prompt("use strike", "22")


def test_what_is_not_on_file_is_still_asked_for(battle):
    fight = battle("Hulk", hulk={"strikes": [{"name": "Gun", "attack": 9}]}, **APP)
    assert "damage" in fight.prompt("use gun 25")


def test_a_preview_gives_the_odds_and_no_die(battle):
    preview = battle("Hulk", **APP).session.preview("use cannon")
    assert preview.question.prompt.startswith("The app rolls Hulk: Cannon")
    assert "60% hit" in preview.question.hint
    assert not preview.throws


def test_an_enemy_aims_at_the_nearest_but_asks_between_equals(battle):
    reach = {"strikes": [{"name": "Gun", "attack": 10, "damage": "1d8", "increment": 60}]}
    fight = battle("Brute", creatures=[BRUTE | reach | {"at": "J2"}], **APP)
    assert "Gun (Dee)" in fight.ask("use gun 5").lines[0].gm
    fight = battle("Brute", creatures=[BRUTE | reach], **APP)
    assert "which target" in fight.prompt("use gun")


def test_initiative_is_asked_for_the_party_alone(battle):
    fight = battle(enemies=[foe("Wasp", init=None, perception=None)], **APP)
    assert fight.ask("init", *["12"] * len(CREW)).fight
    assert "Everyone has an initiative" in fight.refusal("init")


def test_one_key_rolls_the_remaining_enemies_and_enter_only_one(battle):
    fight, crew = battle(enemies=[foe("Wasp", init=None)]), ["12"] * len(CREW)
    assert not fight.ask("init").question.expected.shortcuts
    assert ("*", "*") in fight.ask("init", *crew).question.expected.shortcuts
    assert "Wasp's initiative" in fight.prompt("init", *crew, "")
    assert len(fight.ask("init", *crew, "*").throws) == 2


def test_an_amendment_keeps_typed_totals_and_the_apps_dice(battle):
    fight = battle("Hulk", "note x", **ASK)
    fight.ask("use cannon", "22", "")
    before = fight.report["combatants"]
    fight.do("amend 2 set table rolls app")
    assert fight.report["combatants"] == before
    fight.ask("use cannon n20")
    before = fight.report["combatants"]
    fight.do("amend 3 note x")
    assert fight.report["combatants"] == before
