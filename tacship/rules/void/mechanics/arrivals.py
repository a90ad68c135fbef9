"""Bringing combatants into a fight."""

from tacship.core.commands.stat_blocks import newcomers
from tacship.core.errors import Mistake, Refusal
from tacship.core.state.effects import Effect
from tacship.core.state.fight import ENEMY, PARTY
from tacship.kits.decks.positions import find_place, free_square, starting_position
from tacship.rules.void.content.notation import VOID, read_position
from tacship.rules.void.mechanics.damage import check_hp
from tacship.rules.void.mechanics.fires_and_breaches import breach, disable, ignite
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.effects import EXHAUSTION
from tacship.rules.void.state.fight import Kind, Unit, VoidFight
from tacship.rules.void.state.loadout import fit_out
from tacship.rules.void.state.sheet import Sheet

#: What the entries of each table of an encounter file are, and whose side they are on.
TABLES: dict[str, tuple[Kind, str]] = {
    "ship": ("ship", PARTY),
    "ships": ("ship", PARTY),
    "enemies": ("ship", ENEMY),
    "objects": ("object", ENEMY),
    "crew": ("creature", PARTY),
    "creatures": ("creature", ENEMY),
}
#: Where the party's ship starts, and how many squares east of it anything else does.
_START, _STANDOFF = (19, 19), 12


def enlist(play: VoidPlay, kind: Kind, side: str, sheet: Sheet, count: int) -> list[str]:
    """Put copies of a sheet on the map, and return their ids."""
    sheet = fit_out(sheet, play.library) if kind == "ship" else sheet
    enlisted = []
    for common in newcomers(play, sheet, side, count):
        unit = Unit(**common, kind=kind, sp=sheet.starting("sp") or 0)
        play.put(_on_deck(play.fight, unit) if unit.is_creature else _in_the_void(play.fight, unit))
        _start_damaged(play, unit.id)
        if sheet.exhaustion and unit.is_creature:
            play.attach(unit.id, Effect(name=EXHAUSTION, value=sheet.exhaustion))
        enlisted.append(unit.id)
    return enlisted


def _on_deck(fight: VoidFight, unit: Unit) -> Unit:
    ship, near = starting_position(fight, unit.sheet)
    return unit.but(aboard=ship, square=free_square(fight, fight[ship], near, unit))


def _in_the_void(fight: VoidFight, unit: Unit) -> Unit:
    """Place it at its sheet's square, or else at the first clear space south of there."""
    us = fight.combatants.get(fight.us)
    x, y = us.position if us and us.position else _START
    x += 0 if unit.side == PARTY else _STANDOFF
    x, y = read_position(unit.sheet.square) if unit.sheet.square else VOID.nearest((x, y))
    own, row = unit.block_at((x, y)), y
    # Going down the column once, past each thing in the way, keeps a large fleet quick to place.
    for other in sorted((each.block for each in fight.in_void()), key=lambda block: block.top):
        if not own.gap(other):
            row = other.bottom + 1
            own = unit.block_at((x, row))
    return unit.but(position=(x, row if row <= VOID.bottom else y))


def _start_damaged(play: VoidPlay, who: str) -> None:
    sheet = play[who].sheet
    disable(play, who, sheet.broken_at_first(play[who].other_station_names))
    for key, places, start in (
        ("fires", sheet.fires, ignite),
        ("breaches", sheet.breaches, breach),
    ):
        try:
            for place in places:
                start(play, who, find_place(play[who], place))
        except Refusal as refusal:
            raise Mistake((key,), f"{key}: {refusal}") from None
    if sheet.surprised:
        play.attach(who, Effect(name="surprised"))
    check_hp(play, who)
