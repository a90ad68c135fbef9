"""An outcome's `spawn`: bringing in combatants from a reserve or the library."""

from tacship.core.caching import by_identity
from tacship.core.commands.stat_blocks import find_sheet
from tacship.core.secrets import GM_ONLY
from tacship.kits.decks.positions import places
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.mechanics.arrivals import TABLES, add
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.sheet import Sheet


def spawn(play: TacticalPlay, attempt: Attempt, name: str, count: int, who: str) -> None:
    """Add combatants from the named stat block, on the deck of `who` or in its zone."""
    table, sheet = find_sheet(play, name, Sheet, TABLES)
    ship, side = play.fight.vessel(play[who]), play[attempt.actor].side
    if table not in ("creatures", "crew") and not (sheet.at or sheet.aboard):
        add(play, table, _in_zone(sheet, side, ship.zone), count)
    elif ship.sheet.deck:
        at = sheet.at if sheet.at in places(ship) else None
        add(play, table, _on_deck(sheet, side, ship.id, at), count)
    else:
        play.log(f"{GM_ONLY}No {sheet.name}: {ship.name} has no deck", "dim")


# Those spawned alike share a sheet, and so all that is cached for it.
@by_identity
def _in_zone(sheet: Sheet, side: str, zone: int | None) -> Sheet:
    return sheet.but(side=side, zone=zone)


@by_identity
def _on_deck(sheet: Sheet, side: str, ship: str, at: str | None) -> Sheet:
    return sheet.but(side=side, aboard=ship, at=at)
