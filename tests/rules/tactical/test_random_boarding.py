"""Random play on a crowded deck, where every class, basic action, spell and grenade is tried."""

import pytest

from tacship.kits.sf2e.classes import CLASSES, subclasses
from tacship.rules.tactical.content import CONDITIONS, SPELLS
from tests.rules.tactical.fights import HAND, toml
from tests.test_random_play import SEEDS, finished, play_at_random, random_line

DECK = """
############
#PG....#...#
#......+...#
#...~..#...#
#......#...#
############
"""
FIGHTER = HAND | {
    **{"hp": 200, "level": 5, "attack": 10, "fortitude": 10, "slots": [4, 4, 4], "focus": 1},
    "items": {"frag grenade": 3, "smoke grenade": 1},
    "traits": ["reactive strike"],
    "strikes": [
        {"name": "Knife", "attack": 10, "damage": "1d4 piercing"},
        {"name": "Rifle", "attack": 10, "damage": "1d6", "increment": 30, "traits": ["automatic"]},
    ],
}
UPHEAVALS = (
    *("set us gravity off", "set us gravity on", "set us air off", "set us air on"),
    *("breach J3", "door H3 closed", "door H3 open", "set table rolls app", "set table rolls ask"),
)


def boarding(seed):
    """The classes take turns at being crew and boarders, and at each subclass."""
    tables = {"crew": [], "creatures": []}
    for number, name in enumerate(CLASSES):
        kinds = list(subclasses(name)) or [None]
        sheet = FIGHTER | {
            "name": name.title(),
            "class": name,
            "subclass": kinds[seed % len(kinds)],
        }
        sheet["at"] = f"{'CDEF'[number % 4]}{2 + number // 4}"
        if (number + seed) % 2:
            tables["creatures"].append(sheet | {"gunnery": None})
        else:
            tables["crew"].append(sheet)
    stations = ["pilot", {"kind": "gunnery", "weapon": "light laser cannon"}]
    ship = {"name": "Kestrel", "frame": "explorer", "level": 5, "deck": DECK, "stations": stations}
    return "\n".join(f"{key} = {toml(value)}" for key, value in (tables | {"ship": ship}).items())


def line_on_deck(session, chance):
    fight, kind = session.fight, chance.random()
    if fight.active is None or fight.active.out or kind < 0.15:
        return "next"
    if kind < 0.25:
        return random_line(session, chance)
    if kind < 0.28:
        return chance.choice(UPHEAVALS)
    if kind < 0.33:
        who = chance.choice(list(fight.combatants))
        return f"cond {who} {chance.choice(list(CONDITIONS))} rounds 1"
    if kind < 0.38:
        return finished(session, "release ", chance)
    if kind < 0.5:
        return finished(session, f"cast {chance.choice(list(SPELLS))} ", chance)
    options = session.rules.options(fight, fight.active.id)
    option = options[chance.choice(list(options))]
    line = f"{option.opening} "
    if kind < 0.56:
        line = line.replace("use ", "use ready ")
    elif option.targets and chance.random() < 0.7:
        line += f"{chance.choice(option.targets)} "
    return finished(session, line, chance)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_on_deck_keeps_the_fight_sound(seed, tmp_path):
    path = tmp_path / "boarding.toml"
    path.write_text(boarding(seed), encoding="utf-8")
    play_at_random(path, seed, tmp_path, line_on_deck)
