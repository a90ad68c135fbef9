"""The GM's pencil on the roster: who is in the fight, where, and whether they are seen."""

from tacship.core.commands.targets import who
from tacship.core.commands.words import Words
from tacship.core.gm_commands.roster import read_newcomer, remove_with
from tacship.core.gm_commands.set_fields import read_fields
from tacship.core.loading.setup import table_for
from tacship.core.names import counted, slug
from tacship.core.secrets import GM_ONLY
from tacship.kits.decks import commands
from tacship.rules.tactical.commands.set_fields import SHEET_FIELDS, with_field
from tacship.rules.tactical.mechanics import arrivals, turns
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.position import gap
from tacship.rules.tactical.setup.validation import mistakes_in
from tacship.rules.tactical.state.fight import Unit
from tacship.rules.tactical.state.sheet import Sheet

_KINDS = {"ship": "enemies", "creature": "creatures", "hazard": "hazards", "feature": "features"}


def _table_of(unit: Unit) -> str | None:
    # A second `add ship level 5` is a typical ship too, and no copy of the first.
    if slug(unit.sheet.name) == "ship":
        return None
    return table_for(unit.kind, unit.side, arrivals.TABLES)


def add(play: TacticalPlay, words: Words) -> None:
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


def board(play: TacticalPlay, words: Words) -> None:
    before = play.fight
    boarder = play[commands.board(play, words)]
    ship = play.fight.vessel(boarder)
    if zones := abs(gap(before, before[boarder.id], ship)):
        play.log(f"{GM_ONLY}{ship.name} is {counted(zones, 'zone')} away", "warning")
    play.change(boarder.id, arrival=0)
    arrivals.announce_boarder(play, boarder.id, ship.id)


def remove(play: TacticalPlay, words: Words) -> None:
    unit = play[who(play, words)]
    carried = [other for other in play.everyone() if other.aboard == unit.id]
    remove_with(play, unit, carried, "board")
    if play.fight.underway and play.fight.order.active not in (None, *play.fight.combatants):
        turns.skip_turn(play)
