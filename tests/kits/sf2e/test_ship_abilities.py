"""The reader of ability text, on the ways in which ships and hazards are worded."""

import pytest

from tacship.kits.sf2e.ability_text import Context, plain_words, read_ability
from tacship.rules.tactical.content.actions import Action

SHIP = Context("ship", owner="Cinder Corsair", strikes=("Lance",), name="Rush", cost=2)
TRAIT = SHIP._replace(cost="passive")
SQUALL = Context("ship", owner="Ion Squall", hazard=True, name="Rush", cost="reaction")
TRAP = Context(owner="Bad Valve", hazard=True, name="Rush", cost="reaction")

# fmt: off
KINDS = [
    (SHIP, "The Corsair saps the crew of a starship within 2 zones. Each creature aboard takes 2d6 "
     "void damage (DC 20 basic Fortitude save). The Corsair regains 5 Hull Points for each "
     "creature that fails its save.",
     "2 actions | A target within 2 zones; 2d6 void; each creature aboard makes a DC 20 basic "
     "Fortitude save | Failure or worse: itself: heals 5"),
    (SHIP, "The Corsair attempts a DC 20 Crafting check. On a success, it regains 2d8 Hull Points "
     "(4d8 on a critical success).",
     "2 actions | Its Crafting check against DC 20 | Critical success: itself: heals 4d8 | "
     "Success: itself: heals 2d8"),
    (SHIP, "It makes a lance Strike against each enemy starship within 2 zones.",
     "2 actions | 2-zone emanation, foes only | Effect: uses Lance"),
    (SHIP, "It makes two lance Strikes. It takes a –2 penalty to its attack roll for each of these "
     "Strikes.",
     "2 actions | Effect: uses Lance twice, at -2"),
    (SHIP._replace(auras=(("Ash Veil", 2),)),
     "The Corsair sears a starship within its ash veil aura. The target takes 2d6 fire damage.",
     "2 actions | A target within 2 zones; 2d6 fire, with no roll"),
    (TRAIT, "(aura) 1 zone. When an enemy starship starts its turn in the aura, each creature "
     "aboard must succeed at a DC 20 Will save or become frightened 1.",
     "Passive; when a foe starts its turn within 1 zone | Each creature aboard makes a DC 20 Will "
     "save | Failure or worse: frightened 1"),
    (SQUALL, "Trigger A starship enters the squall's zone or an adjacent zone; Effect The squall "
     "pulls each starship within 2 zones 1 zone closer (DC 20 Fortitude save negates).",
     "Reaction; when a foe comes within 1 zone | 2-zone emanation; DC 20 Fortitude save | Failure "
     "or worse: pulled 1 zone"),
    (SQUALL, "Trigger A starship ends its turn in the squall; Effect Each starship in the squall "
     "takes 2d6 electricity damage (DC 20 basic Reflex save). A starship that critically fails "
     "also has one random battle station become malfunctioning.",
     "Reaction; when a foe ends its turn within its zone | All in its zone; 2d6 electricity; DC 20 "
     "basic Reflex save | Critical failure: a random station malfunctions"),
    (TRAP, "The valve whips about, making a melee Strike with an attack modifier of +9. Critical "
     "Success The creature takes double damage and is knocked prone. Success The creature takes "
     "1d8 slashing damage.",
     "Reaction; you say when | A target at any range; 1d8 slashing; attack +9 | Critical hit: "
     "prone"),
    (SHIP, "The Corsair aims at a starship within 5 zones. Each starship in the target's zone takes"
     " 2d6 void damage. This damage affects starships even if they have starship immunities.",
     "2 actions | All in one zone within 5 zones; 2d6 void, with no roll; ignores starship "
     "immunities"),
    (SHIP, "The Corsair makes a lance Strike. A starship hit by the lance is off-kilter.",
     "2 actions | Effect: uses Lance; if that hits, off-kilter"),
    (SHIP, "The Corsair or one starship within 2 zones regains 2d8 Hull Points.",
     "2 actions | An ally within 2 zones | Effect: heals 2d8"),
    (SQUALL, "It deals 1d10 acid damage directly to the target's Hull Points.",
     "Reaction; you say when | 1d10 acid, with no roll; skips Shield Points"),
    (SQUALL, "The target must attempt a DC 20 Reflex save. Failure The starship takes 4d6 force "
     "damage. Critical Failure As failure, but the damage is doubled.",
     "Reaction; you say when | 4d6 force; DC 20 Reflex save; damage as for a basic save, but none "
     "on a success"),
    (SQUALL, "Lightning arcs to two starships within 2 zones, dealing 2d10 electricity damage to "
     "each (DC 20 basic Reflex save).",
     "Reaction; you say when | Every foe within 2 zones, up to 2; 2d10 electricity; DC 20 "
     "basic Reflex save"),
    (SHIP, "The Corsair probes the minds of those piloting a starship within 3 zones. The creature "
     "helming the target's gunnery takes 2d6 mental damage (DC 20 basic Will save).",
     "2 actions | A target within 3 zones; 2d6 mental; whoever helms the gunnery station makes a DC"
     " 20 basic Will save"),
    (SHIP, "It makes a lance Strike. A starship that's hit loses 2d6 Shield Points.",
     "2 actions | Effect: uses Lance; if that hits, loses 2d6 SP"),
    (SHIP, "Until the start of its next turn, the target takes a –1 status penalty to AC.",
     "2 actions | Effect: -1 status to AC for 1 round"),
    (SQUALL, "Vapour eats at all starships in the squall. Each takes 2d10 acid damage.",
     "Reaction; you say when | All in its zone; 2d10 acid, with no roll"),
    (SQUALL, "The starship must attempt a DC 20 Will save. On a failure, its scanners begin "
     "malfunctioning, and the creature helming them is deafened for 1 round.",
     "Reaction; you say when | DC 20 Will save | Failure or worse: the scanners station "
     "malfunctions; whoever helms that station: deafened for 1 round"),
    (TRAP, "The target must attempt a DC 20 Fortitude save. Failure It takes 4d6 acid damage and "
     "1d6 persistent acid damage. Critical Failure As failure, but the persistent damage increases "
     "to 2d6.",
     "Reaction; you say when | DC 20 Fortitude save | Failure: 4d6 acid plus 1d6 persistent acid | "
     "Critical failure: 4d6 acid plus 2d6 persistent acid"),
    (TRAP, "The target takes 4d8 force damage and is knocked prone; a successful DC 20 Fortitude "
     "save halves the damage and negates the fall.",
     "Reaction; you say when | 4d8 force; DC 20 Fortitude save; damage as for a basic save, but "
     "full on a critical failure | Failure or worse: prone"),
    (SHIP._replace(cost="reaction"), "Trigger The Corsair is targeted by a Strike; Effect The "
     "attacker must succeed at a DC 20 Will save or take a –2 circumstance penalty to the attack "
     "roll.",
     "Reaction; when it is targeted by a Strike | DC 20 Will save | Failure or worse: -2 to the "
     "Strike"),
    (TRAP, "With its second action, it causes one random battle station to malfunction.",
     "Reaction; you say when | Effect: its ship: a random station malfunctions"),
    (SHIP, "The target takes 2d6 fire damage. If the target has Shield Points, it takes an "
     "additional 1d8 fire damage.",
     "2 actions | 2d6 fire, with no roll | Then: if the target has Shield Points (you are asked), "
     "1d8 fire"),
    (SHIP, "Each creature aboard the Corsair regains 2d8 Hit Points.",
     "2 actions | On itself | Effect: all aboard: heals 2d8"),
    (TRAP, "It deals 2d6 fire damage. The target can attempt a DC 20 basic Reflex save, and the "
     "battle station it is helming becomes malfunctioning.",
     "Reaction; you say when | 2d6 fire; DC 20 basic Reflex save | First: the station that it helms"
     " malfunctions"),
    (SQUALL, "The starship takes 2d8 cold damage. Its pilot can attempt a DC 21 Piloting check to "
     "avoid the damage.",
     "Reaction; you say when | DC 21 Piloting check | Failure or worse: 2d8 cold"),
    (SQUALL, "On a 1 or 2, it deals 2d8 cold damage (DC 20 basic Reflex save).",
     "Reaction; you say when | Only if its die came up a 1 or 2 (you are asked); 2d8 cold; DC 20 "
     "basic Reflex save"),
    (SHIP, "The Corsair reroutes power. Its gunnery and scanners become malfunctioning for 1 round,"
     " and it regains 4d6 Shield Points.",
     "2 actions | Effect: itself: the gunnery station malfunctions for 1 round; itself: the "
     "scanners station malfunctions for 1 round; itself: regains 4d6 SP"),
    (SHIP, "The Corsair Boosts Thrusters. It must then succeed at a DC 15 Piloting check or become "
     "off-kilter.",
     "2 actions | Its Piloting check against DC 15 | First: itself: moves up to its Speed | "
     "Failure: itself: off-kilter | Critical failure: itself: off-kilter"),
    (SHIP, "The Corsair haunts a crew member on a starship within 1 zone. One creature aboard that "
     "starship takes 3d6 void damage (DC 20 basic Will save).",
     "2 actions | A target within 1 zone; 3d6 void; one creature aboard makes a DC 20 basic Will "
     "save"),
    (SQUALL, "The starship takes 2d6 cold damage (DC 20 basic Fortitude save). The pilot must then "
     "succeed at a DC 20 Piloting check or the starship becomes off-kilter.",
     "Reaction; you say when | 2d6 cold; DC 20 basic Fortitude save | Then: off-kilter on a failure"
     " of a DC 20 Piloting check"),
    (SHIP, "The Corsair restores 4d6 Shield Points to itself or an ally within 2 zones.",
     "2 actions | An ally within 2 zones | Effect: regains 4d6 SP"),
]
# fmt: on


@pytest.mark.parametrize(("context", "text", "expected"), KINDS)
def test_it_plays_whole(context, text, expected):
    reading = read_ability(text, context)
    assert (reading.unread, reading.doubts) == ((), ())
    assert " | ".join(plain_words(reading.keys, context.scale, text)) == expected
    Action.model_validate(reading.keys | {"name": "Rush"})


def test_the_starship_is_never_a_hazard_itself():
    text = "Trigger The starship is critically hit; Effect It deals 2d6 cold damage."
    assert "trigger" not in read_ability(text, TRAP).keys


def test_text_from_a_neighbouring_block_is_flagged_and_not_played():
    text = (
        "The Corsair howls. The target takes 2d6 sonic damage. affected starship must succeed at "
        "a DC 30 Will save or be stunned 1."
    )
    reading = read_ability(text, SHIP)
    assert "save" not in reading.keys
    assert any("run on" in doubt for doubt in reading.doubts)


def test_an_area_around_the_target_is_flagged():
    text = "Starships within 1 zone of the target take 2d6 fire damage (DC 20 basic Reflex save)."
    reading = read_ability(text, SHIP)
    assert "area" not in reading.keys
    assert any("around something else" in doubt for doubt in reading.doubts)


def test_what_holds_only_in_a_zone_is_not_given_to_a_target():
    text = "Until the start of its next turn, starships in that zone are concealed."
    assert not read_ability(text, SHIP).plays


def test_a_degree_that_takes_back_part_of_another_is_flagged():
    text = (
        "The target must attempt a DC 20 Will save. Critical Failure Two of its battle stations "
        "malfunction. Failure As critical failure, but only one is affected."
    )
    assert read_ability(text, SHIP).doubts


def test_a_pull_toward_something_else_is_left_to_the_gm():
    text = "The target takes 2d6 force damage and is pulled 1 zone toward the center of the burst."
    assert "pull" not in str(read_ability(text, SHIP).keys["effect"][0].keys())


def test_the_gm_names_those_in_the_zones_that_it_picks():
    text = "It selects up to two zones within 4 zones. Each starship there takes 2d6 fire damage."
    keys = read_ability(text, SHIP).keys
    assert (keys["traits"], keys["range"], keys.get("area")) == (["multiple"], 4, None)


def test_a_way_to_avoid_its_damage_that_is_not_played_is_flagged():
    text = "It deals 2d8 cold damage. A pilot who makes a DC 21 Piloting check takes no damage."
    assert read_ability(text, SQUALL).doubts


def test_an_opening_clause_with_a_rules_word_still_gives_the_area():
    text = "Lightning strikes each starship within 1 zone of the squall, dealing 2d6 fire damage."
    reading = read_ability(text, SQUALL)
    assert (reading.keys["area"], reading.doubts) == ("emanation 1", ())


def test_a_penalty_against_all_but_its_owner_is_not_one_against_its_owner():
    text = "The target takes a –1 penalty to attack rolls against ships other than the Corsair."
    assert not read_ability(text, SHIP).plays
