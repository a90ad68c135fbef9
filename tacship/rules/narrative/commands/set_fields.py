"""The fields that `set` and `add` take."""

from tacship.core import limits
from tacship.core.commands.targets import who
from tacship.core.commands.words import Words
from tacship.core.gm_commands.set_fields import (
    SETTERS,
    Fields,
    Setter,
    counter,
    log_change,
    read_pool,
    require,
)
from tacship.core.state.fight import PARTY
from tacship.rules.narrative.actions.legality import seat_holder
from tacship.rules.narrative.commands.roles import take_role
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.state.fight import Unit
from tacship.rules.narrative.state.sheet import SAVES, SKILLS

_SHEET_FIELDS = (
    *("tier", "average_dc", "hard_dc", "dcs", "threshold", "skill_bonus", "max_hp"),
    *("upgrades", "homebrew", "level", "max_resolve", "temperament", "notes"),
    *(skill.replace("-", "_") for skill in SKILLS),
)
FIELDS = Fields(
    of_add=(*_SHEET_FIELDS, "name", "hp", "hp_now", "side", "hidden", "role", "resolve", "aboard"),
    of_set=_SHEET_FIELDS,
    usual=("hp", "tier"),
    lists=("upgrades",),
    totals=("tier", "average_dc", "hard_dc", "threshold"),
    below_zero=("level",),
    # Typed whole, so that `re` means resolve and Will can be part of a name.
    skill_endings=SAVES,
)


def _hp(play: NarrativePlay, words: Words, unit: Unit) -> None:
    require(unit.is_ship, unit, "HP in a ship fight")
    SETTERS["hp"](play, words, unit)
    if unit.hp == 0 and play[unit.id].hp:
        play.bring_back(unit.id)


def _side(play: NarrativePlay, words: Words, unit: Unit) -> None:
    crewed = any(other.aboard == unit.id for other in play.fight.crew())
    require(unit.is_ship and not crewed, unit, "other side to be on")
    SETTERS["side"](play, words, unit)
    if play[unit.id].side == PARTY:
        play.change(unit.id, successes=0, tactic=None, effects=(), pending=())


def _successes(play: NarrativePlay, words: Words, unit: Unit) -> None:
    require(unit.is_foe and not unit.out, unit, "successes against it")
    counter("successes", limits.NUMBER)(play, words, unit)


def _resolve(play: NarrativePlay, words: Words, unit: Unit) -> None:
    require(not unit.is_ship, unit, "Resolve Points")
    play.change(unit.id, resolve=read_pool(words, unit, "resolve"))
    log_change(play, unit, f"RP {play[unit.id].resolve}")


def _actions(play: NarrativePlay, words: Words, unit: Unit) -> None:
    left = words.number("actions", 0, 9)
    play.change(unit.id, allowed=unit.acted + left, tactic=None if left else unit.tactic)
    log_change(play, unit, f"actions {left}", private=True)


def _aboard(play: NarrativePlay, words: Words, unit: Unit) -> None:
    require(not unit.is_ship, unit, "ship to be aboard")
    ship = who(play, words, "party ship", lambda each: each.is_ours)
    holder = seat_holder(play.fight, ship, unit.role)
    play.change(unit.id, aboard=ship, role=unit.role if holder in (None, unit) else None)
    log_change(play, unit, f"aboard {play.called(ship)}")


def _role(play: NarrativePlay, words: Words, unit: Unit) -> None:
    require(not unit.is_ship, unit, "role")
    take_role(play, words, unit, by_the_rules=False)


#: What changes in play, and so lives on the combatant and not on its sheet.
LIVE_FIELDS: dict[str, Setter[NarrativePlay, Unit]] = {
    **SETTERS,
    "hp": _hp,
    "side": _side,
    "successes": _successes,
    "resolve": _resolve,
    "actions": _actions,
    "aboard": _aboard,
    "role": _role,
}
