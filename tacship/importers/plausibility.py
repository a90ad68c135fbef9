"""Flagging numbers that are far from those of an entry's level, as a misprint or misreading is."""

import re
from collections.abc import Iterator

from tacship.importers.entry import EntryBuilder, Fields
from tacship.kits.sf2e.content import SAVES, level_dc
from tacship.kits.sf2e.levels import LEVELS, numbers_for

_TERM = re.compile(r"([+-]?)(\d{1,7})(?:d(\d{1,7}))?")
_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
#: How many times a Strike's moderate damage is too much: for a Strike, and for an area or hazard.
_MOST_STRIKE, _MOST_OTHER = 3, 6
_FASTEST = {"enemies": 15, "creatures": 300}


def averages(damage: str) -> list[float]:
    """Return the average of each part of some damage in our notation."""
    found = []
    for part in filter(None, damage.split(" plus ")):
        total = 0.0
        for sign, count, sides in _TERM.findall(part.split(" ")[0]):
            term = int(count) * (int(sides) + 1) / 2 if sides else int(count)
            total += -term if sign == "-" else term
        found.append(total)
    return found


def flag_implausible(entry: EntryBuilder) -> None:
    level = entry.level
    is_rated = level is not None and -1 <= level <= 25 and entry.table not in ("crew", "ship")
    # The reader of ability text checks the numbers of everything but the weapons.
    for strike in entry.strikes:
        damage = strike.get("damage", "")
        if any(int(sides) not in _SIDES for *_, sides in _TERM.findall(damage) if sides):
            entry.flag(f"{damage:.80} has dice that do not exist", strike["name"])
    if level is None or not is_rated:
        return
    for what, number, least, most in _ranges(entry, level):
        if number is not None and not least <= number <= most:
            entry.flag(_doubt(f"{what} {number}", number > most, level))
    for strike in entry.strikes:
        for doubt in _weapon_doubts(entry, strike, level):
            entry.flag(doubt, strike["name"])
    if entry.fields.get("fortify", 0) > entry.fields.get("sp", 0):
        entry.flag("It fortifies more Shield Points than it has")


def _doubt(what: str, is_high: bool, level: int) -> str:
    return f"{what} is very {'high' if is_high else 'low'} for level {level}"


def _beyond_table(level: int) -> int:
    """What a modifier gains or loses for the levels that the table has no row for."""
    return 2 * (level - min(max(level, LEVELS[0]), LEVELS[-1]))


def _ranges(entry: EntryBuilder, level: int) -> Iterator[tuple[str, int | None, float, float]]:
    """Yield each statistic's name and number, with the least and the most that are plausible."""
    fields, row, shift = entry.fields, numbers_for(level), _beyond_table(level)
    # Oozes and objects are meant to be easy to hit, and the largest creatures cannot dodge.
    is_sluggish = entry.table == "hazards" or not {"ooze", "plant", "mindless"}.isdisjoint(
        entry.traits
    )
    below = 8 + level if is_sluggish or level > LEVELS[-1] else 6 + level // 4
    yield "AC", fields.get("ac"), row.ac["low"] + shift - below, row.ac["extreme"] + shift + 4
    for key in (*SAVES, "perception"):
        least, most = row.save["low"] + shift - below - 2, row.save["high"] + shift + 8
        yield key.capitalize(), fields.get(key), least, most
    least_hp = 1 if entry.table == "hazards" or level < 1 else row.hp[0] / 4
    yield "HP", fields.get("hp"), least_hp, row.hp[1] * 3.5
    yield "SP", fields.get("sp"), 0, row.hp[1] * 0.75
    yield "Speed", fields.get("speed"), 0, _FASTEST.get(entry.table, 300)
    for way in fields.get("disable", ()):
        yield "A DC to disable it of", way["dc"], level_dc(level) - 10, level_dc(level) + 14


def _weapon_doubts(entry: EntryBuilder, weapon: Fields, level: int) -> Iterator[str]:
    row, shift = numbers_for(level), _beyond_table(level)
    attack, dc = weapon.get("attack"), weapon.get("dc")
    # A hazard, which may act only once, hits harder than a creature.
    above = 4 if entry.table == "hazards" else 0
    if isinstance(attack, int):
        most = row.strike["high"] + max(shift, 0) + 7 + above
        if not row.strike["moderate"] + shift - 8 <= attack <= most:
            yield _doubt(f"An attack of {attack:+}", attack > most, level)
    if isinstance(dc, int):
        most = row.dc + 8 + above
        if not row.dc - 8 <= dc <= most:
            yield _doubt(f"DC {dc}", dc > most, level)
    times = _MOST_STRIKE if attack is not None and not above else _MOST_OTHER
    if sum(averages(weapon.get("damage", ""))) > times * sum(averages(row.damage)):
        yield _doubt(f"{weapon['damage']:.80}", True, level)
