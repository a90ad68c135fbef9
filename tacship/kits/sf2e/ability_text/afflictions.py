"""Reading a poison, disease or curse that has stages."""

from tacship.core import limits
from tacship.kits.sf2e.ability_text import sections, values
from tacship.kits.sf2e.ability_text.findings import (
    CRITICAL_FAILURE,
    FAILURE,
    Findings,
    Gate,
)
from tacship.kits.sf2e.ability_text.prose import read_prose, read_sentence
from tacship.kits.sf2e.ability_text.reading import Span
from tacship.kits.sf2e.ability_text.sections import Section
from tacship.kits.sf2e.ability_text.tokens import Lexer

_STAGES = {"stage 1": FAILURE, "stage 2": CRITICAL_FAILURE}


def read_affliction(findings: Findings, lexer: Lexer, listed: list[Section]) -> None:
    """Read the first save, and the stage that failing it leads to. The GM runs the rest."""
    text = findings.text
    course = next(each for each in listed if each.label.startswith(("onset", "maximum", "stage")))
    for label, start, end in listed[: listed.index(course)]:
        span = sections.trimmed(text, start, end)
        if label == "saving throw":
            read_prose(findings, lexer, span, None)
        else:
            findings.leave(*span)
    roll = findings.main
    start = lexer.plain.rfind(course.label, 0, course.start)
    if roll is None or roll.kind != "save":
        findings.leave(start, len(text))
        return
    is_delayed = any(section.label == "onset" for section in listed)
    for label, begins, ends in () if is_delayed else listed:
        if degree := _STAGES.get(label):
            roll.labelled.add(degree)
            count, unread = len(findings.results), len(findings.unread)
            _read_stage(
                findings, lexer, sections.trimmed(text, begins, ends), Gate(roll, (degree,))
            )
            # The whole course is shown below.
            findings.results[count:] = [r for r in findings.results[count:] if r.kind != "note"]
            del findings.unread[unread:]
    later = [
        each for each in listed if each.label.startswith("stage") and each.label not in _STAGES
    ]
    if is_delayed:
        findings.unread.append(Span(start, len(text)))
    elif later:
        findings.unread.append(Span(later[0].start - len(later[0].label), len(text)))
    for degree, stage in ((FAILURE, 1), (CRITICAL_FAILURE, 2)):
        roll.labelled.add(degree)
        note = f"It is at stage {stage}, and the later saves are yours to call. {text[start:]}"
        findings.note(note[: limits.LINE], Gate(roll, (degree,)))


def _read_stage(findings: Findings, lexer: Lexer, span: Span, gate: Gate) -> None:
    tokens = lexer.tokens(*span)
    kinds = [token.text if token.kind == "joiner" else token.kind for token in tokens[-3:]]
    lasts = tokens[-2] if kinds == ["(", "duration", ")"] and tokens[-2].parts["count"] else None
    count = len(findings.results)
    findings.latest = gate.roll
    read_sentence(findings, lexer, tokens[:-3] if lasts else tokens, gate)
    for each in findings.results[count:]:
        is_lasting = each.kind in ("drained", "doomed", "prone", "stunned") or each.is_timed
        if lasts and each.keys.keys() & {"condition", "bonus"} and not is_lasting:
            each.keys |= values.duration(lasts, each.on, lexer)
            each.is_timed = True
