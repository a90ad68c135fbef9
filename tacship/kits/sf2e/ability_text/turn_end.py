"""Reading "At the end of its turn, it must succeed at a DC 5 flat check or", after an effect."""

import re
from collections.abc import Callable

from tacship.kits.sf2e.ability_text.findings import Findings, Result
from tacship.kits.sf2e.ability_text.reading import Context, Reading
from tacship.kits.sf2e.ability_text.tokens import Lexer

_CHECK = re.compile(
    r"at the end of (?:its|the|this|that) turn, (?P<whom>it|the [\w -]{1,40}?) "
    r"(?P<check>must succeed (?:at|on) a dc \d{1,2} flat check or [^.]{1,120})"
)


def read_check_at_turn_end(
    findings: Findings, lexer: Lexer, read: Callable[[str, Context], Reading]
) -> None:
    """Play such a sentence that was left unread, if `read` understands all the rest of it."""
    context = findings.context
    if findings.victims or findings.is_passive or not (context.name and findings.has_begun):
        return
    if findings.keys.get("cost") == "reaction" and "own-turn" not in findings.keys.get(
        "trigger", ""
    ):
        return
    notes = ((r, _CHECK.fullmatch(lexer.plain, *r.words)) for r in findings.results if r.words)
    note, said = next((each for each in notes if each[1] and not each[0].gate), (None, None))
    if not (note and said) or not (said["whom"] == "it" or lexer.is_owner(said["whom"])):
        return
    words = findings.text[slice(*said.span("check"))]
    check = read(f"You {words}.", context._replace(cost=1, traits=()))
    keys = check.keys
    if check.unread or check.doubts or keys.get("target") != "self" or "failure" not in keys:
        return
    roll = {"save": "flat", "dc": keys["dc"], "results": ["critical-failure", "failure"]}
    findings.keys["at_turn_end"] = [each | roll for each in keys["failure"]]
    mark = {"condition": context.name, "until": "turn-end"}
    findings.results[findings.results.index(note)] = Result("mark", mark, "self", is_timed=True)
    findings.unread[:] = [each for each in findings.unread if each != note.words]
