"""Which battle station a phrase makes malfunction, and on whose ship."""

import re

from tacship.kits.sf2e.ability_text.findings import Findings, NotUnderstood, Sentence, Who
from tacship.kits.sf2e.ability_text.tokens import Token
from tacship.kits.sf2e.ability_text.vocabulary import station_kind

_THEIR_OWN = re.compile(r"(?:its|their|the|that) (?:triggering |affected )?(?:battle )?station\b")


def which(token: Token, findings: Findings) -> str:
    """Return an outcome's `break`."""
    words, parts = re.sub(r"^ha(?:s|ve) ", "", token.text), token.parts
    if not findings.is_ship and not findings.context.hazard:
        raise NotUnderstood
    if parts["in_area"]:
        if findings.is_ship or not findings.place.keys() & {"area", "within"}:
            raise NotUnderstood
        return "in-area"
    if named := parts["named"]:
        return station_kind(named)
    is_all = words.startswith(("all", "any", "each"))
    if "unhelmed" in words:
        if not is_all:
            findings.leave(token.start, token.end, label="You pick the station: ")
        return "unhelmed" if is_all else "chosen"
    if is_all:
        return "all"
    if "random" in words:
        return "random"
    if words.startswith(("one", "a ", "two", "three")):
        # As in "a random station malfunctions (two stations on a critical failure)".
        is_random = any(each.keys.get("break") == "random" for each in findings.results)
        return "random" if is_random and "choice" not in words else "chosen"
    if words.startswith(("the nearest", "the closest", "the targeted", "the chosen")):
        return "chosen"
    if _THEIR_OWN.match(words):
        return "helmed"
    raise NotUnderstood


def others(token: Token, first: str) -> list[str]:
    """Return the `break` of each further station, as in "two stations" or "and gunnery"."""
    if named := token.parts["also"]:
        return [station_kind(named)]
    counted = re.match(r"(?:ha(?:s|ve) )?(two|three)", token.text)
    return [first] * {"two": 1, "three": 2}[counted[1]] if counted else []


def whose(sentence: Sentence, token: Token, station: str, subject: list[Token] | None) -> Who:
    """Return whom the outcome is on: a ship, or the creature that helms the station."""
    findings, gate = sentence.findings, sentence.gate
    if not findings.is_ship:
        # It is a hazard on a deck.
        if station == "helmed" and not findings.victims:
            raise NotUnderstood
        return Who() if station == "helmed" else Who("ship")
    if station == "helmed":
        if not gate or gate.roll.on not in ("crew", "helmers", "one-aboard"):
            raise NotUnderstood
        return Who(gate.roll.on)
    if subject:
        is_own = subject[0].kind == "self"
    else:
        has_other = findings.victims or findings.place.keys() & {"mentioned", "provoker"}
        last = sentence.subject or findings.subject
        is_own = last == Who("self") and "its " in token.text and not has_other
        is_own = is_own or bool(gate and (gate.roll.kind, gate.roll.on) == ("save", "self"))
    owner = token.parts["owner"]
    if is_own or (owner and sentence.lexer.is_owner(owner)):
        findings.subject = Who("self")
        return findings.subject
    findings.victims = findings.victims or Who()
    sentence.subject = findings.subject = Who()
    return Who()
