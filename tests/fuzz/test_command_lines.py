"""Spoilt lines and replies, previewed and run in a real session under each rule set."""

from contextlib import closing
from itertools import count

import pytest

from tacship.core.commands.answers import Mode
from tacship.core.models import CONTROL
from tacship.files.encounters import encounter_file
from tacship.files.saves.save import Save
from tacship.session import opening
from tests.fuzz.mutating import assert_fit_to_show, fuzz, junk, spoilt_text

WORDS = (
    *("1", "2", "3", "15", "28", "n9", "31n20", "cs", "f", "roll", "hero", "2d6+3", "C3"),
    *('"Own Name"', "Newcomer", "anyway", "react", "us:", "strikes.1.damage", "[1]", "{ a = 1 }"),
)
#: A fight is begun afresh this often, before it is too wrecked for most lines to mean anything.
LINES_A_FIGHT = 40


def plausible_line(session, chance):
    """Follow the completions, and put a likely word where there are none."""
    sheet = session.view(None).sheet
    listed = [action.line for action in sheet.actions] if sheet else []
    verbs = [f"{name} " for name in session.rules.verbs]
    line = chance.choice(chance.choice((verbs, verbs, listed or verbs)))
    for _ in range(7):
        preview = session.preview(line)
        if not preview.unfinished and chance.random() < 0.5:
            break
        fitting = preview.completions if chance.random() < 0.85 else ()
        line += chance.choice(fitting or WORDS) + " "
    return line


def assert_shown_safely(result):
    if result.refusal:
        assert_fit_to_show(result.refusal)
    told = [text for line in result.lines for text in (line.gm, line.players)]
    assert not CONTROL.search("".join([*told, *result.completions]))


def try_line(session, line, replies):
    for end in (len(line) // 2, len(line) - 1, len(line)):
        assert_shown_safely(session.preview(line[:end]))
    # A spoilt path could lead out of the test's folder.
    if "save" in line.lower() and set(line) & set("/\\~"):
        return
    before, given = session.fight, {}
    for reply in replies:
        result = session.run(line, given)
        assert_shown_safely(result)
        if not result.question:
            break
        given[result.question.key] = reply
        assert_shown_safely(session.preview(line, given))
    else:
        result = session.run(line, given, Mode.SCRIPT)
        assert_shown_safely(result)
    if result.refusal:
        assert session.fight is before
    else:
        session.broadcast()
        session.rules.report(session.fight)


@pytest.mark.parametrize(
    "name", ["cinder-rock", "knives-in-the-hold", "the-gulpers-wake", "ember-wake"]
)
def test_command_lines(name, tmp_path, monkeypatch):
    encounter, numbers, session = (
        encounter_file.EncounterFile(encounter_file.find(name)),
        count(),
        None,
    )

    def put_away():
        session.close()
        if session.save.path:
            with closing(Save.open(session.save.path)) as reopened:
                assert reopened.fight == session.fight

    def make(chance):
        nonlocal session
        number = next(numbers)
        if number % LINES_A_FIGHT == 0:
            if session:
                put_away()
            folder = tmp_path / str(number)
            folder.mkdir()
            monkeypatch.chdir(folder)
            monkeypatch.setenv("TACSHIP_HOME", str(folder))
            session = opening.start(encounter, folder / "fight.tacship", number)
            session.run("next", mode=Mode.SCRIPT)
        line = plausible_line(session, chance)
        line = spoilt_text(line, chance, WORDS) if chance.random() < 0.7 else line
        replies = [chance.choice((junk(chance), *WORDS[:11:2])) for _ in range(chance.randrange(4))]
        return line, replies

    fuzz(name, 80, make, lambda case: try_line(session, *case))
    put_away()
