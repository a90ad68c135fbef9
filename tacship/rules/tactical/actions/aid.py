"""Aid's reaction: offering it as an ally is about to roll, and the bonus that it gives."""

from tacship.core.commands.react_clauses import called_for
from tacship.core.commands.words import Word
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Modifier
from tacship.core.state.statistics import Stat, highest
from tacship.kits.d20.rolls import is_d20_result, read_d20
from tacship.kits.sf2e.checks import Degree, check
from tacship.kits.sf2e.conditions import modifiers
from tacship.rules.tactical.actions import legality
from tacship.rules.tactical.actions.adjustments import adjust
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content import BASIC_ACTIONS
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.statistics import check_modifier
from tacship.rules.tactical.state.fight import AID, TacticalFight, Unit

#: By degree. Better training adds its `extra` to a critical success.
_BONUSES = (-1, 0, 1, 2)


def aided(play: TacticalPlay, attempt: Attempt, modifier: Stat) -> Stat:
    """Offer each Aid prepared for the check about to be made. Return its modifier with theirs."""
    actor, bonuses, was_asked = play[attempt.actor], [], False
    for aid in _prepared_for(play.fight, actor):
        if legality.why_not(play.fight, aid):
            continue
        own = _own_modifier(play.fight, aid, attempt, modifier)
        named, words = called_for(play, [aid])
        if named is None:
            occasion = f"{actor.name} is about to roll {attempt.action.name}"
            about = f"{own.label} against DC {aid.action.dc}, for +1, or more on a critical success"
            if play.offer(occasion, [f"{play[aid.actor].name}: Aid"], about) is None:
                continue
            was_asked = True
        with play.answers.given(words):
            bonuses.append(Modifier(_roll(play, aid, own), "Aid", "circumstance"))
    change = modifier.plus(bonuses).bonus - modifier.bonus
    if not change:
        return modifier
    typed = play.answers.typed
    if was_asked and typed and _is_total(typed[0]):
        # A typed total is never adjusted, and this one was typed before the bonus was known.
        play.log(f"{GM_ONLY}{typed[0].text} was typed before the Aid, so it is asked again", "dim")
        typed.clear()
    return modifier.plus(bonuses)._replace(label=f"{modifier.label} (with {change:+} Aid)")


def _is_total(word: Word) -> bool:
    return is_d20_result(word) and word.text[0].isdecimal() and read_d20(word).total is not None


def _prepared_for(fight: TacticalFight, ally: Unit) -> list[Attempt]:
    """Return the reactions of those on its deck who have prepared to Aid it."""
    found = []
    for unit in fight.aboard(fight.vessel(ally)):
        for held in unit.prepared:
            if held.action == AID and held.target == ally.id:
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


def _roll(play: TacticalPlay, aid: Attempt, modifier: Stat) -> int:
    """Spend the reaction and the preparation, make the check, and return the bonus."""
    helper, ally = aid.actor, aid.targets[0]
    legality.pay(play, aid)
    used = [held for held in play[helper].prepared if (held.action, held.target) == (AID, ally)]
    play.detach(helper, lambda effect: effect.payload in used)
    label = f"{play.called(helper)}: Aid ({play.called(ally)})"
    roll = check(play, label, helper, modifier, Stat(aid.action.dc))
    play.log(f"{label}{roll.worded(play, helper, helper)}: {roll.degree}")
    bonus = _BONUSES[roll.degree]
    if roll.degree is Degree.CRITICAL_SUCCESS and "training" in aid.words:
        bonus += aid.action.harder[aid.words["training"]].extra
    if bonus:
        gain = f"{play.called(ally)}: {bonus:+} circumstance to this check"
        play.log(gain, "good" if bonus > 0 else "warning")
    return bonus
