"""What a party does between fights: repairs, rest and levelling up."""

from tacship.core.commands.answers import CHOICE
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import Words
from tacship.core.errors import unknown
from tacship.kits import between_fights as shared
from tacship.kits.between_fights import crew, missing_hp, plainly, ships
from tacship.kits.sf2e.damage import heal
from tacship.rules.tactical.actions.special_rules.recovering import recover_overnight
from tacship.rules.tactical.commands.use import use
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.setup.begin import STAT_BLOCKS

XP_FOR_A_LEVEL = 1000
#: Each word that changes the terms of Emergency Repairs, and how `use` says it.
_REPAIR_TERMS = {"port": "where port", "day": "time day"} | {
    rank: f"training {rank}" for rank in ("expert", "master", "legendary")
}


def _ask_repair_terms(play: TacticalPlay) -> tuple[str, str]:
    """Ask in one question who makes the repairs and how. Return who, and the words for `use`."""
    able = shared.repairers(play, "crafting")
    who, terms = next(iter(able.values())), []
    hint = (
        f"Enter alone: {play[who].name}, for an hour, at DC 20. Or type any of: another name;"
        " port (DC 5 lower); day (twice the Hull); expert (DC 25, +10 Hull), master (DC 35, +30)"
        " or legendary (DC 45, +50)."
    )
    reply = play.answers.reply(CHOICE, "Who repairs, and how", lambda: hint)
    words = Words((reply or "").replace(",", " "))
    while word := words.peek():
        if term := words.whole_name(_REPAIR_TERMS):
            terms.append(term)
        elif named := words.maybe_name(able):
            who = named
        else:
            raise unknown(word.text, "crew member or term", [*able, *_REPAIR_TERMS])
    return who, " ".join(terms)


def _repair(play: TacticalPlay, words: Words) -> None:
    """Take the Emergency Repairs action, which even a destroyed ship may have."""
    ship = shared.choose_ship(
        play, ships(play), lambda who: missing_hp(play[who]) or play[who].has("wrecked")
    )
    if words:
        play.who = play.read_who(words)
        options = words.rest_as_typed()
    else:
        play.who, options = _ask_repair_terms(play)
    # There is time to cross to another of the party's ships.
    play.change(play.who, aboard=ship)
    # The shields would soak up a critical failure, and then come back for nothing.
    play.change(ship, sp=0)
    use(play, Words(f"emergency-repairs {options}".strip()))


def _mend(play: TacticalPlay) -> None:
    for ship in ships(play):
        play.fix_stations(ship, [station.id for station in play[ship].stations])


def _restore(play: TacticalPlay, who: str, amount: int) -> None:
    """Heal it. Once it is whole, it is no longer wounded or wrecked."""
    if amount:
        heal(play, who, amount)
    if not missing_hp(play[who]):
        play.set_value(who, play[who].dying_track.wound, 0)


def _port(play: TacticalPlay) -> None:
    for ship in shared.ships_for_a_yard(play):
        _restore(play, ship, missing_hp(play[ship]))
    _mend(play)


def _constitution(play: TacticalPlay, who: str) -> int:
    """Ask in full words if it is not on file, since a score would pass for a "Con"."""
    sheet = play[who].sheet
    if sheet.con is not None:
        return sheet.con
    modifier = play.fact(f"{play[who].name}'s Constitution modifier", "put con on their sheet")
    play.change(who, sheet=sheet.with_number("con", modifier))
    return modifier


def _rest(play: TacticalPlay) -> None:
    for who in crew(play):
        recover_overnight(play, who)
    # Easing drained raises the maximum that the night's healing can reach.
    play.settle()
    for who in crew(play):
        regained = 0
        if missing_hp(play[who]):
            regained = max(_constitution(play, who), 1) * max(play.level(who), 1)
        _restore(play, who, regained)


def _heal(play: TacticalPlay) -> None:
    for who in crew(play):
        _restore(play, who, missing_hp(play[who]))


def _new_session(play: TacticalPlay) -> None:
    for who in crew(play):
        play.change(who, hero_points=1)


def _level_up(play: TacticalPlay) -> None:
    xp = play.fight.xp or 0
    if xp < XP_FOR_A_LEVEL:
        play.forbid(f"The party has {xp} XP, and a level takes {XP_FOR_A_LEVEL:,}")
    else:
        play.update(xp=xp - XP_FOR_A_LEVEL)
    play.number(play.fight.us, "level")
    shared.advance(play, STAT_BLOCKS, (*ships(play), *crew(play)), "level")
    shared.ask_new_maximums(play, STAT_BLOCKS, (*ships(play), *crew(play)))


JOBS: dict[str, Verb[TacticalPlay]] = shared.titled(
    Verb(
        "repair",
        "[WHO [OPTION...] [ANSWER...]]",
        "An hour of Crafting, DC 20. A success restores 2d8 Hull and ends wrecked; a critical"
        " success restores 4d8.",
        _repair,
    ),
    Verb("mend", "", "With time to try again, every station is repaired.", plainly(_mend)),
    Verb("port", "", "A yard restores all Hull and stations, and ends wrecked.", plainly(_port)),
    Verb(
        "rest",
        "",
        "Each PC regains Constitution (at least 1) times level in HP, and all slots. Fatigued"
        " ends; doomed and drained fall by 1.",
        plainly(_rest),
    ),
    Verb("heal", "", "Medicine and time restore all HP, and end wounded.", plainly(_heal)),
    shared.AWARD_XP,
    Verb(
        "level-up",
        "[MAXIMUM...]",
        "For 1,000 XP the ship and crew gain a level. The frame's numbers follow. A PC's other"
        " numbers are yours to edit.",
        plainly(_level_up),
    ),
    Verb("session", "", "Each PC starts a session with 1 Hero Point.", plainly(_new_session)),
    shared.reviving(heal),
)
