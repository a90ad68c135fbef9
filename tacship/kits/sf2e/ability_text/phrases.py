"""The phrases that the reader knows: each kind of token, and the pattern that finds it.

Patterns see lower-case text with plain quotes and hyphens. At each word the first kind that
matches wins. Keep every repeat bounded, so that reading stays linear.
"""

from tacship.kits.sf2e.ability_text.result_phrases import RESULT_PHRASES
from tacship.kits.sf2e.ability_text.vocabulary import (
    AMOUNT,
    CONDITION,
    COUNT,
    DICE,
    DISTANCE,
    ENTERS,
    HULL,
    ITS_TURN,
    PENALTY,
    SAVE,
    SAVE_OPENER,
    SKILL,
    STATION,
    THE_AURA,
    THE_ROLL,
    THEY,
    THIS_STRIKE,
    TO_AVOID,
    TO_HALVE,
    TURN_EDGE,
    WHO,
    WHOSE,
    one_of,
)

_DEED = one_of("strike", "stride", "step", "fly", "swim", "climb", "burrow", "boost thrusters")
_RESISTANCES = (
    r"(?:all |any |its |their |the target's )?(?:damage )?resistances?(?=[.,;)]|$| and | \()"
)

PHRASES: dict[str, str] = {
    # What needs no rule of its own, what the action costs, and how often it can be used.
    "no_rule": (
        rf"if (?:the|that|this) {STATION} is helmed"
        r"|after(?:wards?| which(?= it| they| the)| (?:firing|doing so|this|that|the attack)(?=,))"
        r"|when it (?:arrives|lands|does so|does|appears|reappears)(?=,)|on this strike(?=,)"
        r"|(?:uses?|spends?) (?:its|each|every|an?|one|two|\d) (?:first |second |third |last )?"
        r"(?:of its )?actions? to"
        r"|(?:just )?before (?:(?:it's|it is|being) (?:destroyed|wrecked)|it dies|dying)(?=,)"
        r"|(?:with|for|as|on) its (?:first|second|third|last) action|on its initiative"
        r"|(?:expend|mag|magazine|capacity|usage|reload|upgrades) \d{1,3}"
    ),
    "extra_action": (
        r"can (?:only )?use (?:the|this|its) (?:extra|additional) action (?:only )?(?:to|for) "
        rf"(?P<deeds>{_DEED}(?:(?:,| or|, or) {_DEED}){{0,4}})(?=[.;)]|$)"
    ),
    "unhelmed": (
        rf"if (?:the|that|this) {STATION} is(?: unhelmed|n't helmed| not helmed| unmanned), "
        r"the (?:starship|ship|target)(?: itself)? (?:attempts|makes|rolls) the sav(?:e|ing throw)"
        r"(?: instead| itself)?"
    ),
    "stop": r"\[(?:one|two|three|free)-actions?\]|\[reaction\]|(?:one|any) of the following",
    "recharge": (
        rf"(?:can't|cannot|can not) "
        rf"(?:(?:use(?! (?:\w{{1,12}} )?(?:re)?actions\b| (?:any|its) reaction)"
        rf"|be used|do)[^.;,]{{0,50}}?"
        rf"|[^.;,]{{1,40}}? again) for (?P<dice>{AMOUNT}) rounds?"
        rf"|can (?:only )?(?:use|do)[^.;,]{{0,40}}? once every (?P<every>{DICE}) rounds"
        rf"|recharges?:?(?: in| after)? (?P<short>{AMOUNT})(?: rounds?)?"
    ),
    "limit": (
        r"(?P<times>once|twice|three times|[1-9])(?: times)?(?: per | every | an? | each |/)"
        r"(?P<period>(?:[1-9]\d? )?(?:turn|round|minute|hour|day|week)s?)"
    ),
    "initiative": r"rolls?(?: for)? initiative",
    "bypass": (
        r"(?:(?:this|the) damage |that |which )?(?:ignor|bypass)(?:es|ing) "
        rf"(?:{WHOSE} )?(?:sp|shield points|shields)"
        rf"(?: and (?:directly )?damages (?:hp|hull points)| and {_RESISTANCES})?"
        r"|(?:(?:this|the) damage |that |which )?(?:ignor|bypass)(?:es|ing) "
        rf"{_RESISTANCES}(?: and (?:shield points|shields))?"
        rf"|(?:(?:this|the) damage is (?:dealt|applied) )?directly to (?:{WHOSE} )?{HULL}"
    ),
    "shields_only": (
        rf"(?:(?:this|the) damage |that |which )(?:only|can only) (?:affects?|damages?|reduces?) "
        rf"(?:{WHOSE} )?(?:sp|shield points|shields)|to (?:{WHOSE} )?(?:sp|shield points) only"
        r"|(?<=damage )to (?:its|their|the target's) shield points(?=[.,]| \(| with a)"
    ),
    "exception": (
        r"(?:enemies|creatures|targets|starships|foes|those) with starship immunities "
        r"(?:aren't|are not) immune to (?:this|the|it)(?: \w{1,12})?(?: damage)?"
        r"|(?:(?:this|the) (?:damage |effect )?)?(?:ignor|bypass)(?:es|ing) starship immunities"
        r"|(?:this|the) (?:\w{1,12} )?(?:damage|effect|ability) (?:can )?"
        r"(?:affects?|harms?|damages?)[\w ]{0,40}(?:even|despite|regardless)[\w ]{0,30}"
        r" starship immunities"
        r"|starship immunities (?:don't|do not) apply(?: (?:to|against) th(?:is|e) \w{1,12})?"
    ),
    # What is said of the Strikes that it makes.
    "strike_terms": (
        r"(?:each )?(?:with|at|(?:gain|tak)(?:e?s?|ing)) an? (?P<amount>[+-]\d{1,2})"
        r"(?: circumstance| status)? (?:bonus|penalty)"
        r"(?: (?:to|on) (?:(?:its|the) attack rolls? (?:for|on|with) )?(?:each of )?"
        rf"(?:{THIS_STRIKE}(?:'s attack)?(?: rolls?)?|each|hit)|(?! (?:to|on) ))"
        rf"|(?P<off_guard>(?:is|are) (?:off[- ]guard|flat-footed) (?:to|against|for) {THIS_STRIKE})"
        r"(?! until| for)"
        r"|(?P<apart>each (?:against|targeting) a different (?:target|creature|starship|foe|enemy))"
        r"|(?P<same>(?:each |all |both )?(?:at|using|with) (?:its|their|the) (?:current|same) "
        r"multiple attack penalty"
        rf"|{PENALTY} (?:(?:doesn't|does not|only) increases?|increases only) "
        r"(?:until )?(?:after|until|once)[^.;]{1,90})"
        rf"|(?:{THIS_STRIKE}|each|both|they|all \w{{1,8}}(?: attacks| strikes)?) counts? "
        rf"towards? {PENALTY}(?: as normal| normally)?"
    ),
    # Rolls, and the results of a roll that something depends on.
    "save": (
        rf"(?:(?P<opener>{SAVE_OPENER}) )?"
        r"(?:an? (?:successful (?=[^.;]{1,40} (?:halves|negates)))?)?"
        rf"(?=dc|basic|{SAVE}(?: dc \d| sav))"
        rf"(?:basic )?(?:dc ?(?:basic )?\d{{1,2}},? )?(?:basic )?(?P<save>{SAVE}|flat check)\b"
        r"(?! dc\b(?! \d))"
        r"(?: saving throws?| saves?)?(?:,? dc \d{1,2}| \(dc \d{1,2}\))?"
        rf"(?P<half> for half(?: damage)?| half(?=\))"
        rf"| halves(?: th(?:e|is) damage)?|{TO_HALVE})?"
        rf"(?P<negates> negates(?! the| it)|{TO_AVOID}| takes no damage"
        r"| negates [^.;()]{1,60} and halves the damage"
        r"|(?<=damage) and (?:negates?|prevents?|avoids?|(?:is|are|does|do)(?:n't| not))"
        r" [^.;()]{1,60})?"
    ),
    "check": (
        rf"(?:(?P<opener>{SAVE_OPENER}) )?(?:an? )?(?:dc ?(?P<dc>\d{{1,2}}) )?"
        rf"(?P<skills>{SKILL}(?:(?:,| or|, or) {SKILL}){{0,3}})"
        rf"(?:(?: check)? (?:against|vs\.?|versus) (?:the |each |{WHOSE} )?"
        rf"(?P<against>{SAVE}|perception|{SKILL}(?= dc))(?: dc)?"
        rf"| check(?P<negates>{TO_AVOID})?)"
    ),
    "attack": (
        r"attack \+\d{1,2}|\+\d{1,2} (?:to hit|attack(?! rolls))"
        r"|mak(?:es|ing) an? (?:melee |ranged )?attack(?: roll)? with an? \+\d{1,2} modifier"
        r"|(?:(?:mak(?:es|ing) an? (?:melee |ranged )?(?:strike|attack)(?: roll)?|attacks|strikes)"
        r"(?: (?:against |on )?(?:it|the (?:triggering )?(?:creature|starship|target)))? )?"
        r"(?:with an attack (?:modifier|bonus) of \+\d{1,2}"
        r"|with an? \+\d{1,2} attack (?:modifier|bonus))"
    ),
    "hull": (
        r"if (?:it|this|(?:the|this|any) (?:damage|strike|attack)) (?:hits and )?"
        rf"(?:reaches|damages|reduces|deals (?:any )?damage to) (?:{WHOSE} |the )?{HULL}"
        rf"|(?:if {THEY}|(?<=ship )that|(?<=ships )that) "
        rf"(?:takes? (?:any )?damage to (?:its|their)|loses?(?: any)?) {HULL}"
        r"(?: (?:from|as a result of) th(?:e|is) \w{1,8})?"
        rf"|if {THEY} takes (?:any )?hull(?: point)? damage"
        rf"|if (?:its|an? \w{{1,9}}'s|the \w{{1,9}}'s) {HULL} (?:is|are) damaged|on hull damage"
    ),
    "degree": (
        r"(?:(?:up)?on|with|(?:that|who) (?:rolls?|gets?)) an? (?:critical(?:ly)? )?"
        r"(?:failure|success|hit|crit|(?:failed|successful) (?:save|saving throw|check|strike)"
        r"|fail)(?: or (?:(?:a )?critical (?:failure|success|hit)|worse))?"
        r"|an? (?:critical )?(?:failure|failed save)(?: means|(?= (?:also )?(?:causes|leaves)))"
        rf"|if unsuccessful|should {THEY} (?:critically )?fail{THE_ROLL}"
        r"|(?:critically )?failing (?:the|this|its|their) (?:save|saving throw)"
        rf"|(?:that|who) (?:doesn't|don't) succeed{THE_ROLL}(?! (?:at |on )?an? dc)"
        r"|on (?:critical )?(?:failure|success|hit)"
        rf"|unless {THEY} (?:critically )?succeeds?{THE_ROLL}(?! (?:at |on )?an? )"
        rf"|(?:(?:if|once) {THEY}|(?:for (?:each|every) \w{{1,9}} )?that|who"
        rf"|which) (?:critically )?"
        r"(?:fails?|succeeds?|(?<!it )failed|(?<!it )succeeded)"
        rf"(?: or critically (?:fails?|succeeds?))?{THE_ROLL}(?! (?:at |on )?an? dc)"
        r"|(?:that is |that's )?(?:critically )?(?:hit|damaged) by (?:this|that|the) "
        r"(?:strike|attack)"
        r"|if (?:the|this) (?:save|check) (?:is a )?(?:critical(?:ly)? )?"
        r"(?:fails|failure|succeeds|success(?:ful)?)"
        r"|if (?:it|(?:the|this|that) (?P<weapon>(?:[a-z-]{2,20} ){1,3}?)?(?:strike|attack)) "
        r"(?:critically )?"
        r"(?:hits|is a (?:critical )?(?:hit|success)|is successful)(?: and deals damage)?"
    ),
    "regardless": (
        r"regardless of (?:the |its |their )?(?:result|outcome|save)"
        r"(?: of (?:the|its|their) (?:save|saving throw))?|whatever the result|either way"
        r"|whether (?:or not (?:it|they) succeeds?|(?:it|they) (?:succeeds? or fails?"
        r"|fails? or succeeds?)|or not (?:it|the (?:strike|attack)) hits)"
    ),
    "as_degree": r"as (?:a |per )?(?P<degree>(?:critical )?(?:failure|success))",
    # Where.
    "area": (
        rf"(?:(?:in|within) )?(?:an? |the )?{DISTANCE}(?:[ -]radius|[ -]long)?"
        r"[ -](?P<shape>burst|cone|line|emanation|radius|aura)"
        r"(?:(?<=radius)(?:,? \d{1,3}-foot[ -](?:tall|high))? (?:cylinder|column|sphere))?"
    ),
    "range": rf"(?:(?:at|with) a )?(?P<kind>range increment|increment|range):?(?: of)? {DISTANCE}",
    "zone": r"(?:in |into |at )?(?:(?:(?:a|one) zone|(?:up to )?(?:two|three) zones)(?= within)"
    r"|the (?:targeted|target|chosen) zone)",
    "within": (
        rf"within {DISTANCE}|up to (?P<far>\d{{1,3}}) (?:zones?|feet) away"
        r"|(?:throw|hurl|lob|launche|spit|tosse)s [a-z -]{1,40}? up to (?P<thrown>\d{1,3}) feet"
        rf"|(?:within|in|at) (?:{WHOSE} )?(?P<sensors>sensor range|sensors)"
        rf"|(?:within|in) (?:{WHOSE} )?(?P<reach>reach)"
        rf"|(?P<adjacent>adjacent to|(?:(?:within|in) {WHOSE}|its) "
        r"(?:zone|space|area) (?:or|and) "
        r"(?:an |any |all |each |both )?adjacent (?:zone|space|square)s?)"
        rf"|(?:within|in|inside|sharing) (?:the same|{WHOSE}) (?:current )?(?P<here>zone|space)"
    ),
    "word": (
        r"it enters(?= during| along| as)|(?:(?<=zone )|(?<=space ))it enters"
        r"|at once|(?<=[)e] )once(?= to each)|next to|if possible|once (?:more|again)"
        r"|potentially(?=[^,.;]{1,60} (?:based|depending) on )"
    ),
    "arrival": (
        rf"(?:(?:that|who) )?(?:first )?(?:(?:{ENTERS}|{TURN_EDGE}(?: {ITS_TURN})?)"
        rf"(?: in| within| inside)?(?: {THE_AURA})?,? or (?:that |who )?)?"
        rf"(?:{ENTERS}|{TURN_EDGE} {ITS_TURN})"
        rf"(?:(?: in| within| inside)? {THE_AURA}| there| (?:in|within|inside) it)?"
    ),
    "direction": (
        r"(?:in the (?:same |opposite )?direction (?:opposite )?(?:of|as|from|to|opposite)|along"
        r"|opposite(?: to)?) [\w' -]{1,50}?heading"
    ),
    # How long.
    "duration": (
        rf"(?:(?:(?:the|this|these) (?:effect|condition|penalty|duration)s? |that |which "
        r"|the (?:confusion|blindness|deafness|paralysis|fascination) (?=last)"
        r"|th(?:ese|is) (?=last))?"
        rf"(?:lasts?|lasting|is) )?"
        rf"(?:for )?(?:the next )?(?:(?P<rolled>{DICE})(?= round)|(?P<count>{COUNT})) (?P<period>"
        r"round|minute|hour|day|week)s?(?! after)"
        r"|(?:until (?:the )?|(?<=next attack roll )before the |(?<!the )(?=end of))"
        r"(?P<edge>end|start|beginning) of "
        rf"(?P<whose>this|the|that|{WHOSE})"
        r"(?P<next> next)? turn"
        r"|for (?:(?P<that>that turn)|the rest of (?:the|this) turn|(?P<bare>round))"
        r"|(?<=quickened )this turn|for the same duration|permanently(?= on a critical|[.,;)]|$)"
        r"|(?:until the end|for the (?:rest|remainder)) of the (?:encounter|combat)"
    ),
    "later_dc": (
        r"(?:escape dc \d{1,2}|dc \d{1,2} to (?:escape|force open))"
        r"|repair dc (?P<repair>\d{1,2})|dc (?P<to_repair>\d{1,2}) to repair"
    ),
    "held": (
        r"(?:that )?it has (?:(?:engulfed|swallowed)(?: or grabbed)?|grabbed(?: or restrained)?)"
        r"|(?:(?:that|who) (?:is|are) |(?<!\bbe )(?<!\bis )(?<!become )(?<!becomes ))"
        r"grabbed(?: or restrained)? by(?= the| it)"
    ),
    **RESULT_PHRASES,
    "who": WHO,
    "distance": DISTANCE,
    "dice": DICE,
    # What makes the rest of its sentence depend on something that the rules cannot test.
    "in_sight": (
        r"(?:(?:that )?(?:it|they)|that the [\w-]{1,20}(?: [\w-]{1,20})?) "
        r"can (?:see|detect|sense|perceive)|of its choice"
        r"|(?:at (?:the end of|any (?:point|time) (?:during|along|in))|during|after) "
        r"(?:that|its|the|this|their) (?:movement|stride|move|flight)"
    ),
    "qualifier": (
        rf"(?:that|who) (?:is|are) (?:already )?{CONDITION}(?: or {CONDITION})?"
        r"|(?:that|who|and) can (?:see|hear|smell|sense|perceive|detect|understand)"
        r"(?: (?:or|and) (?:see|hear))?"
        r"|(?:that|who) (?:isn't|aren't|doesn't|don't|can't|is not|are not|can)"
    ),
    "until": rf"until|while|(?:for )?(?:as|so) long as|for {DICE} (?:round|minute|hour|day)s",
    "proviso": one_of(
        r"on an? (?:result of )?\d{1,2}(?:(?: or | to |-)(?:\d{1,2}|higher|lower|more|less))?(?=,)",
        *(
            "if",
            "unless",
            "when",
            "whenever",
            "once",
            "after",
            r"before(?! \w{2,15}ing\b)",
            "upon",
            "only",
        ),
        *("(?:each|every|any|the first|the next) time", "for (?:each|every)", "per", "equal to"),
        *("can", "can't", "cannot", "may", "could", "would", "might", "not", r"\w{1,8}n't"),
        *(
            "each of which(?! must| can| takes)",
            "no longer",
            "at the (?:start|end|beginning)",
            "either",
            "rather than",
            rf"instead of(?! (?:being )?{CONDITION})",
        ),
        *(
            "each (?:round|turn)",
            "never",
            "provided(?= that| it| the)",
            "later",
            "next",
            "potentially",
            "normally",
            "typically",
        ),
    ),
    # Verbs. One that no result follows is an ordinary word.
    "deals": r"deal(?:s|ing)?|inflict(?:s|ing)?",
    "takes": r"tak(?:es?|ing)|suffer(?:s|ing)?",
    "loses": r"los(?:es?|ing)",
    "gains": r"(?:re)?gain(?:s|ing)?|(?:recover|heal|repair)(?:s|ing)?|restor(?:es?|ing)",
    "becomes": r"is|are|be|being|becom(?:es?|ing)|falls?|falling|lands?|landing",
    "causes": r"caus(?:es?|ing)|forc(?:es|ing)|knock(?:s|ing)?|leav(?:es|ing)|mak(?:es|ing)"
    r"|render(?:s|ing)|giv(?:es|ing)|grant(?:s|ing)",
    "pronoun": (
        r"it(?:'s)?|they(?:'re)?|them|s?he(?:'s)?|each of which(?= must| can| takes)"
        rf"|which(?= is (?:also )?{CONDITION})"
        r"|(?:which|who)(?= must| takes?| then| (?:re)?gains?| becomes?)"
    ),
    "filler": (
        rf"instead(?: of (?:being )?{CONDITION}(?: [1-9])?)?"
        r"|also|as well(?! as)|additionally|in addition|immediately|automatically|both|in (?:any"
        r"|either) order"
    ),
    # Words of the rules that are no part of a phrase above. The GM must be shown them.
    "term": one_of(
        *("damaged?", "bonus", "penalty", "resistance", "weakness", "immune", "saves?", "checks?"),
        *("saving", "dc", "ac", "strikes?", "attacks?", "strides?", "steps?", "speed", "terrain"),
        *("hit points?", "hull points?", "shield points?", "hp", "sp", "actions?", "reactions?"),
        *("flies", "moves?", "teleports?", "boost(?:s|ing)? thrusters", "heading", "cover"),
        *("hidden", "undetected", "malfunction(?:s|ing)?", "exposed", "exposing", "counteracts?"),
        *("persistent", "destroyed", "dies", "casts?", "escapes?", "disrupt(?:s|ed)?", "must"),
        *("push(?:ed|es)", "pull(?:ed|s)", "swims", "burrows", "leaps", "climbs", CONDITION),
        *("avoid(?:s|ing)?", "prevent(?:s|ing)?", "negat(?:es?|ing)", "doubled?", "halved?"),
        *("half(?! of| an?\\b)", "twice", "each (?:minute|hour|day)"),
        r"(?:each|every) (?:additional |further )?\d{1,2} (?:minutes|hours|days)",
        r"[+-]?\d[\w+-]{0,20}",
    ),
    "joiner": r"[,;:()\[\]]|and|but|or|then|plus|except(?: that)?|otherwise",
}
