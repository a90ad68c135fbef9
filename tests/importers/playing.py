"""Putting an imported entry into a fight."""

import tempfile
from pathlib import Path

import tomlkit

from tacship.copilot.autoplay import Autoplayer, with_bookkeeping
from tests.scenario import Scenario

_NUMBERS = {"ac": 15, "fortitude": 5, "reflex": 5, "will": 5, "perception": 5, "level": 5}
_PC = {"hp": 900, "gunnery": 12, "skills": {"piloting": 12, "crafting": 12}, **_NUMBERS}


def fight_with(entry, seed=1, **keys):
    """A fight between the entry, with these keys added, and a sturdy party."""
    gun = {"name": "Gun", "attack": 12, "damage": "1d8 fire", "increment": 40}
    crew = [{"name": "Vex", "at": "pilot", **_PC}, {"name": "Nima", "strikes": [gun], **_PC}]
    document = {"ship": {"name": "Kestrel", "level": 5, "frame": "bulwark", "hp": 900}}
    document["crew"] = crew
    if entry.table == "encounter":
        document = entry.fields | {"crew": [{"name": "Vex", "role": "pilot", **_PC}]}
    elif entry.table == "ship":
        document = {"ship": entry.fields, "crew": crew[1:], "enemies": [{"from": "raider"}]}
    else:
        document[entry.table] = [*document.get(entry.table, ()), entry.fields | keys]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "fight.toml"
        path.write_text(tomlkit.dumps(document), encoding="utf-8")
        return Scenario(path, seed)


def play_suggested_turns(entry, seed=1):
    """Play a few rounds by the co-pilot's suggestions. Return the picks that were made."""
    keys = {}
    if entry.table == "hazards":
        keys = {"dormant": False} if "aboard" in entry.fields else {"dormant": False, "zone": 5}
    session = fight_with(entry, seed, **keys).session
    # Any number that the source lacks is asked for, and any will do.
    player = Autoplayer(session.rules, session.library, lambda expected, _: expected.stand_in)
    fight, picks = with_bookkeeping(session.fight), []
    for _ in range(12):
        result = player.attempt(fight, "next")
        assert result.fight, result.refusal
        fight = result.fight
        for _ in range(10):
            if (made := player.move(fight)) is None:
                break
            picks.append(made[0])
            fight = made[1]
        assert session.rules.view(fight, None)
    return picks
