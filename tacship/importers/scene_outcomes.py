"""Reading what a cinematic scene's action does: its Victory Points here, and the rest as usual."""

import re
from typing import NamedTuple

from tacship.core.names import slug
from tacship.importers.entry import Fields
from tacship.kits.sf2e.ability_text import Context, read_ability
from tacship.kits.sf2e.outcomes import Sf2eOutcome

POINTS = re.compile(
    r"\b(?P<count>\d{1,3}|an?|one|two|three) (?:or more |additional )?"
    r"(?!(?:Hit|Hull|Shield|Hero|Focus) )(?P<name>(?:[A-Z][a-z]+ ){1,2})Points?\b"
)
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3}
_GAINS = re.compile(r"\b(?:gains?|earns?|obtains?|scores?|(loses?)) $")
_SKIPS = re.compile(r"\b(?:skips?|avoids?|ignores?|loses)\b[^.]{0,60}\bnext routine", re.I)
_CONDITIONAL = re.compile(r"\b(?:if|unless|when|can|may|instead)\b", re.I)


class SceneNames(NamedTuple):
    threats: list[str]
    clocks: list[str]


def clock_name(points: re.Match[str]) -> str:
    return f"{points['name']}Points"


def read_outcomes(text: str, names: SceneNames, context: Context) -> list[Fields]:
    """Read the text of one degree of success. What is not understood is shown to the GM."""
    outcomes: list[Fields] = []
    for sentence in filter(None, re.split(r"(?<=\.) ", text)):
        own = {} if _CONDITIONAL.search(sentence) else _scene_keys(sentence, names)
        if own:
            # Whatever else the sentence says would otherwise be lost.
            says_more = re.search(r"\b(?:and|but|then)\b|;", sentence)
            outcomes.append(own | {"note": sentence} if says_more else own)
            continue
        reading = read_ability(sentence, context)
        read = list(reading.keys.get("effect", ()))
        if "damage" in reading.keys:
            read.insert(0, {"damage": reading.keys["damage"]})
        is_rolled = reading.keys.keys() & {"save", "check", "attack"}
        is_ours = all(each.get("on", "self") in ("self", "ship") for each in read)
        if reading.plays and is_ours and not is_rolled:
            outcomes += in_scene(read, sentence)
        else:
            outcomes.append({"note": sentence})
    return outcomes


def in_scene(outcomes: list[Fields], text: str) -> list[Fields]:
    """Keep the outcomes that a scene can play. For any others, show the text."""
    usable = {*Sf2eOutcome.model_fields, "on"}
    kept = [each for each in outcomes if usable.issuperset(each) and each.get("on") != "helmers"]
    return kept if len(kept) == len(outcomes) else [*kept, {"note": text}]


def _scene_keys(sentence: str, names: SceneNames) -> Fields:
    keys: Fields = {}
    for points in POINTS.finditer(sentence):
        verb = _GAINS.search(sentence[: points.start()][-12:])
        if verb and clock_name(points) in names.clocks:
            count = _COUNTS.get(points["count"]) or int(points["count"])
            keys.setdefault("tick", []).append(
                f"{clock_name(points)} {-count if verb[1] else count:+}"
            )
    words = slug(re.sub(r"[’']s\b", "", sentence)).split("-")
    named = [name for name in names.threats if slug(name).split("-")[-1] in words]
    if len(named) == 1 and _SKIPS.search(sentence):
        keys["skip"] = named[0]
    return keys
