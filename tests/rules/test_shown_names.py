"""In any roster, a verb that is given a name as the screen shows it touches that one alone."""

import json
from random import Random

import pytest

from tacship import rules

STEMS = (
    *("Raider", "Void Raider", "Raider Captain", "Red", "Red Dart", "Dart", "Zoë", "Zoe", "Zoey"),
    *("Gulper's Wake", "O\u2019Hara", "St. Elmo", "Jean\u2013Luc", "7 of 9", "3PO", "HK-47", "D4"),
    *("Zone Runner", "Half Moon", "Double Trouble", "Fire Drake", "Table Mountain", "Us Two"),
    *("Chain React", "Note Taker", "Unit 7: Reborn", 'Vex "Ace" Ro', "Smith, Jo", "Wasp (elite)"),
    *("The Very Long Name Of A Very Old Ship", "Hero Ship", "Mk. II", "船の名前", "Raider #9"),
)
LINES = (
    *("damage {} 2", "damage {} 1d1 + 1", "heal {} 2", 'cond {} "Odd"', "clear {} marked"),
    *("set {} hp 2", "edit {} hp 50", "out {}", "out {} fled", "hide {}", "remove {}"),
)
DECK_LINES = ("damage {} half 4 fire", "init {} 2", "shields {} 2", '{}: use "Wave"')
OWN_LINES = {
    "tactical": (*DECK_LINES, "set {} zone 2"),
    "void": (*DECK_LINES, "break {} all"),
    "cinematic": (*DECK_LINES, "{}: routine f"),
    "narrative": ("score {} 1", "tactic {} open fire f"),
}


def roster(chance):
    numbers = ("", " 1", " 2", " 12")
    stems = chance.sample(STEMS, 5)
    return [
        stem + n for stem in stems for n in sorted(chance.sample(numbers, chance.randint(1, 3)))
    ]


def touched(before, after):
    def placed(fight):
        return {slot.who for slot in fight.order.slots}

    def units(fight):
        # Hiding one ship before the fight closes up the contact numbers of the others.
        return {key: unit.but(contact=0) for key, unit in fight.combatants.items()}

    now = units(after)
    changed = {key for key, unit in units(before).items() if now.get(key) != unit}
    return changed | (placed(after) - placed(before))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("name", rules.NAMES)
def test_a_shown_name_means_that_combatant(play, name, seed):
    chance = Random(seed)
    shields = 'size = "medium"' if name == "void" else "sp = 9"
    keys = "" if name == "narrative" else f"{shields}\nsp_now = 0"
    foes = "".join(
        f"[[enemies]]\nname = {json.dumps(foe, ensure_ascii=False)}\nhp = 40\nhp_now = 30\n{keys}\n"
        for foe in roster(chance)
    )
    fight = play(f'rules = "{name}"\n[ship]\nname = "Lark"\n{foes}')
    units = [unit for unit in fight.session.fight.combatants.values() if unit.name != "Lark"]
    for unit in chance.sample(units, 4):
        fight.do(f'cond "{unit.id}" "Marked"')
        before = fight.session.fight
        for template in (*LINES, *OWN_LINES[name]):
            line = template.format(unit.name)
            log = fight.do(line)
            assert touched(before, fight.session.fight) <= {unit.id}, line
            assert unit.name in log, line
            fight.do("undo")
