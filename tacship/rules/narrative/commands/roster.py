"""Who is in the fight, and how its rounds and the fight itself end."""

from tacship.core import limits
from tacship.core.commands.targets import who
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.gm_commands.roster import read_newcomer, read_outcome, remove_with
from tacship.core.gm_commands.set_fields import read_fields
from tacship.core.secrets import GM_ONLY
from tacship.rules.narrative.commands.set_fields import SHEET_FIELDS, with_field
from tacship.rules.narrative.mechanics import turns
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.setup.begin import READER, enlist
from tacship.rules.narrative.setup.validation import mistakes_in
from tacship.rules.narrative.state.sheet import Sheet

_FIELDS = (*SHEET_FIELDS, "name", "hp", "hp_now", "side", "hidden", "role", "resolve", "aboard")


def add(play: NarrativePlay, words: Words) -> None:
    count, table, sheet = read_newcomer(
        play, words, Sheet, READER.tables, _FIELDS, lambda unit: unit.table
    )
    sheet, _ = read_fields(words, sheet, _FIELDS, with_field, {})
    if table and sheet.notes:
        play.log(f"{GM_ONLY}{sheet.name}: {sheet.notes}", "dim")
    table = table or ("crew" if sheet.role or sheet.aboard else "enemies")
    for mistake in mistakes_in(sheet, table):
        raise mistake
    for newcomer in enlist(play, table, sheet, count):
        play.log_arrival(newcomer, "joins the fight")


def remove(play: NarrativePlay, words: Words) -> None:
    unit = play[who(play, words)]
    carried = [other for other in play.fight.crew() if other.aboard == unit.id]
    remove_with(play, unit, carried, "set WHO aboard SHIP")


def next_(play: NarrativePlay, words: Words) -> None:
    if play.fight.outcome:
        raise Refusal("The fight is over")
    play.answers.typed.extend(words.rest())
    turns.next_round(play)


def end(play: NarrativePlay, words: Words) -> None:
    word = words.peek()
    if word and word.quoted and word.text.strip() and not play.fight.outcome:
        victory = words.take("the victory").text.strip()[: limits.NAME]
        play.log(victory, "accent")
        turns.finish(play, victory)
        return
    named = read_outcome(play, words, [unit for unit in play.everyone() if unit.is_foe])
    turns.finish(play, named if word else turns.outcome_so_far(play.fight))
