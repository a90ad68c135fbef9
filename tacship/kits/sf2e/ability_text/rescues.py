"""Reading what saves its owner at the last moment: staying at 1 Hit Point, or a better save."""

import re

from tacship.kits.sf2e.ability_text.findings import PASSING, Findings, Gate, Result, Who
from tacship.kits.sf2e.ability_text.tokens import Token

_STAYS_UP = re.compile(
    r"(?:(?:remains?|stays?|is left|survives?|remaining|staying) (?:\w{1,9} )?(?:at|with)"
    r"|(?:drops|is reduced) to) 1 (?:hit point|hull point|hp)s?(?: instead)?"
)
_ONE_BETTER = (
    r"(?:gets|treats|uses|improves) [\w' ]{1,50}(?:one (?:degree|step)(?: of success)? better"
    r"|by one (?:degree|step))[\w' ]{0,40}"
)
_ONLY_FAILS = (
    r"(?:fails (?:the|that) (?:saving throw|save)|(?:gets|treats [\w ]{1,30} as) a failure)"
    r"(?: instead(?: of [\w ]{1,30})?)?"
)
_BETTER_SAVE = {
    "fails-save": re.compile(_ONE_BETTER),
    "critically-fails-save": re.compile(f"{_ONE_BETTER}|{_ONLY_FAILS}"),
}
_UNCERTAIN = ("save", "check", "degree", "who", "damage", "until")


def without_rescue(findings: Findings, plain: str, tokens: list[Token]) -> list[Token]:
    """Read the rescue that a sentence opens with, if it does. Return the rest of the sentence."""
    trigger = findings.keys.get("trigger")
    if tokens and trigger == "destroyed" and not findings.has_begun:
        return _without_staying_up(findings, plain, tokens)
    if tokens and trigger in _BETTER_SAVE and _read_better_save(findings, plain, tokens):
        return []
    return tokens


def _without_staying_up(findings: Findings, plain: str, tokens: list[Token]) -> list[Token]:
    stays = _STAYS_UP.search(plain, tokens[0].start, tokens[-1].end)
    if stays is None or tokens[0].kind not in ("self", "pronoun", "filler"):
        return tokens
    before = [token for token in tokens if token.start < stays.start()]
    rest = [token for token in tokens if token.start >= stays.end()]
    if any(each.kind in _UNCERTAIN or each.text in ("if", "unless") for each in before):
        return tokens
    if rest and rest[0].kind != "joiner":
        return tokens
    if "first time" in plain:
        findings.keys.setdefault("limit", "1/day")
    if findings.is_passive and "limit" not in findings.keys:
        # Something that was not understood must keep it from living for ever.
        return tokens
    findings.keys["trigger"], findings.subject = "drops-to-zero", Who("self")
    while rest and rest[0].kind == "joiner":
        rest = rest[1:]
    if rest and rest[0].kind in ("gains", "takes", "becomes"):
        return [rest[0]._replace(kind="self", text="it", end=rest[0].start), *rest]
    return rest


def _read_better_save(findings: Findings, plain: str, tokens: list[Token]) -> bool:
    gate = None
    if tokens[0].text == "on a success" and findings.main and findings.main.on == "self":
        gate, tokens = Gate(findings.main, PASSING), tokens[2:]
    elif findings.has_begun:
        return False
    if len(tokens) < 2 or tokens[0].kind not in ("self", "pronoun"):
        return False
    if not _BETTER_SAVE[findings.keys["trigger"]].fullmatch(plain, tokens[1].start, tokens[-1].end):
        return False
    findings.results.append(Result("save", {"save_degrees": 1}, "self", gate, findings.sentence))
    return True
