"""Reading a pasted cinematic starship scene into an encounter of the cinematic rules."""

import re
from itertools import pairwise

from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.importers.entry import EntryBuilder, Fields
from tacship.importers.scene_outcomes import POINTS, SceneNames, clock_name
from tacship.importers.scene_ships import read_ship, read_threat
from tacship.importers.stat_block_headings import clean_lines
from tacship.importers.values import LONGEST_TEXT, bounded, excerpt, one_line

_VICTORY = re.compile(r"^Victory Conditions?:?\s", re.I | re.M)
_OBJECTIVES = re.compile(r"^Additional Objectives?:?\s", re.I | re.M)
_ROLES = re.compile(r"^Available Roles:?\s", re.I | re.M)
_INITIATIVE = re.compile(r"^Initiative:?\s(?=[^\n]{0,40}[+-]\d)", re.I | re.M)
_ENDING = re.compile(r"^Ending(?: the (?-i:Scene|SCENE))?:?\s", re.I | re.M)
_HEADING = re.compile(r"\s*(?:(?:cinematic )?(?:starship )?scene|level)[ :]{1,2}(\d{1,2})\b", re.I)
_DIVIDER = re.compile(r"^(?:---|Threats?:?)$\n?", re.I | re.M)
#: A line break in mid-sentence.
_WRAP = re.compile(r"\n(?=[a-z(\d+-])|(?<=,)\n")
_TITLE = re.compile(r"(?:[A-Z][\w’'()-]*+(?: (?:of|the|and))?+ ?){1,6}+(?:\(?[×x]?\d\)?)?")
_DEFEATED = re.compile(r"\b0 (?:HP|Hit Points|Hull Points)|\b(?:defeat|destroy|disabl)", re.I)
_SURVIVE = re.compile(r"\b(?:surviv|last|hold)\w*\b[^.]{0,40}?\b(\d{1,2}) rounds", re.I)
_DEADLINE = re.compile(
    r",? (?:(?:before|by) the end of (?:round|the) (?P<end>\d{1,2})(?:[a-z]{2} round)?"
    r"|(?:with)?in (?P<within>\d{1,2}) rounds(?: or (?:fewer|less))?"
    r"|before (?:the start of )?round (?P<start>\d{1,2})(?: (?:begins|starts))?)$",
    re.I,
)
_LAST_ROUND = re.compile(
    r"\bend of (?:round|the) (?P<end>\d{1,2})|\b(?:after|within) (?P<after>\d{1,2}) rounds", re.I
)
_TOO_LATE = re.compile(
    r"\b(?:PCs|crew|party|they) (?:\w{2,4}(?:n[’']t| not)|fails?)\b"
    r"|^The scene ends [\w ]{1,30}\.?$",
    re.I,
)


def is_scene(text: str) -> bool:
    return bool(re.search(r"Victory\sCondition", text) and re.search(r"Available\sRoles", text))


def read_scene(text: str) -> EntryBuilder:
    text = _WRAP.sub(" ", _DIVIDER.sub("", clean_lines(text)))
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"the limit for a scene is {LONGEST_TEXT:,} characters")
    victory, roles = _VICTORY.search(text), _ROLES.search(text)
    if not victory or not roles or roles.start() < victory.start():
        raise Refusal(
            "a scene needs a line of Victory Conditions, and later one of Available Roles"
        )
    if _ROLES.search(text, roles.end()):
        raise Refusal("it has Available Roles twice: paste one scene at a time")
    ending = _ENDING.search(text, roles.end())
    end = ending.start() if ending else len(text)
    scene, level = _begin(text[: victory.start()])
    threats = _threat_starts(text, roles.end(), end)
    ship = _name_line(text, victory.end(), roles.start())
    bounds = [roles.start() if ship is None else ship, *threats, end]
    parts = [text[start:stop].strip() for start, stop in pairwise(bounds)]
    if ship is None:
        parts[0] = f"Starship\n{parts[0]}"
    names = [one_line(part.partition("\n")[0]) for part in parts[1:]]
    clocks = _set_goals(scene, text[victory.end() : bounds[0]], names)
    rated = {} if level is None else {"level": level}
    scene.fields["ship"] = read_ship(scene, parts[0], SceneNames(names, clocks)) | rated
    for part in parts[1:]:
        table, fields = read_threat(scene, part, scene.fields["ship"]["name"], clocks)
        scene.fields.setdefault(table, []).append(fields | rated)
    if ending:
        _read_ending(scene, one_line(text[ending.end() :]))
    scene.flag("We have seen no published scene's text: check all of this one against yours")
    scene.missing.append("crew (on the home screen, p picks a party, and its n picks this scene)")
    return scene


def _begin(head: str) -> tuple[EntryBuilder, int | None]:
    heading = _HEADING.search(head)
    name = head[: heading.start()].rpartition("\n")[2] if heading else head.partition("\n")[0]
    name = one_line(name.title() if name.isupper() else name).strip("#-—,:( ")
    scene = EntryBuilder("encounter", name)
    scene.fields = {"title": name, "rules": "cinematic"}
    if heading is None:
        scene.missing.append("level")
    scene.note("", one_line(head[heading.end() :] if heading else head.partition("\n")[2]))
    return scene, int(heading[1]) if heading else None


def _name_line(text: str, start: int, end: int) -> int | None:
    """Where the last line in this span starts that holds only a name."""
    at = end
    for line in reversed(text[start:end].split("\n")[1:-1]):
        at -= len(line) + 1
        if _TITLE.fullmatch(line):
            return at
    return None


def _threat_starts(text: str, start: int, end: int) -> list[int]:
    starts = []
    initiatives = list(_INITIATIVE.finditer(text, start, end))
    bounded([each[0] for each in initiatives])
    for initiative in initiatives:
        at = _name_line(text, start, initiative.start())
        if at is None:
            line = text[initiative.start() :].partition("\n")[0]
            raise Refusal(f"a threat needs its name on a line of its own, above '{excerpt(line)}'")
        starts.append(at)
        start = initiative.end()
    return starts


def _set_goals(scene: EntryBuilder, text: str, threats: list[str]) -> list[str]:
    """Set its goals, and the clocks that they count. Return the names of those."""
    victory, *extra = map(one_line, _OBJECTIVES.split(text))
    scene.note("Victory Conditions", victory)
    scene.note("Additional Objectives", " ".join(extra))
    goals: list[Fields] = []
    clocks: dict[str, int] = {}
    countdowns: dict[int, str] = {}
    deadlines: list[int | None] = []
    for result, wording in (("victory", victory), ("bonus", " ".join(extra))):
        for way in bounded(re.split(r"[;.](?: or)? |,? or (?=[a-z]+ )", wording)):
            if way := way.strip(" ."):
                goal = {"name": excerpt(way[0].upper() + way[1:]), "result": result}
                task, rounds = _without_deadline(way)
                when = _when(task, threats, clocks)
                if rounds:
                    name = f"Rounds Left of {rounds}" if countdowns else "Rounds Left"
                    name = countdowns.setdefault(rounds, name)
                    when = [*when, f"{name} reaches 1"] if when else []
                if result == "victory":
                    deadlines.append(rounds)
                goals.append(goal | {"when": when} if when else goal)
    goals.append({"name": "The ship is disabled", "when": ["us hp 0"], "result": "defeat"})
    if deadlines and all(deadlines):
        goals.append(_time_runs_out(max(filter(None, deadlines))))
    scene.fields["goals"] = goals
    listed: list[Fields] = [{"name": name, "size": size} for name, size in clocks.items()]
    listed += (_countdown(name, rounds) for rounds, name in countdowns.items())
    if listed:
        scene.fields["clocks"] = listed
    return list(clocks)


def _time_runs_out(rounds: int) -> Fields:
    return {"name": "Time runs out", "when": [f"round {rounds + 1}"], "result": "defeat"}


def _countdown(name: str, rounds: int) -> Fields:
    return {"name": name, "size": rounds, "start": rounds, "each_round": -1}


def _read_ending(scene: EntryBuilder, text: str) -> None:
    """Note it, and make a defeat of a time limit that no goal has yet."""
    scene.note("Ending", text)
    goals = scene.fields["goals"]
    tests = {test for goal in goals for test in goal.get("when", ())}
    for sentence in text.split(". "):
        limit = _LAST_ROUND.search(sentence)
        rounds = int(limit["end"] or limit["after"]) if limit else 0
        if not rounds or f"round {rounds + 1}" in tests:
            continue
        if not _TOO_LATE.search(sentence) or any(test.startswith("round ") for test in tests):
            scene.flag(f"Its Ending speaks of round {rounds}, and no goal does: add one if needed")
            return
        goals.append(_time_runs_out(rounds))
        clocks = scene.fields.setdefault("clocks", [])
        if all(each["name"] != "Rounds Left" for each in clocks):
            clocks.append(_countdown("Rounds Left", rounds))
        return


def _without_deadline(way: str) -> tuple[str, int | None]:
    """Split a way to win into its task, and the number of rounds that there are for it."""
    found = _DEADLINE.search(way)
    if found is None:
        return way, None
    rounds = int(found["start"]) - 1 if found["start"] else int(found["end"] or found["within"])
    return (way[: found.start()], rounds) if rounds > 0 else (way, None)


def _when(way: str, threats: list[str], clocks: dict[str, int]) -> list[str]:
    """Return the tests of a way to win, or none if any part of it cannot be tested."""
    tests = []
    for part in re.split(r",? (?:and|then|before|while|without) ", way):
        named = [name for name in threats if slug(name).split("-")[-1] in slug(part).split("-")]
        if (points := POINTS.search(part)) and points["count"].isdecimal():
            clocks.setdefault(clock_name(points), int(points["count"]))
            tests.append([f"{clock_name(points)} full"])
        elif rounds := _SURVIVE.search(part):
            tests.append([f"round {int(rounds[1]) + 1}"])
        else:
            tests.append([f"{slug(name)} out" for name in named if _DEFEATED.search(part)])
    if all(tests) and not re.search(r"\b(?:before|without|within|by the end)\b", way):
        return [test for listed in tests for test in listed]
    return []
