"""Whom a clause is about, and whether the rules can tell who that is."""

import re

from tacship.kits.sf2e.ability_text import triggers, values
from tacship.kits.sf2e.ability_text.clauses import Clause
from tacship.kits.sf2e.ability_text.findings import (
    FAILING,
    Findings,
    NotUnderstood,
    Sentence,
    Who,
)
from tacship.kits.sf2e.ability_text.tokens import Token

Parts = dict[str, list[Token]]
_SELF = Who("self")
#: Words after "each creature" that only say where the area is.
_IN_THE_AREA = re.compile(
    r"(?:(?:that (?:is|are) )?(?:caught |standing )?(?:in|within|inside|along) "
    r"(?:it|(?:the|this|that|its) (?:affected )?"
    r"(?:area|aura|cone|line|burst|emanation|blast|path|zones?)"
    r"(?: of effect)?)|(?:of|as|around|centered on|originating from) [\w' -]{1,40}|each|there|"
    r"(?:other than|except) (?:itself|the [\w -]{1,30})|it can (?:see|detect)|[ ,]*)"
)
_IN_THE_ROOM = re.compile(r"(?:in|within|inside) (?:the|this|its) (?:room|chamber|hall|corridor)")
_ABOARD = re.compile(r" (?:(?:on|aboard|on board|in|inside) (?:the|this) (?:star)?ship|aboard)$")
_SENSES = re.compile(r" can (?:see|hear|smell|sense|perceive|detect|understand)")
_THIS_WAY = re.compile(r"this way$|(?:by|from) this\b|has its \w{1,12} \w{1,12} by")
_OTHERS = re.compile(r"(?:all |any )?other |another |\w{1,8}one else")
_SORTING = ("with", "without", "wearing", "holding", "carrying", "made", "already", "that", "who")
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
    others = [token for token in people if token.kind == "who"]
    # In "the minds of those piloting a starship", the later one is the target.
    other = next((token for token in others if token.text != "those"), next(iter(others), None))
    if other and sentence.gate and re.search("smaller|larger", other.text):
        sentence.proviso = f"the target fits this: {_quoted(findings, [other])}"
    is_open = other and not findings.victims and not findings.has_begun
    if other and is_open and (who := _named(sentence, other)).on != "ship":
        findings.place["mentioned"] = who
    return sentence.subject or _SELF


def _named(sentence: Sentence, token: Token) -> Who:
    findings = sentence.findings
    if token.kind == "self":
        return _SELF
    who = values.who(token, findings)
    has_other = findings.victims or findings.place.keys() & {"mentioned", "provoker", "area"}
    is_own_name = token.text in ("the starship", "the ship") and findings.is_ship
    if is_own_name and not has_other and not findings.context.hazard and not sentence.gate:
        return _SELF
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
    if "object" in parts:
        token = parts["object"][0]
        mentioned = findings.victims or findings.place.get("mentioned")
        who = mentioned or _SELF if token.kind == "pronoun" else _named(sentence, token)
        if verb == "gains" and who.on != "self" and not findings.victims:
            who = who._replace(side="ally")
        if token.kind == "who" and values.limits_whom(token):
            findings.leave(token.start, token.end, label="It affects: ")
    elif not result and (other := _resisting(clause)):
        who = _named(sentence, other)
    elif token is None:
        who = _unspoken(sentence, clause, parts, verb, result)
    elif token.kind == "pronoun":
        who = _pronoun(sentence, clause, verb, result)
    else:
        who = _named(sentence, token)
        is_healed = verb == "gains" and result == "points" and not sentence.gate
        if is_healed and who.on == "target" and not (findings.victims or who.side):
            who = who._replace(side="ally")
        _qualify(sentence, clause, token, parts.get("qualifier", []))
    sentence.was_dealing = verb == "deals" or (sentence.was_dealing and not token and not verb)
    if token and verb != "deals":
        findings.subject = who
    if token or verb == "deals":
        sentence.subject, sentence.is_about_others = who, False
    if who.on not in ("self", "ship") and not (clause.first("check") and not result):
        _aim(sentence, who, is_named=bool(token and token.kind == "who"))
    return who


def _resisting(clause: Clause) -> Token | None:
    """Return the "a starship" of "It clamps onto a starship unless the target succeeds"."""
    save = clause.first("save")
    if save and save.text.startswith("unless") and clause.tokens[0].kind == "self":
        return clause.first("who")
    return None


def is_all_in_area(who: Token, rest: list[Token]) -> bool:
    """Say whether a clause opens with "each creature in the area", and narrows that no further."""
    is_whole = [token.kind for token in rest[3:4]] in (["becomes"], ["takes"])
    where = " ".join(token.text for token in rest[:3])
    return is_whole and bool(_IN_THE_AREA.fullmatch(where)) and not values.limits_whom(who)


def _aim(sentence: Sentence, who: Who, *, is_named: bool) -> None:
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
        is_same = sentence.gate or who.on != "target" or findings.place.keys() & {"area", "arrival"}
        if not is_same:
            # Others than the target.
            raise NotUnderstood


def _unspoken(sentence: Sentence, clause: Clause, parts: Parts, verb: str, result: str) -> Who:
    """Return the subject of a clause that names none."""
    findings, lead = sentence.findings, parts.get("lead", [])
    if result == "resistance":
        return sentence.subject or _SELF
    if result == "repair":
        return sentence.subject or findings.victims or _SELF
    if result in ("move", "turn"):
        return _SELF if sentence.was_dealing else sentence.subject or _SELF
    if result in ("strike", "ability", "approach"):
        is_exposure = any(token.text.startswith("expos") for token in lead)
        return Who() if is_exposure else _SELF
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
        is_its_own = sentence.subject == _SELF and not sentence.was_dealing
        if is_its_own and save and save.text.startswith(("must", "attempts", "makes", "rolls")):
            return _SELF
        hurt = [each for each in sentence.results if "damage" in each.keys]
        return Who(hurt[-1].on) if hurt else findings.victims or Who()
    mentioned: Who | None = findings.place.get("mentioned")
    is_given = verb == "gains" and parts["verb"][0].text.startswith(("restor", "heal", "repair"))
    if is_given and mentioned and mentioned.side == "ally":
        return mentioned
    if sentence.was_dealing and verb in ("gains", "takes") and "or" not in clause.joiners:
        return _SELF
    if sentence.is_about_others and clause.tokens[0].kind != "degree":
        raise NotUnderstood
    if sentence.subject and (sentence.results or sentence.roll or verb):
        return sentence.subject
    if sentence.last_failed and not clause.first("degree") and not sentence.gate:
        raise NotUnderstood
    if sentence.last_failed and not verb and not clause.in_brackets and not clause.first("degree"):
        raise NotUnderstood
    is_help = result in ("points", "resistance") and verb == "gains"
    if not sentence.gate and (is_help or parts["result"][0].text.lstrip("an ").startswith("+")):
        return _SELF
    if not verb and not sentence.gate and parts.get("tail"):
        raise NotUnderstood
    return Who(sentence.gate.roll.on) if sentence.gate else findings.victims or Who()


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
    if verb == "gains" or other is None:
        return _SELF
    if sentence.has_save or (gate and gate.degrees != FAILING[:1] and verb != "gains"):
        return other
    if result == "damage":
        # Either could be meant.
        raise NotUnderstood
    return _SELF


def _qualify(sentence: Sentence, clause: Clause, subject: Token, words: list[Token]) -> None:
    """Deal with whatever narrows the subject, as in "living creatures that can hear it"."""
    findings = sentence.findings
    text = " ".join(token.text for token in words)
    limit = values.limits_whom(subject) if subject.kind == "who" else ""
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
        findings.doubt("it affects both itself and its target, and only the target is played")
    if _OTHERS.match(f"{subject.text} {text}") and (findings.victims or findings.unread_save):
        raise NotUnderstood
    if _is_around_a_thing(sentence, clause, words):
        findings.place["around_another"] = True
    is_some_aboard = findings.is_ship and subject.text.startswith(("up to", "two", "three"))
    if is_some_aboard and values.who(subject, findings).on == "crew":
        if findings.has_begun:
            raise NotUnderstood
        findings.keys["if"] = f"the target is among these: {_quoted(findings, [subject])}"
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
        _qualify(sentence, clause, subject, [each for each in words if each.start < save.start])
        return
    if subject.kind == "self" and clause.first("check"):
        return
    if subject.kind == "self" and not findings.is_passive:
        if any(token.kind in ("term", "who", "qualifier") for token in words):
            raise NotUnderstood
        return
    if findings.has_begun or sentence.gate:
        if is_plain and limit == "broad" and (findings.is_ship or not sentence.gate):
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
        sentence.proviso = f"the target fits this: {_quoted(findings, [subject, *words])}"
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
            findings.leave(subject.start, subject.end, label="It affects: ")
        return
    is_sense = bool(words) and words[0].kind == "qualifier" and _SENSES.search(words[0].text)
    is_where = bool(words) and words[0].text in _WHERE
    is_where = is_where and not any(token.text in _SORTING[:4] for token in words)
    is_narrow = limit == "narrow" or not (is_plain or is_sense or is_where)
    if (
        is_narrow
        and _LATER.search(text)
        and not findings.is_passive
        and not words[0].kind == "qualifier"
    ):
        # Such as "a creature that touches it", which is not the action's own target.
        raise NotUnderstood
    is_asked = is_narrow and not _LATER.search(text) and subject.kind == "who"
    is_asked = is_asked and not any(token.kind == "who" for token in words)
    if is_asked and (values.who(subject, findings).every or clause.first("arrival")):
        findings.keys["if"] = f"the target fits this: {_quoted(findings, span)}"
        return
    if is_narrow:
        findings.place["narrow"] = True
    if any(token.kind == "who" for token in words) and clause.first("within"):
        findings.place["around_another"] = True
    elif text.startswith("and ") and any(token.kind == "who" for token in words):
        findings.doubt("it affects more than one kind of target, and only the first is played")
    findings.leave(span[0].start, span[-1].end, label="It affects: ")


def _is_around_a_thing(sentence: Sentence, clause: Clause, words: list[Token]) -> bool:
    """Say whether it is as in "within 10 feet of the altar". A hazard goes by many names."""
    within = clause.first("within")
    if within is None or sentence.findings.context.hazard or not within.parts["size"]:
        return False
    is_own = any(token.kind == "self" for token in words)
    return bool(words) and not is_own and within.source.startswith(" of the ", within.end)


def _is_own_crew(sentence: Sentence, subject: Token, words: list[Token]) -> bool:
    """Say whether a ship's ability speaks of those who are aboard that ship itself."""
    findings = sentence.findings
    if not findings.is_ship or findings.context.hazard or subject.kind != "who":
        return False
    if subject.text.endswith(("aboard", "on board")) and words and words[0].kind == "self":
        return True
    has_other = findings.victims or findings.place.keys() & {"mentioned", "provoker", "area"}
    return subject.text.startswith("its crew") and findings.subject == _SELF and not has_other


def _quoted(findings: Findings, tokens: list[Token]) -> str:
    text = findings.text[tokens[0].start : tokens[-1].end].removesuffix(" and")
    return text[0].lower() + text[1:]
