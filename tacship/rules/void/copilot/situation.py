"""The turn of a ship, a crew or a creature in the co-pilot's common terms."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from tacship.core.caching import by_identity
from tacship.core.commands.options import Pick
from tacship.core.commands.prospects import (
    OFFENCE,
    RUNS,
    SURRENDERED,
    Consequence,
    Place,
    Prospect,
    Situation,
    Strength,
    even_match,
    taking_offer,
)
from tacship.core.goals.aims import aims_of
from tacship.kits.decks.destinations import WALK
from tacship.kits.decks.plan import FEET, square_name
from tacship.kits.decks.walking import cheapest_walk
from tacship.kits.decks.when import DECK_TESTS
from tacship.kits.grid.geometry import Square, squares_between
from tacship.kits.knowledge import with_evident_effects_only
from tacship.kits.narrowing import keeping
from tacship.rules.void.actions.attempt import repertoire
from tacship.rules.void.actions.weapons import ranges
from tacship.rules.void.copilot import narrowing, ships
from tacship.rules.void.copilot.actions import intruders, prospects
from tacship.rules.void.copilot.knowledge import as_known
from tacship.rules.void.mechanics.conditions import feet_left, incapacity, operator, station_under
from tacship.rules.void.mechanics.when import VOID_TESTS
from tacship.rules.void.state.fight import Unit, VoidFight
from tacship.rules.void.state.sheet import Sheet, Station

#: How much of a ship's strength rests on each kind of station. A bay counts as "weapon".
_STATION_SHARES = {"helm": 0.6, "weapon": 0.5, "shields": 0.2, "engines": 0.05, "command": 0.05}
_HIT_CHANCE = 0.6
_Suits = Callable[[Square], bool]


@by_identity
def _deals(sheet: Sheet) -> float:
    bays = [station.armament for station in sheet.stations or () if station.armament]
    own = max(map(ships.weapon_damage, sheet.weapons), default=0)
    total = own + sum(ships.weapon_damage(each) / max(each.charges, 1) for each in bays)
    return max(total * _HIT_CHANCE, 2)


def _strengths(fight: VoidFight, unit: Unit) -> dict[str, Strength]:
    ship, own = fight.vessel(unit), _deals(unit.sheet)
    strengths = {unit.id: Strength(own, 0), ship.id: Strength(own, own)}
    in_void = [each for each in fight.present_ships() if each.side == unit.side]
    aboard = [u for u in fight.creatures_aboard(unit) if u.side == unit.side]
    for friends, foes in ((in_void, ships.foes(fight, ship)), (aboard, intruders(fight, unit))):
        deals, theirs = {each.id: _deals(each.sheet) for each in friends}, [foe.id for foe in foes]
        if deals and theirs:
            strengths |= even_match(deals, theirs)
        else:
            strengths |= {who: Strength(each, 0) for who, each in deals.items()}
    return strengths


def situation(fight: VoidFight, who: str) -> Situation | None:
    unit = fight[who]
    if unit.out or (unit.flown if fight.in_phase else incapacity(fight, unit)):
        return None
    evident = with_evident_effects_only(fight, unit.side)
    unit = evident[who]
    if fight.in_phase:
        return _described(narrowing.for_flight(evident, unit))
    if not fight.underway or _may_roam(evident, unit):
        return describe(as_known(fight, who), who)
    return _described(narrowing.for_turn(evident, unit))


def _may_roam(fight: VoidFight, unit: Unit) -> bool:
    """Say whether the whole deck may bear on its turn, which then seldom comes up again."""
    is_crew = fight.vessel(unit).side == unit.side
    if not unit.is_creature:
        return not is_crew
    if not unit.square:
        return True
    if is_crew and not feet_left(fight, unit):
        return False
    if unit.sheet.weapons and (foes := intruders(fight, unit)):
        return not _within_reach_of(fight, unit, foes[0])(unit.square)
    return is_crew and not _is_posted(fight, unit)


def describe(fight: VoidFight, who: str) -> Situation:
    """`fight` must hold nothing that is secret from `who`."""
    unit = fight[who]
    ship, strengths = fight.vessel(unit), _strengths(fight, unit)
    aims = aims_of(fight, unit.side, (*VOID_TESTS, *DECK_TESTS))
    if fight.in_phase:
        places, retreat = ships.places(fight, unit, aims), ships.retreat(fight, unit)
        return Situation(who, places, strengths, aims=aims, retreat=retreat)
    is_crew = ship.side == unit.side
    return Situation(
        who,
        _places(fight, unit, strengths),
        strengths,
        actions=int("action" not in unit.spent),
        aims=aims,
        body=ship.id if is_crew else who,
        retreat=RUNS if is_crew else "" if unit.spent else SURRENDERED,
    )


_described = keeping(describe)


def _places(fight: VoidFight, unit: Unit, strengths: Mapping[str, Strength]) -> list[Place]:
    here, places = list(prospects(fight, unit, strengths)), []
    feet = feet_left(fight, unit) if unit.is_creature and unit.square else 0
    for wish, suits in _wanted(fight, unit) if feet else ():
        if found := _towards(fight, unit, suits, feet):
            square, arrives = found
            moved = unit.but(square=square)
            there = fight.but(combatants={**fight.combatants, unit.id: moved})
            gain = wish if arrives else wish._replace(amount=wish.amount / 2)
            places.append(Place(list(prospects(there, moved, strengths)), (gain,)))
            pick = Pick(unit.id, WALK, None, {"place": square_name(square)})
            here.append(Prospect(pick, ((),), 0, leads_to=len(places), is_uncertain=True))
    return [Place(here), *places]


def _share(station: Station | None) -> float:
    if station is None:
        return 0
    return _STATION_SHARES.get("weapon" if station.armament else station.kind, 0)


def _is_posted(fight: VoidFight, unit: Unit) -> bool:
    """Say whether it is at a station that is too good to leave."""
    return _share(station_under(fight, unit)) >= _STATION_SHARES["shields"]


def _within_reach_of(fight: VoidFight, unit: Unit, foe: Unit) -> _Suits:
    """Return a test of the squares from which it could attack a foe at normal range."""
    attacks = [each for each in repertoire(fight, unit) if each.action.rule == "attack"]
    reach = max((feet for each in attacks for feet in ranges(each)[:1]), default=FEET)
    deck, there = fight.vessel(unit).deck, foe.square or (0, 0)

    def in_reach(square: Square) -> bool:
        is_near = squares_between(square, there) * FEET <= reach
        return is_near and deck.has_line_of_effect(square, there)

    return in_reach


def _wanted(fight: VoidFight, unit: Unit) -> Iterator[tuple[Consequence, _Suits]]:
    """Yield a test of each sort of square that would be better than its own, and by how much."""
    ship, foes = fight.vessel(unit), intruders(fight, unit)
    if foes and unit.sheet.weapons:
        in_reach = _within_reach_of(fight, unit, foes[0])
        if not in_reach(unit.square or (0, 0)):
            yield Consequence(OFFENCE, unit.id, 0.5, "gets within reach"), in_reach
    elif unit.side == ship.side and not _is_posted(fight, unit):
        own = _share(station_under(fight, unit))
        free = [s for s in ship.stations if _share(s) > own and not operator(fight, ship, s)]
        if best := max(free, key=_share, default=None):
            wish = Consequence(OFFENCE, ship.id, _share(best), f"takes the {best.id}")
            yield wish, lambda at: at == best.square
        elif fires := ship.fires:
            wish = Consequence(OFFENCE, ship.id, 0.1, "goes to the fire")
            yield wish, lambda at: any(squares_between(at, fire) == 1 for fire in fires)


def _towards(fight: VoidFight, unit: Unit, suits: _Suits, feet: int) -> tuple[Square, bool] | None:
    """Return as far as it can go toward a square that suits, and whether that is all the way."""
    ship = fight.vessel(unit)
    others = [o for o in fight.creatures_aboard(ship) if o.id != unit.id and o.hp != 0]
    taken = {other.square for other in others if other.square}
    blocked = {foe.square for foe in intruders(fight, unit) if foe.square}.union(ship.fires)
    route = partial(cheapest_walk, ship.deck, unit.square or (0, 0), blocked=blocked, even=True)
    way = route(lambda at: (at not in taken or at == unit.square) and suits(at))
    if way is None:
        return None
    steps = zip(way.squares, way.feet_so_far, strict=False)
    stops = [square for square, so_far in steps if so_far <= feet and square not in taken]
    return (stops[-1], stops[-1] == way.squares[-1]) if stops else None


def offer(_fight: VoidFight, who: str, _attack: object) -> Situation:
    """The only reaction is an opportunity attack, so there is nothing to keep it for."""
    return taking_offer(who, [Consequence(OFFENCE, who, 1)], {who: Strength(1, 1)})
