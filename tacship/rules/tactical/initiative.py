"""Rolling initiative and taking a place in the order."""

from tacship.core.dice import D20
from tacship.core.order import Slot
from tacship.core.stats import Stat, highest
from tacship.rules.tactical.content import STATIONS
from tacship.rules.tactical.peril import tie_rank
from tacship.rules.tactical.play import BattlePlay
from tacship.rules.tactical.state import Battle, Unit
from tacship.rules.tactical.stations import helmed_by
from tacship.rules.tactical.stats import check_modifier


def skills_for(fight: Battle, unit: Unit) -> tuple[str, ...]:
    """Perception, or a skill of the helmed station. A hazard uses Stealth."""
    if unit.kind == "hazard":
        return ("stealth",)
    station = helmed_by(fight, unit)
    return ("perception", *(STATIONS[station.kind].skills if station else ()))


def modifier(fight: Battle, unit: Unit, skill: str | None = None) -> Stat:
    skills = (skill,) if skill else skills_for(fight, unit)
    stats = [check_modifier(fight, unit, each, None, "initiative") for each in skills]
    best = highest(stats)
    if best.base is None and unit.sheet.stealth_dc is not None and unit.kind == "hazard":
        return best._replace(base=unit.sheet.stealth_dc - 10)
    return best


def set_initiative(play: BattlePlay, who: str, total: int, how: str = "") -> None:
    slot = Slot(who=who, initiative=total, rank=tie_rank(play[who]))
    play.update(order=play.fight.order.place(slot))
    play.log(f"{play.called(who)}: initiative {total}{play.if_ours(who, how)}", "dim")


def roll_initiative(play: BattlePlay, who: str, skill: str | None = None) -> None:
    stat = modifier(play.fight, play[who], skill)
    bonus = (stat.base or 0) + stat.bonus
    face = play.roll(D20, f"{play[who].name}'s initiative")
    set_initiative(play, who, face + bonus, f" ({face}{bonus:+} {stat.label})")


def unplaced(fight: Battle) -> list[Unit]:
    """Those who should be in the order and are not yet."""
    placed = {slot.who for slot in fight.order.slots}
    return [unit for unit in fight.present() if unit.takes_turns and unit.id not in placed]


def join_order(play: BattlePlay, who: str) -> None:
    """Place a newcomer by its `init`, or by a roll if the fight is under way."""
    unit = play[who]
    if unit.sheet.init is not None and unit.takes_turns:
        set_initiative(play, who, unit.sheet.init)
    elif play.fight.underway and unit.takes_turns:
        roll_initiative(play, who)
