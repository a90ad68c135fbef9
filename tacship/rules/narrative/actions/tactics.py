"""An enemy taking its tactic."""

from tacship.rules.narrative.actions import upgrades
from tacship.rules.narrative.actions.legality import why_cannot_aim, why_cannot_take
from tacship.rules.narrative.actions.outcomes import SuccessfulMove, carry_out, preview_stakes
from tacship.rules.narrative.content.actions import Tactic
from tacship.rules.narrative.mechanics.checks import ShipCheck, check_against, roll
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.mechanics.statistics import skill_bonus
from tacship.rules.narrative.state.fight import NarrativeFight, Unit, mark_of


def tactic_check(fight: NarrativeFight, foe: Unit, ship: Unit, *, hard: bool) -> ShipCheck:
    """Build a tactic's check, with the effects that the crew put on the enemy or their ship."""
    marks = {mark_of(effect) for effect in foe.effects if effect.vs in (None, ship.id)}
    hard = hard or "guarded" in marks or bool(ship.marked("guarded"))
    return check_against(fight, skill_bonus(fight, foe, ship), ship, marks, hard=hard)


def take(play: NarrativePlay, foe: str, tactic: Tactic, ship: str | None, *, hard: bool) -> None:
    """Take a tactic against a PC ship, or none. With `hard`, the GM declares the Hard DC."""
    play.forbid(play.fight.halted)
    play.forbid(why_cannot_take(play.fight, play[foe], tactic))
    label = f"{play.called(foe)}: {tactic.name}"
    if ship is not None:
        play.forbid(why_cannot_aim(play.fight, play[foe], play[ship]))
        play.aim(play[foe].side, ship)
        name = play.called(ship)
        if len(play.fight.our_ships()) > 1:
            label += f" at {name}"
    play.credit((foe, tactic.name, ""))
    play.change(foe, tactic=tactic.name)
    if tactic.per_fight:
        play.spend(foe, tactic.key)

    result = SuccessfulMove(tactic, foe, ship)
    if ship is None or tactic.check is None:
        play.log(label, "strong")
    else:
        preview_stakes(play, tactic)
        hard = hard or tactic.check == "hard"
        check = tactic_check(play.fight, play[foe], play[ship], hard=hard)
        result.margin, result.hard = _roll_all(play, label, tactic, check), check.hard
    occasion = f"{play.ability(foe, tactic.name, 'A tactic')} would land"
    if result.margin < 0 or (ship and upgrades.displaced(play, ship, occasion)):
        return
    if tactic.lockout:
        play.update(lockouts={**play.fight.lockouts, tactic.key: play.fight.round + tactic.lockout})
    carry_out(play, result, tactic.success)


def _roll_all(play: NarrativePlay, label: str, tactic: Tactic, check: ShipCheck) -> int:
    """Roll a tactic's checks, and return the worst margin. A failure stops the asking."""
    margins: list[int] = []
    for number in range(1, tactic.checks + 1):
        if min(margins, default=0) >= 0 or play.answers.typed:
            counted = f" {number}/{tactic.checks}" if tactic.checks > 1 else ""
            margins.append(roll(play, label + counted, check))
    would_hit = any(outcome.hits and outcome.to == "target" for outcome in tactic.success)
    if would_hit and min(margins) >= 0:
        occasion = f"{tactic.name} would hit"
        again = upgrades.rerolled(play, check.ship, "quantum-defender", occasion, label, check)
        margins[-1] = margins[-1] if again is None else again
    return min(margins)
