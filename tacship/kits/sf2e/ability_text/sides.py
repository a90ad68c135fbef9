"""The limits on whom an ability affects that the rules can test: crew, foes, allies and life."""

import re

from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.findings import Findings, NotUnderstood, Result, Sentence, Who
from tacship.kits.sf2e.ability_text.tokens import Token, plain

_ENEMY = re.compile(r"\b(?:enem|foe|opponent|hostile)")
_OR_SMALLER = re.compile(r"(?:other |enemy )?(\w{4,10}) (?:or|and) smaller (?:enemy )?")
_OTHERS = re.compile(
    r"\b(?:larger|large|huge|gargantuan|others?|size"
    r"|(?:each|all|every|any) (?:creat|enem|starsh)\w{1,5})\b"
)
_NOT_LIVING = re.compile(r"undead|construct|robot|non-?living", re.I)


def untested_limit(findings: Findings, token: Token) -> str:
    """Return how a phrase limits whom it means, unless that is only to the living."""
    limit = values.limits_whom(token)
    is_settled = findings.main or findings.strike or any(map(_befalls_another, findings.results))
    if not is_settled and limit_size(findings, token):
        return ""
    if limit != "broad" or is_settled or "ship" in token.parts["noun"]:
        return limit
    others = set(token.parts["adjectives"].split()) - {"other", "enemy", "adjacent", "nearby"}
    if others != {"living"} or _NOT_LIVING.search(findings.text):
        return limit
    findings.add_trait("living only")
    return ""


def limit_size(findings: Findings, token: Token) -> bool:
    """Play "Large or smaller", if it is the phrase's only limit and holds for the whole ability."""
    sized = _OR_SMALLER.fullmatch(token.parts["adjectives"])
    if sized is None or token.parts["sort"] or token.parts["kin"] or token.parts["aboard"]:
        return False
    if findings.has_begun or _OTHERS.search(plain(findings.text), token.end):
        return False
    if findings.is_ship and "ship" not in token.parts["noun"]:
        return False
    findings.add_trait(f"up to {sized[1]}")
    return True


def _befalls_another(result: Result) -> bool:
    return result.on != "self" and result.kind not in ("note", "own move")


def is_nearly_anyone(findings: Findings, token: Token) -> bool:
    """Say whether a broad limit leaves out too few of its foes to ask about each one."""
    return " smaller" in token.text or values.spares_own_kind(token, findings)


def limit_to(findings: Findings, token: Token) -> None:
    """Play the limit in the likes of "when it hits an undead creature", by a trait or by asking."""
    if untested_limit(findings, token):
        findings.keys["if"] = f"the target fits this: {token.text}"


def with_sides(sentence: Sentence, token: Token, who: Who) -> Who:
    """Note which side a phrase is for. Where an area has both, its foes are its targets."""
    findings, victims = sentence.findings, sentence.findings.victims
    if who.on in ("crew", "helmers", "one-aboard") and "named aboard" not in findings.place:
        findings.place["named aboard"] = True
        if "crew" in token.parts["noun"]:
            findings.add_trait("crew only")
        if _ENEMY.search(token.parts["adjectives"] + token.parts["noun"]):
            findings.keys["catches"] = "foes"
    if victims is None or (who.side == "ally") == (victims.side == "ally"):
        return who
    is_area = findings.place.keys() & {"area", "within"} and "arrival" not in findings.place
    if not (is_area and who.every and victims.every and who.on == victims.on == "target"):
        return who
    if sentence.gate or values.limits_whom(token):
        raise NotUnderstood
    if who.side == "ally":
        return who._replace(on="allies")
    if findings.main is None and who.side == "foe":
        findings.victims, findings.place["results for allies"] = who, len(findings.results)
    return who


def give_allies_theirs(findings: Findings) -> None:
    """Turn over to its allies what was read for them before its foes became its targets."""
    for each in findings.results[: findings.place.get("results for allies", 0)]:
        if each.on == "target" and each.kind != "note":
            each.on = "allies"
