"""What holds for a combatant's options in seeded random fights, under any rule set."""

import json
import os
from dataclasses import asdict
from random import Random

import pytest

from tacship.core.commands.answers import Answers, Mode
from tacship.core.commands.options import Pick
from tacship.core.runner import apply, perform
from tacship.files.folders import bundled_encounters
from tacship.kits.decks.destinations import WALK
from tacship.kits.decks.plan import square_name
from tacship.kits.grid.geometry import around
from tests.scenario import Scenario
from tests.test_random_play import random_line, run_with_random_replies

BUNDLED = sorted(path.stem for path in bundled_encounters().glob("*.toml"))
#: Raise it in the environment for a long hunt.
SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", 1)))


class Obliging(Answers):
    """Leaves the dice to the app, takes the first of any choice, and gives 1 for a number."""

    def __init__(self):
        super().__init__(Mode.SCRIPT, {})

    def reply(self, expected, prompt, hint=str, choices=(), players=tuple):
        return choices[0] if choices else {"number": "1"}.get(expected.kind)


def performed(session, pick):
    return perform(session.rules, session.fight, pick, Obliging(), session.library)


def typed(session, line):
    return apply(session.rules, session.fight, line, Obliging(), session.library)


def settings(option, name):
    """A choice's values. For a place, those around the combatant stand for the whole map."""
    unit = option.fight[option.who]
    values = option.choices[name].values
    if values is not None:
        return list(values[:12])
    return [square_name(at) for at in around(unit.square or unit.position) if min(at) >= 0]


def plain_picks(option, target):
    """With no more settled than must be. Only a place or a direction can be a bad guess."""
    required = [name for name, choice in option.choices.items() if choice.required]
    if not required:
        return [option.pick(target)]
    (name,) = required
    values = settings(option, name)
    guesses = values if name in ("place", "to", "direction") else values[:1]
    return [option.pick(target, **{name: value}) for value in guesses]


def same_as_its_line(session, option, pick):
    """Perform a pick, check it against its line, and return the refusal."""
    line = option.line(pick)
    result, expected = performed(session, pick), typed(session, line)
    assert result.fight == expected.fight, (line, result.refusal, expected.refusal)
    if result.fight:
        assert result.lines == expected.lines, line
    return result.refusal


def check(session, option, chance):
    if option.why_not:
        for target in option.candidates if option.needs_target else [None]:
            for pick in plain_picks(option, target)[:1]:
                assert performed(session, pick).refusal, (option.why_not, pick)
        return
    assert option.default_target in (None, *option.targets)
    for target in option.targets[:3] if option.needs_target else [None]:
        assert isinstance(option.odds(target), str)
        picks = plain_picks(option, target)
        refusals = [same_as_its_line(session, option, pick) for pick in picks]
        # A walker may be hemmed in, which only trying each place would show.
        hemmed_in = option.key == WALK and any("in that square" in each for each in refusals)
        # So may a sneak be, by its foes' lines of sight.
        in_view = option.key == "sneak" and any("no cover" in each for each in refusals)
        # Only a person can give the damage of a Strike that has none on file.
        needs_typing = any("no damage on file" in each for each in refusals)
        assert hemmed_in or in_view or needs_typing or not all(refusals), (picks[0], refusals)
        for name in option.choices:
            if values := settings(option, name):
                choices = {**picks[0].choices, name: chance.choice(values)}
                same_as_its_line(session, option, option.pick(target, **choices))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", BUNDLED)
def test_options_say_truly_what_can_be_done_and_do_what_their_lines_do(name, seed):
    session, chance = Scenario(name, seed).session, Random(f"{name} {seed}")
    names = {}
    for _ in range(40):
        run_with_random_replies(session, random_line(session, chance), chance)
        fight = session.fight
        someone = chance.choice(list(fight.combatants))
        for who in dict.fromkeys([someone, fight.active.id if fight.active else someone]):
            options = session.rules.options(fight, who)
            for key, option in options.items():
                assert (option.key, option.who) == (key, who)
                # A flight at a foe is Ram or Close on, by the ship's course.
                if not key.startswith("flight/"):
                    assert names.setdefault((who, key), option.name) == option.name
            for option in chance.sample(list(options.values()), min(len(options), 5)):
                check(session, option, Random(chance.random()))


def test_a_key_outlasts_the_options_around_it():
    scenario = Scenario("cinder-rock")
    scenario.do("next")
    session, pilot = scenario.session, "vex"
    before = session.rules.options(session.fight, pilot)
    scenario.do(f"damage {pilot} 100; heal {pilot} 0")
    after = session.rules.options(session.fight, pilot)
    assert set(before) < set(after)
    assert "pilot/evade" in before


def test_a_pick_survives_a_trip_as_json():
    session = Scenario("cinder-rock").session
    pick = session.rules.options(session.fight, "vex")["pilot/evade"].pick(actions=2)
    sent = Pick(**json.loads(json.dumps(asdict(pick))))
    assert performed(session, sent).fight == typed(session, "vex: use evade actions 2").fight
    assert not performed(session, sent).refusal


@pytest.mark.parametrize(
    ("pick", "refusal"),
    [
        (Pick("nobody", "pilot/evade"), "has no option"),
        (Pick("vex", "gunnery/strike"), "has no option"),
        (Pick("vex", "pilot/evade", "nobody"), "cannot be aimed at 'nobody'"),
        (Pick("vex", "pilot/evade", choices={"actions": 3}), "does not take actions 3"),
        (Pick("vex", "pilot/evade", choices={"actions": "two"}), "does not take actions two"),
        (Pick("vex", "pilot/evade", choices={"dc": 1}), "does not take dc 1"),
        (Pick("vex", "pilot/boost-thrusters"), "needs its zones"),
        (Pick("vex", "walk", choices={"place": "nowhere"}), "No station, place or square"),
    ],
)
def test_a_pick_that_was_not_on_offer_is_refused(pick, refusal):
    assert refusal in performed(Scenario("cinder-rock").session, pick).refusal
