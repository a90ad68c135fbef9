"""Where each ability starts, in text that has run together."""

import pytest

from tests.importers.reading import named, only


def abilities(defences, attacks="", **fields):
    text = f"Moss Ape Source Mine pg. 1 Perception +5 --- AC 15 HP 20 {defences} --- Speed 25 feet "
    record = {"name": "Moss Ape", "category": "creature", "level": 1, "text": text + attacks}
    return named(only(record | fields).fields.get("actions", ()))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Immunities fire Damp Fur By rolling, it is wet. Grip Apes never slip.", "Damp Fur, Grip"),
        ("Slow Mind Moss apes think slowly. Ranged Strikes surprise it.", "Slow Mind"),
        (
            "No Breath Reek (aura) 10 feet, DC 15 Lord of the Bog It rules.",
            "No Breath, Reek, Lord of the Bog",
        ),
        ("Ferocity Reaction Rot (disease) Saving Throw DC 15 Fortitude", "Ferocity, Rot"),
        ("Total Failure Reaction Trigger It falls; Effect It sulks.", "Total Failure"),
        ("Glare It stares. Critical Success No effect. Failure The foe is dazzled.", "Glare"),
        ("Hide It is tough. The Moss Ape has Hardness 3. Leash 30 feet.", "Hide, Leash"),
    ],
)
def test_passives_that_run_on(text, names):
    assert ", ".join(abilities(text)) == names


@pytest.mark.parametrize("rider", ["Grab", "Improved Knockdown", "Spit Seeds"])
def test_a_rider_is_no_part_of_the_next_name(rider):
    strike = f"Melee Single Action fist +7, Damage 1d6 cold plus {rider}"
    assert "Spit Seeds" in abilities("", f"{strike} Spit Seeds Two Actions It spits.")


def test_a_spell_is_no_part_of_the_next_name():
    spells = "Primal Innate Spells DC 15 - 1st Gust of Wind Spit Seeds Two Actions It spits."
    assert list(abilities("", spells)) == ["Spit Seeds"]


def test_the_sites_list_of_names_settles_what_the_text_cannot():
    found = abilities(
        "Old Roots Cold Air (aura) 5 feet.", creature_ability=["Old Roots", "Cold Air"]
    )
    assert list(found) == ["Old Roots", "Cold Air"]


def test_a_sidebar_is_no_ability():
    assert not abilities("", "Ape Pelts A pelt is cured with a DC 15 Crafting check.")


@pytest.mark.parametrize("text", ["(fast healing 4)", ", regeneration 4 (deactivated by fire)"])
def test_healing_after_its_hit_points_is_an_ability(text):
    (healing,) = abilities(text).values()
    assert (healing["trigger"], healing["effect"][0]["heal"]) == ("own-turn-starts", "4")
