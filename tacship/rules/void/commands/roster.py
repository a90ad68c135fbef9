"""The GM's pencil on the roster: who is in the fight, and on which deck."""

from tacship.core.commands.targets import who
from tacship.core.commands.words import Words
from tacship.core.gm_commands.roster import read_newcomer, remove_with
from tacship.core.gm_commands.set_fields import read_fields
from tacship.core.loading.setup import table_for
from tacship.core.secrets import GM_ONLY
from tacship.kits.decks import commands
from tacship.kits.decks.plan import square_name
from tacship.rules.void.commands.set_fields import ENTRY_FIELDS, SHEET_FIELDS, with_field
from tacship.rules.void.mechanics import arrivals, turns
from tacship.rules.void.mechanics.conditions import DRIFTING
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit, is_tangible
from tacship.rules.void.state.loadout import misplaced_keys
from tacship.rules.void.state.sheet import Sheet

_FIELDS = (*SHEET_FIELDS, *ENTRY_FIELDS)
_KINDS = {"ship": "enemies", "creature": "creatures", "object": "objects"}


def _table_of(unit: Unit) -> str | None:
    return table_for(unit.kind, unit.side, arrivals.TABLES)


def add(play: VoidPlay, words: Words) -> None:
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


def board(play: VoidPlay, words: Words) -> None:
    boarder = commands.board(play, words)
    play.detach(boarder, lambda effect: effect.name == DRIFTING)


def remove(play: VoidPlay, words: Words) -> None:
    unit = play[who(play, words, fits=is_tangible)]
    active = play.fight.active
    remove_with(play, unit, [each for each in play.everyone() if each.aboard == unit.id], "board")
    if active and active.id not in play.fight.combatants:
        turns.next_turn(play)
