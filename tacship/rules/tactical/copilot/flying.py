"""Where a ship could fly this turn, what it could do there, and what comes of staying there."""

from collections.abc import Iterator, Sequence

from tacship.core.commands.options import Pick
from tacship.core.commands.prospects import (
    DAMAGE,
    ESCAPE,
    EXPOSURE,
    OFFENCE,
    PROGRESS,
    Consequence,
    Place,
    Prospect,
)
from tacship.kits.sf2e.consequences import mean_damage
from tacship.rules.tactical.copilot.aiming import Aimer, approach_of
from tacship.rules.tactical.copilot.duelling import distractions, duel_in
from tacship.rules.tactical.copilot.scene import Scene, main_gun
from tacship.rules.tactical.copilot.uses import Use
from tacship.rules.tactical.mechanics.grid import COVER
from tacship.rules.tactical.mechanics.statistics import sensor_range, speed
from tacship.rules.tactical.state.fight import Unit

#: A zone, and 1 for heading up or -1 for down.
_Berth = tuple[int, int]
#: How far each rule flies a ship, as a multiple of its Speed and zones besides.
_THRUST = {"boost": (1, 0), "afterburn": (1, 1), "nova-dash": (2, 0)}
#: A ship faster than this considers only its longest move and those up to this.
_MOST_MOVES = 7
#: In rounds of its damage: the bother of a move, so that it makes none for nothing.
_BOTHER = -0.01
#: In the same: what a full move is worth to a ship that has no foe in sight.
_SEARCH = 0.4
#: The zones by which a pursuer likes to lead its quarry, and what each one short of that costs.
_LEAD, _LAG = 2, 0.3
#: A goal's journey counts as won by this many rounds at full Speed.
_JOURNEY_ROUNDS = 3


def _thrust(use: Use) -> tuple[int, int] | None:
    for outcome in use.attempt.action.effect:
        if outcome.rule in _THRUST:
            return _THRUST[outcome.rule]
    return None


def _turns_about(use: Use) -> bool:
    action = use.attempt.action
    return action.aim == "self" and any(outcome.flip for outcome in action.effect)


class Flying:
    """Its `places` start with where the ship is. `more` are prospects that hold in any of them."""

    def __init__(self, scene: Scene, uses: Sequence[Use], more: Sequence[Prospect]) -> None:
        self._scene, self._ship, self._more = scene, scene.ship, more
        self._aimer = Aimer(scene)
        self._known: dict[tuple[int, int, int], list[Prospect]] = {}
        self._boosts = [use for use in uses if _thrust(use)]
        self._turns = [use for use in uses if _turns_about(use)]
        others = (use for use in uses if not _thrust(use) and not _turns_about(use))
        self._others = [(use, approach_of(use.attempt.action)) for use in others]
        known = speed(scene.fight, self._ship)
        self._speed = 1 if known is None else known
        self.duel = duel_in(scene, uses)
        self._start = self._ship.zone or 0, self._ship.forward
        races = (a for a in scene.aims if a.usage == "WHO zone N" and a.weight < 0)
        #: The zone that a foe wins by reaching, if there is one.
        self._finish = next((int(aim.values[0]) for aim in races), None)
        #: Each berth that it can get to, with the fewest actions that this takes.
        self._berths: dict[_Berth, int] = {self._start: 0}
        self._order = [self._start]
        #: The zones from which it considers a boost.
        self._before_boost = {self._start[0]}
        self.places: list[Place] = []
        for berth in self._order:
            self.places.append(Place(list(self._prospects(berth)), tuple(self._outlook(*berth))))

    def _index(self, berth: _Berth, spent: int) -> int:
        if berth not in self._berths:
            self._berths[berth] = spent
            self._order.append(berth)
        return self._order.index(berth)

    def _prospects(self, berth: _Berth) -> Iterator[Prospect]:
        zone, forward = berth
        spent = self._berths[berth]
        left = self._scene.unit.actions - spent
        if spent and left <= 0:
            return
        yield from self._more
        for use, approach in self._others:
            if use.cost <= left and not approach:
                yield from self._aimed(use, zone, forward)
            elif use.cost <= left and not spent:
                aimed = self._aimer.in_space(use, zone, forward)
                yield from (self._closing(use, prospect, berth) for prospect in aimed)
        for use in self._turns:
            freed = []
            if self._ship.has("off-kilter") and not spent:
                freed.append(Consequence(OFFENCE, self._ship.id, 0.5, "ends off-kilter"))
            yield self._move(use, {}, (zone, -forward), spent, freed)
        for use in self._boosts if zone in self._before_boost else ():
            times, extra = _thrust(use) or (1, 0)
            most = self._speed * times + extra
            for zones in sorted({*range(1, min(most, _MOST_MOVES) + 1), most} - {0}):
                risks = [*self._hazards(zone, zone + zones * forward), *use.spending]
                if use.attempt.action.area and not spent:
                    for blast in self._aimer.in_space(use, zone, forward):
                        risks += blast.consequences[0]
                end = zone + zones * forward, forward
                yield self._move(use, {"zones": zones}, end, spent, risks)

    def _aimed(self, use: Use, zone: int, forward: int) -> list[Prospect]:
        """Most actions are the same at either heading, and some are the same in any zone."""
        action = use.attempt.action
        is_fixed = action.aim == "self" and not action.area
        key = id(use), 0 if is_fixed else zone, forward if "ordnance" in action.traits else 0
        if key not in self._known:
            self._known[key] = list(self._aimer.in_space(use, zone, forward))
        return self._known[key]

    def _move(
        self, use: Use, choices: dict[str, int], to: _Berth, spent: int, does: list[Consequence]
    ) -> Prospect:
        return Prospect(
            Pick(self._scene.unit.id, use.key, None, choices),
            ((*does, Consequence(OFFENCE, self._ship.id, _BOTHER)),),
            use.cost,
            times=1 if choices else 2,
            limit_key="thrust" if choices else "",
            leads_to=self._index(to, spent + use.cost),
            # A move may bring a first foe into view, and a turn may end off-kilter.
            is_uncertain=not self._scene.foes_in_space if choices else bool(does),
        )

    def _closing(self, use: Use, prospect: Prospect, berth: _Berth) -> Prospect:
        zone, forward = berth
        offset = (self._scene.fight[prospect.pick.target or self._ship.id].zone or 0) - zone
        approach = approach_of(use.attempt.action)
        end = zone + max(min(offset, approach), -approach)
        if end == zone:
            return prospect
        if self.duel:
            self._before_boost.add(end)
        risks = tuple(self._hazards(zone, end))
        return prospect._replace(
            consequences=tuple(each + risks for each in prospect.consequences),
            leads_to=self._index((end, forward), use.attempt.cost),
            is_uncertain=True,
        )

    def _hazards(self, start: int, end: int) -> Iterator[Consequence]:
        """What it expects to suffer from the hazards that it knows of on the way."""
        for hazard in self._scene.scenery:
            zone = hazard.zone
            if zone is not None and zone != start and min(start, end) <= zone <= max(start, end):
                yield Consequence(DAMAGE, self._ship.id, self._harm(hazard, stops=zone == end))

    def _harm(self, hazard: Unit, *, stops: bool) -> float:
        if hazard.kind == "feature":
            return 0
        usual = self._scene.strengths[self._ship.id].deals / 2
        if hazard.side != self._ship.side:
            # It does not know what this one does, but what gives cover must be fit to stop in.
            return 0 if stops and hazard.sheet.cover else usual
        triggers = ("enters", "enters-or-starts-turn", *(() if stops else ("passes",)))
        sprung = (a for a in hazard.sheet.actions if a.trigger in triggers and a.aim == "any")
        return sum(mean_damage(each.damage) * 0.8 if each.damage else usual / 2 for each in sprung)

    def _outlook(self, zone: int, forward: int) -> Iterator[Consequence]:
        scene, ship = self._scene, self._ship.id
        foes, pace = scene.foes_in_space, max(self._speed, 1)
        if not (self._boosts or self._turns or len(self._order) > 1):
            return
        yield from self._progress(zone, forward)
        if not foes:
            if self._ship.kind == "npc" and not scene.journeys:
                # It goes no farther than the first zone that it cannot see, or it might fly past.
                unseen = (sensor_range(scene.fight, self._ship) or pace) + 1
                ahead = min((zone - self._start[0]) * self._way_to_search(), unseen) / pace
                yield Consequence(OFFENCE, ship, _SEARCH * ahead, "looks for a foe")
            return
        offsets = [(foe.zone or 0) - zone for foe in foes]
        nearest = min(offsets, key=abs)
        away = abs(nearest) / pace + (0.6 if nearest * forward <= 0 else 0)
        yield Consequence(ESCAPE, "", away / 3, "runs for it")
        if self._finish is not None and self._ship.kind == "npc":
            yield from self._chase(self._finish, foes[0], zone)
        if self.duel:
            yield from self.duel.outlook(zone, forward)
        else:
            if astern := sum(offset * forward < 0 for offset in offsets) / len(foes):
                yield Consequence(EXPOSURE, ship, 0.22 * astern, "keeps its foes off its tail")
            yield from self._next_shot(foes[0], offsets[0], forward)
            yield from distractions(scene, zone)
        for each in scene.scenery:
            if each.zone == zone:
                shelter = 0.2 * each.sheet.conceals
                if 0 not in offsets:
                    shelter += 0.1 * COVER[each.sheet.cover or "none"]
                yield Consequence(EXPOSURE, ship, -shelter, f"shelters by {each.name}")
                if each.kind != "feature" and each.side != self._ship.side and not each.sheet.cover:
                    yield Consequence(EXPOSURE, ship, 0.3, f"gets clear of {each.name}")

    def _way_to_search(self) -> int:
        """Toward the zone that its foe is making for, or else where it last saw one, or ahead."""
        zone, forward = self._start
        likely = self._scene.unit.last_contact if self._finish is None else self._finish
        if likely is None or likely == zone:
            return forward
        return 1 if likely > zone else -1

    def _chase(self, finish: int, foe: Unit, zone: int) -> Iterator[Consequence]:
        """A foe that is running for a zone will be a move farther on by its next turn."""
        there = foe.zone or 0
        lead = zone - there if finish > there else there - zone
        if lead < _LEAD:
            lost = _LAG * (_LEAD - lead)
            yield Consequence(OFFENCE, self._ship.id, -lost, f"keeps up with {foe.name}")

    def _next_shot(self, foe: Unit, offset: int, forward: int) -> Iterator[Consequence]:
        """How well it is placed for its next attacks, which on a crewed ship come this round."""
        ship, is_crewed = self._ship.id, self._ship.kind == "ship"
        reach, fires_ahead = main_gun(self._ship.sheet)
        gap = 0 if reach is None else max(abs(offset) - reach, 0)
        if gap:
            lost = (0.6 if is_crewed else 0.12) + 0.35 * gap / max(self._speed, 1)
            yield Consequence(OFFENCE, ship, -lost, f"closes on {foe.name}")
        if offset * forward < 0 and (gap or fires_ahead):
            lost = 0.7 if is_crewed and fires_ahead else 0.2
            yield Consequence(OFFENCE, ship, -lost, f"faces {foe.name}")
        if offset * foe.forward > 0 and not gap:
            gain = 0.15 if is_crewed else 0.1
            yield Consequence(OFFENCE, ship, gain, f"gets behind {foe.name}")

    def _progress(self, zone: int, forward: int) -> Iterator[Consequence]:
        scene, start = self._scene, self._start[0]
        whole = _JOURNEY_ROUNDS * max(self._ship.sheet.on_file("speed") or 1, 1)
        for aim in scene.journeys:
            words, number = f"for {aim.goal}", int(aim.values[0])
            if aim.usage == "WHO zone N":
                arrives = min(start, zone) <= number <= max(start, zone)
                gain = 1.0 if arrives else 0.0
                if aim.weight > 0 and not arrives:
                    gain = -(abs(number - zone) + ((number - zone) * forward < 0)) / whole
            elif aim.weight > 0:
                others = aim.who if self._ship.id == scene.fight.us else (scene.fight.us,)
                zones = [scene.fight[who].zone for who in others if who in scene.fight.combatants]
                offset = min(((each or 0) - zone for each in zones), key=abs, default=None)
                if offset is None:
                    # Out of sight, it can only keep going.
                    gain = (zone - start) * self._start[1] / whole
                elif aim.usage == "WHO beyond N":
                    gain = (abs(offset) - (offset * forward > 0)) / whole
                else:
                    gain = -max(abs(offset) - number, 0) / whole
            else:
                continue
            yield Consequence(PROGRESS, "", gain * aim.weight, words)
