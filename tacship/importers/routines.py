"""Reading a complex hazard's routine: the Strikes and actions that it takes, or its own effect."""

import re
from itertools import takewhile

from tacship.importers.entry import EntryBuilder, Fields
from tacship.importers.routine_effects import (
    HAS_RULE,
    OWN_MOVE,
    add_own_effects,
    add_own_move,
    add_own_strike,
)
from tacship.importers.values import leading_bracket
from tacship.importers.weapons import NO_PENALTY
from tacship.kits.sf2e.ability_text import without_markup

_TIMES = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = rf"({'|'.join(_TIMES)}|[1-6])"
_ACTIONS = re.compile(rf"\(?{_COUNT} actions?\b(?! (?:per|for))", re.I | re.A)
#: What comes after one of these words happens only at times, or in place of what came before.
_CONDITION = re.compile(r"\b(?:if|unless|otherwise|instead|when|whenever|once(?![.,]| and|$))\b")
_EVERY_ACTION = re.compile(
    r"\b(?:each|every|all(?: of)?(?: its)?|its) actions?\b|multiple strikes"
    r"|^each [\w ]{1,30} (?:uses|makes|fires)\b"
)
_EACH_ACTION = re.compile(
    r"\b(?:[Ee]ach|every)(?: of its)? actions?\b|^Each [\w ]{1,30} uses (?:1|one|an) action"
)
_OTHER_ACTIONS = re.compile(
    r"\b(?:remaining|other|subsequent) (?:two |three )?actions?\b|\bsecond and third actions"
)
_LATER_ACTION = re.compile(
    r"(?:[,;]? (?:and then|and|then)|[,;]) (?:it )?(?:uses |spends |with )?"
    r"(?=(?:each of its|each|its|any|the) (?:\w{3,5} )?"
    r"(?:remaining|other|subsequent|second|third|last|final)(?: \w{3,5}){0,2} actions?"
    r"(?: to|,? it|,? the) )"
)
#: A Strike that follows the routine's own damage or save, in the same sentence.
_AND_STRIKES = re.compile(r"(?:(?<=\))|(?<=damage)|(?<=save)),? and (?=makes [^.]{1,60}Strike)")
_BLOW = r"(?:fire|shoot|swing|slash|lash|stab|slam|bite|whip|swipe|slice|snap)"
_ATTACKS = re.compile(rf"\b(?:strikes?|attacks?|{_BLOW}e?s(?! (?:shut|open|closed))|to {_BLOW})\b")
_MOVES = re.compile(r"\b(?:moves?|drifts?|fl(?:y|ies)|strides?|reloads?|aims?)\b")
_ONE_ACTION = re.compile(r"\b(?:1|one|an) action\b")
_LOSES_ACTIONS = re.compile(r"\b(?:loses|reduc\w{1,3}|removes) [^.]{0,40}\bactions?\b")
_COUNTED_OFF = re.compile(r"\b(?:first|second|third|fourth) action\b")
_WHEN_IDLE = re.compile(r"\b[Ii]f (?:no|there|it can[’']t|it has no)\b")
_ON_A_HIT = re.compile(r"\bhits?\b|\bstruck\b|\bdamaged by\b")
_AT_EACH = re.compile(
    r"\b(?:at|against|on|attacks|strikes) (?:each|every|all)\b"
    rf"(?! of its| action| round| of (?:up to )?(?:{'|'.join(_TIMES)})\b)"
    rf"|\b(?:at|against|targeting) (?:each of )?(?:up to )?{_COUNT} different\b"
    rf"|\b(?:at|against|targeting) (?:each of (?:up to )?|up to ){_COUNT}\b"
    r"|(each) (?:[^.]{1,60} )?(?:at|against) a different|(never) (?:at|against) the same"
)
_VARIES = re.compile(
    r"\b(?:either|alternates|every (?:other|second|third) (?:round|turn)|roll (?:a |1)d\d{1,2}"
    r"|(?:even|odd)(?:-numbered)? (?:round|turn)s?|(?:first|second|third) (?:round|turn)"
    r"|(?:an additional|one more|an extra) (?:action|strike)|gains (?:1|one|an) action"
    r"|or (?:makes|fires|uses)|\dd\d (?:\w{1,20} ){0,3}strikes"
    r"|(?:each|every|any) (?:creature|starship) that \w{1,20})\b"
)
_LEFT_OUT = re.compile(
    r"[+-]\d (?:\w{1,12} )?(?:penalty|bonus)"
    r"|\b(?:creatures?|starships?) (?:[\w ]{1,30} )?(?:becomes?|(?:is|are) (?:push|pull|knock)ed)"
    r" \w{1,12}"
    r"|\b(?:move|push|pull|drag|slide|shove|knock|sweep|lift|carr(?:y|ie))(?:e?s)? "
    r"(?:each|every|all|any|an?|one|the) (?:\w{1,12} )?(?:creature|starship)s?\b"
)
_SPENDS_AN_ACTION = re.compile(r"\bactions? to (\w[^.,;]{1,80})")
_ONLY_IN_NOTES = "Its routine has damage or a save of its own, which is only in the notes"
_NO_PENALTY = re.compile(r"(?:\bno|n[’']t|\bnot|\bwithout)\b[^.]{0,30}multiple attack penalty")


def routine_actions(text: str) -> int | None:
    """Return the 3 of "(3 actions) The trap..."."""
    found = _ACTIONS.match(without_markup(text))
    return _number(found[1]) if found else None


def set_routine(entry: EntryBuilder, marked_up: str, *, in_scene: bool = False) -> None:
    """A scene has no map, and its actions cannot make Strikes, so there those stay as they are."""
    text = without_markup(marked_up)
    if not text:
        entry.missing.append("routine")
        return
    actions, prose = routine_actions(text), leading_bracket(text)[1]
    steps = _steps(entry, prose.lower(), actions)
    if len(steps) == 1 and actions and _EVERY_ACTION.search(_opening(prose).lower()):
        steps *= max(actions // _cost(entry, steps[0]), 1)
    elif steps and actions and _OTHER_ACTIONS.search(prose):
        spent = max(sum(_cost(entry, step) for step in steps[:-1]), 1)
        steps += steps[-1:] * ((actions - spent) // _cost(entry, steps[-1]) - 1)
    has_strikes = any(_is_strike(entry, step) for step in steps)
    if has_strikes and not in_scene:
        _check_actions_spent(entry, prose, steps, actions or 0)
    if has_strikes and in_scene:
        if HAS_RULE.search(prose):
            entry.flag(_ONLY_IN_NOTES)
    elif has_strikes:
        moves = add_own_move(entry, prose) if _is_strike(entry, steps[0]) else []
        steps = moves + _with_own_parts(entry, _sentences(prose), steps)
    elif HAS_RULE.search(prose):
        steps = add_own_effects(entry, prose)
        spending = " ".join(each for each in prose.split(". ") if not _LOSES_ACTIONS.search(each))
        if len(steps) == 1 and actions and _EACH_ACTION.search(_opening(prose)):
            steps = _for_each_action(entry, prose, actions)
        elif (
            len(steps) == 1 and actions and actions > 1 and len(_ONE_ACTION.findall(spending)) == 1
        ):
            entry.flag(f"Its routine has {actions} actions, and what is played takes 1")
    if not steps and entry.strikes and not in_scene:
        entry.flag("Its routine was not understood, and so makes none of its Strikes")
    if not steps:
        entry.remarks.append("Its routine is only in the notes")
        return
    if len(steps) > 1 and _LOSES_ACTIONS.search(prose):
        entry.flag("Its routine can lose actions, and all are played: skip those that it has lost")
    entry.fields["routine"] = steps
    entry.remarks.append(f"Its routine runs {', '.join(steps)}; the notes have all of it")
    if has_strikes or not HAS_RULE.search(prose):
        _flag_what_varies(entry, prose.lower())
    if "per " in leading_bracket(text)[0]:
        entry.flag(f"Its routine takes {leading_bracket(text)[0]:.80}, and is played once")
    if _NO_PENALTY.search(text):
        for strike in entry.strikes:
            strike["traits"] = list(dict.fromkeys([*strike.get("traits", ()), NO_PENALTY]))


def _flag_what_varies(entry: EntryBuilder, prose: str) -> None:
    """Flag a routine whose steps are not the same each round, or do not play all that it says."""
    if varies := _VARIES.search(prose):
        entry.flag(f"Its routine says '{varies[0]}', and is played the same way every round")
    elif not HAS_RULE.search(prose) and (left := _LEFT_OUT.search(prose)):
        played = " ".join(action.get("summary", "") for action in entry.actions)
        if left[0] not in played.lower():
            entry.flag(f"Its routine says '{left[0]}', which is only in the notes")


def _check_actions_spent(entry: EntryBuilder, prose: str, steps: list[str], actions: int) -> None:
    """Flag a routine of Strikes that leaves actions over, with nothing said to take them up."""
    spent = sum(_cost(entry, step) for step in steps)
    if (spread := _AT_EACH.search(prose.lower())) and (spread[1] or spread[2]):
        spent = max(spent, _number(spread[1] or spread[2]))
    others = bool(_MOVES.search(prose)) + bool(HAS_RULE.search(prose))
    if (spent < actions and not others) or spent + others < len(_COUNTED_OFF.findall(prose)):
        entry.flag(f"Its routine has {actions} actions, and what is played takes {spent}")


def _opening(prose: str) -> str:
    """Return its first sentence, apart from any that says how it loses actions."""
    return next((each for each in prose.split(". ") if not _LOSES_ACTIONS.search(each)), "")


def _sentences(prose: str) -> list[str]:
    """Cut it into sentences, with one of its own for what it does next."""
    prose = _AND_STRIKES.sub(". It then ", _LATER_ACTION.sub(". It uses ", prose))
    return re.sub(r",? (?:and )?then (?=\w{3,12}s )", ". It then ", prose).split(". ")


def _for_each_action(entry: EntryBuilder, prose: str, actions: int) -> list[str]:
    """Repeat the effect that has just been added, on a new target each time if it says so."""
    effect = entry.actions[-1]
    if not re.search(r"\bdifferent\b|\bthe same \w+ (?:twice|more than)", prose):
        return [effect["name"]] * actions
    effect.update(traits=["everyone"], targets={"1": actions})
    return [effect["name"]]


def _with_own_parts(entry: EntryBuilder, sentences: list[str], steps: list[str]) -> list[str]:
    """Give its Strikes their riders and targets, and add a step for the other sentences."""
    riders = [each for each in sentences[1:] if _ON_A_HIT.search(each)]
    sentences = [each for each in sentences if each not in riders]
    others = [action for action in entry.actions if action["name"] in steps]
    striking = [
        each
        for each in sentences
        if _ATTACKS.search(each.lower()) or _named_in(each.lower(), entry.strikes)
    ]
    about_steps = [
        each in striking or bool(_named_in(each.lower(), others) and not HAS_RULE.search(each))
        for each in sentences
    ]
    said = next(iter(striking), "")
    steps = _with_own_strikes(entry, _CONDITION.split(said.lower())[0], riders, steps)
    rules = [at for at, each in enumerate(sentences) if HAS_RULE.search(each)]
    if any(about_steps[at] for at in rules):
        entry.flag(_ONLY_IN_NOTES)
    elif rules:
        own = [each for each, is_step in zip(sentences, about_steps, strict=True) if not is_step]
        effects = add_own_effects(entry, ". ".join(own))
        if any("instead" in each and not _WHEN_IDLE.search(each) for each in own):
            entry.flag("Its routine does one thing in place of another, and both are played")
        earlier = sentences[: rules[0]]
        if said in earlier:
            return [*steps, *effects]
        named = _named_in(" ".join(earlier).lower(), others)
        at = len(list(takewhile(named.__contains__, steps)))
        return [*steps[:at], *effects, *steps[at:]]
    else:
        is_moved = entry.has_action(OWN_MOVE)
        for sentence, is_step in list(zip(sentences, about_steps, strict=True))[is_moved:]:
            deed = None if is_step else _SPENDS_AN_ACTION.search(sentence)
            if deed and not _LEFT_OUT.search(sentence.lower()):
                entry.flag(f"Its routine says '{deed[1]}', which is only in the notes")
    return steps


def _with_own_strikes(
    entry: EntryBuilder, said: str, riders: list[str], steps: list[str]
) -> list[str]:
    """Replace its Strikes where they have riders, or are each at a different target."""
    strikes = [step for step in steps if _is_strike(entry, step)]
    spread = _AT_EACH.search(said) if "multiple strikes" not in said else None
    if not (spread or riders):
        return steps
    if len(set(strikes)) > 1:
        entry.flag("Its routine's Strikes are played at one target, and with no riders")
        return steps
    if spread is None and re.search(r"\b(?:both|all)\b", " ".join(riders)):
        own = add_own_strike(entry, strikes[0], said, riders, 1, times=len(strikes))
        return list(dict.fromkeys(own if step in strikes else step for step in steps))
    if spread is None:
        own = add_own_strike(entry, strikes[0], said, riders, 1)
        return [own if step in strikes else step for step in steps]
    most = _number(spread[1] or spread[2]) if spread[1] or spread[2] else None
    own = add_own_strike(
        entry, strikes[0], said, riders, len(strikes) if spread[3] or spread[4] else most
    )
    return list(dict.fromkeys(own if step in strikes else step for step in steps))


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
    certain = [_CONDITION.split(sentence)[0] for sentence in _sentences(text)[:6]]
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
        rf"{pattern}(?: strikes?)? "
        rf"(?:(twice)|{_COUNT} times|(?:with its first|against) (?:up to )?{_COUNT}\b)",
        sentence,
    )
    before = before or re.search(rf"\btargets {_COUNT} [\w ]{{1,40}} with an? {pattern}", sentence)
    before = before or re.search(
        rf"\b{_COUNT} actions to (?:make |fire |use )?(?:its )?{pattern}(?:(?<=s)| strikes)",
        sentence,
    )
    if not (before or after) and re.search(rf"\b(?:another|a second) {pattern}", sentence):
        return 2
    if after:
        return 2 if after[1] else _number(after[2] or after[3])
    return _number(before[1]) if before else 1
