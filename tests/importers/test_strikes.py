"""A Strike's line, in each way that it is printed, and numbers that are not to be believed."""

import pytest

from tests.importers.playing import fight_with
from tests.importers.reading import data_of, flags_of, only, picked

BLOCK = "Brute Creature 7\nPerception +15\nAC 25; Fort +17, Ref +13, Will +15\nHP 115\nSpeed 25\n"


def record(attacks, **fields):
    text = "Brute Source Mine pg. 1 Perception +15 --- AC 25 Fort +17 HP 115 --- Speed 25 feet "
    return only(
        {"name": "Brute", "category": "creature", "level": 7, "text": text + attacks} | fields
    )


@pytest.mark.parametrize(
    ("printed", "damage"),
    [
        ("2d6 + 9 P", "2d6+9 piercing"),
        (
            "2d8+9 slashing plus 1d6 evil and 1d4 bleed",
            "2d8+9 slashing plus 1d6 spirit plus 1d4 persistent bleed",
        ),
        ("2d8 negative", "2d8 void"),
        ("2d4+9 piercing, 1d6 persistent bleed on a critical hit", "2d4+9 piercing"),
        ("2d4+9 piercing plus 2d6 fire against undead", "2d4+9 piercing"),
        ("2d4+9 piercing (plus 1d6 fire while burning)", "2d4+9 piercing"),
        ("2d4+9 cold or void plus Grab and 1d4 cold", "2d4+9 cold plus 1d4 cold"),
        ("2d4+9 cold. The target takes 3d6 fire damage if it moves.", "2d4+9 cold"),
    ],
)
def test_only_what_every_hit_deals_is_its_damage(printed, damage):
    entry = only(f"{BLOCK}Melee [one-action] +1 axe +18 [+13/+8] (sweep), Damage {printed}")
    assert picked(entry.fields["strikes"][0], "name attack damage") == ["+1 axe", 18, damage]


@pytest.mark.parametrize(
    ("printed", "damage"),
    [
        ("1d43 cold", "1d4+3 cold"),
        ("2d410 cold plus 1d61 fire", "2d4+10 cold plus 1d6+1 fire"),
        ("3d1211 cold", "3d12+11 cold"),
        ("2d8 9 cold", "2d8+9 cold"),
        ("1d10 cold", "1d10 cold"),
        ("2d12 cold", "2d12 cold"),
        ("1d6–1 cold", "1d6-1 cold"),
        ("4d103 plus Grab", "4d10+3"),
    ],
)
def test_a_lost_plus_sign(printed, damage):
    line = f"Melee Single Action mk 2 claw 17, {printed} "
    entry = record(
        f"{line}Arcane Innate Spells DC 25, attack 17 - 1st Fear {line}Brute Lairs A cave."
    )
    (strike,) = entry.fields["strikes"]
    assert picked(strike, "name attack damage") == ["mk 2 claw", 17, damage]
    assert picked(entry.fields, "actions spell_dc spell_attack") == [None, 25, 17]
    assert not flags_of(entry)


def test_a_copy_is_known_whatever_follows_each():
    line = "Ranged Single Action spit 17, 2d69 acid plus Grab"
    (strike,) = record(f"{line} Odd Powers 3 a day {line} Brute Lairs “A cave.”").fields["strikes"]
    assert picked(strike, "damage summary") == ["2d6+9 acid", "Also: Grab"]


def test_two_lines_that_differ_in_their_damage_are_no_copies():
    line = "Melee [one-action] axe +18 (agile, sweep), Damage"
    assert len(only(f"{BLOCK}{line} 2d6 cold\n{line} 2d8 fire").fields["strikes"]) == 2


def test_a_weapon_that_is_also_thrown_has_two_names():
    entry = record("Melee Single Action axe 17, 2d69 cold Ranged Single Action axe 15, 2d69 cold")
    assert [strike["name"] for strike in entry.fields["strikes"]] == ["axe", "axe (Ranged)"]


@pytest.mark.parametrize(
    "save", ["(DC 24 basic Reflex)", "(DC basic 24 Reflex save)", "with a DC 24 basic Reflex save"]
)
def test_an_area_weapons_save(save):
    entry = only(f"{BLOCK}Area Fire [two-actions] hose 14 (15-foot cone), 3d8 fire {save}")
    keys = "name area damage dc summary"
    assert picked(entry.fields["strikes"][0], keys) == ["hose", "cone 15", "3d8 fire", 24, None]


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        ("Melee [one-action] axe +81, Damage 2d6 cold", "axe: An attack of +81 is very high"),
        ("Melee [one-action] axe +1, Damage 2d6 cold", "axe: An attack of +1 is very low"),
        ("Melee [one-action] axe +18, Damage 22d6 cold", "axe: 22d6 cold is very high"),
        ("Melee [one-action] axe +18, Damage 2d7 cold", "axe: 2d7 cold has dice that do not"),
        ("Melee [one-action] axe +18, Damage 2d66 cold", "axe: Its dice seem to have lost"),
        ("Melee [one-action] axe +18, Damage 2d6 cold or 2d8 fire", "axe: Its damage is"),
        ("Area Fire [two-actions] hose, 2d6 fire (DC 52 basic Reflex save)", "hose: DC 52"),
        ("Melee axe +18, Damage 2d6 cold\nRoar (sonic) It deals 4d6 damage.", "no action costs"),
    ],
)
def test_what_is_doubtful_is_flagged(line, flag):
    assert flag in flags_of(only(BLOCK + line))


@pytest.mark.parametrize(("right", "wrong"), [("AC 25", "AC 52"), ("HP 115", "HP 11")])
def test_a_statistic_far_from_its_level_is_flagged(right, wrong):
    assert not flags_of(only(BLOCK))
    assert flags_of(only(BLOCK.replace(right, wrong))).startswith(f"{wrong} is very")


def test_a_record_is_checked_against_the_sites_own_numbers():
    axe = "Melee Single Action axe 17, 2d69 cold"
    assert not flags_of(record(axe, ac=25, attack_bonus=[17], strike_damage_average=[16]))
    entry = record(axe, ac=24, will_save=12, attack_bonus=[18], strike_damage_average=[20])
    assert picked(entry.fields, "ac will") == [24, 12] and "will" not in entry.missing
    for words in ("ac 25", "no attack of +17", "averages"):
        assert words in flags_of(entry)


@pytest.mark.parametrize("heading", ["Elite Brute", "Brute (Weak)"])
def test_an_adjusted_block_plays_as_it_is_printed(heading):
    entry = only(BLOCK.replace("Brute", heading) + "Melee [one-action] axe +18, Damage 2d6+9 cold")
    change = 2 if "Elite" in heading else -2
    assert picked(entry.fields, "ac level") == [25 - change, 7 - change // 2]
    assert picked(entry.fields["strikes"][0], "attack damage") == [
        18 - change,
        f"2d6+{9 - change} cold",
    ]
    assert picked(fight_with(entry)[heading], "hp ac") == [115, 25]


def test_foundry_stores_an_adjusted_actors_numbers_without_the_adjustment():
    npc = data_of("foundry-npc.json")
    npc["system"]["attributes"]["adjustment"] = "elite"
    assert picked(only(npc).fields, "adjustment hp ac") == ["elite", 22, 16]


def test_a_rider_for_critical_hits_is_not_listed_for_others():
    entry = only(
        "Ridge Beast Creature 4\nAC 20\nHP 60\nMelee horn +14, Damage 2d6+4 piercing plus gore\n"
        "Gore On a critical hit, the beast also deals 1d6 persistent bleed damage."
    )
    (horn,) = entry.fields["strikes"]
    assert picked(horn, "success critical_success") == [None, [{"use": ["gore"]}]]
    assert entry.fields["actions"][0]["after_critical_hit"] == ["horn"]
