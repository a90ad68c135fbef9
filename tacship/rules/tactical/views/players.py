"""The fight as the players know it. Their view and their JSON are built from this alone."""

from tacship.core.caching import by_identity
from tacship.core.state.effects import Effect
from tacship.core.state.fight import PARTY
from tacship.core.views.players import PublicIds, players_copy, public_effects
from tacship.kits.decks.drifting import DRIFTING
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.sight import (
    OTHER_STATIONS,
    in_view,
    known_plan,
    outward_aboard,
    public_friend_aboard,
    seen_places,
    seen_position,
)
from tacship.rules.tactical.content import CONDITIONS
from tacship.rules.tactical.mechanics.environment import BREACH, NO_AIR, ZERO_GRAVITY, breaches
from tacship.rules.tactical.mechanics.position import known_stations, known_to_party
from tacship.rules.tactical.state.fight import MALFUNCTIONING, SMOKE, Smoke, TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet, Station


def as_players_know(fight: TacticalFight) -> TacticalFight:
    copy, ids = players_copy(fight, known_to_party, _public)
    if copy.goals:
        copy = _with_goals_marked(copy, fight, ids)
    return copy.but(turn=fight.turn) if fight.order.active in ids.party else copy


def _with_goals_marked(copy: TacticalFight, fight: TacticalFight, ids: PublicIds) -> TacticalFight:
    # Imported here to keep launch short, since many fights have no goal.
    from tacship.core.views.goal_marks import with_marks
    from tacship.kits.decks.seen_goals import seen_place_marks
    from tacship.kits.decks.when import PLACE_TESTS
    from tacship.rules.tactical.mechanics.when import ARRIVAL_TESTS, zone_marks

    copy = with_marks(copy, fight, ids, ARRIVAL_TESTS, zone_marks)
    return with_marks(copy, fight, ids, PLACE_TESTS, seen_place_marks)


def _public(fight: TacticalFight, unit: Unit, ids: PublicIds) -> Unit:
    if unit.side == PARTY:
        return public_friend_aboard(unit, ids)
    foe = _foe(unit, ids, known_plan(fight, unit))
    seen = _seen_aboard(fight, unit) if unit.effects else []
    return foe.but(effects=(*foe.effects, *seen)) if seen else foe


def _seen_aboard(fight: TacticalFight, ship: Unit) -> list[Effect]:
    """The smoke, the breaches and the loss of gravity or air that its boarders can tell of."""
    holes = (at for at in breaches(ship) if in_view(fight, ship, at))
    seen = [Effect(name=BREACH, part=square_name(at)) for at in holes]
    if ship.id in fight.boarded():
        seen += (Effect(name=state) for state in (ZERO_GRAVITY, NO_AIR) if ship.has(state))
    if smoke := sorted(at for at in ship.smoke if in_view(fight, ship, at)):
        seen.append(Effect(name=SMOKE, payload=Smoke(squares=tuple(smoke))))
    return seen


@by_identity
def _foe(unit: Unit, ids: PublicIds, plan: str) -> Unit:
    """Return what the players know of a foe. `plan` is as much of its deck as they have seen."""
    named = known_stations(unit, plan)
    stations = [
        Station(name=s.id, **seen_position(s, plan)) for s in unit.stations if s.id in named
    ]
    if 0 < len(stations) < len(unit.stations):
        stations.append(Station(name=OTHER_STATIONS))
    # A malfunction's value is the DC to repair it.
    evident = (
        effect.but(value=None, bonus={}) if effect.name == MALFUNCTIONING else effect
        for effect in unit.effects
        if effect.part is None or effect.part in named
        if effect.name in (MALFUNCTIONING, DRIFTING)
        or effect.name in CONDITIONS
        or effect.source in ids.party
    )
    sheet = unit.sheet
    return Unit(
        **outward_aboard(unit, ids, plan),
        kind=unit.kind,
        defences=("hp",) if unit.kind == "hazard" and unit.hp is not None else (),
        zone=unit.zone,
        heading=unit.heading,
        scanned=unit.scanned,
        identified=unit.identified,
        effects=public_effects(evident, ids),
        sheet=Sheet(name=unit.contact_name).but(
            size=sheet.size,
            complex=sheet.complex and not sheet.dormant,
            cover=sheet.cover,
            conceals=sheet.conceals,
            stations=tuple(stations),
            places=seen_places(unit, plan),
        ),
    )
