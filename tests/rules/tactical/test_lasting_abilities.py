"""Abilities that reach past their targets, or past the moment that they are used."""

from tests.rules.tactical.fights import BRUTE, foe

BURN = "take 10 fire damage."


def written(text, *others, **keys):
    return {"actions": [{"name": "Trick", "cost": 1, "text": text} | keys, *others]}


def test_each_starship_includes_allies(battle):
    hulk = written(f"All starships within sensor range {BURN}")
    fight = battle("Hulk", "use trick", hulk=hulk, enemies=[foe("Pal")])
    assert (fight["Pal"]["hp"], fight.hulk["hp"], fight.us["sp"]) == (90, 100, 26)


def test_a_recharge_locks_another_action(battle):
    hulk = {"actions": [{"name": "Trick", "recharge": "1", "locks": "hum"}, {"name": "Hum"}]}
    fight = battle("Hulk", "use trick", hulk=hulk)
    assert "round 3" in fight.refusal("use hum")
    fight.until("Pia").until("Hulk").until("Pia").until("Hulk").do("use hum")


def test_an_ability_destroys_its_user(battle):
    hulk = written(f"The Hulk self-destructs. Starships within 1 zone {BURN}")
    fight = battle("Hulk", "use trick", hulk=hulk, enemies=[foe("Pal")])
    assert (fight.hulk["out"], fight.us["sp"]) == (True, 26)


def test_a_flat_check_waits_for_the_end_of_the_turn(battle):
    hulk = written(
        "The Hulk gains a +1 status bonus to AC for 1 round. At the end of its turn, "
        "it must succeed at a DC 20 flat check or its gunnery becomes malfunctioning."
    )
    fight = battle("Hulk", "use trick", hulk=hulk)
    assert fight.hulk["broken"] == []
    fight.do("next 1")
    assert fight.hulk["broken"] == ["gunnery"]


def test_a_swallowed_creature_is_hurt_until_it_is_free(battle):
    brute = BRUTE | written("DC 20, 5 acid, Escape DC 20", name="Engulf")
    fight = battle("Hulk", creatures=[brute]).until("Brute")
    fight.do("use engulf pia f")
    fight.until("Eno")
    assert fight["Pia"]["hp"] == 30
    fight.do("clear pia grabbed")
    fight.until("Hulk").until("Eno")
    assert fight["Pia"]["hp"] == 30
    assert "engulf" not in map(str.lower, fight["Pia"]["conditions"])


def test_an_ally_is_given_resistance(battle):
    text = "Trigger An ally within 2 zones would take damage; "
    text += "Effect The ally gains resistance 4 to the triggering damage."
    fight = battle("Gus", enemies=[foe("Pal", **written(text, cost="reaction"))])
    fight.ask("use strike hulk s", "y", "10")
    assert fight.hulk["hp"] == 94


def test_one_type_of_persistent_damage_is_ended(battle):
    burn = {"on": "self", "damage": "2 persistent fire plus 3 persistent acid"}
    hulk = {"actions": [{"name": "Trick", "effect": [burn, {"clear": "persistent fire"}]}]}
    effects = battle("Hulk", "use trick", hulk=hulk).session.fight["hulk"].effects
    assert [each.payload.type for each in effects] == ["acid"]
