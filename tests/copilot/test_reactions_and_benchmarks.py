from tacship.copilot.autoplay import Autoplayer
from tests.benchmarks import mirror_matches
from tests.rules.tactical.fights import encounter


def unattended(scenario, line):
    session = scenario.session
    player = Autoplayer(session.rules, session.library, lambda *_: None)
    return player.attempt(session.fight, line)


def test_it_takes_a_reaction_that_does_some_good(play):
    duelist = {"from": "Glasswing Duelist", "name": "Wing", "zone": 6, "heading": "down"}
    ally = {"from": "Raider", "name": "Pal", "zone": 5, "heading": "up"}
    scenario = play(encounter(enemies=[duelist], allies=[ally]), "init pal 99; next")
    lines = unattended(scenario, "use coilgun wing f").lines
    assert any("Riposte" in line.gm for line in lines)


def test_a_mirror_match_is_played_from_both_sides():
    counts = mirror_matches.results(["Raider"], [1])
    assert counts["won"] + counts["lost"] == 2
