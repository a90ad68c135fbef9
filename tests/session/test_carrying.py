"""`carry` applies what happened in the fight to the party file as it now is."""

import shutil

import pytest

from tacship.core.commands.answers import Mode
from tacship.files.saves.save import Save
from tacship.files.toml.drafts import TomlDraft
from tacship.session import opening
from tests.session.campaign import CREW, Campaign


@pytest.fixture
def campaign(tmp_path):
    started = []

    def start(*arguments, **options):
        started.append(Campaign(tmp_path / "campaign", *arguments, **options))
        return started[0]

    yield start
    for each in started:
        each.session.close()


def test_a_level_gained_since_the_fight_began_is_kept(campaign):
    fight = campaign()
    fight.do("set us sp 0; damage us 10; damage vex 7")
    fight.edit(fight.party_file, "level = 3", "level = 4")
    fight.edit(fight.party_file, "hp = 40", "hp = 52")
    fight.do("end; carry")
    assert fight.party["Kite"] == {"name": "Kite", "frame": "explorer", "level": 4, "hp_now": 50}
    assert fight.party["Vex"] == {"name": "Vex", "hp": 52, "hp_now": 45}
    assert fight.party["Nima"] == {"name": "Nima", "hp": 30}


def test_after_a_level_is_reloaded_the_file_gets_what_the_screen_shows(campaign):
    fight = campaign(party=CREW.replace("hp = 40", "hp = 40\nhp_now = 30"))
    fight.edit(fight.party_file, "hp = 40", "hp = 52")
    fight.do("reload; damage vex 2; carry")
    assert fight.party["Vex"]["hp_now"] == fight["Vex"]["hp"] == 40


def test_one_who_is_renamed_in_the_file_too_or_now_sits_out_is_still_carried(campaign):
    fight = campaign()
    fight.edit(fight.party_file, "Vex", "Vexa")
    fight.edit(fight.encounter_file, "party =", "absent = ['Nima']\nparty =")
    log = fight.do("damage vex 7; set vex name Vexa; damage nima 4; reload; carry")
    assert "Not carried" not in log and "reserve" not in log and "Nima is no longer" in log
    assert (fight.party["Vexa"]["hp_now"], fight.party["Nima"]["hp_now"]) == (33, 26)


def test_undoing_a_carry_that_wrote_nothing_says_so(campaign):
    fight = campaign()
    assert "wrote nothing" in fight.do("damage vex 7; carry; carry; undo")
    assert "put back" in fight.do("undo")
    assert "Nothing new" in fight.do("undo; carry")


def test_a_reload_between_does_not_count_as_something_that_happened(campaign):
    fight = campaign()
    fight.do("damage vex 7; carry")
    fight.edit(fight.party_file, "hp = 40", "hp = 52")
    fight.do("reload")
    fight.edit(fight.party_file, "hp = 52", "hp = 64")
    fight.do("damage vex 3; carry")
    assert fight.party["Vex"] == {"name": "Vex", "hp": 64, "hp_now": 30}


@pytest.mark.parametrize(("damage", "left"), [(10, 38), (60, 1), (116, 0)])
def test_damage_to_an_overridden_ship_goes_on_the_partys_own(campaign, damage, left):
    fight = campaign("[ship]\nlevel = 8\n")
    fight.do(f"set us sp 0; damage us {damage}; carry")
    assert fight.party["Kite"]["level"] == 3
    assert fight.next_fight()["Kite"]["hp"] == left


@pytest.mark.parametrize(("override", "hp"), [("level = 8", 106), ("hp = 20", 10), ("hp = 5", 1)])
def test_an_override_keeps_the_damage_that_the_party_brings(campaign, override, hp):
    fight = campaign()
    fight.do("set us sp 0; damage us 10; break scanners; break pilot; carry")
    ship = fight.next_fight(f"[ship]\n{override}\nstations = ['pilot']")["Kite"]
    assert (ship["hp"], ship["broken"]) == (hp, ["pilot"])


def test_damage_that_the_encounter_starts_with_is_not_the_partys(campaign):
    fight = campaign("[ship]\nhp_now = 20\nbroken = 'scanners'\n")
    fight.do("set us sp 0; damage us 5; carry")
    ship = fight.next_fight()["Kite"]
    assert (ship["hp"], ship["broken"]) == (43, [])


def test_a_station_that_only_this_encounter_has_is_named(campaign):
    party = CREW.replace("level = 3", "level = 3\nstations = ['pilot', 'gunnery']")
    fight = campaign("[ship]\nstations = ['pilot', 'scanners']\n", party)
    assert "Not carried: Kite: broken scanners" in fight.do("break all; carry")
    assert fight.next_fight()["Kite"]["broken"] == ["pilot"]


def test_each_thing_is_carried_or_named(campaign):
    fight = campaign()
    fight.do("damage vex 7; set vex name Vexa; out nima us fled; set nima ac 20; cond vexa clumsy")
    fight.do("add Stowaway hp 9 at hold side party; set us speed 1")
    preview = [line.gm for line in fight.session.preview("carry").lines]
    assert fight.party_file.read_text() == CREW
    assert fight.do("carry").split("\n") == ["Carried to crew.toml", *preview[1:]]
    assert preview[:3] == ["Carry to crew.toml", "Vexa: HP 40 → 33 of 40", "Nima: ac 20"]
    for left_out in ("Kite being out", "Nima being out", "Vexa", "clumsy", "Stowaway", "speed 1"):
        assert any(line.startswith("Not carried") and left_out in line for line in preview)
    assert (fight.party["Vex"]["hp_now"], fight.party["Nima"]["ac"]) == (33, 20)


def test_a_ship_that_will_start_the_next_fight_out_is_said_to(campaign):
    fight = campaign(party="[ship]\nname = 'Kite'\ntier = 3", rules="narrative")
    log = fight.do("damage us 5; carry")
    assert "starts the next fight disabled" in log and "Not carried" not in log
    assert fight.next_fight()["Kite"]["out"]


def test_someone_who_has_left_the_party_file_is_named_and_can_be_carried_later(campaign):
    fight = campaign()
    fight.edit(fight.party_file, "Vex", "Vix")
    assert "Vex, who is not in crew.toml" in fight.do("damage vex 7; carry")
    fight.edit(fight.party_file, "Vix", "Vex")
    fight.do("carry")
    assert fight.party["Vex"]["hp_now"] == 33


def test_damage_with_no_maximum_waits_for_one(campaign):
    fight = campaign(party=CREW.replace("hp = 40", ""))
    assert "Vex: 7 damage, until you set a max_hp" in fight.do("damage vex 7; carry")
    fight.do("set vex max_hp 40; carry")
    assert fight.party["Vex"] == {"name": "Vex", "hp": 40, "hp_now": 33}


def test_a_maximum_changed_in_both_places_is_left_to_the_file(campaign):
    fight = campaign()
    fight.edit(fight.party_file, "hp = 40", "hp = 52")
    assert "since the party file has 52" in fight.do("set vex max_hp 60; carry")
    assert fight.party["Vex"] == {"name": "Vex", "hp": 52}


def test_carrying_again_applies_only_what_is_new(campaign):
    fight = campaign()
    fight.do("damage vex 7; break pilot; set nima hero_points 0; carry")
    assert fight.party["Nima"]["hero_points"] == 0
    assert "Nothing new" in fight.do("carry")
    fight.party_file.write_text(CREW)
    fight.do("damage vex 3; break scanners; carry")
    assert (fight.party["Vex"]["hp_now"], fight.party["Kite"]["broken"]) == (37, ["scanners"])
    assert "hero_points" not in fight.party["Nima"]


def test_an_amendment_after_a_carry_is_carried_as_a_correction(campaign):
    fight = campaign()
    fight.do("damage vex 7; carry; amend 2 damage vex 9")
    assert fight.party["Vex"]["hp_now"] == 33
    fight.do("carry")
    assert fight.party["Vex"]["hp_now"] == 31
    assert "cannot be put into the past" in fight.refusal("amend 3 carry")


def test_undo_puts_the_file_back_and_redo_writes_it_again(campaign):
    fight = campaign()
    fight.do("damage vex 7; carry")
    carried = fight.party_file.read_text()
    assert "crew.toml is put back" in fight.do("undo")
    assert fight.party_file.read_text() == CREW
    fight.do("redo")
    assert fight.party_file.read_text() == carried
    fight.do("undo; damage vex 1; carry")
    assert fight.party["Vex"]["hp_now"] == 32


def test_undo_leaves_a_file_that_has_changed_and_says_so(campaign):
    fight = campaign()
    fight.do("damage vex 7; carry")
    fight.edit(fight.party_file, "level = 3", "level = 4")
    assert "crew.toml has changed since" in fight.do("undo")
    fight.do("carry")
    assert (fight.party["Kite"]["level"], fight.party["Vex"]["hp_now"]) == (4, 33)


@pytest.mark.parametrize(("owner", "method"), [(TomlDraft, "write"), (Save, "append")])
def test_a_crash_in_the_middle_never_counts_damage_twice(campaign, monkeypatch, owner, method):
    def crash(*_):
        raise KeyboardInterrupt

    fight = campaign()
    fight.do("damage vex 7")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(owner, method, crash)
        fight.session.run("carry", mode=Mode.SCRIPT)
    fight.do("carry; carry")
    assert fight.party["Vex"]["hp_now"] == 33


def test_a_party_file_with_a_mistake_is_left_alone(campaign):
    fight = campaign()
    fight.edit(fight.party_file, "hp = 40", "hp = 40\nhul = 1")
    refusal = fight.refusal("carry")
    assert "crew.toml:10: unknown key 'hul'" in refusal and "NOT SAVED" not in refusal


def test_a_new_party_is_made_once_and_opens_without_its_encounter(play, home, tmp_path):
    own = "ship = { name = 'Kite', hp = 50, deck = 'tub' }\ncrew = [{ name = 'Ash', hp = 9 }]\n"
    fight = play(own + "decks = [{ name = 'Tub', deck = '..P' }]", "damage us 5; carry")
    fight.do("damage us 2; carry")
    (party,) = (home / "parties").iterdir()
    assert play(f"party = '{party}'")["Kite"]["hp"] == 43
    (tmp_path / "encounter.toml").unlink()
    fight.do("undo; undo; undo")
    assert not party.exists()


@pytest.mark.parametrize("how", [shutil.copytree, shutil.move])
def test_a_folder_that_is_copied_or_moved_uses_its_own_files(campaign, tmp_path, how):
    fight = campaign()
    fight.do("damage vex 7")
    fight.relocate(tmp_path / "elsewhere", how)
    fight.do("carry; reload")
    assert fight.party["Vex"]["hp_now"] == 33
    assert how is shutil.move or (tmp_path / "campaign" / "crew.toml").read_text() == CREW


def test_a_save_whose_files_are_gone_says_so_and_can_be_pointed_at_them(campaign, tmp_path):
    fight = campaign()
    fight.do("damage vex 7")
    fight.relocate(tmp_path / "elsewhere", shutil.copytree)
    renamed = fight.encounter_file.rename(fight.folder / "tonight.toml")
    assert "encounter PATH" in fight.refusal("carry")
    assert "not an encounter file" in fight.refusal(f"encounter {fight.encounter_file}")
    fight.do(f"encounter {renamed}")
    fight.relocate(tmp_path / "further")
    fight.do("carry")
    assert fight.party["Vex"]["hp_now"] == 33


def test_a_save_copied_elsewhere_still_finds_its_encounter(campaign, tmp_path):
    fight = campaign()
    fight.do(f"damage vex 7; save {tmp_path / 'away'}")
    fight.session.close()
    fight.session = opening.resume(tmp_path / "away.tacship")
    fight.do("carry")
    assert fight.party["Vex"]["hp_now"] == 33


def test_items_are_carried_as_they_were_used_and_set(campaign):
    fight = campaign(party=CREW.replace("hp = 40", "hp = 40\nitems = { medpatch = 3, serum = 1 }"))
    fight.edit(fight.party_file, "medpatch = 3", "medpatch = 5")
    log = fight.do("vex: use medpatch; vex: use serum; set nima items frag 2; carry; carry")
    assert "Not carried" not in log
    assert fight.party["Vex"]["items"] == {"medpatch": 4, "serum": 0}
    assert fight.party["Nima"]["items"] == {"frag grenade": 2}
    fight.do("reload")
    assert fight["Vex"]["items"] == {"medpatch": 4, "serum": 0}


def test_spent_slots_and_focus_points_are_carried_until_a_nights_rest(campaign):
    fight = campaign(party=CREW.replace("hp = 40", "hp = 40\nslots = [3, 2]\nfocus = 1"))
    log = fight.do("vex: cast bless rank 2; set vex focus 0; carry; carry")
    assert "rank 2 slots spent 0 → 1" in log
    assert "Not carried" not in log
    vex = fight.next_fight()["Vex"]
    assert (vex["slots"], vex["max_slots"], vex["focus"]) == ([3, 1], [3, 2], 0)
    assert fight.do("reload") and fight["Vex"]["slots"] == [3, 1]
    fight.do("vex: use rest; carry")
    assert fight.next_fight()["Vex"]["slots"] == [3, 2]


def test_doomed_drained_and_fatigued_last_until_a_nights_rest(campaign):
    fight = campaign()
    fight.do("damage vex 7; cond vex drained 2; cond vex doomed 1; cond vex fatigued")
    assert "Not carried" not in fight.do("cond nima drained 1 rounds 5; clear nima drained; carry")
    vex = fight.next_fight()["Vex"]
    assert vex["conditions"] == {"doomed": 1, "drained": 2, "fatigued": True}
    assert (vex["hp"], vex["max_hp"]) == (40 - 7 - 2 * 3, 40 - 2 * 3)
    fight.do("vex: use rest; heal vex 40; carry")
    vex = fight.next_fight()["Vex"]
    assert (vex["hp"], vex["max_hp"], vex["conditions"]) == (37, 37, {"drained": 1})
    fight.do("vex: use rest; carry")
    assert fight.party["Vex"] == {"name": "Vex", "hp": 40, "hp_now": 37}
