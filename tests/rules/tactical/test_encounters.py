"""Every bundled encounter played to its end."""

import re
import tomllib

import pytest

from tacship.core.names import slug
from tacship.files.folders import bundled_encounters
from tests.scenario import Scenario

FILES = {
    path.stem: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted(bundled_encounters().glob("*.toml"))
}
TACTICAL = [name for name, file in FILES.items() if file.get("rules", "tactical") == "tactical"]

MOST_ROUNDS = 40

#: The zone that the party runs for, where it is not there to fight.
FINISH_LINES = {"shard-run": 20, "long-way-home": 14}
#: What a player reaches for first. The rest follow in their listed order.
FAVOURITES = {"Jump Start", "Repair Station", "Routine", "Area Fire", "Strike", "Cosmic Cannon"}
#: What would undo the autoplayer's own steering, or take it out of the fight.
SHUNNED = {"Boost Thrusters", "Change Heading", "Ram", "Escape Pod", "Cloak Starship"}


class Autoplayer:
    """Plays both sides with the listed actions, and never uses a free GM command.

    With luck the party's every check is a 20 and its foes' a 5. All other dice are the app's.
    """

    def __init__(self, name, seed, lucky):
        self.scenario = Scenario(name, seed)
        self.finish_line = FINISH_LINES.get(name)
        self.lucky = lucky

    @property
    def fight(self):
        return self.scenario.session.fight

    def attempt(self, line):
        """Type a line, take each reaction offered and each first choice. Say if it was allowed."""
        replies = {}
        while (result := self.scenario.session.run(line, replies)).question:
            asked = result.question
            replies[asked.key] = (
                "y" if asked.kind == "offer" else next(iter(asked.choices), self.face(asked))
            )
        return not result.refusal

    def face(self, question):
        """A question about a check opens with the name of whoever rolls it."""
        if not (self.lucky and re.search(r" vs |secret", question.prompt)):
            return ""
        ours = tuple(unit.name for unit in self.fight.present() if unit.side == "party")
        return "n20" if question.prompt.startswith(ours) else "n5"

    def foes(self, unit):
        others = (each for each in self.fight.present() if each.side != unit.side)
        return [each for each in others if each.is_ship or each.is_creature]

    def is_over(self):
        us = self.fight[self.fight.us]
        crew = [unit for unit in self.fight.present() if unit.kind == "crew" and unit.hp]
        return us.out or not crew or (self.has_arrived() if self.finish_line else not self.foes(us))

    def has_arrived(self):
        return self.finish_line and self.fight[self.fight.us].zone >= self.finish_line

    def play(self):
        assert self.attempt("next")
        while not self.is_over():
            assert self.fight.round <= MOST_ROUNDS, "the fight has stalled"
            self.take_turn(self.fight.active)
            assert self.attempt("next")
        self.scenario.do("end fled" if self.has_arrived() else "end")
        return self.scenario.report

    def take_turn(self, unit):
        if unit.is_creature:
            self.walk(unit)
        self.steer(self.fight[unit.id])
        used = []
        while self.fight[unit.id].actions and not self.is_over():
            listed = self.scenario.actions().values()
            usable = [a for a in listed if a.usable and a.cost != "R" and a.name not in SHUNNED]
            usable.sort(key=lambda a: (used.count(a.name), a.name not in FAVOURITES))
            taken = next((a for a in usable if self.use(unit, a)), None)
            if taken is None or len(used) > 5:
                return
            used.append(taken.name)

    def use(self, unit, action):
        targets = ["", *(foe.id for foe in self.foes(unit))]
        return any(self.attempt(action.line + target) for target in targets)

    def steer(self, unit):
        ship = self.fight.vessel(unit)
        if "Boost Thrusters" not in self.scenario.actions():
            return
        zones = [foe.zone for foe in self.foes(unit) if foe.is_ship]
        goal = min(zones, key=lambda zone: abs(zone - ship.zone), default=ship.zone)
        goal = self.finish_line if self.finish_line and unit.side == "party" else goal
        if (goal - ship.zone) * ship.forward < 0:
            self.attempt("turn")
        any(self.attempt(f"move {far}") for far in range(abs(goal - ship.zone), 0, -1))

    def walk(self, unit):
        """Go for the nearest foe on foot: boarders at once, and the crew once the sky is clear."""
        self.attempt("use stand")
        foes = self.foes(unit)
        afoot = [foe for foe in foes if foe.is_creature and foe.hp and not foe.hidden]
        if not afoot or (unit.kind == "crew" and any(foe.is_ship for foe in foes)):
            return
        near = [foe for foe in afoot if foe.aboard == unit.aboard]
        if not near and unit.kind == "crew":
            self.attempt(f"board {unit.id} {afoot[0].aboard} airlock")
        any(self.attempt(f"move {foe.id}") for foe in near)


def met(report, hazard):
    return not report["combatants"][hazard]["hidden"]


def arrivals(report, model):
    return sum(slug(name).startswith(model) for name in report["combatants"])


#: The threat, the outcome and the XP of a win, from the encounter-building table.
WINS = {
    # The Dreadwing is 3 levels above the party, and the simple Tachyon Burst is 4 or more.
    "cinder-rock": ("extreme, 152 XP", "destroyed", lambda r: 120 + 32 * met(r, "Tachyon Burst")),
    # The Second joins in, and is 2 levels below the party.
    "glasswing-duel": ("moderate, 80 XP", "destroyed", lambda _: 80 + 20),
    "mite-storm": ("severe, 100 XP", "destroyed", lambda r: 40 + 10 * arrivals(r, "scrap-mite")),
    # The brig, three cutthroats, the bosun, the gremlin, and the cable if it is met.
    # The tick is more than 4 levels below the party.
    "knives-in-the-hold": (
        "severe, 119 XP",
        "destroyed",
        lambda r: 40 + 3 * 15 + 20 + 10 + 4 * met(r, "Live Cable"),
    ),
    # The cutter; the belt, squall and web at a fifth; the sink and the platform in full; the goal.
    "shard-run": ("severe, 117 XP", "fled", lambda _: 40 + 6 + 4 + 12 + 40 + 15 + 20),
    "long-way-home": ("moderate, 75 XP", "fled", lambda _: 15 + 20 + 2 * 10 + 20 + 30),
    "last-light": ("severe, 120 XP", "destroyed", lambda r: 80 + 15 * arrivals(r, "needle") + 10),
}


def test_every_bundled_encounter_is_played():
    assert sorted(WINS) == sorted(TACTICAL)


@pytest.mark.parametrize("name", WINS)
def test_a_lucky_crew_wins_and_earns_its_xp(name):
    threat, outcome, xp = WINS[name]
    player = Autoplayer(name, seed=1, lucky=True)
    assert player.scenario.report["threat"] == threat
    report = player.play()
    assert (report["outcome"], report["xp"]) == (outcome, xp(report))


@pytest.mark.parametrize("name", [name for name in WINS if name != "cinder-rock"])
def test_fair_dice_bring_it_to_an_end_too(name):
    player = Autoplayer(name, seed=2, lucky=False)
    report = player.play()
    assert report["outcome"] in ("destroyed", "fled", "defeated")
    assert report["round"] > 1


@pytest.mark.parametrize("name", [name for name in WINS if name != "cinder-rock"])
def test_an_encounter_is_ready_for_the_table(name):
    file = FILES[name]
    assert file["title"]
    assert 2 <= len(re.findall(r"\.( |$)", file["notes"])) <= 3
    assert len(file["crew"]) == 4
    fight = Scenario(name)
    assert all(fight[member["name"]]["helming"] for member in file["crew"])
