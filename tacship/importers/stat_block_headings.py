"""Finding the stat blocks in pasted text, by their headings."""

import re
from itertools import islice
from typing import NamedTuple

from tacship.core import limits
from tacship.importers.page_layout import without_page_layout
from tacship.importers.values import LONGEST_TEXT, one_line, plain_text

_HEADING = re.compile(
    r"(Starship|Creature|Hazard|STARSHIP|CREATURE|HAZARD|\b(?:starship|creature|hazard))"
    r"[ :]{0,2}\n?(-?\d{1,2})(?=$|\n| [A-Z])"
)
_STATISTIC = re.compile(
    r"\b(?:(?:AC|HP|Stealth:?\sDC):?\s?\d|(?:Perception|Stealth):?\s?[+-]\d)", re.I
)
_FIRST_LABEL = re.compile(r"\b(?:Source|Perception|Stealth|AC)\b", re.I)


class PastedBlock(NamedTuple):
    name: str
    #: "starship", "creature" or "hazard", as its heading says, or "" if it has no heading.
    kind: str
    level: str
    body: str
    #: The names of its abilities, if it is an Archives of Nethys record. Pasted text has None.
    known_titles: tuple[str, ...] | None = None


def find_blocks(text: str, most: int) -> list[PastedBlock]:
    """Split text at its stat block headings, and return no more than `most` blocks."""
    text = clean_lines(text)
    first = _STATISTIC.search(text)
    if first is None:
        return []
    # In lower case it may be prose, as in "moves the starship 1", unless the whole text is.
    any_case = text.islower()
    found = (
        heading
        for heading in _HEADING.finditer(text)
        if any_case or not heading[1].islower() or heading.start() < first.start()
    )
    # A web page prints each heading twice.
    headings = list(islice(found, 2 * most))
    if not headings:
        return [_without_heading(text)]
    names = [_name_before(text, heading.start()) for heading in headings]
    ends = [start for start, _ in names[1:]] + [len(text)]
    blocks = []
    for heading, (_, name), end in zip(headings, names, ends, strict=True):
        body = text[heading.end() : end].strip()
        if not name:
            body = body.removeprefix("---\n")
            name, _, body = body.partition("\n")
        if _STATISTIC.search(body):
            blocks.append(PastedBlock(_as_title(name, body), heading[1].lower(), heading[2], body))
    return blocks[:most]


def clean_lines(text: str) -> str:
    # Asterisks in pairs are Markdown's bold, and rows of dashes are the rules between parts.
    text = re.sub(r"-{3,}", "\n---\n", plain_text(text).replace("**", ""))
    lines = (" ".join(line.split()) for line in text.splitlines())
    return without_page_layout("\n".join(filter(None, lines)).removeprefix("---\n"))


def _name_before(text: str, end: int) -> tuple[int, str]:
    """Where the name that ends here starts, and the name."""
    window = text[max(end - 3 * limits.NAME, 0) : end]
    *earlier, name = window.rstrip().split("\n")
    if len(name) > limits.NAME:
        name = name.rpartition(". ")[2]
    # A name in capitals may have wrapped.
    elif earlier and name.isupper() and re.fullmatch(r"[A-Z][A-Z’' -]{1,40}", earlier[-1]):
        name = f"{earlier[-1]}\n{name}"
    start = end - len(window) + window.rfind(name)
    return start, one_line(name).strip("#-—,:( ")


def _without_heading(text: str) -> PastedBlock:
    """Make one block of the text. Its name is the first line, or words repeated round a blurb."""
    label = _FIRST_LABEL.search(text)
    lead = text[: label.start() if label else 0][:LONGEST_TEXT].strip()
    words = lead.split()
    repeated = [size for size in range(1, 9) if len(words) > size and words[:size] == words[-size:]]
    if repeated:
        return PastedBlock(one_line(" ".join(words[: repeated[-1]])), "", "", text[len(lead) :])
    name = lead.partition("\n")[0]
    return PastedBlock(_as_title(one_line(name), text), "", "", text[len(name) :])


def _as_title(name: str, body: str) -> str:
    """Respell a name that is in capitals as the block's text has it, or else in title case."""
    if not name.isupper():
        return one_line(name)
    text = " ".join(body[:LONGEST_TEXT].split())
    at = text.lower().find(name.lower())
    spelt = text[at : at + len(name)] if at >= 0 else ""
    if spelt[:1].isupper() and not spelt.isupper():
        return one_line(spelt)
    return one_line(re.sub(r"(?<=[\w’'])\w+", lambda rest: rest[0].lower(), name))
