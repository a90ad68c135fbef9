"""Reading a weapon's traits, among which are its range and its area."""

import re
from itertools import pairwise

from tacship.importers.damage import damage_type
from tacship.importers.entry import Fields

_SHAPE = "burst|cone|line|emanation"
_UNIT = r"(?: ?(?:zones?|feet|foot|ft\.?))?"
_AREA = re.compile(
    rf"(?P<size>\d{{1,4}}) {{0,2}}(?:zones?|foot|feet|ft\.?) (?P<shape>{_SHAPE})"
    rf"|(?:area )?\(?(?P<shape_first>{_SHAPE}) (?P<size_last>\d{{1,4}}){_UNIT}\)?"
)
_DISTANCE = re.compile(
    rf"(range increment|increment|range|reach|thrown|volley):? (\d{{1,5}}){_UNIT}\.?"
)
_DISTANCE_KEYS = {"range increment": "increment", "increment": "increment", "thrown": "increment"}
_PLAIN = """
    aeon agile analog arcane archaic arc automatic backstabber backswing brutal concealable
    concussive consumable disarm divine finesse forceful free-hand grapple grenade holy injection
    kickback magical modular nonlethal occult ordnance parry powered primal propulsive razing
    shove splash sweep tech trip twin unarmed unholy unwieldy acid cold electricity fire force
    mental poison radiation sonic spirit vitality void caster breakdown professional
"""
#: One trait. A web page's traits run together when they are copied.
_TRAIT = re.compile(
    rf"\d{{1,4}}[ -](?:zone|foot) (?:{_SHAPE})"
    rf"|(?:range increment|range|reach|thrown|volley) \d{{1,5}}{_UNIT}"
    r"|(?:boost|deadly|fatal|two-hand|jousting) \d?d(?:1[02]|[468])|versatile [a-z]"
    r"|(?:expend|reload|mag|capacity|tracking) \+?\d{1,3}|"
    + "|".join(sorted(_PLAIN.split(), key=len, reverse=True))
)


def set_traits(weapon: Fields, words: list[str]) -> None:
    words = [trait for word in _with_versatile_types(words) for trait in _apart(word)]
    traits = []
    for word in _with_versatile_types(words):
        spaced = word.replace("-", " ")
        distance = _DISTANCE.fullmatch(spaced)
        area = _AREA.fullmatch(spaced)
        # A weapon that is also Struck with keeps "area burst 10" as a trait.
        if area and "save" in weapon:
            shape, size = area["shape"] or area["shape_first"], area["size"] or area["size_last"]
            weapon["area"] = f"{shape} {int(size)}"
        elif distance is None or (distance[1] == "thrown" and "melee" in words):
            traits.append(word)
        elif distance[1] == "volley":
            traits.append(f"volley {distance[2]}")
        else:
            weapon[_DISTANCE_KEYS.get(distance[1], "range")] = int(distance[2])
    if "save" in weapon:
        _set_area_range(weapon, traits)
    if traits:
        weapon["traits"] = list(dict.fromkeys(traits))


def _set_area_range(weapon: Fields, traits: list[str]) -> None:
    """A burst is centred within the first range increment, and a cone or a line fills it."""
    if "increment" in weapon:
        weapon.setdefault("range", weapon.pop("increment"))
    for trait in traits:
        shape = re.fullmatch(r"area[ -]\(?(cone|line)\)?", trait)
        if shape and "range" in weapon and "area" not in weapon:
            weapon["area"] = f"{shape[1]} {weapon.pop('range')}"


def _apart(word: str) -> list[str]:
    """Split "agilepoweredtech" into its traits, and leave a word such as "technical" whole."""
    known = list(_TRAIT.finditer(word))
    if len(known) < 2 or any(word[: each.start()].endswith((" ", "-")) for each in known):
        return [word]
    cuts = sorted({0, len(word), *(edge for each in known for edge in each.span())})
    pieces = (word[start:end].strip() for start, end in pairwise(cuts))
    return [piece for piece in pieces if piece]


def _with_versatile_types(words: list[str]) -> list[str]:
    """Turn "versatile A", "C", "or F" into a trait for each type."""
    traits: list[str] = []
    for word in words:
        listed = re.split(r"[ /-]+", word)
        starts = listed[0] == "versatile"
        goes_on = bool(traits) and traits[-1].startswith("versatile ") and len(listed[-1]) <= 2
        kinds = [damage_type(each) for each in listed if each not in ("versatile", "or", "and")]
        if (starts or goes_on) and kinds and all(kinds):
            traits += [f"versatile {kind}" for kind in kinds]
        else:
            traits.append(word)
    return traits
