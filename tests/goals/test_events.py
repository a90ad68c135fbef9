import pytest

from tacship.cli import main
from tacship.copilot.suggestions import suggest
from tests.copilot.duels import DUELS
from tests.copilot.test_forecast import runs_of
from tests.goals.fights import EVERY, clock, encounter, event, goal, to_round

CONTACTS = "Two contacts drop out of the belt."
WAVE = event("round 2", CONTACTS, ["add 2 raider"])
SURRENDER = event("cutter hp half", "We yield!", ["out cutter surrendered"])


@pytest.mark.parametrize("rules", EVERY)
def test_it_fires_once_in_the_step_of_its_cause(play, rules):
    fight = play(encounter(rules, WAVE))
    assert CONTACTS in to_round(fight, 2)
    assert {"Raider 1", "Raider 2"} <= set(fight.report["combatants"])
    assert CONTACTS in fight.players["log"]
    assert not any("Event" in line or "add 2" in line for line in fight.players["log"])
    fight.do("undo")
    assert (fight.report["round"], len(fight.report["combatants"])) == (1, 3)
    to_round(fight, 4)
    assert fight.report["log"].count(CONTACTS) == 1


def test_reinforcements_get_a_place_in_the_order(play):
    fight = play(encounter("tactical", WAVE))
    to_round(fight, 2)
    assert {"Raider 1", "Raider 2"} <= set(fight.report["order"])


@pytest.mark.parametrize("rules", EVERY)
def test_the_preview_shows_it_and_enter_asks_nothing(play, rules):
    fight = play(encounter(rules, SURRENDER))
    previewed = [line.gm for line in fight.session.preview("set cutter hp 20").lines]
    assert previewed[-3:] == [
        "Event 1 (cutter hp half) fires",
        "We yield!",
        "Grey Cutter has surrendered",
    ]
    assert fight.ask("set cutter hp 20").owed is None or rules == "narrative"
    assert fight["Grey Cutter"]["reason"] == "surrendered"


def test_a_ship_destroyed_outright_does_not_then_surrender(play):
    fight = play(encounter("tactical", SURRENDER), "damage cutter 40")
    assert fight["Grey Cutter"]["reason"] == "destroyed"


def test_one_for_round_1_fires_as_a_narrative_fight_opens(play):
    fight = play(encounter("narrative", event("round 1", "Heave to!")))
    assert fight.players["log"] == ["Heave to!"]


@pytest.mark.parametrize("rules", EVERY)
def test_events_that_set_each_other_off_come_to_an_end(play, rules):
    down = event("Alarm full", "Down.", ["tick alarm -2"])
    up = event("Alarm empty", "Up.", ["tick alarm 2"])
    fight = play(encounter(rules, clock("Alarm", 2, start=1), up, down), "tick alarm")
    assert [line for line in fight.report["log"] if line in ("Up.", "Down.")] == ["Down.", "Up."]
    assert fight.report["clocks"] == {"Alarm": 2}


@pytest.mark.parametrize("rules", EVERY)
def test_a_second_wave_comes_before_the_victory(play, rules):
    wave = event("enemies out", do=["add raider"])
    fight = play(encounter(rules, goal("Clear the sky", "enemies out"), wave), "out cutter")
    assert fight.report["goals"] == {"Clear the sky": False}
    assert "Victory: Clear the sky" in fight.do("out raider")


def test_a_script_does_not_end_a_narrative_fight_ahead_of_the_second_wave(play):
    wave = event("enemies out", do=["add raider"])
    fight = play(encounter("narrative", wave), "tactic cutter flee; next")
    assert (fight["Grey Cutter"]["reason"], fight.report["outcome"]) == ("fled", None)
    assert fight.report["round"] == 2


def test_an_event_does_not_undo_the_goal_that_shares_its_cause(play):
    away = event("cutter beyond 5", do=["out cutter fled"])
    lost = goal("It gets away", "cutter beyond 5", result="defeat")
    assert play(encounter("tactical", away, lost), "set cutter zone 9").report["goals"] == {
        "It gets away": True
    }


@pytest.mark.parametrize("rules", EVERY)
def test_a_line_that_is_refused_is_reported_and_the_rest_go_on(play, rules):
    lines = ["heal cutter 1", "tick alarm"]
    fight = play(encounter(rules, clock("Alarm", 2), event("vex out", do=lines)), "remove cutter")
    assert "Event 1 did not do 'heal cutter 1': " in fight.do("out vex")
    assert (fight["Vex"]["out"], fight.report["clocks"]) == (True, {"Alarm": 1})
    assert not any("did not" in line for line in fight.players["log"])


def test_in_a_script_a_choice_goes_to_its_default(play):
    fight = play(encounter("void", event("vex out", do="damage cutter 30")), "out vex")
    assert fight["Grey Cutter"]["hp"] <= 10


class TestAQuestion:
    @pytest.fixture
    def fight(self, play):
        lines = ["check vex reflex dc 15 tick alarm", "cond vex prone"]
        return play(encounter("tactical", clock("Alarm", 4), event("cutter out", do=lines)))

    def test_is_asked_of_the_table(self, fight):
        assert fight.ask("out cutter").question.expected.can_skip
        assert fight.ask("out cutter", "s").fight
        assert fight.report["clocks"] == {"Alarm": 1}

    def test_can_be_answered_again_after_a_slip(self, fight):
        assert fight.ask("out cutter", "banana").refusal
        assert not fight["Grey Cutter"]["out"]

    def test_can_be_skipped_without_losing_the_command(self, fight):
        result = fight.ask("out cutter", "stop")
        assert any(line.gm.endswith("it was skipped") for line in result.lines)
        assert fight["Grey Cutter"]["out"]
        assert "prone" in fight["Vex"]["conditions"]

    def test_does_not_stop_a_script(self, fight):
        assert "did not do 'check vex reflex" in fight.do("out cutter")


@pytest.mark.parametrize("rules", EVERY)
class TestDeclining:
    def test_beforehand(self, play, rules):
        fight = play(encounter(rules, SURRENDER), "decline 1; set cutter hp 15")
        assert not fight["Grey Cutter"]["out"]
        assert "We yield!" in fight.do("event 1 reset")

    def test_afterwards_keeps_the_commands_since(self, play, rules):
        fight = play(encounter(rules, SURRENDER), "set cutter hp 15; add raider")
        assert "Declined: Event 1 (cutter hp half)" in fight.do("decline")
        assert (fight["Grey Cutter"]["hp"], fight["Grey Cutter"]["out"]) == (15, False)
        assert "Raider" in fight.report["combatants"]
        assert "We yield!" not in fight.players["log"]
        fight.do("undo")
        assert fight["Grey Cutter"]["out"]

    def test_is_refused_if_a_later_command_needs_it(self, play, rules):
        fight = play(encounter(rules, event("vex out", do="add raider")), "out vex; out raider")
        assert "Without that event, out raider could not be done" in fight.refusal("decline")

    def test_with_none_fired(self, play, rules):
        assert "No event has fired" in play(encounter(rules, SURRENDER)).refusal("decline")


@pytest.mark.parametrize("rules", EVERY)
@pytest.mark.parametrize(("wrong", "right"), [(5, 25), (25, 5), (20, 10)])
def test_an_amended_fight_fires_the_same_events_as_one_played_right(play, rules, wrong, right):
    tables = (
        clock("Reactor", 3, each_round=1),
        event("cutter hp half", "Help!", ["add 2 raider", "tick reactor"]),
        event("reactor full", "It blows.", ["damage cutter 1d4"]),
        goal("Last", "reactor full", xp=10),
    )
    rest = "; next" * 9
    amended = play(encounter(rules, *tables), f"set cutter hp {wrong}{rest}")
    amended.do(f"amend 10 set cutter hp {right}")
    played = play(encounter(rules, *tables), f"set cutter hp {right}{rest}")
    for key in ("events", "clocks", "goals"):
        assert getattr(amended.session.fight, key) == getattr(played.session.fight, key)
    assert amended.report["combatants"].keys() == played.report["combatants"].keys()
    assert amended.report["log"].count("Help!") == (right <= 20)


def test_it_fires_during_a_suggested_turn(play):
    fight = play(DUELS["tactical"][0], "next")
    while fight.session.fight.active.side == "party":
        fight.do("next")
    fight.do(f"event when us hp {fight.session.fight[fight.session.fight.us].hp - 1} say Ouch")
    assert "Ouch" in fight.do(f"{suggest(fight.session)[0]} cs")


@pytest.mark.parametrize("rules", DUELS)
@pytest.mark.parametrize("result", ["victory", "defeat"])
def test_a_forecast_fires_events_and_stops_at_a_goal(tmp_path, rules, result):
    path = tmp_path / "duel.toml"
    tables = clock("Fuse", 1) + event("round 1", do="tick fuse")
    path.write_text(DUELS[rules][0] + tables + goal("Bang", "fuse full", result=result))
    (run,) = runs_of(path, 1)
    assert (run.won, run.lost, run.rounds) == (result == "victory", result == "defeat", 1)


def test_a_script_prints_what_was_said_as_the_fight_opened(tmp_path, capsys):
    path, script = tmp_path / "fight.toml", tmp_path / "script.txt"
    path.write_text(encounter("narrative", event("round 1", "Heave to!")))
    script.write_text("next")
    assert main(["run", str(path), str(script), "--players"]) == 0
    assert capsys.readouterr().out == "Heave to!\nRound 2\n"


@pytest.mark.parametrize("rules", EVERY)
def test_a_surrender_lapses_if_one_blow_destroys_the_foe(play, rules):
    fight = play(encounter(rules, SURRENDER, goal("Alive", "cutter surrendered")))
    assert "We yield!" not in fight.do("damage cutter 500")
    assert not fight.report["goals"]["Alive"]
    fight.do("undo")
    assert "We yield!" in fight.do("set cutter hp 20")
    assert fight.report["goals"]["Alive"]


def test_those_who_arrive_as_a_round_starts_can_act_first(play):
    fight = play(
        encounter("tactical", event("round 2", CONTACTS, ["add raider", "init raider 99"]))
    )
    to_round(fight, 2)
    assert fight.report["active"] == "Raider"


def test_check_tells_of_a_when_that_holds_at_the_start(tmp_path, capsys):
    path = tmp_path / "back.toml"
    path.write_text(encounter("tactical", event("cutter hp 40", "Again!", []), WAVE))
    assert main(["check", str(path)]) == 0
    told = capsys.readouterr().out
    assert "Event 1 waits for cutter hp 40, which is already so at the start" in told
    assert "Event 2" not in told


def test_redoing_the_winning_command_offers_the_end_again(play):
    fight = play(encounter("tactical", clock("Jump", 1), goal("Away", "jump full")), "tick; undo")
    assert fight.session.run("redo").owed.lines == ("end",)


def test_a_check_can_move_a_clock_back(play):
    fight = play(encounter("tactical", clock("Reactor", 6)), "tick reactor 4")
    fight.do("check vex piloting dc 20 tick reactor back 30")
    assert fight.report["clocks"] == {"Reactor": 2}
