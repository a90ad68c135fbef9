"""The numbers that a forecast assumes for a party that lacks them."""

from typing import Any

from tacship.core.editing import TypicalNumbers, lacking
from tacship.core.loading.documents import as_typed
from tacship.core.state.fight import PARTY
from tacship.kits.sf2e import typical
from tacship.rules.tactical.content import FRAME_COLUMNS
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet

_FRAME, _WEAPON = "explorer", "light-laser-cannon"
STATION_SKILLS = {
    "pilot": "piloting",
    "generator": "crafting",
    "scanners": "computers",
    "conduit": "arcana",
    "drones": "computers",
}


def typical_numbers(fight: TacticalFight) -> TypicalNumbers:
    level = typical.party_level(fight)
    if level is None:
        return TypicalNumbers()
    ours = [unit for unit in fight.present() if unit.side == PARTY]
    ships = {unit.id: _for_ship(unit, level) for unit in ours if unit.kind == "ship"}
    crew = {unit.id: _for_pc(fight, unit, level) for unit in ours if unit.kind == "crew"}
    return TypicalNumbers(level, ships | crew)


def _for_ship(ship: Unit, level: int) -> dict[str, Any]:
    keys: dict[str, Any] = lacking(ship, {"level": level})
    framed = Sheet(name=ship.name, frame=_FRAME, level=level)
    keys |= lacking(ship, {key: framed.on_file(key) for key in FRAME_COLUMNS})
    if "hp" not in keys:
        # A ship that was typed in with no shields has none.
        keys.pop("sp", None)
    if any(station.kind == "gunnery" and not station.weapon for station in ship.stations):
        keys["stations"] = [
            {"weapon": _WEAPON, **typed} if station.kind == "gunnery" else typed
            for station, typed in zip(ship.stations, as_typed(ship.sheet)["stations"], strict=True)
        ]
    return keys


def _for_pc(fight: TacticalFight, pc: Unit, party_level: int) -> dict[str, Any]:
    level = party_level if pc.sheet.level is None else pc.sheet.level
    keys: dict[str, Any] = lacking(pc, typical.pc_numbers(level))
    ship = fight.vessel(pc)
    wanted = [STATION_SKILLS[each.kind] for each in ship.stations if each.kind in STATION_SKILLS]
    if wanted and len(pc.sheet.skills) < typical.FEWEST_SKILLS:
        station = ship.station_at(pc.square)
        best = STATION_SKILLS.get(station.kind if station else "", "athletics")
        keys["skills"] = typical.pc_skills(level, [best], wanted) | pc.sheet.skills
    if "hp" in keys and not pc.sheet.strikes:
        keys["strikes"] = [typical.pc_strike(level)]
    return keys
