"""From a result's phrase to an outcome's keys. READERS has a function for each kind of phrase."""

from collections.abc import Callable
from typing import NamedTuple

from tacship.core.names import slug
from tacship.kits.sf2e.ability_text import values
from tacship.kits.sf2e.ability_text.findings import Findings, NotUnderstood, Result, Roll
from tacship.kits.sf2e.ability_text.phrases import VALUED
from tacship.kits.sf2e.ability_text.reading import Keys
from tacship.kits.sf2e.ability_text.tokens import Token, plain

_MOST_STRIKES = 6


class Said(NamedTuple):
    """A result, with the words around it."""

    token: Token
    #: The kind of its verb, if it has one.
    verb: str
    tail: str
    findings: Findings


def _damage(said: Said) -> Result:
    token = said.token
    if said.verb not in ("", "deals", "takes", "gains"):
        raise NotUnderstood
    if token.parts["choice"]:
        said.findings.doubt("its damage has a choice of types, and the first is used")
    damage = values.damage(token)
    kind = "persistent damage" if "persistent" in damage.partition(" plus ")[0] else "damage"
    first = token.text.partition(" and ")[0]
    return Result(kind, {"damage": damage}, is_extra="extra" in first or "additional" in first)


def _share(said: Said) -> Result:
    return Result("share", {"share": said.token.parts["share"] or "unaffected"})


def _condition(said: Said) -> Result:
    parts = said.token.parts
    name = values.usual_name(parts["name"])
    if said.verb in ("loses", "deals", "takes") or (parts["value"] and name not in VALUED):
        raise NotUnderstood
    keys: Keys = {"condition": name}
    if parts["value"]:
        keys["value"] = int(parts["value"])
    return Result(name, keys)


def _points(said: Said) -> Result:
    parts = said.token.parts
    pool, is_shields = parts["pool"], parts["pool"].startswith("s")
    if said.verb == "loses" and is_shields:
        key = "drain"
    elif said.verb != "gains":
        raise NotUnderstood
    elif pool.startswith("temporary"):
        key = "temp_hp"
    else:
        key = "shields" if is_shields else "heal"
    return Result(key, {key: values.dice(parts["amount"])})


def _push(said: Said) -> Result:
    parts = said.token.parts
    is_pull = parts["verb"].startswith(("pull", "drag"))
    if said.tail.startswith("toward") and not is_pull:
        raise NotUnderstood
    key = "pull" if is_pull else "push"
    return Result("move", {key: values.distance(parts, said.findings)})


def _approach(said: Said) -> Result:
    if not said.findings.is_ship:
        raise NotUnderstood
    return Result("approach", {"approach": values.distance(said.token.parts, said.findings)})


def _bonus(said: Said) -> Result:
    keys = values.bonus(said.token)
    if said.verb == "loses":
        raise NotUnderstood
    if said.token.parts["triggering"]:
        keys["rounds"] = 1
    return Result(f"bonus to {sorted(keys['bonus'])}", keys, is_timed="once" in keys)


def _resistance(said: Said) -> Result:
    if said.findings.keys.get("trigger") not in ("damaged", "hit"):
        raise NotUnderstood
    return Result("resist", {"resist": int(said.token.parts["amount"])})


def _immunity(said: Said) -> Result:
    """Immunity to this ability, and not to anything else."""
    to, name = said.token.parts["to"], plain(said.findings.context.name)
    is_this = to.endswith(("aura", "this ability", "this effect", "the effect")) or to in ("", "it")
    if not is_this and not (name and name in to):
        raise NotUnderstood
    return Result("immunity", {"immune": True})


def _stations(said: Said) -> Result:
    if not said.findings.is_ship:
        raise NotUnderstood
    return Result("break", {"break": values.stations(said.token)})


def _strike(said: Said) -> Result:
    findings, parts = said.findings, said.token.parts
    words = f" {parts['name']}"
    if said.tail.startswith("with"):
        words += f"{said.tail} "
    named = [name for name in findings.context.strikes if f" {plain(name)} " in words]
    kind = parts["name"].strip()
    if named:
        key = slug(max(named, key=len))
    elif kind in ("melee", "ranged") and not said.tail.startswith("with"):
        key = f"{kind}-strike"
    elif not kind and not said.tail.startswith("with"):
        key = "strike"
    else:
        singular = [n for n in findings.context.strikes if kind and kind[:-1] in plain(n)]
        if len(singular) != 1:
            raise NotUnderstood
        key = slug(singular[0])
    if values.count(parts["count"]) > _MOST_STRIKES:
        raise NotUnderstood
    findings.latest = findings.strike = findings.strike or Roll("strike")
    return Result("strike", {"use": [key] * values.count(parts["count"])}, is_extra=True)


def _use(said: Said) -> Result:
    """Another of its abilities: an action that it takes, or a passive that befalls the target."""
    key, abilities = said.token.text, said.findings.context.abilities
    is_passive = any(slug(name) == key and cost == "passive" for name, cost in abilities.items())
    return Result("rider" if is_passive else "use", {"use": [key]}, is_extra=True)


def _new_dice(said: Said) -> Result:
    text = said.token.parts["dice"] if said.token.kind == "increase" else said.token.text
    return Result("new dice", {"dice": values.dice(text)})


READERS: dict[str, Callable[[Said], Result]] = {
    "damage": _damage,
    "share": _share,
    "condition": _condition,
    "points": _points,
    "push": _push,
    "approach": _approach,
    "flip": lambda said: Result("flip", {"flip": True}),
    "bonus": _bonus,
    "resistance": _resistance,
    "immunity": _immunity,
    "stations": _stations,
    "strike": _strike,
    "ability": _use,
    # These change a lesser degree's result, as in "(30 feet on a critical failure)".
    "increase": _new_dice,
    "dice": _new_dice,
    "distance": lambda said: Result(
        "new distance", {"distance": values.distance(said.token.parts, said.findings)}
    ),
}
