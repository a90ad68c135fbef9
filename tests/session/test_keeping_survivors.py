"""`keep WHO as-is` stores a foe with its damage and what the party knows of it."""

import pytest

PARTY = """
ship = { name = "Kite", frame = "explorer", level = 3 }
crew = [{ name = "Nima", at = "scanners" }]
"""
NEMESIS = f"""title = "First Blood"{PARTY}
[[enemies]]
name = "Red Talon"
level = 3
hp = 50
sp = 10
hidden = true
stations = [{{ kind = "pilot" }}, {{ kind = "gunnery" }}]
"""
RETURN = f'title = "Old Scores"{PARTY}enemies = [{{ from = "Red Talon" }}]'
MAULED = """reveal red-talon; damage red-talon 52; break red-talon gunnery
nima: use scan-target red-talon f gunnery; nima: use recall-knowledge red-talon s; end fled"""


@pytest.mark.parametrize(("encounter", "script"), [(RETURN, ""), (PARTY, "add red talon")])
def test_it_comes_back_damaged_and_known(play, encounter, script):
    assert "Hull 8" in play(NEMESIS, MAULED).do("keep red-talon as-is")
    fight = play(encounter, script)
    foe = fight.session.fight["red-talon"]
    assert (foe.hp, foe.max_hp, foe.sp) == (8, 50, 10)
    assert foe.has("malfunctioning", "gunnery") and not foe.has("malfunctioning", "pilot")
    assert (foe.identified, foe.recalled) == (("gunnery",), 1)
    assert "Red Talon" in fight.players["combatants"]


def test_a_foe_that_was_never_scanned_is_still_a_contact(play):
    fight = play(NEMESIS, "reveal red-talon; end fled; keep red-talon as-is")
    assert "library" not in str(fight.players)
    assert "Red Talon" not in str(play(RETURN).players)


@pytest.mark.parametrize(("encounter", "script"), [(RETURN, ""), (PARTY, "note x; add red talon")])
def test_kept_again_it_is_updated_and_the_gms_changes_stay(play, home, encounter, script):
    play(NEMESIS, f"{MAULED}; keep red-talon as-is")
    fight = play(encounter, script)
    (file,) = (home / "library").iterdir()
    file.write_text(file.read_text().replace("level = 3", "level = 4  # refitted"))
    fight.do("heal red-talon 12; fix red-talon gunnery; set red-talon ac 19")
    assert "updated" in fight.do("keep red-talon as-is; keep red-talon as-is")
    foe = play(RETURN).session.fight["red-talon"]
    assert (foe.hp, foe.sheet.level, foe.sheet.ac, foe.effects) == (20, 4, 19, ())
    assert foe.scanned and "# refitted" in file.read_text()
    assert list((home / "library").iterdir()) == [file]


def test_a_stock_foe_does_not_hide_the_librarys_own(play):
    fight = play(PARTY, "add 2 raider; set raider-1 hp 3; set raider-2 hp 4")
    fight.do("keep raider-1 as-is; keep raider-2 as-is Old Scar")
    later = play(PARTY, "add raider; add returning raider 1; add old scar").session.fight
    assert later["raider"].hp == later["raider"].max_hp
    assert (later["returning-raider-1"].hp, later["old-scar"].hp) == (3, 4)


def test_a_stock_foe_from_another_fight_does_not_replace_the_first(play):
    play(PARTY, "add raider; keep raider as-is; set raider hp 3; keep raider as-is")
    second = play(PARTY, "add raider; set raider hp 4")
    assert "Returning Raider B" in second.do("keep raider as-is")
    assert play(PARTY, "add returning raider")["Returning Raider"]["hp"] == 3


def test_a_name_alone_keeps_the_damage_that_was_counted(play):
    play(f"{PARTY}enemies = [{{ name = 'Shade' }}]", "damage shade 12; keep shade as-is")
    assert play(PARTY, "add shade; set shade max_hp 30")["Shade"]["hp"] == 18


def test_a_boarder_keeps_its_wounds_and_what_it_has_used(play):
    boarder = "creatures = [{ name = 'Korr', hp = 30, level = 2, items = { medpatch = 1 } }]"
    script = "damage korr 9; cond korr doomed 1; set korr items medpatch 0; keep korr as-is"
    play(PARTY + boarder, script)
    korr = play(PARTY, "add korr").session.fight["korr"]
    assert (korr.hp, korr.value("doomed"), korr.items_left) == (21, 1, {"medpatch": 0})


@pytest.mark.parametrize(("rules", "hp"), [("narrative", 5), ("void", 90)])
def test_under_the_other_rules(play, rules, hp):
    party = f"rules = '{rules}'\nship = {{ name = 'Kite' }}\n"
    fight = play(f"{party}enemies = [{{ name = 'Gulp', hp = {hp} }}]", "set gulp hp 2; end fled")
    fight.do("keep gulp as-is")
    assert play(party, "add gulp")["Gulp"]["hp"] == 2


def test_what_cannot_be_kept(play, home):
    fight = play(NEMESIS, "damage red-talon 60; end")
    assert "destroyed" in fight.refusal("keep red-talon as-is")
    assert "carry" in fight.refusal("keep nima as-is")
    assert "already" in fight.refusal("keep red-talon as-is Raider !")
    fight.session.preview("keep red-talon as-is !")
    assert not (home / "library").exists()
    fight.do("keep red-talon as-is !")
    assert play(RETURN)["Red Talon"]["hp"] == 1


def test_a_plain_keep_of_a_survivor_is_whole_and_unknown(play):
    play(NEMESIS, f"{MAULED}; keep red-talon as-is")
    play(RETURN, "keep red-talon Talon Class")
    foe = play(PARTY, "add talon class").session.fight["talon-class"]
    assert (foe.hp, foe.scanned, foe.effects) == (50, False, ())


def test_the_end_of_a_fight_says_how(play):
    assert "keep red-talon as-is" in play(NEMESIS, MAULED).session.view().hint
