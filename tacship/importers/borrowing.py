"""Spelling out an ability that is printed as another's, as in "As Reef Calf, but DC 36"."""

import re

from tacship.importers.entry import EntryBuilder, Fields
from tacship.kits.sf2e.ability_text import without_markup

#: The text of each ability that has been read, by its owner's name and its own, in lower case.
Lenders = dict[tuple[str, str], str]

_AS_OTHER = re.compile(
    r"As (?:the |an? )?(?P<other>[^,.;()\[]{1,80}?)(?: \([^()]{1,40}\))?"
    r"(?:[,;]? (?:but|except(?: that)?) (?P<changes>[^\[]{1,300}?))?\.?"
    r"(?: [—-] \[[^:\[\]]{1,80}: (?P<quoted>.{1,6000})\])?"
)
_DICE = r"\d{1,2}d\d{1,2}(?: ?[+-] ?\d{1,3})?"
_SHAPE = r"(?:cone|line|burst|emanation)"
#: What a change may say, and what it takes the place of in the other's text.
_CHANGES = [
    (re.compile(change), re.compile(replaces))
    for change, replaces in (
        (
            r"(?:save )?(?P<new>DC (?:is |of )?\d{1,2})(?: (?:basic )?(?P<kept>\w{4,9}) save)?",
            r"(?<!Escape )(?<!Escapes \()\bDC \d{1,2}\b(?! flat)",
        ),
        (
            rf"(?:damage is )?(?P<new>{_DICE})(?: damage)?",
            rf"\b{_DICE}(?= (?:\w{{1,12}} ){{0,2}}(?:damage|Points))",
        ),
        (
            rf"(?:damage is )?(?P<new>{_DICE} [a-z]{{4,11}})(?: damage)?",
            rf"\b{_DICE} [a-z]{{4,11}}(?= damage)",
        ),
        (
            rf"(?P<new>\d{{1,3}}-(?:foot|zone) {_SHAPE})",
            rf"\b\d{{1,3}}-(?:foot|zone) {_SHAPE}",
        ),
        (
            r"(?:range (?:is |of )?|within )?(?P<new>\d{1,3} (?:feet|zones?))",
            r"(?:^|(?<=within ))\d{1,3} (?:feet|zones?)\b",
        ),
    )
]
_BETWEEN_CHANGES = re.compile(r",? (?:and|with) |[,;] | \(|\)")
_FILLER = re.compile(r"(?:(?:it|its|the|an?|with|in|has|deals|dealing) ){0,4}")


def spell_out_borrowed(entry: EntryBuilder, lenders: Lenders) -> None:
    """Give each such ability the other's text, with the changes made. Add to `lenders`."""
    for action in entry.actions:
        text = entry.unread.get(action["name"], "")
        if "As " in text[:40] and (printed := _AS_OTHER.fullmatch(without_markup(text))):
            _spell_out(entry, action, printed, lenders)
        lenders[entry.name.lower(), action["name"].lower()] = action.get("summary", "")


def _spell_out(
    entry: EntryBuilder, action: Fields, printed: re.Match[str], lenders: Lenders
) -> None:
    name, other = action["name"], printed["other"]
    own = (
        text
        for each, text in entry.unread.items()
        if each != name and each.lower() == other.lower()
    )
    text = printed["quoted"] or lenders.get((other.lower(), name.lower()))
    text = _with_owner(text, other, entry.name) if text else without_markup(next(own, ""))
    if not text or _AS_OTHER.fullmatch(text):
        return
    left = []
    for change in filter(None, _BETWEEN_CHANGES.split(printed["changes"] or "")):
        if changed := _changed(text, change):
            text = changed
        else:
            left.append(change)
    entry.unread[name] = text
    action["summary"] = entry.shortened(text, name)
    entry.remarks.append(f"{name}: its text is that of {other}, with any changes that it lists")
    if left:
        action["summary"] = entry.shortened(f"But {printed['changes']}: {text}", name)
        entry.flag(f"it plays as for {other}, without this change: {', '.join(left)}", name)


def _changed(text: str, change: str) -> str | None:
    """Make a change, if the text has just one thing that it can be about."""
    filler = _FILLER.match(change)
    for pattern, replaces in _CHANGES:
        said = pattern.fullmatch(change, filler.end() if filler else 0)
        if said is None or (said.groupdict().get("kept") or "") not in text:
            continue
        if len(set(replaces.findall(text))) == 1:
            return replaces.sub(re.sub(r" (?:is|of) ", " ", said["new"]), text)
    return None


def _with_owner(text: str, other: str, owner: str) -> str:
    """Have the text speak of its new owner, where it says "the Reef Calf" or "the Calf"."""
    names = f"{re.escape(other)}|{re.escape(other.split()[-1])}"
    return re.sub(rf"\b(the) (?:{names})\b", lambda found: f"{found[1]} {owner}", text, flags=re.I)
