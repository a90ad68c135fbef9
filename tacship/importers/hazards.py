"""What only a hazard has: its place, the ways to disable it, and its routine."""

import re

from tacship.core.names import slug
from tacship.importers.entry import EntryBuilder, Fields
from tacship.importers.hazard_actions import bring_to_life
from tacship.importers.values import bounded, leading_bracket
from tacship.importers.vocabulary import SKILLS, STATIONS, station_word

_SKILL = rf"(?:{'|'.join(SKILLS)}|perception|(?!or |and )[a-z]{{2,20}} lore)\b"
_RANK = r"(?: ?\([^()]{0,120}\))?"
_SKILLS = rf"{_SKILL}{_RANK}(?:(?:,? or|,) {_SKILL}{_RANK}(?! ?DC)){{0,6}}"
_CHECK = re.compile(rf"\bDC ?(\d{{1,3}}) ({_SKILLS})|\b({_SKILLS}) DC ?(\d{{1,3}})\b{_RANK}", re.I)
_SUCCESSES = re.compile(r"\b(two|three|four|five|six|[2-6]) (?:total )?success", re.I | re.A)
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")
_ONLY_AVOIDS = re.compile(r"(?:n[’']t| not) disable", re.I)
_COUNTERACT_DC = re.compile(r"counteract DC ?(\d{1,3})", re.I)
_COUNTERACT_RANK = re.compile(r"\b(\d{1,2})(?:st|nd|rd|th)[ -](?:rank|level)", re.I)
_IN_SPACE = re.compile(r"\bzones?\b|sensor (?:map|range)", re.I)
_ON_DECK = re.compile(r"\b(?:feet|foot|squares?)\b", re.I)


def finish_hazard(
    draft: EntryBuilder, disable: str, routine: str, *, usually_in_space: bool
) -> None:
    if draft.fields.keys() & {"stealth", "stealth_dc"}:
        draft.fields["hidden"] = True
    else:
        draft.missing.append("stealth")
    if not draft.fields.keys() & {"hp", "ac"}:
        draft.remarks.append("It has no AC or Hit Points")
    _set_disabling(draft, disable)
    draft.note("Disable", disable)
    draft.note("Routine", routine)
    if routine or "complex" in draft.traits:
        draft.fields["complex"] = True
    if draft.fields.get("complex"):
        _set_routine(draft, routine)
    _set_place(draft, usually_in_space)
    for action in draft.actions:
        bring_to_life(draft, action)


def _set_place(draft: EntryBuilder, usually_in_space: bool) -> None:
    if "starship" in draft.traits:
        draft.remarks.append("It goes on the sensor map, for its starship trait")
        return
    text = " ".join([*draft.notes, *(action.get("summary", "") for action in draft.actions)])
    lead = len(_IN_SPACE.findall(text)) - len(_ON_DECK.findall(text))
    reason = "to judge by its text" if lead else "though nothing says where it is"
    if lead > 0 or (lead == 0 and usually_in_space):
        draft.remarks.append(f'It goes on the sensor map, {reason}; for a deck, add aboard = "us"')
    else:
        draft.fields["aboard"] = "us"
        draft.remarks.append(f"It goes on our deck, {reason}; for the sensor map, remove aboard")


def _set_disabling(draft: EntryBuilder, text: str) -> None:
    ways = []
    for check in _CHECK.finditer(text):
        brackets = " ".join(re.findall(r"\(([^()]*)\)", check[0]))
        stations = _stations_in(brackets)
        for skill in re.findall(_SKILL, re.sub(r"\([^()]*\)", "", check[2] or check[3]), re.I):
            way: Fields = {"skill": skill.lower(), "dc": int(check[1] or check[4])}
            if stations:
                way["station"] = list(stations)
            if _ONLY_AVOIDS.search(text):
                way["avoids"] = True
            ways.append(way)
        bounded([way["skill"] for way in ways])
    if ways:
        draft.fields["disable"] = ways
    else:
        draft.missing.append("disable")
    if successes := _SUCCESSES.search(text):
        word = successes[1].lower()
        needed = int(word) if word.isdecimal() else _NUMBER_WORDS.index(word) + 1
        draft.fields["successes"] = needed
        if len(ways) > 1:
            draft.remarks.append(f"Every way to disable it takes {needed} successes: see its notes")
    if dc := _COUNTERACT_DC.search(text):
        draft.fields["counteract_dc"] = int(dc[1])
        if rank := _COUNTERACT_RANK.search(text):
            draft.fields["counteract_rank"] = int(rank[1])


def _stations_in(text: str) -> list[str]:
    words = (station_word(slug(word)) for word in re.split(r"[;,]| or ", text))
    return list(dict.fromkeys(word for word in words if word in STATIONS))


def _set_routine(draft: EntryBuilder, text: str) -> None:
    """Take the Strikes and actions that its first sentence names. The rest is usually an if."""
    sentence = leading_bracket(text)[1].partition(". ")[0].lower()
    usable = [a for a in draft.strikes + draft.actions if isinstance(a.get("cost", 1), int)]
    found = []
    for action in usable:
        # As in "the trap Scorches", or "it Deploys Boarder".
        words = (re.escape(word) + "(?:e?s)?" for word in action["name"][:80].lower().split())
        if match := re.search(rf"\b{' '.join(words)}\b", sentence):
            found.append((match.start(), action["name"]))
    steps = [name for _, name in sorted(found)]
    if not steps and "strike" in sentence and len(draft.strikes) == 1:
        steps = [draft.strikes[0]["name"]]
    if steps:
        draft.fields["routine"] = steps
        draft.remarks.append(f"Its routine runs {', '.join(steps)} once; the notes have all of it")
    elif text:
        draft.remarks.append("Its routine is only in the notes")
    else:
        draft.missing.append("routine")
