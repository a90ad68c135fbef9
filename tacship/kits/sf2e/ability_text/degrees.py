"""What happens on each degree of a roll, where one degree builds on or amends another."""

from dataclasses import replace

from tacship.kits.sf2e.ability_text.findings import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    DEGREES,
    FAILURE,
    PASSING,
    SUCCESS,
    Findings,
    Result,
    Roll,
)
from tacship.kits.sf2e.ability_text.values import doubled

_DURATIONS = ("rounds", "rounds_dice", "until")
_LASTING = ("condition", "bonus")
WORSE_FORMS = {
    "dazzled": ("blinded",),
    "slowed": ("stunned", "paralyzed", "petrified"),
    "stunned": ("paralyzed",),
    "grabbed": ("restrained",),
    "immobilized": ("grabbed", "restrained", "paralyzed"),
    "fascinated": ("controlled",),
}


def results_at(findings: Findings, roll: Roll, degree: str, depth: int = 0) -> list[Result]:
    """Return what happens on a degree, with its own results laid over those that it inherits."""
    source = roll.copies.get(degree)
    lesser = {CRITICAL_FAILURE: FAILURE, CRITICAL_SUCCESS: SUCCESS}.get(degree)
    is_implied = lesser in roll.labelled and degree not in roll.labelled
    merged: list[Result] = []
    if (source or is_implied) and depth < len(DEGREES):
        merged = results_at(findings, roll, source or str(lesser), depth + 1)
        if is_implied and degree == CRITICAL_SUCCESS:
            merged = [each for each in merged if each.kind != "share"]
    own = [
        r for r in findings.results if r.gate and r.gate.roll is roll and degree in r.gate.degrees
    ]
    if roll.kind == "save" and degree == CRITICAL_SUCCESS:
        # What befalls a creature "on a success" does not on a critical success.
        harms = [r for r in own if r.kind not in ("immunity", "note")]
        harms = [r for r in harms if r.on != "self" or roll.on == "self"]
        own = [r for r in own if not (r in harms and r.gate and r.gate.degrees == PASSING)]
    restated = {r.kind for r in own if not (r.is_extra or r.is_aside) and _is_for_one_degree(r)}
    if (
        "damage" in restated
        and len(restated - {"note"}) > 1
        and any(r.kind == "damage" and not _is_for_one_degree(r) for r in own)
    ):
        # It gives this degree's damage and conditions in full.
        own = list(filter(_is_for_one_degree, own))
    inherited = len(merged)
    for each in sorted(own, key=lambda result: -len(result.gate.degrees) if result.gate else 0):
        is_narrower = _is_for_one_degree(each)
        _lay_over(findings, merged, each, inherited if is_narrower else 0)
        if not is_narrower:
            inherited = len(merged)
    if degree == CRITICAL_FAILURE and not source:
        return _without_milder(findings, merged, own)
    return merged


def _without_milder(findings: Findings, merged: list[Result], own: list[Result]) -> list[Result]:
    """Settle whether "On a critical failure, it is blinded" keeps the failure's conditions.

    A degree that is written out replaces the lesser one, but books often leave out an "also".
    """
    worse = [each for each in own if _is_for_one_degree(each) and "condition" in each.keys]
    lesser = [each for each in own if not _is_for_one_degree(each) and "condition" in each.keys]
    if not worse or worse[0].is_extra or not worse[0].is_certain:
        return merged
    first, kinds = worse[0], {each.kind for each in worse}
    if any(each.kind in kinds for each in lesser):
        return merged
    for old in lesser:
        is_apart = first.starts_list or first.sentence != old.sentence
        if old not in merged or old.on != first.on or not is_apart:
            continue
        lasts_as_long = all(old.keys.get(key) == first.keys.get(key) for key in _DURATIONS)
        if first.kind in WORSE_FORMS.get(old.kind, ()) and lasts_as_long:
            merged.remove(old)
        else:
            findings.doubt(f"check whether a critical failure leaves it {old.kind} as well")
    return merged


def _is_for_one_degree(result: Result) -> bool:
    return result.gate is not None and len(result.gate.degrees) == 1


def _lay_over(findings: Findings, merged: list[Result], new: Result, inherited: int) -> None:
    """Add a result. It replaces one of its kind among the first `inherited`."""
    if new.kind.startswith("new "):
        _amend(findings, merged, new)
        return
    for at, old in enumerate(merged[:inherited]):
        is_same = (old.kind, old.on, old.keys.get("if")) == (new.kind, new.on, new.keys.get("if"))
        if is_same and new.kind != "note" and not new.is_extra:
            kept = {} if new.is_timed else {k: v for k, v in old.keys.items() if k in _DURATIONS}
            merged[at] = replace(new, keys=new.keys | kept, is_timed=old.is_timed or new.is_timed)
            return
    lasting = [at for at, old in enumerate(merged[:inherited]) if old.keys.keys() & _LASTING]
    if new.replaces and not new.is_extra and lasting:
        old = merged[lasting[-1]]
        kept = {} if new.is_timed else {k: v for k, v in old.keys.items() if k in _DURATIONS}
        merged[lasting[-1]] = replace(new, keys=new.keys | kept)
    elif new.keys.get("share") == "double" and new.gate and new.gate.roll.kind == "check":
        for at, old in enumerate(merged):
            if "damage" in old.keys and old.on != "self":
                merged[at] = replace(old, keys=old.keys | {"damage": doubled(old.keys["damage"])})
    else:
        merged.append(new)


def _amend(findings: Findings, merged: list[Result], new: Result) -> None:
    """Apply "(2 rounds on a critical failure)" and the like to the last result that it fits."""
    fits = {"new duration": _DURATIONS, "new distance": ("push", "pull"), "new amount": ("bonus",)}
    fits["new dice"] = ("damage", "heal", "shields", "drain", "temp_hp")
    found = [at for at, old in enumerate(merged) if old.keys.keys() & fits[new.kind]]
    if kind := new.keys.get("of"):
        found = [at for at in found if kind in merged[at].keys.get("damage", "")] or found
    if not found:
        findings.doubt("one of its degrees changes something that was not read")
        return
    last = merged[found[-1]].keys
    for at in found:
        keys = merged[at].keys
        if new.kind == "new duration" and all(keys.get(k) == last.get(k) for k in _DURATIONS):
            keys = {k: v for k, v in keys.items() if k not in _DURATIONS} | new.keys
        elif new.kind == "new distance" and keys is last:
            keys = keys | {"push" if "push" in keys else "pull": new.keys["distance"]}
        elif new.kind == "new amount" and keys is last:
            keys = keys | {"bonus": dict.fromkeys(keys["bonus"], new.keys["amount"])}
        elif new.kind == "new dice" and keys is last:
            key = next(key for key in fits[new.kind] if key in keys)
            keys = keys | {key: _with_new_dice(findings, keys[key], new)}
        merged[at] = replace(merged[at], keys=keys)


def _with_new_dice(findings: Findings, amount: str, new: Result) -> str:
    """Change the dice of the part that is meant, as by "the persistent damage increases to"."""
    parts = amount.split(" plus ")
    meant = [at for at, part in enumerate(parts) if new.keys.get("of", "") in part]
    if len(parts) > 1 and len(meant) != 1:
        findings.doubt("check which part of its damage one of its degrees changes")
    at = meant[0] if meant else 0
    parts[at] = " ".join((new.keys["dice"], *parts[at].split()[1:]))
    return " plus ".join(parts)
