"""What a party does between fights: repairs, rest and levelling up."""

from tacship.core.commands.verbs import Verb
from tacship.core.state.effects import Effect
from tacship.core.state.statistics import Stat
from tacship.kits import between_fights as shared
from tacship.kits.between_fights import crew, missing_hp, plainly, ships
from tacship.kits.resources import regain
from tacship.rules.void.actions.repairs import repair_hull
from tacship.rules.void.mechanics import damage, fires_and_breaches
from tacship.rules.void.mechanics.checks import (
    VoidCheck,
    ability_modifier,
    check_roll_modes,
    roll_text,
)
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.setup.begin import STAT_BLOCKS
from tacship.rules.void.state.effects import BREACH, DISABLED, EXHAUSTION, FIRE

_DC_FOR_AN_HOUR = Stat(5)


def _repair(play: VoidPlay) -> None:
    among = shared.ships_for_a_yard(play)
    ship = shared.choose_ship(play, among, lambda who: missing_hp(play[who]) or play[who].breaches)
    unit = play[shared.choose_repairer(play, "int")]
    work = {"hull": missing_hp(play[ship]), "a-breach": play[ship].breaches}
    needed = {key: key for key, is_needed in work.items() if is_needed}
    chosen = play.choose("Repair what", "repair", needed, default=next(iter(needed)))
    modifier = ability_modifier(play.fight, unit, "int")
    label = f"{unit.name}: Emergency Repairs"
    check = VoidCheck(modifier, _DC_FOR_AN_HOUR, check_roll_modes(play.fight, unit))
    roll = check.roll(play, label, unit.id)
    play.log(f"{label}{roll_text(play, roll)}: {'success' if roll.passed else 'failure'}")
    if roll.passed and chosen == "hull":
        repair_hull(play, unit.id, ship)
    elif roll.passed:
        fires_and_breaches.seal(play, ship, min(play[ship].breaches))


def _mend(play: VoidPlay) -> None:
    for ship in ships(play):
        play.end_effects(ship, DISABLED, FIRE)


def _restore(play: VoidPlay, who: str) -> None:
    if amount := missing_hp(play[who]):
        damage.heal(play, who, amount)


def _port(play: VoidPlay) -> None:
    for ship in shared.ships_for_a_yard(play):
        _restore(play, ship)
        play.end_effects(ship, BREACH)
    _mend(play)


def _rest(play: VoidPlay) -> None:
    for who in crew(play):
        level = play[who].value(EXHAUSTION) - 1
        play.end_effects(who, EXHAUSTION)
        if level > 0:
            play.attach(who, Effect(name=EXHAUSTION, value=level))
        for key, most in play[who].sheet.resources.items():
            regain(play, who, key, most)
    # Less exhaustion can raise the maximum that the night's healing reaches.
    play.settle()
    _heal(play)


def _heal(play: VoidPlay) -> None:
    for who in crew(play):
        _restore(play, who)


def _level_up(play: VoidPlay) -> None:
    shared.ask_levels(play, STAT_BLOCKS)
    shared.advance(play, STAT_BLOCKS, crew(play), "level")
    shared.ask_new_maximums(play, STAT_BLOCKS, crew(play))


JOBS = shared.titled(
    Verb(
        "repair",
        "[WHO] [hull|a-breach] [ANSWER...]",
        "An hour's work: an Intelligence check, DC 5, restores 1d10 + Intelligence HP or patches"
        " one breach.",
        plainly(_repair),
    ),
    Verb("mend", "", "Every station is reactivated, and every fire put out.", plainly(_mend)),
    Verb("port", "", "A yard restores all HP and stations, and closes breaches.", plainly(_port)),
    Verb("rest", "", "Each PC regains all HP and slots. Exhaustion falls by 1.", plainly(_rest)),
    Verb("heal", "", "Magic and time restore all HP.", plainly(_heal)),
    shared.AWARD_XP,
    Verb(
        "level-up",
        "[MAXIMUM...]",
        "Each PC gains a level. Their other numbers are yours to edit.",
        plainly(_level_up),
    ),
    shared.reviving(damage.heal),
)
