"""Turning an encounter into a fight that stands at the start of round 1."""

from functools import partial

from tacship.core.commands.answers import Answers, Mode
from tacship.core.commands.hit_points import left_under, resheet
from tacship.core.errors import Mistake, Mistakes
from tacship.core.library import Document, Library
from tacship.core.loading.setup import EncounterReader, hold_back, newcomers
from tacship.core.names import suggest
from tacship.core.state.turn_order import Order
from tacship.rules.narrative.actions.legality import seat_holder
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.setup.validation import mistakes_in, mistakes_in_tactic, side_in
from tacship.rules.narrative.state.fight import NarrativeFight, NarrativeReserve, Unit
from tacship.rules.narrative.state.sheet import Encounter, LibraryFile, Sheet

READER = EncounterReader(Sheet, ("ship", "ships", "crew", "enemies"), mistakes_in)
_USUAL_HP = 5
_LEVELS_A_BONUS_POINT = 8


def vet_library(document: Document) -> None:
    READER.read(LibraryFile, document)


def begin(document: Document, seed: int, library: Library) -> NarrativeFight:
    encounter = READER.read(Encounter, document)
    fight = NarrativeFight(
        **encounter.opening(seed),
        order=Order(round=1),
        tactics={tactic.key: tactic for tactic in encounter.tactics},
        alternative_dcs=encounter.dcs == "alternative",
        round_limit=encounter.round_limit,
        limit_is_defeat=encounter.at_limit == "defeat",
    )
    play = NarrativePlay(fight, Answers(Mode.SCRIPT, {}), library)
    mistakes = READER.seat(encounter, partial(_enter, play))
    for index, tactic in enumerate(encounter.tactics):
        mistakes += mistakes_in_tactic(("tactics", index), tactic)
    if mistakes:
        raise Mistakes(mistakes)
    play.settle()
    return play.fight


def _enter(play: NarrativePlay, table: str, sheet: Sheet) -> None:
    if sheet.reserve:
        hold_back(play, NarrativeReserve(table=table, sheet=sheet))
    else:
        enlist(play, table, sheet, sheet.count)


def enlist(play: NarrativePlay, table: str, sheet: Sheet, count: int) -> list[str]:
    """Put copies of a sheet in the fight. Mistakes are located from the sheet's own table."""
    if table != "crew":
        sheet = sheet.but(hp=sheet.hp or _USUAL_HP)
    enlisted = []
    for fields in newcomers(play, sheet, side_in(sheet, table), count):
        unit = Unit(**fields)
        play.put(_aboard(play, unit) if table == "crew" else unit)
        enlisted.append(unit.id)
    return enlisted


def refit(play: NarrativePlay, who: str, sheet: Sheet) -> None:
    """Give a combatant a new sheet, keeping its damage and the Resolve Points that it has spent."""
    unit = play[who]
    # A ship that has changed sides still has the keys of its old one.
    old = {str(mistake) for mistake in mistakes_in(unit.sheet.but(side=unit.side), unit.table)}
    for mistake in mistakes_in(sheet.but(side=unit.side), unit.table):
        if str(mistake) not in old:
            raise mistake
    resheet(play, who, sheet.but(hp=sheet.hp or _USUAL_HP) if unit.is_ship else sheet)
    if sheet.resolve is not None and sheet.resolve != unit.sheet.resolve:
        now = sheet.resolve if unit.resolve is None else unit.resolve
        play.change(who, resolve=left_under(sheet.resolve, now, unit.sheet.resolve))
    if sheet.level != unit.sheet.level:
        play.change(who, bonus_resolve=_bonus_resolve(sheet.level))


def _bonus_resolve(level: int | None) -> int:
    return (level or 0) // _LEVELS_A_BONUS_POINT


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
