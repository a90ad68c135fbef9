"""Spoilt encounter, party and library files: a fight that can be shown, or located problems."""

import json
import re
import tomllib
from contextlib import suppress

import pytest

from tacship import rules
from tacship.core.commands.answers import Mode
from tacship.core.errors import Refusal
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounters import encounter_file
from tacship.files.library.loading import open_library
from tacship.files.text import FileProblem
from tacship.session import opening
from tests.fuzz.mutating import assert_fit_to_show, fuzz, spare_parts, spoilt_data, spoilt_text

SCRAPS = (
    "[[enemies]]\n",
    "[ship]\n",
    "[[ship]]\n",
    "a.",
    "{a=",
    "from",
    "\nparty = 'fight.toml'\n",
)
TEXTS = [
    path.read_text(encoding="utf-8") for path in encounter_file.available_encounters()["bundled"]
]


def as_toml(value):
    """Written here, since a TOML library refuses to write much of what has to be tried."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(k)} = {as_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    if isinstance(value, float):
        return repr(value)
    return json.dumps("" if value is None else value, ensure_ascii=False)


def as_file(tables):
    if not isinstance(tables, dict):
        return as_toml(tables)
    return "".join(f"{as_toml(key)} = {as_toml(value)}\n" for key, value in tables.items())


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(errors="surrogatepass"))


class Samples:
    """The bundled encounters and library of one rule set."""

    def __init__(self, ruleset):
        self.texts = [t for t in TEXTS if tomllib.loads(t).get("rules", "tactical") == ruleset]
        self.encounters = [tomllib.loads(text) for text in self.texts]
        bundled = rules.load(ruleset).bundled_library()
        shelves = [{table: list(entries) for table, entries in each.items()} for each in bundled]
        self.entries = [(t, each) for shelf in shelves for t in shelf for each in shelf[t]]
        self.parts = spare_parts([*self.encounters, *shelves])
        self.parts["from"] += self.parts["name"]

    def spoilt(self, tables, chance):
        if chance.random() < 0.25:
            return spoilt_text(as_file(tables), chance, SCRAPS)
        return as_file(spoilt_data(tables, chance, self.parts))


def check_builder(path):
    """The builder opens a file that has mistakes, so that they can be put right."""
    editor = EncounterEditor.open(path)
    for entry in editor.preview.entries()[-3:]:
        editor.get((*entry, "stations"))
    with suppress(Refusal):
        editor.put((*editor.preview.entries()[-1], "skills", "piloting"), 5)
    with suppress(Refusal):
        editor.put(("crew", 0), None)


def check_encounter(path, *script):
    if heading := encounter_file.title_and_note(path):
        assert_fit_to_show(" ".join(heading))
    try:
        encounter = encounter_file.EncounterFile(path)
        check_builder(path)
        session = opening.start(encounter, None, seed=1)
    except FileProblem as problem:
        assert_fit_to_show(*problem.problems)
        assert all(re.match(r".*\.toml:\d+: \S", each) for each in problem.problems)
        return
    for line in (*script, "next", "next"):
        session.run(line, mode=Mode.SCRIPT)
    for who in list(session.fight.combatants)[-12:]:
        assert session.view(who).sheet
    session.broadcast()
    json.dumps(session.report(), allow_nan=False)
    session.close()


@pytest.mark.parametrize("ruleset", rules.NAMES)
def test_encounter_files(ruleset, tmp_path):
    samples, path = Samples(ruleset), tmp_path / "fight.toml"

    def make(chance):
        if chance.random() < 0.25:
            return spoilt_text(chance.choice(samples.texts), chance, SCRAPS)
        return samples.spoilt(chance.choice(samples.encounters), chance)

    def check(text):
        write(path, text)
        check_encounter(path)

    fuzz(ruleset, 25, make, check)


@pytest.mark.parametrize("ruleset", rules.NAMES)
def test_party_files(ruleset, tmp_path):
    samples = Samples(ruleset)

    def make(chance):
        own = chance.choice(samples.encounters) | {"party": "crew.toml"}
        party = {table: own.pop(table) for table in ("ship", "crew") if table in own}
        if chance.random() < 0.3:
            own |= {"ship": {"hp_now": 1}, "crew": [{"name": "Guest"}]}
            return samples.spoilt(own, chance), as_file(party)
        return as_file(own), samples.spoilt(party, chance)

    def check(texts):
        for name, text in zip(("fight.toml", "crew.toml"), texts, strict=True):
            write(tmp_path / name, text)
        check_encounter(tmp_path / "fight.toml", "reload", "carry")

    fuzz(f"{ruleset} party", 10, make, check)


@pytest.mark.parametrize("ruleset", rules.NAMES)
def test_library_files(ruleset, tmp_path, home):
    samples, path = Samples(ruleset), tmp_path / "fight.toml"
    write(path, samples.texts[0])

    def make(chance):
        table, fields = chance.choice(samples.entries)
        own = fields | {"name": "Mine"}
        if chance.random() < 0.2:
            own["from"] = chance.choice(("Mine", fields["name"]))
        return samples.spoilt({"rules": ruleset, table: [own]}, chance)

    def check(text):
        write(home / "library" / "mine.toml", text)
        library = open_library(rules.load(ruleset))
        assert_fit_to_show(*library.entries, *library.problems)
        if not library.problems:
            check_encounter(path, "add mine", "mine: use mine")

    fuzz(f"{ruleset} library", 20, make, check)
