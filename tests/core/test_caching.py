"""A row is remembered while its combatant is unchanged, yet follows all else that it shows."""

import sys
from random import Random
from types import FunctionType

import pytest

from tacship.copilot.forecast.playout import Playout
from tacship.core import caching
from tacship.core.models import FIELDS_READ, cached_properties
from tacship.files.encounters.encounter_file import EncounterFile, available_encounters
from tacship.files.library.loading import open_library
from tacship.rules.tactical.state.sheet import Station
from tests.scenario import Scenario
from tests.test_random_play import LINES, SEEDS, random_line, run_with_random_replies

VOID = """
rules = "void"
ship = { name = "Lark", size = "medium" }
crew = [{ name = "Ana", at = "helm" }]
objects = [{ name = "Rock", hp = 50 }]
"""
NARRATIVE = """
rules = "narrative"
ship = { name = "Lark" }
crew = [{ name = "Ana", role = "pilot", level = 5 }]
enemies = [{ name = "Hulk", tier = 4 }]
"""


def row(view, who):
    return next(standing for standing in view.roster if standing.who == who)


def test_a_row_is_not_worked_out_again_for_someone_unchanged(play):
    fight = play(VOID)
    before = row(fight.session.view(), "ana")
    fight.do("damage rock 5")
    assert row(fight.session.view(), "ana") is before


def test_a_row_follows_what_happens_to_the_ship(play):
    fight = play(VOID)
    assert row(fight.session.view(), "ana").notes == ""
    fight.do("ignite helm")
    assert row(fight.session.view(), "ana").notes == "in a fire"


def test_a_party_ships_card_follows_its_crews_level(play):
    def tier(fight):
        return fight.session.view().stage[0].lines[-1][0].text

    # A party of fewer than four counts as one level lower.
    fight = play(NARRATIVE)
    assert tier(fight) == "Tier 4"
    fight.do("set ana level 7")
    assert tier(fight) == "Tier 6"


def test_the_players_see_no_health_or_condition_on_scenery_until_it_is_hit(play):
    fight = play(VOID)
    rock = row(fight.session.broadcast().view, "rock")
    assert (rock.health.text, rock.notes) == ("detected", "")
    fight.do("damage rock 25")
    assert row(fight.session.broadcast().view, "rock").health.text == "damaged"


def cached_functions():
    """Each place where a module or a class of ours holds one of `caching`'s wrappers."""
    modules = [module for name, module in sys.modules.items() if name.startswith("tacship.")]
    classes = {each for module in modules for each in vars(module).values() if is_our_class(each)}
    for owner in (*modules, *classes):
        for name, value in vars(owner).items():
            function = value.fget if isinstance(value, property) else value
            if isinstance(function, FunctionType) and function.__globals__ is vars(caching):
                plain = getattr(function, "__wrapped__", None)
                if plain:
                    yield owner, name, plain if function is value else property(plain)


def is_our_class(value):
    return isinstance(value, type) and value.__module__.startswith("tacship.")


def everything_shown(session, line, selected):
    rules, fight = session.rules, session.fight
    known = rules.as_players_know(fight)
    return {
        "views": [rules.view(fight, None), rules.view(fight, selected), rules.view(known, None)],
        "reports": [rules.report(fight), rules.report(known)],
        "the players' copy": known,
        "preview": session.preview(line),
    }


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("path", available_encounters()["bundled"], ids=lambda path: path.stem)
def test_a_random_fight_shows_the_same_without_the_caches(path, seed):
    session, chance = Scenario(path, seed).session, Random(f"caches {path.stem} {seed}")
    uncached = list(cached_functions())
    assert uncached
    for _ in range(LINES):
        line = random_line(session, chance)
        print(line)  # pytest shows the script of a failure.
        selected = chance.choice(list(session.fight.combatants))
        with pytest.MonkeyPatch.context() as patch:
            for owner, name, plain in uncached:
                patch.setattr(owner, name, plain)
            expected = everything_shown(session, line, selected)
        assert everything_shown(session, line, selected) == expected
        run_with_random_replies(session, line, chance)


def test_a_copy_of_a_model_does_not_keep_what_was_worked_out_from_the_original():
    station = Station(kind="gunnery")
    assert station.id == "gunnery"
    assert station.but(name="Port Gun").id == "port-gun"


def test_what_was_worked_out_from_a_model_is_no_part_of_it():
    asked, fresh = Station(kind="gunnery"), Station(kind="gunnery")
    assert asked.id == "gunnery"
    assert asked == fresh
    assert dict(asked) == dict(fresh)
    assert asked.model_dump_json(warnings="error") == fresh.model_dump_json()


@pytest.mark.parametrize("path", available_encounters()["bundled"], ids=lambda path: path.stem)
def test_a_forecasts_run_plays_the_same_with_its_log_and_without_the_caches(path):
    encounter = EncounterFile(path)
    playout = Playout(encounter.rules, open_library(encounter.rules), encounter.begin(0))
    playout.run(1, 0)
    quick = playout.run(1, 1)
    with pytest.MonkeyPatch.context() as patch:
        for owner, name, plain in list(cached_functions()):
            patch.setattr(owner, name, plain)
        logged = playout.run(1, 1, with_log=True)
    assert logged.log
    assert logged._replace(log=[]) == quick


def test_a_copy_keeps_what_follows_from_fields_that_it_shares(play):
    fight = play(VOID)
    fight.do("cond ana prone")
    unit = fight.session.fight["ana"]
    names = unit.effect_names
    assert names == {"prone"}
    assert unit.but(walked=5).effect_names is names
    assert unit.but(effects=()).effect_names == set()


def assert_reads_only_what_it_names(model):
    for name, getter in cached_properties(type(model)).items():
        if getter in FIELDS_READ:
            bare = model.model_copy()
            for other in vars(model).keys() - FIELDS_READ[getter]:
                del vars(bare)[other]
            assert getter(bare) == getattr(model, name), name


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("path", available_encounters()["bundled"], ids=lambda path: path.stem)
def test_a_cached_property_follows_from_the_fields_that_it_names(path, seed):
    session, chance = Scenario(path, seed).session, Random(f"reads {path.stem} {seed}")
    for _ in range(LINES):
        run_with_random_replies(session, random_line(session, chance), chance)
        for model in (session.fight.order, *session.fight.combatants.values()):
            assert_reads_only_what_it_names(model)
