"""The rolls in a clause, and the degrees of them on which its results happen."""

import re
from itertools import dropwhile

from tacship.core.names import slug
from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.clauses import RESULTS, Clause
from tacship.kits.sf2e.ability_text.findings import (
    FAILING,
    FAILURE,
    PASSING,
    SUCCESS,
    Findings,
    Gate,
    NotUnderstood,
    Result,
    Roll,
    Sentence,
    Who,
)
from tacship.kits.sf2e.ability_text.reading import Keys
from tacship.kits.sf2e.ability_text.tokens import Token

_DC = re.compile(r"dc ?(?:basic )?(\d+)")
_COLOUR = ("as", "from", "amid", "for")
_AFFLICTION = re.compile(
    r"(?!the |this |its |an? )(?:[a-z-]{1,14} ){1,2}(?:sickness|fever|plague|pox|rot|venom)"
)
_LATER_PURPOSE = re.compile(
    r"end|escape|recover|remove|free|break|stop|reduce|shake|wake|regain|extinguish|move|leave|pass"
    r"|enter|cross|use|cast|do|take|approach|stand"
)
_DEFENCES = ("avoid", "resist", "dodge", "withstand", "keep", "stay")


def read_gate(sentence: Sentence, clause: Clause, result: Token | None) -> Gate | None:
    """Open the gate that the clause starts with. Return one that follows its result instead."""
    findings = sentence.findings
    if clause.first("regardless"):
        sentence.gate, sentence.is_regardless = None, True
    if clause.first("hull"):
        if not findings.is_ship or not findings.has_begun:
            raise NotUnderstood
        sentence.when = "hull"
    if copied := clause.first("as_degree"):
        if sentence.label is None or len(sentence.label.degrees) != 1:
            raise NotUnderstood
        roll, (degree,) = sentence.label
        roll.copies[degree] = copied.parts["degree"].replace(" ", "_")
    token = clause.first("degree")
    if token is None:
        return None
    roll_meant = findings.latest
    if re.search("hit|strike|attack", token.text):
        is_attack = findings.main and findings.main.kind == "attack"
        roll_meant = findings.main if is_attack else findings.strike
    if roll_meant is None or (token.parts["weapon"] and not _is_its_one_strike(findings, token)):
        raise NotUnderstood
    gate = Gate(roll_meant, values.degrees(token))
    before = result or clause.first("duration")
    if before and before.start < token.start:
        return gate
    sentence.gate = gate
    return None


def _is_its_one_strike(findings: Findings, degree: Token) -> bool:
    """Say whether "if the claw Strike hits" is about the only Strike that the ability makes."""
    made = [key for each in findings.results if each.kind == "strike" for key in each.keys["use"]]
    return made == [slug(degree.parts["weapon"])]


def apply_trailing_gate(sentence: Sentence, clause: Clause, gate: Gate) -> None:
    """Put what came before "on a failure" behind that gate."""
    if clause.in_brackets or "or" in clause.joiners:
        covered = sentence.results[sentence.aside_from :]
    else:
        covered = [each for each in sentence.results if each.gate == sentence.label]
        if gate.roll.basic or gate.roll.kind == "attack":
            # The first damage is what the roll itself is for.
            main = next((each for each in covered[:-1] if each.kind == "damage"), None)
            covered = [each for each in covered if each is not main]
        if gate.roll.kind == "attack":
            covered = covered[-1:]
        if sentence.results and sentence.results[-1].on != "self":
            # As in "it regains 5 Hit Points, and the target is drained 1 on a failure".
            own = [r for r in sentence.results[: sentence.statement_from] if r.on == "self"]
            covered = [each for each in covered if each not in own]
        covered = covered or sentence.results[-1:]
    for each in covered:
        if each.kind not in ("strike", "roll"):
            each.gate, each.is_aside = gate, True
    sentence.aside_from = len(sentence.results)


def read_roll(sentence: Sentence, clause: Clause, who: Who) -> None:
    findings = sentence.findings
    token = clause.first("save", "check", "attack")
    if token is None:
        return
    if sum(each.kind in ("save", "check") for each in clause.tokens) > 1:
        raise NotUnderstood
    parts = token.parts
    opener = parts.get("opener", "")
    if token.kind == "attack":
        roll = Roll("attack", {"attack": int(re.findall(r"\d+", token.text)[-1])})
        findings.victims = findings.victims or findings.place.get("mentioned") or Who()
    elif token.kind == "save":
        roll = read_save(token, who, None if findings.main else findings.place.get("dc"))
    else:
        roll = _check(sentence, clause, token, who)
    roll.sentence, roll.place = findings.sentence, len(findings.results)
    roll.is_demanded = bool(re.search("attempt|make|roll|succeed|pass", opener))
    if opener.startswith(("that", "who", "if")) and not roll.basic:
        # Damage that came before "creatures that fail a save" is not what the save is for.
        roll.is_demanded = True
    is_aside = (
        who.on in ("helmer", "ship")
        or sentence.when
        or (sentence.proviso and sentence.follows_a_rule)
    )
    if findings.main is None and sentence.gate is None and not is_aside:
        findings.main = roll
        if sentence.proviso:
            findings.keys["if"], sentence.proviso = sentence.proviso, ""
            for each in sentence.results:
                each.keys.pop("if", None)
    elif roll.kind != "save" or "dc" not in roll.keys or roll.on == "self":
        raise NotUnderstood
    else:
        is_apart = clause.joiners == [",", "and"] and clause.tokens[0].kind == "who"
        if is_apart and sentence.roll and sentence.gate and sentence.gate.roll is sentence.roll:
            findings.doubt("check whether its second save is only for a failure of the first")
        further = Result("roll", {}, roll.on, sentence.gate, findings.sentence, True, roll=roll)
        if sentence.when:
            further.keys["when"] = sentence.when
        if sentence.proviso:
            further.keys["if"] = sentence.proviso
        findings.results.append(further)
    findings.latest = sentence.roll = roll
    is_forced = roll.kind == "check" and roll.on == "self" and opener.startswith("must")
    sentence.awaits_or = is_forced or (roll.kind == "save" and roll.is_demanded)
    if opener.startswith(("unless", "if", "on a failed", "that", "who")) or parts.get("negates"):
        gate = Gate(roll, FAILING)
        # What the owner gets before the target is spoken of does not hang on the target's save.
        covered = sentence.results[sentence.statement_from if opener.startswith("unless") else 0 :]
        for each in dropwhile(lambda each: each.on == "self" != roll.on, covered):
            if each.gate == sentence.gate and each.kind != "strike":
                each.gate = gate
        if parts.get("negates") and not sentence.results and roll is findings.main:
            # It is against all that has been said to befall its target.
            for each in findings.results:
                if each.gate is None and each.on != "self" and each.kind not in ("note", "strike"):
                    each.gate = gate
        if opener.startswith("unless") and not sentence.results and clause.tokens[0] is not token:
            findings.leave(clause.tokens[0].start, token.start - 1, gate)
        sentence.gate = gate
    if parts.get("half") or token.text.endswith("halves the damage"):
        findings.results.append(Result("share", {"share": "half"}, gate=Gate(roll, (SUCCESS,))))
    _read_purpose(sentence, clause, token, roll)


def read_save(token: Token, who: Who, opening_dc: int | None = None) -> Roll:
    keys: Keys = {"save": values.usual_name(token.parts["save"])}
    if keys["save"] == "flat" and not re.search("attempt|succeed|make|roll", token.text):
        raise NotUnderstood
    if dc := _DC.search(token.text):
        keys["dc"] = int(dc[1])
    elif opening_dc and keys["save"] != "flat":
        keys["dc"] = opening_dc
    elif "basic" not in token.text and "failure:" not in token.source:
        # With no DC, and no degrees typed for it, it is a save against something else.
        raise NotUnderstood
    return Roll("save", keys, basic="basic" in token.text, on=who.on)


def _check(sentence: Sentence, clause: Clause, token: Token, who: Who) -> Roll:
    """Read the user's check, or a skill check that the target makes in place of a save."""
    findings, parts = sentence.findings, token.parts
    skills = re.split(r",? or |, ", parts["skills"])
    if parts["opener"].startswith("unless") and "pilot" in parts["opener"]:
        who = Who()
    if who.on == "self" and parts["against"]:
        findings.victims = findings.victims or findings.place.get("mentioned") or Who()
        return Roll("check", {"check": skills, "against": values.usual_name(parts["against"])})
    is_further = who.on != "self" and parts["opener"].startswith("must")
    if not parts["dc"] or parts["against"] or (findings.main and not is_further):
        raise NotUnderstood
    if who.on == "self" and not findings.is_passive:
        return Roll("check", {"check": skills, "dc": int(parts["dc"])}, on="self")
    if who.on == "self" or not parts["opener"].startswith(("must", "unless", "can")):
        raise NotUnderstood
    if len(skills) > 1:
        findings.doubt(f"the target has a choice of skills, and {skills[0].title()} is rolled")
    on = "target" if who.on == "pilot" else who.on
    sentence.subject = findings.subject = who._replace(on=on)
    findings.victims = findings.victims or who._replace(on=on)
    return Roll("save", {"save": skills[0], "dc": int(parts["dc"])}, on=on)


def _read_purpose(sentence: Sentence, clause: Clause, token: Token, roll: Roll) -> None:
    """Leave to the GM what a roll is said to be for, as in "against ash fever"."""
    rest = [each for each in clause.tokens if each.start >= token.end]
    if not rest or clause.first(*RESULTS):
        return
    if rest[0].text not in ("against", "to"):
        if rest[0].kind == "word" and rest[0].text not in _COLOUR and roll.kind == "save":
            # As in "must attempt a save without its shield".
            sentence.findings.leave(rest[0].start, rest[-1].end, sentence.gate)
        return
    is_defence = rest[0].text == "against" or rest[:2][-1].text in _DEFENCES
    if token.text.startswith("unless") and sentence.results:
        return
    if "succeed" in token.text and sentence.lexer.plain.startswith(" or ", rest[-1].end):
        return
    is_now = token.text.startswith("must") and not _LATER_PURPOSE.match(rest[:2][-1].text)
    if roll.kind == "check" and rest[0].text == "to":
        sentence.findings.leave(rest[0].start, rest[-1].end, Gate(roll, PASSING), "The check is ")
    if roll.kind == "save" and not (roll.basic or is_defence or is_now):
        # Such as "to end the effect", which comes later.
        raise NotUnderstood
    name = sentence.lexer.plain[rest[0].end + 1 : rest[-1].end]
    if roll.kind == "save" and rest[0].text == "against" and _AFFLICTION.fullmatch(name):
        # Its stages are in another book, but the mark shows who has caught it.
        mark = Result("mark", {"condition": name}, roll.on, Gate(roll, FAILING), roll.sentence)
        sentence.findings.results.append(mark)
    if roll.kind == "save":
        sentence.findings.leave(rest[0].start, rest[-1].end, Gate(roll, FAILING), "The save is ")


def claim_damage(sentence: Sentence) -> None:
    """Give a further basic save the damage in its sentence."""
    findings, roll = sentence.findings, sentence.roll
    if roll and roll.basic and roll is not findings.main:
        further = next(each for each in findings.results[::-1] if each.roll is roll)
        main = findings.main
        has_its_own = main and main.basic and main.sentence == roll.sentence
        taken = findings.results[: main.place] if main and has_its_own else []
        for each in sentence.results:
            if "damage" in each.keys and each.gate == further.gate and each not in taken:
                each.gate, each.kind = Gate(roll, (FAILURE,)), "damage"
