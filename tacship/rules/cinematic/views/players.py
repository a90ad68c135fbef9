"""The scene as the players know it. Their view and their JSON are built from this alone."""

from collections.abc import Iterator, Mapping

from tacship.core.caching import by_identity
from tacship.core.commands.ticks import read_tick
from tacship.core.names import listing, slug
from tacship.core.state.fight import PARTY
from tacship.core.views.players import (
    PublicIds,
    players_copy,
    public_effects,
    public_friend,
    visible_fields,
)
from tacship.kits.sf2e.outcomes import describe_outcome
from tacship.rules.cinematic.actions.attempt import why_pointless
from tacship.rules.cinematic.content import CONDITIONS
from tacship.rules.cinematic.content.actions import Action, Outcome
from tacship.rules.cinematic.mechanics.seats import role_name
from tacship.rules.cinematic.state.fight import CinematicFight, Unit
from tacship.rules.cinematic.state.sheet import Sheet

#: The slug of each clock with its name, or with None if it is hidden.
_Clocks = tuple[tuple[str, str | None], ...]


def as_players_know(fight: CinematicFight) -> CinematicFight:
    copy, _ = players_copy(fight, lambda _, unit: not unit.secret, _public)
    return copy.but(roles_used=fight.roles_used, ai_used=fight.ai_used)


def _public(fight: CinematicFight, unit: Unit, ids: PublicIds) -> Unit:
    if unit.side != PARTY:
        effects, sheet = public_effects(unit.effects, ids), Sheet(name=unit.name)
        foe = Unit(**visible_fields(unit, ids), kind=unit.kind, sheet=sheet, effects=effects)
        return foe if unit.is_ship else foe.but(defences=_defences(fight, unit))
    friend = public_friend(unit, ids, "aims_at", "dc")
    if unit.id == fight.us:
        clocks = tuple((key, None if c.hidden else c.name) for key, c in fight.clocks.items())
        actions = tuple(_offered(fight, clocks))
    else:
        own = unit.sheet.own_actions.values()
        actions = tuple(Action(name=each.name, role=each.role, cost=each.cost) for each in own)
    sheet = friend.sheet.but(strikes=(), actions=actions, routine=())
    return friend.but(sheet=sheet, aboard=ids.of.get(unit.aboard))


def _defences(fight: CinematicFight, hazard: Unit) -> tuple[str, ...]:
    """Those of its defences that the crew's actions are rolled against."""
    actions = fight.ship.sheet.own_actions.values()
    aimed = (each for each in actions if each.aim == "foe" and not why_pointless(fight, each))
    rolled = {each.against or each.save or "ac" for each in aimed}
    return tuple(sorted(key for key in rolled if hazard.sheet.on_file(key) is not None))


def _offered(fight: CinematicFight, clocks: _Clocks) -> Iterator[Action]:
    """The ship's actions, but for those that wait for something that the players do not know of."""
    for action in fight.ship.sheet.own_actions.values():
        if not why_pointless(fight, action):
            yield _crew_action(action, clocks)
        elif action.only_clears and all(map(_clears_what_is_known, action.success)):
            yield _crew_action(action, clocks).but(success=action.success)


def _clears_what_is_known(outcome: Outcome) -> bool:
    return outcome.clear == "complication" or (outcome.clear or "") in CONDITIONS


@by_identity
def _crew_action(action: Action, clocks: _Clocks) -> Action:
    """What the crew needs to take an action. Its DCs, summary and outcomes are the GM's."""
    # A repair can be made on a disabled ship, and any outcome takes the place of the usual damage.
    repairs = (Outcome(heal=each.heal) for each in action.outcomes if each.heal)
    return Action(name=action.name).but(
        summary=_summary(action, clocks),
        role=action.role,
        cost=action.cost,
        traits=action.traits,
        target=action.aim,
        attack=action.attack,
        check=action.skills,
        against=action.against,
        save=action.save,
        damage=action.damage,
        success=(next(repairs, Outcome()),) if action.outcomes else (),
    )


def _summary(action: Action, clocks: _Clocks) -> str:
    """Say whose action it is, and as much of what it does as names no secret."""
    sentences = [f"Seat: {listing(map(role_name, action.role))}"] if action.role else []
    results = {
        "On a failed save: ": action.failure if action.save else (),
        "Success: ": () if action.save else action.success,
        "Effect: ": action.effect,
    }
    for lead, outcomes in results.items():
        if told := ", ".join(filter(None, (_told(each, dict(clocks)) for each in outcomes))):
            sentences.append(lead + told)
    return " ".join(f"{sentence}." for sentence in sentences)


def _told(outcome: Outcome, clocks: Mapping[str, str | None]) -> str:
    ticks = (read_tick(line, clocks) for line in outcome.tick)
    parts = [f"{clocks[key]} {amount:+}" for key, amount in ticks if key and clocks[key]]
    is_in_the_book = slug(outcome.condition or "") in CONDITIONS
    known = Outcome().but(
        damage=outcome.damage,
        heal=outcome.heal,
        shields=outcome.shields,
        drain=outcome.drain,
        bonus=outcome.bonus,
        condition=outcome.condition if is_in_the_book else None,
        value=outcome.value if is_in_the_book else None,
        clear=outcome.clear if _clears_what_is_known(outcome) else None,
    )
    return ", ".join(filter(None, (*parts, describe_outcome(known, {}))))
