"""A fight cannot be lost."""

import sqlite3
from contextlib import closing

import pytest

from tacship.core.commands.answers import Mode
from tacship.files.encounters import encounter_file
from tacship.files.text import FileProblem
from tacship.session import opening


@pytest.fixture
def path(tmp_path):
    return tmp_path / "fight.tacship"


@pytest.fixture
def session(path):
    encounter = encounter_file.EncounterFile(encounter_file.find("cinder-rock"))
    with closing(opening.start(encounter, path, seed=1)) as session:
        yield session


def play(session, *lines):
    for line in lines:
        assert not session.run(line, mode=Mode.SCRIPT).refusal


def test_undo_and_redo_go_all_the_way_after_reopening(session, path):
    history = [session.report()]
    for line in ["next", "damage us 3d6", "add 2 raider", *["next"] * 150, "remove vex"]:
        play(session, line)
        history.append(session.report())
    session.close()
    with closing(opening.resume(path)) as again:
        for earlier in reversed(history[:-1]):
            play(again, "undo")
            assert again.report() == earlier
        assert "nothing to undo" in again.run("undo").refusal
        play(again, *["redo"] * (len(history) - 1))
        assert again.report() == history[-1]


def test_a_new_command_replaces_what_was_undone(session):
    play(session, "damage us 1", "undo", "damage us 2")
    assert "nothing to redo" in session.run("redo").refusal
    assert session.fight["wayfarer"].sp == 18


def test_undo_brings_back_the_same_dice(session):
    first = session.run("roll 20d20").lines
    play(session, "undo")
    assert session.run("roll 20d20").lines == first != session.run("roll 20d20").lines


def test_a_step_stores_only_what_changed(session, path):
    before = path.stat().st_size
    play(session, *["next", "damage dread 1", "shields dread 1"] * 100)
    assert (path.stat().st_size - before) / 300 < 3000


def test_a_full_disk_is_reported_and_the_fight_goes_on(session):
    database = session.save._database
    database.execute("PRAGMA max_page_count = 1")
    notes = (session.run(f"note {number} {'x' * 1500}") for number in range(20))
    assert "NOT SAVED" in next(result.refusal for result in notes if result.refusal)
    step = session.save.step
    database.execute("PRAGMA max_page_count = 100000")
    play(session, "damage us 5")
    assert (session.save.step, session.fight["wayfarer"].sp) == (step + 1, 15)


def test_a_deleted_save_is_noticed_and_can_be_rescued(session, path, tmp_path):
    play(session, "damage us 5")
    try:
        path.unlink()
    except PermissionError:
        pytest.skip("this system does not let an open file be deleted")
    assert "save PATH" in session.run("damage us 1").refusal
    play(session, f"save {tmp_path / 'rescued'}", "damage us 1")
    session.close()
    with closing(opening.resume(tmp_path / "rescued.tacship")) as again:
        assert again.fight["wayfarer"].sp == 14
        play(again, "undo", "undo")
        assert again.fight["wayfarer"].sp == 20


@pytest.mark.parametrize("kept", [0, 50, 9000])
def test_a_fight_whose_save_is_cut_short_can_be_rescued(session, path, tmp_path, kept):
    play(session, "damage us 5")
    path.write_bytes(path.read_bytes()[:kept])
    assert "save PATH" in session.run("damage us 1").refusal
    assert "undo start here" in session.run(f"save {tmp_path / 'rescued'}").lines[0].gm
    play(session, "damage us 1", "reload")
    session.close()
    with closing(opening.resume(tmp_path / "rescued.tacship")) as again:
        assert again.fight["wayfarer"].sp == 14


def test_nothing_is_overwritten(session, path, tmp_path):
    other = tmp_path / "notes.txt"
    other.write_text("keep me")
    assert "already exists" in session.run(f"save {other}").refusal
    with pytest.raises(FileProblem, match="already exists"):
        opening.start(encounter_file.EncounterFile(encounter_file.find("cinder-rock")), other)
    assert other.read_text() == "keep me"
    assert not list(tmp_path.glob("notes.txt.*"))


@pytest.mark.parametrize("name", ["nul", "CON.tacship", "com1.old.tacship"])
def test_a_name_that_windows_takes_for_a_device_is_refused(session, tmp_path, name):
    before = set(tmp_path.iterdir())
    assert "device" in session.run(f"save {tmp_path / name}").refusal
    assert set(tmp_path.iterdir()) == before


def test_a_sync_is_a_full_one_on_every_system(session):
    database = session.save._database
    assert database.execute("PRAGMA fullfsync").fetchone() == (1,)
    assert database.execute("PRAGMA synchronous").fetchone() == (2,)


@pytest.mark.parametrize("hold", ["BEGIN EXCLUSIVE", "BEGIN; SELECT * FROM fight"])
def test_a_save_that_another_program_holds_is_busy_and_keeps_its_history(
    session, path, tmp_path, hold
):
    play(session, "damage us 5")
    session.save._database.execute("PRAGMA busy_timeout = 1")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        for statement in hold.split(";"):
            other.execute(statement).fetchall()
        for line in ("damage us 1", "undo"):
            refusal = session.run(line).refusal
            assert "busy" in refusal and "Try again" in refusal and "damaged" not in refusal
        assert session.run("redo").refusal
        if hold == "BEGIN EXCLUSIVE":
            assert "busy" in session.run(f"save {tmp_path / 'other'}").refusal
            assert not list(tmp_path.glob("other*"))
    assert "nothing to redo" in session.run("redo").refusal
    play(session, f"save {tmp_path / 'other'}", "undo")
    assert session.fight["wayfarer"].sp == 20


def test_a_second_writer_is_refused_even_without_the_lock_file(session, path, tmp_path):
    play(session, "damage us 1")
    try:
        path.with_name(f"{path.name}.lock").unlink()
    except PermissionError:
        pytest.skip("this system does not let an open file be deleted")
    with closing(opening.resume(path)) as second:
        play(second, "damage us 2")
        for line in ("damage us 4", "undo"):
            assert "another tacship has written" in session.run(line).refusal
        play(session, f"save {tmp_path / 'mine'}", "damage us 4")
        play(second, "damage us 8")
        assert (session.fight["wayfarer"].sp, second.fight["wayfarer"].sp) == (15, 9)


def test_an_open_fight_has_one_writer(session, path):
    with pytest.raises(FileProblem, match="open in another"):
        opening.resume(path)
    session.close()
    opening.resume(path).close()


def with_sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_bytes(b"hello" * 999), "damaged"),
        (
            lambda path: path.write_bytes(path.read_bytes().replace(b'"hp":77', b'"hp":17')),
            "damaged",
        ),
        (with_sql("DELETE FROM steps"), "damaged"),
        (with_sql("UPDATE fight SET title = NULL"), "damaged"),
        (with_sql("PRAGMA user_version = 99"), "newer"),
        (with_sql("UPDATE fight SET rules = 'future'"), "newer"),
    ],
)
def test_a_damaged_or_newer_save_is_named_and_left_alone(session, path, spoil, message):
    session.close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(FileProblem, match=message):
        opening.resume(path)
    assert path.read_bytes() == before


@pytest.mark.survives_bugs
def test_a_bug_in_a_command_leaves_the_fight_and_a_report(session, home, monkeypatch):
    before = session.fight
    monkeypatch.setattr(session.rules.play, "settle", lambda _: 1 / 0)
    assert "the fight is as it was" in session.run("damage us 5").refusal
    assert session.fight is before
    (report,) = home.glob("reports/*")
    assert "damage us 5" in report.read_text() and "ZeroDivisionError" in report.read_text()


def test_damage_to_an_earlier_step_is_named_and_not_taken_for_a_bug(session, path):
    play(session, "damage us 1", "damage us 2", "damage us 3")
    session.close()
    with_sql("UPDATE steps SET log = '[[' WHERE number = 1")(path)
    with closing(opening.resume(path)) as again:
        for line in ("undo", "damage us 4"):
            assert "this save is damaged" in again.run(line).refusal
