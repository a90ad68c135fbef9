"""Rewriting lists of targets that the grammar has no shape for, as ones that mean the same."""

import re
from itertools import takewhile

from tacship.kits.sf2e.ability_text.clauses import PLACES
from tacship.kits.sf2e.ability_text.tokens import Token

_ONE = ("the target", "the triggering", "that ")
_SORT = re.compile(r"(?!then|even|most|many|some|such|now|thus|next)[a-z-]{3,20}")
_SORTED = ("creatures", "starships", "ships", "enemies", "targets")
_THINGS = ("item", "object", "weapon", "square", "zone", "structure", "device", "vehicle", "drone")
_WHILE_THIS = re.compile(r"\bth(?:is|e|at) persistent|\bthis way|\bby this\b")
#: The forms of each verb that gives a condition, and that condition.
_GIVING = {
    stem + ending: f"{stem}ed"
    for stem in ("blind", "deafen", "dazzl", "immobiliz", "paralyz", "restrain", "confus")
    for ending in ("ing", "s", "es")
}
_MOST_BETWEEN = 8
_MANY = re.compile(r"(?:all|each|any|every) |[\w ]{1,40}s$")


def simplified(tokens: list[Token]) -> list[Token]:
    # Most rewritings need a certain word, and testing for that is quicker than trying them.
    said = {token.text for token in tokens}
    if "once" in said:
        tokens = [each for each in tokens if (each.kind, each.text) != ("word", "once")]
    if "," in said:
        tokens = _with_takes(tokens)
    if not said.isdisjoint(_GIVING):
        tokens = _with_condition_named(tokens)
    if "while" in said:
        tokens = _with_contrast_joined(tokens)
    if "its crew" in said:
        tokens = _with_crew_apart(tokens)
    tokens = _with_while_last(_with_kind_joined(_with_sort_joined(tokens)))
    if "strikes" in said:
        tokens = _with_strike_made(tokens)
    if "and" in said or "or" in said:
        tokens = _as_a_burst(_without_owner_and(tokens))
    return _with_or(tokens) if "avoid" in said else tokens


def _with_takes(tokens: list[Token]) -> list[Token]:
    """Make "one ship within 3 zones, attack +9, 2d6 fire" say that the ship takes the damage."""
    for at, whom in enumerate(tokens):
        if whom.kind != "who" or (at and tokens[at - 1].text != ","):
            continue
        between = list(takewhile(_is_aim_or_comma, tokens[at + 1 : at + _MOST_BETWEEN]))
        rest = tokens[at + 1 + len(between) :]
        if between and between[-1].text == "," and rest and rest[0].kind == "damage":
            takes = between[-1]._replace(kind="takes", text="takes")
            return [*tokens[: at + 1], *(t for t in between if t.text != ","), takes, *rest]
    return tokens


def _is_aim_or_comma(token: Token) -> bool:
    return token.text == "," or token.kind in (*PLACES, "attack")


def _with_condition_named(tokens: list[Token]) -> list[Token]:
    """Make "blinding each creature within 10 feet" "making each creature ... blinded"."""
    for at, verb in enumerate(tokens[1:-1], 1):
        is_verb = tokens[at - 1].kind in ("joiner", "self", "pronoun")
        if verb.text in _GIVING and is_verb and tokens[at + 1].kind in ("who", "pronoun"):
            given = tokens[at + 1]._replace(kind="condition", text=_GIVING[verb.text])
            made = verb._replace(kind="causes", text="making")
            return [*tokens[:at], made, tokens[at + 1], given, *tokens[at + 2 :]]
    return tokens


def _with_contrast_joined(tokens: list[Token]) -> list[Token]:
    """Make an "and" of the "while" in ", while those that critically fail are stunned"."""
    for at, token in enumerate(tokens[1:], 1):
        kinds = [each.kind for each in tokens[at + 1 : at + 3]]
        is_degree = kinds[:1] == ["degree"] or kinds == ["who", "degree"]
        if (tokens[at - 1].text, token.text) == (",", "while") and is_degree:
            return [*tokens[:at], token._replace(kind="joiner", text="and"), *tokens[at + 1 :]]
    return tokens


def _with_crew_apart(tokens: list[Token]) -> list[Token]:
    """Make "it and its crew take 2d6 damage" "it takes 2d6 damage and its crew take 2d6 damage"."""
    for at in range(len(tokens) - 4):
        ship, joiner, crew, verb, hurt = tokens[at : at + 5]
        is_pair = (joiner.text, crew.text) == ("and", "its crew") and ship.kind in (
            "who",
            "pronoun",
        )
        if is_pair and (verb.kind, hurt.kind) == ("takes", "damage"):
            return [*tokens[: at + 1], verb, hurt, *tokens[at + 1 :]]
    return tokens


def _as_a_burst(tokens: list[Token]) -> list[Token]:
    """Make "the target and all creatures within 5 feet of it" those in a 5-foot burst."""
    for at in range(len(tokens) - 3):
        one, joiner, many, near = tokens[at : at + 4]
        if (one.kind, joiner.text, many.kind) == ("who", "and", "who") and "adjacent" in many.text:
            many = many._replace(text=many.text.replace("adjacent ", ""))
            return [
                *tokens[:at],
                many,
                many._replace(kind="area", text="5-foot burst"),
                *tokens[at + 3 :],
            ]
        is_list = (one.kind, joiner.text, many.kind, near.kind) == ("who", "and", "who", "within")
        if not (is_list and one.text.startswith(_ONE) and _MANY.match(many.text)):
            continue
        parts, rest = near.parts, tokens[at + 4 :]
        if (
            parts["size"]
            and rest[1:]
            and rest[0].text == "of"
            and rest[1].kind in ("who", "pronoun")
        ):
            size, rest = f"{parts['size']}-{parts['unit']}", rest[2:]
        elif parts["adjacent"] and rest and rest[0].kind in ("who", "pronoun"):
            size, rest = "5-foot", rest[1:]
        elif parts["here"] == "zone" and re.search("its|same", near.text):
            size = "0-zone"
        else:
            continue
        return [*tokens[:at], many, near._replace(kind="area", text=f"{size} burst"), *rest]
    return tokens


def _without_owner_and(tokens: list[Token]) -> list[Token]:
    """Make "the drake and its allies" just "allies", since help for allies includes its user."""
    for at, token in enumerate(tokens[:-2]):
        is_choice = (token.kind, tokens[at + 1].text, tokens[at + 2].kind) == ("self", "or", "who")
        if is_choice and any(each.kind == "gains" for each in tokens[max(at - 3, 0) : at + 7]):
            return tokens[:at] + tokens[at + 2 :]
        if token.kind in ("self", "pronoun") and tokens[at + 1].text == "and":
            start = at + 3 if tokens[at + 2].text in ("its", "their") else at + 2
            allies = tokens[start : start + 1]
            if allies and allies[0].kind == "who" and re.search(r"\ball(?:y|ie)", allies[0].text):
                if [each.text for each in tokens[max(at - 2, 0) : at]] == ["off-guard", "to"]:
                    # No one else is attacking it.
                    return tokens[: at - 1] + tokens[start + 1 :]
                return tokens[:at] + tokens[start:]
    return tokens


def _with_or(tokens: list[Token]) -> list[Token]:
    """Make "a Will save to avoid becoming dazzled" into "a Will save or becoming dazzled"."""
    for at in range(len(tokens) - 3):
        save, to, avoid, verb = tokens[at : at + 4]
        is_avoided = (save.kind, to.text, avoid.text) == ("save", "to", "avoid")
        if is_avoided and verb.kind in ("becomes", "takes"):
            return [*tokens[: at + 1], avoid._replace(kind="joiner", text="or"), *tokens[at + 3 :]]
    return tokens


def _with_while_last(tokens: list[Token]) -> list[Token]:
    """Make "While taking this damage, it is sickened" "it is also sickened while taking..."."""
    if [token.text for token in tokens[1:5]] == ["taking", "this", "persistent", "damage"]:
        # As in "A creature taking this persistent damage is sickened".
        lasting = tokens[1]._replace(kind="until", text="while")
        comma_token = tokens[4]._replace(kind="joiner", text=",")
        tokens = [lasting, *tokens[2:5], comma_token, tokens[0], *tokens[5:]]
    if not tokens or tokens[0].text not in ("while", "as long as"):
        return tokens
    comma = next((at for at, token in enumerate(tokens) if token.text == ","), 0)
    opening, rest = tokens[:comma], tokens[comma + 1 :]
    is_given = [token.kind for token in rest[1:] if token.kind != "filler"]
    is_about_this = _WHILE_THIS.search(" ".join(token.text for token in opening))
    if not is_about_this or is_given not in (["becomes", "condition"], ["condition"]):
        return tokens
    return [*rest, rest[-1]._replace(kind="filler", text="also"), *opening]


def _with_strike_made(tokens: list[Token]) -> list[Token]:
    """Make "the drake Strikes with its tail" "the drake makes a Strike with its tail"."""
    for at, token in enumerate(tokens[1:-1], 1):
        is_verb = token.text == "strikes" and tokens[at - 1].kind in ("self", "pronoun")
        rest = tokens[at + 1 :]
        if rest[0].kind == "who" and rest[0].text.startswith(("a ", "the ")):
            rest = rest[1:]
        if is_verb and rest and rest[0].text == "with" and not tokens[at - 1].text.endswith("'s"):
            return [*tokens[:at], token._replace(kind="strike", text="makes a strike"), *rest]
    return tokens


def _with_sort_joined(tokens: list[Token]) -> list[Token]:
    """Make one subject of "Swimming creatures", so that its first word is not passed over."""
    if len(tokens) < 2 or tokens[1].text not in _SORTED:
        return tokens
    if tokens[0].kind != "word" and tokens[0].text != "exposed":
        return tokens
    if not _SORT.fullmatch(tokens[0].text):
        return tokens
    whom = tokens[1]._replace(text=f"all {tokens[0].text} {tokens[1].text}", start=tokens[0].start)
    return [whom, *tokens[2:]]


def _with_kind_joined(tokens: list[Token]) -> list[Token]:
    """Make a subject of the "each robot" of "each robot within 30 feet must"."""
    if len(tokens) < 4 or tokens[0].text not in ("each", "any") or tokens[1].kind != "word":
        return tokens
    is_placed = tokens[2].kind in ("within", "area", "arrival") or tokens[2].text == "in"
    if not is_placed or not _SORT.fullmatch(tokens[1].text) or tokens[1].text in _THINGS:
        return tokens
    whom = tokens[0]._replace(kind="who", text=f"each {tokens[1].text} creature", end=tokens[1].end)
    return [whom, *tokens[2:]]
