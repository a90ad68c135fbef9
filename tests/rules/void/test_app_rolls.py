"""Who rolls in the void: `set table rolls` and `set table ship-initiative`."""

OPENING = "init ana 20 bo 15 cy 10 reaver 5; set table ship-initiative ask"


def test_ship_initiative_is_asked_for_every_round(before):
    fight = before(OPENING)
    for later_turns in (5, 3):
        assert "Lark's initiative" in fight.ask("next").question.prompt
        log = [line.gm for line in fight.ask("next", "7", "18").lines]
        assert {"Lark: ship initiative 7", "Reaver: ship initiative 18"} <= set(log)
        fight.do("next;" * later_turns)


def test_the_app_rolls_the_enemys_ship_initiative(before):
    fight = before(f"{OPENING}; set table rolls app")
    assert len(fight.ask("next", "40").throws) == 1
    assert not fight.ask("ships", "41").throws


def test_a_total_given_beforehand_is_not_asked_for(before):
    fight = before(f"{OPENING}; ships lark 9")
    assert "Reaver's initiative" in fight.ask("next").question.prompt


def test_an_enemys_critical_hit_asks_nothing_and_the_partys_does(turn):
    fight = turn("set table rolls app; next")
    assert fight.ask("use fire reaver n20").question
    fight.do("next; next")
    result = fight.ask("use plasma lark n20 fire")
    assert "Lark suffers a critical effect: Fire" in [line.gm for line in result.lines]
    fight.do("undo")
    assert "Which effect" in [throw.label for throw in fight.ask("use plasma lark n20").throws]


def test_a_roll_says_when_advantage_and_disadvantage_cancel(turn):
    fight = turn("next; cond bo poisoned")
    assert "(adv and dis cancel)" in fight.do("use fire reaver adv 3")
    fight.do("undo; cond bo directed")
    assert "adv and dis cancel" in fight.ask("use fire reaver").question.hint
