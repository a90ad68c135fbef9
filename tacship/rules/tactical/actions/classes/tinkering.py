"""What mods, an overclock and a turret change about an attack.

A mod or an overclock is an effect whose `part` is the item: a gunnery's id, or an action's key.
"""

from tacship.core.state.effects import Effect, Ending, Modifier
from tacship.kits.decks.plan import read_square
from tacship.kits.sf2e.classes import class_number
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.content.notation import read_area
from tacship.rules.tactical.mechanics.devices import deployed
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.statistics import level_of
from tacship.rules.tactical.state.fight import TURRET, TacticalFight, Unit

BURST_MOD, RANGE_MOD = "burst mod", "range mod"
OVERCLOCKED = "overclocked"
#: The item behind each adjustment that works from a device.
DEVICES = {"turret": "turret", "deck-mine": "mines"}
#: Marks a technomancer that has cast from a slot in this turn.
CAN_OVERCLOCK = "can overclock"


def item_of(attempt: Attempt) -> str:
    action = attempt.action
    return attempt.station_id or DEVICES.get(action.adjust or "", action.key)


def is_for_device(attempt: Attempt) -> bool:
    """Say whether it deploys or uses a mine or a turret on a deck."""
    action = attempt.action
    deploys = any(each.rule in ("deploy-mine", "deploy-turret") for each in action.effect)
    return attempt.station is None and (deploys or action.adjust in DEVICES)


def modified(fight: TacticalFight, attempt: Attempt) -> Action:
    """Return the action with the range or the burst that a mod on its item gives it."""
    actor, action, item = fight[attempt.actor], attempt.action, item_of(attempt)
    if actor.has(BURST_MOD, item) and (action.area or "").startswith("burst"):
        return action.but(area=f"burst {read_area(action.area or '').size + 5}")
    if actor.has(RANGE_MOD, item) and action.increment:
        return action.but(increment=action.increment + 30)
    if actor.has(RANGE_MOD, item) and isinstance(action.range, int):
        return action.but(range=action.range + 30)
    return action


def note_slot_cast(play: TacticalPlay, who: str) -> None:
    """Let a technomancer overclock, for the rest of this turn."""
    if who in play.fight.combatants and play[who].sheet.character_class == "technomancer":
        play.attach(
            who, Effect(name=CAN_OVERCLOCK, ends=Ending(who=play.fight.order.active, edge="end"))
        )


def overclocked_item(unit: Unit) -> str | None:
    return next((effect.part for effect in unit.effects if effect.name == OVERCLOCKED), None)


def overclock_cover(fight: TacticalFight, attempt: Attempt) -> int:
    """Return how much the overclocking of its weapon takes off a cover bonus to AC."""
    actor = fight[attempt.actor]
    if not actor.effects or overclocked_item(actor) != item_of(attempt):
        return 0
    return class_number("technomancer", "overclock_cover", level_of(fight, actor) or 1)


def overclock_attack(attempt: Attempt) -> list[Modifier]:
    return [Modifier(1, OVERCLOCKED, "status")] if OVERCLOCKED in attempt.action.traits else []


def overclock_damage(fight: TacticalFight, attempt: Attempt) -> int:
    if OVERCLOCKED not in attempt.action.traits:
        return 0
    return class_number("technomancer", "half_level", level_of(fight, fight[attempt.actor]) or 1)


def spend_shield_overclock(play: TacticalPlay, ship: str) -> int:
    """Use up Overclock Shielding, and return what it adds to the Shield Points being gained."""
    spent = play.detach(ship, lambda effect: effect.name == "shields overclocked")
    makers = [effect.source for effect in spent if effect.source in play.fight.combatants]
    return max((play.level(maker) for maker in makers if maker), default=0)


def from_device(fight: TacticalFight, attempt: Attempt) -> TacticalFight:
    """Return the fight with the actor where the turret or mine that it uses is, to measure from."""
    if attempt.action.adjust not in DEVICES or attempt.station:
        return fight
    actor = fight[attempt.actor]
    if attempt.action.adjust == "turret":
        square = next(iter(deployed(fight, actor, TURRET)), None)
    else:
        square = read_square(attempt.words.get("at", ""))
    if square is None:
        return fight
    moved = actor.but(
        square=square, sheet=actor.sheet.but(size=None) if actor.across > 1 else actor.sheet
    )
    return fight.but(combatants={**fight.combatants, actor.id: moved})
