"""Written abilities in a fight: standing auras, whom they are for, other damage and rescues."""

import pytest

from tacship.core.commands.answers import Mode
from tests.copilot.test_any_suggestion import suggested
from tests.importers.playing import fight_with
from tests.importers.reading import only
from tests.importers.test_creatures_in_play import fight_beside

GLOOM = "Gloom (aura) 5 feet. Enemies in the aura are dazzled and take a -2 status penalty to AC."
BURST = "it explodes, dealing 6 acid damage in a 10-foot emanation."


def names(fight, who):
    return {effect.name for effect in fight.session.fight[who].effects}


def test_an_aura_holds_only_while_one_is_in_it_and_its_owner_lives():
    fight = fight_beside(GLOOM)
    assert names(fight, "nima") == {"dazzled", "Gloom"}
    assert not names(fight, "mite")
    fight.do("move nima J4")
    assert not names(fight, "nima")
    fight.do("move nima G4")
    assert names(fight, "nima") == {"dazzled", "Gloom"}
    fight.do("damage mite 90")
    assert not names(fight, "nima")


def test_an_auras_penalty_counts():
    fight = fight_beside(f"{GLOOM}\nMelee [one-action] claw +10, Damage 3 slashing")
    fight.do("next; use claw nima 13")
    assert fight["Nima"]["hp"] == 897


def test_leaving_an_aura_ends_only_what_it_gave():
    fight = fight_beside(GLOOM)
    fight.do("cond nima dazzled; move nima J4")
    assert names(fight, "nima") == {"dazzled"}


@pytest.mark.parametrize(
    "text",
    [
        "Allies within 30 feet regain 4 Hit Points, and enemies within 30 feet take 6 spirit damage"
        " (DC 20 basic Will save).",
        "Enemies in a 30-foot emanation take 6 spirit damage. Allies in the area regain 4 Hit"
        " Points.",
    ],
)
def test_one_area_helps_allies_and_harms_foes(text):
    block = f"Mite Creature 4\nAC 17\nHP 90\nSpeed 20 feet\nHymn [one-action] {text}"
    fight = fight_with(only(block), count=2)
    one, other = (unit.id for unit in fight.session.fight.present() if unit.kind == "creature")
    fight.do(f"init {one} 99; next; damage {one} 10; damage {other} 10")
    fight.do("use hymn 15" if "DC" in text else "use hymn")
    assert [fight.session.fight[who].hp for who in (one, other, "nima")] == [80, 84, 894]


@pytest.mark.parametrize(
    ("text", "answers", "lost"),
    [
        ("takes 10 cold damage (DC 20 basic Reflex save). Plants take double damage.", "no 15", 10),
        (
            "takes 10 cold damage (DC 20 basic Reflex save). Plants take double damage.",
            "yes 15",
            20,
        ),
        ("takes 10 cold damage (DC 20 basic Reflex save). Plants take double damage.", "yes 7", 30),
        ("takes 10 cold damage. Constructs take half damage.", "yes", 5),
        ("takes 3 cold damage, or 2d10 cold damage if it's wet.", "no", 3),
        ("takes 3 cold damage, or 2d10 cold damage if it's wet.", "yes 17", 17),
        ("takes 3 cold damage (2d10 if it's wet), with a DC 20 basic Reflex save.", "yes 21 16", 8),
    ],
)
def test_damage_that_is_different_for_some(text, answers, lost):
    fight = fight_beside(f"Chill [one-action] The target {text}")
    fight.do(f"next; use chill nima {answers}")
    assert fight["Nima"]["hp"] == 900 - lost


@pytest.mark.parametrize(
    ("cause", "hp"),
    [("by fire damage", 894), ("by energy damage", 894), ("by cold damage", 900),
     ("by anything other than fire damage", 900), ("while it is flying", 900)],
)  # fmt: skip
def test_a_burst_at_only_some_deaths(cause, hp):
    fight = fight_beside(f"Pop When the mite is reduced to 0 Hit Points {cause}, {BURST}")
    fight.do("use gun mite 20 90")
    assert fight["Nima"]["hp"] == hp


def test_the_gm_can_say_that_a_death_was_of_the_right_kind():
    fight = fight_beside(f"Pop When the mite dies while it is flying, {BURST}")
    fight.do("use gun mite 20 90 react mite pop")
    assert fight["Nima"]["hp"] == 894


def test_what_a_death_leaves_behind_waits_to_be_set_off():
    fight = fight_beside(
        "Oil When the mite dies, it melts into oil. Any flame that touches the oil causes a blast."
        " Each creature in a 10-foot emanation takes 6 fire damage."
    )
    fight.do("use gun mite 20 90")
    assert fight["Nima"]["hp"] == 900
    fight.do("mite: use oil")
    assert fight["Nima"]["hp"] == 894


def test_staying_at_one_hit_point_once():
    fight = fight_beside(
        "Stubborn The first time the mite would be reduced to 0 Hit Points, it remains at 1 Hit"
        " Point instead and gains 5 temporary Hit Points."
    )
    fight.do("use gun mite 20 100")
    mite = fight.session.fight["mite"]
    assert (mite.hp, mite.temp_hp, mite.out) == (1, 5, None)
    fight.do("damage mite 6")
    assert fight.session.fight["mite"].out == "dead"


@pytest.mark.parametrize(("rest", "hp"), [("100 react mite ferocity", 1), ("100", 0), ("180", 0)])
def test_ferocity(rest, hp):
    fight = fight_beside("Ferocity [reaction]")
    fight.do(f"use gun mite 20 {rest}")
    mite = fight.session.fight["mite"]
    assert (mite.hp, mite.value("wounded"), bool(mite.out)) == (hp, hp, not hp)


@pytest.mark.parametrize(("flat", "hp"), [(12, 80), (10, 70)])
def test_a_reaction_that_betters_a_critical_failure(flat, hp):
    fight = fight_beside(
        "Luck [reaction] Trigger The mite critically fails a saving throw; Effect The mite attempts"
        " a DC 11 flat check. On a success, it gets a failure instead."
    )
    fight.do("ability nima Zap: 10 electricity, DC 20 basic Reflex")
    fight.do(f"use zap mite 5 react mite luck {flat}")
    assert fight["Mite"]["hp"] == hp


@pytest.mark.parametrize(("traits", "hp"), [("human", 894), ("undead", 900)])
def test_what_is_for_the_living_passes_others_by(traits, hp):
    fight = fight_beside("Wilt [one-action] Each living creature within 10 feet takes 6 damage.")
    fight.do(f"set nima traits {traits}; next; use wilt")
    assert fight["Nima"]["hp"] == hp


def fight_against(abilities):
    """A ship with a Harpoon has the turn, 3 zones from the party's."""
    block = (
        "Tithe Starship 5\nAC 20\nHP 90\nSpeed 3 zones\n"
        f"Ranged [one-action] harpoon +14 (range increment 4 zones), Damage 4 piercing\n{abilities}"
    )
    fight = fight_with(only(block), zone=8)
    fight.do("set kestrel zone 5; init tithe 99; next")
    return fight


@pytest.mark.parametrize(
    ("whom", "lost"), [("crew member", 0), ("enemy creature", 0), ("creature", 3)]
)
def test_boarders_are_not_of_the_crew(whom, lost):
    fight = fight_against(
        f"Dirge [one-action] Each {whom} aboard one starship within 4 zones takes 3 mental damage."
    )
    fight.do("add Thug hp 20 at hold")
    fight.do("use dirge kestrel")
    assert (fight["Nima"]["hp"], fight["Thug"]["hp"]) == (897, 20 - lost)


REEL = (
    "Reel [one-action] Requirements The Tithe's last action was a successful harpoon Strike; Effect"
    " The target takes 30 slashing damage."
)


@pytest.mark.parametrize(
    ("before", "may"),
    [("use harpoon kestrel 25", True), ("use harpoon kestrel 10", False),
     ("use harpoon kestrel 25; use harpoon kestrel 10", False)],
)  # fmt: skip
def test_what_must_follow_a_hit(before, may):
    fight = fight_against(REEL)
    fight.do(before)
    assert bool(fight.session.run("use reel kestrel", mode=Mode.SCRIPT).refusal) != may


def test_the_co_pilot_follows_a_hit_up():
    fight = fight_against(REEL)
    assert "use reel kestrel" not in suggested(fight)
    fight.do("use harpoon kestrel 25")
    assert "use reel kestrel" in suggested(fight)


@pytest.mark.parametrize(("zone", "may"), [(5, False), (6, True)])
def test_a_triggers_distance(zone, may):
    fight = fight_against(
        "Plating [reaction] Trigger The Tithe takes damage from a starship within 2 zones; Effect"
        " The Tithe gains resistance 5 to the triggering damage."
    )
    fight.do(f"set kestrel zone {zone}; set nima at gunnery; init nima 98; next")
    fight.session.run("use strike tithe 24 8 react tithe plating", mode=Mode.SCRIPT)
    assert (fight["Tithe"]["hp"] == 87) == may


def test_a_penalty_to_attack_its_owner():
    fight = fight_beside(
        "Plead [one-action] The target takes a -2 penalty to attack the mite for 1 round."
    )
    fight.do("mite: use plead nima !")
    (effect,) = fight.session.fight["nima"].effects
    assert (effect.bonus, effect.vs) == ({"attack": -2}, "mite")
