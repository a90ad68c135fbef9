"""An enemy taking its tactic."""

from tacship.rules.narrative.actions import upgrades
from tacship.rules.narrative.actions.legality import tactic_barrier
from tacship.rules.narrative.actions.outcomes import Deed, carry_out
from tacship.rules.narrative.content.actions import Tactic
from tacship.rules.narrative.mechanics.checks import ShipCheck, check_against, roll
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.mechanics.statistics import skill_bonus
from tacship.rules.narrative.state.fight import NarrativeFight, Unit, mark_of


def tactic_check(fight: NarrativeFight, foe: Unit, ship: Unit, *, hard: bool) -> ShipCheck:
    """The check of a tactic, after all that the crew did last round to spoil it."""
    marks = {mark_of(effect) for effect in foe.effects if effect.vs in (None, ship.id)}
    hard = hard or "guarded" in marks or bool(ship.marked("guarded"))
    return check_against(fight, skill_bonus(fight, foe, ship), ship, marks, hard=hard)


def drawn_to(fight: NarrativeFight, foe: Unit) -> str | None:
    """The ship that has drawn its fire."""
    ships = [ship.id for ship in fight.our_ships()]
    return next((effect.vs for effect in foe.marked("drawn") if effect.vs in ships), None)


def ship_barrier(fight: NarrativeFight, foe: Unit, ship: Unit) -> str | None:
    """Why it cannot aim a tactic at this ship."""
    drawn = drawn_to(fight, foe)
    if drawn and drawn != ship.id:
        return f"{fight[drawn].name} has drawn {foe.name}'s fire"
    return f"{ship.name} is {ship.out}" if ship.out else None


def take(play: NarrativePlay, foe: str, tactic: Tactic, ship: str | None, *, hard: bool) -> None:
    """`ship` is the PC ship that it is aimed at, and `hard` the GM's declaring the Hard DC."""
    play.forbid(play.fight.halted)
    play.forbid(tactic_barrier(play.fight, play[foe], tactic))
    label = f"{play.called(foe)}: {tactic.name}"
    if ship is not None:
        play.forbid(ship_barrier(play.fight, play[foe], play[ship]))
        play.aim(play[foe].side, ship)
        label += f" at {play.called(ship)}" * (len(play.fight.our_ships()) > 1)
    play.change(foe, tactic=tactic.name)
    if tactic.per_fight:
        play.spend(foe, tactic.key)

    deed = Deed(tactic, foe, ship)
    if ship is None or tactic.check is None:
        play.log(label, "strong")
    else:
        hard = hard or tactic.check == "hard"
        check = tactic_check(play.fight, play[foe], play[ship], hard=hard)
        deed.margin, deed.hard = _roll_all(play, label, tactic, check), check.hard
    occasion = f"{tactic.name} would land"
    if deed.margin < 0 or (ship and upgrades.displaced(play, ship, occasion)):
        return
    if tactic.lockout:
        play.update(lockouts={**play.fight.lockouts, tactic.key: play.fight.round + tactic.lockout})
    carry_out(play, deed, tactic.success)


def _roll_all(play: NarrativePlay, label: str, tactic: Tactic, check: ShipCheck) -> int:
    """The margin of the worst check. After a failure the rest are not asked for."""
    margins: list[int] = []
    for number in range(1, tactic.checks + 1):
        if min(margins, default=0) >= 0 or play.answers.typed:
            counted = f" {number}/{tactic.checks}" * (tactic.checks > 1)
            margins.append(roll(play, label + counted, check))
    would_hit = any(outcome.hits and outcome.to == "target" for outcome in tactic.success)
    if would_hit and min(margins) >= 0:
        occasion = f"{tactic.name} would hit"
        again = upgrades.rerolled(play, check.ship, "quantum-defender", occasion, label, check)
        margins[-1] = margins[-1] if again is None else again
    return min(margins)
