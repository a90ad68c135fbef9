"""Drones and their mines."""

from collections.abc import Callable

from tacship.core.commands.answers import NUMBER
from tacship.core.commands.words import read_number
from tacship.core.errors import Refusal
from tacship.core.state.effects import Effect
from tacship.kits.sf2e.content import TEN_MINUTES
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.requirements import drones, mines
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.arrivals import enlist
from tacship.rules.tactical.mechanics.movement import fly
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import has_upgrade
from tacship.rules.tactical.state.fight import Drone, Unit
from tacship.rules.tactical.state.sheet import Sheet


def _choose(play: TacticalPlay, attempt: Attempt, fits: Callable[[Drone], object]) -> Drone:
    kinds = {drone.kind: drone for drone in drones(play.fight, attempt) if fits(drone)}
    return play.choose(f"{attempt.action.name}: which drone", "drone", kinds, by=attempt.actor)


def _change(play: TacticalPlay, who: str, drone: Drone, news: str, **changes: int) -> None:
    fleet = list(play[who].drones)
    fleet[fleet.index(drone)] = drone.but(**changes)
    play.change(who, drones=tuple(fleet))
    play.log(f"{play.called(who)}: {drone.kind} drone {news}")


def deploy_drone(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    drone = _choose(play, attempt, lambda d: not d.deployed and d.ready <= play.fight.round)
    _change(play, who, drone, "deployed", deployed=True, blocks=0)


def retrieve_drone(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    drone = _choose(play, attempt, lambda each: each.deployed)
    _change(play, who, drone, "docked", deployed=False, intercepted=False)


def spend_drone(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    drone = _choose(play, attempt, lambda each: each.deployed)
    if not drone.blocks and has_upgrade(play[who], "drone-shield-protocol"):
        _change(play, who, drone, "blocks, and can block once more", blocks=1)
        return
    ready = play.fight.round + TEN_MINUTES
    news = "blocks, and docks for 10 minutes"
    _change(play, who, drone, news, deployed=False, ready=ready, blocks=drone.blocks + 1)


def fetch_drone(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    drone, ready = _choose(play, attempt, lambda each: each.blocks), play.fight.round + 2
    _change(play, who, drone, f"ready in round {ready}", deployed=False, ready=ready, blocks=0)


def spend_intercept(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    drone = _choose(
        play, attempt, lambda d: d.deployed and d.kind == "scramble" and not d.intercepted
    )
    _change(play, who, drone, "intercepts", intercepted=True)


def harry(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Make the target off-kilter, and for value 2 off-guard, for as many rounds as the GM says."""
    word = play.answers.next(
        NUMBER, "Harry Sensors: for how many rounds", lambda: "Enter: until cleared"
    )
    ends = word and play.after_rounds(read_number(word.text, "rounds", 1), attempt.actor)
    for name in ("off-kilter", "off-guard")[: outcome.value]:
        play.give(who, Effect(name=name, source=attempt.actor, ends=ends or None))


def lay_mine(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    ship = play[who]
    (mine,) = enlist(play, "mine", ship.side, Sheet(name="Mine", size="tiny", zone=ship.zone))
    play.change(mine, aboard=who)
    play.log(f"{play.called(mine)} is laid in zone {ship.zone}")


def _mine(play: TacticalPlay, attempt: Attempt) -> Unit:
    for mine in mines(play.fight, attempt):
        return mine
    raise Refusal("There is no mine of yours there")


def spend_mine(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    play.remove(_mine(play, attempt).id)


def move_mine(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    step = -1 if attempt.words.get("toward", play[who].heading) == "down" else 1
    fly(play, _mine(play, attempt).id, step, "drifts")
