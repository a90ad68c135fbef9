"""What a clause says of where: areas, ranges and auras."""

import re

from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.clauses import PLACES, Clause
from tacship.kits.sf2e.ability_text.findings import (
    NotUnderstood,
    Sentence,
    Who,
)
from tacship.kits.sf2e.ability_text.reading import Span
from tacship.kits.sf2e.ability_text.tokens import Token

_PLACED = {"area", "within", "zone", "aura"}
_JUST_AN_AREA = re.compile(r"(?:the|this|that|its) (?:affected )?(?:area|zone|path)\b")
_PART_OF_A_ROOM = re.compile(
    r"(?:the|this|its) (?:\w{1,12} )?(?:pit|pool|water|vat|tank|cage|net|web|crusher|shaft|doorway"
    r"|trench|cloud|fog|mist|smoke|beam|circle|square|space|half|corner|cent(?:er|re)|quicksand"
    r"|furnace|compactor|grinder|elevator|chute|tube)s?\b"
)
_AIMED = re.compile(r"\b(?:at|on|onto|into|to|targets|chooses) (?:an?|one|any) [^.]{1,40}within")
_ON_A_DECK = re.compile(r"on the (?:bridge|deck)\b")
_CENTRE = re.compile(
    r" of ((?:the|that|each|an?) (?:triggering |target |chosen )?"
    r"(?:target|starship|ship|drone|turret|mine|probe|buoy|beacon|pod|point|zone))\b"
)


def read_place(sentence: Sentence, clause: Clause, parts: dict[str, list[Token]]) -> None:
    findings = sentence.findings
    people = [token for token in clause.tokens if token.kind == "who"]
    people = [token for token in people if token.text != "those"] or people
    places = [token for token in clause.tokens if token.kind in PLACES]
    is_adjacent = any("adjacent" in token.text for token in people)
    if arrival := clause.first("arrival"):
        if findings.has_begun or findings.keys.get("cost", "passive") != "passive":
            raise NotUnderstood
        is_left_behind = people and findings.by_hand and "aura" not in findings.place
        if findings.keys.get("trigger") or is_left_behind:
            # What its death or some other occasion leaves behind is no aura of its own.
            raise NotUnderstood
        findings.place["arrival"] = arrival.text
        if " space " in arrival.text and not findings.is_ship:
            _set(sentence, "within", ("space", None))
        elif findings.place.get("aura") is None and not places:
            if not findings.is_passive:
                raise NotUnderstood
            findings.by_hand = True
            findings.leave(arrival.start, arrival.end)
    if not places and not is_adjacent:
        if findings.context.hazard and not findings.place.keys() & _PLACED and not sentence.gate:
            _read_hazards_own_place(sentence, clause.tokens)
        return
    is_settled = findings.victims and findings.has_begun and not sentence.results
    is_late = bool(is_settled and not sentence.roll) and findings.main is not None
    if sentence.gate or (is_late and (findings.place.keys() & {"area", "within"} or people)):
        raise NotUnderstood
    several = values.who(people[0], findings) if people else None
    if _is_around_something_listed(sentence, clause):
        findings.place["around_another"] = True
    if is_adjacent:
        _set(sentence, "within", (1 if findings.is_ship else 5, several))
    for token in places:
        _read_one_place(sentence, token, several)


def _read_hazards_own_place(sentence: Sentence, tokens: list[Token]) -> None:
    """Read "all starships in the nebula" or "creatures in the galley" as where the hazard is."""
    findings = sentence.findings
    for who, word, place in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_on_deck = _ON_A_DECK.match(sentence.lexer.plain, word.start)
        if who.kind != "who" or not (is_on_deck or word.text in ("in", "within", "inside")):
            continue
        whom = values.who(who, findings)
        is_area = _JUST_AN_AREA.match(sentence.lexer.plain, place.start)
        is_part = _PART_OF_A_ROOM.match(sentence.lexer.plain, place.start)
        if findings.is_ship and whom.every and (is_area or place.kind == "self"):
            findings.place["within"] = (0, whom)
        elif not findings.is_ship and whom.every and not (is_area or is_part):
            findings.place["room"] = True


def _is_around_something_listed(sentence: Sentence, clause: Clause) -> bool:
    """Say whether it is as in "the source of the spell and each creature within 5 feet of it"."""
    bounds, kinds = sentence.findings.bounds, [token.kind for token in clause.tokens[2:4]]
    if clause.joiners != ["and"] or "pronoun" not in kinds or sentence.results or not bounds:
        return False
    before = sentence.lexer.plain[bounds.start : clause.tokens[0].start].split()
    return before[0] == "the" and not any(map(sentence.lexer.is_owner, before))


def _read_one_place(sentence: Sentence, token: Token, whom: Who | None) -> None:
    findings, parts = sentence.findings, token.parts
    if token.kind == "zone":
        findings.place["zones" if token.text.endswith("s") else "zone"] = True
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
        if findings.is_ship and whom and whom.every and _is_around_another(sentence, token):
            findings.place["around_another" if size else "zone"] = True
        elif earlier and whom and whom.every and not (earlier[1] and earlier[1].every):
            # As in "at a point within 60 feet. Creatures within 10 feet of it".
            is_aimed = earlier[1] or _AIMED.search(sentence.lexer.plain, 0, token.start)
            if not (is_aimed or sentence.lexer.plain.startswith(" of ", token.end)):
                # The first distance was only colour, as in "a roar audible within 100 feet".
                if "within at" in findings.place:
                    findings.leave(*findings.place["within at"])
                findings.place["within"] = (size, whom)
                return
            findings.place["range"] = findings.place.pop("within")[0]
            _set(sentence, "area", ("burst", size))
        else:
            _set(sentence, "within", (size, whom))
            findings.place.setdefault("within at", Span(token.start, token.end))
    elif parts["sensors"]:
        _set(sentence, "within", ("sensors", whom))
    elif parts["adjacent"]:
        _set(sentence, "within", (1 if findings.is_ship else 5, whom))
    elif parts["here"] == "zone" and _is_anothers(sentence, token.text.removesuffix(" zone")):
        findings.place["zone"] = True
    elif parts["here"] == "zone":
        if "within" not in findings.place or not findings.place.get("zone"):
            _set(sentence, "within", (0, whom))
    else:
        _set(sentence, "within", ("reach" if parts["reach"] else "space", whom))


def _is_around_another(sentence: Sentence, within: Token) -> bool:
    """Say whether "within 1 zone" goes on with "of the drone", and not of its owner."""
    centre = _CENTRE.match(sentence.lexer.plain, within.end)
    return bool(centre and _is_anothers(sentence, f"{centre[1]}'s"))


def _is_anothers(sentence: Sentence, words: str) -> bool:
    """Say whether "in the drone's" or "in the target's" is not about the ability's owner."""
    if not words.endswith(("'s", "s'")) or sentence.lexer.is_owner(words):
        return False
    findings = sentence.findings
    if words.endswith(("the starship's", "the ship's")):
        return bool(findings.victims or findings.place.get("mentioned"))
    # A hazard goes by many names.
    return not findings.context.hazard or bool(re.search("target|ship", words))


def _set(sentence: Sentence, key: str, value: object) -> None:
    """Note one thing about where. Two different accounts of it are not understood."""
    known = sentence.findings.place.setdefault(key, value)
    if key == "within" and isinstance(value, tuple):
        known, value = known[0], value[0]
    if known != value:
        sentence.findings.doubt("it names more than one area or range, and the first is used")


def read_area_alone(sentence: Sentence, clause: Clause) -> bool:
    """Take the area or range from an opening clause that is otherwise colour. Say if it had one."""
    findings, area = sentence.findings, clause.first("area") or _aimed_at(clause)
    if area is None or findings.has_begun or sentence.gate or "area" in findings.place:
        return False
    if findings.is_passive or clause.first("until", "duration", "arrival", "damage", "save"):
        return False
    try:
        people = [token for token in clause.tokens if token.kind == "who"]
        whom = values.who(people[0], findings) if len(people) == 1 else None
        if area.kind != "who" and whom and not (whom.every and whom.side == "foe"):
            whom = None
        for token in clause.tokens:
            if token.kind in PLACES:
                _read_one_place(sentence, token, whom)
        if whom:
            findings.place["mentioned"] = whom
    except NotUnderstood:
        return False
    return True


def _aimed_at(clause: Clause) -> Token | None:
    """Return the "a starship" of "A beam strikes a starship within 5 zones"."""
    tokens = clause.tokens
    if [each.text for each in tokens[-2:-1]] == ["of"] and tokens[-1].kind in ("self", "pronoun"):
        tokens = tokens[:-2]
    means = next((at for at, each in enumerate(tokens) if each.text == "with"), len(tokens))
    if all(each.kind == "word" for each in tokens[means:]):
        tokens = tokens[:means]
    kinds = [token.kind for token in tokens]
    if kinds[-2:] != ["who", "within"] or kinds.count("within") > 1 or "proviso" in kinds:
        return None
    return tokens[-2] if kinds.count("who") == 1 and len(kinds) > 2 else None
