"""An enemy's tactics and a PC's actions in the co-pilot's common terms."""

from collections.abc import Iterator

from tacship.core.caching import by_identity, keyed_by
from tacship.core.commands.options import Pick
from tacship.core.commands.prospects import (
    DAMAGE,
    EXPOSURE,
    OFFENCE,
    RUNS,
    Consequence,
    Consequences,
    Place,
    Prospect,
    Situation,
    Strength,
    expected,
    taking_offer,
)
from tacship.core.goals.aims import aims_of
from tacship.kits.knowledge import as_side_knows
from tacship.kits.narrowing import keeping
from tacship.rules.narrative.actions import legality
from tacship.rules.narrative.actions.attempt import Attempt, check_for
from tacship.rules.narrative.actions.outcomes import SuccessfulMove
from tacship.rules.narrative.actions.tactics import tactic_check
from tacship.rules.narrative.content.actions import Action, Move, Outcome, Tactic
from tacship.rules.narrative.copilot.narrowing import UNKNOWN_SHEET, narrowed
from tacship.rules.narrative.copilot.outcomes import is_played, of_outcomes
from tacship.rules.narrative.mechanics.checks import ShipCheck
from tacship.rules.narrative.mechanics.statistics import dc_of
from tacship.rules.narrative.state.fight import NarrativeFight, Unit
from tacship.rules.narrative.state.sheet import RANGED

#: The hits that an enemy, and one of the crew, tend to deal in a round.
_ENEMY_HITS, _CREW_HITS = 0.55, 0.25
#: What the d20 is taken to need against an Average DC, when a number is unknown.
_USUALLY_NEEDED = 9
_MOST_TARGETS = 6


@by_identity
def _outward(foe: Unit) -> Unit:
    return foe.but(sheet=UNKNOWN_SHEET, spent=(), resolve=None)


def as_known(fight: NarrativeFight, who: str) -> NarrativeFight:
    return as_side_knows(fight, fight[who].side, _outward)


def _strengths(fight: NarrativeFight, unit: Unit) -> dict[str, Strength]:
    seen = [each for each in fight.present() if each.side == unit.side or not each.hidden]
    foes = sum(each.is_foe for each in seen)
    crew = max(sum(not each.is_ship for each in seen), 1)
    ships = max(sum(each.is_ours for each in seen), 1)
    enemy = Strength(_ENEMY_HITS, crew * _CREW_HITS / max(foes, 1))
    ours = Strength(crew * _CREW_HITS / ships, foes * _ENEMY_HITS / ships)
    member = Strength(_CREW_HITS, 0)
    return {u.id: enemy if u.is_foe else ours if u.is_ship else member for u in (*seen, unit)}


def situation(fight: NarrativeFight, who: str) -> Situation:
    return _described(narrowed(fight, fight[who]))


def describe(fight: NarrativeFight, who: str) -> Situation:
    """`fight` must hold nothing that is secret from `who`."""
    unit = fight[who]
    aims = aims_of(fight, unit.side)
    named = {each for aim in aims for each in aim.who}
    prospects = _tactics(fight, unit) if unit.is_foe else _actions(fight, unit, named)
    return Situation(
        who, [Place(list(prospects))], _strengths(fight, unit), aims=aims, retreat=RUNS
    )


_described = keeping(describe)


def _chance(fight: NarrativeFight, ship: Unit, check: ShipCheck, margin: int = 0) -> float:
    """A DC that it cannot know is taken to be that of its own ship."""
    if check.dc.base is None:
        own = dc_of(fight, ship, hard=check.hard).base
        # It was made only to be weighed, so it can be changed in place.
        check.dc = check.dc._replace(base=own)
    chance = check.chance(margin)
    if chance is None:
        return max(21 - _USUALLY_NEEDED - 5 * check.hard - margin, 1) / 20
    return chance


@by_identity
def _by_margin(move: Move, is_hard: bool) -> dict[int, list[Outcome]]:
    found: dict[int, list[Outcome]] = {}
    for outcome in move.success:
        if is_hard or not outcome.if_hard:
            found.setdefault(outcome.margin, []).append(outcome)
    return found


def _likely(
    fight: NarrativeFight,
    actor: Unit,
    move: Move,
    check: ShipCheck | None,
    aimed: tuple[str | None, str | None],
    rolls: int = 1,
) -> Consequences:
    ship, by_margin = fight.vessel(actor), _by_margin(move, bool(check and check.hard))
    chances = [_chance(fight, ship, check, n) ** rolls if check else 1.0 for n in by_margin]
    likely = expected(chances, (of_outcomes(fight, actor, o, *aimed) for o in by_margin.values()))
    odds = f"{chances[0]:.0%} to {'hit' if actor.is_foe else 'score'}" if chances else ""
    return tuple(each._replace(words=odds) if each.kind == DAMAGE else each for each in likely)


def _tactics(fight: NarrativeFight, foe: Unit) -> Iterator[Prospect]:
    is_forced, drawn = legality.forced_tactic(foe), legality.drawn_to(fight, foe)
    ships = [drawn] if drawn else [ship.id for ship in fight.our_ships() if not ship.hidden]
    for key, tactic in legality.tactics_of(fight, foe).items():
        is_offered = key != legality.SPECIAL or not foe.sheet.abilities
        is_weighed = is_offered and (is_forced or is_played(tactic))
        if is_weighed and not legality.why_cannot_take(fight, foe, tactic):
            for target in ships if tactic.targeted else [None]:
                yield _tactic(fight, foe, tactic, target, is_forced=bool(is_forced))


def _tactic(
    fight: NarrativeFight, foe: Unit, tactic: Tactic, target: str | None, *, is_forced: bool
) -> Prospect:
    check = None
    if tactic.check and target:
        check = tactic_check(fight, foe, fight[target], hard=tactic.check == "hard")
    likely = _likely(fight, foe, tactic, check, (target, None), tactic.checks)
    if is_forced:
        likely += (Consequence(OFFENCE, foe.id, 10, "it has no choice"),)
    elif tactic in foe.sheet.abilities:
        # Its own ability is what makes it this enemy and no other, so it opens with that.
        likely += (Consequence(OFFENCE, foe.id, 1.6 if fight.round == 1 else 0.4),)
    return Prospect(Pick(foe.id, tactic.key, target), (likely,), is_uncertain=True)


@keyed_by(lambda actor, action: (id(actor.sheet), actor.role, actor.barred, id(action)))
def _best_skills(actor: Unit, action: Action) -> list[str]:
    """The two on file that look likeliest, before any effects are counted."""
    skills = actor.sheet.skills

    def edge(skill: str) -> int:
        is_unfavoured = bool(action.skills) and skill not in action.skills and not action.hard
        return skills[skill] + 3 * (skill == RANGED) - 5 * is_unfavoured

    usable = [skill for skill in skills if not legality.why_cannot_use(actor, action, skill)]
    return sorted(usable, key=edge, reverse=True)[:2]


def _worth_aiming_at(fight: NarrativeFight, foes: list[str], named: set[str]) -> list[str]:
    """The one that looks weakest, and any other that a goal or an effect sets apart."""
    weakest = min(foes, key=lambda who: fight[who].hp or 0, default=None)
    return [who for who in foes if who == weakest or who in named or fight[who].effects][
        :_MOST_TARGETS
    ]


def _actions(fight: NarrativeFight, actor: Unit, named: set[str]) -> Iterator[Prospect]:
    ship = fight.vessel(actor)
    for action in legality.actions_of(fight, actor).values():
        if not (is_played(action) or action.ends) or legality.why_cannot_act(fight, actor, action):
            continue
        choices = _choices(fight, actor, action)
        skills = _best_skills(actor, action)
        if choices is None or not skills:
            continue
        targets: list[str | None] = [None]
        if action.against == "target":
            targets = [*_worth_aiming_at(fight, legality.targets(fight, actor, action), named)]
        for foe in targets:
            attempt = Attempt(actor.id, action, foe)
            is_plain = not (ship.effects or actor.effects or (foe and fight[foe].effects))
            checks = {s: check_for(fight, attempt, s) for s in skills[: 1 if is_plain else 2]}
            skill = skills[0]
            if len(checks) > 1:
                skill = max(checks, key=lambda s: _chance(fight, ship, checks[s]))
            likely = _likely(fight, actor, action, checks[skill], (foe, choices.get("ally")))
            if action.ends and foe:
                likely = _ending(fight, ship, action, foe, _chance(fight, ship, checks[skill]))
            pick = Pick(actor.id, action.key, foe, {**choices, "skill": skill})
            yield Prospect(pick, (likely,), is_uncertain=True)


def _choices(fight: NarrativeFight, actor: Unit, action: Action) -> dict[str, str] | None:
    """Whom it helps and which action it names, or None if there is no one or none."""
    choices = {}
    if action.ally:
        allies = legality.allies(fight, actor, action.ally)
        if not allies:
            return None
        choices["ally"] = max(
            allies, key=lambda who: max(fight[who].sheet.skills.values(), default=0)
        )
    if action.names_action:
        others = (each for each in fight.yet_to_act() if each.id != actor.id)
        theirs = (
            a for each in others for a in legality.actions_of(fight, each).values() if a.scores
        )
        if (named := next(theirs, None)) is None:
            return None
        choices["action"] = named.key
    return choices


def _ending(
    fight: NarrativeFight, ship: Unit, action: Action, foe: str, odds: float
) -> Consequences:
    if action.ends == "held":
        return (Consequence(EXPOSURE, ship.id, -4 * odds, "breaks free"),)
    others = (len(fight.yet_to_act()) - 1) / len(fight.crew())
    share = 0.1 if fight.targetable() else 1
    return (Consequence(EXPOSURE, foe, odds * others * share, "flushes it from cover"),)


def offer(fight: NarrativeFight, who: str, subject: object) -> Situation:
    """Describe spending a Resolve Point after a success, or else using an upgrade."""
    fight = as_known(fight, who)
    actor = fight[who]
    likely = [Consequence(OFFENCE, who, 1)]
    if isinstance(subject, SuccessfulMove) and isinstance(subject.move, Action):
        likely = []
        # The last point is kept, since it is what saves a PC's life.
        if (actor.resolve or 0) + actor.bonus_resolve > 1:
            aimed = subject.target, subject.ally
            likely = [*of_outcomes(fight, actor, subject.move.resolve, *aimed)]
            likely.append(Consequence(OFFENCE, who, -0.6))
    strengths = _strengths(fight, actor)
    return taking_offer(who, (each for each in likely if each.who in strengths), strengths)
