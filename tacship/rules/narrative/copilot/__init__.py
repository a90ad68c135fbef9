"""Simple tactics under the narrative rules, for suggested turns and the forecast."""

from collections.abc import Iterator
from operator import itemgetter

from tacship.core.commands.options import Pick
from tacship.core.copilot import Copilot, FightStatus
from tacship.rules.narrative.actions import legality
from tacship.rules.narrative.actions.attempt import Attempt, check_for
from tacship.rules.narrative.actions.options import action_options, tactic_options
from tacship.rules.narrative.content import TACTICS, UPGRADES
from tacship.rules.narrative.content.actions import Action, Tactic
from tacship.rules.narrative.state.fight import NarrativeFight, Unit

#: How often a check tends to succeed. The party's real DCs are not an enemy's to know.
_ODDS = {None: 1.0, "average": 0.6, "either": 0.6, "hard": 0.35}
#: In hits: the worth of a tactic that deals none, and the bonus for an enemy's special ability.
_HINDRANCE, _SPECIAL_BONUS = 0.1, 0.3
#: In successes: mending or freeing the ship comes before any attack.
_URGENT = 10
#: The upgrades that work, or do nothing in a fight, without anyone choosing to use them.
_PASSIVE_UPGRADES = ("ablative-plating", "drift-engine-upgrade", "expansion-bay", "tractor-beam")


def _is_low(ship: Unit) -> bool:
    return 2 * (ship.hp or 0) <= (ship.sheet.hp or 0)


def _considers_tactic(tactic: Tactic) -> bool:
    """Whether the co-pilot considers a tactic. Of a GM's own, it can value only hits or repairs."""
    if any(outcome.mark in ("boarded", "fleeing") for outcome in tactic.success):
        return False
    standard = tactic.key in TACTICS
    return any(standard or outcome.hits or outcome.heal for outcome in tactic.success)


def _tactic_worth(foe: Unit, tactic: Tactic) -> float:
    if any(outcome.heal for outcome in tactic.success) and not tactic.targeted:
        return 1 if _is_low(foe) else 0
    dealt = sum(outcome.hits for outcome in tactic.success if outcome.to == "target")
    taken = sum(outcome.hits for outcome in tactic.success if outcome.to == "self")
    if taken >= (foe.hp or 0):
        return -1
    if not dealt:
        return _HINDRANCE
    odds = _ODDS[tactic.check] ** tactic.checks
    return odds * (dealt - taken / 2) + (_SPECIAL_BONUS if tactic in foe.sheet.abilities else 0)


def _tactics(fight: NarrativeFight, foe: Unit) -> Iterator[Pick]:
    forced = legality.forced_tactic(foe)
    known = (
        each for each in tactic_options(fight, foe.id) if forced or _considers_tactic(each.tactic)
    )
    for option in sorted(known, key=lambda each: -_tactic_worth(foe, each.tactic)):
        if not option.why_not:
            yield option.pick(next(iter(option.targets), None))


def _considers_action(action: Action) -> bool:
    mends = any(outcome.heal for outcome in action.success)
    return action.ally is None and (action.scores or mends or action.ends is not None)


def _action_worth(fight: NarrativeFight, attempt: Attempt, skill: str) -> float:
    """The expected number of successes. An urgent repair or escape counts as many."""
    check, action = check_for(fight, attempt, skill), attempt.action

    def odds(margin: int) -> float:
        # An unknown DC is left for the rules to ask for.
        found = check.chance(margin)
        return 1 if found is None else found

    if action.scores:
        return sum(each.successes * odds(each.margin) for each in action.success)
    needed = action.ends or _is_low(fight.vessel(fight[attempt.actor]))
    return _URGENT * odds(0) if needed else 0


def _actions(fight: NarrativeFight, actor: Unit) -> Iterator[Pick]:
    valued = []
    for option in action_options(fight, actor.id):
        if not _considers_action(option.action) or option.why_not:
            continue
        foe = min(option.targets, key=lambda who: fight[who].hp or 0, default=None)
        for skill in actor.sheet.skills:
            if not legality.why_cannot_use(actor, option.action, skill):
                worth = _action_worth(fight, Attempt(actor.id, option.action, foe), skill)
                valued.append((worth, option.pick(foe, skill=skill)))
    return (pick for worth, pick in sorted(valued, key=itemgetter(0), reverse=True) if worth)


def moves(fight: NarrativeFight) -> Iterator[Pick]:
    for foe in fight.awaiting_tactic():
        yield from _tactics(fight, foe)
    if not fight.awaiting_tactic():
        for actor in fight.yet_to_act():
            yield from _actions(fight, actor)


def no_enemy_up(fight: NarrativeFight) -> str | None:
    if fight.halted or fight.awaiting_tactic():
        return fight.halted
    return "No enemy owes a tactic this round"


def standing(fight: NarrativeFight) -> FightStatus:
    lost = not fight.our_ships() or fight.outcome == "defeated"
    won = not lost and (not fight.foes() or fight.outcome == "held out")
    return FightStatus(won, lost, nearly_lost=(fight[fight.us].hp or 0) <= 1)


def gaps(fight: NarrativeFight) -> Iterator[str]:
    working = [unit for unit in fight.crew() if unit.role]
    if not working:
        yield "a crew member with a role"
    yield from (f"{unit.name}'s skills" for unit in working if not unit.sheet.skills)


def left_out(fight: NarrativeFight) -> Iterator[tuple[str, str]]:
    for foe in fight.foes():
        for tactic in legality.tactics_of(fight, foe).values():
            if not _considers_tactic(tactic) and tactic.key != legality.SPECIAL:
                yield foe.name, tactic.name
    for ship in fight.our_ships():
        roles = {"any", *(unit.role for unit in fight.crew() if unit.aboard == ship.id)}
        actions = (each for each in legality.actions_aboard(ship).values() if each.role in roles)
        yield from ((ship.name, action.name) for action in actions if not _considers_action(action))
        optional = (key for key in ship.sheet.upgrades if key not in _PASSIVE_UPGRADES)
        yield from ((ship.name, UPGRADES[key].name) for key in optional)


COPILOT = Copilot[NarrativeFight](
    moves=moves,
    no_enemy_up=no_enemy_up,
    standing=standing,
    opponents=NarrativeFight.all_foes,
    gaps=gaps,
    left_out=left_out,
    nearly_lost_label="Down to 1 HP",
    destroyed_label="Disabled",
    tactics=(
        "Enemies take the tactic likeliest to hit, and repair at half HP. The crew go for "
        "successes against the weakest enemy with the skills on file, and patch the hull at half "
        "HP. No one flees, boards, aids, or spends a Resolve Point."
    ),
)
