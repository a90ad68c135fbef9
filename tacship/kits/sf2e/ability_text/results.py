"""From a result's phrase to an outcome's keys. READERS has a function for each kind of phrase."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tacship.core.names import slug
from tacship.kits.sf2e.ability_text import malfunctions, values
from tacship.kits.sf2e.ability_text.findings import Findings, NotUnderstood, Result, Roll
from tacship.kits.sf2e.ability_text.reading import ALL_THE_WAY, Keys
from tacship.kits.sf2e.ability_text.tokens import Token, plain
from tacship.kits.sf2e.ability_text.vocabulary import AMOUNT, ONE_ROLL_FOR_ALL, VALUED

_MOST_STRIKES = 6
_SEVERAL_TARGETS = re.compile(r"\b(?:each|every|all|up to|different|two|three)\b")
_HOW_MANY = re.compile(r"(?:up to|against|at|each of) (two|three|four|five|six)\b")
#: The rules move a target only toward or away from the user.
_FROM_ELSEWHERE = re.compile(
    r"(?:towards?|from|closer to) (?:the|that|its) (cent(?:er|re)|drone|turret|mine|point|nearest)"
)
_SPEEDS = {
    "half": "half-speed", "double": "double-speed", "twice": "double-speed",
    "triple": "triple-speed", "three times": "triple-speed",
}  # fmt: skip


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
    if "nonlethal" in token.text:
        said.findings.add_trait("nonlethal")
    damage = values.damage(token)
    kind = "persistent damage" if "persistent" in damage.partition(" plus ")[0] else "damage"
    first = token.text.partition(" and ")[0]
    return Result(kind, {"damage": damage}, is_extra="extra" in first or "additional" in first)


def _share(said: Said) -> Result:
    parts = said.token.parts
    share = parts["share"] or {"halved": "half", "doubled": "double"}.get(parts["changed"])
    return Result("share", {"share": share or "unaffected"})


def _condition(said: Said) -> Result:
    parts = said.token.parts
    name = values.usual_name(parts["name"])
    if said.verb in ("loses", "deals", "takes") or (parts["value"] and name not in VALUED):
        raise NotUnderstood
    keys: Keys = {"condition": name}
    if parts["value"]:
        keys["value"] = int(parts["value"])
    if parts["stacking"]:
        if parts["more"] != parts["value"] or name not in parts["stacking"]:
            raise NotUnderstood
        keys["stacks_to"] = int(parts["most"] or ALL_THE_WAY)
    return Result(name, keys)


def _caught(said: Said) -> Result:
    """Off-guard to the next Strike: its user's, if it says whose."""
    parts = said.token.parts
    keys: Keys = {"condition": "off-guard", "once": True}
    if parts["maker"] or parts["whose"]:
        keys["vs"] = "me"
    if said.token.text.endswith(" turn"):
        keys["until"] = "next-turn-end" if parts["next"] else "turn-end"
    return Result("off-guard", keys, is_timed=True)


def _unseen(said: Said) -> Result:
    if said.verb != "becomes" or not said.findings.victims or not said.findings.main:
        raise NotUnderstood
    name = said.token.text.split()[0]
    return Result(name, {"condition": name, "vs": "target"})


def _worsens(said: Said) -> Result:
    parts = said.token.parts
    name, most = parts["name"] or parts["own"], int(parts["most"] or ALL_THE_WAY)
    return Result(name, {"condition": name, "value": int(parts["value"]), "stacks_to": most})


def _points(said: Said) -> Result:
    parts = said.token.parts
    pool, is_shields = parts["pool"], parts["pool"].startswith("s")
    if said.verb == "loses" and is_shields:
        key = "drain"
    elif said.verb == "loses" and pool.startswith("h"):
        return Result("loss", {"damage": values.dice(parts["amount"]), "bypassing": True})
    elif said.verb != "gains":
        raise NotUnderstood
    elif pool.startswith("temporary"):
        key = "temp_hp"
    else:
        key = "shields" if is_shields else "heal"
    return Result(key, {key: values.dice(parts["amount"])})


def _leech(said: Said) -> Result:
    pool = said.token.parts["pool"] or ("hp" if re.search("hull|hit|hp", said.token.text) else "sp")
    is_drained = any(each.kind == "drain" and each.on != "self" for each in said.findings.results)
    is_sapped = "shields only" in said.findings.keys.get("traits", ())
    is_hurt = any("damage" in each.keys and each.on != "self" for each in said.findings.results)
    is_matched = (is_drained or is_hurt) if said.token.parts["drained"] else not is_drained
    if not (is_matched or is_sapped):
        raise NotUnderstood
    if said.verb != "gains" or not said.findings.has_begun or said.findings.strike:
        raise NotUnderstood
    keys = {"leech": "half" if said.token.parts["half"] else "full"}
    if pool.startswith(("temporary", "s")):
        keys["leech_as"] = "shields" if pool.startswith("s") else "temp-hp"
    return Result("leech", keys)


def _push(said: Said) -> Result:
    parts = said.token.parts
    if parts["reeled"]:
        return Result("move", {"pull": ALL_THE_WAY})
    is_pull = parts["verb"].startswith(("pull", "drag"))
    if said.tail.startswith(("toward", "closer")) and not is_pull:
        raise NotUnderstood
    centre = _FROM_ELSEWHERE.match(said.tail)
    if centre and not (
        said.findings.context.hazard or centre[1] in plain(said.findings.context.owner)
    ):
        raise NotUnderstood
    key = "pull" if is_pull else "push"
    return Result("move", {key: values.distance(parts, said.findings)})


def _approach(said: Said) -> Result:
    return Result("approach", {"approach": values.distance(said.token.parts, said.findings)})


def _move(said: Said) -> Result:
    token, parts = said.token, said.token.parts
    if said.verb:
        raise NotUnderstood
    how_far: int | str = _SPEEDS.get(parts["times"] or parts["speeds"], "speed")
    if parts["size"]:
        how_far = values.distance(parts, said.findings)
    elif token.text.startswith("step") and "stride" not in token.text:
        how_far = "step"
    if not how_far or (
        token.text.startswith("leap") and how_far == "speed" and " " not in token.text
    ):
        raise NotUnderstood
    if "area" in said.findings.place:
        said.findings.place["area before move"] = True
    if "within" in said.findings.place:
        said.findings.place["range before move"] = True
    return Result("own move", {"move": how_far}, is_extra=True)


def _turn(said: Said) -> Result:
    if not said.findings.is_ship:
        raise NotUnderstood
    return Result("own move", {"flip": True, "clear": "off-kilter"}, is_extra=True)


def _bonus(said: Said) -> Result:
    keys = values.bonus(said.token)
    if said.verb == "loses":
        raise NotUnderstood
    if triggering := said.token.parts["triggering"]:
        if "triggering" not in triggering and said.findings.keys.get("trigger") != "targeted":
            raise NotUnderstood
        keys["rounds"] = 1
    return Result(f"bonus to {sorted(keys['bonus'])}", keys, is_timed="once" in keys)


def _misses(said: Said) -> Result:
    if said.findings.keys.get("trigger") not in ("targeted", "hit") or said.findings.strike:
        raise NotUnderstood
    return Result("misses", {"misses": True})


def _save_bonus(said: Said) -> Result:
    parts, roll = said.token.parts, said.findings.latest
    if roll is None or roll.kind != "save" or said.verb == "loses":
        raise NotUnderstood
    keys: Keys = {"save_bonus": int(parts["amount"])}
    if parts["type"] not in ("", "circumstance"):
        keys["type"] = parts["type"]
    return Result("before the roll", keys, is_extra=True)


def _reduced(said: Said) -> Result:
    parts = said.token.parts
    name = slug(parts["to"])
    if parts["zones"]:
        parts |= {"size": parts["zones"], "unit": "zones"}
    keys = {"bonus": {name: -values.distance(parts, said.findings)}, "type": "untyped"}
    return Result(f"bonus to {[name]}", keys)


def _all_shields(said: Said) -> Result:
    if said.verb != "loses":
        raise NotUnderstood
    return Result("drain", {"drain": str(ALL_THE_WAY)})


def _resistance(said: Said) -> Result:
    if said.findings.keys.get("trigger") not in ("damaged", "hit", "critically-hit", "ally-hit"):
        raise NotUnderstood
    amount = values.dice(re.findall(AMOUNT, said.token.text)[0])
    return Result("resist", {"resist_dice": amount} if "d" in amount else {"resist": int(amount)})


def _immunity(said: Said) -> Result:
    """Immunity to this ability, and not to anything else."""
    to, name = said.token.parts["to"], plain(said.findings.context.name)
    is_this = to.endswith(("aura", "this ability", "this effect", "the effect")) or to in ("", "it")
    if not is_this and not (name and name.split()[-1].removesuffix("s") in to):
        raise NotUnderstood
    return Result("immunity", {"immune": True})


def _stations(said: Said) -> Result:
    return Result("break", {"break": malfunctions.which(said.token, said.findings)})


def _repair(said: Said) -> Result:
    if not said.findings.is_ship:
        raise NotUnderstood
    return Result("repair", {"fix": "chosen"})


def _staunch(said: Said) -> Result:
    kind = said.token.parts["type"]
    return Result("staunch", {"clear": f"persistent {kind}".strip()}, is_extra=True)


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
    count = values.count(parts["count"])
    if count > _MOST_STRIKES:
        raise NotUnderstood
    if _SEVERAL_TARGETS.search(said.tail):
        if count > 1 and "different" not in said.tail:
            raise NotUnderstood
        # One Strike for each target that the GM names.
        findings.add_trait("multiple")
        if count > 1:
            findings.keys["targets"] = {"1": count}
        elif most := _HOW_MANY.search(said.tail):
            findings.keys["targets"] = {"1": values.count(most[1])}
        if "area" in findings.place and "enem" in said.tail:
            findings.keys["catches"] = "foes"
        count = 1
    keys: Keys = {"use": [key] * count}
    if count == 1 and ONE_ROLL_FOR_ALL.search(findings.text):
        findings.add_trait("multiple")
        keys["same_penalty"] = True
    findings.latest = findings.strike = findings.strike or Roll("strike")
    return Result("strike", keys, is_extra=True)


def _use(said: Said) -> Result:
    """Another of its abilities: an action that it takes, or a passive that befalls the target."""
    key, abilities = said.token.text, said.findings.context.abilities
    is_passive = any(slug(name) == key and cost == "passive" for name, cost in abilities.items())
    return Result("rider" if is_passive else "use", {"use": [key]}, is_extra=True)


def _new_dice(said: Said) -> Result:
    text = said.token.parts["dice"] if said.token.kind == "increase" else said.token.text
    if said.token.kind == "increase" and said.findings.strike and not said.findings.main:
        return Result("strike terms", {"strike_dice": values.dice(text)})
    keys = {"dice": values.dice(text)}
    if named := re.match(r"\w+ (\w+) damage", said.token.text):
        keys["of"] = named[1]
    return Result("new dice", keys)


def _new_distance(said: Said) -> Result:
    if said.verb:
        # As in "falls 40 feet".
        raise NotUnderstood
    return Result("new distance", {"distance": values.distance(said.token.parts, said.findings)})


READERS: dict[str, Callable[[Said], Result]] = {
    "damage": _damage,
    "share": _share,
    "condition": _condition,
    "caught": _caught,
    "unseen": _unseen,
    "worsens": _worsens,
    "points": _points,
    "leech": _leech,
    "push": _push,
    "approach": _approach,
    "repair": _repair,
    "staunch": _staunch,
    "reduced": _reduced,
    "all_shields": _all_shields,
    "new_amount": lambda said: Result("new amount", {"amount": int(said.token.parts["amount"])}),
    "move": _move,
    "turn": _turn,
    "flip": lambda said: Result("flip", {"flip": True}),
    "bonus": _bonus,
    "save_bonus": _save_bonus,
    "misses": _misses,
    "resistance": _resistance,
    "immunity": _immunity,
    "stations": _stations,
    "strike": _strike,
    "ability": _use,
    # These change a lesser degree's result, as in "(30 feet on a critical failure)".
    "increase": _new_dice,
    "dice": _new_dice,
    "distance": _new_distance,
}
