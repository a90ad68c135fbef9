"""The 29 crew actions."""

import pytest

from tacship.rules.narrative.content import ACTIONS

FOE, OWN, FOE_HARD, OWN_HARD = (19, 24), (16, 21), (24, 24), (21, 21)
#: Who takes it, its preferred skills, and its DCs with those skills and with any other.
BOOK = {
    "provide-aid eng": ("cap", "bluff", (16, 16)),
    "enact-cunning-stratagem": ("cap", "piloting profession stealth", FOE),
    "encourage-crew-member eng": ("cap", "culture diplomacy intimidate", OWN),
    "give-orders gwen": ("cap", "bluff", OWN_HARD),
    "taunt-enemy": ("cap", "bluff intimidate sense-motive", FOE),
    "access-maintenance-panels eng": ("mate", "acrobatics athletics engineering", OWN),
    "deride-enemy-ship": ("mate", "engineering intimidate physical-science", FOE),
    "maximize-crew-efficiency eng": ("mate", "bluff", OWN_HARD),
    "realign-targeting-systems": ("mate", "acrobatics athletics perception", FOE),
    "engage-experimental-prototype scan-enemy": ("eng", "engineering", OWN_HARD),
    "overpower-systems": ("eng", "computers engineering", FOE),
    "patch-hull": ("eng", "athletics engineering physical-science", OWN),
    "vent-thruster-waste": ("eng", "engineering physical-science", FOE),
    "draw-fire": ("gus", "athletics intimidate ranged-attack", FOE),
    "fire-at-will": ("gus", "acrobatics piloting ranged-attack", FOE),
    "harry-enemy": ("gus", "bluff piloting ranged-attack", FOE),
    "target-weak-spot": ("gus", "ranged-attack", FOE_HARD),
    "channel-eldritch-energy": ("mag", "mysticism", FOE_HARD),
    "empower-crew": ("mag", "diplomacy life-science mysticism", OWN),
    "prognosticate": ("mag", "culture mysticism sense-motive", FOE),
    "scry-on-enemy": ("mag", "mysticism perception", FOE),
    "engage-full-thrusters": ("pia", "acrobatics engineering piloting", FOE),
    "hold-steady gus": ("pia", "athletics perception piloting", FOE),
    "outmaneuver": ("pia", "acrobatics piloting", FOE),
    "perform-audacious-stunt": ("pia", "piloting", FOE_HARD),
    "improve-countermeasures": ("sci", "computers engineering physical-science", OWN),
    "scan-enemy": ("sci", "computers perception", FOE),
    "search-database": ("sci", "computers culture piloting", FOE),
    "target-system": ("sci", "computers", FOE_HARD),
}
ONE_OR_TWO = [
    *("enact-cunning-stratagem", "taunt-enemy", "deride-enemy-ship", "realign-targeting-systems"),
    *("overpower-systems", "vent-thruster-waste", "fire-at-will", "scry-on-enemy"),
    *("outmaneuver", "scan-enemy"),
]


def test_the_book_has_29():
    special = {"cancel-take-cover", "escape", "board"}
    assert {line.split()[0] for line in BOOK} == set(ACTIONS) - special
    assert len(BOOK) == 29


@pytest.mark.parametrize("action", BOOK)
def test_each_skill_meets_its_dc_and_a_failure_does_nothing(skirmish, action):
    who, preferred, (easier, harder) = BOOK[action]
    fight = skirmish("tactic hulk open-fire s; gwen: use fire-at-will 1")
    ships = fight["Lark"], fight["Hulk"]
    for skill, dc in (dict.fromkeys(preferred.split(), easier) | {"medicine": harder}).items():
        assert f"DC {dc}: failure" in fight.do(f"{who}: use {action} {skill} {dc - 1}")
        assert (fight["Lark"], fight["Hulk"]) == ships
        fight.do("undo")


@pytest.mark.parametrize("action", ONE_OR_TWO)
@pytest.mark.parametrize(("total", "successes"), [(19, 1), (23, 1), (24, 2)])
def test_one_success_or_two_for_beating_the_dc_by_5(skirmish, action, total, successes):
    who, preferred, _ = BOOK[action]
    fight = skirmish(f"{who}: use {action} {preferred.split()[0]} {total}")
    assert fight["Hulk"]["successes"] == successes


@pytest.mark.parametrize(("total", "aided"), [(16, 22), (21, 23)])
def test_provide_aid(skirmish, total, aided):
    fight = skirmish(f"cap: use provide-aid pia bluff {total} resolve sci")
    assert f"Piloting {aided} vs" in fight.do("pia: use outmaneuver piloting n10")
    assert f"Computers {aided} vs" in fight.do("sci: use scan-enemy computers n10")
    assert fight["Cap"]["resolve"] == 2
    assert "has acted" in fight.refusal("eng: use provide-aid pia 20")
    assert "someone else" in fight.refusal("eng: use provide-aid eng 20")


def test_encourage_crew_member(skirmish):
    fight = skirmish("set pia resolve 1; cap: use encourage pia diplomacy 16 resolve gus")
    assert [fight[name]["resolve"] for name in ("Cap", "Pia", "Gus")] == [2, 2, 3]


def test_give_orders_grants_a_second_action_and_bars_both_skills(skirmish):
    fight = skirmish()
    assert "has not acted" in fight.refusal("cap: use give-orders pia 21")
    fight.do("pia: use outmaneuver acrobatics 1; cap: use give-orders pia 21 resolve")
    assert "Piloting 22 vs" in fight.do("pia: use outmaneuver piloting n10")
    assert "has acted" in fight.refusal("pia: use outmaneuver 30")
    fight.do("next")
    assert fight["Pia"]["barred"] == ["acrobatics", "piloting"]


def test_access_maintenance_panels(skirmish):
    fight = skirmish()
    assert "no engineer or science" in fight.refusal("mate: use access pia 16")
    fight.do("mate: use access eng athletics 16 resolve")
    assert "19 vs Average DC 19 (better" in fight.do("eng: use overpower engineering 3 19")
    fight.do("sci: use scan-enemy computers")
    assert not fight["Sci"]["conditions"]
    assert fight.session.fight.draws == 2


def test_maximize_crew_efficiency(skirmish):
    fight = skirmish("mate: use maximize pia 21 resolve", hulk="threshold = 9")
    assert "Piloting 24 vs" in fight.do("pia: use outmaneuver piloting n12")
    assert fight["Hulk"]["successes"] == 4


def test_engage_experimental_prototype_doubles_the_next_success_at_its_action(skirmish):
    fight = skirmish("eng: use prototype fire-at-will 21 resolve", hulk="threshold = 9")
    fight.do("pia: use outmaneuver 19")
    assert "better of two" in fight.do("gus: use fire-at-will 1 2")
    assert "better of two" not in fight.do("gwen: use fire-at-will 19")
    assert fight["Hulk"]["successes"] == 1 + 2
    fight.do("cap: use give-orders gus 21; gus: use fire-at-will 19")
    assert fight["Hulk"]["successes"] == 1 + 2 + 1


def test_two_doublings_triple_and_leave_direct_hits_alone(skirmish):
    script = "eng: use prototype weak-spot 21; mate: use maximize gus 21; gus: use weak-spot 34"
    hulk = skirmish(script, hulk="threshold = 9")["Hulk"]
    assert (hulk["successes"], hulk["hp"]) == (3, 4)


def test_patch_hull(skirmish):
    fight = skirmish("eng: use patch-hull engineering 16 resolve", ship="hp_now = 3")
    assert fight["Lark"]["hp"] == 4
    assert "Hard DC 21: failure" in fight.do("next; tactic hulk open-fire 20")
    assert "Average DC 16" in fight.do("next; tactic hulk open-fire 1")


def test_draw_fire(skirmish):
    fight = skirmish("add Wasp tier 6; gus: use draw-fire hulk ranged 19 resolve; next")
    assert "forces Open Fire" in fight.refusal("tactic hulk flee")
    assert "Hulk must take it" in fight.refusal("tactic wasp open-fire 20")
    assert "(worse of two): failure" in fight.do("tactic hulk open-fire 30 15")


def test_two_enemies_whose_fire_is_drawn_both_open_fire(skirmish):
    fight = skirmish("add Wasp; gus: use draw-fire hulk s; gwen: use draw-fire wasp s; next")
    fight.do("tactic hulk open-fire s; tactic wasp open-fire s")
    assert fight["Lark"]["hp"] == 3


def test_harry_enemy_does_not_stack_with_itself(skirmish):
    fight = skirmish("add Wasp tier 6; gus: use harry hulk 19 resolve; gwen: use harry hulk 19")
    assert "Open Fire 22 vs" in fight.do("next; tactic hulk open-fire n10")
    assert "Ram 22 vs" in fight.do("tactic wasp ram n10")
    assert "Open Fire 24 vs" in fight.do("next; tactic hulk open-fire n10")


@pytest.mark.parametrize(("total", "hp"), [(24, 5), (33, 5), (34, 4)])
def test_target_weak_spot(skirmish, total, hp):
    hulk = skirmish(f"gus: use target-weak-spot {total}")["Hulk"]
    assert (hulk["successes"], hulk["hp"]) == (1, hp)


@pytest.mark.parametrize(("total", "threshold"), [(28, 3), (29, 2)])
def test_channel_eldritch_energy(skirmish, total, threshold):
    fight = skirmish(f"mag: use channel {total}")
    assert (fight["Hulk"]["successes"], fight["Hulk"]["threshold"]) == (1, 3)
    fight.do("next")
    assert fight["Hulk"]["threshold"] == threshold


def test_empower_crew(skirmish):
    fight = skirmish("gus: use fire-at-will 1; mag: use empower mysticism 16 resolve")
    assert "Piloting 12 vs" in fight.do("pia: use outmaneuver piloting n1")
    assert fight["Hulk"]["successes"] == 1
    assert not fight["Gus"]["conditions"]
    assert not fight["Mag"]["conditions"]


@pytest.mark.parametrize(("extra", "second"), [("", 11), ("resolve", 13)])
def test_prognosticate(skirmish, extra, second):
    fight = skirmish(f"mag: use prognosticate mysticism 19 ram {extra}; next")
    assert "must take Ram" in " ".join(fight.players["log"])
    assert "forces Ram" in fight.refusal("tactic hulk flee")
    fight.do("tactic hulk ram f")
    assert "Piloting 13 vs" in fight.do("pia: use outmaneuver piloting n1")
    assert f"Computers {second} vs" in fight.do("sci: use scan-enemy computers n1")
    assert "Computers 11 vs" in fight.do("eng: use overpower computers n1")


def test_draw_fire_beats_prognosticate(skirmish):
    fight = skirmish("mag: use prognosticate s ram; gus: use draw-fire s; next")
    assert "forces Open Fire" in fight.refusal("tactic hulk ram f")


@pytest.mark.parametrize(("extra", "total"), [("", 23), ("resolve", 21)])
def test_engage_full_thrusters(skirmish, extra, total):
    fight = skirmish(f"add Wasp tier 6; pia: use full-thrusters hulk piloting 19 {extra}; next")
    assert f"{total} vs Hard DC 21" in fight.do("tactic hulk open-fire n10")
    assert "24 vs Average DC 16" in fight.do("tactic wasp ram n10")


def test_hold_steady_helps_gunners_to_score_against_one_enemy(skirmish):
    fight = skirmish("add Wasp tier 6; pia: use hold-steady hulk gus piloting 19 resolve")
    assert "Piloting 14 vs" in fight.do("gus: use fire-at-will hulk piloting n1")
    assert "Piloting 14 vs" in fight.do("gwen: use fire-at-will hulk piloting n1")
    assert "Piloting 11 vs" in fight.do("undo; gwen: use fire-at-will wasp piloting n1")
    assert "Piloting 11 vs" in fight.do("undo; gwen: use harry hulk piloting n1")


@pytest.mark.parametrize("total", [24, 40])
def test_perform_audacious_stunt(skirmish, total):
    assert skirmish(f"pia: use stunt {total}")["Hulk"]["successes"] == 2


def test_improve_countermeasures_with_its_free_patch(skirmish):
    fight = skirmish(ship="hp_now = 3")
    log = fight.do("sci: use countermeasures computers 16 resolve engineering n8")
    assert "Engineering 16 vs Average DC 16: success" in log
    assert (fight["Lark"]["hp"], fight["Eng"]["actions"], fight["Sci"]["resolve"]) == (4, 1, 2)
    assert "Hard DC 21" in fight.do("next; tactic hulk open-fire 20")


def test_search_database(skirmish):
    fight = skirmish("sci: use search-database computers 19 resolve")
    assert fight["Hulk"]["successes"] == 1
    assert "Piloting 12 vs" in fight.do("pia: use outmaneuver piloting n1")
    assert "Engineering 11 vs" in fight.do("eng: use patch-hull engineering n1")


@pytest.mark.parametrize(
    ("script", "hp"),
    [
        ("sci: use target-system 24; next; damage hulk 1", 4),
        ("tactic hulk ram s; sci: use target-system 24", 3),
        ("sci: use target-system 24 resolve; pia: use stunt 24", 3),
        ("sci: use target-system 24; damage hulk 1; damage hulk 1", 2),
    ],
)
def test_target_system_adds_one_hit_to_any_this_round(skirmish, script, hp):
    assert skirmish(script)["Hulk"]["hp"] == hp


def test_a_ships_own_action(skirmish):
    own = 'actions = [{ name = "Torpedo", per_fight = 1, success = { hits = 2 } }]'
    fight = skirmish("gus: use torpedo 19", ship=own)
    assert fight["Hulk"]["hp"] == 3
    assert "used up" in fight.refusal("gwen: use torpedo 19")
