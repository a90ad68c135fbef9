"""What a combatant can do now: the actions that it is granted, and walking."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from tacship.core.commands.options import NO_TARGET, Option, Pick, by_key
from tacship.core.commands.words import Word
from tacship.core.errors import Refusal
from tacship.kits.decks.destinations import WalkOption
from tacship.kits.grid.geometry import Square
from tacship.kits.sf2e.action_costs import action_glyphs
from tacship.rules.tactical.actions import gear, legality, odds, spells, targeting
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.available import (
    basic_actions,
    option_key,
    own_actions,
    repertoire,
)
from tacship.rules.tactical.actions.choices import ANSWERS, NUMBER_CHOICES, OptionWithChoices
from tacship.rules.tactical.actions.classes.extra_damage import SOLAR
from tacship.rules.tactical.actions.requirements import unmet_by
from tacship.rules.tactical.actions.spells import casting
from tacship.rules.tactical.actions.useful_basic_actions import worth_listing
from tacship.rules.tactical.content import BASIC_ACTIONS, GENERAL_ACTIONS
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics import movement
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import broken
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: A reaction with one of these triggers needs an attack under way, so it cannot be picked.
_ATTACK_TRIGGERS = ("targeted", "hit", "critically-hit", "missed", "damaged", "ally-hit")
_NO_ATTACK = "it is offered when an attack comes in"


TacticalOption = Option[TacticalFight, TacticalPlay]


def options(fight: TacticalFight, who: str) -> Mapping[str, TacticalOption]:
    unit = fight[who]
    return {} if unit.out or unit.looks else _Options(fight, unit)


def useful_options(fight: TacticalFight, unit: Unit) -> dict[str, TacticalOption]:
    """Return its options, without the basic actions that are not worth listing here."""
    if unit.out or unit.looks:
        return {}
    stride = [Stride(fight, unit.id)] if unit.is_creature else []
    return by_key([*action_options(fight, unit), *stride])


def action_options(fight: TacticalFight, unit: Unit) -> list["ActionOption"]:
    attempts = own_actions(fight, unit) + basic_actions(unit, worth_listing(fight, unit))
    return [ActionOption(fight, each) for each in attempts if each.action.cost != "passive"]


class _Options(Mapping[str, TacticalOption]):
    """A combatant's options. Looking one up makes only that one."""

    def __init__(self, fight: TacticalFight, unit: Unit) -> None:
        self._fight, self._unit = fight, unit

    @cached_property
    def _useful(self) -> dict[str, TacticalOption]:
        return useful_options(self._fight, self._unit)

    def __getitem__(self, key: str) -> TacticalOption:
        fight, unit = self._fight, self._unit
        if own := repertoire(fight, unit).by_key.get(key):
            return ActionOption(fight, Attempt(unit.id, *own))
        if not unit.is_creature:
            return self._useful[key]
        if key == Stride.key:
            return Stride(fight, unit.id)
        return ActionOption(fight, basic_actions(unit, [key])[0])

    def __iter__(self) -> Iterator[str]:
        others = BASIC_ACTIONS if self._unit.is_creature else ()
        return iter(dict.fromkeys([*self._useful, *others]))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def cost_glyphs(action: Action) -> str:
    if not isinstance(action.cost, int) or not action.cost:
        return "R" if action.cost == "reaction" else action_glyphs(0)
    return action_glyphs(action.cost) + ("+" if action.max_cost else "")


class Stride(WalkOption[TacticalFight, TacticalPlay]):
    cost = "◆+"

    @property
    def why_unavailable(self) -> str | None:
        return movement.cannot_walk(self.fight, self.fight[self.who])

    def walk(self, play: TacticalPlay, goal: Square) -> None:
        movement.walk(play, self.who, goal)


class ActionOption(OptionWithChoices):
    def __init__(self, fight: TacticalFight, attempt: Attempt) -> None:
        super().__init__(fight, attempt)
        self.key, self.name = option_key(self.action, attempt.station), self.action.name
        self.summary, self.cost = self.action.summary, cost_glyphs(self.action)

    @property
    def why_unavailable(self) -> str | None:
        if self.action.trigger in _ATTACK_TRIGGERS:
            return _NO_ATTACK
        return legality.why_not(self.fight, self.adjusted)

    @property
    def needs_target(self) -> bool:
        return targeting.needs_target(self.adjusted)

    @property
    def candidates(self) -> list[str]:
        return self._candidates_among(self.fight.present())

    def is_candidate(self, target: str) -> bool:
        unit = self.fight.combatants.get(target)
        return bool(unit and not unit.out and self._candidates_among([unit]))

    def _candidates_among(self, units: Iterable[Unit]) -> list[str]:
        fight, attempt, actor = self.fight, self.adjusted, self.fight[self.who]
        if attempt.action.aim == "self" and not attempt.action.area:
            return []
        if attempt.action.aim == "ally":
            friends = (unit for unit in units if unit.side == actor.side)
            return [unit.id for unit in friends if targeting.fits(fight, attempt, unit)]
        foes = targeting.candidates(fight, attempt, units)
        return [foe.id for foe in foes if targeting.detects(fight, actor, foe)]

    def out_of_reach(self, target: str) -> str | None:
        attempt = self._adjusted_for([target], {})
        reason = targeting.out_of_reach(self.fight, attempt, self.fight[target])
        if reason or not attempt.action.area:
            return reason
        return targeting.cover_area(self.fight, attempt)

    @property
    def default_target(self) -> str | None:
        if not self.needs_target:
            return None
        try:
            return targeting.default_target(self.fight, self.adjusted).id
        except targeting.NoTarget:
            return None

    @cached_property
    def _likeliest(self) -> tuple[Attempt, Unit] | None:
        """The attempt at its likeliest target, and that target. None if there is no target."""
        if self.adjusted.action.aim == "self" or self.action.trigger:
            return self.adjusted, self.adjusted.source(self.fight)
        try:
            target = targeting.default_target(self.fight, self.adjusted)
        except targeting.NoTarget as undecided:
            if not undecided.legal:
                return None
            target = undecided.legal[0]
        return self._adjusted_for([target.id], dict(self.adjusted.numbers)), target

    def odds(self, target: str | None = None) -> str:
        if target:
            return odds.describe(self.fight, self._adjusted_for([target], {}), self.fight[target])
        text = odds.describe(self.fight, *self._likeliest) if self._likeliest else self.summary
        if spells.is_personal_spell(self.attempt) and casting.takes_slot(self.action):
            text = f"rank {casting.rank_of(self.fight, self.attempt)}: {text}"
        count = gear.number_left(self.fight[self.who], self.action)
        return text.removesuffix(".") + count if count else text

    @property
    def is_own_strike(self) -> bool:
        """Whether it is a Strike of the actor's own, and not a station's."""
        strikes = self.fight[self.who].sheet.strikes
        is_strike = self.action is GENERAL_ACTIONS["strike"] or self.action in strikes
        return (is_strike or SOLAR in self.action.traits) and self.attempt.station is None

    @property
    def is_own_weapon(self) -> bool:
        return self.is_own_strike or gear.is_from_gear(self.action)

    @property
    def is_listed(self) -> bool:
        fight, attempt, action = self.fight, self.attempt, self.action
        if not legality.is_listed(fight, attempt):
            return False
        if spells.is_personal_spell(attempt):
            return spells.is_worth_listing(fight, attempt)
        actor = fight[self.who]
        ship = fight.vessel(actor)
        if attempt.station and attempt.station.id in broken(ship):
            return "repair" in action.traits or ship.has("jury-rigged", attempt.station.id)
        if actor.is_creature and attempt.station is None:
            situational = action.situational and (action.aim != "self" or "to" in action.options)
            if situational or (actor.kind == "crew" and self.is_own_weapon):
                foes = targeting.candidates(fight, attempt)
                return any(not foe.hidden and not unmet_by(fight, attempt, foe) for foe in foes)
        return True

    @property
    def why_not_on_turn(self) -> str | None:
        if reason := legality.why_not(self.fight, self.adjusted, on_its_turn=True):
            return reason
        if self._likeliest is None:
            return NO_TARGET
        attempt, target = self._likeliest
        return targeting.out_of_reach(self.fight, attempt, target) if attempt.targets else None

    @property
    def opening(self) -> str:
        verb = "cast" if spells.is_personal_spell(self.attempt) else "use"
        return f"{self.prefix}{verb} {self.action.key}"

    @property
    def listed_as(self) -> tuple[str, str]:
        """A gunner's own Strike names a target, since `use strike` alone fires the station's."""
        if self.action is GENERAL_ACTIONS["strike"]:
            own = own_actions(self.fight, self.fight[self.who])
            if any(each.station and each.action.key == "strike" for each in own):
                target = self.default_target or next(iter(self.targets or self.candidates), None)
                return "Personal Strike", self.line(self.pick(target))
        return super().listed_as

    def line(self, pick: Pick) -> str:
        if self.action.key == "change-heading" and not (pick.target or pick.choices):
            return f"{self.prefix}turn"
        if self.action.key == "boost-thrusters" and list(pick.choices) == ["zones"]:
            return f"{self.prefix}move {pick.choices['zones']}"
        # Only its target tells a gunnery's Strike from the gunner's own.
        if self.action.key == "strike" and pick.target is None:
            pick = replace(pick, target=self.default_target)
        return super().line(pick)

    def attempt_for(self, target: str | None, choices: Mapping[str, int | str]) -> Attempt:
        """A fresh attempt with these choices, apart from those that answer its questions."""
        attempt = Attempt(self.who, self.action, self.attempt.station, [target] if target else [])
        for name, value in choices.items():
            if name in NUMBER_CHOICES:
                attempt.numbers[name] = int(value)
            elif name not in ANSWERS:
                attempt.words[name] = str(value)
        return attempt

    def perform(self, play: TacticalPlay, pick: Pick) -> None:
        if self.action.trigger in _ATTACK_TRIGGERS:
            raise Refusal(f"{self.name}: {_NO_ATTACK}")
        answers = (Word(str(value)) for name, value in pick.choices.items() if name in ANSWERS)
        play.answers.typed.extend(answers)
        # Imported here, since listing the options at launch needs none of it.
        from tacship.rules.tactical.actions.perform import perform

        perform(play, self.attempt_for(pick.target, pick.choices))
