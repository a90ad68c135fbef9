"""The GM's pencil on the roster: who is in the fight, and on which deck."""

from tacship.core.deck import square_name
from tacship.core.language.words import Words
from tacship.core.naming import who
from tacship.core.pencil import ships
from tacship.core.pencil.fields import read_fields
from tacship.core.pencil.roster import read_newcomer, remove_with
from tacship.core.secrets import GM_ONLY
from tacship.core.setup import table_for
from tacship.rules.void import arrivals, turns
from tacship.rules.void.conditions import DRIFTING
from tacship.rules.void.fitting import misplaced_keys
from tacship.rules.void.forms import Sheet
from tacship.rules.void.play import BattlePlay
from tacship.rules.void.state import Unit, is_tangible
from tacship.rules.void.verbs.fields import ENTRY_FIELDS, SHEET_FIELDS, with_field

_FIELDS = (*SHEET_FIELDS, *ENTRY_FIELDS)
_KINDS = {"ship": "enemies", "creature": "creatures", "object": "objects"}


def _table_of(unit: Unit) -> str | None:
    return table_for(unit.kind, unit.side, arrivals.TABLES)


def add(play: BattlePlay, words: Words) -> None:
    count, table, sheet = read_newcomer(play, words, Sheet, arrivals.TABLES, _FIELDS, _table_of)
    sheet, kind = read_fields(words, sheet, _FIELDS, with_field, _KINDS)
    table = kind or table or ("creatures" if sheet.at or sheet.aboard else "enemies")
    for mistake in misplaced_keys(sheet, arrivals.TABLES[table][0]):
        raise mistake
    if sheet.notes:
        play.log(f"{GM_ONLY}{sheet.name}: {sheet.notes}", "dim")
    before = play.fight.combatants
    for newcomer in arrivals.enlist(play, table, sheet, count):
        where = square_name(play[newcomer].square or play[newcomer].position or (0, 0))
        play.log_arrival(newcomer, f"arrives at {where}")
    arrivals.take_places(play, before)


def board(play: BattlePlay, words: Words) -> None:
    boarder = ships.board(play, words)
    play.detach(boarder, lambda effect: effect.name == DRIFTING)


def remove(play: BattlePlay, words: Words) -> None:
    unit = play[who(play, words, fits=is_tangible)]
    active = play.fight.active
    remove_with(play, unit, [each for each in play.everyone() if each.aboard == unit.id], "board")
    if active and active.id not in play.fight.combatants:
        turns.next_turn(play)
