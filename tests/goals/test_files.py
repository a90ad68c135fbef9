"""Mistakes in an encounter's clocks, goals and events, and reloading them in mid-fight."""

import pytest

from tacship.cli import main
from tacship.files.encounters import encounter_file
from tacship.files.folders import bundled_encounters
from tests.goals.fights import EVERY, clock, encounter, event, goal


@pytest.fixture
def checked(tmp_path, capsys):
    def check(text):
        path = tmp_path / "fight.toml"
        path.write_text(text, encoding="utf-8")
        main(["check", str(path)])
        return capsys.readouterr().out.removeprefix(f"{path}:").strip()

    return check


def line_of(text, words):
    return next(at for at, line in enumerate(text.splitlines(), 1) if words in line)


@pytest.mark.parametrize("rules", EVERY)
@pytest.mark.parametrize(
    ("when", "hint"),
    [
        ("grey cuter out", "No combatant called 'grey-cuter'; did you mean 'grey-cutter'?"),
        ("rond 3", "did you mean 'round'?"),
        ("round three", "try round N"),
        ("round 0", "Rounds count from 1"),
        ("cutter hp -1", "never goes below 0"),
        ("cutter explodes", "WHO hp half, WHO out, WHO fled"),
        ("round 3 and vex out", "write several as a list"),
        ("Jump Dive full", "did you mean 'jump-drive'?"),
        ("jump reaches 5", "Jump Drive stops at 4"),
        ("nothing met", "No goal called 'nothing'"),
        ("2 cutter out", "The fight has only 1 of 'cutter'"),
        ("", "not something to wait for"),
    ],
)
def test_a_when_that_could_never_hold(checked, rules, when, hint):
    text = encounter(rules, clock("Jump Drive", 4), goal("Aim", ["round 2", when]))
    problem = checked(text)
    assert problem.startswith(f"{line_of(text, 'when =')}: when: ")
    assert hint in problem


@pytest.mark.parametrize(
    ("rules", "when", "hint"),
    [
        ("narrative", "us zone 20", "not something to wait for"),
        ("narrative", "cutter beyond 3", "not something to wait for"),
        ("narrative", "round 7", "The fight ends with round 6"),
        ("void", "us zone 20", "not something to wait for"),
        ("void", "us beyond 500", "measured from us"),
        ("tactical", "us zone 5000", "Zones go from"),
        ("tactical", "vex at airlok", "did you mean 'airlock'?"),
        ("tactical", "cutter at airlock", "Grey Cutter does not stand on a deck"),
        ("tactical", "grey cutter gunery broken", "did you mean 'gunnery'?"),
        ("tactical", "raider hangar broken", "No station on Raider called 'hangar'"),
    ],
)
def test_a_when_that_these_rules_could_never_meet(checked, rules, when, hint):
    top = "round_limit = 6" if rules == "narrative" else ""
    assert hint in checked(encounter(rules, event(when, "Now."), top=top))


@pytest.mark.parametrize("rules", EVERY)
@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("ad raider", "did you mean 'add'?"),
        ("add 2 raidr", "did you mean 'raider'?"),
        ("add raider wings 3", "wings"),
        ("add Moth hp 0", "hp"),
        ("damage nobody 5", "nobody"),
        ("damage cutter", "damage "),
        ("tick fuse", "There are no clocks"),
        ("cond cutter sleepy", "No condition called 'sleepy'"),
        ("end fled", "An event never ends the fight"),
        *((line, "An event cannot do") for line in ("next", "undo", "use evade", "event 1 reset")),
        *((line, "touches a file") for line in ("save x", "keep cutter", "carry", "reload")),
        ("vex: use evade", "An event cannot do"),
    ],
)
def test_a_do_that_could_never_work(checked, rules, line, hint):
    text = encounter(rules, f'[[events]]\ndo = [\n"note Fine",\n"{line}",\n]\nwhen = "round 2"')
    problem = checked(text)
    assert problem.startswith(f"{line_of(text, 'note Fine') + 1}: do: ")
    assert hint in problem


def test_a_value_that_a_sheet_cannot_hold(checked):
    assert "do: zone: " in checked(
        encounter("tactical", event("round 2", do="add raider zone 9999"))
    )


@pytest.mark.parametrize("rules", EVERY)
def test_what_only_later_play_makes_possible_is_no_mistake(checked, rules):
    tables = (
        event("Fuse full", do=["damage raider 2 1", "clear vex Marked", "out moth fled"]),
        event("round 2", do=["add 2 raider", 'add "Moth"', "clock Fuse 3", "goal Run bonus"]),
        goal("Aim", ["moth out", "3 raider out", "raider 4 hp 2", "run met"]),
    )
    assert checked(encounter(rules, *tables)) == "ok"


def test_a_member_of_the_party_who_is_absent_may_be_named(checked, tmp_path):
    party = 'ship.name = "Heron"\ncrew = [{ name = "Vex" }, { name = "Kai" }]'
    (tmp_path / "party.toml").write_text(party)
    text = 'party = "party.toml"\nabsent = ["Kai"]\n' + event("kai out", do="cond kai prone")
    assert checked(text).endswith("ok")


@pytest.mark.parametrize(
    ("tables", "hint"),
    [
        (clock("Air", 3) + clock("air", 4), "two clocks are called 'air'"),
        (goal("Run") + goal("Run"), "two goals are called 'run'"),
        (clock("Air", 3, start=4), "4 is above its size, 3"),
        (clock("Air", 0), "size"),
        (goal("Run", result="win"), "'win' is not one of"),
        (goal("Run", met=True), "unknown key 'met'"),
        (event("round 1") * 101, "the limit is 100 events"),
    ],
)
def test_other_mistakes(checked, tables, hint):
    assert hint in checked(encounter("tactical", tables))


@pytest.mark.parametrize(
    "path", encounter_file.available_encounters()["bundled"], ids=lambda path: path.stem
)
def test_a_bundled_encounter_passes_the_checks(checked, path):
    assert path.parent == bundled_encounters()
    assert checked(path.read_text(encoding="utf-8")).endswith("ok")


@pytest.mark.parametrize("rules", EVERY)
class TestReload:
    TABLES = (
        clock("Air", 6),
        goal("Run", result="bonus"),
        event("air reaches 2", "It thins.", ["add raider"]),
        event("air full", "It is gone."),
    )

    @pytest.fixture
    def fight(self, play, rules):
        return play(encounter(rules, *self.TABLES), "tick air 4; goal run; clock Mine 2")

    @pytest.fixture
    def reloaded(self, fight, tmp_path):
        def reload(old, new):
            path = tmp_path / "encounter.toml"
            assert old in path.read_text()
            path.write_text(path.read_text().replace(old, new))
            return fight.do("reload")

        return reload

    def test_keeps_progress(self, fight, reloaded):
        reloaded("size = 6", "size = 8")
        reloaded('"bonus"', '"bonus"\nxp = 5')
        assert fight.report["clocks"] == {"Air": 4, "Mine": 0}
        view = fight.session.view()
        assert (view.clocks[0].size, view.goals[0].xp, view.goals[0].met) == (8, 5, True)

    def test_does_not_fire_an_edited_event_again(self, fight, reloaded):
        assert reloaded("It thins.", "It grows thin.") == "Reloaded\nEvent 1 has changed"
        assert [each.status for each in fight.session.view().events] == ["fired", "waiting"]

    def test_fires_what_is_now_due(self, fight, reloaded):
        assert "It is gone." in reloaded("size = 6", "size = 3")
        assert fight.report["clocks"]["Air"] == 3

    def test_takes_new_ones_and_drops_old_ones(self, fight, reloaded):
        reloaded(self.TABLES[1] + self.TABLES[2], goal("Hide") + event("round 5", "Dawn."))
        assert fight.report["goals"] == {"Hide": False}
        assert [each.say for each in fight.session.view().events] == ["It is gone.", "Dawn."]
