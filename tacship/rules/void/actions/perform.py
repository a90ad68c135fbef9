"""Taking an action: its target, its cost, its check and its results."""

from functools import partial

from tacship.core.commands.targets import usual_target
from tacship.core.commands.ticks import apply_ticks, preview_ticks
from tacship.core.dice.expressions import read_dice
from tacship.core.names import slug
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect
from tacship.core.state.statistics import Stat
from tacship.core.views.condition_wording import effect_label
from tacship.kits.d20.rolls import ADV
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.positions import place_at
from tacship.kits.temporary_hp import give_temp_hp
from tacship.rules.void.actions import weapons
from tacship.rules.void.actions.attempt import Attempt, likely_targets
from tacship.rules.void.actions.legality import cost_of, unmet_requirement
from tacship.rules.void.actions.repairs import EASED_BY_MINUTES
from tacship.rules.void.actions.special_rules import RULES
from tacship.rules.void.content import CONDITIONS
from tacship.rules.void.mechanics import damage
from tacship.rules.void.mechanics.action_costs import pay
from tacship.rules.void.mechanics.checks import (
    VoidCheck,
    ability_modifier,
    check_roll_modes,
    roll_text,
)
from tacship.rules.void.mechanics.flight import highlight_range, set_course
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.effects import BOOSTED
from tacship.rules.void.state.fight import VoidFight


def default_target(fight: VoidFight, attempt: Attempt) -> str | None:
    """The target if none is named. On a deck, those in the weapon's range come first."""
    likely, reach = likely_targets(fight, attempt), weapons.ranges(attempt)
    actor = fight[attempt.actor]
    if reach and not attempt.station:
        likely = [unit for unit in likely if fight.feet_apart(actor, unit) <= reach[-1]] or likely
    ids, source = [unit.id for unit in likely], fight[attempt.source]
    return usual_target(fight, actor.side, ids, lambda who: fight.feet_apart(source, fight[who]))


def action_check(fight: VoidFight, attempt: Attempt, ability: str) -> VoidCheck:
    actor, target = fight[attempt.actor], fight.combatants.get(attempt.target or "")
    dc = Stat(attempt.action.dc - EASED_BY_MINUTES[attempt.minutes])
    roll_modes = [*attempt.roll_modes, *check_roll_modes(fight, actor)]
    return VoidCheck(ability_modifier(fight, actor, ability, target), dc, roll_modes)


def perform(play: VoidPlay, attempt: Attempt) -> None:
    action, ship = attempt.action, play[attempt.ship]
    name = attempt.weapon.name if attempt.weapon else action.name
    play.credit((attempt.actor, name, attempt.station.id if attempt.station else ""))
    if attempt.station and attempt.weapon and action.target == "foe":
        highlight_range(play, ship.block, attempt.weapon)
    if action.target != "self":
        _settle_target(play, attempt)
    play.forbid(unmet_requirement(play.fight, attempt))
    pay(play, attempt.actor, cost_of(play.fight, attempt))
    if attempt.station and play.fight.underway:
        play.change(ship.id, used=(*ship.used, attempt.station.id))
    if is_directed(play.fight, attempt):
        play.end_effects(attempt.actor, "directed")
        attempt.roll_modes.append((ADV, "directed"))
    rule = RULES.get(action.rule or "")
    if attempt.square:
        place = place_at(ship, attempt.square) or square_name(attempt.square)
        play.log(f"{GM_ONLY}{attempt.name}, at {place}", "dim")
    if action.check:
        preview_ticks(play, {"success": action.tick})
        roll = action_check(play.fight, attempt, action.check).roll(
            play, attempt.name, attempt.actor
        )
        _announce(
            play, attempt, f"{roll_text(play, roll)}: {'success' if roll.passed else 'failure'}"
        )
        if not roll.passed:
            if rule and rule.failed:
                rule.failed(play, attempt)
            return
        attempt.margin = roll.margin
    else:
        _announce(play, attempt, "")
    if rule:
        rule.apply(play, attempt)
    _apply(play, attempt)


def _settle_target(play: VoidPlay, attempt: Attempt) -> None:
    target = attempt.target or default_target(play.fight, attempt)
    if target is None:
        options = {slug(unit.name): unit.id for unit in likely_targets(play.fight, attempt)}
        target = play.choose(f"{attempt.name}: on whom", "target", options, by=attempt.actor)
    attempt.target = target
    play.confront(attempt.actor, target)
    if play[target].is_creature and (square := play[target].square):
        play.highlight(attempt.ship, square)
    if attempt.action.target == "foe":
        play.aim(play[attempt.actor].side, target)


def is_directed(fight: VoidFight, attempt: Attempt) -> bool:
    """Say whether the actor's `directed` condition gives this roll advantage."""
    weapon = attempt.weapon
    attacks = attempt.action.rule == "fire" and weapon and not (weapon.focusing or weapon.targeting)
    rolled = attempt.station and (attacks or attempt.action.check)
    return bool(rolled) and fight[attempt.actor].has("directed")


def _named_actor(play: VoidPlay, attempt: Attempt) -> str:
    """Whom the log names: the ship in place of an unseen crew that attacks."""
    unseen = attempt.action.target == "foe" and not play.known_to_party(attempt.actor)
    return attempt.source if unseen else attempt.actor


def _announce(play: VoidPlay, attempt: Attempt, result: str) -> None:
    if not play.answers.keeps_log:
        return
    aim = ""
    if attempt.target and attempt.action.target == "foe":
        feet = play.fight.feet_apart(play[attempt.source], play[attempt.target])
        aim = f" at {play.called(attempt.target)}, {feet:,} ft"
    play.log(f"{play.called(_named_actor(play, attempt))}: {attempt.name}{aim}{result}")


def _apply(play: VoidPlay, attempt: Attempt) -> None:
    """Apply the results that an action's TOML declares."""
    action, ship, ends = attempt.action, attempt.ship, play.fight.after_next_phase
    subject = attempt.target or attempt.source
    amount_of = partial(play.amount, side=play[attempt.actor].side, by=attempt.actor)
    if action.fly:
        set_course(play, ship, action.fly, ends, rams=action.rams)
    if action.boost:
        play.attach(ship, Effect(name=BOOSTED, value=action.boost, ends=ends))
    if action.shields:
        regained, _ = amount_of("SP regained", read_dice(action.shields))
        damage.raise_shields(play, ship, regained)
    if action.heal:
        damage.heal(play, subject, amount_of("HP regained", read_dice(action.heal))[0])
    if action.temp_hp:
        amount, _ = amount_of("Temporary HP", read_dice(action.temp_hp))
        give_temp_hp(play, subject, amount, ends)
    apply_ticks(play, action.tick)
    if action.apply or action.bonus:
        name = action.apply or action.name
        effect = Effect(
            name=slug(name) if slug(name) in CONDITIONS else name,
            bonus={str(statistic): amount for statistic, amount in action.bonus.items()},
            source=attempt.actor,
            ends=play.after_rounds(action.rounds, attempt.actor),
        )
        if effect.name not in CONDITIONS:
            effect = play.caused_by(_named_actor(play, attempt), effect)
        play.attach(subject, effect)
        if play.answers.keeps_log:
            news = play.effect_news(subject, effect, effect_label)
            play.log(f"{play.called(subject)}: {news}", "accent")
