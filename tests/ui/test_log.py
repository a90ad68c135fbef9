"""The log as a GM glances at it."""

import pytest

from tacship.core.views.models import LogLine
from tacship.ui.board.panes import log
from tests.rules.tactical.fights import Fight, encounter
from tests.scenario import Scenario


def texts(rows):
    return ["".join(text for text, _ in row).strip() for row in rows]


def lines_of(fight, script):
    before = len(fight.session.log())
    fight.do(script)
    return fight.session.log()[before:]


@pytest.fixture
def fight(tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(encounter(crew={"Gus": {"class": "operative"}}), encoding="utf-8")
    started = Fight(path)
    started.do("next")
    return started


@pytest.mark.parametrize(
    ("total", "tag", "result"),
    [
        (31, "CRIT", "critical hit"),
        (21, "HIT", "hit"),
        (20, "MISS", "miss"),
        (11, "MISS!", "critical miss"),
    ],
)
def test_a_strike_leads_with_its_result_and_keeps_its_numbers(fight, total, tag, result):
    lines = lines_of(fight.until("Hulk"), f"use cannon {total}")
    first = texts(log.paint(lines, (100, 9)).rows)[0]
    assert first == f"{tag} Hulk: Cannon (Kestrel) {total} vs AC 21: {result}"


@pytest.mark.parametrize(
    ("name", "line", "tag"),
    [
        ("the-gulpers-wake", "tactic hook open-fire 23", "PASS"),
        ("the-gulpers-wake", "tactic hook open-fire 22", "FAIL"),
        ("ember-wake", "damage odile 4 fire save dex 15 15", "PASS"),
        ("ember-wake", "damage odile 4 fire save dex 15 14", "FAIL"),
    ],
)
def test_a_check_leads_with_its_result_under_the_other_rules(name, line, tag):
    assert texts(log.paint(lines_of(Scenario(name), line), (100, 9)).rows)[0].startswith(f"{tag} ")


def test_a_note_is_not_taken_for_a_roll(fight):
    assert texts(log.paint(lines_of(fight, "note Plan: hit"), (80, 3)).rows) == ["Note: Plan: hit"]


def test_markers_come_and_go_unsaid_but_a_conditions_end_is_told(fight):
    fight.until("Pia").do("use evade; cond hulk dazzled rounds 1")
    fight.until("Gus").do("use aim; use lock-on")
    told = "\n".join(line.gm for line in fight.until("Gus").session.log())
    assert "aimed at" not in told
    assert [line for line in told.splitlines() if line.endswith(" ends")] == ["Hulk: dazzled ends"]


def test_a_void_ships_evading_runs_out_unsaid():
    fight = Scenario("ember-wake")
    fight.do("init odile 30; next; next; next; use evade")
    assert "evading" in fight["Patient Heron"]["conditions"]
    told = fight.do("next;" * 10)
    assert "evading" not in fight["Patient Heron"]["conditions"]
    assert "evading" not in told


def test_clearing_a_routine_effect_by_hand_is_told(fight):
    assert "Evade +1 AC ends" in fight.until("Pia").do("use evade; clear us evade")


def test_a_glance_keeps_the_damage_and_what_came_of_it(fight):
    latest = lines_of(fight.until("Hulk"), "use cannon 21 120")
    assert len(latest) > 3
    rows = texts(log.glance([], latest, (80, 2)))
    assert len(rows) == 2
    assert "takes 120 piercing" in " ".join(rows)
    assert "compromised 1" in " ".join(rows)


def test_a_glance_at_a_new_round_shows_whose_turn_it_is():
    fight = Scenario("cinder-rock")
    rows = texts(log.glance([], lines_of(fight, "next"), (80, 2)))
    assert "Round 1" in rows[0]
    assert rows[1] == f"▶ {fight.report['active']}'s turn"


def test_a_glance_fills_spare_rows_with_earlier_results():
    earlier = [LogLine("Old", ""), LogLine("Result", ""), LogLine("Aside", "", "dim")]
    assert texts(log.glance(earlier, [LogLine("New", "", "dim")], (80, 2))) == ["Result", "New"]


def blow(name, weapon, damage):
    return [
        LogLine(f"{name}: {weapon} (Wayfarer) 23 vs AC 22: hit", ""),
        LogLine(f"Wayfarer takes {damage} fire. Hull 77 → {77 - damage}", "", "danger"),
    ]


@pytest.mark.parametrize("size", [(40, 2), (80, 1), (80, 2), (80, 3), (100, 2)])
def test_a_glance_never_shows_damage_without_its_roll_or_hides_a_cut(size):
    blows = {"Laser": 11, "Torpedo": 12, "Ram": 13}
    latest = [line for weapon, damage in blows.items() for line in blow("Hook", weapon, damage)]
    shown = " ".join(texts(log.glance([], latest, size)))
    assert "takes 11" in shown
    for weapon, damage in blows.items():
        assert f"takes {damage}" not in shown or f"HIT Hook: {weapon}" in shown
        assert f"takes {damage}" in shown or "…" in shown


def test_a_glance_keeps_an_action_with_no_roll_and_drops_the_flat_checks_that_were_passed():
    passed = LogLine("Hook: Laser (Wayfarer), concealed, flat check 9 vs DC 5: on target", "")
    latest = [passed, *blow("Hook", "Laser", 11), LogLine("Hook: Soothe (Pip)", "")]
    latest += [LogLine("Pip regains 9 Hit Points, which is a long line", "", "good"), passed]
    shown = " ".join(texts(log.glance([], latest, (80, 2))))
    assert "takes 11" in shown and "Soothe" in shown and "flat check" not in shown


def test_a_glance_shortens_rolls_to_keep_two_blows():
    latest = [
        LogLine("Hook flies 2 zones", ""),
        *blow("Hook", "Laser", 11),
        *blow("Hook", "Ram", 13),
    ]
    shown = " ".join(texts(log.glance([], latest, (80, 2))))
    assert (shown.count("HIT"), shown.count("takes")) == (2, 2)
