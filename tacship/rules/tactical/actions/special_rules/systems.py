"""Shields, repairs, swapping weapons and recovery checks."""

from tacship.core.commands.words import read_number
from tacship.core.dice.expressions import read_dice
from tacship.core.errors import Refusal
from tacship.core.state.effects import Effect
from tacship.kits.decks.questions import choose_station
from tacship.kits.sf2e import dying
from tacship.kits.sf2e.content import HOUR
from tacship.kits.sf2e.damage import heal
from tacship.kits.shields import drain_shields, restore_shields
from tacship.rules.tactical.actions.attempt import Attempt, Shot
from tacship.rules.tactical.actions.classes.tinkering import spend_shield_overclock
from tacship.rules.tactical.actions.damage import ask_restored
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import broken


def _incoming(attempt: Attempt) -> Shot:
    if attempt.shot is None:
        raise Refusal(f"{attempt.action.name} is offered when an attack comes in")
    return attempt.shot


def cancel_damage(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Cancel damage up to the ship's Shield Points divided by the outcome's value."""
    shot = _incoming(attempt)
    shot.cancelled = play[shot.target].sp // (outcome.value or 1)


def skip_shields(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    _incoming(attempt).bypassing = True


def foliage(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    name, ends = f"resists {_incoming(attempt).damage_type}", play.after_rounds(10, attempt.actor)
    play.give(who, Effect(name=name, value=play.number(who, "level"), ends=ends))


def spend_shields(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    drain_shields(play, who, attempt.numbers.get("spend", 1))


def fortify(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    bonus = spend_shield_overclock(play, who)
    if play.answers.typed:
        amount = read_number(play.answers.typed.popleft().text, "Shield Points", 0)
    else:
        amount = play.number(who, "fortify") + bonus
    restore_shields(play, who, amount)


def repair_self(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if down := broken(play[who]):
        play.fix_stations(who, [choose_station(play, "Repair which station", down, who)])
    heal(play, who, max(play.number(who, "level"), 0))


def jump_start(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Restore Hull, at most once an hour for the whole ship."""
    amount = ask_restored(play, attempt, "Hull", read_dice(outcome.heal or "0"))
    if play[who].has("jump-started"):
        play.log("Jump Start has already restored Hull this hour", "dim")
        return
    heal(play, who, amount)
    play.attach(who, Effect(name="jump-started", ends=play.after_rounds(HOUR, attempt.actor)))


def emergency_repairs(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Restore Hull. At a port a destroyed ship comes back, with every station malfunctioning."""
    amount = ask_restored(play, attempt, "Hull", read_dice(outcome.heal or "0"))
    if amount and play[who].out == "destroyed" and attempt.is_at_port:
        play.bring_back(who)
        play.break_stations(who, (station.id for station in play[who].stations))
    heal(play, who, amount)


def swap_weapons(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    ship, gunnery = play[who], attempt.station
    if gunnery is None or gunnery.second_weapon is None:
        raise Refusal("This gunnery has no second_weapon on file")
    swapped = gunnery.but(weapon=gunnery.second_weapon, second_weapon=gunnery.weapon)
    stations = tuple(swapped if each.id == gunnery.id else each for each in ship.stations)
    play.change(who, sheet=ship.sheet.but(stations=stations))
    play.log(f"{play.called(who)}: {gunnery.id} is armed with the {swapped.weapon}")


def toggle(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if not play.end_effects(who, lambda effect: effect.name == outcome.condition):
        play.give(who, Effect(name=outcome.condition or attempt.action.name))


def survival_check(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    dying.recovery_check(play, who)
    if who == play.fight.order.active:
        play.update(turn=play.fight.turn.but(check_owed=False))


def heroic_recovery(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    play.change(who, hero_points=0)
    play.set_value(who, "dying", 0)
    play.log(f"{play.called(who)} spends every Hero Point, and is stable", "good")
