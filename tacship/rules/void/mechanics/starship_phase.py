"""The Starship Phase: shields, charges, ship initiative, and each ship's turn to move."""

from itertools import groupby

from tacship.core.state.turn_order import Order, Slot
from tacship.kits.d20.initiative import InitiativeEntry
from tacship.kits.shields import restore_shields
from tacship.rules.void.mechanics.conditions import pilot
from tacship.rules.void.mechanics.damage import cannot_raise_shields
from tacship.rules.void.mechanics.flight import grounded
from tacship.rules.void.mechanics.initiative import SHIPS
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import PHASE, Unit


def begin(play: VoidPlay) -> None:
    play.update(order=play.fight.order.advance())
    play.count_down(PHASE, "start")
    for ship in play.fight.present_ships():
        _renew(play, ship)
    typed = dict(play.fight.called)
    rolled = {ship.id: _roll(play, ship, typed.get(ship.id)) for ship in play.fight.present_ships()}
    # Typed rolls keep the order that they were named in, which is how the GM breaks their ties.
    totals = {who: rolled[who] for who in (*typed, *rolled) if who in rolled}
    ranked = []
    for total, tied in groupby(sorted(totals, key=lambda who: -totals[who]), totals.get):
        ranked += _break_tie(play, list(tied), total or 0, typed)
    slots = tuple(Slot(who=who, initiative=totals[who]) for who in ranked)
    play.update(ships=Order(slots=slots), called=())


def _renew(play: VoidPlay, ship: Unit) -> None:
    """Regenerate a ship's shields, recharge its weapons, and reset its stations and flight."""
    regen, most = ship.sheet.regen, ship.sheet.sp
    if regen and most and ship.sp < most and not cannot_raise_shields(ship):
        restore_shields(play, ship.id, regen)
    wanting = dict(ship.wanting)
    for station in ship.stations if wanting else ():
        weapon = station.armament
        if weapon and not weapon.load and station.id in wanting and not ship.is_down(station):
            wanting[station.id] -= 1
    wanting = {station: charges for station, charges in wanting.items() if charges}
    play.change(ship.id, wanting=wanting, used=(), flown=0, toward=(0, 0), run=0)


def _roll(play: VoidPlay, ship: Unit, typed: int | None) -> int:
    if typed is not None:
        total, how = typed, ""
    elif pilot(play.fight, ship) is None:
        total, how = 0, " (no pilot)"
    elif play.fight.table.ship_initiative == "ask":
        total, how = SHIPS.total(play, SHIPS.ask_one(play, ship, can_stop=False))
    else:
        total, how = SHIPS.total(play, InitiativeEntry(ship.id))
    play.log(f"{play.called(ship.id)}: ship initiative {total}{play.if_ours(ship.id, how)}", "dim")
    return total


def _break_tie(play: VoidPlay, tied: list[str], total: int, typed: dict[str, int]) -> list[str]:
    """Order tied ships. The GM is asked only about opposing ships that can both move."""
    if len(tied) == 1:
        return tied
    movers = [play[who] for who in tied if not grounded(play.fight, play[who])]
    rival = next((ship for ship in movers if ship.side != movers[0].side), None)
    if rival is None or (rival.id in typed and movers[0].id in typed):
        return tied
    tie = f"{movers[0].name} and {rival.name} tie at {total}"
    if play.offer(tie, [f"Move {rival.name} first"]) is None:
        return tied
    return sorted(tied, key=lambda who: play[who].side != rival.side)


def next_ship(play: VoidPlay) -> bool:
    """Go on to the next ship that can move. Say whether there was one."""
    while True:
        play.update(ships=play.fight.ships.advance())
        play.forget_turn()
        who = play.fight.ships.active
        if who is None:
            return False
        if who not in play.fight.combatants or play[who].out:
            continue
        reason = grounded(play.fight, play[who])
        if reason is None:
            play.log(f"{play.called(who)} may move", "turn")
            return True
        play.log(f"{play.called(who)} {reason}, and stays put", "dim")


def reorder(play: VoidPlay, totals: dict[str, int]) -> None:
    """Take the table's rolls in the middle of a phase. Whoever has flown gets no second turn."""
    fight = play.fight
    kept = (slot for slot in fight.ships.slots if slot.who not in totals)
    slots = [*(Slot(who=who, initiative=total) for who, total in totals.items()), *kept]
    slots.sort(key=lambda slot: -slot.initiative)
    flown = tuple(ship.id for ship in fight.present_ships() if ship.flown)
    play.update(ships=Order(slots=tuple(slots), acted=flown))
