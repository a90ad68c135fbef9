"""The numbers that a forecast assumes for a party that lacks them. They are our own estimates."""

from typing import Any

from tacship.core.editing import TypicalNumbers, lacking
from tacship.core.state.fight import PARTY
from tacship.rules.void.state.fight import Unit, VoidFight
from tacship.rules.void.state.sheet import ABILITIES

#: No rule here depends on a level, so a party need not have one.
_USUAL_LEVEL = 3
_SIZE = "medium"


def typical_numbers(fight: VoidFight) -> TypicalNumbers:
    crew = [unit for unit in fight.present() if unit.side == PARTY and unit.is_creature]
    levels = [pc.sheet.level for pc in crew if pc.sheet.level]
    level = round(sum(levels) / len(levels)) if levels else _USUAL_LEVEL
    ships = (unit for unit in fight.present() if unit.side == PARTY and unit.is_ship)
    keys = {ship.id: {"size": _SIZE} for ship in ships if ship.hp is None and not ship.sheet.size}
    return TypicalNumbers(
        level, keys | {pc.id: _for_pc(pc, pc.sheet.level or level) for pc in crew}
    )


def _for_pc(pc: Unit, level: int) -> dict[str, Any]:
    keys: dict[str, Any] = lacking(pc, {"hp": 3 + 7 * level, "ac": 14 + level // 5})
    if all(pc.sheet.on_file(ability) is None for ability in ABILITIES):
        # It stands for whichever ability their station calls for, so none is low.
        keys |= dict.fromkeys(ABILITIES.values(), 14 + 2 * (level // 8))
    elif "hp" in keys:
        unknown = (score for short, score in ABILITIES.items() if pc.sheet.on_file(short) is None)
        keys |= dict.fromkeys(unknown, 12)
    if "hp" in keys and not pc.sheet.weapons:
        attack, dice = 5 + level // 3, 1 + level // 5
        keys["weapons"] = [{"name": "Sword", "attack": attack, "damage": f"{dice}d8+3 slashing"}]
    return keys
