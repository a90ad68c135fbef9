"""The starship module, Foundry actors and character builders."""

import json

import pytest

from tacship.files.text import FileProblem
from tacship.importers import read_pasted
from tests.importers.reading import NAMES, data_of, named, only, picked, text_of


def test_a_module_ship():
    table, ship, missing, *_ = only(text_of("module-ships.json"))
    assert table == "enemies"
    assert picked(ship, "size traits hp sp") == ["small", ["unique", "living"], 27, None]
    assert ship["weaknesses"] == {"cold": 3, "area": 2}
    stinger, mist = ship["strikes"]
    assert picked(stinger, "damage increment") == ["1d8+3 piercing plus 1d4 acid", 2]
    assert picked(stinger, "station traits summary") == [["sting-sac"], ["volley 1"], "Also: barbs"]
    assert picked(mist, "cost area range save dc") == [2, "burst 1", 3, "reflex", 17]
    assert named(ship["actions"])["Dart In"]["station"] == ["sting-sac", "pilot"]
    assert missing == ["the rules of 'Lost Art', listed at the pilot"]


def test_a_module_hazard():
    hazard = only(text_of("module-hazards.json")).fields
    assert picked(hazard, "stealth_dc hidden hp aboard complex") == [16, True, 8, None, None]
    assert hazard["disable"] == [
        {"skill": "piloting", "dc": 18, "station": ["pilot"], "avoids": True}
    ]
    actions = named(hazard["actions"])
    assert picked(actions["Scrape"], "trigger effect") == ["passes", [{"use": ["shard"]}]]
    assert actions["Bright Glare"]["cost"] == "passive"


def test_a_foundry_npc():
    table, npc, missing, *_ = only(text_of("foundry-npc.json"))
    assert (table, missing) == ("creatures", [])
    assert picked(npc, "size hp ac will perception") == ["large", 22, 16, 0, 5]
    assert npc["skills"] == {"athletics": 7, "dock lore": 4}
    assert npc["resistances"] == {"physical": 2} and "except silver" in npc["notes"]
    shot, spray = npc["strikes"]
    assert picked(shot, "damage increment") == ["1d6+2 piercing plus 1 persistent bleed", 20]
    assert picked(spray, "name area dc") == ["Riveter (Area Fire)", "cone 15", 17]
    assert npc["actions"][0]["summary"] == (
        "Foes in a 10-foot emanation take 1d6+1 sonic & are Deafened (DC 15 basic Fortitude save)."
    )


def test_zero_is_none_on_a_foundry_hazard():
    hazard = only(text_of("foundry-hazard.json")).fields
    assert picked(hazard, "hp ac will stealth_dc aboard") == [None, None, None, 17, "us"]
    sear = hazard["actions"][0]
    assert picked(sear, "trigger range dc damage") == ["enters", 5, 17, "2d6 fire"]


def test_a_character_is_computed():
    table, crew, missing, *_ = only(text_of("pathbuilder.json"))
    assert table == "crew"
    assert picked(crew, "hp ac fortitude will speed class_dc") == [84, 20, 13, 6, 20, 21]
    assert crew["skills"] == {"athletics": 11, "piloting": 10, "stealth": 3, "mining lore": 8}
    assert crew["strikes"][0]["damage"] == "2d10+2 bludgeoning plus 1d6 electricity"
    assert {"computers", "Old Knife: attack", "Old Knife: damage"} <= set(missing)


def test_armor_leaves_ac_unknown_unless_it_is_stored():
    data = data_of("pathbuilder.json")
    data["build"]["armor"] = [{"name": "Plate", "worn": True}]
    assert "ac" in only(data).missing
    data["build"]["acTotal"] = {"acTotal": 23}
    assert only(data).fields["ac"] == 23


def retyped(value):
    if isinstance(value, dict):
        return {f" {key.upper()}": retyped(item) for key, item in value.items()}
    if isinstance(value, list):
        return [retyped(item) for item in value]
    return f" {value} " if isinstance(value, int | str) else value


@pytest.mark.parametrize("name", [name for name in NAMES if name.endswith(".json")])
def test_case_spaces_and_numbers_as_text_change_nothing(name):
    assert read_pasted(json.dumps(retyped(data_of(name)))) == read_pasted(text_of(name))


def test_json_copied_from_a_chat():
    text = text_of("pathbuilder.json")
    copied = text.replace("\n ", "\r\n\u00a0")
    assert only(f"```json\n{copied}```\n") == only(text)


def test_a_bad_value_costs_only_itself():
    data = data_of("module-ships.json")
    data["ships"][0].update(ac="high", hp=-3, level=10**30, skills={"piloting": 9, "juggling": 2})
    data["ships"][0]["strikes"][0]["damage"] = "9999d6 fire"
    _, ship, missing, *_ = only(data)
    assert picked(ship, "ac hp level skills") == [None, None, None, {"piloting": 9}]
    assert picked(ship["strikes"][0], "attack damage") == [11, None]
    for word in ("'high'", "hp", "level", "juggling", "stinger damage"):
        assert word in " ".join(missing)


def test_a_bad_entry_costs_only_itself():
    data = data_of("module-ships.json")
    data["ships"][:0] = [7, {"name": "12"}]
    remarks = only(data).remarks
    assert remarks[-2] == "Entry 1 was not imported: it has no name"
    assert remarks[-1].startswith("12 was not imported")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"type": "character", "system": {}, "items": []}, "Foundry player character.*Pathbuilder"),
        (
            {"type": "character", "armorClass": {"eac": {}}},
            "first-edition character.*Hephaistos 2E",
        ),
        ({"type": "vehicle", "system": {}}, "Foundry 'vehicle'"),
        ({"colour": "red"}, "no JSON that we know"),
        ({"ships": []}, "nothing to import"),
    ],
)
def test_what_is_not_read_is_named(data, message):
    with pytest.raises(FileProblem, match=message):
        read_pasted(json.dumps(data))


@pytest.mark.parametrize(
    "listed",
    [{"feats": [["Reactive Strike", None, "Class Feat", 6]]}, {"specials": ["Reactive Strike"]}],
)
def test_a_character_keeps_reactive_strike(listed):
    data = data_of("pathbuilder.json")
    data["build"] |= listed
    assert "Reactive Strike" in named(only(data).fields["actions"])


def test_a_characters_spells_and_slots():
    data = data_of("pathbuilder.json")
    known = [{"spellLevel": 0, "list": ["Daze"]}, {"spellLevel": 1, "list": ["Heal", "Zap", "7"]}]
    caster = {"perDay": [5, 4, 3, 0, 0], "spells": known, "prepared": []}
    data["build"] |= {"spellCasters": [caster], "focusPoints": 2}
    fields = only(data).fields
    assert picked(fields, "spells slots focus") == [["Daze", "Heal", "Zap"], [4, 3], 2]


def test_a_creatures_spells_and_slots():
    data = data_of("foundry-npc.json")
    numbers = {"spelldc": {"value": 9, "dc": 17}, "slots": {"slot2": {"max": 1}}}
    data["items"] = [
        {"type": "spellcastingEntry", "name": "Occult Spells", "system": numbers},
        {"type": "spell", "name": "Fear (At Will)"},
    ]
    fields = only(data).fields
    assert picked(fields, "spells slots spell_attack spell_dc") == [["Fear"], [0, 1], 9, 17]
