"""Whom an outcome is `on`."""

from tacship.core.names import slug
from tacship.rules.tactical.actions import provisos
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.modifiers import is_immune
from tacship.rules.tactical.actions.targeting import all_in_reach
from tacship.rules.tactical.content import STATIONS
from tacship.rules.tactical.content.actions import Action, Outcome
from tacship.rules.tactical.mechanics.holds import melee_reach
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import helmers
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def recipients_of(
    play: TacticalPlay, attempt: Attempt, outcome: Outcome, targets: list[str]
) -> list[str]:
    fight = play.fight
    if outcome.on == "self":
        return [attempt.actor]
    if outcome.on == "ship":
        return [fight.vessel(play[attempt.actor]).id]
    if outcome.on == "target":
        return targets
    if outcome.on == "chosen":
        return _chosen_foe(play, attempt, outcome)
    if outcome.on in ("allies", "foes"):
        side, wants_allies = fight[attempt.actor].side, outcome.on == "allies"
        return [unit.id for unit in _in_area(fight, attempt) if (unit.side == side) == wants_allies]
    if outcome.on == "their-ship":
        return list(dict.fromkeys(fight.vessel(play[who]).id for who in targets))
    aboard = those_aboard(play, attempt, outcome.on, targets)
    return [who for who in aboard if not is_immune(attempt, fight[who])]


def those_aboard(play: TacticalPlay, attempt: Attempt, which: str, ships: list[str]) -> list[str]:
    """Return those aboard some ships whom an `on` or `saved_by` means, or else the ships."""
    fight = play.fight
    if which == "one-aboard":
        return [who for ship in ships for who in provisos.one_aboard(play, attempt, ship)]
    if which in STATIONS:
        seats = ((play[who], helmers(fight, play[who])) for who in ships)
        return [
            seated[station.id].id
            for ship, seated in seats
            for station in ship.stations
            if station.kind == which and station.id in seated
        ]
    if which == "helmer":
        vessels = dict.fromkeys(fight.vessel(play[who]).id for who in ships)
        return [who for ship in vessels for who in attempt.unseated.get(ship, ())]
    if which == "crew":
        aboard = [unit for who in ships for unit in fight.aboard(fight[who])]
    elif which == "helmers":
        aboard = [unit for who in ships for unit in helmers(fight, fight[who]).values()]
    else:
        return ships
    return [unit.id for unit in provisos.meant_aboard(fight, attempt, aboard)]


def _chosen_foe(play: TacticalPlay, attempt: Attempt, outcome: Outcome) -> list[str]:
    """Ask once for a foe that is near enough. With no `within`, that is within its reach."""
    fight, key = play.fight, f"within {outcome.within}"
    if key not in attempt.picked:
        user = attempt.source(fight)
        most = outcome.within
        if most is None:
            most = 0 if user.in_space else melee_reach(user)
        aimed = Attempt(attempt.actor, Action(name=attempt.action.name, target="foe", range=most))
        foes = {slug(fight[who].name): who for who in all_in_reach(fight, aimed)}
        prompt, first = f"{attempt.action.name}: which foe", next(iter(foes), None)
        attempt.picked[key] = [play.choose(prompt, "foe", foes, default=first)] if foes else []
    return attempt.picked[key]


def _in_area(fight: TacticalFight, attempt: Attempt) -> list[Unit]:
    """Return all others who are in its area, whether or not it catches them."""
    user, template = attempt.source(fight), attempt.template
    if template:
        aboard = (unit for unit in fight.aboard(fight.vessel(user)) if unit.is_creature)
        inside = [unit for unit in aboard if template.catches(fight.space(unit))]
    else:
        inside = [unit for unit in fight.present() if unit.is_ship and unit.zone in attempt.zones]
    return [unit for unit in inside if unit.id != user.id and not is_immune(attempt, unit)]
