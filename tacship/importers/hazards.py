"""Reading what only a hazard has: its place, how to disable it, its routine and its triggers."""

import re

from tacship.core.names import slug
from tacship.importers.damage import DICE, read_damage
from tacship.importers.entry import EntryBuilder, Fields
from tacship.importers.values import bounded, leading_bracket
from tacship.importers.weapons import AREA, SAVE, area_of
from tacship.kits.sf2e.content import SKILLS
from tacship.rules.tactical.content import STATIONS
from tacship.rules.tactical.state.sheet import station_word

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

_DAMAGE = re.compile(rf"\b{DICE}(?: persistent)? [a-z]{{1,15}} damage", re.I)
_DEGREE = re.compile(r"\b((?:Critical )?(?:Success|Failure)) ")
_AROUND_IT = re.compile(r"within (\d{1,3}) (?:feet|zones?) of the (?:trap|hazard|haunt)", re.I)
_CLAUSES = re.compile(r"\bTrigger:? (.{1,400}?)[;.]? Effect:? (.*)", re.I)
_TRIGGERS = {
    "starts-turn": re.compile(r"(?:starts|begins) its turn"),
    "ends-turn": re.compile(r"ends its turn"),
    "passes": re.compile(r"moves through"),
    "enters": re.compile(r"\benters\b|(?:moves|comes) (?:within|into)"),
}
_WITHIN = re.compile(r"within (\d{1,3}) (?:feet|zone)")


def finish_hazard(
    entry: EntryBuilder, disable: str, routine: str, *, usually_in_space: bool
) -> None:
    if entry.fields.keys() & {"stealth", "stealth_dc"}:
        entry.fields["hidden"] = True
    else:
        entry.missing.append("stealth")
    if not entry.fields.keys() & {"hp", "ac"}:
        entry.remarks.append("It has no AC or Hit Points")
    _set_disabling(entry, disable)
    entry.note("Disable", disable)
    entry.note("Routine", routine)
    if routine or "complex" in entry.traits:
        entry.fields["complex"] = True
    if entry.fields.get("complex"):
        _set_routine(entry, routine)
    _set_place(entry, usually_in_space)
    for action in entry.actions:
        _read_ability(entry, action)


def _set_place(entry: EntryBuilder, usually_in_space: bool) -> None:
    if "starship" in entry.traits:
        entry.remarks.append("It goes on the sensor map, for its starship trait")
        return
    text = " ".join([*entry.notes, *(action.get("summary", "") for action in entry.actions)])
    lead = len(_IN_SPACE.findall(text)) - len(_ON_DECK.findall(text))
    reason = "to judge by its text" if lead else "though nothing says where it is"
    if lead > 0 or (lead == 0 and usually_in_space):
        entry.remarks.append(f'It goes on the sensor map, {reason}; for a deck, add aboard = "us"')
    else:
        entry.fields["aboard"] = "us"
        entry.remarks.append(f"It goes on our deck, {reason}; for the sensor map, remove aboard")


def _set_disabling(entry: EntryBuilder, text: str) -> None:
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
        entry.fields["disable"] = ways
    else:
        entry.missing.append("disable")
    if successes := _SUCCESSES.search(text):
        word = successes[1].lower()
        needed = int(word) if word.isdecimal() else _NUMBER_WORDS.index(word) + 1
        entry.fields["successes"] = needed
        if len(ways) > 1:
            entry.remarks.append(f"Every way to disable it takes {needed} successes: see its notes")
    if dc := _COUNTERACT_DC.search(text):
        entry.fields["counteract_dc"] = int(dc[1])
        if rank := _COUNTERACT_RANK.search(text):
            entry.fields["counteract_rank"] = int(rank[1])


def _stations_in(text: str) -> list[str]:
    words = (station_word(slug(word)) for word in re.split(r"[;,]| or ", text))
    return list(dict.fromkeys(word for word in words if word in STATIONS))


def _set_routine(entry: EntryBuilder, text: str) -> None:
    """Make a routine of the actions in its first sentence. The rest is usually conditional."""
    sentence = leading_bracket(text)[1].partition(". ")[0].lower()
    usable = [a for a in entry.strikes + entry.actions if isinstance(a.get("cost", 1), int)]
    found = []
    for action in usable:
        # As in "the trap Scorches", or "it Deploys Boarder".
        words = (re.escape(word) + "(?:e?s)?" for word in action["name"][:80].lower().split())
        if match := re.search(rf"\b{' '.join(words)}\b", sentence):
            found.append((match.start(), action["name"]))
    steps = [name for _, name in sorted(found)]
    if not steps and "strike" in sentence and len(entry.strikes) == 1:
        steps = [entry.strikes[0]["name"]]
    if steps:
        entry.fields["routine"] = steps
        entry.remarks.append(f"Its routine runs {', '.join(steps)} once; the notes have all of it")
    elif text:
        entry.remarks.append("Its routine is only in the notes")
    else:
        entry.missing.append("routine")


def _read_ability(entry: EntryBuilder, action: Fields) -> None:
    """Read an ability's save, damage, area, Strike and trigger, where its text is regular."""
    if action.get("cost") == "passive":
        return
    before, text = set(action), action.get("summary", "")
    clauses = _CLAUSES.search(text)
    effect = clauses[2] if clauses else text
    _set_save(entry, action, effect)
    _set_strike(entry, action, effect)
    if clauses and action.get("cost") in ("reaction", "free"):
        _set_trigger(entry, action, clauses[1].lower(), effect.lower())
    if read := [key for key in action if key not in before]:
        entry.remarks.append(f"{action['name']}: {', '.join(read)} taken from its text")


def _set_save(entry: EntryBuilder, action: Fields, text: str) -> None:
    saves = list(SAVE.finditer(text))
    if len(saves) != 1 or not saves[0]["dc"]:
        return
    action.update(save=saves[0]["save"].lower(), dc=int(saves[0]["dc"]))
    lead, *degrees = _DEGREE.split(text)
    if saves[0]["basic"] and (damage := _only_damage(lead)):
        action["damage"] = damage
    for degree, outcome in zip(degrees[::2], degrees[1::2], strict=True):
        if "damage" not in action and (damage := _only_damage(outcome)):
            action[degree.lower().replace(" ", "_")] = {"damage": damage}
    if area := AREA.search(lead):
        action["area"] = area_of(area)
    elif around := _AROUND_IT.search(lead):
        action["area"] = f"emanation {int(around[1])}"
    if "aboard" not in entry.fields and re.search(r"\b(?:creatures?|crew)\b", lead, re.I):
        action["saved_by"] = "crew"


def _only_damage(text: str) -> str:
    """The damage in some text, or "" if there are several and the save might be against any."""
    found = _DAMAGE.findall(text)
    return read_damage(found[0])[0] if len(found) == 1 else ""


def _set_strike(entry: EntryBuilder, action: Fields, text: str) -> None:
    match = re.search(r"\bmakes an? ([\w ’'-]{0,60}?)Strike\b", text, re.I)
    if match is None or "save" in action:
        return
    named = [strike for strike in entry.strikes if slug(strike["name"]) in slug(match[1])]
    if len(meant := named or entry.strikes) == 1:
        action.update(target="foe", effect={"use": meant[0]["name"]})


def _set_trigger(entry: EntryBuilder, action: Fields, trigger: str, effect: str) -> None:
    kinds = [kind for kind, wording in _TRIGGERS.items() if wording.search(trigger)]
    within = _WITHIN.search(trigger)
    # "Enters the room" gives no distance to watch.
    if len(kinds) != 1 or not (within or "zone" in trigger):
        entry.remarks.append(f"{action['name']}: the GM watches for its trigger")
        return
    action["trigger"] = kinds[0]
    if within:
        action["range"] = int(within[1])
    if "rolls initiative" in effect and entry.fields.get("complex"):
        entry.fields["dormant"] = True
        # Once it has woken, its routine takes over.
        action.setdefault("limit", "1/day")
