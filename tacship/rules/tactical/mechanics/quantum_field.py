"""A witchwarper's quantum field: where it lies, whom it marks, and when it ends.

The field is an effect on its maker. Everyone that it affects carries a mark, which is brought up
to date after each command.
"""

from tacship.core.state.effects import Effect, Ending
from tacship.kits.decks.areas import Template, feet_to_corner
from tacship.kits.grid.geometry import Block, Square
from tacship.kits.sf2e.content import TEN_MINUTES
from tacship.kits.sf2e.play import Sf2ePlay
from tacship.kits.sf2e.sustaining import extend
from tacship.rules.tactical.state.fight import QuantumField, TacticalFight, Unit

FIELD, IN_FIELD = "quantum field", "in the field"
_OF_A_FIELD = (FIELD, IN_FIELD)
#: Marks a foe that has lost an action to a witchwarper's distraction, and so is immune to it.
UNDISTRACTED = "used to the field"
#: Marks a witchwarper whose paradox has given it a free Seek or Recall Knowledge.
FREE_LOOK = "free Seek or Recall Knowledge"
FIELD_RANGE = 100
_BURST, _DISTRACTION_DC = 20, 5


def _template(fight: TacticalFight, maker: Unit, corner: Square) -> Template:
    deck = fight.vessel(maker).deck
    return Template(deck, "burst", _BURST, Block.at(corner), corner, fight.table.grid)


def field_squares(fight: TacticalFight, ship: Unit) -> tuple[Square, ...]:
    """Return the squares of a ship's deck that are in anyone's field."""
    squares: set[Square] = set()
    for unit in fight.aboard(ship):
        if (field := unit.quantum_field) and field.corner:
            squares |= _template(fight, unit, field.corner).squares
    return tuple(sorted(squares))


def field_zones(fight: TacticalFight) -> list[tuple[Unit, int]]:
    """Return each zone of each field in space, with its maker."""
    fields = ((unit, unit.quantum_field) for unit in fight.combatants.values() if unit.effects)
    return [(maker, zone) for maker, field in fields if field for zone in field.zones]


def is_in_own_field(fight: TacticalFight, ship: Unit) -> bool:
    """Say whether a ship is in a field that one of its own crew has put in space."""
    fields = (unit.quantum_field for unit in fight.aboard(ship) if unit.side == ship.side)
    return any(field and ship.zone in field.zones for field in fields)


def _makers(fight: TacticalFight, unit: Unit, paradox: str) -> list[str]:
    """Return the witchwarpers with this paradox whose fields have marked the unit."""
    sources = (effect.source for effect in unit.effects if effect.name == IN_FIELD)
    makers = (fight.combatants.get(source or "") for source in sources)
    return [maker.id for maker in makers if maker and maker.sheet.subclass == paradox]


def is_concealed_by_field(fight: TacticalFight, target: Unit, viewer: Unit) -> bool:
    return bool(viewer.effects) and target.id in _makers(fight, viewer, "concealment")


def _distracting(fight: TacticalFight, unit: Unit) -> list[str]:
    immune_to = {effect.source for effect in unit.effects if effect.name == UNDISTRACTED}
    makers = _makers(fight, unit, "distraction") if unit.is_creature else []
    return [maker for maker in makers if maker not in immune_to]


def distraction(fight: TacticalFight, unit: Unit) -> dict[str, int]:
    """Return the flat check, by its cause, that a field makes it pass to concentrate."""
    return {FIELD: _DISTRACTION_DC} if _distracting(fight, unit) else {}


def get_used_to_field(play: Sf2ePlay[TacticalFight, Unit], who: str) -> None:
    for maker in _distracting(play.fight, play[who]):
        play.attach(who, Effect(name=UNDISTRACTED, source=maker, secret=True))


def sustain_field(play: Sf2ePlay[TacticalFight, Unit], who: str) -> None:
    """Keep up its field, if it has one, and give it what its paradox gives for that."""
    for effect in play[who].effects:
        if isinstance(effect.payload, QuantumField) and effect.sustained:
            extend(play, who, effect.sustained)
            if effect.payload.corner and play[who].sheet.subclass == "insight":
                ends = Ending(who=play.fight.order.active, edge="end")
                play.attach(who, Effect(name=FREE_LOOK, ends=ends))


def _has_collapsed(fight: TacticalFight, maker: Unit, field: QuantumField) -> bool:
    if maker.out or maker.hp == 0 or maker.has("unconscious") or maker.aboard != field.ship:
        return True
    if fight.round >= field.since + TEN_MINUTES:
        return True
    if field.corner is None:
        return False
    return feet_to_corner(fight.space(maker), field.corner) > FIELD_RANGE


def _marks(fight: TacticalFight, maker: Unit, field: QuantumField) -> dict[str, dict[str, int]]:
    """Map everyone that a field affects to the bonuses that it gives them."""
    if field.corner is None:
        ships = (unit for unit in fight.present() if unit.is_ship and unit.zone in field.zones)
        return {ship.id: {"speed": -1} for ship in ships if ship.side != maker.side}
    template, paradox = _template(fight, maker, field.corner), maker.sheet.subclass
    creatures = (unit for unit in fight.aboard(fight.vessel(maker)) if unit.is_creature)
    inside = [unit for unit in creatures if template.catches(fight.space(unit))]
    if paradox == "speed":
        return {unit.id: {"speed": 5 if unit.side == maker.side else -5} for unit in inside}
    if paradox == "insight":
        return {}
    return {unit.id: {} for unit in inside if unit.side != maker.side}


def settle_fields(play: Sf2ePlay[TacticalFight, Unit]) -> None:
    """End the fields that cannot last, and mark just those whom the others affect."""
    units = play.fight.combatants.values()
    touched = [unit for unit in units if not unit.effect_names.isdisjoint(_OF_A_FIELD)]
    if not touched:
        return
    wanted: dict[str, list[Effect]] = {unit.id: [] for unit in touched}
    for maker in touched:
        field = maker.quantum_field
        if field and _has_collapsed(play.fight, maker, field):
            play.end_effects(maker.id, lambda effect: isinstance(effect.payload, QuantumField))
        elif field:
            for who, bonus in _marks(play.fight, maker, field).items():
                mark = Effect(name=IN_FIELD, source=maker.id, bonus=bonus, bonus_type="status")
                wanted.setdefault(who, []).append(play.caused_by(maker.id, mark))
    for who, marks in wanted.items():
        if marks != [effect for effect in play[who].effects if effect.name == IN_FIELD]:
            others = (effect for effect in play[who].effects if effect.name != IN_FIELD)
            play.change(who, effects=(*others, *marks))
