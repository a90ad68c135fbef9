import pytest

from tacship.core.views.models import ClockRow, GoalRow
from tests.goals.fights import EVERY, clock, encounter, event, goal, to_round


@pytest.fixture(params=EVERY)
def fight(request, play):
    tables = clock("Jump Drive", 4), goal("Reach the beacon", xp=80), event("round 9", "Late.")
    return play(encounter(request.param, *tables))


def test_a_clock_stops_at_0_and_at_its_size(fight):
    assert fight.do("tick Jump Drive") == "Jump Drive: 0 → 1 of 4"
    assert fight.do("tick jump +9") == "Jump Drive: 1 → 4 of 4, full"
    assert fight.do("tick -9") == "Jump Drive: 4 → 0 of 4"
    assert fight.report["clocks"] == {"Jump Drive": 0}


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("clock Hull Breach 6", ClockRow("Hull Breach", 0, 6)),
        ('clock "Hull Breach" 6', ClockRow("Hull Breach", 0, 6)),
        ("clock Bay 2 6", ClockRow("Bay 2", 0, 6)),
        ("clock Jump 3", ClockRow("Jump", 0, 3)),
        ("clock Cold start 3 hidden", ClockRow("Cold start", 0, 3, hidden=True)),
        ("clock Air 6 start 6 each_round -1 hidden", ClockRow("Air", 6, 6, -1, hidden=True)),
        ("tick 4; clock jump drive 3", ClockRow("Jump Drive", 3, 3)),
        ("clock jump hidden", ClockRow("Jump Drive", 0, 4, hidden=True)),
        ("clock jump each_round 2", ClockRow("Jump Drive", 0, 4, 2)),
        ("clock jump hidden; clock jump reveal", ClockRow("Jump Drive", 0, 4)),
        ("clock Air 2; clock air remove", ClockRow("Jump Drive", 0, 4)),
    ],
)
def test_clock(fight, line, row):
    fight.do(line)
    assert fight.session.view().clocks[-1] == row


def test_a_clock_moves_as_each_round_ends(fight):
    fight.do("clock Air 3 start 3 each_round -2; clock jump each_round 1")
    to_round(fight, 1)
    assert fight.report["clocks"] == {"Jump Drive": 0, "Air": 3}
    to_round(fight, 2)
    assert fight.report["clocks"] == {"Jump Drive": 1, "Air": 1}
    to_round(fight, 6)
    assert fight.report["clocks"] == {"Jump Drive": 4, "Air": 0}


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("goal beacon", GoalRow("Reach the beacon", "victory", True, xp=80)),
        ("goal beacon; goal beacon unmet", GoalRow("Reach the beacon", "victory", False, xp=80)),
        ("goal Find the hidden base", GoalRow("Find the hidden base", "victory", True)),
        ("goal Defeat the regent bonus xp 30", GoalRow("Defeat the regent", "bonus", False, xp=30)),
        ("goal Rescue bonus met", GoalRow("Rescue", "bonus", True)),
        ('goal "Stay hidden" unmet', GoalRow("Stay hidden", "victory", False)),
        (
            "goal Too late when round 6 and jump full defeat hidden",
            GoalRow("Too late", "defeat", False, "round 6 and jump full", hidden=True),
        ),
        (
            "goal beacon xp 5 when vex out",
            GoalRow("Reach the beacon", "victory", False, "vex out", 5),
        ),
        ("goal Other; goal other remove", GoalRow("Reach the beacon", "victory", False, xp=80)),
    ],
)
def test_goal(fight, line, row):
    fight.do(line)
    assert fight.session.view().goals[-1] == row


def test_an_unmarked_goal_waits_for_its_test_to_come_true_again(fight):
    fight.do(
        "goal beacon when cutter hp half; set cutter hp 20; goal beacon unmet; damage cutter 1"
    )
    assert fight.report["goals"] == {"Reach the beacon": False}
    fight.do("heal cutter 5; damage cutter 5")
    assert fight.report["goals"] == {"Reach the beacon": True}


@pytest.mark.parametrize(
    ("line", "say", "do"),
    [
        ("event when vex out say What do we do now?", "What do we do now?", ()),
        (
            'event when vex out say "Hold on: here they come!" do add 2 raider do tick jump 2',
            "Hold on: here they come!",
            ("add 2 raider", "tick jump 2"),
        ),
        ('event do cond us "On fire" say "Fire!" when vex out', "Fire!", None),
    ],
)
def test_event(fight, line, say, do):
    fight.do(line)
    made = fight.session.view().events[-1]
    assert made.say == say
    assert do is None or made.do == do
    if made.when:
        assert say in fight.do("out vex")


def test_an_event_is_fired_or_removed_by_its_number(fight):
    assert "Late." in fight.do("event 1 fire")
    fight.do("event 1 remove")
    assert fight.session.view().events == ()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("clock Air", "Give the size"),
        ("clock Air 0", "The limit for a clock's size is 1 to"),
        ("clock 4", "cannot be a name"),
        ("clock Air 3 start 4", "The limit for where it starts is 0 to 3"),
        ("tick jmp", "No clock called 'jmp'"),
        ("goal", "Give the name"),
        ("goal Nothing remove", "No goal called 'Nothing'"),
        ("goal Run when cuter out", "No combatant called 'cuter'"),
        ("goal Leave when ready", "'ready' is not something to wait for"),
        ("event when round 2", "Give what to say or do"),
        ("event when round 2 do keep cutter", "An event cannot do 'keep'"),
        ("event 2 fire", "The limit for an event's number is 1 to 1"),
    ],
)
def test_refusals(fight, line, reason):
    assert reason in fight.refusal(line)


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("tick j", "jump-drive"),
        ("clock ", "jump-drive"),
        ("clock jump-drive h", "hidden"),
        ("clock Air 4 ea", "each_round"),
        ("goal bea", "reach-the-beacon"),
        ("goal reach-the-beacon ", "unmet"),
        ("goal reach-the-beacon rem", "remove"),
        ("goal Run when rai", "raider"),
        ("goal Run when cutter h", "hp"),
        ("goal Run when cutter out ", "and"),
        ("event ", "when"),
        ("event 1 d", "decline"),
        ("event when round 2 ", "say"),
        ("event when round 2 do a", "add"),
    ],
)
def test_completion(fight, line, word):
    assert word in fight.session.preview(line).completions


def test_what_is_hidden_reaches_the_players_only_once_revealed(fight):
    fight.do("clock Ambush 3 hidden; tick ambush; goal Spare them bonus hidden; goal spare")
    assert "Ambush" not in str(fight.players)
    assert "Spare" not in str(fight.players)
    fight.do("clock ambush reveal; goal spare reveal")
    assert fight.players["clocks"] == {"Jump Drive": 0, "Ambush": 1}
    assert fight.players["goals"] == {"Reach the beacon": False, "Spare them": True}
