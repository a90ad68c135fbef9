"""What Aim, Get 'Em and a solarian's Strikes add to damage, and Aim takes off cover."""

from tacship.core.commands.answers import Mode
from tacship.core.dice.expressions import Dice
from tacship.core.state.effects import Modifier
from tacship.kits.sf2e.classes import class_number
from tacship.kits.sf2e.conditions import modifiers
from tacship.rules.tactical.actions.attempt import Attempt, is_ranged_strike, is_strike
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.position import is_aimed_at
from tacship.rules.tactical.mechanics.statistics import known_level
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: The traits of a Strike that adds its user's Strength, and of the one that is part of Get 'Em.
SOLAR, LEADING = "solar", "leading"
#: The statistic for a bonus to the damage of Strikes against the effect's holder.
STRIKE_DAMAGE_TAKEN = "damage-taken"


def _is_aimed(fight: TacticalFight, attempt: Attempt, target: Unit) -> bool:
    return is_aimed_at(fight, target, fight[attempt.actor]) and is_ranged_strike(attempt, target)


def _is_precise(fight: TacticalFight, attempt: Attempt, target: Unit) -> bool:
    return _is_aimed(fight, attempt, target) and "precision" not in target.immunities


def _adds_strength(attempt: Attempt) -> bool:
    """A Strike on a sheet has it in its damage already, but a solarian's or a fist does not."""
    return SOLAR in attempt.action.traits or attempt.action.attack == "unarmed"


def aim_cover(fight: TacticalFight, attempt: Attempt, target: Unit) -> int:
    """Return what Aim takes off the target's cover."""
    if not _is_aimed(fight, attempt, target):
        return 0
    return class_number("operative", "aim_cover", known_level(fight, fight[attempt.actor]) or 1)


def bonuses(fight: TacticalFight, attempt: Attempt, target: Unit) -> list[Modifier]:
    if not is_strike(attempt):
        return []
    actor, traits = fight[attempt.actor], attempt.action.traits
    found = list(modifiers(fight, target, (STRIKE_DAMAGE_TAKEN,), actor))
    if _adds_strength(attempt):
        found.append(Modifier(actor.sheet.strength or 0, "Strength"))
    if LEADING in traits:
        found.append(Modifier(max(actor.sheet.charisma or 0, 0), "Charisma", "status"))
    return found


def with_extra_dice(fight: TacticalFight, attempt: Attempt, target: Unit, dice: Dice) -> Dice:
    actor = fight[attempt.actor]
    if SOLAR in attempt.action.traits and is_strike(attempt):
        dice = Dice(dice.times(actor.sheet.solar_dice).groups, dice.bonus)
    if _is_precise(fight, attempt, target):
        number = class_number("operative", "aim_dice", known_level(fight, actor) or 1)
        dice = dice.plus(Dice(((number, 4),)))
    return dice


def unknown_attributes(fight: TacticalFight, attempt: Attempt) -> list[str]:
    """Return the attribute modifiers that its damage adds, and that are not on file."""
    sheet = fight[attempt.actor].sheet
    added = {"strength": _adds_strength(attempt), "charisma": LEADING in attempt.action.traits}
    fields = (field for field, is_added in added.items() if is_added)
    return [field for field in fields if is_strike(attempt) and sheet.on_file(field) is None]


def learn_numbers(play: TacticalPlay, attempt: Attempt) -> None:
    """Ask for whatever the app lacks to roll an attempt's damage."""
    for field in unknown_attributes(play.fight, attempt):
        play.number(attempt.actor, field)
    # A script cannot be asked, so its Aim has the dice of level 1.
    is_precise = any(_is_precise(play.fight, attempt, play[who]) for who in attempt.targets)
    if is_precise and play.answers.mode is not Mode.SCRIPT:
        play.level(attempt.actor)
