"""Sentences that qualify what came before: who is immune, who saves worse, and what stacks."""

import re

from tacship.kits.sf2e.ability_text import values, vocabulary
from tacship.kits.sf2e.ability_text.findings import FAILING, Findings, Gate, Result
from tacship.kits.sf2e.ability_text.reading import ALL_THE_WAY, Keys, Span
from tacship.kits.sf2e.ability_text.tokens import Token

_WHOM = r"(?:if (?P<so>[^,]{5,120}), (?:it|they|the \w{1,12})(?:'s|'re)?|(?P<whom>[^;]{3,140}?))"
_THIS = r"(?:this|the|its|these|their) [\w' -]{1,40}"
_IMMUNE = re.compile(
    rf"{_WHOM}(?: is| are)?(?: immune| unaffected| exempt|(?: not|n't) affected)"
    rf"(?: (?:to|by|from) {_THIS})?"
)
_SPARES = re.compile(
    r"(?P<so>)(?:this|the aura)(?: \w{1,8})? (?:doesn't|does not) affect (?P<whom>[^;]{3,140})"
)
_SHIFTED = re.compile(
    rf"{_WHOM} (?:uses?|gets?|treats?|takes?|receives?|improves?) [\w' ]{{1,60}}"
    r"one (?:degree(?: of success)?|step) (?P<way>worse|better)[\w' ]{0,60}"
)
_HELPED = re.compile(
    r"(?P<help>[^;]{3,120}?) (?:provides?|grants?|gives?) an? (?P<amount>[+-]\d) "
    r"(?P<type>circumstance|status|item) (?:bonus|penalty) (?:to|on) "
    rf"(?:th(?:e|is) save|saves against {_THIS})"
)
_STACKS = re.compile(
    r"(?:if [^,]{1,40}(?:already|additional|further)|(?:each )?(?:further|subsequent|additional))"
    r"\b[^;]{0,120}?increas\w+ "
    r"[^;]{0,60}?by 1\b(?P<rest>[^;]{0,90})"
)
_TRAITS = re.compile(
    r"this (?:is an? (?P<kinds>[a-z, ]{4,80}) effect"
    r"|(?:(?:effect|ability|action) )?has the (?P<traits>[a-z, ]{4,80}) traits?)"
)
#: An effect's traits that say who is immune to it, or who saves better.
_OF_AN_EFFECT = frozenset(
    (
        *("auditory", "curse", "death", "disease", "emotion", "fear", "illusion", "incapacitation"),
        *("linguistic", "mental", "olfactory", "poison", "sleep", "visual"),
    )
)
_READ_AS_CLAUSES = ("degree", "save", "duration", "exception")
_AVOIDED = re.compile(
    r"(?:[\w ]{1,20} (?:that|who) succeeds?(?: (?:at|on))?(?: \w{3,5} (?:save|saving throw))?"
    r"|on a success(?:ful save)?, (?:it|they|(?:the|a) \w{1,12})) "
    r"(?:(?:is|are)(?:n't| not)|do(?:es)?(?:n't| not) (?:fall|become)|avoids? being) "
    r"(?:knocked )?(?P<what>[\w-]{4,12})"
)
_MOST = re.compile(r"maximum (?:value )?of (?:[a-z]{1,12} )?(\d)")
_CONDITION = re.compile(vocabulary.one_of(*vocabulary.VALUED))
_ALLIES = re.compile(r"(?:its |their |the [\w -]{1,40}'s )?allies(?: of [\w -]{1,40})?")
_SIGNS = ("immune", "affect", "exempt", " one ", "bonus", "penalty", "increas", "this ", "succe")
_THE_TARGET = re.compile(r"(?:it|they|(?:the|that|this|a|each) (?:creature|target)s?)(?:'s|'re)?")


def read_exception(findings: Findings, plain: str, tokens: list[Token]) -> bool:
    """Read a whole sentence of one of these kinds. Say whether it was one."""
    if not tokens or not findings.has_begun:
        return False
    span = Span(tokens[0].start, tokens[-1].end)
    if not any(plain.find(sign, *span) >= 0 for sign in _SIGNS):
        return False
    if stacks := _STACKS.fullmatch(plain, *span):
        return _stack(findings, stacks)
    if avoided := _AVOIDED.fullmatch(plain, *span):
        return _keep_for_failures(findings, avoided["what"])
    if traits := _TRAITS.fullmatch(plain, *span):
        return _add_traits(findings, re.findall(r"\w{4,}", traits["kinds"] or traits["traits"]))
    if findings.strike or any(token.kind in _READ_AS_CLAUSES for token in tokens):
        return False
    if immune := _IMMUNE.fullmatch(plain, *span) or _SPARES.fullmatch(plain, *span):
        return _spare(findings, immune, tokens)
    if findings.main is None or findings.main.kind != "save" or findings.main.on == "self":
        return False
    if helped := _HELPED.fullmatch(plain, *span):
        keys: Keys = {"save_bonus": int(helped["amount"]), "type": helped["type"]}
        keys["if"] = f"the target has this: {helped['help']}"
    elif (shifted := _SHIFTED.fullmatch(plain, *span)) and (proviso := _proviso(shifted)):
        keys = {"save_degrees": 1 if shifted["way"] == "better" else -1, "if": proviso}
    else:
        return False
    findings.results.append(Result("before the roll", keys, sentence=findings.sentence))
    return True


def _keep_for_failures(findings: Findings, what: str) -> bool:
    """Read "A creature that succeeds isn't pushed", of something that was said of everyone."""
    roll, kind = findings.main, "move" if what in ("pushed", "pulled", "moved") else what
    if roll is None or roll.kind != "save":
        return False
    given = [r for r in findings.results if (r.kind, r.on, r.gate) == (kind, roll.on, None)]
    for each in given:
        each.gate = Gate(roll, FAILING)
    return bool(given)


def _add_traits(findings: Findings, traits: list[str]) -> bool:
    """Read "This is a fear effect", unless it may be said of only one part of the ability."""
    given = [r for r in findings.results if r.on != "self" and r.kind not in ("note", "immunity")]
    is_one_part = len({each.sentence for each in given if not each.kind.startswith("new ")}) <= 1
    if findings.strike or any("damage" in each.keys for each in given) or not is_one_part:
        return False
    if not _OF_AN_EFFECT.issuperset(traits):
        return False
    for trait in traits:
        findings.add_trait(trait)
    return True


def _proviso(match: re.Match[str]) -> str:
    if match["so"]:
        return match["so"]
    return "" if _THE_TARGET.fullmatch(match["whom"]) else f"the target fits this: {match['whom']}"


def _spare(findings: Findings, immune: re.Match[str], tokens: list[Token]) -> bool:
    """Leave out those who are immune: its own kind by their side, and others by asking."""
    whom = immune["whom"] or ""
    if _THE_TARGET.fullmatch(whom) or re.search(
        r"(?:\b(?:then|temporarily|also|not|longer)|n't)$", whom
    ):
        return False
    words = [token for token in tokens if immune.start("whom") < token.end <= immune.end("whom")]
    if _ALLIES.fullmatch(whom):
        findings.place["spares its kind"] = True
        return True
    if any(token.kind == "self" for token in words[:2]) and words[-1].kind == "self":
        if words[0].text == "other" or words[-1].text.endswith("s"):
            findings.place["spares its kind"] = True
        return True
    if any(token.kind in ("takes", "becomes") and token.text != "are" for token in words[:2]):
        return False
    spared = f"it is not so that {immune['so']}" if immune["so"] else f"the target is not: {whom}"
    earlier = findings.keys.get("if")
    findings.keys["if"] = f"{earlier}, and {spared}" if earlier else spared
    return True


def _stack(findings: Findings, stacks: re.Match[str]) -> bool:
    """Read "If it is already drained, its drained value increases by 1"."""
    named = {values.usual_name(name) for name in _CONDITION.findall(stacks[0])}
    given = [each for each in findings.results if each.keys.get("condition") in named]
    if len(named) != 1 or not given or any(each.keys.get("value", 1) != 1 for each in given):
        return False
    most = _MOST.search(stacks["rest"])
    for each in given:
        each.keys["stacks_to"] = int(most[1]) if most and int(most[1]) else ALL_THE_WAY
    return True
