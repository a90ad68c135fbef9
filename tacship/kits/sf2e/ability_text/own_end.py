"""Reading that an ability destroys its owner, as in "It bursts, destroying the trap"."""

import re

from tacship.kits.sf2e.ability_text.findings import Findings, Result
from tacship.kits.sf2e.ability_text.reading import Keys, Span
from tacship.kits.sf2e.ability_text.tokens import Lexer

_DESTROYS = re.compile(
    r"\b(?:destroy|consum|kill)(?:s|es|ing) (?:itself|(?P<whom>the(?: [\w-]{1,20}){1,3}?))"
    r"(?=[.,;]|$| and | in the | as )|\bself-destructs\b"
)
_IS_DESTROYED = re.compile(
    r"(?:this |which )?(?:destroy(?:s|ing)) (?:itself|(?P<whom>the [\w -]{1,40}))"
    r"|(?P<who>the [\w -]{1,40}?) is (?:then )?destroyed(?: in the process)?"
)
_NOT_CERTAIN = re.compile(
    r"\b(?:if|when|whenever|unless|until|after|once|can|may|would|without|not|by|later|next"
    r"|fail\w{0,3}|succe\w{2,6}|critical\w{0,2}|trigger|requirements?)\b|n't"
)
_LONGEST_SENTENCE = 300
_LONGEST_NAME = 3


def add_own_end(findings: Findings, lexer: Lexer) -> None:
    """Take its owner out after its other effects, or flag words that may mean that."""
    text, keys = lexer.plain, findings.keys
    if keys.get("trigger") == "destroyed":
        return
    if not findings.is_passive and any(_says_only_that(r, lexer) for r in findings.results):
        _add_end(keys)
        return
    every = _DESTROYS.finditer(text)
    found = next((each for each in every if not each["whom"] or lexer.is_owner(each["whom"])), None)
    if found is None:
        return
    if any(start <= found.start() < end for start, end in findings.unread):
        return
    before = text[max(found.start() - _LONGEST_SENTENCE, 0) : found.start()]
    before = before.rpartition(". ")[2].rpartition("effect ")[2]
    is_subject = found[0].startswith(("destroying", "killing")) and not before
    if _NOT_CERTAIN.search(before) or is_subject or findings.is_passive:
        findings.unread.append(Span(*found.span()))
        findings.doubt("it may destroy its owner, which the rules leave to you")
    else:
        _add_end(keys)


def _says_only_that(note: Result, lexer: Lexer) -> bool:
    """Say whether unread words are just "The trap is then destroyed", whatever the roll."""
    if note.gate or not (note.words and note.within) or note.words.end < note.within.end - 1:
        return False
    said = _IS_DESTROYED.fullmatch(lexer.plain, *note.words)
    if said is None or _NOT_CERTAIN.search(lexer.plain, note.within.start, note.words.start):
        return False
    whom = said["whom"] or said["who"]
    return not whom or (len(whom.split()) <= _LONGEST_NAME and lexer.is_owner(whom))


def _add_end(keys: Keys) -> None:
    keys["effect"] = [*keys.get("effect", ()), {"on": "self", "out": "destroyed"}]
