"""Whom a clause is about, and whether the rules can tell who that is."""

import re

from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.clauses import Clause
from tacship.kits.sf2e.ability_text.findings import (
    FAILING,
    Findings,
    NotUnderstood,
    Sentence,
    Who,
)
from tacship.kits.sf2e.ability_text.qualifiers import BOTH, qualify, quoted
from tacship.kits.sf2e.ability_text.sides import limit_size, untested_limit, with_sides
from tacship.kits.sf2e.ability_text.tokens import Token
from tacship.kits.sf2e.ability_text.vocabulary import SOMEONE_ELSE

Parts = dict[str, list[Token]]
_SELF = Who("self")
_UNLESS_WHO = re.compile(r"unless (the (?:target|creature|starship|ship)) ")
_PICKS_SOMEONE = re.compile(
    r"\b(?:touches|targets|chooses|selects|commands|injects|repairs|heals|at) (?:an?|one|another) "
    r"|\b(?:an?|one) (?:wounded|injured|willing|allied|friendly) "
)


def mention(sentence: Sentence, parts: Parts) -> Who:
    """Note whom a clause with no result speaks of, as in "The kite aims at a starship"."""
    findings = sentence.findings
    people = [t for group in parts.values() for t in group if t.kind in ("who", "self")]
    people.sort(key=lambda token: token.start)
    if people and "subject" in parts and people[0] in parts["subject"]:
        findings.subject = sentence.subject = _named(sentence, people[0])
    elif "subject" in parts and findings.subject == _SELF and not findings.victims:
        # A pronoun, as in "it ignites, taking 1d6 fire damage".
        sentence.subject = _SELF
    is_bare = list(parts) == ["subject"] and parts["subject"][0].kind == "self"
    if is_bare and findings.text.startswith(" and ", parts["subject"][0].end):
        findings.doubt(BOTH)
    others = [token for token in people if token.kind == "who"]
    # In "the minds of those piloting a starship", the later one is the target.
    other = next((token for token in others if token.text != "those"), next(iter(others), None))
    if other and sentence.gate and re.search("smaller|larger", other.text):
        sentence.proviso = f"the target fits this: {quoted(findings, [other])}"
    is_open = other and not findings.victims and not findings.has_begun
    if other and is_open and (who := _named(sentence, other)).on != "ship":
        findings.place["mentioned"] = who
        is_picked = other.parts["determiner"] in ("a", "an", "one") and not findings.is_passive
        if who.every and not findings.is_passive:
            untested_limit(findings, other)
        elif is_picked and values.limits_whom(other) and not limit_size(findings, other):
            # The GM picks the one target, and so only needs to be told.
            findings.leave(other.start, other.end, label="It affects: ")
    return sentence.subject or _SELF


def of_a_proviso(findings: Findings, about: Token) -> Who | None:
    """Return whom "it" means after "If the creature is wet,"."""
    victims = findings.victims or Who()
    if about.text == "the target":
        return Who(victims.on)
    if findings.subject != _SELF or about.text.startswith(("one ", "any ")):
        return findings.subject
    return Who() if "ship" in about.parts["noun"] else Who(victims.on)


def _named(sentence: Sentence, token: Token) -> Who:
    findings = sentence.findings
    if token.kind == "self":
        return _SELF
    who = values.who(token, findings)
    has_other = findings.victims or findings.place.keys() & {"mentioned", "provoker", "area"}
    is_own_name = token.text in ("the starship", "the ship") and findings.is_ship
    if is_own_name and not has_other and not findings.context.hazard and not sentence.gate:
        return _SELF
    if token.text in ("the target", "that creature") and findings.victims:
        who = who._replace(side="ally") if findings.victims.side == "ally" else who
    if (
        token.text in ("the target", "the creature", "those", "each", "any", "one")
        and findings.victims
        and sentence.gate
    ):
        return who._replace(on=sentence.gate.roll.on)
    return who


def read(sentence: Sentence, clause: Clause, parts: Parts) -> Who:
    """Return who gets the clause's result or makes its roll."""
    findings = sentence.findings
    token = parts["subject"][0] if "subject" in parts else None
    verb = parts["verb"][0].kind if "verb" in parts else ""
    result = parts["result"][0].kind if "result" in parts else ""
    if clause.first("check") and (other := clause.first("who")) and other is not token:
        limit_size(findings, other)
    if "object" in parts:
        token = parts["object"][0]
        mentioned = findings.victims or findings.place.get("mentioned")
        who = mentioned or _SELF if token.kind == "pronoun" else _named(sentence, token)
        if verb == "gains" and who.on != "self" and not findings.victims:
            who = who._replace(side="ally")
        if token.kind == "who" and untested_limit(findings, token):
            findings.leave(token.start, token.end, label="It affects: ")
    elif not result and (other := _resisting(clause)):
        who = _named(sentence, other)
    elif token is None:
        who = _unspoken(sentence, clause, parts, verb, result)
    elif token.kind == "pronoun":
        between = parts.get("qualifier", [])
        if result and any(each.kind in ("pronoun", "who") or each.text == "to" for each in between):
            # As in "it believes it is prone".
            raise NotUnderstood
        who = _pronoun(sentence, clause, verb, result)
    else:
        who = _named(sentence, token)
        is_healed = verb == "gains" and result == "points" and not sentence.gate
        if is_healed and who.on == "target" and not (findings.victims or who.side):
            who = who._replace(side="ally")
        qualify(sentence, clause, token, parts.get("qualifier", []))
    if token and token.kind == "who":
        who = with_sides(sentence, token, who)
    sentence.was_dealing = verb == "deals" or (sentence.was_dealing and not token and not verb)
    if token and verb != "deals":
        findings.subject = who
    if token or verb == "deals":
        sentence.subject, sentence.is_about_others = who, False
    if who.on not in ("self", "ship", "allies") and not (clause.first("check") and not result):
        _aim(sentence, clause, who, is_named=bool(token and token.kind == "who"))
    return who


def _resisting(clause: Clause) -> Token | None:
    """Return the "a starship" of "It clamps onto a starship unless the target succeeds"."""
    save = clause.first("save")
    if save and save.text.startswith("unless") and clause.tokens[0].kind == "self":
        named = _UNLESS_WHO.match(save.text)
        return clause.first("who") or (named and save._replace(kind="who", text=named[1]))
    return None


def _aim(sentence: Sentence, clause: Clause, who: Who, *, is_named: bool) -> None:
    findings = sentence.findings
    if findings.victims is None:
        mentioned = findings.place.get("mentioned")
        is_some = mentioned and mentioned.several and not mentioned.every
        if mentioned and mentioned.on == "target" and (not who.several or not is_named or is_some):
            who = mentioned._replace(on=who.on)
        findings.victims = who
    elif is_named and (who.side == "ally") != (findings.victims.side == "ally"):
        raise NotUnderstood
    elif is_named and who.every and not findings.victims.several:
        if not findings.has_begun and clause.first("area"):
            # As in "When it hits, the target and all within 10 feet of it".
            findings.victims = who
            return
        is_same = sentence.gate or who.on != "target" or findings.place.keys() & {"area", "arrival"}
        if not is_same:
            # Others than the target.
            raise NotUnderstood


def _unspoken(sentence: Sentence, clause: Clause, parts: Parts, verb: str, result: str) -> Who:
    """Return the subject of a clause that names none."""
    findings, lead = sentence.findings, parts.get("lead", [])
    if result == "resistance":
        return sentence.subject or _SELF
    if result == "misses" and sentence.gate and sentence.gate.roll.on == "self":
        return _SELF
    if result == "repair":
        return sentence.subject or findings.victims or _SELF
    if result in ("move", "turn"):
        return _SELF if sentence.was_dealing else sentence.subject or _SELF
    is_forced = sentence.roll and sentence.roll.kind == "save" and "or" in clause.joiners
    if result == "strike" and is_forced:
        # As in "must succeed at a Will save or make a Strike".
        raise NotUnderstood
    if result in ("strike", "ability", "approach"):
        is_exposure = any(token.text.startswith("expos") for token in lead)
        return Who() if is_exposure else _SELF
    own_roll = sentence.gate.roll if sentence.gate and sentence.gate.roll.on == "self" else None
    if result == "stations" and own_roll and own_roll.kind == "save":
        return _SELF
    if result == "stations" and not findings.victims:
        is_alone = not findings.place.keys() & {"mentioned", "provoker", "area"}
        if sentence.subject == _SELF or (findings.subject == _SELF and is_alone):
            return _SELF
    if verb == "deals" or result in ("stations", "increase"):
        named = [token for token in lead if token.kind == "who"]
        if named and not findings.victims:
            findings.place["mentioned"] = _named(sentence, named[-1])
        return Who(findings.victims.on) if findings.victims else Who()
    if not result:
        others = [token for token in lead if token.kind == "who"]
        check = clause.first("check")
        if check and check.parts["against"]:
            if others:
                findings.place["mentioned"] = _named(sentence, others[-1])
            return _SELF
        if others:
            return _named(sentence, others[-1])
        if clause.first("check"):
            return _SELF
        save = clause.first("save")
        if lead and not sentence.results and save and save.parts["opener"] not in ("", "with"):
            raise NotUnderstood
        is_flat = save is not None and save.parts["save"] == "flat check"
        if is_flat and not findings.victims and not SOMEONE_ELSE.search(sentence.lexer.plain):
            return _SELF
        is_its_own = sentence.subject == _SELF and not sentence.was_dealing
        if is_its_own and save and save.text.startswith(("must", "attempts", "makes", "rolls")):
            return _SELF
        hurt = [each for each in sentence.results if "damage" in each.keys]
        return Who(hurt[-1].on) if hurt else findings.victims or Who()
    mentioned: Who | None = findings.place.get("mentioned")
    is_given = verb == "gains" and parts["verb"][0].text.startswith(("restor", "heal", "repair"))
    if is_given and mentioned and mentioned.side == "ally":
        return mentioned
    is_unclear = sentence.last_failed or not findings.victims
    if is_given and is_unclear and _has_picked_someone(sentence, clause):
        raise NotUnderstood
    if sentence.was_dealing and verb in ("gains", "takes") and "or" not in clause.joiners:
        return _SELF
    if sentence.is_about_others and clause.tokens[0].kind != "degree":
        raise NotUnderstood
    if sentence.subject and (sentence.results or sentence.roll or verb):
        return sentence.subject
    if sentence.last_failed and not clause.first("degree") and not sentence.gate:
        raise NotUnderstood
    has_verb = verb or parts["result"][0].text.startswith("reducing")
    if sentence.last_failed and not (has_verb or clause.in_brackets or clause.first("degree")):
        raise NotUnderstood
    is_help = result in ("points", "resistance") and verb == "gains"
    if not sentence.gate and (is_help or parts["result"][0].text.lstrip("an ").startswith("+")):
        return _SELF
    if not verb and not sentence.gate and parts.get("tail"):
        raise NotUnderstood
    return Who(sentence.gate.roll.on) if sentence.gate else findings.victims or Who()


def _has_picked_someone(sentence: Sentence, clause: Clause) -> bool:
    """Say whether it follows the likes of "touches a troll", whose noun may be any word."""
    return bool(_PICKS_SOMEONE.search(sentence.findings.text, 0, clause.tokens[0].start))


def _pronoun(sentence: Sentence, clause: Clause, verb: str, result: str) -> Who:
    findings, gate = sentence.findings, sentence.gate
    last = sentence.subject or findings.subject
    other = findings.victims or findings.place.get("mentioned")
    if other is None and findings.place.get("provoker"):
        other = Who()
    if result in ("strike", "ability", "approach", "flip") or clause.first("check"):
        is_exposure = any(token.text == "exposed" for token in clause.tokens)
        is_resisted = any("must" in token.text for token in clause.tokens)
        is_resisted = is_resisted and (other is not None or last != _SELF)
        is_resisted = is_resisted and not (sentence.subject == _SELF and not findings.victims)
        return other or Who() if is_exposure or is_resisted else _SELF
    if verb == "deals" and other is None and any(t.kind == "self" for t in clause.tokens[1:]):
        # As in "Pouring water on the golem deals 2d6 damage to it".
        findings.by_hand = findings.is_passive
        return _SELF
    if verb == "deals":
        return other or Who()
    if result in ("move", "turn") and not (gate and gate.roll.kind == "save"):
        return _SELF
    is_boon = verb == "gains" and result in ("points", "bonus") and sentence.was_dealing
    if result == "leech" or is_boon:
        # It is not helping the one that it hurts.
        return _SELF
    if gate and gate.roll.on == "self":
        if gate.roll.kind == "check" and last and last.on != "self":
            # Either could be meant.
            raise NotUnderstood
        return _SELF
    if gate and gate.roll.kind == "save" and sentence.subject != _SELF:
        return Who(gate.roll.on)
    if clause.tokens[0].text in ("who", "which", "each of which") and other:
        return other
    if last and last.on != "self":
        return last
    if other is None and result and _has_picked_someone(sentence, clause):
        raise NotUnderstood
    if verb == "gains" or other is None:
        return _SELF
    if sentence.has_save or (gate and gate.degrees != FAILING[:1] and verb != "gains"):
        return other
    if result == "damage":
        # Either could be meant.
        raise NotUnderstood
    return _SELF
