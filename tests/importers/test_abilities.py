"""What an import makes of abilities, beyond what the reader of their text does."""

import json

from tacship.importers import describe, read_pasted
from tacship.importers.summary import abilities_of
from tests.importers.playing import fight_with
from tests.importers.reading import only, picked

NUMBERS = {"level": 5, "hp": 50, "ac": 20, "fort": 10, "ref": 10, "will": 10, "speed": 3}
BLOCK = """Tin Warden Creature 5
Perception +10
{senses}
AC 20; Fort +10, Ref +10, Will +10
HP 50{rest}
Speed 25 feet
Melee [one-action] fist +12, Damage 2d6+4 bludgeoning
"""


def ships(*names, **action):
    records = [{"name": name, **NUMBERS, "actions": [{"cost": "1"} | action]} for name in names]
    return read_pasted(json.dumps({"ships": records}))


def creature(rest, senses=""):
    return read_pasted(BLOCK.format(rest=rest, senses=senses))[0]


def test_a_standard_action_with_only_a_dc_is_shown_with_its_rule():
    (beam,) = abilities_of(ships("Gull", name="Tractor Beam", text="DC 21 (page 208)")[0])
    assert beam.plays
    assert "DC 21 Fortitude save" in " ".join(beam.rule())


def test_dice_that_play_nothing_are_flagged():
    (gull,) = ships("Gull", name="Omen", text="The Gull reappears after 2d4 rounds.")
    assert "    Check: it states dice or a DC, but the rules play none of it" in describe(gull)


def test_what_happens_later_can_be_used_when_it_does():
    text = "The Gull drops a mine. The next starship to enter its zone takes 2d6 fire damage."
    fight = fight_with(ships("Gull", name="Mine", text=text)[0])
    fight.do("set kestrel sp 0; gull: use mine-later kestrel 7")
    assert fight["Kestrel"]["hp"] == 893


def test_a_repeated_text_is_read_for_its_own_owner_into_keys_of_its_own():
    text = "The Gull takes 2d6 fire damage."
    gull, grey, tern = ships("Gull", "Grey Gull", "Tern", name="Vent", text=text)
    first, second = (each.fields["actions"][0]["effect"] for each in (gull, grey))
    assert first == second == [{"on": "self", "damage": "2d6 fire"}]
    assert first is not second
    assert tern.fields["actions"][0].get("effect") != first


def test_a_resistance_leaves_out_its_excepted_types_and_flags_the_rest():
    entry = creature("; Resistances physical 10 (except adamantine, bludgeoning)")
    assert entry.fields["resistances"] == {"piercing": 10, "slashing": 10}
    assert entry.flags == ["Resistances: physical 10 is applied even against adamantine"]


def test_a_name_with_no_text_is_not_part_of_the_next():
    entry = creature(
        " Linked Core Icy Halo (aura, cold) 10 feet. The air is chill.",
        "Linked Core The warden shares a mind with its ship.",
    )
    assert "Icy Halo" in [action["name"] for action in entry.fields["actions"]]


def test_a_routine_plays_both_its_own_damage_and_its_strikes():
    routine = (
        "Starships within 1 zone take 2d6 fire damage (DC 20 basic Reflex save). The wreck then "
        "targets two starships in range with a spark."
    )
    spark = {"name": "spark", "kind": "ranged", "attack": 12, "damage": "2d6 electricity"}
    record = {"name": "Wreck", "level": 5, "isComplex": True, "strikes": [spark]}
    record["routine"] = {"cost": "3 actions", "text": routine}
    (wreck,) = read_pasted(json.dumps({"hazards": [record]}))
    assert wreck.fields["routine"] == ["Routine Effect", "spark", "spark"]
    assert wreck.fields["actions"][0]["damage"] == "2d6 fire"


def test_damage_that_depends_on_the_actions_spent_gives_an_ability_for_each_cost():
    entry = only(
        "Tin Squad Creature 6\nAC 24\nHP 96\nSpeed 25 feet\n"
        "Rush [one-action] to [two-actions] The squad makes a wild melee attack against each enemy "
        "in a 5-foot emanation, with a DC 21 basic Reflex save. The damage depends on the number "
        "of actions.\n[one-action] 1d8 piercing damage\n[two-actions] 2d8+5 piercing damage"
    )
    assert [picked(each, "name cost damage catches") for each in entry.fields["actions"]] == [
        ["Rush", 1, "1d8 piercing", "foes"],
        ["Rush Two Actions", 2, "2d8+5 piercing", "foes"],
    ]
