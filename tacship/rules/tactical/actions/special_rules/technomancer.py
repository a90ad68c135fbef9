"""Overclocking an item, and spending the overclock."""

from tacship.core.state.effects import Effect
from tacship.kits.sf2e.classes import subclasses
from tacship.kits.sf2e.content import MINUTE
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.classes.tinkering import CAN_OVERCLOCK, OVERCLOCKED
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay

#: Stands for any item that is no weapon.
_OTHER = "gear"


def _is_weapon_specialist(play: TacticalPlay, who: str) -> bool:
    names = {name: name for name in subclasses("technomancer")}
    if play[who].sheet.subclass not in names:
        specialty = play.choose(f"{play[who].name}'s specialty", "specialty", names, by=who)
        play.change(who, sheet=play[who].sheet.revised(subclass=specialty))
    return play[who].sheet.subclass == "weapons"


def _choose_item(play: TacticalPlay, who: str) -> str:
    """Return a weapon's key, a gunnery's id or `_OTHER`. A lone weapon needs no naming."""
    unit, ship = play[who], play.fight.vessel(play[who])
    weapons = [strike.key for strike in unit.sheet.strikes]
    fitted = ship.stations if ship.kind == "ship" and ship.side == unit.side else ()
    gunneries = [station.id for station in fitted if station.kind == "gunnery"]
    likely = weapons + (gunneries if unit.sheet.subclass == "weapons" else [])
    if len(likely) == 1 and not play.answers.typed:
        return likely[0]
    item = play.choose(
        "Overclock what", "item", {key: key for key in (*weapons, *gunneries, _OTHER)}, by=who
    )
    if item in gunneries and not _is_weapon_specialist(play, who):
        play.forbid("Only a weapon specialist can overclock a gunnery")
    return item


def overclock(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    item = _choose_item(play, who)
    if item != _OTHER:
        play.level(who)
    play.detach(who, lambda effect: effect.name in (OVERCLOCKED, CAN_OVERCLOCK))
    ends = play.after_rounds(MINUTE, who)
    play.give(who, Effect(name=OVERCLOCKED, part=item, source=who, ends=ends))
