"""Each listed action has a key, and keeps it for that combatant at that station."""

from random import Random

import pytest

from tacship import rules
from tacship.core.commands.options import ACTION_KEYS
from tacship.files.folders import bundled_encounters
from tacship.ui.screens.fight.controls import CONTROLS, key_of
from tests.scenario import Scenario
from tests.test_random_play import LINES, SEEDS, random_line, run_with_random_replies

ENCOUNTERS = sorted(path.stem for path in bundled_encounters().glob("*.toml"))


def keys(scenario, who):
    return {name: row.key for name, row in scenario.actions(who).items()}


def post(fight, unit):
    """Its station, or under the narrative rules its role."""
    if hasattr(unit, "role"):
        return unit.role, unit.aboard, unit.side
    station = fight.vessel(unit).station_at(unit.square)
    return station and (unit.aboard, station.id)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("encounter", ENCOUNTERS)
def test_an_action_keeps_its_key_through_random_play(encounter, seed):
    session, chance = Scenario(encounter, seed).session, Random(f"{encounter}{seed}")
    seen = {}
    for _ in range(LINES):
        line = random_line(session, chance)
        # These rebuild a sheet's own list of actions.
        is_refit = line.startswith("set ") and {"weapon", "class"} & set(line.split())
        if not (is_refit or line.startswith("ability ")):
            run_with_random_replies(session, line, chance)
        for unit in session.fight.combatants.values():
            sheet = session.view(unit.id).sheet
            listed = [row.key for row in sheet.actions]
            assert listed == [key for key in ACTION_KEYS if key in listed], line
            for row in sheet.actions:
                action = row.line.rpartition(": ")[2]
                where = (unit.id, post(session.fight, unit), row.name, action)
                # Two bays of one weapon list the same action twice.
                twins = [each.key for each in sheet.actions if each.line == row.line]
                assert len(twins) > 1 or seen.setdefault(where, row.key) == row.key, (line, where)


@pytest.mark.parametrize("name", rules.NAMES)
def test_no_command_or_control_has_an_actions_key(name):
    taken = {verb.key for verb in rules.load(name).verbs.values()}
    taken.update(map(key_of, CONTROLS))
    assert taken.isdisjoint(ACTION_KEYS)
    assert len(set(ACTION_KEYS)) == len(ACTION_KEYS)


def test_what_comes_and_goes_has_a_letter_and_leaves_the_digits_alone():
    fight = Scenario("cinder-rock")
    before = keys(fight, "vex")
    assert "".join(before.values()) == "1234567"
    fight.do("cond vex prone; add Rat hp 5 at generator")
    added = {"Strike": "8", "Demoralize": "D", "Stand": "S", "Take Cover": "O"}
    assert keys(fight, "vex") == before | added
    fight.do("break pilot")
    assert keys(fight, "vex")["Repair Station"] == "R"


def test_a_gunner_keeps_the_keys_when_the_weapons_are_swapped(tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(
        'crew = [{ name = "Bo", at = "gunnery" }]\n'
        '[ship]\nname = "Kestrel"\nlevel = 9\nframe = "explorer"\n'
        '[[ship.stations]]\nkind = "gunnery"\nupgrades = ["secondary-armaments"]\n'
        'weapon = "light-laser-cannon"\nsecond_weapon = "fragment-launcher"\n'
    )
    fight = Scenario(path)
    before = keys(fight, "bo")
    fight.do("bo: use swap-armament")
    after = keys(fight, "bo")
    assert after.keys() != before.keys()
    assert before | after == after | before


def test_the_key_to_close_on_a_ship_outlasts_the_ships_before_it():
    fight = Scenario("lantern-duel")
    fight.do("add Skiff kind ship hp 20 square B2; add Barge kind ship hp 20 square B9; next")
    while not fight.session.fight.in_phase:
        fight.do("next")
    key = keys(fight, "marigold")["Close on Barge"]
    fight.do("out reaver fled; remove skiff")
    assert keys(fight, "marigold") == {"Fly": "1", "Close on Barge": key}


def with_tricks(tmp_path, count):
    tricks = ", ".join(f'{{ name = "Trick {number}" }}' for number in range(count))
    path = tmp_path / "fight.toml"
    path.write_text(
        f'ship = {{ name = "Kestrel" }}\nenemies = [{{ name = "Hulk", actions = [{tricks}] }}]'
    )
    return keys(Scenario(path), "hulk")


def test_thirty_actions_have_a_key_each(tmp_path):
    listed = with_tricks(tmp_path, 30)
    assert {f"Trick {number}" for number in range(30)} < listed.keys()
    assert len(set(listed.values()) & set(ACTION_KEYS)) == len(listed)


def test_actions_past_the_last_key_are_still_listed(tmp_path):
    listed = with_tricks(tmp_path, 50)
    assert {f"Trick {number}" for number in range(50)} < listed.keys()
    assert "".join(listed.values()).rstrip() == ACTION_KEYS
