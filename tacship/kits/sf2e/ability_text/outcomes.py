"""Sorting the results that were read into an action's damage and its outcomes by degree."""

import re
from itertools import takewhile

from tacship.core import limits
from tacship.kits.sf2e.ability_text import notes
from tacship.kits.sf2e.ability_text.degrees import results_at
from tacship.kits.sf2e.ability_text.findings import (
    ABOARD,
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    DEGREES,
    FAILING,
    FAILURE,
    PASSING,
    SUCCESS,
    Findings,
    Result,
    Roll,
)
from tacship.kits.sf2e.ability_text.reading import Keys
from tacship.kits.sf2e.ability_text.values import doubled
from tacship.kits.sf2e.content import read_damage

BASIC = dict(zip(DEGREES, ("double", "full", "half", "none"), strict=True))
_BEFORE_THE_ROLL = re.compile(
    r"(?:bonus|penalty)(?! to (?:AC|Speed))|degree of success|instead|exclude"
)
_ACTIONS_IN_A_ROUND = 3


def add_outcomes(findings: Findings) -> None:
    """Put the main roll, its damage and all outcomes into the action's keys."""
    keys, main = findings.keys, findings.main
    loose = [each for each in findings.results if each.gate is None]
    if any(each.kind.startswith("new ") for each in loose):
        findings.doubt("it changes a number, but does not say at which degree")
    loose = [each for each in loose if not each.kind.startswith(("strike terms", "new "))]
    if main is None:
        first, last = _without_roll(findings, loose)
    else:
        keys |= main.keys
        by_degree = {degree: results_at(findings, main, degree) for degree in DEGREES}
        first, last = _with_roll(findings, main, loose, by_degree)
        _add_degrees(findings, main, by_degree)
    early = [r for r in last if r.kind == "note" and _BEFORE_THE_ROLL.search(r.keys["note"])]
    if main or findings.strike:
        first, last = first + early, [each for each in last if each not in early]
    outcomes = {"first": _as_outcomes(findings, first), "effect": _as_outcomes(findings, last)}
    for listed in outcomes.values():
        _add_strike_riders(findings, listed)
    for degree in DEGREES if main else ():
        _add_strike_riders(findings, keys.get(degree, []))
    keys |= {key: listed for key, listed in outcomes.items() if listed}


def _without_roll(findings: Findings, loose: list[Result]) -> tuple[list[Result], list[Result]]:
    hurts = [each for each in loose if "damage" in each.keys and each.on == "target"]
    if hurts and hurts[0].is_extra and "after_hit" in findings.keys:
        # It is part of the Strike's own damage, and so a critical hit doubles it.
        findings.keys[SUCCESS] = _as_outcomes(findings, loose)
        findings.keys[CRITICAL_SUCCESS] = [
            each | {"damage": doubled(each["damage"])} if "damage" in each else each
            for each in findings.keys[SUCCESS]
        ]
        return [], []
    hurts = [each for each in hurts if each.is_certain]
    if hurts and not findings.strike:
        findings.keys["damage"] = _joined(hurts)
        return _split([each for each in loose if each not in hurts], loose, hurts[0])
    begun = next((each for each in loose if each.kind != "note"), None)
    return _split(loose, loose, begun) if begun else ([], loose)


def _split(
    kept: list[Result], every: list[Result], turning: Result
) -> tuple[list[Result], list[Result]]:
    earlier = set(every[: every.index(turning)])
    return [r for r in kept if r in earlier], [r for r in kept if r not in earlier]


def _with_roll(
    findings: Findings, main: Roll, loose: list[Result], by_degree: dict[str, list[Result]]
) -> tuple[list[Result], list[Result]]:
    """Settle the damage that the roll is for. Return what comes before the roll, and after it."""
    hurts = [r for r in loose if "damage" in r.keys and r.on == main.on and r.is_certain]
    hurts = [each for each in hurts if each.sentence == hurts[0].sentence]
    if main.kind == "attack" and (hurts := hurts or _take_damage_of_hit(by_degree)):
        findings.keys["damage"] = _joined(hurts)
    elif main.kind != "save" or not _add_saved_damage(findings, main, hurts, by_degree):
        hurts = []
    # As in "becomes drained 1, depending on its save", where the degrees go on to say when.
    restated = {
        r.kind for degree in main.labelled for r in by_degree[degree] if "condition" in r.keys
    }
    rest = [each for each in loose if each not in hurts]
    rest = [
        r for r in rest if r.on == "self" or r.kind not in restated or r.sentence != main.sentence
    ]
    early = [each for each in rest if each.kind == "before the roll"]
    rest = [each for each in rest if each not in early]
    for each in rest:
        is_harm = each.on != "self" and each.kind not in ("note", "immunity", "strike", "roll")
        comes_first = main.is_demanded and each.sentence <= main.sentence
        is_harm = is_harm and each.on not in ("helmer", "ship", "allies")
        is_harm = is_harm and (findings.is_ship or each.kind != "break")
        if is_harm and not comes_first and each.is_certain and "use" not in each.keys:
            findings.doubt("part of it applies whatever the roll, which may not be meant")
    opening = set(takewhile(lambda each: each.kind == "note", findings.results))
    first = [r for r in rest if r.sentence < main.sentence or _is_early(r, main, opening)]
    moves = [each for each in findings.results[: main.place] if each.kind == "own move"]
    if findings.place.get("area before move"):
        moves = []
    first = [r for r in rest if (r in moves if r.kind == "own move" else r in first)]
    return first + early, [each for each in rest if each not in first]


def _take_damage_of_hit(by_degree: dict[str, list[Result]]) -> list[Result]:
    """Take a hit's damage out of the degrees, unless a critical hit has dice of its own."""
    hit, critical = ([r for r in by_degree[d] if r.kind == "damage"] for d in PASSING)
    if not hit or not hit[0].is_certain or (critical and critical[0].keys != hit[0].keys):
        return []
    for degree in PASSING:
        by_degree[degree] = [each for each in by_degree[degree] if each.keys != hit[0].keys]
    return hit[:1]


def _is_early(result: Result, main: Roll, opening: set[Result]) -> bool:
    """Say whether something in the roll's own sentence comes before the roll."""
    if result.kind == "note":
        is_guide = result.keys["note"].startswith(("It affects", "Aim it"))
        return is_guide or (result in opening and result.sentence == main.sentence)
    is_before = main.is_demanded and result.kind not in ("immunity", "roll")
    return result.sentence == main.sentence and is_before and "when" not in result.keys


def _add_saved_damage(
    findings: Findings, main: Roll, hurts: list[Result], by_degree: dict[str, list[Result]]
) -> bool:
    """Give the action the damage that its save halves or doubles. Say whether there is any."""
    said = {
        degree: each.keys["share"]
        for degree, results in by_degree.items()
        for each in results
        if each.kind == "share" and (each.on not in ABOARD or main.on in ABOARD)
    }
    is_shared = main.basic or bool({"half", "full", "double", "no"}.intersection(said.values()))
    failing = [each for each in by_degree[FAILURE] if each.kind == "damage" and each.on == main.on]
    failing = [each for each in failing if each.is_certain]
    if not hurts and failing and (main.basic or {"half", "double"}.intersection(said.values())):
        hurts = failing[:1]
        for degree, results in by_degree.items():
            own = [r for r in results if r.kind == "damage" and r.keys != hurts[0].keys]
            own = [each for each in own if each.on == main.on]
            said.setdefault(degree, "no" if own and not own[0].is_extra else "")
            by_degree[degree] = [r for r in results if (r.keys, r.on) != (hurts[0].keys, main.on)]
    if not hurts or (main.is_demanded and not is_shared):
        if not hurts and main.basic:
            findings.doubt("it has a basic save, but no damage was read")
        return False
    findings.keys["damage"] = _joined(hurts)
    has_more = any("damage" in each.keys for each in by_degree[FAILURE])
    if has_more and main.is_demanded and not (main.basic or hurts[0].gate or FAILURE in said):
        findings.doubt("check which of its damage the save halves or doubles")
    if not is_shared:
        findings.doubt("its save is not called basic, but is played as one")
    elif not main.basic:
        usual = BASIC | {CRITICAL_FAILURE: said.get(FAILURE) or "full", SUCCESS: "none"}
        shares = {degree: said.get(degree) or usual[degree] for degree in DEGREES}
        shares = {d: "none" if s in ("no", "unaffected") else s for d, s in shares.items()}
        if differing := {
            degree: share for degree, share in shares.items() if share != BASIC[degree]
        }:
            findings.keys["shares"] = differing
        silent = {degree for degree in main.labelled if not said.get(degree)}
        if silent - {CRITICAL_SUCCESS, *((SUCCESS, FAILURE) if hurts[0].gate else ())}:
            findings.doubt("not every degree says how much of the damage is taken")
    return True


def _joined(hurts: list[Result]) -> str:
    return " plus ".join(each.keys["damage"] for each in hurts[:5])


def _add_degrees(findings: Findings, main: Roll, by_degree: dict[str, list[Result]]) -> None:
    outcomes = {d: _as_outcomes(findings, results, main) for d, results in by_degree.items()}
    worse, lesser = (
        (CRITICAL_FAILURE, FAILURE) if main.kind == "save" else (CRITICAL_SUCCESS, SUCCESS)
    )
    if outcomes[worse] == outcomes[lesser]:
        # The rules fall back on the lesser degree.
        outcomes[worse] = []
    elif not outcomes[worse]:
        outcomes[worse] = [{}]
    findings.keys |= {degree: outcomes[degree] for degree in DEGREES[::-1] if outcomes[degree]}


def _as_outcomes(findings: Findings, results: list[Result], roll: Roll | None = None) -> list[Keys]:
    """Return results as outcomes. Those of a save's degree go to whoever made the save."""
    outcomes: list[Keys] = []
    for each in sorted(results, key=lambda result: result.kind != "before the roll"):
        if each.roll:
            outcomes += [keys | each.keys for keys in _further_save(findings, each.roll)]
        elif each.kind == "note":
            if text := notes.worded(findings, each, results):
                # With no degree, it is shown once for the action and not once for each target.
                outcomes.append({"note": text} if each.gate else {"on": "self", "note": text})
        elif each.kind != "share":
            keys = _outcome(findings, each, roll)
            if each.kind != "immunity" or keys not in outcomes:
                outcomes.append(keys)
    return outcomes


def outcomes_on_failure(findings: Findings, roll: Roll) -> list[Keys]:
    return _as_outcomes(findings, results_at(findings, roll, FAILURE), roll)


def _outcome(findings: Findings, result: Result, roll: Roll | None) -> Keys:
    keys, on = dict(result.keys), result.on
    saver = roll.on if roll and roll.kind == "save" else "target"
    if result.kind == "note":
        return {"note": notes.worded(findings, result, [result])}
    if result.kind == "stunned" and "value" not in keys and "rounds" in keys:
        keys["value"] = min(keys["rounds"] * _ACTIONS_IN_A_ROUND, limits.NUMBER)
    elif result.kind == "stunned" and "value" not in keys and "rounds_dice" in keys:
        # The duration ends it before it has lost this many actions.
        longest = read_damage(keys["rounds_dice"])[0].dice.bounds[1]
        keys["value"] = min(max(longest, 1) * _ACTIONS_IN_A_ROUND, limits.NUMBER)
    if "bonus" in keys and not result.is_timed:
        findings.doubt("a bonus or penalty has no duration, and lasts until it is cleared")
    if saver in ABOARD and on != "self":
        is_the_ships = on == "target" or keys.keys() & {"push", "pull", "flip", "drain"}
        if is_the_ships and (saver in ("crew", "helmers") or roll is not findings.main):
            findings.doubt("its crew save, but it is their ship that suffers")
        if on in ("crew", "helmers") and saver not in ("crew", "helmers"):
            findings.doubt("one of its crew saves for them all, and only that one suffers")
        on = "their-ship" if is_the_ships and roll is findings.main else "target"
    return keys if on == "target" else {"on": on} | keys


def _further_save(findings: Findings, roll: Roll) -> list[Keys]:
    """Return the outcomes of a save that follows a hit or another save."""
    head = ({} if roll.on == "target" else {"on": roll.on}) | roll.keys
    found: list[tuple[Keys, list[str]]] = []
    for degree in DEGREES:
        for each in results_at(findings, roll, degree):
            if each.roll or (each.kind == "share" and each.keys["share"] != "unaffected"):
                findings.doubt("the degrees of its second save were not all understood")
            elif each.kind != "share":
                keys = _outcome(findings, each, roll)
                same = next((degrees for other, degrees in found if other == keys), None)
                if same is None:
                    found.append((keys, same := []))
                same.append(degree.replace("_", "-"))
    outcomes = []
    for keys, degrees in found:
        is_basic = roll.basic and "damage" in keys and "failure" in degrees
        is_usual = "damage" not in keys and degrees == [d.replace("_", "-") for d in FAILING]
        outcomes.append(head | keys | ({} if is_basic or is_usual else {"results": degrees}))
    return outcomes or [head]


def _add_strike_riders(findings: Findings, outcomes: list[Keys]) -> None:
    """Follow the Strikes among some outcomes with what happens if they hit."""
    strike = findings.strike
    made = [r.keys["use"] for r in findings.results if r.kind == "strike"]
    uses = [each for each in outcomes if each.get("use") in made]
    if strike is None or not uses:
        return
    hit, critical = (results_at(findings, strike, degree) for degree in PASSING)
    extra = [each for each in hit if "damage" in each.keys and each.on == "target"]
    extra = [each for each in extra if each.is_certain]
    restated = {_type_of(r) for r in critical if "damage" in r.keys and r not in hit}
    if replaced := [each for each in extra if _type_of(each) in restated]:
        # A critical hit has dice of its own, so these must not be doubled with the Strike's.
        extra = [each for each in extra if each not in replaced]
        critical = [each for each in critical if each not in replaced]
    more = [each for each in outcomes if "damage" in each and each.keys() == {"damage"}]
    if extra or more:
        damage = " plus ".join(
            [*(r.keys["damage"] for r in extra), *(o["damage"] for o in more)][:5]
        )
        for each in uses:
            each["extra"] = damage
        outcomes[:] = [each for each in outcomes if each not in more]
    on_hit, on_critical = (
        _as_outcomes(findings, [each for each in results if each not in extra])
        for results in (hit, critical)
    )
    riders = [{"when": "hit" if keys in on_critical else "ordinary-hit"} | keys for keys in on_hit]
    riders += [{"when": "critical-hit"} | keys for keys in on_critical if keys not in on_hit]
    missed = _as_outcomes(findings, results_at(findings, strike, FAILURE))
    if any(keys.keys() != {"note"} for keys in missed):
        findings.doubt("what happens on a miss is not played")
    riders += [
        {"on": "self", "note": f"On a miss: {k['note']}"[: limits.LINE]}
        for k in missed
        if "note" in k
    ]
    at = max(index for index, each in enumerate(outcomes) if each in uses) + 1
    if findings.place.get("midway") and any("move" in each for each in outcomes[:at]):
        riders.append({"on": "self", "move": "rest"})
    outcomes[at:at] = riders
    _add_strike_terms(findings, outcomes, uses)


def _type_of(hurt: Result) -> tuple[str, str]:
    return hurt.on, hurt.keys["damage"].partition(" ")[2]


def _add_strike_terms(findings: Findings, outcomes: list[Keys], uses: list[Keys]) -> None:
    """Give the Strikes their bonuses. Those with a proviso make two ways to Strike."""
    terms = [dict(each.keys) for each in findings.results if each.kind == "strike terms"]
    for each in [each for each in outcomes if each.keys() - {"when"} == {"damage", "if"}]:
        if each.get("when", "hit") == "hit" and not re.search(r"\bhits?\b|damage", each["if"]):
            terms.append({"extra": each["damage"], "if": each["if"]})
            outcomes.remove(each)
    provisos = list(dict.fromkeys(each["if"] for each in terms if "if" in each))
    if len(provisos) > 1 or (provisos and any("if" in use for use in uses)):
        findings.doubt("its Strike has more than one proviso, and only the first is played")
    for use in uses:
        for each in terms:
            use |= {} if "if" in each else each
        if provisos and "if" not in use:
            better = dict(use)
            for each in terms:
                better |= each if each.get("if") == provisos[0] else {}
            if "extra" in use and better["extra"] != use["extra"]:
                better["extra"] = f"{use['extra']} plus {better['extra']}"
            use["unless"] = provisos[0]
            outcomes.insert(next(at for at, each in enumerate(outcomes) if each is use), better)
