"""Making abilities of what a hazard's routine does that none of its Strikes or actions does."""

import re

from tacship.importers.abilities import add_ability
from tacship.importers.entry import EntryBuilder

#: The names of the actions that hold a routine's own damage or save, its move and its Strike.
OWN_EFFECT, OWN_MOVE, OWN_STRIKE = "Routine Effect", "Routine Move", "Routine Strike"
HAS_RULE = re.compile(
    r"\dd\d\S{0,20} (?:\w+ ){0,2}(?:damage|Points)"
    r"|\bDC \d+ (?:basic )?(?:Fort|Reflex|Will|Piloting|Athletics|Acrobatics)"
    r"|\bexpos(?:ed|es|ing) (?:\w{1,12} ){0,5}to\b",
    re.I,
)
_MOVES_FIRST = re.compile(
    r"(?P<who>(?:The|This) [\w -]{1,40}?|It) (?:uses \w{1,5} (?:first )?action to )?"
    r"(?P<move>(?:moves?|drifts?|fl(?:y|ies)) (?:up to )?\d{1,3} \w{4,5} toward[^.,;]{1,80}?)"
    r"(?:,? (?:and then|then|and) (?=\w{3,12}s |its |it )|(?P<stop>[.;] ))"
)
_NEXT_ACTION = re.compile(
    r"(?<=\. )(?=[^.]{0,40}\b(?:second|third|next|last|other|another) action\b|Then\b|It then )"
)
_WITHIN = re.compile(r"within \d{1,3} (?:zones?|feet)|in its zone")
_MOST_EFFECTS = 3


def _moving(text: str) -> re.Match[str] | None:
    moving = _MOVES_FIRST.match(text)
    return moving if moving and not HAS_RULE.search(moving[0]) else None


def add_own_move(entry: EntryBuilder, text: str) -> list[str]:
    """Add a step for the move toward a foe that the text opens with, if it does."""
    moving = _moving(text)
    if moving is None:
        return []
    words = re.sub(r"^(?:move|drift|fly|drifts)\b", "moves", moving["move"])
    return [_add(entry, OWN_MOVE, f"{moving['who']} {words}.")]


def add_own_effects(entry: EntryBuilder, text: str) -> list[str]:
    """Add a step for each effect. A move before them is one too, as it decides who is in reach."""
    steps = [] if entry.has_action(OWN_MOVE) else add_own_move(entry, text)
    if moving := _moving(text):
        text = text[moving.end() :]
        if not (moving["stop"] or text.startswith("it")):
            text = f"{moving['who']} {text}"
        text = text[:1].upper() + text[1:]
    effects = [""]
    for part in _NEXT_ACTION.split(text):
        if HAS_RULE.search(effects[-1]) and "DC" in part and len(effects) < _MOST_EFFECTS:
            effects.append("")
        effects[-1] += part
    for number, effect in enumerate(effects, 1):
        steps.append(_add(entry, f"{OWN_EFFECT} {number}" if effects[1:] else OWN_EFFECT, effect))
    return steps


def add_own_strike(
    entry: EntryBuilder,
    strike: str,
    said: str,
    riders: list[str],
    targets: int | None,
    times: int = 1,
) -> str:
    """Add a Strike with the routine's riders, at so many targets. None is all that it reaches."""
    within = _WITHIN.search(said)
    opening = f"It makes a {strike} Strike" if times == 1 else f"It makes {times} {strike} Strikes"
    if within:
        opening += f" against a target {within[0]}"
    text = " ".join(f"{each.rstrip('.')}." for each in (opening, *riders))
    action = add_ability(entry, OWN_STRIKE, "1", [] if targets == 1 else ["everyone"], text)
    if targets and targets > 1:
        action["targets"] = {"1": targets}
    return str(action["name"])


def _add(entry: EntryBuilder, name: str, text: str) -> str:
    return str(add_ability(entry, name, "1", [], text.strip())["name"])
