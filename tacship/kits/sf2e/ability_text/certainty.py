"""Refusing a result that fits the grammar, but whose moment or owner is not certain."""

import re

from tacship.core.names import slug
from tacship.kits.sf2e.ability_text.clauses import MODIFIERS, RESULTS, Clause
from tacship.kits.sf2e.ability_text.findings import (
    CRITICAL_FAILURE,
    FAILING,
    PASSING,
    Findings,
    Gate,
    NotUnderstood,
    Result,
    Sentence,
    Who,
)
from tacship.kits.sf2e.ability_text.subjects import Parts
from tacship.kits.sf2e.ability_text.tokens import Token, plain

_CIRCUMSTANCE = re.compile(
    r"(?:on|against|during|without|outside|underwater|should|provided|assuming)\b"
    r"|at (?!the same|once)|(?:the following|the next|next|each|every) \w+$"
    r"|(?:in|under|within) .{0,40}\b(?:form|state|mode|stance|(?:bright|dim) light|sunlight"
    r"|darkness|water|vacuum|gravity|case)\b"
)
#: What follows a result is only colour if it starts with one of these.
_COLOUR = (
    *("as", "from", "by", "due", "toward", "towards"),
    *("closer", "thanks", "amid", "through", "itself"),
)
_LIMITING = re.compile(r"as soon|(?:from|by) (?:the following|the next|any|each|all)\b")
_DEED = re.compile(r"(?!lightning)[a-z]{3,15}ing (?:the|an?|it|this|its|through|into) ")
#: After "if it fails", these make it some other failure than that of the roll just made.
_OTHER_FAILURE = re.compile(r" (?:by|twice|again|to|two|three|more|another|both|while|during)\b")
#: As in "if it hits a creature beside a wall".
_ONLY_SOME = re.compile(r" (?:an?|with) ")
_OF_THE_RESULT = re.compile(r"\b(?:tak\w+ (?:\w+ ){0,2}damage|damaged|fail|succe)")


def check_use(sentence: Sentence, token: Token, parts: Parts, who: Who) -> None:
    """Allow "uses Scorch", "Scorches", "is exposed to ash fever", and a Strike's rider."""
    findings = sentence.findings
    lead = [each.text for each in parts.get("lead", [])]
    costs = {slug(name): cost for name, cost in findings.context.abilities.items()}
    is_passive = costs.get(token.text) == "passive"
    is_rider = bool(sentence.label) and not lead and "subject" not in parts
    if any(word.startswith("expos") for word in lead) or is_rider:
        if not is_passive:
            raise NotUnderstood
        return
    is_verb = not lead and ("subject" in parts or sentence.subject == Who("self"))
    if is_passive or who.on != "self" or not (is_verb or lead == ["uses"]):
        raise NotUnderstood


def check_result(sentence: Sentence, result: Result, clause: Clause) -> None:
    """Refuse a result that has no certain moment, or move it to the degree that it goes on from."""
    findings = sentence.findings
    is_instead = "damage" in result.keys and any(each.text == "instead" for each in clause.tokens)
    if is_instead and (not findings.latest or findings.latest.basic or sentence.proviso):
        raise NotUnderstood
    if "damage" in result.keys and result.is_extra and _adds_to_what_was_unread(sentence, clause):
        raise NotUnderstood
    if result.kind == "loss" and result.on not in ("self", "ship"):
        raise NotUnderstood
    if result.keys.get("vs") == "target" and result.on != "self":
        raise NotUnderstood
    own_roll = result.gate.roll if result.gate and result.gate.roll.on == "self" else None
    if own_roll and own_roll.kind == "save" and result.on != "self":
        raise NotUnderstood
    if result.kind == "before the roll":
        _check_save_bonus(findings, result)
        return
    if clause.tokens[0].kind == "pronoun" and _may_be_the_owners(findings, result):
        raise NotUnderstood
    if _may_be_apart_from_the_save(sentence, result, clause):
        findings.doubt("check whether what its owner does depends on the save")
    if _may_follow_the_degrees(sentence, result):
        findings.doubt("check whether its last sentence is for one degree or for all")
    is_bare_damage = all(each.kind == "damage" for each in clause.tokens)
    if is_bare_damage and result.on == "self" and (findings.strike or findings.main):
        findings.doubt("check who takes its damage")
    if _may_be_immune_regardless(sentence, result, clause):
        findings.doubt("check whether it is immune after any save, or only after a failure")
    if result.gate or clause.first("degree", "regardless") or sentence.is_regardless:
        return
    if _is_standing_aura(sentence, result) or _is_hidden_by_a_cloud(sentence, result, clause):
        raise NotUnderstood
    save = clause.first("save")
    if save and save.parts["opener"] and result.keys.keys() & {"condition", "bonus", "push"}:
        is_later = any(each.kind in RESULTS for each in clause.tokens if each.start > save.start)
        if is_later and not save.text.startswith(("that", "who", "if", "unless", "on a failed")):
            # It hangs on the save in a way that was not understood.
            raise NotUnderstood
    is_first = not sentence.results and not sentence.roll
    if is_first and findings.after_proviso and not clause.first("who", "self"):
        raise NotUnderstood
    if result.on in ("self", "helmer", "ship", "allies") or result.kind in (
        "immunity",
        "strike",
        "use",
    ):
        return
    if is_first and findings.last_gate and not sentence.has_save:
        if _OF_THE_RESULT.search(result.keys.get("if", "")):
            # The question itself says on which results it applies.
            return
        if "if" in result.keys and not result.is_extra:
            if not re.search("already|collides|fits this|^this ", result.keys["if"]):
                findings.doubt("check on which results of the roll its proviso applies")
        elif not result.is_extra:
            raise NotUnderstood
        sentence.gate = result.gate = findings.last_gate
    elif is_first and findings.after_proviso and not sentence.has_save:
        raise NotUnderstood
    elif "damage" in result.keys and result.is_extra and not findings.has_begun:
        follows_hit = findings.keys.keys() & {"after_hit", "after_critical_hit"}
        if not follows_hit and not findings.place.get("after a hit"):
            # It is extra damage on some other attack.
            raise NotUnderstood


def _adds_to_what_was_unread(sentence: Sentence, clause: Clause) -> bool:
    """Say whether it is as in "it attacks its ally, dealing an extra 1d6 damage"."""
    findings = sentence.findings
    has_blow = findings.strike or any("damage" in each.keys for each in findings.results)
    is_dealt = clause.tokens[0].kind == "deals" and findings.main is not None
    return sentence.last_failed and is_dealt and not has_blow


def _may_be_the_owners(findings: Findings, result: Result) -> bool:
    """Say whether "it" is as likely to be the owner: for a boon, or on the owner's own failure."""
    if result.on != "target" or "condition" not in result.keys:
        return False
    if findings.victims and findings.victims.side == "ally":
        return False
    gate = result.gate
    has_failed = gate and gate.roll.kind != "save" and CRITICAL_FAILURE in gate.degrees
    return bool(has_failed) or result.kind in ("quickened", "invisible")


def _may_be_apart_from_the_save(sentence: Sentence, result: Result, clause: Clause) -> bool:
    """Say whether it is as in "must save or be dazzled, and the drake Strides"."""
    roll = sentence.roll
    if result.on != "self" or roll is None or roll.on == "self" or not roll.is_demanded:
        return False
    is_gated = roll.kind == "save" and result.gate == Gate(roll, FAILING)
    is_gain = result.keys.keys() & {"heal", "temp_hp", "shields", "leech"}
    return is_gated and "," in clause.joiners and not is_gain


def _may_be_immune_regardless(sentence: Sentence, result: Result, clause: Clause) -> bool:
    """Say whether it is as in "must save or be dazzled, after which it is immune"."""
    if result.kind != "immunity" or sentence.roll is None or clause.first("degree"):
        return False
    return result.gate == Gate(sentence.roll, FAILING)


def _may_follow_the_degrees(sentence: Sentence, result: Result) -> bool:
    """Say whether a later sentence of the last degree may be a paragraph about them all."""
    findings, label = sentence.findings, sentence.label
    if label is None or result.gate != label or label.degrees != (CRITICAL_FAILURE,):
        return False
    has_earlier = any(r.gate == label and r.sentence < result.sentence for r in findings.results)
    is_general = result.on == "self" or result.kind == "immunity"
    return has_earlier and is_general and not sentence.results


def _is_standing_aura(sentence: Sentence, result: Result) -> bool:
    """Say whether it holds for all who are in an aura for as long as they are, with no roll."""
    findings = sentence.findings
    if not findings.is_passive or "aura" not in findings.place or findings.has_begun:
        return False
    has_moment = "arrival" in findings.place or "trigger" in findings.keys or findings.by_hand
    return not (has_moment or sentence.has_save) and bool(
        result.keys.keys() & {"condition", "bonus"}
    )


def _is_hidden_by_a_cloud(sentence: Sentence, result: Result, clause: Clause) -> bool:
    """Say whether it is as in "Creatures in the smoke are concealed", only while they are there."""
    if result.kind != "concealed" or result.on == "self" or sentence.opening_duration:
        return False
    is_placed = any(token.text in ("in", "within", "inside") for token in clause.tokens)
    return is_placed and not clause.first("duration")


def _check_save_bonus(findings: Findings, result: Result) -> None:
    """Allow a bonus only to a save that is still to be rolled when its moment comes."""
    is_main = findings.latest is findings.main
    if result.gate:
        has_further = any(each.roll and each.on == result.on for each in findings.results)
        if result.on == "self" or not has_further:
            raise NotUnderstood
    elif result.on == "self" or not is_main or findings.after_proviso:
        raise NotUnderstood
    elif result.on != "target" and "fits this" not in result.keys.get("if", ""):
        # Given to their ship, it counts for them all, and is asked about only once.
        result.on = "target" if findings.main and result.on == findings.main.on else result.on


def is_circumstance(clause: Clause, after: Clause) -> bool:
    """Say whether it limits the rest of its sentence, as "On a 1," and "In bright light," do."""
    if after.joiners != [","] or clause.in_brackets or clause.tokens[0].kind != "word":
        return False
    if clause.first(*MODIFIERS):
        return False
    return bool(_CIRCUMSTANCE.match(" ".join(token.text for token in clause.tokens[:8])))


def takes_back(after: Clause) -> bool:
    """Say whether the next clause makes this one conditional, or only one of two choices."""
    if after.in_brackets or {"and", "but", ";", ")", "then"}.intersection(after.joiners):
        return False
    if after.tokens[0].text in ("if", "unless", "when", "whenever", "only"):
        return True
    is_choice = "or" in after.joiners and not after.first("degree", "until", "proviso")
    return is_choice and (bool(after.first(*RESULTS, "strike")) or len(after.tokens) == 1)


def opens_choice(listed: list[Clause]) -> bool:
    """Say whether the first is one of three or more, as in "is dazzled, deafened, or prone"."""
    for at, clause in enumerate(listed[1:]):
        if clause.joiners not in ([","], [",", "or"], ["or"]) or clause.first("degree", "save"):
            return False
        if not clause.first("condition", "damage", "push"):
            return False
        if "or" in clause.joiners:
            return at > 0 and listed[0].first("condition", "damage", "push") is not None
    return False


def give_way(findings: Findings, result: Result) -> None:
    """Have the last condition apply only unless the one that comes "instead" of it does."""
    same = [each for each in findings.results if (each.gate, each.on) == (result.gate, result.on)]
    same = [each for each in same if each.kind != "note"]
    if same and "condition" in same[-1].keys and same[-1].is_certain:
        same[-1].keys["unless"] = result.keys["if"]
    else:
        findings.doubt("it gives a condition instead of something, and both are played")


def governs_the_rest(findings: Findings, clause: Clause, after: Clause | None) -> bool:
    """Say whether the rest of a sentence hangs on a clause that was not understood."""
    degree = clause.first("degree")
    if degree and (findings.latest is None or _OTHER_FAILURE.match(degree.source, degree.end)):
        return True
    if degree and degree.parts["weapon"]:
        return True
    if degree and degree.text.startswith("if") and _ONLY_SOME.match(degree.source, degree.end):
        return True
    if after and after.tokens[0].kind == "condition":
        # As in "becomes immune to being dazzled, blinded, and deafened".
        is_list = clause.tokens[-1].kind == "condition" and clause.first("word", "term")
        if is_list or ":" in after.joiners:
            return True
    save = clause.first("save")
    if save and save.text.startswith("must succeed"):
        return True
    if after and after.joiners[-1:] == ["and"] and only_denies(clause.tokens):
        # As in "can't use reactions and is slowed 1".
        first = after.tokens[0]
        return first.kind != "stations" and first.text not in ("is", "are", "becomes", "takes")
    return bool(clause.first("proviso", "until", "arrival", "hull"))


def only_denies(tokens: list[Token]) -> bool:
    """Say whether a sentence is as in "They can't heal", on which the next one does not hang."""
    provisos = [token.text for token in tokens if token.kind in ("proviso", "until", "degree")]
    return bool(provisos) and all(text.endswith(("n't", "not", "never")) for text in provisos)


def is_only_colour(token: Token, tail: list[Token]) -> bool:
    """Say whether the words after a result leave it as it is, as "from the fumes" does."""
    words = " ".join(each.text for each in tail[:3])
    if tail[0].text not in _COLOUR or _LIMITING.match(words):
        return False
    if tail[0].text == "from" and re.search("concealed|invisible|saves|saving", token.text):
        return False
    return (
        token.kind != "push" or not any(each.kind == "who" for each in tail[:2]) or "as " in words
    )


def is_someones_deed(findings: Findings, clause: Clause) -> bool:
    """Say whether its rule waits for someone to act, as in "Crossing the wall deals"."""
    first = clause.tokens[0]
    if first.kind != "word" or clause.joiners or findings.is_passive:
        return False
    return bool(_DEED.match(plain(findings.text), first.start) and clause.first("damage", "save"))


def gate_of_hit(sentence: Sentence) -> Gate | None:
    """Return the gate for what goes on from a Strike's extra damage, which needs the same hit."""
    strike = sentence.findings.strike
    if strike is None or "hit" in sentence.proviso:
        return None
    is_extra = any(r.is_extra and r.on == "target" and "damage" in r.keys for r in sentence.results)
    return Gate(strike, PASSING) if is_extra else None


def is_of_strikes(lead: list[Token]) -> bool:
    """Say whether it is as in "Strikes against it deal", whose damage is not dealt now."""
    words = [token.text for token in lead if token.text not in ("all", "melee", "ranged")]
    return words[:1] in (["strikes"], ["attacks"])


def ends_with_degree(aside: list[Clause]) -> bool:
    """Say whether they open as "(or double damage and stunned 2 on a critical failure)" does."""
    for at, clause in enumerate(aside):
        if not clause.in_brackets or (at and not {"and", ","}.issuperset(clause.joiners)):
            break
        if clause.tokens[-1].kind == "degree":
            return True
    return False


def may_be_for_one(token: Token) -> bool:
    """Say whether a result can count against its user alone."""
    is_to_attack = token.kind == "bonus" and token.parts["to"] in (
        "attack",
        "attacks",
        "attack rolls",
    )
    return is_to_attack or "guard" in token.text
