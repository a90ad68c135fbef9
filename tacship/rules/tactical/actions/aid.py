"""Aid's reaction: who has prepared it for an ally, and what they roll."""

from collections.abc import Iterator
from functools import partial

from tacship.core.state.statistics import Stat, highest
from tacship.kits.sf2e.aid import Helper, with_aid
from tacship.kits.sf2e.conditions import modifiers
from tacship.rules.tactical.actions import legality
from tacship.rules.tactical.actions.adjustments import adjust
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content import BASIC_ACTIONS
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.statistics import check_modifier
from tacship.rules.tactical.state.fight import AID, TacticalFight, Unit


def aided(play: TacticalPlay, attempt: Attempt, modifier: Stat) -> Stat:
    """Offer each Aid prepared for the check about to be made. Return its modifier with theirs."""
    if not (prepared := _prepared_for(play.fight, play[attempt.actor])):
        return modifier
    helpers = _helpers(play, attempt, modifier, prepared)
    return with_aid(play, attempt.actor, attempt.action.name, modifier, helpers)


def _helpers(
    play: TacticalPlay, attempt: Attempt, theirs: Stat, prepared: list[Attempt]
) -> Iterator[Helper]:
    for aid in prepared:
        if not legality.why_not(play.fight, aid):
            own = _own_modifier(play.fight, aid, attempt, theirs)
            harder = aid.action.harder.get(aid.words.get("training", ""))
            extra, spend = harder.extra if harder else 0, partial(_spend, play, aid)
            yield Helper(aid.actor, aid.action, own, aid.action.dc, extra, spend)


def _spend(play: TacticalPlay, aid: Attempt) -> None:
    """Spend the reaction and the preparation."""
    legality.pay(play, aid)
    prepared = play[aid.actor].prepared
    used = [held for held in prepared if (held.action, held.target) == (AID, aid.targets[0])]
    play.detach(aid.actor, lambda effect: effect.payload in used)


def _prepared_for(fight: TacticalFight, ally: Unit) -> list[Attempt]:
    """Return the reactions of those on its deck who have prepared to Aid it."""
    found = []
    for unit in fight.combatants.values():
        for held in unit.prepared:
            is_for_it = held.action == AID and held.target == ally.id
            if is_for_it and unit in fight.aboard(fight.vessel(ally)):
                action = BASIC_ACTIONS["aid"].but(cost="reaction")
                aid = Attempt(unit.id, action, None, [ally.id], {**held.numbers}, {**held.words})
                adjust(fight, aid)
                found.append(aid)
    return found


def _own_modifier(fight: TacticalFight, aid: Attempt, attempt: Attempt, theirs: Stat) -> Stat:
    """Return the skill that was named, or else what the ally rolls, or the helper's best attack."""
    helper, field = fight[aid.actor], aid.words.get("skill", theirs.field)
    is_attack = attempt.action.attack is not None and "skill" not in aid.words
    if field and not (is_attack and helper.sheet.on_file(field) is None):
        return check_modifier(fight, helper, field)
    attacks = [s.attack for s in helper.sheet.strikes if isinstance(s.attack, int)]
    if not attacks:
        return check_modifier(fight, helper, field or "attack")
    best = highest(Stat(attack, label="attack") for attack in attacks)
    return best.plus(modifiers(fight, helper, ("attack", "checks")))
