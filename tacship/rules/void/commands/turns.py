"""`ships`: initiative for the Starship Phase."""

from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.turns import require_unended
from tacship.rules.void.mechanics import starship_phase, turns
from tacship.rules.void.mechanics.conditions import pilot
from tacship.rules.void.mechanics.initiative import SHIPS
from tacship.rules.void.mechanics.play import VoidPlay


def ships(play: VoidPlay, words: Words) -> None:
    require_unended(play.fight)
    fleet = {ship.id: ship for ship in play.fight.present_ships()}
    calls = SHIPS.read(play, words, lambda unit: unit.id in fleet)
    if not words:
        words.offer(play.names(lambda unit: unit.id in fleet))
        piloted = [ship for ship in fleet.values() if pilot(play.fight, ship)]
        # The app rolls the others as a phase begins, and those rolls stand.
        asked = [ship for ship in piloted if not play.fight.table.app_rolls_for(ship.side)]
        if piloted and not asked:
            raise Refusal("The app rolls for those ships. To change one: ships NAME TOTAL")
        calls = SHIPS.ask(play, asked)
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
