"""Reading an ability that marks its target, so that Strikes against it do more."""

import re

from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.durations import stated_duration
from tacship.kits.sf2e.ability_text.findings import Findings, Gate, NotUnderstood, Result
from tacship.kits.sf2e.ability_text.reading import Keys, Span
from tacship.kits.sf2e.ability_text.tokens import Lexer, Token

_MARKED = re.compile(
    r"\b(?:th(?:at|e)(?: marked| designated| chosen| painted| tagged)? "
    r"(?:starship|ship|creature|target|foe|enemy)"
    r"|(?:its|their|his|her|the|that) (?:quarry|prey|mark))\b(?!')"
    r"|(?:(?<=against )|(?<=hits )|(?<=hit ))it\b"
)
#: The one who is marked has to be the one who is struck.
_AS_VICTIM = re.compile(r"\b(?:against|to|hits?|strikes?) THEM|THEM(?= takes from)")
_STRIKER = re.compile(r"THEM|\b(?:against|to|hits|strikes) SELF(?!')")
_BEFORE = re.compile(r"before the (start|beginning|end) of (SELF's|its|their|this)( next)? turn")
_EACH_ROUND = re.compile(r"first time (?:each|in a|per) round|once per round|in a round")
#: Any other word might limit the mark in a way that the rules cannot follow.
_PLAIN_WORDS = re.compile(
    r"SELF(?:'s)?|the|an?|its?|their|they|s?he|his|her|next|first|time|each|any|all|all(?:y|ies|ied)"
    r"|(?:strike|attack|hit|deal|take|gain|roll)s?|that|against|to|with|and|or|when(?:ever)?|made"
    r"|by|from|successful|starships|,"
)
_OWN = re.compile(r"SELF|\b(?:its|their|his|her) (?:next )?(?:strike|attack)|^it deals")
_OWN_TOO = re.compile(r"(?:SELF|\bit) (?:and|or) |(?:and|or) SELF(?!')")
_ONCE = re.compile(r"\b(?:next|first)\b")
_ALLIES = re.compile(r"\ball(?:y|ies|ied)\b")
_OTHER_ROLLS = re.compile(r"attack(?:s| rolls?)?(?:,? and|,) (?:to )?(.{1,200})")
_STRIKING = re.compile(r"\b(?:strike|attack|hit)s?\b")


def read_mark(findings: Findings, lexer: Lexer, tokens: list[Token], gate: Gate | None) -> bool:
    """Read "its allies' Strikes against that ship deal 1d6 extra damage", if that is what it is."""
    if gate is None and (gate := _opening_gate(findings, tokens)):
        tokens = tokens[2:]
    whom = findings.victims or findings.place.get("mentioned")
    if whom is None or whom.several or whom.side == "ally" or whom.on != "target":
        return False
    if findings.is_passive or findings.strike or not findings.context.name:
        return False
    if (findings.has_begun and not gate) or any(r.kind == "mark" for r in findings.results):
        return False
    boons = [token for token in tokens if _is_boon(token)]
    if len(boons) != 1:
        return False
    boon, lasts = boons[0], stated_duration(tokens)
    said = " ".join(_worded(token, lexer) for token in tokens if token not in (boon, lasts))
    said = said.replace("allies'", "allies")
    before, is_each_round = _BEFORE.search(said), _EACH_ROUND.search(said)
    said = _MARKED.sub("THEM", _EACH_ROUND.sub("", _BEFORE.sub("", said)))
    said, times_named = _AS_VICTIM.subn(lambda found: found[0].removesuffix("THEM"), said)
    if _STRIKER.search(said):
        return False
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
    mark: Keys = {"condition": findings.context.name} | ends
    mark["vs"] = "me" if is_own and not is_for_allies else "side"
    if boon.kind == "bonus":
        if is_each_round or not ends:
            return False
        mark["bonus"] = {"attacked": int(boon.parts["amount"])}
        mark |= {"type": boon.parts["type"]} if boon.parts["type"] else {}
        mark |= {"once": True} if _ONCE.search(said) else {}
        _leave_other_rolls(findings, boon)
    elif not _add_damage(findings, mark, boon, said, is_each_round=bool(is_each_round)):
        return False
    if not findings.has_begun and not findings.place.keys() & {"within", "range"}:
        findings.keys["range"] = "sensors" if findings.is_ship else "any"
    findings.victims, findings.last_gate = whom, gate
    findings.results.append(Result("mark", mark, "target", gate, findings.sentence, is_timed=True))
    return True


def _leave_other_rolls(findings: Findings, boon: Token) -> None:
    """Mark the "Athletics checks" of "a +1 bonus to attack rolls and Athletics checks"."""
    if others := _OTHER_ROLLS.search(boon.source, boon.start, boon.end):
        findings.unread.append(Span(*others.span(1)))
        words = findings.text[slice(*others.span(1))]
        findings.doubt(f"its bonus is played only for attack rolls, and not for {words}")


def _add_damage(
    findings: Findings, mark: Keys, hurt: Token, said: str, *, is_each_round: bool
) -> bool:
    """Give the mark its damage. Say whether the rules can tell which hits deal it."""
    is_for_allies = _ALLIES.search(said) and not _OWN_TOO.search(said)
    if is_each_round:
        findings.add_trait("first hit each round")
    elif _ONCE.search(said) and re.search(r"\b(?:hits?|successful)\b", said):
        findings.add_trait("first hit")
    elif _ONCE.search(said):
        # A miss uses it up too, and so would a Strike of its user's.
        if is_for_allies:
            return False
        mark["once"] = True
    if is_for_allies:
        findings.add_trait("allies only")
    mark["extra"] = values.damage(hurt)
    return True


def _opening_gate(findings: Findings, tokens: list[Token]) -> Gate | None:
    """Return the gate of a sentence that opens with "On a success,"."""
    is_opening = tokens[1:] and tokens[0].kind == "degree" and tokens[1].text == ","
    if not is_opening or findings.main is None or findings.latest is not findings.main:
        return None
    return Gate(findings.main, values.degrees(tokens[0]))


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
