"""Reading an ability's text, or a Strike's riders, into the keys of an action."""

import re

from tacship.core import limits
from tacship.kits.sf2e.ability_text import sections, standard, triggers, values
from tacship.kits.sf2e.ability_text.aiming import add_aim
from tacship.kits.sf2e.ability_text.doubts import add_doubts
from tacship.kits.sf2e.ability_text.findings import (
    CRITICAL_FAILURE,
    DEGREES,
    FAILING,
    FAILURE,
    PASSING,
    Findings,
    Gate,
    NotUnderstood,
    Result,
    Roll,
    Who,
)
from tacship.kits.sf2e.ability_text.markup import without_markup
from tacship.kits.sf2e.ability_text.outcomes import add_outcomes
from tacship.kits.sf2e.ability_text.reading import MOST_CHARACTERS, Context, Keys, Reading, Span
from tacship.kits.sf2e.ability_text.rolls import read_save
from tacship.kits.sf2e.ability_text.sections import Section
from tacship.kits.sf2e.ability_text.sentences import SentenceReader
from tacship.kits.sf2e.ability_text.tokens import Lexer, Token

#: Markup is far longer than the words that it stands for.
_MOST_WITH_MARKUP = 5 * MOST_CHARACTERS
#: Reading stops after this many results. No ability has nearly as many.
_MOST_RESULTS = 80
_OCCASIONS = ("when", "whenever", "if", "after", "each time", "every time", "upon")
_STAGES = {"stage 1": FAILURE, "stage 2": CRITICAL_FAILURE}
_KEPT_WITHOUT_RULES = ("cost", "max_cost", "traits", "limit", "recharge", "needs", "after")
_REFERENCE = re.compile(r"\(?(?:see )?(?:page|pg\.?) \d{1,3}\)?")


def read_ability(text: str, context: Context) -> Reading:
    """Read what follows an ability's name, cost and traits. It never raises for any text."""
    findings, lexer = _begin(text, context)
    if context.cost is not None:
        findings.keys["cost"] = context.cost
    for trait in context.traits:
        findings.add_trait(trait)
    if findings.stopped:
        return _as_text(findings)
    start = sections.read_opening(findings, lexer.plain)
    if keys := standard.read_standard(findings, lexer, start):
        findings.keys |= keys
        add_doubts(findings)
        return Reading(findings.keys, findings.text, (), tuple(findings.doubts))
    listed = list(sections.sections(findings.text, start, len(findings.text)))
    if any(section.label == "stage 1" for section in listed):
        _read_affliction(findings, lexer, listed)
    else:
        _read_sections(findings, lexer, listed)
    if "trigger" in findings.keys and not isinstance(findings.keys.get("cost", 1), str):
        if "cost" in findings.keys:
            del findings.keys["trigger"]
        else:
            findings.keys["cost"] = "reaction"
    if not _has_rules(findings):
        return _as_text(findings)
    add_outcomes(findings)
    add_aim(findings)
    return _finished(findings)


def read_riders(text: str, context: Context, *, area: bool = False) -> Reading:
    """Read a Strike's damage line, as in "2d6+4 piercing plus Grab", or only its riders.

    The keys are `damage`, if the text starts with some, and the outcomes to add to the Strike.
    With `area` its targets save, and a "(DC 20 basic Reflex save)" gives `save` and `dc` too.
    """
    findings, lexer = _begin(text, context)
    roll = Roll("save", basic=True) if area else Roll("attack")
    findings.main = findings.latest = roll
    findings.victims = Who()
    gate = Gate(roll, FAILING if area else PASSING)
    if findings.stopped:
        findings.leave(0, len(findings.text), gate)
    for span in () if findings.stopped else sections.sentences(findings.text, 0, len(lexer.plain)):
        tokens = _without_weapon(findings, lexer.tokens(*span), roll, gate)
        _read_sentence(findings, lexer, tokens, gate)
    damage = findings.keys.pop("damage", None)
    roll.basic = False
    add_outcomes(findings)
    if damage:
        findings.keys["damage"] = damage
    return _finished(findings)


def _begin(text: str, context: Context) -> tuple[Findings, Lexer]:
    words = without_markup(text[:_MOST_WITH_MARKUP])
    findings = Findings(context, words[:MOST_CHARACTERS])
    if len(words) > MOST_CHARACTERS or len(text) > _MOST_WITH_MARKUP:
        findings.doubt(f"it is not read, since the limit is {MOST_CHARACTERS:,} characters")
        findings.stopped = True
    return findings, Lexer(findings.text, context)


def _without_weapon(findings: Findings, tokens: list[Token], roll: Roll, gate: Gate) -> list[Token]:
    """Take out the weapon's own damage and save, and the follow-ups that it lists."""
    kept: list[Token] = []
    skip_to = 0
    for at, token in enumerate(tokens):
        after = [each.kind for each in tokens[at + 1 : at + 2]]
        is_item = at == 0 or tokens[at - 1].kind == "joiner"
        follow_up = standard.FOLLOW_UP.match(token.source or "", token.start) if is_item else None
        if token.start < skip_to:
            continue
        if token.start == 0 and token.kind in ("damage", "dice") and after in ([], ["joiner"]):
            is_dice = token.kind == "dice"
            findings.keys["damage"] = values.dice(token.text) if is_dice else values.damage(token)
            if not is_dice and token.parts["choice"]:
                findings.doubt("its damage has a choice of types, and the first is used")
        elif token.kind == "save" and roll.kind == "save" and not roll.keys and is_item:
            roll.keys["save"] = values.usual_name(token.parts["save"])
            if dc := re.search(r"\d+", token.text):
                roll.keys["dc"] = int(dc[0])
        elif follow_up and not findings.is_ship and _ends_item(token.source, follow_up.end()):
            findings.results.append(
                Result(follow_up[0], standard.follow_up_rider(follow_up), gate=gate)
            )
            skip_to = follow_up.end()
        else:
            kept.append(token)
    return kept


def _ends_item(text: str, at: int) -> bool:
    return at == len(text) or text.startswith(
        (",", ";", ".", " and", " plus", " or", " (", ")"), at
    )


def _read_sections(findings: Findings, lexer: Lexer, listed: list[Section]) -> None:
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
            _read_prose(findings, lexer, Span(start, end), None)
        elif degree in DEGREES and labelled and degree not in labelled.labelled:
            labelled.labelled.add(degree)
            findings.latest = labelled
            findings.subject = Who(labelled.on) if labelled.kind == "save" else findings.subject
            _read_prose(findings, lexer, Span(start, end), Gate(labelled, (degree,)))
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
        _read_prose(findings, lexer, Span(stop.end(), end), None)


def _read_prose(findings: Findings, lexer: Lexer, span: Span, gate: Gate | None) -> None:
    findings.last_gate, findings.after_proviso = None, False
    for start, end in sections.sentences(findings.text, *span):
        if not _REFERENCE.fullmatch(lexer.plain[start:end].strip()):
            tokens = lexer.tokens(start, end)
            _read_sentence(
                findings, lexer, tokens if gate else _after_occasion(findings, tokens), gate
            )


def _read_sentence(
    findings: Findings, lexer: Lexer, tokens: list[Token], gate: Gate | None
) -> None:
    if not tokens:
        return
    stop = next((token for token in tokens if token.kind == "stop"), None)
    if stop and stop.text.startswith("[") and findings.has_begun:
        findings.doubt("it seems to run on into another ability")
    findings.stopped |= stop is not None or len(findings.results) > _MOST_RESULTS
    if findings.stopped:
        findings.leave(tokens[0].start, tokens[-1].end)
    else:
        SentenceReader(findings, lexer, gate).read(tokens)


def _after_occasion(findings: Findings, tokens: list[Token]) -> list[Token]:
    """Take "When it dies," as a passive's trigger. Return the rest of the sentence."""
    has_trigger = findings.by_hand or findings.keys.keys() & {"trigger", "after_hit"}
    may_have_one = findings.keys.get("cost", "passive") in ("passive", "reaction", "free")
    if not tokens or findings.has_begun or findings.stopped or has_trigger or not may_have_one:
        return tokens
    is_turn = tokens[0].text.startswith("at the ")
    if tokens[0].text not in _OCCASIONS and not is_turn:
        return tokens
    for at, token in enumerate(tokens[1:-1], 1):
        after = tokens[at + 1]
        starts_clause = after.kind in ("who", "self", "pronoun", "stations")
        if token.text == "," and (
            starts_clause or after.text in ("the", "a", "an", "its", "their", "each", "all")
        ):
            words = tokens[1:at]
            if is_turn:
                words = [tokens[0]._replace(start=tokens[0].start + len("at ")), *words]
            label = "" if is_turn else f"{tokens[0].text.capitalize()} "
            triggers.apply_occasion(words, findings, label, is_sentence=True)
            if "cost" not in findings.keys:
                findings.keys["cost"] = "passive"
            return tokens[at + 1 :]
    return tokens


def _read_affliction(findings: Findings, lexer: Lexer, listed: list[Section]) -> None:
    """Read the first save, and the stage that failing it leads to. The GM runs the rest."""
    text = findings.text
    course = next(each for each in listed if each.label.startswith(("onset", "maximum", "stage")))
    for label, start, end in listed[: listed.index(course)]:
        span = sections.trimmed(text, start, end)
        if label == "saving throw":
            _read_prose(findings, lexer, span, None)
        else:
            findings.leave(*span)
    roll = findings.main
    start = lexer.plain.rfind(course.label, 0, course.start)
    if roll is None or roll.kind != "save":
        findings.leave(start, len(text))
        return
    is_delayed = any(section.label == "onset" for section in listed)
    for label, *span in () if is_delayed else listed:
        if degree := _STAGES.get(label):
            roll.labelled.add(degree)
            count, unread = len(findings.results), len(findings.unread)
            _read_stage(findings, lexer, sections.trimmed(text, *span), Gate(roll, (degree,)))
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
    _read_sentence(findings, lexer, tokens[:-3] if lasts else tokens, gate)
    for each in findings.results[count:]:
        is_lasting = each.kind in ("drained", "doomed", "prone", "stunned") or each.is_timed
        if lasts and each.keys.keys() & {"condition", "bonus"} and not is_lasting:
            each.keys |= values.duration(lasts, each.on, lexer)
            each.is_timed = True


def _has_rules(findings: Findings) -> bool:
    """Say whether what was read is something to play. Most passives only describe their owner."""
    if not findings.has_begun:
        return False
    moments = {"trigger", "after_hit", "after_critical_hit"}
    if findings.main or not findings.is_passive or findings.keys.keys() & moments:
        return True
    results = [each for each in findings.results if each.kind != "note"]
    restored = [
        each.keys[key] for each in results for key in ("heal", "shields") if key in each.keys
    ]
    if restored and (findings.by_hand or "d" in restored[0]):
        return True
    is_standing = "aura" in findings.place and "arrival" not in findings.place
    return any(each.on != "self" and ("damage" in each.keys or not is_standing) for each in results)


def _as_text(findings: Findings) -> Reading:
    """Return an ability that only shows its text, at its trigger if it is a reaction."""
    kept = list(_KEPT_WITHOUT_RULES)
    if "trigger" in findings.keys and not findings.is_passive:
        kept += ("trigger", "range")
    keys: Keys = {key: value for key, value in findings.keys.items() if key in kept}
    unread = _merged(findings.unread)
    if findings.stopped or findings.has_begun or not unread:
        is_reference = _REFERENCE.fullmatch(findings.text.lower().strip(" ."))
        unread = (Span(0, len(findings.text)),) if findings.text and not is_reference else ()
    doubts = tuple(each for each in findings.doubts if "limit" in each or "measured" in each)
    return Reading(keys, findings.text, unread, doubts)


def _finished(findings: Findings) -> Reading:
    if findings.is_passive and findings.by_hand:
        occasion = findings.text[slice(*findings.unread[0])].lower() if findings.unread else ""
        if re.search(r"\bhits?\b.* with its|scores a|hit by", occasion):
            findings.doubt("it follows only some hits, which the rules cannot tell apart")
    add_doubts(findings)
    return Reading(findings.keys, findings.text, _merged(findings.unread), tuple(findings.doubts))


def _merged(spans: list[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        elif span.start < span.end:
            merged.append(span)
    return tuple(merged)
