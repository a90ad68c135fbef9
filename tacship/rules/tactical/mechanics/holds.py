"""Who holds whom after a Grapple, and the weapons that a Disarm has loosened or knocked away."""

from tacship.core.state.effects import Effect, Modifier
from tacship.kits.sf2e.conditions import helpless
from tacship.kits.sf2e.play import Sf2ePlay
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.grid import is_within_reach, on_one_deck, strike_reach
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: The conditions that Escape ends.
HOLDS = ("restrained", "grabbed", "immobilized")
#: On the grappler, against whom it holds.
GRAPPLING = "grappling"
#: Off-guard, but only to the melee attacks of whom it is against.
FEINTED = "feinted"
#: These start the name of an effect, and the name of a Strike ends it.
LOOSE_GRIP, DROPPED = "loose grip on ", "dropped "


def melee_reach(unit: Unit) -> int:
    """The longest reach of its limbs and its melee Strikes, in feet."""
    melee = (strike.range for strike in unit.sheet.strikes if "melee" in strike.traits)
    return max([strike_reach(unit), *(feet for feet in melee if isinstance(feet, int))])


def holds_on(unit: Unit) -> list[Effect]:
    return [effect for effect in unit.effects if effect.name in HOLDS]


def holder_of(fight: TacticalFight, unit: Unit) -> Unit | None:
    """Return the creature that holds it, if one is on record."""
    makers = (fight.combatants.get(effect.source or "") for effect in holds_on(unit))
    others = (maker for maker in makers if maker and maker is not unit and not maker.out)
    return next((each for each in others if each.is_creature and on_one_deck(each, unit)), None)


def let_go(play: Sf2ePlay[TacticalFight, Unit], who: str, held: str | None = None) -> None:
    """End a grappler's hold on one creature, or on all."""
    ended = play.detach(who, lambda effect: effect.name == GRAPPLING and held in (None, effect.vs))
    for victim in {effect.vs for effect in ended if effect.vs}.intersection(play.fight.combatants):
        play.end_effects(victim, lambda effect: effect.name in HOLDS and effect.source == who)


def check_holds(play: Sf2ePlay[TacticalFight, Unit], unit: Unit) -> None:
    """End the unit's Grapples if it can no longer act, or if those it holds are out of reach."""
    fight = play.fight
    for effect in unit.effects:
        victim = fight.combatants.get(effect.vs or "") if effect.name == GRAPPLING else None
        if victim is None:
            continue
        is_down = helpless(fight, unit) not in (None, "stunned")
        if is_down or not is_within_reach(fight, unit, victim, strike_reach(unit)):
            let_go(play, unit.id, victim.id)


def weapons(unit: Unit) -> list[str]:
    """Return the names of the Strikes that it could be Disarmed of. With none on file, "Strike"."""
    names = [each.name for each in unit.sheet.strikes if "unarmed" not in each.traits]
    names = names if unit.sheet.strikes else ["Strike"]
    return [name for name in names if not unit.has(DROPPED + name)]


def fumbled(unit: Unit) -> list[Effect]:
    """Return the effects of Disarms on it, which an Interact ends."""
    return [effect for effect in unit.effects if effect.name.startswith((LOOSE_GRIP, DROPPED))]


def grip_penalty(unit: Unit, strike: Action) -> list[Modifier]:
    if unit.effects and unit.has(LOOSE_GRIP + strike.name):
        return [Modifier(-2, "loose grip", "circumstance")]
    return []


def loosened(unit: Unit) -> list[str]:
    return [name for name in weapons(unit) if unit.has(LOOSE_GRIP + name)]
