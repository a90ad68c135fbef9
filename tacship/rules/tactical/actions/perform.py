"""Taking an action, from the first check of the rules to its last outcome."""

from functools import partial
from math import inf

from tacship.core.commands.answers import Mode
from tacship.core.commands.player_questions import all_unseen
from tacship.core.dice.expressions import is_dice
from tacship.core.errors import Refusal
from tacship.core.names import counted, listing, matching, slug
from tacship.core.secrets import GM_ONLY
from tacship.kits.sf2e.checks import Degree, check
from tacship.kits.sf2e.damage import scaled
from tacship.kits.sf2e.flat_checks import passes_flat_check
from tacship.kits.sf2e.outcomes import preview_stakes
from tacship.rules.tactical.actions import (
    damage,
    deck_areas,
    legality,
    modifiers,
    provisos,
    spells,
    stealth,
    targeting,
    user_conditions,
)
from tacship.rules.tactical.actions.adjustments import adjust
from tacship.rules.tactical.actions.aid import aided
from tacship.rules.tactical.actions.attempt import Attempt, Performer, SpellCast
from tacship.rules.tactical.actions.classes import learn_level, soldier
from tacship.rules.tactical.actions.gear import number_left
from tacship.rules.tactical.actions.labels import action_called, log_label
from tacship.rules.tactical.actions.odds import targeting_check
from tacship.rules.tactical.actions.outcomes import apply_outcomes
from tacship.rules.tactical.actions.provoking import (
    drop_typed_answers,
    provoke_in_place,
    survives_reactions,
)
from tacship.rules.tactical.actions.recipients import those_aboard
from tacship.rules.tactical.actions.saves import roll_saves
from tacship.rules.tactical.actions.spells import casting, heightening
from tacship.rules.tactical.actions.strikes import strike
from tacship.rules.tactical.actions.unknown_range import learn_range
from tacship.rules.tactical.actions.weapon_reach import weapon_reach
from tacship.rules.tactical.mechanics import hiding
from tacship.rules.tactical.mechanics.attunement import shift_attunement
from tacship.rules.tactical.mechanics.environment import RECOIL
from tacship.rules.tactical.mechanics.initiative import INITIATIVE
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.position import STICK_TO_COVER
from tacship.rules.tactical.mechanics.quantum_field import sustain_field

_MOST_NESTED_ACTIONS = 8


def perform(play: TacticalPlay, attempt: Attempt) -> None:
    if play.depth >= _MOST_NESTED_ACTIONS:
        raise Refusal(f"{attempt.action.name} sets itself off without end")
    play.depth += 1
    _prepare(play, attempt)
    station = attempt.station.id if attempt.station else ""
    interrupted = play.credit((attempt.actor, attempt.action.name, station))
    if play.fight.clocks and attempt.action.is_rolled:
        preview_stakes(play, attempt.action.by_degree, attempt.action.effect)
    legality.pay(play, attempt)
    if RECOIL in play[attempt.actor].effect_names:
        play.detach(attempt.actor, lambda effect: effect.name == RECOIL)
    if survives_reactions(play, attempt, partial(log_label, play, attempt, None)):
        start = play[attempt.actor].square
        _resolve_unless_lost(play, attempt)
        provoke_in_place(play, attempt, start)
    legality.record(play, attempt)
    legality.recharge(play, attempt)
    _finish(play, attempt)
    user_conditions.spend_breath(play, attempt)
    play.credit(interrupted)
    play.depth -= 1


def _prepare(play: TacticalPlay, attempt: Attempt) -> None:
    """Adjust the action, settle its targets and area, and refuse it if it breaks a rule."""
    learn_level(play, attempt)
    declared = attempt.action
    if declared.rank:
        heightening.learn_level(play, attempt)
    adjust(play.fight, attempt)
    if play.answers.mode is not Mode.SCRIPT and (reach := weapon_reach(play.fight, attempt)):
        play.lit.append(reach)
    reason = legality.why_not(play.fight, attempt)
    play.forbid(reason and f"{declared.name}: {reason}")
    deck_areas.aim_if_unaimed(play.fight, attempt)
    if "everyone" in attempt.action.traits and (
        not attempt.targets or attempt.provoker or attempt.free
    ):
        attempt.targets = targeting.all_in_reach(play.fight, attempt)
    if not attempt.targets and targeting.needs_target(attempt):
        attempt.targets = [_choose_target(play, attempt)]
        attempt.action = declared
        adjust(play.fight, attempt)
        if reason is None and (reason := user_conditions.why_barred(play.fight, attempt)):
            play.forbid(f"{declared.name}: {reason}")
    if attempt.action.ask_range:
        learn_range(play, attempt)
    action, actor = attempt.action, play[attempt.actor]
    skill = attempt.words.get("skill")
    if skill and action.check and skill not in action.check:
        play.forbid(f"{action.name} takes {listing(action.check)}")
    spreads = (
        action.area or action.save or "multiple" in action.traits or "everyone" in action.traits
    )
    if len(attempt.targets) > 1 and not spreads:
        play.forbid(f"{action.name} takes one target")
    elif action.rank and not action.area:
        most = heightening.most_targets(play.fight, attempt)
        if len(attempt.targets) > most:
            play.forbid(f"{action.name} takes {counted(most, 'target')} here")
    elif "multiple" in action.traits and len(attempt.targets) > action.targets.get(1, inf):
        play.forbid(f"{action.name} takes {counted(action.targets[1], 'target')} at most")
    for who in attempt.targets:
        play.confront(actor.id, who)
        if (zone := play[who].zone) is not None and not action.area:
            play.light(zone)
        play.forbid(targeting.out_of_reach(play.fight, attempt, play[who]))
        if play[who].side != actor.side and not attempt.is_reaction:
            play.aim(actor.side, who)
    if action.area:
        objection = targeting.cover_area(play.fight, attempt)
        play.light(*attempt.zones)
        deck_areas.show(play, attempt)
        play.forbid(objection)
    if actor.kind == "hazard" and attempt.is_reaction:
        _trigger_hazard(play, actor.id)


def _resolve_unless_lost(play: TacticalPlay, attempt: Attempt) -> None:
    if not user_conditions.is_hindered(play.fight, attempt):
        _go_ahead(play, attempt)
        return
    label = partial(log_label, play, attempt, None)
    with user_conditions.hindered(play, attempt, label) as goes_ahead:
        if goes_ahead:
            _go_ahead(play, attempt)
        else:
            drop_typed_answers(play)


def _go_ahead(play: TacticalPlay, attempt: Attempt) -> None:
    attempt.went_ahead = True
    if attempt.action.aim == "foe" and not attempt.shot:
        user_conditions.end_fascination(play, attempt.targets)
    if primary := soldier.primary_strike(play, attempt):
        perform(play, primary)
        attempt.targets = [who for who in attempt.targets if not play[who].out]
    resolve(play, attempt)
    if casting.takes_slot(attempt.action):
        play.announce(SpellCast(attempt))


def _choose_target(play: TacticalPlay, attempt: Attempt) -> str:
    try:
        return targeting.default_target(play.fight, attempt).id
    except targeting.NoTarget as undecided:
        if not undecided.legal or play.answers.mode is Mode.SCRIPT:
            raise
        foes = {slug(foe.name): foe.id for foe in undecided.legal}
    # The line's own answers are for the rolls.
    with play.answers.given():
        return play.choose(f"{attempt.action.name}: which target", "target", foes, by=attempt.actor)


def _trigger_hazard(play: TacticalPlay, who: str) -> None:
    """Reveal a hazard that reacts, and add a dormant one to the initiative order."""
    if play[who].hidden:
        play.reveal(who)
    if play[who].sheet.dormant:
        play.change(who, sheet=play[who].sheet.but(dormant=False))
        INITIATIVE.join(play, who)


def resolve(play: TacticalPlay, attempt: Attempt) -> None:
    """Roll whatever decides the attempt, and apply what follows."""
    attempt.performer = Performer(partial(perform, play), partial(resolve, play))
    action = attempt.action
    own = [] if action.area else [attempt.source(play.fight).id]
    targets = attempt.targets or own
    if play.answers.keeps_log:
        _log_use(play, attempt, targets)
    if action.proviso and action.saved_by == "target":
        targets = _meeting_proviso(play, attempt, targets)
    apply_outcomes(play, attempt, action.first, targets)
    if (
        action.first
        and (action.area or "").startswith("emanation")
        and any(each.move for each in action.first)
    ):
        # It spreads from where its user has come to.
        attempt.targets, attempt.template = [], None
        targeting.cover_area(play.fight, attempt)
        targets = attempt.targets
    if action.range_after_move is not None:
        targets = _reached_by_move(play, attempt, targets)
    if attempt.targets:
        targets = [who for who in targets if _passes_targeting(play, attempt, who)]
    if action.attack is not None:
        for who in targets:
            strike(play, attempt, who, log_label(play, attempt, who))
    elif action.save:
        savers = those_aboard(play, attempt, action.saved_by, targets)
        if "ship-saves-if-unhelmed" in action.traits:
            savers += [
                who for who in targets if not those_aboard(play, attempt, action.saved_by, [who])
            ]
        if action.saved_by != "target":
            savers = [who for who in savers if _affects(play, attempt, who)]
            savers = _meeting_proviso(play, attempt, savers) if action.proviso else savers
        roll_saves(play, attempt, savers)
    elif action.check:
        for who in targets:
            _skill_check(play, attempt, who)
    elif action.damage:
        for who in targets:
            with play.answers.in_secret(all_unseen(play, [who])):
                amounts = damage.weapon_damage(play, damage.as_dealt_to(attempt, who), who)
            if (share := damage.share_for(attempt, who, 1)) != 1:
                amounts = scaled(amounts, share)
            damage.deal(play, attempt, who, amounts)
            damage.give_weapon_persistent(play, attempt, who, doubled=False)
    elif not action.outcomes and action.summary:
        play.log(f"{GM_ONLY}{action.summary}", "accent")
    apply_outcomes(play, attempt, action.effect, targets)


def _log_use(play: TacticalPlay, attempt: Attempt, targets: list[str]) -> None:
    """Log the action and what it spent, unless its roll's own line will say all of that."""
    action = attempt.action
    rolls_itself = action.attack is not None or action.check
    if not rolls_itself and "survival" not in action.traits:
        label = log_label(play, attempt, targets[0] if len(targets) == 1 else None)
        count = number_left(play[attempt.actor], action) + casting.cost_paid(play.fight, attempt)
        play.log(label + play.if_ours(attempt.actor, count) if count else label)
    elif paid := casting.cost_paid(play.fight, attempt):
        play.log(log_label(play, attempt, None) + play.if_ours(attempt.actor, paid))


def _meeting_proviso(play: TacticalPlay, attempt: Attempt, targets: list[str]) -> list[str]:
    words = attempt.action.proviso
    met = [who for who in targets if provisos.holds(play, attempt, words, who, usually=True)]
    for who in targets:
        if who not in met:
            play.log(f"{GM_ONLY}{attempt.action.name} does not affect {play[who].name}", "dim")
    return met


def _reached_by_move(play: TacticalPlay, attempt: Attempt, targets: list[str]) -> list[str]:
    reached, most = [], attempt.action.range_after_move or 0
    for who in targets:
        if play.anyway or (targeting.measure(play.fight, attempt, play[who]) or 0) <= most:
            reached.append(who)
        else:
            play.log(f"{GM_ONLY}{attempt.action.name} falls short of {play[who].name}", "dim")
    return reached


def _affects(play: TacticalPlay, attempt: Attempt, who: str) -> bool:
    """Say whether `who` is not immune to the action, and log it if they are."""
    immune = modifiers.is_immune(attempt, play[who])
    if immune:
        play.log(f"{play.called(who)} is immune to {action_called(play, attempt)}")
    return not immune


def _passes_targeting(play: TacticalPlay, attempt: Attempt, who: str) -> bool:
    """Return False if the target is immune, or if a flat check to target it fails."""
    saved_by_crew = attempt.action.save and attempt.action.saved_by != "target"
    if not saved_by_crew and not _affects(play, attempt, who):
        return False
    flat = targeting_check(play.fight, attempt, play[who])
    if flat is None:
        return True
    condition, dc = flat
    label = f"{log_label(play, attempt, who)}, {condition}"
    return passes_flat_check(play, label, attempt.actor, dc, ("on target", "lost"))


def _skill_check(play: TacticalPlay, attempt: Attempt, who: str) -> None:
    label = log_label(play, attempt, who)
    modifier = aided(play, attempt, modifiers.skill_modifier(play.fight, attempt))
    dc = modifiers.check_dc(play.fight, attempt, play[who])
    is_secret = "secret" in attempt.action.traits
    with play.answers.in_secret(is_secret):
        roll = check(play, label, attempt.actor, modifier, dc, decides_amounts=True)
    if stealth.is_against_watchers(attempt):
        roll = stealth.against_all(play, play[attempt.actor], roll)
    degree = modifiers.incapacitation(play.fight, attempt, play[who], roll.degree)
    if play.answers.keeps_log:
        secrecy = GM_ONLY if is_secret else ""
        play.log(f"{secrecy}{label}{roll.worded(play, attempt.actor, who)}: {degree}")
    if degree is Degree.CRITICAL_FAILURE:
        attempt.critical_for.add(attempt.actor)
    elif degree is Degree.CRITICAL_SUCCESS and who != attempt.source(play.fight).id:
        attempt.critical_for.add(who)
    apply_outcomes(play, attempt, attempt.action.by_degree[degree], [who])


def _finish(play: TacticalPlay, attempt: Attempt) -> None:
    """End the effects that attacking ends, and drop the answers that were not needed."""
    action, source = attempt.action, attempt.source(play.fight)
    is_attack, is_hostile_spell = attempt.is_attack, action.rank and action.aim == "foe"
    hostile = is_attack or action.save or action.damage or is_hostile_spell
    if "weapon boosted" in play[attempt.actor].effect_names and is_attack and action.trait("boost"):
        play.detach(attempt.actor, lambda effect: effect.name == "weapon boosted")
    if STICK_TO_COVER in source.effect_names and source.kind == "npc" and is_attack:
        play.end_effects(source.id, lambda effect: effect.name == STICK_TO_COVER)
    if spells.is_supercharged(play[attempt.actor], attempt):
        play.detach(attempt.actor, lambda effect: effect.name == spells.SUPERCHARGED)
    if hostile:
        _end_invisibility(play, source.id)
        # Working a ship's weapon is the gunner's hostile action as well as the ship's.
        _end_invisibility(play, attempt.actor)
    if play[attempt.actor].effects:
        hiding.after_action(play, attempt.actor, action.key, is_attack)
        shift_attunement(play, attempt.actor, action.traits)
    if hostile and source.sheet.hidden:
        hiding.end_ambush(play, source.id)
    if "anchoring" in action.traits:
        sustain_field(play, attempt.actor)
    # One reminder a turn is enough.
    repeated = is_attack and play.fight.turn.attacks > 1
    if hostile and not repeated and source.kind != "hazard" and play[source.id].secret:
        play.log(f"{GM_ONLY}{source.name} stays undetected until you reveal it", "dim")
    if action.is_rolled and play.answers.typed:
        _drop_unneeded_answers(play, attempt)


def _end_invisibility(play: TacticalPlay, who: str) -> None:
    if "invisible" in play[who].effect_names and "invisible" not in play[who].sheet.traits:
        play.end_effects(who, lambda effect: effect.name == "invisible")


def _drop_unneeded_answers(play: TacticalPlay, attempt: Attempt) -> None:
    """Discard damage or a station on the line that the roll's result did not call for."""
    typed = play.answers.typed
    if attempt.free:
        return
    if attempt.shot is not None:
        attempt.shot.spare = list(typed)
        typed.clear()
    stations = [station.id for who in attempt.targets for station in play[who].stations]
    while typed and (is_dice(typed[0].text) or matching(slug(typed[0].text), stations)):
        play.log(f"{GM_ONLY}'{typed.popleft().text}' was not needed", "dim")
