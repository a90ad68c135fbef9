"""What a combatant takes into the next fight, by the keys of a party file."""

from tacship.core.state.carry_over import Lasting, damage_taken
from tacship.kits.resources import spent_to_carry
from tacship.kits.sf2e.creatures import Sf2eCombatant
from tacship.kits.sf2e.lasting_conditions import LASTING, lasting_value


def harm_carried(unit: Sf2eCombatant) -> dict[str, Lasting]:
    track = unit.dying_track
    # One that is still compromised or dying gains wrecked or wounded 1 as it stops being so.
    wounds = Lasting(track.wound, unit.value(track.wound) + unit.has(track.name))
    if unit.is_creature:
        wounds = wounds._replace(older_key="wrecked")
    return {**damage_taken(unit), track.wound: wounds}


def creature_carries(unit: Sf2eCombatant) -> dict[str, Lasting]:
    """Its harm, its lasting conditions, and the items and slots that it has used."""
    carried = harm_carried(unit)
    carried |= {name: Lasting(name, lasting_value(unit, name)) for name in LASTING}
    counts = tuple(unit.items_left.items())
    left = ", ".join(f"{name} {count}" for name, count in counts)
    carried["items"] = Lasting("items", counts=counts, left=left)
    renewed = (key for key in unit.sheet.resources if key not in unit.sheet.items)
    return carried | {"spent": spent_to_carry(unit, renewed)}


def pc_carries(unit: Sf2eCombatant) -> dict[str, Lasting]:
    points = Lasting("Hero Points", unit.hero_points, left=f"Hero Points {unit.hero_points}")
    return creature_carries(unit) | {"hero_points": points}
