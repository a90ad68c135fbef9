"""Flying, ramming and taking cover."""

from tacship.core import limits
from tacship.core.commands.answers import NUMBER
from tacship.core.commands.line_edits import forbid_too_far
from tacship.core.commands.words import read_number
from tacship.core.errors import Refusal
from tacship.core.names import counted
from tacship.core.state.effects import Effect
from tacship.kits.sf2e.checks import check
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.modifiers import save_dc
from tacship.rules.tactical.actions.requirements import shelters
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.events import Boosted
from tacship.rules.tactical.mechanics.movement import fly
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.position import STICK_TO_COVER, zones_to
from tacship.rules.tactical.mechanics.stations import helmed_by
from tacship.rules.tactical.mechanics.statistics import check_modifier, speed
from tacship.rules.tactical.state.fight import Shelter, Unit


def _thrust(play: TacticalPlay, attempt: Attempt, extra: int) -> None:
    """Fly the ship ahead by as many zones as the GM says, up to its Speed plus `extra`."""
    ship = attempt.source(play.fight)
    most = speed(play.fight, ship)
    most = None if most is None else most + extra
    if "zone" in attempt.numbers:
        zones = (attempt.numbers["zone"] - (ship.zone or 0)) * ship.forward
    else:
        prompt = f"{ship.name}: how many zones {ship.heading}"
        word = play.answers.next(NUMBER, prompt, lambda: "" if most is None else f"Speed {most}")
        if word is None:
            raise Refusal("Say how many zones, as in: move 2")
        zones = read_number(word.text, "a move", -limits.DISTANCE, limits.DISTANCE)
    if zones < 0:
        play.forbid(f"{ship.name} is heading {ship.heading}, so turn first")
    if most is not None and abs(zones) > most:
        reason, key = f"{ship.name} can move {counted(most, 'zone')}", attempt.action.key
        if most and zones > 0 and not attempt.free:
            verb = "move" if key == "boost-thrusters" else f"use {key}"
            stop = f"zone {(ship.zone or 0) + most * ship.forward}"
            forbid_too_far(play, reason, attempt.actor, stop, f"{verb} {most}")
        else:
            play.forbid(reason)
    fly(play, ship.id, zones * ship.forward)


def boost(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    _thrust(play, attempt, 0)
    play.announce(Boosted(attempt.source(play.fight).id))


def afterburn(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    ship = play[who]
    bonus = 2 if (ship.sheet.level or 0) >= 19 else 1
    _thrust(play, attempt, _added_by_status(ship, bonus))


def nova_dash(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Fly up to twice its Speed, once that has a +1 status bonus."""
    ship = attempt.source(play.fight)
    _thrust(play, attempt, (speed(play.fight, ship) or 0) + 2 * _added_by_status(ship, 1))


def _added_by_status(ship: Unit, bonus: int) -> int:
    """A status bonus to Speed adds only what it has over one that the ship has already."""
    held = [e.bonus.get("speed", 0) for e in ship.effects if e.bonus_type == "status"]
    return max(bonus - max([0, *held]), 0)


def close_in(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    ship = attempt.source(play.fight)
    fly(play, ship.id, zones_to(play.fight, ship, play[who]))


def brace(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """After a ram, each of the crew makes a Reflex save or is off-guard or prone."""
    dc = save_dc(play.fight, attempt)
    with play.answers.at_once():
        for unit in play.fight.aboard(play[who]):
            if unit.kind != "crew":
                continue
            label = play.called(unit.id)
            roll = check(play, label, unit.id, check_modifier(play.fight, unit, "reflex"), dc)
            play.log(f"{label}: Reflex{roll.worded(play, unit.id, who)}: {roll.degree}")
            if not roll.passed and helmed_by(play.fight, unit):
                play.give(unit.id, Effect(name="off-guard", ends=play.after_rounds(1, unit.id)))
            elif not roll.passed:
                play.give(unit.id, Effect(name="prone"))


def stick_to_cover(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    ship = play[who]
    shelter = next(iter(shelters(play.fight, ship)), ship)
    side = attempt.words.get("toward", "here")
    play.detach(who, lambda effect: effect.name == STICK_TO_COVER)
    cover = Shelter(side=side, behind=shelter.id)
    play.attach(who, Effect(name=STICK_TO_COVER, value=outcome.value, payload=cover))
    zones = "its own zone" if side == "here" else f"{side} the map"
    play.log(f"{play.called(who)} has +{outcome.value} cover against attacks from {zones}", "good")
