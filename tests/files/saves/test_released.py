"""What a release stored, every later one opens whole. Add to `released`; never remake its files."""

import json
import lzma
import shutil
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import BaseModel

from tacship import rules
from tacship.core.commands.answers import Mode
from tacship.files.saves import migrations, save, state_parts
from tacship.files.saves.players_reader import PlayersReader
from tacship.files.saves.save import FORMAT, Save, read_heading
from tacship.files.text import FileProblem
from tacship.rules.tactical.state.fight import Shelter
from tacship.session import opening

RELEASED = Path(__file__).with_name("released")
SAVES = sorted(RELEASED.glob("format-*/*.tacship"))
EXAMPLE = RELEASED / "format-1" / "cinder-rock.tacship"

#: The payload that each `detail` of an effect in format 1 has become.
PAYLOADS = {
    "": None,
    "-1 -2": {"toward": [-1, -2]},
    "ram": {"rams": True},
    "A1": {"centre": [0, 0]},
    "R4": {"centre": [17, 3]},
    "dreadwing": {"to": "dreadwing"},
    "up dreadwing": {"side": "up", "behind": "dreadwing"},
    "5": {"dice": [[], 5], "type": ""},
    "1d8-1 bleed": {"dice": [[[1, 8]], -1], "type": "bleed"},
    "2d6-1d4+3 fire": {"dice": [[[2, 6], [-1, 4]], 3], "type": "fire"},
    **{mark: {"mark": mark} for mark in ("boarded", "cover", "fleeing", "guarded", "hard")},
}


def as_in_format_3(fields):
    if "detail" in fields:
        detail = fields.pop("detail")
        plain_course = (fields["name"], detail) == ("course", "")
        fields["payload"] = {"rams": False} if plain_course else PAYLOADS[detail]
    if "lockouts" in fields:
        # A narrative fight has lost `strides`, and its effects with uses have become `once`.
        del fields["table"]["strides"]
        for unit in fields["combatants"].values():
            for effect in unit["effects"] + unit["pending"]:
                effect["once"] = effect["value"] is not None
    return fields


def stored_with(save):
    text = lzma.decompress(save.with_suffix(".json.xz").read_bytes())
    return json.loads(text, object_hook=as_in_format_3)


def run(session, *lines):
    for line in lines:
        assert not session.run(line, mode=Mode.SCRIPT).refusal


def assert_holds(value, data, expected, at=()):
    """`data` is the value as JSON. A field that the release lacked must be at its default."""
    if isinstance(value, BaseModel):
        keys = {field.alias or name: name for name, field in type(value).model_fields.items()}
        assert expected.keys() <= keys.keys(), at
        for key, name in keys.items():
            if key in expected:
                assert_holds(getattr(value, name), data[key], expected[key], (*at, key))
            else:
                assert getattr(value, name) == type(value).model_fields[name].default, (*at, key)
    elif isinstance(value, dict):
        assert list(data) == list(expected), at
        for key, each in zip(data, value.values(), strict=True):
            assert_holds(each, data[key], expected[key], (*at, key))
    elif isinstance(value, tuple):
        for index, each in enumerate(zip(value, data, expected, strict=True)):
            assert_holds(*each, (*at, index))
    else:
        assert data == expected, at


@pytest.fixture
def copy_of(tmp_path):
    return lambda save: Path(shutil.copy(save, tmp_path))


def test_format_1_has_a_save_of_each_encounter_that_it_bundled():
    """`effect-details` is one more, with the effects that random play did not come to."""
    assert len([save for save in SAVES if save.parent.name == "format-1"]) == 11 + 1


@pytest.mark.parametrize("save", SAVES, ids=lambda save: f"{save.parent.name}-{save.stem}")
def test_a_released_save_opens_whole(copy_of, save):
    stored, path = stored_with(save), copy_of(save)
    with closing(opening.resume(path)) as session:
        assert session.save.step == stored["step"]
        assert [list(line[:3]) for line in session.log()] == stored["log"]
        for number, expected in enumerate(stored["states"]):
            fight = session.save.fight_at(number)
            assert_holds(fight, fight.model_dump(mode="json"), expected)
        run(session, "redo")
        while session.save.step:
            run(session, "undo")
            assert session.view().roster and session.broadcast().view.roster
        run(session, "redo", "note on we go", "amend 1 note on", "reload")
    assert read_heading(path).format == FORMAT


def test_the_old_file_is_kept_once(copy_of):
    path = copy_of(EXAMPLE)
    for _ in range(2):
        opening.resume(path).close()
    (kept,) = path.parent.glob("*.format-*")
    assert (kept.name, kept.read_bytes()) == (f"{path.name}.format-1", EXAMPLE.read_bytes())


def test_only_looking_at_an_old_save_leaves_it_as_it_is(copy_of):
    path = copy_of(EXAMPLE)
    with closing(Save.open(path)) as save:
        assert save.step == stored_with(EXAMPLE)["step"]
    with closing(opening.resume(path, path.with_name("copy.tacship"))) as session:
        run(session, "next")
    assert path.read_bytes() == EXAMPLE.read_bytes()
    assert not list(path.parent.glob("*.format-*"))


def test_the_players_are_not_shown_the_old_row_of_an_old_save(copy_of):
    follower = PlayersReader(copy_of(EXAMPLE))
    assert follower.look() and follower.latest.view.title == "Wayfarer"
    assert follower.path.read_bytes() == EXAMPLE.read_bytes()


KILLED = """
import os, sqlite3, sys
from pathlib import Path
from tacship.files.saves import save as saves
from tacship.session import opening

left, connect = int(sys.argv[2]), saves.connect

def count_down(statement):
    global left
    left -= 1
    if not left:
        os._exit(9)

def traced(path):
    database = connect(path)
    # With no room in its cache, SQLite has to write to the file before it commits.
    database.execute("PRAGMA cache_size = 0")
    database.set_trace_callback(count_down)
    return database

saves.connect = traced
opening.resume(Path(sys.argv[1]))
"""


@pytest.mark.parametrize("statements", [9, 12, 40, 70])
def test_a_kill_during_a_migration_loses_nothing(copy_of, statements):
    path = copy_of(EXAMPLE)
    command = [sys.executable, "-c", KILLED, str(path), str(statements)]
    assert subprocess.run(command, check=False).returncode == 9
    assert read_heading(path).format == 1
    with closing(opening.resume(path)) as session:
        assert [list(line[:3]) for line in session.log()] == stored_with(EXAMPLE)["log"]
    assert [kept.read_bytes() for kept in path.parent.glob("*.format-*")] == [EXAMPLE.read_bytes()]


def next_format(monkeypatch, change):
    monkeypatch.setattr(save, "FORMAT", FORMAT + 1)
    monkeypatch.setitem(migrations.MIGRATIONS, FORMAT, migrations.Migration(state=lambda _: change))


def test_a_change_of_state_reaches_every_step(copy_of, monkeypatch):
    def turned_about(keys, fields):
        if keys == ("combatants", "wayfarer"):
            return fields | {"heading": "up" if fields.get("heading") == "down" else "down"}
        return fields

    next_format(monkeypatch, turned_about)
    with closing(opening.resume(copy_of(EXAMPLE))) as session:
        for number, old in enumerate(stored_with(EXAMPLE)["states"]):
            fight = session.save.fight_at(number)
            assert fight["wayfarer"].heading != old["combatants"]["wayfarer"]["heading"]
            assert fight["dreadwing"].heading == old["combatants"]["dreadwing"]["heading"]


def test_dice_that_format_1_misread_still_open(copy_of):
    path = copy_of(EXAMPLE)

    def spaced(keys, fields):
        if keys == ("combatants", "dreadwing", "sheet"):
            fields["strikes"][0]["damage"] = "2d6 3 fire"
        return fields

    with closing(sqlite3.connect(path)) as database, database:
        states = [row[0] for row in database.execute("SELECT state FROM steps")]
        database.create_function("new", 1, state_parts.rewrite(database, states, spaced).get)
        database.execute("UPDATE steps SET state = new(state)")
    with closing(opening.resume(path)) as session:
        assert session.save.fight_at(0)["dreadwing"].sheet.strikes[0].damage == "2d63 fire"
        assert "needs a + or -" in session.run("edit dread strikes.1.damage 2d6 3 fire").refusal


@pytest.mark.parametrize("payload", [{"mark": "hard"}, {"centre": "R4"}, {"to": "vex", "by": 1}])
def test_a_payload_that_the_rule_set_lacks_is_not_read(payload):
    data = stored_with(EXAMPLE)["states"][0]
    data["combatants"]["vex"]["effects"] = [{"name": "odd", "payload": payload}]
    with pytest.raises(ValueError, match="payload"):
        rules.load("tactical").state.model_validate(data)


def test_no_id_reaches_the_players_in_a_payload(copy_of):
    with closing(opening.resume(copy_of(EXAMPLE.with_stem("effect-details")))) as session:
        known = session.rules.as_players_know(session.fight)
    payloads = [e.payload for unit in known.combatants.values() for e in unit.effects]
    assert Shelter(side="up") in payloads and "dreadwing" not in repr(payloads)


def test_a_migration_that_fails_leaves_the_file_as_it_was(copy_of, monkeypatch):
    next_format(monkeypatch, lambda keys, fields: fields if keys else {"strange": 1})
    path = copy_of(EXAMPLE)
    with pytest.raises(FileProblem, match="left as it is"):
        opening.resume(path)
    assert path.read_bytes() == EXAMPLE.read_bytes()


def test_a_migrated_save_has_the_tables_of_a_new_one(copy_of, tmp_path):
    def columns(path):
        query = """SELECT m.name, c.name, c.dflt_value FROM sqlite_master m,
            pragma_table_info(m.name) c WHERE m.type = 'table' ORDER BY m.name, c.cid"""
        with closing(sqlite3.connect(path)) as database:
            return database.execute(query).fetchall()

    old, new = copy_of(EXAMPLE), tmp_path / "new.tacship"
    with closing(opening.resume(old)) as session:
        Save.create(new, session.rules, session.fight, session.save.origin).close()
    assert columns(old) == columns(new)


def test_a_campaign_of_format_1_goes_on_where_it_is_now(tmp_path):
    """Vex took 5, the Hulk took 4 and grew to 60 by a reload, then came a carry, and Vex took 3."""
    folder = shutil.copytree(RELEASED / "format-1" / "campaign", tmp_path / "moved")
    with closing(opening.resume(folder / "z.tacship")) as session:
        run(session, "amend 4 damage hulk 6", "carry")
        assert (session.fight["hulk"].hp, session.fight["hulk"].sheet.hp) == (54, 60)
    assert tomllib.loads((folder / "crew.toml").read_text())["crew"][0]["hp_now"] == 32


@pytest.mark.parametrize("name", sorted(path.stem for path in RELEASED.glob("*.toml")))
def test_a_released_encounter_plays(play, name):
    fight = play((RELEASED / f"{name}.toml").read_text(encoding="utf-8"), "damage hulk 2")
    assert fight["Hulk"]["max_hp"] - fight["Hulk"]["hp"] == 2
