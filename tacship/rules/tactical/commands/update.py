"""`update`: bringing a PC in a fight up to date from their newer export."""

from tacship.core.commands.targets import who
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.library import Document
from tacship.core.loading.documents import as_typed
from tacship.core.names import slug
from tacship.core.secrets import GM_ONLY
from tacship.kits.resources import left, set_left
from tacship.kits.sf2e.character_updates import changes, updated_character
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.setup.begin import STAT_BLOCKS
from tacship.rules.tactical.state.fight import Unit


def update(play: TacticalPlay, words: Words) -> None:
    unit = play[who(play, words, "PC", lambda each: each.kind == "crew")]
    sheet, export = as_typed(unit.sheet), _export_of(play, unit)
    STAT_BLOCKS.refit(play, unit.id, updated_character(sheet, export))
    # What was spent stays spent, though there may be more to spend from.
    for key in unit.remaining.keys() & unit.sheet.resources.keys():
        spent = unit.sheet.resources[key] - (left(unit, key) or 0)
        set_left(play, unit.id, key, max(play[unit.id].sheet.resources.get(key, 0) - spent, 0))
    told = ", ".join(changes(sheet, export)) or "nothing has changed"
    play.log(f"{GM_ONLY}{unit.name} is updated: {told}", "accent")


def _export_of(play: TacticalPlay, unit: Unit) -> Document:
    for name in (unit.name, unit.sheet.name, unit.sheet.based_on or ""):
        entry = play.library.entries.get(slug(name))
        if entry and entry.table == "crew":
            return entry.fields
    raise Refusal(f"Your library has no PC called {unit.name}. Paste their export here instead")
