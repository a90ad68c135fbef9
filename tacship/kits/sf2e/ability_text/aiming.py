"""Settling an action's target, range, area and trigger from what was said of who and where."""

import re

from tacship.kits.sf2e.ability_text.findings import ABOARD, Findings, Who
from tacship.kits.sf2e.ability_text.tokens import plain
from tacship.kits.sf2e.ability_text.triggers import OWN_TRIGGERS
from tacship.kits.sf2e.content import REQUIRES

_MOVING = (
    "enters",
    "enters-or-starts-turn",
    "starts-turn",
    "ends-turn",
    "passes",
    "enters-or-ends-turn",
)
_REACH = 5
_MENDING = ("heal", "shields", "temp_hp", "repair", "staunch", "new dice")
_ON_THE_WAY = re.compile(
    r"(?:reature|nemy|nemies|foe|ship)s? (?:that )?(?:it|they|s?he|the [\w-]{1,20}) "
    r"(?:pass|move|fl[iy]|c[ao]me)|that the [\w-]{1,20} (?:moves|passes) (?:adjacent|through|past)"
)
_ONLY_PASSED = re.compile(
    r"the target fits this: (?:each |all |any )?(?:creature|enemy|enemie|foe|starship)s? "
    r"(?:that )?(?:it|they|s?he|the [\w-]{1,20}) (?:move|passe?)s?(?: through| past| over)?"
)
_SOMEONE_ELSE = re.compile(r"\b(?:different|another|second|other|adjacent to (?:the|that))\b")
_TAKES_SIDES = re.compile(r"\b(?:[Ee]nem(?:y|ies)|[Ff]oes?|[Aa]ll(?:y|ies|ied)|[Nn]on-\w)")
_A_RULE = re.compile(r"\d \w{1,12} damage|\dd\d|DC \d")
_SETS_OFF = re.compile(
    r"\. (?:Any (?!creature|enem|foe|target|starship|ship|all)\w{1,12} that "
    r"|(?:If|When|Whenever) [^,.]{0,60}\b(?:ignited|touched|disturbed|touches|enters|exposed)\b)"
    r"| at the (?:start|beginning|end) of| rounds? later| after \w{1,3} (?:round|minute)"
)
_CENTRED_ELSEWHERE = re.compile(
    r"(?:cent(?:er|r)ed on|around) (?:th\w{1,2}|an?) (?:triggering|target|creature|point|attacker)"
    r"|(?:target|creature|starship) and (?:all|each|any|every|creatures|starships)\b"
)
_CENTRED_ON_ITSELF = re.compile(r"(?:cent(?:er|r)ed on|around) (?:it|them|the )")
_GOES_OFF = re.compile(r"explo[ds]|detonat|erupt|ruptur|bursts|emits|releases|cent(?:er|r)ed on")
_GIVES_OFF = re.compile(
    r"\b(?:emits|explodes|erupts|shrieks|screams|howls|roars|lets (?:loose|out))\b"
)
_SENT = re.compile(r"\b(?:lob|launche|hurl|throw|fire|shoot|spit|drop)s\b")
_BARE_AURA = re.compile(r"(?:\([^()]{1,200}\) )?\d{1,3} feet[.,;] \d{1,2}d\d")


def add_aim(findings: Findings) -> None:
    keys, place, main = findings.keys, findings.place, findings.main
    victims = findings.victims
    is_own_roll = main is not None and main.on == "self"
    affects = any(r.on != "self" and r.kind not in ("note", "use") for r in findings.results)
    if victims is None or not (affects or main) or is_own_roll:
        if required := keys.pop("requires", None):
            keys["first"] = [
                {"on": "self", "note": f"{REQUIRES}a creature {required}"},
                *keys.get("first", ()),
            ]
        if keys.get("trigger") in OWN_TRIGGERS and any("use" in r.keys for r in findings.results):
            _leave_trigger(findings)
        if is_own_roll and main and main.kind == "save":
            keys["target"] = "self"
        elif (is_own_roll and affects) or (
            "provoker" in place and any(each.kind == "use" for each in findings.results)
        ):
            keys["target"] = "ally" if affects and _only_helps(findings) else "foe"
        if keys.get("target") == "ally" and isinstance(place.get("within", ("",))[0], int):
            keys.setdefault("range", place["within"][0])
        return
    if place.get("spares its kind") and not victims.side:
        victims = victims._replace(side="foe", several=victims.several or "area" in place)
    if main and main.on in ABOARD:
        keys["saved_by"] = main.on
    if not place.keys() & {"aura", "area", "within", "range"}:
        # It reaches as far as another ability's aura.
        for name, size in findings.context.auras:
            if f"{name.lower()} aura" in findings.text.lower():
                place["aura"] = size
    is_bare = "damage" in keys and not (findings.subject or findings.by_hand or victims.several)
    is_bare = is_bare or bool(_BARE_AURA.match(findings.text))
    if "aura" in place and findings.is_passive and is_bare:
        # An aura that gives only its size, damage and save works as the rules say auras do.
        place.setdefault("arrival", "enters or starts")
    if "arrival" in place:
        _add_aura(findings, victims)
    else:
        _add_reach(findings, victims)
    if victims.side == "ally":
        keys["target"] = "ally"
    elif not keys.keys() & {"attack", "save", "against", "damage", "target"}:
        keys["target"] = "ally" if not victims.side and _only_helps(findings) else "foe"
    if keys.get("trigger") in OWN_TRIGGERS and "emanation" not in keys.get("area", ""):
        # Nothing says whom it would be aimed at.
        _leave_trigger(findings)
    if keys.get("trigger") == "destroyed" and _waits_for_something(findings):
        # The GM uses it when that comes.
        if words := keys.pop("trigger_if", ""):
            keys["first"] = [{"on": "self", "note": REQUIRES + words}, *keys.get("first", ())]
        del keys["trigger"]
    is_one = "area" not in keys and not victims.several and not _SOMEONE_ELSE.search(findings.text)
    if is_one and "after-a-hit" in keys.get("needs", ()):
        keys["needs"] = [*keys["needs"], "just-hit"]
    for each in findings.results:
        if each.on == "allies" and ("area" not in keys or each.gate):
            findings.doubt("check what it does for its allies")
    if place.get("narrow") and "area" in keys:
        findings.doubt("it affects only some of those in its area, and the rules take them all")
    if place.get("narrow") and findings.is_passive and keys.get("trigger") not in OWN_TRIGGERS:
        keys.pop("trigger", None)


def _leave_trigger(findings: Findings) -> None:
    """Have the GM use an ability whose trigger gives the rules no one to aim it at."""
    keys = findings.keys
    if keys.pop("trigger").startswith("own-turn") and not findings.is_passive:
        keys.setdefault("limit", "1/round")
    keys.pop("trigger_if", None)
    if words := findings.place.get("occasion"):
        findings.unread.append(words)
        note = {"on": "self", "note": REQUIRES + findings.text[slice(*words)]}
        keys["first"] = [note, *keys.get("first", ())]
    findings.doubt("its trigger does not say whom to aim it at: use it yourself then")


def _only_helps(findings: Findings) -> bool:
    """Say whether it heals or shields its target, and does nothing else to it."""
    given = [r for r in findings.results if r.on != "self" and r.kind not in ("note", "immunity")]
    return bool(given) and all(each.kind in _MENDING for each in given)


def _waits_for_something(findings: Findings) -> bool:
    """Say whether what it leaves behind at its death is set off by something else."""
    rule = _A_RULE.search(findings.text)
    return bool(rule and _SETS_OFF.search(findings.text, 0, rule.start()))


def _add_aura(findings: Findings, victims: Who) -> None:
    keys, place = findings.keys, findings.place
    words = place["arrival"]
    size = place.get("aura", place.get("within", place.get("area", (None, None))[::-1])[0])
    keys.setdefault("cost", "passive")
    if size in ("reach", "space"):
        size = _REACH
    if not isinstance(size, int):
        return
    keys["range"] = size
    enters, starts, ends = "enter" in words, "start" in words or "begin" in words, "end" in words
    if ends and starts:
        findings.doubt("its aura works at two moments, and only the end of a turn is played")
    if ends:
        keys["trigger"] = "enters-or-ends-turn" if enters else "ends-turn"
    elif enters and starts:
        keys["trigger"] = "enters-or-starts-turn"
    else:
        keys["trigger"] = "enters" if enters else "starts-turn"
    if not victims.side:
        keys["target"] = "any"


def _is_around_itself(findings: Findings) -> bool:
    """Say whether a burst with no range is centred on its owner."""
    text, keys = plain(findings.text), findings.keys
    if keys.get("trigger") == "destroyed":
        return True
    if _CENTRED_ELSEWHERE.search(text):
        return False
    if findings.context.hazard:
        return bool(_GOES_OFF.search(text)) and not _SENT.search(text)
    is_own = findings.is_passive or "trigger" in keys or _CENTRED_ON_ITSELF.search(text)
    return bool(is_own or _GIVES_OFF.search(text)) and not _SENT.search(text)


def _add_reach(findings: Findings, victims: Who) -> None:
    keys, place = findings.keys, findings.place
    within, whom = place.get("within", (None, None))
    every = whom.every if whom and whom.on == "target" else victims.every
    if whom and whom.on != "target" and not findings.place.get("provoker"):
        every = whom.every or victims.every
    if _ON_THE_WAY.search(findings.text) and any("move" in r.keys for r in findings.results):
        # They are wherever it has been, so the GM names them.
        within = None
        if _ONLY_PASSED.fullmatch(keys.get("if", "")):
            del keys["if"]
    reach = place.get("range", place.get("increment"))
    is_moved = any("move" in each.keys for each in findings.results)
    if "area" in place:
        shape, size = place["area"]
        reach = within if reach is None else reach
        reach = _REACH if reach in ("reach", "space") else reach
        is_placed = reach is not None and keys.get("trigger") != "destroyed"
        if shape in ("radius", "aura"):
            shape = "burst" if is_placed else "emanation"
        elif shape == "burst" and not is_placed and _is_around_itself(findings):
            # In space a burst covers a zone fewer than an emanation, so there it stays one.
            is_kept = findings.is_ship and keys.get("trigger") != "destroyed"
            shape, reach = ("burst", 0) if is_kept else ("emanation", None)
        keys["area"] = f"{shape} {size}"
        reach = reach if shape == "burst" else None
    elif place.get("zone") and victims.every and findings.is_ship and within != 0:
        keys["area"], reach = "burst 0", within if reach is None else reach
    elif place.get("zones"):
        # The GM names those who are in the zones that it picks.
        reach, within = within, None
    elif place.get("around_another"):
        findings.doubt("its area is around something else: name all who are in it")
    elif isinstance(within, int) and every:
        keys["area"] = f"emanation {within}"
    elif within in ("reach", "space"):
        reach = 0 if findings.is_ship else _REACH
        if within == "space" and every and "arrival" not in place:
            findings.add_trait("multiple")
        if within == "reach" and not (findings.is_ship or is_moved):
            keys["adjust"] = "weapon-reach"
    elif within is not None:
        reach = within
    elif "aura" in place and victims.every and keys.get("trigger") not in _MOVING:
        keys["area"] = f"emanation {place['aura']}"
    elif "aura" in place:
        reach = place["aura"]
    elif victims.every and findings.is_ship and keys.get("range") == 0:
        keys["area"] = "emanation 0"
    elif "attack" in keys and findings.context.hazard and reach is None:
        reach = "any"
    if "increment" in place and "attack" in keys:
        keys["increment"], reach = place["increment"], place.get("range")
    moves_first = findings.is_ship and any("move" in each for each in keys.get("first", ()))
    if reach is not None and (not is_moved or (findings.is_ship and "range before move" in place)):
        keys.setdefault("range", reach)
    elif moves_first and isinstance(reach, int) and "area" not in keys and not findings.strike:
        keys["range_after_move"] = reach
    # An area that is aimed at "the attacker" still catches everyone.
    if "area" in keys and any(
        each and each.several and each.side == "foe" for each in (victims, whom)
    ):
        keys["catches"] = "foes"
    is_anywhere = place.get("aboard") or place.get("anywhere")
    if is_anywhere and victims.every and "area" not in keys:
        keys.setdefault("range", "any")
        if keys["range"] != "any":
            findings.doubt("it reaches everyone, but is given only the range of its trigger")
    if (
        "area" not in keys
        and victims.every
        and (place.get("room") or is_anywhere or within in ("sensors", "reach"))
    ):
        findings.add_trait("everyone")
        if not victims.side and victims.on == "target" and not _TAKES_SIDES.search(findings.text):
            findings.add_trait("allies too")
    elif "area" not in keys and victims.most > 1 and not findings.strike:
        findings.add_trait("everyone")
        keys["targets"] = {"1": victims.most}
    elif "area" not in keys and victims.several:
        findings.add_trait("multiple")
        if victims.every and "trigger" in keys:
            findings.doubt("it has no area that the rules know, so its trigger takes one target")
    is_for_anyone = findings.subject and not findings.subject.side and not victims.side
    is_for_anyone = is_for_anyone and "provoked by foes" not in place
    if findings.is_passive and keys.get("trigger") in _MOVING and is_for_anyone:
        keys["target"] = "any"
