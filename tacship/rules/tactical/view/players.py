"""The fight as the players know it. Their view and their JSON are built from this alone."""

from tacship.core.effects import Effect
from tacship.core.order import Order
from tacship.core.state import PARTY
from tacship.rules.tactical.conditions import MALFUNCTIONING
from tacship.rules.tactical.content import CONDITIONS
from tacship.rules.tactical.damage import health_word
from tacship.rules.tactical.forms.sheet import Sheet, Station
from tacship.rules.tactical.play import contact_name
from tacship.rules.tactical.position import known_to_party
from tacship.rules.tactical.state import Battle, Turn, Unit


def as_players_know(fight: Battle) -> Battle:
    known = {unit.id: unit for unit in fight.combatants.values() if known_to_party(fight, unit)}
    order = fight.order
    # During a hidden turn the marker stays on the last one that they saw.
    seen = [who for who in (*order.acted, order.active) if who in known]
    ours = order.active in known and known[order.active].side == PARTY
    return Battle(
        title=fight.title,
        seed=0,
        table=fight.table,
        outcome=fight.outcome,
        xp=fight.xp,
        us=fight.us,
        combatants={key: _veiled(unit, known) for key, unit in known.items()},
        turn=fight.turn if ours else Turn(),
        order=Order(
            slots=tuple(slot for slot in order.slots if slot.who in known),
            round=order.round,
            active=seen[-1] if seen else None,
            acted=tuple(who for who in seen[:-1] if who),
            missed=tuple(who for who in order.missed if who in known),
        ),
    )


def _veiled(unit: Unit, known: dict[str, Unit]) -> Unit:
    if unit.side == PARTY:
        return unit.but(sheet=unit.sheet.but(notes=""))

    def evident(effect: Effect) -> bool:
        if effect.name == MALFUNCTIONING:
            return unit.scanned
        theirs = effect.source in known and known[effect.source].side == PARTY
        return effect.name in CONDITIONS or theirs

    sheet, name = unit.sheet, contact_name(unit)
    boarded = any(other.aboard == unit.id and other.side == PARTY for other in known.values())
    stations = (Station(name=s.id, mark=s.mark, square=s.square) for s in unit.stations)
    return Unit(
        id=unit.id,
        name=name,
        kind=unit.kind,
        out=unit.out,
        zone=unit.zone,
        heading=unit.heading,
        aboard=unit.aboard,
        square=unit.square,
        scanned=unit.scanned,
        identified=unit.identified,
        looks=health_word(unit),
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
