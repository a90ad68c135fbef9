"""Using an appraisal again in another scene, where nothing that it reads is different."""

from collections.abc import Hashable

from tacship.core.caching import by_identity, keyed_by
from tacship.rules.tactical.actions.stealth import is_against_watchers
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.copilot.appraisal import Appraisal
from tacship.rules.tactical.copilot.scene import Scene, SceneKeys
from tacship.rules.tactical.copilot.uses import Use
from tacship.rules.tactical.state.fight import Unit

_MOST_KEPT = 8000
#: The special rules whose descriptions look only at their user, its ship and their target.
_LOOK_NO_FURTHER = frozenset(
    {"fortify", "repair-self", "jump-start", "identify-all", "identify-one", "harry", "routine"}
    | {"deploy-drone", "clear-a-path", "grapple", "trip", "trip-critically", "raise-shield"}
)


def appraised(scene: Scene, use: Use, target: Unit) -> Appraisal:
    if scene.keys is None or _looks_further(use.attempt.action):
        return Appraisal(scene, use.attempt, target)
    return _kept(scene.keys, scene, use, target)


@by_identity
def _looks_further(action: Action) -> bool:
    """Say whether its worth may turn on where things are, in more ways than its roll does."""
    return any(
        (each.rule and each.rule not in _LOOK_NO_FURTHER)
        or each.push or each.pull or each.flip or each.spawn or each.use
        for each in action.outcomes
    )  # fmt: skip


def _what_it_reads(keys: SceneKeys, scene: Scene, use: Use, target: Unit) -> Hashable:
    attempt, states, strengths = use.attempt, keys.states, scene.strengths
    unit, ship, turn = scene.unit.id, scene.ship.id, scene.fight.turn
    action = id(attempt.action), use.key, *use.choices.items()
    cast = states[unit], states[ship], states[target.id]
    powers = strengths[unit], strengths[ship], strengths[target.id]
    is_forceful = "forceful" in attempt.action.traits
    earlier = turn.taken if is_forceful else (), bool(turn.area)
    return keys.setting, action, cast, powers, earlier, _what_shelters(keys, scene, use, target)


def _what_shelters(keys: SceneKeys, scene: Scene, use: Use, target: Unit) -> Hashable:
    """A key for whatever gives cover, concealment or flanking. Distance is reckoned with later."""
    action, ship = use.attempt.action, scene.ship
    if target.zone is not None:
        if action.aim == "self" and not action.area:
            return None
        side = max(min(target.zone - (ship.zone or 0), 1), -1)
        around = [keys.states[each.id] for each in scene.scenery if each.zone == target.zone]
        return side, target.heading, *around
    if action.attack is None and not action.save and not is_against_watchers(use.attempt):
        return None
    aboard = (each for each in scene.fight.combatants.values() if each.square)
    return tuple([(keys.states[each.id], each.square) for each in aboard])


@keyed_by(_what_it_reads, _MOST_KEPT)
def _kept(_keys: SceneKeys, scene: Scene, use: Use, target: Unit) -> Appraisal:
    return Appraisal(scene, use.attempt, target)
