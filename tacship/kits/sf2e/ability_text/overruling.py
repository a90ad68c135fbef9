"""Finding words that were not understood, and that take back or change what the rules will do."""

import re
from collections.abc import Iterator

from tacship.kits.sf2e.ability_text import vocabulary
from tacship.kits.sf2e.ability_text.findings import Findings
from tacship.kits.sf2e.ability_text.tokens import plain

_NOT = r"(?:n't|\bnot|\bnever)"
_AREA = r"(?:area|cone|line|burst|emanation|radius|range|aura)"
_NUMBER = rf"(?:{_AREA}|dc|damage|penalty|bonus|duration|distance|healing)"
#: Someone is let off, or it does not happen at all.
_SPARES = (
    rf"{_NOT} (?:be )?(?:harm|hurt|appl[yi]|function|work|trigger|(?:need|have) to (?:save|att))"
    r"|no (?:effect (?:on|against)|\w{1,12} damage)|none of th"
    r"|(?:ignores?|avoids?|negates?|healed by) th(?:is|e) (?:effect|ability|aura|save)"
    r"|automatically (?:get|crit)|(?:affects?|happens?|works?|functions?|applies) only"
    r"|^\(?(?:only (?:if|when|while|against)|provided) |^\((?:if|unless) "
    r"|\w only$|(?:is|are|does)n't$"
    r"|rather than|\bstops at|^(?:if|unless) [^,]{1,90}, (?:it|the [\w -]{1,30}) doesn't \w{1,12}$"
)
#: One of its numbers is changed.
_CHANGES = (
    rf"(?<!in )\bth(?:e|is) {_NUMBER} (?:\w\wcreases|doubles|expands|extends|grows|shrinks"
    r"|(?:is|becomes) (?:an? )?(?:[+-]?\d|only|instead|halved|doubled|reduced|\w\wcreased))"
    rf"|\b(?:\w\wcrease|reduce|double|halve|extend)s? (?:the|this) (?:\w+ )?{_NUMBER}"
    r"|\b(?:half|double|twice) (?:that\b|as (?:many|much)|of th(?:e|is) damage is)"
    rf"|\b(?:only|by|to|or|takes?|deals?) {vocabulary.DICE}(?! (?:round|minute|hour|day))"
    rf"|^{vocabulary.DICE} to "
    r"|^\(?(?:doubled|halved)\b"
    rf"|(?:^|to )deals? {vocabulary.TYPE} damage|^\(?dc \d+ (?:if|against|for|when|while) "
    rf"|more than one {_AREA}|\bas stage \d|^\(?up to \d|^\(?with an? [+-]\d|\bdivided\b"
)
_OVERRULES = re.compile(f"{_SPARES}|{_CHANGES}")
_TIMES = re.compile(r"\b(?:lasts?|duration)\b|\bends? after")
_FOR = re.compile(r"for \w{1,4} (?:round|minute|hour|day)")
#: Not the highest value that it can reach.
_VALUE = re.compile(rf"(?<!maximum )(?<!maximum of )\b({vocabulary.CONDITION}) ([1-9])\b")
_OWN_RULE = re.compile(r"\dd\d[^.;]{0,40} damage|dc \d+ (?!if|against|for|wh)")


def doubt_overruled(findings: Findings) -> None:
    """Flag an ability whose unread words bear on what it plays."""
    endless = {
        each.sentence
        for each in findings.results
        if "condition" in each.keys and each.kind not in vocabulary.SELF_TIMED and not each.is_timed
    }
    for number, sentence in _unread_sentences(findings):
        if _OVERRULES.search(sentence):
            findings.doubt("a sentence that was not understood may change what the rules do")
        elif (endless and _TIMES.search(sentence)) or (number in endless and _FOR.search(sentence)):
            findings.doubt("how long it lasts was not understood")
        elif any(_has_other_value(findings, *each) for each in _VALUE.findall(sentence)):
            findings.doubt("it has a value that the rules leave to you")


def _has_other_value(findings: Findings, name: str, value: str) -> bool:
    given = [each.keys for each in findings.results if each.keys.get("condition") == name]
    return bool(given) and all(keys.get("value") != int(value) for keys in given)


def _unread_sentences(findings: Findings) -> Iterator[tuple[int, str]]:
    """Yield unread sentences with their numbers, as far as one with dice or a DC of its own."""
    for note in findings.results:
        if note.words is None:
            continue
        words = findings.text[slice(*note.words)]
        sentences = plain(words).split(". ")
        # A label says that its first sentence is a trigger, a requirement or the like.
        has_label = not note.keys["note"].startswith(words)
        if findings.text.endswith("(", 0, note.words.start):
            sentences[0] = f"({sentences[0]}"
        for at, sentence in enumerate(sentences):
            if has_label and at == 0:
                continue
            if _OWN_RULE.search(sentence):
                break
            yield note.sentence + at, sentence
