"""What a combatant's actions depend on, so that the rest can be left out of its situation.

The less a situation holds, the more often a forecast has met it before. Only what is known to
make no difference is left out, and a test compares the result with a situation that holds all.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from tacship.core.caching import keyed_by
from tacship.core.names import slug
from tacship.core.state.effects import Effect
from tacship.rules.tactical.actions.available import repertoire, what_grants_actions
from tacship.rules.tactical.actions.classes.extra_damage import STRIKE_DAMAGE_TAKEN
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.copilot.uses import is_played
from tacship.rules.tactical.mechanics.hiding import TAKING_COVER
from tacship.rules.tactical.mechanics.position import STICK_TO_COVER
from tacship.rules.tactical.state.fight import MALFUNCTIONING, TacticalFight, Unit

#: The statistics that only others roll against.
_DEFENCES = frozenset({"ac", "saves", "fortitude", "reflex", "will", "area-reflex", "mental-saves"})
#: These change nothing that their holder does. Each has the defences that it does change.
_DEFENSIVE = {
    "off-guard": ("ac",),
    "exposed": ("ac", "reflex"),
    STICK_TO_COVER: ("ac", "reflex"),
    TAKING_COVER: ("ac", "reflex"),
    "wrecked": (),
    "proofed": (),
    "jump-started": (),
}
#: These change nothing that is done to their holder, but for any bonus that they carry.
_OFFENSIVE = ("quickened", "jammed", "weapon boosted", MALFUNCTIONING)
_SLOWING = ("suppressed", "immobilized")


class Concerns(NamedTuple):
    #: The slugs of the effects that its actions give, end or require.
    effects: frozenset[str]
    #: The statistics of a foe's that they are rolled against, and its Speed if it can be outflown.
    defences: frozenset[str]
    #: The station that it stands at, if it is one of a crew.
    station: str | None
    #: It has something to do with the ship, or in space.
    is_spacefaring: bool
    #: It can do something for a hurt friend on deck.
    gives_aid: bool
    #: It matters which of a foe's stations the crew has identified.
    identifies: bool
    spends_hero_points: bool

    def of_friend(self, effect: Effect[Any]) -> bool:
        """Say whether an effect on its own side could change what it does."""
        if slug(effect.name) in self.effects or effect.name == MALFUNCTIONING:
            return True
        if effect.part and self.station not in (None, effect.part):
            return effect.name in Unit.CONDITIONS
        if effect.bonus:
            return not _DEFENCES.issuperset(effect.bonus)
        return effect.name not in _DEFENSIVE and not _is_resistance(effect)

    def of_foe(self, effect: Effect[Any]) -> bool:
        """Say whether an effect on an enemy ship could change what it does."""
        if slug(effect.name) in self.effects:
            return True
        if effect.name in _DEFENSIVE:
            return not self.defences.isdisjoint(_DEFENSIVE[effect.name])
        if effect.name in _SLOWING:
            return "speed" in self.defences
        if effect.name in _OFFENSIVE or (effect.bonus and effect.name not in Unit.CONDITIONS):
            return not self.defences.isdisjoint(effect.bonus)
        return not _is_resistance(effect)


def _is_resistance(effect: Effect[Any]) -> bool:
    return effect.name.startswith("resists ")


@keyed_by(what_grants_actions)
def concerns_of(fight: TacticalFight, unit: Unit) -> Concerns:
    every = repertoire(fight, unit).every
    # One that is not played may still be a step of one that is.
    steps = {key for action, _ in every for outcome in action.outcomes for key in outcome.use}
    chosen = [(a, at) for a, at in every if a.key in steps or (not a.trigger and is_played(a))]
    actions = [action for action, _ in chosen]
    stations = [station.id for _, station in every if station]
    personal = [a for a, station in chosen if not station and "starship" not in a.traits]
    in_space = [a for a in actions if unit.in_space or not any(a is each for each in personal)]
    outcomes = [outcome for action in actions for outcome in action.outcomes]
    needs = {need for action in actions for need in action.needs}
    defences = {name for action in in_space for name in _defences_met(action)}
    if unit.kind == "npc":
        # In a duel it counts on how fast its foe can follow.
        defences.add("speed")
    return Concerns(
        effects=frozenset(slug(name) for each in actions for name in _effects_named(each) if name),
        defences=frozenset(defences),
        station=next(iter(stations), None),
        is_spacefaring=bool(in_space),
        gives_aid=any(a.aim == "ally" for a in personal) or bool(unit.sheet.on_file("medicine")),
        identifies="identified" in needs
        or any(o.breaks == "identified" or (o.rule or "").startswith("identify") for o in outcomes),
        spends_hero_points="hero-points" in needs,
    )


def _effects_named(action: Action) -> Iterable[str | None]:
    yield from (action.name, action.requires)
    for outcome in action.outcomes:
        yield from (outcome.condition, outcome.clear, outcome.rule)
        if outcome.breaks or outcome.fix:
            yield MALFUNCTIONING


def _defences_met(action: Action) -> Iterable[str]:
    if action.attack is not None:
        yield from ("ac", "dcs", "attacked", STRIKE_DAMAGE_TAKEN)
    if rolled := action.save or action.against:
        yield from (rolled, "checks", "dcs", "saves", "skills", "area-reflex", "mental-saves")
