"""The adjustments of the casters' and the mechanic's class actions, and then those of spells."""

from collections.abc import Callable
from dataclasses import replace

from tacship.kits.decks.areas import Template, feet_to_corner, has_line_to_corner
from tacship.kits.decks.plan import square_name
from tacship.kits.grid.geometry import Block, Square
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.classes.tinkering import modified, overclocked_item
from tacship.rules.tactical.actions.deck_areas import AT, best_aim, known_foes
from tacship.rules.tactical.actions.spells.heightening import steps_up
from tacship.rules.tactical.actions.targeting import detects, out_of_reach
from tacship.rules.tactical.content import SPELL_FORMS
from tacship.rules.tactical.content.actions import Action, Outcome
from tacship.rules.tactical.content.notation import read_area
from tacship.rules.tactical.mechanics.devices import deployed
from tacship.rules.tactical.mechanics.first_aid import hp_lost
from tacship.rules.tactical.mechanics.grid import allies_on_deck
from tacship.rules.tactical.mechanics.position import in_sensor_range, zones_to
from tacship.rules.tactical.mechanics.quantum_field import FIELD_RANGE
from tacship.rules.tactical.mechanics.statistics import level_of
from tacship.rules.tactical.mechanics.vitality import missing, most_transferred, pool
from tacship.rules.tactical.state.fight import MINE, TacticalFight


def _transfer(fight: TacticalFight, attempt: Attempt) -> Action:
    """Pick whoever in range is down, or else the most hurt, and say how much can be given."""
    actor, action = fight[attempt.actor], attempt.action
    if not attempt.targets and attempt.station is None:
        friends = allies_on_deck(fight, actor)
        hurt = [
            u
            for u in friends
            if u.is_creature and missing(u) and not out_of_reach(fight, attempt, u)
        ]
        if hurt:
            attempt.targets.append(max(hurt, key=lambda unit: (unit.hp == 0, missing(unit))).id)
    held = pool(fight, actor)
    if held is None:
        return action
    most = min(held[0], most_transferred(level_of(fight, actor) or 0))
    return action.but(summary=f"Restores up to {most} {'Hull' if attempt.station else 'HP'}.")


def _warp(fight: TacticalFight, attempt: Attempt) -> Action:
    """Aim the field where it is, or else at the nearest foe in range, or else at its maker."""
    actor = fight[attempt.actor]
    field = actor.quantum_field
    here = field.corner if field else None
    if not attempt.targets and AT not in attempt.words and actor.square:
        deck, space = fight.vessel(actor).deck, fight.space(actor)
        foes = (foe.square for foe in known_foes(fight, attempt) if foe.square)
        in_range = (at for at in foes if feet_to_corner(space, at) <= FIELD_RANGE)
        in_view = (at for at in in_range if has_line_to_corner(deck, space, at))
        aim = here or next(in_view, None) or best_aim(fight, attempt)
        attempt.words[AT] = square_name(aim or actor.square)
    if here:
        return attempt.action.but(summary="Sustain the field, and move it.")
    return attempt.action


def _warp_space(fight: TacticalFight, attempt: Attempt) -> Action:
    """Aim the field at the nearest enemy ship in sensor range, or else at the ship's own zone."""
    actor = fight[attempt.actor]
    if not attempt.targets:
        ships = (u for u in fight.present() if u.is_ship and u.side != actor.side)
        foes = [u for u in ships if detects(fight, actor, u) and in_sensor_range(fight, actor, u)]
        near = min(foes, key=lambda u: abs(zones_to(fight, actor, u)), default=fight.vessel(actor))
        attempt.numbers.setdefault("zone", near.zone or 0)
    return attempt.action


def _deck_mine(fight: TacticalFight, attempt: Attempt) -> Action:
    """Pick the mine that catches those named, and then the fewest friends and the most foes.

    Out of its user's turn, it is a reaction.
    """
    actor, action = fight[attempt.actor], attempt.action
    feet, mines = read_area(modified(fight, attempt).area or "").size, deployed(fight, actor, MINE)
    if mines and AT not in attempt.words:
        ship, foes = fight.vessel(actor), known_foes(fight, attempt)
        friends = allies_on_deck(fight, actor)
        mover = fight[attempt.provoker] if attempt.provoker else None

        def worth(at: Square) -> tuple[int, ...]:
            burst = Template(ship.deck, "burst", feet, Block.at(at), at, fight.table.grid)
            caught = [foe.id for foe in foes if burst.catches(fight.space(foe))]
            hurt = sum(burst.catches(fight.space(friend)) for friend in friends)
            underfoot = mover is not None and at in fight.space(mover).squares()
            named = sum(who in caught for who in attempt.targets)
            return underfoot, named, bool(caught), -hurt, len(caught)

        attempt.words[AT] = square_name(max(mines, key=worth))
    is_own_turn = not fight.underway or fight.order.active == actor.id
    if is_own_turn or attempt.readied_after is not None:
        return action
    return action.but(cost="reaction")


def overclocked_weapon(fight: TacticalFight, attempt: Attempt) -> Action:
    """Return the Strike of its overclocked weapon, with the action's traits."""
    actor, action = fight[attempt.actor], attempt.action
    item = overclocked_item(actor)
    weapon = next((strike for strike in actor.sheet.strikes if strike.key == item), action)
    return weapon.but(traits=weapon.traits + action.traits, needs=weapon.needs + action.needs)


def _turret(fight: TacticalFight, attempt: Attempt) -> Action:
    """Mark the action as the turret's. On a gunnery's mount, only a known turret has its dice."""
    if attempt.station and fight[attempt.actor].sheet.subclass == "turret":
        return attempt.action.but(damage="1d8", range="any")
    return attempt.action


def _in_form(action: Action, key: str) -> Action:
    form = SPELL_FORMS[key]
    return action.but(**{name: getattr(form, name) for name in form.model_fields_set - {"name"}})


def _most_hurt(fight: TacticalFight, attempt: Attempt) -> Action:
    """Aim it, if no one is named, at the friend in range who is dying or has lost the most."""
    actor = fight[attempt.actor]
    if not attempt.targets:
        friends = allies_on_deck(fight, actor)
        hurt = [unit for unit in friends if unit.is_creature and hp_lost(unit)]
        near = [unit for unit in hurt if not out_of_reach(fight, attempt, unit)]
        if near:
            attempt.targets.append(max(near, key=lambda u: (u.dying_value, hp_lost(u))).id)
    return attempt.action


def _heal(fight: TacticalFight, attempt: Attempt) -> Action:
    action = attempt.action
    if attempt.cost > 1:
        action = _in_form(action, f"heal-for-{attempt.cost}-actions")
    return action if action.area else _most_hurt(fight, replace(attempt, action=action))


def _entropy_strike(fight: TacticalFight, attempt: Attempt) -> Action:
    if any("tech" in fight[who].sheet.traits for who in attempt.targets):
        return _in_form(attempt.action, "entropy-strike-on-tech")
    return attempt.action


def _missiles(fight: TacticalFight, attempt: Attempt) -> Action:
    """With several targets, its damage becomes that of one missile, for a rule to share out."""
    action = attempt.action
    if len(attempt.targets) < 2:
        return action
    count = max(attempt.cost, 1) * (1 + steps_up(fight, attempt))
    shared = Outcome(rule="share-missiles").but(damage=action.damage, count=count)
    return action.but(damage=None, times=None, effect=(shared,), targets={1: count})


def _unknown_spell(fight: TacticalFight, attempt: Attempt) -> Action:
    """Aim it by what the line says of it. It may have any number of targets."""
    action = attempt.action
    if action.is_rolled or action.damage:
        action = action.but(target="foe")
    elif not attempt.targets and not action.area:
        action = action.but(target="self")
    return action.but(targets={1: len(fight.combatants)})


ADJUSTMENTS: dict[str, Callable[[TacticalFight, Attempt], Action]] = {
    "transfer-vitality": _transfer,
    "warp-reality": _warp,
    "warp-space": _warp_space,
    "deck-mine": _deck_mine,
    "turret": _turret,
    "most-hurt": _most_hurt,
    "heal": _heal,
    "entropy-strike": _entropy_strike,
    "missiles": _missiles,
    "unknown-spell": _unknown_spell,
}
