"""The mystic, the witchwarper and the technomancer. Mo is at the conduit, F2, on a level 5 ship."""

import pytest

from tacship.rules.tactical.views.maps import deck_map
from tests.rules.tactical.fights import BRUTE

HALL = "\n".join(["#" * 34, "#PEGSMDX" + "." * 25 + "#", *["#" + "." * 32 + "#"] * 11, "#" * 34])
PISTOL = {"name": "Pistol", "attack": 10, "damage": "1d6 fire", "increment": 40}
WARD = {"name": "Ward", "rank": 1, "cost": 1}


@pytest.fixture
def caster(battle):
    def start(name, script="", brute=None, first="Mo", upgrade=None, **mo):
        fit = {"conduit": {"upgrades": [upgrade]}} if upgrade else None
        creatures = [] if brute is None else [BRUTE | {"at": "M8"} | brute]
        crew = {"Mo": {"class": name} | mo}
        return battle(first, script, ship={"deck": HALL}, crew=crew, creatures=creatures, fit=fit)

    return start


def sheet_text(fight, who):
    lines = fight.session.view(who).sheet.lines
    return " ".join(getattr(span, "text", "") for line in lines for span in line)


def speed(fight, who):
    details = "".join(span.text for line in fight.session.view(who).sheet.details for span in line)
    return int(details.partition("Speed ")[2].partition(",")[0])


@pytest.mark.parametrize(
    ("level", "most", "cap", "regained"),
    [
        (2, 14, 10, 4),
        (5, 26, 20, 4),
        (10, 46, 30, 4),
        (15, 66, 40, 6),
        (19, 82, 40, 8),
        (20, 86, 50, 8),
    ],
)
def test_the_vitality_network_by_level(caster, level, most, cap, regained):
    fight = caster("mystic", "set pia max_hp 90; set pia hp 1", level=level)
    assert f"{most}/{most}" in sheet_text(fight, "mo")
    assert f"The most at once is {cap}" in fight.refusal(f"use transfer pia {cap + 1}")
    fight.do("use transfer pia")
    assert (fight["Pia"]["hp"], fight["Mo"]["vitality"]) == (1 + cap, most - cap)
    assert fight.until("Mo")["Mo"]["vitality"] == most - cap + regained


def test_transfer_vitality_gives_the_most_hurt_no_more_than_is_needed_or_held(caster):
    fight = caster("mystic", "damage pia 3; damage gus 7; use transfer")
    assert (fight["Gus"]["hp"], fight["Mo"]["vitality"], fight["Mo"]["actions"]) == (40, 19, 2)
    assert "is not hurt" in fight.refusal("use transfer gus")
    fight.do("set mo vitality 2")
    assert "holds only 2" in fight.refusal("use transfer pia 3")
    fight.do("use transfer")
    assert fight["Pia"]["hp"] == 39
    assert "empty" in fight.refusal("use transfer pia")


def test_a_mystic_heals_itself_and_refocuses_between_fights(caster):
    fight = caster("mystic", "damage mo 9; mo: use transfer", first=None)
    assert (fight["Mo"]["hp"], fight["Mo"]["vitality"]) == (40, 17)
    fight.do("mo: use refocus")
    assert fight["Mo"]["vitality"] == 26
    assert "between fights" in caster("mystic", "set mo vitality 1").refusal("use refocus")


def test_transfer_vitality_reaches_60_feet_and_no_ship(caster):
    fight = caster("mystic", "damage pia 9; damage us 50; set pia at S2")
    assert "range is 60" in fight.refusal("use transfer pia")
    assert fight.refusal("use transfer kestrel")


def test_the_mystic_module_turns_vitality_into_hull(caster):
    fight = caster("mystic", "set us hp 30; use transmute 15", upgrade="mystic magic module")
    assert (fight.us["hp"], fight["Mo"]["vitality"]) == (45, 11)
    fight.do("use transmute")
    assert fight.us["hp"] == 45
    fight.ask("use transmute", "")
    assert (fight.us["hp"], fight["Mo"]["vitality"]) == (56, 0)


def test_a_foes_vitality_is_secret(battle):
    fight = battle("Mo", creatures=[BRUTE | {"class": "mystic"}])
    assert fight["Brute"]["vitality"] == 18
    assert "vitality" not in fight.players["combatants"]["Brute"]


def test_the_field_is_a_drawn_20_foot_burst_within_100_feet(caster):
    fight = caster("witchwarper", brute={}, subclass="speed")
    assert len(fight.lit("use warp at M8")) == 44
    assert "range is 100" in fight.refusal("use warp at AC3")
    fight.do("use warp")
    assert (fight["Mo"]["field"], fight["Mo"]["actions"]) == ("M8", 2)
    state = fight.session.fight
    assert len(deck_map(state, state[state.us], state["mo"]).marked) == 44


@pytest.mark.parametrize("subclass", [None, "unheard of"])
def test_the_paradox_is_asked_for_once(caster, subclass):
    fight = caster("witchwarper", brute={}, subclass=subclass)
    assert "paradox" in fight.prompt("use warp")
    fight.ask("use warp", "speed")
    assert not fight.ask("use warp at N8").question


def test_the_speed_paradox(caster):
    fight = caster("witchwarper", "set pia at L8; use warp", {}, subclass="speed")
    assert [speed(fight, who) for who in ("pia", "brute", "gus")] == [30, 20, 25]
    fight.do("use warp at W8")
    assert [speed(fight, who) for who in ("pia", "brute")] == [25, 25]


@pytest.mark.parametrize("line", ["use sustain", "use warp at N8", "use anchor"])
def test_the_field_lasts_to_the_end_of_the_next_turn_unless_sustained(caster, line):
    anchor = {"name": "Anchor", "traits": ["anchoring"]}
    fight = caster("witchwarper", "use warp", {}, subclass="speed", actions=[anchor])
    fight.until("Mo").do(line)
    assert "field" in fight.until("Mo")["Mo"]
    fight.do("next")
    assert "field" not in fight["Mo"]
    assert speed(fight, "brute") == 25


@pytest.mark.parametrize("line", ["damage mo 40", "set mo at AG12", "remove mo"])
def test_the_field_ends_if_its_maker_drops_or_is_over_100_feet_away(caster, line):
    fight = caster("witchwarper", "use warp at K8", {}, subclass="speed")
    assert speed(fight, "brute") == 20
    fight.do(line)
    assert speed(fight, "brute") == 25


def test_the_distraction_paradox_costs_a_foe_one_action_at_most(caster):
    ponder = {"name": "Ponder", "traits": ["concentrate"]}
    fight = caster("witchwarper", "use warp", {"actions": [ponder]}, subclass="distraction")
    fight.until("Brute")
    assert "success" in fight.do("use ponder 5")
    assert "lost" in fight.do("use ponder 4")
    assert "flat check" not in fight.do("use ponder")


def test_the_concealment_paradox_hides_only_its_maker(caster):
    fight = caster("witchwarper", "use warp", {"strikes": [PISTOL]}, subclass="concealment")
    fight.until("Brute")
    assert "concealed" in fight.prompt("use pistol mo")
    assert "DC 5" in fight.prompt("use pistol mo")
    assert "concealed" not in fight.prompt("use pistol pia")


def test_the_insight_paradox_gives_one_free_check_on_a_sustain(caster):
    fight = caster("witchwarper", "use warp", {}, subclass="insight")
    assert "Free Recall" not in fight.actions()
    fight.until("Mo").do("use sustain")
    assert "true answer" in fight.do("use free-recall brute 20")
    assert fight["Mo"]["actions"] == 2
    assert fight.refusal("use free-recall brute 20")


def test_warp_reality_is_free_at_initiative_with_a_foe_aboard(caster):
    def offered(fight):
        return [each.line for each in fight.session.rules.openings(fight.session.fight)]

    assert offered(caster("witchwarper", first=None, brute={})) == ["mo: use warp-reality"]
    assert offered(caster("witchwarper", first=None)) == []


def test_the_witchwarper_module_slows_foes_and_gives_cover(caster):
    fight = caster("witchwarper", "set hulk zone 5", upgrade="witchwarper magic module")
    assert "nothing larger" in fight.refusal("pia: use stick-to-cover")
    fight.do("use warp-space")
    assert len(fight["Mo"]["field"]) == 2
    assert "can move 2 zones" in fight.until("Hulk").refusal("move 3")
    assert "+2 cover" in fight.until("Pia").do("use stick-to-cover")


@pytest.mark.parametrize(("level", "cover", "dice"), [(5, 2, "1d6+3"), (12, 0, "1d6+6")])
def test_an_overclocked_weapon(caster, level, cover, dice):
    fight = caster(
        "technomancer", brute={"at": "K4"}, level=level, strikes=[PISTOL], actions=[WARD]
    )
    assert "from a slot" in fight.refusal("use overclock-gear")
    fight.do("use ward; use overclock-gear")
    assert fight["Mo"]["actions"] == 2
    assert f"AC {18 + cover}" in fight.prompt("use pistol brute cover greater")
    assert "+11" in fight.prompt("use overclocked-strike")
    assert fight.dice("use overclocked-strike", "20") == dice
    assert fight.dice("use pistol", "20") == "1d6"
    fight.do("use overclocked-strike 5")
    assert "one flourish" in fight.refusal("use overclocked-strike 5")


def test_overclock_gear_is_once_a_round_and_jailbreak_spends_it(caster):
    fight = caster("technomancer", "use ward; use overclock-gear gear; use ward", actions=[WARD])
    assert "used this round" in fight.refusal("use overclock-gear")
    fight.do("use jailbreak")
    assert "nothing is overclocked" in fight.refusal("use jailbreak")


def test_an_overclock_lasts_a_minute(caster):
    fight = caster("technomancer", "use ward; use overclock-gear gear", actions=[WARD])
    for _ in range(9):
        fight.until("Mo")
    assert "overclocked" in fight["Mo"]["conditions"]
    assert "overclocked" not in fight.until("Mo")["Mo"]["conditions"]


def test_only_the_weapon_specialist_overclocks_a_gunnery(caster):
    fight = caster("technomancer", "set gus at C4; set mo at gunnery; use ward", actions=[WARD])
    assert "weapon specialist" in fight.refusal("use overclock-gear gunnery other")
    fight.do("use overclock-gear gunnery weapons")
    assert "+12" in fight.prompt("use overclocked-gunnery")
    assert fight.dice("use overclocked-gunnery", "20") == fight.dice("use strike hulk", "20") + "+3"


def test_overclock_shielding_adds_the_level_to_the_next_shields_only(caster):
    fight = caster("technomancer", "set us sp 0", upgrade="technomancer magic module")
    fight.do("use overclock-shielding")
    assert fight.dice("use cosmic-fortification") == "1d4+9"
    fight.do("use cosmic-fortification 10")
    assert fight.dice("use cosmic-fortification") == "1d4+4"


@pytest.mark.parametrize(
    ("name", "level", "slots"),
    [
        ("mystic", 1, [3]),
        ("witchwarper", 4, [4, 4]),
        ("mystic", 5, [4, 4, 3]),
        ("technomancer", 5, [3, 3, 2]),
        ("technomancer", 20, [3] * 9 + [1]),
    ],
)
def test_a_class_gives_its_slots_when_asked(caster, name, level, slots):
    fight = caster(name, level=level)
    assert "slots" not in fight["Mo"]
    fight.do("set mo slots class")
    assert fight["Mo"]["slots"] == slots
    assert caster(name, level=level, slots="class")["Mo"]["slots"] == slots


def test_a_soldier_has_no_slots_by_class(caster):
    assert "no class that casts" in caster("soldier").refusal("set mo slots class")


def test_a_library_spell_from_a_slot_allows_an_overclock_and_a_cantrip_does_not(caster):
    fight = caster("technomancer", "cast shield", {"at": "K4"}, spells=["shield", "fear"])
    assert "Overclock Gear" not in fight.actions()
    fight.do("cast fear brute 25")
    assert "Overclock Gear" in fight.actions()
