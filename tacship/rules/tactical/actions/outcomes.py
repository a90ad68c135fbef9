"""Applying an action's outcomes: damage, healing, malfunctions, movement, conditions, spawns."""

from collections.abc import Sequence

from tacship.core.commands.player_questions import all_unseen
from tacship.core.commands.ticks import apply_ticks
from tacship.core.dice.damage_notation import DamagePart
from tacship.core.dice.expressions import Dice, read_dice
from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect, Ending, Modifier, Payload
from tacship.core.state.fight import side_of
from tacship.kits.decks.questions import choose_station
from tacship.kits.sf2e.checks import BASIC_SAVE
from tacship.kits.sf2e.conditions import conditions
from tacship.kits.sf2e.content import ExtraAction, PersistentDamage, Sickness, read_damage
from tacship.kits.sf2e.damage import heal, scaled
from tacship.kits.sf2e.dying import afflict, set_dying
from tacship.kits.sf2e.elite_weak import with_extra
from tacship.kits.sf2e.outcomes import effect_of, ending_of, give_persistent
from tacship.kits.shields import drain_shields, restore_shields
from tacship.kits.temporary_hp import give_temp_hp
from tacship.rules.tactical.actions import provisos
from tacship.rules.tactical.actions.attempt import Attempt, Shot
from tacship.rules.tactical.actions.classes.tinkering import spend_shield_overclock
from tacship.rules.tactical.actions.damage import (
    ask_damage,
    ask_restored,
    deal,
    elite_or_weak,
)
from tacship.rules.tactical.actions.marks import clear_old_marks
from tacship.rules.tactical.actions.modifiers import IMMUNE_TO, save_dc
from tacship.rules.tactical.actions.multipliers import known_multiplier, multiplier
from tacship.rules.tactical.actions.own_moves import move_user
from tacship.rules.tactical.actions.recipients import recipients_of
from tacship.rules.tactical.actions.save_rolls import FurtherSaves, as_save
from tacship.rules.tactical.actions.spawning import spawn
from tacship.rules.tactical.actions.special_rules import RULES
from tacship.rules.tactical.actions.special_rules.compound import take_subordinate
from tacship.rules.tactical.content.actions import DEGREE_NAMES, Outcome
from tacship.rules.tactical.mechanics import short_moves
from tacship.rules.tactical.mechanics.grid import on_one_deck
from tacship.rules.tactical.mechanics.movement import fly
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.position import zones_to
from tacship.rules.tactical.mechanics.stations import broken, helmed_by, helmers
from tacship.rules.tactical.state.fight import TacticalFight, Tether


def apply_outcomes(
    play: TacticalPlay, attempt: Attempt, outcomes: Sequence[Outcome], targets: list[str]
) -> None:
    if not outcomes:
        return
    saves = FurtherSaves(play, attempt)
    for outcome in outcomes:
        if outcome.when == "missed":
            if attempt.shot and not any(each is attempt for each in attempt.shot.awaiting_miss):
                attempt.shot.awaiting_miss.append(attempt)
            continue
        affected = targets
        if outcome.when == "hull":
            affected = [who for who in targets if attempt.got_past_shields(who)]
        elif outcome.when == "off-guard":
            affected = [who for who in targets if who in attempt.caught_off_guard]
        elif outcome.when == "hit":
            affected = [who for who in targets if who in attempt.hits]
        elif outcome.when == "ordinary-hit":
            affected = [who for who in targets if attempt.hits.get(who) is False]
        elif outcome.when == "critical-hit":
            affected = [who for who in targets if attempt.hits.get(who)]
        if outcome.when != "always" and not affected:
            continue
        recipients = recipients_of(play, attempt, outcome, affected)
        if outcome.proviso or outcome.unless:
            recipients = [who for who in recipients if _is_allowed(play, attempt, outcome, who)]
            if not recipients:
                continue
        if outcome.move is not None and not outcome.save and not play[attempt.actor].out:
            move_user(play, attempt, outcome.move)
        shares: dict[str, float] = dict.fromkeys(recipients, 1)
        if outcome.save:
            degrees = {who: saves.degree(outcome, who) for who in recipients if not play[who].out}
            results = outcome.results or DEGREE_NAMES[:2]
            recipients = [who for who in degrees if DEGREE_NAMES[degrees[who]] in results]
            basic = {who: BASIC_SAVE[degree] for who, degree in degrees.items()}
            shares = dict.fromkeys(recipients, 1) if outcome.results else basic
        if recipients and (outcome.rounds_dice or outcome.leech or outcome.resist_dice):
            outcome = _with_amounts(play, attempt, outcome, affected)
        if outcome.damage and not outcome.rule:
            _deal_damage(play, attempt, outcome, shares)
        for who in recipients:
            if outcome.rule:
                RULES[outcome.rule](play, attempt, outcome, who)
            elif not play[who].out:
                _change_pools(play, attempt, outcome, who)
                _change_stations(play, attempt, outcome, who)
                _move(play, attempt, outcome, who)
                _give_condition(play, attempt, outcome, who, affected)
                _apply_other_keys(play, attempt, outcome, who)
            elif outcome.note and who == attempt.actor:
                # What goes off at its user's death still has its reminders.
                play.log(f"{GM_ONLY}{attempt.action.name}: {outcome.note}", "accent")
        if outcome.tick:
            apply_ticks(play, outcome.tick)


def _with_amounts(
    play: TacticalPlay, attempt: Attempt, outcome: Outcome, targets: list[str]
) -> Outcome:
    """Return the outcome with numbers for what depends on a roll, or on the damage dealt."""
    if outcome.rounds_dice:
        rounds = play.roll(read_dice(outcome.rounds_dice), "Rounds that it lasts")
        outcome = outcome.but(rounds=max(rounds, 1))
    if outcome.resist_dice:
        resisted = play.roll(read_dice(outcome.resist_dice), "Damage resisted")
        outcome = outcome.but(resist=max(resisted, 0))
    dealt = sum(attempt.damage[who].taken for who in targets if who in attempt.damage)
    dealt = attempt.drained or dealt
    if outcome.leech and (amount := dealt // 2 if outcome.leech == "half" else dealt):
        return outcome.but(**{outcome.leech_as.replace("-", "_"): str(amount)})
    return outcome


def _is_allowed(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> bool:
    """Ask about an action's only target even for its user's outcomes, so as to ask just once."""
    is_for_user = outcome.on in ("self", "ship") and len(attempt.targets) == 1
    about = attempt.targets[0] if is_for_user else who
    return not play[who].out and provisos.allows(play, attempt, outcome, about)


def _deal_damage(
    play: TacticalPlay, attempt: Attempt, outcome: Outcome, shares: dict[str, float]
) -> None:
    """Ask for one damage roll, and deal each victim its share."""
    damage, to_self = outcome.damage or "", outcome.on == "self"
    victims = [who for who, share in shares.items() if share]
    # An adjustment counts once for each blow.
    is_extra = attempt.action.damage or any(who in attempt.damage for who in victims)
    adjustment = 0 if is_extra or to_self else elite_or_weak(play.fight, attempt)

    def parts(times: int) -> list[DamagePart]:
        whole = [part._replace(dice=part.dice.times(times)) for part in read_damage(damage)]
        return with_extra(whole, adjustment)

    victims = [who for who in victims if not play[who].out]
    with play.answers.in_secret(all_unseen(play, victims)):
        amounts = ask_damage(play, attempt, parts) if victims else []
    for who in victims:
        dealt = amounts if shares[who] == 1 else scaled(amounts, shares[who])
        shot = Shot(attempt, who, bypassing=outcome.bypassing)
        shot.ignores_resistances = outcome.ignores_resistances
        deal(play, attempt, who, dealt, shot)
        if shares[who] >= 1:
            times = multiplier(play.fight, attempt) or 1
            give_persistent(play, who, parts(times * int(shares[who])))


def _change_pools(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if outcome.drain:
        before = play[who].sp
        drain_shields(play, who, ask_restored(play, attempt, "SP lost", read_dice(outcome.drain)))
        attempt.drained += before - play[who].sp
    if outcome.heal:
        heal(play, who, ask_restored(play, attempt, play[who].pool_name, read_dice(outcome.heal)))
    if outcome.temp_hp:
        amount = ask_restored(play, attempt, "temporary HP", read_dice(outcome.temp_hp))
        give_temp_hp(play, who, amount, _ending(play, attempt, outcome, who))
    if outcome.shields:
        dice, bonus = read_dice(outcome.shields), spend_shield_overclock(play, who)
        restore_shields(play, who, ask_restored(play, attempt, "SP", dice, bonus))


def _ending(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> Ending | None:
    timed = outcome.but(until="next-turn-end") if outcome.sustained else outcome
    return ending_of(play, timed, attempt.actor, who)


def _stations(play: TacticalPlay, attempt: Attempt, which: str, who: str, verb: str) -> list[str]:
    """Return the ids of the stations of `who` that "all", "chosen", "gunnery" or the like means."""
    ship = play[who]
    every, down = [station.id for station in ship.stations], broken(ship)
    working = [key for key in every if key not in down]
    if which == "all":
        return every
    if which == "this":
        return [key for key in every if key == attempt.station_id]
    if which == "firing":
        firing = attempt.shot.attempt if attempt.shot else attempt
        fired = (firing.station.id,) if firing.station else firing.action.station
        return [key for key in every if key in fired]
    if which == "in-area":
        squares = attempt.template.squares if attempt.template else ()
        return [station.id for station in ship.stations if station.square in squares]
    if which == "helmed":
        return [key for key in every if key in helmers(play.fight, ship)]
    if which == "unhelmed":
        return [key for key in every if key not in helmers(play.fight, ship)]
    if which == "random":
        die = Dice(((1, len(working)),))
        return [working[play.roll(die, "A random station") - 1]] if working else []
    options = {
        "chosen": {"break": working, "fix": down}.get(verb, every),
        "broken": down,
        "identified": [key for key in every if key in ship.identified] or every,
    }.get(which, [station.id for station in ship.stations if which in (station.id, station.kind)])
    if play.answers.decide and not verb:
        # The co-pilot takes the first, and a boost does most for a gun that has none yet.
        taken = {effect.part for effect in ship.effects}
        guns = {station.id for station in ship.stations if station.weapon}
        options = sorted(options, key=lambda key: (key in taken, key not in guns))
    prompt = f"{attempt.action.name}: which station"
    is_known = play.answers.keeps_log and {*every} <= {*play.known_stations(ship.id)}
    by = attempt.actor if is_known else None
    return [choose_station(play, prompt, options, by)] if options else []


def _change_stations(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if outcome.breaks:
        if play[who].is_creature:
            # What breaks for one of the crew is the station that they helm.
            own = helmed_by(play.fight, play[who]) if outcome.breaks == "helmed" else None
            stations, who = [own.id] if own else [], play.fight.vessel(play[who]).id
        else:
            stations = _stations(play, attempt, outcome.breaks, who, "break")
        seated = helmers(play.fight, play[who])
        attempt.unseated[who] = [seated[key].id for key in stations if key in seated]
        ends = _ending(play, attempt, outcome, who)
        dc = outcome.repair_dc and play[attempt.actor].sheet.adjusted_dc(outcome.repair_dc)
        play.break_stations(who, stations, dc, ends, outcome.bonus)
    if outcome.fix:
        play.fix_stations(who, _stations(play, attempt, outcome.fix, who, "fix"))


def _move(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if not (outcome.push or outcome.pull or outcome.approach or outcome.flip):
        return
    source, target = attempt.source(play.fight), play[who]
    if (outcome.push or outcome.pull) and target.is_creature and on_one_deck(source, target):
        short_moves.push_or_pull(play, source.id, who, outcome.push - outcome.pull)
    if not (target.in_space and source.in_space) or target.out:
        return
    away = zones_to(play.fight, source, target)
    outward = away // abs(away) if away else source.forward
    fly(play, who, outcome.push * outward, "is pushed")
    fly(play, who, -min(outcome.pull, abs(away)) * outward, "is pulled")
    if outcome.approach and "immobilized" in conditions(play.fight, source) and not play.anyway:
        play.log(f"{play.called(source.id)} is immobilized, and stays where it is", "dim")
    else:
        fly(play, source.id, min(outcome.approach, abs(away)) * outward)
    if outcome.flip:
        heading = "down" if play[who].heading == "up" else "up"
        play.change(who, heading=heading)
        play.log(f"{play.called(who)} is heading {heading}")


def _give_condition(
    play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str, targets: list[str]
) -> None:
    if outcome.clear and outcome.clear == play[who].dying_track.name:
        set_dying(play, who, 0)
    elif outcome.clear:
        play.end_effects(who, lambda effect: outcome.clear in _names_of(effect))
    if play[who].out or not (outcome.condition or (outcome.bonus and not outcome.breaks)):
        return
    effect = effect_of(play, outcome, attempt.action.name, attempt.actor, who)
    name = effect.name
    if name == play[who].dying_track.name:
        set_dying(play, who, play[who].dying_value + (outcome.value or 1))
        return
    if outcome.stacks_to:
        effect = effect.but(
            value=min(play[who].value(name) + (effect.value or 1), outcome.stacks_to)
        )
    if outcome.bonus and (times := known_multiplier(play, attempt)) != 1:
        effect = effect.but(bonus={key: amount * times for key, amount in outcome.bonus.items()})
    if outcome.vs:
        actor = play[attempt.actor]
        against = {"me": actor.id, "ship": play.fight.vessel(actor).id, "side": side_of(actor)}
        for other in (play[each] for each in targets[:1]):
            against["target"] = play.fight.vessel(other).id if actor.in_space else other.id
        effect = effect.but(vs=against.get(outcome.vs))
    if outcome.extra and not effect.ends:
        clear_old_marks(play, effect)
    if outcome.sustained:
        effect = effect.but(
            ends=_ending(play, attempt, outcome, who), sustained=attempt.action.name
        )
    if payload := _payload(play.fight, attempt, outcome, name):
        effect = effect.but(payload=payload)
    if name == "quickened" and outcome.until == "turn-end":
        _quicken_now(play, who, outcome.only)
    if not outcome.station:
        afflict(play, who, effect)
        return
    for part in _stations(play, attempt, outcome.station, who, ""):
        afflict(play, who, effect.but(part=part))


def _names_of(effect: Effect) -> tuple[str, ...]:
    """Return what `clear` can call an effect: persistent damage also goes by its type."""
    if isinstance(effect.payload, PersistentDamage):
        return slug(effect.name), slug(f"{effect.name} {effect.payload.type}")
    return (slug(effect.name),)


def _quicken_now(play: TacticalPlay, who: str, only: tuple[str, ...]) -> None:
    """Give the extra action of a quickening that ends with this turn, whose actions are counted."""
    if play.fight.order.active == who and not play[who].has("quickened"):
        play.change(who, actions=play[who].actions + 1, quickened_for=only)


def _payload(fight: TacticalFight, attempt: Attempt, outcome: Outcome, name: str) -> Payload | None:
    if name == "tethered":
        return Tether(to=attempt.source(fight).id)
    if name == "quickened" and outcome.only:
        return ExtraAction(only=outcome.only)
    if name == "sickened" and (outcome.save or attempt.action.save):
        dc = save_dc(fight, as_save(attempt, outcome) if outcome.save else attempt).total
        return None if dc is None else Sickness(dc=dc)
    return None


def _apply_other_keys(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if outcome.deflect or outcome.resist or outcome.intercept or outcome.misses:
        if attempt.shot is None:
            raise Refusal(f"{attempt.action.name} is offered when a Strike comes in")
        attempt.shot.deflected = max(attempt.shot.deflected, outcome.deflect)
        attempt.shot.misses |= outcome.misses
        if outcome.intercept:
            attempt.shot.target = attempt.source(play.fight).id
        if outcome.resist:
            resisted = outcome.resist * known_multiplier(play, attempt)
            attempt.shot.resisted = max(attempt.shot.resisted, resisted)
    if outcome.save_bonus:
        bonus = Modifier(outcome.save_bonus, attempt.action.name, outcome.type)
        attempt.save_bonuses += ((who, bonus),)
    if outcome.save_degrees:
        attempt.save_shifts += ((who, outcome.save_degrees),)
    if outcome.damage_share or outcome.damage_instead:
        attempt.damage_changes += ((who, outcome),)
    if outcome.disrupt and attempt.cause and attempt.cause.attempt.is_manipulate:
        attempt.cause.disrupted = True
    if outcome.reveal and (play[who].hidden or play[who].has("hidden")):
        play.reveal(who)
    if outcome.spawn:
        spawn(play, attempt, outcome.spawn, outcome.count, who)
    for key in outcome.use:
        take_subordinate(play, attempt, key, who, outcome)
    if outcome.allows:
        _allow_follow_up(play, attempt, outcome.allows, who)
    if outcome.immune:
        name, ends = IMMUNE_TO + attempt.action.name, _ending(play, attempt, outcome, who)
        play.give(who, Effect(name=name, source=attempt.actor, ends=ends, secret=True))
    if outcome.note:
        is_one_of_several = who != attempt.actor and attempt.targets not in ([], [who])
        whose = f" ({play[who].name})" if is_one_of_several else ""
        play.log(f"{GM_ONLY}{attempt.action.name}{whose}: {outcome.note}", "accent")
    if outcome.out:
        play.take_out(who, outcome.out)


def _allow_follow_up(play: TacticalPlay, attempt: Attempt, key: str, who: str) -> None:
    """Mark `who` as open to Grab, Knockdown or Push for the rest of the user's turn."""
    name = f"open to {key.removeprefix('improved-')}"
    ends = Ending(who=play.fight.order.active, edge="end")
    play.attach(who, Effect(name=name, source=attempt.actor, ends=ends, secret=True))
    play.log(f"{GM_ONLY}{play[attempt.actor].name} may follow with: use {key}", "accent")
