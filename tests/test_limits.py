"""Each limit is refused by name on every road to it, and input exactly at a limit works.

The program runs under a cap on memory and processor time, so that it cannot refuse too late.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tacship import rules

resource = pytest.importorskip("resource")

MEMORY_BYTES = 1 << 30
PROCESSOR_SECONDS = 30
#: Makes several calls in one process, since starting Python is most of the cost of each.
BATCH = """
import contextlib, io, json, sys
from tacship.cli import main

answers = []
for call in json.loads(sys.argv[1]):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(out):
        answers.append((main(call), out.getvalue()))
print(json.dumps(answers))
"""
SIZE, CROWD, DECK, ZONES = "10 MB", "500", "200x200", "1000"
DICE, SIDES, NUMBER, NAME, LINE = "1000 dice", "1000 sides", "1000000", "80 char", "2000 char"

SHIP = "[ship]\nname = 'Kite'\n"
HULK = "[[enemies]]\nname = 'Hulk'\n"


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))
    if sys.platform == "linux":  # macOS will not cap memory.
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def tacship(*calls, stdin=subprocess.DEVNULL):
    """The exit status and the output of each call."""
    done = subprocess.run(
        [sys.executable, "-c", BATCH, json.dumps(calls, default=str)],
        stdin=stdin,
        capture_output=True,
        text=True,
        preexec_fn=cap,
        cwd=Path(__file__).parent.parent,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def assert_refused(cases, **options):
    """Each case is a call, and the limit that it must name."""
    answers = tacship(*(call for call, _ in cases), **options)
    for (call, limit), (status, output) in zip(cases, answers, strict=True):
        # A number in the test folder's name must not pass for the limit.
        told = " ".join(word for word in output.split() if os.sep not in word)
        assert status == 1 and limit in told.replace(",", ""), (call, output[:500])


@pytest.fixture
def file(tmp_path):
    """Write a text to a new file."""

    def write(text, folder=tmp_path):
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{len(list(folder.iterdir()))}.toml"
        path.write_text(text, encoding="utf-8")
        return path

    return write


def deck(columns, rows):
    return "deck = '''\n" + ("X" * 6 + "." * (columns - 6) + "\n") * rows + "'''\n"


def strike(damage):
    return f"strikes = [{{ name = 'Gun', attack = 9, damage = '{damage}' }}]\n"


def oversized_keys(ruleset):
    """Keys for a ship, each with the limit that it is past."""
    cases = [
        ("hp = 1000001\n", NUMBER),
        (f"hp = {'9' * 5000}\n", NUMBER),
        (f"hp = 0x{'f' * 5000}\n", NUMBER),
        (f"notes = '{'x' * 2001}'\n", LINE),
    ]
    if ruleset == "cinematic":
        cases += [("ac = -1000001\n", NUMBER), (strike("1001d6"), DICE)]
    elif ruleset != "narrative":
        cases += [(deck(201, 1), DECK), (deck(6, 201), DECK), ("ac = -1000001\n", NUMBER)]
    if ruleset == "tactical":
        cases += [("zone = 1001\n", ZONES), ("zone = -1001\n", ZONES), (strike("1001d6"), DICE)]
        cases += [(strike("600d6+600d6"), DICE), (strike("1d1001"), SIDES)]
        cases += [(strike("1d6+1000001"), NUMBER)]
    named = [(f"name = 'Kite'\n{keys}", limit) for keys, limit in cases]
    return [*named, (f"name = '{'x' * 81}'\n", NAME)]


@pytest.mark.parametrize("ruleset", rules.NAMES)
def test_in_an_encounter_a_party_file_or_the_library(ruleset, file, home):
    top, cases = f"rules = '{ruleset}'\n", []
    for keys, limit in oversized_keys(ruleset):
        enemy, party = f"{top}[[enemies]]\n{keys}", file(f"[ship]\n{keys}")
        cases += [
            (["check", file(enemy)], limit),
            (["run", file(enemy)], limit),
            (["check", file(enemy, home / "library")], limit),
        ]
        # Rules that borrow a party read nothing of its ship but the name.
        if not rules.load(ruleset).party_rules:
            cases.append((["check", file(f"{top}party = '{party.name}'")], limit))
    assert_refused(cases)


@pytest.mark.parametrize("ruleset", rules.NAMES)
def test_too_many_combatants(ruleset, file, home):
    top = f"rules = '{ruleset}'\n"
    party = file(SHIP + "[[crew]]\nname = 'Ash'\n" * 250)
    file(f"{top}[[enemies]]\nname = 'Swarm'\ncount = 400\n", home / "library")
    crowds = [
        f"{HULK}count = 500\n",
        f"{HULK}count = 999999999\n",
        f"{HULK}count = 501\nreserve = true\n",
        HULK * 500,
        HULK * 20_000,
        f"{HULK}count = 100\n" * 400,
        f"party = '{party.name}'\n" + HULK * 250,
        "[[enemies]]\nfrom = 'swarm'\n" * 2,
    ]
    scripts = ["add 999999 x", "add 500 x", "add 100 x\nadd 400 y", "add 100 x\nadd swarm"]
    empty = file(top + SHIP)
    assert_refused(
        [
            *((["check", file(top + crowd)], CROWD) for crowd in crowds),
            *((["run", empty, file(script)], CROWD) for script in scripts),
            (["forecast", file(top + crowds[0])], CROWD),
        ]
    )


@pytest.mark.parametrize("ruleset", rules.NAMES)
def test_in_a_command(ruleset, file):
    long = "x" * 81
    lines = [
        ("note " + "x" * 1996, LINE),
        ("note " + "x" * 9_000_000, LINE),
        ("roll 1001d6", DICE),
        ("roll 600d6+600d6", DICE),
        ("roll 1d1001", SIDES),
        ("roll 1000001", NUMBER),
        ("roll 1000000+1", NUMBER),
        ("damage hulk 1000001", NUMBER),
        (f"heal hulk {'9' * 1900}", NUMBER),
        ("set hulk max_hp 1000001", NUMBER),
        ("add Pal hp 1000001", NUMBER),
        ("edit hulk hp 1000001", NUMBER),
        (f"add {long}", NAME),
        (f"edit hulk name {long}", NAME),
        (f"keep hulk {long}", NAME),
    ]
    if ruleset != "narrative":
        lines += [("init hulk 1000001", NUMBER), ("damage hulk 1001d6", DICE)]
        lines += [(f'cond hulk "{long}"', NAME)]
    if ruleset in ("tactical", "void"):
        lines += [(f"edit hulk deck {'.' * 201}", DECK)]
    if ruleset == "tactical":
        lines += [("set hulk zone 1001", ZONES), ("add Pal zone -1001", ZONES)]
        lines += [("set us zone 1000\nus: move 1 anyway", ZONES), ("edit hulk zone 1001", ZONES)]
    fight = file(f"rules = '{ruleset}'\n{SHIP}{HULK}hp = 9\n")
    assert_refused([(["run", fight, file(line)], limit) for line, limit in lines])


def test_a_huge_file_or_endless_input(file, home):
    fight, huge, shelved = file(SHIP), file(""), file("", home / "library")
    for path in (huge, shelved):
        os.truncate(path, 5_000_000_000)
    calls = [
        *([command, huge] for command in ("check", "run", "forecast", "import")),
        ["check", file("#" * 10_000_001)],
        ["check", file(f"party = '{huge.name}'")],
        ["check", shelved],
        ["check", file("[[enemies]]\nfrom = 'shelved'")],
        ["check", "/dev/zero"],
        ["run", fight, huge],
        ["run", fight, "-"],
        ["import", "-"],
    ]
    with Path("/dev/zero").open("rb") as endless:
        assert_refused([(call, SIZE) for call in calls], stdin=endless)


def test_an_import_leaves_out_what_is_past_a_limit_and_says_why(file):
    def block(name="Hulk", hp=9, damage="1d6"):
        return file(f"{name} Creature 1\nAC 12; HP {hp}\nMelee fist +5, Damage {damage} fire\n")

    cases = [
        (block(hp="1,000,001"), NUMBER),
        (block(hp="9" * 30), NUMBER),
        (block(damage="1001d6"), DICE),
        (block(damage="999999999d6"), DICE),
        (block(damage="1d99999"), SIDES),
        (block(damage="1d6+99999999"), NUMBER),
        (block(name="x" * 81), NAME),
        (file('{"ships": [{"name": "Hulk", "hp": 1e30}]}'), NUMBER),
    ]
    answers = tacship(*(["import", path, "--json"] for path, _ in cases))
    for (path, limit), (_, output) in zip(cases, answers, strict=True):
        assert limit in output.replace(",", ""), path.read_text()
    ((_, output),) = tacship(["import", block("x" * 80, "1,000,000", "1000d1000"), "--json"])
    (entry,) = json.loads(output[output.index("[\n") :])
    assert (entry["name"], entry["hp"]) == ("x" * 80, 1_000_000)
    assert entry["strikes"][0]["damage"] == "1000d1000 fire"


def test_a_file_that_is_small_but_would_be_slow_to_read(file):
    cases = [
        ("a." * 100_000 + "a = 1", "nests too deeply"),
        ("[[enemies]]\nfrom = 'nothing'\n" * 2_000, "No library entry"),
        ("[" + "a." * 100_000 + "a]", "nests too deeply"),
        (SHIP + "traits = [" + "1," * 10_001 + "]", "10000 items"),
        (SHIP + "stations = [{ kind = 'pilot', odd = [[[[\n" + "1,\n" * 5000 + "]]]] }]", "'odd'"),
        ("enemies = [" + ("{ name = 'A', odd = [" + "1," * 500 + "] },") * 200 + "]", "'odd'"),
    ]
    assert_refused([(["check", file(text)], message) for text, message in cases])


def fight_after(*files):
    ((status, output),) = tacship(["run", *files, "--json"])
    assert status == 0, output
    return json.loads(output)


@pytest.mark.parametrize("ruleset", rules.NAMES)
def test_exactly_at_the_limits_of_any_rules(ruleset, file):
    name, note = "x" * 80, "y" * 1995
    text = f"rules = '{ruleset}'\n{SHIP}[[enemies]]\nname = '{name}'\nhp = 1000000\n"
    script = f"note {note}\nroll 1000d1000\ndamage {name} 999999\nadd 2 {'z' * 80}\n"
    fight = fight_after(file(text.ljust(10_000_000, "#")), file(script.ljust(10_000_000, "#")))
    assert fight["combatants"][name]["hp"] == 1
    assert len(fight["combatants"]) == 4
    assert any(note in line for line in fight["log"])


def test_exactly_at_the_limits_of_the_maps(file):
    text = f"{SHIP}zone = -1000\nstations = ['pilot']\n{deck(200, 200)}"
    text += f"{HULK}zone = 1000\n{strike('1000d1000')}"
    text += "[[crew]]\nname = 'Ash'\nat = 'GR200'\n[[creatures]]\nname = 'Rat'\ncount = 496\n"
    combatants = fight_after(file(text), file("add Last zone 0\nnext"))["combatants"]
    assert len(combatants) == 500
    assert (combatants["Kite"]["zone"], combatants["Hulk"]["zone"]) == (-1000, 1000)
    assert combatants["Ash"]["square"] == "GR200"
    assert len({each["square"] for each in combatants.values() if "square" in each}) == 497


def test_a_fleet_at_the_limit_is_placed_down_one_column_of_the_void(file):
    fleet = f"rules = 'void'\n{SHIP}square = 'C1'\n{HULK}square = 'A1'\nspan = 1\ncount = 499\n"
    combatants = fight_after(file(fleet))["combatants"]
    assert [combatants[f"Hulk {n}"]["square"] for n in (1, 2, 499)] == ["A1", "A2", "A499"]
