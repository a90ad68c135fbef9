"""Sustain extends an effect to the end of its maker's next turn."""

from tests.rules.tactical.fights import BRUTE

FIELD = {"name": "Field", "effect": {"bonus": {"ac": 1}, "sustained": True}}
HEX = {"name": "Hex", "target": "foe", "range": 30}
HEX["effect"] = {"condition": "clumsy", "sustained": True}


def caster(battle, script, *actions, **changes):
    return battle("Pia", script, crew={"Pia": {"actions": list(actions)}}, **changes)


def test_an_effect_that_is_not_sustained_ends_with_the_next_turn(battle):
    fight = caster(battle, "use field", FIELD).until("Dee")
    assert "Sustain Field this turn" in fight.do("next")
    assert fight["Pia"]["ac"] == 21
    assert "Field +1 AC ends" in fight.do("next")


def test_sustain_takes_one_action_and_lasts_to_the_end_of_the_next_turn(battle):
    fight = caster(battle, "use field", FIELD).until("Pia")
    assert "Override" not in fight.do("use sustain")
    assert (fight["Pia"]["actions"], fight["Pia"]["helming"]) == (2, "pilot")
    fight.do("use sustain")
    assert fight.until("Pia")["Pia"]["ac"] == 21
    fight.do("next")
    assert fight["Pia"]["ac"] == 20


def test_it_is_listed_only_with_something_to_sustain(battle):
    fight = caster(battle, "", FIELD)
    assert "Sustain" not in fight.actions()
    assert "nothing to Sustain" in fight.refusal("use sustain")
    fight.do("use field")
    assert "Field, or it ends this turn" in fight.until("Pia").actions()["Sustain"].detail


def test_it_asks_which_only_if_there_are_several(battle):
    fight = caster(battle, "use field", FIELD, HEX, creatures=[BRUTE])
    assert fight.ask("use sustain").question is None
    fight.do("use hex brute")
    assert set(fight.until("Pia").ask("use sustain").question.choices) == {"field", "hex"}
    fight.do("use sustain hex; next")
    assert (fight["Pia"]["ac"], fight["Brute"]["conditions"]) == (20, {"clumsy": 1})


def test_an_effect_with_its_own_duration_keeps_it_and_does_more(battle):
    burn = HEX | {"on_sustain": {"damage": "3 fire"}}
    burn["effect"] = HEX["effect"] | {"rounds": 2}
    fight = caster(battle, "use hex brute", burn, creatures=[BRUTE]).until("Pia")
    fight.do("use sustain")
    assert (fight["Brute"]["hp"], fight["Brute"]["conditions"]) == (27, {"clumsy": 1})
    assert fight.until("Pia")["Brute"]["conditions"] == {}


def test_a_station_action_can_be_sustained(battle):
    ward = {"name": "Ward", "station": "pilot", "effect": FIELD["effect"] | {"on": "ship"}}
    fight = caster(battle, "use ward", ward).until("Pia")
    fight.do("use sustain")
    assert fight.until("Pia").us["ac"] == 22


def test_an_enemy_ship_sustains_and_gives_nothing_away(battle):
    fight = battle("Hulk", "use field", hulk={"actions": [FIELD]}).until("Hulk")
    assert "Sustain" in fight.actions()
    fight.do("use sustain")
    assert fight.until("Hulk").hulk["ac"] == 21
    assert "Field" not in str(fight.players)
