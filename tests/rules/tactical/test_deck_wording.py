"""What the completions, the questions and the log say in a fight on deck."""

from tests.rules.tactical.fights import BRUTE


def test_an_exact_match_is_the_first_completion(battle):
    fight = battle("Pia", "cond pia grabbed", creatures=[BRUTE])
    assert fight.session.preview("use escape").completions == ("escape", "escape-pod")


def test_only_a_flat_check_with_a_critical_result_shows_its_chance(battle):
    fight = battle("Pia", "cond pia grabbed", creatures=[BRUTE])
    assert fight.ask("use evade").question.hint == "80% success"
    fight.do("cond pia persistent 3 fire")
    assert fight.ask("next").question.hint == "30% success"
    fight.do("clear pia persistent; cond hulk glitching 1")
    assert "crit" in fight.ask("next").question.hint


def test_into_position_is_not_called_a_readied_action(battle):
    fight = battle(
        "Pia",
        "use into-position",
        crew={"Pia": {"class": "envoy"}},
        creatures=[BRUTE | {"at": "O4"}],
    )
    assert "Eno follows Pia's directive" in fight.do("release eno C4")


def test_an_edit_is_logged_in_words(battle):
    log = battle("Pia").do('edit pia strikes.1 {name = "knife", attack = 9, traits = ["agile"]}')
    assert log == "Pia: strikes 1 is knife (attack 9, traits agile)"
