"""A last check on a reading: that what it claims to have understood is all in its rule."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tacship.kits.sf2e.ability_text import values, vocabulary
from tacship.kits.sf2e.ability_text.reading import Keys, Span
from tacship.kits.sf2e.ability_text.tokens import plain

#: Not the dice of a long time, nor a condition that only describes, as in "the fleeing ship".
_STATED = re.compile(
    r"\b(?=\w)(?:(?P<dice>\d{1,2}d\d{1,3})\b(?![+\d]{0,4} (?:minute|hour|day|week|month|year))"
    r"|dc (?P<dc>\d{1,2})"
    r"|(?P<verb>sicken|stun|frighten|enfeebl|stupef)\w{0,4}"
    r"(?= (?:those|them|it|each|all|creatures))"
    r"|(?P<adjacent>adjacent)(?= (?:zones|creatures|enemies|starships))"
    r"|(?P<distance>\d{1,3})[ -](?:foot|feet|zones?)(?![ -](?:tall|high|wide|deep))"
    r"|(?<![\w+]d)(?P<count>\d{1,2}) (?P<period>round|minute|hour|day)s?"
    r"|(?<=[ (][+-])(?P<amount>\d{1,2})(?= [a-z ]{0,13}(?:bonus|penalty))"
    r"|(?P<limit>living|non-[a-z]{3,20}|smaller|larger|undead|breathing|flying|tech)"
    r"(?! creatures? (?:aboard|on ?board))"
    r"(?= (?:creature|starship|enem|target|all[yi]|foe))"
    rf"|(?<! of )(?<! or )(?<!the )(?<! a )(?P<condition>{vocabulary.CONDITION}))\b"
)
_NUMBER = re.compile(r"\b\d{1,9}\b")


def unaccounted(text: str, unread: tuple[Span, ...], keys: Keys) -> list[str]:
    """Return the numbers, conditions and limits that are neither in the rule nor marked."""
    found = list(_STATED.finditer(plain(text)))
    if not found:
        return []
    rule = " ".join(_values(keys)).lower()
    lost = []
    if keys.get("trigger") == "drops-to-zero":
        # It is spared these.
        rule += " unconscious dying"
    for stated in found:
        is_marked = any(start <= stated.start() < end for start, end in unread)
        if not is_marked and not _is_in(rule, stated):
            lost.append(text[slice(*stated.span())])
    return lost


def _is_in(rule: str, stated: re.Match[str]) -> bool:
    if limit := stated["limit"]:
        if limit == "smaller" and "up to " in rule:
            return True
        return limit in rule or (limit.startswith("non-") and "foe" in rule)
    if words := stated["dice"] or stated["condition"] or stated["verb"]:
        return values.usual_name(words) in rule
    numbers = _numbers_in(rule)
    if stated["adjacent"]:
        return not numbers.isdisjoint(("1", "5"))
    if stated["period"]:
        rounds = int(stated["count"]) * values.ROUNDS[stated["period"]]
        # A stage's interval and an onset are kept as words.
        return str(rounds) in numbers or stated[0] in rule or "stages" in rule
    return (stated["dc"] or stated["distance"] or stated["amount"]) in numbers


@lru_cache(maxsize=1)
def _numbers_in(rule: str) -> frozenset[str]:
    return frozenset(_NUMBER.findall(rule))


def _values(value: object) -> Iterator[str]:
    """Yield the names and values in some keys, apart from notes, which only quote the text."""
    if isinstance(value, dict):
        for key, each in value.items():
            if key != "note":
                yield key.replace("_", "-")
                yield from _values(each)
    elif isinstance(value, list):
        for each in value:
            yield from _values(each)
    else:
        yield str(value)
