"""Finding words that were not understood, and that take back or change what the rules will do."""

import re
from collections.abc import Iterator

from tacship.kits.sf2e.ability_text import values, vocabulary
from tacship.kits.sf2e.ability_text.findings import Findings
from tacship.kits.sf2e.ability_text.tokens import plain

_NOT = r"(?:n't|\bnot|\bnever)"
_AREA = r"(?:area|cone|line|burst|emanation|radius|range|aura)"
_NUMBER = rf"(?:{_AREA}|dc|damage|penalty|bonus|duration|distance|healing)"
#: Someone is let off, or it does not happen at all.
_SPARES = (
    rf"{_NOT} (?:be )?(?:harm|hurt|appl[yi]|function|work|trigger(?! reactions)"
    r"|(?:need|have) to (?:save|att))"
    r"|no (?:effect (?:on|against)|\w{1,12} damage)|none of th"
    r"|(?:ignores?|avoids?|negates?|healed by) th(?:is|e) (?:effect|ability|aura|save)"
    r"|automatically (?:get|crit)|must critically"
    r"|(?:affects?|happens?|works?|functions?|applies) only"
    r"|^\(?(?:only (?:if|when|while|against)|provided) |^\((?:if|unless) "
    r"|\w only$|(?:is|are|does)n't$"
    r"|\bno (?:\w{1,9} )?sav(?:e|ing)(?! to end)|without (?:an? |attempting an? )(?:\w{1,9} )?sav"
    r"|rather than|\bstops at|^(?:if|unless) [^,]{1,90}, (?:it|the [\w -]{1,30}) doesn't \w{1,12}$"
)
#: One of its numbers is changed.
_CHANGES = (
    rf"(?<!in )\bth(?:e|is) {_NUMBER} (?:\w\wcreases|doubles|expands|extends|grows|shrinks"
    r"|(?:is|becomes) (?:an? )?(?:[+-]?\d|only|instead|halved|doubled|reduced|\w\wcreased))"
    rf"|\b(?:\w\wcrease|reduce|double|halve|extend)s? (?:the|this) (?!remaining)(?:\w+ )?{_NUMBER}"
    r"|\b(?:half|double|twice) (?:that\b|as (?:many|much)|of th(?:e|is) damage is)"
    rf"|\b(?:only|by|to|or|takes?|deals?) {vocabulary.DICE}(?! (?:round|minute|hour|day))"
    rf"|^{vocabulary.DICE} to "
    r"|(?:bypass|ignor)\w{1,3} [\w' ]{0,30}(?:shield|resistance)|directly to [\w' ]{0,30}hull"
    r"|\b(?:arcs?|jumps?|leaps?|chains?|bounces?|spreads?) to (?:an|a s|one|the n|the c|up to|each)"
    r"|(?:loses|takes) (?:the same|an equal|that m\w\w\w) (?:number|amount|hit|hull|shield)"
    r"|\bloses all |against (?:another|a different|a second) "
    r"|^\(?(?:doubled|halved)\b|(?<!n't )(?<!not )\bcumulative\b|^is destroyed$"
    r"|^(?:the|this) (?:condition|effect|penalty) lasts (?:for )?\d"
    rf"|(?:^|to )deals? {vocabulary.TYPE} damage|^\(?dc \d+ (?:if|against|for|when|while) "
    r"|\b(?:conditions?|values?)(?:'s?)? (?:is|are|becomes?|\w\wcreases? to) \d"
    rf"|more than one {_AREA}|\bas stage \d|^\(?up to \d|^\(?with an? [+-]\d|\bdivided\b"
)
_OVERRULES = re.compile(f"{_SPARES}|{_CHANGES}")
_TIMES = re.compile(r"\b(?:lasts?|duration)\b|\bends? after")
_FOR = re.compile(r"for \w{1,4} (?:round|minute|hour|day)")
#: Not the highest value that it can reach.
_VALUE = re.compile(rf"(?<!maximum )(?<!maximum of )\b({vocabulary.CONDITION}) ([1-9])\b")
_GIVEN = re.compile(
    r"(?:^|\b(?:is|are|be|becomes?|becoming|falls?|knocked|and|or|it|them|creature|target)|'s|'re)"
    rf"(?: ?(?:also|then|permanently))? ?\b({vocabulary.CONDITION})\b"
    r"(?! (?:creature|target|by|cond))"
)
#: What follows one of these, as far as a comma, only says when or to whom something happens.
_SUPPOSED = re.compile(
    r"\b(?:if|while|when|whenever|unless|until|that(?! creature| target)|who|as long as|as though"
    r"|no longer|can't|cannot|isn't|aren't|immune to)\b[^,;]{0,200}?"
    r"(?=[,;]|$| (?:fail\w{0,2}|succeeds?|save|and (?:is|are|becomes?)) )"
)
#: This is not the condition of that name.
_SWITCHED_OFF = re.compile(r"\b(?:aura|ability|effect|field) (?:is|becomes) suppressed")
#: These nearly always come of smoke or the like, and depend on who is looking.
_OF_SIGHT = ("concealed", "hidden", "undetected", "invisible")
_WAIT = re.compile(
    r"(?:n't|not) (?:be used|[^.]{1,50} again) (?:for \S{1,6} round|until|on its next)"
    r"|(?:n't|not) use (?!reactions|any |an? )[^.]{1,40} (?:on its next turn|in a row)|\brecharge"
)
_MALFUNCTION = re.compile(
    r"\bmalfunctions?\b|\b(?:is|are|becomes?) (?:also )?malfunctioning(?! as)"
)
_EFFECTS = {
    "a penalty": re.compile(
        r"-\d[\w -]{0,26} penalty|(?:speeds?|range) (?:is|are) (?:halved|reduced)"
    ),
    "forced movement": re.compile(
        r"\b(?:(?:push|pull|dragg?|shov|hurl|knock)(?:ed|es|s|ing)|moved|thrown|flung|launched|lifted|teleported"
        r"|swept|carried|falls?|slides?|sucked|blown)\b"
        r"[^.;,]{0,40}(?<!within )\b(?:\dd)?\d{1,3} (?:feet|zone)"
    ),
}
_OWN_RULE = re.compile(r"\dd\d[^.;]{0,40} damage|dc \d+ (?!if|against|for |wh)")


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
        elif name := _condition_left_out(findings, sentence):
            findings.doubt(f"it has a condition that the rules leave to you: {name}")
        elif what := _effect_left_out(sentence):
            findings.doubt(f"it has {what} that the rules leave to you")
        elif "recharge" not in findings.keys and _has_to_wait(findings, sentence):
            findings.doubt("how soon it can be used again was not understood")


def _has_to_wait(findings: Findings, sentence: str) -> bool:
    name = plain(findings.context.name)
    before, found, _ = sentence.partition(f" use {name}")
    is_barred = name and found and re.search(r"(?:n't|not)(?: \w+ or)?$", before[-30:])
    return bool(is_barred or _WAIT.search(sentence))


def _condition_left_out(findings: Findings, sentence: str) -> str:
    """Return a condition that unread words give, and that nothing played gives."""
    played = {each.keys.get("condition") for each in findings.results}
    stated = _SUPPOSED.sub("", _SWITCHED_OFF.sub("", sentence))
    is_broken = _MALFUNCTION.search(sentence) and _MALFUNCTION.search(stated)
    if is_broken and not any("break" in each.keys for each in findings.results):
        return "malfunctioning"
    names = map(values.usual_name, _GIVEN.findall(stated))
    return next((name for name in names if name not in played and name not in _OF_SIGHT), "")


def _effect_left_out(sentence: str) -> str:
    """Return the kind of penalty or movement that unread words give, if they give one."""
    found = (what for what, pattern in _EFFECTS.items() if pattern.search(sentence))
    return next(found, "")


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
