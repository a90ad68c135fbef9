"""Reading just the roll of an ability that plays nothing else, as with a check to disable it."""

import re

from tacship.core import limits
from tacship.kits.sf2e.ability_text import sections, vocabulary
from tacship.kits.sf2e.ability_text.findings import DEGREES
from tacship.kits.sf2e.ability_text.reader import read_ability
from tacship.kits.sf2e.ability_text.reading import Context, Keys, Reading
from tacship.kits.sf2e.ability_text.tokens import Lexer
from tacship.kits.sf2e.content import SKILLS

_CHECK = re.compile(rf"dc (\d{{1,2}}) ({vocabulary.SKILL}|fortitude|reflex|will|flat)\b")
_ON_A_SUCCESS = re.compile(r"\bsuccessful\b|\bsucceed(?:s|ing)?\b")


def roll_alone(reading: Reading, context: Context) -> Keys | None:
    """Return a passive for the GM to use on whoever makes the roll. Its results are the text."""
    lexer = Lexer(reading.text, context)
    found = _CHECK.search(lexer.plain)
    if found is None or context.scale == "ship":
        return None
    every = sections.sentences(reading.text, 0, len(reading.text))
    sentence = next((each for each in every if each.end >= found.end()), None)
    if sentence is None:
        return None
    before = lexer.tokens(sentence.start, found.start())
    if any(token.text in ("each", "all", "any", "every") for token in before):
        # They are others, though the word for them is not known.
        before = []
    people = [token for token in before if token.kind in ("who", "self")]
    is_passive_voice = " be " in lexer.plain[sentence.start : found.start()]
    is_own = bool(people) and all(token.kind == "self" for token in people) and not is_passive_voice
    if is_own and found[2] in SKILLS:
        return None
    shown = [{"note": reading.text[sentence.start :][: limits.LINE].strip()}]
    keys: Keys = {"cost": "passive", "save": found[2], "dc": int(found[1])}
    keys |= {"success": shown, "critical_success": shown}
    if is_own:
        keys["target"] = "self"
    is_needed = _ON_A_SUCCESS.search(lexer.plain, *sentence)
    if (
        found[2] not in SKILLS
        or not is_needed
        or re.search(r"fail|unless|\bmust\b", lexer.plain[sentence.start :])
    ):
        keys["failure"] = shown
    if not is_own:
        keys |= _effects_on_owner(reading.text[sentence.end :], keys, context)
    if re.search(
        rf"(?:,|\bor) (?:an? )?(?:dc \d+ )?{vocabulary.SKILL}\b", lexer.plain[found.end() :]
    ):
        keys["first"] = [{"on": "self", "note": "Another skill may be rolled in its place"}]
    return keys


def _effects_on_owner(rest: str, roll: Keys, context: Context) -> Keys:
    """Return the degrees of "On a success, the drake is stunned 2", if all befall their owner."""
    if not rest.startswith((". On a", ". Critical Success", ". Success")):
        return {}
    opening = f"The target must attempt a DC {roll['dc']} {roll['save']} check"
    reading = read_ability(opening + rest, context._replace(cost=1, level=None))
    degrees = {key: reading.keys[key] for key in DEGREES if key in reading.keys}
    played = [each for listed in degrees.values() for each in listed if each.keys() - {"note"}]
    if reading.doubts or reading.unread or not played:
        return {}
    if any(each.get("on") != "self" for each in played) or "effect" in reading.keys:
        return {}
    # Unlike a save's, a check's critical success is at least a success.
    best = degrees.get("critical_success") or degrees.get("success", [])
    return {"success": [], "failure": []} | degrees | {"critical_success": best}
