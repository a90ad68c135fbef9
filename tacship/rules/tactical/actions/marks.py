"""The passives that follow a hit because of a mark on whoever was hit, as on a hunter's quarry."""

from tacship.core.state.effects import Effect, Ending
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.play import TacticalPlay


def spend_marks(play: TacticalPlay, strike: Action, striker: str, who: str) -> list[Action]:
    """Return the actions whose marks on `who` count for this hit, and use those marks up."""
    found = []
    for mark in play[who].effects:
        maker = play.fight.combatants.get(mark.source or "")
        if maker is None or not play.fight.counts_against(mark, play[striker]):
            continue
        for action in maker.sheet.actions:
            if action.name != mark.name or not action.marks_its_target:
                continue
            is_left_out = striker == maker.id and "allies-only" in action.traits
            if action.follows(strike, critical=False) and not is_left_out:
                found += [action] if _spend(play, action, mark, who) else []
    return found


def _spend(play: TacticalPlay, action: Action, mark: Effect, who: str) -> bool:
    if "first-hit" in action.traits:
        play.detach(who, mark.__eq__)
    elif "first-hit-each-round" in action.traits:
        spent = f"{mark.name} spent"
        if any((each.name, each.source) == (spent, mark.source) for each in play[who].effects):
            return False
        play.attach(
            who, Effect(name=spent, source=mark.source, ends=Ending(edge="end"), secret=True)
        )
    return True


def clear_old_marks(play: TacticalPlay, new: Effect) -> None:
    """A mark with no end is on one target at a time."""
    for unit in play.everyone():
        play.detach(unit.id, lambda old: (old.name, old.source) == (new.name, new.source))
