"""An action's rule in plain words, for the GM to check against its text."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from tacship.core.names import counted, listing
from tacship.kits.sf2e.ability_text.findings import STATION_KINDS
from tacship.kits.sf2e.ability_text.outcome_wording import (
    distance,
    is_quotation,
    named,
    outcomes_in_words,
    roll,
)
from tacship.kits.sf2e.content import SAVES, SIZES

Action = Mapping[str, Any]
_COSTS = {"reaction": "Reaction", "free": "Free action", "passive": "Passive"}
_TRIGGERS = {
    "targeted": "it is targeted by a Strike",
    "hit": "a Strike hits it",
    "critically-hit": "a Strike critically hits it",
    "missed": "a Strike misses it",
    "damaged": "it is about to take damage",
    "ally-hit": "a Strike hits an ally {near}",
    "enters": "{who} comes {near}",
    "leaves": "{who} that is {near} leaves",
    "passes": "{who} passes {near} in one move",
    "starts-turn": "{who} starts its turn {near}",
    "ends-turn": "{who} ends its turn {near}",
    "enters-or-starts-turn": "{who} comes, or starts its turn, {near}",
    "enters-or-ends-turn": "{who} comes, or ends its turn, {near}",
    "own-turn-starts": "its turn starts",
    "own-turn-ends": "its turn ends",
    "boosts": "it has used Boost Thrusters",
    "boards": "a foe comes aboard",
    "provokes": "a foe in reach moves, shoots or manipulates",
    "destroyed": "it dies or is destroyed",
    "drops-to-zero": "it would drop to 0 HP",
    "fails-save": "it fails a save",
    "critically-fails-save": "it critically fails a save",
}
#: For these, `range` is how near the attacker must be.
_BY_ATTACKER = ("targeted", "hit", "critically-hit", "missed", "damaged")
_NEEDS = {"after-a-hit": "its last action to have hit", "just-hit": "the same target"}
_SAVERS = {"crew": "each creature aboard makes a ", "helmers": "each helmer makes a "}
_SAVERS |= {"one-aboard": "one creature aboard makes a ", "pilot": "the pilot makes a "}
_SAVERS |= {kind: f"whoever helms the {kind} station makes a " for kind in STATION_KINDS[1:]}
_TRAITS = {
    "living-only": "only the living",
    "ahead": "only ahead",
    "astern": "only astern",
    "past-shields": "only if the Strike got past the shields",
    "shields-only": "only to Shield Points",
    "bypassing": "skips Shield Points",
    "ignores-starship-immunities": "ignores starship immunities",
    "ship-saves-if-unhelmed": "the ship saves if no one is at the station",
    "first-hit": "its mark ends at the first hit",
    "first-hit-each-round": "its mark counts once a round",
    "allies-only": "its own hits do not count",
    "ignores-resistances": "ignores resistances",
}
_TRAITS |= {f"up-to-{size}": f"only if {size.title()} or smaller" for size in SIZES}
_CREW_ONLY = {"creature aboard": "crew member", "all aboard": "its crew"}
_DEGREES = ("critical_success", "success", "failure", "critical_failure")
_HITS = ("Critical hit", "Hit", "Miss", "Critical miss")


def plain_words(action: BaseModel | Action, scale: str = "creature", text: str = "") -> list[str]:
    """Return a line for each part of the rule, of an Action or of its keys.

    `text` is what it was read from, if that is shown beside it.
    """
    keys = action.model_dump(exclude_defaults=True) if isinstance(action, BaseModel) else action
    rule = [*filter(None, ["; ".join(_roll(keys, scale))]), *_outcomes(keys, scale, text)]
    lines = ["; ".join(_use(keys, scale)), *(rule or ["it shows its text, for you to apply"])]
    if "crew-only" in (trait.replace(" ", "-") for trait in _many(keys.get("traits"))):
        for anyone, crew in _CREW_ONLY.items():
            lines = [line.replace(anyone, crew) for line in lines]
    return [line[0].upper() + line[1:] for line in lines if line]


def _many(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]


def _use(keys: Action, scale: str) -> Iterator[str]:
    """Yield its cost and its limits."""
    cost = keys.get("cost", 1)
    if "max_cost" in keys:
        yield f"{cost} to {keys['max_cost']} actions"
    else:
        yield counted(cost, "action") if isinstance(cost, int) else _COSTS.get(cost, str(cost))
    if trigger := keys.get("trigger"):
        whom = None if "area" in keys and keys.get("target") == "ally" else keys.get("target")
        who = {"any": "anyone", "ally": "an ally"}.get(whom or "", "a foe")
        near = _within(keys.get("range", 0), scale)
        yield "when " + _TRIGGERS.get(trigger, str(trigger)).format(who=who, near=near)
        if _has_attackers_range(keys):
            yield f"from {near}"
        if "when grabbed" in _many(keys.get("traits")):
            yield "or when it is grabbed"
    if "trigger_if" in keys:
        yield f"only if {keys['trigger_if']} (you are asked)"
    for key, hit in (("after_hit", "a hit"), ("after_critical_hit", "a critical hit")):
        if strikes := ["any Strike" if k == "any" else named(k) for k in _many(keys.get(key))]:
            yield f"after {hit} with {listing(strikes)}"
    has_moment = keys.keys() & {"trigger", "after_hit", "after_critical_hit"}
    if (
        cost in ("passive", "reaction")
        and not has_moment
        and (keys.keys() & {"save", "damage"} or _acts(keys))
    ):
        yield "you say when" if cost == "reaction" else "when you or another ability use it"
    if "limit" in keys:
        yield str(keys["limit"]).replace("/", " per ")
    if "recharge" in keys:
        yield f"recharges in {keys['recharge']} rounds"
    if locked := _many(keys.get("locks")):
        yield f"no {' or '.join(map(named, locked))} until then"
    if "after" in keys:
        yield f"straight after {named(keys['after'])}"
    if needs := [*_many(keys.get("needs")), *_many(keys.get("requires"))]:
        yield "needs " + ", ".join(_NEEDS.get(need, need.replace("-", " ")) for need in needs)


def _has_attackers_range(keys: Action) -> bool:
    """Say whether its `range` is only for its trigger, since it is not aimed at the attacker."""
    is_aimed = keys.keys() & {"attack", "save", "against", "damage", "target"}
    is_unaimed = not is_aimed or keys.get("target") == "self" or "emanation" in keys.get("area", "")
    return is_unaimed and keys.get("trigger") in _BY_ATTACKER and isinstance(keys.get("range"), int)


def _acts(keys: Action) -> bool:
    return any(each.keys() - {"note", "on"} for each in _many(keys.get("effect")))


def _within(reach: Any, scale: str) -> str:
    if isinstance(reach, str):
        return "within sensor range" if reach == "sensors" else "at any range"
    if not reach:
        return "within its zone" if scale == "ship" else "within its space"
    return f"within {distance(reach, scale)}"


def _roll(keys: Action, scale: str) -> Iterator[str]:
    """Yield where it reaches, what is rolled, and its damage."""
    is_trigger_range = "{near}" in _TRIGGERS.get(keys.get("trigger") or "", "")
    is_trigger_range = is_trigger_range or _has_attackers_range(keys)
    reach = _within(keys["range"], scale) if "range" in keys and not is_trigger_range else ""
    if keys.get("adjust") == "weapon-reach":
        reach = "within its reach"
    elif keys.get("range") == "any" and "increment" in keys:
        reach = ""
    elif keys.get("range") == "any" and keys.get("ask_range"):
        reach = "within its range, which you are asked for once"
    if "area" in keys:
        shape, _, size = keys["area"].partition(" ")
        area = f"{size}-{'zone' if scale == 'ship' else 'foot'} {shape}"
        if scale == "ship" and size == "0":
            area = "all in its zone" if shape == "emanation" else "all in one zone"
        whom = "foes only" if keys.get("catches") == "foes" else ""
        whom = "allies only" if keys.get("target") == "ally" else whom
        yield ", ".join(filter(None, (f"{area} {reach}".strip(), whom)))
    elif keys.get("target") == "self":
        yield "on itself"
    elif "everyone" in _many(keys.get("traits")):
        reach = "aboard" if scale != "ship" and keys.get("range") == "any" else reach
        whom = "ally" if keys.get("target") == "ally" else "foe"
        whom += " and ally" if "allies too" in _many(keys.get("traits")) else ""
        most = f", up to {max(keys['targets'].values())}" if "targets" in keys else ""
        yield f"every {whom} {reach or ('in range' if scale == 'ship' else 'in the room')}{most}"
    elif "multiple" in _many(keys.get("traits")):
        most = f", up to {max(keys['targets'].values())}" if "targets" in keys else ""
        yield f"each target that you name {reach}".strip() + most
    elif reach or keys.get("target") == "ally":
        yield f"{'an ally' if keys.get('target') == 'ally' else 'a target'} {reach}".strip()
    if "range_after_move" in keys:
        yield f"a target {_within(keys['range_after_move'], scale)} once it has moved"
    if "if" in keys:
        yield f"only if {keys['if']} (you are asked)"
    if keys.get("catches") == "foes" and "area" not in keys:
        yield "foes only"
    if "increment" in keys:
        yield f"range increment {distance(keys['increment'], scale)}"
    damage = keys.get("damage")
    if "damage_of" in keys:
        damage = f"the damage of {named(keys['damage_of'])}"
    if damage:
        yield damage if keys.get("save") or "attack" in keys else f"{damage}, with no roll"
    traits = (trait.replace(" ", "-") for trait in _many(keys.get("traits")))
    yield from (_TRAITS[trait] for trait in traits if trait in _TRAITS)
    if save := keys.get("save"):
        is_basic = bool(damage) and not keys.get("shares") and save in SAVES
        yield _SAVERS.get(keys.get("saved_by", ""), "") + roll(save, keys.get("dc"), is_basic)
        shares = keys.get("shares", {}).items()
        if shares:
            differences = (f"{share} on a {degree}".replace("_", " ") for degree, share in shares)
            yield "damage as for a basic save, but " + ", ".join(differences).replace("-", " ")
    elif (attack := keys.get("attack")) is not None:
        yield f"attack {attack:+}" if isinstance(attack, int) else f"attack with {named(attack)}"
    elif skills := _many(keys.get("check")):
        against = (
            f"{named(keys['against'])} DC" if "against" in keys else f"DC {keys.get('dc', '?')}"
        )
        yield f"its {listing(map(named, skills))} check against {against}"


def _outcomes(keys: Action, scale: str, text: str) -> Iterator[str]:
    is_attack = "attack" in keys or not (keys.get("save") or keys.get("check"))
    labels = _HITS if is_attack else [each.replace("_", " ").capitalize() for each in _DEGREES]
    is_plain = not keys.keys() & {"save", "attack", "check", "damage", "first"}
    listed = [("first", "First"), *zip(_DEGREES, labels, strict=True)]
    listed += [("effect", "Effect" if is_plain else "Then"), ("on_sustain", "When Sustained")]
    listed.append(("at_turn_end", "As the turn of one with its mark ends"))
    if keys.get("trigger") == "drops-to-zero":
        yield "it stays at 1 HP"
    if held := _many(keys.get("in_aura")):
        yield f"while {_within(keys.get('aura'), scale)}: {outcomes_in_words(held, scale)}"
    for key, label in listed:
        if key == "failure" and keys.get("save") and not keys.get("critical_failure"):
            label = "Failure or worse"
        outcomes = _many(keys.get(key))
        if key in ("first", "effect"):
            # These notes are shown whatever happens, and are marked in the text.
            outcomes = [each for each in outcomes if "save" in each or not is_quotation(each, text)]
        if outcomes:
            yield f"{label}: {outcomes_in_words(outcomes, scale, text)}"
    if "onset" in keys:
        yield f"After {keys['onset']}, use it again on its victim to start the stage"
    stages = _many(keys.get("stages"))
    for number in sorted({each.get("stage", 1) for each in stages}):
        stage = [each for each in stages if each.get("stage", 1) == number]
        again = "; saves again each round" if number in _many(keys.get("each_round")) else ""
        yield f"Stage {number}: {outcomes_in_words(stage, scale, text)}{again}"
    if "max_rounds" in keys:
        yield f"Ends after {counted(keys['max_rounds'], 'round')}"
