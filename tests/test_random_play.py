"""Seeded random commands, drawn from a fight's own completions, under any rule set."""

import os
from random import Random

import pytest

from tacship.core.commands.answers import Mode
from tacship.files.encounters import encounter_file
from tacship.files.saves.save import Save
from tacship.session import opening
from tacship.session.amending import editable
from tests.goals.fights import EVERY, clock, encounter, event, goal

#: Raise these in the environment for a long hunt.
SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", 1)))
LINES = int(os.environ.get("RANDOM_PLAY_LINES", 60))

NAMES_ONLY = """
ship = { name = "Kestrel" }
crew = [{ name = "Ana", at = "pilot" }, { name = "Bo", at = "gunnery" }, { name = "Cy" }]
enemies = [{ name = "Hulk" }]
"""
NUMBERS = ("0", "1", "1", "2", "2", "3", "5", "12", "19", "27", "40", "300", "-1", "1000")
ANSWERS = ("n1", "n20", "31n20", "cs", "s", "f", "cf", "hero", "roll", "2d6+3", "C3", '"Odd"')


def legal_move(session, chance):
    sheet = session.view(None).sheet
    usable = [action.line for action in sheet.actions if action.usable] if sheet else []
    return chance.choice(usable) if usable else "next "


def random_line(session, chance):
    kind = chance.random()
    if kind < 0.2:
        return "next"
    if kind < 0.6:
        line = legal_move(session, chance)
    else:
        # `end` is rare, since little can follow it.
        verbs = [verb for verb in session.rules.verbs.values() if verb.run]
        verb = chance.choices(verbs, [0.1 if verb.name == "end" else 1 for verb in verbs])[0]
        who = chance.choice(list(session.fight.combatants))
        line = f"{who}: {verb.name} " if verb.move and chance.random() < 0.5 else f"{verb.name} "
    return finished(session, line, chance)


def finished(session, line, chance):
    """The start of a line, with random words after it."""
    for _ in range(6):
        preview = session.preview(line)
        if not preview.unfinished and chance.random() < 0.6:
            break
        fitting = preview.completions if chance.random() < 0.7 else ()
        line += chance.choice(fitting or chance.choice((NUMBERS, NUMBERS, ANSWERS))) + " "
    return line + "!" * (chance.random() < 0.3)


def run_with_random_replies(session, line, chance):
    if chance.random() < 0.2:
        return session.run(line, mode=Mode.SCRIPT)
    replies = {}
    while question := (result := session.run(line, replies)).question:
        offered = ("y", "n", "2") * (question.kind == "offer")
        fitting = offered or question.choices or ("", "", *chance.sample(NUMBERS, 2))
        replies[question.key] = chance.choice(fitting)
    return result


def assert_in_bounds(report):
    assert len(set(report["order"])) == len(report["order"])
    for name, facts in report["combatants"].items():
        for pool in ("hp", "sp"):
            now, most = facts.get(pool) or 0, facts.get(f"max_{pool}")
            assert 0 <= now <= (most or now), f"{name}'s {pool}"
        assert facts.get("actions", 0) >= 0
        assert 0 <= facts.get("hero_points", 0) <= 3
        assert abs(facts.get("zone") or 0) <= 1000
        assert all(value >= 1 for value in facts["conditions"].values())
        if not facts["out"]:
            assert facts["conditions"].get("compromised", 0) < 10
            assert facts["conditions"].get("dying", 0) < 4


def play_one_line(session, chance, next_line=random_line):
    before, line, step = session.fight, next_line(session, chance), session.save.step
    print(line)  # pytest shows the script of a failure.
    result = run_with_random_replies(session, line, chance)
    if result.refusal or session.save.step == step:
        assert session.fight is before
        return
    after = session.fight
    session.view(chance.choice(list(after.combatants)))
    assert_in_bounds(session.rules.report(after))
    assert_in_bounds(session.rules.report(session.rules.as_players_know(after)))
    session.run("undo")
    assert session.fight == before
    session.run("redo")
    assert session.fight == after


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "path",
    [*encounter_file.available_encounters()["bundled"], None],
    ids=lambda p: p.stem if p else "names-only",
)
def test_random_play_keeps_the_fight_sound(path, seed, tmp_path):
    if path is None:
        path = tmp_path / "names.toml"
        path.write_text(NAMES_ONLY)
    play_at_random(path, seed, tmp_path)


def line_for_goals(session, chance):
    if chance.random() < 0.5:
        return random_line(session, chance)
    starts = ("clock ", "clock Fuse ", "tick ", "goal ", "goal Run when ", "event ", "event 1 ")
    whole = ("event when fuse full do ", "event when round 2 say Now do ", "decline ")
    return finished(session, chance.choice((*starts, *whole)), chance)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", EVERY)
def test_random_play_with_clocks_goals_and_events(rules, seed, tmp_path):
    path = tmp_path / f"{rules}.toml"
    tables = (
        clock("Fuse", 3, each_round=1),
        goal("Aim", ["raider out", "fuse full"], xp=10),
        event("fuse reaches 1", "Contacts!", ["add 2 raider", "damage cutter 2d6"]),
        event("cutter hp half", do=["out cutter fled", "tick fuse -3"]),
    )
    path.write_text(encounter(rules, *tables))
    play_at_random(path, seed, tmp_path, line_for_goals)


def play_at_random(path, seed, tmp_path, next_line=random_line):
    save, chance = tmp_path / "fight.tacship", Random(f"{path.stem} {seed}")
    session = opening.start(encounter_file.EncounterFile(path), save, seed)
    for _ in range(LINES):
        play_one_line(session, chance, next_line)
    for who in session.fight.combatants:
        assert session.view(who).sheet
    assert len(session.report(players=True)["log"]) <= len(session.report()["log"])
    played, steps = session.fight, list(session.save.history())
    if steps:
        replayed = session.amendment(len(steps), editable(steps[-1]))
        assert (replayed.refusal, replayed.steps[-1][0]) == ("", played)
    session.close()
    reopened = Save.open(save)
    assert reopened.fight == played
    reopened.close()
