"""The GM's pencil on the roster: who is in the fight, where, and whether they are seen."""

from tacship.core.language.words import Words
from tacship.core.names import counted, slug
from tacship.core.naming import who
from tacship.core.pencil import ships
from tacship.core.pencil.fields import read_fields
from tacship.core.pencil.roster import read_newcomer, remove_with
from tacship.core.secrets import GM_ONLY
from tacship.core.setup import table_for
from tacship.rules.tactical import arrivals, turns
from tacship.rules.tactical.forms.sheet import Sheet
from tacship.rules.tactical.play import BattlePlay
from tacship.rules.tactical.position import gap
from tacship.rules.tactical.state import Unit
from tacship.rules.tactical.verbs.fields import SHEET_FIELDS, with_field
from tacship.rules.tactical.vetting import mistakes_in

_KINDS = {"ship": "enemies", "creature": "creatures", "hazard": "hazards", "feature": "features"}


def _table_of(unit: Unit) -> str | None:
    # A second `add ship level 5` is a typical ship too, and no copy of the first.
    if slug(unit.sheet.name) == "ship":
        return None
    return table_for(unit.kind, unit.side, arrivals.TABLES)


def add(play: BattlePlay, words: Words) -> None:
    count, table, sheet = read_newcomer(
        play, words, Sheet, arrivals.TABLES, SHEET_FIELDS, _table_of
    )
    known = table is not None
    level = words.peek(1)
    if table is None and slug(sheet.name) == "ship" and level and words.keyword("level"):
        table, sheet = "enemies", arrivals.typical_ship(words.number("the level"))
    sheet, kind = read_fields(words, sheet, SHEET_FIELDS, with_field, _KINDS)
    table = kind or table
    if table is None:
        on_deck = "crew" if sheet.side == "party" else "creatures"
        table = on_deck if sheet.at or sheet.aboard else "ships" if sheet.frame else "enemies"
    for mistake in mistakes_in(sheet, arrivals.TABLES[table][0]):
        raise mistake
    if known and sheet.notes:
        rated = "" if sheet.level is None else f", level {sheet.level}"
        play.log(f"{GM_ONLY}{sheet.name}{rated}: {sheet.notes}", "dim")
    arrivals.add(play, table, sheet, count)


def board(play: BattlePlay, words: Words) -> None:
    before = play.fight
    boarder = play[ships.board(play, words)]
    ship = play.fight.vessel(boarder)
    if zones := abs(gap(before, before[boarder.id], ship)):
        play.log(f"{GM_ONLY}{ship.name} is {counted(zones, 'zone')} away", "warning")
    play.change(boarder.id, arrival=0)
    arrivals.announce_boarder(play, boarder.id, ship.id)


def remove(play: BattlePlay, words: Words) -> None:
    unit = play[who(play, words)]
    carried = [other for other in play.everyone() if other.aboard == unit.id]
    remove_with(play, unit, carried, "board")
    if play.fight.underway and play.fight.order.active not in (None, *play.fight.combatants):
        turns.skip_turn(play)
