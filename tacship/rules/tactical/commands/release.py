"""`release`: taking a readied action, as a reaction."""

from tacship.core.commands.targets import maybe_who
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.kits.decks.destinations import goals, named_before, read_goal, steer_on_deck
from tacship.kits.decks.plan import read_square
from tacship.kits.sf2e.gear import grenade_names
from tacship.rules.tactical.actions import available, gear, legality
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.special_rules.preparing import STRIDE
from tacship.rules.tactical.commands.use import strike_for, take
from tacship.rules.tactical.content import SPELLS
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.movement import walk
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import Prepared, TacticalFight, Unit


def release(play: TacticalPlay, words: Words) -> None:
    holder = play[play.who or _read_holder(play, words)]
    held = holder.readied
    if held is None:
        raise Refusal(f"{holder.name} has no action readied")
    giver = play.detach(holder.id, lambda effect: effect.payload == held)[0].source
    attempt = _held_attempt(play.fight, holder, held)
    if attempt.action.key == "strike":
        attempt = strike_for(play, words, holder) or attempt
    attempt.numbers, attempt.words = {**held.numbers}, {**held.words}
    attempt.readied_after = held.attacks
    if giver and giver != holder.id and giver in play.fight.combatants:
        play.log(f"{play.called(holder.id)} follows {play.called(giver)}'s directive", "accent")
    else:
        play.log(f"{play.called(holder.id)} takes a readied action", "accent")
    if attempt.action is STRIDE:
        _stride(play, attempt, words)
        return
    target = play.fight.combatants.get(held.target or "")
    take(play, attempt, words, target.id if target and not target.out else None)


def _read_holder(play: TacticalPlay, words: Words) -> str:
    def holds(unit: Unit) -> bool:
        return unit.readied is not None and not unit.out

    holders = play.names(holds)
    if not holders:
        raise Refusal("No one has an action readied: use ready ACTION")
    word = words.peek()
    is_square = word and read_square(word.text) and slug(word.text) not in holders
    if not is_square and (named := maybe_who(play, words, holds)):
        return named
    return play.choose("Whose readied action", "combatant", holders)


def _held_attempt(fight: TacticalFight, holder: Unit, held: Prepared) -> Attempt:
    known = (
        *available.granted(fight, holder),
        *available.elsewhere(fight, holder),
        Attempt(holder.id, STRIDE),
    )
    attempt = next((each for each in known if each.key == held.action), None)
    if attempt:
        return attempt
    key = slug(held.name)
    if holder.is_creature and key in grenade_names():
        return Attempt(holder.id, gear.grenade(key))
    if holder.is_creature and key in SPELLS:
        return Attempt(holder.id, SPELLS[key])
    # Failing those, it is one that the GM named in quotes.
    return Attempt(holder.id, Action(name=held.name, target="self"))


def _stride(play: TacticalPlay, attempt: Attempt, words: Words) -> None:
    fight, actor = play.fight, play[attempt.actor]
    play.forbid(legality.why_not(fight, attempt))
    goal, beside = read_goal(words, fight.vessel(actor), goals(fight, actor))
    legality.pay(play, attempt)
    walk(play, actor.id, goal, beside=beside, readied=True)


def steer(play: TacticalPlay, line: str, dx: int, dy: int) -> str | None:
    """Return the line after an arrow key, which moves the end of a readied Stride."""
    head, _, tail = line.partition("release")
    typed = tail.split()
    square = typed.pop() if typed and read_square(typed[-1]) else ""
    named = named_before(play.fight, " ".join(typed) or head)
    holders = [u for u in play.fight.present() if u.readied and named in (None, u.id)]
    if len(holders) != 1 or not (held := holders[0].readied) or held.action != f"/{STRIDE.key}":
        return None
    goal = steer_on_deck(play.fight, holders[0], square, dx, dy)
    return " ".join([f"{head}release", *typed, goal])
