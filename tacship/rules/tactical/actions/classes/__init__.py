"""The actions and passive features that a creature's `class` gives it at its level."""

from functools import cache

from tacship.core.caching import by_identity
from tacship.kits.sf2e.classes import Feature, at_level, features
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import upgrades
from tacship.rules.tactical.mechanics.statistics import known_level
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet, Station

#: The effects on a foe that their maker's sheet shows too, each with its label there.
_NOTED = {"aimed at": "mark", "Get 'Em": "Get 'Em"}


@cache
def class_action(name: str, index: int, level: int) -> Action:
    """Return the action of one of a class's `features`, with its numbers for a level."""
    return Action.model_validate(at_level(name, features(name)[index].action, level))


def _had_by(fight: TacticalFight, unit: Unit) -> list[tuple[Feature, Action]]:
    """Until its level is known it has those of level 1. An action on its sheet replaces one."""
    sheet = unit.sheet
    if sheet.character_class is None:
        return []
    by_key = {
        feature.key: (feature, action)
        for feature, action in _of_sheet(sheet, sheet.character_class, known_level(fight, unit))
        if feature.during is None or unit.has(feature.during)
    }
    return list(by_key.values())


@by_identity
def _of_sheet(sheet: Sheet, name: str, level: int | None) -> list[tuple[Feature, Action]]:
    level = max(level or 1, 1)
    written = {action.key for action in sheet.strikes + sheet.actions}
    return [
        (feature, class_action(name, index, level))
        for index, feature in enumerate(features(name))
        if feature.level <= level and feature.key not in written
        if feature.subclass in (None, sheet.subclass)
        or (feature.until_chosen and not sheet.subclass)
        if feature.feat in (None, *sheet.feats)
    ]


def class_actions(fight: TacticalFight, unit: Unit) -> list[Action]:
    """Return those that it has wherever it stands."""
    had = _had_by(fight, unit)
    return [action for feature, action in had if not (feature.upgrade or action.station)]


def class_actions_at(fight: TacticalFight, unit: Unit, station: Station) -> list[Action]:
    """Return those that it has only at a station of this kind, or with its upgrades."""
    had = _had_by(fight, unit)
    fitted = upgrades(fight.vessel(unit).sheet, station) if had else ()
    return [
        action
        for feature, action in had
        if feature.upgrade in fitted or (not feature.upgrade and station.kind in action.station)
    ]


def free_at_initiative(fight: TacticalFight, unit: Unit) -> list[str]:
    return [feature.key for feature, _ in _had_by(fight, unit) if feature.at_initiative]


def class_notes(fight: TacticalFight, unit: Unit) -> list[str]:
    """Name an operative's mark, or the target of an envoy's directive."""
    if unit.sheet.character_class not in ("envoy", "operative"):
        return []
    return [
        f"{_NOTED[effect.name]}: {other.name}"
        for other in fight.present()
        for effect in other.effects
        if effect.source == unit.id and effect.name in _NOTED
    ]


def learn_level(play: TacticalPlay, attempt: Attempt) -> None:
    """Ask for an unknown level that a class's action depends on, and scale the action by it."""
    actor = play[attempt.actor]
    if actor.sheet.character_class is None or known_level(play.fight, actor) is not None:
        return
    for feature, action in _had_by(play.fight, actor):
        if action is attempt.action and feature.scales:
            play.level(actor.id)
            had = _had_by(play.fight, play[actor.id])
            attempt.action = next(scaled for same, scaled in had if same is feature)
