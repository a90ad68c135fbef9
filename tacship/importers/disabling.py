"""Reading the ways to disable a hazard: skills, DCs, stations and the successes needed."""

import re

from tacship.core.names import slug
from tacship.importers.entry import EntryBuilder, Fields
from tacship.importers.values import bounded
from tacship.kits.sf2e.content import SKILLS
from tacship.rules.tactical.content import STATIONS
from tacship.rules.tactical.state.sheet import station_word

_LORE = r"(?:(?-i:[A-Z][a-z]{2,20} ){0,2}(?!(?:or|and|any|relevant) )[a-z]{2,20} )?lore"
_SKILL = rf"(?:{'|'.join(SKILLS)}|perception|{_LORE})"
_SAVE = r"(?:Fortitude|Reflex|Will)(?: save)?"
_BRACKET = r"\((?:[^()]|\([^()]{0,80}\)){0,200}+\)"
_DC = r"DC ?\d{1,3}\b"
#: A skill with its own DC before or after it, if it has one, and its rank and stations.
_CHECK = re.compile(
    rf"(?:\b(?P<before>{_DC}) )?\b(?:(?P<skill>{_SKILL})|{_SAVE})\b(?: checks?)?"
    rf"(?: ?(?P<bracket>{_BRACKET}))?(?(before)|(?: (?P<after>{_DC})(?! {_SKILL}\b))?)"
    rf"(?: ?(?P<last_bracket>{_BRACKET}))?|{_BRACKET}",
    re.I,
)
_LISTED = re.compile(r"(?:,|,? (?:or|and)|/) ?(?:an? )?", re.I)
_ALTERNATIVE = re.compile(r"(?:,|;|\bor) $", re.I)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"(?P<count>{'|'.join(_NUMBERS[1:])}|[2-9])"
_SUCCESSES = re.compile(
    rf"\b{_COUNT} (?:total |such )?(?:successes|successful (?:\w+ )?checks|times)\b|\btwice\b",
    re.I | re.A,
)
_LOSES_ACTION = re.compile(r"(?:removes?|loses?|reduces?)\b[^.]{0,40}\bactions?\b", re.I)
_ONLY_AVOIDS = re.compile(r"(?:n[’']t| not) (?:\w+ )?disable", re.I)
_COUNTERACT_DC = re.compile(r"counteract DC ?(\d{1,3})", re.I)
_COUNTERACT_RANK = re.compile(
    r"\b(\d{1,2})(?:st|nd|rd|th)[ -](?:rank|level)|\brank (\d{1,2})", re.I
)


def set_disabling(entry: EntryBuilder, text: str, routine_actions: int | None) -> None:
    groups = _groups(text)
    ways = _all_ways(text, groups)
    bounded([way["skill"] for way in ways])
    if ways:
        entry.fields["disable"] = ways
        _share_terms(entry, ways, text, routine_actions)
    else:
        entry.missing.append("disable")
    if any(not check["skill"] for group in groups for check in group):
        entry.remarks.append("A save that disables it is only in the notes")
    if counteract := _COUNTERACT_DC.search(text):
        entry.fields["counteract_dc"] = int(counteract[1])
        if rank := _COUNTERACT_RANK.search(text):
            entry.fields["counteract_rank"] = int(rank[1] or rank[2])


def skill_dcs(text: str) -> dict[str, int]:
    """Read "DC 15 Crafting or DC 18 Athletics"."""
    return {way["skill"]: way["dc"] for way in _all_ways(text, _groups(text))}


def _all_ways(text: str, groups: list[list[re.Match[str]]]) -> list[Fields]:
    ways: list[Fields] = []
    dc = None
    for number, group in enumerate(groups):
        # In "DC 17 Crafting to cut it or Thievery to pick it", the DC is that of both.
        shares_dc = _ALTERNATIVE.search(text[: group[0].start()][-4:])
        dc = _group_dc(group) or (dc if shares_dc else None)
        if dc is not None:
            end = groups[number + 1][0].start() if number + 1 < len(groups) else len(text)
            ways += _ways(group, dc, text[group[-1].end() : end], last=end == len(text))
    return ways


def _groups(text: str) -> list[list[re.Match[str]]]:
    """Find the checks, and put together those that are listed under one DC."""
    groups: list[list[re.Match[str]]] = []
    for check in _CHECK.finditer(text):
        if check[0].startswith("("):
            continue
        last = groups[-1][-1] if groups else None
        is_listed = last and _LISTED.fullmatch(text, last.end(), check.start())
        if (
            last
            and is_listed
            and not check["before"]
            and not last["after"]
            and "(DC" not in last[0]
        ):
            groups[-1].append(check)
        elif check["before"] or check[0][0].isupper() or text.islower() or check["after"]:
            groups.append([check])
    return groups


def _group_dc(group: list[re.Match[str]]) -> int | None:
    printed = group[0]["before"] or group[-1]["after"]
    bracketed = re.search(r"\((DC ?\d{1,3})\)", group[-1][0])
    if not printed and bracketed:
        printed = bracketed[1]
    return int(printed[2:]) if printed else None


def _ways(group: list[re.Match[str]], dc: int, purpose: str, *, last: bool) -> list[Fields]:
    """Make a way of each skill. `purpose` is the text up to the next, as in " to cut it"."""
    # After the last way, a new sentence or clause is about all of them.
    own = re.split(r"[;.] ", purpose)[0] if last else purpose
    terms: Fields = {}
    own = f"{group[-1][0]} {own}"
    if successes := _successes(own):
        terms["successes"] = successes
    if _ONLY_AVOIDS.search(own):
        terms["avoids"] = True
    ways: list[Fields] = []
    stations: list[str] = []
    # A bracket is about its own skill, and those before it that have none.
    for check in reversed(group):
        if bracket := (check["bracket"] or "") + (check["last_bracket"] or ""):
            stations = _stations_in(bracket)
        if check["skill"]:
            way: Fields = {"skill": check["skill"].lower(), "dc": dc}
            if stations:
                way["station"] = list(stations)
            ways.insert(0, way | terms)
    return ways


def _share_terms(
    entry: EntryBuilder, ways: list[Fields], text: str, routine_actions: int | None
) -> None:
    """Apply to every way what the text says of the hazard, and not "in this way"."""
    is_one_way = re.search(r"\bthis (?:way|method|manner|check)\b", text, re.I)
    if _ONLY_AVOIDS.search(text) and not is_one_way:
        for way in ways:
            way["avoids"] = True
    counts = {way["successes"] for way in ways if "successes" in way}
    is_each_way = len(counts) > 1 or (counts and is_one_way) or "successes" not in text.lower()
    needed = _successes(text)
    if needed and not (is_each_way and counts and len(ways) > 1):
        entry.fields["successes"] = needed
        for way in ways:
            way.pop("successes", None)
    elif not needed and routine_actions and routine_actions > 1 and _LOSES_ACTION.search(text):
        entry.fields["successes"] = routine_actions
        entry.remarks.append(
            f"It takes {routine_actions} successes, one for each action of its routine."
            " Until then, the GM leaves out the actions that it has lost"
        )


def _successes(text: str) -> int | None:
    found = _SUCCESSES.search(text)
    if found is None:
        return None
    word = (found["count"] or "two").lower()
    return int(word) if word.isdecimal() else _NUMBERS.index(word) + 1


def _stations_in(text: str) -> list[str]:
    words = (station_word(slug(word)) for word in re.split(r"[;,()]|\b(?:or|and)\b", text.lower()))
    return list(dict.fromkeys(word for word in words if word in STATIONS))
