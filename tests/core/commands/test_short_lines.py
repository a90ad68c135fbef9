"""Starts of fields, lone targets, digits for stations, and the completion of known values."""

import pytest

from tests.scenario import Scenario


@pytest.fixture
def fight():
    return Scenario("cinder-rock")


@pytest.mark.parametrize("fields", ["z12 i18", "z 12 i 18", "zo12 init 18", "i=18 zone12"])
def test_the_start_of_a_field_is_enough(fight, fields):
    log = fight.do(f"add 2 raider {fields}")
    assert fight["Raider 2"]["zone"] == 12 and "Raider 2: initiative 18" in log


def test_someone_new_takes_short_fields_too(fight):
    fight.do("add Hulk h40 z3")
    assert (fight["Hulk"]["hp"], fight["Hulk"]["zone"]) == (40, 3)


@pytest.mark.parametrize("name", ["Raider Z12", "probe a1", "Droid r2"])
def test_a_letter_and_number_can_still_end_a_name(fight, name):
    fight.do(f"add {name} hp 9 zone 1")
    assert fight[name]["hp"] == 9


def test_set_takes_the_start_of_a_field_unless_it_could_be_several(fight):
    assert "piloting is 14" in fight.do("set vex pil 14")
    assert "could be" in fight.refusal("set vex s 14")


def test_reveal_needs_no_name_for_the_only_foe_hidden_and_then_the_only_hazard(fight):
    assert "Dreadwing is revealed" in fight.do("reveal")
    assert "tachyon burst is revealed" in fight.do("reveal").lower()
    assert fight.refusal("reveal") == "Nothing is hidden"


def test_reveal_offers_only_those_that_are_hidden(fight):
    fight.do("add raider; hide raider")
    preview = fight.session.preview("reveal ")
    assert preview.unfinished
    assert set(preview.completions) == {"dreadwing", "raider", "tachyon-burst"}


@pytest.mark.parametrize("encounter", ["cinder-rock", "lantern-duel"])
def test_break_alone_asks_for_the_station_and_a_digit_answers(encounter):
    fight = Scenario(encounter)
    us = fight.session.fight[fight.session.fight.us]
    question = fight.ask("break").question
    reply = dict(question.expected.shortcuts)["2"]
    assert reply == us.stations[1].id and f"2 {reply}" in question.hint
    fight.ask("break", reply)
    assert fight[us.name]["broken"] == [reply]


def test_a_digit_picks_the_station_that_a_scan_identifies(fight):
    fight.do("reveal dread")
    question = fight.ask("nima: use scan-target dread 26").question
    assert "gunnery" in dict(question.expected.shortcuts).values()


@pytest.mark.parametrize(
    ("encounter", "line", "wanted"),
    [
        ("cinder-rock", "set us frame ", "explorer"),
        ("cinder-rock", "set us heading d", "down"),
        ("cinder-rock", "set us escape_pods t", "telepod"),
        ("cinder-rock", "set us homebrew ", "on"),
        ("cinder-rock", "set vex class so", "soldier"),
        ("cinder-rock", "set dread size ", "huge"),
        ("cinder-rock", "set dread immunities fire,co", "fire,cold"),
        ("cinder-rock", "set dread immunities fire,", "fire,cold"),
        ("cinder-rock", "set dread weakness el", "electricity"),
        ("cinder-rock", "set table ", "reactions"),
        ("cinder-rock", "set table actions ", "off"),
        ("cinder-rock", "add Hulk hp 40 ", "zone"),
        ("cinder-rock", "add Hulk heading ", "down"),
        ("cinder-rock", "add Hulk side p", "party"),
        ("cinder-rock", "add Hulk kind h", "hazard"),
        ("cinder-rock", "add Rat at ge", "generator"),
        ("cinder-rock", "add Rat aboard w", "wayfarer"),
        ("cinder-rock", "cond vex fri", "frightened"),
        ("cinder-rock", "cond vex persistent 1d6 f", "fire"),
        ("cinder-rock", "damage dread 5 el", "electricity"),
        ("cinder-rock", "edit us frame ex", "explorer"),
        ("cinder-rock", "edit dread hardn", "hardness"),
        ("cinder-rock", "edit dread heading ", "up"),
        ("cinder-rock", "edit dread important ", "true"),
        ("cinder-rock", "edit us stations.3.weapon light", "light-laser-cannon"),
        ("lantern-duel", "set us shield_type fi", "fire"),
        ("lantern-duel", "set us resistances cold,", "cold,fire"),
        ("lantern-duel", "set reaver crew ", "weapon"),
        ("lantern-duel", "add Barge stations he", "helm"),
        ("lantern-duel", "damage reaver 5 rad", "radiant"),
        ("toll-at-vesper-gate", "set red-ledger dcs a", "alternative"),
        ("toll-at-vesper-gate", "set us upgrades virt", "virtual-intelligence"),
        ("toll-at-vesper-gate", "set ilsa role gu", "gunner"),
        ("toll-at-vesper-gate", "add Ana role gu", "gunner"),
    ],
)
def test_a_field_with_known_values_completes_them(encounter, line, wanted):
    assert wanted in Scenario(encounter).session.preview(line).completions
