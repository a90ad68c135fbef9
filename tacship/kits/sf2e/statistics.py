"""Modifiers, DCs, AC and Speed, each with the conditions and effects that change it."""

from collections.abc import Iterable

from tacship.core.state.effects import Modifier
from tacship.core.state.fight import Fight
from tacship.core.state.statistics import Stat, highest, plain
from tacship.kits.d20.checks import as_dc
from tacship.kits.sf2e.conditions import modifiers
from tacship.kits.sf2e.content import SAVES, SKILLS, level_dc
from tacship.kits.sf2e.creatures import Sf2eCombatant

WALKING_SPEED = 25
_STONE_AC = 9


def check_modifier(
    fight: Fight, unit: Sf2eCombatant, field: str, other: Sf2eCombatant | None = None, *also: str
) -> Stat:
    """A save, skill or Perception modifier. `also` gives more names that it goes by."""
    names = (*also, field, *groups_of(field), "checks")
    return plain(unit, field).plus(modifiers(fight, unit, names, other))


def groups_of(field: str) -> tuple[str, ...]:
    """Return the names that a bonus may use for this statistic and others like it."""
    if field in SAVES:
        return ("saves",)
    if field.endswith("lore"):
        return "lore", "skills"
    return ("skills",) if field in SKILLS else ()


def ability_dc(fight: Fight, unit: Sf2eCombatant, field: str) -> Stat:
    """A DC such as "class-dc" or "spell-dc". "best-dc" is the higher of those two."""
    if field == "best-dc":
        return highest(ability_dc(fight, unit, each) for each in ("class-dc", "spell-dc"))
    if field == "spell-dc" and unit.sheet.spell_dc is None:
        return as_dc(check_modifier(fight, unit, "spell-attack"))
    return plain(unit, field).plus(modifiers(fight, unit, (field, "dcs")))


def stealth_dc(fight: Fight, unit: Sf2eCombatant) -> Stat:
    sheet = unit.sheet
    if sheet.stealth_dc is not None:
        return Stat(sheet.stealth_dc, sheet.adjustment_modifiers, label="Stealth DC")
    if sheet.on_file("stealth") is None and sheet.level is not None:
        return Stat(level_dc(sheet.level), sheet.adjustment_modifiers, label="Stealth DC")
    return as_dc(check_modifier(fight, unit, "stealth"))


def armor_class(
    fight: Fight,
    unit: Sf2eCombatant,
    attacker: Sf2eCombatant | None = None,
    bonuses: Iterable[Modifier] = (),
) -> Stat:
    if unit.effects and unit.has("petrified"):
        return Stat(_STONE_AC, label="AC", source="petrified")
    return plain(unit, "ac").plus([*bonuses, *modifiers(fight, unit, ("ac", "dcs"), attacker)])


def land_speed(fight: Fight, unit: Sf2eCombatant) -> int:
    """In feet. No penalty takes it below 5."""
    stat = plain(unit, "speed").plus(modifiers(fight, unit, ("speed",)))
    return 0 if stat.base == 0 else max((stat.base or WALKING_SPEED) + stat.bonus, 5)
