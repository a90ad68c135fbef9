"""A last check that a rule has lost none of its occasions, and taken no one else's deed."""

import re

from tacship.kits.sf2e.ability_text.findings import ABOARD, Findings, Result
from tacship.kits.sf2e.ability_text.reading import Span
from tacship.kits.sf2e.ability_text.tokens import plain
from tacship.kits.sf2e.ability_text.triggers import BY_ATTACKER
from tacship.kits.sf2e.ability_text.vocabulary import SELF_TIMED
from tacship.kits.sf2e.content import REQUIRES, read_damage

#: One of several things that set an ability off.
_OCCASION = re.compile(
    r"\b(?:(?<=or )(?:(?:is|are) (?:\w{2,12}ed|hit|struck)(?: by)?"
    r"|the (?:[\w-]{1,20} ){1,3}\w{2,12}s(?= an? ))"
    r"|(?P<touch>touch(?:es|ed)?)|(?P<grab>grappl(?:es?|ed)|grab(?:s|bed)?)"
    r"|(?P<hit>hits?(?! point)|strikes(?= the| it)|damages|attacks(?= the| it))"
    r"|(?P<arrival>enters?|starts?|begins?|ends?)|shoves?|trips?|swallows?|engulfs?|bites"
    r"|(?:takes|fails|leaves|casts|moves)(?: [\w-]{1,12}){1,3}"
    r"|(?<=or )\w{2,12}s(?= (?:the|its?|an?|through|into)\b))\b"
)
_DEATH = re.compile(r"dies|destroyed|killed|slain|reduced")
_COVERED = {"hit": ("hit", "critically-hit", "damaged", "targeted"), "grab": ("hit",)}
_HELPER = (
    r"(?:all(?:y|ies)|drones?|hounds?|mounts?|minions?|companions?|escorts?|servants?|pets?"
    r"|thralls?|familiars?|riders?|fighters?|wingm[ae]n|underlings?|followers?)"
)
_NOT_THE_ATTACKER = re.compile(
    r"\b(?:another|a different|a random|one other) (?:\w{1,12} )?(?:creature|starship|enemy|foe)"
    r"|(?:creature|starship|enemy|foe) of [\w' -]{1,30} choice"
)
_ANOTHERS_DEED = re.compile(
    rf"\b(?:commands|orders|directs|compels|signals) (?:its|their|an?|one|up to)\b"
    rf"|(?:^|\. |effect )(?:the [\w -]{{1,30}}'s|its|their|one of its) (?:\w{{1,12}} )?{_HELPER} "
    r"|\b(?:an|one) (?:\w{1,12} )?all(?:y|ied)\b[^.]{0,60}\. (?:it|they) (?:can|may) "
)
_ENDS = ("rounds", "rounds_dice", "until")
_DURATION = re.compile(
    r"\bfor (?:the next )?[\w+]{1,6} (?:round|minute|hour|day)|until the (?:start|beginning|end) of"
)
_OTHER_WAIT = re.compile(
    r"(?:immune|again)\b[^.;]{0,80}?(?:for \S{1,6} \w{3,7}|until the \w{3,9} of)"
)
_AROUND_A_CREATURE = re.compile(
    r"(?:adjacent to|within \d{1,3} feet of) "
    r"(?:it|them|th(?:e|at) (?:\w{1,12} )?(?:target|creature|victim|attacker))\b"
    r"|(?:target|creature) and (?:all|each|any|every) (?:other )?adjacent"
)
_HAS_A_CENTRE = re.compile(r"\b(?:burst|radius|point|corner)\b")
_STRUCK_ONLY_IF = re.compile(
    r"\bstrikes? (?:against|at|on) (?:an?|one|each|any|every) (?:[\w-]{1,20} ){0,2}?"
    r"(?:creature|starship|ship|target|enemy|foe) "
    r"((?:whose|that|who|which|it|they) [^.,;()]{1,100})"
)
_NOT_FOR_SHIPS = frozenset(("bleed", "death", "disease", "poison", "spirit", "vitality", "void"))


def mark_other_occasions(findings: Findings) -> None:
    """Mark the "touches" of "touches or hits it", where the rules notice only the hit."""
    keys, text = findings.keys, plain(findings.text)
    words = plain(keys.get("trigger_if") or keys.get("if", "")).rpartition("fits this: ")[2]
    start = text.find(words)
    if "trigger" not in keys or " or " not in words or start < 0:
        return
    found = list(_OCCASION.finditer(text, start, start + len(words)))
    if len(found) < 2 and keys["trigger"] != "destroyed":
        return
    for each in found:
        kind = each.lastgroup or ""
        if kind == "grab" and keys["trigger"] == "hit":
            findings.add_trait("when grabbed")
        is_death = keys["trigger"] == "destroyed" and _DEATH.search(each[0])
        is_arrival = kind == "arrival" and re.search("enters|turn", keys["trigger"])
        if is_death or is_arrival or keys["trigger"] in _COVERED.get(kind, ()):
            continue
        findings.unread.append(Span(*each.span()))
        if kind != "touch":
            # A touch is no event in the rules, so the GM would not wait to be told of one.
            findings.doubt(f"'{each[0]}' does not set it off: use it yourself then")


def doubt_whom_it_answers(findings: Findings) -> None:
    """Flag a reaction that the rules aim at the attacker, where the text picks someone else."""
    keys = findings.keys
    if keys.get("trigger") == "ally-hit" and findings.victims:
        findings.doubt("it is played on the attacker, and may be meant for someone else")
    is_aimed = findings.victims and "area" not in keys and keys.get("target") != "self"
    if not is_aimed or keys.get("trigger") not in BY_ATTACKER:
        return
    effect = plain(findings.text).rpartition("effect ")[2]
    if keys.get("target") == "ally" or _NOT_THE_ATTACKER.search(effect):
        findings.doubt("it is played on the attacker, and may be meant for someone else")


def doubt_unused_duration(findings: Findings) -> None:
    """Flag a condition that has no end, where words that were not understood have one."""
    given = (r for r in findings.results if "condition" in r.keys and r.kind != "mark")
    endless = [r for r in given if r.kind not in SELF_TIMED and not r.is_timed]
    if "stages" in findings.keys or all(r.keys.keys() & _ENDS for r in endless):
        return
    for start, end in findings.unread:
        words = _OTHER_WAIT.sub("", plain(findings.text)[start:end])
        if _DURATION.search(words):
            findings.doubt("how long it lasts was not understood")


def doubt_ships_immunity(findings: Findings) -> None:
    """Flag an ability that is aimed at starships, and that an ordinary one is immune to."""
    keys, traits = findings.keys, findings.keys.get("traits", ())
    harms = [r for r in findings.results if r.on == "target" and r.kind not in ("note", "strike")]
    is_excepted = "ignores starship immunities" in traits or "living" in plain(findings.text)
    if not (findings.is_ship and harms) or is_excepted or "saved_by" in keys:
        return
    types = _damage_types(harms)
    barred = _NOT_FOR_SHIPS.intersection(traits)
    if not barred and all("damage" in each.keys for each in harms):
        barred = _NOT_FOR_SHIPS & types
    if barred and keys.get("target") != "ally" and _stops_it_all(barred, types):
        findings.doubt(
            f"an ordinary starship is immune to {min(barred)}, and so to this: "
            "give it the trait 'ignores starship immunities' if that is not meant"
        )


def doubt_crew_behind_immunity(findings: Findings) -> None:
    """Flag an ability that never reaches a crew, because their ship is immune to a trait of it."""
    keys, traits = findings.keys, findings.keys.get("traits", ())
    barred = _NOT_FOR_SHIPS.intersection(traits)
    if not (findings.is_ship and barred) or "ignores starship immunities" in traits:
        return
    if "saved_by" in keys or keys.get("target") == "self":
        return
    is_stopped = _stops_it_all(barred, _damage_types(findings.results))
    if is_stopped and any(each.on in ABOARD for each in findings.results):
        findings.doubt(
            f"an ordinary starship is immune to {min(barred)}, so its crew neither save nor "
            f"suffer: take the trait '{min(barred)}' off this if they should"
        )


def _damage_types(results: list[Result]) -> set[str]:
    hurts = (each.keys["damage"] for each in results if "damage" in each.keys)
    return {part.type for damage in hurts for part in read_damage(damage)}


def _stops_it_all(barred: frozenset[str], types: set[str]) -> bool:
    """An immunity to one of several types of damage leaves the others."""
    return types <= _NOT_FOR_SHIPS or not barred <= types


def doubt_burst_around_a_creature(findings: Findings) -> None:
    """Flag a burst that stands for "the target and all beside it", as it starts from a corner."""
    text = plain(findings.text)
    is_burst = not findings.is_ship and findings.keys.get("area", "").startswith("burst")
    if is_burst and _AROUND_A_CREATURE.search(text) and not _HAS_A_CENTRE.search(text):
        findings.doubt(
            "its area is all around a creature, and is played as a burst from one corner of it, "
            "which can miss some"
        )


def mark_whom_it_may_strike(findings: Findings) -> None:
    """Mark the "that it flew past" of "a Strike against a ship that it flew past"."""
    keys = findings.keys
    limit = _STRUCK_ONLY_IF.search(plain(findings.text)) if findings.strike else None
    if limit is None or "if" in keys or "requires" in keys or "trigger" in keys:
        return
    start, end = limit.span(1)
    if not any(each.start < end and start < each.end for each in findings.unread):
        words = findings.text[start:end]
        findings.unread.append(Span(start, end))
        note = {"on": "self", "note": f"{REQUIRES}a target {words}"}
        keys["first"] = [note, *keys.get("first", ())]
        findings.doubt(f"its Strike is only for a target {words}, which the rules do not check")


def doubt_whose_deed(findings: Findings) -> None:
    """Flag a Strike or a move that is played as its owner's, where the text has a helper act."""
    is_deed = any(each.kind in ("strike", "own move") for each in findings.results)
    if is_deed and not findings.context.hazard and _ANOTHERS_DEED.search(plain(findings.text)):
        findings.doubt("someone else may be the one who moves or Strikes, and it is played itself")
