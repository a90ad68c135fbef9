"""A PC taking a crew action."""

from itertools import takewhile

from tacship.core.commands.answers import CHOICE, Mode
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
    bearing,
    check_for,
    default_skill,
    skill_barrier,
)
from tacship.rules.narrative.actions.outcomes import Deed, Rule, carry_out, pick
from tacship.rules.narrative.content import ACTIONS
from tacship.rules.narrative.content.actions import Action
from tacship.rules.narrative.mechanics.checks import roll
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.state.fight import mark_of
from tacship.rules.narrative.state.sheet import SKILLS

RESOLVE = "resolve"


def find_skill(typed: str, action: Action) -> str | None:
    """A word that starts just one of the preferred skills means that one."""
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
    """With no skill, the likeliest on file is used, or else one is asked for."""
    _check_targets(play, attempt)
    actor, action = play[attempt.actor], attempt.action
    spend_action(play, actor.id)
    if action.per_fight:
        play.spend(play.fight.vessel(actor).id, action.key)
    if attempt.foe:
        play.aim(actor.side, attempt.foe)
    deed = _try(play, attempt, skill)
    for key in attempt.riders:
        ship = play.fight.vessel(actor).id
        play.spend(ship, key)
        upgrades.RIDERS[key](play, ship, str(attempt.foe))
    if deed is None:
        # What the line planned for a success, such as a choice or `resolve`, is moot.
        typed = play.answers.typed
        if typed and not is_d20_result(typed[0]):
            typed.clear()
        return
    if action.ally and deed.ally is None:
        deed.ally = pick(play, deed, "ally", legality.allies(play.fight, actor, action.ally))
    if action.ends and attempt.foe:
        _undo_mark(play, attempt, attempt.foe)
    carry_out(play, deed, action.success)
    if _wants_resolve(play, action, deed):
        _spend_resolve(play, actor.id)
        deed.times = 1
        carry_out(play, deed, action.resolve)


def _check_targets(play: NarrativePlay, attempt: Attempt) -> None:
    fight, action = play.fight, attempt.action
    actor = fight[attempt.actor]
    if attempt.foe:
        play.forbid(legality.foe_barrier(fight.vessel(actor), action, fight[attempt.foe]))
    if action.ally and attempt.ally:
        play.forbid(legality.ally_barrier(fight, actor, action.ally, fight[attempt.ally]))
    elif action.ally and not legality.allies(fight, actor, action.ally):
        play.forbid(legality.no_ally(action.ally))
    if not fight.crew_has_begun and (waiting := fight.undecided()):
        names = listing((foe.name for foe in waiting), "and")
        play.log(f"{GM_ONLY}No tactic yet for {names}", "warning")


def _result_is_given(play: NarrativePlay, attempt: Attempt) -> bool:
    """Say whether the line gives a bare success or failure, so that no skill's DC is needed."""
    calls = [word.keyword for word in takewhile(is_d20_result, play.answers.typed)]
    actor = play[attempt.actor]
    may_reroll = actor.role == "gunner" and play.fight.vessel(actor).has_ready("tracking-weapons")
    return bool(calls) and set(calls) <= set(DEGREE_WORDS) and not may_reroll


def _ask_skill(play: NarrativePlay, attempt: Attempt) -> str:
    """Ask apart from the line's own words, since those may already hold the roll."""
    allowed = tuple(allowed_skills(play.fight, attempt))
    prompt = f"{play[attempt.actor].name}'s skill for {attempt.action.name}"
    words = Words(play.answers.reply(CHOICE, prompt, choices=allowed) or "")
    if not words:
        raise Refusal(f"{prompt} is not known: name one, such as {listing(allowed[:3])}")
    skill = read_skill(words, attempt.action, "skill")
    play.answers.typed.extend(words.rest())
    return skill


def _try(play: NarrativePlay, attempt: Attempt, skill: str | None) -> Deed | None:
    """Make the check, and use up what helped it. A failure gives None."""
    actor, action = play[attempt.actor], attempt.action
    skill = skill or default_skill(play.fight, attempt) or ""
    if not skill and not _result_is_given(play, attempt):
        skill = _ask_skill(play, attempt)
    if skill:
        play.forbid(skill_barrier(actor, action, skill))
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
        for holder, effect in bearing(play.fight, attempt, skill):
            if mark_of(effect) != "double":
                _use_up(play, holder, effect)
            elif margin >= 0 and action.scores:
                play.detach(holder, effect.__eq__)
                times += 1
    if margin < 0:
        return None
    aims = (attempt.foe, attempt.ally, attempt.named)
    return Deed(action, actor.id, *aims, margin, check.hard, times, RULES)


def _use_up(play: NarrativePlay, holder: str, effect: Effect) -> None:
    """The value of a `once` effect is the number of checks that it is still good for."""
    if effect.once and effect.value:
        play.detach(holder, effect.__eq__)
        if effect.value > 1:
            play.attach(holder, effect.but(value=effect.value - 1))


def _undo_mark(play: NarrativePlay, attempt: Attempt, foe: str) -> None:
    mark = attempt.action.ends
    holder = foe if mark == "cover" else play.fight.vessel(play[attempt.actor]).id
    play.detach(holder, lambda effect: mark_of(effect) == mark and effect.vs in (None, foe))
    play.log(f"{play.called(holder)} is {'out of cover' if mark == 'cover' else 'free'}", "good")


def _wants_resolve(play: NarrativePlay, action: Action, deed: Deed) -> bool:
    actor = play[deed.actor]
    if not action.resolve or actor.is_ship:
        return False
    broke = actor.resolve == 0 and not actor.bonus_resolve
    if play.answers.skip(RESOLVE):
        play.forbid(f"{actor.name} has no Resolve Point to spend" if broke else None)
        return True
    if (
        broke
        or play.answers.mode is Mode.SCRIPT
        or not special_rules.worth_offering(play, action, deed)
    ):
        return False
    return play.offer("Success", ["Spend 1 RP"], f"For 1 RP, {action.option}") is not None


def _spend_resolve(play: NarrativePlay, who: str) -> None:
    actor = play[who]
    if actor.bonus_resolve:
        play.change(who, bonus_resolve=actor.bonus_resolve - 1)
    elif actor.resolve:
        play.change(who, resolve=actor.resolve - 1)
    left = play[who].resolve
    count = "" if left is None else f" ({left + play[who].bonus_resolve} left)"
    play.log(f"{play.called(who)} spends 1 RP{count}", "accent")


def _free_patch(play: NarrativePlay, deed: Deed) -> None:
    """An engineer's Patch Hull that costs no action and has no Resolve option."""
    engineer = pick(play, deed, "engineer", special_rules.engineers(play, deed))
    patch, typed = ACTIONS["patch-hull"], play.answers.typed
    skill = find_skill(typed[0].text, patch) if typed and not is_d20_result(typed[0]) else None
    if skill:
        typed.popleft()
    if patched := _try(play, Attempt(engineer, patch, penalty=Modifier(-2, "free")), skill):
        carry_out(play, patched, patch.success)


RULES: dict[str, Rule] = {**special_rules.RULES, "free-patch": _free_patch}
