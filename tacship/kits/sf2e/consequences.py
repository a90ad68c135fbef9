"""Starfinder 2e's outcomes, conditions and rolls in the co-pilot's common terms."""

from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache

from tacship.core.caching import keyed_by
from tacship.core.commands.prospects import (
    DAMAGE,
    DELAY,
    EXPOSURE,
    FALL,
    HEALING,
    OFFENCE,
    PROTECTION,
    TICK,
    Consequence,
    scaled,
)
from tacship.core.commands.ticks import read_tick
from tacship.core.dice.expressions import read_dice
from tacship.core.names import slug
from tacship.core.state.effects import Effect
from tacship.core.state.fight import Fight
from tacship.kits.d20.checks import Roll
from tacship.kits.sf2e.checks import FLAT, Degree, faces_by_degree
from tacship.kits.sf2e.content import PersistentDamage, read_damage
from tacship.kits.sf2e.creatures import Sf2eCombatant
from tacship.kits.sf2e.levels import numbers_for
from tacship.kits.sf2e.outcomes import Sf2eOutcome

#: What +1 to each statistic adds in a round to the damage that its holder deals, and takes.
_PER_POINT = {
    "attack": (0.12, 0), "checks": (0.12, -0.02), "ranged": (0.08, 0), "melee": (0.06, 0),
    "damage": (0.05, 0), "melee-damage": (0.03, 0), "spell-attack": (0.03, 0), "skills": (0.08, 0),
    "dcs": (0.02, -0.1), "ac": (0, -0.1), "attacked": (0, 0.1), "saves": (0, -0.03),
    "reflex": (0, -0.02), "fortitude": (0, -0.01), "will": (0, -0.01), "sensor-range": (0.02, 0),
    "area-reflex": (0, -0.02),
}  # fmt: skip
#: The same for a round of each condition, and each point of it, that its bonuses do not explain.
_CONDITIONS = {
    "unconscious": (-1, 0), "paralyzed": (-1, 0), "petrified": (-1, 0), "controlled": (-1.5, 0),
    "confused": (-0.8, 0), "fleeing": (-0.9, 0), "stunned": (-0.4, 0), "slowed": (-0.22, 0),
    "quickened": (0.2, 0), "blinded": (-0.5, 0.2), "dazzled": (-0.2, 0), "restrained": (-0.7, 0),
    "grabbed": (-0.1, 0), "glitching": (-0.08, 0), "concealed": (0, -0.2), "hidden": (0.1, -0.4),
    "invisible": (0.1, -0.5), "undetected": (0.1, -0.5), "drained": (0, 0.15), "doomed": (0, 0.1),
    "zero-gravity": (-0.2, 0.1), "no-air": (-0.2, 0.1), "sealed": (0, -0.3),
    "taking-cover": (0, -0.12),
}  # fmt: skip
#: The effects that it can weigh by name, whether or not the rulebook lists them.
WEIGHED_EFFECTS = frozenset(_CONDITIONS)
_PINNED = {"immobilized": 1.0, "off-kilter": 0.3, "prone": 0.3}
#: These wear off, or are shaken off, in about a round.
_BRIEF = ("frightened", "stunned", "prone", "off-kilter", "hidden", "invisible", "taking-cover")
#: How many times persistent damage tends to come.
_PERSISTS = 2
#: What a d20 is taken to need when one of the numbers is unknown.
USUALLY_NEEDED = 9


@lru_cache(maxsize=128)
def degree_chances(needed: int) -> tuple[float, ...]:
    return tuple(faces / 20 for faces in faces_by_degree(needed))


@lru_cache(maxsize=256)
def typical(level: int, statistic: str) -> int:
    """The AC, or else the modifier, that a foe of a level is taken to have."""
    numbers, below = numbers_for(level), min(level - 1, 0)
    if statistic == "ac":
        return numbers.ac["moderate"] + below
    # It may be the foe's best.
    return numbers.save["moderate"] + 1 + below


@lru_cache(maxsize=1024)
def mean_damage(text: str) -> float:
    parts = read_damage(text)
    return sum(part.dice.mean * (_PERSISTS if part.persistent else 1) for part in parts)


def rounds_of(outcome: Sf2eOutcome) -> float:
    """How many rounds' worth an effect gives. Later ones count for less: the fight may be over."""
    if outcome.once:
        return 0.5
    if outcome.rounds:
        return min(1 + (outcome.rounds - 1) * 0.7, 2.5)
    if slug(outcome.condition or "") == "frightened" and not outcome.until:
        # It wears off by 1 a round.
        return ((outcome.value or 1) + 1) / 2
    if outcome.until:
        return {"turn-end": 0, "target-turn": 0.5, "round-end": 0.6}.get(outcome.until, 1)
    return 1 if slug(outcome.condition or "") in _BRIEF else 2


def _effect_and_holder(
    holder: Sf2eCombatant, name: str, value: int = 1, bonus: Mapping[str, int] | None = None
) -> Hashable:
    return type(holder), holder.id, holder.is_ship, name, value, *(bonus or {}).items()


@keyed_by(_effect_and_holder)
def of_effect(
    holder: Sf2eCombatant, name: str, value: int = 1, bonus: Mapping[str, int] | None = None
) -> list[Consequence]:
    """What one round of a condition or a bonus does to its holder."""
    offence = exposure = delay = 0.0
    bonuses, pending = [(bonus or {}, 1)], [slug(name)]
    for key in pending:
        condition = holder.CONDITIONS.get(key)
        times = value if condition and condition.valued and key == pending[0] else 1
        more, taken = _CONDITIONS.get(key, (0, 0))
        offence, exposure = offence + more * times, exposure + taken * times
        delay += _PINNED.get(key, 0)
        if condition:
            bonuses.append((condition.bonus, times))
            pending += [implied for implied in condition.implies if implied not in pending]
    for changes, times in bonuses:
        for statistic, amount in changes.items():
            more, taken = _PER_POINT.get(statistic, (0.01, 0))
            if statistic == "speed":
                delay -= amount * (0.3 if holder.is_ship else 0.04)
            else:
                offence += more * amount * times
                exposure += taken * amount * times
    words = name.replace("-", " ")
    if bonus:
        statistic, amount = next(iter(bonus.items()))
        words = f"{amount:+} {'AC' if statistic == 'ac' else statistic.replace('-', ' ')}"
    amounts = ((OFFENCE, max(offence, -1.5)), (EXPOSURE, exposure), (DELAY, delay))
    return [Consequence(kind, holder.id, amount, words) for kind, amount in amounts if amount]


def of_ending(holder: Sf2eCombatant, effect: Effect) -> list[Consequence]:
    """What it does for its holder to be rid of an effect."""
    words = f"ends {effect.name.replace('-', ' ')}"
    if isinstance(effect.payload, PersistentDamage):
        return [Consequence(DAMAGE, holder.id, -effect.payload.dice.mean * _PERSISTS)]
    lasting = scaled(of_effect(holder, effect.name, effect.value or 1, effect.bonus), -2)
    return [each._replace(words=words) for each in lasting]


def of_outcome(
    fight: Fight, outcome: Sf2eOutcome, action: str, user: str, to: Sf2eCombatant, times: int = 1
) -> Iterator[Consequence]:
    """Yield what the keys that every rule set has would do. `times` multiplies its numbers."""
    if outcome.damage:
        yield Consequence(DAMAGE, to.id, mean_damage(outcome.damage) * times)
    for kind, dice in ((HEALING, outcome.heal), (PROTECTION, outcome.shields)):
        if dice:
            yield Consequence(kind, to.id, read_dice(dice).mean * times)
    if outcome.drain:
        # There may be no shields left to drain.
        yield Consequence(DAMAGE, to.id, read_dice(outcome.drain).mean * times / 2)
    if outcome.condition or outcome.bonus:
        name, value = outcome.condition or action, outcome.value or 1
        held = (each for each in to.effects if slug(each.name) == slug(name))
        if not any((each.value or 1) >= value for each in held):
            bonus = {statistic: amount * times for statistic, amount in outcome.bonus.items()}
            yield from scaled(of_effect(to, name, value, bonus), rounds_of(outcome))
    if outcome.clear:
        for effect in to.effects:
            if slug(effect.name) == outcome.clear:
                yield from of_ending(to, effect)
    for line in outcome.tick:
        key, amount = read_tick(line, fight.clocks)
        if key:
            yield Consequence(TICK, key, amount)
    if outcome.spawn:
        yield Consequence(OFFENCE, user, 0.9 * outcome.count, f"brings in {outcome.spawn}")
    if outcome.out:
        yield Consequence(FALL, to.id, 1, outcome.out)


def of_reroll(roll: Roll[Degree], who: str) -> tuple[Consequence, ...]:
    """What a Hero Point does for a failed check. It is kept for when the failure is a grave one."""
    is_grave = roll.check.modifier is FLAT or roll.degree is Degree.CRITICAL_FAILURE
    return (Consequence(OFFENCE, who, 0.5 if is_grave else -0.1),)
