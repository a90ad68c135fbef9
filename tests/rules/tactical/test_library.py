"""The bundled library, and the user's own files beside it."""

import pytest

from tacship.core.names import slug
from tacship.kits.decks.plan import deck_of, read_square
from tacship.kits.decks.walking import cheapest_walk
from tacship.rules.tactical import content

SHELVES = {table: entries for document in content.library() for table, entries in document.items()}
ENTRIES = {entry["name"]: (table, entry) for table in SHELVES for entry in SHELVES[table]}
COMBATANTS = [name for name, (table, _) in ENTRIES.items() if table != "decks"]
ABILITIES = [
    (name, action)
    for name, (_, entry) in ENTRIES.items()
    for action in entry.get("strikes", []) + entry.get("actions", [])
]

CREW = """
[[crew]]
name = "{}"
at = "{}"
hp = 200
ac = 20
fortitude = 10
reflex = 10
will = 10
perception = 10
gunnery = 10
skills = {{ crafting = 10, computers = 10 }}
"""
ARENA = """
[ship]
name = "Mark"
level = 10
hp = 500
sp = 50
sp_now = 0
ac = 20
fortitude = 10
reflex = 10
will = 10
perception = 10
speed = 6
sensor_range = 8
zone = 5
deck = "hauler"
stations = [
  "pilot", "generator", { kind = "gunnery", weapon = "light laser cannon" },
  "scanners", "conduit", "drones",
]
""" + "".join(CREW.format(*each) for each in [("Pia", "pilot"), ("Gus", "gunnery"), ("Hob", "K5")])


@pytest.fixture
def meet(play):
    """The arena with one library entry in it, called Foe."""

    def start(name, place, script=""):
        table, _ = ENTRIES[name]
        where = f"zone = {place}" if isinstance(place, int) else f'at = "{place}"'
        return play(f'{ARENA}\n[[{table}]]\nfrom = "{name}"\nname = "Foe"\n{where}\n', script)

    return start


def is_on_deck(name):
    table, entry = ENTRIES[name]
    return table == "creatures" or "aboard" in entry


def test_the_shelves_are_stocked():
    least = {"enemies": 24, "hazards": 10, "features": 3, "creatures": 15, "decks": 3}
    assert all(len(SHELVES[table]) >= count for table, count in least.items())
    assert {ship["level"] for ship in SHELVES["enemies"]} == set(range(-1, 21))
    assert len(ENTRIES) == sum(map(len, SHELVES.values()))
    assert len({entry["notes"] for _, entry in ENTRIES.values()}) == len(ENTRIES)


def test_every_ability_has_a_summary():
    for name, (_, entry) in ENTRIES.items():
        for action in entry.get("actions", []):
            assert action.get("summary") or slug(action["name"]) in content.ENEMY_ACTIONS, name


@pytest.mark.parametrize("ship", SHELVES["enemies"], ids=lambda ship: ship["name"])
def test_a_ship_has_numbers_near_those_typical_of_its_level(ship):
    rows = {row[0]: row[1:] for row in content.reference_table("typical_ships")}
    ac, high, middle, low, hp, _, _, attack, *_ = rows[ship["level"]]
    assert abs(ship["ac"] - ac) <= 2
    assert 0.55 * hp <= ship["hp"] <= 1.3 * hp
    assert sorted([ship["fortitude"], ship["reflex"], ship["will"]]) == [low, middle, high]
    assert abs(ship["strikes"][0]["attack"] - attack) <= 2


@pytest.mark.parametrize("name", COMBATANTS)
def test_an_entry_can_be_added_to_a_fight_under_way(play, name):
    fight = play(ARENA, f"next; add {name}; next; next; next; next")
    assert fight[name]["level"] == ENTRIES[name][1].get("level")
    assert ("square" in fight[name]) == is_on_deck(name)


#: Lines that set off each trigger, for a foe in zone 6 or at M5.
PROVOCATIONS = {
    "enters": "set us zone 0; pia: move 6",
    "passes": "pia: move 2",
    "leaves": "set us zone 6; pia: move 1",
    "targeted": "gus: use strike foe f",
    "missed": "gus: use strike foe f",
    "hit": "gus: use strike foe s 12",
    "starts-turn": "next",
    "ends-turn": "next; next; next; next",
    "own-turn-starts": "init foe 99; next",
    "ally-hit": "add Raider zone 6; gus: use strike raider s 12",
}
ON_DECK = {"enters": "set hob at F5; hob: move L5", "leaves": "set hob at L5; hob: move J5"}


@pytest.mark.parametrize(
    ("name", "action"), ABILITIES, ids=[f"{name}: {action['name']}" for name, action in ABILITIES]
)
def test_an_ability_can_be_used_or_triggered(meet, name, action):
    key = slug(action["name"])
    standard = content.ENEMY_ACTIONS.get(key)
    trigger = action.get("trigger") or (standard and standard.trigger)
    if trigger:
        fight = meet(name, "M5" if is_on_deck(name) else 6)
        line = (ON_DECK if is_on_deck(name) else PROVOCATIONS)[trigger]
        line += f" react foe {key}" * (ENTRIES[name][0] != "hazards")
    else:
        fight = meet(name, "L5" if is_on_deck(name) else 5)
        aimed = is_on_deck(name) and ("attack" in action or "range" in action)
        line = f"foe: use {key} {'hob' * aimed}"
        if "requires" in action:
            fight.do(f'cond {"hob" if aimed else "us"} "{action["requires"]}"')
    assert f"Foe: {action['name']}" in fight.do(line)


#: For each entry: where it starts, what is played, and what must then hold.
#: The party's ship, Mark, is in zone 5 heading up, with 500 Hull and its shields down.
TRICKS = [
    ("Scrap Mite", 5, "foe: use burn-out f 7", {"Mark.hp": 493, "Foe.reason": "destroyed"}),
    # A face of 13, +7 to attack and +1 for the paint meets AC 21, with the pilot's +1.
    ("Picket Drone", 6, "foe: use paint-target; foe: use pin-laser n13 4", {"Mark.hp": 496}),
    ("Hull Leech", 5, "foe: use rasp s 5", {"Mark.persistent": True}),
    ("Hull Leech", 5, "shields 9; foe: use rasp s 5", {"Mark.persistent": None}),
    ("Dust Skiff", 8, "foe: turn; foe: use pounce s 5", {"Foe.zone": 5, "Mark.hp": 495}),
    ("Salvage Tug", 7, "foe: use tractor-beam cf; foe: use hull-saw s 9", {"Mark.zone": 7}),
    ("Longshot Cutter", 11, "foe: use boost-weapon", {"Foe.weapon boosted": True}),
    # A face of 11 and +10 to attack meets AC 21, with no penalty at 6 zones.
    ("Longshot Cutter", 11, "foe: use long-rail n11 8", {"Mark.hp": 492}),
    ("Raider", 5, "pia: move 1 react foe engaged-strike s 9", {"Mark.hp": 491}),
    ("Mite Foundry", 8, "foe: use stamp", {"Scrap Mite 1.zone": 8, "Scrap Mite 2.zone": 8}),
    ("Breaching Sloop", 7, "foe: use boarding-pod cf", {"Void Cutthroat 2.aboard": "Mark"}),
    ("Corsair Brig", 7, "foe: use harpoon s 6", {"Mark.zone": 7, "Mark.immobilized": True}),
    ("Corsair Brig", 5, "board hob foe hold", {"Hob.aboard": "Foe", "Hob.at": "hold"}),
    ("Caltrop Layer", 7, "foe: use sow", {"Contact Mine.zone": 7, "Contact Mine.hidden": True}),
    ("Glasswing Duelist", 7, "gus: use strike f react foe riposte s 9", {"Mark.hp": 491}),
    ("Flak Barge", 8, "add Raider zone 6; foe: use flak us f f 14", {"Raider.hp": 37 + 10 - 14}),
    ("Wraith Cutter", 8, "foe: use fade", {"Foe.hidden": True}),
    ("Wraith Cutter", 8, "foe: use fade; foe: use rime-lance f", {"Foe.hidden": False}),
    ("Static Ray", 6, "foe: use ion-sting s 9", {"Mark.malfunctions": 1}),
    ("Static Ray", 6, "shields 9; foe: use ion-sting s 9", {"Mark.malfunctions": 0}),
    ("Aegis Tender", 8, "add Static Ray zone 7; foe: use lend static 15", {"Static Ray.sp": 15}),
    (
        "Aegis Tender",
        8,
        "add Raider zone 7; break raider all; foe: use remote-repair raider",
        {"Raider.broken": []},
    ),
    ("Spinal Lancer", 11, "foe: use keel-lance cf 30", {"Mark.hp": 440}),
    (
        "Siren Hulk",
        8,
        "foe: use dirge cf s 18",
        {"Pia.frightened": 2, "Gus.hp": 191, "Hob.hp": 200},
    ),
    (
        "Volt Lamprey",
        5,
        "shields 50; foe: use sucker s 10; foe: use siphon 13",
        {"Mark.sp": 27, "Foe.sp": 8},
    ),
    (
        "Pavise Escort",
        8,
        "add Raider zone 7; gus: use strike raider s 12 react foe interpose",
        {"Raider.sp": 10, "Foe.sp": 24 - (12 - 3)},
    ),
    ("Coral Ark", 8, "set foe hp 100; init foe 99; next", {"Foe.hp": 115}),
    ("Coral Ark", 8, "set foe hp 100; break foe heart; init foe 99; next", {"Foe.hp": 100}),
    ("Ironback Ram", 8, "foe: use full-ahead f 30", {"Mark.zone": 3, "Hob.prone": True}),
    ("Mirror Frigate", 8, "gus: use strike s 12 react foe reflect", {"Foe.sp": 38, "Mark.hp": 490}),
    (
        "Cipher Corvette",
        8,
        "foe: use lockout f",
        {"Mark.broken": ["generator", "scanners", "conduit", "drones"]},
    ),
    (
        "Gulper Whale",
        7,
        "set foe hp 100; foe: use gulp f; foe: use digest 27",
        {"Mark.zone": 7, "Mark.immobilized": True, "Mark.hp": 473, "Foe.hp": 120},
    ),
    # A face of 11 and +10 gunnery, +2 tracking: 23, which hits AC 23 only without the -2.
    ("Needle Interceptor", 7, "set foe ac 23; gus: use strike n11 9", {"Foe.hp": 121 - 9}),
    ("Needle Interceptor", 7, "set foe ac 23; gus: use strike n11 react foe jink", {"Foe.hp": 121}),
    ("Phase Stalker", 8, "shields 50; foe: use ghost s 20", {"Mark.sp": 50, "Mark.hp": 480}),
    ("Gravity Loom", 9, "foe: use twist f 40", {"Mark.heading": "down", "Mark.off-kilter": True}),
    ("Pyre Cruiser", 6, "next react foe corona f 21", {"Mark.hp": 479}),
    ("Hydra Dreadnought", 8, "foe: use broadside s 10 s 20 s 30", {"Mark.hp": 440}),
    ("Hydra Dreadnought", 8, "break foe keel; foe: use broadside s 10 s 30", {"Mark.hp": 460}),
    (
        "Swarm Regent",
        9,
        "foe: use scramble; foe: use royal-command needle",
        {"Needle Interceptor.zone": 9, "Needle Interceptor.quickened": True},
    ),
    ("Undying Reliquary", 9, "damage foe 350", {"Foe.compromised": 1, "Foe.out": False}),
    ("Undying Reliquary", 9, "damage foe 350; foe: use rise", {"Foe.hp": 100, "Foe.broken": []}),
    ("Star Eater", 9, "foe: use eclipse f 66", {"Mark.hp": 434, "Mark.dazzled": True}),
    ("Contact Mine", 6, "pia: move 1 react foe detonate f 17", {"Mark.hp": 483, "Foe.out": True}),
    (
        "Sentry Platform",
        9,
        "pia: move 2 react foe challenge s 10; foe: use routine s 10 s 10",
        {"Mark.hp": 470, "Foe.hidden": False},
    ),
    ("Ion Squall", 6, "pia: move 1 react foe discharge f 17", {"Mark.broken": ["scanners"]}),
    ("Shard Belt", 6, "pia: move 2 react foe shred s 21", {"Mark.hp": 479}),
    ("Shard Belt", 6, "pia: move 1", {"Mark.hp": 500}),
    ("Gravity Sink", 8, "pia: move 1; foe: use routine f f 22", {"Mark.zone": 8, "Mark.hp": 478}),
    ("Tether Web", 6, "pia: move 4 react foe snag f 18", {"Mark.zone": 6, "Mark.hp": 482}),
    ("Grave Beacon", 7, "foe: use last-transmission us f", {"Hob.frightened": 2}),
    ("Hunter Torpedo", 9, "pia: move 1; foe: use routine", {"Foe.zone": 7, "Foe.out": False}),
    ("Hunter Torpedo", 7, "foe: use routine f 70", {"Mark.hp": 430, "Foe.out": True}),
    ("Live Cable", "M5", "hob: move L5 react foe arc cf 10", {"Hob.hp": 180, "Hob.stunned": 1}),
    (
        "Ceiling Turret",
        "O5",
        "set hob at K5; hob: move L5 react foe drop s 7; foe: use routine hob s 7",
        {"Hob.hp": 186},
    ),
    ("Plasma Leak", "L5", "foe: use routine hob f 7 3", {"Hob.hp": 193, "Mark.hp": 497}),
    ("Plasma Leak", "L5", "hob: use disable s; hob: use disable s", {"Foe.reason": "disabled"}),
    ("Wire Gremlin", "F5", "foe: use chew", {"Mark.malfunctions": 1, "Foe.hidden": False}),
    ("Void Cutthroat", "L5", "foe: use hooked-knife hob cs 12", {"Hob.persistent": True}),
    ("Breach Trooper", "O5", "foe: use flash hob f 10", {"Hob.hp": 190, "Hob.dazzled": True}),
    ("Duct Strangler", "M5", "foe: use tendril hob s 14", {"Hob.grabbed": True}),
    ("Hollow Cantor", "R4", "set gus at F5; foe: use hymn f", {"Pia.helming": None}),
    ("Siege Frame", "L5", "hob: move I5 react foe bar s 30", {"Hob.prone": True}),
    ("Siege Frame", "O5", "foe: use auto-fire hob 28 20", {"Hob.hp": 180}),
    ("Duct Strangler", "M5", "foe: use tendril hob s 14; foe: move N5", {"Hob.grabbed": None}),
    ("Fuse Tick", "K5", "foe: use pop f 7", {"Hob.hp": 193, "Foe.reason": "destroyed"}),
    ("Ballast Hound", "L5", "foe: use jaws hob s 5", {"Hob.hp": 195}),
    (
        "Ballast Hound",
        "L5",
        "add Ballast Hound at J5; foe: use jaws hob 18 5 3",
        {"Hob.hp": 192, "Hob.prone": None},
    ),
    # A total of 20 fails against class DC 20, plus 1 for the grade's tracking.
    ("Keg Runner", "O5", "foe: use advanced-frag at J5 20 13", {"Hob.hp": 187}),
    ("Crosstalk Ghost", "L5", "foe: use static-touch hob cs 20", {"Hob.glitching": 2}),
    (
        "Silent Partner",
        "O5",
        "foe: use hush-rifle hob 18 15 7",
        {"Hob.hp": 178, "Foe.hidden": False},
    ),
    (
        "Bulkhead Mantis",
        "M4",
        "init hob 99; next; move I5 react foe reactive-strike s 20",
        {"Hob.hp": 180},
    ),
    (
        "Drift Angler",
        "L4",
        "foe: use swallow-gravity; foe: use needle-maw hob s 20 7",
        {"Hob.untethered": True, "Foe.untethered": None, "Hob.hp": 173},
    ),
    (
        "Marrow Bailiff",
        "L5",
        "foe: use cold-hand hob s 30; foe: use collect hob f 27",
        {"Hob.grabbed": True, "Hob.drained": 1, "Foe.temp_hp": 25},
    ),
    ("Hatch Raker", "O5", "foe: use auto-fire hob f 6", {"Hob.hp": 194, "Hob.suppressed": True}),
    ("Ash Chaplain", "O4", "foe: cast overheat hob 29 21", {"Hob.hp": 179}),
    (
        "Eclipse Herald",
        "L5",
        "foe: use attune photon; foe: use totality 39 60",
        {"Hob.hp": 140, "Hob.prone": True, "Foe.photon attuned": True},
    ),
]


def fact(fight, path):
    who, key = path.split(".")
    facts = fight[who]
    return (facts | facts["conditions"] | {"malfunctions": len(facts.get("broken", []))}).get(key)


@pytest.mark.parametrize(("name", "place", "script", "facts"), TRICKS, ids=[t[0] for t in TRICKS])
def test_a_trick_does_what_its_notes_say(meet, name, place, script, facts):
    fight = meet(name, place, script)
    assert {path: fact(fight, path) for path in facts} == facts


def test_every_trick_is_tested():
    tricky = {name for name in COMBATANTS if ENTRIES[name][0] != "features"}
    assert {name for name, *_ in TRICKS} == tricky


@pytest.mark.parametrize("station", ["generator", "gunnery"])
def test_a_shared_weapon_goes_down_with_either_station(meet, station):
    fight = meet("Spinal Lancer", 8, f"break foe {station}")
    assert f"{station} is malfunctioning" in fight.refusal("foe: use keel-lance")


@pytest.mark.parametrize(
    ("name", "action", "mark"),
    [("Volt Lamprey", "siphon", "latched"), ("Gulper Whale", "digest", "swallowed")],
)
def test_a_follow_up_needs_its_mark(meet, name, action, mark):
    assert f"is not {mark}" in meet(name, 5).refusal(f"foe: use {action}")


def test_a_recharging_weapon_sits_out_the_next_round(meet):
    fight = meet("Spinal Lancer", 8, "init foe 99; next; use keel-lance cs; next; next; next; next")
    assert "ready in round" in fight.refusal("use keel-lance")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Wreck Field", "AC 19"),
        ("Station Spar", "AC 20"),
        ("Dead Moonlet", "AC 22"),
        ("Dust Veil", "concealed"),
    ],
)
def test_a_feature_protects_an_ac_18_ship_in_its_zone(meet, name, expected):
    assert expected in meet(name, 7, "add Raider zone 7").do("gus: use strike raider 4")


@pytest.mark.parametrize("deck", SHELVES["decks"], ids=lambda deck: deck["name"])
def test_a_deck_is_sealed_and_all_of_it_can_be_walked(play, deck):
    plan = deck_of(deck["deck"].rstrip("\n"))
    airlock = read_square(deck["places"]["airlock"])
    assert all(cheapest_walk(plan, airlock, square.__eq__) for square in plan.floor)
    walls = {(x, y) for y, row in enumerate(plan.rows) for x, mark in enumerate(row) if mark == "#"}
    for x, y in plan.floor.keys() - {airlock}:
        assert {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} <= walls | plan.floor.keys()

    ship = f'[ship]\nname = "Mark"\ndeck = "{deck["name"]}"'
    fight = play(f'{ship}\n[[crew]]\nname = "Vex"\nat = "airlock"')
    for place in ("pilot", "generator", "gunnery", "scanners", "conduit", "drones", "hold"):
        fight.do(f"move vex {place}")
        assert fight["Vex"]["at"] == place


def test_two_decks_fit_a_small_terminal():
    plans = [deck["deck"].splitlines() for deck in SHELVES["decks"]]
    assert sum(len(rows) <= 8 and max(map(len, rows)) <= 22 for rows in plans) >= 2


@pytest.mark.parametrize("level", range(-1, 21))
def test_a_typical_ship_of_any_level_can_fight(play, level):
    fight = play(ARENA, f"add ship level {level}; ship: use cannon s")
    assert fight["Ship"]["level"] == level
    assert fight["Mark"]["hp"] < 500


@pytest.mark.parametrize(("level", "ac", "hp"), [(-1, 14, 10), (3, 18, 37), (14, 35, 230)])
def test_a_typical_ship_has_the_median_numbers(play, level, ac, hp):
    ship = play(ARENA, f"add ship level {level}")["Ship"]
    assert (ship["ac"], ship["hp"]) == (ac, hp)


@pytest.fixture
def shelve(home):
    def write(name, text):
        (home / "library").mkdir(parents=True, exist_ok=True)
        (home / "library" / name).write_text(text, encoding="utf-8")

    return write


def test_the_users_entries_join_the_library(play, shelve):
    shelve("mine.toml", '[[enemies]]\nname = "Rust Bucket"\nhp = 7')
    fight = play(f'{ARENA}\n[[enemies]]\nfrom = "rust bucket"\nname = "Pail"', "add rust bucket")
    assert fight["Pail"]["hp"] == fight["Rust Bucket"]["hp"] == 7


def test_the_users_entry_overrides_a_bundled_one_and_may_build_on_it(play, shelve):
    shelve("mine.toml", '[[enemies]]\nfrom = "Raider"\nname = "Raider"\nhp = 99')
    raider = play(ARENA, "add raider")["Raider"]
    assert (raider["hp"], raider["ac"]) == (99, 18)


def test_a_broken_library_file_is_reported_and_does_not_stop_add(play, shelve):
    shelve("bad.toml", '[[enemies]]\nname = "Rust Bucket"\nhitpoints = 7')
    shelve("good.toml", '[[enemies]]\nname = "Tin Can"\nhp = 3')
    fight = play(ARENA, "add raider; add tin can")
    assert (fight["Raider"]["hp"], fight["Tin Can"]["hp"]) == (37, 3)
    assert "bad.toml:3" in fight.do('add "Rust Bucket"')
