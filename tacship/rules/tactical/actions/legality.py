"""Whether an action may be taken, and paying for it: actions, reactions, limits and recharges."""

from tacship.core.dice.expressions import read_dice
from tacship.kits.resources import spend
from tacship.kits.sf2e.action_costs import short_of_actions, spend_actions
from tacship.kits.sf2e.conditions import conditions, helpless
from tacship.kits.spell_slots import slots_left
from tacship.rules.tactical.actions.attempt import Attempt, is_strike
from tacship.rules.tactical.actions.gear import item_used, lacks_gear
from tacship.rules.tactical.actions.multipliers import half_up, own_level
from tacship.rules.tactical.actions.requirements import unmet
from tacship.rules.tactical.actions.requirements.last_action import HIT
from tacship.rules.tactical.actions.spells.casting import pay_for_spell, takes_slot, why_cannot_cast
from tacship.rules.tactical.actions.useful_basic_actions import worth_listing
from tacship.rules.tactical.actions.user_conditions import why_barred
from tacship.rules.tactical.content import GRADES
from tacship.rules.tactical.content.notation import Limit, read_limit
from tacship.rules.tactical.mechanics.holds import DROPPED
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import broken, grade, helmers
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: The trait of an envoy's orders, and the key under which `uses` counts them all together.
_DIRECTIVE = "directive"
#: Before an action's key in `uses`: it waits for another action's recharge.
_LOCKED = "locked-"


def why_not(fight: TacticalFight, attempt: Attempt, *, on_its_turn: bool = False) -> str | None:
    """Return why the action cannot be taken, whatever the target, or None if it can.

    `on_its_turn` looks ahead for someone who is not active, leaving out what they can afford now.
    """
    ahead = on_its_turn and attempt.actor != fight.order.active and not attempt.is_reaction
    if "survival" in attempt.action.traits:
        return unmet(fight, attempt)
    if attempt.action.trigger == "destroyed" and attempt.provoker:
        return _used_up(fight, attempt)
    if attempt.action.cost == "passive" and _is_passive_at_work(fight, attempt):
        actor = fight[attempt.actor]
        # The GM may set off what the dead leave behind, such as a core that explodes later.
        is_gone = actor.out and (attempt.provoker or actor.out not in ("dead", "destroyed"))
        return (
            (f"{actor.name} is {actor.out}" if is_gone else None)
            or _station_problem(fight, attempt)
            or unmet(fight, attempt)
            or _used_up(fight, attempt)
        )
    return (
        _unable(fight, attempt)
        or why_barred(fight, attempt)
        or _station_problem(fight, attempt)
        or unmet(fight, attempt)
        or lacks_gear(fight, attempt)
        or why_cannot_cast(fight, attempt)
        or (None if attempt.free else _used_up(fight, attempt))
        or (None if attempt.free or ahead else _unaffordable(fight, attempt))
    )


def _is_passive_at_work(fight: TacticalFight, attempt: Attempt) -> bool:
    """Say whether a passive is a stat block's own, which its trigger or the GM is setting off."""
    action, sheet = attempt.action, fight[attempt.actor].sheet
    if attempt.free:
        return False
    if attempt.provoker:
        return True
    own = sheet.strikes + sheet.actions
    is_rider = any(action.key in outcome.use for each in own for outcome in each.outcomes)
    is_rider = is_rider and not action.onset
    has_rules = action.is_rolled or action.damage or action.effect
    return bool(has_rules) and not is_rider and any(each.key == action.key for each in own)


def beyond_grade(fight: TacticalFight, attempt: Attempt) -> bool:
    if not (attempt.station and attempt.action.grade):
        return False
    reached = grade(attempt.source(fight).sheet, attempt.station)
    return reached is not None and reached < attempt.action.grade


def is_listed(fight: TacticalFight, attempt: Attempt) -> bool:
    """Say whether the action belongs on the numbered list of what the actor can do here."""
    if attempt.is_basic:
        return attempt.action.key in worth_listing(fight, fight[attempt.actor])
    if attempt.action.cost == "passive":
        return False
    irrelevant = attempt.action.situational and unmet(fight, attempt)
    return not irrelevant and not beyond_grade(fight, attempt)


def _unable(fight: TacticalFight, attempt: Attempt) -> str | None:
    actor, action = fight[attempt.actor], attempt.action
    if action.cost == "passive" and not attempt.free:
        return "it is always on"
    state = helpless(fight, actor)
    repairs = state == "inoperable" and "repair" in action.traits
    thinks = state == "paralyzed" and action.key in actor.CONDITIONS[state].allows
    if state and (actor.out or not (repairs or thinks)):
        return f"{actor.name} is {state}"
    if "move" in action.traits:
        mover = attempt.source(fight)
        for stuck in ("inoperable", "immobilized"):
            if stuck in conditions(fight, mover):
                return f"{mover.name} is {stuck}"
    if actor.effects and attempt.station is None and actor.has(DROPPED + action.name):
        return "it is dropped, and takes an Interact to pick up"
    if _is_unwieldy_strike(attempt) and attempt.is_reaction:
        return "an unwieldy weapon cannot Strike as a reaction"
    level = own_level(fight, attempt) if "rank" in attempt.numbers else None
    is_too_high = level is not None and attempt.numbers["rank"] > half_up(level)
    # Slots on file say what it can cast, whatever its level.
    if level is not None and is_too_high and not (takes_slot(action) and slots_left(actor)):
        return f"the highest rank at level {level} is {half_up(level)}"
    return None


def _station_problem(fight: TacticalFight, attempt: Attempt) -> str | None:
    action, station, ship = attempt.action, attempt.station, attempt.source(fight)
    if ship.out == "destroyed" and action.adjust == "at-port":
        if not attempt.is_at_port:
            return f"{ship.name} is destroyed, and can be repaired only at a port: add 'where port'"
    elif ship.out and attempt.is_starship_scale(fight):
        return f"{ship.name} is {ship.out}"
    if station is not None:
        helmer = helmers(fight, ship).get(station.id)
        actor = fight[attempt.actor]
        if helmer is None and actor.square == station.square and not actor.sheet.hands:
            return "helming takes a free hand"
        if helmer is None or helmer.id != actor.id:
            return f"{actor.name} is not helming the {station.id}"
        if beyond_grade(fight, attempt):
            return f"it takes a station of {GRADES[min(action.grade, 6)]} grade"
    if not ship.down_stations or "repair" in action.traits:
        return None
    for key in (station.id,) if station else action.station:
        if key in broken(ship) and not ship.has("jury-rigged", key):
            return f"the {key} is malfunctioning"
    return None


def _is_unwieldy_strike(attempt: Attempt) -> bool:
    return "unwieldy" in attempt.action.traits and attempt.action.attack is not None


def _limit(attempt: Attempt) -> Limit | None:
    action = attempt.action
    if action.limit:
        return read_limit(action.limit)
    return Limit(1, 1) if _is_unwieldy_strike(attempt) else None


def _limit_holder(fight: TacticalFight, attempt: Attempt) -> Unit:
    """Return whose uses are counted: the ship for a station's action, or else the actor."""
    return attempt.source(fight) if attempt.station else fight[attempt.actor]


def _used_up(fight: TacticalFight, attempt: Attempt) -> str | None:
    action, limit = attempt.action, _limit(attempt)
    if not fight.underway:
        return None
    locked = fight[attempt.actor].uses.get(_LOCKED + action.key)
    if locked and locked[1] > fight.round:
        return f"it is not ready until round {locked[1]}"
    taken = fight.turn.taken if attempt.actor == fight.order.active else ()
    if "flourish" in action.traits and "flourish" in taken:
        return "one flourish a turn"
    if _DIRECTIVE in action.traits:
        _, resets = fight[attempt.actor].uses.get(_DIRECTIVE, (0, 0))
        if resets > fight.round:
            return "one directive a round"
    if limit and not limit.rounds:
        return "used this turn" if taken.count(attempt.key) >= limit.uses else None
    if not (counts := _limit_holder(fight, attempt).uses):
        return None
    uses, resets = counts.get(attempt.key, (0, 0))
    if resets <= fight.round or uses < (limit.uses if limit else 1):
        return None
    if resets == fight.round + 1:
        return "used this round"
    if action.limit and resets - fight.round > 10:
        return f"used ({action.limit})"
    return f"ready in round {resets}"


def _quickened_key(attempt: Attempt, actor: Unit) -> str:
    """Return what the action counts as for quickened's limit, which allows single actions only."""
    if not actor.quickened_for or attempt.cost != 1:
        return ""
    is_strike = attempt.action.attack is not None and "spell" not in attempt.action.traits
    return "strike" if is_strike else attempt.action.key


def _unaffordable(fight: TacticalFight, attempt: Attempt) -> str | None:
    actor = fight[attempt.actor]
    if attempt.readied_after is not None and attempt.cost > 1:
        return "only a single action can be readied"
    if not attempt.spends_reaction:
        return short_of_actions(fight, actor, attempt.cost, _quickened_key(attempt, actor))
    if not (fight.underway and fight.table.reactions):
        return None
    slot = fight.order.slot(actor.id)
    if slot is not None and slot.delayed_in is not None:
        return f"{actor.name} is delaying"
    return None if actor.reaction else f"{actor.name}'s reaction is spent"


def pay(play: TacticalPlay, attempt: Attempt) -> None:
    """Spend what it costs, and count the use. Outside a fight, actions and reactions are free."""
    action = attempt.action
    if item := item_used(play[attempt.actor], action):
        spend(play, attempt.actor, item)
    pay_for_spell(play, attempt)
    if attempt.free or not play.fight.underway:
        return
    if not attempt.spends_reaction:
        key = _quickened_key(attempt, play[attempt.actor])
        spend_actions(play, attempt.actor, attempt.cost, key)
    elif play.fight.table.reactions:
        play.change(attempt.actor, reaction=False)
    if _DIRECTIVE in action.traits:
        uses = {**play[attempt.actor].uses, _DIRECTIVE: (1, play.fight.round + 1)}
        play.change(attempt.actor, uses=uses)
    limit = _limit(attempt)
    if limit and limit.rounds and not action.recharge:
        _count_use(play, attempt, limit.rounds)


def recharge(play: TacticalPlay, attempt: Attempt) -> None:
    """Roll for how many whole rounds the action is unusable. It comes last, for previews."""
    action = attempt.action
    if action.recharge and play.fight.underway and not attempt.free:
        rounds = play.roll(read_dice(action.recharge), f"{action.name}'s recharge")
        _count_use(play, attempt, 1 + max(rounds, 0))
        if action.locks:
            wait = (1, play.fight.round + 1 + max(rounds, 0))
            locked = {_LOCKED + key: wait for key in action.locks}
            play.change(attempt.actor, uses={**play[attempt.actor].uses, **locked})


def _count_use(play: TacticalPlay, attempt: Attempt, rounds: int) -> None:
    holder, now = _limit_holder(play.fight, attempt), play.fight.round
    uses, resets = holder.uses.get(attempt.key, (0, 0))
    counting = (uses + 1, resets) if resets > now else (1, now + rounds)
    play.change(holder.id, uses={**holder.uses, attempt.key: counting})


def record(play: TacticalPlay, attempt: Attempt) -> None:
    """Add a finished action to the active combatant's turn, for limits and the attack penalty."""
    turn, traits = play.fight.turn, attempt.action.traits
    if attempt.actor != play.fight.order.active or play.fight.active is None:
        return
    flourish = ("flourish",) if "flourish" in traits else ()
    counts = attempt.is_attack and "primary" not in traits and not attempt.is_reaction
    area = tuple(attempt.zones) if attempt.zones and attempt.is_attack else turn.area
    taken = (*turn.taken, attempt.key, *flourish)
    if attempt.hits and is_strike(attempt) and play[attempt.actor].sheet.follows_up_hits:
        taken += tuple(HIT + who for who in attempt.hits)
    play.update(turn=turn.but(taken=taken, attacks=turn.attacks + counts, area=area))
