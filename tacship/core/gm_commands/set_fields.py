"""The FIELD VALUE pairs of `set` and `add`."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, get_args

from tacship.core.commands.field_values import offer_values
from tacship.core.commands.play import AnyPlay, P
from tacship.core.commands.stat_blocks import S
from tacship.core.commands.words import Word, Words, is_option, whole_name_length
from tacship.core.errors import Refusal, unknown
from tacship.core.names import listing, slug
from tacship.core.secrets import GM_ONLY
from tacship.core.state.fight import PARTY, C, Combatant

#: Reads the words after a field, and changes the combatant.
Setter = Callable[[P, Words, C], None]

_SETTINGS = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
_START_AND_NUMBER = re.compile(r"([a-z_]+)=?[+-]?\d+", re.ASCII)
#: The verbs that raise and lower Hit Points.
HP_POOL = {"hp": {"+": "heal", "-": "damage"}}


class Fields(NamedTuple):
    """The fields of a rule set's stat blocks, as `add` and `set` take them."""

    of_add: tuple[str, ...]
    of_set: tuple[str, ...]
    #: The numbers that are given most often. Any start of one means it, even its first letter.
    usual: tuple[str, ...]
    #: Those that take a list, with commas.
    lists: tuple[str, ...]
    #: Numbers that are not modifiers. A signed value is refused, since it looks like a change.
    totals: tuple[str, ...]
    #: Totals that may be negative, for which only a plus sign is refused.
    below_zero: tuple[str, ...] = ()
    #: The fields that also have a `max_` field, each with the verbs that raise and lower it.
    pools: Mapping[str, Mapping[str, str]] = HP_POOL
    #: The table for each word that `kind` takes.
    kinds: Mapping[str, str] = {}
    #: A field that ends in this is a skill of the GM's own.
    skill_endings: tuple[str, ...] = ()
    #: A name for which `add` makes a stat block, and never copies one that is in the fight.
    stock_name: str = ""

    def starts(self, words: Sequence[Word]) -> bool:
        """Say whether the first of these words opens a FIELD VALUE pair of `add`."""
        first = words[0]
        if first.quoted:
            return False
        is_skill = any(first.keyword.endswith(f"-{ending}") for ending in self.skill_endings)
        if is_skill or is_option(first, (*self.of_add, "kind")):
            return True
        return whole_name_length(words, [slug(field) for field in self.of_add]) > 0

    def is_shortened(self, word: Word) -> bool:
        """Say whether a word is the start of a usual field, in small letters, and a number."""
        parts = _START_AND_NUMBER.fullmatch(word.text)
        return bool(parts and not word.quoted and any(f.startswith(parts[1]) for f in self.usual))

    def read(self, words: Words, fields: tuple[str, ...]) -> str:
        """Take the name of one of these fields, or a start that means only one of them."""
        words.offer(fields)
        # A field of two words may be typed as two, and any may have its number against it.
        words.separate()
        word = words.peek()
        glued = _START_AND_NUMBER.fullmatch(word.keyword) if word else None
        words.unglue([glued[1]] if glued and self._begun_by(glued[1], fields) else fields)
        words.join(whole_name_length(words.ahead(), [slug(field) for field in fields]))
        typed = words.take("the field").text
        field = typed.lower().replace("-", "_").replace(" ", "_")
        if field in fields or field.endswith(self.skill_endings):
            return field
        found = self._begun_by(field, fields)
        if not found:
            raise unknown(typed, "field", fields)
        if len(found) > 1:
            raise Refusal(f"'{typed}' could be {listing(found)}")
        return found[0]

    def _begun_by(self, start: str, fields: tuple[str, ...]) -> list[str]:
        found = [field for field in dict.fromkeys(fields) if start and field.startswith(start)]
        return [field for field in found if field in self.usual] or found

    def with_value(self, sheet: S, field: str, words: Words) -> S:
        """Read a field's value onto a sheet. `max_hp` is its `hp`, and an unknown field a skill."""
        field = field.removeprefix("max_")
        if field not in type(sheet).model_fields:
            return sheet.with_number(slug(field), words.number(field))
        if type(sheet).model_fields[field].annotation is bool:
            # A switch that is named alone is on.
            return sheet.revised(**{field: _SETTINGS[words.keyword(*_SETTINGS) or "on"]})
        offer_values(words, sheet, field)
        value = words.take(f"a value for {field}").text
        listed = [part for part in value.split(",") if part not in ("", "none")]
        return sheet.revised(**{field: listed if field in self.lists else value})

    def refuse_change(self, words: Words, unit: Combatant, field: str, *, total: bool) -> None:
        """Refuse the +5 of `set hulk hp +5`. `total` says that the field is not a modifier."""
        word = words.peek()
        if word is None or not (word.is_signed and word.is_amount):
            return
        sign, amount = word.text[0], word.text[1:]
        if field in self.below_zero:
            if sign == "-":
                return
        elif not (total or field in self.totals or field.startswith("max_")):
            return
        remedy = "Give the new number, with no sign"
        if verb := self.pools.get(field, {}).get(sign):
            remedy = f"Write {verb} {slug(unit.name)} {amount}, or give the new number"
        raise Refusal(f"'{word.text:.40}' is a change, and {field} takes a new value. {remedy}")


def keep_current(play: AnyPlay, before: Combatant, pool: str) -> None:
    """After `set` changes a pool's maximum, put its current value back, up to that maximum."""
    most = play[before.id].sheet.on_file(pool)
    if most is not None and before.sheet.on_file(pool):
        play.change(before.id, **{pool: min(getattr(before, pool), most)})


def set_table(play: AnyPlay, words: Words) -> None:
    """Read and apply a setting and its value: on or off, a number, or one of its own words."""
    table = play.fight.table
    settings = type(table).model_fields
    name = words.name("switch", {slug(setting): setting for setting in settings})
    kind = settings[name].annotation
    value: str | int | None = None
    if own_words := get_args(kind):
        value = words.keyword(*own_words)
        if value is None:
            raise Refusal(f"Write set table {slug(name)} {', or '.join(own_words)}")
    elif kind is not bool:
        value = words.maybe_number(name)
    if value is None:
        words.offer(("on", "off"))
        if not (word := words.peek()) or word.keyword not in _SETTINGS:
            raise Refusal(f"Write set table {name} on, or off")
        value = _SETTINGS[words.take("on or off").keyword]
    play.update(table=table.revised(**{name: value}))
    play.log(play.fight.table.ruling(name), "dim")


def log_change(play: AnyPlay, unit: Combatant, text: str, *, private: bool = False) -> None:
    prefix = GM_ONLY if private and unit.side != PARTY else ""
    play.log(f"{prefix}{play.called(unit.id)}: {text}")


def read_pool(words: Words, unit: Combatant, field: str) -> int:
    value, most = words.number(field, 0), unit.sheet.on_file(field)
    if field == "hp" and unit.max_hp_lost and value > (unit.max_hp or 0):
        raise Refusal(f"{unit.name}'s maximum is {unit.max_hp} for now, because of a condition")
    if most is not None and value > most:
        raise Refusal(f"{unit.name}'s maximum is {most}. Raise it with set {unit.id} max_{field} N")
    return value


def require(has: object, unit: Combatant, what: str) -> None:
    if not has:
        raise Refusal(f"{unit.name} has no {what}")


def counter(field: str, most: int) -> Setter[AnyPlay, Combatant]:
    """Return the setter for a field that holds a number from 0 to `most`."""

    def setter(play: AnyPlay, words: Words, unit: Combatant) -> None:
        value = words.number(field, 0, most)
        play.change(unit.id, **{field: value})
        log_change(play, unit, f"{field.replace('_', ' ')} {value}", private=True)

    return setter


def read_switch(words: Words) -> bool:
    return words.name("setting", _SETTINGS)


def _set_name(play: AnyPlay, words: Words, unit: Combatant) -> None:
    typed = " ".join(word.as_name for word in [words.take("the name"), *words.rest()])
    name = unit.sheet.revised(name=typed).name
    play.rename(unit.id, name)
    play.log(f"{GM_ONLY}{unit.name} is now {name}")


def _set_side(play: AnyPlay, words: Words, unit: Combatant) -> None:
    require(unit.id != play.fight.us, unit, "other side to be on")
    play.change(unit.id, side=words.one_of("side", ("party", "enemy")))
    log_change(play, unit, f"on the {play[unit.id].side}'s side")


def _set_hp(play: AnyPlay, words: Words, unit: Combatant) -> None:
    value = read_pool(words, unit, "hp")
    play.change(unit.id, hp=value, taken=0)
    log_change(play, unit, f"{unit.pool_name} {value}", private=True)


def _set_hidden(play: AnyPlay, words: Words, unit: Combatant) -> None:
    if read_switch(words):
        play.hide(unit.id)
    else:
        play.reveal(unit.id)


def _set_out(play: AnyPlay, words: Words, unit: Combatant) -> None:
    if read_switch(words):
        raise Refusal(f"Write out {unit.id}")
    play.bring_back(unit.id)
    log_change(play, unit, "back in the fight")


#: The setters that every rule set has. One that has more to do wraps the setter from here.
SETTERS: dict[str, Setter[AnyPlay, Combatant]] = {
    "hp": _set_hp,
    "hidden": _set_hidden,
    "out": _set_out,
    "name": _set_name,
    "side": _set_side,
}
