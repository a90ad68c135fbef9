"""Ships that are run from stat blocks: what turning and closing will cost each of them.

Such a ship flies and fires with the same three actions, so each move that it is made to make is a
shot the fewer. The foe's numbers are secret, so it is taken to be a match for the ship, as in
`even_match`, but for what it has shown.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from tacship.core.commands.prospects import EXPOSURE, OFFENCE, Consequence
from tacship.kits.sf2e.conditions import modifiers
from tacship.kits.sf2e.consequences import USUALLY_NEEDED, typical
from tacship.kits.sf2e.content import read_damage
from tacship.rules.tactical.copilot.aiming import approach_of
from tacship.rules.tactical.copilot.appraisal import by_build
from tacship.rules.tactical.copilot.duel_rounds import (
    LATER,
    Flier,
    Gun,
    advantages,
    after,
    plain_turn,
)
from tacship.rules.tactical.copilot.scene import Scene, main_gun, reach_of
from tacship.rules.tactical.copilot.uses import Use
from tacship.rules.tactical.mechanics.statistics import sensor_range, speed
from tacship.rules.tactical.state.fight import Unit

#: In rounds of its damage: what it costs such a ship to turn about.
_TURNING = 0.3


class Duel(NamedTuple):
    ship: Unit
    foe: Unit
    ours: Flier
    theirs: Flier
    #: The foe on its next turn, when it may be slowed.
    theirs_now: Flier
    #: It may be invisible on the foe's next turn, and the foe would then fly on blind.
    can_vanish: bool
    #: Its Shield Points beyond a round of the foe's damage. Restoring those makes a stalemate.
    spare_shields: int

    def outlook(self, zone: int, forward: int) -> Iterator[Consequence]:
        """What comes of ending its turn there: the foe's next turn, and the rounds after it."""
        ship, foe = self.ship, self.foe
        offset = (foe.zone or 0) - zone
        reply = plain_turn(self.theirs_now, offset, foe.forward, forward)
        strays = offset + foe.forward * self.theirs_now.speed if self.can_vanish else 0
        if max(abs(reply.zone), abs(strays)) > self.ours.sensors:
            yield Consequence(OFFENCE, ship.id, -1, f"keeps {foe.name} in sight")
            return
        later = advantages(self.ours, self.theirs)[after(reply, forward)]
        yield Consequence(EXPOSURE, ship.id, reply.worth - 1, f"spoils {foe.name}'s next turn")
        yield Consequence(OFFENCE, ship.id, LATER * later, f"lines up on {foe.name}")


def _guns(scene: Scene, foe: Unit, immunities: Collection[str]) -> Iterator[Gun]:
    """Yield the Strikes that the ship can make with any action, against one with these."""
    for strike in scene.ship.sheet.strikes:
        is_free = strike.cost == 1 and not (strike.limit or strike.recharge)
        if not (is_free and strike.damage and isinstance(strike.attack, int)):
            continue
        needed = USUALLY_NEEDED
        if scene.level is not None:
            needed = typical(scene.level, "ac") + by_build(foe, "ac") - strike.attack
        parts = (part for part in read_damage(strike.damage) if part.type not in immunities)
        hit = sum(part.dice.mean for part in parts) / scene.strengths[scene.ship.id].deals
        yield Gun(reach_of(strike) or 0, needed, hit)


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
    lunge = max((approach_of(each) for each in ship.sheet.actions if each.cost == 1), default=0)
    # If both kept waiting for the other to come, the fight would never start.
    is_engaged = fight.turn.attacks or abs((foe.zone or 0) - (ship.zone or 0)) <= reach + lunge
    if not is_engaged and fight.round != 1:
        return None
    effects = [outcome for use in uses for outcome in use.attempt.action.effect]
    fortify = 0.0
    if any(each.rule == "fortify" for each in effects):
        fortify = (ship.sheet.fortify or 0) / scene.strengths[ship.id].deals
    guns = tuple(_guns(scene, foe, foe.shown_immunities))
    ours = Flier(guns, reach, pace, sensors, fortify, lunge)
    guns = tuple(_guns(scene, foe, ship.sheet.immunities))
    if foe.fired_from > max((gun.reach for gun in guns), default=0):
        guns = tuple(gun._replace(reach=foe.fired_from) for gun in guns)
        reach = foe.fired_from
    their_sensors = max(ship.sheet.sensor_range or sensors, foe.fired_from)
    theirs = Flier(guns, reach, ship.sheet.speed or pace, their_sensors, fortify)
    slowed = sum(each.amount for each in modifiers(fight, foe, ("speed",)))
    theirs_now = theirs._replace(speed=max(theirs.speed + slowed, 0))
    can_vanish = ship.has("invisible") or any(each.condition == "invisible" for each in effects)
    spare = max((ship.sheet.on_file("sp") or 0) - round(scene.strengths[foe.id].deals), 0)
    return Duel(ship, foe, ours, theirs, theirs_now, can_vanish, spare)


def distractions(scene: Scene, zone: int) -> Iterator[Consequence]:
    """A foe must turn, or be off-guard, if the ship that is nearest to it is astern."""
    ship = scene.ship
    if ship.kind != "npc":
        return
    others = [each.zone or 0 for each in scene.friends_in_space if each.id != ship.id]
    for foe in scene.foes_in_space:
        there = foe.zone or 0
        is_astern = foe.kind == "npc" and (zone - there) * foe.forward < 0
        if is_astern and all(abs(zone - there) < abs(each - there) for each in others):
            yield Consequence(OFFENCE, foe.id, -_TURNING, f"makes {foe.name} turn")
