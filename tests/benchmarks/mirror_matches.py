"""Ships of the tactical library against their twins: the chooser against the baseline.

The chooser takes each side in turn, and they start 1 to 4 zones apart, facing each other. Neither
gives up, since the baseline never does.
"""

import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from tacship.copilot.autoplay import Autoplayer
from tacship.core.commands.prospects import (
    OFFENCE,
    Consequence,
    Place,
    Prospect,
    Situation,
    Strength,
    taking_offer,
)
from tacship.core.state.fight import ENEMY, PARTY
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.library.loading import open_library
from tacship.rules.tactical.content import library
from tests.benchmarks import baseline_tactics

ROUND_LIMIT = 30
#: The party has to have a ship of its own, which looks on from far off.
UMPIRE = 'ship = { name = "Umpire", zone = -900, hidden = true }'
SHIP = """
[[{table}]]
from = "{name}"
name = "{table} {number}"
zone = {zone}
heading = "{heading}"
temperament = "fanatical"
"""


def ships():
    return [entry["name"] for document in library() for entry in document.get("enemies", ())]


def squadrons(size):
    """Each ship of the library with the next in level, so that every one leads or joins some."""
    names = ships()
    return [names[first : first + size] for first in range(len(names) - size + 1)]


def encounter(names, gap):
    sides = (("allies", 10, "up"), ("enemies", 10 + gap, "down"))
    return UMPIRE + "".join(
        SHIP.format(table=table, name=name, number=number, zone=zone, heading=heading)
        for table, zone, heading in sides
        for number, name in enumerate(names, 1)
    )


def with_baseline(rules, side):
    """Return the rules with a co-pilot that plays one side's ships by the baseline."""
    copilot = rules.copilot()

    def situation(fight, who):
        unit = fight[who]
        if unit.side != side or unit.kind != "npc":
            return copilot.situation(fight, who)
        picks = baseline_tactics.moves(fight, unit) if unit.actions and not unit.out else ()
        prospects = [
            Prospect(pick, ((Consequence(OFFENCE, who, 1 / rank),),), is_uncertain=True)
            for rank, pick in enumerate(picks, 1)
        ]
        return Situation(who, [Place(prospects)], {who: Strength(1, 1)})

    def offer(fight, who, subject):
        if fight[who].side == side:
            return taking_offer(who, (), {})
        return copilot.offer(fight, who, subject)

    return replace(rules, copilot=lambda: replace(copilot, situation=situation, offer=offer))


def winner(player, fight):
    """Play it out. Return the side that has the last ship, or None."""
    while fight.round <= ROUND_LIMIT:
        sides = {u.side for u in fight.present() if u.kind == "npc"}
        if len(sides) < 2:
            return next(iter(sides), None)
        move = player.move(fight) if fight.underway else None
        fight = move.fight if move else player.attempt(fight, "next").fight
    return None


def results(names, seeds):
    """Count the chooser's fights that were "won", "lost" and "undecided", two for each seed."""
    counts = Counter()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "match.toml")
        for seed in seeds:
            path.write_text(encounter(names, 1 + seed % 4), encoding="utf-8")
            file = EncounterFile(path)
            entries, start = open_library(file.rules), file.begin(seed)
            for chooser, baseline in ((PARTY, ENEMY), (ENEMY, PARTY)):
                player = Autoplayer(with_baseline(file.rules, baseline), entries, lambda *_: None)
                last = winner(player, start)
                counts["undecided" if last is None else "won" if last == chooser else "lost"] += 1
    return counts
