"""A creature's Speeds: which one it moves by on a deck, and how far its abilities move it."""

import re

from tacship.importers.entry import EntryBuilder, Fields
from tacship.kits.sf2e.ability_text.reading import OUTCOME_KEYS
from tacship.rules.tactical.content.actions import SPEEDS

_LISTED = re.compile(r"\b(fly|swim|climb|burrow)(?: Speed)? (\d{1,3})\b", re.I)
#: A flier that walks more slowly than this is taken to fly everywhere.
_USUAL_LAND_SPEED = 25
_KINDS = {"stri": "land", "flie": "fly", "fly": "fly", "swim": "swim", "clim": "climb",
          "burr": "burrow", "land": "land"}  # fmt: skip
_WAY = r"(?:strides?|flies|fly|swims?|climbs?|burrows?)\b"
_MOVE = re.compile(rf"\b{_WAY}(?:(?:,| or|, or) {_WAY}){{0,4}}|\bland(?= speed)")


def listed_speeds(text: str) -> dict[str, int]:
    """Read "climb 20 feet, fly 40 feet"."""
    return {kind.lower(): int(feet) for kind, feet in _LISTED.findall(text)}


def settle_speeds(entry: EntryBuilder) -> None:
    """Give a flier its fly Speed, and each ability's move the Speed that its text names."""
    if entry.table != "creatures" or not entry.speeds or "speed" not in entry.fields:
        return
    land, fly = entry.speeds.get("land", 0), entry.speeds.get("fly", 0)
    if land < _USUAL_LAND_SPEED and fly > entry.fields["speed"]:
        entry.fields["speed"] = fly
        entry.remarks = [each for each in entry.remarks if not each.startswith("Speed: ")]
        entry.remarks.append("Its Speed is its fly Speed, and the others are in the notes")
        if land:
            entry.note("Land Speed", f"{land} feet")
    for action in entry.actions:
        outcomes = (each for key in OUTCOME_KEYS for each in action.get(key, ()))
        if any(each.get("move") in SPEEDS for each in outcomes):
            _set_distance(entry, action)


def _set_distance(entry: EntryBuilder, action: Fields) -> None:
    usual = entry.fields["speed"]
    moves = _MOVE.findall(action.get("summary", "").lower())
    named = {_fastest(entry, move) or usual for move in moves}
    if len(named) > 1:
        entry.flag(f"it names several Speeds, and moves by that of {usual} feet", action["name"])
    elif named and (speed := named.pop()) != usual:
        for key in action.keys() & OUTCOME_KEYS:
            action[key] = [_in_feet(outcome, speed) for outcome in action[key]]


def _fastest(entry: EntryBuilder, move: str) -> int:
    """Return the best Speed that it has for "Strides or Swims"."""
    kinds = (_KINDS.get(word[:4], "") for word in re.findall(r"\w+", move))
    return max(entry.speeds.get(kind, 0) for kind in kinds)


def _in_feet(outcome: Fields, speed: int) -> Fields:
    share = SPEEDS.get(outcome.get("move", ""))
    return outcome | {"move": max(int(speed * share), 1)} if share else outcome
