"""A threat's routine and the crew's actions in the co-pilot's common terms."""

from collections.abc import Iterable, Iterator

from tacship.core.caching import by_identity
from tacship.core.commands.options import Pick
from tacship.core.commands.prospects import (
    DAMAGE,
    FLED,
    OFFENCE,
    Consequence,
    Consequences,
    Place,
    Prospect,
    Situation,
    Strength,
    even_match,
    expected,
    scaled,
    taking_offer,
)
from tacship.core.goals.aims import aims_of
from tacship.core.state.statistics import Stat
from tacship.kits.d20.checks import Roll
from tacship.kits.knowledge import as_side_knows
from tacship.kits.sf2e.checks import BASIC_SAVE, STRIKE
from tacship.kits.sf2e.consequences import (
    USUALLY_NEEDED,
    degree_chances,
    mean_damage,
    of_effect,
    of_outcome,
    of_reroll,
    typical,
)
from tacship.kits.sf2e.levels import numbers_for
from tacship.rules.cinematic.actions import attempt as attempts
from tacship.rules.cinematic.actions.attempt import Attempt
from tacship.rules.cinematic.actions.options import ROUTINE
from tacship.rules.cinematic.content import AID, SHIPS_AI
from tacship.rules.cinematic.content.actions import Action, Outcome
from tacship.rules.cinematic.state.fight import Aiding, CinematicFight, Complication, Unit
from tacship.rules.cinematic.state.sheet import Sheet

_MOST_TARGETS = 6
#: In rounds of the crew's work: what a complication that lasts until it is cleared costs them.
_COMPLICATION = 0.4


@by_identity
def _outward(foe: Unit) -> Unit:
    return foe.but(sheet=_outward_sheet(foe.sheet, foe.is_ship), sp=0)


@by_identity
def _outward_sheet(sheet: Sheet, is_ship: bool) -> Sheet:
    """A hazard keeps a 0 for each defence that it has, which says what can be tried on it."""
    defences = ("ac", "fortitude", "reflex", "will", "perception")
    has = {key: 0 for key in defences if not is_ship and sheet.on_file(key) is not None}
    return Sheet(name=sheet.name).but(**has)


def as_known(fight: CinematicFight, who: str) -> CinematicFight:
    return as_side_knows(fight, fight[who].side, _outward)


def _strengths(fight: CinematicFight, unit: Unit) -> dict[str, Strength]:
    ship = fight.vessel(unit)
    each = mean_damage(numbers_for(ship.sheet.level or 1).damage)
    crew = [] if unit.is_threat else fight.crew()
    strengths = dict.fromkeys(fight.combatants, Strength(each, each))
    foes = [foe.id for foe in fight.foes_of(unit)]
    seen = {u.id for u in fight.combatants.values() if u.side == unit.side}.union(foes)
    strengths |= even_match({ship.id: each * max(len(crew), 1)}, foes)
    return {who: strength for who, strength in strengths.items() if who in seen}


def situation(fight: CinematicFight, who: str) -> Situation | None:
    if fight[who].out or not fight[who].actions:
        return None
    fight = as_known(fight, who)
    unit = fight[who]
    if unit.is_threat:
        routine = Consequence(OFFENCE, who, 1, "its routine")
        prospects = [Prospect(Pick(who, ROUTINE), ((routine,),), ends_turn=True)]
    else:
        actions = attempts.actions_of(fight, unit).values()
        prospects = [each for action in actions for each in _prospects(fight, unit, action)]
    return Situation(
        who,
        [Place(prospects)],
        _strengths(fight, unit),
        actions=unit.actions,
        aims=aims_of(fight, unit.side),
        retreat=FLED if unit.kind == "enemies" else "",
    )


def _prospects(fight: CinematicFight, actor: Unit, action: Action) -> Iterator[Prospect]:
    is_bounded = action.cost or action.key == SHIPS_AI
    if not is_bounded or action.cost > actor.actions:
        return
    skills = [skill for skill in action.skills if actor.sheet.on_file(skill) is not None]
    if action.skills and not skills:
        return
    skill = attempts.skill_for(fight, Attempt(actor.id, action)) if skills else ""
    if attempts.why_not(fight, Attempt(actor.id, action, None, skill)):
        return
    own = actor.sheet.skills
    choices = {"skill": max(own, key=own.__getitem__)} if action.key == AID and own else {}
    for target in _targets(fight, actor, action):
        attempt = Attempt(actor.id, action, target, skill)
        by_attacks = tuple(_likely(fight, attempt, n) for n in range(3 if action.is_attack else 1))
        yield Prospect(
            Pick(actor.id, action.key, target, choices),
            by_attacks,
            action.cost,
            attacks=action.is_attack,
            times=3 if action.is_attack else 1,
            is_uncertain=bool(action.outcomes),
        )


def _targets(fight: CinematicFight, actor: Unit, action: Action) -> list[str | None]:
    if action.aim not in ("foe", "ally", "friend"):
        return [None]
    if action.key == SHIPS_AI:
        return [actor.id]
    found = [unit.id for unit in attempts.candidates(fight, actor, action)]
    if action.aim != "ally":
        return [*found[:_MOST_TARGETS]]
    # Help goes to whoever is next to act.
    order = [slot.who for slot in fight.order.slots]
    start = order.index(actor.id) if actor.id in order else 0
    return [*[who for who in order[start:] + order[:start] if who in found][:1]]


def _needed(fight: CinematicFight, attempt: Attempt) -> int:
    """What the d20 needs. A foe is taken to have the usual defences for the party's level."""
    action, level = attempt.action, fight.ship.sheet.level
    dc = attempts.dc_for(fight, attempt)
    if action.save:
        return USUALLY_NEEDED + 2 if dc.total is None else dc.total - typical(level or 1, "save")
    modifier = attempts.modifier_for(fight, attempt)
    if attempt.target and (action.is_attack or action.against):
        is_ac = action.is_attack or action.against == "ac"
        usual = level and (typical(level, "ac") if is_ac else 10 + typical(level, "save"))
        dc = Stat(usual or None, dc.modifiers)
    if dc.total is None or modifier.total is None:
        return USUALLY_NEEDED + dc.bonus - modifier.bonus
    return dc.total - modifier.total


def _likely(fight: CinematicFight, attempt: Attempt, more_attacks: int) -> Consequences:
    action, actor = attempt.action, fight[attempt.actor]
    if action.key == AID:
        is_aiding = any(isinstance(effect.payload, Aiding) for effect in actor.effects)
        aided = Consequence(OFFENCE, str(attempt.target), 0.08, "+1 to their check")
        return () if is_aiding or not actor.sheet.skills else (aided,)
    targets = [fight[attempt.target]] if attempt.target else [fight.ship]
    if action.aim == "all":
        targets = [foe for foe in fight.foes_of(actor) if foe.is_ship]
    chances: tuple[float, ...] = (0, 0, 1, 0)
    if action.is_attack or action.save or action.skills:
        penalty = 5 * (min(actor.attacks + more_attacks, 2) - min(actor.attacks, 2))
        chances = degree_chances(_needed(fight, attempt) + penalty)
    damage = attempts.damage_of(fight, attempt)
    mean = mean_damage(damage) if damage else float(damage == "")
    results = []
    for outcomes, share in zip(
        action.by_degree, BASIC_SAVE if action.save else STRIKE, strict=True
    ):
        result = list(_of_outcomes(fight, attempt, outcomes, targets))
        result += (Consequence(DAMAGE, each.id, mean * share) for each in targets if mean * share)
        results.append(result)
    return expected((*chances, 1), (*results, _of_outcomes(fight, attempt, action.effect, targets)))


def _of_outcomes(
    fight: CinematicFight, attempt: Attempt, outcomes: Iterable[Outcome], targets: list[Unit]
) -> Iterator[Consequence]:
    actor, name = fight[attempt.actor], attempt.action.name
    for outcome in outcomes:
        recipients = targets if outcome.on in ("target", "ally") else [fight.ship]
        if outcome.on in ("self", "foes"):
            foes = [foe for foe in fight.foes_of(actor) if foe.is_ship]
            recipients = [actor] if outcome.on == "self" else foes
        for number, to in enumerate(recipients):
            # Its clocks move once, however many it falls on.
            once = outcome.but(tick=()) if number else outcome
            yield from of_outcome(fight, once, name, actor.id, to)
            if outcome.complication:
                yield from _of_complication(to, outcome.complication, outcome.bonus, 1)
            if outcome.clear == "complication":
                held = (each for each in to.effects if isinstance(each.payload, Complication))
                for effect in list(held)[:1]:
                    yield from _of_complication(to, f"ends {effect.name}", effect.bonus, -1)
        for threat in fight.threats_called(outcome.skip) if outcome.skip else ():
            if not threat.hidden:
                yield Consequence(OFFENCE, threat.id, -1, f"{threat.name} loses a turn")


def _of_complication(to: Unit, words: str, bonus: dict[str, int], sign: int) -> list[Consequence]:
    harm = scaled(of_effect(to, "", 1, bonus), 2) or [Consequence(OFFENCE, to.id, -_COMPLICATION)]
    return [each._replace(words=words) for each in scaled(harm, sign)]


def offer(_: CinematicFight, who: str, subject: object) -> Situation:
    """Describe the reroll of a check, or else Aid that has been prepared."""
    likely = (Consequence(OFFENCE, who, 1),)
    return taking_offer(
        who, of_reroll(subject, who) if isinstance(subject, Roll) else likely, {who: Strength(1, 1)}
    )
