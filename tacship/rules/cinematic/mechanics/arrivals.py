"""Bringing combatants into a scene, with the numbers that their level supplies."""

from functools import cache
from typing import Any

from tacship.core.commands.stat_blocks import newcomers
from tacship.core.loading.content import bundled
from tacship.core.state.fight import ENEMY, PARTY
from tacship.kits.sf2e.dying import fall
from tacship.kits.sf2e.lasting_conditions import start_with_lasting
from tacship.kits.sf2e.levels import numbers_for
from tacship.kits.shields import replace_sheet_with_shields
from tacship.rules.cinematic import content
from tacship.rules.cinematic.content.actions import Action
from tacship.rules.cinematic.mechanics.play import CinematicPlay
from tacship.rules.cinematic.mechanics.statistics import INITIATIVE
from tacship.rules.cinematic.state.fight import Kind, Unit
from tacship.rules.cinematic.state.sheet import Sheet

TABLES: dict[str, tuple[Kind, str]] = {
    "ship": ("ship", PARTY),
    "crew": ("crew", PARTY),
    "enemies": ("enemies", ENEMY),
    "hazards": ("hazards", ENEMY),
}
#: The party's ship has this many more Shield Points than a threat of its level.
_SPARE_SHIELDS = 3
_LEVELS_PER_REPAIR_DIE = 4


def usual_roles() -> dict[str, int]:
    return {key: role.seats for key, role in content.ROLES.items()}


@cache
def standard_actions(level: int) -> tuple[Action, ...]:
    repair = f"{2 + max(level, 0) // _LEVELS_PER_REPAIR_DIE}d8"
    actions = []
    for entry in bundled(content.__name__, "actions")["standard"]:
        healing = (key for key, each in entry.items() if isinstance(each, dict) and "heal" in each)
        scaled = {key: entry[key] | {"heal": repair} for key in healing}
        actions.append(Action.model_validate(entry | scaled))
    return tuple(actions)


def _numbers_by_level(level: int, kind: Kind) -> dict[str, Any]:
    row = numbers_for(level)
    numbers = {"dc": row.dc}
    if kind != "ship":
        numbers |= {"attack": row.strike["high"], "initiative": row.save["moderate"]}
    if kind != "hazards":
        numbers |= {"ac": row.ac["moderate"], "hp": row.hp[0], "sp": row.shields}
        numbers |= dict(zip(("fortitude", "reflex", "will"), row.save.values(), strict=True))
        numbers["sp_per_round"] = row.shields
    if kind == "ship":
        numbers |= {"hp": row.hp[1], "sp": row.shields + _SPARE_SHIELDS}
    return numbers


def fit_out(sheet: Sheet, kind: Kind) -> Sheet:
    """Fill in what a stat block leaves out: seats, weapons, actions, and its level's numbers."""
    if kind == "crew":
        return sheet
    is_armed = kind == "ship" or (kind == "enemies" and sheet.side != PARTY)
    if is_armed and not sheet.own_actions:
        sheet = sheet.but(strikes=(Action(name="Guns"),))
        if kind == "ship":
            standard = (_for_roles(each, sheet) for each in standard_actions(sheet.level or 1))
            sheet = sheet.but(actions=tuple(each for each in standard if each.role))
    strikes = tuple(_as_strike(each, sheet, kind) for each in sheet.strikes)
    sheet = sheet.but(strikes=strikes)
    if kind == "ship":
        sheet = sheet.but(roles=sheet.roles or usual_roles())
    if sheet.level is None:
        return sheet
    numbers = _numbers_by_level(sheet.level, kind)
    if kind != "ship":
        skills = (skill for action in sheet.actions for skill in action.skills)
        sheet = sheet.but(skills=dict.fromkeys(skills, numbers["attack"]) | sheet.skills)
    return sheet.but(**{key: n for key, n in numbers.items() if getattr(sheet, key) is None})


def _for_roles(action: Action, ship: Sheet) -> Action:
    return action.but(
        role=tuple(each for each in action.role if each in (ship.roles or action.role))
    )


def _as_strike(strike: Action, sheet: Sheet, kind: Kind) -> Action:
    """A Strike is an attack. On the party's ship it is the gunner's, if there is such a role."""
    has_gunner = kind == "ship" and content.GUNNER in (sheet.roles or content.ROLES)
    role = strike.role or ((content.GUNNER,) if has_gunner else ())
    return strike.but(role=role, traits=tuple(dict.fromkeys((*strike.traits, "attack"))))


def enlist(play: CinematicPlay, kind: Kind, side: str, sheet: Sheet, count: int) -> list[str]:
    sheet, enlisted = fit_out(sheet, kind), []
    for fields in newcomers(play, sheet, side, count):
        unit = Unit(**fields, kind=kind, sp=sheet.starting("sp") or 0)
        enlisted.append(unit.id)
        if kind != "crew":
            play.put(unit if unit.hp != 0 else unit.but(out=unit.dying_track.fate))
            continue
        play.put(unit.but(aboard=play.fight.us, hero_points=sheet.hero_points))
        if not (play.fight.round or unit.out):
            play.change(unit.id, role=sheet.opening_role)
        play.set_value(unit.id, unit.dying_track.wound, max(sheet.wounded, sheet.wrecked))
        start_with_lasting(play, unit.id, sheet.level)
    return enlisted


def arrive(play: CinematicPlay, table: str, sheet: Sheet, count: int) -> None:
    for who in enlist(play, *TABLES[table], sheet, count):
        play.log_arrival(who, "joins the scene")
        INITIATIVE.join(play, who)


def replace_sheet(play: CinematicPlay, who: str, sheet: Sheet) -> None:
    before = play[who]
    replace_sheet_with_shields(play, who, fit_out(sheet, before.kind))
    if play[who].hp == 0 and before.hp != 0 and not before.out:
        fall(play, who, critical=False, nonlethal=False)
