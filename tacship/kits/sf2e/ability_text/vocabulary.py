"""The words and small patterns from which the phrases are built."""

import re

from tacship.kits.sf2e.content import DAMAGE_TYPES, SAVES, SIZES, SKILLS


def one_of(*words: str) -> str:
    return f"(?:{'|'.join(words)})"


COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
#: Older names and stat blocks' initials.
OTHER_NAMES = {
    "negative": "void", "positive": "vitality", "electric": "electricity", "b": "bludgeoning",
    "p": "piercing", "s": "slashing", "flat-footed": "off-guard", "off guard": "off-guard",
    "off kilter": "off-kilter", "flat check": "flat", "fort": "fortitude", "ref": "reflex",
    "grappled": "grabbed",
}  # fmt: skip
VALUED = (
    *("clumsy", "doomed", "drained", "enfeebled", "frightened", "glitching", "sickened"),
    *("slowed", "stunned", "stupefied", "wounded"),
)
#: These wear off by rules of their own, so the duration at the end of a list is not theirs.
SELF_TIMED = ("frightened", "sickened", "drained", "doomed", "wounded", "prone", "stunned")
_UNVALUED = (
    *("blinded", "concealed", "confused", "controlled", "dazzled", "deafened", "encumbered"),
    *("fascinated", "fatigued", "flat-footed", "fleeing", "grabbed", "immobilized", "inoperable"),
    *("invisible", "off[- ]guard", "off[- ]kilter", "paralyzed", "petrified", "prone"),
    *("quickened", "restrained", "suppressed", "unconscious", "untethered", "grappled"),
)
CONDITION = one_of(*VALUED, *_UNVALUED)

_DIE = r"[1-9]\d?d(?:100|10|12|20|[2-468])"
DICE = rf"{_DIE}(?: ?[+-] ?(?:{_DIE}|\d{{1,3}})){{0,3}}(?![\dd])"
AMOUNT = rf"(?:{DICE}|[1-9]\d{{0,2}})"
COUNT = rf"(?:[1-9]\d{{0,2}}|{one_of(*COUNTS)})"
DISTANCE = r"(?P<size>\d{1,3})[ -]{1,2}(?P<unit>zones?|foot|feet|ft)"
TYPE = one_of(*DAMAGE_TYPES, "negative", "positive", "electric", "[bps]")
_EXTRA = "(?:extra|additional)"
DAMAGE_PART = (
    rf"(?:an? )?(?:{_EXTRA} )?(?P<amount>{AMOUNT})(?: {_EXTRA})?(?: points? of)?(?: nonlethal)?"
    rf"(?P<persistent> persistent)?(?: (?P<type>{TYPE})\b(?: damage)?| damage)"
)
SAVE = one_of(*SAVES, "fort", "ref")
SKILL = one_of(*SKILLS, "perception")
#: A few words that name something, as in "the void palm's".
NAME = r"[\w-]{1,20}(?: [\w-]{1,20}){0,4}?"
WHOSE = rf"(?:its|their|his|her|your|(?:the |that )?{NAME}'s?)"

OWNERS = rf"(?:(?<=the ){NAME}'s?|(?:that |a )?(?:starship|ship|target)'s)"

_SIZE = one_of(*SIZES)
_ADJECTIVE = one_of(
    *("other", "affected", "triggering", "targeted", "target", "chosen", "selected", "same"),
    *(
        "different",
        "single",
        "first(?= \\w{4,8} in )",
        "nearest",
        "closest",
        "adjacent",
        "nearby",
        "enemy",
        "hostile",
        "opposing",
    ),
    *("(?:un)?holy", "mindless", "plant", "fungus", "construct", "incorporeal", "biological"),
    *("allied", "friendly", "willing", "living", "breathing", "corporeal", "sentient", "tech"),
    *(
        "undead",
        "flying",
        "unwilling",
        "unauthorized",
        "attacking",
        "helming",
        "struck",
        "damaged",
        "random",
        CONDITION,
    ),
    *(r"non-?[a-z]{3,20}", rf"{_SIZE} (?:or|and) (?:smaller|larger|{_SIZE})"),
)
_DETERMINER = one_of(
    *(
        "each(?: of (?:the|its|their|those|these)| such)?",
        "every",
        "all(?: of)?(?: the)?",
        "any",
        "(?:such )?an?",
        "such",
        "one",
        "the",
        "that",
    ),
    *("those", "these", "another", rf"up to {COUNT}", "two", "three"),
)
_SHIP = "(?:starships?|ships?|vessels?)"
NOUN = one_of(
    r"members? of (?:its|their|(?:the|that|an?|each) (?:[\w-]{1,20} ){0,2}?[\w-]{1,20}'s?"
    r"|the) crew",
    *("creatures?", _SHIP, "targets?(?! (?:an?|one|the|each|up|all|two) )", "enemy", "enemies"),
    *("foes?", "opponents?", "ally", "allies", "victims?", "crew(?:s| ?members?)?", "characters?"),
    *(
        "pcs?",
        "attacker|assailant|aggressor|killer|intruder",
        "(?<=the )(?:reader|viewer|listener|observer|trespasser)",
        "(?:spell)?caster(?! level)",
        "(?:effect|spell|attack)'s (?:source|originator|creator)",
        "source of the (?:triggering )?(?:effect|spell|attack|damage)",
        "anyone",
        "every(?:one|thing)",
        "pilot",
        "captain",
        "gunners?",
        "occupants",
        "passengers",
        "helmers",
    ),
    "those",
    "(?:undead|constructs)(?= take| must| are| in )",
    r"each(?: of them)?(?= must| takes| can attempt| \(|[.;])",
    "(?:any|one)(?= that| who)",
    r"(?P<kin>(?<=allied )[a-z-]{3,20})",
)
_THINGS = r"(?:all |any )?(?:unattended |wielded )?(?:object|structure|hazard|vehicle|item|gear)s?"
A_SHIP = rf"(?:{_DETERMINER} )?(?:{_ADJECTIVE} ){{0,2}}(?:{_SHIP}|target)"
STATION = r"(?:battle )?stations?"
NAMED_STATION = one_of(
    *("pilot'?s? console", "generator", "gunnery", "scanners?", "magic conduit", "drone console")
)
HULL = "(?:hull(?: points)?|hp)"
#: Any one word between "each" or "a" and "creature", as in "each marked starship".
_ANY_ADJECTIVE = (
    r"(?P<sort>(?:(?<=\beach )|(?<=\ball )|(?<=\bany )|(?<=\bone )|(?<=\ban )|(?<=\ba ))"
    r"(?!of |the |such |its |few |new )[a-z-]{3,20} (?:or [a-z-]{3,20} )?"
    r"(?=creature|starship|ship|enem|targets))"
)
WHO = (
    rf"(?:(?:{A_SHIP}'s?|its|their) (?=crew|pilot|captain|gunner|attacker|victim)"
    rf"|(?P<determiner>{_DETERMINER}) )?"
    rf"(?P<adjectives>(?:{_ADJECTIVE},? ){{0,3}}|{_ANY_ADJECTIVE})(?P<noun>{NOUN})(?![\w'-])"
    rf"(?P<choice> of {WHOSE} choice(?= aboard| on))?"
    rf"(?:(?:,| and| or|, and|, or) {_THINGS}\b){{0,3}}"
    rf"(?P<helming> (?:helming|at) (?:(?P<that>it\b|them\b|(?:that|the|this) {STATION})"
    rf"|(?:an?|the|{WHOSE}) (?P<station>{NAMED_STATION})(?: {STATION})?"
    rf"|(?:a|any|(?:one of )?{WHOSE}) {STATION}))?"
    rf"(?P<aboard> (?:aboard|on ?board|inside|on|in|of) {A_SHIP}(?![\w'])"
    r"| (?:aboard|on ?board)(?: it| them)?)?"
)

THEY = r"(?:it|they|(?:the|a|that) (?:target|creature|starship|ship|victim)|(?:its|the) pilot)"
THE_ROLL = (
    rf"(?: (?:at |on )?(?:the|this|that|its|their|a|any)(?: {SAVE})?"
    r" (?:saves?|saving throws?|check)(?: against th(?:is|e) (?:aura|ability|effect|damage)"
    r"(?=,| is | are | takes?| also))?)?"
)
STATISTIC = one_of(
    *(
        "ac",
        "armor class",
        "(?:melee |ranged )?attack rolls?",
        "(?:melee|ranged) (?:attacks|strikes)",
        "attacks",
        "attack(?= and damage)",
        "attack(?= the| it\\b)",
        "damage rolls?",
        "skill checks",
        "speeds?",
    ),
    *("(?:all )?(?:saves|saving throws)", rf"{SAVE}(?: saves| saving throws)?", "sensor range"),
    *(rf"{SKILL}(?: checks)?", "(?:all )?checks", "dcs"),
)
WAY = one_of("strides?", "flies", "fly", "swims?", "burrows?", "climbs?", "leaps?", "steps?")
HOW_FAR = (
    r"(?: up to)? (?P<times>once|twice|three times)(?! its| their)"
    r"|(?: a distance)?(?: up to| at)?(?: (?P<speeds>half|double|twice|triple|three times))?"
    r" (?:its|their|his|her)(?: \w{1,8})? speed"
    rf"|(?: up to)? {DISTANCE}"
)
THIS_STRIKE = (
    r"(?:the|this|that|these|each|both|its|the following) (?!next )"
    r"(?:\w{1,12} )?(?:strike|attack)s?"
)
PENALTY = r"(?:(?:the|its|their|[\w-]{1,20}'s|the [\w -]{1,30}'s) )?(?:multiple attack )?penalty"
TO_AVOID = r" to (?:negate|avoid|resist)(?: it| this| th(?:e|is) (?:damage|effect))?(?=[).;]|$)"
TO_HALVE = r" (?:(?:to take|takes?)(?: only)? half|to halve th(?:e|is)) damage"
SAVE_OPENER = one_of(
    r"(?:(?:that|who) succeeds? (?:at|on)|can attempt)"
    rf"(?= an? dc \d{{1,2}} [a-z ]{{8,22}}(?:{TO_HALVE}| takes no damage))",
    r"(?:must |to |(?<=which )can |can (?=attempt an? (?:dc \d{1,2} )?basic)"
    rf"|can (?=attempt an? dc \d{{1,2}} \w{{1,12}} (?:save|check){TO_AVOID}))?"
    r"(?:(?:then|each|also|immediately|all) )?"
    r"(?:attempts?|makes?|rolls?|succeeds?(?: at| on)?|pass)",
    rf"unless {THEY} (?:succeeds?(?: at| on)?|makes?)",
    rf"(?:that|who|if {THEY}) fails?",
    *("on a failed", "with", "based on", "requiring", "depending on"),
)
ENTERS = r"(?:enter(?:s|ing)?|mov(?:es?|ing) into(?= the (?:aura|area)))"
TURN_EDGE = r"(?:start|begin|end)(?:s|n?ing)?"
ITS_TURN = r"(?:its?|it's|their|a) turns?"
THE_AURA = (
    r"(?:the|this|its|their|an?) (?:(?!or |and |must )[\w-]{1,20}(?:'s)? ){0,4}?"
    r"(?:aura|area|emanation|radius|cloud|mist|fog|smoke|haze|miasma|space(?= or ))"
)
ONE_ROLL_FOR_ALL = re.compile(r"\bcompar\w{1,3} [^.]{1,50}\bACs? of (?:up to|each|all|two|both)")
#: A text with none of these words speaks only of its owner.
SOMEONE_ELSE = re.compile(
    r"creature|target|enem|foe|\ball(?:y|ie)|attacker|anyone|whoever|those|victim|opponent|\bpc"
    r"|ships\b|\b(?:an?|each|one|that|triggering|any|other) (?:\w{1,12} ){0,2}(?:star)?ship"
)


def station_kind(words: str) -> str:
    """Return the rules' name for what NAMED_STATION has matched."""
    kinds = {"pil": "pilot", "sca": "scanners", "mag": "conduit", "dro": "drones"}
    return kinds.get(words[:3], words)
