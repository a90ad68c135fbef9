"""Two fights that differ in every secret word, played alike, tell the players' server the same."""

import re
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tacship.session.players.players_fight import PlayersFight
from tests.secrets.test_twins import (
    GOALS,
    LINES,
    SECRET_WORD,
    Twin,
    gives_a_secret_away,
    next_line,
    tells_a_secret,
    translated,
    twin_of,
)
from tests.session.proposals.table import Table
from tests.test_random_play import SEEDS

#: Odds, or a number to beat that is not the party's own.
AGAINST = re.compile(r"\d% (hit|success|fail)")


def some_proposal(gm, chance):
    """Return the arguments of a move that a player is offered, or None."""
    seat = chance.choice(list(gm.seats.values()))
    if seat not in (pc["name"] for pc in PlayersFight(gm.session.broadcast()).characters.values()):
        return None
    actions = [each for each in gm.actions(seat).values() if not each["why_not"]]
    if not actions:
        return None
    action, choices = chance.choice(actions), {}
    targets = [each["id"] for each in action["targets"] if not each["why_not"]]
    for choice in action["choices"]:
        values = [each["value"] for each in choice["values"]]
        values += [square for band in choice["bands"] for square in band["squares"]]
        if choice["required"] and values:
            choices[choice["name"]] = chance.choice(values)
    target = chance.choice(targets) if targets else None
    return (seat, action["name"], target, chance.choice([None, "roll", 17])), choices


def answer_all(gm, seed):
    """The players answer what they can, and the GM the rest."""
    chance = Random(seed)
    for _ in range(60):
        pending = gm.line.pending
        if gm.questions:
            asked = chance.choice(gm.questions)
            assert not re.search(r" vs |\bDC\b", asked.prompt)
            usual = {"roll": ("roll", "n19", "n2"), "offer": ("y", "n"), "choice": asked.choices}
            gm.answer(asked.seat, chance.choice(usual.get(asked.kind, (str(asked.high),))))
        elif pending and not gm.line.refused:
            # A digit or the first choice means the same in both fights.
            usual = {
                "offer": "y",
                "number": "3",
                "choice": next(iter(pending.question.choices), ""),
            }
            gm.carry_on(gm.line.answer(usual.get(pending.question.kind, "")))
        else:
            break
    gm.carry_on(gm.line.cancel(everything=True))
    while gm.inbox.first:
        gm.inbox.decline()
    gm.carry_on()


def play(gm, line, proposal, seed):
    if proposal:
        gm.propose(*proposal[0], **proposal[1])
        if not gm.questions:
            gm.accept()
    else:
        gm.enter(line)
    answer_all(gm, seed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("setting", ["ask", "direct"])
@pytest.mark.parametrize("rules", ["tactical", "void", "narrative", "cinematic"])
def test_no_secret_word_changes_what_the_server_is_told(rules, setting, seed, tmp_path):
    encounter = (Path(__file__).parent / f"{rules}.toml").read_text(encoding="utf-8") + GOALS
    first = Table(Twin(tmp_path, "first", encounter, seed).session)
    second = Table(Twin(tmp_path, "second", twin_of(encounter), seed).session)
    chance, told = Random(f"{rules} {setting} {seed}"), 0
    with closing(first.session), closing(second.session):
        for line in (f"set table players {setting}", "next", *[None] * LINES):
            proposal = some_proposal(first, chance) if not line and chance.random() < 0.5 else None
            line = line or next_line(first.session, chance)
            if line.startswith(("keep", "carry")):
                continue
            print(proposal or line)  # pytest shows the script of a failure.
            steps, answers = (first.session.save.step, second.session.save.step), chance.random()
            play(first, line, proposal, answers)
            play(second, translated(line), proposal, answers)
            fight = first.session.fight
            is_told = any(gives_a_secret_away(fight, unit) for unit in fight.combatants.values())
            is_uneven = first.session.save.step - steps[0] != second.session.save.step - steps[1]
            if fight.outcome or is_told or tells_a_secret(fight) or is_uneven:
                first.session.save.go_to(steps[0])
                second.session.save.go_to(steps[1])
            else:
                assert not SECRET_WORD.findall(str(first.sent))
                assert not AGAINST.findall(str(first.sent))
                assert first.sent == second.sent
                told += len(first.sent)
            first.sent.clear()
            second.sent.clear()
    assert told > 10
