"""The library, playing what was imported, and `tacship import`."""

import io
import json
import tomllib

import pytest

from tacship.cli import main
from tacship.files.text import FileProblem
from tacship.importers import AbilitySource, Imported, describe, read_file, store
from tests.importers.reading import NAMES, SAMPLES, only, text_of
from tests.scenario import Scenario

#: These give a party or an encounter, and no entry for the library.
OWN_FILES = ("foundry-ships.json", "scene.txt")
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


@pytest.mark.parametrize("name", [name for name in NAMES if name not in OWN_FILES])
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


@pytest.mark.parametrize(
    "change",
    [{"sp": None}, {"skills": {"vent lore": 1, "vent-lore": 2}}, {"notes": ", " + "a." * 120}],
)
def test_what_the_rules_accept_but_a_file_cannot_hold_is_not_stored(home, change):
    entry = only(text_of("web-ship.txt"))
    fields = entry.fields | change
    with pytest.raises(FileProblem, match="Nothing was stored"):
        store([entry._replace(fields=fields, validated_as=repr(fields))], "new")
    assert not list(home.glob("library/*"))


def test_any_character_of_a_text_is_stored_as_it_is(home):
    entry = only(text_of("web-ship.txt"))
    fields = entry.fields | {"notes": "".join(map(chr, range(0x300))) + "\N{ROCKET}"}
    store([entry._replace(fields=fields, validated_as=repr(fields))], "new")
    stored = tomllib.loads((home / "library" / "new.toml").read_text(encoding="utf-8"))
    assert stored == {"enemies": [fields]}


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


LIBRARY = """# My ships.

# From the second book.
[[enemies]]
name = "Tin Heron"
hp = 5  # a guess
hardness = 9

[[enemies.actions]]
name = "Old Trick"

# Do not lose this one.
[[enemies]]
name = "Tug"
hp = 12
"""


def written(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def tables_in(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def test_replacing_an_entry_loses_nothing_else_in_its_file(home):
    path = written(home / "library" / "mine.toml", LIBRARY)
    assert main(["import", "--replace", str(SAMPLES / "web-ship.txt")]) == 0
    heron = only(text_of("web-ship.txt")).fields
    assert tables_in(path) == {"enemies": [heron, {"name": "Tug", "hp": 12}]}
    text = path.read_text(encoding="utf-8")
    assert all(each in text for each in ("# My ships.", "# From the second", "# Do not lose"))
    assert list(path.parent.iterdir()) == [path]


def test_renaming_keeps_both(home):
    path = written(home / "library" / "mine.toml", LIBRARY)
    assert main(["import", "--rename", str(SAMPLES / "web-ship.txt")]) == 0
    assert path.read_text(encoding="utf-8") == LIBRARY
    assert tables_in(path.with_name("web-ship.toml"))["enemies"][0]["name"] == "Tin Heron B"


def test_a_bundled_entry_is_replaced_by_one_that_hides_it(play):
    store([only("Fuse Tick Creature 2\nAC 17\nHP 77")], "mine", {"fuse-tick"})
    assert play(PARTY, "add fuse tick")["Fuse Tick"]["hp"] == 77


def export(**fields):
    knife = {"name": "Knife", "attack": 9, "damage": "1d4+2 piercing", "range": "any"}
    pc = {"name": "Vex", "class": "mystic", "level": 3, "hp": 30, "slots": [3], "strikes": [knife]}
    return Imported("crew", pc | fields, [], [], [], {})


NEWER = export(
    level=4,
    hp=40,
    slots=[4, 2],
    skills={"piloting": 9},
    strikes=[{"name": "Knife", "attack": 11, "damage": "2d4+2 piercing", "range": "any"}],
)
SHIP = '[ship]\nname = "Lark"\n'
PLAYED = """
hp_now = 22  # after the ambush
hero_points = 3
gunnery = 8
spent = { "rank 1 slots" = 2 }
skills = { athletics = 4 }
strikes = [{ name = "Knife", attack = 9, range = 10 }, { name = "Heirloom", attack = 5 }]
"""


@pytest.mark.parametrize("typed", ['from = "Vex"', 'name = "Vex"\nhp = 30\nslots = [3]'])
def test_a_newer_export_updates_a_pc_in_their_party(home, typed):
    store([export()], "vex")
    party = written(home / "parties" / "ours.toml", f"{SHIP}[[crew]]\n{typed}{PLAYED}")
    assert store([NEWER], "vex")[-1] == "Nothing was stored"
    assert "ours.toml" in store([NEWER], "vex", {"vex"})[-1]
    fight = Scenario(party)
    vex, sheet = fight["Vex"], fight.session.fight["vex"].sheet
    assert (vex["level"], vex["hp"], vex["max_hp"], vex["hero_points"]) == (4, 32, 40, 3)
    assert (vex["slots"], sheet.gunnery) == ([2, 2], 8)
    assert sheet.skills == {"athletics": 4, "piloting": 9}
    strikes = [(each.name, each.attack, each.range) for each in sheet.strikes]
    assert strikes == [("Knife", 11, 10), ("Heirloom", 5, None)]
    assert "# after the ambush" in party.read_text(encoding="utf-8")


def test_a_party_is_found_through_an_encounter_that_uses_it(home, tmp_path):
    party = written(tmp_path / "far" / "ours.toml", SHIP + '[[crew]]\nname = "Vex"\n')
    written(home / "encounters" / "raid.toml", 'party = "../../far/ours.toml"')
    store([NEWER], "vex", {"vex"})
    assert tables_in(party)["crew"][0]["hp"] == 40


def test_a_namesake_of_another_class_is_left_alone(home):
    text = SHIP + '[[crew]]\nname = "Vex"\nclass = "soldier"\nhp = 50\n'
    party = written(home / "parties" / "other.toml", text)
    store([NEWER], "vex", {"vex"})
    assert party.read_text(encoding="utf-8") == text


def test_a_scene_becomes_an_encounter_and_a_party_ship_a_party(home):
    scene = {"title": "Rock Run", "enemies": [{"name": "Tug", "hp": 9}]}
    ship = {"name": "Lark", "frame": "explorer", "level": 2}
    store(
        [Imported("encounter", scene, [], [], [], {}), Imported("ship", ship, [], [], [], {})], ""
    )
    assert Scenario("rock-run")["Tug"]["hp"] == 9
    assert tables_in(home / "parties" / "lark.toml")["ship"] == ship


def test_a_long_import_counts_on_a_terminal(capsys, monkeypatch, tmp_path):
    blocks = (f"Hound {chr(65 + n)} Creature 2\nAC 17\nHP 30\n" for n in range(25))
    path = written(tmp_path / "pack.txt", "\n".join(blocks))
    assert main(["import", str(path), "--json"]) == 0
    assert "Reading" not in capsys.readouterr().err
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert main(["import", str(path)]) == 0
    err = capsys.readouterr().err
    assert "Reading 10 of 25" in err and "Storing 25 of 25" in err


def test_the_report_gives_each_text_beside_its_rule():
    wave = {"name": "Wave", "save": "reflex", "dc": 20, "damage": "3d6 cold"}
    source = AbilitySource("It deals 3d6 cold. Ice forms.", ("Ice forms.",), ("DC 20 is high",))
    entry = Imported("enemies", {"name": "Floe", "actions": [wave]}, [], [], [], {"Wave": source})
    _, name, text, rule, check = map(str.strip, describe(entry))
    assert (name, text) == ("Wave", "Text: It deals 3d6 cold. «Ice forms.»")
    assert "3d6 cold" in rule and check == "Check: DC 20 is high"


@pytest.mark.parametrize("name", OWN_FILES)
def test_a_party_ship_or_a_scene_is_stored_in_a_file_of_its_own(name, home):
    lines = store(read_file(SAMPLES / name), "new")
    assert any("as a party" in line or "as one of your encounters" in line for line in lines)


def test_party_ships_of_one_name_each_get_a_file(home):
    lark = Imported("ship", {"name": "Lark", "frame": "explorer", "level": 2}, [], [], [], {})
    store([lark], "")
    store([lark, lark], "")
    stored = sorted(path.stem for path in (home / "parties").iterdir())
    assert stored == ["lark", "lark-2", "lark-3"]
