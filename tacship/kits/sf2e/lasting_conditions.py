"""The conditions that outlast a fight, the Hit Points that drained costs, and a night's rest."""

from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect
from tacship.core.state.fight import PARTY, F
from tacship.kits.sf2e.creatures import Sf2eCombatant
from tacship.kits.sf2e.dying import fall
from tacship.kits.sf2e.play import C, Sf2ePlay

#: Each is also a key of a stat block. Wounded is kept with the dying rules.
LASTING = ("doomed", "drained", "fatigued")


def lasting_value(unit: Sf2eCombatant, name: str) -> int:
    """Return the value that it will still have after the fight, or 1 for a condition with none."""
    untimed = (e.value or 1 for e in unit.effects if e.name == name and e.ends is None)
    return max(untimed, default=0)


def start_with_lasting(play: Sf2ePlay[F, C], who: str, level: int | None) -> None:
    """Give a newcomer the conditions on its stat block. Its `hp_now` allows for drained already."""
    for name in LASTING:
        if value := play[who].sheet.on_file(name):
            is_valued = play[who].CONDITIONS[name].valued
            play.attach(who, Effect(name=name, value=value if is_valued else None))
    if lost := _drained_hp(play[who], level):
        play.change(who, max_hp_lost=lost)
        _keep_within_maximum(play, who)


def _drained_hp(unit: Sf2eCombatant, level: int | None) -> int:
    if level is None or unit.hp is None:
        return 0
    return unit.value("drained") * max(level, 1)


def _keep_within_maximum(play: Sf2ePlay[F, C], who: str) -> None:
    unit = play[who]
    if unit.hp and unit.max_hp and unit.hp > unit.max_hp:
        play.change(who, hp=unit.max_hp)


def settle_drained(play: Sf2ePlay[F, C], who: str, level: int | None) -> None:
    """Make its maximum Hit Points agree with drained. They are lost with it, but not regained."""
    before = play[who]
    lost = _drained_hp(before, level)
    if before.hp is not None and lost != before.max_hp_lost:
        hp = max(before.hp - max(lost - before.max_hp_lost, 0), 0)
        play.change(who, hp=hp, max_hp_lost=lost)
        prefix = "" if before.side == PARTY else GM_ONLY
        most = "" if before.max_hp is None else f", maximum {before.max_hp} → {play[who].max_hp}"
        now = f"{before.hp} → {hp}" if hp != before.hp else hp
        play.log(f"{prefix}{play.called(who)}: {before.pool_name} {now}{most}")
        if before.hp and not hp and not before.out:
            fall(play, who, critical=False, nonlethal=False)
    _keep_within_maximum(play, who)


def rest(play: Sf2ePlay[F, C], who: str) -> None:
    """Apply a night's rest to its conditions."""
    play.end_effects(who, lambda effect: effect.name == "fatigued")
    play.ease(who, "doomed", 1)
    play.ease(who, "drained", 1)
