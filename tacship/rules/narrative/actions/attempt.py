"""A crew action about to be taken, and the check that each skill would make of it."""

from dataclasses import dataclass

from tacship.core.state.effects import Effect, Modifier
from tacship.core.state.statistics import Stat, plain
from tacship.rules.narrative.actions.legality import why_cannot_use
from tacship.rules.narrative.content.actions import Action
from tacship.rules.narrative.mechanics.checks import ShipCheck, check_against
from tacship.rules.narrative.mechanics.statistics import modifiers, tier_of
from tacship.rules.narrative.state.fight import NarrativeFight, mark_of
from tacship.rules.narrative.state.sheet import RANGED, SKILLS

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
    upgrades: tuple[str, ...] = ()
    #: A penalty to its check, as a free Patch Hull has.
    penalty: Modifier | None = None


def relevant_effects(
    fight: NarrativeFight, attempt: Attempt, skill: str
) -> list[tuple[str, Effect]]:
    """The effects on the actor, their ship and the foe that apply, each with its holder's id."""
    actor, action = fight[attempt.actor], attempt.action
    ours = {"checks", skill, "scoring"} if action.scores else {"checks", skill}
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
        tier = Stat(tier_of(fight, ship), label="Virtual Intelligence", owner=ship.id, field="tier")
        return check_against(fight, tier.plus([Modifier(3, "upgrade")]), against, hard=action.hard)
    effects = relevant_effects(fight, attempt, skill)
    ours = [effect for holder, effect in effects if holder != attempt.foe]
    theirs = [effect for holder, effect in effects if holder == attempt.foe]
    extra = modifiers(ours, "checks", "scoring", skill) + modifiers(theirs, "targeted")
    extra.append(Modifier(ship.sheet.skills.get(skill, 0), ship.name))
    if skill == RANGED:
        extra.append(_GUNNERS_BONUS)
    if attempt.penalty:
        extra.append(attempt.penalty)
    marks = {mark_of(effect) for _, effect in effects}
    unfavoured = bool(action.skills) and skill not in action.skills
    hard = action.hard or unfavoured or "hard" in marks
    return check_against(fight, plain(actor, skill).plus(extra), against, marks, hard=hard)


def ranked_skills(fight: NarrativeFight, attempt: Attempt) -> list[str]:
    """The preferred skills and those on file, the likeliest to succeed first."""
    actor, action = fight[attempt.actor], attempt.action
    on_file = () if action.only else actor.sheet.skills
    skills = dict.fromkeys((*action.skills, *on_file))

    def rank(skill: str) -> tuple[bool, bool, int, bool]:
        check = check_for(fight, attempt, skill)
        edge = (check.modifier.total or 0) - (check.dc.total or 5 * check.hard)
        allowed = not why_cannot_use(actor, action, skill)
        return allowed, check.modifier.total is not None, edge, not check.hard

    return sorted(skills, key=rank, reverse=True)


def allowed_skills(fight: NarrativeFight, attempt: Attempt) -> list[str]:
    """Every skill that the attempt could use, the likeliest first."""
    actor, skills = fight[attempt.actor], dict.fromkeys((*ranked_skills(fight, attempt), *SKILLS))
    allowed = [skill for skill in skills if not why_cannot_use(actor, attempt.action, skill)]
    return allowed or list(skills)


def default_skill(fight: NarrativeFight, attempt: Attempt) -> str | None:
    """The skill that is used when none is named, or None if that would be a guess."""
    actor, (likeliest, *others) = fight[attempt.actor], allowed_skills(fight, attempt)
    # A ship's Virtual Intelligence has one bonus, whatever the skill.
    if actor.is_ship or not others or likeliest in actor.sheet.skills:
        return likeliest
    return None
