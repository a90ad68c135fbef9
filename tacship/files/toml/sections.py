"""A TOML text cut at its top-level headings, so that a change to one entry costs only that one."""

import re
import tomllib
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from tacship.core import limits

_HEADING = re.compile(r"^[ \t]*\[(\[?)[ \t]*([\w-]+)[ \t]*\]", re.M)


class Section(NamedTuple):
    #: The table that its heading names. The keys above the first heading have none.
    table: str
    #: It is one [[entry]] of a list.
    listed: bool
    text: str
    #: Its text, parsed alone. This is cached, so it must not be changed.
    tables: dict[str, Any]


def sections_of(text: str) -> list[Section]:
    """Split a text at its headings. Return [] if any section would read differently alone.

    A line inside a string may look like a heading, but then the section before it is cut short.
    """
    starts = [0, *(heading.start() for heading in _HEADING.finditer(text)), len(text)]
    try:
        sections = [_section(text[start:end]) for start, end in pairwise(starts)]
    except (ValueError, RecursionError):
        return []
    listed = {each.table for each in sections if each.listed}
    singles = [key for each in sections if not each.listed for key in each.tables]
    return sections if len({*singles, *listed}) == len(singles) + len(listed) else []


@lru_cache(maxsize=2 * limits.COMBATANTS)
def _section(text: str) -> Section:
    heading, tables = _HEADING.match(text), tomllib.loads(text)
    if heading is None:
        return Section("", False, text, tables)
    # Such as [[enemies.actions]] under [[hazards]], or a heading that is in quotes.
    if tables.keys() != {heading[2]} or (heading[1] and len(tables[heading[2]]) != 1):
        raise ValueError("it holds a part of another section")
    return Section(heading[2], bool(heading[1]), text, tables)


def tables_in(text: str) -> dict[str, Any]:
    """As `tomllib.loads`, for a text that is read again after each small change to it."""
    sections = sections_of(text)
    tables = {} if sections else tomllib.loads(text)
    for table, listed, _, own in sections:
        if listed:
            tables.setdefault(table, []).extend(own[table])
        else:
            tables |= own
    return tables
