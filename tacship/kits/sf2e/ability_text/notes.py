"""Wording what was not understood as the GM sees it in play: in its whole sentence, «marked»."""

from tacship.core import limits
from tacship.kits.sf2e.ability_text.findings import Findings, Result
from tacship.kits.sf2e.ability_text.reading import Span


def worded(findings: Findings, note: Result, results: list[Result]) -> str:
    """Return a note's text, or "" if an earlier one among `results` shows its sentence."""
    if note.within is None or note.words is None:
        return _tidied(note.keys["note"])
    same = [each for each in results if each.within and each.within.start == note.within.start]
    if same and same[0] is not note:
        return ""
    end = max(each.within.end for each in same or [note] if each.within)
    spans = sorted(each.words for each in same or [note] if each.words)
    return _tidied(_marked(findings.text, Span(note.within.start, end), spans))


def _marked(text: str, sentence: Span, unread: list[Span]) -> str:
    at, pieces = min(sentence.start, unread[0].start), []
    for start, end in unread:
        if start >= at:
            pieces += [text[at:start], f"«{text[start:end]}»"]
            at = end
    pieces.append(text[at : sentence.end])
    is_all_unread = not any(char.isalnum() for piece in pieces[::2] for char in piece)
    whole = "".join(pieces)
    return whole.replace("«", "").replace("»", "") if is_all_unread else whole


def _tidied(note: str) -> str:
    note = note.strip(" ,;")
    return (note[:1].upper() + note[1:])[: limits.LINE]
