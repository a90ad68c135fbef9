"""Reading an ability's text, or a Strike's riders, into the keys of an action."""

import re

from tacship.kits.sf2e.ability_text import sections, standard
from tacship.kits.sf2e.ability_text.accounting import unaccounted
from tacship.kits.sf2e.ability_text.afflictions import read_affliction
from tacship.kits.sf2e.ability_text.aiming import add_aim
from tacship.kits.sf2e.ability_text.doubts import add_doubts
from tacship.kits.sf2e.ability_text.findings import (
    FAILING,
    PASSING,
    Findings,
    Gate,
    Roll,
    Who,
)
from tacship.kits.sf2e.ability_text.follow_ups import aim_lone_strike
from tacship.kits.sf2e.ability_text.lengths import within_limits
from tacship.kits.sf2e.ability_text.markup import without_markup
from tacship.kits.sf2e.ability_text.omissions import (
    doubt_burst_around_a_creature,
    doubt_crew_behind_immunity,
    doubt_ships_immunity,
    doubt_unused_duration,
    doubt_whom_it_answers,
    doubt_whose_deed,
    mark_other_occasions,
    mark_whom_it_may_strike,
)
from tacship.kits.sf2e.ability_text.other_damage import add_other_damage
from tacship.kits.sf2e.ability_text.outcomes import add_outcomes
from tacship.kits.sf2e.ability_text.own_end import add_own_end
from tacship.kits.sf2e.ability_text.prose import REFERENCE, read_sections, read_sentence
from tacship.kits.sf2e.ability_text.reading import MOST_CHARACTERS, Context, Keys, Reading, Span
from tacship.kits.sf2e.ability_text.sides import give_allies_theirs
from tacship.kits.sf2e.ability_text.tokens import Lexer
from tacship.kits.sf2e.ability_text.turn_end import read_check_at_turn_end
from tacship.kits.sf2e.ability_text.weapons import without_weapon
from tacship.kits.sf2e.content import REQUIRES

#: Markup is far longer than the words that it stands for.
_MOST_WITH_MARKUP = 5 * MOST_CHARACTERS
_DEPLOYS = re.compile(r"(?:Deploy|Summon|Plant|Lay) (?:[\w-]+ ){0,3}(\w+)")
_KEPT_WITHOUT_RULES = ("cost", "max_cost", "traits", "limit", "recharge", "locks", "needs", "after")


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
        standard.leave_the_rest(findings, start)
        add_doubts(findings)
        keys = within_limits(findings, findings.keys)
        return Reading(keys, findings.text, tuple(findings.unread), tuple(findings.doubts))
    head = sections.opening_dc(lexer.plain, start)
    if head:
        findings.place["dc"], start = int(head["dc"]), head.end()
    listed = list(sections.sections(findings.text, start, len(findings.text)))
    if any(section.label == "stage 1" for section in listed):
        read_affliction(findings, lexer, listed)
    else:
        read_sections(findings, lexer, listed)
    if head and not (findings.main and findings.main.keys.get("dc") == findings.place["dc"]):
        findings.leave(*head.span("stated"))
    if "trigger" in findings.keys and not isinstance(findings.keys.get("cost", 1), str):
        if "cost" in findings.keys:
            del findings.keys["trigger"]
        else:
            findings.keys["cost"] = "reaction"
    if not _has_rules(findings):
        return _as_text(findings)
    read_check_at_turn_end(findings, lexer, read_ability)
    give_allies_theirs(findings)
    aim_lone_strike(findings)
    add_outcomes(findings)
    add_own_end(findings, lexer)
    add_aim(findings)
    add_other_damage(findings)
    _require_what_is_deployed(findings)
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
        tokens = without_weapon(findings, lexer.tokens(*span), roll, gate)
        read_sentence(findings, lexer, tokens, gate)
    damage = findings.keys.pop("damage", None)
    roll.basic = False
    add_outcomes(findings)
    if damage:
        findings.keys["damage"] = damage
    return _finished(findings)


def _begin(text: str, context: Context) -> tuple[Findings, Lexer]:
    marked = text[:_MOST_WITH_MARKUP]
    if context.level and context.level > 0:
        marked = marked.replace("(@actor.level)", str(context.level))
    words = without_markup(marked)
    findings = Findings(context, words[:MOST_CHARACTERS])
    if len(words) > MOST_CHARACTERS or len(text) > _MOST_WITH_MARKUP:
        findings.doubt(f"it is not read, since the limit is {MOST_CHARACTERS:,} characters")
        findings.stopped = True
    return findings, Lexer(findings.text, context)


def _require_what_is_deployed(findings: Findings) -> None:
    """Mark an ability that works through something that another one deploys, such as a turret."""
    context = findings.context
    for name in context.abilities:
        deployed = _DEPLOYS.fullmatch(name)
        if deployed is None or name == context.name:
            continue
        thing = deployed[1].lower().removesuffix("s")
        if found := re.search(
            rf"\b(?:Each|An?|One|The) (?:of its )?(?:\w+ )?{thing}s?\b", findings.text
        ):
            note = {"on": "self", "note": f"{REQUIRES}a {thing} from {name}"}
            findings.keys["first"] = [note, *findings.keys.get("first", ())]
            findings.unread.append(Span(*found.span()))
            if findings.is_ship and "area" not in findings.keys and "range" in findings.keys:
                # That range is from the thing, which can be anywhere on its sensors.
                findings.keys["range"] = "sensors"
                findings.place.pop("unread", None)
            findings.doubt(f"it needs a {thing} from {name}, which the rules do not track")


def _has_rules(findings: Findings) -> bool:
    """Say whether what was read is something to play. Most passives only describe their owner."""
    if "critical_success" in findings.keys:
        # It adds damage to its Strikes.
        return True
    if "in_aura" in findings.keys or findings.keys.get("trigger") == "drops-to-zero":
        return True
    if not findings.has_begun:
        return not findings.is_passive and any(r.kind == "own move" for r in findings.results)
    moments = {"trigger", "after_hit", "after_critical_hit"}
    if findings.main or not findings.is_passive or findings.keys.keys() & moments:
        return True
    results = [each for each in findings.results if each.kind not in ("note", "own move")]
    restored = [
        each.keys[key] for each in results for key in ("heal", "shields") if key in each.keys
    ]
    if findings.by_hand and any(each.on == "self" for each in results) and findings.has_numbers:
        return True
    if restored and (findings.by_hand or "d" in restored[0]):
        return True
    is_standing = "aura" in findings.place and "arrival" not in findings.place
    return any(each.on != "self" and ("damage" in each.keys or not is_standing) for each in results)


def _as_text(findings: Findings) -> Reading:
    """Return an ability that only shows its text, at its trigger if it is a reaction."""
    kept = list(_KEPT_WITHOUT_RULES)
    if "trigger" in findings.keys and not findings.is_passive:
        kept += ("trigger", "trigger_if", "range")
    keys: Keys = {key: value for key, value in findings.keys.items() if key in kept}
    keys = within_limits(findings, keys)
    unread = _merged(findings.unread)
    if findings.stopped or findings.has_begun or not unread:
        is_reference = REFERENCE.fullmatch(findings.text.lower().strip(" ."))
        unread = (Span(0, len(findings.text)),) if findings.text and not is_reference else ()
    doubts = tuple(each for each in findings.doubts if "limit" in each or "measured" in each)
    if not doubts and findings.has_numbers:
        doubts = ("it states dice or a DC, but the rules play none of it",)
    return Reading(keys, findings.text, unread, doubts)


def _finished(findings: Findings) -> Reading:
    if findings.is_passive and findings.by_hand:
        occasion = findings.text[slice(*findings.unread[0])].lower() if findings.unread else ""
        if re.search(r"\bhits?\b.* with its|scores a|hit by", occasion):
            findings.doubt("it follows only some hits, which the rules cannot tell apart")
    add_doubts(findings)
    mark_other_occasions(findings)
    if "living trigger" in findings.place and "living only" not in findings.keys.get("traits", ()):
        findings.unread.append(findings.place["living trigger"])
    doubt_whose_deed(findings)
    doubt_unused_duration(findings)
    doubt_ships_immunity(findings)
    doubt_crew_behind_immunity(findings)
    doubt_burst_around_a_creature(findings)
    mark_whom_it_may_strike(findings)
    doubt_whom_it_answers(findings)
    unread = _merged(findings.unread)
    if not findings.doubts and (lost := unaccounted(findings.text, unread, findings.keys)):
        findings.doubt(f"its text has '{lost[0]}', and its rule does not")
    keys = within_limits(findings, findings.keys)
    return Reading(keys, findings.text, unread, tuple(findings.doubts))


def _merged(spans: list[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        elif span.start < span.end:
            merged.append(span)
    return tuple(merged)
