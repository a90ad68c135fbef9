"""The adjustments of the mystic's, witchwarper's, technomancer's and mechanic's actions."""

from collections.abc import Callable

from tacship.kits.decks.areas import Template, feet_to_corner, has_line_to_corner
from tacship.kits.decks.plan import square_name
from tacship.kits.grid.geometry import Block, Square
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.classes.tinkering import modified, overclocked_item
from tacship.rules.tactical.actions.deck_areas import AT, best_aim, known_foes
from tacship.rules.tactical.actions.targeting import detects, out_of_reach
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.content.notation import read_area
from tacship.rules.tactical.mechanics.devices import deployed
from tacship.rules.tactical.mechanics.grid import allies_on_deck
from tacship.rules.tactical.mechanics.position import in_sensor_range, zones_to
from tacship.rules.tactical.mechanics.quantum_field import FIELD_RANGE, field_of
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
    field = field_of(actor)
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


ADJUSTMENTS: dict[str, Callable[[TacticalFight, Attempt], Action]] = {
    "transfer-vitality": _transfer,
    "warp-reality": _warp,
    "warp-space": _warp_space,
    "deck-mine": _deck_mine,
    "turret": _turret,
}
