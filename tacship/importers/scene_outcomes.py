"""Reading what a cinematic scene's action does: its Victory Points here, and the rest as usual."""

import re
from typing import NamedTuple

from tacship.core.names import slug
from tacship.importers.entry import Fields
from tacship.kits.sf2e.ability_text import Context, read_ability
from tacship.kits.sf2e.outcomes import Sf2eOutcome

POINTS = re.compile(
    r"\b(?<!\d,)(?P<count>[1-9]\d{0,2}|an?|one|two|three) (?:or more |additional )?"
    r"(?!(?:Hit|Hull|Shield|Hero|Focus) )(?P<name>(?:[A-Z][a-z]+ ){1,2})Points?\b"
)
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3}
_GAINS = re.compile(r"\b(?:gains?|earns?|obtains?|scores?|(loses?)) $")
_SKIPS = re.compile(r"\b(?:skips?|avoids?|ignores?|loses)\b[^.]{0,60}\bnext routine", re.I)
_CONDITIONAL = re.compile(r"\b(?:if|unless|when|can|may|instead)\b", re.I)
_VERB = r"(?:takes?|gains?|earns?|loses?|regains?|is|becomes?)\b"
_SUBJECT = re.compile(rf"(.{{1,60}}?) {_VERB}")
_CLAUSE_BREAK = re.compile(rf"; |,? (?:and|but|then) (?=the |your |you |{_VERB})")
_ONLY_POINTS = re.compile(
    r"(?:On an? [a-z ]{3,16}, )?«?(the (?:crew|PCs|party) \w+ \w+ (?:\w+ ){1,2}Points?)\.?»?\.?",
    re.I,
)


class SceneNames(NamedTuple):
    threats: list[str]
    clocks: list[str]
    #: The threat at which the action is aimed, if it is.
    target: str = ""


def clock_name(points: re.Match[str]) -> str:
    return f"{points['name']}Points"


def read_outcomes(text: str, names: SceneNames, context: Context) -> list[Fields]:
    """Read the text of one degree of success. What is not understood is shown to the GM."""
    outcomes: list[Fields] = []
    for sentence in filter(None, re.split(r"(?<=\.) ", text)):
        if _CONDITIONAL.search(sentence) or not _scene_keys(sentence, names):
            outcomes += _read_for_target(sentence, names) or _read_usual(sentence, context)
            continue
        subject = _SUBJECT.match(sentence)
        for clause in _CLAUSE_BREAK.split(sentence):
            if own := _scene_keys(clause, names):
                # Whatever else the clause says would otherwise be lost.
                says_more = re.search(r"\b(?:and|but|then)\b", clause)
                outcomes.append(own | {"note": clause} if says_more else own)
            elif subject and re.match(_VERB, clause):
                outcomes += _read_usual(f"{subject[1]} {clause}", context)
            else:
                outcomes += _read_usual(clause, context)
    return outcomes


def _read_for_target(sentence: str, names: SceneNames) -> list[Fields]:
    """Read a sentence about the action's target, if all of it can be played."""
    named = threat_mentions(names.target).match(sentence) if names.target else None
    if named is None:
        return []
    reading = read_ability(f"The target{sentence[named.end() :]}", Context(scale="ship", cost=2))
    if reading.unread or reading.doubts or reading.keys.keys() & {"save", "check", "attack"}:
        return []
    damage = [{"damage": reading.keys["damage"]}] if "damage" in reading.keys else []
    return in_scene([*damage, *reading.keys.get("effect", ())], sentence)


def threat_mentions(name: str) -> re.Pattern[str]:
    """Match the ways that a scene speaks of a threat."""
    return re.compile(rf"\bthe (?:{_whole_or_last(name)}|target)\b", re.I)


def _whole_or_last(name: str) -> str:
    """A pattern for "Pirate Gunboat" or just "Gunboat"."""
    return f"{re.escape(name)}|{re.escape(name.rpartition(' ')[2])}"


def with_points(outcome: Fields, clocks: list[str]) -> Fields:
    """Play a threat's note that says no more than that the crew gains or loses Victory Points."""
    found = _ONLY_POINTS.fullmatch(outcome.get("note", "")) if len(outcome) == 1 else None
    return (found and _scene_keys(found[1], SceneNames([], clocks))) or outcome


def _read_usual(sentence: str, context: Context) -> list[Fields]:
    """Read what befalls the party's ship, as in any stat block."""
    reading = read_ability(sentence, context)
    read = list(reading.keys.get("effect", ()))
    if "damage" in reading.keys:
        # The reader takes an ability's first damage for its target's.
        if not ship_mentions(context.owner).match(sentence):
            return [{"note": sentence}]
        read.insert(0, {"damage": reading.keys["damage"], "on": "self"})
    is_rolled = reading.keys.keys() & {"save", "check", "attack"}
    is_ours = all(each.get("on", "self") in ("self", "ship") for each in read)
    if not reading.plays or not is_ours or is_rolled:
        return [{"note": sentence}]
    # The reader's "self" is the ship, and a scene's is the PC who acts.
    read = [each | {"on": "ship"} if "on" in each else each for each in read]
    return in_scene(read, sentence)


def ship_mentions(name: str) -> re.Pattern[str]:
    """Match the ways that a scene speaks of the party's ship."""
    return re.compile(
        rf"\b(?:the (?:{_whole_or_last(name)}|(?:PCs[’']|party[’']s|crew[’']s) (?:star)?ship)"
        r"|your (?:star)?ship)\b",
        re.I,
    )


def in_scene(outcomes: list[Fields], text: str) -> list[Fields]:
    """Keep the outcomes that a scene can play. For any others, show the text."""
    usable = {*Sf2eOutcome.model_fields, "on"}
    kept = [each for each in outcomes if usable.issuperset(each)]
    kept = [each for each in kept if each.get("on", "self") in ("self", "ship", "crew")]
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
