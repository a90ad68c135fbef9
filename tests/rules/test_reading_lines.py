"""A line means what the GM meant, or is refused."""

import re

import pytest

from tacship import rules
from tests.scenario import Scenario

EVERY = pytest.mark.parametrize("name", rules.NAMES)
WITH_DECKS = pytest.mark.parametrize("name", ["tactical", "void"])
RAIDERS = ("Raider", "Raider 2")


def ships(name, foes, more=""):
    listed = "".join(f'[[enemies]]\nname = "{foe}"\nhp = 40\n' for foe in foes)
    return f'rules = "{name}"\n[ship]\nname = "Lark"\nhp = 40\n{listed}{more}'


def harmed(fight):
    every = fight.report["combatants"].items()
    return {
        name: unit["max_hp"] - unit["hp"]
        for name, unit in every
        if unit.get("max_hp") and unit["hp"] != unit["max_hp"]
    }


@EVERY
@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("damage raider 2 10", {"Raider 2": 10}),
        ("damage Raider 2, 10.", {"Raider 2": 10}),
        ("damage raider\u00a02\u00a010", {"Raider 2": 10}),
        ("damage raider 2: 10", {"Raider 2": 10}),
        ("damage raider2 10", {"Raider 2": 10}),
        ("damage rai 2 10", {"Raider 2": 10}),
        ("damage “Raider 2” 10", {"Raider 2": 10}),
        ("damage raider 2", {"Raider": 2}),
        ("damage raider 2 raider 3", {"Raider": 3, "Raider 2": 3}),
        ("damage raider raider 2 3", {"Raider": 3, "Raider 2": 3}),
        ("damage raider 2 + 3", {"Raider": 5}),
        ("damage raider 9; damage raider 2 9; heal raider 2 4", {"Raider": 9, "Raider 2": 5}),
        ("damage raider 9; damage raider 2 9; heal raider 2", {"Raider": 7, "Raider 2": 9}),
    ],
)
def test_a_number_ends_a_name_unless_the_line_needs_it(play, name, line, damage):
    assert harmed(play(ships(name, RAIDERS), line)) == damage


@WITH_DECKS
@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("damage raider 2 fire 3 cold", {"Raider": 5}),
        ("damage raider 2 half 10 fire", {"Raider 2": 5}),
        ('damage "Raider" 2 10 fire', {"Raider": 12}),
    ],
)
def test_a_type_or_a_share_tells_the_amount_from_the_name(play, name, line, damage):
    assert harmed(play(ships(name, RAIDERS), line)) == damage


@EVERY
@pytest.mark.parametrize(
    "line",
    ["damage raider 3 10", "heal raider 3 10", "out raider 3", "hide raider 3", "out raider-1"],
)
def test_a_copy_that_is_not_there_is_no_one_else(play, name, line):
    play(ships(name, (*RAIDERS, "Raider 12"))).refusal(line)


@WITH_DECKS
def test_two_bare_numbers_are_summed_aloud(play, name):
    fight = play(ships(name, ["Hulk"]))
    assert "2 and 10 are added together" in fight.do("damage hulk 2 10")


@WITH_DECKS
@pytest.mark.parametrize(
    ("line", "totals"),
    [
        ("init raider 2 15", [None, 15]),
        ("init raider 2", [2, None]),
        ("init raider 2 raider 2 15", [2, 15]),
        ("init raider 2: 15, raider: 9", [9, 15]),
        ("init raider -2", [-2, None]),
        ("init raider 2 \u22121", [None, -1]),
    ],
)
def test_initiative(play, name, line, totals):
    fight = play(ships(name, RAIDERS), line)
    assert [fight[each].get("initiative") for each in RAIDERS] == totals


@EVERY
def test_one_whole_name_never_means_another(play, name):
    fight = play(ships(name, RAIDERS), "hide raider 2; reveal raider")
    assert fight.session.fight["raider-2"].hidden


@EVERY
def test_accents_need_no_typing_and_the_same_spelling_wins(play, name):
    fight = play(ships(name, ["Zoë", "Zoey", "Søren", "René", "Rene"]))
    fight.do("damage zoe 1; damage sor 2; damage rene 3; damage rené 4")
    assert harmed(fight) == {"Zoë": 1, "Søren": 2, "Rene": 3, "René": 4}
    assert "zoë" in fight.session.fight.combatants
    assert "søren" in fight.session.preview("damage sor").completions


@EVERY
def test_completion_replaces_a_whole_numbered_name(play, name):
    preview = play(ships(name, ["Raider 2", "Raider 21"])).session.preview("hide raider 2")
    assert (preview.completions, preview.completing) == (("raider-2", "raider-21"), len("hide "))


@WITH_DECKS
@pytest.mark.parametrize(
    ("amount", "total"),
    [
        *((f"2d1{plus}3", 5) for plus in (" +", " + ", "+ ")),
        *((f"4d1{minus}1", 3) for minus in (" -", " - ", " \u2212 ", "\u2013")),
        ("3 +2d1", 5),
        ("2 d1", 2),
    ],
)
def test_an_amount_with_spaces_is_one_amount(play, name, amount, total):
    fight = play(ships(name, ["Hulk"]) + 'immunities = ["fire"]', f"damage hulk {amount} fire")
    assert harmed(fight) == {}
    fight.do(f"damage hulk 20; heal hulk {amount}")
    assert harmed(fight) == {"Hulk": 20 - total}
    assert f": {total} (" in fight.do(f"roll {amount}")


@WITH_DECKS
def test_a_bonus_after_the_type_is_not_left_untyped(play, name):
    assert "2d6+3 fire" in play(ships(name, ["Hulk"])).refusal("damage hulk 2d6 fire +3")


@EVERY
def test_a_number_is_not_run_into_the_dice_before_it(play, name):
    assert "'5'" in play(ships(name, ["Hulk"])).refusal("roll 1d20 5")


@EVERY
@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("set hulk hp +5", "heal hulk 5"),
        ("set hulk hp+5", "heal hulk 5"),
        ("set hulk hp + 5", "heal hulk 5"),
        ("set hulk hp \u22125", "damage hulk 5"),
        ("set hulk max hp +5", "no sign"),
        ("edit hulk hp +5", "heal hulk 5"),
    ],
)
def test_set_refuses_a_change(play, name, line, remedy):
    assert remedy in play(ships(name, ["Hulk"])).refusal(line)


@pytest.mark.parametrize(
    "line",
    [
        *(f"set hulk {field} +1" for field in ("sp", "ac", "zone", "init", "level", "wrecked")),
        "cond hulk frightened +1",
        "init hulk +5",
        "set hulk resistance fire +5",
    ],
)
def test_a_plus_is_only_for_a_modifier(play, line):
    assert re.search(
        "is a change|is a modifier|no sign", play(ships("tactical", ["Hulk"])).refusal(line)
    )


def test_modifiers_and_zones_keep_their_signs(play):
    fight = play(ships("tactical", ["Hulk"]), "set hulk piloting +14; set hulk zone \u22122")
    assert (fight.session.fight["hulk"].sheet.skills, fight["Hulk"]["zone"]) == (
        {"piloting": 14},
        -2,
    )


@pytest.mark.parametrize(
    ("name", "typed", "plain"),
    [
        ("tactical", "break pilot DC15", "break pilot dc 15"),
        ("tactical", "break pilot dc:15, rounds 2.", "break pilot dc 15 rounds 2"),
        ("tactical", "cond us „Cover“ AC\u22122", 'cond us "Cover" ac -2'),
        ("tactical", "cond hulk persistent 1d6 + 1 fire", "cond hulk persistent 1d6+1 fire"),
        ("void", "damage hulk 8 fire save dex DC15 20", "damage hulk 8 fire save dex 15 20"),
        ("narrative", "add Barge hp:4, tier=2", "add Barge hp 4 tier 2"),
        ("narrative", "out hulk and us fled", "out hulk us fled"),
        ("void", "out hulk is destroyed", "out hulk destroyed"),
    ],
)
def test_other_ways_to_write_the_same(play, name, typed, plain):
    one, other = (play(ships(name, ["Hulk"]), line) for line in (typed, plain))
    assert one.session.fight == other.session.fight


@EVERY
@pytest.mark.parametrize("line", ["damage to hulk 5", "damage the hulk 5", "damage 5 so"])
def test_a_stray_word_picks_out_no_one(play, name, line):
    fight = play(ships(name, ["Hulk", "Toll Cutter", "The Gulper", "Sol"]))
    fight.refusal(line)
    fight.do("damage to 1; damage the gulper hulk 2")
    assert harmed(fight) == {"Toll Cutter": 1, "The Gulper": 2, "Hulk": 2}


@EVERY
def test_out_takes_whole_names_before_a_reason_of_the_gms_own(play, name):
    fight = play(ships(name, RAIDERS), "out raider raider 2 ran away")
    assert [fight[each]["reason"] for each in RAIDERS] == ["ran away", "ran away"]


@EVERY
class TestAddingByPartOfAName:
    @pytest.fixture
    def fight(self, play, name):
        return play(ships(name, ["Zyx Skiff"]) + "reserve = true")

    def test_the_app_offers_the_entry(self, fight):
        assert fight.ask("add zyx").question.choices == ("zyx-skiff", "new")
        fight.ask("add 2 zyx hidden", "z")
        assert fight["Zyx Skiff 2"]["max_hp"] == 40

    def test_a_script_is_told_both_ways(self, fight):
        assert fight.refusal("add zyx") == 'Write add zyx-skiff; or for someone new, add "zyx"'

    @pytest.mark.parametrize("typed", [("add Zyx", "new"), ('add "Zyx"',), ("add Zyx hp 4",)])
    def test_someone_new(self, fight, typed):
        fight.ask(*typed)
        assert fight["Zyx"]["max_hp"] != 40


def test_the_library_is_offered_too(play):
    assert "gnat-skiff" in play(ships("void", [])).ask("add gnat").question.choices


GUNNERS = """
[ship]
name = "Lark"
level = 3
frame = "explorer"
stations = ["pilot", "gunnery", "gunnery"]
[[crew]]
name = "Ace"
at = "pilot"
[[crew]]
name = "Ace 2"
at = "gunnery"
hero_points = 2
[[enemies]]
name = "Raider"
hp = 40
ac = 15
zone = 1
[[enemies]]
name = "Raider 2"
hp = 40
ac = 15
zone = 1
strikes = [
    { name = "Laser", attack = 5, damage = "1d1 fire" },
    { name = "Laser 2", attack = 5, damage = "7d1 fire" },
]
"""


class TestTacticalMoves:
    @pytest.fixture
    def fight(self, play):
        return play(GUNNERS, "set us ac 10; set us sp 0")

    @pytest.mark.parametrize(
        ("typed", "damage"),
        [
            (["ace 2: use strike raider 2 20 6"], {"Raider 2": 6}),
            (["ace 2: use strike rai 2 20 2d1 + 4"], {"Raider 2": 6}),
            (["ace 2: use strike raider 2", "20", "2d1 +4"], {"Raider 2": 6}),
            (["ace 2: use strike", "Raider 2", "20", "2 +4"], {"Raider 2": 6}),
            (["ace 2: use strike raider 2 n3 hero ace 2 20 6"], {"Raider 2": 6}),
            (["ace 2: use strike raider 2", "n3 hero ace 2 20", "6"], {"Raider 2": 6}),
            (["ace 2: use strike raider 20 6"], {"Raider": 6}),
            (["raider 2: use laser 2 lark 15 roll"], {"Lark": 7}),
            (["raider 2: use laser lark 15 roll"], {"Lark": 1}),
        ],
    )
    def test_names_and_amounts_in_an_action(self, fight, typed, damage):
        fight.do("set ace 2 gunnery +9")
        result = fight.ask(*typed)
        assert result.fight, result
        assert harmed(fight) == damage

    @pytest.mark.parametrize("rest", ["", " hero 20"])
    def test_a_name_that_could_end_in_the_roll_is_refused(self, fight, rest):
        why = fight.refusal(f"ace 2: use strike raider 2{rest}")
        assert "raider-2" in why and '"raider" 2' in why

    def test_a_modifier_after_a_roll_is_not_the_damage(self, fight):
        assert "not a roll" in fight.refusal("ace 2: use strike raider 15 +7")

    def test_the_mark_that_ends_a_name_is_no_override(self, fight):
        fight.do('set raider name "Tally Ho!"; break gunnery')
        assert "anyway" in fight.refusal("ace 2: use strike Tally Ho!")
        assert "Override" in fight.do("ace 2: use strike Tally Ho! f!")

    def test_move(self, fight):
        fight.do("set raider heading up; set raider 2 heading up; move raider 2; move raider 2 1")
        assert [abs(fight[each]["zone"] - 1) for each in RAIDERS] == [2, 1]

    def test_a_numbered_station(self, fight):
        fight.do("break gunnery 2; move ace 2 gunnery 2; add Bot at gunnery 2")
        assert (fight["Lark"]["broken"], fight["Ace 2"]["at"]) == (["gunnery-2"], "gunnery-2")

    def test_react(self, play):
        snare = 'actions = [{ name = "Snap Shot", trigger = "targeted", cost = "reaction" }]\n'
        fight = play(GUNNERS + snare, "next")
        log = fight.do("ace 2: use strike raider 2 20 6 react raider 2 snap shot!")
        assert "Raider 2: Snap Shot" in log


def test_a_void_action_comes_before_a_name_that_starts_like_it(play):
    lark = '[ship]\nname = "Lark"\nsize = "medium"\nsquare = "A1"\n'
    foes = "".join(
        f'[[enemies]]\nname = "{foe}"\nhp = 40\nac = 10\nsquare = "{square}"\n'
        for foe, square in [("Fire Drake", "D1"), ("Fire Drake 2", "A4")]
    )
    fight = play(f'rules = "void"\n{lark}{foes}')
    fight.do("lark: use fire drake 2 15 6!; lark: use fire Fire Drake 15 3!")
    assert harmed(fight) == {"Fire Drake": 3, "Fire Drake 2": 6}


def test_a_bay_goes_by_a_weapon_whose_name_ends_in_a_number():
    fight = Scenario("lantern-duel")
    assert "Plasma 2 has 0 of 1" in fight.do("set us charge plasma 2 0")
    fight.do("break Plasma 2; set isk at plasma 2")
    assert fight["Marigold"]["broken"] == ["energy-bay"]


def test_narrative_moves(play):
    crew = '[[crew]]\nname = "Gus 2"\nrole = "gunner"\n'
    fight = play(ships("narrative", RAIDERS, crew), "score raider 2 1; score raider 2")
    assert [fight[each]["successes"] for each in RAIDERS] == [2, 1]
    assert "Raider 2: Open Fire" in fight.do("tactic raider 2 open fire f")
    assert "(Raider 2)" in fight.do("gus 2: use fire at will raider 2 f")
    assert "goes before" in fight.refusal("gus 2: use fire at will f raider!")


RATS = ("Hull Rat 1", "Hull Rat 2", "Hull Rat 3", "Hull Rat 12", "Andromeda 2")


@EVERY
class TestAListOfNumbers:
    @pytest.fixture
    def fight(self, play, name):
        return play(ships(name, RATS))

    @pytest.mark.parametrize(
        ("targets", "numbers"),
        [
            ("Hull Rat 1, 2", [1, 2]),
            ("Hull Rat 1, 2, 3", [1, 2, 3]),
            ("Hull Rat 1 and 2", [1, 2]),
            ("Hull Rat 1, 2, and 12,", [1, 2, 12]),
            ("rat 3, 1", [1, 3]),
            ("hull-rat-1, 2 Hull Rat 3", [1, 2, 3]),
            ("Hull Rat 1 and Hull Rat 3", [1, 3]),
            ("Hull Rat 1,", [1]),
        ],
    )
    @pytest.mark.parametrize("amount", ["3", "3d1", "2 +1"])
    def test_all_are_hit(self, fight, targets, numbers, amount):
        fight.do(f"damage {targets} {amount}")
        assert harmed(fight) == {f"Hull Rat {number}": 3 for number in numbers}

    @pytest.mark.parametrize(
        ("rest", "why"),
        [
            ("1 2 10", "write Hull Rat 1, 2"),
            ("1, 2 3 10", "For two targets"),
            ("1, 7 10", "No target called 'hull-rat-7'"),
            ("1 and 2", "Give the amount"),
            ("1,2 10", "could be"),
        ],
    )
    def test_a_doubtful_list_is_refused(self, fight, rest, why):
        assert why in fight.refusal(f"damage Hull Rat {rest}")


@WITH_DECKS
@pytest.mark.parametrize(
    ("rest", "damage"),
    [
        ("1, 2 10 fire", [10, 10]),
        ("1 half, 2 double 10 fire", [5, 20]),
        ("1, 2 fire 3 cold", [5]),
        ("1 7 10 fire", [17]),
    ],
)
def test_a_list_of_numbers_with_shares_and_types(play, name, rest, damage):
    fight = play(ships(name, RATS), f"damage Hull Rat {rest}")
    assert harmed(fight) == dict(zip(RATS, damage, strict=False))


LONG_NAMES = (
    *("Hull", "Hull Rat 1", "Corsaire Écarlate 2", "Passager", "Passager Clandestin"),
    *("Void Cutthroat 2", "Void Cutthroat 12"),
)


@EVERY
@pytest.mark.parametrize(
    ("shown", "meant"),
    [
        ("Hull Rat1", "Hull Rat 1"),
        ("Corsaire Écarlate2", "Corsaire Écarlate 2"),
        ("Corsaire Éca…2", "Corsaire Écarlate 2"),
        ("Corsa… 2", "Corsaire Écarlate 2"),
        ("Passager Clandest…", "Passager Clandestin"),
        ("Passager Clandest...", "Passager Clandestin"),
        ("Cutthro…2", "Void Cutthroat 2"),
        ("Void …12", "Void Cutthroat 12"),
    ],
)
def test_a_name_as_the_screen_shortens_it(play, name, shown, meant):
    fight = play(ships(name, LONG_NAMES), f"damage {shown} 5")
    assert harmed(fight) == {meant: 5}
    if name != "narrative":
        fight.do(f'init {shown} 10; {shown}: use "Wave"')
        assert fight[meant]["initiative"] == 10
    fight.do(f"out {shown} ran away")
    assert fight[meant]["reason"] == "ran away"


@EVERY
@pytest.mark.parametrize("shown", ["Void Cutt…", "Passager…"])
def test_a_shortened_name_that_fits_two_is_refused(play, name, shown):
    assert "could be" in play(ships(name, LONG_NAMES)).refusal(f"damage {shown} 5")


class TestContactNumbers:
    @pytest.fixture
    def fight(self, play):
        return play(ships("tactical", ["Raider 2", "Hulk", "Raider 1"]))

    @pytest.mark.parametrize("typed", ["Contact 2", "contact-2", "contact2", '"Contact 2"'])
    def test_it_is_a_name(self, fight, typed):
        fight.do(f"damage {typed} 5; init {typed} 9")
        assert (harmed(fight), fight["Hulk"]["initiative"]) == ({"Hulk": 5}, 9)
        assert "Hulk" in fight.do(f'{typed}: use "Wave"')

    def test_a_list_is_of_contacts(self, fight):
        fight.do("damage Contact 1, 2 and 3 5")
        assert harmed(fight) == {"Raider 2": 5, "Hulk": 5, "Raider 1": 5}
        fight.refusal("damage Contact 1 2 5")
        fight.refusal("damage Contact 4 5")

    def test_the_gms_own_words_do_not_give_the_name_away(self, fight):
        fight.do('cond us "Contact 2"; us: use "Contact 2"')
        assert "Hulk" not in str(fight.players)

    def test_a_number_called_at_initiative_lasts(self, fight):
        fight.do("init Contact 2 9; hide Contact 1; damage Contact 2 5")
        assert harmed(fight) == {"Hulk": 5}

    def test_a_real_name_comes_first(self, fight):
        fight.do("set raider 1 name Contact 2; damage Contact 2 5")
        assert harmed(fight) == {"Contact 2": 5}

    @pytest.mark.parametrize(
        "typed", [("use strike contact 2 20 6",), ("use strike", "Contact 2", "20", "6")]
    )
    def test_as_a_target(self, play, typed):
        fight = play(GUNNERS)
        fight.ask(f"ace 2: {typed[0]}", *typed[1:])
        assert harmed(fight) == {"Raider 2": 6}


@EVERY
class TestAddingByName:
    @pytest.fixture
    def fight(self, play, name):
        return play(ships(name, ["Corsaire Écarlate"], "count = 2"), "damage corsaire 2 3")

    @pytest.mark.parametrize(
        "new", ["Void Eel", "void eel", "Ship of the Line", "Corsaire Écarlate Chef"]
    )
    @pytest.mark.parametrize("fields", [" hp 9", " hp9 hidden", ", hp: 9"])
    def test_a_new_name_runs_to_the_first_field(self, fight, new, fields):
        fight.do(f"add {new}{fields}")
        assert fight[new]["max_hp"] == 9

    @pytest.mark.parametrize("rest", ["Void Eel hpp 9", "Void Eel hiden", '"Void" Eel'])
    def test_a_mistyped_field_is_no_part_of_the_name(self, fight, rest):
        assert "No field called" in fight.refusal(f"add {rest}")

    @pytest.mark.parametrize("typed", ["Corsaire Écarlate", '"corsaire ecarlate"'])
    def test_one_more_of_a_stat_block_in_the_fight(self, fight, typed):
        fight.do(f"add {typed}")
        *_, second, third = (u for u in fight.session.fight.combatants.values() if u.is_ship)
        assert (third.name, third.hp, third.sheet) == ("Corsaire Écarlate 3", 40, second.sheet)

    def test_copies_take_a_count_and_fields(self, fight):
        fight.do("add 2 Corsaire Écarlate hp 7")
        assert [fight[f"Corsaire Écarlate {n}"]["max_hp"] for n in (2, 3, 4)] == [40, 7, 7]


def test_a_second_typical_ship_is_no_copy_of_the_first(play):
    fight = play(ships("tactical", []), "add ship level 1; add ship level 9")
    assert fight["Ship 2"]["max_hp"] > fight["Ship"]["max_hp"]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        *((name, "hide Jackal") for name in rules.NAMES),
        *((name, "set Jackal hidden on") for name in rules.NAMES),
        ("tactical", "cond Jackal undetected"),
        ("tactical", "cond Jackal invisible"),
    ],
)
def test_hiding_before_anything_has_happened_leaves_no_trace(play, name, line):
    encounter = ships(name, ["Jackal", "Hulk"])
    hidden_in_the_file = encounter.replace('"Jackal"', '"Jackal"\nhidden = true')
    assert play(encounter, line).players == play(hidden_in_the_file).players


@pytest.mark.parametrize(
    ("name", "opening"),
    [("tactical", "next"), ("void", "next"), ("narrative", "tactic jackal open-fire f")],
)
def test_the_players_see_a_foe_vanish_once_the_fight_has_begun(play, name, opening):
    fight = play(ships(name, ["Jackal"]), f"{opening}; hide jackal")
    assert fight.players["log"][-1].endswith("is undetected")


class TestAddingByPartOfAFoesName:
    """The library has a Volt Lamprey, which is a ship."""

    SHIP = 'ship = { name = "Kite", level = 1, frame = "explorer" }\n'
    OWN = SHIP + 'creatures = [{ name = "Hull Lamprey", hp = 20, at = "airlock" }]\n'

    def test_an_event_takes_the_encounters_own(self, play):
        event = 'events = [{ when = "round 2", do = "add 2 lamprey at airlock" }]'
        fight = play(self.OWN + event, "event 1 fire")
        assert fight["Hull Lamprey 3"]["max_hp"] == 20

    @pytest.mark.parametrize("line", ["add 2 lamprey", "add 2 lamprey at airlock"])
    def test_the_gm_is_offered_it_first(self, play, line):
        assert play(self.OWN).ask(line).question.choices == ("hull-lamprey", "volt-lamprey", "new")

    def test_a_refusal_names_the_match(self, play):
        refusal = play(self.SHIP).ask("add volt at airlock", "volt-lamprey").refusal
        assert refusal.startswith("Volt Lamprey: 'at' does not apply")
