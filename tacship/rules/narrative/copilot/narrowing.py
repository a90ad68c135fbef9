"""Which parts of a fight bear on one combatant's turn."""

from tacship.core.caching import by_identity
from tacship.kits.knowledge import stand_in_hp, with_evident_effects_only
from tacship.kits.narrowing import Narrowed, with_only
from tacship.rules.narrative.state.fight import HELPLESS, NarrativeFight, Unit
from tacship.rules.narrative.state.sheet import Sheet

UNKNOWN_SHEET = Sheet(name="foe")


def narrowed(fight: NarrativeFight, unit: Unit) -> Narrowed[NarrativeFight]:
    who, side = unit.id, unit.side
    everyone = with_evident_effects_only(fight, side).combatants
    units = [_part(other, side, key == who) for key, other in everyone.items()]
    fields: dict[str, object] = {"alternative_dcs": fight.alternative_dcs}
    if unit.is_foe:
        # A tactic is weighed differently only in the first round.
        now = min(fight.round, 2)
        fields["lockouts"] = {k: now for k, last in fight.lockouts.items() if last >= fight.round}
    else:
        now, fields["last_to_act"] = 1, fight.last_to_act
    return Narrowed(fight, unit, units, {"tactics": fight.tactics}, fields, (now, None))


@by_identity
def _part(unit: Unit, side: str, is_acting: bool) -> Unit:
    effects = unit.effects
    if effects and not (unit.is_ship or is_acting):
        effects = tuple(effect for effect in effects if effect.name in HELPLESS)
    fields: dict[str, object] = {"hidden": unit.hidden, "out": unit.out}
    if unit.side != side:
        # Only the crew pick their target by how it looks.
        fields["hp"] = stand_in_hp(unit) if unit.is_foe else None
        return with_only(unit, UNKNOWN_SHEET, effects, fields)
    if unit.is_ship:
        fields |= {"spent": unit.spent, "tactic": unit.tactic}
    fields |= {"role": unit.role, "acted": unit.acted, "allowed": unit.allowed}
    if is_acting:
        fields["barred"] = unit.barred
    return with_only(unit, unit.sheet, effects, fields)
