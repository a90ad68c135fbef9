"""A combatant's whole turn, and a reaction on offer, in the co-pilot's common terms."""

from collections.abc import Hashable
from dataclasses import replace

from tacship.core.caching import by_identity, keyed_by
from tacship.core.commands.prospects import (
    FLED,
    OFFENCE,
    RUNS,
    SURRENDERED,
    Aim,
    Consequence,
    Place,
    Situation,
    Strength,
    taking_offer,
)
from tacship.core.goals.aims import aims_of
from tacship.core.state.fight import PARTY
from tacship.kits.d20.checks import Roll
from tacship.kits.decks.when import DECK_TESTS
from tacship.kits.sf2e.conditions import helpless
from tacship.kits.sf2e.consequences import of_reroll
from tacship.kits.sf2e.levels import numbers_for
from tacship.rules.tactical.actions.adjustments import adjust
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.copilot.aiming import Aimer
from tacship.rules.tactical.copilot.appraisal import Appraisal
from tacship.rules.tactical.copilot.concerns import concerns_of
from tacship.rules.tactical.copilot.flying import Flying
from tacship.rules.tactical.copilot.knowledge import in_view
from tacship.rules.tactical.copilot.narrowing import Narrowed
from tacship.rules.tactical.copilot.scene import Scene
from tacship.rules.tactical.copilot.uses import Use, is_played, uses_of
from tacship.rules.tactical.copilot.walking import Walking
from tacship.rules.tactical.mechanics.position import distance
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.mechanics.when import ZONE_TESTS
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: A forecast meets the same situations again and again, so this many are kept.
_MOST_KEPT = 4000
#: A ship that runs has got away once no foe is within this many zones.
_CLEAR_AWAY = 6
#: These have no fear, unless their stat block gives them a temperament.
_FEARLESS = ("autonomous", "mindless")


def situation(fight: TacticalFight, who: str) -> Situation | None:
    unit = fight[who]
    if unit.out or not unit.actions or (unit.is_creature and helpless(fight, unit)):
        return None
    narrowed = Narrowed(fight, unit, in_view(fight, unit), concerns_of(fight, unit))
    return _described(narrowed, _aims(fight, unit.side) if fight.goals else ())


@keyed_by(lambda narrowed, aims: (narrowed.key, aims), _MOST_KEPT)
def _described(narrowed: Narrowed, aims: tuple[Aim, ...]) -> Situation:
    scene = narrowed.scene(aims)
    return describe(scene, _uses(narrowed.key_of_surroundings(), scene))


@keyed_by(lambda surroundings, scene: (surroundings, bool(scene.foes_in_space)), _MOST_KEPT)
def _uses(_surroundings: Hashable, scene: Scene) -> list[Use]:
    return list(uses_of(scene))


def _aims(fight: TacticalFight, side: str) -> tuple[Aim, ...]:
    known = _aims_by_cast(fight.goals, side)
    cast = tuple(fight.combatants), tuple(fight.clocks)
    if cast not in known:
        known[cast] = aims_of(fight, side, (*ZONE_TESTS, *DECK_TESTS))
    return known[cast]


@by_identity
def _aims_by_cast(_goals: object, _side: str) -> dict[Hashable, tuple[Aim, ...]]:
    return {}


def describe(scene: Scene, uses: list[Use]) -> Situation:
    fight, unit = scene.fight, scene.unit
    in_space = [use for use in uses if use.attempt.is_starship_scale(fight)]
    on_deck = [use for use in uses if not use.attempt.is_starship_scale(fight)]
    aimer = Aimer(scene)
    personal = [prospect for use in on_deck for prospect in aimer.on_deck(use)]
    flying = Flying(scene, in_space, personal) if in_space else None
    places = flying.places if flying else [Place(personal)]
    can_fly = len(places) > 2
    if unit.is_creature:
        Walking(scene, on_deck, places)
    is_fearless = any(trait in unit.sheet.traits for trait in _FEARLESS)
    return Situation(
        unit.id,
        places,
        scene.strengths,
        actions=unit.actions,
        attacks=fight.turn.attacks,
        aims=scene.aims,
        retreat=_retreat(scene, unit, can_fly=can_fly),
        temperament="fanatical" if is_fearless else "steady",
        frail={each.id for each in fight.present() if each.is_ship and each.sheet.size == "tiny"},
        usual_hp=_usual_hp(scene),
        spare_protection=flying.duel.spare_shields if flying and flying.duel else 0,
    )


def _usual_hp(scene: Scene) -> int:
    """The party's foes suit its ship's level. A foe's own level says little of the party's."""
    level = scene.ship.sheet.level
    return numbers_for(level).hp[1] if level and scene.unit.side == PARTY else 0


def _retreat(scene: Scene, unit: Unit, *, can_fly: bool) -> str:
    """A ship runs if it can, and anyone else gives in. Either does so only as its turn starts."""
    if unit.kind not in ("npc", "creature"):
        return ""
    has_acted = bool(scene.fight.turn.taken)
    if unit.is_creature:
        return "" if has_acted or not scene.foes_on_deck else SURRENDERED
    gaps = [distance(scene.fight, unit, foe) or 0 for foe in scene.foes_in_space]
    if min(gaps, default=_CLEAR_AWAY) >= _CLEAR_AWAY:
        return FLED
    return RUNS if has_acted or (can_fly and speed(scene.fight, unit)) else SURRENDERED


def offer(fight: TacticalFight, who: str, subject: object) -> Situation:
    """Describe a reaction, or the reroll of a check."""
    if isinstance(subject, Roll):
        return taking_offer(who, of_reroll(subject, who), {who: Strength(1, 1)})
    if isinstance(subject, Attempt) and _is_rescue(subject.action):
        return taking_offer(who, [Consequence(OFFENCE, who, 1)], {who: Strength(1, 1)})
    if not isinstance(subject, Attempt) or not is_played(subject.action):
        return taking_offer(who, (), {})
    unit = fight[who]
    units = in_view(fight, unit)
    # Whoever set it off has shown where they are.
    ids = {each.id for each in units}
    involved = (subject.provoker, subject.shot.target if subject.shot else None, *subject.targets)
    units += [fight[each] for each in dict.fromkeys(involved) if each and each not in ids]
    scene = Narrowed(fight, unit, units, None).scene()
    attempt = replace(subject, targets=list(subject.targets), words={}, numbers={})
    adjust(scene.fight, attempt)
    target = scene.fight[attempt.targets[0]] if attempt.targets else attempt.source(scene.fight)
    if attempt.action.area and not attempt.targets:
        target = scene.fight[subject.provoker or who]
    appraisal = Appraisal(scene, attempt, target)
    likely: list[Consequence] = [*appraisal.at(0, False, 0), *appraisal.own]
    if not appraisal.is_on_file and attempt.action.attack is None:
        likely = [Consequence(OFFENCE, who, 0)]
    strengths = {
        key: Strength(deals, takes or deals) for key, (deals, takes) in scene.strengths.items()
    }
    return taking_offer(who, likely, strengths)


def _is_rescue(reaction: Action) -> bool:
    """Say whether it keeps its user up or betters a failed save, which is always worth doing."""
    betters_save = any(each.on == "self" and each.save_degrees > 0 for each in reaction.outcomes)
    return betters_save or reaction.trigger == "drops-to-zero"
