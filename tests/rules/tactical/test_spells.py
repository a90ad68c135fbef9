"""Spells on deck. Pia, at B2, is level 5, with spell attack +10 and so spell DC 20."""

import pytest

from tacship.copilot.suggestions import suggest
from tests.rules.tactical.fights import BRUTE
from tests.scenario import Scenario

KNIFE = {"name": "Knife", "attack": 10, "damage": "1d4+2 piercing"}


def brute(name="Brute", at="B3", **fields):
    return BRUTE | {"name": name, "at": at, "hp": 100, "reflex": 5, "fortitude": 5} | fields


@pytest.fixture
def mage(battle):
    def start(*creatures, script="", first="Pia", **pia):
        crew = {"Pia": {"slots": [3, 3, 2], "strikes": [KNIFE]} | pia, "Eno": {"strikes": [KNIFE]}}
        return battle(first, script, crew=crew, creatures=[*creatures] or [brute()])

    return start


def test_a_spell_spends_its_actions_and_the_lowest_slot_that_holds_it(mage):
    fight = mage(slots=[1, 2])
    assert "rank 1, 0 left" in fight.do("cast fear brute f")
    assert (fight["Pia"]["slots"], fight["Pia"]["actions"]) == ([0, 2], 1)
    fight.until("Pia").do("cast fear brute f")
    assert (fight["Pia"]["slots"], fight["Pia"]["max_slots"]) == ([0, 1], [1, 2])


def test_a_spent_slot_is_refused_unless_overruled(mage):
    fight = mage(slots=[0])
    assert "no rank 1 slot left" in fight.refusal("cast fear brute f")
    assert "no rank 3 slot left" in fight.refusal("cast slow brute f")
    assert "lowest rank is 3" in fight.refusal("cast slow brute rank 1 f")
    fight.do("cast fear brute f !")
    assert fight["Pia"]["slots"] == [0]


def test_with_no_slots_on_file_nothing_is_counted_and_level_limits_the_rank(mage):
    fight = mage(slots=None)
    assert "highest rank at level 5 is 3" in fight.refusal("cast fear brute rank 4 f")
    fight.do("cast fear brute rank 3 f")
    assert "slots" not in fight["Pia"]


def test_a_cantrip_cannot_be_cast_above_half_the_level(mage):
    assert "highest rank at level 5 is 3" in mage().refusal("cast daze brute rank 4 f 3")


def test_slots_and_focus_points_are_set_and_come_back_with_rest(battle):
    fight = battle(crew={"Pia": {"slots": [3, 2], "focus": 2}})
    fight.do("set pia slots 1,0,1; set pia focus 0; set eno spells fear,heal")
    assert (fight["Pia"]["slots"], fight["Pia"]["focus"]) == ([1, 0, 1], 0)
    assert fight["Eno"]["spells"] == ["fear", "heal"]
    headline = "".join(span.text for span in fight.session.view("pia").sheet.headline)
    assert "Slots 1/3 0/2 1/1" in headline
    assert "with commas" in fight.refusal("set pia slots many")
    assert fight.refusal("set pia slots " + ",".join("1" * 11))
    fight.do("pia: use rest")
    assert (fight["Pia"]["slots"], fight["Pia"]["focus"]) == ([3, 2, 1], 2)


def test_a_focus_spell_of_its_own_spends_a_point_and_grows_with_level(mage):
    ray = {"name": "Ray", "rank": 1, "traits": ["focus"], "range": 30, "damage": "1d6 cold"}
    fight = mage(actions=[ray | {"heighten": "1d6"}], focus=1)
    assert fight.dice("cast ray brute") == "3d6"
    fight.do("cast ray brute 7")
    assert (fight["Pia"]["focus"], fight["Pia"]["slots"]) == (0, [3, 3, 2])
    assert "no focus points left" in fight.refusal("cast ray brute 7")


def test_the_conduit_spends_slots_but_not_on_its_cantrip(battle):
    fight = battle("Mo", "use cosmic-cannon hulk f", crew={"Mo": {"slots": [1, 1]}})
    fight.do("use cosmic-bombardment hulk rank 2 3")
    assert fight["Mo"]["slots"] == [1, 0]
    assert "no rank 2 slot" in fight.until("Mo").refusal("use cosmic-repairs rank 2 9")


@pytest.mark.parametrize(
    ("line", "replies", "dice"),
    [
        ("daze brute", ["f"], "2d6"),
        ("daze brute rank 2", ["f"], "1d6"),
        ("eldritch lance brute", ["s"], "4d6"),
        ("electric arc brute", ["f"], "4d4"),
        ("heal eno", [], "1d8"),
        ("heal eno rank 3", [], "3d8"),
        ("heal eno actions 2 rank 2", [], "2d8+16"),
        ("heal actions 3 rank 2", [], "2d8"),
        ("soothe eno rank 2", [], "2d10+8"),
        ("force barrage brute actions 3 rank 2", [], "3d4+3"),
        ("force barrage brute actions 2 rank 3", [], "4d4+4"),
        ("mind skewer brute rank 2", ["f"], "4d6"),
        ("overheat brute rank 3", ["f"], "6d6"),
        ("sonic scream brute rank 2", ["f"], "2d8"),
        ("caustic conversion brute rank 3", ["s"], "3d8"),
        ("caustic conversion brute rank 4", ["s"], "5d8"),
        ("fireball at O4", ["f"], "6d6"),
        ("fireball at O4 rank 4", ["f"], "8d6"),
        ("entropy strike brute rank 4", ["s"], "6d8"),
    ],
)
def test_each_spells_dice_by_rank(mage, line, replies, dice):
    fight = mage(brute(), brute("Far", "N4"), slots=[3, 3, 3, 3])
    assert fight.dice(f"cast {line}", *replies) == dice


@pytest.mark.parametrize(
    ("line", "conditions", "hp"),
    [
        ("daze brute cf 4", {"stunned": 1}, 92),
        ("fear brute cs", {}, 100),
        ("fear brute s", {"frightened": 1}, 100),
        ("fear brute f", {"frightened": 2}, 100),
        ("fear brute cf", {"frightened": 3, "fleeing": True}, 100),
        ("mind skewer brute cf 7", {"stupefied": 2}, 86),
        ("overheat brute rank 2 f 7", {"must drop gear or take": 6}, 93),
        ("sonic scream brute f 5", {"sickened": 1}, 95),
        ("sonic scream brute s 5", {}, 98),
        ("slow brute s", {"slowed": 1}, 100),
        ("slow brute cf", {"slowed": 2}, 100),
    ],
)
def test_what_a_save_leads_to(mage, line, conditions, hp):
    fight = mage(script=f"cast {line}")
    assert (fight["Brute"]["conditions"], fight["Brute"]["hp"]) == (conditions, hp)


@pytest.mark.parametrize(("degree", "lasts"), [("s", False), ("f", True)])
def test_slow_lasts_a_round_on_a_success(mage, degree, lasts):
    fight = mage(script=f"cast slow brute {degree}").until("Brute")
    assert fight["Brute"]["actions"] == 2
    assert ("slowed" in fight.until("Pia")["Brute"]["conditions"]) == lasts


def test_noise_blast_deafens_and_stuns(mage):
    fight = mage(brute(at="O2"), script="set pia at K4")
    assert fight.dice("cast noise blast brute rank 3", "f") == "3d10"
    fight.do("cast noise blast brute cf 10")
    assert fight["Brute"]["conditions"] == {"deafened": True, "stunned": 1}


def test_the_number_of_targets_goes_by_spell_and_rank(mage):
    fight = mage(brute("Ace"), brute("Bo", "C3"), brute("Cy", "D3"))
    assert "takes 2 targets" in fight.refusal("cast electric arc ace bo cy f f f 5")
    assert "takes 1 target" in fight.refusal("cast fear ace bo f f")
    fight.do("cast fear ace bo cy rank 3 f f s")
    assert fight["Cy"]["conditions"] == {"frightened": 1}


def test_force_barrage_shares_its_missiles(mage):
    fight = mage(brute("Ace"), brute("Bo", "C3"))
    line = "cast force barrage ace bo actions 3"
    assert (fight.dice(line), fight.dice(line, "7")) == ("2d4+2", "1d4+1")
    assert "takes 1 target" in fight.refusal("cast force barrage ace bo 3 3")
    fight.do(f"{line} 7 3")
    assert (fight["Ace"]["hp"], fight["Bo"]["hp"]) == (93, 97)


def test_heal_goes_by_touch_or_30_feet_or_to_all_with_one_roll(mage):
    fight = mage(script="damage eno gus brute 20; damage gus 5")
    assert "range is 5" in fight.refusal("cast heal gus 4")
    fight.do("cast heal 4; cast heal actions 2 12")
    assert (fight["Eno"]["hp"], fight["Gus"]["hp"]) == (24, 27)
    fight.until("Pia").do("cast heal actions 3 5")
    assert [fight[name]["hp"] for name in ("Eno", "Gus", "Brute")] == [29, 32, 80]


def test_soothe_helps_against_mental_effects_only(mage):
    fight = mage(brute(spell_attack=8), script="cast soothe eno 9").until("Brute")
    assert "+12" in fight.prompt("cast fear eno")
    assert "+10" in fight.prompt('cast "Jinx" eno save will')


def test_shield_raises_ac_and_blocks_once(mage):
    fight = mage(script="cast shield")
    assert (fight["Pia"]["ac"], fight["Pia"]["actions"]) == (21, 2)
    fight.until("Brute").do("use claw pia s 12 react pia block")
    # At level 5 it is rank 3, with Hardness 10.
    assert (fight["Pia"]["hp"], fight["Pia"]["ac"], fight["Pia"]["reaction"]) == (38, 20, False)


def test_bless_reaches_15_feet_and_10_more_when_sustained(mage):
    fight = mage(script="cast bless")
    assert "+11" in fight.prompt("use knife brute")
    assert "+11" in fight.until("Eno").prompt("use knife brute")
    fight.do("set eno at G3; set brute at H3")
    assert "+10" in fight.prompt("use knife brute")
    assert "25 feet" in fight.until("Pia").do("use sustain")
    assert "+11" in fight.until("Eno").prompt("use knife brute")


def test_supercharge_weapon_adds_to_the_next_strike_only(mage):
    fight = mage(script="cast supercharge weapon eno rank 3").until("Eno")
    assert fight.dice("use knife brute", "s") == "1d4+2d6+2"
    fight.do("use knife brute f")
    assert fight.dice("use knife brute", "s") == "1d4+2"


def test_caustic_conversions_persistent_damage_is_never_doubled(mage):
    assert "persistent 1d6 acid" in mage().do("cast caustic conversion brute cs 20")
    assert "persistent 2d6 acid" in mage(slots=[0, 0, 0, 1]).do("cast caustic brute s 20")


def test_entropy_strike_corrodes_tech_instead(mage):
    fight = mage(brute(traits=["tech"]))
    assert "persistent 2d6 acid" in fight.do("cast entropy strike brute s")
    assert (fight["Brute"]["hp"], fight["Brute"]["conditions"]["glitching"]) == (100, 1)
    held = mage(brute(traits=["tech"]), script="cast entropy strike brute cs")["Brute"]
    assert (held["conditions"]["glitching"], held["conditions"]["stunned"]) == (2, 1)


def test_haste_gives_an_action_to_strike_or_stride(mage):
    fight = mage(script="cast haste eno").until("Eno")
    assert fight["Eno"]["actions"] == 4
    fight.do("cast daze brute cs; cast shield")
    assert fight.refusal("cast force barrage brute 3")
    fight.do("use knife brute f")


def test_invisibility_ends_with_a_hostile_spell(mage):
    fight = mage(script="cast invisibility")
    assert "invisible" in fight["Pia"]["conditions"]
    fight.do("cast force barrage brute 3")
    assert "invisible" not in fight["Pia"]["conditions"]


def test_firing_the_ships_gun_ends_the_gunners_invisibility():
    fight = Scenario("cinder-rock")
    fight.do("reveal dread; init oruk 99; init; next; cond oruk invisible")
    fight.do("use strike dread f !")
    assert "invisible" not in fight["Oruk"]["conditions"]


def test_stupefied_and_reactive_strike_can_waste_the_slot(mage):
    fight = mage(script="cond pia stupefied 1; cast fear brute 5")
    assert (fight["Pia"]["slots"][0], fight["Brute"]["conditions"]) == (2, {})
    fight = mage(brute(traits=["reactive strike"]))
    fight.do("cast fear brute f react brute reactive-strike cs 10")
    assert (fight["Pia"]["slots"][0], fight["Brute"]["conditions"]) == (2, {})


def test_an_unknown_spell_spends_its_slot_and_actions(mage):
    fight = mage(spells=["Glitter Bomb"])
    assert "in quotes" in fight.refusal("cast zzyzx")
    assert "Glitter Bomb" in fight.do('cast glitter rank 2; cast "Spark" cantrip actions 1')
    assert (fight["Pia"]["slots"], fight["Pia"]["actions"]) == ([3, 2, 2], 0)


def test_an_unknown_spell_takes_a_save_an_attack_damage_and_an_area(mage):
    fight = mage(brute(at="N3"))
    fight.do('cast "Frost" burst 5 at N3 save reflex damage 2d6 cold 19 8')
    assert fight["Brute"]["hp"] == 92
    assert fight.until("Pia").dice('cast "Ray" brute attack damage 3d6 fire', "s") == "3d6"
    assert "dice and a type" in fight.refusal('cast "Ray" brute damage lots')


def test_a_caster_with_only_a_name_is_asked_for_its_numbers_once(mage):
    fight = mage({"name": "Adept", "at": "C3", "init": 1}).until("Adept")
    assert "level" in fight.prompt("cast daze pia").lower()
    assert "spell attack" in fight.prompt("cast daze pia", "5", "15").lower()
    assert not fight.ask("cast daze pia", "5", "15", "8", "7").question
    assert fight["Pia"]["hp"] == 33
    assert fight.until("Adept").prompt("cast daze pia", "15").startswith("Daze: mental damage")


def test_the_list_has_the_spells_that_can_be_cast_here_and_they_keep_their_keys(mage, battle):
    known = {"spells": ["daze", "heal", "slow"], "slots": [1, 0, 1]}
    fight = mage(**known)
    before = fight.actions()
    assert before["Slow"].detail.startswith("rank 3: Fort DC 20 70% fail")
    fight.do("cast heal rank 3 5")
    assert "Slow" not in fight.actions()
    assert fight.actions()["Heal"].key == before["Heal"].key
    quiet = battle("Pia", crew={"Pia": known})
    assert not {"Daze", "Heal"} & set(quiet.actions())
    quiet.do("set pia at K3")
    assert {"Daze", "Heal"} & set(quiet.actions()) == {"Heal"}


def test_keys_step_the_actions_and_the_ranks_that_have_slots(mage):
    edits = {e.key: e.line for e in mage(slots=[1, 0, 1]).session.preview("cast heal ").edits}
    assert (edits["+"], edits["*"]) == ("cast heal actions 2 ", "cast heal rank 3 ")


def test_the_players_are_not_told_a_foes_slots(mage):
    fight = mage(brute(slots=[2], spells=["fear"], spell_attack=8)).until("Brute")
    lines = fight.session.run("cast fear pia f").lines
    assert not any("left" in (line.players or "") for line in lines)
    assert not {"slots", "spells"} & set(fight.players["combatants"]["Brute"])


def test_the_copilot_spends_a_boarders_slots_and_then_casts_cantrips(mage):
    adept = brute(at="F4", strikes=[], spells=["mind skewer", "daze"], slots=[2], spell_attack=8)
    fight = mage(adept).until("Brute")
    assert "cast mind-skewer" in suggest(fight.session)[0]
    fight.do("set brute slots 0")
    assert "cast daze" in suggest(fight.session)[0]
