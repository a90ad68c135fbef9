"""Reading what holds for all who are in an aura, with no roll, for as long as they are."""

import re

from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.findings import Findings, NotUnderstood
from tacship.kits.sf2e.ability_text.reading import Keys
from tacship.kits.sf2e.ability_text.results import READERS, Said
from tacship.kits.sf2e.ability_text.sides import untested_limit
from tacship.kits.sf2e.ability_text.tokens import Token
from tacship.kits.sf2e.ability_text.vocabulary import THE_AURA

_INSIDE = rf"(?:in|within|inside) (?:{THE_AURA}|it)"
_WHERE = re.compile(rf"(?:(?:that|who) (?:is|are) )?{_INSIDE}")
_WHILE_THERE = re.compile(
    rf" (?:while|(?:for )?as long as) (?:(?:they|it)(?:'re|'s| are| is| remains?| stays?) )?"
    rf"(?:{_INSIDE}|there)$"
)
_VERBS = ("takes", "gains", "becomes")
_BETWEEN = ("and", ",", ";", "but", "while", "also")
#: These happen to a creature once, and do not come and go as it moves.
_NOT_HELD = ("prone", "stunned", "drained", "doomed", "wounded", "dying", "unconscious")
_ON = {"ally": "allies", "foe": "foes"}


def read_standing_aura(findings: Findings, plain: str, tokens: list[Token]) -> bool:
    """Read "Enemies in the aura take a -1 penalty to AC", if that is the whole sentence."""
    if not tokens or tokens[0].kind != "who" or not findings.is_passive or findings.context.hazard:
        return False
    if findings.by_hand or findings.keys.keys() & {"trigger", "after_hit", "if"}:
        return False
    if "aura" not in findings.place and (findings.unread or findings.has_begun):
        return False
    if any(token.kind in ("save", "damage", "arrival") for token in tokens):
        return False
    if lasting := _WHILE_THERE.search(plain, tokens[0].start, tokens[-1].end):
        tokens = [token for token in tokens if token.start < lasting.start()]
    starts = [at for at, token in enumerate(tokens) if token.kind == "who"]
    groups = [tokens[a:b] for a, b in zip(starts, [*starts[1:], len(tokens)], strict=True)]
    if len(groups) > 1 and any(values.limits_whom(group[0]) for group in groups):
        return False
    keys = dict(findings.keys)
    try:
        for at, group in enumerate(groups):
            _read_group(findings, plain, group, is_placed=bool(at or lasting))
    except NotUnderstood:
        findings.keys = keys
        return False
    return True


def _read_group(findings: Findings, plain: str, tokens: list[Token], *, is_placed: bool) -> None:
    """Read one subject, where it is, and what it has."""
    verb = next((at for at, token in enumerate(tokens) if token.kind in _VERBS), None)
    if verb is None:
        raise NotUnderstood
    who = values.who(tokens[0], findings)
    if who.on != "target" or tokens[0].text.startswith(("the ", "that ", "one ", "up to")):
        raise NotUnderstood
    if untested_limit(findings, tokens[0]) and not values.spares_own_kind(tokens[0], findings):
        raise NotUnderstood
    size = _size(findings, plain, tokens[1:verb], is_placed=is_placed)
    if findings.keys.setdefault("aura", size) != size:
        raise NotUnderstood
    on = {"on": _ON[who.side]} if who.side else {}
    held = [on | keys for keys in _held(findings, tokens[verb:])]
    findings.keys["in_aura"] = [*findings.keys.get("in_aura", ()), *held]


def _size(findings: Findings, plain: str, words: list[Token], *, is_placed: bool) -> int:
    kinds = [token.text if token.text == "of" else token.kind for token in words]
    if kinds in (["within"], ["within", "of", "self"], ["within", "of", "pronoun"]):
        if not words[0].parts["size"]:
            raise NotUnderstood
        return values.distance(words[0].parts, findings)
    is_inside = _WHERE.fullmatch(plain, words[0].start, words[-1].end) if words else is_placed
    size: int | None = findings.place.get("aura", findings.keys.get("aura"))
    if not is_inside or size is None:
        raise NotUnderstood
    return size


def _held(findings: Findings, tokens: list[Token]) -> list[Keys]:
    found, verb = [], ""
    for token in tokens:
        if token.kind in _VERBS:
            verb = token.kind
        elif token.kind in ("condition", "bonus"):
            found.append(READERS[token.kind](Said(token, verb, "", findings)).keys)
        elif token.text not in _BETWEEN:
            raise NotUnderstood
    if not found or any(each.get("condition") in _NOT_HELD or "once" in each for each in found):
        raise NotUnderstood
    bonuses = [each for each in found if "bonus" in each]
    for each in bonuses[1:]:
        # They would go by one name, and so replace each other.
        if each.get("type") != bonuses[0].get("type"):
            raise NotUnderstood
        bonuses[0]["bonus"] |= each["bonus"]
    return [each for each in found if "bonus" not in each] + bonuses[:1]
