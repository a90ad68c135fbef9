"""An ability that the GM types in words, with or without a name before it."""

import re
from collections.abc import Container
from itertools import count

from pydantic import ValidationError

from tacship.core import limits
from tacship.core.editing import TypedAbility
from tacship.core.library import Document
from tacship.core.names import slug
from tacship.kits.sf2e.ability_text import Context, Reading, plain_words, read_ability
from tacship.kits.sf2e.ability_text.reading import OUTCOME_KEYS
from tacship.kits.sf2e.content import DAMAGE_TYPES
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.arrivals import TABLES
from tacship.rules.tactical.state.sheet import Sheet
from tacship.rules.tactical.state.written_abilities import context_of

#: A name is in quotes, or ends at a colon or at a book's [two-actions].
_NAME = re.compile(r'"([^"]{1,80})":?|([^\W\d][^:,;.\[(]{0,79})(?::|(?=\[))')
#: Words with these in them are part of the rule, though a colon follows.
_IN_A_RULE = re.compile(
    r"\d+d\d|\bdc ?\d|^(?:on a )?(?:critical )?(?:success|failure|hit)$"
    r"|^(?:trigger|frequency|requirements?|effect|range|area|damage|cost|recharge)$",
    re.I,
)
#: What an action keeps when it is described anew, unless the words say otherwise.
_KEPT = ("name", "cost", "station")


def typed_ability(line: str, sheet: Document, table: str, old: Document) -> TypedAbility:
    """Read `[NAME:] TEXT` for a sheet of that table. `old` is the action that it will replace."""
    name, text = _split_name(line.strip())
    context = _context(sheet, table, old)._replace(name=name or str(old.get("name", "")))
    reading = read_ability(text, context)
    keys = {key: old[key] for key in _KEPT if key in old} | reading.keys
    taken = {slug(each) for each in (*context.strikes, *context.abilities)}
    keys = {"name": ""} | keys | {"name": context.name or _invented_name(reading, taken)}
    warnings = [*reading.doubts, *(f"Left to you: «{each}»" for each in reading.unread_text)]
    outcomes = (each for key in OUTCOME_KEYS for each in reading.keys.get(key, ()))
    is_untyped = any("bonus" in each and "type" not in each for each in outcomes)
    if is_untyped and "circumstance" not in text.lower():
        warnings.append("no type is given, so it counts as circumstance; or say status or item")
    rule = plain_words(keys, context.scale, reading.text)
    if reading.text:
        keys["summary"] = reading.text[: limits.LINE]
    return TypedAbility(keys, rule, warnings, reading.plays)


def _split_name(line: str) -> tuple[str, str]:
    found = _NAME.match(line)
    if found is None or (found[2] and _IN_A_RULE.search(found[2].strip())):
        return "", line
    return (found[1] or found[2]).strip(), line[found.end() :].strip()


def _invented_name(reading: Reading, taken: Container[str]) -> str:
    """Name it after its damage and its area, as in Electricity Cone."""
    kinds = [word for word in str(reading.keys.get("damage", "")).split() if word in DAMAGE_TYPES]
    shape = str(reading.keys.get("area", "blast" if kinds else "ability")).split()[0]
    name = " ".join([*kinds[:1], shape]).title()
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in names if slug(each) not in taken)


def _context(sheet: Document, table: str, old: Document) -> Context:
    try:
        owner, action = (
            Sheet.model_validate(sheet),
            Action(name="?", station=old.get("station", ())),
        )
    except ValidationError:
        # The builder opens a file with mistakes, too.
        owner, action = Sheet(name="?"), Action(name="?")
    return context_of(owner, TABLES[table][0], action)
