"""Reading a later sentence that is not about the ability's targets, but about what comes next."""

import re

from tacship.core.names import slug
from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.findings import Findings, NotUnderstood, Result, Who
from tacship.kits.sf2e.ability_text.reading import Keys
from tacship.kits.sf2e.ability_text.results import READERS, Said
from tacship.kits.sf2e.ability_text.rolls import read_save
from tacship.kits.sf2e.ability_text.tokens import Lexer, Token, plain

_ONE_FOE = (
    r"(?:an?|one) (?:other |enemy )?(?P<adjacent>adjacent )?(?:creature|starship|enemy|foe|target)"
    r"(?: of (?:its|the [\w -]{1,30}'s) choice)?"
    r"(?: (?:with)?in (?:(?P<size>\d{1,3}) (?P<unit>feet|zones?)|(?P<here>its zone)"
    r"|(?P<reach>(?:its )?reach)))?"
)
_STRUCK = re.compile(rf"against {_ONE_FOE}")
_ON_A_MISS = re.compile(
    r"if the (?:triggering )?(?:attack|strike) (?:then )?misses, "
    rf"(?:the attacker|the (?:triggering|attacking) (?:creature|starship)|(?P<chosen>{_ONE_FOE})) "
)
_AT_EACH = re.compile(r"(?:strike|attack)s? (?:\w{1,12} ){0,4}(?:each|every|all|different)\b")
_NOT_HARMS = ("note", "strike")
_ADJACENT = 5


def read_follow_up(findings: Findings, lexer: Lexer, tokens: list[Token]) -> bool:
    """Read a whole sentence of one of these forms. Say whether it was."""
    if not tokens or not findings.has_begun:
        return False
    said = lexer.plain[tokens[0].start : tokens[-1].end]
    try:
        return _read_miss(findings, tokens, said) or _read_last_strike(findings, lexer, tokens)
    except NotUnderstood:
        return False


def _read_miss(findings: Findings, tokens: list[Token], said: str) -> bool:
    """Read a defence's "If the attack misses, the attacker takes 2d6 fire damage"."""
    opening = _ON_A_MISS.match(said)
    if opening is None or findings.keys.get("trigger") != "targeted" or findings.strike:
        return False
    rest = [each for each in tokens if each.start >= tokens[0].start + opening.end()]
    rest = [each for each in rest if each.text not in ("(", ")", ",")]
    if [each.kind for each in rest] not in (["takes", "damage"], ["takes", "damage", "save"]):
        return False
    keys: Keys = {"when": "missed", "damage": values.damage(rest[1])}
    if rest[2:]:
        roll = read_save(rest[2], Who())
        if not roll.basic or "dc" not in roll.keys:
            return False
        keys |= roll.keys
    on = "target"
    if opening["chosen"]:
        on, keys = "chosen", keys | _how_near(findings, opening)
    findings.results.append(Result("on a miss", keys, on, sentence=findings.sentence))
    return True


def _read_last_strike(findings: Findings, lexer: Lexer, tokens: list[Token]) -> bool:
    """Read "It can then make a jaws Strike against a creature in reach", after an area's save."""
    core = [each for each in tokens if each.text not in ("can", "may", "then")]
    is_area = findings.main and findings.victims and findings.victims.several
    if not is_area or findings.strike or len(core) < 3 or core[1].kind != "strike":
        return False
    whom = _STRUCK.fullmatch(lexer.plain, core[2].start, core[-1].end)
    if whom is None or (core[0].kind != "self" and core[0].text != "it"):
        return False
    near, latest = _how_near(findings, whom), findings.latest
    result = READERS["strike"](Said(core[1], "", "", findings))
    findings.strike, findings.latest = None, latest
    result.keys |= near
    result.on, result.sentence = "chosen", findings.sentence + 1
    findings.results.append(result)
    return True


def aim_lone_strike(findings: Findings) -> None:
    """Keep one Strike from being made at each of the several whom the rest of it affects."""
    strikes = [r for r in findings.results if r.kind == "strike" and r.on == "target"]
    strikes = [each for each in strikes if each.gate is None]
    harms = (r for r in findings.results if r.on == "target" and r.kind not in _NOT_HARMS)
    is_shared = findings.main or any(each.gate is None for each in harms)
    is_several = "area" in findings.place or (findings.victims and findings.victims.several)
    if not (strikes and is_shared and is_several) or _AT_EACH.search(plain(findings.text)):
        return
    melee = {"melee-strike", *map(slug, findings.context.melee_strikes)}
    has_riders = any(r.gate and r.gate.roll is findings.strike for r in findings.results)
    is_melee = all(melee.issuperset(each.keys["use"]) for each in strikes)
    if has_riders or findings.is_ship or not is_melee:
        findings.doubt("its Strike is made at each of its targets, and may be meant for one")
        return
    for each in strikes:
        each.on = "chosen"


def _how_near(findings: Findings, whom: re.Match[str]) -> Keys:
    if whom["size"]:
        return {"within": values.distance(whom.groupdict(""), findings)}
    if whom["adjacent"]:
        return {"within": 1 if findings.is_ship else _ADJACENT}
    if not (whom["here"] or whom["reach"]):
        raise NotUnderstood
    return {}
