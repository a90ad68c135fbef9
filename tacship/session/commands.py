"""The commands that a session adds to a rule set's: edit, keep, reload, carry, amend, title."""

import tomllib
from functools import partial

from tacship.core.commands.answers import Mode
from tacship.core.commands.field_values import offer_values
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.targets import who
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import IncompleteLine, Words
from tacship.core.errors import Location
from tacship.core.loading.documents import as_typed, with_value_at
from tacship.core.models import plain_text, printable
from tacship.core.secrets import GM_ONLY
from tacship.files.encounters.encounter_file import JOINING
from tacship.files.saves.save import Save


def _edit(save: Save, play: AnyPlay, words: Words) -> None:
    unit = play[who(play, words)]
    declared = type(unit.sheet).model_fields
    words.offer([*as_typed(unit.sheet), *(each.alias or key for key, each in declared.items())])
    path = words.take("the key").text.lower().replace("-", "_").split(".")
    location: Location = tuple(max(int(s[:6]) - 1, 0) if s.isdecimal() else s for s in path)
    key = ".".join(path)
    save.rules.fields.refuse_change(words, unit, key, total=key in save.rules.fields.pools)
    if key in declared and declared[key].annotation is bool:
        words.offer(("true", "false"))
    offer_values(words, unit.sheet, ".".join(part for part in location if isinstance(part, str)))
    typed = words.rest_as_typed()
    if not typed:
        raise IncompleteLine("Give the value, or none")
    value = _value(typed)
    fields = with_value_at(as_typed(unit.sheet), location, value)
    save.rules.editing().refit(play, unit.id, fields)
    sheet = play[unit.id].sheet
    if sheet.name != unit.sheet.name:
        play.rename(unit.id, sheet.name)
    # A TOML string can spell a control character with an escape.
    worded = printable(f"{_spaced(' '.join(path))} is {_in_words(value)}")
    play.log(f"{GM_ONLY}{unit.name}: {worded}")


def _spaced(key: str) -> str:
    return key.replace("_", " ")


def _in_words(value: object) -> str:
    """Word a TOML value for the log, as in: knife (attack 9, damage 1d4 piercing)."""
    if isinstance(value, dict):
        rest = {key: each for key, each in value.items() if key != "name"}
        terms = ", ".join(f"{_spaced(key)} {_in_words(each)}" for key, each in rest.items())
        if "name" not in value:
            return terms or "none"
        return f"{value['name']} ({terms})" if terms else str(value["name"])
    if isinstance(value, list):
        return ", ".join(map(_in_words, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def _value(typed: str) -> object:
    """Read a TOML value. Anything that is not valid TOML is taken as text."""
    try:
        return None if typed.lower() == "none" else tomllib.loads(f"value = {typed}")["value"]
    except (ValueError, RecursionError):
        return typed


def _keep(save: Save, play: AnyPlay, words: Words) -> None:
    from tacship.files.library.keeping import keep_in_library

    unit = play[who(play, words)]
    if words.keyword("as-is"):
        from tacship.session.keeping import keep_as_is

        keep_as_is(save, play, unit, words.rest_as_typed().strip('"'))
        return
    fields = {k: v for k, v in as_typed(unit.sheet).items() if k not in JOINING}
    fields["name"] = words.rest_as_typed().strip('"') or unit.sheet.name
    table = save.rules.editing().table_of(play.fight, unit.id)
    path = keep_in_library(save.rules, table, fields, write=play.answers.mode is not Mode.PREVIEW)
    play.log(f"{GM_ONLY}{fields['name']} goes into your library, as {path.name}", "accent")


def _title(play: AnyPlay, words: Words) -> None:
    title = plain_text(words.rest_as_typed())
    if not title:
        raise IncompleteLine("Give the title")
    play.update(title=title)
    play.log(f"{GM_ONLY}This fight is now called {title}", "dim")


def _public_title(play: AnyPlay, words: Words) -> None:
    title = plain_text(words.rest_as_typed())
    if not title:
        raise IncompleteLine("Give the title, or none for the ship's name")
    play.update(public_title="" if title.lower() == "none" else title)
    shown = play.fight.public_title or play[play.fight.us].name
    play.log(f"{GM_ONLY}The players now see this fight as {shown}", "dim")


def file_verbs(save: Save) -> dict[str, Verb[AnyPlay]]:
    """Return the commands by name. Those with no function are run by Session itself."""
    verbs: tuple[Verb[AnyPlay], ...] = (
        Verb(
            "edit",
            "WHO KEY VALUE",
            "Change anything on a sheet, as in: edit hulk strikes.1.damage 2d8 fire",
            partial(_edit, save),
            verbatim=True,
        ),
        Verb(
            "keep",
            "WHO [as-is] [NAME]",
            "Save a sheet to your library: as-is, with its damage and what the party knows.",
            partial(_keep, save),
        ),
        Verb(
            "reload",
            "",
            "Take what has changed in the encounter file. Damage and places stay.",
            itemized=True,
        ),
        Verb("carry", "", "Write what has happened to the party into its file.", itemized=True),
        Verb("encounter", "PATH", "Say where this fight's encounter file is now.", verbatim=True),
        Verb(
            "amend",
            "BACK LINE",
            "Change the command given so many back, and replay the later ones.",
            verbatim=True,
        ),
        Verb(
            "decline",
            "[EVENT]",
            "Take back the last event, keeping the command that set it off. Or give a number.",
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
    return {verb.name: verb._replace(in_events=False) for verb in verbs}
