"""How reactions are offered, declined and taken."""


def test_a_reaction_is_offered_and_declined_with_one_key(battle):
    fight = battle("Hulk")
    question = fight.ask("use cannon 25 10").question
    assert "Eno: Reposition Shield" in question.hint
    assert "Sam: Hack Munition" in question.hint
    assert question.kind == "offer"
    assert fight.us["sp"] == 36
    fight.ask("use cannon 25 10", "n")
    assert (fight.us["sp"], fight["Eno"]["reaction"]) == (26, True)


def test_a_reaction_asks_its_own_questions_and_is_undone_with_its_trigger(battle):
    fight = battle("Hulk")
    assert "Crafting +10 vs Reflex DC 20" in fight.prompt("use cannon 25 20", "1")
    fight.ask("use cannon 25 20", "1", "20", "n")
    assert (fight.us["sp"], fight["Eno"]["reaction"]) == (34, False)
    fight.do("undo")
    assert (fight.us["sp"], fight["Eno"]["reaction"]) == (36, True)


def test_a_script_declines(battle):
    assert battle("Hulk", "use cannon 25 10").us["sp"] == 26


def test_a_reaction_comes_back_as_its_owners_turn_starts(battle):
    fight = battle("Hulk", "use cannon 25 10 react eno reposition f")
    assert "Eno" not in fight.dice("use cannon 25 10")
    assert not fight.until("Pia")["Eno"]["reaction"]
    assert fight.until("Eno")["Eno"]["reaction"]


def test_a_broken_or_empty_station_offers_nothing(battle):
    fight = battle("Hulk", "break generator; set sam at K3")
    assert fight.ask("use cannon 25 10").question is None


def test_a_changed_degree_asks_for_the_damage_again(battle):
    fight = battle("Hulk", "break generator")
    assert "damage" in fight.prompt("use cannon 31 20", "y", "s")
    fight.ask("use cannon 31 20", "y", "s", "10")
    fight.do("set sam reaction on; use cannon 31 20 react sam hack s 7")
    assert fight.us["sp"] == 36 - 10 - 7


def test_a_bare_degree_is_asked_for_again_when_deflected(battle):
    assert battle("Hulk", "use cannon s 20 react sam hack s f").us["sp"] == 36


def test_several_reactions_meet_one_strike(battle):
    fight = battle("Dee", "use deploy-drone repair; next")
    fight.do("use cannon 25 30 react eno reposition s react dee drone-block")
    assert fight.us["sp"] == 36 - (30 - 2 - 18)
