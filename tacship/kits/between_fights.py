"""The jobs that a party does between fights: their names, and the steps that rule sets share."""

from collections.abc import Callable, Iterable
from typing import Any

from tacship.core.commands.answers import NUMBER, Expected
from tacship.core.commands.play import AnyPlay, P
from tacship.core.commands.stat_blocks import StatBlockRules
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import Words, read_number
from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.core.state.fight import PARTY, Combatant

#: Each job's title, by the name of its verb. They are the same under every rule set.
_TITLES = {
    "repair": "Emergency Repairs",
    "mend": "Mend the stations",
    "port": "Port repairs",
    "rest": "A night's rest",
    "heal": "Heal the crew",
    "xp": "Award XP",
    "level-up": "Level up",
    "session": "A new session",
    "revive": "Revive",
}
_HIGHEST_LEVEL = 20
_NEW_MAXIMUM = Expected("number", (("enter", "alone leaves it"),))


def titled(*verbs: Verb[P]) -> dict[str, Verb[P]]:
    """A repair is told by its roll. Every other job is `itemized`: told by what it changes."""
    return {_TITLES[verb.name]: verb._replace(itemized=verb.name != "repair") for verb in verbs}


def plainly(job: Callable[[P], None]) -> Callable[[P, Words], None]:
    """Make a verb's function of a job whose line holds nothing but answers."""

    def run(play: P, words: Words) -> None:
        play.answers.typed.extend(words.rest())
        job(play)

    return run


def _award_xp(play: AnyPlay) -> None:
    word = play.answers.next(NUMBER, "How much XP", lambda: "A minus sign takes it away.")
    if word is None:
        raise Refusal("Give the XP, as a number")
    play.update(xp=max((play.fight.xp or 0) + read_number(word.text, "the XP"), 0))


AWARD_XP = Verb[AnyPlay](
    "xp", "AMOUNT", "For what the party has done away from its fights here.", plainly(_award_xp)
)


def ships(play: AnyPlay) -> list[str]:
    return [unit.id for unit in play.everyone() if unit.side == PARTY and unit.is_ship]


def ships_for_a_yard(play: AnyPlay) -> list[str]:
    """A destroyed ship is past repair, unless the GM rules otherwise."""
    intact = [who for who in ships(play) if not play[who].out]
    if intact and not play.anyway:
        return intact
    for who in ships(play):
        if play[who].out:
            play.forbid(f"{play[who].name} is {play[who].out}")
            play.bring_back(who)
    return ships(play)


def crew(play: AnyPlay) -> list[str]:
    """The living."""
    return [unit.id for unit in play.fight.party_creatures() if not unit.out]


def reviving(heal: Callable[[P, str, int], object]) -> Verb[P]:
    """Return the job that brings someone back, given how the rules restore Hit Points."""

    def revive(play: P) -> None:
        lost = {slug(unit.name): unit.id for unit in play.everyone() if unit.out}
        if not lost:
            raise Refusal("No one is dead, and no ship is destroyed")
        who = play.choose("Revive whom", "one who is lost", lost, default=next(iter(lost)))
        # Healing the dead takes an override, which is what this job is.
        play.anyway = True
        had = {effect.name for effect in play[who].effects}
        heal(play, who, 1)
        play.bring_back(who)
        # There is time to get up from prone.
        play.detach(who, lambda effect: effect.name not in had)
        if play[who].hp is not None:
            play.change(who, hp=1)

    summary = "A dead PC comes back with 1 HP, and so does a destroyed ship."
    return Verb("revive", "[WHO]", summary, plainly(revive))


def missing_hp(unit: Combatant) -> int:
    return unit.taken if unit.hp is None else (unit.max_hp or unit.hp) - unit.hp


def repairers(play: AnyPlay, skill: str) -> dict[str, str]:
    """Return the ids of those who could make a repair by their names, the best first."""
    able = [play[who] for who in crew(play) if play[who].hp != 0]
    if not able:
        raise Refusal("No one of the crew is fit to make repairs")
    able.sort(
        key=lambda unit: (unit.sheet.on_file(skill) is None, -(unit.sheet.on_file(skill) or 0))
    )
    return {slug(unit.name): unit.id for unit in able}


def choose_repairer(play: AnyPlay, skill: str) -> str:
    options = repairers(play, skill)
    return play.choose("Who makes the repairs", "crew member", options, default=next(iter(options)))


def choose_ship(play: AnyPlay, among: Iterable[str], is_damaged: Callable[[str], object]) -> str:
    damaged = {slug(play[who].name): who for who in among if is_damaged(who)}
    if not damaged:
        raise Refusal("There is no damage to repair")
    return play.choose("Which ship", "ship", damaged, default=next(iter(damaged)))


def set_number(
    play: P, rules: StatBlockRules[P, Any, Any, Any], who: str, key: str, value: int
) -> None:
    sheet = play[who].sheet.with_number(key, value)
    rules.validate_change(play[who], sheet)
    rules.replace_sheet(play, who, sheet)


def ask_levels(play: P, rules: StatBlockRules[P, Any, Any, Any]) -> None:
    """Ask once for the level of all those of the crew who have none on file."""
    lacking = [who for who in crew(play) if play[who].sheet.on_file("level") is None]
    if lacking:
        level = play.fact("The crew's level until now", "give each PC a level")
        for who in lacking:
            set_number(play, rules, who, "level", level)


def advance(
    play: P, rules: StatBlockRules[P, Any, Any, Any], members: Iterable[str], key: str
) -> None:
    """Raise the level or tier of each member that has one on file."""
    for who in members:
        now = play[who].sheet.on_file(key)
        if now is not None and now < _HIGHEST_LEVEL:
            set_number(play, rules, who, key, now + 1)


def ask_new_maximums(
    play: P, rules: StatBlockRules[P, Any, Any, Any], members: Iterable[str]
) -> None:
    """Ask for the new maximum Hit Points of each member whose own are on its sheet."""
    for unit in [play[who] for who in members]:
        if unit.sheet.hp is None:
            continue
        prompt = f"{unit.name}'s new maximum {unit.pool_name}, now {unit.sheet.hp}"
        if word := play.answers.next(
            _NEW_MAXIMUM, prompt, lambda: "Type it, or the gain as +10. Enter alone leaves it."
        ):
            most = read_number(word.text.removeprefix("+"), "the maximum", 1)
            if word.text.startswith("+"):
                most += unit.sheet.hp
            elif most < unit.sheet.hp:
                raise Refusal(f"That is below {unit.sheet.hp}. For so many more, type +{most}")
            set_number(play, rules, unit.id, "hp", most)
