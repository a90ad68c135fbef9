"""What the GM is shown before pressing Enter."""

import pytest

from tests.rules.tactical.fights import foe


def test_a_preview_tells_the_result_and_keeps_nothing(battle):
    fight = battle("Gus")
    before = fight.report
    told = [line.gm for line in fight.session.preview("use strike 30 35").lines]
    assert told == [
        "Gus: Strike (Hulk) 30 vs AC 20: critical hit",
        "Hulk takes 35 fire. Hull 100 → 65",
    ]
    assert fight.report == before


@pytest.mark.parametrize(
    "line", ["use strike", "use strike 25", "use strike roll", "damage hulk 2d6"]
)
def test_a_preview_stops_at_the_first_die(battle, line):
    preview = battle("Gus").session.preview(line)
    assert preview.question
    assert (preview.fight, preview.throws) == (None, ())


def test_a_preview_lights_the_path(battle):
    fight = battle("Pia")
    assert (fight.lit("move 2"), fight.lit("move B4")) == ({6, 7}, {(1, 2), (1, 3)})


@pytest.mark.parametrize(
    ("line", "completion"),
    [
        ("dam", "damage"),
        ("use ju", "juke"),
        ("use juke h", "hulk"),
        ("use evade ", "actions"),
        ("gus: use lo", "lock-on"),
        ("move gen", "generator"),
        ("damage hulk 5 ele", "electricity"),
        ("cond hulk fri", "frightened"),
        ("break hulk gu", "gunnery"),
        ("add da", "dart"),
        ("set us max_s", "max_sp"),
        ("set table st", "strides"),
    ],
)
def test_completion(battle, line, completion):
    fight = battle("Pia", enemies=[foe("Dart", reserve=True)])
    assert completion in fight.session.preview(line).completions


@pytest.mark.parametrize(
    ("who", "action", "changes", "detail"),
    [
        # Hits on 9 to 18 and crits on 19 or 20: 0.5 * 9 + 0.1 * 18.
        ("Gus", "Strike", {}, "+11 vs 20 60% hit 10% crit ~6.3"),
        # Only a natural 20 hits, and as no more than a hit: 0.05 * 9.
        ("Gus", "Strike", {"hulk": {"ac": 35}}, "+11 vs 35 5% hit 0% crit ~0.5"),
        ("Gus", "Strike", {"hulk": {"immunities": ["fire"]}}, "+11 vs 20 60% hit 10% crit ~0.0"),
        # Resistance 2 takes 2 from every total of 2d8: 0.5 * 7 + 0.1 * 16.
        (
            "Gus",
            "Strike",
            {"hulk": {"resistances": {"fire": 2}}},
            "+11 vs 20 60% hit 10% crit ~5.1",
        ),
        # The DC 5 flat check passes 4 times in 5.
        (
            "Gus",
            "Strike",
            {"features": [{"name": "Dust", "zone": 6, "conceals": True}]},
            "+11 vs 20 48% hit 8% crit ~5.0",
        ),
        # 0.05 * 22 + 0.45 * 11 + 0.45 * 5.25, since half of 2d10 rounds down.
        ("Gus", "Area Fire", {"weapon": "gravity cannon"}, "Ref DC 21 50% fail 5% crit ~8.4"),
        ("Pia", "Juke", {}, "+10 vs 20 55% pass 5% crit"),
        ("Mo", "Cosmic Bombardment", {}, "~3.5"),
    ],
)
def test_listed_odds(battle, who, action, changes, detail):
    assert battle(who, **changes).actions()[action].detail.strip() == detail


def test_a_preview_shows_the_odds_after_the_attack_penalty(battle):
    fight = battle("Gus", "use strike f")
    # Hits on 14 to 19 and crits on 20: 0.3 * 9 + 0.05 * 18.
    assert fight.session.preview("use strike").question.hint == "35% hit 5% crit ~3.6"
