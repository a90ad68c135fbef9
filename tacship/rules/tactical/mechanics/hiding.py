"""Hiding and taking cover on a deck: who could see a creature, and what gives it away."""

from tacship.core.state.effects import Effect
from tacship.kits.grid.geometry import Square, around
from tacship.kits.sf2e.conditions import conditions
from tacship.kits.sf2e.play import Sf2ePlay
from tacship.rules.tactical.mechanics.grid import COVER, deck_cover, is_behind_wall
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: On one who is hidden or undetected by its own Hide or Sneak, and not by the GM's word.
HIDING = "hiding"
#: The same, where the GM overruled the need for cover, so that the lack of it ends nothing.
HIDING_IN_THE_OPEN = "hiding in the open"
TAKING_COVER = "taking cover"
#: The actions that do not give a hiding creature away.
_UNOBTRUSIVE = frozenset(
    {"hide", "sneak", "step", "take-cover", "drop-prone", "seek", "recall-knowledge"}
    | {"ready", "sustain"}
)


def watchers(fight: TacticalFight, unit: Unit) -> list[Unit]:
    """Return the foes on its deck who are awake."""
    return [
        other
        for other in fight.aboard(fight.vessel(unit))
        if other.is_creature and other.side != unit.side
        if "unconscious" not in conditions(fight, other)
    ]


def _has_cover_from(fight: TacticalFight, unit: Unit, foe: Unit) -> bool:
    return deck_cover(fight, unit, foe) >= COVER["standard"] or is_behind_wall(fight, foe, unit)


def seen_by(fight: TacticalFight, unit: Unit) -> Unit | None:
    """Return a foe from which it has neither standard cover nor concealment, if there is one."""
    if not fight.table.grid or is_screened(fight, unit):
        return None
    for foe in watchers(fight, unit):
        sees_well = not conditions(fight, foe).keys() & {"blinded", "dazzled"}
        if sees_well and not _has_cover_from(fight, unit, foe):
            return foe
    return None


def seen_at(fight: TacticalFight, unit: Unit, square: Square) -> Unit | None:
    """As `seen_by`, if it moved to that square, which ends Take Cover."""
    effects = tuple(each for each in unit.effects if each.name != TAKING_COVER)
    moved = unit.but(square=square, effects=effects)
    return seen_by(fight.but(combatants={**fight.combatants, unit.id: moved}), moved)


def is_screened(fight: TacticalFight, unit: Unit) -> bool:
    """Say whether it could Hide from anyone, wherever they stand."""
    if conditions(fight, unit).keys() & {"concealed", "invisible"}:
        return True
    if fight.vessel(unit).smoke.issuperset(fight.space(unit).squares()):
        return True
    return unit.has(TAKING_COVER) and has_shelter(fight, unit)


def is_unseen(unit: Unit) -> bool:
    return unit.hidden or unit.has("hidden")


def has_shelter(fight: TacticalFight, unit: Unit) -> bool:
    """Say whether there is something to get behind: a wall, a door or a station's console."""
    if not fight.table.grid:
        return True
    ship = fight.vessel(unit)
    squares = fight.space(unit).squares()
    beside = {near for square in squares for near in around(square)}
    return any(at not in ship.deck.clear for at in beside) or any(map(ship.station_at, squares))


def cover_taken(fight: TacticalFight, unit: Unit, cover: int) -> int:
    """Return the bonus that Take Cover makes of the cover that it has anyway."""
    if not unit.has(TAKING_COVER):
        return cover
    if cover >= COVER["standard"]:
        return COVER["greater"]
    return COVER["standard"] if cover or has_shelter(fight, unit) else cover


def break_cover(play: Sf2ePlay[TacticalFight, Unit], who: str) -> None:
    play.end_effects(who, lambda effect: effect.name == TAKING_COVER)


def _is_hiding(effect: Effect) -> bool:
    return effect.name in (HIDING, HIDING_IN_THE_OPEN)


def start_hiding(play: Sf2ePlay[TacticalFight, Unit], who: str) -> None:
    play.detach(who, _is_hiding)
    name = HIDING_IN_THE_OPEN if seen_by(play.fight, play[who]) else HIDING
    play.attach(who, Effect(name=name, secret=True))


def stop_hiding(play: Sf2ePlay[TacticalFight, Unit], who: str) -> None:
    """End what its own Hide or Sneak did. An invisible creature stays unseen."""
    was_hiding = play.detach(who, _is_hiding)
    if was_hiding and is_unseen(play[who]) and not play[who].has("invisible"):
        play.reveal(who)


def after_action(play: Sf2ePlay[TacticalFight, Unit], who: str, key: str, is_attack: bool) -> None:
    if is_attack:
        break_cover(play, who)
    if key not in _UNOBTRUSIVE:
        stop_hiding(play, who)


def end_ambush(play: Sf2ePlay[TacticalFight, Unit], who: str) -> None:
    """Reveal an attacker whose stat block says `hidden`, unless it is invisible or in space."""
    unit = play[who]
    is_invisible = unit.has("invisible") or "invisible" in unit.sheet.traits
    if unit.is_creature and unit.sheet.hidden and is_unseen(unit) and not is_invisible:
        play.reveal(who)


def check_hiding(play: Sf2ePlay[TacticalFight, Unit], unit: Unit) -> None:
    """End its cover if it has fallen, and its hiding if it has been found or is in plain sight."""
    if unit.has(TAKING_COVER) and "unconscious" in conditions(play.fight, unit):
        break_cover(play, unit.id)
    if not is_unseen(unit):
        play.detach(unit.id, _is_hiding)
    elif unit.has(HIDING) and seen_by(play.fight, play[unit.id]):
        stop_hiding(play, unit.id)
