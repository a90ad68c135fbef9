"""Reading a complex hazard's routine: the Strikes and actions that it takes, or its own effect."""

import re

from tacship.importers.abilities import add_ability
from tacship.importers.entry import EntryBuilder, Fields
from tacship.importers.values import leading_bracket
from tacship.importers.weapons import NO_PENALTY
from tacship.kits.sf2e.ability_text import without_markup

#: The name of the action that holds a routine's own damage or save.
OWN_EFFECT = "Routine Effect"
_TIMES = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = rf"({'|'.join(_TIMES)}|[1-6])"
_ACTIONS = re.compile(rf"\(?{_COUNT} actions?\b(?! (?:per|for))", re.I | re.A)
_HAS_RULE = re.compile(
    r"\dd\d\S{0,20} (?:\w+ ){0,2}damage|\bDC \d+ (?:basic )?(?:Fort|Reflex|Will)", re.I
)
#: What comes after one of these words happens only at times, or in place of what came before.
_CONDITION = re.compile(r"\b(?:if|unless|otherwise|instead|when|whenever|once)\b")
_EVERY_ACTION = re.compile(r"\b(?:each|every|all(?: of)?(?: its)?|its) actions?\b|multiple strikes")
_ATTACKS = re.compile(r"\b(?:strikes?|attacks?|fires|shoots)\b")
_MOVES_FIRST = re.compile(
    r"(?P<who>The [\w -]{1,40}?) (?P<move>(?:moves|drifts|flies) [^.,;]{1,80}? toward[^.,;]{1,80}?)"
    r",? (?:and then|then|and) (?=deals )"
)
_ON_A_HIT = re.compile(r"\bhits?\b|\bstruck\b")
_NO_PENALTY = re.compile(r"(?:\bno|n[’']t|\bnot|\bwithout)\b[^.]{0,30}multiple attack penalty")


def routine_actions(text: str) -> int | None:
    """Return the 3 of "(3 actions) The trap..."."""
    found = _ACTIONS.match(without_markup(text))
    return _number(found[1]) if found else None


def set_routine(entry: EntryBuilder, marked_up: str) -> None:
    text = without_markup(marked_up)
    if not text:
        entry.missing.append("routine")
        return
    actions, prose = routine_actions(text), leading_bracket(text)[1]
    steps = _steps(entry, prose.lower(), actions)
    if _HAS_RULE.search(prose) and not any(_is_strike(entry, step) for step in steps):
        own = re.sub(r"\([^()]{0,80}\) ?", "", marked_up, count=1) if prose != text else marked_up
        steps = _own_steps(entry, own)
    elif _HAS_RULE.search(prose):
        steps = _with_own_effect(entry, prose, steps)
    if not steps:
        entry.remarks.append("Its routine is only in the notes")
        return
    if len(steps) == 1 and actions and _EVERY_ACTION.search(prose.lower().partition(". ")[0]):
        steps *= max(actions // _cost(entry, steps[0]), 1)
    entry.fields["routine"] = steps
    entry.remarks.append(f"Its routine runs {', '.join(steps)}; the notes have all of it")
    if "per " in leading_bracket(text)[0]:
        entry.flag(f"Its routine takes {leading_bracket(text)[0]:.80}, and is played once")
    if _NO_PENALTY.search(text):
        for strike in entry.strikes:
            strike["traits"] = list(dict.fromkeys([*strike.get("traits", ()), NO_PENALTY]))


def _own_steps(entry: EntryBuilder, text: str) -> list[str]:
    """Add its effect. A move before that is a step by itself, as it decides who is in reach."""
    moving = _MOVES_FIRST.match(text)
    if moving is None or _HAS_RULE.search(moving[0]):
        return [add_ability(entry, OWN_EFFECT, "1", [], text)["name"]]
    move = add_ability(entry, "Routine Move", "1", [], f"{moving['who']} {moving['move']}.")
    effect = add_ability(entry, OWN_EFFECT, "1", [], f"{moving['who']} {text[moving.end() :]}")
    return [move["name"], effect["name"]]


def _with_own_effect(entry: EntryBuilder, prose: str, steps: list[str]) -> list[str]:
    """Add a step for the sentences that are not about its Strikes, before or after those."""
    sentences = prose.split(". ")
    about_steps = [
        bool(_ATTACKS.search(each.lower()) or _named_in(each.lower(), entry.strikes))
        for each in sentences
    ]
    own = [each for each, is_step in zip(sentences, about_steps, strict=True) if not is_step]
    rules = [at for at, each in enumerate(sentences) if _HAS_RULE.search(each)]
    if any(about_steps[at] or _ON_A_HIT.search(sentences[at]) for at in rules):
        entry.flag("Its routine has damage or a save of its own, which is only in the notes")
        return steps
    name = add_ability(entry, OWN_EFFECT, "1", [], ". ".join(own))["name"]
    is_first = not any(about_steps[: min(rules, default=0)])
    return [name, *steps] if is_first else [*steps, name]


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else _TIMES[word.lower()]


def _is_strike(entry: EntryBuilder, name: str) -> bool:
    return any(strike["name"] == name for strike in entry.strikes)


def _cost(entry: EntryBuilder, name: str) -> int:
    action = next(each for each in entry.strikes + entry.actions if each["name"] == name)
    return max(int(action.get("cost", 1)), 1)


def _steps(entry: EntryBuilder, text: str, actions: int | None) -> list[str]:
    """List what it does whatever happens, in order, as far as its actions go."""
    usable = [each for each in entry.strikes + entry.actions if type(each.get("cost", 1)) is int]
    certain = [_CONDITION.split(sentence)[0] for sentence in text.split(". ")[:6]]
    steps: list[str] = []
    for sentence in certain:
        named = [name for name in _named_in(sentence, usable) if name not in steps]
        steps += named
    if not steps and entry.strikes and any(map(_ATTACKS.search, certain)):
        steps = [entry.strikes[0]["name"]] * _repeats(" ".join(certain), "strike")
    is_choice = " or " in " ".join(certain) or not any(step.lower() in text for step in steps)
    if (
        len(set(steps)) == 1
        and len(entry.strikes) > 1
        and is_choice
        and _is_strike(entry, steps[0])
    ):
        entry.flag(f"Its routine may make any of its Strikes, and is given {steps[0]}")
    # A routine of several actions may give each more than one step, as with a move and a Strike.
    return steps[: max(actions or 6, 2)] if len(set(steps)) > 1 else steps


def _named_in(sentence: str, usable: list[Fields]) -> list[str]:
    found = []
    for action in usable:
        # As in "the trap Scorches", or "it Deploys Boarder".
        words = (re.escape(word.removesuffix("s")) for word in action["name"][:80].lower().split())
        pattern = " ".join(f"{word}(?:e?s)?" for word in words)
        matches = list(re.finditer(rf"\b{pattern}\b", sentence))
        # A name comes up again as a step only where the actions are counted off.
        for match in matches[:6] if "second action" in sentence else matches[:1]:
            found.append((match.start(), match.end(), action["name"], pattern))
    steps, end = [], None
    for start, stop, name, pattern in sorted(found):
        # Of "a claw or a bite", it takes the first.
        if end is None or (start >= end and " or " not in sentence[end:start]):
            steps += [name] * _repeats(sentence, pattern)
        end = stop
    return steps


def _repeats(sentence: str, pattern: str) -> int:
    """Read "two laser Strikes", "Strikes twice" or "a Strike against up to three creatures"."""
    before = re.search(rf"(?<!dc )\b{_COUNT} (?:(?!action)\w+ )?{pattern}", sentence)
    after = re.search(
        rf"{pattern}(?: strikes?)? (?:(twice)|{_COUNT} times|against (?:up to )?{_COUNT}\b)",
        sentence,
    )
    before = before or re.search(rf"\btargets {_COUNT} [\w ]{{1,40}} with an? {pattern}", sentence)
    if after:
        return 2 if after[1] else _number(after[2] or after[3])
    return _number(before[1]) if before else 1
