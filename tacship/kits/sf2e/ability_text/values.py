"""What a phrase says: its dice, its distance, its duration, or whom it means."""

import re

from tacship.kits.sf2e.ability_text import vocabulary
from tacship.kits.sf2e.ability_text.findings import (
    ABOARD,
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    DEGREES,
    FAILING,
    PASSING,
    Findings,
    NotUnderstood,
    Who,
)
from tacship.kits.sf2e.ability_text.reading import Keys
from tacship.kits.sf2e.ability_text.tokens import Lexer, Token
from tacship.kits.sf2e.ability_text.vocabulary import COUNTS, OTHER_NAMES
from tacship.kits.sf2e.content import HOUR, MINUTE, read_damage

ROUNDS = {"round": 1, "minute": MINUTE, "hour": HOUR, "day": 24 * HOUR, "week": 7 * 24 * HOUR}
LONGEST = 1_000_000
_TIMES = {"once": "1", "twice": "2", "three times": "3"}
_DAMAGE_PART = re.compile(vocabulary.DAMAGE_PART, re.ASCII)
_FOES = re.compile(r"\b(?:enem|foe|opponent|hostile|opposing|non-?(?:allied|friendly)|attacker)")
_ALL_BUT = re.compile(r"\bnon-?([a-z]{3,20})")
#: PCs have these traits too, and the rules can see them when the GM is asked.
_SHARED_KINDS = ("tech", "undead", "construct", "robot", "plant", "fungus", "humanoid")
_ALLIES = re.compile(r"\b(?:ally|allies|allied|friendly|willing)\b")
#: Nearly any foe is one of these, so an ability that is limited to them plays as it stands.
_BROAD = re.compile(
    r"\b(?:living|biological|breathing|corporeal|sentient|non-?(?!allied)\w+|\w+ \w+ smaller)"
)
_NARROW = re.compile(
    r"(?<!non-)\b(?:(?:un)?holy|mindless|plant|fungus|construct|incorporeal)\b"
    rf"|\b(?:such|tech|undead|constructs|flying|unauthorized|larger|{vocabulary.CONDITION}"
    r"|(?:or|and) (?:tiny|small|medium|large|huge|gargantuan)|(?:tiny|small) \w+ smaller)\b"
)
_PEOPLE = (
    "creature",
    "crew",
    "character",
    "pc",
    "everyone",
    "anyone",
    "occupant",
    "passenger",
    "member",
)


def count(word: str) -> int:
    return COUNTS.get(word) or int(word)


def dice(text: str) -> str:
    return text.replace(" ", "")


def usual_name(word: str) -> str:
    return OTHER_NAMES.get(word, word)


def damage(token: Token) -> str:
    """Return a damage phrase in our notation. Bleed is always persistent."""
    parts = []
    for part in _DAMAGE_PART.finditer(token.text):
        kind = usual_name(part["type"] or "")
        lasting = "persistent" if part["persistent"] or kind == "bleed" else ""
        parts.append(" ".join(filter(None, (dice(part["amount"]), lasting, kind))))
    return " plus ".join(parts)


def doubled(damage: str) -> str:
    return " plus ".join(
        str(part._replace(dice=part.dice.times(2))) for part in read_damage(damage)
    )


def limit(token: Token) -> str:
    parts = token.parts
    return f"{_TIMES.get(parts['times'], parts['times'])}/{parts['period']}"


def distance(parts: dict[str, str], findings: Findings) -> int:
    """Return a distance, which must be in the owner's own units."""
    if parts["unit"].startswith("zone") != findings.is_ship:
        own, other = ("zones", "feet") if findings.is_ship else ("feet", "zones")
        findings.doubt(f"it gives a distance in {other}, but it is measured in {own}")
        raise NotUnderstood
    return int(parts["size"])


def duration(token: Token, on: str, lexer: Lexer) -> Keys:
    """Return the `rounds` or `until` of something that is given to `on`."""
    parts = token.parts
    if "same" in token.text:
        raise NotUnderstood
    if token.text.endswith(("permanently", "encounter", "combat")):
        return {}
    if parts["rolled"]:
        return {"rounds_dice": dice(parts["rolled"])}
    if parts["count"]:
        return {"rounds": min(count(parts["count"]) * ROUNDS[parts["period"]], LONGEST)}
    if parts["bare"]:
        return {"rounds": 1}
    if not parts["edge"]:
        return {"until": "target-this-turn" if parts["that"] and on != "self" else "turn-end"}
    whose, at_end = parts["whose"], parts["edge"] == "end"
    if whose in ("its", "their", "his", "her", "that"):
        is_own = on == "self"
    elif whose in ("this", "the", "your") or lexer.is_owner(whose):
        is_own = True
    elif re.search(r"(?:target|creature|starship|ship|victim)s?'s?$", whose):
        is_own = False
    else:
        raise NotUnderstood
    if not is_own and at_end and not parts["next"]:
        return {"until": "target-this-turn"}
    if not is_own:
        return {"until": "target-turn-end" if at_end else "target-turn"}
    if not at_end:
        return {"rounds": 1}
    return {"until": "next-turn-end" if parts["next"] else "turn-end"}


def degrees(token: Token) -> tuple[str, ...]:
    """Return the degrees that "on a failure" or "if it critically hits" covers."""
    if token.text.startswith("unless"):
        return DEGREES[:3] if "crit" in token.text else FAILING
    fails = any(word in token.text for word in ("fail", "unsuccessful", "n't succeed"))
    if "crit" in token.text and " or " not in token.text.removesuffix(" or worse"):
        return (CRITICAL_FAILURE,) if fails else (CRITICAL_SUCCESS,)
    return FAILING if fails else PASSING


def who(token: Token, findings: Findings) -> Who:
    """Return whom a phrase such as "each enemy starship" means."""
    parts = token.parts
    noun, determiner = parts["noun"].removesuffix(" of them"), parts["determiner"]
    is_plural = noun.endswith("s") or noun in (
        "crew",
        "everyone",
        "everything",
        "anyone",
        "those",
        "each",
        "any",
        "one",
    )
    is_counted = determiner.startswith(("up to", "two", "three"))
    every = not is_counted and (is_plural or determiner.startswith(("each", "every", "all", "any")))
    side = ""
    if _FOES.search(token.text) or spares_own_kind(token, findings):
        side = "foe"
    elif _ALLIES.search(token.text):
        side = "ally"
    on = "target"
    is_broken = parts["that"] and any("break" in each.keys for each in findings.results)
    if is_broken:
        on = "helmer"
    elif findings.context.hazard and not findings.is_ship and noun in ("starship", "ship"):
        on = "ship"
    elif findings.is_ship and parts["that"]:
        if findings.has_begun or findings.unread:
            raise NotUnderstood
        # It is at the station that the ability has just picked.
        on = "one-aboard"
    elif findings.is_ship and parts["station"]:
        on = vocabulary.station_kind(parts["station"])
    elif findings.is_ship and parts["helming"] and determiner == "one":
        on = "one-aboard"
    elif findings.is_ship and (parts["helming"] or noun == "helmers"):
        on = "helmers"
    elif findings.is_ship and noun.startswith(_PEOPLE):
        on = "crew" if every or is_counted else _one_on_a_ship(parts, findings)
    elif findings.is_ship and noun.startswith("gunner"):
        on = "gunnery"
    elif findings.is_ship and noun == "captain":
        on = "one-aboard"
    elif findings.is_ship and noun == "pilot":
        # The pilot's Piloting check is made for the ship.
        is_for_ship = findings.latest and findings.latest.keys.get("save") == "piloting"
        on = "target" if is_for_ship else "pilot"
    if on != "target":
        is_counted = False
        # All who are aboard one ship are still one target.
        any_ship = "each|any|every" if determiner == "the" or not every else "an?|each|any|every"
        every = bool(re.search(rf"ships|vessels| (?:{any_ship}) ", parts["aboard"]))
    most = count(determiner.split()[-1]) if is_counted else 0
    return Who(on, side, every, every or is_counted, most)


def spares_own_kind(token: Token, findings: Findings) -> bool:
    """Say whether it is as in a gremlin's "non-gremlin creatures", which comes to its foes."""
    spared = _ALL_BUT.search(token.text)
    if spared is None or spared[1] in _SHARED_KINDS:
        return False
    context = findings.context
    return spared[1] in context.kinds or spared[1] in context.owner.lower()


def _one_on_a_ship(parts: dict[str, str], findings: Findings) -> str:
    """Tell "one creature aboard" from "a creature that fails", which is any that was meant."""
    known = findings.latest.on if findings.latest else "target"
    known = findings.victims.on if known not in ABOARD and findings.victims else known
    if known not in ABOARD and parts["determiner"] in ("the", "that") and not findings.victims:
        known = findings.place.get("mentioned", Who()).on
    is_picked = parts["determiner"] == "one" or parts["choice"] or "random" in parts["adjectives"]
    if known in ABOARD and not is_picked:
        return known
    if is_picked or (
        parts["determiner"] in ("a", "an") and (parts["aboard"] or "crew" in parts["noun"])
    ):
        return "one-aboard"
    raise NotUnderstood


def limits_whom(token: Token) -> str:
    """Return "narrow" or "broad" if a phrase means only some creatures or ships, and else ""."""
    if _NARROW.search(token.text) or token.parts["sort"] or token.parts["kin"]:
        return "narrow"
    return "broad" if _BROAD.search(token.text) else ""


def restates_limit(token: Token) -> bool:
    """Say whether a phrase's broad limit, such as "living", was also given earlier in the text."""
    limit = _BROAD.search(token.text)
    return limit is not None and token.source.find(limit[0], 0, token.start) >= 0


def bonus(token: Token) -> Keys:
    parts = token.parts
    names = []
    for words in re.split(r"(?:,? and|,) (?:to )?", parts["to"]):
        words = words.removeprefix("all ")
        first = usual_name(words.split()[0])
        renamed = {"armor": "ac", "attacks": "attack", "saving": "saves", "speeds": "speed"}
        renamed["skill"] = "skills"
        names.append("sensor-range" if first == "sensor" else renamed.get(first, first))
    keys: Keys = {"bonus": dict.fromkeys(names, int(parts["amount"]))}
    if parts["type"] not in ("", "circumstance"):
        keys["type"] = parts["type"]
    if parts["next"] or parts["triggering"]:
        if names != ["attack" if parts["next"] else "ac"]:
            raise NotUnderstood
        keys["once"] = True
    return keys
