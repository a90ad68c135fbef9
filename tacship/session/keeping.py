"""`keep WHO as-is`: storing a foe who has survived, so that it can come back."""

from bisect import bisect_left
from functools import partial

from tacship.core.commands.answers import Mode
from tacship.core.commands.play import AnyPlay
from tacship.core.errors import Refusal
from tacship.core.library import Document, Library
from tacship.core.loading.documents import as_typed
from tacship.core.names import slug
from tacship.core.secrets import GM_ONLY
from tacship.core.state.fight import DEATHS, Combatant, Fight
from tacship.files.campaign import survivors
from tacship.files.encounters.party_members import PARTY_TABLES
from tacship.files.saves.save import Save

_GOES_INTO = "goes into"


def keep_as_is(save: Save, play: AnyPlay, unit: Combatant, name: str) -> None:
    """With no `name` it keeps its own, unless a stock entry of the library has that."""
    fight = play.fight
    table = save.rules.editing().table_of(fight, unit.id)
    if table in PARTY_TABLES:
        raise Refusal(f"{unit.name} is one of the party, whose damage is kept with carry")
    if unit.fate in DEATHS:
        play.forbid(f"{unit.name} is {unit.fate}")
    fields = survivors.as_it_is(save.rules, fight, unit.id)
    fields["name"] = name or survivors.name_to_keep(unit, play.library, partial(_was_kept, save))
    path, is_update = survivors.keep_survivor(
        save.rules,
        table,
        fields,
        lambda: _sheet_on_arrival(save, unit.id),
        write=play.answers.mode is not Mode.PREVIEW,
    )
    where = "is updated in" if is_update else _GOES_INTO
    state = survivors.in_words(fields, unit)
    back = f"add {slug(fields['name'])} brings it back"
    play.log(
        f"{GM_ONLY}{fields['name']} {where} your library ({state}), as {path.name}: {back}",
        "accent",
    )


def fallen_survivors(fight: Fight, library: Library) -> dict[str, Combatant]:
    """Return the foes who have died but are still kept as survivors, by their entries' names."""
    fallen = {}
    for foe in fight.opposition():
        for name in (foe.sheet.based_on or foe.sheet.name, foe.name):
            entry = library.entries.get(slug(name)) if foe.fate in DEATHS else None
            if entry and "survived" in entry.fields:
                fallen[str(entry.fields["name"])] = foe
    return fallen


def _was_kept(save: Save, name: str) -> bool:
    lines = (line.gm for step in save.history() for line in step.lines)
    return any(line.startswith(f"{name} {_GOES_INTO}") for line in lines)


def _sheet_on_arrival(save: Save, who: str) -> Document:
    steps = [0, *reversed([step.number for step in save.history()])]
    first = bisect_left(steps, True, key=lambda number: who in save.fight_at(number).combatants)
    return as_typed(save.fight_at(steps[first])[who].sheet)
