"""What one combatant's turn takes account of in another, or in itself.

Two combatants that differ only in other ways have the very same outline, so outlines make cheap
keys. Nothing is kept of anyone's health but who is hurt or down: the chooser prices the rest.
"""

from collections.abc import Hashable
from functools import lru_cache
from operator import attrgetter
from typing import Any, Literal

from tacship.core.caching import by_identity, keyed_by
from tacship.core.state.effects import Effect
from tacship.rules.tactical.actions.spells import BLESS
from tacship.rules.tactical.copilot.concerns import Concerns
from tacship.rules.tactical.copilot.knowledge import outward_sheet, without_numbers
from tacship.rules.tactical.state.fight import COMPROMISED, Device, QuantumField, Smoke, Snare, Unit
from tacship.rules.tactical.state.sheet import Sheet

#: Who a combatant is to the one whose turn it is. "ship" is the friendly ship that it is aboard.
Role = Literal["self", "ship", "friend", "foe"]
_Changes = dict[str, Any]
_NEVER = 10**9
_MOST_KEPT = 8000
_FIELDS = (Device, QuantumField, Smoke, Snare)


class Outline:
    def __init__(self, unit: Unit, identity: Hashable, state: Hashable) -> None:
        #: It, with only what is taken account of.
        self.unit = unit
        #: Keys for who and what it is, and for that with all else but where it is.
        self.identity, self.state = identity, state
        #: It changes what happens around it.
        self.is_field = unit.kind == "mine" or any(
            each.name == BLESS or isinstance(each.payload, _FIELDS) for each in unit.effects
        )


def _what_settles_it(unit: Unit, role: Role, concerns: Concerns | None, now: int) -> Hashable:
    """A quick key, which changes more often than the outline does."""
    uses, drones, doors = unit.uses, unit.drones, unit.doors
    has_limits = (uses or drones) and role in ("self", "ship")
    health = unit.hp == 0 if unit.zone is not None else (unit.hp, unit.max_hp_lost)
    return (
        unit.id, unit.name, unit.kind, unit.side, id(unit.sheet), id(unit.effects),
        unit.zone, unit.heading, unit.aboard, unit.square, id(doors) if doors else 0,
        unit.hidden, unit.out, unit.scanned, unit.identified, health, not unit.sp,
        unit.shown_immunities, unit.fired_from,
        (id(uses), id(drones), now) if has_limits else 0, role, concerns,
    )  # fmt: skip


@keyed_by(_what_settles_it, _MOST_KEPT)
def outline_of(unit: Unit, role: Role, concerns: Concerns | None, now: int) -> Outline:
    """`now` is the round. With no `concerns` it keeps all that the side knows."""
    effects = _kept_effects(unit, role, concerns)
    changes: _Changes = {"effects": effects}
    if unit.zone is not None and concerns and not concerns.is_spacefaring:
        changes |= {"zone": 0, "heading": "up"}
    if role == "foe":
        sheet, known = outward_sheet(unit.sheet), _what_is_known(unit, concerns, changes)
    else:
        limits = _limits(unit, role, concerns, now, changes)
        sheet, known = unit.sheet, (_health(unit, concerns, changes), limits)
    identity = unit.id, unit.name, unit.kind, unit.side, unit.hidden, _fingerprint(sheet)
    marks = tuple(map(_effect_key, effects))
    seen = unit.out, unit.hp == 0, *unit.doors.items()
    state = _token((identity, seen, known, marks))
    zone, heading = changes.get("zone", unit.zone), changes.get("heading", unit.heading)
    place = zone, heading, unit.aboard, unit.square
    return _outline(state, place, identity, unit, role, changes)


@lru_cache(maxsize=_MOST_KEPT)
def _token(_key: Hashable) -> object:
    """Return an object to stand for a key of many parts, which would be slow to look up."""
    return object()


@keyed_by(lambda state, place, *_: (state, place), _MOST_KEPT)
def _outline(
    state: Hashable, _place: Hashable, identity: Hashable, unit: Unit, role: Role, changes: _Changes
) -> Outline:
    shown = without_numbers(unit) if role == "foe" else unit
    return Outline(shown.but(**changes), identity, state)


def _what_is_known(foe: Unit, concerns: Concerns | None, changes: _Changes) -> Hashable:
    shown = foe.shown_immunities, foe.fired_from
    if concerns is None or concerns.identifies:
        return foe.scanned, foe.identified, shown
    changes |= {"scanned": False, "identified": ()}
    return False, (), shown


def _health(friend: Unit, concerns: Concerns | None, changes: _Changes) -> Hashable:
    gives_aid = concerns is None or concerns.gives_aid
    is_whole = friend.is_creature and (friend.hp == friend.max_hp or not gives_aid)
    if friend.hp:
        changes["hp"] = friend.max_hp if is_whole else max((friend.max_hp or 1) - 1, 1)
    # The bundled actions that ask about shields are all reactions.
    changes["sp"] = 0 if not friend.sp and _asks_about_shields(friend.sheet) else 1
    return is_whole, changes["sp"]


def _limits(
    friend: Unit, role: Role, concerns: Concerns | None, now: int, changes: _Changes
) -> Hashable:
    """Only its own uses count, and the uses and drones of the station that it stands at."""
    uses, drones = {key: use for key, use in friend.uses.items() if use[1] > now}, friend.drones
    if role == "friend":
        uses, drones = {}, ()
    elif role == "ship" and concerns:
        uses = {key: use for key, use in uses.items() if key.startswith(f"{concerns.station}/")}
        drones = tuple([each for each in drones if each.station == concerns.station])
    # An outline outlasts the round, so it holds only whether each wait is over.
    changes["uses"] = {key: (used, _NEVER) for key, (used, _) in uses.items()}
    changes["drones"] = tuple([d.but(ready=_NEVER if d.ready > now else 0) for d in drones])
    return *changes["uses"].items(), *[
        (d.station, d.kind, d.deployed, d.ready, d.intercepted) for d in changes["drones"]
    ]


@by_identity
def _fingerprint(sheet: Sheet) -> str:
    return sheet.model_dump_json(exclude_defaults=True)


@by_identity
def _asks_about_shields(sheet: Sheet) -> bool:
    return any("shields" in need for action in sheet.actions for need in action.needs)


def _kept_effects(unit: Unit, role: Role, concerns: Concerns | None) -> tuple[Effect[Any], ...]:
    kept = [effect for effect in unit.effects if _is_kept(effect, unit, role, concerns)]
    kept.sort(key=attrgetter("name"))
    # Only the checks that nobody chooses to make read this value.
    return tuple([e.but(value=1) if e.name == COMPROMISED.name else e for e in kept])


def _is_kept(effect: Effect[Any], unit: Unit, role: Role, concerns: Concerns | None) -> bool:
    if role != "foe" and effect.bonus.keys() == {"ac"}:
        return False
    if concerns is None:
        return True
    if unit.is_creature:
        return role != "friend" or concerns.gives_aid or concerns.of_friend(effect)
    return concerns.of_foe(effect) if role == "foe" else concerns.of_friend(effect)


def _effect_key(e: Effect[Any]) -> Hashable:
    about = e.name, e.value, e.source, e.vs, e.part, e.sustained, e.secret, e.secret_of
    return *about, e.payload and repr(e.payload), e.bonus_type, *e.bonus.items()
