"""`set`, and the FIELD VALUE pairs that it shares with `add`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.targets import who
from tacship.core.commands.words import Word, Words, is_option, whole_name_length
from tacship.core.errors import Refusal, unknown
from tacship.core.names import slug
from tacship.core.secrets import GM_ONLY
from tacship.core.state.fight import PARTY, Combatant
from tacship.core.state.stat_block import StatBlock

S = TypeVar("S", bound=StatBlock)
#: Takes the rule set's own Play, the words after the field, and its own kind of combatant.
Setter = Callable[[Any, Words, Any], None]

_SETTINGS = dict.fromkeys(("on", "yes", "true"), True) | dict.fromkeys(
    ("off", "no", "false"), False
)


#: What is a modifier, and so is written with a sign, is not among these.
_TOTALS = (
    *("max_hp", "max_sp", "max_resolve", "ac", "speed", "hardness", "threshold", "regen"),
    *("broken_threshold", "fortify", "sensor_range", "tier", "climb", "fly"),
    *("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
)
#: These may be below zero, so only a plus shows that a change is meant.
_BELOW_ZERO = ("zone", "init", "level")
#: The verbs that raise and lower a number.
_CHANGED_BY = {"hp": {"+": "heal", "-": "damage"}, "sp": {"+": "shields"}}


def set_field(
    play: AnyPlay,
    words: Words,
    live: Mapping[str, Setter],
    sheet_fields: tuple[str, ...],
    revise: Callable[[Any, Words, Any, str], None],
) -> None:
    """All of `set`. A `live` field is on the combatant; `revise` reads any other onto its sheet."""
    if words.keyword("table"):
        _set_table(play, words)
        return
    unit = play[who(play, words)]
    field = _read_field(words, (*live, *sheet_fields))
    refuse_change(words, unit, field, total=field in live)
    if field in live:
        live[field](play, words, unit)
        return
    start = words.index
    revise(play, words, unit, field)
    if field in ("max_hp", "max_sp"):
        _keep_current(play, unit, field.removeprefix("max_"))
    value = " ".join(word.text for word in words.words[start : words.index])
    play.log(f"{GM_ONLY}{unit.name}: {field.replace('_', ' ')} is {value}")


def refuse_change(words: Words, unit: Combatant, field: str, *, total: bool) -> None:
    """Refuse the +5 of `set hulk hp +5`. `total` says that the field is known to be no modifier."""
    word = words.peek()
    if word is None or not (word.is_signed and word.is_amount):
        return
    sign, amount = word.text[0], word.text[1:]
    if field in _BELOW_ZERO:
        if sign == "-":
            return
    elif not (total or field in _TOTALS or field.endswith("_dc")):
        return
    remedy = "Give the new number, with no sign"
    if verb := _CHANGED_BY.get(field, {}).get(sign):
        remedy = f"Write {verb} {slug(unit.name)} {amount}, or give the new number"
    raise Refusal(f"'{word.text:.40}' is a change, and {field} takes a new value. {remedy}")


def _keep_current(play: AnyPlay, before: Combatant, pool: str) -> None:
    """A new sheet keeps the damage taken, but the pencil changes only the number that it names."""
    most = play[before.id].sheet.on_file(pool)
    if most is not None and before.sheet.on_file(pool):
        play.change(before.id, **{pool: min(getattr(before, pool), most)})


def _set_table(play: AnyPlay, words: Words) -> None:
    """SETTING on|off. One that is no mere switch may be given a number instead."""
    table = play.fight.table
    settings = type(table).model_fields
    name = words.one_of("switch", settings)
    value = None if settings[name].annotation is bool else words.maybe_number(name)
    if value is None:
        words.offer(("on", "off"))
        if not (word := words.peek()) or word.keyword not in _SETTINGS:
            raise Refusal(f"Write set table {name} on, or off")
        value = _SETTINGS[words.take("on or off").keyword]
    play.update(table=table.revised(**{name: value}))
    play.log(play.fight.table.ruling(name), "dim")


def with_value(sheet: S, field: str, words: Words, lists: tuple[str, ...] = ()) -> S:
    """Read one field's value onto a sheet. `max_hp` is its `hp`, and an unknown field a skill."""
    field = field.removeprefix("max_")
    if field not in type(sheet).model_fields:
        return sheet.with_number(slug(field), words.number(field))
    if type(sheet).model_fields[field].annotation is bool:
        # A switch that is named alone is on.
        return sheet.revised(**{field: _SETTINGS[words.keyword(*_SETTINGS) or "on"]})
    value = words.take(f"a value for {field}").text
    listed = [part for part in value.split(",") if part not in ("", "none")]
    return sheet.revised(**{field: listed if field in lists else value})


def read_fields(
    words: Words,
    sheet: S,
    fields: tuple[str, ...],
    with_field: Callable[[S, str, Words], S],
    kinds: Mapping[str, str],
) -> tuple[S, str | None]:
    """The rest of `add`. Return the sheet, and the table that any `kind` names among `kinds`."""
    table, fields = None, (*fields, "kind") if kinds else fields
    words.offer(fields)
    while words:
        field = _read_field(words, fields)
        if field == "kind":
            table = words.name("kind", kinds)
        else:
            sheet = with_field(sheet, field, words)
    return sheet, table


def starts_with_field(words: Sequence[Word], fields: tuple[str, ...]) -> bool:
    """Say whether the first of these words opens a FIELD VALUE pair of `add`."""
    first = words[0]
    if first.quoted:
        return False
    if is_option(first, (*fields, "kind")) or first.keyword.endswith("-lore"):
        return True
    return whole_name_length(words, [slug(field) for field in fields]) > 0


def _read_field(words: Words, fields: tuple[str, ...]) -> str:
    words.offer(fields)
    # A field of two words may be typed as two, and any may have its number against it.
    words.separate()
    words.unglue(fields)
    words.join(whole_name_length(words.ahead(), [slug(field) for field in fields]))
    typed = words.take("the field").text
    field = typed.lower().replace("-", "_").replace(" ", "_")
    if field not in fields and not field.endswith("lore"):
        raise unknown(typed, "field", fields)
    return field


def say(play: AnyPlay, unit: Combatant, text: str, *, private: bool = False) -> None:
    hush = GM_ONLY if private and unit.side != PARTY else ""
    play.log(f"{hush}{play.called(unit.id)}: {text}")


def read_pool(words: Words, unit: Combatant, field: str) -> int:
    value, most = words.number(field, 0), unit.sheet.on_file(field)
    if most is not None and value > most:
        raise Refusal(f"{unit.name}'s maximum is {most}. Raise it with set {unit.id} max_{field} N")
    return value


def require(has: object, unit: Combatant, what: str) -> None:
    if not has:
        raise Refusal(f"{unit.name} has no {what}")


def counter(field: str, most: int) -> Setter:
    def setter(play: AnyPlay, words: Words, unit: Combatant) -> None:
        value = words.number(field, 0, most)
        play.change(unit.id, **{field: value})
        say(play, unit, f"{field.replace('_', ' ')} {value}", private=True)

    return setter


def read_switch(words: Words) -> bool:
    return words.name("setting", _SETTINGS)


def _name(play: AnyPlay, words: Words, unit: Combatant) -> None:
    name = unit.sheet.revised(
        name=" ".join(w.as_name for w in [words.take("the name"), *words.rest()])
    ).name
    play.rename(unit.id, name)
    play.log(f"{GM_ONLY}{unit.name} is now {name}")


def _side(play: AnyPlay, words: Words, unit: Combatant) -> None:
    require(unit.id != play.fight.us, unit, "other side to be on")
    play.change(unit.id, side=words.one_of("side", ("party", "enemy")))
    say(play, unit, f"on the {play[unit.id].side}'s side")


def _hp(play: AnyPlay, words: Words, unit: Combatant) -> None:
    value = read_pool(words, unit, "hp")
    play.change(unit.id, hp=value, taken=0)
    say(play, unit, f"{unit.pool_name} {value}", private=True)


def _hidden(play: AnyPlay, words: Words, unit: Combatant) -> None:
    if read_switch(words):
        play.hide(unit.id)
    else:
        play.reveal(unit.id)


def _out(play: AnyPlay, words: Words, unit: Combatant) -> None:
    if read_switch(words):
        raise Refusal(f"Write out {unit.id}")
    play.bring_back(unit.id)
    say(play, unit, "back in the fight")


#: The live fields of every rule set. One with more to do wraps the setter here.
SETTERS: dict[str, Setter] = {
    "hp": _hp,
    "hidden": _hidden,
    "out": _out,
    "name": _name,
    "side": _side,
}
