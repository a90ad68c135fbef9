"""How long the results of a clause last."""

import re
from contextlib import suppress

from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.clauses import RESULTS, Clause
from tacship.kits.sf2e.ability_text.degrees import WORSE_FORMS
from tacship.kits.sf2e.ability_text.findings import (
    CRITICAL_FAILURE,
    NotUnderstood,
    Result,
    Sentence,
)
from tacship.kits.sf2e.ability_text.reading import Keys
from tacship.kits.sf2e.ability_text.tokens import Token
from tacship.kits.sf2e.ability_text.vocabulary import SELF_TIMED

_LASTING = ("condition", "bonus", "break", "immune", "temp_hp", "leech_as")
_ENDS = ("rounds", "until")
_DENIALS = ("can't", "cannot")
_PEOPLE = ("who", "self")
#: Someone at the table does this, and so no one will miss the moment.
_ENDED_BY_A_DEED = re.compile(
    r"until [^.;]{0,60}\b(?:escapes?|spends?|uses?|takes? an?|interacts?|repair|succeeds?|stands?"
    r"|counteract|cured|remove|free|heal|wash|wipe|clean|scrape|treat|rest|destroyed|disabled)"
)


def read_duration(sentence: Sentence, clause: Clause, token: Token, *, has_result: bool) -> None:
    findings = sentence.findings
    is_alone = all(
        each.kind in ("duration", "degree", "filler", "as_degree") for each in clause.tokens
    )
    if not has_result and not is_alone:
        raise NotUnderstood
    changes = clause.first("degree") or (sentence.label and sentence.label.roll.copies)
    is_worse = sentence.gate and sentence.gate.degrees == (CRITICAL_FAILURE,) and not sentence.label
    if not has_result and (clause.first("degree") or (is_worse and not sentence.results)):
        _add_new_duration(sentence, token)
    elif give_duration(sentence, token):
        return
    elif sentence.results and "shields" in sentence.results[-1].keys:
        findings.leave(
            token.start, token.end, sentence.gate, "What is left of those Shield Points goes: "
        )
    elif not has_result and changes:
        _add_new_duration(sentence, token)
    elif token.text.startswith("th") and "last" in token.text and not sentence.results:
        _time_earlier_sentence(sentence, token)
    elif (
        not has_result and not sentence.results and not findings.last_gate and clause.joiners == []
    ):
        if not token.text.startswith(("for", "until")):
            raise NotUnderstood
        sentence.opening_duration = token
    else:
        raise NotUnderstood


def stated_duration(tokens: list[Token]) -> Token | None:
    """Return a sentence's first duration. The "in a round" of "the first time" is not one."""
    found = (token for token in tokens if token.kind == "duration")
    return next((each for each in found if not each.source.endswith(" in ", 0, each.start)), None)


def _time_earlier_sentence(sentence: Sentence, token: Token) -> None:
    """Read "The effect lasts for 1 round", of the last sentence that gave anything."""
    earlier = [each for each in sentence.findings.results if each.keys.keys() & _LASTING]
    timed = [r for r in earlier if r.sentence == earlier[-1].sentence and not r.is_timed]
    if not timed or sentence.proviso:
        raise NotUnderstood
    for each in timed:
        each.keys |= values.duration(token, each.on, sentence.lexer)
        each.is_timed = True


def _add_new_duration(sentence: Sentence, token: Token) -> None:
    keys = values.duration(token, "target", sentence.lexer)
    result = Result("new duration", keys, gate=sentence.gate)
    sentence.results.append(result)
    sentence.findings.results.append(result)


def _untimed(results: list[Result]) -> list[Result]:
    """Return the list of conditions that has just been given, which a duration is for."""
    found: list[Result] = []
    for each in reversed(results):
        is_open = "bonus" in each.keys and "once" in each.keys and not each.keys.keys() & _ENDS
        if (each.is_timed and not is_open) or (
            found and (each.gate, each.on) != (found[0].gate, found[0].on)
        ):
            break
        if found and each.kind == "temp_hp" and "condition" in found[-1].keys:
            break
        if each.keys.keys() & _LASTING and not (found and each.kind in SELF_TIMED):
            found.append(each)
        elif not found:
            break
        if each.starts_list:
            break
    return found


def _duration(sentence: Sentence, token: Token, on: str) -> Keys:
    if token.text != "for the same duration":
        return values.duration(token, on, sentence.lexer)
    for each in reversed(sentence.findings.results):
        same: Keys = {key: each.keys[key] for key in ("rounds", "until") if key in each.keys}
        if same:
            return same
    raise NotUnderstood


def give_duration(sentence: Sentence, token: Token) -> bool:
    timed = _untimed(sentence.results)
    if timed and timed[0].is_aside and token.source.endswith(") ", 0, token.start):
        # As in "slowed 1 (slowed 2 on a critical failure) for 1 minute".
        timed += _untimed([each for each in sentence.results if each not in timed])
    for each in timed:
        # In "Until the start of its next turn, the target", "its" is not yet the target's.
        on = "self" if token is sentence.opening_duration else each.on
        each.keys |= _duration(sentence, token, on)
        each.is_timed = True
    return bool(timed)


def follows_a_worse_form(sentence: Sentence, clause: Clause) -> bool:
    """Say whether it is as in "blinded for 1 round, then dazzled", where both may start at once."""
    last, condition = sentence.results[-1], clause.first("condition")
    duration = clause.first("duration")
    if not (condition and duration and duration.parts["count"] and "rounds" in last.keys):
        return False
    return last.kind in WORSE_FORMS.get(condition.parts["name"], ())


def add_the_wait(sentence: Sentence) -> None:
    """Lengthen such a milder condition by the time that the worse one takes."""
    if len(sentence.results) < 2:
        return
    worse, milder = sentence.results[-2:]
    is_timed = "rounds" in worse.keys and "rounds" in milder.keys
    if is_timed and worse.kind in WORSE_FORMS.get(milder.kind, ()):
        milder.keys["rounds"] = min(milder.keys["rounds"] + worse.keys["rounds"], values.LONGEST)


def share_duration(sentence: Sentence, clause: Clause) -> None:
    """Time a list whose last item is not understood, as in "dazzled and mute for 1 round"."""
    last = clause.tokens[-1]
    if last.kind != "duration" or not sentence.results:
        return
    is_denial = clause.tokens[0].text in _DENIALS
    if is_denial and any(each.text in ("again", "affected") for each in clause.tokens):
        # That is how long it is immune.
        return
    rest = clause.tokens[1:] if is_denial else clause.tokens
    if any(each.kind == "proviso" or (each.kind in _PEOPLE and not is_denial) for each in rest):
        return
    if sentence.results[-1].kind not in SELF_TIMED and not clause.first("takes", "gains"):
        with suppress(NotUnderstood):
            give_duration(sentence, last)


def without_open_duration(sentence: Sentence, clause: Clause) -> tuple[list[Token], list[Token]]:
    """Cut "until it Escapes" or "while in the aura" off the clause of a condition."""
    until = clause.first("until")
    if until is None or not clause.first("condition", "bonus", "reduced", "stations"):
        return clause.tokens, []
    at = clause.tokens.index(until)
    if not any(token.kind in RESULTS for token in clause.tokens[:at]):
        return clause.tokens, []
    if clause.tokens[-1].kind == "degree":
        return [*clause.tokens[:at], clause.tokens[-1]], clause.tokens[at:-1]
    return clause.tokens[:at], clause.tokens[at:]


def leave_open_duration(sentence: Sentence, tokens: list[Token]) -> None:
    timed = _untimed(sentence.results)
    for each in timed:
        each.is_timed = True
    words = sentence.lexer.plain[tokens[0].start : tokens[-1].end]
    is_endless = any(each.keys.keys() & {"condition", "bonus"} for each in timed)
    if is_endless and not _ENDED_BY_A_DEED.match(sentence.lexer.plain, tokens[0].start):
        sentence.findings.doubt(f"the rules do not end what lasts '{words:.60}': clear it yourself")
    gate = sentence.results[-1].gate if sentence.results else sentence.gate
    sentence.findings.leave(tokens[0].start, tokens[-1].end, gate, "It lasts ")
