"""The commands that reach outside the fight: to its encounter, its party and the library."""

import tomllib
from functools import partial
from typing import Any

from tacship import rules
from tacship.core.documents import as_typed, with_value_at
from tacship.core.errors import Location, Refusal
from tacship.core.language.answers import Mode
from tacship.core.language.verbs import Verb
from tacship.core.language.words import Unfinished, Words
from tacship.core.model import plain_text
from tacship.core.names import counted, listing, slug
from tacship.core.naming import who
from tacship.core.play import AnyPlay
from tacship.core.secrets import GM_ONLY
from tacship.core.statblock import StatBlock
from tacship.core.state import PARTY
from tacship.files import encounters
from tacship.files.saves import Save

#: They say how one copy joined one fight, so they are no part of a stat block.
_JOINING = ("from", "count", "reserve", "side", "init", "at", "aboard", *encounters.PLACING)
_DAMAGE = ("hp_now", "sp_now", "wrecked", "broken")


def _encounter(save: Save) -> encounters.EncounterFile:
    encounter = encounters.EncounterFile(encounters.path_of(save.origin.source))
    if encounter.rules.name != save.rules.name:
        raise Refusal("The encounter file is for other rules now")
    return encounter


def _edit(save: Save, play: AnyPlay, words: Words) -> None:
    unit = play[who(play, words)]
    words.offer(as_typed(unit.sheet))
    path = words.take("the key").text.lower().replace("-", "_").split(".")
    location: Location = tuple(max(int(s[:6]) - 1, 0) if s.isdecimal() else s for s in path)
    typed = words.rest_as_typed()
    if not typed:
        raise Unfinished("Give the value, or none")
    fields = with_value_at(as_typed(unit.sheet), location, _value(typed))
    sheet = type(unit.sheet).model_validate(fields)
    rules.blueprint(save.rules.name).refit(play, unit.id, sheet)
    if sheet.name != unit.sheet.name:
        play.rename(unit.id, sheet.name)
    play.log(f"{GM_ONLY}{unit.name}: {'.'.join(path)} is {typed}")


def _value(typed: str) -> Any:
    """TOML, where bare words stand for text."""
    try:
        return None if typed.lower() == "none" else tomllib.loads(f"value = {typed}")["value"]
    except (ValueError, RecursionError):
        return typed


def _keep(save: Save, play: AnyPlay, words: Words) -> None:
    from tacship.files.shelving import shelve

    unit = play[who(play, words)]
    fields = {k: v for k, v in as_typed(unit.sheet).items() if k not in (*_JOINING, *_DAMAGE)}
    fields["name"] = words.rest_as_typed().strip('"') or unit.sheet.name
    table = rules.blueprint(save.rules.name).table_of(play.fight, unit.id)
    path = shelve(save.rules, table, fields, write=play.answers.mode is not Mode.PREVIEW)
    play.log(f"{GM_ONLY}{fields['name']} goes into your library, as {path.name}", "accent")


def _reload(save: Save, play: AnyPlay, words: Words) -> None:
    words.finish()
    fresh, blueprint = _encounter(save).begin(play.fight.seed), rules.blueprint(save.rules.name)
    models = {key: reserve.sheet for key, reserve in fresh.reserves.items()}
    models |= {slug(unit.sheet.name): unit.sheet for unit in fresh.combatants.values()}
    changed = []
    for unit in play.everyone():
        twin = fresh.combatants.get(fresh.us if unit.id == play.fight.us else unit.id)
        sheet = twin.sheet if twin else models.get(slug(unit.sheet.name))
        if sheet is not None and (sheet := _over(unit.sheet, sheet)) != unit.sheet:
            blueprint.refit(play, unit.id, type(sheet).model_validate(as_typed(sheet)))
            changed.append(unit.name)
    # Whoever is new in the file waits in reserve, since the fight has moved on without them.
    known = {*(slug(unit.sheet.name) for unit in play.everyone()), *play.fight.retired}
    reserves: dict[str, Any] = dict(fresh.reserves)
    for unit in fresh.combatants.values():
        if slug(unit.sheet.name) not in known and unit.id not in (fresh.us, *play.fight.retired):
            # An ally's stat block belongs under enemies, so the table cannot give its side.
            sheet = unit.sheet.but(side=unit.side)
            waiting = {"table": blueprint.table_of(fresh, unit.id), "sheet": sheet}
            reserves[slug(unit.sheet.name)] = waiting
    play.fight = play.fight.revised(reserves=reserves, notes=fresh.notes)
    news = f"new numbers for {listing(changed, 'and')}" if changed else "no numbers have changed"
    play.log(f"{GM_ONLY}Reloaded: {news}; {counted(len(reserves), 'reserve')}", "accent")


def _over(old: StatBlock, new: StatBlock) -> StatBlock:
    """Numbers that were asked for in play are kept while the file has none."""
    learnt = {key: value for key, value in old if type(value) is int and getattr(new, key) is None}
    return new.but(**learnt, skills=old.skills | new.skills)


def _carry(save: Save, play: AnyPlay, words: Words) -> None:
    from tacship.files import parties

    words.finish()
    draft = parties.carry(_encounter(save), play.fight)
    if play.answers.mode is not Mode.PREVIEW:
        draft.write()
    where = draft.path.name if draft.saved else f"a new party, {draft.path.name}"
    play.log(f"{GM_ONLY}The party's damage goes on to the next fight, in {where}", "accent")
    if uncounted := [each.name for each in play.everyone() if each.side == PARTY and each.taken]:
        names = listing(uncounted, "and")
        play.log(f"{GM_ONLY}Not carried, until you set a max_hp: the damage to {names}", "warning")


def _title(play: AnyPlay, words: Words) -> None:
    title = plain_text(words.rest_as_typed())
    if not title:
        raise Unfinished("Give the title")
    play.update(title=title)
    play.log(f"{GM_ONLY}This fight is now called {title}", "dim")


def _public_title(play: AnyPlay, words: Words) -> None:
    title = plain_text(words.rest_as_typed())
    if not title:
        raise Unfinished("Give the title, or none for the ship's name")
    play.update(public_title="" if title.lower() == "none" else title)
    shown = play.fight.public_title or play[play.fight.us].name
    play.log(f"{GM_ONLY}The players now see this fight as {shown}", "dim")


def file_verbs(save: Save) -> dict[str, Verb]:
    verbs = (
        Verb(
            "edit",
            "WHO KEY VALUE",
            "Change anything on a sheet, as in: edit hulk strikes.1.damage 2d8 fire",
            partial(_edit, save),
            verbatim=True,
        ),
        Verb("keep", "WHO [NAME]", "Save a sheet to your library.", partial(_keep, save)),
        Verb(
            "reload",
            "",
            "Take new numbers and reserves from the encounter file. Damage and places stay.",
            partial(_reload, save),
        ),
        Verb("carry", "", "Write the party's damage into its file.", partial(_carry, save)),
        Verb(
            "amend",
            "BACK LINE",
            "Change the command given so many back, and replay the later ones.",
            verbatim=True,
        ),
        Verb("title", "TEXT", "Rename this fight, for your eyes only.", _title, verbatim=True),
        Verb(
            "public-title",
            "TEXT",
            "Set the title that the players see. With none it is their ship's name.",
            _public_title,
            verbatim=True,
        ),
    )
    return {verb.name: verb for verb in verbs}
