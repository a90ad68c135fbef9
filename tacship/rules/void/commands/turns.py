"""The verbs that drive the order of play, and `roll`."""

from tacship.core.commands.words import Words, find
from tacship.core.gm_commands.roster import close_fight, read_outcome
from tacship.core.state.fight import PARTY
from tacship.core.turns import require_unended
from tacship.core.views.wording import OUTCOMES
from tacship.rules.void.mechanics import starship_phase, turns
from tacship.rules.void.mechanics.conditions import WRECKED, pilot
from tacship.rules.void.mechanics.initiative import SHIPS
from tacship.rules.void.mechanics.play import VoidPlay


def next_(play: VoidPlay, words: Words) -> None:
    play.answers.typed.extend(words.rest())
    turns.next_turn(play)


def ships(play: VoidPlay, words: Words) -> None:
    require_unended(play.fight)
    fleet = {ship.id: ship for ship in starship_phase.ships_in(play.fight)}
    calls = SHIPS.read(play, words, lambda unit: unit.id in fleet)
    if not words:
        words.offer(play.names(lambda unit: unit.id in fleet))
        calls = SHIPS.ask(play, [ship for ship in fleet.values() if pilot(play.fight, ship)])
    totals = {}
    for call in calls:
        total, how = SHIPS.total(play, call)
        totals[call.who] = total
        news = f"ship initiative {total}{play.if_ours(call.who, how)}"
        when = "" if play.fight.in_phase else " for the coming Starship Phase"
        play.log(f"{play.called(call.who)}: {news}{when}", "dim")
    if play.fight.in_phase:
        starship_phase.reorder(play, totals)
        turns.next_turn(play)
    else:
        kept = (pair for pair in play.fight.called if pair[0] not in totals)
        play.update(called=(*totals.items(), *kept))


def end(play: VoidPlay, words: Words) -> None:
    """A wreck counts as beaten."""
    foes = [u for u in play.everyone() if u.side != PARTY and (u.is_ship or u.is_creature)]
    wrecks = {unit.id for unit in foes if unit.has(WRECKED)}
    left = [unit for unit in foes if play.fight.vessel(unit).id not in wrecks]
    evident = not words and wrecks and all(unit.out for unit in left)
    # A wreck can be destroyed or can surrender, but it cannot flee.
    fleeing = (word := words.peek()) is not None and find(word.text, OUTCOMES) == "fled"
    outcome = read_outcome(play, words, left if fleeing else foes)
    close_fight(play, "destroyed" if evident and outcome == "ended" else outcome)
