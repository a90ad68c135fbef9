"""The library, playing what was imported, and `tacship import`."""

import io
import json
import tomllib

import pytest

from tacship.cli import main
from tacship.files.text import FileProblem
from tacship.importers import read_file, store
from tests.importers.reading import NAMES, SAMPLES, only, text_of

PARTY = """
[ship]
name = "Kestrel"
level = 20
frame = "bulwark"

[[crew]]
name = "Vex"
hp = 900
ac = 10
reflex = 0
"""


@pytest.mark.parametrize("name", NAMES)
def test_what_is_stored_can_be_added_and_strike(name, play, home):
    (entry,) = read_file(SAMPLES / name)
    store([entry], "new")
    stored = tomllib.loads((home / "library" / "new.toml").read_text(encoding="utf-8"))
    assert stored == {entry.table: [entry.fields]}
    called = entry.fields["name"]
    fight = play(PARTY, f'add "{called}"')
    target = "us" if "zone" in fight[called] else "vex"
    for strike in entry.fields.get("strikes", ()):
        if "damage" in strike:
            log = fight.do(f'"{called}": use "{strike["name"]}" {target} anyway')
            assert strike["name"] in log


def test_nothing_is_overwritten(home):
    ship, hazard = only(text_of("web-ship.txt")), only(text_of("book-hazard.txt"))
    store([ship], "../My Finds")
    first = (home / "library" / "my-finds.toml").read_bytes()
    lines = store([ship, hazard, hazard], "my finds")
    assert [line.split(":")[0] for line in lines[:2]] == [
        "Passed over Tin Heron",
        "Passed over Spite Buoy",
    ]
    assert lines[2].endswith("my-finds-2.toml")
    assert (home / "library" / "my-finds.toml").read_bytes() == first
    assert store([ship], "again")[-1] == "Nothing was stored"


def test_a_file_that_would_not_load_is_not_left_behind(home):
    entry = only(text_of("web-ship.txt"))
    entry.fields["hp"] = "many"
    with pytest.raises(FileProblem, match="Nothing was stored"):
        store([entry], "bad")
    assert not list(home.rglob("*.toml"))


def test_the_command_goes_on_past_a_bad_file(capsys, home):
    assert main(["import", "absent.json", str(SAMPLES / "web-ship.txt")]) == 1
    out, err = capsys.readouterr()
    assert "absent.json" in err
    assert "Tin Heron: level 2 ship" in out and "Not found: beak laser: range" in out
    assert (home / "library" / "web-ship.toml").exists()


def test_json_prints_only_the_entries_and_stores_nothing(capsys, monkeypatch, home):
    text = text_of("web-ship.txt")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode("utf-8-sig"))))
    assert main(["import", "-", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out) == [only(text).fields]
    assert "chaff: area" in err
    assert not home.exists()
