"""Finding where an ability's name starts and ends, in text that has lost its bold type."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tacship.kits.sf2e.content import SAVES, SKILLS

#: What comes just before some capitalised words: a statistic's value, the end of a sentence, or
#: something after which a name needs stronger signs, such as a list of items.
After = Literal["value", "sentence", "unsure"]

_LINKS = (
    *("of", "the", "to", "and", "from", "a", "an", "in", "on", "for", "with", "into", "by"),
    *("as", "at", "or"),
)
_CAPITALISED = r"[A-Z][\w’'!-]{0,30}+"
_NEXT_WORD = rf"\s(?:(?:{'|'.join(_LINKS)})\s){{0,2}}{_CAPITALISED}"
#: A capitalised word alone may be a name only if no prose follows it.
_RUN = re.compile(
    rf"(?=[A-Z])(?<![^\s\[]){_CAPITALISED}(?:(?:{_NEXT_WORD}){{1,9}}+|(?=\s[(\d]|\.?\s*$))"
)
_NAME_WORD = re.compile(rf"[\[’']?{_CAPITALISED}")
#: The labels inside an ability's text.
_CLAUSE = re.compile(
    r"(?:Trigger|Effect|Frequency|Requirements?|(?:Critical\s)?(?:Success|Failure)|Saving\sThrow"
    r"|Maximum\sDuration|Onset|Stage\s\d+|DC|Damage(?!\s[A-Z]))\b"
)
#: No ability's text starts with one of these labels alone.
_ENDS_NAME = re.compile(r"(?:Critical\s)?(?:Success|Failure)\b|Effect\b")
_DEGREE = re.compile(r"\.\s(?:Critical\s)?(?:Success|Failure)\b")
#: Words that start sentences, and are capitalised nowhere else.
_OPENERS = frozenset(
    re.findall(
        r"\w+",
        """A An The This These That Those It Its They Their He She His Her You Your When Whenever
        While If Unless Until Once After Before During Upon As At By For In On To With Within
        Because Though Although Despite Due Thanks Like Unlike Instead See Each Every Any All Both
        Other Creatures Starships Enemies Allies Targets Attacks Anyone Only""",
    )
)
#: Words that the rules capitalise in mid-sentence, so that they say nothing of where one starts.
_TERMS = frozenset(
    re.findall(
        r"\w+",
        """strike strikes speed speeds hit hull shield points point dc dcs ac hp sp class hardness
        perception lore stride strides step steps thrusters heading fire knowledge cover whole
        tiny small medium large huge gargantuan spell spells pc pcs gm escape interact""",
    )
).union(SAVES, SKILLS)
_STATISTICS = frozenset({*SAVES, *SKILLS, "perception", "lore"})
#: Abilities that are printed with no text, so that the next name can follow at once.
_BARE = re.compile(
    r"(?:No\sBreath|All-Around\sVision|(?:Void|Negative)\sHealing|Light\s(?:Blindness|Sensitivity)"
    r"|Troop\sDefenses|Swarm\sMind|Greater\sDarkvision)\s(?=[A-Z])"
)
#: The standard riders, which end a Strike's line.
_RIDER = re.compile(r"(?:(?:Improved|Greater)\s)?(?:Grab|Knockdown|Push|Pull|Trip)\b")
_TRAITS = re.compile(
    r"\s\((?!\s?(?:trained|expert|master|legendary|see|page|at will|DC)\b)\s?[A-Za-z][^()]{0,100}\)"
    r"(?:\s[A-Z\d]|\s*$|\n)"
)
_DISTANCE = re.compile(r"\s\d{1,4}[\s-](?:feet|foot|zones?)\b")
_SECTION_END = re.compile(r"(?:\s\d{1,3})?\.?\s*(?:$|---|Speed\b)")
_GOES_ON = re.compile(r",?\s[a-z]")
_LABELLED_NAME = re.compile(
    rf"(?:{_CAPITALISED} ){{1,2}}(?:Trigger|Effect)|Trigger(?: {_CAPITALISED}){{1,2}}"
)
_LONGEST = 6


class Hints(NamedTuple):
    #: The name of the ship, creature or hazard, which starts many of its sentences.
    owner: str = ""
    #: The names of its abilities, where the source lists them.
    known: tuple[str, ...] = ()


def capitalised_runs(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yield the span of each series of capitalised words."""
    return (run.span() for run in _RUN.finditer(text, start, end))


def bare_title(text: str, start: int) -> int:
    """Return where an ability with no text ends, if one starts here and more capitals follow."""
    bare = _BARE.match(text, start)
    if bare and (word := _NAME_WORD.match(text, bare.end())) and word[0] not in _OPENERS:
        return bare.end()
    run = _RUN.match(text, start)
    words = run[0].split(" ") if run and _TRAITS.match(text, run.end()) else []
    lower = text.lower() if len(words) >= 4 and set(words).isdisjoint(_LINKS) else ""
    if lower.count(" ".join(words).lower()) == 1:
        # Two names have run together if the rest of the block speaks of either alone.
        for size in range(2, len(words) - 1):
            first, second = " ".join(words[:size]), " ".join(words[size:])
            if lower.count(first.lower()) > 1 or lower.count(second.lower()) > 1:
                return start + len(first) + 1
    return start


def after_rider(text: str, start: int, end: int) -> int:
    """Return where the words after "plus" stop being the Strike's rider, as in "plus Grab Rend"."""
    if rider := _RIDER.match(text, start):
        return rider.end() + 1
    words = text[start:end].split()
    for size in range(len(words), 1, -1):
        # A rider of the block's own is named again where its rules are.
        name = " ".join(words[:size])
        if text.count(name) > 1:
            return start + len(name) + 1
    return start + len(words[0]) + 1


def after_spell(text: str, start: int, end: int) -> int:
    """Return where a name starts that the last of a list of spells runs on into."""
    words = text[start:end].split()
    endings = [" ".join(words[count:]) for count in range(1, len(words) - 1)]
    # An ability often names itself in its text. If not, most names are two words long.
    name = next((each for each in endings if text.count(each) > 1), " ".join(words[-2:]))
    return start if text.count(text[start:end]) > 1 else end - len(name)


def passive_title(text: str, start: int, end: int, after: After, hints: Hints) -> str:
    """Return the ability's name that the capitalised words in this span start with, or ""."""
    words = text[start:end].split()
    if not words or not words[0][0].isupper() or _CLAUSE.match(text, start):
        return ""
    if words[0].isupper() and not (len(words) > 1 and text.startswith(" (aura", end)):
        return ""
    run = " ".join(words)
    known = [name for name in hints.known if f"{run} ".startswith(f"{name} ")]
    if known and not _GOES_ON.match(text, start + len(max(known, key=len))):
        return max(known, key=len)
    size = _sure_size(text, start, end, words)
    if not size and after != "unsure" and words[0] not in _OPENERS:
        size = _likely_size(text, end, words, after, hints)
    title = words[:size]
    if not title or size > _LONGEST or title[-1] in _LINKS or title[-1].lower() in _STATISTICS:
        return ""
    if size == 1 and title[0] in _OPENERS:
        return ""
    return " ".join(title)


def _sure_size(text: str, start: int, end: int, words: list[str]) -> int:
    """How many of the words are a name, to judge by the sentence or the traits that follow it."""
    at = start
    for size, word in enumerate(words):
        is_last_before_traits = size == len(words) - 1 and _TRAITS.match(text, end)
        # "Eyes On You The ship..." has openers in its name, but a sentence has only one.
        opens = word in _OPENERS and _OPENERS.isdisjoint(words[size + 1 :])
        if size and not is_last_before_traits and (opens or _starts_text(text, at)):
            return size
        at += len(word) + 1
    is_sentence = words[0] in ("The", "A", "An", "It", "If") and not text.startswith(" (aura", end)
    if _TRAITS.match(text, end) and not is_sentence:
        return len(words)
    return 0


def _starts_text(text: str, at: int) -> bool:
    """Whether a label is here, and not the end of a name such as "Coolant Failure"."""
    if ending := _ENDS_NAME.match(text, at):
        return bool(_DEGREE.search(text, ending.end(), ending.end() + 120))
    return bool(_CLAUSE.match(text, at))


def _likely_size(text: str, end: int, words: list[str], after: After, hints: Hints) -> int:
    own = {word.lower() for word in hints.owner.split() if word.lower() not in _LINKS}
    if _DISTANCE.match(text, end) or (after == "value" and _SECTION_END.match(text, end)):
        return len(words)
    stems = [re.sub(r"[’']s?$", "", word.lower()) for word in words]
    for size, stem in enumerate(stems):
        # A name may itself start with its owner's, as in "Goblin Scuttle".
        if stem in own and (size or own.issuperset(stems)):
            return size
    is_term = stems[-1] in _TERMS or text.count(" ".join(words[-2:])) > 1
    is_linked = after == "sentence" and not set(words).isdisjoint(_LINKS)
    if is_term or is_linked or not _GOES_ON.match(text, end):
        return 0
    return len(words) - 1


def title_before_cost(line: str, hints: Hints) -> str:
    """The capitalised words that a line ends with, or all of a short line in lower case."""
    if known := [name for name in hints.known if f" {line}".endswith(f" {name}")]:
        return max(known, key=len)
    # A label's word is part of a name that fills its sentence, as in "Hair Trigger".
    if _LABELLED_NAME.fullmatch(sentence := line.rpartition(". ")[2]):
        return sentence
    words, size = line.split(" "), 0
    for count, word in enumerate(reversed(words), 1):
        if _NAME_WORD.fullmatch(word) and word not in ("Trigger", "Effect", "DC"):
            size = count
        elif not size or word not in _LINKS:
            break
    if size:
        return " ".join(words[-size:]).lstrip("[")
    return line if len(words) <= 4 and re.fullmatch(r"[a-z’' -]+", line) else ""


def run_on_passive(text: str, owner: str) -> tuple[int, str] | None:
    """Find the passive ability that a statistic's text runs on into: where it is, and its name."""
    for start, end in capitalised_runs(text, 1, len(text)):
        if title := passive_title(text, start, end, "unsure", Hints(owner)):
            return start, title
    return None
