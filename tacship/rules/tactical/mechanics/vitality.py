"""A mystic's vitality network: how much it holds, and what it regains."""

from tacship.core.secrets import GM_ONLY
from tacship.core.state.fight import PARTY
from tacship.kits.resources import set_left
from tacship.kits.sf2e.classes import class_number
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.statistics import known_level
from tacship.rules.tactical.state.fight import TacticalFight, Unit

VITALITY = "vitality"


def pool(fight: TacticalFight, unit: Unit) -> tuple[int, int] | None:
    """Return what is in a mystic's network and the most that it holds, if its level is known."""
    level = known_level(fight, unit) if unit.sheet.character_class == "mystic" else None
    if level is None:
        return None
    most = 6 + 4 * level
    return min(unit.remaining.get(VITALITY, most), most), most


def set_pool(play: TacticalPlay, who: str, points: int, most: int) -> None:
    set_left(play, who, VITALITY, points)
    secrecy = "" if play[who].side == PARTY else GM_ONLY
    play.log(f"{secrecy}{play.called(who)}: vitality {points}/{most}", "dim")


def missing(unit: Unit) -> int:
    """Return how many Hit Points or how much Hull it has lost."""
    if unit.hp is None:
        return unit.taken
    return (unit.max_hp or unit.hp) - unit.hp


def most_transferred(level: int) -> int:
    return class_number("mystic", "most_transferred", level)


def regain_vitality(play: TacticalPlay, who: str) -> None:
    """Refill a mystic's network a little, as its turn starts."""
    held = pool(play.fight, play[who])
    if held is None or held[0] == held[1]:
        return
    (points, most), level = held, known_level(play.fight, play[who]) or 0
    regained = class_number("mystic", "vitality_regained", level)
    set_pool(play, who, min(points + regained, most), most)
