"""Applying an action's outcomes."""

from collections.abc import Iterable

from tacship.core.commands.stat_blocks import find_sheet
from tacship.core.commands.ticks import apply_ticks
from tacship.core.dice.expressions import read_dice
from tacship.core.names import slug
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect
from tacship.kits.sf2e.content import read_damage
from tacship.kits.sf2e.damage import heal
from tacship.kits.sf2e.dealing import ask_amount, deal_damage
from tacship.kits.sf2e.dying import afflict
from tacship.kits.sf2e.outcomes import effect_of
from tacship.kits.shields import drain_shields, restore_shields
from tacship.rules.cinematic.actions.attempt import Attempt, adjusted, is_cleared_by
from tacship.rules.cinematic.content.actions import Outcome
from tacship.rules.cinematic.mechanics.arrivals import TABLES, arrive
from tacship.rules.cinematic.mechanics.play import CinematicPlay
from tacship.rules.cinematic.state.fight import SKIPPING, Complication
from tacship.rules.cinematic.state.sheet import Sheet


def apply_outcomes(
    play: CinematicPlay, attempt: Attempt, outcomes: Iterable[Outcome], targets: list[str]
) -> None:
    for outcome in outcomes:
        recipients = _recipients(play, attempt, outcome, targets)
        if outcome.damage:
            shares = {who: 1.0 for who in recipients if not play[who].out}
            is_main = not attempt.action.damage and outcome.on != "self"
            damage = adjusted(play.fight, attempt, outcome.damage) if is_main else outcome.damage
            deal_damage(play, attempt.actor, attempt.action.name, read_damage(damage), shares)
        for who in recipients:
            # A disabled ship is out, but can be repaired.
            if play[who].out in (None, "disabled"):
                _change_pools(play, attempt, outcome, who)
                _change_effects(play, attempt, outcome, who)
        _change_scene(play, attempt, outcome)


def _recipients(
    play: CinematicPlay, attempt: Attempt, outcome: Outcome, targets: list[str]
) -> list[str]:
    fight, actor = play.fight, play[attempt.actor]
    if outcome.on == "ally":
        others = {slug(u.name): u.id for u in fight.crew() if u.id not in (actor.id, *targets)}
        prompt = f"{attempt.action.name}: who else"
        return [play.choose(prompt, "ally", others, by=actor.id)] if others else []
    return {
        "target": targets,
        "self": [actor.id],
        "ship": [fight.vessel(actor).id],
        "crew": [unit.id for unit in fight.crew()],
        "foes": [unit.id for unit in fight.foes_of(actor) if unit.is_ship],
    }[outcome.on]


def _change_pools(play: CinematicPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    def amount(what: str, dice: str) -> int:
        return ask_amount(play, attempt.actor, f"{attempt.action.name}: {what}", read_dice(dice))

    if outcome.drain:
        drain_shields(play, who, amount("SP lost", outcome.drain))
    if outcome.heal:
        heal(play, who, amount("HP", outcome.heal))
    if outcome.shields:
        restore_shields(play, who, amount("SP", outcome.shields))


def _change_effects(play: CinematicPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    cleared = [effect for effect in play[who].effects if is_cleared_by(outcome, effect)]
    if outcome.clear == "complication":
        cleared = cleared[:1]
    play.end_effects(who, cleared.__contains__)
    if outcome.condition or outcome.bonus or outcome.complication:
        name = outcome.complication or attempt.action.name
        effect = effect_of(play, outcome, name, attempt.actor, who)
        if outcome.complication:
            # With no source, the same one from another threat does not have to be cleared twice.
            effect = effect.but(source=None, payload=Complication(flat_check=outcome.flat_check))
        afflict(play, who, effect)
    if outcome.out:
        play.take_out(who, outcome.out)


def _change_scene(play: CinematicPlay, attempt: Attempt, outcome: Outcome) -> None:
    apply_ticks(play, outcome.tick)
    for threat in play.fight.threats_called(outcome.skip):
        play.attach(threat.id, Effect(name=SKIPPING))
        play.log(f"{play.called(threat.id)} {SKIPPING}", "good")
    for unit in play.fight.present() if outcome.reveal else ():
        if unit.hidden:
            play.reveal(unit.id)
    if outcome.spawn:
        arrive(play, *find_sheet(play, outcome.spawn, Sheet, TABLES), outcome.count)
    if outcome.note:
        play.log(f"{GM_ONLY}{attempt.action.name}: {outcome.note}", "accent")
