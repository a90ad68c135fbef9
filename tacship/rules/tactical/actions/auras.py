"""Auras that hold a condition or a bonus on those who are in them, with no roll."""

from collections.abc import Iterator

from tacship.core.state.effects import Effect
from tacship.kits.sf2e.outcomes import effect_of
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.modifiers import is_immune
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.grid import is_behind_wall, on_one_deck
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.position import distance
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: An effect's source, its aura, its name and what it is a bonus to.
_Key = tuple[str | None, str | None, str, tuple[str, ...]]


def has_auras(fight: TacticalFight) -> bool:
    return any(unit.sheet.auras for unit in fight.combatants.values())


def update_auras(play: TacticalPlay) -> None:
    """Give everyone the effects of the auras that they are in, and end those of any others."""
    owners = [unit for unit in play.fight.present() if unit.sheet.auras]
    for who in list(play.fight.combatants):
        _update(play, who, owners)


def _update(play: TacticalPlay, who: str, owners: list[Unit]) -> None:
    due = {_key(each): each for owner in owners for each in _effects(play, owner, play[who])}
    play.end_effects(who, lambda effect: effect.aura and _key(effect) not in due)
    held = {_key(effect) for effect in play[who].effects}
    for key, effect in due.items():
        if key not in held and effect.name not in play[who].immunities:
            play.give(who, effect)


def _key(effect: Effect) -> _Key:
    return effect.source, effect.aura, effect.name, tuple(effect.bonus)


def _effects(play: TacticalPlay, owner: Unit, unit: Unit) -> Iterator[Effect]:
    if unit.id == owner.id:
        whom: tuple[str, ...] = ("self",)
    else:
        whom = ("target", "allies" if unit.side == owner.side else "foes")
    for action in owner.sheet.auras:
        if unit.id != owner.id and not _reaches(play.fight, owner, action, unit):
            continue
        for outcome in action.in_aura:
            if outcome.on in whom and (outcome.condition or outcome.bonus):
                effect = effect_of(play, outcome, action.name, owner.id, unit.id)
                yield effect.but(aura=action.name, ends=None, vs=owner.id if outcome.vs else None)


def _reaches(fight: TacticalFight, owner: Unit, action: Action, unit: Unit) -> bool:
    if unit.out or is_immune(Attempt(owner.id, action), unit):
        return False
    is_there = unit.is_ship if owner.in_space else unit.is_creature and on_one_deck(owner, unit)
    away = distance(fight, owner, unit) if is_there else None
    return away is not None and away <= action.aura and not is_behind_wall(fight, owner, unit)
