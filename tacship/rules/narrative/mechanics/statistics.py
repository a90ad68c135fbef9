"""A ship's numbers as they stand: its tier, DCs, threshold and skill bonus."""

from collections.abc import Iterable

from tacship.core.caching import latest
from tacship.core.state.effects import Effect, Modifier
from tacship.core.state.statistics import Stat
from tacship.rules.narrative.content import reference_table
from tacship.rules.narrative.state.fight import NarrativeFight, Unit

#: How much higher a Hard DC is than an Average one.
_HARDER = 5


@latest
def party_level(fight: NarrativeFight) -> int | None:
    """The Average Party Level, if every PC's level is on file."""
    # One who died in an earlier fight is not counted.
    crew = [unit for unit in fight.crew() if not unit.sheet.out]
    levels = [unit.sheet.level for unit in crew if unit.sheet.level]
    if not levels or len(levels) < len(crew):
        return None
    mean = int(sum(levels) / len(levels) + 0.5)
    return max(mean - (len(levels) < 4) + (len(levels) >= 6), 1)


def tier_of(fight: NarrativeFight, ship: Unit) -> int | None:
    """A ship's tier, if known. A fraction counts as 0, since every formula rounds down."""
    tier = ship.sheet.tier
    if tier is None:
        return party_level(fight) if ship.is_ours else None
    return tier if isinstance(tier, int) else 0


def modifiers(effects: Iterable[Effect], *statistics: str) -> list[Modifier]:
    return [
        Modifier(effect.bonus[statistic], effect.name)
        for effect in effects
        for statistic in statistics
        if effect.bonus.get(statistic)
    ]


def _average_dc(fight: NarrativeFight, ship: Unit) -> int | None:
    sheet, tier = ship.sheet, tier_of(fight, ship)
    if sheet.average_dc is not None:
        return sheet.average_dc
    if sheet.hard_dc is not None:
        return sheet.hard_dc - _HARDER
    if tier is None:
        return None
    alternative = sheet.dcs == "alternative" if sheet.dcs else fight.alternative_dcs and ship.is_foe
    if alternative and tier:
        table = reference_table("alternative_hard_dcs")
        return table[min(tier, len(table)) - 1] - _HARDER
    return 10 + tier * 3 // 2


def dc_of(fight: NarrativeFight, ship: Unit, *, hard: bool) -> Stat:
    """A ship's Average or Hard DC. If it is unknown, the field to ask for is the tier."""
    base = _average_dc(fight, ship)
    if hard and base is not None:
        base = base + _HARDER if ship.sheet.hard_dc is None else ship.sheet.hard_dc
    stat = Stat(base, label="Hard DC" if hard else "Average DC", owner=ship.id, field="tier")
    return stat.plus(modifiers(ship.effects, "dcs"))


def threshold(foe: Unit) -> int:
    """How many successes deal an enemy one hit."""
    change = Stat(0).plus(modifiers(foe.effects, "threshold")).bonus if foe.effects else 0
    return max(foe.sheet.threshold + change, 1)


def skill_bonus(fight: NarrativeFight, foe: Unit, against: Unit | None = None) -> Stat:
    """The modifier for all of an enemy's checks. The `skills` on its sheet do not change it."""
    base, tier = foe.sheet.skill_bonus, tier_of(fight, foe)
    if base is None and tier is not None:
        base = 5 + tier * 3 // 2
    counting = (e for e in foe.effects if e.vs is None or (against and e.vs == against.id))
    stat = Stat(base, label="skill bonus", owner=foe.id, field="skill-bonus")
    return stat.plus(modifiers(counting, "checks"))
