"""Reading damage that is different for some, as in "2d10 if it is wet" or "plants take double"."""

import re
from typing import NamedTuple

from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.findings import Findings
from tacship.kits.sf2e.ability_text.reading import OUTCOME_KEYS, Keys, Span
from tacship.kits.sf2e.ability_text.tokens import Token
from tacship.kits.sf2e.ability_text.vocabulary import DICE, TYPE

_OTHER = rf"(?P<dice>{DICE})(?: (?P<type>{TYPE}))?(?: damage)?"
_SHARE = r"(?P<share>double|twice|half)(?: as much| the| that| this)?(?: damage)?"
_FOR = r"(?:if (?P<so>[^,;().]{3,100}?)|(?:against|to|for) (?P<whom>[^,;().]{3,100}?))"
_WHO_TAKES = r"(?:if (?P<so>[^,]{5,120}), (?:it|they|the \w{1,12})|(?P<whom>[^;,]{3,100}?))"
_THE_DAMAGE = r"(?:the|this) (?:\w{1,12} )?damage"
_BECOMES = rf"(?:(?:increases|is increased) to {_OTHER}|is (?P<share>doubled|halved))"
_ASIDE = (
    rf"(?:,? or | \((?:or )?)(?:{_OTHER}|{_SHARE})(?: instead)? {_FOR}(?: instead)?"
    r"(?:\)|(?=[,;.]| \(| with a (?:dc|basic)|$))"
)
#: These are seldom needed, and so are compiled on first use.
_SENTENCES = (
    rf"{_WHO_TAKES} takes? {_SHARE}(?: from (?:this|the|it)[\w' ]{{0,30}}| instead)?",
    rf"{_WHO_TAKES} (?=.*instead)(?:instead )?takes? {_OTHER}(?: instead)?",
    rf"(?:this|it)(?: \w{{1,12}})? deals {_SHARE} {_FOR}",
    rf"{_THE_DAMAGE} {_BECOMES} {_FOR}",
    rf"(?:if (?P<so>[^,]{{5,120}})|against (?P<whom>[^,]{{3,100}})), {_THE_DAMAGE} {_BECOMES}",
)
_ITS_SAVE = re.compile(r",? (?:with an? |\()(?:dc \d{1,2} basic|basic dc \d{1,2}) \w{4,9} save\)?")
_SIGN = re.compile(r"double|twice|hal[fv]|instead|increase|(?:or |\()\d{1,2}d")
#: With these it turns on a roll, a later time or a defence, and not on how things stand.
_NOT_ASKED = re.compile(
    r"fail|succe|\bsav|crit|\bhits?\b|\bmiss|\beach\b|\bturn|\bround|\bdc\b|\beven\b|immun|resist"
)
_ANYONE = re.compile(r"(?:it|they|(?:the |that |this |an? |other )?(?:creature|target|other)s?)")


class Change(NamedTuple):
    """An outcome that changes the damage, the damage that it is for, and where it was said."""

    keys: Keys
    usual: str
    words: Span


def without_other_damage(findings: Findings, plain: str, tokens: list[Token]) -> list[Token]:
    """Take note of any such words in a sentence, and return the rest of it."""
    if not tokens or findings.strike or "damage" not in plain:
        return tokens
    start, end = tokens[0].start, tokens[-1].end
    if not _SIGN.search(plain, start, end):
        return tokens
    hurts = [each for each in findings.results if "damage" in each.keys and each.on != "self"]
    if hurts:
        for pattern in _SENTENCES:
            match = re.compile(pattern).fullmatch(plain, start, end)
            is_own = tokens[0].kind == "self"
            if match and not is_own and _note(findings, match, hurts[0].keys["damage"]):
                return []
        return tokens
    for token in tokens:
        if token.kind != "damage":
            continue
        save = _ITS_SAVE.match(plain, token.end, end)
        match = re.compile(_ASIDE).match(plain, save.end() if save else token.end, end)
        match = match or re.compile(_ASIDE).match(plain, token.end, end)
        if match and _note(findings, match, values.damage(token)):
            return [each for each in tokens if not match.start() <= each.start < match.end()]
    return tokens


def _note(findings: Findings, match: re.Match[str], usual: str) -> bool:
    said = match.groupdict()
    words = said["so"] or said["whom"]
    if _NOT_ASKED.search(words) or _ANYONE.fullmatch(words):
        return False
    if share := said.get("share"):
        keys = {"damage_share": "half" if share.startswith("hal") else "double"}
    elif " plus " in usual or "persistent" in usual:
        return False
    else:
        kind = values.usual_name(said["type"] or usual.partition(" ")[2])
        keys = {"damage_instead": f"{values.dice(said['dice'])} {kind}".strip()}
    keys["if"] = said["so"] or f"the target fits this: {words}"
    change = Change(keys, usual, Span(*match.span()))
    findings.place["other damage"] = [*findings.place.get("other damage", ()), change]
    return True


def add_other_damage(findings: Findings) -> None:
    """Add the changes to the action's keys, or flag those that it has no place for."""
    keys = findings.keys
    for change in findings.place.get("other damage", ()):
        if keys.get("damage") == change.usual and "attack" not in keys:
            on = {"on": keys["saved_by"]} if "saved_by" in keys else {}
            keys["first"] = [*keys.get("first", ()), on | change.keys]
        elif not _split_outcomes(keys, change):
            findings.unread.append(change.words)
            note = findings.text[slice(*change.words)].strip(" ,()")
            keys["first"] = [*keys.get("first", ()), {"on": "self", "note": note}]
            findings.doubt("its damage is different for some, which the rules leave to you")


def _split_outcomes(keys: Keys, change: Change) -> bool:
    """Make two of each outcome that deals the usual damage, if no other deals any."""
    hurts = [each for key in OUTCOME_KEYS for each in keys.get(key, ()) if "damage" in each]
    if not hurts or "damage" in keys or "damage_instead" not in change.keys:
        return False
    if any(each["damage"] != change.usual or each.keys() & {"if", "unless"} for each in hurts):
        return False
    proviso = change.keys["if"]
    for key in keys.keys() & OUTCOME_KEYS:
        split = []
        for each in keys[key]:
            if "damage" in each:
                split.append(each | {"damage": change.keys["damage_instead"], "if": proviso})
            split.append(each | {"unless": proviso} if "damage" in each else each)
        keys[key] = split
    return True
