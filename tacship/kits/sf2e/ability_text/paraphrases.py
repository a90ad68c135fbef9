"""Rewriting ships' and hazards' turns of phrase as ones that the grammar has a shape for.

Each new token keeps the place of the words that it stands for.
"""

import re

from tacship.kits.sf2e.ability_text.clauses import VERBS
from tacship.kits.sf2e.ability_text.findings import Findings
from tacship.kits.sf2e.ability_text.tokens import Token

_MOVING = re.compile(r"(push|pull)(?:es|s|ing)?")
_DRAINING = re.compile(r"(?:drain|siphon|steal|sap)(?:s|ing)?")
_ATTACKING = ("attacks", "shoots", "strikes")
_OWN_CREW = ("crew", "pilot", "captain")
_HIT = ("hit", "struck", "damaged")


def paraphrased(tokens: list[Token], findings: Findings) -> list[Token]:
    if findings.context.hazard and tokens and tokens[-1].text in ("each round", "each turn"):
        # That is what a routine is.
        tokens = tokens[:-1] if findings.context.name.startswith("Routine") else tokens
    tokens = _without_own_crew(tokens)
    for at, token in enumerate(tokens[:-1]):
        if token.kind not in ("word", "term"):
            continue
        if token.text in _ATTACKING and tokens[at + 1].kind == "who":
            return _as_a_strike(tokens, at, findings)
        if moving := _MOVING.fullmatch(token.text):
            return _as_being_moved(tokens, at, moving[1])
        if _DRAINING.fullmatch(token.text):
            return _as_losing(tokens, at)
        if token.text in _HIT and findings.strike and at:
            return _as_on_a_hit(tokens, at, findings)
    return tokens


def _without_own_crew(tokens: list[Token]) -> list[Token]:
    """Make what "the Corsair's captain" does, or the check that they attempt, the ship's own."""
    if len(tokens) < 3 or tokens[0].kind != "self" or tokens[1].text not in _OWN_CREW:
        return tokens
    if tokens[2].kind not in ("word", "check") or tokens[2].text in ("members", "member", "in"):
        return tokens
    return [tokens[0]._replace(text="it", end=tokens[1].end), *tokens[2:]]


def _comma(token: Token) -> Token:
    return token._replace(kind="joiner", text=",")


def _as_being_moved(tokens: list[Token], at: int, verb: str) -> list[Token]:
    """Make "pulls each ship within 4 zones 1 zone closer" "each ship ... is pulled 1 zone"."""
    far = next((t for t in tokens[at + 2 : at + 7] if t.kind in ("distance", "joiner")), None)
    if tokens[at + 1].kind != "who" or far is None or far.kind != "distance":
        return tokens
    end = tokens.index(far)
    moved = [far._replace(kind="becomes"), far._replace(kind="push", text=f"{verb}ed {far.text}")]
    rest = [each for each in tokens[end + 1 :] if each.text != "away"]
    return [*tokens[:at], _comma(tokens[at]), *tokens[at + 1 : end], *moved, *rest]


def _as_a_strike(tokens: list[Token], at: int, findings: Findings) -> list[Token]:
    """Make a hazard's "attacks the triggering creature" "makes a Strike against" it."""
    context = findings.context
    is_plain = at and not findings.has_numbers and not findings.has_begun
    if not (context.hazard and len(context.strikes) == 1 and is_plain):
        return tokens
    if any(each.kind in ("proviso", "who") for each in tokens[:at]):
        return tokens
    verb = tokens[at]
    strike = [verb._replace(kind="strike", text="makes a strike"), verb._replace(kind="word")]
    return [*tokens[:at], _comma(verb), *strike, *tokens[at + 1 :]]


def _as_losing(tokens: list[Token], at: int) -> list[Token]:
    """Make "drains 2d6 Shield Points from a starship" "deals 2d6 to its shields only"."""
    if len(tokens) < at + 4:
        return tokens
    verb, points, origin = tokens[at : at + 3]
    if points.kind != "points" or not points.parts["pool"].startswith("s") or origin.text != "from":
        return tokens
    dealt = [
        verb._replace(kind="deals"),
        points._replace(kind="damage", text=f"{points.parts['amount']} damage"),
        points._replace(kind="shields_only"),
        origin._replace(text="to"),
    ]
    return [*tokens[:at], *dealt, *tokens[at + 3 :]]


def _as_on_a_hit(tokens: list[Token], at: int, findings: Findings) -> list[Token]:
    """Make "a starship hit by the harpoon", after a Strike, "a starship that this Strike hits"."""
    rest = range(at + 1, min(at + 8, len(tokens)))
    end = next((end for end in rest if tokens[end].kind in (*VERBS, "save", "filler")), None)
    start = at - 1 if tokens[at - 1].text == "critically" else at
    text = "on a critical hit" if start < at else "on a hit"
    while start and tokens[start - 1].text in ("that", "that's", "is", "are", "who"):
        start -= 1
    if end is None or not start or tokens[start - 1].kind != "who":
        return tokens
    weapon = " ".join(each.text for each in tokens[at + 1 : end])
    names = ("strike", "attack", "this way", *map(str.lower, findings.context.strikes))
    if weapon and not any(name.removesuffix("s") in weapon for name in names):
        return tokens
    degree = tokens[start]._replace(kind="degree", text=text, end=tokens[end - 1].end)
    return [*tokens[:start], degree, *tokens[end:]]
