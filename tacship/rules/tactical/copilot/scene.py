"""Who is about as a combatant takes its turn, how strong they are, and how far guns reach."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from tacship.core.caching import by_identity
from tacship.core.commands.prospects import Aim, Strength, even_match
from tacship.core.names import slug
from tacship.kits.sf2e.consequences import mean_damage
from tacship.kits.sf2e.levels import numbers_for
from tacship.rules.tactical.actions.multipliers import half_up
from tacship.rules.tactical.content import WEAPONS
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.content.notation import read_area
from tacship.rules.tactical.mechanics.position import distance, zones_to
from tacship.rules.tactical.mechanics.stations import grade_benefit
from tacship.rules.tactical.mechanics.statistics import level_of
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet

#: A turn of Strikes tends to deal this many times the damage of one.
STRIKES_A_ROUND = 1.6
#: It considers only so many of the nearest foes, and any that a goal names.
_MOST_TARGETS = 4
#: A friend this many zones off takes no part in its fight.
_TOO_FAR = 30


@by_identity
def damage_a_round(sheet: Sheet) -> float:
    """What a ship or a creature tends to deal."""
    guns = [
        mean_damage(WEAPONS[station.weapon].damage) * (grade_benefit(sheet, station, "dice") or 1)
        for station in sheet.stations or ()
        if station.weapon
    ]
    if guns:
        # Its other stations add to that.
        return sum(guns) * STRIKES_A_ROUND + 2 * half_up(sheet.level or 1)
    strikes = [mean_damage(strike.damage) for strike in sheet.strikes if strike.damage]
    usual = mean_damage(numbers_for(sheet.level or 1).damage)
    return max(*strikes, usual * 0.7) * STRIKES_A_ROUND if strikes else usual


def reach_of(action: Action) -> int | None:
    """How far it reaches with no penalty, in zones or feet. None if it gives no distance."""
    area = read_area(action.area) if action.area else None
    if area and area.shape != "burst":
        return area.size
    if isinstance(action.range, int) and not action.increment:
        return action.range
    return action.increment


@by_identity
def main_gun(sheet: Sheet) -> tuple[int | None, bool]:
    """Return how many zones a ship's best gun reaches, and whether it fires only ahead."""
    guns = [WEAPONS[station.weapon] for station in sheet.stations or () if station.weapon]
    if guns:
        return min(gun.range for gun in guns), any("ordnance" in gun.traits for gun in guns)
    strikes = [each for each in sheet.strikes if each.damage and not each.recharge]
    if not strikes:
        return None, False
    best = max(strikes, key=lambda strike: mean_damage(strike.damage) / _cost(strike))
    reach = 0 if "melee" in best.traits and not best.range else reach_of(best)
    return reach, "ordnance" in best.traits


def _cost(action: Action) -> int:
    return max(action.cost, 1) if isinstance(action.cost, int) else 1


@by_identity
def follow_ups(sheet: Sheet) -> dict[str, float]:
    """Map each effect that one of its actions `requires` to that action's damage."""
    found = {}
    for action in sheet.actions:
        if action.requires:
            texts = [action.damage, *(o.damage or o.drain or o.heal for o in action.outcomes)]
            found[slug(action.requires)] = sum(mean_damage(text) for text in texts if text)
    return found


class SceneKeys(NamedTuple):
    """For knowing a part of a scene again: a key for each combatant, and one for all else."""

    setting: Hashable
    #: These leave out where each is.
    states: Mapping[str, Hashable]


class Scene:
    def __init__(
        self,
        fight: TacticalFight,
        who: str,
        aims: Sequence[Aim] = (),
        keys: SceneKeys | None = None,
    ) -> None:
        """With no `keys`, everything in it is worked out afresh."""
        self.keys = keys
        self.fight, self.unit, self.aims = fight, fight[who], aims
        unit = self.unit
        self.ship = fight.vessel(unit)
        self.level = level_of(fight, unit if self.ship.side == unit.side else unit.but(aboard=None))
        everyone = list(fight.present())
        foes = [each for each in everyone if each.side != unit.side and each is not self.ship]
        friends = [each for each in everyone if each.side == unit.side]
        self.foes_in_space = self._targets([foe for foe in foes if foe.is_ship])
        self.foes_on_deck = self._targets([foe for foe in foes if foe.is_creature and foe.hp != 0])
        self.friends_in_space = [
            each for each in friends if each.is_ship and abs(zones_to(fight, unit, each)) < _TOO_FAR
        ]
        self.friends_on_deck = [each for each in friends if each.is_creature]
        self.scenery = [each for each in everyone if each.kind in ("hazard", "feature", "mine")]
        own = damage_a_round(unit.sheet)
        # A boarder takes the ship that it is on to be worth a few of itself.
        self.strengths = dict.fromkeys(fight.combatants, Strength(own, own))
        self.strengths[self.ship.id] = Strength(4 * own, 4 * own)
        for ours, theirs in (
            (self.friends_in_space, [foe.id for foe in foes if foe.is_ship]),
            (self.friends_on_deck, [foe.id for foe in foes if foe.is_creature and foe.hp != 0]),
        ):
            deals = {each.id: damage_a_round(each.sheet) for each in ours}
            if deals and theirs:
                self.strengths |= even_match(deals, theirs)
            else:
                self.strengths |= {who: Strength(each, 0) for who, each in deals.items()}
        for foe in foes:
            # Being outnumbered on a deck does not make each foe feeble.
            if foe.is_creature and self.strengths[foe.id].deals < 0.7 * own:
                self.strengths[foe.id] = self.strengths[foe.id]._replace(deals=0.7 * own)

    def _targets(self, foes: list[Unit]) -> list[Unit]:
        foes.sort(key=lambda foe: (foe.hp == 0, distance(self.fight, self.unit, foe) or 0))
        named = [foe for foe in foes if any(aim.names(foe.id) for aim in self.aims)]
        return [*named, *(foe for foe in foes[:_MOST_TARGETS] if not any(foe is n for n in named))]

    @cached_property
    def journeys(self) -> list[Aim]:
        """The aims that have its ship going somewhere."""
        mine = (aim for aim in self.aims if aim.is_journey and " at " not in aim.usage)
        is_us = self.ship.id == self.fight.us
        return [a for a in mine if self.ship.id in a.who or (is_us and a.usage != "WHO zone N")]
