"""Reading an ability that adds damage to its owner's Strikes, always or for a while."""

import re

from tacship.core.names import slug
from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.clauses import VERBS
from tacship.kits.sf2e.ability_text.durations import stated_duration
from tacship.kits.sf2e.ability_text.findings import Findings, NotUnderstood, Result, Who
from tacship.kits.sf2e.ability_text.reading import Keys
from tacship.kits.sf2e.ability_text.tokens import Lexer, Token

_STRIKES = re.compile(r"\b(?:strikes?|attacks?|hits?|weapons?)\b")
_NO_CONDITION = re.compile(r"(?:(?:with|on) [\w' -]{1,40}(?:strikes|attacks|weapons)|this turn)?")
_WITH_STRIKES = re.compile(r"^(?:with|on) [\w' -]{1,40}?(?:Strikes|attacks) (?=to |against )")
_ALLY = re.compile(r"\b(?:all(?:y|ies|ied)|friendly)\b")
_ASIDE = re.compile(r" (?:against|before|while) ")
_OCCASIONS = ("when", "whenever", "if", "the first time", "each time", "any time", "while")


def without_extra_damage(findings: Findings, lexer: Lexer, tokens: list[Token]) -> list[Token]:
    """Read "its Strikes deal 1d6 extra damage to prone foes". Return the rest of the sentence."""
    at = next((at for at, token in enumerate(tokens) if token.kind == "deals"), len(tokens))
    hurt = tokens[at + 1] if at + 1 < len(tokens) else None
    if hurt is None or hurt.kind != "damage" or not re.search("extra|additional", hurt.text):
        return tokens
    has_roll = any(token.kind in ("save", "check") for token in tokens)
    if has_roll or findings.main or findings.strike or "after_hit" in findings.keys:
        return tokens
    lasts = stated_duration(tokens)
    before = [token for token in tokens[:at] if token is not lasts]
    after = [token for token in tokens[at + 2 :] if token is not lasts]
    commas = [index for index, token in enumerate(before) if token.text == ","]
    opening, subject = (before[: commas[-1]], before[commas[-1] + 1 :]) if commas else ([], before)
    if opening and subject[1:] and subject[0].text == "and":
        second = tokens[tokens.index(subject[1]) :]
        return tokens if without_extra_damage(findings, lexer, second) else opening
    said = lexer.plain[tokens[0].start : tokens[-1].end]
    is_own = any(token.kind in ("self", "pronoun") or token.text == "its" for token in subject)
    if not is_own or any(token.kind in ("who", "joiner") for token in subject[:1]):
        return tokens
    if _is_anothers(findings, lexer, subject):
        return tokens
    if [token.text for token in subject[1:][-2:]] == ["and", "it"]:
        # "It" is whatever the clause before spoke of.
        return tokens
    if opening and opening[0].text not in _OCCASIONS:
        return tokens
    is_next = any(token.text == "next" for token in subject)
    if not findings.is_passive and not (
        (lasts or is_next) and _STRIKES.search(said) and findings.context.name
    ):
        return tokens
    if findings.is_passive and (lasts or findings.has_begun or "trigger" in findings.keys):
        return tokens
    if not findings.is_passive:
        try:
            ends = values.duration(lasts, "self", lexer) if lasts else _usual_end(findings, said)
        except NotUnderstood:
            return tokens
        mark = {"condition": findings.context.name} | ends
        findings.results.append(Result("mark", mark, "self", sentence=findings.sentence))
    rest = next(
        (at for at in range(len(after)) if _starts_a_clause(after[at : at + 2])), len(after)
    )
    if after[:1] and after[0].text in ("and", "but"):
        rest = 0
    aimed = next((at for at, token in enumerate(subject) if token.text == "against"), len(subject))
    provisos = [_words(findings, part) for part in (opening, subject[aimed:], after[:rest])]
    if is_next:
        provisos.insert(0, "this is its next Strike")
    _add_keys(findings, values.damage(hurt), ", ".join(filter(None, provisos)), said)
    findings.subject = Who("self")
    return [lasts, *after[rest:]] if lasts and after[rest:] else after[rest:]


def _is_anothers(findings: Findings, lexer: Lexer, subject: list[Token]) -> bool:
    """Say whether the Strikes are not its owner's, but those of an ally or of its mount."""
    words = _ASIDE.split(lexer.plain[subject[0].start : subject[-1].end])[0]
    if _ALLY.search(words) and not words.startswith("it and "):
        return True
    mentioned = findings.place.get("mentioned")
    if mentioned and mentioned.side == "ally" and subject[0].kind != "self":
        return True
    names = (name.lower().removesuffix("s") for name in findings.context.strikes)
    is_weapon = _STRIKES.search(words) or any(name in words for name in names)
    return subject[0].text.endswith(("'s", "its")) and not is_weapon


def _usual_end(findings: Findings, said: str) -> Keys:
    """Return how long "its next Strike" waits. A reaction's has to last until its own turn."""
    if re.search("before the (?:start|beginning) of", said):
        return {"rounds": 1}
    is_later = "next turn" in said or findings.keys.get("cost") == "reaction"
    return {"until": "next-turn-end" if is_later else "turn-end"}


def _starts_a_clause(tokens: list[Token]) -> bool:
    if tokens[0].text not in (",", ";", "and", "but") or len(tokens) < 2:
        return False
    return tokens[1].kind in ("self", "pronoun", *VERBS) or tokens[1].text in ("and", "but")


def _words(findings: Findings, tokens: list[Token]) -> str:
    """Return the words of a proviso as a statement that the GM can agree to."""
    text = findings.text[tokens[0].start : tokens[-1].end].strip(" ,") if tokens else ""
    text = _WITH_STRIKES.sub("", text)
    first, _, rest = text.partition(" ")
    if _NO_CONDITION.fullmatch(text.lower()):
        return ""
    if first in ("to", "against"):
        return f"the target fits this: {rest}"
    if first.lower() in _OCCASIONS:
        return rest
    return f"this is the {rest}" if text.lower().startswith("the first time") else text


def _add_keys(findings: Findings, damage: str, proviso: str, said: str) -> None:
    context = findings.context
    names = [name for name in context.strikes if name.lower().removesuffix("s") in said]
    if not names and "melee" in said:
        names = list(context.melee_strikes)
    elif not names and "ranged" in said:
        names = [name for name in context.strikes if name not in context.melee_strikes]
    asked: Keys = {"if": proviso} if proviso else {}
    is_critical = "critical" in said
    findings.keys["after_critical_hit" if is_critical else "after_hit"] = [*map(slug, names)] or [
        "any"
    ]
    if not is_critical:
        findings.keys["success"] = [{"damage": damage} | asked]
    doubled = damage if is_critical else values.doubled(damage)
    findings.keys["critical_success"] = [{"damage": doubled} | asked]
