"""The grammar of a clause: cutting a sentence into clauses, and the shapes that one may have.

A clause is understood only if all of its tokens fit one of SHAPES, apart from its modifiers,
which may stand anywhere in it.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from tacship.kits.sf2e.ability_text.findings import NotUnderstood
from tacship.kits.sf2e.ability_text.tokens import Token

PLACES = ("area", "range", "zone", "within")
MODIFIERS = (
    *PLACES,
    *("save", "check", "attack", "degree", "hull", "regardless", "as_degree", "arrival"),
    *(
        "duration",
        "later_dc",
        "recharge",
        "limit",
        "initiative",
        "bypass",
        "shields_only",
        "filler",
        "direction",
        "in_sight",
        "held",
        "no_rule",
        "exception",
        "unhelmed",
        "extra_action",
        "strike_terms",
    ),
)
RESULTS = (
    *("damage", "share", "condition", "points", "push", "approach", "flip", "bonus"),
    *("resistance", "immunity", "stations", "increase", "distance", "dice", "move", "turn"),
    *("worsens", "leech", "repair", "reduced", "all_shields", "new_amount", "save_bonus"),
    *("misses", "caught", "unseen", "staunch"),
)
VERBS = ("deals", "takes", "loses", "gains", "becomes")
_PEOPLE = ("who", "self", "pronoun")
#: One letter stands for each token: W who, S self, P pronoun, D deals, V another verb, C causes,
#: R a result, K a Strike, A an ability, t "to", and w any other word.
_LETTERS = {"who": "W", "self": "S", "pronoun": "P", "deals": "D", "causes": "C"}
_LETTERS |= dict.fromkeys(VERBS[1:], "V") | dict.fromkeys(RESULTS, "R")
_LETTERS |= {"strike": "K", "ability": "A"}
_FREE = "[wtWSPA]*"
_SUBJECT = rf"(?P<subject>[WSP])(?P<qualifier>{_FREE})"

SHAPES = tuple(
    re.compile(shape)
    for shape in (
        # It spits acid that deals 2d6 acid damage to each creature in the room
        rf"(?P<lead>{_FREE})(?P<verb>D)(?P<result>R)(?:t{_SUBJECT}|(?P<tail>{_FREE}))",
        # This restores 5 Hit Points to the drone
        rf"(?P<lead>{_FREE}?)(?P<verb>V)(?P<result>R)t(?P<object>[WSP])",
        # and 2d6 acid damage to itself
        rf"(?P<result>R)t{_SUBJECT}",
        # Each creature in the room takes 2d6 acid damage from the fumes
        rf"{_SUBJECT}(?P<verb>V)(?P<result>R)(?P<tail>{_FREE})",
        # knocking the target prone; causing it to take 2d6 acid damage
        rf"(?P<lead>{_FREE})C(?P<subject>[WSP])t?(?P<verb>V)?(?P<result>R)(?P<tail>{_FREE})",
        # and is slowed 1; 2d6 acid; it switches the target's heading
        rf"(?P<subject>[WSP])?C?(?P<verb>V)?(?P<result>R)(?P<tail>{_FREE})",
        # The dragon makes a jaws Strike against the creature
        rf"(?P<subject>[SP])?(?P<lead>[wt]*)(?P<result>K)(?P<tail>{_FREE})",
        # The trap Scorches its surroundings; it is exposed to ash fever
        rf"(?P<subject>[WSP])?(?P<lead>[wtP]{{0,4}})(?P<result>A)(?P<tail>{_FREE})",
        # Each creature in the room is exposed to ash fever
        r"(?P<subject>W)(?P<qualifier>[wSP]+)(?P<lead>wwt)(?P<result>A)",
        # exposing each creature in the room to ash fever
        r"(?P<lead>w)(?P<subject>W)(?P<qualifier>[wSP]*)t(?P<result>A)",
        # Each creature in the room (must attempt a save); forcing it (to attempt a save)
        rf"(?:(?P<lead>{_FREE})C)?{_SUBJECT}",
        # Flames fill (a 20-foot cone)
        rf"(?P<lead>{_FREE})",
    )
)
_MOST_TOKENS = 60


@dataclass
class Clause:
    #: The words and marks between it and the clause before.
    joiners: list[str] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    in_brackets: bool = False

    def first(self, *kinds: str) -> Token | None:
        # A plain loop, since this is called more than anything else in the reader.
        for token in self.tokens:
            if token.kind in kinds:
                return token
        return None


def clauses(tokens: list[Token]) -> list[Clause]:
    found, depth = [Clause()], 0
    opened = (at for at, token in enumerate(tokens) if token.text == "(")
    passing = {at for at in opened if _is_save_in_passing(tokens[at : at + 4])}
    for at, token in enumerate(tokens):
        clause = found[-1]
        if at in passing or at - 2 in passing:
            continue
        if token.text in ("can", "may") and _is_free_choice(tokens, at):
            continue
        is_relative = token.text in ("that", "which") and clause.first("strike")
        if is_relative and [each.kind for each in tokens[at + 1 : at + 2]] == ["deals"]:
            token = token._replace(kind="joiner", text="and")
        if token.kind != "joiner":
            clause.tokens.append(token)
            continue
        if token.text in ("and", "or", ",") and not depth and _is_only_a_subject(clause):
            # As in "creatures that touch or hit it take".
            clause.tokens.append(token._replace(kind="word"))
            continue
        if token.text == "then" and _awaits_result(clause):
            continue
        depth = max(depth + (token.text == "(") - (token.text == ")"), 0)
        if clause.tokens:
            found.append(clause := Clause())
        clause.joiners.append(token.text)
        clause.in_brackets = depth > 0
    return [clause for clause in found if clause.tokens]


def _is_free_choice(tokens: list[Token], at: int) -> bool:
    """Say whether this is the "can" of "it can Step" or "and can make a Strike"."""
    ahead = (token for token in tokens[at + 1 : at + 4] if token.text not in ("then", "also"))
    return next((token.kind for token in ahead), "") in ("move", "turn", "strike")


def _is_save_in_passing(tokens: list[Token]) -> bool:
    """Say whether the tokens are "(DC 20 basic Reflex save) to", in the middle of a clause."""
    return [each.text if each.kind != "save" else "" for each in tokens] == ["(", "", ")", "to"]


def _awaits_result(clause: Clause) -> bool:
    kinds = [token.kind for token in clause.tokens[-2:]]
    return bool(kinds) and (kinds[-1] in VERBS or (len(kinds) == 1 and kinds[0] in _PEOPLE))


def _is_only_a_subject(clause: Clause) -> bool:
    tokens = clause.tokens
    if not tokens or len(tokens) > _MOST_TOKENS:
        return False
    is_narrowed = [token.text for token in tokens[1:2]] in (["that"], ["that's"])
    if tokens[0].kind != "who" and not (tokens[0].kind == "self" and is_narrowed):
        return False
    if clause.first("degree") and tokens[-1].kind != "degree":
        return False
    # The verb in "a creature that is wet" is not the clause's own.
    own = (after for before, after in pairwise(tokens) if before.text not in ("that", "who"))
    return not (clause.first("save", "check", *RESULTS) or any(t.kind in VERBS for t in own))


def parse(tokens: list[Token]) -> dict[str, list[Token]]:
    """Return a clause's tokens by the part that they play in its shape, without the modifiers."""
    core = [token for token in tokens if token.kind not in MODIFIERS]
    if len(core) > _MOST_TOKENS:
        raise NotUnderstood
    core = _with_verbs_settled(core, has_save=any(token.kind == "save" for token in tokens))
    letters = "".join("t" if each.text == "to" else _LETTERS.get(each.kind, "w") for each in core)
    spans = _spans_of_parts(letters)
    if spans is None:
        raise NotUnderstood
    return {name: core[span] for name, span in spans.items()}


@lru_cache(maxsize=2048)
def _spans_of_parts(letters: str) -> dict[str, slice] | None:
    for shape in SHAPES:
        if match := shape.fullmatch(letters):
            return {
                name: slice(*match.span(name)) for name, part in match.groupdict().items() if part
            }
    return None


def _with_verbs_settled(core: list[Token], *, has_save: bool) -> list[Token]:
    """Make an ordinary word of each verb that leads to no result, and of "the grabbed one"."""
    settled: list[Token] = []
    kinds = [token.kind for token in core] + ["", "", "", ""]
    for at, token in enumerate(core):
        ahead = kinds[at + 1 : at + 5]
        if token.text == "against" and ahead[0] == "damage" and has_save:
            token = token._replace(kind="takes")
        elif token.text == "for" and ahead[0] == "damage" and kinds[at - 2 : at] == ["word", "who"]:
            # As in "scalding each creature for 1d6 fire damage".
            settled[-2] = settled[-2]._replace(kind="causes")
            token = token._replace(kind="takes")
        elif token.text == "for" and ahead[0] == "damage" and _is_passive_verb(core[:at]):
            # As in "are splashed for 1d6 acid damage".
            del settled[-2:]
            token = token._replace(kind="takes")
        elif token.kind in VERBS and ahead[0] not in RESULTS:
            token = token._replace(kind="word")
        elif token.kind == "causes":
            has_object = ahead[0] in _PEOPLE and (has_save or set(ahead) & set(RESULTS))
            if not has_object and ahead[0] not in ("condition", "stations", "damage"):
                token = token._replace(kind="word")
        elif token.kind in ("move", "turn") and settled:
            if settled[-1].kind not in ("self", "pronoun"):
                token = token._replace(kind="term")
        elif token.kind in ("condition", "distance", "dice", "new_amount") and settled:
            is_result = settled[-1].kind in (*VERBS, *_PEOPLE, "causes")
            if token.kind == "condition" and at == 1 and kinds[0] == "who" and ahead[0]:
                # As in "each creature dazzled by it takes".
                is_result = not (has_save or "takes" in kinds[at:])
            if not is_result:
                token = token._replace(kind="term")
        settled.append(token)
    return settled


def _is_passive_verb(tokens: list[Token]) -> bool:
    return len(tokens) > 2 and tokens[-2].kind == "becomes" and tokens[-1].kind == "word"
