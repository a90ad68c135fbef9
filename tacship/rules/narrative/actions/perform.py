"""A PC taking a crew action."""

from functools import partial
from itertools import takewhile

from tacship.core.commands.answers import CHOICE, Mode
from tacship.core.commands.player_questions import for_choice
from tacship.core.commands.words import Words, find
from tacship.core.errors import Refusal, unknown
from tacship.core.names import listing, matching, slug
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect, Modifier
from tacship.kits.d20.rolls import DEGREE_WORDS, is_d20_result
from tacship.rules.narrative.actions import legality, special_rules, upgrades
from tacship.rules.narrative.actions.attempt import (
    Attempt,
    allowed_skills,
    check_for,
    default_skill,
    relevant_effects,
)
from tacship.rules.narrative.actions.outcomes import Rule, SuccessfulMove, carry_out, preview_stakes
from tacship.rules.narrative.content import ACTIONS
from tacship.rules.narrative.content.actions import Action
from tacship.rules.narrative.mechanics.checks import roll
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.state.fight import mark_of
from tacship.rules.narrative.state.sheet import SKILLS

RESOLVE = "resolve"


def find_skill(typed: str, action: Action) -> str | None:
    """The skill that a word names. The action's preferred skills are tried first."""
    preferred = matching(slug(typed), action.skills)
    return preferred[0] if len(preferred) == 1 else find(typed, SKILLS)


def read_skill(words: Words, action: Action, what: str) -> str:
    if whole := words.whole_name({skill: skill for skill in SKILLS}):
        return whole
    typed = words.take("the skill").text
    skill = find_skill(typed, action)
    if skill is None:
        raise unknown(typed, what, SKILLS)
    return skill


def spend_action(play: NarrativePlay, who: str) -> None:
    if not play[who].is_ship:
        play.update(last_to_act=who)
    play.change(who, acted=play[who].acted + 1)


def perform(play: NarrativePlay, attempt: Attempt, skill: str | None) -> None:
    """Take a crew action. With no skill given, use the likeliest on file, or else ask for one."""
    _check_targets(play, attempt)
    actor, action = play[attempt.actor], attempt.action
    ship = play.fight.vessel(actor).id
    play.credit((actor.id, action.name, ""))
    spend_action(play, actor.id)
    if action.per_fight:
        play.spend(ship, action.key)
    if attempt.foe:
        play.aim(actor.side, attempt.foe)
    preview_stakes(play, action)
    result = _roll_action(play, attempt, skill)
    for key in attempt.upgrades:
        play.spend(ship, key)
        upgrades.ADD_ONS[key](play, ship, str(attempt.foe))
    if result is None:
        # Drop the words that were meant for a success, such as a choice or `resolve`.
        typed = play.answers.typed
        if typed and not is_d20_result(typed[0]):
            typed.clear()
        return
    if action.ally and result.ally is None:
        result.ally = result.choose(play, "ally", legality.allies(play.fight, actor, action.ally))
    if action.ends and attempt.foe:
        _end_cover_or_hold(play, action, ship, attempt.foe)
    carry_out(play, result, action.success)
    if _wants_resolve(play, action, result):
        _spend_resolve(play, actor.id)
        result.times = 1
        carry_out(play, result, action.resolve)


def _check_targets(play: NarrativePlay, attempt: Attempt) -> None:
    fight, action = play.fight, attempt.action
    actor = fight[attempt.actor]
    if attempt.foe:
        play.forbid(legality.why_cannot_target(fight.vessel(actor), action, fight[attempt.foe]))
    if action.ally and attempt.ally:
        play.forbid(legality.why_cannot_help(fight, actor, action.ally, fight[attempt.ally]))
    else:
        play.forbid(legality.why_no_ally(fight, actor, action.ally))
    if not fight.crew_has_begun and (waiting := fight.awaiting_tactic()):
        names = listing((foe.name for foe in waiting), "and")
        play.log(f"{GM_ONLY}No tactic yet for {names}", "warning")


def _result_is_given(play: NarrativePlay, attempt: Attempt) -> bool:
    """Say whether the line gives a bare success or failure, so that no skill's DC is needed."""
    calls = [word.keyword for word in takewhile(is_d20_result, play.answers.typed)]
    actor = play[attempt.actor]
    may_reroll = actor.role == "gunner" and play.fight.vessel(actor).has_ready("tracking-weapons")
    return bool(calls) and set(calls) <= set(DEGREE_WORDS) and not may_reroll


def _ask_skill(play: NarrativePlay, attempt: Attempt) -> str:
    """Ask which skill to use. The rest of the line is not read, as it may hold the roll."""
    allowed = tuple(allowed_skills(play.fight, attempt))
    prompt = f"{play[attempt.actor].name}'s skill for {attempt.action.name}"
    players = partial(for_choice, play, attempt.actor, prompt, dict.fromkeys(allowed))
    words = Words(play.answers.reply(CHOICE, prompt, choices=allowed, players=players) or "")
    if not words:
        raise Refusal(f"{prompt} is not known: name one, such as {listing(allowed[:3])}")
    skill = read_skill(words, attempt.action, "skill")
    play.answers.typed.extend(words.rest())
    return skill


def _roll_action(play: NarrativePlay, attempt: Attempt, skill: str | None) -> SuccessfulMove | None:
    """Roll the action's check and use up the effects on it. Return None if it fails."""
    actor, action = play[attempt.actor], attempt.action
    skill = skill or default_skill(play.fight, attempt) or ""
    if not skill and not _result_is_given(play, attempt):
        skill = _ask_skill(play, attempt)
    if skill:
        play.forbid(legality.why_cannot_use(actor, action, skill))
    check = check_for(play.fight, attempt, skill)
    label = f"{play.called(actor.id)}: {action.name}"
    aimed = attempt.foe if len(play.fight.foes()) > 1 else None
    if aimed := aimed or attempt.ally:
        label += f" ({play.called(aimed)})"
    margin = roll(play, label, check)
    if margin < 0 and attempt.foe and actor.role == "gunner":
        ship, occasion = play.fight.vessel(actor).id, f"{actor.name} has missed"
        again = upgrades.rerolled(play, ship, "tracking-weapons", occasion, label, check)
        margin = margin if again is None else again

    times = 1
    if not actor.is_ship:
        if skill and not action.only:
            play.change(actor.id, skills_used=(*actor.skills_used, skill))
        for holder, effect in relevant_effects(play.fight, attempt, skill):
            if mark_of(effect) != "double":
                use_up(play, holder, effect)
            elif margin >= 0 and action.scores:
                play.detach(holder, effect.__eq__)
                times += 1
    if margin < 0:
        return None
    aims = (attempt.foe, attempt.ally, attempt.named)
    return SuccessfulMove(action, actor.id, *aims, margin, check.hard, times, RULES)


def use_up(play: NarrativePlay, holder: str, effect: Effect) -> None:
    """Spend one use of a `once` effect, whose value is the number of uses left."""
    if effect.once and effect.value:
        play.detach(holder, effect.__eq__)
        if effect.value > 1:
            play.attach(holder, effect.but(value=effect.value - 1))


def _end_cover_or_hold(play: NarrativePlay, action: Action, ship: str, foe: str) -> None:
    mark = action.ends
    holder = foe if mark == "cover" else ship
    play.detach(holder, lambda effect: mark_of(effect) == mark and effect.vs in (None, foe))
    play.log(f"{play.called(holder)} is {'out of cover' if mark == 'cover' else 'free'}", "good")


def _wants_resolve(play: NarrativePlay, action: Action, result: SuccessfulMove) -> bool:
    actor = play[result.actor]
    if not action.resolve or actor.is_ship:
        return False
    has_none = actor.resolve == 0 and not actor.bonus_resolve
    if play.answers.skip(RESOLVE):
        play.forbid(f"{actor.name} has no Resolve Point to spend" if has_none else None)
        return True
    if has_none or (play.answers.mode is Mode.SCRIPT and not play.answers.decide):
        return False
    if not special_rules.worth_offering(play, action, result):
        return False
    about = f"For 1 RP, {action.option}"
    return (
        play.offer("Success", ["Spend 1 RP"], about, by=[actor.id], subjects=[result]) is not None
    )


def _spend_resolve(play: NarrativePlay, who: str) -> None:
    actor = play[who]
    if actor.bonus_resolve:
        play.change(who, bonus_resolve=actor.bonus_resolve - 1)
    elif actor.resolve:
        play.change(who, resolve=actor.resolve - 1)
    left = play[who].resolve
    count = "" if left is None else f" ({left + play[who].bonus_resolve} left)"
    play.log(f"{play.called(who)} spends 1 RP{count}", "accent")


def _free_patch(play: NarrativePlay, result: SuccessfulMove) -> None:
    """An engineer's Patch Hull that costs no action and has no Resolve option."""
    engineer = result.choose(play, "engineer", special_rules.engineers(play, result))
    patch, typed = ACTIONS["patch-hull"], play.answers.typed
    skill = find_skill(typed[0].text, patch) if typed and not is_d20_result(typed[0]) else None
    if skill:
        typed.popleft()
    if patched := _roll_action(play, Attempt(engineer, patch, penalty=Modifier(-2, "free")), skill):
        carry_out(play, patched, patch.success)


RULES: dict[str, Rule] = {**special_rules.RULES, "free-patch": _free_patch}
