"""`edit`, `keep`, `reload` and `carry`."""

import tomllib

import pytest

FIGHT = """
[ship]
name = "Kite"
hp = 50
sp = 10
[[crew]]
name = "Ash"
hp = 20
at = "pilot"
[[enemies]]
name = "Hulk"
hp = 40
zone = 8
strikes = [{ name = "Gun", attack = 9, damage = "1d6" }]
"""


def test_edit_reaches_into_a_strike_and_is_one_undo_step(play):
    fight = play(FIGHT, "edit hulk strikes.1.damage 7 fire; set us ac 10")
    assert "7 fire" in fight.do("hulk: use gun 15")
    fight.do("undo; undo; undo")
    assert "no damage type" in fight.refusal("edit hulk strikes.1.damage 7 frost")
    assert "did you mean 'ac'" in fight.refusal("edit hulk armor 5")


def test_reload_takes_new_numbers_and_reserves_and_keeps_damage_and_places(play, tmp_path):
    fight = play(FIGHT, "next; damage hulk 15; damage us 14; set hulk zone 6; set hulk ac 18")
    fight.do("set ash at hold; break scanners")
    changed = FIGHT.replace("hp = 40", "hp = 60").replace("sp = 10", "sp = 16")
    changed += (
        "[[enemies]]\nname = 'Wasp'\nhp = 9\nreserve = true\n[[enemies]]\nname = 'Late'\nhp = 7"
    )
    (tmp_path / "encounter.toml").write_text(changed)
    fight.do("reload; add wasp; add late")
    assert [fight["Hulk"][key] for key in ("hp", "max_hp", "zone", "ac")] == [45, 60, 6, 18]
    assert [fight["Kite"][key] for key in ("hp", "sp", "broken")] == [46, 6, ["scanners"]]
    assert (fight["Ash"]["at"], fight["Wasp"]["hp"], fight["Late"]["hp"]) == ("hold", 9, 7)


def test_an_ally_that_reload_finds_joins_on_the_partys_side(play, tmp_path):
    fight = play(FIGHT)
    (tmp_path / "encounter.toml").write_text(f"{FIGHT}[[allies]]\nname = 'Escort'")
    fight.do("reload; add escort")
    assert fight["Escort"]["side"] == "party"


def test_reloading_a_redrawn_deck_keeps_the_helm(play, tmp_path):
    fight = play(FIGHT)
    (tmp_path / "encounter.toml").write_text(FIGHT.replace("sp = 10", "sp = 10\ndeck = 'P.E'"))
    fight.do("reload")
    assert (fight["Ash"]["square"], fight["Ash"]["helming"]) == ("A1", "pilot")


def test_reloading_a_broken_file_changes_nothing(play, tmp_path):
    fight = play(FIGHT)
    (tmp_path / "encounter.toml").write_text(FIGHT + "hul = 1")
    assert "encounter.toml:15: unknown key 'hul'" in fight.refusal("reload")


def test_keep_never_hides_a_library_entry(play):
    fight = play(FIGHT, "damage hulk 5; keep hulk")
    assert "already" in fight.refusal("keep hulk")
    assert play("[[enemies]]\nfrom = 'hulk'")["Hulk"]["hp"] == 40


def test_carry_updates_the_party_file_and_a_preview_does_not(play, tmp_path):
    party = tmp_path / "party.toml"
    party.write_text("# Ours.\n[ship]\nname = 'Kite'\nhp = 50  # hull\nhp_now = 9\nwrecked = 2\n")
    fight = play("party = 'party.toml'", "heal 99; clear us wrecked; break pilot")
    fight.session.preview("carry")
    assert "hp_now = 9" in party.read_text()
    fight.do("carry")
    assert (
        party.read_text()
        == "# Ours.\n[ship]\nname = 'Kite'\nhp = 50  # hull\nbroken = [\"pilot\"]\n"
    )


def test_carry_makes_a_party_file_when_there_is_none(play, home):
    play(FIGHT, "damage us 30; damage ash 4; carry")
    party = tomllib.loads((home / "parties" / "kite.toml").read_text())
    assert (party["ship"]["hp_now"], party["crew"][0]["hp_now"]) == (30, 16)


def test_a_sheet_that_is_kept_can_be_added_at_once(play):
    fight = play(FIGHT, "add scrap-mite; keep hulk Nightjar; add nightjar")
    assert fight["Nightjar"]["hp"] == 40


def test_carry_writes_the_fires_and_breaches_as_they_stand(play, tmp_path):
    party = tmp_path / "party.toml"
    damage = "sp_now = 2\nfires = 'B1'\nsurprised = true"
    party.write_text(f"[ship]\nname = 'Kite'\nsp = 9\ndeck = '..H'\nstations = ['helm']\n{damage}")
    encounter = "rules = 'void'\nparty = 'party.toml'"
    play(encounter, "douse all; breach a1; breach a1; carry")
    ship = play(encounter)["Kite"]
    assert (ship["fires"], ship["breaches"], ship["sp"]) == ([], {"A1": 2}, 9)
    assert "surprised" not in ship["conditions"]


def test_carry_writes_the_resolve_points_that_are_left(play, tmp_path):
    crew = (
        "[[crew]]\nname = 'Ash'\nresolve = 4\n[[crew]]\nname = 'Bo'\nresolve = 4\nresolve_now = 1"
    )
    (tmp_path / "party.toml").write_text(f"[ship]\nname = 'Kite'\n{crew}")
    encounter = "rules = 'narrative'\nparty = 'party.toml'"
    play(encounter, "set ash resolve 2; set bo resolve 4; carry")
    assert [play(encounter)[name]["resolve"] for name in ("Ash", "Bo")] == [2, 4]


@pytest.fixture
def next_fight(play, tmp_path):
    def after(ruleset, party, script):
        (tmp_path / "party.toml").write_text(party)
        encounter = f"rules = '{ruleset}'\nparty = 'party.toml'"
        play(encounter, f"{script}; carry")
        return play(encounter)

    return after


@pytest.mark.parametrize(
    ("ruleset", "timed", "lasting"),
    [("tactical", "scanners", "pilot"), ("void", "engines", "helm")],
)
def test_a_timed_outage_is_not_carried(next_fight, ruleset, timed, lasting):
    script = f"next; break us {timed} rounds 1; break us {lasting}"
    assert next_fight(ruleset, "ship.name = 'Kite'", script)["Kite"]["broken"] == [lasting]


@pytest.mark.parametrize(("fixed", "left"), [("gunnery", 5), ("all", 0)])
def test_a_station_repaired_at_0_hull_stays_repaired(next_fight, fixed, left):
    ship = next_fight("tactical", "[ship]\nname = 'Kite'\nhp = 9", f"damage us 9; fix {fixed}")[
        "Kite"
    ]
    assert (ship["hp"], len(ship["broken"])) == (0, left) and "gunnery" not in ship["broken"]


@pytest.mark.parametrize("script", ["damage ash 10", "damage ash 10; heal ash 3"])
def test_wounded_is_carried(next_fight, script):
    fight = next_fight("tactical", "[[crew]]\nname = 'Ash'\nhp = 10", script)
    assert fight["Ash"]["conditions"]["wounded"] == 1


def test_a_maximum_is_carried_only_if_it_was_given_in_play(next_fight, tmp_path):
    party = "[ship]\nname = 'Kite'\nsize = 'medium'\n[[crew]]\nname = 'Ash'"
    assert next_fight("void", party, "damage us 20; set ash max_hp 12")["Ash"]["max_hp"] == 12
    assert "hp" not in tomllib.loads((tmp_path / "party.toml").read_text())["ship"]


def test_a_party_whose_hull_grew_in_play_still_opens(next_fight):
    party = "[ship]\nname = 'Kite'\nframe = 'explorer'\nlevel = 1"
    ship = next_fight("tactical", party, "set us level 5; set us sp 0; damage us 2")["Kite"]
    assert (ship["hp"], ship["max_hp"]) == (75, 77)
