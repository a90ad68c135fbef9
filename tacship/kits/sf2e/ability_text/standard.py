"""The standard abilities, of which a stat block prints only the name and a few numbers."""

import re
from collections.abc import Callable
from copy import deepcopy
from itertools import pairwise

from tacship.core.loading.content import bundled
from tacship.core.names import slug
from tacship.kits.sf2e.ability_text import values, vocabulary
from tacship.kits.sf2e.ability_text.findings import Findings
from tacship.kits.sf2e.ability_text.reading import Keys
from tacship.kits.sf2e.ability_text.tokens import Lexer, plain
from tacship.kits.sf2e.content import MINUTE

FOLLOW_UP = re.compile(
    r"(?P<improved>improved )?(?P<name>grab|knockdown|push)(?: (?P<feet>\d{1,2}) feet)?"
)
#: A longer text gives the whole rule, and is read as any other.
_LONGEST = 120
_DC = re.compile(r"(?<!escape )dc (\d{1,2})\b")
_MORE = re.compile(r"\. ([A-Z][^.]{0,120} [a-z]{2,20} [a-z].{0,120})")
_HEALING = re.compile(r"(fast healing|regeneration) (\d{1,3})\b(.*)")
_DEACTIVATED = re.compile(r"\b(?:deactivated|suppressed) by ([^().;]{1,100})")
_ONLY_WHILE = re.compile(r"\((?:only )?((?:while|when|in|within|near) [^()]{1,100})\)")
_SNEAK_ATTACK = re.compile(
    rf"(?:[\w' -]{{1,60}} deals? )?(?:an )?(?:extra |additional )?\+?(?P<dice>{vocabulary.DICE})"
    r"(?: extra| additional)?(?: precision)?(?: extra| additional)?(?: damage)?"
    r"(?: (?:to|against) (?:off-guard|flat-footed) (?:creatures|targets|foes|enemies|starships)"
    r"| to (?:creatures|targets) (?:that|who) are (?:off-guard|flat-footed))?\.?"
)


class Numbers:
    """What a standard ability's short text gives."""

    def __init__(self, findings: Findings, lexer: Lexer, start: int) -> None:
        text = lexer.plain[start:]
        dc = _DC.search(text)
        self.dc = int(dc[1]) if dc else None
        self.text = findings.text[start:].strip(" .")
        self.name = findings.context.name
        self.size = findings.place.get("aura")
        tokens = lexer.tokens(start, len(lexer.plain))
        hurts = [each for each in tokens if each.kind == "damage"]
        listed = (b for a, b in pairwise(tokens) if a.text in ("plus", "and"))
        #: Its owner's abilities that come with the damage, such as a venom.
        self.riders = [each.text for each in listed if each.kind == "ability"]
        self.damage = values.damage(hurts[0]) if hurts else None
        named = [name for name in findings.context.strikes if plain(name).rstrip("s") in text]
        self.strike = slug(max(named, key=len)) if named else None


def _frightful_presence(given: Numbers) -> Keys:
    def frightened(value: int) -> list[Keys]:
        return [{"condition": "frightened", "value": value}]

    return _aura(given, "will") | {
        "success": frightened(1),
        "failure": frightened(2),
        "critical_failure": frightened(4),
        "effect": [{"immune": True, "rounds": MINUTE}],
    }


def _stench(given: Numbers) -> Keys:
    sickened = {"condition": "sickened", "value": 1}
    slowed = {"condition": "slowed", "value": 1}
    note = {"note": "Slowed for as long as it is sickened"}
    return _aura(given, "fortitude") | {
        "critical_success": [{"immune": True, "rounds": MINUTE}],
        "success": [{"immune": True, "rounds": MINUTE}],
        "failure": [sickened],
        "critical_failure": [sickened, slowed, note],
    }


def _aura(given: Numbers, save: str) -> Keys:
    keys = {"cost": "passive", "trigger": "enters-or-starts-turn", "range": given.size}
    return keys | {"save": save, "dc": given.dc}


def _constrict(given: Numbers) -> Keys:
    keys = {"requires": "grabbed", "save": "fortitude", "dc": given.dc, "damage": given.damage}
    return keys | {key: [{"use": given.riders}] for key in ("success", "failure") if given.riders}


def _greater_constrict(given: Numbers) -> Keys:
    keys = _constrict(given)
    return keys | {"failure": [{"condition": "unconscious"}, *keys.get("failure", ())]}


def _trample(given: Numbers) -> Keys:
    note = f"Stride up to double its Speed, and name each creature that it crosses: {given.text}"
    keys = {"save": "reflex", "dc": given.dc, "damage_of": given.strike}
    return keys | {"first": [{"on": "self", "note": note}]}


def _rend(given: Numbers) -> Keys:
    note = "Requires: two hits in a row on that creature with that Strike, this turn"
    keys = {"target": "foe", "after": given.strike, "damage_of": given.strike}
    return keys | {"first": [{"on": "self", "note": note}]}


def _swallowed(given: Numbers) -> list[Keys]:
    note = f"It is inside: {given.text}"
    held: list[Keys] = [{"condition": "grabbed"}, {"condition": "slowed", "value": 1}]
    return [{"damage": given.damage}, *held, {"condition": given.name}, {"note": note}]


def _swallow_whole(given: Numbers) -> Keys:
    keys: Keys = {"requires": "grabbed", "check": ["athletics"], "against": "reflex"}
    keys["at_turn_end"] = [{"damage": given.damage}]
    return keys | {"success": _swallowed(given) if given.damage else None}


def _engulf(given: Numbers) -> Keys:
    note = "Stride up to double its Speed, and name each creature that it crosses"
    keys: Keys = {"save": "reflex", "dc": given.dc, "first": [{"on": "self", "note": note}]}
    keys["at_turn_end"] = [{"damage": given.damage}]
    return keys | {"failure": _swallowed(given) if given.damage else None}


def _buck(given: Numbers) -> Keys:
    thrown = [{"condition": "prone"}, {"note": "It falls off"}]
    return {"cost": "reaction", "save": "reflex", "dc": given.dc, "failure": thrown}


#: Each gives None for a key whose number the text lacks.
STANDARD: dict[str, Callable[[Numbers], Keys]] = {
    "frightful-presence": _frightful_presence,
    "stench": _stench,
    "constrict": _constrict,
    "greater-constrict": _greater_constrict,
    "trample": _trample,
    "rend": _rend,
    "swallow-whole": _swallow_whole,
    "engulf": _engulf,
    "buck": _buck,
}


def read_standard(findings: Findings, lexer: Lexer, start: int) -> Keys | None:
    """Return the keys of the standard ability that this is, if it is one."""
    name, text = plain(findings.context.name), lexer.plain[start:].strip()
    sneak = _SNEAK_ATTACK.fullmatch(text)
    if (
        sneak
        and findings.is_passive
        and (name == "sneak attack" or re.search("guard|footed", text))
    ):
        return _sneak_attack(values.dice(sneak["dice"]), text)
    if name == "ferocity" and "frequency" not in text and (len(text) < 20 or "wounded" in text):
        # It can no longer be used at wounded 3.
        wound = {"on": "self", "condition": "wounded", "value": 1, "stacks_to": 3}
        return {"cost": "reaction", "trigger": "drops-to-zero", "limit": "3/day", "effect": [wound]}
    if len(text) > _LONGEST:
        return None
    if healing := _HEALING.match(name) or _HEALING.match(text) or _HEALING.match(f"{name} {text}"):
        return _healing(healing[2], healing[3].strip(" ."), text)
    if findings.is_ship:
        return None
    if (follow_up := FOLLOW_UP.fullmatch(name)) and not re.search(r"\dd\d|dc", text):
        return _follow_up(follow_up)
    if slug(name) not in STANDARD:
        return None
    keys = STANDARD[slug(name)](Numbers(findings, lexer, start))
    return None if None in keys.values() else keys


def leave_the_rest(findings: Findings, start: int) -> None:
    """Show the GM any sentences that follow the one with a standard ability's numbers."""
    rest = _MORE.search(findings.text, start)
    if rest and slug(findings.context.name) in STANDARD:
        findings.leave(*rest.span(1))
        note = {"on": "self", "note": rest[1]}
        findings.keys["effect"] = [*findings.keys.get("effect", ()), note]


def _healing(amount: str, rest: str, text: str) -> Keys:
    """`rest` follows the amount, which may be in the name and not in the text."""
    effect: list[Keys] = [{"heal": amount}]
    if stopped := _DEACTIVATED.search(f"{rest}. {text}"):
        effect[0]["unless"] = f"it was deactivated by {stopped[1]} since its last turn began"
    elif only := _ONLY_WHILE.search(f"{rest}. {text}"):
        effect[0]["if"] = only[1]
    if rest and not (len(effect[0]) > 1 and re.fullmatch(r"\([^();.]{1,120}\)", rest)):
        effect.append({"note": rest})
    return {"cost": "passive", "trigger": "own-turn-starts", "effect": effect}


def _sneak_attack(dice: str, text: str) -> Keys:
    kind = "" if "damage" in text and "precision" not in text else " precision"
    hit = {"damage": dice + kind, "when": "off-guard"}
    critical = {"damage": values.doubled(dice + kind), "when": "off-guard"}
    return {"after_hit": ["any"], "success": [hit], "critical_success": [critical]}


def _follow_up(named: re.Match[str]) -> Keys:
    entries = bundled("tacship.kits.sf2e", "follow_ups")["follow_ups"]
    entry = next(each for each in entries if slug(each["name"]) == named["name"])
    keys = {key: value for key, value in deepcopy(entry).items() if key not in ("name", "summary")}
    if named["feet"] and named["name"] == "push" and int(named["feet"]):
        keys["success"][0]["value"] = int(named["feet"])
        keys["critical_success"][0]["value"] = 2 * int(named["feet"])
    return keys | {"cost": "free" if named["improved"] else 1}


def follow_up_rider(named: re.Match[str]) -> Keys:
    """Return the outcome of a hit that lists Grab, Knockdown or Push."""
    return {"allows": f"improved-{named['name']}" if named["improved"] else named["name"]}
