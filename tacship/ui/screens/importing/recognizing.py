"""Telling a pasted stat block or export from a pasted command or script."""

import re
from collections.abc import Container

_JSON = re.compile(r"(?:```\w*\s*)?(?:\[\s*)?\{\s*\"")
#: What a stat block with no heading has, in the capitals that a script would not.
_DEFENCES = (re.compile(r"\bAC:? ?\d"), re.compile(r"\bHP:? ?\d"))


def _is_command(line: str, verbs: Container[str]) -> bool:
    """Say whether it starts with a verb, or with a name, a colon and a verb."""
    starts = (part.split()[:1] for part in line.lower().split(":")[:3])
    return any(word in verbs for words in starts for word in words)


def is_import(text: str, verbs: Container[str]) -> bool:
    if _JSON.match(text.lstrip("\ufeff").strip()):
        return True
    lines = [line for line in map(str.strip, text.splitlines()) if line[:1] not in ("", "#")]
    if 2 * sum(_is_command(line, verbs) for line in lines) >= len(lines):
        return False
    from tacship.importers.stat_block_headings import find_blocks

    blocks = find_blocks(text, 1)
    return any(block.kind or all(each.search(text) for each in _DEFENCES) for block in blocks)
