"""Reading a trigger, a passive's occasion ("When it dies,") and requirements."""

import re
from functools import cache
from typing import NamedTuple

from tacship.core.names import slug
from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.findings import Findings, Who
from tacship.kits.sf2e.ability_text.reading import Keys, Span
from tacship.kits.sf2e.ability_text.sides import limit_to
from tacship.kits.sf2e.ability_text.tokens import Token, plain
from tacship.kits.sf2e.content import REQUIRES

# The owner's name has been replaced by SELF, and a phrase such as "an enemy starship" by WHO.
_SELF = r"(?:SELF|it|the starship|the ship|this creature)"
_FOE = r"(?:WHO|the starship|the ship|an ally)"
_KEPT_AS_WORDS = ("the starship", "the ship", "an ally")
_OF_IT = (
    r"(?: (?:of|as|to) (?:SELF|it|"
    r"the (?!ally|target|creature)[\w-]{1,20}(?: [\w-]{1,20}$)?))?"
)
_NEAR = (
    r"(?:(?:to |(?:into )?(?:a|an|any|the) (?:space|zone|area) )?"
    r"within (?P<size>\d{1,3}) (?P<unit>zones?|feet)|(?P<adjacent>adjacent)"
    r"|(?:(?:in|into|within|inside|out of|through) )?(?:(?:SELF's|its|the same|the|this) "
    r"(?:(?P<here>zone|space|square)|(?P<aura>(?:\w+ )?aura|emanation))"
    r"(?P<beside> or (?:an|any) adjacent (?:zone|space|square))?"
    rf"|a (?P<its>zone) (?:with|containing) SELF)){_OF_IT}"
)
_ENTERS = r"(?:first )?(?:enters?|moves?|comes?|flies|fly|approaches|steps|passes(?= within))"
_STARTS = r"(?:starts?|begins?) (?:its?|their) turns?"
_OWN_TURN = r"(?:each of )?(?:SELF's|its) turns?"
_ATTACK = r"an? (?:strike|attack)(?: or (?:strike|attack))?"
_ZERO = r"(?:reduced to|drops? to|reach(?:es)?) 0 (?:hit points|hull points|hp)"
_DEAD = rf"(?:dies?|killed|slain|destroyed|{_ZERO})"
_OR_DEAD = rf"(?: (?:or|and) (?:is )?(?:otherwise )?{_DEAD})?"
_A_SAVE = r"(?: a (?:saving throw|save)|(?= a \w{4,9} sav))"

#: Each trigger's wordings. What follows a match makes the trigger narrower than ours.
TRIGGERS = (
    ("passes", rf"{_FOE} (?:moves|passes|flies) (?=through){_NEAR} but doesn't start or end.*"),
    ("enters-or-starts-turn", rf"{_FOE} {_ENTERS}(?: into)? or {_STARTS} {_NEAR}"),
    ("enters-or-starts-turn", rf"{_FOE} {_STARTS}(?: in)? or {_ENTERS} {_NEAR}"),
    ("enters-or-starts-turn", rf"{_FOE} {_ENTERS} {_NEAR} or {_STARTS} (?:there|in it|within it)"),
    ("enters-or-ends-turn", rf"{_FOE} {_ENTERS}(?: into)? or ends? (?:its|their) turns? {_NEAR}"),
    ("leaves", rf"{_FOE} (?:leaves|exits|(?:moves|flies)(?= out of)|attempts to leave) {_NEAR}"),
    ("enters", rf"{_FOE} (?:{_ENTERS}|passes)(?: into or| or moves)? {_NEAR}"),
    ("starts-turn", rf"{_FOE} {_STARTS} {_NEAR}"),
    ("ends-turn", rf"{_FOE} ends? (?:its|their) turns? {_NEAR}"),
    ("own-turn-starts", rf"{_SELF} {_STARTS}|{_OWN_TURN} (?:starts|begins)"),
    ("own-turn-starts", rf"the (?:start|beginning) of {_OWN_TURN}"),
    ("own-turn-ends", rf"{_SELF} ends its turn|{_OWN_TURN} ends|the end of {_OWN_TURN}"),
    ("destroyed", rf"(?:{_SELF} (?:is |would be |would )?|it's )?{_DEAD}{_OR_DEAD}"),
    ("critically-fails-save", rf"{_SELF} (?:would )?critically fails?{_A_SAVE}"),
    ("fails-save", rf"{_SELF} (?:would )?fails?(?: or critically fails?)?{_A_SAVE}"),
    ("destroyed", r"dying|(?:its |SELF's )?(?:death|destruction)|being (?:killed|slain|destroyed)"),
    ("targeted", rf"{_SELF} is (?:targeted|the target)(?: (?:by|with|of) {_ATTACK})?"),
    ("targeted", rf"{_FOE} targets {_SELF} with {_ATTACK}"),
    ("hit", rf"{_SELF} (?:is|would be) hit(?: (?:by|with) {_ATTACK})?"),
    ("hit", rf"(?:{_FOE}|{_ATTACK}) hits {_SELF}(?: with {_ATTACK})?"),
    ("critically-hit", rf"{_FOE}(?= (?:within|adjacent) [^,]{{1,30}} critically hits {_SELF})"),
    ("hit", rf"{_FOE}(?= (?:within|adjacent) [^,]{{1,30}} hits {_SELF})"),
    ("hit", rf"{_FOE}(?= (?:[^,]{{1,30}} )?or (?:hits|strikes) {_SELF}| strikes {_SELF})"),
    (
        "provokes",
        rf"{_FOE}(?= (?:within|in) [^,]{{0,30}}reach (?:uses a m(?:ove|anip)|leaves a sq))",
    ),
    ("critically-hit", rf"{_SELF} (?:is|would be) critically hit(?: (?:by|with) {_ATTACK})?"),
    ("critically-hit", rf"(?:{_FOE}|{_ATTACK}) critically hits {_SELF}(?: with {_ATTACK})?"),
    ("missed", rf"{_SELF} is missed(?: by {_ATTACK})?"),
    ("missed", rf"(?:{_FOE}|{_ATTACK}) misses {_SELF}(?: with {_ATTACK})?"),
    ("missed", rf"{_FOE}(?= (?:within|adjacent) [^,]{{1,30}} misses {_SELF})"),
    ("damaged", rf"{_SELF} (?:takes|would take|is dealt)(?: damage|(?= [a-z ,]{{1,50}} damage))"),
    (
        "targeted",
        rf"{_FOE}(?= (?:within [^,]{{1,30}} )?targets {_SELF} with [^,]{{0,30}}(?:strike|attack))",
    ),
    ("targeted", rf"{_FOE}(?= within [^,]{{1,30}} targets {_SELF} with)"),
    ("damaged", rf"{_SELF} is damaged|{_FOE} (?:damages|deals damage to) {_SELF}"),
    (
        "damaged",
        rf"{_FOE}(?= (?:within [^,]{{1,30}} )?(?:deals [a-z ,]{{1,50}} to|damages) {_SELF})",
    ),
    ("ally-hit", rf"an ally {_NEAR} is hit(?: by {_ATTACK})?"),
    ("ally-hit", rf"an ally {_NEAR}(?= (?:takes|would take|is dealt) [a-z ,]{{0,50}}damage)"),
    ("boards", rf"{_FOE} (?:boards|comes aboard) {_SELF}"),
    ("boosts", rf"{_SELF} boosts thrusters"),
)
_STRIKE = (
    r"(?:SELF's |its |an? |the |one of its |(?<=with ))"
    r"(?P<strike>[\w' -]{1,40}?)(?: strikes?| attacks?)?"
)
_OR = re.compile(r"(?:-strikes?)?-or-(?:its-|an?-)?")
_HITS = r"(?:hits|damages|hits and (?:damages|deals damage to)|deals damage to)"
_CRITICALLY_HITS = r"(?P<critical>critically hits|scores a critical hit)"
_HULL = r"(?P<hull>(?:[\w -]{1,30}'s |its )?(?:hull(?: points)?|hp))"
_OWN_HITS = (
    rf"{_SELF} {_CRITICALLY_HITS}(?: (?:on |against )?{_FOE})?(?: with {_STRIKE})?",
    rf"{_SELF} {_HITS}(?: {_FOE})? with {_STRIKE}",
    rf"{_FOE} (?:that is |is )?(?P<critical>critically )?(?:hit|damaged|struck) by {_STRIKE}",
    rf"{_FOE} (?:that )?takes damage from {_STRIKE}",
    rf"{_STRIKE} (?:(?P<critical>critically hits)|{_HITS})(?: {_FOE})?",
    rf"{_SELF} {_HITS} {_HULL} with {_STRIKE}",
    rf"{_STRIKE} {_HITS} {_HULL}",
    rf"{_FOE} whose {_HULL} (?:is|are) damaged by {_STRIKE}",
    rf"{_FOE} (?:that )?(?:takes damage to|loses) {_HULL} (?:from|to) {_STRIKE}",
)
_REQUIREMENTS = (
    (r"has at least (?:1|one) shield point", {"needs": ["shields"]}),
    (r"has (?:0|no) shield points", {"needs": ["no-shields"]}),
    (r"has a (?:free hand|hand free)", {"needs": ["free-hand"]}),
    (
        r"(?:has|must have) WHO grabbed(?: or restrained)?"
        r"|(?:is grabbing(?: or restraining)?|has grabbed) WHO",
        {"requires": "grabbed"},
    ),
)
_LAST_ACTION = r"(?:SELF's|its) (?:last|previous|most recent) action(?: this turn)?"
_AFTER = re.compile(rf"{_LAST_ACTION} was (?:a |an |to )?(?P<name>.+)")
_AFTER_A_HIT = (
    rf"{_LAST_ACTION} was an? successful (?P<name>.+?)(?: (?:against|on) {_FOE})?",
    rf"{_LAST_ACTION} was an? (?P<name>.+?) that hit(?: {_FOE})?",
    rf"{_LAST_ACTION} was an? (?:success|hit) with (?:an?|its) (?P<name>.+)",
    rf"{_SELF} (?:successfully )?hit(?: {_FOE})? with (?:an?|its) (?P<name>.+?)"
    rf" (?:with|as|on) {_LAST_ACTION}",
)
_JUST_HIT = re.compile(r"SELF (?:\w+ )?(?:hits?|damages)|SELF's \w+ action was a successful")
_MELEE_HIT = re.compile(
    r"WHO (?:[^.]{1,50} )?(?:hits?|strikes?|damages?) (?:SELF|it) with [^.]{0,30}(?:melee|unarmed)"
    r"|SELF is hit (?:by|with) an? (?:melee|unarmed)"
)
_ADJACENT = 5
_INTO_A_HAZARD = re.compile(
    r"\b(enters|in|into|through|leaves) (?:or (?:into|through) )?"
    r"(?:SELF(?:'s area|'s zone)?(?!')|the (?!aura|same)[a-z]{1,12}$)"
)
_NEAR_ATTACKER = re.compile(
    rf"WHO(?P<sort> with \w{{1,15}})? within (?P<size>\d{{1,3}}) (?P<unit>zones?|feet){_OF_IT}"
    r"(?= targets| misses| hits| critically| damages| deals| (?:starts|begins|ends) its turn$)"
)
_FROM_NEAR = re.compile(
    r" (?:from|by) WHO (?:that is )?"
    rf"(?:within (?P<size>\d{{1,3}}) (?P<unit>zones?|feet)|(?P<adjacent>adjacent)"
    rf"|in (?:SELF's|its|the same) (?P<here>zone)){_OF_IT}$"
)
_ALLY_HURT = re.compile(r"an all(?:y|ied \w{4,8}) [^,.;]{1,40} (?:takes?|is dealt|is hit)\b")
BY_ATTACKER = ("targeted", "hit", "critically-hit", "missed", "damaged")
_BY_ANYONE = re.compile(r" (?:from|by) WHO")
_ANOTHER_OCCASION = re.compile(r",? or(?:$| (?:WHO|SELF|(?:start|end|leave|attack|touche)s)\b)")
#: No one else sets these off.
OWN_TRIGGERS = (
    "own-turn-starts",
    "own-turn-ends",
    "destroyed",
    "boosts",
    "fails-save",
    "critically-fails-save",
)


class Occasion(NamedTuple):
    keys: Keys
    #: The rules' trigger means all that the words do.
    is_exact: bool
    #: It comes up on occasions that the words rule out.
    is_wider: bool


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)


def _worded(tokens: list[Token], findings: Findings) -> str:
    """Return the tokens' words, with SELF for the owner and WHO for anyone else."""
    words = []
    # To a hazard, "the starship" is never itself.
    kept = ("an ally",) if findings.context.hazard else _KEPT_AS_WORDS
    for token in tokens:
        if token.kind == "self":
            words.append("SELF's" if token.text.endswith(("'s", "'")) else "SELF")
        elif token.kind == "who" and token.text not in kept:
            words.append("WHO")
        else:
            words.append(plain(findings.text[token.start : token.end]))
    text = " ".join(words).replace(" ,", ",").strip(" .;")
    # A phrase may have taken the name in with it, as in "in the hazard's zone".
    return re.sub(r"\bthe (?:[\w-]{1,20} ){0,3}?(?!target|SELF)[\w-]{1,20}'s", "SELF's", text)


def read_trigger(tokens: list[Token], findings: Findings) -> Occasion | None:
    """Return the trigger of ours that the words come to, or are a narrower case of."""
    text = _worded(tokens, findings)
    if tokens and _ALLY_HURT.match(plain(findings.text), tokens[0].start):
        text = text.replace("WHO", "an ally", text.startswith("WHO"))
    if findings.is_ship and findings.context.hazard:
        text = _INTO_A_HAZARD.sub(r"\1 SELF's zone", text)
    text = text.replace(" enters or leaves ", " enters ", 1) + (
        " or" if " or leaves " in text else ""
    )
    if near := _NEAR_ATTACKER.match(text):
        # A turn's trigger is worded with the distance last.
        where = near[0][near[0].index(" within") :] if text.endswith("its turn") else ""
        text = f"WHO{text[near.end() :]}{where}"
    for trigger, pattern in TRIGGERS:
        match = _compiled(pattern).match(text)
        if match is None or text[match.end() : match.end() + 1] not in ("", " ", ","):
            continue
        keys = {"trigger": trigger} | _range(match.groupdict(), findings)
        if "size" in match.groupdict() and "range" not in keys:
            return None
        is_narrow = any(values.limits_whom(t) == "narrow" for t in tokens if t.kind == "who")
        is_narrow = is_narrow or bool(near and near["sort"])
        rest = text[match.end() :]
        near = near or _FROM_NEAR.search(rest)
        if near and (reach := _range(near.groupdict(), findings)):
            keys, rest = keys | reach, rest.removesuffix(near[0])
        elif near:
            is_narrow = True
        elif trigger in BY_ATTACKER and any(_is_adjacent(token) for token in tokens):
            keys |= _range({"adjacent": "adjacent"}, findings)
        if trigger in BY_ATTACKER and _BY_ANYONE.fullmatch(rest):
            rest = ""
        is_wider = is_narrow or not (rest == "" or _ANOTHER_OCCASION.match(rest))
        return Occasion(keys, not (rest or is_narrow), is_wider)
    return None


def _is_adjacent(token: Token) -> bool:
    return token.kind == "who" and "adjacent" in token.text


def _range(parts: dict[str, str | None], findings: Findings) -> Keys:
    if (size := parts.get("size")) and str(parts["unit"]).startswith("zone") == findings.is_ship:
        return {"range": int(size)}
    if parts.get("beside"):
        return {"range": 1 if findings.is_ship else 5}
    if parts.get("here") or parts.get("its"):
        return {"range": 0}
    if parts.get("adjacent"):
        return {"range": 1 if findings.is_ship else 5}
    if parts.get("aura") and "aura" in findings.place:
        return {"range": findings.place["aura"]}
    return {}


def read_own_hit(tokens: list[Token], findings: Findings) -> Keys | None:
    """Read "it hits with its claw" or "a creature damaged by its claw"."""
    return _own_hit(_worded(tokens, findings), findings)


def _own_hit(text: str, findings: Findings) -> Keys | None:
    for pattern in _OWN_HITS:
        if match := _compiled(pattern).fullmatch(text):
            name = slug(match["strike"] or "strike")
            known = {slug(each).removesuffix("s"): slug(each) for each in findings.context.strikes}
            known |= {"strike": "any", "attack": "any"}
            named = [known.get(each.removesuffix("s"), "") for each in _OR.split(name)]
            strikes = named if all(named) else []
            key = "after_critical_hit" if match.groupdict().get("critical") else "after_hit"
            if strikes and match.groupdict().get("hull"):
                return {key: strikes, "traits": [*findings.keys.get("traits", ()), "past shields"]}
            if strikes:
                return {key: strikes}
    return None


def after_kind_of_hit(tokens: list[Token], findings: Findings) -> list[Token]:
    """Read a passive's "On a critical hit with its jaws,". Return the rest, if it starts so."""
    comma = next((at for at, token in enumerate(tokens) if token.text == ","), 0)
    if tokens[0].kind != "degree" or not tokens[0].text.endswith("hit") or not comma:
        return []
    hits = "critically hits" if "crit" in tokens[0].text else "hits"
    weapon = _worded(tokens[1:comma], findings) or "with a strike"
    if not (keys := _own_hit(f"SELF {hits} {weapon}", findings)):
        return []
    findings.keys |= keys
    findings.victims = Who()
    return tokens[comma + 1 :]


def _note_own_hit(tokens: list[Token], findings: Findings) -> None:
    """Note that it is used on one whom its owner has just hit, so extra damage is its own."""
    if not findings.is_passive and _JUST_HIT.match(_worded(tokens, findings)):
        findings.place["after a hit"] = True


def _is_melee_hit(tokens: list[Token], findings: Findings) -> bool:
    """Say whether the words are for one who hits their owner from beside it, as with spines."""
    return bool(_MELEE_HIT.match(_worded(tokens, findings)))


def apply_occasion(
    tokens: list[Token], findings: Findings, label: str, *, is_sentence: bool = False
) -> None:
    """Give the ability the trigger that the words describe, or leave them to the GM."""
    if not tokens:
        return
    start, end = tokens[0].start, tokens[-1].end
    if findings.is_passive and (keys := read_own_hit(tokens, findings)):
        findings.keys |= keys
        findings.victims = Who()
        for token in tokens:
            if token.kind == "who":
                limit_to(findings, token)
        return
    _note_own_hit(tokens, findings)
    occasion = read_trigger(tokens, findings)
    trigger = occasion.keys["trigger"] if occasion else ""
    # These happen unless they are declined, so a trigger that is too wide would do harm.
    is_automatic = findings.is_passive or findings.context.hazard or trigger.startswith("own")
    is_asked = bool(occasion and occasion.is_wider and trigger == "destroyed")
    if occasion and (not occasion.is_wider or not is_automatic or is_asked):
        findings.keys |= occasion.keys
        findings.place["occasion"] = Span(start, end)
        if is_asked:
            findings.keys["trigger_if"] = (
                findings.text[start].lower() + findings.text[start + 1 : end]
            )
    elif findings.is_passive and _is_melee_hit(tokens, findings):
        fits = f"{tokens[0].text}{findings.text[tokens[0].end : end]}"
        fits = f"the target fits this: {fits}" if tokens[0].kind == "who" else fits
        reach = 0 if findings.is_ship else _ADJACENT
        findings.keys |= {"trigger": "hit", "range": reach, "if": fits}
        findings.subject = Who() if tokens[0].kind == "who" else Who("self")
        findings.place["provoker"] = True
        return
    else:
        findings.by_hand = True
    if not (is_asked or (occasion and occasion.is_exact)):
        findings.leave(start, end, label=label)
    elif "living" in tokens[0].text:
        findings.place["living trigger"] = Span(start, tokens[0].end)
    if is_sentence and (tokens[0].kind in ("self", "pronoun") or trigger in OWN_TRIGGERS):
        findings.subject = Who("self")
    elif is_sentence:
        is_foe = "enem" in tokens[0].text or values.spares_own_kind(tokens[0], findings)
        findings.subject = Who(side="foe" if is_foe else "")
    if trigger not in OWN_TRIGGERS and any(token.kind == "who" for token in tokens):
        findings.place["provoker"] = True
        # Whoever an earlier sentence spoke of was only colour.
        findings.place.pop("mentioned", None)
        is_foe = values.spares_own_kind(tokens[0], findings)
        if is_foe or re.search("enem|foe|hostile", tokens[0].text):
            findings.place["provoked by foes"] = True


def apply_requirement(tokens: list[Token], findings: Findings) -> None:
    text = _worded(tokens, findings)
    _note_own_hit(tokens, findings)
    for pattern, keys in _REQUIREMENTS:
        if _compiled(f"{_SELF} (?:{pattern})").fullmatch(text):
            findings.keys |= {key: value[:] for key, value in keys.items()}
            return
    if tokens and not _read_last_action(text, findings):
        findings.leave(tokens[0].start, tokens[-1].end, label=REQUIRES)


def _read_last_action(text: str, findings: Findings) -> bool:
    """Read "Its last action was a successful claw Strike". Say whether all of it was understood."""
    context = findings.context
    hit = next(filter(None, (_compiled(each).fullmatch(text) for each in _AFTER_A_HIT)), None)
    after = hit or _AFTER.fullmatch(text)
    if after is None:
        return False
    name = slug(re.sub(r" ?\b(?:strike|attack)$", "", after["name"]))
    known = {slug(each): slug(each) for each in (*context.strikes, *context.abilities)}
    known |= {slug(each).removesuffix("s"): slug(each) for each in context.strikes}
    known |= {"melee": "melee-strike", "ranged": "ranged-strike"}
    if name in known:
        findings.keys["after"] = known[name]
    is_strike = (
        not name or name in ("melee", "ranged") or known.get(name, "") in map(slug, context.strikes)
    )
    if hit and is_strike:
        findings.keys["needs"] = [*findings.keys.get("needs", ()), "after-a-hit"]
    return is_strike if hit else name in known
