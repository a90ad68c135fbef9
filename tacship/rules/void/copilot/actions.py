"""What each of a creature's or a crew's actions is likely to do."""

from collections.abc import Iterator, Mapping

from tacship.core.caching import by_identity, latest
from tacship.core.commands.options import Pick
from tacship.core.commands.prospects import (
    DAMAGE,
    ESCAPE,
    EXPOSURE,
    HEALING,
    OFFENCE,
    PROTECTION,
    TICK,
    Consequence,
    Prospect,
    Strength,
    scaled,
)
from tacship.core.commands.ticks import read_tick
from tacship.core.dice.expressions import read_dice
from tacship.core.names import slug
from tacship.rules.void.actions.attempt import Attempt, repertoire
from tacship.rules.void.actions.legality import cost_of, unmet_requirement, why_not
from tacship.rules.void.actions.options import REMEDIES
from tacship.rules.void.actions.perform import action_check
from tacship.rules.void.actions.weapons import attack_roll
from tacship.rules.void.content import CONDITIONS
from tacship.rules.void.content.actions import Action, Weapon
from tacship.rules.void.copilot.ships import foes, squares_short, weapon_damage
from tacship.rules.void.state.fight import Unit, VoidFight

_USUAL_AC, _USUAL_CHANCE = 14, 0.55
_MOST_TARGETS = 4
#: What each special rule does for the ship, or for whoever it is aimed at or taken by.
_RULES = {
    "reactivate": (OFFENCE, 0.6, "mends a station"),
    "extinguish": (OFFENCE, 0.3, "puts out a fire"),
    "patch": (OFFENCE, 0.15, "closes a breach"),
    "repair": (HEALING, 5.5, ""),
    "stabilize": (OFFENCE, 1.5, "saves a life"),
    "stand": (OFFENCE, 0.5, "gets up"),
}
_PER_POINT = {"ac": (EXPOSURE, -0.08), "saves": (EXPOSURE, -0.02), "attack": (OFFENCE, 0.08)}


def is_played(action: Action) -> bool:
    """Say whether the co-pilot weighs an action. It might take a GM's free one without end."""
    is_bounded = action.cost in ("action", "bonus") or action.rule == "stand"
    return is_bounded and not action.rams and action.rule not in ("dash", "disengage")


@by_identity
def _played(attempts: list[Attempt]) -> list[Attempt]:
    return [each for each in attempts if is_played(each.action)]


@latest
def intruders(fight: VoidFight, unit: Unit) -> list[Unit]:
    seen = (foe for foe in fight.foes_aboard(unit) if foe.hp != 0) if unit.is_creature else ()
    return sorted(seen, key=lambda other: fight.feet_apart(unit, other))


def prospects(
    fight: VoidFight, unit: Unit, strengths: Mapping[str, Strength]
) -> Iterator[Prospect]:
    ship = fight.vessel(unit)
    ships, aboard = foes(fight, ship)[:_MOST_TARGETS], intruders(fight, unit)[:_MOST_TARGETS]
    for attempt in _played(repertoire(fight, unit)):
        action, station = attempt.action, attempt.station
        is_ours = unit.side == ship.side or not (station or action.rule in _RULES)
        if not (is_ours or action.rule in ("stand", "stabilize")):
            continue
        if _has_nothing_to_mend(action, ship, unit):
            continue
        targets: list[str | None] = [None]
        if action.target == "foe":
            is_armed = station or unit.sheet.weapons
            targets = [foe.id for foe in (ships if station else aboard) if is_armed]
        elif action.target == "ally":
            friends = fight.creatures_aboard(unit) if unit.is_creature else []
            targets = [u.id for u in friends if u.side == unit.side and u is not unit]
            targets = [who for who in targets if (who and fight[who].effects) or station]
        if not targets:
            continue
        attempt = attempt.aimed_at(None)
        if why_not(fight, attempt):
            continue
        cost = cost_of(fight, attempt)
        for target in targets:
            aimed = attempt.aimed_at(target) if target else attempt
            if target and unmet_requirement(fight, aimed):
                continue
            if likely := tuple(consequences(fight, aimed, strengths, ships)):
                limit_key = station.id if station and cost == "free" else cost
                pick = Pick(unit.id, attempt.option_key, target)
                yield Prospect(pick, (likely,), int(cost == "action"), limit_key=limit_key)


def _has_nothing_to_mend(action: Action, ship: Unit, unit: Unit) -> bool:
    """A quick test, which spares asking the rules about most repairs."""
    rule = action.rule
    if rule in REMEDIES:
        return REMEDIES[rule] not in ship.effect_names
    return (rule == "stand" and not unit.effects) or (rule == "load" and not ship.wanting)


def consequences(
    fight: VoidFight, attempt: Attempt, strengths: Mapping[str, Strength], ships: list[Unit]
) -> list[Consequence]:
    action, weapon = attempt.action, attempt.weapon
    if weapon and attempt.target and action.rule in ("fire", "attack"):
        return list(_of_attack(fight, attempt, weapon, fight[attempt.target]))
    found = [*_of_rule(fight, attempt, strengths), *_of_keys(fight, attempt)]
    if action.fly or action.boost:
        found += _of_course(fight, attempt, ships)
    if found and action.check:
        chance = action_check(fight, attempt, action.check).chance()
        return scaled(found, _USUAL_CHANCE if chance is None else max(chance, 0.05))
    return found


def _of_attack(
    fight: VoidFight, attempt: Attempt, weapon: Weapon, foe: Unit
) -> Iterator[Consequence]:
    chance = 1.0 if weapon.focusing else _USUAL_CHANCE
    if not (weapon.focusing or weapon.targeting):
        roll = attack_roll(fight, attempt, weapon, foe)
        roll.dc = roll.dc._replace(base=_USUAL_AC)
        chance = roll.chance() or _USUAL_CHANCE
    if weapon.special == "pulsar":
        yield Consequence(OFFENCE, foe.id, -0.6 * chance, "disables stations")
    else:
        yield Consequence(DAMAGE, foe.id, (weapon_damage(weapon) or 1) * chance)


def _of_rule(
    fight: VoidFight, attempt: Attempt, strengths: Mapping[str, Strength]
) -> Iterator[Consequence]:
    rule, ship, weapon = attempt.action.rule, fight[attempt.ship], attempt.weapon
    if rule == "load" and weapon:
        share = (weapon_damage(weapon) or 1) / weapon.charges / strengths[ship.id].deals
        yield Consequence(OFFENCE, ship.id, share * _USUAL_CHANCE, f"loads the {weapon.name}")
    elif rule == "reinforce":
        yield Consequence(PROTECTION, ship.id, ship.sheet.on_file("regen") or 0)
    elif rule in _RULES:
        who = attempt.target or (attempt.actor if rule == "stand" else ship.id)
        kind, amount, words = _RULES[rule]
        # One failure ends all repairs for an hour, so it waits until there is real need.
        if rule != "repair" or 2 * (ship.hp or 0) < (ship.max_hp or 0):
            yield Consequence(kind, who, amount, words)


def _of_keys(fight: VoidFight, attempt: Attempt) -> Iterator[Consequence]:
    action, who = attempt.action, attempt.target or attempt.source
    if action.shields:
        yield Consequence(PROTECTION, attempt.ship, read_dice(action.shields).mean)
    if action.heal:
        yield Consequence(HEALING, who, read_dice(action.heal).mean)
    if action.temp_hp and not fight[who].temp_hp:
        yield Consequence(DAMAGE, who, -read_dice(action.temp_hp).mean / 2)
    for line in action.tick:
        key, amount = read_tick(line, fight.clocks)
        if key:
            yield Consequence(TICK, key, amount)
    rounds, name = min(action.rounds, 2), slug(action.apply or "")
    for statistic, amount in action.bonus.items():
        kind, share = _PER_POINT.get(statistic, (OFFENCE, 0.02))
        yield Consequence(kind, who, share * amount * rounds, f"{amount:+} {statistic}")
    if name == "directed":
        yield Consequence(OFFENCE, attempt.ship, 0.1, "advantage at a station")
    elif condition := CONDITIONS.get(name):
        exposure = 0.35 * (condition.exposes - condition.guards)
        offence = -1.0 if condition.incapacitates else -0.35 * condition.hampers
        # Dodging is no way to win a fight, so it is left for when nothing else will do.
        exposure *= 0.3 if name == "dodging" else 1
        yield Consequence(EXPOSURE, who, exposure * rounds, name)
        yield Consequence(OFFENCE, who, offence * rounds, name)


def _of_course(fight: VoidFight, attempt: Attempt, ships: list[Unit]) -> Iterator[Consequence]:
    ship, share = fight[attempt.ship], (attempt.action.fly + attempt.action.boost) / 100
    yield Consequence(ESCAPE, "", share / 2, "runs for it")
    if ships and squares_short(ship, ship.position or (0, 0), ships[0]):
        yield Consequence(OFFENCE, ship.id, share, f"to close on {ships[0].name}")
    elif attempt.action.fly:
        yield Consequence(OFFENCE, ship.id, 0.02 * share, "keeps under way")
