"""What a forecast plays beside the two sides, what it assumes, and what it finds out."""

import json
from contextlib import closing

import pytest

from tacship import rules
from tacship.cli import main
from tacship.copilot.forecast import wording
from tacship.copilot.forecast.playout import Playout
from tacship.copilot.forecast.report import Damage, Reporter
from tacship.copilot.forecast.tally import Tally
from tacship.core.commands.answers import Mode
from tacship.core.errors import Refusal
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.library.loading import open_library
from tacship.session import opening
from tests.copilot.duels import NARRATIVE, TACTICAL, VOID

CINEMATIC = """
rules = "cinematic"
[ship]
name = "Lark"
level = 1
[[crew]]
name = "Ana"
gunnery = 9
perception = 5
skills = { piloting = 7, crafting = 7 }
[[enemies]]
name = "Hook"
level = 1
hp = 1
sp = 0
"""
#: In each, the foe's entry comes last, so that keys can be added to it.
DUELS = {
    "tactical": TACTICAL,
    "void": VOID,
    "cinematic": CINEMATIC,
    "narrative": NARRATIVE.partition("enemies")[0]
    + "[[enemies]]\nname = 'Hook'\ntier = 2\nhp = 1\n",
}
NAMES_ALONE = {
    "tactical": "ship = { name = 'Lark', level = 3 }\nenemies = [{ from = 'raider' }]",
    "void": "ship = { name = 'Lark' }\nenemies = [{ from = 'gnat skiff' }]",
    "cinematic": "ship = { name = 'Lark', level = 3 }\nenemies = [{ from = 'patrol boat' }]",
    "narrative": "ship = { name = 'Lark', tier = 3 }\nenemies = [{ from = 'corsair' }]",
}
under_every_rule_set = pytest.mark.parametrize("name", rules.NAMES)


def sturdy(name):
    """The duel, with a ship that cannot be beaten."""
    text = DUELS[name].replace("hp = 1", "hp = 900", 1)
    return CINEMATIC.replace("level = 1", "level = 1\nhp = 900", 1) if name == "cinematic" else text


@pytest.fixture
def file(tmp_path):
    def write(text):
        path = tmp_path / "fight.toml"
        path.write_text(text, encoding="utf-8")
        return EncounterFile(path)

    return write


def played(encounter, count=4, fight=None):
    """The forecast and its runs, with their logs, played in this process."""
    library = open_library(encounter.rules)
    reporter, tally = Reporter(encounter.rules, library, fight or encounter.begin(0), 1), Tally()
    playout = Playout(encounter.rules, library, reporter.fight)
    runs = [playout.run(1, number, with_log=True) for number in range(count)]
    for run in runs:
        tally.add(run)
    return reporter.report(tally), runs


def words_of(forecast):
    return " ".join(text.strip() for line in wording.lines(forecast, 500) for text, _ in line)


def log_of(run):
    return "\n".join(line.gm for line in run.log)


@under_every_rule_set
def test_a_hidden_foe_is_revealed_and_fought(file, name):
    forecast, runs = played(file(sturdy(name) + "hidden = true\n"))
    assert all(run.won for run in runs)
    assert "A hidden enemy is revealed" in words_of(forecast)


@under_every_rule_set
def test_a_foe_that_an_event_reveals_is_left_to_the_event(file, name):
    cue = "hidden = true\n[[events]]\nwhen = 'round 3'\ndo = 'reveal hook'\n"
    forecast, runs = played(file(sturdy(name) + cue))
    assert all("Hook is revealed" not in log_of(run).partition("Round 3")[0] for run in runs)
    assert "A hidden enemy is revealed" not in words_of(forecast)


@pytest.mark.parametrize("name", ["tactical", "void", "cinematic"])
def test_it_waits_for_a_wave_that_is_due_and_leaves_other_reserves_out(file, name):
    wave = "reserve = true\n[[enemies]]\nname = 'Spare'\nreserve = true\n"
    wave += "[[events]]\nwhen = 'round 3'\ndo = 'add hook'\n"
    forecast, runs = played(file(sturdy(name) + wave))
    assert all(run.won and run.rounds >= 3 for run in runs)
    assert "reserves stay out (Spare)" in words_of(forecast)


@under_every_rule_set
def test_it_says_that_it_cannot_judge_a_goal_that_the_gm_marks(file, name):
    goals = "[[goals]]\nname = 'Parley'\n[[goals]]\nname = 'Win'\nwhen = 'hook out'\n"
    forecast, _ = played(file(sturdy(name) + goals))
    assert "cannot judge a goal that you mark yourself: Parley" in words_of(forecast)
    assert {goal: odds.chance for goal, odds in forecast.goals.items()} == {"Win": 1}


@under_every_rule_set
def test_damage_is_put_down_to_whoever_dealt_it(file, name):
    forecast, _ = played(file(sturdy(name).replace("hp = 1\n", "hp = 4\n")), 8)
    (dealer,) = {each.who for each in forecast.damage_to_enemies}
    assert dealer == ("Lark" if name == "void" else "Ana")
    dealt = sum(each.per_run for each in forecast.damage_to_enemies)
    # Only under the narrative rules can Hook repair itself, and be damaged again.
    assert dealt >= 4 if name == "narrative" else dealt == pytest.approx(4)
    assert {each.who for each in forecast.damage_to_party} == {"Hook"}


def test_a_hazard_s_damage_is_its_own_though_a_move_set_it_off(file):
    mine = TACTICAL.partition("[[enemies]]")[0].replace("hp = 1\n", "hp = 900\nreflex = -30\n")
    mine += "[[hazards]]\nfrom = 'contact mine'\nzone = 2\n"
    mine += TACTICAL[TACTICAL.index("[[enemies]]") :].replace("zone = 1", "zone = 30")
    mine = mine.replace("stations = [", "stations = ['pilot', ").replace("gunnery = 5", "")
    mine = mine.replace('at = "gunnery"', "at = 'pilot'\nperception = -30")
    forecast, _ = played(file(mine + "[[goals]]\nname = 'Go'\nwhen = 'us zone 4'"), 2)
    assert ("Contact Mine", "Detonate") in [each[:2] for each in forecast.damage_to_party]


def test_it_names_the_pc_and_the_station_with_nothing_to_do(file):
    # Bo is stunned throughout, and Ana has her gun.
    text = sturdy("tactical").replace("hp = 1\n", "hp = 30\n")
    text = text.replace("stations = [", "stations = ['conduit', ")
    text += "[[crew]]\nname = 'Bo'\n[[events]]\nwhen = 'round 1'\ndo = 'cond bo paralyzed'\n"
    forecast, _ = played(file(text), 2)
    assert (forecast.idle_crew, forecast.idle_stations) == ({"Bo": 1}, ["conduit"])
    assert "Bo, in 100% of rounds; the conduit station" in words_of(forecast)


@under_every_rule_set
def test_a_party_of_names_alone_is_played_on_typical_numbers(file, name):
    crew = "".join(f"\n[[crew]]\nname = '{pc}'" for pc in ("Ana", "Bo", "Cy"))
    forecast, _ = played(file(f"rules = '{name}'\n{NAMES_ALONE[name]}{crew}"), 3)
    assert "Typical numbers for level 3 are assumed" in forecast.cautions[0]
    assert {each.who for each in forecast.damage_to_enemies} & {"Ana", "Bo", "Cy"}


def test_with_no_level_to_go_by_the_missing_numbers_are_named(file):
    with pytest.raises(Refusal, match="Lark's Hull"):
        played(file(NAMES_ALONE["tactical"].replace(", level = 3", "")))


@under_every_rule_set
def test_a_run_is_the_same_with_its_log_and_whatever_dice_the_fight_has_coming(file, name):
    encounter = file(sturdy(name))
    library = open_library(encounter.rules)
    first, second = (Playout(encounter.rules, library, encounter.begin(seed)) for seed in (1, 2))
    logged = second.run(5, 3, with_log=True)
    assert logged.log
    assert [first.run(5, number) for number in range(4)][3] == logged._replace(log=[])


@under_every_rule_set
def test_a_save_is_forecast_from_where_it_stands_and_is_not_changed(file, name, tmp_path, capsys):
    save = tmp_path / "mid.tacship"
    with closing(opening.start(file(sturdy(name)), save, 1)) as session:
        while session.fight.round < 3:
            assert session.run("next", mode=Mode.SCRIPT).fight
        session.run("set us hp 400", mode=Mode.SCRIPT)
        before = save.read_bytes()
        assert main(["forecast", str(save), "--runs", "3", "--json"]) == 0
        assert save.read_bytes() == before
        result = json.loads(capsys.readouterr().out)
        assert result["from_round"] == 3 <= min(map(int, result["rounds"]))
        assert max(map(int, result["hull"])) < 900
        assert result["typical_run"]["log"] and result["bad_run"]["log"]
        session.run("out hook", mode=Mode.SCRIPT)
    assert main(["forecast", str(save)]) == 1
    assert "already decided" in capsys.readouterr().err


def test_the_command_prints_both_logs_on_request(file, tmp_path, capsys):
    file(NARRATIVE)
    assert (
        main(["forecast", str(tmp_path / "fight.toml"), "--runs", "20", "--seed", "1", "--logs"])
        == 0
    )
    out = capsys.readouterr().out
    assert "A typical run: " in out and "A bad run: defeat in round" in out and "Hook: " in out


def test_a_trifle_of_damage_gets_no_row_and_an_ability_left_out_gets_its_reason(tmp_path):
    path = tmp_path / "fight.toml"
    foe = "{ from = 'raider', actions = [{ name = 'Gloat', summary = 'It gloats.' }] }"
    ship = "{ name = 'Kite', level = 3, frame = 'explorer' }"
    path.write_text(f"ship = {ship}\ncrew = [{{ name = 'Ana' }}]\nenemies = [{foe}]", "utf-8")
    file = EncounterFile(path)
    library = open_library(file.rules)
    reporter, tally = Reporter(file.rules, library, file.begin(0), 1), Tally()
    tally.add(Playout(file.rules, library, reporter.fight).run(1, 0))
    taken = [Damage("Raider", "Coilgun", 99.7, 0.997), Damage("Raider", "Hum", 0.3, 0.003)]
    lines = wording.lines(reporter.report(tally)._replace(damage_to_party=taken), 200)
    text = "".join(piece for line in lines for piece, _ in line)
    assert "Raider: Coilgun" in text and "Raider: Hum" not in text
    assert "Raider: Gloat (the co-pilot cannot tell what it is worth)" in text
