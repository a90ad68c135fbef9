"""Seeded random campaigns, held against a model that keeps the party's damage by arithmetic."""

import os
import shutil
from copy import deepcopy
from random import Random

import pytest

from tacship.files.toml.drafts import TomlDraft
from tests.session.campaign import Campaign

#: Raise this in the environment for a long hunt.
SEEDS = range(int(os.environ.get("RANDOM_CAMPAIGNS", 2)))
MOVES = 60
#: For each rule set: the ship's keys, and two of its stations.
SHIPS = {
    "tactical": ("", ("pilot", "scanners")),
    "narrative": ("tier = 3", ()),
    "void": ("size = 'medium'", ("command", "engines")),
}
ENTRIES = {"Kite": ("ship",), "Vex": ("crew", 0), "Nima": ("crew", 1)}


def party_text(ruleset):
    """The maximums are too high for anyone to fall, so that no rule has a say in the numbers."""
    ship = f"# Ours.\n[ship]\nname = 'Kite'  # for now\nhp = 900\nsp = 0\n{SHIPS[ruleset][0]}\n"
    crew = "[[crew]]\nname = 'Vex'\nhp = 800\n[[crew]]\nname = 'Nima'\nhp = 700\n"
    if ruleset == "narrative":
        return ship.replace("sp = 0\n", "") + crew.replace("hp =", "resolve =")
    return ship + crew


class RandomCampaign:
    def __init__(self, ruleset, folder, chance):
        self.ruleset, self.chance, self.root = ruleset, chance, folder
        self.fight = Campaign(folder / "0", party=party_text(ruleset), rules=ruleset)
        self.stations = SHIPS[ruleset][1]
        self.pools = {"Kite": "hp"} | dict.fromkeys(
            ("Vex", "Nima"), "resolve" if ruleset == "narrative" else "hp"
        )
        self.expected = self.fight.party
        self.copies = {}
        self.begin()

    def begin(self):
        self.carried = self.standing()
        #: By step: what a carry found and left.
        self.carries = {}
        self.kept = 0

    def standing(self):
        units = {name: self.fight.session.fight[name.lower()] for name in ENTRIES}
        pools = {
            name: (getattr(unit, self.pools[name]), unit.sheet.on_file(self.pools[name]))
            for name, unit in units.items()
        }
        return pools, set(self.fight["Kite"].get("broken", ()))

    def do(self, line):
        self.kept = min(self.kept, self.fight.session.save.step + 1)
        self.carries = {n: c for n, c in self.carries.items() if n <= self.fight.session.save.step}
        self.fight.do(line)

    def put(self, name, key, value):
        TomlDraft.read(self.fight.party_file).put((*ENTRIES[name], key), value).write()
        self.expected[name].pop(key, None)
        if value is not None:
            self.expected[name][key] = value

    def play(self):
        name = self.chance.choice(list(ENTRIES))
        pool, unit = self.pools[name], self.fight.session.fight[name.lower()]
        now = getattr(unit, pool) + self.chance.randint(-9, 4)
        lines = [f"set {name} {pool} {min(now, unit.sheet.on_file(pool))}"] * 3
        lines += [f"{verb} us {each}" for verb in ("break", "fix") for each in self.stations[:1]]
        lines += [f"break us {each}" for each in self.stations[1:]]
        if not self.fight.session.preview(line := self.chance.choice(lines)).refusal:
            self.do(line)

    def level_up(self):
        name = self.chance.choice(list(ENTRIES))
        self.put(name, self.pools[name], self.expected[name][self.pools[name]] + 12)

    def repair(self):
        name = self.chance.choice(list(ENTRIES))
        self.put(name, self.chance.choice((f"{self.pools[name]}_now", "broken")), None)

    def override(self):
        hull = self.chance.choice((None, 600, 1500))
        TomlDraft.read(self.fight.encounter_file).put(("ship", "hp"), hull).write()

    def reload(self):
        self.do("reload")

    def move(self):
        how = self.chance.choice((shutil.move, shutil.copytree))
        if how is shutil.copytree:
            self.copies[self.fight.party_file] = self.fight.party_file.read_text()
        self.fight.relocate(self.root / f"{self.chance.getrandbits(32)}", how)

    def carry(self):
        before = (self.fight.party_file.read_text(), deepcopy(self.expected), self.carried)
        (pools, broken), (were, was_broken) = self.standing(), self.carried
        for name, pool in self.pools.items():
            fields, key = self.expected[name], f"{pool}_now"
            (now, most), (was, was_most) = pools[name], were[name]
            left = fields.pop(key, fields[pool])
            if (left, fields[pool]) == (was, most):
                left = now
            else:
                left -= (most - now) - (was_most - was)
            if left < fields[pool]:
                fields[key] = left
        ours = set(self.expected["Kite"].pop("broken", ())) - (was_broken - broken)
        if ours := ours | (broken - was_broken):
            self.expected["Kite"]["broken"] = sorted(ours)
        self.do("carry")
        self.carried = pools, broken
        self.carries[self.fight.session.save.step] = (before, self.fight.party_file.read_text())

    def undo(self):
        step = self.fight.session.save.step
        if not step:
            return
        text = self.fight.party_file.read_text()
        told = self.fight.do("undo")
        if step not in self.carries:
            return
        before, after = self.carries.pop(step)
        if before[0] == after:
            assert "wrote nothing" in told
            if self.kept <= step:
                self.carried = before[2]
            return
        if text != after or self.kept > step:
            assert "stays as it is" in told
            # The file keeps this one, and so all those before it.
            self.kept = max(self.kept, step)
            return
        assert self.fight.party_file.read_text() == before[0]
        _, self.expected, self.carried = before

    def next_fight(self):
        self.fight.session.close()
        self.fight.start()
        self.begin()

    def check(self):
        assert self.fight.party == self.expected
        text = self.fight.party_file.read_text()
        assert text.startswith("# Ours.\n") and "# for now" in text
        ship = self.fight.next_fight()["Kite"]
        assert ship["hp"] == self.expected["Kite"].get("hp_now", self.expected["Kite"]["hp"])
        assert all(path.read_text() == kept for path, kept in self.copies.items())


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", SHIPS)
def test_the_party_file_always_opens_and_changes_only_by_what_happened(ruleset, seed, tmp_path):
    chance = Random(f"{ruleset} {seed}")
    campaign = RandomCampaign(ruleset, tmp_path, chance)
    weights = {"play": 8, "carry": 4, "undo": 4, "level_up": 2, "reload": 2}
    weights |= dict.fromkeys(("repair", "override", "move", "next_fight"), 1)
    for move in chance.choices(list(weights), list(weights.values()), k=MOVES):
        print(move)  # pytest shows the moves of a failure.
        getattr(campaign, move)()
        campaign.check()
    campaign.fight.session.close()
