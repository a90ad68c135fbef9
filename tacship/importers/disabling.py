"""Reading the ways to disable a hazard: their skills, DCs and stations."""

import re

from tacship.core.names import slug
from tacship.importers.disabling_terms import Method, disabling_only, set_avoiding, set_successes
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
_AS_SUBJECT = re.compile(r" (?:requires?|needs?|takes?|must|does|do)(?:n[’']t)?\b")
_CLAUSE_END = re.compile(rf"{_BRACKET}|(?P<end>[;.] )")
_COUNTERACT_DC = re.compile(r"counteract DC ?(\d{1,3})", re.I)
_COUNTERACT_RANK = re.compile(
    r"\b(\d{1,2})(?:st|nd|rd|th)[ -](?:rank|level)|\brank (\d{1,2})", re.I
)


def set_disabling(entry: EntryBuilder, text: str, routine: str, actions: int | None) -> None:
    """`routine` may say what a success takes from it, and `actions` is how many that has."""
    groups = _groups(text)
    methods, shared = _methods(text, groups)
    bounded([way["skill"] for method in methods for way in method.ways])
    if methods := disabling_only(entry, methods):
        entry.fields["disable"] = [way for method in methods for way in method.ways]
        set_avoiding(methods, shared)
        set_successes(entry, methods, shared, routine, actions)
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
    methods, _ = _methods(text, _groups(text))
    return {way["skill"]: way["dc"] for method in methods for way in method.ways}


def _methods(text: str, groups: list[list[re.Match[str]]]) -> tuple[list[Method], str]:
    """Return each group that has a DC, with its own words, and then what is said of them all."""
    priced: list[tuple[list[re.Match[str]], int]] = []
    dc = None
    for group in groups:
        # In "DC 17 Crafting to cut it or Thievery to pick it", the DC is that of both.
        shares_dc = _ALTERNATIVE.search(text[: group[0].start()][-4:])
        is_subject = _AS_SUBJECT.match(text, group[-1].end())
        dc = _group_dc(group) or (dc if shares_dc and not is_subject else None)
        if dc is not None:
            priced.append((group, dc))
    methods: list[Method] = []
    shared, end, purpose = "", len(text), ""
    for group, dc in reversed(priced):
        words = text[group[-1].end() : end]
        if end == len(text):
            # After the last way, a new sentence or clause is about all of them.
            stop = next((at.start() for at in _CLAUSE_END.finditer(words) if at["end"]), len(words))
            purpose, shared = words[:stop], words[stop:]
        elif not _LISTED.fullmatch(words):
            purpose = words
        end = group[0].start()
        if ways := _ways(group, dc):
            lead = re.split(r"[.;,] |\bor ", text[max(end - 80, 0) : end])[-1]
            methods.append(Method(ways, lead, text[end : group[-1].end()], purpose))
    return methods[::-1], f"{text[:end]}. {shared}"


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


def _ways(group: list[re.Match[str]], dc: int) -> list[Fields]:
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
            ways.insert(0, way)
    return ways


def _stations_in(text: str) -> list[str]:
    words = (station_word(slug(word)) for word in re.split(r"[;,()]|\b(?:or|and)\b", text.lower()))
    return list(dict.fromkeys(word for word in words if word in STATIONS))
