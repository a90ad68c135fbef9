"""The parts of a clause that may stand anywhere in it: rolls, degrees, places and durations."""

import re

from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.clauses import PLACES, RESULTS, Clause
from tacship.kits.sf2e.ability_text.findings import (
    FAILING,
    FAILURE,
    SUCCESS,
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
#: These wear off by rules of their own, so the duration at the end of a list is not theirs.
_SELF_TIMED = ("frightened", "sickened", "drained", "doomed", "wounded", "prone", "stunned")
_DEFENCES = ("avoid", "resist", "dodge", "withstand", "keep", "stay")
_LASTING = ("condition", "bonus", "break", "immune", "temp_hp")


def read_gate(sentence: Sentence, clause: Clause, result: Token | None) -> Gate | None:
    """Open the gate that the clause starts with. Return one that follows its result instead."""
    findings = sentence.findings
    if clause.first("regardless"):
        sentence.gate, sentence.is_regardless = None, True
    if clause.first("hull"):
        if findings.strike or not findings.is_ship or not findings.has_begun:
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
    if roll_meant is None:
        raise NotUnderstood
    gate = Gate(roll_meant, values.degrees(token))
    before = result or clause.first("duration")
    if before and before.start < token.start:
        return gate
    sentence.gate = gate
    return None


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
        roll = Roll("attack", {"attack": int(parts["after"] or parts["before"])})
    elif token.kind == "save":
        roll = _save(sentence, token, who)
    else:
        roll = _check(sentence, clause, token, who)
    roll.sentence = findings.sentence
    roll.is_demanded = bool(re.search("attempt|make|roll|succeed|pass", opener))
    if findings.main is None and sentence.gate is None:
        findings.main = roll
    elif roll.kind != "save" or "dc" not in roll.keys or roll.on == "self":
        raise NotUnderstood
    else:
        further = Result("roll", {}, roll.on, sentence.gate, findings.sentence, True, roll=roll)
        if sentence.when:
            further.keys["when"] = sentence.when
        findings.results.append(further)
    findings.latest = sentence.roll = roll
    sentence.awaits_or = roll.kind == "save" and roll.is_demanded
    if opener.startswith(("unless", "if", "on a failed", "that", "who")):
        gate = Gate(roll, FAILING)
        for each in sentence.results:
            if each.gate == sentence.gate and each.kind != "strike":
                each.gate = gate
        sentence.gate = gate
    if parts.get("half"):
        findings.results.append(Result("share", {"share": "half"}, gate=Gate(roll, (SUCCESS,))))
    _read_purpose(sentence, clause, token, roll)


def _save(sentence: Sentence, token: Token, who: Who) -> Roll:
    keys: Keys = {"save": values.usual_name(token.parts["save"])}
    if dc := _DC.search(token.text):
        keys["dc"] = int(dc[1])
    elif "basic" not in token.text and token.parts["opener"]:
        # With no DC of its own, it is a save against something else.
        raise NotUnderstood
    if who.on == "pilot":
        raise NotUnderstood
    return Roll("save", keys, basic="basic" in token.text, on=who.on)


def _check(sentence: Sentence, clause: Clause, token: Token, who: Who) -> Roll:
    """Read the user's check, or a skill check that the target makes in place of a save."""
    findings, parts = sentence.findings, token.parts
    skills = re.split(r",? or |, ", parts["skills"])
    if who.on == "self" and parts["against"]:
        findings.victims = findings.victims or findings.place.get("mentioned") or Who()
        return Roll("check", {"check": skills, "against": values.usual_name(parts["against"])})
    if not parts["dc"] or parts["against"] or findings.main:
        raise NotUnderstood
    if who.on == "self" and not findings.is_passive:
        return Roll("check", {"check": skills, "dc": int(parts["dc"])}, on="self")
    if who.on == "self" or not parts["opener"].startswith(("must", "unless")):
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
    if not rest or rest[0].text not in ("against", "to") or clause.first(*RESULTS):
        return
    is_defence = rest[0].text == "against" or rest[:2][-1].text in _DEFENCES
    if roll.kind == "save" and not roll.basic and not is_defence:
        # Such as "to end the effect", which comes later.
        raise NotUnderstood
    if roll.kind == "save":
        sentence.findings.leave(rest[0].start, rest[-1].end, Gate(roll, FAILING), "The save is ")


def read_place(sentence: Sentence, clause: Clause, parts: dict[str, list[Token]]) -> None:
    findings = sentence.findings
    people = [token for token in clause.tokens if token.kind == "who"]
    places = [token for token in clause.tokens if token.kind in PLACES]
    is_adjacent = any("adjacent" in token.text for token in people)
    if arrival := clause.first("arrival"):
        if findings.has_begun or findings.keys.get("cost", "passive") != "passive":
            raise NotUnderstood
        findings.place["arrival"] = arrival.text
        if findings.place.get("aura") is None and not places:
            findings.by_hand = True
            findings.leave(arrival.start, arrival.end)
    if not places and not is_adjacent:
        return
    is_settled = findings.victims and findings.has_begun and not sentence.results
    is_late = bool(is_settled and not sentence.roll) and findings.main is not None
    if sentence.gate or (is_late and (findings.place.keys() & {"area", "within"} or people)):
        raise NotUnderstood
    several = values.who(people[0], findings) if people else None
    if is_adjacent:
        _set(sentence, "within", (1 if findings.is_ship else 5, several))
    for token in places:
        _read_one_place(sentence, token, several)


def _read_one_place(sentence: Sentence, token: Token, whom: Who | None) -> None:
    findings, parts = sentence.findings, token.parts
    if token.kind == "zone":
        findings.place["zone"] = True
    elif token.kind == "area":
        _set(sentence, "area", (parts["shape"], values.distance(parts, findings)))
    elif token.kind == "range":
        key = "range" if parts["kind"] == "range" else "increment"
        _set(sentence, key, values.distance(parts, findings))
    elif parts["far"] or parts["thrown"]:
        _set(sentence, "range", int(parts["far"] or parts["thrown"]))
    elif parts["size"]:
        size = values.distance(parts, findings)
        earlier = findings.place.get("within")
        if earlier and whom and whom.every and not (earlier[1] and earlier[1].every):
            # As in "at a point within 60 feet. Creatures within 10 feet of it".
            findings.place["range"] = findings.place.pop("within")[0]
            _set(sentence, "area", ("burst", size))
        else:
            _set(sentence, "within", (size, whom))
    elif parts["sensors"]:
        _set(sentence, "within", ("sensors", whom))
    elif parts["adjacent"]:
        _set(sentence, "within", (1 if findings.is_ship else 5, whom))
    elif parts["here"] == "zone":
        if "within" not in findings.place or not findings.place.get("zone"):
            _set(sentence, "within", (0, whom))
    else:
        _set(sentence, "within", ("reach" if parts["reach"] else "space", whom))


def _set(sentence: Sentence, key: str, value: object) -> None:
    """Note one thing about where. Two different accounts of it are not understood."""
    known = sentence.findings.place.setdefault(key, value)
    if key == "within" and isinstance(value, tuple):
        known, value = known[0], value[0]
    if known != value:
        sentence.findings.doubt("it names more than one area or range, and the first is used")


def read_others(sentence: Sentence, clause: Clause, *, has_result: bool) -> None:
    findings = sentence.findings
    for token in clause.tokens:
        if token.kind == "recharge":
            findings.keys["recharge"] = values.dice(token.parts["dice"] or token.parts["short"])
        elif token.kind == "limit":
            if len(clause.tokens) > 1:
                raise NotUnderstood
            findings.keys["limit"] = values.limit(token)
        elif token.kind == "direction":
            findings.leave(token.start, token.end, label="Aim it ")
        elif token.kind == "bypass":
            findings.add_trait("bypassing")
        elif token.kind == "initiative" and not findings.context.hazard:
            raise NotUnderstood
        elif token.kind == "later_dc":
            _read_later_dc(sentence, token)
        elif token.kind == "duration":
            _read_duration(sentence, clause, token, has_result=has_result)
    if has_result and sentence.opening_duration and not clause.first("duration"):
        _time(sentence, sentence.opening_duration)


def _read_later_dc(sentence: Sentence, token: Token) -> None:
    dc = token.parts["repair"] or token.parts["to_repair"]
    broken = [each for each in sentence.results if "break" in each.keys]
    if dc and broken:
        broken[-1].keys["repair_dc"] = int(dc)
    else:
        sentence.findings.leave(token.start, token.end, sentence.gate)


def _read_duration(sentence: Sentence, clause: Clause, token: Token, *, has_result: bool) -> None:
    findings = sentence.findings
    is_alone = all(
        each.kind in ("duration", "degree", "filler", "as_degree") for each in clause.tokens
    )
    if not has_result and not is_alone:
        raise NotUnderstood
    changes = clause.first("degree") or (sentence.label and sentence.label.roll.copies)
    if not has_result and clause.first("degree"):
        _add_new_duration(sentence, token)
    elif _time(sentence, token):
        return
    elif not has_result and changes:
        _add_new_duration(sentence, token)
    elif (
        not has_result and not sentence.results and not findings.last_gate and clause.joiners == []
    ):
        if not token.text.startswith(("for", "until")):
            raise NotUnderstood
        sentence.opening_duration = token
    else:
        raise NotUnderstood


def _add_new_duration(sentence: Sentence, token: Token) -> None:
    keys = values.duration(token, "target", sentence.lexer)
    result = Result("new duration", keys, gate=sentence.gate)
    sentence.results.append(result)
    sentence.findings.results.append(result)


def _untimed(sentence: Sentence) -> list[Result]:
    """Return the list of conditions that the sentence has just given, which a duration is for."""
    found: list[Result] = []
    for each in reversed(sentence.results):
        if each.is_timed or (found and (each.gate, each.on) != (found[0].gate, found[0].on)):
            break
        if each.keys.keys() & _LASTING and not (found and each.kind in _SELF_TIMED):
            found.append(each)
        elif not found:
            break
    return found


def _time(sentence: Sentence, token: Token) -> bool:
    timed = _untimed(sentence)
    for each in timed:
        each.keys |= values.duration(token, each.on, sentence.lexer)
        each.is_timed = True
    return bool(timed)


def share_duration(sentence: Sentence, clause: Clause) -> None:
    """Time a list whose last item is not understood, as in "dazzled and mute for 1 round"."""
    last = clause.tokens[-1]
    if last.kind != "duration" or not last.parts["count"] or not sentence.results:
        return
    if sentence.results[-1].kind not in _SELF_TIMED and not clause.first("takes", "gains"):
        _time(sentence, last)


def without_open_duration(sentence: Sentence, clause: Clause) -> tuple[list[Token], list[Token]]:
    """Cut "until it Escapes" or "while in the aura" off the clause of a condition."""
    until = clause.first("until")
    if until is None or not clause.first("condition", "bonus", "stations"):
        return clause.tokens, []
    at = clause.tokens.index(until)
    if not any(token.kind in RESULTS for token in clause.tokens[:at]):
        return clause.tokens, []
    if clause.tokens[-1].kind == "degree":
        return [*clause.tokens[:at], clause.tokens[-1]], clause.tokens[at:-1]
    return clause.tokens[:at], clause.tokens[at:]


def leave_open_duration(sentence: Sentence, tokens: list[Token]) -> None:
    timed = _untimed(sentence)
    for each in timed:
        each.is_timed = True
    gate = sentence.results[-1].gate if sentence.results else sentence.gate
    sentence.findings.leave(tokens[0].start, tokens[-1].end, gate, "It lasts ")


def close(sentence: Sentence) -> None:
    """Finish a sentence: a further basic save takes its damage, and a bonus needs an end."""
    findings, roll = sentence.findings, sentence.roll
    if roll and roll.basic and roll is not findings.main:
        further = next(each for each in findings.results[::-1] if each.roll is roll)
        for each in sentence.results:
            if "damage" in each.keys and each.gate == further.gate:
                each.gate, each.kind = Gate(roll, (FAILURE,)), "damage"
