"""A crew action about to be taken, and the check that each skill would make of it."""

from dataclasses import dataclass

from tacship.core.state.effects import Effect, Modifier
from tacship.core.state.statistics import Stat, plain, title
from tacship.rules.narrative.content import ACTIONS
from tacship.rules.narrative.content.actions import Action
from tacship.rules.narrative.mechanics.checks import ShipCheck, check_against
from tacship.rules.narrative.mechanics.statistics import modifiers, tier_of
from tacship.rules.narrative.state.fight import NarrativeFight, Unit, mark_of
from tacship.rules.narrative.state.sheet import RANGED, SKILLS

INTELLIGENCE = "virtual-intelligence"
_GUNNERS_BONUS = Modifier(3, "gunner")


@dataclass
class Attempt:
    actor: str
    action: Action
    foe: str | None = None
    ally: str | None = None
    #: The key of the action that this one is aimed at.
    named: str | None = None
    #: The upgrades that `with` adds to it.
    riders: tuple[str, ...] = ()
    #: It is a free Patch Hull, or the like, made at a penalty.
    penalty: Modifier | None = None


def actions_aboard(ship: Unit) -> dict[str, Action]:
    return {**ACTIONS, **{action.key: action for action in ship.sheet.actions}}


def scoring_actions(ship: Unit) -> dict[str, str]:
    return {key: key for key, action in actions_aboard(ship).items() if action.scores}


def bearing(fight: NarrativeFight, attempt: Attempt, skill: str) -> list[tuple[str, Effect]]:
    """The effects on the actor, their ship and the foe that touch this check, with each holder."""
    actor, action = fight[attempt.actor], attempt.action
    ours = {"checks", skill, *["scoring"] * action.scores}
    found: list[tuple[str, Effect]] = [
        (holder, effect)
        for holder in dict.fromkeys((actor.id, fight.vessel(actor).id))
        for effect in fight[holder].effects
        if effect.vs in (None, attempt.foe) and effect.part in (None, action.key, skill)
        if mark_of(effect) in ("hard", "better", "worse", "double") or ours & effect.bonus.keys()
    ]
    for effect in fight[attempt.foe].effects if attempt.foe else ():
        if "targeted" in effect.bonus or (mark_of(effect), effect.part) == ("hard", skill):
            found.append((str(attempt.foe), effect))
    return found


def check_for(fight: NarrativeFight, attempt: Attempt, skill: str) -> ShipCheck:
    actor, action = fight[attempt.actor], attempt.action
    ship = fight.vessel(actor)
    against = fight[attempt.foe] if attempt.foe else ship
    if actor.is_ship:
        return check_against(fight, _intelligence(fight, ship), against, hard=action.hard)
    effects = bearing(fight, attempt, skill)
    ours = [effect for holder, effect in effects if holder != attempt.foe]
    theirs = [effect for holder, effect in effects if holder == attempt.foe]
    extra = modifiers(ours, "checks", "scoring", skill) + modifiers(theirs, "targeted")
    extra.append(Modifier(ship.sheet.skills.get(skill, 0), ship.name))
    extra += [_GUNNERS_BONUS] * (skill == RANGED)
    extra += [attempt.penalty] if attempt.penalty else []
    marks = {mark_of(effect) for _, effect in effects}
    unfavoured = bool(action.skills) and skill not in action.skills
    hard = action.hard or unfavoured or "hard" in marks
    return check_against(fight, plain(actor, skill).plus(extra), against, marks, hard=hard)


def _intelligence(fight: NarrativeFight, ship: Unit) -> Stat:
    stat = Stat(tier_of(fight, ship), label="Virtual Intelligence", owner=ship.id, field="tier")
    return stat.plus([Modifier(3, "upgrade")])


def skill_barrier(actor: Unit, action: Action, skill: str) -> str | None:
    """Why this skill cannot be used for it."""
    name = title(skill)
    if action.only:
        return None if skill in action.skills else f"{name} cannot do {action.name}"
    if skill == RANGED and actor.role != "gunner":
        return "Only a gunner can use a ranged attack"
    return f"{actor.name} used {name} last round" if skill in actor.barred else None


def ranked_skills(fight: NarrativeFight, attempt: Attempt) -> list[str]:
    """The preferred skills and those on file, the likeliest to succeed first."""
    actor, action = fight[attempt.actor], attempt.action
    on_file = () if action.only else actor.sheet.skills
    skills = dict.fromkeys((*action.skills, *on_file))

    def promise(skill: str) -> tuple[bool, bool, int, bool]:
        check = check_for(fight, attempt, skill)
        edge = (check.modifier.total or 0) - (check.dc.total or 5 * check.hard)
        allowed = not skill_barrier(actor, action, skill)
        return allowed, check.modifier.total is not None, edge, not check.hard

    return sorted(skills, key=promise, reverse=True)


def allowed_skills(fight: NarrativeFight, attempt: Attempt) -> list[str]:
    """Every skill that it could use, the likeliest first."""
    actor, skills = fight[attempt.actor], dict.fromkeys((*ranked_skills(fight, attempt), *SKILLS))
    allowed = [skill for skill in skills if not skill_barrier(actor, attempt.action, skill)]
    return allowed or list(skills)


def default_skill(fight: NarrativeFight, attempt: Attempt) -> str | None:
    """The skill that is used when none is named, or None if that would be a guess."""
    actor, (likeliest, *others) = fight[attempt.actor], allowed_skills(fight, attempt)
    # A ship's Virtual Intelligence has one bonus, whatever the skill.
    if actor.is_ship or not others or likeliest in actor.sheet.skills:
        return likeliest
    return None
