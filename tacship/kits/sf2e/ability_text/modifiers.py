"""The lesser parts of a clause: limits, recharges, later DCs and a passive's occasion."""

import re

from tacship.core.names import slug
from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.clauses import Clause
from tacship.kits.sf2e.ability_text.durations import give_duration, read_duration
from tacship.kits.sf2e.ability_text.findings import (
    STATION_KINDS,
    Findings,
    NotUnderstood,
    Result,
    Sentence,
)
from tacship.kits.sf2e.ability_text.reading import Keys, Span
from tacship.kits.sf2e.ability_text.tokens import Token, plain

_THIS_ABILITY = re.compile(r"^recharge|again|this (?:ability|action|reaction)|use it for|be used")
_ON_ONE_TARGET = re.compile(r" (?:on|against) (?:th|a |it )")
_TYPED = re.compile("circumstance|status")
_OR_ANOTHER = re.compile(r"[\w -]{1,40} or (?:that|who) ")
#: These hold for the whole action, and so cannot hang on a degree or a proviso.
_OF_THE_WHOLE = ("recharge", "limit", "shields_only")
_OCCASIONS = (
    "when",
    "if",
    "each time",
    "any time",
    "every time",
    "the first time",
    "upon",
    "at the",
)


def read_others(sentence: Sentence, clause: Clause, *, has_result: bool) -> None:
    findings = sentence.findings
    for token in clause.tokens:
        if token.kind in _OF_THE_WHOLE and (sentence.proviso or sentence.gate != sentence.label):
            findings.doubt("a sentence that was not understood may change what the rules do")
            raise NotUnderstood
        if token.kind == "recharge":
            name = plain(findings.context.name)
            is_this = _THIS_ABILITY.search(token.text) or (name and name in token.text)
            if not is_this or clause.first("who") or _ON_ONE_TARGET.search(token.text):
                raise NotUnderstood
            parts = token.parts
            findings.keys["recharge"] = values.dice(
                parts["dice"] or parts["every"] or parts["short"]
            )
            _read_lockout(findings, token)
        elif token.kind == "limit":
            if len(clause.tokens) > 1:
                raise NotUnderstood
            findings.keys["limit"] = values.limit(token)
        elif token.kind == "direction":
            if clause.first("move") and not clause.first("area"):
                # That is the way that it goes, and not where its targets are.
                continue
            if not clause.first("push"):
                findings.add_trait("astern" if "opposite" in token.text else "ahead")
            elif "opposite" in token.text:
                raise NotUnderstood
        elif token.kind == "exception":
            findings.add_trait("ignores starship immunities")
        elif token.kind == "extra_action":
            _limit_extra_action(sentence, token)
        elif token.kind == "unhelmed":
            if findings.main is None or findings.main.on not in STATION_KINDS:
                raise NotUnderstood
            findings.add_trait("ship saves if unhelmed")
        elif token.kind == "strike_terms":
            _read_strike_terms(sentence, token)
        elif token.kind == "in_sight" and re.match("at any|during", token.text):
            findings.place["midway"] = True
        elif token.kind == "held":
            if findings.main and findings.main.sentence < findings.sentence:
                raise NotUnderstood
            is_one_way = token.source.endswith(" or ", 0, token.start)
            if not (is_one_way or _OR_ANOTHER.match(token.source, token.end)):
                findings.keys["requires"] = "grabbed"
        elif token.kind == "shields_only":
            findings.add_trait("shields only")
        elif token.kind == "bypass":
            _read_bypass(sentence, token)
        elif token.kind == "initiative" and not findings.context.hazard:
            raise NotUnderstood
        elif token.kind == "later_dc":
            _read_later_dc(sentence, token)
        elif token.kind == "duration":
            read_duration(sentence, clause, token, has_result=has_result)
    if has_result and sentence.opening_duration and not clause.first("duration"):
        give_duration(sentence, sentence.opening_duration)


def _read_lockout(findings: Findings, token: Token) -> None:
    """Read the other abilities in "can't use Howl or Leap for 1d4 rounds"."""
    context = findings.context
    words = token.text.replace(plain(context.name), "@") if context.name else token.text
    names = (name for name in (*context.abilities, *context.strikes) if name != context.name)
    others = [name for name in names if f" {plain(name)} " in words.replace(",", " ")]
    if others and "@" not in words and not re.search(r"\b(?:this|it)\b", words):
        raise NotUnderstood
    if others:
        findings.keys["locks"] = [*dict.fromkeys(map(slug, others))]
    if len(re.findall(r" (?:or|and|nor) ", words)) > len(others):
        findings.unread.append(Span(token.start, token.end))
        findings.doubt("something else may have to wait for its recharge, which is left to you")


def _limit_extra_action(sentence: Sentence, token: Token) -> None:
    quickened = [each for each in sentence.findings.results if each.kind == "quickened"]
    if not quickened:
        raise NotUnderstood
    quickened[-1].keys["only"] = [*map(slug, re.split(",? or |, ", token.parts["deeds"]))]


def _read_strike_terms(sentence: Sentence, token: Token) -> None:
    findings, parts = sentence.findings, token.parts
    if (
        parts["off_guard"]
        and findings.main
        and findings.main.kind == "attack"
        and not sentence.gate
    ):
        caught: Keys = {"condition": "off-guard", "vs": "me", "once": True, "until": "turn-end"}
        caught |= {"if": sentence.proviso} if sentence.proviso else {}
        findings.results.append(Result("before the roll", caught))
        return
    is_incoming = findings.keys.get("trigger") in ("targeted", "hit") and not findings.strike
    if is_incoming and parts["amount"].startswith("-") and _TYPED.search(token.text):
        deflect: Keys = {"deflect": -int(parts["amount"])}
        deflect |= {"if": sentence.proviso} if sentence.proviso else {}
        on = "target" if sentence.gate else "self"
        findings.results.append(Result("deflect", deflect, on, sentence.gate, findings.sentence))
        return
    if findings.strike is None or (sentence.gate and sentence.gate.roll is findings.strike):
        findings.leave(token.start, token.end, sentence.gate)
        return
    keys: Keys = {"if": sentence.proviso} if sentence.proviso else {}
    if parts["amount"]:
        keys["attack_bonus"] = int(parts["amount"])
    elif parts["off_guard"]:
        keys["off_guard"] = True
    elif parts["apart"]:
        findings.add_trait("multiple")
        for each in findings.results:
            if each.kind == "strike":
                # One Strike for each target that the GM names.
                if len(each.keys["use"]) > 1:
                    findings.keys["targets"] = {"1": len(each.keys["use"])}
                each.keys["use"] = each.keys["use"][:1]
    elif parts["same"]:
        keys["same_penalty"] = True
    findings.results.append(Result("strike terms", keys, "self", sentence=findings.sentence))


def _read_bypass(sentence: Sentence, token: Token) -> None:
    """Let the latest damage skip Shield Points or resistances: its own, or all its targets'."""
    findings = sentence.findings
    hurt = next((each for each in reversed(findings.results) if "damage" in each.keys), None)
    if hurt and not findings.is_ship and findings.context.hazard and "directly to" in token.text:
        hurt.on = "ship"
    has_main = any("damage" in r.keys and not r.gate and r.on != "self" for r in findings.results)
    if hurt and hurt not in sentence.results and (sentence.proviso or sentence.gate != hurt.gate):
        what = "resistances" if "resistance" in token.text else "Shield Points"
        findings.doubt(f"only sometimes does its damage skip {what}, which is left to you")
        raise NotUnderstood
    ignored = ["ignores_resistances"] if "resistance" in token.text else []
    if not ignored or "shield" in token.text or " sp " in token.text:
        ignored.append("bypassing")
    for key in ignored:
        if hurt and (hurt.on in ("self", "ship") or (has_main and hurt.gate)):
            hurt.keys[key] = True
        else:
            findings.add_trait(key.replace("_", " "))


def _read_later_dc(sentence: Sentence, token: Token) -> None:
    dc = token.parts["repair"] or token.parts["to_repair"]
    broken = [each for each in sentence.results if "break" in each.keys]
    if dc and broken:
        for each in broken:
            if each.gate == broken[-1].gate:
                each.keys["repair_dc"] = int(dc)
    else:
        sentence.findings.leave(token.start, token.end, sentence.gate)


def without_occasion(sentence: Sentence, clause: Clause) -> list[Token]:
    """Take "whenever it touches the ooze", after a passive's first rule, as when it happens."""
    findings, tokens = sentence.findings, clause.tokens
    proviso = clause.first("proviso")
    if proviso is None or findings.has_begun or tokens[0].kind not in ("who", "self"):
        return tokens
    at = tokens.index(proviso)
    has_rule = any(each.kind in ("save", "damage") for each in tokens[:at])
    is_who = tokens[0].kind == "who"
    if is_who and not has_rule and proviso.text == "when" and clause.first("save", "damage"):
        # It only says who, as in "creatures beside it when it lands take".
        return [*tokens[:at], proviso._replace(kind="word"), *tokens[at + 1 :]]
    is_occasion = has_rule and findings.is_passive and proviso.text.startswith(_OCCASIONS)
    if findings.by_hand or not is_occasion:
        return tokens
    saves = [each for each in tokens[at:] if each.kind == "save"]
    rest = [each for each in tokens[at + 1 :] if each.kind not in ("save", "pronoun")]
    if rest and all(each.kind in ("arrival", "within") for each in rest):
        return tokens[:at] + rest + saves
    findings.by_hand = True
    findings.leave(proviso.start, (rest or [proviso])[-1].end)
    return tokens[:at] + saves
