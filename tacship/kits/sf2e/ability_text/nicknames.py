"""Finding what a text calls its owner where that is no part of its name, as in "the robot"."""

import re

from tacship.kits.sf2e.ability_text.reading import Context
from tacship.kits.sf2e.ability_text.vocabulary import NOUN
from tacship.kits.sf2e.content import DAMAGE_TYPES

#: A stat block says these only of its owner.
_OWN_DEEDS = (
    r"is reduced to 0|would be reduced to 0|dies|is (?:destroyed|slain|killed)(?=[,;])"
    r"|is (?:critically hit|hit|targeted)|(?:starts|begins|ends) its turn|can't use [^.]{1,40} for"
    r"|strides|boosts thrusters|makes (?:an?|two|three) [\w -]{0,30}strike"
    r"|(?:then )?rolls (?:for )?initiative|(?:re)?gains [\w+ ]{1,20} hit points"
    r"|can (?:take this damage|use this)|takes [a-z ,]{0,40}damage; effect"
)
_DOER = re.compile(rf"\bthe ([a-z-]{{3,20}})(?: (?:{_OWN_DEEDS})|'s (?:next )?turn)")
_SOMEONE_ELSE = re.compile(rf"{NOUN}|rider|mount|host|master|prey|item|weapon|shield|object")
#: These traits say what it is like, and so "the fire" is something else.
_NOT_KINDS = frozenset((*DAMAGE_TYPES, "air", "earth", "water", "metal", "wood", "tech", "shadow"))


def nicknames(plain: str, context: Context) -> set[str]:
    """Return the nouns that stand for the owner in a text that never uses its name."""
    found = {kind for kind in context.kinds if f"the {kind}" in plain} - _NOT_KINDS
    # Something that another ability is named for, such as a turret, is a thing of its own.
    others = " ".join(context.abilities).lower()
    found |= {noun for noun in _DOER.findall(plain) if noun not in others}
    return {noun for noun in found if not _SOMEONE_ELSE.fullmatch(noun)}
