"""Reading an ability section by section: its headings, its effect and its labelled degrees."""

import re

from tacship.kits.sf2e.ability_text import provisos, sections, triggers, values
from tacship.kits.sf2e.ability_text.auras import read_standing_aura
from tacship.kits.sf2e.ability_text.clauses import RESULTS
from tacship.kits.sf2e.ability_text.exceptions import read_exception
from tacship.kits.sf2e.ability_text.extra_damage import without_extra_damage
from tacship.kits.sf2e.ability_text.findings import (
    DEGREES,
    Findings,
    Gate,
    NotUnderstood,
    Roll,
    Who,
)
from tacship.kits.sf2e.ability_text.follow_ups import read_follow_up
from tacship.kits.sf2e.ability_text.marks import read_mark
from tacship.kits.sf2e.ability_text.other_damage import without_other_damage
from tacship.kits.sf2e.ability_text.paraphrases import paraphrased
from tacship.kits.sf2e.ability_text.reading import Span
from tacship.kits.sf2e.ability_text.rescues import without_rescue
from tacship.kits.sf2e.ability_text.rolls import read_save
from tacship.kits.sf2e.ability_text.sections import Section
from tacship.kits.sf2e.ability_text.sentences import SentenceReader
from tacship.kits.sf2e.ability_text.shorthand import simplified
from tacship.kits.sf2e.ability_text.tokens import Lexer, Token

#: Reading stops after this many results. No ability has nearly as many.
_MOST_RESULTS = 80
_OCCASIONS = (
    "when",
    "whenever",
    "if",
    "after",
    "each time",
    "any time",
    "every time",
    "upon",
    "the first time",
)
_AURA_FOLLOWS = [",", "who", "arrival"]
_SENSATION = re.compile(r"(?:feel|hear|see|sense|smell|experience|inhale|breathe|risk|find)s?")
_DEED = re.compile(r"(?:hit|strike|attack|damage|deal|touche?|grapple|grab|swallow)s?")
_EMITS = re.compile(r"While ([^,(]{3,80})(?: \([^)]{1,30}\))?, [^,]{1,40} emits? [^,]{1,30}aura")
_THEIR_TURN = re.compile(
    r"at the (start|beginning|end) of (?:each of )?their turns?, (?=[\w -]{1,30} in the aura)"
)
_SENTENCE_START = re.compile(r"\. [A-Z]")
_HAS_NUMBERS = re.compile(r"\dd\d|DC \d")
REFERENCE = re.compile(r"\(?(?:see )?(?:page|pg\.?) \d{1,3}\)?")


def read_sections(findings: Findings, lexer: Lexer, listed: list[Section]) -> None:
    labelled: Roll | None = None
    has_labels = False
    for label, start, end in listed:
        start, end = sections.trimmed(findings.text, start, end)
        degree = label.replace(" ", "_")
        if degree in DEGREES and not has_labels:
            labelled, has_labels = findings.latest or _unread_save(findings), True
        if start == end:
            continue
        if findings.stopped:
            findings.leave(start, end)
        elif label in ("frequency", "trigger", "requirements"):
            _read_heading(findings, lexer, Section(label, start, end))
        elif label == "effect":
            read_prose(findings, lexer, Span(start, end), None)
        elif degree in DEGREES and labelled and degree not in labelled.labelled:
            labelled.labelled.add(degree)
            findings.latest = labelled
            findings.subject = Who(labelled.on) if labelled.kind == "save" else findings.subject
            read_prose(findings, lexer, Span(start, end), Gate(labelled, (degree,)))
        else:
            if degree in DEGREES and findings.main:
                findings.doubt("its degrees of success were not matched to a roll")
            findings.leave(start, end, label=f"{label.capitalize()}: ")


def _unread_save(findings: Findings) -> Roll | None:
    """Take a save that was not understood as the one that the degrees are for, and flag it."""
    token = findings.unread_save
    if findings.main or findings.strike or token is None or "dc" not in token.text:
        return None
    findings.doubt("check who makes its save, and when")
    findings.victims = findings.victims or Who()
    try:
        roll = findings.main = read_save(token, findings.victims)
    except NotUnderstood:
        return None
    roll.sentence, roll.is_demanded = findings.sentence, True
    return roll


def _read_heading(findings: Findings, lexer: Lexer, section: Section) -> None:
    """Read a frequency, trigger or requirement, and any effect that follows it with no label."""
    label, start, end = section
    stop = re.compile(r";|\. ").search(findings.text, start, end)
    tokens = lexer.tokens(start, stop.start() if stop else end)
    if label == "trigger":
        triggers.apply_occasion(tokens, findings, "Trigger: ")
    elif label == "requirements":
        triggers.apply_requirement(tokens, findings)
    elif tokens and tokens[0].kind == "limit":
        findings.keys["limit"] = values.limit(tokens[0])
        if len(tokens) > 1:
            findings.leave(tokens[1].start, tokens[-1].end, label="Frequency: also ")
    elif tokens:
        findings.leave(tokens[0].start, tokens[-1].end, label="Frequency: ")
    if stop and re.search("effect", lexer.plain[end : end + 12]):
        findings.leave(*sections.trimmed(findings.text, stop.end(), end))
    elif stop:
        read_prose(findings, lexer, Span(stop.end(), end), None)


def read_prose(findings: Findings, lexer: Lexer, span: Span, gate: Gate | None) -> None:
    findings.last_gate, findings.after_proviso = None, False
    for start, end in sections.sentences(findings.text, *span):
        if not REFERENCE.fullmatch(lexer.plain[start:end].strip()):
            tokens = lexer.tokens(start, end)
            findings.bounds = Span(start, end)
            if tokens and _is_from_another_block(findings, tokens[0]):
                findings.stopped = True
            if not findings.stopped and read_mark(findings, lexer, tokens, gate):
                continue
            if not (gate or findings.stopped):
                tokens = _without_set_forms(findings, lexer, tokens)
            for part in provisos.parts(tokens):
                read_sentence(findings, lexer, part, gate)
    findings.bounds = None


def _without_set_forms(findings: Findings, lexer: Lexer, tokens: list[Token]) -> list[Token]:
    """Read the parts of a sentence that have readers of their own. Return what is left."""
    plain = lexer.plain
    if read_exception(findings, plain, tokens) or read_standing_aura(findings, plain, tokens):
        return []
    if read_follow_up(findings, lexer, tokens):
        return []
    tokens = _after_occasion(findings, without_extra_damage(findings, lexer, tokens))
    return without_other_damage(findings, plain, without_rescue(findings, plain, tokens))


def _is_from_another_block(findings: Findings, first: Token) -> bool:
    """Say whether a book's text goes on in mid-sentence after a full stop, as extracts do."""
    text, at = findings.text, first.start
    is_cut = text[at].islower() and text[max(at - 2, 0) : at] == ". " and text[0].isupper()
    if not (is_cut and findings.has_begun) or len(_SENTENCE_START.findall(text, 0, at)) < 1:
        return False
    if _HAS_NUMBERS.search(text, at):
        findings.doubt("it seems to run on into another ability, which is not played")
    return True


def read_sentence(findings: Findings, lexer: Lexer, tokens: list[Token], gate: Gate | None) -> None:
    if not tokens:
        return
    stop = next((token for token in tokens if token.kind == "stop"), None)
    if stop and stop.text.startswith("[") and findings.has_begun:
        findings.doubt("it seems to run on into another ability")
    findings.stopped |= stop is not None or len(findings.results) > _MOST_RESULTS
    if findings.stopped:
        findings.leave(tokens[0].start, tokens[-1].end)
    elif not _read_with_proviso(findings, lexer, tokens, gate):
        SentenceReader(findings, lexer, gate).read(simplified(paraphrased(tokens, findings)))


def _read_with_proviso(
    findings: Findings, lexer: Lexer, tokens: list[Token], gate: Gate | None
) -> bool:
    """Read a sentence whose "if" the GM can be asked. If no rule comes of it, change nothing."""
    proviso = provisos.find(findings, tokens)
    if proviso is None or (findings.is_passive and not findings.has_begun):
        return False
    before = findings.copy()
    rest = simplified(paraphrased(proviso.rest, findings))
    SentenceReader(findings, lexer, gate).read(rest, proviso)
    added = findings.results[len(before.results) :]
    if findings.keys.get("if") == proviso.words or any("if" in each.keys for each in added):
        return True
    vars(findings).update(vars(before))
    return False


def _after_occasion(findings: Findings, tokens: list[Token]) -> list[Token]:
    """Take "When it dies," as a passive's trigger. Return the rest of the sentence."""
    has_trigger = findings.by_hand or findings.keys.keys() & {"trigger", "after_hit"}
    may_have_one = findings.keys.get("cost", "passive") in ("passive", "reaction", "free")
    if not tokens or findings.has_begun or findings.stopped or has_trigger or not may_have_one:
        return tokens
    if findings.is_passive and (rest := triggers.after_kind_of_hit(tokens, findings)):
        return rest
    if findings.is_passive and (verb := _verb_after_deed(tokens)):
        triggers.apply_occasion(tokens[:verb], findings, "It affects: ")
        findings.victims = Who()
        return [tokens[0]._replace(text="the creature"), *tokens[verb:]]
    if findings.is_passive and tokens[0].kind in ("self", "pronoun"):
        return _without_late_occasion(findings, tokens)
    if findings.is_passive and (proviso := _when_it_has_aura(findings, tokens)):
        findings.keys["if"] = proviso
        return []
    if findings.is_passive and (comma := _comma_before_aura(findings, tokens)):
        findings.keys["if"] = findings.text[tokens[1].start : tokens[comma - 1].end]
        return tokens[comma + 1 :]
    if findings.is_passive and (joiner := _and_after_arrival(tokens)):
        findings.leave(tokens[2].start, tokens[joiner - 1].end)
        return tokens[:2] + tokens[joiner + 1 :]
    if "aura" in findings.place and (edge := _THEIR_TURN.match(tokens[0].source, tokens[0].start)):
        findings.place["arrival"] = edge[1]
        return [token for token in tokens if token.start >= edge.end()]
    is_turn = tokens[0].text.startswith("at the ")
    if tokens[0].text not in _OCCASIONS and not is_turn:
        return tokens
    commas = sum(token.text == "," for token in tokens)
    for at, token in enumerate(tokens[1:-1], 1):
        after = tokens[at + 1]
        starts_clause = after.kind in ("who", "self", "pronoun", "stations")
        is_only_comma = findings.is_passive and commas == 1
        if token.text == "," and (
            is_only_comma
            or starts_clause
            or (findings.is_passive and triggers.read_trigger(tokens[1:at], findings))
            or after.text in ("the", "a", "an", "its", "their", "each", "all")
        ):
            words = tokens[1:at]
            if is_turn:
                words = [tokens[0]._replace(start=tokens[0].start + len("at ")), *words]
            label = "" if is_turn else f"{tokens[0].text.capitalize()} "
            if "cost" not in findings.keys:
                if not (
                    triggers.read_trigger(words, findings) or triggers.read_own_hit(words, findings)
                ):
                    return tokens
                findings.keys["cost"] = "passive"
            triggers.apply_occasion(words, findings, label, is_sentence=True)
            return tokens[at + 1 :]
    return tokens


def _verb_after_deed(tokens: list[Token]) -> int:
    """Return where "takes" is in "A creature that touches or hits it takes", or else 0."""
    words = [token.text for token in tokens[1:3]]
    if tokens[0].kind != "who" or len(words) < 2 or words[0] not in ("that", "who"):
        return 0
    if not _DEED.fullmatch(words[1]) or values.limits_whom(tokens[0]):
        return 0
    for at, token in enumerate(tokens[3:-1], 3):
        is_hurt = token.kind == "takes" and tokens[at + 1].kind == "damage"
        if is_hurt or (token.kind == "save" and token.text.startswith("must")):
            return 0 if tokens[at - 1].text == "and" else at
    return 0


def _without_late_occasion(findings: Findings, tokens: list[Token]) -> list[Token]:
    """Take the trigger out of "It explodes when it dies, dealing", if it is one of ours."""
    at = next((at for at, token in enumerate(tokens) if token.kind in ("proviso", "joiner")), 0)
    is_turn = tokens[at].text.startswith("at the ")
    if tokens[at].text not in _OCCASIONS and not is_turn:
        return tokens
    end = next((end for end in range(at, len(tokens)) if tokens[end].text == ","), len(tokens))
    words = tokens[at + 1 : end]
    if is_turn:
        words = [tokens[at]._replace(start=tokens[at].start + len("at ")), *words]
    occasion = triggers.read_trigger(words, findings)
    if occasion is None or not occasion.is_exact:
        return tokens
    triggers.apply_occasion(words, findings, "", is_sentence=True)
    return tokens[:at] + tokens[end:]


def _when_it_has_aura(findings: Findings, tokens: list[Token]) -> str:
    """Return the "it is in mist form" of "While in mist form, it emits an aura", or else ""."""
    found = _EMITS.match(findings.text, tokens[0].start, tokens[-1].end)
    if found is None or any(each.kind in (*RESULTS, "save") for each in tokens):
        return ""
    return f"it is {found[1]}" if found[1].startswith("in ") else found[1]


def _comma_before_aura(findings: Findings, tokens: list[Token]) -> int:
    """Return where the comma is in "While it is wounded, a creature that enters", or else 0."""
    if tokens[0].text not in ("while", "as long as") or "aura" not in findings.place:
        return 0
    kinds = [token.text if token.text == "," else token.kind for token in tokens]
    return next((at for at in range(2, len(kinds)) if kinds[at : at + 3] == _AURA_FOLLOWS), 0)


def _and_after_arrival(tokens: list[Token]) -> int:
    """Return where "and" is in "A creature that enters hears voices and must", or else 0."""
    if [token.kind for token in tokens[:2]] != ["who", "arrival"] or len(tokens) < 5:
        return 0
    verb = tokens[2]
    if verb.kind != "becomes" and not (verb.kind == "word" and _SENSATION.fullmatch(verb.text)):
        return 0
    for at, token in enumerate(tokens[3:-1], 3):
        if token.kind in (*RESULTS, "save", "ability"):
            return 0
        if token.text == "and" and tokens[at + 1].kind in ("save", "takes"):
            return at
    return 0
