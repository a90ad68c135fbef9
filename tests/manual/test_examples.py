"""Every example in the README and the manual is run. One of an unknown kind fails."""

import json
import re
import shlex
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest

from tacship import cli, rules
from tacship.files.encounters import encounter_file
from tacship.importers import read_pasted
from tacship.importers.summary import abilities_of
from tests.manual.pages import PAGES, ROOT, examples, spans
from tests.scenario import Scenario

SAMPLES = ROOT / "tests" / "importers" / "samples"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
#: What stands in for each placeholder of a usage line.
STAND_INS = {
    "FILE": "cinder-rock",
    "ENCOUNTER": "cinder-rock",
    "SCRIPT": "script.txt",
    "SAVE": "old.tacship",
    "PATH": "new.tacship",
    "N": "2",
}
#: They make or use an environment, which is for .ci/run to try.
INSTALLING = ("python3 -m venv", "pip install", "pipx ", "uv ", "pytest")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def succeeds(*arguments):
    return cli.main([*map(str, arguments)]) == 0


def load_encounter(page, text, capsys):
    """A block that opens with a file's name in a comment is there for the others to use."""
    for other in examples(page):
        if named := re.match(r"# (\S+\.toml)\n", other.content):
            Path(named[1]).write_text(other.content, encoding="utf-8")
    if page.stem in rules.NAMES and "rules" not in tomllib.loads(text):
        text = f'rules = "{page.stem}"\n{text}'
    Path("example.toml").write_text(text, encoding="utf-8")
    assert succeeds("check", "example.toml"), capsys.readouterr().out
    assert Scenario("example.toml").session.view().title


def arguments_of(command):
    words = shlex.split(re.sub(r"[\[\]]|\.\.\.| > \S+", "", command))[1:]
    if words[:1] == ["import"]:
        return [str(SAMPLES / "book-ship.txt") if word == "FILE" else word for word in words]
    return [STAND_INS.get(word, word) for word in words]


def run_tacship(command, capsys):
    words = arguments_of(command)
    name, arguments = cli.parse(words)
    if name == "play":
        # A name with no suffix is a bundled encounter's, and any other is the reader's own file.
        assert "." in (arguments.file or ".") or encounter_file.find(arguments.file)
    elif name != "watch" and "-" not in words:
        Path("script.txt").write_text("next", encoding="utf-8")
        for save in Path().glob("*.tacship"):
            save.unlink()
        if "old.tacship" in words:
            assert succeeds("run", "cinder-rock", "script.txt", "--save", "old.tacship")
        if name == "party":
            Path("NAME.toml").write_text('[ship]\nname = "Kite"', encoding="utf-8")
        few_runs = ["--runs", "2"] * (name == "forecast")
        assert succeeds(*words, *few_runs), capsys.readouterr().err


def find_module(command):
    """The modules that the manual runs take too long to be run here."""
    module = command.split()[2]
    assert find_spec(module)


def run_shell(page, text, capsys):
    for line in text.splitlines():
        for part in filter(None, re.sub(r"(^|\s)#.*", "", line).split("&&")):
            command = part.strip().removeprefix(".venv/bin/")
            if command.split()[0] == "tacship":
                run_tacship(command, capsys)
            elif command.startswith("python -m "):
                find_module(command)
            else:
                assert command.startswith(INSTALLING), f"teach this test to run: {command}"
                assert set(re.findall(r"\[(\w+)\]", command)) <= {*PROJECT["optional-dependencies"]}


def keys_in(value):
    """With the names of combatants and of their conditions left out."""
    if isinstance(value, list):
        return {key for each in value for key in keys_in(each)}
    if not isinstance(value, dict):
        return set()
    inner = [
        [*each.values()] if key in ("combatants", "conditions") else each
        for key, each in value.items()
    ]
    return {*value, *keys_in(inner)}


def compare_json(page, text, capsys):
    """It is a sample of what `run`, `forecast` or `import` prints."""
    sample = json.loads(text)
    ruleset = sample.get("rules", rules.NAMES[0]) if isinstance(sample, dict) else None
    fights = [
        p
        for p in encounter_file.available_encounters()["bundled"]
        if encounter_file.EncounterFile(p).rules.name == ruleset
    ]
    calls = [("run", path) for path in fights] + [("forecast", p, "--runs", 2) for p in fights[:1]]
    real = set()
    for call in calls or [("import", *SAMPLES.iterdir())]:
        succeeds(*call, "--json")
        real |= keys_in(json.loads(capsys.readouterr().out))
    assert keys_in(sample) <= real


def play_or_compare(page, text, capsys):
    """Plain text is a script for an encounter that its page names, or what an import prints."""
    if text.startswith("tacship "):
        return run_shell(page, text, capsys)
    Path("script.txt").write_text(text, encoding="utf-8")
    prose, problems = page.read_text(encoding="utf-8"), []
    for path in encounter_file.available_encounters()["bundled"]:
        if path.stem in prose:
            if succeeds("run", path, "script.txt", "--seed", 1):
                return None
            problems.append(f"{path.stem}: {capsys.readouterr().err}")
    succeeds("import", *SAMPLES.iterdir())
    assert text in capsys.readouterr().out, f"neither a script nor an import's report: {problems}"
    return None


def import_stat_block(page, text, capsys):
    """It is read whole: nothing is missing or doubtful, and every ability plays."""
    (entry,) = read_pasted(text)
    assert not entry.missing and not entry.flags
    assert all(each.plays and not each.source.flags for each in abilities_of(entry))
    assert not any(each.source.unread for each in abilities_of(entry))


def import_scene(page, text, capsys):
    (entry,) = read_pasted(text)
    assert [goal["when"] for goal in entry.fields["goals"]] and not entry.remarks
    assert [gap.split()[0] for gap in entry.missing] == ["crew"]


TREATMENTS = {
    "scene": import_scene,
    "statblock": import_stat_block,
    "toml": load_encounter,
    "sh": run_shell,
    "json": compare_json,
    "text": play_or_compare,
    "": play_or_compare,
}


@pytest.mark.parametrize(
    ("page", "block"),
    [
        pytest.param(page, block, id=f"{page.name}:{block.map[0] + 1}")
        for page in PAGES
        for block in examples(page)
    ],
)
def test_an_example_works(page, block, capsys):
    assert block.info in TREATMENTS, f"teach this test what to do with {block.info}"
    TREATMENTS[block.info](page, block.content, capsys)


@pytest.mark.parametrize(
    "command",
    sorted(
        {
            span.content
            for page in PAGES
            for span in spans(page, "code_inline")
            if span.content.startswith("tacship ")
        }
    ),
)
def test_a_call_in_the_text_works(command, capsys):
    # Prose may name a subcommand, or one of its options, without the file that it needs.
    if re.fullmatch(r"tacship (run|check|forecast|import|log)( --[\w-]+)*", command):
        command += " SAVE" if " log" in command else " FILE"
    run_tacship(command, capsys)


def test_the_json_check_knows_a_real_key_from_a_false_one(capsys):
    sample = '{"round": 1, "combatants": {"Vex": {"%s": 5, "conditions": {"prone": true}}}}'
    compare_json(None, sample % "hp", capsys)
    with pytest.raises(AssertionError):
        compare_json(None, sample % "health", capsys)
