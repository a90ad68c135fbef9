"""The words that narrow whom a clause is about, and whether the rules can follow them."""

import re

from tacship.kits.sf2e.ability_text import triggers, values
from tacship.kits.sf2e.ability_text.clauses import Clause
from tacship.kits.sf2e.ability_text.findings import (
    Findings,
    NotUnderstood,
    Sentence,
    Who,
)
from tacship.kits.sf2e.ability_text.sides import is_nearly_anyone, limit_to, untested_limit
from tacship.kits.sf2e.ability_text.tokens import Token

BOTH = "it affects both itself and its target, and only the target is played"
#: Words after "each creature" that only say where the area is.
_IN_THE_AREA = re.compile(
    r"(?:(?:that (?:is|are) )?(?:caught |standing )?(?:in|within|inside|along) "
    r"(?:it|(?:the|this|that|its) (?:affected )?"
    r"(?:area|aura|cone|line|burst|emanation|blast|path|zones?)"
    r"(?: of effect)?)|(?:of|as|around|centered on|originating from) [\w' -]{1,40}|each|there|"
    r"(?:other than|except) (?:itself|the [\w -]{1,30})|it can (?:see|detect)|[ ,]*)"
)
_IN_THE_ROOM = re.compile(r"(?:in|within|inside) (?:the|this|its) (?:room|chamber|hall|corridor)")
_ON_THE_HAZARD = re.compile(r"(?:in|on|inside) (?:it|the [\w -]{1,30})")
_ON_ITS_FEET = re.compile(r"(?:on the (?:ground|floor)|in (?:the air|contact))\b")
_A_GROUP = re.compile(r"[\w -]{1,40}s (?:in|within) ")
_ABOARD = re.compile(r" (?:(?:on|aboard|on board|in|inside) (?:the|this) (?:star)?ship|aboard)$")
_SENSES = re.compile(r" can (?:see|hear|smell|sense|perceive|detect|understand)")
_THIS_WAY = re.compile(r"this way$|(?:by|from) this\b|has its \w{1,12} \w{1,12} by")
_CHOSEN = re.compile(r"\b(?:choice|choosing|chooses)\b")
_NEAREST = re.compile(r"the (?:first|nearest|closest|f[au]rthest) ")
_OTHERS = re.compile(r"(?:all |any |each |every )?other |another |\w{1,8}one else")
_OF_ONE_PICKED = re.compile(r" of (?:that|those|each|either|one|any|an?|the (?:chosen|target)) ")
_OF_THE_THING = re.compile(r" of the (\w{0,20})")
_SORTING = (
    *("with", "without", "wearing", "holding", "carrying", "made", "already"),
    *("that", "that's", "who"),
)
_WITH_A_TRAIT = re.compile(r"[\w ]{0,30} with the \w{1,20} trait")
_WHERE = (
    "in",
    "within",
    "inside",
    "on",
    "near",
    "along",
    "under",
    "beneath",
    "caught",
    "of",
    "where",
    "it",
)
_LATER = re.compile(
    r"\b(?:(?:that|who|which|to) (?:enter|touch|start|begin|end|move|attempt|pass|hit|attack|tr[iy]"
    r"|leave|use|cast|step|strike|damage|come)|(?:enter|start|end|attempt|mov|pass|leav)ing\b)"
)


def is_all_in_area(who: Token, rest: list[Token]) -> bool:
    """Say whether a clause opens with "each creature in the area", and narrows that no further."""
    verb = next((at for at, token in enumerate(rest[:5]) if token.kind in ("becomes", "takes")), 0)
    where = " ".join(token.text for token in rest[:verb])
    is_placed = _IN_THE_AREA.fullmatch(where) or _ON_THE_HAZARD.fullmatch(where)
    return bool(verb and is_placed) and not values.limits_whom(who)


def qualify(sentence: Sentence, clause: Clause, subject: Token, words: list[Token]) -> None:
    """Deal with whatever narrows the subject, as in "living creatures that can hear it"."""
    findings = sentence.findings
    text = " ".join(token.text for token in words)
    limit = untested_limit(findings, subject) if subject.kind == "who" else ""
    if subject.kind == "who" and _is_only_for_foes(findings, subject):
        limit = "narrow"
    is_at_stations = subject.kind == "who" and re.search(r" (?:a|any) \S* ?station", subject.text)
    if is_at_stations and not findings.is_ship and subject.parts["helming"]:
        if findings.has_begun:
            raise NotUnderstood
        findings.keys["needs"] = [*findings.keys.get("needs", ()), "helming-target"]
        findings.place["aboard"] = not findings.place.keys() & {"area", "within"}
    is_aboard = _ABOARD.search(f"{subject.text} {text}".strip())
    if not findings.is_ship and (is_aboard or _ABOARD.search(subject.text)):
        findings.place["aboard"] = True
        if is_aboard and not limit:
            return
    if findings.is_ship and text == "on the sensor map" and not (limit or findings.has_begun):
        findings.place["anywhere"] = True
        return
    if sentence.opening_duration and words and subject.kind == "who" and not sentence.has_save:
        # As in "Until then, starships in that zone are concealed", which is so only while there.
        raise NotUnderstood
    if _is_own_crew(sentence, subject, words):
        if findings.victims or len(words) > 1 or clause.first("within", "area"):
            raise NotUnderstood
        findings.keys["target"] = "self"
        return
    is_both = findings.text.endswith(("Both ", "both "), 0, subject.start)
    if is_both and not (findings.victims and findings.victims.several):
        findings.doubt(BOTH)
    if text.startswith(", including") and any(token.kind == "self" for token in words[:3]):
        findings.doubt(BOTH)
    if subject.text.startswith(("one ", "up to ", "two ", "three ")) and clause.first("area"):
        findings.place["narrow"] = True
    is_nearest = "area" in findings.place and _NEAREST.match(subject.text)
    if is_nearest and not findings.has_begun:
        findings.keys["if"] = f"the target fits this: {quoted(findings, [subject, *words])}"
    elif _CHOSEN.search(text) and not findings.has_begun:
        findings.place["narrow"] = True
    if _OTHERS.match(f"{subject.text} {text}") and (findings.victims or findings.unread_save):
        raise NotUnderstood
    if _OTHERS.match(subject.text) and _follows_a_group(findings, subject):
        limit = "narrow"
    if _is_around_a_thing(sentence, clause, words):
        findings.place["around_another"] = True
    is_some_aboard = findings.is_ship and subject.text.startswith(("up to", "two", "three"))
    if is_some_aboard and values.who(subject, findings).on == "crew":
        if findings.has_begun:
            raise NotUnderstood
        findings.keys["if"] = f"the target is among these: {quoted(findings, [subject])}"
    if subject.text.endswith("captain") and not findings.has_begun:
        findings.leave(subject.start, subject.end, label="It affects: ")
    if subject.text.endswith("'s") and not (subject.kind == "self" and clause.first("stations")):
        raise NotUnderstood
    if clause.first("held") and all(token.kind in ("self", "pronoun") for token in words):
        return
    is_plain = _IN_THE_AREA.fullmatch(text) and not any(t.kind in ("who", "term") for t in words)
    if clause.first("within") and all(token.kind in ("self", "pronoun") for token in words):
        # As in "creatures adjacent to it".
        is_plain = True
    if is_plain and not limit:
        return
    save = clause.first("save")
    if save and words and words[0].start > save.start:
        # As in "must attempt a save against ash fever", which the save's reader takes.
        return
    if save and words and words[-1].start > save.start:
        qualify(sentence, clause, subject, [each for each in words if each.start < save.start])
        return
    if subject.kind == "self" and clause.first("check"):
        return
    if subject.kind == "self" and not findings.is_passive:
        if any(token.kind in ("term", "who", "qualifier") for token in words):
            raise NotUnderstood
        return
    if findings.has_begun or sentence.gate:
        is_restated = not sentence.gate and values.restates_limit(subject)
        if is_plain and limit == "broad" and (findings.is_ship or is_restated):
            return
        is_sort = not words or words[0].kind == "qualifier" or words[0].text in _SORTING
        is_sort = is_sort or bool(_WITH_A_TRAIT.fullmatch(text))
        if not is_sort or _LATER.search(text) or sentence.proviso or subject.kind != "who":
            raise NotUnderstood
        if findings.main is None and not limit and _THIS_WAY.search(text):
            # With no roll to come between, that is its target.
            return
        if clause.first("within", "area", "arrival") or (findings.is_passive and not findings.main):
            raise NotUnderstood
        sentence.proviso = f"the target fits this: {quoted(findings, [subject, *words])}"
        return
    span = [subject, *words]
    if _IN_THE_ROOM.fullmatch(text) and not limit and not findings.is_ship:
        findings.place["room"] = True
        return
    is_in_owner = len(words) in (2, 3) and (words[0].text, words[1].kind) == ("in", "self")
    if is_in_owner and findings.context.hazard and not limit:
        return
    if findings.is_passive and (keys := triggers.read_own_hit(span, findings)):
        findings.keys |= keys
        if limit:
            limit_to(findings, subject)
        return
    is_sense = bool(words) and words[0].kind == "qualifier" and _SENSES.search(words[0].text)
    is_where = bool(words) and words[0].text in _WHERE
    is_where = is_where and not any(token.text in _SORTING[:4] for token in words)
    is_where = is_where and not any(
        t.kind == "qualifier" and not _SENSES.search(t.text) for t in words
    )
    is_where = is_where and not _ON_ITS_FEET.match(text)
    is_narrow = limit == "narrow" or not (is_plain or is_sense or is_where)
    if (
        is_narrow
        and _LATER.search(text)
        and not findings.is_passive
        and not words[0].kind == "qualifier"
    ):
        # Such as "a creature that touches it", which is not the action's own target.
        raise NotUnderstood
    is_asked = is_narrow or (limit == "broad" and not is_nearly_anyone(findings, subject))
    is_asked = is_asked and not _LATER.search(text) and subject.kind == "who"
    is_asked = is_asked and not any(token.kind == "who" for token in words)
    if is_asked and (values.who(subject, findings).every or clause.first("arrival")):
        findings.keys["if"] = f"the target fits this: {quoted(findings, span)}"
        return
    if is_narrow:
        findings.place["narrow"] = True
        findings.by_hand |= subject.kind == "self" and bool(clause.first("damage", "save"))
    if any(token.kind == "who" for token in words) and clause.first("within"):
        findings.place["around_another"] = True
    elif text.startswith("and ") and any(token.kind == "who" for token in words):
        findings.doubt("it affects more than one kind of target, and only the first is played")
    findings.leave(span[0].start, span[-1].end, label="It affects: ")


def _is_only_for_foes(findings: Findings, subject: Token) -> bool:
    """Say whether it is as in "Enemies are also frightened", where everyone was the target."""
    victims = findings.victims
    if victims is None or victims.side or not victims.every or findings.is_ship:
        return False
    return findings.has_begun and values.who(subject, findings).side == "foe"


def _follows_a_group(findings: Findings, subject: Token) -> bool:
    """Say whether "any other creature" sets aside those of a sentence that was not understood."""
    earlier = (findings.text[start:end] for start, end in findings.unread if end < subject.start)
    return any(_A_GROUP.match(words) for words in earlier)


def _is_around_a_thing(sentence: Sentence, clause: Clause, words: list[Token]) -> bool:
    """Say whether it is as in "within 10 feet of the altar". A hazard goes by many names."""
    within = clause.first("within")
    if within is None or not within.parts["size"]:
        return False
    if not words or any(token.kind == "self" for token in words):
        return False
    if _OF_ONE_PICKED.match(within.source, within.end):
        return True
    centre = _OF_THE_THING.match(within.source, within.end)
    if centre is None or not sentence.findings.context.hazard:
        return centre is not None
    picked = rf"\b(?:one|random|chosen) (?:[\w-]{{1,20}} ){{0,3}}{centre[1]}\b"
    return bool(re.search(picked, within.source[max(within.start - 300, 0) : within.start]))


def _is_own_crew(sentence: Sentence, subject: Token, words: list[Token]) -> bool:
    """Say whether a ship's ability speaks of those who are aboard that ship itself."""
    findings = sentence.findings
    if not findings.is_ship or findings.context.hazard or subject.kind != "who":
        return False
    if subject.text.endswith(("aboard", "on board")) and words and words[0].kind == "self":
        return True
    has_other = findings.victims or findings.place.keys() & {"mentioned", "provoker", "area"}
    return "its crew" in subject.text and findings.subject == Who("self") and not has_other


def quoted(findings: Findings, tokens: list[Token]) -> str:
    text = findings.text[tokens[0].start : tokens[-1].end].removesuffix(" and")
    return text[0].lower() + text[1:]
