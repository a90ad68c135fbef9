"""Telling a character's weapon's range from its name, since exports do not hold it."""

import re

from tacship.core.names import slug

#: Range increments in feet. A longer name is before any shorter one that it ends with.
_INCREMENTS = {
    "hand-crossbow": 60, "heavy-crossbow": 120, "crossbow": 120, "arbalest": 110,
    "composite-longbow": 100, "longbow": 100, "shortbow": 60, "halfling-sling-staff": 80,
    "sling": 50, "blowgun": 20, "dart": 20, "javelin": 30, "shuriken": 20, "bola": 20,
    "chakram": 20, "boomerang": 60, "flintlock-pistol": 40, "flintlock-musket": 70,
    "dueling-pistol": 60, "arquebus": 150, "laser-pistol": 40, "laser-rifle": 100,
    "semi-auto-pistol": 60,
}  # fmt: skip
_REACH = re.compile(
    r"\b(?:flickmace|glaive|guisarme|halberd|lance|longspear|ranseur|whip|bo-staff|fauchard"
    r"|naginata|meteor-hammer|horsechopper|scorpion-whip)\b"
)
_MELEE = re.compile(
    r"(?:sword|blade|knife|dagger|axe|hammer|mace|club|flail|spear|staff|pick|gauntlet|glove"
    r"|saber|sabre|baton|fist|claws?|jaws|fangs?|talons?)\b"
    r"|\b(?:rapier|scimitar|falchion|katana|wakizashi|kukri|sickle|scythe|maul|morningstar"
    r"|hatchet|trident|sap|katar|kama|sai|nunchaku|machete|main-gauche|cutlass|doshko|painglaive"
    r"|spiked-chain|shield-(?:bash|boss|spikes)|knuckle\w*|battleglove|dogslicer)\b"
)
_SHOOTS = re.compile(r"(?:gun|bow|pistol|rifle|cannon|launcher|thrower|caster|musket)\b")


def range_traits(name: str) -> list[str]:
    """Return the traits that give a weapon of this name its reach or range, if it is known."""
    key = slug(name)
    for weapon, feet in _INCREMENTS.items():
        if f"-{key}".endswith(f"-{weapon}"):
            volley = ["volley 30"] if weapon.endswith("longbow") else []
            return [f"range increment {feet}", *volley]
    if _SHOOTS.search(key):
        return []
    if _REACH.search(key):
        return ["melee", "reach 10"]
    return ["melee"] if _MELEE.search(key) else []
