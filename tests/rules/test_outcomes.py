"""The end of a fight says what became of each foe, under every rule set."""

import pytest

from tacship.cli import main

FLEET = """
rules = "{rules}"
ship = {{ name = "Heron" }}
enemies = [{{ name = "Hag", hp = 5 }}, {{ name = "Skiff", hp = 4 }}, {{ name = "Moth", hp = 4 }}]
"""
EVERY = ["tactical", "narrative", "void"]


@pytest.mark.parametrize("rules", EVERY)
@pytest.mark.parametrize(
    ("script", "outcome", "words"),
    [
        ("out hag; end fled", "fled", "Hag is destroyed; Skiff and Moth have fled"),
        ("out hag skiff fled; end destroyed", "destroyed", "Hag and Skiff have fled; Moth is"),
        ("out hag skiff moth disabled; end", "destroyed", "the enemy is disabled"),
        ("out hag skiff moth escaped; end", "fled", "the enemy has escaped"),
        ("end surrendered", "surrendered", "the enemy has surrendered"),
        ("end destroyed", "destroyed", "the enemy is destroyed"),
        ("out hag; end escaped", "escaped", "the party has escaped"),
    ],
)
def test_the_outcome_tells_differing_fates_apart(play, rules, script, outcome, words):
    fight = play(FLEET.format(rules=rules))
    assert f"The fight is over: {words}" in fight.do(script)
    assert fight.report["outcome"] == outcome
    assert words in fight.report["ending"]


@pytest.mark.parametrize("rules", EVERY)
def test_the_players_are_not_told_of_an_undetected_foes_fate(play, rules):
    fight = play(FLEET.format(rules=rules), "hide moth; out moth fled; end destroyed")
    assert "Moth has fled" in fight.report["ending"]
    assert fight.players["ending"].endswith("the enemy is destroyed")
    assert "The fight is over: the enemy is destroyed" in fight.players["log"]


def test_one_ship_disabled_and_another_fled(play):
    fight = play(FLEET.format(rules="narrative"), "remove moth; damage hag 5; tactic skiff flee")
    assert "over: Hag is disabled; Skiff has fled" in fight.do("next")
    assert fight.report["outcome"] == "fled"


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("damage skiff moth 4; end", "the enemy is wrecked"),
        ("end fled", "Hag is wrecked; Skiff and Moth have fled"),
        ("end destroyed", "the enemy is destroyed"),
    ],
)
def test_a_wreck_is_not_destroyed_and_does_not_flee(play, script, words):
    fight = play(FLEET.format(rules="void"), "add Imp aboard hag side enemy; damage hag 5")
    assert fight.do(script).endswith(words)


def test_the_logs_summary_lists_what_is_still_wrong_aboard(tmp_path, capsys):
    script, save = tmp_path / "script.txt", str(tmp_path / "fight.tacship")
    script.write_text("ignite helm\nbreach engines engines\nset us sp 1\nend escaped")
    assert main(["run", "lantern-duel", str(script), "--save", save]) == 0
    assert main(["log", save]) == 0
    summary = capsys.readouterr().out.partition("## Summary")[2]
    assert all(words in summary for words in ("fire at", "2 breaches at", "1 of 10 SP"))
