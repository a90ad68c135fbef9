"""Reading a weapon's damage line: what it deals on every hit, and what else the line says."""

import re
from typing import NamedTuple

from tacship.importers.values import excerpt, leading_bracket
from tacship.kits.d20.damage_types import SHORT_TYPES
from tacship.kits.sf2e.content import DAMAGE_TYPES

#: Long enough to take in an amount that is past a limit, so that the rules can say which.
DIGITS = r"\d{1,20}"
_DICE = rf"{DIGITS}d{DIGITS}(?: ?[+-] ?{DIGITS}(?:d{DIGITS})?){{0,4}}"
#: What the rules called these types before they were remastered.
_OLD_TYPES = {"negative": "void", "positive": "vitality", "electric": "electricity"}
_ALIGNED = re.compile(r"(?<=\d )(?:good|evil|lawful|chaotic)\b")

_PART = re.compile(
    rf"(?:an additional )?(?P<dice>{_DICE}|{DIGITS})(?![\w.]\d|\d)(?P<persistent> persistent)?"
    r"(?: ?(?!damage\b|or\b)(?P<type>[a-z]+))?(?: damage)?",
    re.I,
)
_JOINER = re.compile(r",? (?:plus|and|\+(?= \d+d\d+ [a-z])) |, (?=\d)|\([^()]{0,300}\)", re.I)
_MARK = re.compile(r"[;.(]")
_CHOICE = re.compile(r"(?:,? or |, |/)([a-z]+)\b(?: damage)?", re.I)
_CONDITIONAL = re.compile(
    r"\W*(?:on|if|against|vs|versus|when|while|to|per|for|unless|with|each|at|after|DC)\b", re.I
)


class DamageLine(NamedTuple):
    #: In our notation.
    dealt: str
    #: The types that it may deal in place of its first, as in "cold or void".
    other_types: list[str]
    #: What is listed beside the damage, such as "Grab".
    riders: str
    #: What follows a semicolon or a full stop, or is in a last bracket.
    aside: str
    doubts: list[str]


def damage_type(word: str) -> str | None:
    word = word.lower()
    return word if word in DAMAGE_TYPES else SHORT_TYPES.get(word) or _OLD_TYPES.get(word)


def read_damage(text: str) -> DamageLine:
    """Read "2d6 + 4 P plus 1d4 bleed and Grab; on a critical hit, ..."."""
    listed, aside = _without_aside(_ALIGNED.sub("spirit", text))
    parts: list[str] = []
    riders: list[str] = []
    other_types, doubts = [], []
    for piece in _pieces(listed):
        part = _PART.match(piece)
        kind = damage_type(part["type"] or "") if part else None
        rest = piece[part.end() :] if part else piece
        if part and part["type"] and not kind:
            rest = piece[part.start("type") :]
        # "2 rounds" is no damage, and "1d6 fire on a critical hit" is not dealt on every hit.
        is_amount = part and (kind or not rest or "d" in part["dice"].lower())
        if part is None or not is_amount or ((parts or riders) and _CONDITIONAL.match(rest)):
            riders.append(piece)
            if parts and damage_type(piece):
                doubts.append(f"It is also of the type {piece}, and is dealt as its first type")
            continue
        while (choice := _CHOICE.match(rest)) and (other := damage_type(choice[1])):
            rest = rest[choice.end() :]
            if parts:
                doubts.append(f"'{excerpt(piece)}' is dealt as its first type")
            else:
                other_types.append(other)
        parts.append(_notation(part, kind))
        if rest := rest.strip(" ,."):
            riders.append(rest)
            if re.match(r"or \d|\W*\d", rest) or (part["type"] and not kind):
                doubts.append(f"Its damage is '{excerpt(piece)}', and is read as {parts[-1]}")
    return DamageLine(" plus ".join(parts), other_types, " and ".join(riders), aside, doubts)


def _notation(part: re.Match[str], kind: str | None) -> str:
    words = [part["dice"].replace(" ", "").lower()]
    # Bleed is always persistent, though not every source says so.
    if part["persistent"] or kind == "bleed":
        words.append("persistent")
    return " ".join([*words, kind] if kind else words)


def _without_aside(text: str) -> tuple[str, str]:
    if not _MARK.search(text):
        return text, ""
    outside = re.sub(r"\([^()]{0,300}\)", lambda bracket: "_" * len(bracket[0]), text)
    stop = re.search(r";|(?<!\bvs)(?<!\bft)\.(?: |$)", outside)
    listed, aside = (text[: stop.start()], text[stop.end() :]) if stop else (text, "")
    # A bracket straight after the damage is about the whole weapon, and not about one rider.
    plain, bracket, rest = listed.partition(" (")
    inside, after = leading_bracket(f"({rest}")
    if bracket and inside and not after and _PART.fullmatch(_pieces(plain)[-1]):
        listed, aside = plain, "; ".join(filter(None, (inside, aside.strip())))
    return listed, aside.strip()


def _pieces(text: str) -> list[str]:
    """Split at "plus" and "and", outside brackets."""
    pieces, start = [], 0
    for joiner in _JOINER.finditer(text):
        if not joiner[0].startswith("("):
            pieces.append(text[start : joiner.start()])
            start = joiner.end()
    pieces.append(text[start:])
    return [piece.strip(" ,") for piece in pieces if piece.strip(" ,")] or [""]
