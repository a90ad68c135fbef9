"""The phrases for what an ability does. They are among `phrases.PHRASES`, and follow its rules."""

from tacship.kits.sf2e.ability_text.vocabulary import (
    A_SHIP,
    AMOUNT,
    CONDITION,
    COUNT,
    DAMAGE_PART,
    DICE,
    DISTANCE,
    HOW_FAR,
    NAME,
    NAMED_STATION,
    NOUN,
    OWNERS,
    SAVE,
    STATION,
    STATISTIC,
    TYPE,
    VALUED,
    WAY,
    WHOSE,
    one_of,
)

RESULT_PHRASES: dict[str, str] = {
    "leech": (
        r"(?:(?:a|an) (?:number|amount) of )?(?P<pool>temporary (?:hit points|hp)"
        r"|(?:hit|hull|shield) points|hp|sp) equal to (?P<half>half )?(?:of )?the (?:total )?"
        rf"(?:amount of )?(?:{TYPE} )?damage(?: (?:it )?(?:dealt|deals|taken))?(?! dice)"
        r"|(?P<drained>(?:an equal (?:number|amount) of|the same (?:number|amount) of|that many) "
        r"(?:(?:shield|hull|hit) points|[sh]p)|(?:(?:shield|hull) points|[sh]p) equal to "
        r"(?:the (?:amount|number|shield points)|those) "
        r"(?:lost|drained)|(?:the same|an equal) (?:number|amount)(?=[.,;]|$))"
    ),
    "points": (
        rf"(?P<amount>{AMOUNT}) (?:temporary (?=shield))?"
        r"(?P<pool>temporary (?:(?:hit|hull) points?|hp)|(?:hit|hull|shield) points?|hp|sp)"
    ),
    "damage": (
        rf"(?:damage:? )?{DAMAGE_PART}(?:(?:,? (?:plus|and)|,| ?\+) {DAMAGE_PART}){{0,4}}"
        rf"(?P<choice>(?:(?:,| or| and|, or|, and) {TYPE}\b){{1,3}} damage)?"
    ),
    "increase": (
        rf"(?:(?:the|this|that) (?:[\w-]{{1,20}}(?:'s)? )?damage(?: of (?:the|this|that) strike)?) "
        rf"(?:increases to|is increased to|becomes) (?P<dice>{DICE})(?: {TYPE}\b)?(?: damage)?"
    ),
    "share": (
        r"(?P<share>no|half|full|double)(?:(?: the| that| as much)? damage|(?<!no)(?= on )"
        r"| as much| that amount)"
        r"|(?:is |are )?unaffected|no effect"
        r"|(?:the|this) damage is (?P<changed>halved|doubled)"
    ),
    "push": (
        rf"(?P<verb>push|pull|shov|dragg?|knock|thrown?|hurl)(?:ed|es|e|s|ing)?"
        rf"(?: (?:it|them|the (?:target|creature|starship)))?(?: back| away)?(?: up to)? {DISTANCE}"
        r"(?: directly)?(?: back(?:wards?)?| away| closer(?! to))?"
        rf"|(?P<reeled>pull|dragg?)(?:ed|s|ing)?(?: (?:it|them|the (?:target|creature|starship)))?"
        rf" (?:into {WHOSE}(?: new| current)? zone"
        r"|(?=adjacent to |next to )\w{1,8} to (?:it(?:self)?"
        r"|the [\w-]{1,20}))"
    ),
    "approach": rf"(?:moves|flies)(?: up to)? {DISTANCE} towards?",
    "move": (
        rf"(?:(?:{WAY}(?:(?:,| or|, or) {WAY}){{0,3}}|moves?|boosts? thrusters)(?:{HOW_FAR})"
        rf"|{WAY}(?:(?:,| or|, or) {WAY}){{1,3}}|strides?|boosts? thrusters"
        r"|(?:steps?|flies|swims|burrows|leaps)(?=[,.;]| and | then |$))"
        r"(?: in a straight line)?"
    ),
    "turn": r"changes? heading",
    "flip": (
        r"(?:switch|revers|flipp?|chang)(?:es|s|ing) (?:the (?:target|starship)'s) heading"
        r"|(?:its|the (?:target|starship)'s) heading (?:is )?(?:reverse|flip|switche)(?:s|d|ped)"
    ),
    "misses": (
        r"the (?:triggering )?(?:strike|attack) "
        r"(?:(?:automatically )?misses|has no effect|is negated)(?=[.;,)]|$)"
    ),
    "save_bonus": (
        r"an? (?P<amount>[+-]\d{1,2}) (?:(?P<type>circumstance|status|item) )?(?:bonus|penalty) "
        rf"(?:to|on) (?:th(?:e|is|at|ese)|its|their) (?:{SAVE} )?(?:save|saving throw)s?"
        r"(?: against th(?:is|e) (?:ability|effect))?(?=[.,;)]|$| if )"
    ),
    "bonus": (
        r"(?:an? )?(?P<amount>[+-]\d{1,2})(?:[ -](?:zone|foot))? "
        r"(?:(?P<type>circumstance|status|item) )?(?:(?:bonus|penalty) (?:to|on) |to )?"
        rf"(?:its |their |all )?(?P<next>next )?(?P<to>{STATISTIC}"
        rf"(?:(?:,| and|, and) (?:to )?{STATISTIC}){{0,4}})"
        r"(?P<triggering> against (?:the|that|this) (?:triggering )?(?:attack|strike))?"
    ),
    "reduced": (
        r"(?:(?:has|have|reduc(?:es?|ing)) )?(?:its|their|the (?:target|creature|starship)'s) "
        r"(?P<to>speed"
        r"|sensor range)s?"
        rf" (?:(?:is |are )?reduced )?by (?:{DISTANCE}|(?P<zones>[1-9])(?= until| for|[.,;]|$))"
    ),
    "all_shields": r"all (?:of )?(?:its |their )?(?:remaining )?(?:shield points|sp)",
    "new_amount": (
        r"(?:an? |the (?:penalty|bonus) (?:is|becomes|increases to) )?(?P<amount>[+-]\d{1,2})"
        r"(?: penalty| bonus)?(?= on a critical|(?<=\d)(?:[.;)]|$)"
        r"|(?:(?<=is [+-]\d)|(?<=to [+-]\d)|(?<=becomes [+-]\d)),? and (?:the|it|its|each) )"
    ),
    "resistance": (
        r"resistance \d{1,2} (?:to|against) (?:all damage from )?(?:the triggering|that|this) "
        r"(?:damage|attack|strike)(?! type)"
        r"|(?:reduc(?:es|ing) the (?:triggering )?damage(?: (?:it takes|taken|dealt))?"
        rf"|the (?:triggering )?damage is reduced) by {AMOUNT}"
    ),
    "immunity": (
        r"(?:temporarily )?immune(?: to (?P<to>[^.,;()]{1,60}?))?"
        rf"(?= for {COUNT} (?:round|minute|hour|day|week)| until the (?:start|end))"
    ),
    "stations": (
        r"(?:ha(?:s|ve) )?(?:(?:one|two|three|an?|all|any|each)(?: of)? )?"
        rf"(?:(?:its|their|(?P<owner>(?:the )?{OWNERS})|the|that) )?"
        r"(?:random(?:ly (?:chosen|determined|selected))? |unhelmed |triggering |affected "
        r"|nearest |closest |targeted |chosen )?"
        rf"(?:{STATION}|(?P<named>{NAMED_STATION})(?: and (?P<also>{NAMED_STATION}))?"
        rf"(?: {STATION})?)"
        r"(?P<in_area> (?:within|in) the (?:affected )?area)?"
        r"(?: (?:that )?(?:it|they|the (?:triggering )?creature) (?:is helming|are helming|helms))?"
        rf"(?: (?:on|of|aboard) {A_SHIP}(?!'))?"
        rf"(?:,? \(?(?:of {WHOSE} choice|(?:chosen |determined |selected )?(?:at random|randomly)"
        r"|that (?:is|are) unhelmed)\b[,)]?)?"
        r" (?:(?:also |then |to )?(?:becomes?|begins?|starts?|is|are) malfunctioning"
        r"|(?:also |(?:begins? |starts? )?to )?malfunctions?|gains? the malfunctioning condition)"
    ),
    "repair": (
        rf"(?:repair|fix)(?:e?s|ing) (?:one|a) (?:of {WHOSE} )?(?:malfunctioning )?{STATION}"
        r"|(?:remov(?:es|ing)|end(?:s|ing)) the malfunctioning condition (?:from|on) "
        rf"(?:one|a) (?:of {WHOSE} )?{STATION}"
        rf"|one (?:of {WHOSE} )?malfunctioning {STATION} is (?:repaired|fixed)"
        rf"|one (?:of {WHOSE} )?(?:malfunctioning )?{STATION}(?: of {WHOSE} choice)? "
        r"(?:is no longer|stops|ceases) malfunctioning"
        r"|(?:remov(?:es|ing)|end(?:s|ing)|clear(?:s|ing)) one (?:of its )?malfunctions?(?!')"
    ),
    "staunch": (
        r"(?:stops? taking|(?:is|are) no longer taking|no longer takes?|recovers? from"
        r"|(?<=and )(?:ends?|removes?|loses?)|(?<=, )(?:ending|removing)) (?:any |all )?"
        rf"(?:of )?(?:its |their )?persistent (?:(?P<type>{TYPE}) )?damage"
        r"(?: (?:it has|they have|(?:on|affecting) (?:it|them)))?(?=[.,;]|$)"
    ),
    "strike": (
        rf"(?:(?:makes?|making|attempts?) (?:up to )?)?(?P<count>{COUNT}) "
        rf"(?P<name>(?:(?!(?:with|by|this|the|that|its|an?) )[\w'-]{{1,20}} ){{0,4}}?)"
        r"(?:strikes?|attacks?(?= against| on| with))\b(?! rolls?)(?: once(?= against))?"
    ),
    "worsens": (
        rf"(?:increas(?:es?|ing) (?:the value of )?(?:its|their|his|her"
        rf"|the) (?P<name>{one_of(*VALUED)})"
        r"(?: condition(?:'s)?)?(?: value)?"
        rf"|(?:its|their) (?P<own>{one_of(*VALUED)})(?: condition(?:'s)?)?(?: value)? increases)"
        r" by (?P<value>[1-4])(?:,? \(?(?:(?:up )?to a )?maximum (?:of )?(?:[a-z]{1,10} )?"
        r"(?P<most>[1-9])\)?)?"
    ),
    "unseen": (
        r"(?:hidden|concealed) (?:from|to) (?:that|the) (?:starship|ship|creature|target)(?![\w'])"
    ),
    "caught": (
        r"off[- ]guard (?:to|against) (?:the next (?:strike|attack)"
        rf"(?: made against (?:it|them)| (?:that )?(?P<maker>it|the {NAME}) makes"
        r"(?: against (?:it|them))?)?"
        rf"|(?P<whose>{WHOSE}) next (?:strike|attack))"
        rf"(?: this turn| before the end of {WHOSE}(?P<next> next)? turn)?(?=[.,;)]|$)"
    ),
    "condition": (
        rf"(?:knocked |the )?(?P<name>{CONDITION})(?: (?P<value>[1-9])(?! (?:round|minute)))?"
        r"(?P<stacking>,? \(?or increases? (?:its|their) [a-z]{6,10} (?:condition |value ){1,2}"
        r"by (?P<more>[1-4])(?: if (?:it's |it is )?already [a-z]{6,10})?"
        r"(?:,? \(?(?:(?:up )?to a )?maximum (?:of )?(?:[a-z]{1,10} )?(?P<most>[1-9]))?\)?)?"
        rf"(?! {NOUN}\b)(?: condition| to (?:all )?other (?:starships|creatures))?"
    ),
}
