"""The spells that a creature knows, and what their effects add."""

from collections.abc import Iterator

from tacship.core.caching import by_identity
from tacship.core.dice.expressions import Dice
from tacship.core.names import slug
from tacship.core.state.effects import Modifier
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.spells import casting
from tacship.rules.tactical.content import SPELL_REACTIONS, SPELLS
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.grid import is_behind_wall, on_one_deck
from tacship.rules.tactical.mechanics.position import distance
from tacship.rules.tactical.mechanics.stations import station_under
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet

#: The names of effects. Their values are the damage blocked, the radius, and the number of d6s.
SHIELD, BLESS, SUPERCHARGED = "Shield", "Bless", "supercharged"
SHIELD_BLOCK = "block-with-shield"


def spell_actions(unit: Unit) -> tuple[Action, ...]:
    """Return the library's spells that it knows, and the reaction that Shield gives it."""
    known = _known(unit.sheet) if unit.sheet.spells else ()
    if unit.effects and unit.has(SHIELD):
        return (*known, SPELL_REACTIONS[SHIELD_BLOCK])
    return known


@by_identity
def _known(sheet: Sheet) -> tuple[Action, ...]:
    own = {action.key for action in sheet.strikes + sheet.actions}
    keys = dict.fromkeys(map(slug, sheet.spells))
    return tuple(SPELLS[key] for key in keys if key in SPELLS and key not in own)


def is_personal_spell(attempt: Attempt) -> bool:
    """Say whether it is a spell of the creature's own, and not a station's."""
    return attempt.action.rank is not None and attempt.station is None


def is_worth_listing(fight: TacticalFight, attempt: Attempt) -> bool:
    """Say whether it can be paid for, with a foe aboard or, if it is harmless, off a station."""
    actor = fight[attempt.actor]
    if casting.why_cannot_cast(fight, attempt):
        return False
    if attempt.is_starship_scale(fight):
        return True
    aboard = fight.aboard(fight.vessel(actor))
    if any(each.is_creature and each.side != actor.side and not each.hidden for each in aboard):
        return True
    return attempt.action.aim != "foe" and station_under(fight, actor) is None


def blessings(fight: TacticalFight, unit: Unit) -> Iterator[Modifier]:
    """Yield the bonus to attacks from each ally's Bless that the unit stands in."""
    for ally in fight.combatants.values():
        for effect in ally.effects if BLESS in ally.effect_names else ():
            if effect.name != BLESS or not effect.value or ally.side != unit.side:
                continue
            if ally.out or ally.id == unit.id or not on_one_deck(ally, unit):
                continue
            is_near = (distance(fight, ally, unit) or 0) <= effect.value
            if is_near and not is_behind_wall(fight, ally, unit):
                yield Modifier(effect.bonus.get("attack", 0), BLESS, effect.bonus_type)


def is_supercharged(actor: Unit, attempt: Attempt) -> bool:
    """Say whether this is the Strike that Supercharge Weapon was waiting for."""
    action = attempt.action
    is_strike = action.attack is not None and not action.rank and "spell" not in action.traits
    return is_strike and attempt.station is None and actor.has(SUPERCHARGED)


def supercharge_dice(actor: Unit, attempt: Attempt) -> Dice:
    return Dice(((actor.value(SUPERCHARGED), 6),)) if is_supercharged(actor, attempt) else Dice()
