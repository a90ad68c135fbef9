"""The fight as the players know it. Their view and their JSON are built from this alone."""

from tacship.core.effects import Effect
from tacship.core.memo import by_identity
from tacship.core.players import outward, public_fight, without_notes
from tacship.core.state import PARTY
from tacship.rules.tactical.conditions import MALFUNCTIONING
from tacship.rules.tactical.content import CONDITIONS
from tacship.rules.tactical.forms.sheet import Sheet, Station
from tacship.rules.tactical.position import known_to_party
from tacship.rules.tactical.state import Battle, Unit


def as_players_know(fight: Battle) -> Battle:
    known = {unit.id: unit for unit in fight.combatants.values() if known_to_party(fight, unit)}
    active = known.get(fight.order.active or "")
    ours = frozenset(key for key, unit in known.items() if unit.side == PARTY)
    boarded = fight.boarded()
    veiled = {key: _veiled(unit, ours, key in boarded) for key, unit in known.items()}
    public = public_fight(fight, veiled)
    return public.but(turn=fight.turn) if active and active.side == PARTY else public


@by_identity
def _veiled(unit: Unit, ours: frozenset[str], boarded: bool) -> Unit:
    if unit.side == PARTY:
        return without_notes(unit)

    def evident(effect: Effect) -> bool:
        if effect.name == MALFUNCTIONING:
            return unit.scanned
        return not effect.secret and (effect.name in CONDITIONS or effect.source in ours)

    sheet, name = unit.sheet, unit.contact_name
    stations = (Station(name=s.id, mark=s.mark, square=s.square) for s in unit.stations)
    return Unit(
        **outward(unit),
        kind=unit.kind,
        zone=unit.zone,
        heading=unit.heading,
        aboard=unit.aboard,
        square=unit.square,
        scanned=unit.scanned,
        identified=unit.identified,
        effects=tuple(effect for effect in unit.effects if evident(effect)),
        sheet=Sheet(name=name).but(
            size=sheet.size,
            complex=sheet.complex and not sheet.dormant,
            cover=sheet.cover,
            conceals=sheet.conceals,
            stations=tuple(stations) if unit.scanned else (),
            deck=sheet.deck if boarded else None,
        ),
    )
