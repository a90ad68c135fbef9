"""What a combatant can do now: the actions that it is granted, and walking."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from tacship.core import limits
from tacship.core.commands.options import NO_TARGET, Choice, Option, Pick, by_key
from tacship.core.commands.words import Word
from tacship.core.errors import Refusal
from tacship.core.names import counted
from tacship.kits.d20.rolls import D20Option
from tacship.kits.decks.destinations import WalkOption
from tacship.kits.grid.geometry import Square
from tacship.kits.resources import left
from tacship.kits.sf2e.content import DAMAGE_TYPES, SKILLS
from tacship.kits.sf2e.gear import LAUNCHER
from tacship.rules.tactical.actions import (
    casting,
    deck_areas,
    gear,
    legality,
    odds,
    soldier,
    spells,
    targeting,
)
from tacship.rules.tactical.actions.adjustments import adjust
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.available import basic_actions, own_actions
from tacship.rules.tactical.actions.basic_listing import worth_listing
from tacship.rules.tactical.actions.class_damage import SOLAR
from tacship.rules.tactical.actions.requirements import unmet_by
from tacship.rules.tactical.content import BASIC_ACTIONS, GENERAL_ACTIONS
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics import movement
from tacship.rules.tactical.mechanics.attunement import ATTUNED
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import broken
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: What a line may set by name: the least and most of each number, and the values of each word.
NUMBER_CHOICES = {
    "actions": (0, 3),
    "rank": (1, 10),
    "zone": (-limits.DISTANCE, limits.DISTANCE),
    "dc": (0, limits.NUMBER),
    "spend": (1, limits.NUMBER),
    "reach": (0, 2),
}
WORD_CHOICES = {
    "skill": (*SKILLS, "perception"),
    "toward": ("up", "down"),
    "type": DAMAGE_TYPES,
    "training": ("expert", "master", "legendary"),
    "where": ("port", "space"),
    "time": ("hour", "day"),
    "spare": ("allies",),
    "then": ("follow",),
    "from": ("launcher",),
    "with": ("primary",),
}
#: The choices that a key steps through, the most used first.
_STEPPED = (
    "actions",
    "rank",
    "skill",
    "training",
    "type",
    "toward",
    "reach",
    "where",
    "time",
    "from",
    "then",
    "with",
)
#: The choices that a rule asks for as it goes, and that a line gives as bare answers.
_ANSWERS = ("zones", "station", "attunement")
#: A reaction with one of these triggers needs an attack under way, so it cannot be picked.
_ATTACK_TRIGGERS = ("targeted", "hit", "missed", "damaged", "ally-hit")
_NO_ATTACK = "it is offered when an attack comes in"


TacticalOption = Option[TacticalFight, TacticalPlay]


def options(fight: TacticalFight, who: str) -> Mapping[str, TacticalOption]:
    unit = fight[who]
    useful = useful_options(fight, unit)
    return _WithBasicActions(fight, unit, useful) if useful and unit.is_creature else useful


def useful_options(fight: TacticalFight, unit: Unit) -> dict[str, TacticalOption]:
    """Return its options, without the basic actions that are not worth listing here."""
    if unit.out or unit.looks:
        return {}
    stride = [Stride(fight, unit.id)] if unit.is_creature else []
    return by_key([*action_options(fight, unit), *stride])


def action_options(fight: TacticalFight, unit: Unit) -> list["ActionOption"]:
    attempts = own_actions(fight, unit) + basic_actions(unit, worth_listing(fight, unit))
    return [ActionOption(fight, each) for each in attempts if each.action.cost != "passive"]


class _WithBasicActions(Mapping[str, TacticalOption]):
    """A creature's options. Each of the less useful basic actions is made when it is asked for."""

    def __init__(self, fight: TacticalFight, unit: Unit, useful: dict[str, TacticalOption]) -> None:
        self._fight, self._unit, self._useful = fight, unit, useful

    def __getitem__(self, key: str) -> TacticalOption:
        if key in self._useful:
            return self._useful[key]
        return ActionOption(self._fight, basic_actions(self._unit, [key])[0])

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*self._useful, *BASIC_ACTIONS]))

    def __len__(self) -> int:
        return len({*self._useful, *BASIC_ACTIONS})


def cost_glyphs(action: Action) -> str:
    if not isinstance(action.cost, int) or not action.cost:
        return "R" if action.cost == "reaction" else "·"
    return "◆" * action.cost + ("+" if action.max_cost else "")


def choice_names(action: Action) -> list[str]:
    """Return the names of the number and word choices that this action takes."""
    spreads = action.area or action.fires_area
    fitting = {
        "actions": action.max_cost,
        "rank": action.rank,
        "skill": action.check or action.adjust == "station-skills",
        "zone": spreads,
        "toward": spreads,
        "type": action.trait("versatile"),
        "training": action.harder,
        "from": action.adjust == "grenade",
        "with": soldier.is_weapon_area(action),
        "dc": action.check or action.save or action.adjust,
    }
    return [*action.options, *(name for name, fits in fitting.items() if fits)]


class Stride(WalkOption[TacticalFight, TacticalPlay]):
    cost = "◆+"

    @property
    def why_unavailable(self) -> str | None:
        return movement.cannot_walk(self.fight, self.fight[self.who])

    def walk(self, play: TacticalPlay, goal: Square) -> None:
        movement.walk(play, self.who, goal)


class ActionOption(D20Option[TacticalFight, TacticalPlay]):
    def __init__(self, fight: TacticalFight, attempt: Attempt) -> None:
        super().__init__(fight, attempt.actor)
        #: With the action as the content declares it, before `adjust`.
        self.attempt = attempt
        self.action = attempt.action
        self.key, self.name = attempt.key.removeprefix("/"), attempt.action.name
        self.summary, self.cost = self.action.summary, cost_glyphs(self.action)

    @cached_property
    def adjusted(self) -> Attempt:
        """The attempt with its weapon, skill and DC filled in, before a target is chosen."""
        return self._adjusted_for([], {})

    def _adjusted_for(self, targets: list[str], numbers: dict[str, int]) -> Attempt:
        attempt = Attempt(self.who, self.action, self.attempt.station, targets, numbers)
        adjust(self.fight, attempt)
        return attempt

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
        fight, attempt, actor = self.fight, self.adjusted, self.fight[self.who]
        if attempt.action.aim == "self" and not attempt.action.area:
            return []
        if attempt.action.aim == "ally":
            friends = (unit for unit in fight.present() if unit.side == actor.side)
            return [unit.id for unit in friends if targeting.fits(fight, attempt, unit)]
        foes = targeting.candidates(fight, attempt)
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

    @property
    def choices(self) -> Mapping[str, Choice]:
        names = choice_names(self.action)
        found = {name: Choice(self._values(name)) for name in names if name not in ("dc", "with")}
        if "with" in names and (primary := self._steps("with")):
            found["with"] = Choice(primary)
        rules, ship = {each.rule for each in self.action.effect}, self.attempt.source(self.fight)
        if deck_areas.is_aimed_on_deck(self.fight, self.attempt):
            found[deck_areas.AT] = Choice(None)
        if "to" in names:
            found["to"] = Choice(None, required=self.action.aim == "self")
        if rules & {"boost", "afterburn", "nova-dash"}:
            most = speed(self.fight, ship) if "boost" in rules else None
            zones = range((limits.DISTANCE if most is None else most) + 1)
            found["zones"] = Choice(zones, required=True)
        if "attune" in rules:
            found["attunement"] = Choice(tuple(ATTUNED), required=True)
        if "repair-self" in rules and len(down := broken(ship)) > 1:
            found["station"] = Choice(down, required=True)
        return found

    def _values(self, name: str) -> Sequence[int | str]:
        action = self.adjusted.action
        if name == "actions" and action.max_cost:
            return range(self.attempt.cost, action.max_cost + 1)
        if name in NUMBER_CHOICES:
            least, most = NUMBER_CHOICES[name]
            return range(least, most + 1)
        own = {"skill": action.check, "training": tuple(action.harder)}
        return own.get(name) or WORD_CHOICES.get(name, ())

    def steps(self, target: str | None) -> Mapping[str, Sequence[int | str]]:
        found = {name: self._steps(name) for name in _STEPPED if name in choice_names(self.action)}
        return {name: values for name, values in found.items() if values}

    def _steps(self, name: str) -> Sequence[int | str]:
        action, values = self.adjusted.action, self._values(name)
        if name == "rank":
            return casting.other_ranks(self.fight, self.attempt)
        if name == "skill":
            return action.check if len(action.check) > 1 else ()
        if name == "toward" and not self.attempt.is_starship_scale(self.fight):
            return ()
        if name == "from":
            return values if left(self.fight[self.who], LAUNCHER) else ()
        if name == "with":
            return values if soldier.is_soldier(self.fight[self.who]) else ()
        if name == "type":
            return [kind for kind in values if f"versatile-{kind}" in action.traits]
        if name in NUMBER_CHOICES:
            default = self.attempt.cost if name == "actions" else values[0]
            at = values.index(default) if default in values else 0
            return [*values[at + 1 :], *values[:at]]
        return values

    def step_label(self, name: str, value: int | str | None) -> str:
        if name == "actions":
            return counted(self.attempt.cost if value is None else int(value), "action")
        if name == "then":
            return "follow" if value else "stay"
        if name == "with":
            return "Primary Target" if value else "no Primary Target"
        if name == "from" and value is None:
            return "thrown"
        if name == "rank" and value is None:
            value = casting.rank_of(self.fight, self.attempt)
        if value is None and name in NUMBER_CHOICES:
            value = NUMBER_CHOICES[name][0]
        return super().step_label(name, value)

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

    def line(self, pick: Pick) -> str:
        if self.action.key == "change-heading" and not (pick.target or pick.choices):
            return f"{self.prefix}turn"
        if self.action.key == "boost-thrusters" and list(pick.choices) == ["zones"]:
            return f"{self.prefix}move {pick.choices['zones']}"
        # Only its target tells a gunnery's Strike from the gunner's own.
        if self.action.key == "strike" and pick.target is None:
            pick = replace(pick, target=self.default_target)
        return super().line(pick)

    def choice_words(self, name: str, value: int | str) -> str:
        return str(value) if name in _ANSWERS else f"{name} {value}"

    def perform(self, play: TacticalPlay, pick: Pick) -> None:
        if self.action.trigger in _ATTACK_TRIGGERS:
            raise Refusal(f"{self.name}: {_NO_ATTACK}")
        attempt = Attempt(self.who, self.action, self.attempt.station)
        if pick.target:
            attempt.targets.append(pick.target)
        for name, value in pick.choices.items():
            if name in _ANSWERS:
                play.answers.typed.append(Word(str(value)))
            elif name in NUMBER_CHOICES:
                attempt.numbers[name] = int(value)
            else:
                attempt.words[name] = str(value)
        # Imported here, since listing the options at launch needs none of it.
        from tacship.rules.tactical.actions.perform import perform

        perform(play, attempt)
