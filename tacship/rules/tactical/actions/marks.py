"""Marks that make hits on their bearer deal more damage, as on a hunter's quarry."""

from tacship.core.state.effects import Effect, Ending
from tacship.kits.sf2e.content import read_damage
from tacship.rules.tactical.content.actions import Action, Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay


def spend_marks(
    play: TacticalPlay, striker: str, who: str, used_up: list[Effect], *, critical: bool
) -> list[Outcome]:
    """Return the damage that the marks on `who` add to this hit, and use those marks up.

    `used_up` has those that lasted for one Strike, and ended as this one was rolled.
    """
    found = []
    for mark in (*play[who].effects, *used_up):
        maker = play.fight.combatants.get(mark.source or "")
        if maker is None or not play.fight.counts_against(mark, play[striker]):
            continue
        for action in maker.sheet.actions:
            given = next((each for each in action.marks if each.condition == mark.name), None)
            is_left_out = striker == maker.id and "allies-only" in action.traits
            if given and not is_left_out and _spend(play, action, mark, who):
                found.append(_extra_damage(given.extra or "", critical=critical))
    return found


def _extra_damage(damage: str, *, critical: bool) -> Outcome:
    parts = (part._replace(dice=part.dice.times(1 + critical)) for part in read_damage(damage))
    return Outcome(damage=" plus ".join(map(str, parts)))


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
