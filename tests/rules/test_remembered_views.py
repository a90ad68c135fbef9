"""A row is remembered while its combatant is unchanged, yet follows all else that it shows."""

VOID = """
rules = "void"
ship = { name = "Lark", size = "medium" }
crew = [{ name = "Ana", at = "helm" }]
objects = [{ name = "Rock", hp = 50 }]
"""
NARRATIVE = """
rules = "narrative"
ship = { name = "Lark" }
crew = [{ name = "Ana", role = "pilot", level = 5 }]
enemies = [{ name = "Hulk", tier = 4 }]
"""


def row(view, who):
    return next(standing for standing in view.roster if standing.who == who)


def test_a_row_is_not_worked_out_again_for_someone_unchanged(play):
    fight = play(VOID)
    before = row(fight.session.view(), "ana")
    fight.do("damage rock 5")
    assert row(fight.session.view(), "ana") is before


def test_a_row_follows_what_happens_to_the_ship(play):
    fight = play(VOID)
    assert row(fight.session.view(), "ana").notes == ""
    fight.do("ignite helm")
    assert row(fight.session.view(), "ana").notes == "in a fire"


def test_a_party_ships_card_follows_its_crews_level(play):
    def tier(fight):
        return fight.session.view().stage[0].lines[-1][0].text

    # A party of fewer than four counts as one level lower.
    fight = play(NARRATIVE)
    assert tier(fight) == "Tier 4"
    fight.do("set ana level 7")
    assert tier(fight) == "Tier 6"


def test_the_players_see_no_health_or_condition_on_scenery_until_it_is_hit(play):
    fight = play(VOID)
    rock = row(fight.session.broadcast().view, "rock")
    assert (rock.health.text, rock.notes) == ("detected", "")
    fight.do("damage rock 25")
    assert row(fight.session.broadcast().view, "rock").health.text == "damaged"
