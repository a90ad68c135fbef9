"""Where a creature could walk this turn, what it could do there, and what comes of staying."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache

from tacship.core.commands.options import Pick
from tacship.core.commands.prospects import (
    DAMAGE,
    OFFENCE,
    PROGRESS,
    Consequence,
    Place,
    Prospect,
)
from tacship.core.errors import Refusal
from tacship.kits.decks.destinations import WALK
from tacship.kits.decks.plan import FEET, Deck, feet_between, square_name
from tacship.kits.decks.positions import find_place
from tacship.kits.decks.spaces import feet_apart, has_line_of_effect, space_on
from tacship.kits.grid.geometry import Block, Square
from tacship.kits.sf2e.consequences import mean_damage
from tacship.rules.tactical.actions.available import own_actions
from tacship.rules.tactical.copilot.aiming import Aimer
from tacship.rules.tactical.copilot.scene import Scene, reach_of
from tacship.rules.tactical.copilot.special_rules import STATION_SHARES
from tacship.rules.tactical.copilot.uses import Use
from tacship.rules.tactical.mechanics.environment import UNTETHERED
from tacship.rules.tactical.mechanics.floating import push_reach
from tacship.rules.tactical.mechanics.grid import is_flanked, is_within_reach, strike_reach
from tacship.rules.tactical.mechanics.movement import cannot_walk
from tacship.rules.tactical.mechanics.routes import actions_so_far, no_room, pace, route
from tacship.rules.tactical.mechanics.stations import helmed_by, helmers
from tacship.rules.tactical.state.fight import Unit
from tacship.rules.tactical.state.sheet import Station

Suits = Callable[[Square], bool]

#: What a station's helmer needs on file to do anything there.
_STATION_SKILLS = {"gunnery": "gunnery", "conduit": "spell-attack", "scanners": "computers"}
#: What is left of a place's worth for each Stride that it still takes to get there.
_PER_STRIDE = 0.7
_BOTHER = -0.01
_CLOSING = "gets within reach"
#: In rounds of its damage: the least that a Stride toward its foes is worth, however far they are.
_CLOSING_STRIDE = 0.03
#: How near to a hazard it takes care not to walk.
_WARY_FEET = 5


@lru_cache(maxsize=64)
def _reach_test(deck: Deck, across: int, spaces: tuple[Block, ...], feet: int) -> Suits:
    # The same squares are tested for each wish, and again after each action.
    @cache
    def is_in_reach(square: Square) -> bool:
        here = space_on(deck, square, across)
        near = (there for there in spaces if feet_apart(here, there) <= feet)
        return any(has_line_of_effect(deck, here, there) for there in near)

    return is_in_reach


class Walking:
    """Adds to `places` the squares that it might walk to. `uses` are its options on deck."""

    def __init__(self, scene: Scene, uses: Sequence[Use], places: list[Place]) -> None:
        self._scene, self._unit, self._uses = scene, scene.unit, uses
        self._is_adrift = self._unit.has(UNTETHERED)
        fight, unit = scene.fight, scene.unit
        can_move = not unit.has("prone") if self._is_adrift else not cannot_walk(fight, unit)
        if unit.square is None or not can_move or self._is_settled():
            return
        self._start, self._taken = unit.square, no_room(fight, unit)
        self._pace = max(push_reach(fight, unit) if self._is_adrift else pace(fight, unit), FEET)
        #: For each square where it might stop: the actions to get there, and the risks on the way.
        self._stops: dict[Square, tuple[int, tuple[Consequence, ...]]] = {}
        #: Each thing that it wants to get to, and for some squares the Strides still to go.
        self._wishes: list[tuple[Consequence, Suits, dict[Square, float]]] = []
        for wish, suits in self._wanted():
            self._head_for(wish, suits)
        if not self._stops:
            return
        here, moves = self._outlook(self._start), []
        places[:] = [Place(each.prospects, each.outlook + here) for each in places]
        for square, (cost, risks) in self._stops.items():
            moves.append(self._walk(square, cost, risks, len(places)))
            there = self._prospects(square, unit.actions - cost)
            places.append(
                Place(there, places[0].outlook[: -len(here) or None] + self._outlook(square))
            )
        places[0] = Place([*places[0].prospects, *moves], places[0].outlook)

    def _is_settled(self) -> bool:
        """Say whether it is at work at a station, with nothing on the deck to call it away."""
        scene = self._scene
        if scene.foes_on_deck or any(" at " in aim.usage for aim in scene.aims):
            return False
        station = helmed_by(scene.fight, self._unit)
        is_busy = station is not None and self._share(station) >= STATION_SHARES["scanners"]
        return is_busy and all(each.hp != 0 for each in scene.friends_on_deck) and self._is_manned()

    def _is_manned(self) -> bool:
        helmed = helmers(self._scene.fight, self._scene.ship)
        return all(s.id in helmed for s in self._scene.ship.stations if s.kind == "pilot")

    def _walk(self, to: Square, cost: int, risks: tuple[Consequence, ...], index: int) -> Prospect:
        key, choice = ("push-off", "to") if self._is_adrift else (WALK, "place")
        pick = Pick(self._unit.id, key, None, {choice: square_name(to)})
        consequences = (*risks, Consequence(OFFENCE, self._unit.id, _BOTHER))
        # A station there gives it more to do.
        is_uncertain = self._scene.ship.station_at(to) is not None or self._is_adrift
        return Prospect(pick, (consequences,), cost, leads_to=index, is_uncertain=is_uncertain)

    def _prospects(self, square: Square, left: int) -> list[Prospect]:
        if left <= 0:
            return []
        fight, unit = self._scene.fight, self._unit
        moved = fight.but(combatants={**fight.combatants, unit.id: unit.but(square=square)})
        aimer = Aimer(Scene(moved, unit.id, self._scene.aims, self._scene.keys))
        uses = (use for use in self._uses if use.attempt.cost <= left and not use.attempt.is_basic)
        return [prospect for use in uses for prospect in aimer.on_deck(use)]

    def _wanted(self) -> Iterator[tuple[Consequence | None, Suits]]:
        """Yield a test of each sort of square worth going to, with what it is worth to be there."""
        scene, unit = self._scene, self._unit
        foes = scene.foes_on_deck
        if unit.has("fleeing"):
            for threat in (foe.square for foe in foes[:1] if foe.square):
                far = max(feet_between(threat, at) for at in scene.ship.deck.floor)
                wish = Consequence(OFFENCE, unit.id, 5, "flees")
                ends = {at for at in scene.ship.deck.floor if feet_between(threat, at) == far}
                yield wish, ends.__contains__
            return
        yield from self._near_foes(foes)
        down = [each for each in scene.friends_on_deck if each.hp == 0]
        if down and any(use.attempt.action.aim == "ally" for use in self._uses):
            yield None, self._within(down, FEET)
        yield from self._stations()
        for aim in scene.aims:
            is_meant = unit.id in aim.who or (scene.fight.us in aim.who and unit.kind == "crew")
            if " at " in aim.usage and is_meant and aim.weight > 0:
                with suppress(Refusal):
                    goal = find_place(scene.ship, str(aim.values[-1]))
                    yield Consequence(PROGRESS, "", aim.weight, f"for {aim.goal}"), goal.__eq__

    def _near_foes(self, foes: list[Unit]) -> Iterator[tuple[Consequence | None, Suits]]:
        unit, fight = self._unit, self._scene.fight
        melee = strike_reach(unit)
        reaches: dict[int, float] = {}
        for use in self._uses if foes else ():
            action = use.attempt.action
            is_armed = unit.kind != "crew" or action.damage
            if action.aim == "foe" and is_armed and not (action.check or action.requires):
                feet = reach_of(action) or melee
                power = mean_damage(action.damage or "1") / max(use.attempt.cost, 1)
                reaches[feet] = max(reaches.get(feet, 0), power / 9 if use.spending else power)
        # Once it has shot or cast from here, what it has left over is no reason to close.
        taken = {key.removeprefix("/") for key in fight.turn.taken}
        own = (each.action for each in own_actions(fight, unit)) if taken else ()
        has_wish = any(each.key in taken and (reach_of(each) or 0) > melee for each in own)
        for feet in sorted(reaches, key=lambda feet: -reaches[feet])[:3]:
            wish = Consequence(OFFENCE, unit.id, 0.35, _CLOSING)
            # One who can shoot to some effect is in no hurry to close.
            is_content = any(f > feet and reaches[f] > 0.8 * reaches[feet] for f in reaches)
            yield None if has_wish or is_content else wish, self._within(foes, feet)
            has_wish = has_wish or not is_content
        if melee in reaches:
            friends = [
                each for each in self._scene.friends_on_deck if each is not unit and each.hp != 0
            ]
            engaged = [
                foe
                for foe in foes
                if any(is_within_reach(fight, each, foe, strike_reach(each)) for each in friends)
            ]
            is_near = self._within(engaged, melee)

            def flanks(at: Square) -> bool:
                return is_near(at) and any(
                    is_flanked(fight, f, unit.but(square=at)) for f in engaged
                )

            if engaged and melee == max(reaches, key=reaches.__getitem__):
                yield Consequence(OFFENCE, unit.id, 0.1, "flanks"), flanks

    def _stations(self) -> Iterator[tuple[Consequence, Suits]]:
        scene, unit, ship = self._scene, self._unit, self._scene.ship
        if ship.kind != "ship" or ship.side != unit.side or ship.out or not unit.sheet.hands:
            return
        helmed = helmers(scene.fight, ship)
        open_to_it = [s for s in ship.stations if s.id not in helmed or helmed[s.id] is unit]
        # With no foe in space and nowhere to go, the stations can wait.
        urgency = 1.5 if scene.foes_in_space or scene.journeys else 0.1
        best = max(open_to_it, key=self._share, default=None)
        for station in open_to_it:
            is_here = station.square == unit.square
            if (station is best or is_here) and station.square and self._share(station):
                # A player tends to stay at the station that they chose.
                share = self._share(station) * urgency * (2.5 if is_here else 1)
                wish = Consequence(OFFENCE, ship.id, share, f"takes the {station.id}")
                yield wish._replace(amount=min(share, 1.1)), station.square.__eq__

    def _share(self, station: Station) -> float:
        skill = _STATION_SKILLS.get(station.kind)
        is_here = station.square == self._unit.square
        if skill and self._unit.sheet.on_file(skill) is None and not (is_here and station.weapon):
            return 0
        return STATION_SHARES.get(station.kind, 0)

    def _within(self, targets: list[Unit], feet: int) -> Suits:
        """Return a test for the squares from which one of the targets is within so many feet."""
        spaces = tuple(map(self._scene.fight.space, targets))
        return _reach_test(self._scene.ship.deck, self._unit.across, spaces, feet)

    def _head_for(self, wish: Consequence | None, suits: Suits) -> None:
        """Note the way to the nearest square that suits, or as much of it as it can go."""
        to_go: dict[Square, float] = {}
        if wish:
            self._wishes.append((wish, suits, to_go))
        if suits(self._start):
            return
        fight, unit = self._scene.fight, self._unit
        way = route(fight, unit, lambda at: at not in self._taken and suits(at))
        if way is None or not way.squares:
            return
        costs = actions_so_far(self._scene.ship.deck, way, self._pace)
        whole = way.feet_so_far[-1]
        to_go[self._start] = max(whole / self._pace, costs[-1] - 0.9)
        most = 1 if self._is_adrift else unit.actions
        stops = [
            n for n, at in enumerate(way.squares) if costs[n] <= most and at not in self._taken
        ]
        if not stops or not (wish or stops[-1] == len(costs) - 1):
            return
        ends = [stops[-1]]
        if wish and wish.words == _CLOSING and self._shoots():
            # One Stride leaves it actions to fire with as it comes.
            ends += [n for n in stops if costs[n] == 1][-1:]
        for last in dict.fromkeys(ends):
            to_go[way.squares[last]] = (whole - way.feet_so_far[last]) / self._pace
            risks = tuple(self._hazards(way.squares[: last + 1]))
            self._stops.setdefault(way.squares[last], (costs[last], risks))

    def _shoots(self) -> bool:
        return any(use.attempt.action.increment for use in self._uses)

    def _hazards(self, squares: Sequence[Square]) -> Iterator[Consequence]:
        unit = self._unit
        for hazard in self._scene.scenery:
            spares_it = hazard.side == unit.side and all(
                a.aim != "any" for a in hazard.sheet.actions
            )
            if spares_it or hazard.square is None:
                continue
            if any(feet_between(at, hazard.square) <= _WARY_FEET for at in squares):
                yield Consequence(DAMAGE, unit.id, self._scene.strengths[unit.id].deals / 2)

    def _outlook(self, square: Square) -> tuple[Consequence, ...]:
        found = []
        for wish, suits, to_go in self._wishes:
            if suits(square):
                found.append(wish)
            elif to_go:
                strides = to_go.get(square, to_go[self._start])
                amount = wish.amount * _PER_STRIDE ** (1 + strides)
                if wish.words == _CLOSING:
                    amount += _CLOSING_STRIDE * (to_go[self._start] - strides)
                found.append(wish._replace(amount=min(amount, wish.amount)))
        return tuple(found)
