"""Seeking, scanning and identifying stations."""

from collections.abc import Iterable
from functools import partial

from tacship.core.commands.rolling import ask_for_roll
from tacship.core.names import listing
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect
from tacship.core.state.statistics import signed
from tacship.kits.d20.checks import Check
from tacship.kits.d20.rolls import for_d20, read_or_roll
from tacship.kits.decks.questions import choose_station
from tacship.kits.sf2e.checks import FOUR_DEGREES, Degree
from tacship.kits.sf2e.statistics import stealth_dc
from tacship.rules.tactical.actions.aid import aided
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.modifiers import skill_modifier
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.arrivals import is_same_model
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.position import in_sensor_range
from tacship.rules.tactical.mechanics.statistics import sensor_range
from tacship.rules.tactical.state.fight import Unit


def _search(
    play: TacticalPlay, attempt: Attempt, skills: tuple[str, ...], among: Iterable[Unit]
) -> None:
    """One secret check, against the Stealth DC of each foe that is not yet observed."""
    actor = play[attempt.actor]
    lurking = [u for u in among if u.side != actor.side and (u.hidden or u.has("hidden"))]
    if not lurking and not play.answers.typed:
        play.log(f"{GM_ONLY}There is nothing to find", "dim")
        return
    modifier = aided(play, attempt, skill_modifier(play.fight, attempt, skills))
    label = f"{actor.name}: {attempt.action.name}, secret {modifier.label} {signed(modifier.total)}"
    players = partial(for_d20, play.fight, actor.id, GM_ONLY, modifier.total)
    expected = FOUR_DEGREES.expected
    answer = ask_for_roll(play.fight, play.answers, actor.side, expected, label, players=players)
    d20 = read_or_roll(play, answer, label)
    for unit in lurking:
        roll = Check(modifier, stealth_dc(play.fight, unit), FOUR_DEGREES).grade(play, d20)
        numbers = roll.worded(play, actor.id, unit.id)
        play.log(f"{GM_ONLY}Secret check for {unit.name}{numbers}: {roll.degree}", "dim")
        if roll.passed:
            _detect(play, unit, clearly=roll.degree is Degree.CRITICAL_SUCCESS or not unit.hidden)


def _detect(play: TacticalPlay, unit: Unit, *, clearly: bool) -> None:
    if clearly and not unit.has("invisible"):
        play.reveal(unit.id)
    elif unit.hidden:
        play.change(unit.id, hidden=False)
        play.attach(unit.id, Effect(name="hidden"))
        play.log(f"{play.called(unit.id)} is detected, but still hidden", "accent")


def seek(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    fight, actor = play.fight, play[attempt.actor]
    if attempt.is_starship_scale(fight):
        near = [u for u in fight.present() if u.in_space and in_sensor_range(fight, actor, u)]
    else:
        near = fight.aboard(fight.vessel(actor))
    skills = ("computers", "perception") if attempt.station else ("perception",)
    _search(play, attempt, skills, near)


def security_scan(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    hazards_too = (play[who].sheet.level or 0) >= 6
    aboard = (unit for unit in play.fight.aboard(play[who]) if unit.is_creature or hazards_too)
    _search(play, attempt, ("computers",), aboard)


def _identify(play: TacticalPlay, who: str, stations: Iterable[str]) -> None:
    """Mark the stations as identified, on this ship and on every other of its model."""
    known = tuple(dict.fromkeys((*play[who].identified, *stations)))
    before = play.called(who)
    for ship in play.everyone():
        if ship.is_ship and is_same_model(ship.sheet, play[who].sheet):
            play.change(ship.id, scanned=True, identified=known)
    every = listing((station.id for station in play[who].stations), "and", most=20) or "no stations"
    found = "all" if len(known) == len(play[who].stations) else listing(known, "and")
    play.log(f"{before} scanned: {play[who].sheet.name}, with {every}. Identified: {found}", "good")


def identify_all(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    _identify(play, who, (station.id for station in play[who].stations))
    if (reach := sensor_range(play.fight, play[who])) is not None:
        play.log(f"{play.called(who)} has sensor range {reach}", "good")


def identify_one(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    new = [s.id for s in play[who].stations if s.id not in play[who].identified]
    with play.answers.in_secret():
        found = [choose_station(play, "Identify which station", new, attempt.actor)] if new else []
    _identify(play, who, found)


def sense_magic(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    fight = play.fight
    near = (u for u in fight.present() if u.in_space and in_sensor_range(fight, play[who], u))
    found = any("magical" in unit.sheet.traits for unit in near if unit.id != who)
    play.log(f"There is {'' if found else 'no '}strong magic in sensor range", "accent")
