"""Whatever comes in, the answer is entries that can be described, or a FileProblem."""

import json
from random import Random

import pytest

from tacship.core.model import CONTROL
from tacship.files.importers import describe, read_pasted
from tacship.files.text import FileProblem
from tests.files.importers.reading import NAMES, data_of, text_of

ROUNDS = 120
SCRAPS = [
    *("", " ", "\n", "(", ")", "[", "*", "-", "+", ",", ";", "\x1b[2J", "\ud800", "²", "٣", "İ"),
    *("9" * 5000, "&#" + "9" * 5000 + ";", "<b>", "@Check[", "[/]", "x" * 300, "0d0", "1d6 fire"),
    *("[reaction]", "AC 0", "HP 0", "Melee", "Strike", "Routine", "Tractor Beam", "Hazard 2\n"),
]
VALUES = [None, True, -1, 0, 1.5, 10**40, float("nan"), [], {}, [[]], [None], {"a": 1}, *SCRAPS]


def check(text):
    try:
        lines = [line for entry in read_pasted(text) for line in describe(entry)]
    except FileProblem as problem:
        lines = problem.problems
    assert lines and not CONTROL.search("".join(lines))


def mangled_text(text, chance):
    for _ in range(chance.randint(1, 6)):
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(SCRAPS) + text[at + chance.choice([0, 1, 20]) :]
    return text


def mangled_data(value, chance):
    if chance.random() < 0.04:
        return chance.choice(VALUES)
    if isinstance(value, dict):
        return {key: mangled_data(item, chance) for key, item in value.items()}
    if isinstance(value, list):
        return [mangled_data(item, chance) for item in value]
    if isinstance(value, str) and chance.random() < 0.1:
        return mangled_text(value * 2 + " " * 130, chance)
    return value


@pytest.mark.parametrize("name", NAMES)
def test_fuzz(name):
    chance = Random(name)
    for _ in range(ROUNDS):
        if name.endswith(".json"):
            check(json.dumps(mangled_data(data_of(name), chance)))
        else:
            check(mangled_text(text_of(name), chance))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "nothing to import"),
        ("junk " * 100_000, "nothing to import"),
        ("x" * 10_000_001, "10 MB"),
        ("[" * 100_000, "nests too deeply"),
        ('{"ships": ' + "9" * 10_000 + "}", "number is too long"),
        ('{\n"ships": [,]}', ":2: not valid JSON"),
        ('// mine\n{"text": "AC 12"}', ":1: not valid JSON"),
        ("<!doctype html><p>AC 12", "HTML"),
        ('{"ships": [' + "{}," * 5_000 + "{}]}", "5,000"),
        ("Thing Creature 1\nAC 12 " + "( " * 20_000, "20,000 characters"),
        ("Old Thing\nPerception +4\nEAC 12; KAC 13", "first-edition"),
    ],
    ids=lambda value: value[:20],
)
def test_a_clear_refusal(text, message):
    with pytest.raises(FileProblem, match=message):
        read_pasted(text)
