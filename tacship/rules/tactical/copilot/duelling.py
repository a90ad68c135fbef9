"""Two lone ships that are run from stat blocks: what turning and closing will cost each of them.

Such a ship flies and fires with the same three actions, so each move that it is made to make is a
shot the fewer. The foe's numbers are secret, so it is taken to be a match for the ship, as in
`even_match`, but for what it has shown.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tacship.core.commands.prospects import EXPOSURE, OFFENCE, Consequence
from tacship.kits.sf2e.conditions import modifiers
from tacship.rules.tactical.copilot.scene import Scene, main_gun
from tacship.rules.tactical.copilot.uses import Use
from tacship.rules.tactical.mechanics.statistics import sensor_range, speed
from tacship.rules.tactical.state.fight import Unit

#: In rounds of damage: a turn's first, second and third Strike, and what +2 adds to each.
_STRIKES = ((0.52, 0.12), (0.29, 0.07), (0.14, 0.06))
#: Its own next turn counts for less than the foe's, which comes first.
_LATER = 0.75


class _Flier(NamedTuple):
    reach: int
    speed: int
    sensors: int
    #: What a Fortify is worth, in rounds of damage.
    fortify: float


class _Turn(NamedTuple):
    #: In rounds of damage.
    worth: float
    zone: int
    forward: int


@lru_cache(maxsize=4096)
def _plain_turn(ship: _Flier, zone: int, forward: int, target_forward: int) -> _Turn:
    """Face a target in zone 0, close on it and fight. With it out of sight, fly on first."""
    actions, is_blind = len(_STRIKES), abs(zone) > ship.sensors
    if is_blind:
        zone, actions = zone + forward * ship.speed, actions - 1
    if abs(zone) > ship.sensors:
        return _Turn(ship.fortify, zone, forward)
    if zone * forward > 0:
        forward, actions = -forward, actions - 1
    if abs(zone) > ship.reach and ship.speed and not is_blind:
        zone, actions = zone + forward * min(ship.speed, abs(zone) - ship.reach), actions - 1
    choices = [ship.fortify] * 2
    if ship.reach or not zone:
        # Being astern of the target and each range increment are both worth 2.
        steps = int(zone * target_forward < 0)
        if abs(zone) > ship.reach:
            steps -= (abs(zone) - 1) // ship.reach
        choices += [worth + steps * more for worth, more in _STRIKES]
    return _Turn(sum(sorted(choices, reverse=True)[:actions]), zone, forward)


class Duel(NamedTuple):
    ship: Unit
    foe: Unit
    ours: _Flier
    theirs: _Flier
    #: It may be invisible on the foe's next turn, and the foe would then fly on blind.
    can_vanish: bool

    def outlook(self, zone: int, forward: int) -> Iterator[Consequence]:
        """What comes of ending its turn there: the foe's next turn, and then its own."""
        ship, foe = self.ship, self.foe
        offset = (foe.zone or 0) - zone
        reply = _plain_turn(self.theirs, offset, foe.forward, forward)
        strays = offset + foe.forward * self.theirs.speed if self.can_vanish else 0
        if max(abs(reply.zone), abs(strays)) > self.ours.sensors:
            yield Consequence(OFFENCE, ship.id, -1, f"keeps {foe.name} in sight")
            return
        after = _plain_turn(self.ours, -reply.zone, forward, reply.forward)
        yield Consequence(EXPOSURE, ship.id, reply.worth - 1, f"spoils {foe.name}'s next turn")
        yield Consequence(OFFENCE, ship.id, _LATER * (after.worth - 1), f"lines up on {foe.name}")


def duel_in(scene: Scene, uses: Sequence[Use]) -> Duel | None:
    fight, ship = scene.fight, scene.ship
    if len(scene.foes_in_space) != 1 or len(scene.friends_in_space) != 1 or scene.journeys:
        return None
    foe = scene.foes_in_space[0]
    if ship.kind != "npc" or foe.kind != "npc":
        return None
    reach, pace, sensors = main_gun(ship.sheet)[0], speed(fight, ship), sensor_range(fight, ship)
    if reach is None or pace is None or sensors is None:
        return None
    # If both kept waiting for the other to come, the fight would never start.
    is_engaged = fight.turn.attacks or abs((foe.zone or 0) - (ship.zone or 0)) <= reach
    if not is_engaged and fight.round != 1:
        return None
    effects = [outcome for use in uses for outcome in use.attempt.action.effect]
    fortify = 0.0
    if any(each.rule == "fortify" for each in effects):
        fortify = (ship.sheet.fortify or 0) / scene.strengths[ship.id].deals
    slowed = sum(each.amount for each in modifiers(fight, foe, ("speed",)))
    their_sensors = max(ship.sheet.sensor_range or sensors, foe.fired_from)
    can_vanish = ship.has("invisible") or any(each.condition == "invisible" for each in effects)
    their_speed = max((ship.sheet.speed or pace) + slowed, 0)
    theirs = _Flier(max(reach, foe.fired_from), their_speed, their_sensors, fortify)
    return Duel(ship, foe, _Flier(reach, pace, sensors, fortify), theirs, can_vanish)
