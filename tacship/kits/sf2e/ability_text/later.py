"""Reading the save or damage that an ability leaves for later, as with a mine or a cloud.

The rules cannot tell when that moment comes, so it becomes a passive that the GM uses by hand.
"""

import re

from tacship.core import limits
from tacship.core.names import slug
from tacship.kits.sf2e.ability_text import sections
from tacship.kits.sf2e.ability_text.lone_rolls import roll_alone
from tacship.kits.sf2e.ability_text.reader import read_ability
from tacship.kits.sf2e.ability_text.reading import Context, Keys, Reading, Span
from tacship.kits.sf2e.ability_text.tokens import Lexer, Token
from tacship.kits.sf2e.content import SAVES

_HAS_RULE = re.compile(r"\dd\d[^.;]{0,40} damage|DC \d{1,2} (?:basic )?(?:Fort|Reflex|Will)")
_ANSWERED = (
    "it has damage that",
    "it has a save that",
    "it has a value that",
    "it states dice or a DC",
)
_NUMBERS = re.compile(r"\d+d\d++(?! round| minute)|DC \d+")
_TIMING = re.compile(
    r"\b(?:next|later|enters?|starts?|begins?|ends?|end|until|when|whenever|after|if|time|touch\w*"
    r"|while|unless|attempts to|tries)\b",
    re.I,
)
_UNAIMED = "whom it affects was not understood: name its targets yourself"
_THINGS = ("weapon", "weapons", "item", "items", "object", "objects", "armor", "shield")
_CREW = re.compile(r"\b(?:creatures?|crew)\b")


def with_later_part(reading: Reading, context: Context, name: str) -> tuple[Reading, Keys | None]:
    """Return the reading, and the keys of a passive called `name` if part of it comes later.

    A passive that played nothing takes those keys as its own.
    """
    if not any(doubt.startswith(_ANSWERED) for doubt in reading.doubts):
        return reading, None
    is_run_on = any("run on" in doubt for doubt in reading.doubts)
    found = None if is_run_on else _later_words(reading, context)
    if found is None:
        return _with_check(reading, context, name)
    words, source = found
    later = read_ability(words, context._replace(cost=1, abilities={}))
    if later.doubts or not later.keys.keys() & {"save", "damage"} or later.keys.get("target"):
        return _with_check(reading, context, name)
    if "save" not in later.keys and "Success" in reading.text:
        # The damage hangs on a roll that was not understood.
        return reading, None
    first = Span(source.start, source.start + len(reading.text[slice(*source)].partition(". ")[0]))
    unread = (reading.text[max(a, first.start) : min(b, first.end)] for a, b in reading.unread)
    numbers = _NUMBERS.findall(" ".join(unread))
    if any(number not in words for number in numbers):
        return _with_check(reading, context, name)
    keys = {key: value for key, value in later.keys.items() if key not in ("recharge", "limit")}
    traits = list(dict.fromkeys([*keys.get("traits", ()), "multiple"]))
    keys |= {"cost": "passive", "traits": traits}
    others = " ".join(reading.text[start:end] for start, end in _outside(reading.unread, source))
    doubts = reading.doubts
    # With no word of when, it may be a part of what happens now.
    is_later = not reading.plays or _TIMING.search(reading.text, *first)
    if is_later and not _HAS_RULE.search(others):
        doubts = tuple(doubt for doubt in doubts if not doubt.startswith(_ANSWERED))
    if context.cost == "passive" and not reading.plays:
        return reading._replace(keys=reading.keys | keys, doubts=doubts), None
    if not reading.plays and not _TIMING.search(reading.text, 0, source.end):
        # It only failed to say plainly whom it is aimed at.
        kept = {key: value for key, value in reading.keys.items() if key != "trigger"}
        keys["first"] = [
            {"on": "self", "note": reading.text[: limits.LINE]},
            *keys.get("first", ()),
        ]
        keys = kept | keys | {"cost": kept.get("cost", 1)}
        return reading._replace(keys=keys, doubts=(*doubts, _UNAIMED)), None
    summary = reading.text[slice(*source)].strip(" ;")[: limits.LINE]
    effect = [*reading.keys.get("effect", ())]
    if not reading.plays:
        effect = [{"on": "self", "note": reading.text[: limits.LINE]}]
    effect.append({"on": "self", "note": f"When that happens: use {slug(name)}"})
    own = reading._replace(keys=reading.keys | {"effect": effect}, doubts=doubts)
    return own, {"name": name, "summary": summary} | keys


def _with_check(reading: Reading, context: Context, name: str) -> tuple[Reading, Keys | None]:
    """Let its check or save be rolled, where nothing else of it was understood."""
    keys = None if reading.plays else roll_alone(reading, context)
    if keys is None:
        return reading, None
    is_read = any("on" in each for each in keys["success"])
    if is_read or len(_HAS_RULE.findall(reading.text)) <= (keys["save"] in SAVES):
        doubts = tuple(doubt for doubt in reading.doubts if not doubt.startswith(_ANSWERED))
    else:
        doubts = ("it has damage or a save that the rules leave to you",)
    if context.cost == "passive":
        return reading._replace(keys=reading.keys | keys, doubts=doubts), None
    summary = reading.text[: limits.LINE]
    effect = [
        {"on": "self", "note": note} for note in (summary, f"For the check: use {slug(name)}")
    ]
    own = reading._replace(keys=reading.keys | {"effect": effect}, doubts=doubts)
    return own, {"name": name, "summary": summary} | keys


def _outside(unread: tuple[Span, ...], source: Span) -> list[Span]:
    before = [Span(start, min(end, source.start)) for start, end in unread]
    return before + [Span(max(start, source.end), end) for start, end in unread]


def _later_words(reading: Reading, context: Context) -> tuple[str, Span] | None:
    """Reword the first unread rule as if it happened now. Return that, and where its text is."""
    text, lexer = reading.text, Lexer(reading.text, context)
    for unread in reading.unread:
        every = list(sections.sentences(text, *unread))
        for at, sentence in enumerate(every):
            tokens = lexer.tokens(*sentence) if _HAS_RULE.search(text, *sentence) else []
            verb = next((t for index, t in enumerate(tokens) if _starts_rule(tokens, index)), None)
            if verb is None:
                continue
            opening = text.rfind(". ", 0, verb.start) + 1
            if not _is_about_a_target(lexer.tokens(opening, verb.start), verb):
                continue
            # What follows is its degrees, as far as another rule.
            others = (each.start for each in every[at + 1 :] if "DC " in text[slice(*each)])
            end = next(others, unread.end)
            marks = (text.rfind(mark, 0, verb.start) for mark in ("; ", ", "))
            subject = max(opening, *marks)
            if verb.kind == "deals":
                words = f"It deals{text[verb.end : end]}"
            elif context.scale == "ship" and _CREW.search(lexer.plain, subject, verb.start):
                is_one = "the creature " in lexer.plain[subject : verb.start]
                words = f"{'One' if is_one else 'Each'} creature aboard the target "
                words += text[verb.start : end]
            else:
                words = f"The target {text[verb.start : end]}"
            return words, Span(opening, end)
    return None


def _starts_rule(tokens: list[Token], at: int) -> bool:
    token = tokens[at]
    if token.kind == "save":
        return token.text.startswith("must")
    hurt = [each for each in tokens[at + 1 : at + 2] if each.kind == "damage"]
    is_extra = any("extra" in each.text or "additional" in each.text for each in hurt)
    return token.kind in ("deals", "takes") and bool(hurt) and not is_extra


def _is_about_a_target(before: list[Token], verb: Token) -> bool:
    """Say whether the verb's subject is someone else, and not its owner or a thing."""
    if verb.kind == "deals":
        # What a Strike deals needs that Strike to hit.
        return not any(token.kind == "strike" for token in before)
    if not before or before[-1].text in _THINGS:
        return False
    is_owner = before[-1].kind == "self" and (len(before) == 1 or before[-2].kind == "joiner")
    kinds = {token.kind for token in before}
    # In "the demon takes", a noun that is not known is as likely to be its owner.
    is_unknown = before[-1].kind == "word" and [t.text for t in before[-2:-1]] in (["the"], ["its"])
    is_unknown = is_unknown and (len(before) == 2 or before[-3].kind == "joiner")
    return not (is_owner or is_unknown) and ("who" in kinds or "self" not in kinds)
