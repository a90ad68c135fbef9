"""Who could use First Aid or Battle Medicine."""

from tacship.core.state.effects import Effect
from tacship.kits.sf2e.content import PersistentDamage
from tacship.rules.tactical.state.fight import Unit


def bleeding(unit: Unit) -> Effect | None:
    for effect in unit.effects:
        if isinstance(effect.payload, PersistentDamage) and effect.payload.type == "bleed":
            return effect
    return None


def needs_first_aid(unit: Unit) -> bool:
    return unit.is_creature and bool(unit.effects and (unit.dying_value or bleeding(unit)))


def hp_lost(unit: Unit) -> int:
    most = unit.sheet.on_file("hp")
    return unit.taken if unit.hp is None or most is None else most - unit.hp


def is_treatable(unit: Unit, healer: Unit) -> bool:
    """Say whether it is a creature that has had no Battle Medicine from this healer today."""
    treated = any(each.name == "treated" and each.vs == healer.id for each in unit.effects)
    return unit.is_creature and not treated
