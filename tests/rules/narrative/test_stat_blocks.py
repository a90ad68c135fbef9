"""Numbers from a tier alone, play with names only, difficulty and XP, and mistakes in files."""

import pytest

from tacship.files.text import FileProblem
from tacship.rules.narrative.content import library

NAMES = 'rules = "narrative"\ncrew = [{ name = "Ana" }]\nenemies = [{ name = "Hulk" }]'


def encounter(ours, *theirs, top=""):
    enemies = ", ".join(f'{{ name = "Foe", tier = {tier!r} }}' for tier in theirs)
    return f'rules = "narrative"\n{top}\nenemies = [{enemies}]\n[ship]\nname = "A"\ntier = {ours}'


@pytest.mark.parametrize(
    ("tier", "standard", "alternative"),
    [("1/2", 10, 10), (1, 11, 12), (7, 20, 18), (14, 31, 24), (20, 40, 28), (22, 43, 28)],
)
def test_dcs_by_tier(play, tier, standard, alternative):
    for top, average in (("", standard), ('dcs = "alternative"', alternative)):
        fight = play(encounter(4, tier, top=top))
        assert (fight["Foe"]["average_dc"], fight["Foe"]["hard_dc"]) == (average, average + 5)
        assert fight["A"]["average_dc"] == 16


def test_an_enemy_from_its_tier_alone(play):
    foe = play(encounter(7, 7))["Foe"]
    assert (foe["hp"], foe["threshold"], foe["skill_bonus"]) == (5, 3, 15)


@pytest.mark.parametrize(
    ("ours", "theirs", "difficulty", "cr", "xp"),
    [
        (10, [9], "challenging", 11, 12_800),
        (10, [7], "easy", 9, 6_400),
        (5, [3, 3], "hard", 7, 3_200),
        (5, [3, 3, 3], "epic", 8, 4_800),
        (10, [1, 1, 1, 4, 7], "average", 10, 9_600),
        (2, [1, "1/2"], "hard", 4, 1_200),
        (9, [1], "trivial", 3, 800),
    ],
)
def test_difficulty_and_xp(play, ours, theirs, difficulty, cr, xp):
    report = play(encounter(ours, *theirs), "end destroyed").report
    assert (report["difficulty"], report["cr"], report["xp"]) == (difficulty, cr, xp)


def test_the_partys_tier_is_its_average_level(play):
    crew = 'crew = [{ name = "Ana", level = 5 }, { name = "Bo", level = 7 }]'
    assert play(f'rules = "narrative"\n{crew}')["Starship"]["tier"] == 5


def test_names_only_play_asks_for_each_number_once(play):
    fight = play(NAMES, "role ana pilot; tactic hulk open-fire s; use outmaneuver cs; next")
    assert (fight["Starship"]["hp"], fight["Hulk"]["successes"]) == (4, 2)
    assert "set hulk tier N" in fight.refusal("use outmaneuver piloting 20")
    fight.ask("use outmaneuver piloting n10", "9", "6")
    assert (fight["Hulk"]["tier"], fight["Hulk"]["hp"]) == (6, 4)
    assert not fight.ask("next").question
    assert "Piloting 19 vs" in fight.do("next; use outmaneuver piloting n10")


@pytest.mark.parametrize("entry", next(library())["enemies"], ids=lambda entry: entry["name"])
def test_every_library_enemy_can_be_added_and_use_its_abilities(skirmish, entry):
    fight = skirmish(f'add "{entry["name"]}"')
    for ability in entry.get("abilities", ()):
        assert ability["name"] in fight.do(f'tactic "{entry["name"]}" "{ability["name"]}"; next')


def test_from_count_and_reserve(skirmish):
    fight = skirmish(more='[[enemies]]\nfrom = "corsair"\nhp = 2\ncount = 2\nreserve = true')
    fight.do("add corsair")
    assert (fight["Corsair 2"]["hp"], fight["Corsair 2"]["tier"]) == (2, 4)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("treshold = 2", "did you mean 'threshold'"),
        ('role = "pilot"', "does not apply to an enemy"),
        ('[[crew]]\nname = "Two"\nrole = "pilot"', "Pia is already the pilot"),
        ('[[crew]]\nname = "Two"\nskills = { pilotting = 1 }', "did you mean 'piloting'"),
        ('[[tactics]]\nname = "X"\nsuccess = { bonus = { ac = 1 } }', "no statistic 'ac'"),
        ('[[enemies]]\nname = "X"\ntier = 1.5', "tier: should be a whole number"),
    ],
)
def test_mistakes_are_located(skirmish, more, message):
    with pytest.raises(FileProblem, match=rf"encounter.toml:\d\d: .*{message}"):
        skirmish(more=more)
