"""Turning an encounter into a fight at the start of round 1, and adding combatants to it."""

from collections.abc import Iterator
from typing import Literal

from tacship.core.commands.stat_blocks import (
    StatBlockRules,
    newcomers,
    pool_with_maximum,
    replace_sheet,
)
from tacship.core.errors import Mistake
from tacship.core.library import Library
from tacship.core.loading.setup import Setup
from tacship.core.names import slug, suggest
from tacship.core.state.fight import ENEMY, PARTY
from tacship.core.state.goals import VICTORY, Goal
from tacship.core.state.turn_order import Order
from tacship.rules.narrative.actions.legality import seat_holder
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.setup.validation import mistakes_in, mistakes_in_tactic
from tacship.rules.narrative.state.fight import NarrativeFight, NarrativeReserve, Unit
from tacship.rules.narrative.state.sheet import Encounter, LibraryFile, Sheet

USUAL_HP = 5
_LEVELS_PER_BONUS_POINT = 8


def _limit_as_goal(last: int, result: Literal["victory", "defeat"]) -> Goal:
    name = f"Hold out through round {last}" if result == VICTORY else f"Round {last} runs out"
    return Goal(name=name, when=(f"round {last + 1}",), result=result, from_rules=True)


def _empty_fight(encounter: Encounter, seed: int, _: Library) -> NarrativeFight:
    opening = encounter.opening(seed)
    if encounter.round_limit:
        limit = _limit_as_goal(encounter.round_limit, encounter.at_limit)
        opening["goals"].setdefault(slug(limit.name), limit)
    return NarrativeFight(
        **opening,
        order=Order(round=1),
        tactics={tactic.key: tactic for tactic in encounter.tactics},
        alternative_dcs=encounter.dcs == "alternative",
        round_limit=encounter.round_limit,
        limit_is_defeat=encounter.at_limit == "defeat",
    )


def _mistakes_in_tactics(_: NarrativePlay, encounter: Encounter) -> Iterator[Mistake]:
    for index, tactic in enumerate(encounter.tactics):
        yield from mistakes_in_tactic(("tactics", index), tactic)


def _enlist(play: NarrativePlay, table: str, side: str, sheet: Sheet, count: int) -> list[str]:
    if table != "crew":
        sheet = sheet.but(hp=sheet.hp or USUAL_HP)
    enlisted = []
    for fields in newcomers(play, sheet, side, count):
        unit = Unit(**fields)
        play.put(_aboard(play, unit) if table == "crew" else unit)
        enlisted.append(unit.id)
    return enlisted


def _replace_sheet(play: NarrativePlay, who: str, sheet: Sheet) -> None:
    """Give a combatant a new sheet, keeping its damage and the Resolve Points that it has spent."""
    unit = play[who]
    replace_sheet(play, who, sheet.but(hp=sheet.hp or USUAL_HP) if unit.is_ship else sheet)
    if sheet.resolve is not None and sheet.resolve != unit.sheet.resolve:
        now = sheet.resolve if unit.resolve is None else unit.resolve
        play.change(who, resolve=pool_with_maximum(sheet.resolve, now, unit.sheet.resolve))
    is_first_role = sheet.role and not (unit.role or unit.sheet.role)
    if is_first_role and not seat_holder(play.fight, unit.aboard, sheet.role):
        play.change(who, role=sheet.role)
    if sheet.level != unit.sheet.level:
        play.change(who, bonus_resolve=_bonus_resolve(sheet.level))


def _bonus_resolve(level: int | None) -> int:
    return (level or 0) // _LEVELS_PER_BONUS_POINT


def _aboard(play: NarrativePlay, unit: Unit) -> Unit:
    sheet, ships = unit.sheet, {"us": play.fight.us} | play.names(lambda each: each.is_ours)
    key = sheet.aboard or "us"
    if key not in ships:
        raise Mistake(("aboard",), f"aboard: no party ship is called '{key}'{suggest(key, ships)}")
    if holder := seat_holder(play.fight, ships[key], sheet.role):
        raise Mistake(("role",), f"role: {holder.name} is already the {sheet.role}")
    return unit.but(
        aboard=ships[key],
        role=sheet.role,
        resolve=sheet.starting("resolve"),
        bonus_resolve=_bonus_resolve(sheet.level),
    )


STAT_BLOCKS = StatBlockRules[NarrativePlay, Unit, Sheet, str](
    sheet=Sheet,
    # Each table is a kind of its own.
    tables={table: (table, PARTY) for table in ("ship", "ships", "crew")}
    | {"enemies": ("enemies", ENEMY)},
    kind_of=lambda unit: unit.table,
    mistakes_in=mistakes_in,
    enlist=_enlist,
    replace_sheet=_replace_sheet,
    rated_by=("level", "tier"),
)
SETUP = Setup[NarrativeFight, NarrativePlay, Sheet, Encounter](
    stat_blocks=STAT_BLOCKS,
    encounter=Encounter,
    library_file=LibraryFile,
    reserve=NarrativeReserve,
    play=NarrativePlay,
    empty_fight=_empty_fight,
    final_mistakes=_mistakes_in_tactics,
)
