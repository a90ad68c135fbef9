"""Who is in the fight, and how its rounds and the fight itself end."""

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.language.words import Words
from tacship.core.naming import who
from tacship.core.pencil.fields import read_fields
from tacship.core.pencil.roster import read_newcomer, read_outcome, remove_with
from tacship.core.secrets import GM_ONLY
from tacship.rules.narrative import rounds
from tacship.rules.narrative.forms import Sheet
from tacship.rules.narrative.play import SkirmishPlay
from tacship.rules.narrative.setup import MUSTER, enlist
from tacship.rules.narrative.verbs.fields import SHEET_FIELDS, with_field
from tacship.rules.narrative.vetting import mistakes_in

_FIELDS = (*SHEET_FIELDS, "name", "hp", "hp_now", "side", "hidden", "role", "resolve", "aboard")


def add(play: SkirmishPlay, words: Words) -> None:
    count, table, sheet = read_newcomer(
        play, words, Sheet, MUSTER.tables, _FIELDS, lambda unit: unit.table
    )
    sheet, _ = read_fields(words, sheet, _FIELDS, with_field, {})
    if table and sheet.notes:
        play.log(f"{GM_ONLY}{sheet.name}: {sheet.notes}", "dim")
    table = table or ("crew" if sheet.role or sheet.aboard else "enemies")
    for mistake in mistakes_in(sheet, table):
        raise mistake
    for newcomer in enlist(play, table, sheet, count):
        play.log_arrival(newcomer, "joins the fight")


def remove(play: SkirmishPlay, words: Words) -> None:
    unit = play[who(play, words)]
    carried = [other for other in play.fight.crew() if other.aboard == unit.id]
    remove_with(play, unit, carried, "set WHO aboard SHIP")


def next_(play: SkirmishPlay, words: Words) -> None:
    if play.fight.outcome:
        raise Refusal("The fight is over")
    play.answers.typed.extend(words.rest())
    rounds.next_round(play)


def end(play: SkirmishPlay, words: Words) -> None:
    word = words.peek()
    if word and word.quoted and word.text.strip() and not play.fight.outcome:
        victory = words.take("the victory").text.strip()[: limits.NAME]
        play.log(victory, "accent")
        rounds.finish(play, victory)
        return
    named = read_outcome(play, words, [unit for unit in play.everyone() if unit.is_foe])
    rounds.finish(play, named if word else rounds.outcome_so_far(play.fight))
