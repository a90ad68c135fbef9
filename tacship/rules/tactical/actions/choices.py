"""What a line may set for an action besides its target, and the values that keys step through."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from tacship.core import limits
from tacship.core.caching import by_identity
from tacship.core.commands.options import Choice
from tacship.core.names import counted
from tacship.kits.d20.rolls import D20Option
from tacship.kits.resources import left
from tacship.kits.sf2e.content import DAMAGE_TYPES, SKILLS
from tacship.kits.sf2e.gear import LAUNCHER
from tacship.rules.tactical.actions import deck_areas
from tacship.rules.tactical.actions.adjustments import adjust
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.classes import soldier
from tacship.rules.tactical.actions.spells import casting
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.attunement import ATTUNED
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import broken
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.state.fight import TacticalFight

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
ANSWERS = ("zones", "station", "attunement")


@by_identity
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


class OptionWithChoices(D20Option[TacticalFight, TacticalPlay]):
    """The part of `ActionOption` that knows its choices."""

    def __init__(self, fight: TacticalFight, attempt: Attempt) -> None:
        super().__init__(fight, attempt.actor)
        #: With the action as the content declares it, before `adjust`.
        self.attempt = attempt
        self.action = attempt.action

    @cached_property
    def adjusted(self) -> Attempt:
        """The attempt with its weapon, skill and DC filled in, before a target is chosen."""
        return self._adjusted_for([], {})

    def _adjusted_for(self, targets: list[str], numbers: dict[str, int]) -> Attempt:
        attempt = Attempt(self.who, self.action, self.attempt.station, targets, numbers)
        adjust(self.fight, attempt)
        return attempt

    @property
    def choices(self) -> Mapping[str, Choice]:
        names = choice_names(self.action)
        found = {name: Choice(self._values(name)) for name in names if name not in ("dc", "with")}
        if "with" in names and (primary := self._steps("with")):
            found["with"] = Choice(primary)
        if deck_areas.is_aimed_on_deck(self.fight, self.attempt):
            found[deck_areas.AT] = Choice(None)
        return {**found, **self.needed_choices}

    @property
    def needed_choices(self) -> Mapping[str, Choice]:
        found = {}
        if "to" in self.action.options:
            found["to"] = Choice(None, required=self.action.aim == "self")
        if not self.action.effect:
            return found
        rules, ship = {each.rule for each in self.action.effect}, self.attempt.source(self.fight)
        if rules & {"boost", "afterburn", "nova-dash"}:
            most = speed(self.fight, ship) if "boost" in rules else None
            zones = range((limits.DISTANCE if most is None else most) + 1)
            found["zones"] = Choice(zones, required=True)
        if "attune" in rules:
            found["attunement"] = Choice(tuple(ATTUNED), required=True)
        if "repair-self" in rules and len(down := broken(ship)) > 1:
            found["station"] = Choice(down, required=True)
        if self.action.aim == "self" and any(o.station == "chosen" for o in self.action.effect):
            found["station"] = Choice([station.id for station in ship.stations])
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

    def choice_words(self, name: str, value: int | str) -> str:
        return str(value) if name in ANSWERS else f"{name} {value}"
