"""The numbers that suit a creature, ship or task of each level."""

from typing import NamedTuple

from tacship.kits.sf2e.content import level_dc

#: What is added to a DC for how hard the task is.
DC_ADJUSTMENTS = {
    "incredibly easy": -10,
    "very easy": -5,
    "easy": -2,
    "hard": 2,
    "very hard": 5,
    "incredibly hard": 10,
}


class LevelNumbers(NamedTuple):
    """One row of the creature-building tables."""

    dc: int
    #: Each of these three is keyed by "extreme", "high", "moderate" or "low", where it has one.
    ac: dict[str, int]
    save: dict[str, int]
    strike: dict[str, int]
    #: The least and the most of moderate Hit Points.
    hp: tuple[int, int]
    shields: int
    #: A Strike's moderate damage.
    damage: str


#: From level 1: AC, saves, Hit Points, shields, Strike and damage.
_ROWS = (
    ((19, 16, 15, 13), (10, 7, 4), (19, 21), 2, (9, 7), "1d6+2"),
    ((21, 18, 17, 15), (11, 8, 5), (28, 32), 2, (11, 9), "1d8+4"),
    ((22, 19, 18, 16), (12, 9, 6), (42, 48), 3, (12, 10), "1d8+6"),
    ((24, 21, 20, 18), (14, 11, 8), (57, 63), 4, (14, 12), "2d6+5"),
    ((25, 22, 21, 19), (15, 12, 9), (72, 78), 4, (15, 13), "2d6+6"),
    ((27, 24, 23, 21), (17, 14, 11), (91, 99), 5, (17, 15), "2d6+8"),
    ((28, 25, 24, 22), (18, 15, 12), (111, 119), 5, (18, 16), "2d8+8"),
    ((30, 27, 26, 24), (19, 16, 13), (131, 139), 6, (20, 18), "2d8+9"),
    ((31, 28, 27, 25), (21, 18, 15), (151, 159), 6, (21, 19), "2d8+11"),
    ((33, 30, 29, 27), (22, 19, 16), (171, 179), 7, (23, 21), "2d10+11"),
    ((34, 31, 30, 28), (24, 21, 18), (191, 199), 7, (24, 22), "2d10+12"),
    ((36, 33, 32, 30), (25, 22, 19), (211, 219), 8, (26, 24), "3d8+12"),
    ((37, 34, 33, 31), (26, 23, 20), (231, 239), 8, (27, 25), "3d8+14"),
    ((39, 36, 35, 33), (28, 25, 22), (251, 259), 9, (29, 27), "3d8+15"),
    ((40, 37, 36, 34), (29, 26, 23), (271, 279), 9, (30, 28), "3d10+14"),
    ((42, 39, 38, 36), (30, 28, 25), (291, 299), 9, (32, 30), "3d10+15"),
    ((43, 40, 39, 37), (32, 29, 26), (311, 319), 10, (33, 31), "3d10+16"),
    ((45, 42, 41, 39), (33, 30, 27), (331, 339), 10, (35, 33), "3d10+17"),
    ((46, 43, 42, 40), (35, 32, 29), (351, 359), 11, (36, 34), "4d8+17"),
    ((48, 45, 44, 42), (36, 33, 30), (371, 379), 11, (38, 36), "4d8+19"),
)
#: The levels that the table has a row for.
LEVELS = range(1, len(_ROWS) + 1)


def numbers_for(level: int) -> LevelNumbers:
    """The numbers for a level. Outside `LEVELS`, all but the DC are those of the nearest row."""
    nearest = min(max(level, LEVELS[0]), LEVELS[-1])
    ac, save, hp, shields, strike, damage = _ROWS[nearest - 1]
    return LevelNumbers(
        dc=level_dc(level),
        ac=dict(zip(("extreme", "high", "moderate", "low"), ac, strict=True)),
        save=dict(zip(("high", "moderate", "low"), save, strict=True)),
        strike=dict(zip(("high", "moderate"), strike, strict=True)),
        hp=hp,
        shields=shields,
        damage=damage,
    )
