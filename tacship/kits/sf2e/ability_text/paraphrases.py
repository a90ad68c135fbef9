"""Rewriting ships' and hazards' turns of phrase as ones that the grammar has a shape for.

Each new token keeps the place of the words that it stands for.
"""

import re
from itertools import takewhile

from tacship.kits.sf2e.ability_text.clauses import VERBS
from tacship.kits.sf2e.ability_text.findings import Findings
from tacship.kits.sf2e.ability_text.tokens import Token

_MOVING = re.compile(r"(push|pull)(?:es|s|ing)?")
_DRAINING = re.compile(r"(?:drain|siphon|steal|sap)(?:s|ing)?")
_TO_ITS_HULL = re.compile(r" to its (?:hull points|hp)\b")
_OF_A_SUBJECT = frozenset(("within", "area", "word", "self", "pronoun"))
_ATTACKING = ("attacks", "shoots", "strikes")
_ONLY_COLOUR = re.compile(
    r"frozen|stuck|pinned|glued|rooted|anchored|bound|webbed|encased|coated|covered|drenched"
    r"|(?:en)?(?:tangled|snared)|caught|trapped|wrapped|overwhelmed|overcome|w?racked|filled"
    r"|gripped|seized|shaken|rattled|jolted|battered|nauseated|disoriented|transfixed"
)
_MOST_COLOUR = 6
_DEPENDING = re.compile(
    r",? (?:depending on|based on|according to|as determined by) (?:the|its|their) "
    r"(?:result|outcome|save|saving throw|degree of success)s?"
    r"(?: of (?:the|its|their) (?:save|saving throw))?(?=[.;])"
)
_SHARED_OUT = re.compile(r"success:? [^.]{0,60}\bhalf\b")
_OWN_CREW = ("crew", "pilot", "captain")
_HIT = ("hit", "struck", "damaged")


def paraphrased(tokens: list[Token], findings: Findings) -> list[Token]:
    if findings.context.hazard and tokens and tokens[-1].text in ("each round", "each turn"):
        # That is what a routine is.
        tokens = tokens[:-1] if findings.context.name.startswith("Routine") else tokens
    kinds = {token.kind for token in tokens}
    tokens = _with_strike_first(_without_own_crew(tokens))
    if "resistance" in kinds and findings.keys.get("trigger") == "ally-hit":
        tokens = _with_ally_shielded(tokens)
    if "condition" in kinds:
        tokens = _without_colour_first(tokens)
    if "damage" in kinds:
        tokens = _without_depending(tokens)
    if "loses" in kinds:
        tokens = _with_loss_saved(tokens)
    if "distance" in kinds:
        tokens = _without_first_deed(tokens, findings)
    if "term" in kinds:
        tokens = _with_hull_hurt(tokens, findings)
    tokens = _with_nearer_sorted(_with_exposure(tokens), findings)
    for at, token in enumerate(tokens[:-1]):
        if token.kind not in ("word", "term"):
            continue
        if token.text in _ATTACKING and tokens[at + 1].kind == "who":
            return _as_a_strike(tokens, at, findings)
        if moving := _MOVING.fullmatch(token.text):
            return _as_being_moved(tokens, at, moving[1])
        if _DRAINING.fullmatch(token.text):
            return _as_losing(tokens, at)
        if findings.strike and at > 1 and _is_whom_it_hits(tokens[at - 2 : at + 1]):
            hit = token._replace(kind="degree", text="on a hit")
            return [*tokens[: at - 1], hit, *tokens[at + 1 :]]
        if token.text in _HIT and findings.strike and at:
            return _as_on_a_hit(tokens, at, findings)
    return tokens


def _without_own_crew(tokens: list[Token]) -> list[Token]:
    """Make what "the Corsair's captain" does, or the check that they attempt, the ship's own."""
    if len(tokens) < 3 or tokens[0].kind != "self" or tokens[1].text not in _OWN_CREW:
        return tokens
    if tokens[2].kind not in ("word", "check") or tokens[2].text in ("members", "member", "in"):
        return tokens
    return [tokens[0]._replace(text="it", end=tokens[1].end), *tokens[2:]]


def _with_ally_shielded(tokens: list[Token]) -> list[Token]:
    """Make "the ally gains resistance 5" the user's doing, since it is aimed at no one."""
    if [each.kind for each in tokens[:3]] != ["who", "gains", "resistance"]:
        return tokens
    return [tokens[0]._replace(kind="self", text="itself"), *tokens[1:]]


def _without_colour_first(tokens: list[Token]) -> list[Token]:
    """Make "is glued to the deck and immobilized" "is immobilized"."""
    for at, verb in enumerate(tokens[:-3]):
        if verb.kind != "becomes" or not _ONLY_COLOUR.fullmatch(tokens[at + 1].text):
            continue
        rest = tokens[at + 2 : at + 2 + _MOST_COLOUR]
        end = at + 2 + len(list(takewhile(lambda each: each.kind in ("word", "self"), rest)))
        after = tokens[end : end + 3]
        kinds = [each.kind for each in after[1:] if each.kind != "becomes"]
        if kinds[:1] == ["condition"] and after[0].text in ("and", ","):
            return tokens[: at + 1] + tokens[end + 1 + (after[1].kind == "becomes") :]
    return tokens


def _without_depending(tokens: list[Token]) -> list[Token]:
    """Drop "depending on the result" after damage, where the degrees go on to share it out."""
    for token in tokens:
        said = _DEPENDING.match(token.source, token.end) if token.kind == "damage" else None
        if said and _SHARED_OUT.search(token.source, said.end()):
            return [each for each in tokens if not said.start() <= each.start < said.end()]
    return tokens


def _with_loss_saved(tokens: list[Token]) -> list[Token]:
    """Make damage to shields alone of "loses 2d6 Shield Points", where a basic save is for it."""
    at = next((at for at, token in enumerate(tokens[:-2]) if token.kind == "loses"), None)
    if at is None or tokens[at + 1].kind != "points":
        return tokens
    verb, points = tokens[at : at + 2]
    is_saved = any(each.kind == "save" and "basic" in each.text for each in tokens[at + 2 : at + 4])
    has_damage = any(each.kind == "damage" for each in tokens)
    if has_damage or not (is_saved and points.parts["pool"].startswith("s")):
        return tokens
    return [*tokens[:at], verb._replace(kind="takes"), *_to_shields(points), *tokens[at + 2 :]]


def _with_exposure(tokens: list[Token]) -> list[Token]:
    """Make "must attempt a Will save against its gaze", which has the DC, "is exposed to" it."""
    if len(tokens) < 4 or tokens[-1].kind != "ability" or tokens[1].kind != "save":
        return tokens
    save, against, *whose = tokens[1:-1]
    is_its_own = all(each.kind == "self" or each.text == "its" for each in whose)
    if "dc" in save.text or against.text != "against" or not is_its_own:
        return tokens
    words = [save._replace(kind="word", text=word) for word in ("is", "exposed", "to")]
    return [tokens[0], *words, tokens[-1]]


def _with_hull_hurt(tokens: list[Token], findings: Findings) -> list[Token]:
    """Make "1d4 damage to its Hull Points" damage that is dealt directly to them."""
    for at, token in enumerate(tokens if findings.is_ship else ()):
        if token.kind == "damage" and (hull := _TO_ITS_HULL.match(token.source, token.end)):
            past = Token("bypass", f"directly{hull[0]}", token.end + 1, hull.end(), token.source)
            return [*tokens[: at + 1], past, *(each for each in tokens if each.start >= hull.end())]
    return tokens


def _with_nearer_sorted(tokens: list[Token], findings: Findings) -> list[Token]:
    """Make the place in "Those in its zone take a -2 penalty to the save" something to ask."""
    if findings.main and tokens[2:] and tokens[-1].kind == "save_bonus":
        return [
            each._replace(kind="qualifier") if each.kind == "within" else each for each in tokens
        ]
    return tokens


def _without_first_deed(tokens: list[Token], findings: Findings) -> list[Token]:
    """Leave the GM the middle of "each creature near it is flung 20 feet and takes damage"."""
    kinds = [token.kind for token in tokens]
    if findings.has_begun or "becomes" not in kinds or "who" not in kinds:
        return tokens
    who, verb = kinds.index("who"), kinds.index("becomes")
    end = next((at for at in range(verb, len(kinds) - 1) if kinds[at] == "joiner"), 0)
    is_next = end and tokens[end].text == "and" and kinds[end + 1] in ("takes", "save")
    if not (is_next and who < verb and _OF_A_SUBJECT.issuperset(kinds[who + 1 : verb])):
        return tokens
    deed = set(kinds[verb + 1 : end])
    if "distance" not in deed or not deed <= {"word", "distance", "self", "pronoun"}:
        return tokens
    findings.leave(tokens[verb].start, tokens[end - 1].end)
    return tokens[:verb] + tokens[end + 1 :]


def _to_shields(points: Token) -> list[Token]:
    damage = points._replace(kind="damage", text=f"{points.parts['amount']} damage")
    return [damage, points._replace(kind="shields_only")]


def _with_strike_first(tokens: list[Token]) -> list[Token]:
    """Make "the bear mauls the creature with a claw Strike" "the bear makes a claw Strike"."""
    if len(tokens) < 4 or (tokens[-2].text, tokens[-1].kind) != ("with", "strike"):
        return tokens
    is_own = tokens[0].kind == "self" and not tokens[0].text.endswith("'s")
    if not is_own or any(each.kind not in ("word", "who") for each in tokens[1:-2]):
        return tokens
    whom = [each for each in tokens if each.kind == "who"]
    if len(whom) != 1 or not whom[0].text.startswith(("the ", "a ", "an ")):
        return tokens
    return [tokens[0], tokens[-1]._replace(text=f"makes {tokens[-1].text}")]


def _is_whom_it_hits(tokens: list[Token]) -> bool:
    whom, it, verb = tokens
    return whom.kind == "who" and it.kind in ("self", "pronoun") and verb.text == "hits"


def _comma(token: Token) -> Token:
    return token._replace(kind="joiner", text=",")


def _as_being_moved(tokens: list[Token], at: int, verb: str) -> list[Token]:
    """Make "pulls each ship within 4 zones 1 zone closer" "each ship ... is pulled 1 zone"."""
    far = next((t for t in tokens[at + 2 : at + 7] if t.kind in ("distance", "joiner")), None)
    if tokens[at + 1].kind != "who" or far is None or far.kind != "distance":
        return tokens
    end = tokens.index(far)
    moved = [far._replace(kind="becomes"), far._replace(kind="push", text=f"{verb}ed {far.text}")]
    rest = [each for each in tokens[end + 1 :] if each.text != "away"]
    return [*tokens[:at], _comma(tokens[at]), *tokens[at + 1 : end], *moved, *rest]


def _as_a_strike(tokens: list[Token], at: int, findings: Findings) -> list[Token]:
    """Make a hazard's "attacks the triggering creature" "makes a Strike against" it."""
    context = findings.context
    is_plain = at and not findings.has_numbers and not findings.has_begun
    if not (context.hazard and len(context.strikes) == 1 and is_plain):
        return tokens
    if any(each.kind in ("proviso", "who") for each in tokens[:at]):
        return tokens
    verb = tokens[at]
    strike = [verb._replace(kind="strike", text="makes a strike"), verb._replace(kind="word")]
    return [*tokens[:at], _comma(verb), *strike, *tokens[at + 1 :]]


def _as_losing(tokens: list[Token], at: int) -> list[Token]:
    """Make "drains 2d6 Shield Points from a starship" "deals 2d6 to its shields only"."""
    if len(tokens) < at + 4:
        return tokens
    verb, points, origin = tokens[at : at + 3]
    if points.kind != "points" or not points.parts["pool"].startswith("s") or origin.text != "from":
        return tokens
    dealt = [verb._replace(kind="deals"), *_to_shields(points), origin._replace(text="to")]
    return [*tokens[:at], *dealt, *tokens[at + 3 :]]


def _as_on_a_hit(tokens: list[Token], at: int, findings: Findings) -> list[Token]:
    """Make "a starship hit by the harpoon", after a Strike, "a starship that this Strike hits"."""
    rest = range(at + 1, min(at + 8, len(tokens)))
    end = next((end for end in rest if tokens[end].kind in (*VERBS, "save", "filler")), None)
    start = at - 1 if tokens[at - 1].text == "critically" else at
    text = "on a critical hit" if start < at else "on a hit"
    while start and tokens[start - 1].text in ("that", "that's", "is", "are", "who"):
        start -= 1
    if end is None or not start or tokens[start - 1].kind != "who":
        return tokens
    weapon = " ".join(each.text for each in tokens[at + 1 : end])
    names = ("strike", "attack", "this way", *map(str.lower, findings.context.strikes))
    if weapon and not any(name.removesuffix("s") in weapon for name in names):
        return tokens
    degree = tokens[start]._replace(kind="degree", text=text, end=tokens[end - 1].end)
    return [*tokens[:start], degree, *tokens[end:]]
