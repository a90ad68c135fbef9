"""Reading an ability that marks its target, so that Strikes against it do more."""

import re

from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.durations import stated_duration
from tacship.kits.sf2e.ability_text.findings import Findings, NotUnderstood, Result
from tacship.kits.sf2e.ability_text.reading import Keys
from tacship.kits.sf2e.ability_text.tokens import Lexer, Token

_MARKED = re.compile(
    r"\b(?:th(?:at|e)(?: marked| designated| chosen| painted| tagged)? "
    r"(?:starship|ship|creature|target|foe|enemy)"
    r"|(?:its|their|his|her|the|that) (?:quarry|prey|mark))\b(?!')"
    r"|(?:(?<=against )|(?<=hits )|(?<=hit ))it\b"
)
_BY_THE_MARKED = re.compile(
    r"(?<!against )(?<!hits )(?<!strike )\b(?:that|the) "
    r"(?:starship|ship|creature|target|foe|enemy) (?:hit|strike|attack|deal|gain)s\b"
)
_BEFORE = re.compile(r"before the (start|beginning|end) of (SELF's|its|their|this)( next)? turn")
_EACH_ROUND = re.compile(r"first time (?:each|in a|per) round|once per round|in a round")
#: Any other word might limit the mark in a way that the rules cannot follow.
_PLAIN_WORDS = re.compile(
    r"SELF(?:'s)?|the|an?|its?|their|they|s?he|his|her|next|first|time|each|any|all|all(?:y|ies|ied)"
    r"|(?:strike|attack|hit|deal|take|gain|roll)s?|that|against|to|with|and|or|when(?:ever)?|made"
    r"|by|from|successful|starships|,"
)
_OWN = re.compile(r"SELF|\b(?:its|their|his|her) (?:next )?(?:strike|attack)|^it\b")
_OWN_TOO = re.compile(r"(?:SELF|\bit) (?:and|or) |(?:and|or) SELF(?!')")
_ALLIES = re.compile(r"\ball(?:y|ies|ied)\b")
_STRIKING = re.compile(r"\b(?:strike|attack|hit)s?\b|deals? (?:against|to)")


def read_mark(findings: Findings, lexer: Lexer, tokens: list[Token]) -> bool:
    """Read "its allies' Strikes against that ship deal 1d6 extra damage", if that is what it is."""
    whom = findings.place.get("mentioned")
    if whom is None or whom.several or whom.side == "ally" or whom.on != "target":
        return False
    if findings.is_passive or findings.has_begun or not findings.context.name:
        return False
    boons = [token for token in tokens if _is_boon(token)]
    if len(boons) != 1:
        return False
    boon, lasts = boons[0], stated_duration(tokens)
    said = " ".join(_worded(token, lexer) for token in tokens if token not in (boon, lasts))
    said = said.replace("allies'", "allies")
    if _BY_THE_MARKED.search(said):
        return False
    before, is_each_round = _BEFORE.search(said), _EACH_ROUND.search(said)
    said, times_named = _MARKED.subn("", _EACH_ROUND.sub("", _BEFORE.sub("", said)))
    if not times_named or not all(map(_PLAIN_WORDS.fullmatch, said.split())):
        return False
    if boon.kind == "damage" and not _STRIKING.search(said):
        return False
    try:
        ends = values.duration(lasts, "self", lexer) if lasts else _end_before(before)
    except NotUnderstood:
        return False
    is_for_allies = bool(_ALLIES.search(said))
    is_own = bool((_OWN_TOO if is_for_allies else _OWN).search(said))
    is_once = bool(re.search(r"\b(?:next|first)\b", said))
    mark: Keys = {"condition": findings.context.name} | ends
    mark["vs"] = "me" if is_own and not is_for_allies else "side"
    if boon.kind == "bonus":
        if is_each_round or not ends:
            return False
        mark["bonus"] = {"attacked": int(boon.parts["amount"])}
        mark |= {"type": boon.parts["type"]} if boon.parts["type"] else {}
        mark |= {"once": True} if is_once else {}
    elif is_once and not re.search(r"\b(?:hits?|successful)\b", said):
        # A miss would use it up too.
        _add_damage(findings, boon, "this is the next Strike against it")
    else:
        _add_damage(findings, boon, "")
    if boon.kind == "damage" and (is_once or is_each_round):
        findings.add_trait("first hit each round" if is_each_round else "first hit")
    if boon.kind == "damage" and is_for_allies and not is_own:
        findings.add_trait("allies only")
    findings.victims = whom
    if not findings.place.keys() & {"within", "range"}:
        findings.keys["range"] = "sensors" if findings.is_ship else "any"
    findings.results.append(Result("mark", mark, sentence=findings.sentence, is_timed=True))
    return True


def _is_boon(token: Token) -> bool:
    if token.kind == "bonus":
        return token.parts["to"].startswith("attack") and token.parts["amount"].startswith("+")
    return token.kind == "damage" and bool(re.search("extra|additional", token.text))


def _worded(token: Token, lexer: Lexer) -> str:
    if token.kind == "self":
        return "SELF's" if token.text.endswith("'s") else "SELF"
    return lexer.plain[token.start : token.end]


def _end_before(before: re.Match[str] | None) -> Keys:
    if before is None:
        return {}
    if before[1] != "end":
        return {"rounds": 1}
    return {"until": "next-turn-end" if before[3] else "turn-end"}


def _add_damage(findings: Findings, hurt: Token, proviso: str) -> None:
    damage, asked = values.damage(hurt), {"if": proviso} if proviso else {}
    findings.keys["after_hit"] = ["any"]
    findings.keys["success"] = [{"damage": damage} | asked]
    findings.keys["critical_success"] = [{"damage": values.doubled(damage)} | asked]
