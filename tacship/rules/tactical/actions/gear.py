"""The actions that a creature's gear gives it: Area Fire, Auto-Fire, grenades and other items."""

from collections.abc import Iterator
from functools import cache

from tacship.core.state.effects import Modifier
from tacship.kits.decks.plan import FEET
from tacship.kits.decks.spaces import feet_apart
from tacship.kits.grid.templates import steps_from_corner
from tacship.kits.resources import left, shortage
from tacship.kits.sf2e import gear
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet

#: The traits that mark the actions made from a personal weapon.
AREA_FIRE, AUTO_FIRE = "fires-area", "fires-automatic"
#: The choice that fires a grenade from a launcher.
FROM = "from"


def _increment(weapon: Action) -> int | None:
    return weapon.increment or (weapon.range if isinstance(weapon.range, int) else None)


def _fired(weapon: Action, area: str, mark: str) -> Action:
    """Turn a Strike into a basic Reflex save. What a hit would do, a failure does."""
    return weapon.but(
        cost=2,
        attack=None,
        save="reflex",
        area=area,
        range=_increment(weapon),
        increment=None,
        traits=(*weapon.traits, "attack", mark),
        critical_success=(),
        success=(),
        failure=weapon.success,
        critical_failure=weapon.critical_success or weapon.success,
    )


def weapon_area(weapon: Action) -> str | None:
    """Return the area that a trait such as `area cone` or `area burst 10` gives a Strike."""
    shape, increment = weapon.trait("area") or "", _increment(weapon)
    if increment is None or weapon.attack is None:
        return None
    if shape in ("cone", "line"):
        return f"{shape} {increment}"
    size = shape.removeprefix("burst-")
    return f"burst {size}" if size != shape and size.isdecimal() and len(size) < 4 else None


def as_wielded(weapon: Action) -> Action:
    """Return a creature's Strike, or Area Fire in its place for an area weapon."""
    area = weapon_area(weapon)
    return _fired(weapon, area, AREA_FIRE) if area else weapon


def gear_actions(sheet: Sheet) -> Iterator[Action]:
    """Yield Auto-Fire for each of a creature's automatic weapons, and its grenades."""
    for weapon in sheet.strikes:
        if "automatic" in weapon.traits and not weapon.save and (feet := _increment(weapon)):
            cone = _fired(weapon, f"cone {max(feet // 2 // FEET, 1) * FEET}", AUTO_FIRE)
            yield cone.but(name=f"Auto-Fire {weapon.name}")
    own = {action.key for action in sheet.strikes + sheet.actions}
    yield from (
        grenade(key) for key in sheet.items if key in gear.grenade_names() and key not in own
    )


@cache
def grenade(name: str) -> Action:
    """Return the action for a grenade, under any of the slugs that name it."""
    keys = dict(gear.grenade(gear.grenade_names()[name]))
    return Action.model_validate(
        keys | {"name": name.replace("-", " ").title(), "adjust": "grenade"}
    )


def adjust_grenade(fight: TacticalFight, attempt: Attempt) -> Action:
    return attempt.action.but(**gear.launched()) if FROM in attempt.words else attempt.action


def is_from_gear(action: Action) -> bool:
    return action.adjust == "grenade" or is_area_fire(action)


def is_area_fire(action: Action) -> bool:
    """Say whether it is Area Fire or Auto-Fire with a personal weapon, and so no grenade."""
    return AREA_FIRE in action.traits or AUTO_FIRE in action.traits


def tracking(action: Action) -> list[Modifier]:
    """Return what its tracking trait adds to a class DC. A DC that is a number includes it."""
    bonus = action.trait("tracking") or ""
    if not (is_from_gear(action) and bonus.isdecimal()) or isinstance(action.dc, int):
        return []
    return [Modifier(int(bonus), "tracking", "item")]


def item_used(actor: Unit, action: Action) -> str | None:
    """Return the counted item that an action uses up, which is the one with its name."""
    return action.key if actor.sheet.items and action.key in actor.sheet.items else None


def number_left(actor: Unit, action: Action) -> str:
    """Return words such as ", 2 left" for an action that uses up an item, or else nothing."""
    item = item_used(actor, action)
    return f", {left(actor, item)} left" if item else ""


def lacks_gear(fight: TacticalFight, attempt: Attempt) -> str | None:
    actor = fight[attempt.actor]
    if FROM in attempt.words and (reason := shortage(actor, gear.LAUNCHER)):
        return reason
    item = item_used(actor, attempt.action)
    return shortage(actor, item) if item else None


def nearest_to_origin(fight: TacticalFight, attempt: Attempt) -> list[Unit]:
    """Return those caught who are nearest a burst's centre, or the user of a cone or line."""
    template, user = attempt.template, fight.space(fight[attempt.actor])

    def away(who: str) -> int:
        space = fight.space(fight[who])
        if template and template.shape == "burst":
            return steps_from_corner(template.aim, space)
        return feet_apart(user, space)

    least = min(map(away, attempt.targets), default=0)
    return [fight[who] for who in attempt.targets if away(who) == least]
