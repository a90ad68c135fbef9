import json
from contextlib import closing
from math import sqrt

import pytest

from tacship.cli import main
from tacship.copilot.forecast.playout import ROUND_LIMIT, Playout
from tacship.copilot.forecast.pool import ForecastJob
from tacship.copilot.forecast.tally import chance_of
from tacship.core.errors import Refusal
from tacship.files.encounters import encounter_file
from tacship.files.folders import bundled_encounters
from tacship.files.library.loading import open_library
from tests.copilot.duels import DUELS, NARRATIVE, TACTICAL, VOID


@pytest.fixture
def written(tmp_path):
    def write(text):
        path = tmp_path / "duel.toml"
        path.write_text(text, encoding="utf-8")
        return path

    return write


def runs_of(path, count):
    """Played in this process."""
    file = encounter_file.EncounterFile(path)
    playout = Playout(file.rules, open_library(file.rules), file.begin(0))
    return [playout.run(1, number) for number in range(count)]


def forecast(name, **options):
    file = encounter_file.EncounterFile(encounter_file.find(name))
    with closing(ForecastJob(file.rules.name, file.begin(0), **options)) as job:
        return job.wait()


@pytest.mark.parametrize("rules", DUELS)
def test_it_agrees_with_the_exact_answer_on_a_duel(written, rules):
    text, exact = DUELS[rules]
    runs = runs_of(written(text), 600)
    share = sum(run.won for run in runs) / len(runs)
    assert share == pytest.approx(exact, abs=3 * sqrt(exact * (1 - exact) / len(runs)))
    assert all(run.hull == run.won for run in runs)


@pytest.mark.parametrize("path", sorted(bundled_encounters().glob("*.toml")), ids=lambda p: p.stem)
def test_every_bundled_encounter_can_be_played_out(path):
    (run,) = runs_of(path, 1)
    assert run.won + run.lost == 1 or run.rounds == ROUND_LIMIT


def test_a_seed_gives_the_same_result_on_any_number_of_cores():
    alone = forecast("glasswing-duel", runs=20, seed=7, cores=1)
    assert forecast("glasswing-duel", runs=20, seed=7, cores=2) == alone
    assert len(alone.hull) > 1


def test_it_stops_after_the_first_batch_that_brings_the_margin_to_5_points(written):
    # Wilson's interval for 0 of n reaches 3.84 / (n + 3.84), which is under 5% from n = 73.
    hopeless = NARRATIVE.replace("threshold = 1, skill_bonus = 0", "skill_bonus = 50")
    certain = forecast(str(written(hopeless)))
    assert (certain.runs, certain.chances["defeat"].chance) == (75, 1)


def test_where_it_stops_does_not_depend_on_the_cores_and_runs_stay_exact(written):
    duel = str(written(NARRATIVE))
    alone = forecast(duel, seed=3, cores=1)
    assert forecast(duel, seed=3, cores=2) == alone
    assert alone.runs % 25 == 0 and alone.chances["victory"].margin <= 0.05
    sooner = forecast(duel, seed=3, runs=alone.runs - 25)
    assert sooner.runs == alone.runs - 25
    assert sooner.chances["victory"].margin > 0.05


def test_a_fight_that_cannot_end_is_undecided(written):
    (run,) = runs_of(written(VOID.replace('["plasma-1"]', '["helm"]')), 1)
    assert (run.won, run.lost, run.rounds) == (False, False, ROUND_LIMIT)


def test_an_encounter_s_own_round_limit_decides_it(written):
    stalemate = NARRATIVE.replace("hp = 1", "hp = 50")
    assert runs_of(written(f"round_limit = 2\n{stalemate}"), 1)[0].won
    assert runs_of(written(f"round_limit = 2\nat_limit = 'defeat'\n{stalemate}"), 1)[0].lost


def test_the_crew_take_a_station_and_repair_it(written):
    adrift = TACTICAL.replace('at = "gunnery"', "skills = { crafting = 30 }")
    adrift = adrift.replace("hp = 1\n", "hp = 900\nbroken = ['gunnery']\n", 1)
    assert all(run.won for run in runs_of(written(adrift), 3))


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        (TACTICAL.replace("gunnery = 5", ""), "Ana's Gunnery"),
        (TACTICAL.replace("hp = 1\n", ""), "Lark's Hull and Hook's Hull"),
        (TACTICAL.replace('damage = "1d6 fire", ', ""), "a Strike with damage for Hook"),
        (NARRATIVE.replace("tier = 2, hp = 1 }", "hp = 1 }"), "Lark's Tier"),
        (VOID.replace("ac = 15", ""), "Hook's AC"),
    ],
    ids=range(5),
)
def test_a_number_that_is_not_on_file_is_named(written, text, missing):
    with pytest.raises(Refusal, match=f"not on file: {missing}"):
        runs_of(written(text), 1)


def test_someone_in_a_vacuum_needs_no_constitution_on_file(written):
    text = (bundled_encounters() / "knives-in-the-hold.toml").read_text(encoding="utf-8")
    text += "[[events]]\nwhen = 'round 1'\ndo = ['damage past-due 99', 'set bosun ac 99']"
    file = encounter_file.EncounterFile(written(text))
    run = Playout(file.rules, open_library(file.rules), file.begin(0)).run(1, 0, with_log=True)
    assert any("Quartermaster is out of breath" in line.gm for line in run.log)


def test_two_boosts_at_once_go_to_the_two_guns():
    file = encounter_file.EncounterFile(encounter_file.find("glasswing-duel"))
    run = Playout(file.rules, open_library(file.rules), file.begin(0)).run(1, 0, with_log=True)
    log = [line.gm for line in run.log]
    after = log[log.index("Bram: Efficient Boost") :]
    boosted = [line.split()[1] for line in after if " Boosted +" in line]
    assert boosted[:2] == ["gunnery", "gunnery-2"]


def test_the_margin_is_that_of_wilson_s_interval():
    # Published 95% intervals: 50 of 100 is 0.404 to 0.596, and 0 of 100 is 0 to 0.037.
    assert chance_of(50, 100) == pytest.approx((0.5, 0.096), abs=0.001)
    assert chance_of(0, 100) == pytest.approx((0, 0.037), abs=0.001)


def test_the_command_says_what_it_assumed_and_left_out(capsys):
    assert main(["forecast", "cinder-rock", "--runs", "2"]) == 0
    out, err = capsys.readouterr()
    for words in ("Victory", "Compromised", "Destroyed", "±", "Rounds", "Hull left, of 77"):
        assert words in out
    for words in ("plays both sides", "reserves stay out (Raider)", "Damage to the party"):
        assert words in " ".join(out.split())
    assert not err


def test_the_command_prints_json(written, capsys):
    main(["forecast", str(written(VOID)), "--runs", "10", "--seed", "3", "--json"])
    result = json.loads(capsys.readouterr().out)
    assert (result["rules"], result["runs"], result["seed"]) == ("void", 10, 3)
    endings = (result[name]["chance"] for name in ("victory", "defeat", "undecided"))
    assert sum(endings) == pytest.approx(1)
    assert sum(result["rounds"].values()) == sum(result["hull"].values()) == 10


@pytest.mark.parametrize(
    ("text", "runs", "reason"),
    [
        (TACTICAL, "0", "from 1 to 100,000 runs"),
        (TACTICAL, "100001", "from 1 to 100,000 runs"),
        (TACTICAL + "reserve = true", "1", "no enemy starts in this fight"),
        (VOID.replace("ac = 15", ""), "10", "Hook's AC"),
    ],
    ids=range(4),
)
def test_the_command_refuses_with_a_reason(written, capsys, text, runs, reason):
    assert main(["forecast", str(written(text)), "--runs", runs]) == 1
    assert reason in capsys.readouterr().err
