"""What a party does between fights: repairs, rest and levelling up. All of these are rulings."""

from tacship.core.commands.verbs import Verb
from tacship.core.state.statistics import plain
from tacship.kits import between_fights as shared
from tacship.kits.between_fights import crew, missing_hp, plainly, ships
from tacship.rules.narrative.mechanics import checks
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.setup.begin import STAT_BLOCKS


def _repair(play: NarrativePlay) -> None:
    ship = shared.choose_ship(
        play, shared.ships_for_a_yard(play), lambda who: missing_hp(play[who])
    )
    unit = play[shared.choose_repairer(play, "engineering")]
    check = checks.check_against(play.fight, plain(unit, "engineering"), play[ship], hard=False)
    if checks.roll(play, f"{unit.name}: Emergency Repairs", check) >= 0:
        play.repair(ship, 1)


def _port(play: NarrativePlay) -> None:
    for ship in shared.ships_for_a_yard(play):
        if amount := missing_hp(play[ship]):
            play.repair(ship, amount)


def _rest(play: NarrativePlay) -> None:
    for who in crew(play):
        if play[who].resolve is not None:
            play.change(who, resolve=play.number(who, "resolve"))


def _level_up(play: NarrativePlay) -> None:
    shared.ask_levels(play, STAT_BLOCKS)
    shared.advance(play, STAT_BLOCKS, crew(play), "level")
    shared.advance(play, STAT_BLOCKS, ships(play), "tier")


JOBS = shared.titled(
    Verb(
        "repair",
        "[WHO] [ANSWER...]",
        "An hour of Engineering against the ship's own Average DC restores 1 HP.",
        plainly(_repair),
    ),
    Verb("port", "", "A yard restores all HP.", plainly(_port)),
    Verb("rest", "", "Each PC regains all Resolve Points.", plainly(_rest)),
    shared.AWARD_XP,
    Verb(
        "level-up",
        "",
        "Each PC gains a level, and the ship a tier. A PC's skills are yours to edit.",
        plainly(_level_up),
    ),
    shared.reviving(lambda play, who, _: play.bring_back(who)),
)
