"""Applying the outcomes that an action declares."""

from collections.abc import Iterable

from tacship.core.dice import Dice, read_dice
from tacship.core.effects import Effect, Ending
from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.core.secrets import GM_ONLY
from tacship.rules.tactical import effects
from tacship.rules.tactical.actions.amounts import known_factor
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.hurting import ask_damage, ask_restored, deal, linger
from tacship.rules.tactical.actions.odd import RULES
from tacship.rules.tactical.actions.odd.compound import take_freely
from tacship.rules.tactical.arrivals import add, find_sheet
from tacship.rules.tactical.conditions import side_of
from tacship.rules.tactical.content import CONDITIONS
from tacship.rules.tactical.damage import heal, pool_name, restore_shields
from tacship.rules.tactical.forms.action import Outcome
from tacship.rules.tactical.forms.notation import Part, read_damage
from tacship.rules.tactical.movement import fly
from tacship.rules.tactical.peril import take_out
from tacship.rules.tactical.play import BattlePlay, takes_turns
from tacship.rules.tactical.position import gap
from tacship.rules.tactical.stations import broken, helmers


def apply_outcomes(
    play: BattlePlay,
    attempt: Attempt,
    outcomes: Iterable[Outcome],
    targets: list[str],
    *,
    hull_damaged: bool = False,
    critical: bool = False,
) -> None:
    for outcome in outcomes:
        if outcome.when == "hull" and not hull_damaged:
            continue
        for who in _recipients(play, attempt, outcome, targets):
            if outcome.rule:
                RULES[outcome.rule](play, attempt, outcome, who)
            elif not play[who].out:
                _restore_or_harm(play, attempt, outcome, who, critical)
                _change_stations(play, attempt, outcome, who)
                _move(play, attempt, outcome, who)
                _give_condition(play, attempt, outcome, who)
                _everything_else(play, attempt, outcome, who)


def _recipients(
    play: BattlePlay, attempt: Attempt, outcome: Outcome, targets: list[str]
) -> list[str]:
    fight = play.fight
    if outcome.on == "self":
        return [attempt.actor]
    if outcome.on == "ship":
        return [fight.vessel(play[attempt.actor]).id]
    if outcome.on == "crew":
        return [unit.id for who in targets for unit in fight.aboard(play[who]) if unit.is_creature]
    if outcome.on == "helmers":
        return [unit.id for who in targets for unit in helmers(fight, play[who]).values()]
    return targets


def _restore_or_harm(
    play: BattlePlay, attempt: Attempt, outcome: Outcome, who: str, critical: bool
) -> None:
    if outcome.damage:
        declared = read_damage(outcome.damage)

        def parts(times: int) -> list[Part]:
            return [part._replace(dice=part.dice.times(times)) for part in declared]

        deal(play, attempt, who, ask_damage(play, attempt, parts), critical=critical)
        linger(play, who, parts(1))
    if outcome.heal:
        heal(play, who, ask_restored(play, attempt, pool_name(play[who]), read_dice(outcome.heal)))
    if outcome.shields:
        restore_shields(play, who, ask_restored(play, attempt, "SP", read_dice(outcome.shields)))


def _ending(play: BattlePlay, attempt: Attempt, outcome: Outcome, who: str) -> Ending | None:
    if outcome.rounds:
        return play.after_rounds(outcome.rounds, attempt.actor)
    if outcome.until is None:
        return None
    clock = who if outcome.until.startswith("target") else attempt.actor
    if not takes_turns(play[clock]):
        return Ending(edge="end")
    if outcome.until == "target-turn":
        return Ending(who=clock)
    this_one_too = outcome.until != "turn-end" and play.fight.order.active == clock
    return Ending(who=clock, edge="end", left=1 + this_one_too)


def _stations(play: BattlePlay, attempt: Attempt, which: str, who: str, verb: str) -> list[str]:
    """The stations that a word such as "all", "chosen" or "gunnery" stands for."""
    ship = play[who]
    every, down = [station.id for station in ship.stations], broken(ship)
    working = [key for key in every if key not in down]
    if which in ("all", "this", "firing", "unhelmed"):
        firing = attempt.shot.attempt if attempt.shot else attempt
        fired = [firing.station.id] if firing.station else list(firing.action.station)
        helmed = helmers(play.fight, ship)
        picked = {
            "all": every,
            "this": [attempt.station_id or ""],
            "firing": fired,
            "unhelmed": [key for key in every if key not in helmed],
        }[which]
        return [key for key in every if key in picked]
    if which == "random":
        die = Dice(((1, len(working)),))
        return [working[play.roll(die, "A random station") - 1]] if working else []
    options = {
        "chosen": {"break": working, "fix": down}.get(verb, every),
        "broken": down,
        "identified": [key for key in every if key in ship.identified] or every,
    }.get(which, [station.id for station in ship.stations if which in (station.id, station.kind)])
    if not options:
        return []
    return [
        play.choose(f"{attempt.action.name}: which station", "station", {k: k for k in options})
    ]


def _change_stations(play: BattlePlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if outcome.breaks:
        stations = _stations(play, attempt, outcome.breaks, who, "break")
        ends = _ending(play, attempt, outcome, who)
        effects.break_stations(play, who, stations, outcome.repair_dc, ends, outcome.bonus)
    if outcome.fix:
        effects.fix_stations(play, who, _stations(play, attempt, outcome.fix, who, "fix"))


def _move(play: BattlePlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    source, target = attempt.source(play.fight), play[who]
    if not (target.in_space and source.in_space) or target.out:
        return
    away = gap(play.fight, source, target)
    outward = source.forward if away == 0 else 1 if away > 0 else -1
    fly(play, who, outcome.push * outward, "is pushed")
    fly(play, who, -min(outcome.pull, abs(away)) * outward, "is pulled")
    fly(play, source.id, min(outcome.approach, abs(away)) * outward)
    if outcome.flip:
        heading = "down" if play[who].heading == "up" else "up"
        play.change(who, heading=heading)
        play.log(f"{play.called(who)} is heading {heading}")


def _give_condition(play: BattlePlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if outcome.clear:
        effects.end(play, who, lambda effect: slug(effect.name) == outcome.clear)
    if play[who].out or not (outcome.condition or (outcome.bonus and not outcome.breaks)):
        return
    name = outcome.condition or attempt.action.name
    name = slug(name) if slug(name) in CONDITIONS else name
    actor = play[attempt.actor]
    against = {"me": actor.id, "ship": play.fight.vessel(actor).id, "side": side_of(actor)}
    times = known_factor(play, attempt) if outcome.bonus else 1
    valued = name in CONDITIONS and CONDITIONS[name].valued
    effect = Effect(
        name=name,
        value=outcome.value or (1 if valued else None),
        source=actor.id,
        ends=_ending(play, attempt, outcome, who),
        vs=against.get(outcome.vs or ""),
        bonus={statistic: amount * times for statistic, amount in outcome.bonus.items()},
        bonus_type=outcome.type,
        detail=attempt.source(play.fight).id if name == "tethered" else "",
        once=outcome.once,
    )
    parts = _stations(play, attempt, outcome.station, who, "") if outcome.station else [None]
    for part in parts:
        effects.give(play, who, effect.but(part=part))


def _everything_else(play: BattlePlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if outcome.deflect or outcome.resist:
        if attempt.shot is None:
            raise Refusal(f"{attempt.action.name} is offered when a Strike comes in")
        attempt.shot.deflected = max(attempt.shot.deflected, outcome.deflect)
        if outcome.resist:
            resisted = outcome.resist * known_factor(play, attempt)
            attempt.shot.resisted = max(attempt.shot.resisted, resisted)
    if outcome.reveal and (play[who].hidden or play[who].has("hidden")):
        effects.reveal(play, who)
    if outcome.spawn:
        table, sheet = find_sheet(play, outcome.spawn)
        ship = play.fight.vessel(play[who])
        place = {"aboard": ship.id} if table == "creatures" else {"zone": ship.zone}
        add(play, table, sheet.but(side=play[attempt.actor].side, **place), outcome.count)
    for key in outcome.use:
        take_freely(play, attempt, key, who)
    if outcome.note:
        play.log(f"{GM_ONLY}{attempt.action.name}: {outcome.note}", "accent")
    if outcome.out:
        take_out(play, who, outcome.out)
