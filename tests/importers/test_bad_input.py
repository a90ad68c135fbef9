"""What cannot be imported is refused with the reason, and what is only untidy is read."""

import json

import pytest

from tacship.files.text import FileProblem
from tacship.importers import read_pasted
from tests.importers.reading import data_of, only, text_of


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "nothing to import"),
        ("junk " * 100_000, "nothing to import"),
        ("x" * 10_000_001, "10 MB"),
        ("[" * 100_000, "nests too deeply"),
        ('{"ships": ' + "9" * 10_000 + "}", "number is 1,000,000"),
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


@pytest.mark.parametrize("text", ["Frequency twİce per day.", "Disable DC 9 Arcana, ſix successes"])
def test_a_letter_that_only_looks_like_one_of_ours_is_left_as_text(text):
    (entry,) = read_pasted(f"Trap Hazard 1\nStealth DC 12\nZap [reaction] It zaps.\n{text}")
    assert text[-13:] in str(entry.fields)
    assert "successes" not in entry.fields and "limit" not in entry.fields["actions"][0]


def test_a_terminals_colours_and_stray_joiners_are_dropped():
    text = text_of("book-hazard.txt")
    coloured = "\n".join(f"\x1b[1;32m{line}\x1b[0m" for line in text.split("\n"))
    assert only(coloured.replace("Stealth", "Ste\u200dalth")) == only(text)


def test_a_joined_emoji_stays_in_a_name():
    name = "Doc \N{WOMAN}\u200d\N{MICROSCOPE}"
    assert only(data_of("foundry-npc.json") | {"name": name}).fields["name"] == name


def test_persistent_damage_comes_last_whatever_the_order_of_keys():
    npc = data_of("foundry-npc.json")
    backward = json.loads(json.dumps(npc), object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    dealt = [strike["damage"] for strike in only(backward).fields["strikes"]]
    assert "1d6+2 piercing plus 1 persistent bleed" in dealt


def test_progress_is_told_of_each_entry():
    told = []
    read_pasted(
        "Rat Creature 0\nAC 12\nBat Creature 0\nAC 13", progress=lambda *at: told.append(at)
    )
    assert told == [(1, 2), (2, 2)]


def test_passives_that_run_on_without_end_are_refused():
    hazard = {"name": "Trap", "disable": "to stop it " + "Hum It hums. " * 300}
    with pytest.raises(FileProblem, match="Trap was not imported: the limit is 200 Strikes"):
        read_pasted(json.dumps({"hazards": [hazard]}))
