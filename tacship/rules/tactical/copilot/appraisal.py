"""What one action is likely to do to one target, with arithmetic on its odds."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property
from itertools import filterfalse

from tacship.core.commands.prospects import (
    DAMAGE,
    EXPOSURE,
    OFFENCE,
    Consequence,
    Consequences,
    Prospect,
    expected,
)
from tacship.core.names import slug
from tacship.core.state.statistics import Stat
from tacship.kits.sf2e.checks import STRIKE
from tacship.kits.sf2e.consequences import (
    USUALLY_NEEDED,
    degree_chances,
    mean_damage,
    of_effect,
    typical,
)
from tacship.kits.sf2e.content import SIZES
from tacship.kits.sf2e.flat_checks import chance_of_flat_check
from tacship.rules.tactical.actions import damage, modifiers, targeting
from tacship.rules.tactical.actions.adjustments import adjust
from tacship.rules.tactical.actions.attempt import Attempt, is_strike
from tacship.rules.tactical.actions.available import named, own_actions
from tacship.rules.tactical.actions.classes import extra_damage, soldier
from tacship.rules.tactical.actions.cover import target_ac
from tacship.rules.tactical.actions.legality import why_not
from tacship.rules.tactical.actions.multipliers import multiplier
from tacship.rules.tactical.actions.odds import targeting_check
from tacship.rules.tactical.content.actions import STRIKES_BY_KIND, Outcome
from tacship.rules.tactical.copilot.outcomes import crew_share, lasts_only_its_turn, of_outcomes
from tacship.rules.tactical.copilot.scene import STRIKES_A_ROUND, Scene
from tacship.rules.tactical.copilot.special_rules import SETTING_UP
from tacship.rules.tactical.state.fight import Unit

#: The modifiers that are worked out afresh for each step of a plan.
_STEPWISE = ("multiple attack", "range", "volley", "off-guard from behind")
_MOST_NESTED = 3
_MEDIUM = SIZES.index("medium")
_CERTAIN = (0.0, 0.0, 1.0, 0.0)


def _steady_bonus(stat: Stat) -> int:
    return sum(each.amount for each in stat.modifiers if each.label not in _STEPWISE)


def by_build(foe: Unit, defence: str) -> int:
    """Anyone can tell that a big ship is sturdy and easy to hit, and that a small one is nimble."""
    larger = foe.size - _MEDIUM if foe.is_ship else 0
    if defence == "ac":
        return -max(larger - 1, 0)
    best = "fortitude" if larger > 0 else "reflex"
    return 2 if larger and defence == best else 0


class Appraisal:
    def __init__(self, scene: Scene, attempt: Attempt, target: Unit, depth: int = 0) -> None:
        self._scene, self.attempt, self.target = scene, attempt, target
        action, fight = attempt.action, scene.fight
        #: What the d20 needs, or None if there is no roll.
        self._needed: int | None = None
        self._is_off_guard = False
        #: False if it takes a skill or a DC that is not on file.
        self.is_on_file = True
        self._read_roll()
        flat = targeting_check(fight, attempt, target)
        self._lands = chance_of_flat_check(flat[1]) if flat else 1.0
        self._by_degree = self._results()
        always = (*action.first, *action.effect)
        self._always = of_outcomes(scene, attempt, filterfalse(_is_own, always), target)
        #: What it does to its user, however many it is aimed at.
        self.own = of_outcomes(scene, attempt, filter(_is_own, always), target)
        self._steps = self._used(always, depth) if always and depth < _MOST_NESTED else []
        self.attacks: int = attempt.is_attack + sum(step.attacks for step in self._steps)
        #: If not, `at` gives the same from anywhere.
        self.minds_distance = bool(self._steps) or (attempt.is_attack and not action.save)
        self._known: dict[tuple[int, bool, int], Consequences] = {}
        #: The `Aimer`'s own, so that they last as long as this does.
        self.prospects: dict[Hashable, list[Prospect]] = {}

    @cached_property
    def farthest(self) -> int | None:
        return targeting.farthest(self._scene.fight, self.attempt, self.target.in_space)

    def _read_roll(self) -> None:
        scene, attempt, target = self._scene, self.attempt, self.target
        fight, action, defence = scene.fight, attempt.action, "save"
        if action.attack is not None:
            ours = modifiers.attack_modifier(fight, attempt, target)
            theirs, defence = target_ac(fight, attempt, target), "ac"
            self._is_off_guard = any(m.label in ("off-guard", "flanked") for m in theirs.modifiers)
        elif action.save:
            ours = modifiers.save_dc(fight, attempt)
            theirs = modifiers.save_modifier(fight, attempt, target)
        elif action.check:
            ours = modifiers.skill_modifier(fight, attempt)
            theirs = modifiers.check_dc(fight, attempt, target)
        else:
            return
        self.is_on_file = ours.base is not None
        edge = _steady_bonus(ours) - _steady_bonus(theirs)
        # A DC that is not on file has its 10 as a modifier, and the guess at it has that too.
        edge += sum(each.amount for each in theirs.modifiers if each.label == "DC")
        base = theirs.base
        if base is None and scene.level is not None:
            is_dc = action.attack is None and not action.save
            base = typical(scene.level, defence) + (10 if is_dc else 0)
            base += by_build(target, action.save or defence)
        if base is None or ours.base is None:
            self._needed = USUALLY_NEEDED + 2 + edge if action.save else USUALLY_NEEDED - edge
        else:
            margin = ours.base + edge - base
            self._needed = margin if action.save else -margin

    def _mean_damage(self) -> float:
        scene, attempt = self._scene, self.attempt
        if not damage.deals_damage(attempt):
            return 0
        fight, action = scene.fight, attempt.action
        if not action.damage:
            return scene.strengths[attempt.source(fight).id].deals / STRIKES_A_ROUND
        times = multiplier(fight, attempt) or 1
        if extra_damage.unknown_attributes(fight, attempt):
            return mean_damage(action.damage) * times
        parts = damage.damage_parts(fight, attempt, self.target, times)
        parts = [part for part in parts if part.type not in self.target.shown_immunities]
        mean = sum(part.dice.mean * (2 if part.persistent else 1) for part in parts)
        # Damage that skips the shields cannot be made good by restoring them.
        return mean * 1.35 if "bypassing" in action.traits else mean

    def _results(self) -> list[list[Consequence]]:
        scene, attempt, target = self._scene, self.attempt, self.target
        action, mean = attempt.action, self._mean_damage()
        if action.saved_by != "target":
            mean *= crew_share(target)
        shares = action.save_shares if action.save else STRIKE
        results = []
        for outcomes, share in zip(action.by_degree, shares, strict=True):
            result = of_outcomes(scene, attempt, outcomes, target) if outcomes else []
            if mean and share:
                result.append(Consequence(DAMAGE, target.id, mean * share))
            results.append(result)
        if soldier.is_weapon_area(action) and soldier.is_soldier(scene.unit):
            for result in results[:2]:
                result += of_effect(target, "suppressed")
        return results

    def _used(self, outcomes: tuple[Outcome, ...], depth: int) -> list["Appraisal"]:
        """Appraise the actions that it takes as part of itself."""
        fight, unit, steps = self._scene.fight, self._scene.unit, []
        for key in (key for outcome in outcomes for key in outcome.use):
            step = named(fight, unit, key)
            if step is None and key in STRIKES_BY_KIND:
                step = next(filter(is_strike, own_actions(fight, unit)), None)
            if step is not None:
                step = replace(step, free=True, provoker=self.attempt.provoker)
                adjust(fight, step)
                if not why_not(fight, step):
                    steps.append(Appraisal(self._scene, step, self.target, depth + 1))
        return steps

    def at(self, away: int, from_behind: bool, earlier: int) -> Consequences:
        """What it does from a distance, after so many attacks this turn."""
        key = away, from_behind, earlier
        if key not in self._known:
            chances = [chance * self._lands for chance in self._chances(*key)]
            results = [*self._by_degree, self._always]
            for step in self._steps:
                if step.farthest is None or away <= step.farthest:
                    results.append([*step.at(away, from_behind, min(earlier, 2)), *step.own])
                    earlier += step.attacks
            shares = [1.0] * (len(results) - len(chances))
            self._known[key] = expected([*chances, *shares], results)
        return self._known[key]

    def _chances(self, away: int, from_behind: bool, earlier: int) -> tuple[float, ...]:
        action, needed = self.attempt.action, self._needed
        if needed is None:
            return _CERTAIN
        if self.attempt.is_attack and not action.save:
            if "no-multiple-attack-penalty" not in action.traits:
                needed += earlier * (4 if "agile" in action.traits else 5)
            penalties = modifiers.range_penalties(action.increment, action.trait("volley"), away)
            needed -= sum(each.amount for each in penalties)
            if from_behind and not self._is_off_guard:
                needed -= 2
        return degree_chances(needed)

    @cached_property
    def sets_up(self) -> float:
        """The share that it adds to its user's later attacks this turn."""
        attempt, target, action = self.attempt, self.target, self.attempt.action
        if action.damage or action.attack is not None:
            return 0
        rolled = zip(self._chances(0, False, 0), action.by_degree, strict=True)
        total = 0.0
        for chance, outcomes in (*rolled, (1, action.effect)):
            if outcomes:
                total += chance * sum([self._set_up_by(outcome, target) for outcome in outcomes])
        return total if not attempt.is_attack else total / 2

    def _set_up_by(self, outcome: Outcome, target: Unit) -> float:
        name = outcome.condition or self.attempt.action.name
        if outcome.rule == "get-em":
            return 0.12
        # What it has just hit is off-guard once it is grabbed.
        if outcome.rule == "grapple" and self.attempt.action.requires:
            return 0.2
        if outcome.clear and target.has(outcome.clear):
            return 0.2
        if outcome.rule or any(slug(effect.name) == slug(name) for effect in target.effects):
            return 0
        if slug(name) in SETTING_UP:
            return SETTING_UP[slug(name)]
        if outcome.bonus and lasts_only_its_turn(self._scene, outcome, target):
            effects = of_effect(target, name, 1, outcome.bonus)
            return sum(each.amount for each in effects if each.kind == OFFENCE)
        if target.side == self._scene.unit.side or outcome.on != "target":
            return 0
        if not (outcome.condition or outcome.bonus) or "area-reflex" in outcome.bonus:
            return 0
        effects = of_effect(target, name, outcome.value or 1, outcome.bonus)
        return sum(each.amount for each in effects if each.kind == EXPOSURE)


def _is_own(outcome: Outcome) -> bool:
    return outcome.on in ("self", "ship")
