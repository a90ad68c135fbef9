"""A ship's gravity and air, and the conditions that their loss puts on those aboard."""

from tacship.core.names import listing
from tacship.core.state.effects import Effect, Ending
from tacship.core.views.condition_wording import effect_terms
from tacship.kits.decks.drifting import DRIFTING
from tacship.kits.decks.hull import room_of
from tacship.kits.decks.plan import read_square
from tacship.kits.grid.geometry import Square
from tacship.kits.resources import left
from tacship.kits.sf2e.breath import VACUUM, catch_breath, is_exposed, is_sealed
from tacship.kits.sf2e.play import Sf2ePlay
from tacship.rules.tactical.mechanics.holds import GRAPPLING, holder_of, holds_on
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: The effects on a ship. A breach's `part` is its square.
ZERO_GRAVITY, NO_AIR, BREACH = "zero gravity", "no air", "breach"
#: Maps each name under which they can be given to a ship to the effect's own.
SHIP_STATES = {
    **dict.fromkeys((ZERO_GRAVITY, "zero-gravity"), ZERO_GRAVITY),
    **dict.fromkeys((NO_AIR, "no-air", VACUUM), NO_AIR),
}
UNTETHERED, ANCHORED = "untethered", "anchored"
#: On one who has just hit in melee or Shoved, and so may Push Off for free.
RECOIL = "recoil"
#: The traits and items with which a creature moves as usual in zero gravity.
_WAYS_TO_MOVE = ("magboots", "jetpack", "jump-jets", "cosmic")
#: Unless a creature or its ship has one of these, there is nothing to settle.
_EFFECTS = frozenset((ZERO_GRAVITY, NO_AIR, BREACH, UNTETHERED, DRIFTING, VACUUM))

_Play = Sf2ePlay[TacticalFight, Unit]


def breaches(ship: Unit) -> list[Square]:
    squares = (read_square(e.part or "") for e in ship.effects if e.name == BREACH)
    return [square for square in squares if square]


def vented_by(ship: Unit, breach: Square) -> frozenset[Square]:
    return room_of(ship.plan, breach, past_open_doors=True)


def is_airless(fight: TacticalFight, unit: Unit) -> bool:
    ship = fight.vessel(unit)
    return ship.has(NO_AIR) or any(unit.square in vented_by(ship, at) for at in breaches(ship))


def remarks(ship: Unit) -> list[str]:
    """What is wrong with the gravity and air aboard, for the title of its deck."""
    found = [name for name in (ZERO_GRAVITY, NO_AIR) if ship.has(name)]
    return [*found, "breached"] if NO_AIR not in found and breaches(ship) else found


def lose(play: _Play, ship: str, state: str, ends: Ending | None = None) -> None:
    """Give a ship ZERO_GRAVITY or NO_AIR."""
    effect = Effect(name=state, ends=ends)
    play.attach(ship, effect)
    terms = effect_terms(play.fight, effect, play.called)
    play.log(f"{play.called(ship)}: {state}{terms}", "warning")


def note_recoil(play: _Play, who: str) -> None:
    if play[who].has(UNTETHERED):
        play.attach(who, Effect(name=RECOIL, ends=Ending(who=play.fight.order.active, edge="end")))


def _floats(fight: TacticalFight, unit: Unit) -> bool:
    """Say whether it has no footing of its own, whoever may be holding it."""
    if any(effect.name == UNTETHERED and effect.source != unit.aboard for effect in unit.effects):
        return True
    if not fight.vessel(unit).has(ZERO_GRAVITY) or unit.has(ANCHORED):
        return False
    equipped = any(way in unit.sheet.traits or left(unit, way) for way in _WAYS_TO_MOVE)
    return not equipped and UNTETHERED not in unit.immunities


def _is_held_fast(fight: TacticalFight, unit: Unit) -> bool:
    """Say whether something that is not itself adrift has hold of it."""
    holder = holder_of(fight, unit)
    return bool(holds_on(unit)) and not (holder and _floats(fight, holder))


def settle_environment(play: _Play) -> None:
    """Make each creature's conditions agree with the gravity and the air where it stands.

    The conditions that come from a ship have it as their source.
    """
    fight = play.fight
    news: dict[tuple[str, bool], list[str]] = {}
    units = fight.combatants.values()
    marked = {
        unit.id for unit in units if unit.effects and not _EFFECTS.isdisjoint(unit.effect_names)
    }
    for unit in units:
        is_marked = marked and (unit.id in marked or unit.aboard in marked)
        if not (is_marked or unit.breath_used or unit.turns_exposed):
            continue
        if unit.out or not (unit.square and unit.is_creature):
            continue
        for change in filter(None, (_settle_footing(play, unit), _settle_air(play, unit))):
            # A line that names someone undetected is kept from the players, so they get their own.
            key = change, play.known_to_party(unit.id)
            news.setdefault(key, []).append(play.called(unit.id))
    for (change, _), names in news.items():
        subject = f"{listing(names, 'and')} {'is' if len(names) == 1 else 'are'}"
        play.log(f"{subject} {change}", "dim" if change.startswith("no longer") else "warning")


def _settle_footing(play: _Play, unit: Unit) -> str | None:
    adrift = _floats(play.fight, unit) and not _is_held_fast(play.fight, unit)
    if unit.has(DRIFTING) and (not adrift or holds_on(unit) or unit.has(GRAPPLING)):
        play.detach(unit.id, lambda effect: effect.name == DRIFTING)
    if adrift == unit.has(UNTETHERED):
        return None
    if adrift:
        play.attach(unit.id, Effect(name=UNTETHERED, source=unit.aboard))
        return UNTETHERED
    play.detach(unit.id, lambda effect: effect.name == UNTETHERED)
    return f"no longer {UNTETHERED}"


def _settle_air(play: _Play, unit: Unit) -> str | None:
    airless, change = is_airless(play.fight, unit), None
    if airless and not unit.has(VACUUM):
        play.attach(unit.id, Effect(name=VACUUM, source=unit.aboard))
        change = "in vacuum" if is_sealed(unit) else "in vacuum, unprotected"
    elif not airless and play.detach(
        unit.id, lambda e: e.name == VACUUM and e.source == unit.aboard
    ):
        change = "no longer in vacuum"
    if (unit.breath_used or unit.turns_exposed) and not is_exposed(play[unit.id]):
        catch_breath(play, unit.id)
    return change


def leave_ship(play: _Play, who: str, ship: str) -> None:
    """End the conditions that a ship put on someone who has left it."""
    own = (UNTETHERED, VACUUM)
    play.detach(who, lambda e: e.name == DRIFTING or (e.name in own and e.source == ship))
