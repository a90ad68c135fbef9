"""A mechanic's mods, and deploying its mines and its turret."""

from tacship.core.errors import Refusal
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect, Ending
from tacship.core.state.fight import PARTY
from tacship.kits.decks.areas import Template
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.positions import find_place
from tacship.kits.decks.spaces import feet_apart, has_line_of_effect
from tacship.kits.decks.views import LitSquare
from tacship.kits.grid.geometry import Block, Square
from tacship.kits.resources import set_left
from tacship.kits.sf2e.classes import class_number
from tacship.kits.sf2e.flat_checks import GLITCHING
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.available import own_actions
from tacship.rules.tactical.actions.classes.tinkering import DEVICES, item_of
from tacship.rules.tactical.actions.gear import is_area_fire
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.devices import MINES, devices_aboard, mines_left
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import helmed_by
from tacship.rules.tactical.state.fight import MINE, TURRET, Device, TacticalFight, Unit


def _mods_by_item(fight: TacticalFight, unit: Unit) -> dict[str, list[str]]:
    """Map each item that it could Modify to the mods that would change it."""
    found: dict[str, list[str]] = {}
    for attempt in own_actions(fight, unit):
        action = attempt.action
        is_device = action.adjust in DEVICES
        is_weapon = action in unit.sheet.strikes or is_area_fire(action)
        if attempt.station or not (is_weapon or is_device or action.adjust == "grenade"):
            continue
        is_burst = (action.area or "").startswith("burst")
        is_shot = action.increment or (is_burst and not is_device)
        fits = {"burst": is_burst, "range": is_shot, GLITCHING: unit.has(GLITCHING, action.key)}
        found[item_of(attempt)] = [mod for mod, fitting in fits.items() if fitting]
    station = helmed_by(fight, unit)
    if station and station.kind == "gunnery":
        found[station.id] = [GLITCHING] if fight.vessel(unit).has(GLITCHING, station.id) else []
    return found


def modify(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Give an item a mod, in place of any that it has. One called "other" is the GM's to apply."""
    items = _mods_by_item(play.fight, play[who]) or {"gear": []}
    mods = dict.fromkeys([*(mod for each in items.values() for mod in each), "other"])
    hint = "burst +5 feet, range +30 feet, glitching -1, or another that you apply"
    mod = play.choose("Which mod", "mod", {name: name for name in mods}, hint, by=who)
    fitting = {key: key for key, fits in items.items() if mod in (*fits, "other")}
    item = play.choose("Modify what", "item", fitting, by=who)
    ship = play.fight.vessel(play[who])
    holder = ship.id if any(station.id == item for station in ship.stations) else who
    play.detach(holder, lambda effect: effect.part == item and effect.name.endswith(" mod"))
    ends = Ending(who=who, edge="end", left=2 if play.fight.order.active == who else 1)
    play.give(holder, Effect(name=f"{mod} mod", part=item, source=who, ends=ends))


def _square_for(play: TacticalPlay, attempt: Attempt) -> Square:
    """Return the square that a device is deployed to, and forbid one that is out of reach."""
    if "to" not in attempt.words:
        raise Refusal(f"{attempt.action.name} to which square? Name it, or use the arrows")
    actor, ship = play[attempt.actor], play.fight.vessel(play[attempt.actor])
    square = find_place(ship, attempt.words["to"])
    play.lit.append(LitSquare(square))
    space, there, name = play.fight.space(actor), Block.at(square), square_name(square)
    away, most = feet_apart(space, there), attempt.action.range
    if isinstance(most, int) and away > most:
        play.forbid(f"{name} is {away} feet away, and the range is {most}")
    if play.fight.table.grid and not has_line_of_effect(ship.deck, space, there):
        play.forbid(f"{name} is behind a wall")
    if square in dict(devices_aboard(ship)):
        raise Refusal(f"There is a mine or a turret at {name} already")
    return square


def _settle_specialty(play: TacticalPlay, who: str, specialty: str) -> None:
    if play[who].sheet.subclass is None:
        play.change(who, sheet=play[who].sheet.revised(subclass=specialty))
        play.log(f"{GM_ONLY}{play[who].name}'s subclass is {specialty}", "dim")


def deploy_mine(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    square, ship = _square_for(play, attempt), play.fight.vessel(play[who])
    feet = class_number("mechanic", "mine_burst", play.level(who))
    burst = Template(ship.deck, "burst", feet, Block.at(square), square, play.fight.table.grid)
    play.lit.extend(map(LitSquare, sorted(burst.squares)))
    _settle_specialty(play, who, MINES)
    play.number(who, "intelligence")
    is_foe = play[who].side != PARTY
    play.attach(
        ship.id, Effect(name=MINE, source=who, payload=Device(square=square), secret=is_foe)
    )
    left = ""
    if count := mines_left(play[who]):
        set_left(play, who, MINES, max(count[0] - 1, 0))
        left = f", with {play[who].remaining[MINES]} left"
    secrecy = GM_ONLY if is_foe else ""
    play.log(f"{secrecy}{play.called(who)} has a mine at {square_name(square)}{left}")


def spend_deck_mine(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if attempt.origin is not None:
        mine = (MINE, attempt.actor, Device(square=attempt.origin))
        play.detach(who, lambda effect: (effect.name, effect.source, effect.payload) == mine)


def deploy_turret(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Put the turret on a square. It leaves wherever it stood before."""
    for unit in play.everyone():
        play.detach(unit.id, lambda effect: (effect.name, effect.source) == (TURRET, who))
    square = _square_for(play, attempt)
    _settle_specialty(play, who, "turret")
    turret = play.caused_by(who, Effect(name=TURRET, source=who, payload=Device(square=square)))
    play.attach(play.fight.vessel(play[who]).id, turret)
    secrecy = "" if play[who].side == PARTY else GM_ONLY
    play.log(f"{secrecy}{play.called(who)} has a turret at {square_name(square)}")
