"""What to flag in an ability that plays: numbers that do not fit its level, and unread rules."""

import re

from tacship.kits.sf2e.ability_text import vocabulary
from tacship.kits.sf2e.ability_text.findings import Findings, Result, Who
from tacship.kits.sf2e.ability_text.overruling import doubt_overruled
from tacship.kits.sf2e.ability_text.reading import OUTCOME_KEYS, Keys
from tacship.kits.sf2e.ability_text.tokens import plain
from tacship.kits.sf2e.content import REQUIRES, level_dc, read_damage

#: How far a DC may be from the usual one for its level. A hazard's extreme DC is 8 above.
_DC_BELOW, _DC_ABOVE = 8, 9
_HIGHEST_LEVEL = 25
_UNREAD = (
    (rf"{vocabulary.DICE}(?:\)| if | on | when | instead| against )", "damage"),
    (r"(?<![\w-])\d on a critical", "a value"),
    (rf"{vocabulary.DICE}(?:(?: \w+){{0,3}} damage| persistent| {vocabulary.TYPE}\b)", "damage"),
    (rf"(?:take|deal)s? \d{{1,3}} (?:persistent )?{vocabulary.TYPE} (?:splash )?damage", "damage"),
    (rf"{vocabulary.DICE} (?:temporary )?(?:hit|hull|shield) points", "healing"),
    (r"gains? \d+ (?:temporary )?(?:hit|hull|shield) points", "healing"),
    (rf"{vocabulary.DICE} (?:\w+ ){{0,3}}stations", "malfunctions"),
    (r"dc \d+ (?:basic )?(?:fortitude|reflex|will)", "a save"),
    (r"check against [^.|]{1,40} dc\b", "a check"),
)
_DELAY = re.compile(
    r"at the (?:start|beginning|end) of|after \d|\blater\b|next time"
    r"|\bnext (?:\w{1,12} )?(?:strike|attack)|(?:detonates|explodes|goes off) (?:when|if|once)"
)
_AREA = re.compile(r"\d-\w+[ -](?:burst|cone|emanation|line|radius)")
_MORE_ZONES = re.compile(
    r"(?:^|\| )(?:the|each|all|both) (?:\w{1,9} ){1,2}zones? (?:behind|ahead|in f|bes|adj)"
)
_ON_ITS_WAY = re.compile(
    r"(?:within|adjacent) [^.]{1,60}(?:any point|starting|started|began|\bleft\b|its path)"
)
_FURTHER_OFF = re.compile(r"\b(?:adjacent (?:zone|square)s?|outside|away|beyond|f[au]rther)\b")
_SEVERAL_AREAS = re.compile(
    r"\b[Ee]ach (?:\w{1,12} ){1,2}(?:explod|burst|detonat)\w{1,4} in"
    r"|\beach (?:creating|filling|making) an? \d|\b(?:or more|overlapping) (?:burst|cone|line)s"
)
_CHANGES_WHAT_PLAYS = re.compile(
    r"\binstead\b|multiple attack penalty|starship immunities"
    r"|\b(?:this|the) (?:\w{1,12} )?(?:damage|dc) (?:is (?:halv|doubl|reduc|increas)|\w\wcreases)"
)
_CHANGES_THE_SAVE = re.compile(
    r"(?:is|are) (?:immune|unaffected)(?! [^|.]{0,60}\bfor \d)|(?:not|n't) affect|only affects"
    r"|\bdc (?:is|becomes|increases to) \d|automatically (?:succeed|fail)"
    r"|degree of success|half as much|(?<!creature )(?<!target )(?<!ship )\btwice\b|\bunless\b"
    r"|(?:bonus|penalty) (?:to|on) (?:(?:th\w{1,3}|its) (?:\w{1,9} )?sav|saves against th)"
)
_WHILE = re.compile(
    r"(?:while|only|as long as|if) [^.]{1,120}\b(?:emits?|has|gains?) [^.]{0,30}aura"
)
_TAKES_BACK = re.compile(
    r"\b(?:only|increase[sd]?|doubled|halved|lasts?|duration|isn't|aren't|not|affected|two|three)\b"
)
_SHARE = re.compile(
    r"\b(?:half|double)(?: th\w{1,3})?(?: damage(?! dice)| on )|\bno damage"
    r"|(?:n't|not) take (?:\w{1,10} ){0,2}damage"
    r"|(?:avoid|halv|negat)(?:e?s?|ing) (?:the|this) damage"
    r"|check to (?:avoid|dodge|evade|reduce th|halve|negate)"
)
_SURVIVES = re.compile(
    r"(?:remains|stays|is left) at \d|(?:n't|not) (?:destroyed|die|killed|slain)"
)
_LIMITS_IT = re.compile(
    r"\b(?:immune|unaffected|only|unless|while|instead|no longer|increases?|suppress\w*"
    r"|deactivat\w*|(?:can't|cannot) use)\b|(?:not|n't) affect"
)
_HAS_OWN_NUMBERS = re.compile(r"\b(?:summon|conjure|animate)s\b|attack (?:modifier|bonus)|\bAC \d")
_NOT_YET_KNOWN = re.compile(
    r"\b(?:that|who|it|they|target|creature) (?:then |later )?"
    r"(?:escapes?|leaves?|tries|try|stands?|breaks? free|wakes?|recovers?)\b"
)
_HOW_IT_WENT = re.compile(r"\b(?:attack|strike) (?:misses|hits|fails)")
_BROKEN_OFF = re.compile(
    r"fits this: (?:it|them)$|fits this: .* (?:and|or|that|to)(?:, the target|$)"
)
_SHIFTS_DEGREE = re.compile(r"one (?:degree|step)")
_IF_AND = re.compile(r"\b[Ii]f [^,.;]{1,40} and $")
_EACH_MISSILE = re.compile(r"\b[Ee]ach (?:dart|missile|bolt|beam|ray|shard|rocket|blast|spine)\b")
_AROUND_THE_TARGET = re.compile(
    r"(?:creature|target)[^.,]{0,30} and (?:anyone|all|each|any)[^.,]{0,40} (?:to|of) (?:it|them)\b"
)
_TWO_VICTIMS = re.compile(r"Both take|It and (?:one|an?|the) ")
_IN_ITS_PLACE = re.compile(
    r"Strike(?: that|, which|\. (?:This|The) Strike) deals "
    r"\d{1,2}d[\d+]{1,6}+ (?!extra|addit|persis)"
    r"|\. (?![^.]{0,120}critical)[^.]{1,120}\dd\d[^.;]{1,30} damage instead"
)
_POOL = re.compile(r"fits this: (?:shields?|hull|sp)\b")
_A_SAVE = re.compile(r"(?:attempts?|succeeds? at) an? (?:\w{1,9} ){1,2}sav|failed save")
_COUNTS_AS = re.compile(r"counts? as \w{1,8} attacks[^.|]{0,80}penalty")


def add_doubts(findings: Findings) -> None:
    keys = findings.keys
    every = [keys, *(outcome for key in OUTCOME_KEYS for outcome in keys.get(key, ()))]
    if "save" in keys and "dc" not in keys:
        findings.doubt("its save has no DC")
    second = (each for each in every[1:] if "save" in each and "if" not in each)
    second = (each for each in second if each.get("dc") != keys.get("dc"))
    if "save" in keys and any(each.get("on", "target") == "target" for each in second):
        findings.doubt("it has a second save, which may belong to something else")
    if (level := findings.context.level) is not None:
        for each in every:
            dc = None if each.get("save") == "flat" else each.get("dc")
            _check_numbers(findings, dc, each.get("damage"), level, each is keys)
    unread = plain(" | ".join(findings.text[start:end] for start, end in findings.unread))
    is_aimed = keys.keys() & {"save", "damage", "attack", "check", "target"}
    is_lost = "unread" in findings.place or ("area" not in keys and _AREA.search(unread))
    if is_aimed and (is_lost or _MORE_ZONES.search(unread)):
        findings.doubt("part of where it reaches was not understood")
    first = keys.get("first", ())
    is_moved = any("move" in each for each in first) and "emanation" not in keys.get("area", "")
    if "area" in keys and (is_moved or any("teleport" in each.get("note", "") for each in first)):
        findings.doubt("its area is measured from where it starts, and not from where it moves to")
    if (
        "area" in keys
        and any("move" in each for each in first)
        and _ON_ITS_WAY.search(findings.text)
    ):
        findings.doubt("its area is measured from where it stops, and not from where it has been")
    if "area" in keys and _SEVERAL_AREAS.search(findings.text):
        findings.doubt("it has more than one area, and one is played")
    if keys.get("trigger") == "destroyed" and _SURVIVES.search(unread):
        findings.doubt("it keeps its owner alive, which the rules leave to you")
    is_mixed = "in_aura" in keys and keys.keys() & {"save", "damage"}
    if (
        is_mixed
        and "living only" in keys.get("traits", ())
        and plain(findings.text).count("living") < 2
    ):
        findings.doubt("only part of it is for the living, and all of it is played so")
    is_standing = "in_aura" in keys or keys.get("trigger") == "drops-to-zero"
    if is_standing and _LIMITS_IT.search(unread):
        findings.doubt("a sentence that was not understood may limit it")
    shared = (each for each in first if each.keys() & {"damage_share", "damage_instead"})
    if any(_FURTHER_OFF.search(each.get("if", "")) for each in shared):
        findings.doubt("it reaches some who are further off, and the rules leave them out")
    for each in every:
        if "if" in each:
            _check_question(findings, each)
    is_for_one = "damage" in keys and not (findings.victims and findings.victims.several)
    if is_for_one and "area" not in keys and _TWO_VICTIMS.search(findings.text):
        findings.doubt("it harms two, and only its target is played")
    if "limit" not in keys and any(
        r.keys.get("note", "").startswith("Frequency: ") for r in findings.results
    ):
        findings.doubt("how often it can be used was not understood")
    if findings.strike and _miscounts_strikes(findings):
        findings.doubt("check how many Strikes it makes, and at whom")
    if findings.strike and any(map(_shares_a_strike, findings.results)):
        findings.doubt("it changes how much damage its Strike deals, which is left to you")
    if findings.strike and _IN_ITS_PLACE.search(findings.text):
        findings.doubt("its damage may be in place of other damage, and is played on top of it")
    if findings.strike and vocabulary.ONE_ROLL_FOR_ALL.search(findings.text):
        findings.doubt("one attack roll is for all its targets, and the rules roll for each")
    if "damage" in keys and not findings.main and _HAS_OWN_NUMBERS.search(findings.text):
        findings.doubt("its damage may be that of something that it summons")
    if "damage" in keys and not findings.main and _EACH_MISSILE.search(findings.text):
        findings.doubt("its damage is for each of several missiles, and is played once")
    if "emanation" in keys.get("area", "") and _AROUND_THE_TARGET.search(findings.text):
        findings.doubt("its area may be around its target, and is played around itself")
    if _is_given_for_good(findings):
        findings.doubt("it gives a condition with no end, which may be only for those in its area")
    if _harms_no_one_named(findings):
        findings.doubt("it speaks only of its owner, but is played on a target")
    if not unread:
        return
    if "incapacitation" in unread and "incapacitation" not in keys.get("traits", ()):
        findings.doubt("part of it is an incapacitation effect, which the rules leave to you")
    is_harmful = any(r.on != "self" and r.kind not in ("note", "strike") for r in findings.results)
    if is_harmful and not any("save" in each for each in every) and _A_SAVE.search(unread):
        findings.doubt("it has a save that the rules leave to you")
    if not _is_only_rolled(findings):
        doubt_overruled(findings)
    if "stage" in unread and "stages" not in keys:
        return
    for pattern, what in _UNREAD:
        if re.search(pattern, unread):
            findings.doubt(f"it has {what} that the rules leave to you")
    changes_strike = findings.strike and re.search(r"[+-]\d [\w ]{0,14}(?:bonus|penalty)", unread)
    changes_share = (findings.strike or keys.keys() & {"save", "damage"}) and _SHARE.search(unread)
    notes = (each.get("note", "").lower() for each in keys.get("first", ()))
    earlier = (" ".join(re.findall("«(.*?)»", note)) or note for note in notes)
    is_delayed = not findings.is_passive and any(
        _DELAY.search(note) for note in earlier if not note.startswith(("trigger", "requires"))
    )
    if _is_only_rolled(findings):
        if re.search(r"\bdc (?:is|becomes|increases to) \d", unread):
            findings.doubt("a sentence that was not understood may change its DC")
        return
    has_other_save = not findings.has_begun or any("save" in each for each in every[1:])
    if (
        changes_strike
        or _changes_a_degree(findings)
        or ("save" in keys and _changes_save(findings))
        or (has_other_save and _SHIFTS_DEGREE.search(unread))
        or _is_half_a_proviso(findings)
        or ("trigger" in keys and _WHILE.match(unread))
        or changes_share
        or is_delayed
        or (is_aimed and _CHANGES_WHAT_PLAYS.search(_COUNTS_AS.sub("", unread)))
    ):
        findings.doubt("a sentence that was not understood may change what the rules do")


def _check_question(findings: Findings, outcome: Keys) -> None:
    """Flag a proviso that the GM cannot answer when it is asked."""
    question = outcome["if"].lower()
    if _NOT_YET_KNOWN.search(question) and outcome is not findings.keys:
        findings.doubt("you are asked at once about something that only happens later")
    if findings.keys.get("trigger") == "targeted" and _HOW_IT_WENT.search(question):
        findings.doubt("you are asked how the attack went before it is rolled")
    if _BROKEN_OFF.search(question):
        findings.doubt("check the question that it asks you")
    if "damage_share" in outcome and _POOL.search(question):
        findings.doubt("it deals more or less to shields than to the hull, which is left to you")


def _check_numbers(
    findings: Findings, dc: object, damage: str | None, level: int, is_main: bool
) -> None:
    usual = level_dc(min(level, _HIGHEST_LEVEL))
    if isinstance(dc, int) and not usual - _DC_BELOW <= dc <= usual + _DC_ABOVE:
        findings.doubt(f"DC {dc} is far from the {usual} that is usual at level {level}")
    # About twice what a simple hazard deals, and more for what may be a critical failure's.
    most = (8 * max(level, 0) + 24) * (1 if is_main else 2)
    if damage and sum(part.dice.mean for part in read_damage(damage)) > most:
        findings.doubt(f"{damage} is a great deal of damage for level {level}")


def _is_only_rolled(findings: Findings) -> bool:
    """Say whether the rules make its roll and leave all that comes of it to the GM."""
    if not findings.has_begun:
        # It is a standard ability, or a move.
        return not findings.keys.keys() & {"save", "check", "damage_of"}
    return "damage" not in findings.keys and all(each.kind == "note" for each in findings.results)


def _changes_save(findings: Findings) -> bool:
    """Say whether words that were not understood bear on who saves, or on how well they do."""
    if any(findings.text.endswith("except ", 0, start) for start, _ in findings.unread):
        return True
    notes = (each for each in findings.results if each.words and not each.gate)
    notes = (each for each in notes if not each.keys["note"].startswith((REQUIRES, "Trigger: ")))
    about_all = (findings.text[slice(*each.words)] for each in notes if each.words)
    return any(_CHANGES_THE_SAVE.search(plain(words)) for words in about_all)


def _is_half_a_proviso(findings: Findings) -> bool:
    """Say whether a rule is played though the second half of its "If it hits and" is not."""
    played = {each.sentence for each in findings.results if each.kind != "note"}
    starts = (
        each.words.start for each in findings.results if each.words and each.sentence in played
    )
    return any(_IF_AND.search(findings.text, max(start - 60, 0), start) for start in starts)


def _changes_a_degree(findings: Findings) -> bool:
    """Say whether the "but" of "As failure, but" is not understood, and may take something back."""
    for each in findings.results:
        is_copy = each.gate and not each.gate.roll.copies.keys().isdisjoint(each.gate.degrees)
        if is_copy and each.words and _TAKES_BACK.search(plain(findings.text[slice(*each.words)])):
            return True
    return False


def _miscounts_strikes(findings: Findings) -> bool:
    """Say whether their number is open, or each target would get Strikes meant for another."""
    if "multiple" in findings.keys.get("traits", ()):
        return sum(each.kind == "strike" for each in findings.results) > 1
    return "a number of" in findings.text


def _shares_a_strike(result: Result) -> bool:
    return result.kind == "share" and result.gate is not None and result.gate.roll.kind == "strike"


def _is_given_for_good(findings: Findings) -> bool:
    """Say whether it is as in "Creatures in the smoke are concealed", with no roll and no end."""
    if findings.main or not (findings.victims and findings.victims.every):
        return False
    given = (each for each in findings.results if "condition" in each.keys and each.on != "self")
    return any(not each.is_timed and each.kind not in vocabulary.SELF_TIMED for each in given)


def _harms_no_one_named(findings: Findings) -> bool:
    """Say whether an ability is aimed at someone, though it speaks only of its owner."""
    is_bare = (
        findings.keys.keys().isdisjoint(("trigger", "requires", "after")) and not findings.main
    )
    is_own = findings.by_hand
    if not findings.is_passive:
        is_own = is_bare and "damage" in findings.keys and findings.subject == Who("self")
    # A ship's attack may be typed in shorthand, but a flat check is seldom another's.
    is_own = (is_own and not findings.is_ship) or findings.keys.get("save") == "flat"
    if not (is_own and findings.victims) or findings.keys.get("target") == "self":
        return False
    is_placed = findings.keys.keys() & {"area", "range"} or findings.context.hazard
    return not is_placed and not vocabulary.SOMEONE_ELSE.search(plain(findings.text))
