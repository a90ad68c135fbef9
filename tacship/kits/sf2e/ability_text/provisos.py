"""Finding the "if" of a sentence, so that the GM can be asked it when the action is played."""

import re
from typing import NamedTuple

from tacship.kits.sf2e.ability_text.clauses import RESULTS
from tacship.kits.sf2e.ability_text.findings import Findings
from tacship.kits.sf2e.ability_text.tokens import Token, plain

#: It can be answered at once only if it says how things stand, or what this action has done.
_STANDS = re.compile(
    r"\b(?:is|are|was|were|has|have|had|lacks?|it's|they're|\w{1,8}n't|can|moved|travell?ed|flew"
    r"|began|started|used|took|collides|\w{3,12}ed at least"
    r"|ends (?:its|their|the|this|that) (?:move|stride|flight)\w*"
    r"|(?:both|all|either|two|three|each)\b[\w ]{0,30} hits?|hits? with"
    r"|(?:this|(?:this|the) (?:damage|strike|attack|movement)) \w{3,12}s"
    r"|(?:deal|take)s? (?:any )?damage(?<!it takes damage))\b"
)
_LATER = re.compile(
    r"\b(?:before (?:the|its|their)|until|next|later|would|while|still|again|ever"
    r"|turn\b(?<!this turn)(?<!last turn)(?<!previous turn)"
    r"|round\b(?<!this round)(?<!last round)"
    r"|minute|hour|day|duration|time|subsequent\w*|attempts?|tries)\b"
    r"|\b(?:is|are) (?:\w{1,12}ly )?(?:hit|destroyed|damaged|killed|slain|targeted|attacked|moved"
    r"|disabled|reduced|removed|counteracted|broken|struck|knocked out)\b(?! by th)"
)
_STARTS_A_CLAUSE = ("who", "self", "pronoun", "stations")
_ARTICLES = ("the", "a", "an", "its", "their", "each", "all", "that", "this")
_LONGEST = 160


class Proviso(NamedTuple):
    words: str
    #: The sentence without it.
    rest: list[Token]
    #: It ends its sentence, and so is for the last clause alone.
    starts_at: int = 0
    #: Its first token, which may say whom the rest is about.
    about: Token | None = None


def parts(tokens: list[Token]) -> list[list[Token]]:
    """Cut a sentence where a proviso starts after a semicolon, as if that were a full stop."""
    if "if" not in [token.text for token in tokens]:
        return [tokens]
    depth, found = 0, [0]
    for at, token in enumerate(tokens[:-1]):
        depth += (token.text == "(") - (token.text == ")")
        if token.text == ";" and tokens[at + 1].text == "if" and at and not depth:
            found.append(at + 1)
    ends = [*(start - 1 for start in found[1:]), len(tokens)]
    return [tokens[start:end] for start, end in zip(found, ends, strict=True)]


def find(findings: Findings, tokens: list[Token]) -> Proviso | None:
    """Return the proviso that opens or ends a sentence, if it can be answered at once."""
    first = tokens[0]
    if first.text in ("if", "as long as") or (first.text == "once" and findings.context.hazard):
        return _opening(findings, tokens, 1)
    if first.kind == "proviso" and first.text.startswith("on a") and tokens[2:]:
        return Proviso(f"its die came up {first.text[len('on ') :]}", tokens[2:])
    if first.kind == "degree" and [each.text for each in tokens[1:2]] == ["and"]:
        return _opening(findings, tokens, 2)
    if first.kind == "degree" and [each.text for each in tokens[1:3]] == [",", "if"]:
        return _opening(findings, tokens, 3)
    at = next((at for at, token in enumerate(tokens) if token.text == "if"), None)
    if at is None or not any(each.kind in RESULTS for each in tokens[:at]):
        return None
    words = tokens[at + 1 :]
    if tokens[at - 1].kind == "joiner" or any(each.text in ",;()" for each in words):
        return None
    if tokens[at - 1].text in ("even", "as", "only") or not (text := _asked(findings, words)):
        return None
    joiners = [each.start for each in tokens[:at] if each.kind == "joiner"]
    return Proviso(text, tokens[:at], max(joiners, default=0))


def _opening(findings: Findings, tokens: list[Token], start: int) -> Proviso | None:
    for at in range(start + 1, len(tokens) - 1):
        after = tokens[at + 1]
        is_article = after.text.partition(" ")[0] in _ARTICLES
        if tokens[at].text == "," and (after.kind in _STARTS_A_CLAUSE or is_article):
            text = _asked(findings, tokens[start:at])
            if text and start == 2 and tokens[start].kind not in _STARTS_A_CLAUSE:
                text = f"it {text}"
            kept = [tokens[0], tokens[at]] if start > 1 else []
            return Proviso(text, kept + tokens[at + 1 :], about=tokens[start]) if text else None
    return None


def _asked(findings: Findings, words: list[Token]) -> str:
    if not words or any(each.kind in ("save", "check", "degree") for each in words):
        return ""
    text = findings.text[words[0].start : words[-1].end]
    said = plain(text)
    return (
        text if len(text) <= _LONGEST and _STANDS.search(said) and not _LATER.search(said) else ""
    )
