"""The phrases that the reader knows: each kind of token, and the pattern that finds it.

Patterns see lower-case text with plain quotes and hyphens. At each word the first kind that
matches wins. Keep every repeat bounded, so that reading stays linear.
"""

from tacship.kits.sf2e.content import DAMAGE_TYPES, SAVES, SIZES, SKILLS


def one_of(*words: str) -> str:
    return f"(?:{'|'.join(words)})"


COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
#: Older names and stat blocks' initials.
OTHER_NAMES = {
    "negative": "void", "positive": "vitality", "electric": "electricity", "b": "bludgeoning",
    "p": "piercing", "s": "slashing", "flat-footed": "off-guard", "off guard": "off-guard",
    "off kilter": "off-kilter", "fort": "fortitude", "ref": "reflex",
}  # fmt: skip
VALUED = (
    *("clumsy", "doomed", "drained", "enfeebled", "frightened", "glitching", "sickened"),
    *("slowed", "stunned", "stupefied", "wounded"),
)
_UNVALUED = (
    *("blinded", "concealed", "confused", "controlled", "dazzled", "deafened", "encumbered"),
    *("fascinated", "fatigued", "flat-footed", "fleeing", "grabbed", "immobilized", "inoperable"),
    *("invisible", "off[- ]guard", "off[- ]kilter", "paralyzed", "petrified", "prone"),
    *("quickened", "restrained", "suppressed", "unconscious", "untethered"),
)
CONDITION = one_of(*VALUED, *_UNVALUED)

_DIE = r"[1-9]\d?d(?:100|10|12|20|[2-468])"
DICE = rf"{_DIE}(?: ?[+-] ?(?:{_DIE}|\d{{1,3}})){{0,3}}(?![\dd])"
AMOUNT = rf"(?:{DICE}|[1-9]\d{{0,2}})"
COUNT = rf"(?:[1-9]\d{{0,2}}|{one_of(*COUNTS)})"
DISTANCE = r"(?P<size>\d{1,3})[ -]{1,2}(?P<unit>zones?|foot|feet|ft)"
_TYPE = one_of(*DAMAGE_TYPES, "negative", "positive", "electric", "[bps]")
_EXTRA = "(?:extra|additional)"
DAMAGE_PART = (
    rf"(?:an? )?(?:{_EXTRA} )?(?P<amount>{AMOUNT})(?: {_EXTRA})?(?: points? of)?"
    rf"(?P<persistent> persistent)?(?: (?P<type>{_TYPE})\b(?: damage)?| damage)"
)
_SAVE = one_of(*SAVES, "fort", "ref")
SKILL = one_of(*SKILLS, "perception")
#: A few words that name something, as in "the void palm's".
_NAME = r"[\w-]{1,20}(?: [\w-]{1,20}){0,4}?"
_WHOSE = rf"(?:its|their|his|her|your|(?:the |that )?{_NAME}'s?)"

_SIZE = one_of(*SIZES)
_ADJECTIVE = one_of(
    *("other", "affected", "triggering", "targeted", "target", "chosen", "selected", "same"),
    *("single", "nearest", "closest", "adjacent", "nearby", "enemy", "hostile", "opposing"),
    *("allied", "friendly", "willing", "living", "breathing", "corporeal", "sentient", "tech"),
    *("undead", "flying", "unauthorized", "attacking", "struck", "damaged", "random", CONDITION),
    *(r"non-?[a-z]{3,20}", rf"{_SIZE} (?:or|and) (?:smaller|larger)"),
)
_DETERMINER = one_of(
    *("each(?: of the)?", "every", "all(?: of)?(?: the)?", "any", "an?", "one", "the", "that"),
    *("those", "these", "another", rf"up to {COUNT}", "two", "three"),
)
_SHIP = "(?:starships?|ships?|vessels?)"
_NOUN = one_of(
    *("creatures?", _SHIP, "targets?(?! (?:an?|one|the|each|up|all|two) )", "enemy", "enemies"),
    *("foes?", "opponents?", "ally", "allies", "victims?", "crew(?: ?members?)?", "characters?"),
    *("pcs?", "attacker", "anyone", "everyone", "pilot", "occupants", "passengers", "helmers"),
    "those",
    "each(?= must| takes)",
)
_THINGS = r"(?:all |any )?(?:unattended |wielded )?(?:object|structure|hazard|vehicle|item|gear)s?"
_A_SHIP = rf"(?:{_DETERMINER} )?(?:{_ADJECTIVE} ){{0,2}}(?:{_SHIP}|target)"
_STATION = r"(?:battle )?stations?"
WHO = (
    rf"(?:(?:{_A_SHIP}'s?|its|their) (?=crew|pilot)|(?P<determiner>{_DETERMINER}) )?"
    rf"(?P<adjectives>(?:{_ADJECTIVE},? ){{0,3}})(?P<noun>{_NOUN})(?![\w'-])"
    rf"(?:(?:,| and| or|, and|, or) {_THINGS}\b){{0,3}}"
    rf"(?P<helming> (?:helming|at) (?:a|any|(?:one of )?{_WHOSE}) {_STATION})?"
    rf"(?P<aboard> (?:aboard|on ?board|inside|on|in|of) {_A_SHIP}(?![\w'])"
    r"| (?:aboard|on ?board)(?: it)?)?"
)

_THEY = r"(?:it|they|(?:the|a|that) (?:target|creature|starship|ship|victim))"
_THE_ROLL = (
    rf"(?: (?:at |on )?(?:the|this|that|its|their|a)(?: {_SAVE})? (?:saves?|saving throws?|check))?"
)
_NAMED_STATION = one_of(
    *("pilot'?s? console", "generator", "gunnery", "scanners?", "magic conduit", "drone console")
)
_STATISTIC = one_of(
    *("ac", "armor class", "attack rolls?", "attacks", "damage rolls?", "skill checks", "speeds?"),
    *("(?:all )?(?:saves|saving throws)", rf"{_SAVE}(?: saves| saving throws)?", "sensor range"),
    *(rf"{SKILL}(?: checks)?", "(?:all )?checks", "dcs"),
)
_SAVE_OPENER = one_of(
    r"(?:must |to )?(?:(?:then|each|also|immediately|all) )?"
    r"(?:attempts?|makes?|rolls?|succeeds?(?: at| on)?|pass)",
    rf"unless {_THEY} (?:succeeds?(?: at| on)?|makes?)",
    rf"(?:that|who|if {_THEY}) fails?",
    *("on a failed", "with", "based on", "requiring", "depending on"),
)

PHRASES: dict[str, str] = {
    # What the action costs, and how often it can be used.
    "stop": r"\[(?:one|two|three|free)-actions?\]|\[reaction\]|(?:one|any) of the following",
    "recharge": (
        rf"(?:can't|cannot|can not) (?:use|be used|do)[^.;,]{{0,50}}?"
        rf" for (?P<dice>{AMOUNT}) rounds?"
        rf"|recharges?:?(?: in| after)? (?P<short>{AMOUNT})(?: rounds?)?"
    ),
    "limit": (
        r"(?P<times>once|twice|three times|[1-9])(?: times)?(?: per | every | an? | each |/)"
        r"(?P<period>(?:[1-9]\d? )?(?:turn|round|minute|hour|day|week)s?)"
    ),
    "initiative": r"rolls?(?: for)? initiative",
    "bypass": (
        r"(?:(?:this|the) damage |that |which )?(?:ignor|bypass)(?:es|ing) "
        rf"(?:{_WHOSE} )?(?:sp|shield points|shields)"
        r"(?: and (?:directly )?damages (?:hp|hull points))?"
    ),
    # Rolls, and the results of a roll that something depends on.
    "save": (
        rf"(?:(?P<opener>{_SAVE_OPENER}) )?(?:an? )?(?=dc|basic|{_SAVE}(?: dc \d| sav))"
        rf"(?:basic )?(?:dc ?(?:basic )?\d{{1,2}},? )?(?:basic )?(?P<save>{_SAVE})\b"
        r"(?! dc\b(?! \d))"
        r"(?: saving throws?| saves?)?(?:,? dc \d{1,2}| \(dc \d{1,2}\))?"
        r"(?P<half> for half(?: damage)?)?"
    ),
    "check": (
        rf"(?:(?P<opener>{_SAVE_OPENER}) )?(?:an? )?(?:dc ?(?P<dc>\d{{1,2}}) )?"
        rf"(?P<skills>{SKILL}(?:(?:,| or|, or) {SKILL}){{0,3}})"
        rf"(?:(?: check)? (?:against|vs\.?|versus) (?:the |each |{_WHOSE} )?"
        rf"(?P<against>{_SAVE}|perception)(?: dc)?| check)"
    ),
    "attack": r"(?:attack \+(?P<after>\d{1,2})|\+(?P<before>\d{1,2}) (?:to hit|attack))",
    "hull": (
        rf"if (?:it|(?:the|this|any) (?:damage|strike|attack)) (?:reaches|damages|deals damage to) "
        rf"(?:{_WHOSE} |the )?hull(?: points)?|on hull damage"
    ),
    "degree": (
        r"(?:on|with) an? (?:critical(?:ly)? )?(?:failure|success|hit|crit|(?:failed|successful) "
        r"(?:save|saving throw|check|strike))(?: or (?:a )?critical (?:failure|success|hit))?"
        r"|on (?:critical )?(?:failure|success|hit)"
        rf"|(?:if {_THEY}|that|who|which) (?:critically )?(?:fails?|succeeds?)"
        rf"(?: or critically (?:fails?|succeeds?))?{_THE_ROLL}(?! (?:at |on )?an? dc)"
        r"|if (?:the|this) (?:save|check) (?:is a )?(?:critical(?:ly)? )?"
        r"(?:fails|failure|succeeds|success(?:ful)?)"
        r"|if (?:it|(?:the|this|that) (?:strike|attack)) (?:critically )?"
        r"(?:hits|is a (?:critical )?(?:hit|success)|is successful)(?: and deals damage)?"
    ),
    "regardless": (
        r"regardless of (?:the |its |their )?(?:result|outcome|save)"
        r"(?: of (?:the|its|their) (?:save|saving throw))?|whatever the result|either way"
    ),
    "as_degree": r"as (?:a |per )?(?P<degree>(?:critical )?(?:failure|success))",
    # Where.
    "area": (
        rf"(?:(?:in|within) )?(?:an? |the )?{DISTANCE}(?:[ -]radius|[ -]long)?"
        r"[ -](?P<shape>burst|cone|line|emanation|radius|aura)"
    ),
    "range": rf"(?:(?:at|with) a )?(?P<kind>range increment|increment|range):?(?: of)? {DISTANCE}",
    "zone": r"(?:in |into |at )?(?:(?:a|one) zone(?= within)|the (?:targeted|target|chosen) zone)",
    "within": (
        rf"within {DISTANCE}|up to (?P<far>\d{{1,3}}) (?:zones?|feet) away"
        r"|(?:throw|hurl|lob|launche|spit|tosse)s [a-z -]{1,40}? up to (?P<thrown>\d{1,3}) feet"
        rf"|(?:within|in|at) (?:{_WHOSE} )?(?P<sensors>sensor range|sensors)"
        rf"|(?:within|in) (?:{_WHOSE} )?(?P<reach>reach)"
        rf"|(?:within|in|inside|sharing) (?:the same|{_WHOSE}) (?:current )?(?P<here>zone|space)"
        r"|(?P<adjacent>adjacent to)"
    ),
    "word": r"it enters(?= during| along| as)",
    "arrival": (
        r"(?:(?:that|who) )?(?:first )?(?:(?:enter(?:s|ing)?|(?:start|begin|end)(?:s|n?ing)?"
        r"(?: (?:its|their) turns?| (?=or )))(?: (?:in|within|inside))?"
        r"(?: (?:the|this) (?:aura|area|emanation))? ?or )?"
        r"(?:enter(?:s|ing)?|(?:start|begin|end)(?:s|n?ing)? (?:its|their) turns?)"
        r"(?:(?: in| within| inside)? (?:the|this|its) (?:[\w-]{1,20}(?:'s)? ){0,3}?"
        r"(?:aura|area|emanation))?"
    ),
    "direction": r"in the (?:same |opposite )?direction (?:of|as|from) [\w' -]{1,50}?heading",
    # How long.
    "duration": (
        rf"(?:(?:(?:the|this) (?:effect|condition|penalty|duration)s? |that |which )?"
        rf"(?:lasts?|lasting|is) )?"
        rf"(?:for )?(?P<count>{COUNT}) (?P<period>round|minute|hour|day|week)s?(?! after)"
        rf"|until the (?P<edge>end|start|beginning) of (?P<whose>this|the|{_WHOSE})"
        r"(?P<next> next)? turn"
    ),
    "later_dc": (
        r"(?:escape dc \d{1,2}|dc \d{1,2} to (?:escape|force open))"
        r"|repair dc (?P<repair>\d{1,2})|dc (?P<to_repair>\d{1,2}) to repair"
    ),
    "held": (
        r"(?:that )?it has grabbed(?: or restrained)?"
        r"|(?:(?:that|who) (?:is|are) )?grabbed(?: or restrained)? by(?= the| it)"
    ),
    # What happens.
    "points": (
        rf"(?P<amount>{AMOUNT}) "
        r"(?P<pool>temporary (?:hit points?|hp)|(?:hit|hull|shield) points?|hp|sp)"
    ),
    "damage": (
        rf"(?:damage:? )?{DAMAGE_PART}(?:(?:,? (?:plus|and)|,| ?\+) {DAMAGE_PART}){{0,4}}"
        rf"(?P<choice>(?:(?:,| or| and|, or|, and) {_TYPE}\b){{1,3}} damage)?"
    ),
    "increase": (
        rf"(?:the|this) (?:{_TYPE} )?damage "
        rf"(?:increases to|is increased to|becomes) (?P<dice>{DICE})"
    ),
    "share": (
        r"(?P<share>no|half|full|double)(?:(?: the)? damage|(?<!no)(?= on ))"
        r"|(?:is |are )?unaffected|no effect"
    ),
    "push": (
        rf"(?P<verb>push|pull|shov|dragg?|knock|thrown?|hurl)(?:ed|es|e|s|ing)?"
        rf"(?: (?:it|them|the (?:target|creature|starship)))?(?: back| away)? {DISTANCE}"
        r"(?: directly)?(?: back(?:wards?)?| away| closer)?"
    ),
    "approach": rf"(?:moves|flies)(?: up to)? {DISTANCE} towards?",
    "flip": r"(?:switch|revers|flipp?)(?:es|s|ing) (?:the (?:target|starship)'s) heading",
    "bonus": (
        r"(?:an? )?(?P<amount>[+-]\d{1,2})(?:[ -](?:zone|foot))? "
        r"(?:(?P<type>circumstance|status|item) )?(?:(?:bonus|penalty) (?:to|on) |to )?"
        rf"(?:its |their |all )?(?P<next>next )?(?P<to>{_STATISTIC}"
        rf"(?:(?:,| and|, and) (?:to )?{_STATISTIC}){{0,4}})"
        r"(?P<triggering> against the triggering (?:attack|strike))?"
    ),
    "resistance": (
        r"resistance (?P<amount>\d{1,2}) (?:to|against) (?:all damage from )?the triggering "
        r"(?:damage|attack|strike)(?! type)"
    ),
    "immunity": (
        r"(?:temporarily )?immune(?: to (?P<to>[^.,;()]{1,60}?))?"
        rf"(?= for {COUNT} (?:round|minute|hour|day|week))"
    ),
    "stations": (
        rf"(?:(?:one|an?|all|any|each)(?: of)? )?(?:(?:its|their|the {_NAME}'s?|the) )?"
        r"(?:random |unhelmed )?"
        rf"(?:{_STATION}|(?P<named>{_NAMED_STATION})(?: {_STATION})?)"
        rf"(?: (?:on|of|aboard) {_A_SHIP}(?!'))?"
        rf"(?:,? \(?(?:of {_WHOSE} choice|(?:chosen |determined |selected )?(?:at random|randomly)"
        r"|that (?:is|are) unhelmed)\b[,)]?)?"
        r" (?:(?:also |then |to )?(?:becomes?|begins?|starts?|is|are) malfunctioning"
        r"|(?:(?:begins? |starts? )?to )?malfunctions?|gains? the malfunctioning condition)"
    ),
    "strike": (
        rf"(?:(?:makes?|making|attempts?) )?(?P<count>{COUNT}) "
        rf"(?P<name>(?:[\w'-]{{1,20}} ){{0,4}}?)"
        r"(?:strikes?|attacks?(?= against| on| with))\b(?! rolls?)"
    ),
    "condition": (
        rf"(?:knocked |the )?(?P<name>{CONDITION})(?: (?P<value>[1-9])(?! (?:round|minute)))?"
        rf"(?! {_NOUN}\b)(?: condition| to (?:all )?other (?:starships|creatures))?"
    ),
    "who": WHO,
    "distance": DISTANCE,
    "dice": DICE,
    # What makes the rest of its sentence depend on something that the rules cannot test.
    "in_sight": (
        r"(?:that )?(?:it|they) can (?:see|detect|sense|perceive)|of its choice"
        r"|at (?:the end of|any point (?:during|along|in)) "
        r"(?:that|its|the|this) (?:movement|stride|move)"
    ),
    "qualifier": (
        rf"(?:that|who) (?:(?:is|are) (?:already )?{CONDITION}(?: or {CONDITION})?"
        r"|can (?:see|hear|smell|sense|perceive)(?: (?:or|and) (?:see|hear))?)"
    ),
    "until": rf"until|while|(?:for )?as long as|for {DICE} (?:round|minute|hour|day)s",
    "proviso": one_of(
        *("if", "unless", "when", "whenever", "once", "after", "before", "upon", "only"),
        *("(?:each|every|any|the first|the next) time", "for (?:each|every)", "per", "equal to"),
        *("can", "can't", "cannot", "may", "could", "would", "might", "not", r"\w{1,8}n't"),
        *("no longer", "at the (?:start|end|beginning)", "either", "rather than", "instead of"),
        *("each (?:round|turn)", "later", "next", "potentially", "normally", "typically"),
    ),
    # Verbs. One that no result follows is an ordinary word.
    "deals": r"deal(?:s|ing)?|inflict(?:s|ing)?",
    "takes": r"tak(?:es?|ing)|suffer(?:s|ing)?",
    "loses": r"los(?:es?|ing)",
    "gains": r"(?:re)?gain(?:s|ing)?|(?:recover|heal|repair)(?:s|ing)?|restor(?:es?|ing)",
    "becomes": r"is|are|be|becom(?:es?|ing)|falls?|falling|lands?",
    "causes": r"caus(?:es?|ing)|forc(?:es|ing)|knock(?:s|ing)?|leav(?:es|ing)|mak(?:es|ing)"
    r"|render(?:s|ing)|giv(?:es|ing)|grant(?:s|ing)",
    "pronoun": r"it(?:'s)?|they(?:'re)?|them|he|she|(?:which|who)(?= must| takes?| then)",
    "filler": r"also|additionally|in addition|instead|immediately|automatically|both|in any order",
    # Words of the rules that are no part of a phrase above. The GM must be shown them.
    "term": one_of(
        *("damaged?", "bonus", "penalty", "resistance", "weakness", "immune", "saves?", "checks?"),
        *("saving", "dc", "ac", "strikes?", "attacks?", "strides?", "steps?", "speed", "terrain"),
        *("hit points?", "hull points?", "shield points?", "hp", "sp", "actions?", "reactions?"),
        *("flies", "moves?", "teleports?", "boost(?:s|ing)? thrusters", "heading", "cover"),
        *("hidden", "undetected", "malfunction(?:s|ing)?", "exposed", "exposing", "counteracts?"),
        *("persistent", "destroyed", "dies", "casts?", "escapes?", "disrupt(?:s|ed)?", "must"),
        *("push(?:ed|es)", "pull(?:ed|s)", "swims", "burrows", "leaps", "climbs", CONDITION),
        r"[+-]?\d[\w+-]{0,20}",
    ),
    "joiner": r"[,;:()\[\]]|and|but|or|then|plus|except(?: that)?|otherwise",
}
