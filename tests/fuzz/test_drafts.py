"""Changing one value of a typed file changes that value, and no other."""

import tomllib
from pathlib import Path

from tacship.core.loading.documents import value_at, with_value_at
from tacship.files.encounters import encounter_file
from tacship.files.text import FileProblem
from tacship.files.toml.drafts import TomlDraft
from tests.fuzz.mutating import fuzz

LAYOUTS = """\
# About the file.
title = "Layouts"
ship.name = "Kite"
ship.skills.piloting = 3
crew = [{ name = "Ash" }, { name = "Bo", skills = { piloting = 1 } }]

# First.
[[enemies]]
name = "Hulk"  # Big.
skills.piloting = 4
[[hazards]]
name = "Mine"
[[enemies.actions]]
name = "Ram"
  [[enemies]]
  name = "Pal"
  [enemies.skills]
  piloting = 2
  # Last."""
TEXTS = [
    path.read_text(encoding="utf-8")
    for path in encounter_file.available_encounters()["bundled"][:3]
]
VALUES = (None, None, None, 7, True, 'it\'s "odd" \\ é', "#.#\n'''\n#.#\n", ["a"], {"b c": 1})


def locations(data, at=()):
    steps = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for step in steps:
        yield (*at, step)
        yield from locations(data[step], (*at, step))
    if isinstance(data, dict) and at:
        yield (*at, "new")
    elif isinstance(data, list):
        yield (*at, len(data))


def make(chance):
    text = chance.choice((LAYOUTS, chance.choice(TEXTS)))
    tables = tomllib.loads(text)
    location = chance.choice(list(locations(tables)))
    value = chance.choice(VALUES)
    if isinstance(location[-1], int) or isinstance(value_at(tables, location), list | dict):
        adding = value_at(tables, location) is None
        value = value_at(tables, (*location[:-1], 0)) if adding else None
    return location, value, text


def bare(data):
    """An empty table or list is as good as none, and a deck may gain a last line break."""
    if isinstance(data, dict):
        return {key: bare(each) for key, each in data.items() if bare(each) not in ([], {})}
    if isinstance(data, list):
        return [bare(each) for each in data]
    return data.rstrip("\n") if isinstance(data, str) else data


def check(case):
    location, value, text = case
    try:
        changed = TomlDraft(Path(), text).put(location, value).text
    except FileProblem as problem:
        assert text == LAYOUTS and "actions" in location and "text editor" in str(problem)
        return
    assert bare(tomllib.loads(changed)) == bare(with_value_at(tomllib.loads(text), location, value))


def test_drafts():
    fuzz("drafts", 30, make, check)
