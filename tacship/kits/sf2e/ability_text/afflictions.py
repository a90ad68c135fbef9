"""Reading a poison, disease or curse that has stages."""

import re

from tacship.core import limits
from tacship.kits.sf2e.ability_text import sections, values
from tacship.kits.sf2e.ability_text.findings import (
    FAILURE,
    Findings,
    Gate,
    Roll,
    Who,
)
from tacship.kits.sf2e.ability_text.outcomes import outcomes_on_failure
from tacship.kits.sf2e.ability_text.prose import read_prose, read_sentence
from tacship.kits.sf2e.ability_text.reading import Keys, Span
from tacship.kits.sf2e.ability_text.sections import Section
from tacship.kits.sf2e.ability_text.tokens import Lexer

_INTERVAL = re.compile(r" ?\(([^()]{1,20} (?:round|minute|hour|day|week|month|year)s?)\)")
_SAME_AS = re.compile(r"as stage ([1-9])(?:$|,? (?:plus|and) )")
_NO_EFFECT = re.compile(r"(?:carrier(?: with |, ))?no (?:ill )?effects?|carrier")
#: These outlast the stage that gives them.
_LASTING = ("drained", "doomed", "prone", "stunned", "wounded")


def read_affliction(findings: Findings, lexer: Lexer, listed: list[Section]) -> None:
    """Read its save, its onset and its stages."""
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
    else:
        stages: list[list[Keys]] = []
        for section in listed[listed.index(course) :]:
            _read_course(findings, lexer, section, stages)
        findings.keys["stages"] = [
            {"stage": number} | outcome
            for number, outcomes in enumerate(stages, 1)
            for outcome in outcomes or [{}]
        ]


def _read_course(
    findings: Findings, lexer: Lexer, section: Section, stages: list[list[Keys]]
) -> None:
    span = sections.trimmed(findings.text, section.start, section.end)
    tokens = lexer.tokens(*span) if section.label == "maximum duration" else []
    if section.label == f"stage {len(stages) + 1}":
        stages.append(_read_stage(findings, lexer, span, stages))
    elif section.label == "onset" and span.start < span.end:
        findings.keys["onset"] = findings.text[slice(*span)][: limits.LINE]
    elif len(tokens) == 1 and tokens[0].kind == "duration" and tokens[0].parts["count"]:
        findings.keys["max_rounds"] = values.duration(tokens[0], "target", lexer)["rounds"]
    else:
        findings.leave(*span, label=f"{section.label.capitalize()}: ")


def _read_stage(
    findings: Findings, lexer: Lexer, span: Span, earlier: list[list[Keys]]
) -> list[Keys]:
    interval = _INTERVAL.search(lexer.plain, *span)
    end = interval.start() if interval else span.end
    # It is read as what failing a save of its own would do.
    roll = Roll("save", labelled={FAILURE})
    gate, main = Gate(roll, (FAILURE,)), findings.latest
    same, start = _SAME_AS.match(lexer.plain, span.start, end), span.start
    copied: list[Keys] = []
    if same and int(same[1]) <= len(earlier):
        copied = [each for each in earlier[int(same[1]) - 1] if "note" not in each]
        start = same.end()
    if start == end or _NO_EFFECT.fullmatch(lexer.plain, start, end):
        outcomes = []
    else:
        findings.latest, findings.subject, findings.bounds = roll, Who(), span
        read_sentence(findings, lexer, lexer.tokens(start, end), gate)
        _give_durations(findings, lexer, interval, roll)
        findings.latest, findings.bounds = main, None
        outcomes = outcomes_on_failure(findings, roll)
        if any(each.keys() & {"use", "rule"} for each in outcomes):
            findings.doubt("one of its stages takes an action, which a stage cannot do")
            outcomes = [{"note": findings.text[span.start : end]}]
    outcomes = copied + outcomes
    if interval and interval[1] == "1 round" and "virulent" not in findings.keys.get("traits", ()):
        findings.keys.setdefault("each_round", []).append(len(earlier) + 1)
    elif interval:
        outcomes.append({"note": f"Call for its next save after {interval[1]}"})
    if interval:
        findings.leave(*sections.trimmed(findings.text, interval.end(), span.end))
    return outcomes


def _give_durations(
    findings: Findings, lexer: Lexer, interval: re.Match[str] | None, roll: Roll
) -> None:
    tokens = lexer.tokens(*interval.span(1)) if interval else []
    lasts: Keys = {}
    if len(tokens) == 1 and tokens[0].kind == "duration":
        lasts = values.duration(tokens[0], "target", lexer)
    if lasts == {"rounds": 1}:
        # So it ends just as the next save is made.
        lasts = {"until": "target-turn-end"}
    for each in findings.results:
        is_own = each.gate and each.gate.roll is roll and each.keys.keys() & {"condition", "bonus"}
        if is_own and each.kind not in _LASTING and not each.is_timed:
            each.keys |= lasts
            each.is_timed = True
